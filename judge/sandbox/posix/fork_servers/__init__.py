"""Fork servers: programs that are confined once, and then start children to run the inputs.

`cpython.py` runs a Python source in a copy of itself, and `native.c` execs a compiled program. One
runs as a `Job` that `forks_runs`, and runs nothing of the program's itself. Each child is under the
usual system call filter, and can't reach the server's pipes or memory.

Both speak in 32-bit numbers, in the machine's byte order:

RUN, CPU ms, wall ms, two lengths, arguments that each end in NUL, the input
    ->  ending, status, CPU ms, wall ms, peak KiB, waits, whether the folder was changed,
        two lengths, the start of standard output, the start of standard error
STOP
    ->  no reply; ends the child that is running, if one is
"""
