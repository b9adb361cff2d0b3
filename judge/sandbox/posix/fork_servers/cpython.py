"""The fork server for Python, from version 3.8. It is run with -c, after `cpython_child.py`.

Arguments: the source, the modules to import ahead, `repeat` or `once`, and the system call filter
in hex. With `repeat`, a child that a run has left unchanged stays for the next input.
"""

import ctypes
import fcntl
import gc
import os
import select
import struct
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .cpython_child import FAILED_TO_START, Script, own_peak, take_files

_RUN = 1
_ENDED, _CPU, _WALL, _STOPPED = range(4)
_MOST_OUTPUT, _MOST_ERRORS = (1 << 22) + 1, (1 << 16) + 1
_POLL_SECONDS = 0.01
_SET_PDEATHSIG, _SET_DUMPABLE, _SET_SECCOMP, _SECCOMP_FILTER = 1, 4, 22, 2
# A Python that was built for old systems, as conda's is, knows nothing of memory files.
_LIBC = ctypes.CDLL(None)
_CLOEXEC_AND_SEALING, _ADD_SEALS, _SEAL_GROW = 3, 1033, 4
_OWN_PID = struct.pack("=I", 0x7FFF_5E1F)


class _Server:
    def __init__(self, path: str, imports: str, mode: str, syscall_filter: str) -> None:
        code = bytes.fromhex(syscall_filter)
        self._rules = ctypes.create_string_buffer(code)
        self._filter = code and struct.pack("HP", len(code) // 8, ctypes.addressof(self._rules))
        self._pid_places = [at for at in range(4, len(code), 8) if code[at : at + 4] == _OWN_PID]
        # `signal` would bring in `enum`, which takes longer than all the rest.
        self._signal = __import__("_signal")
        self._prctl = _LIBC.prctl
        self._prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p]
        # A child could otherwise open the pipes through /proc.
        self._set(_SET_DUMPABLE, 0)
        self._requests, self._replies = os.dup(0), os.dup(1)
        self._files = _new_files()
        take_files(self._files)
        self._program = Script(path, imports.split(), mode == "repeat")
        self._touched_at = os.stat(".").st_mtime_ns
        # A fresh process would have used this much before the program's first line.
        self._start_cpu, self._start_peak = time.process_time(), own_peak()
        self._child = self._spare = self._wake = self._done = 0

    def serve(self) -> "Script":
        """Returns only in a child."""
        self._signal.pthread_sigmask(self._signal.SIG_BLOCK, [self._signal.SIGCHLD])
        # A child's collections would copy every page of the server.
        gc.collect()
        gc.freeze()
        while True:
            if struct.unpack("=i", self._read(4))[0] != _RUN:
                continue
            cpu_ms, wall_ms, words, length = struct.unpack("=4i", self._read(16))
            arguments = self._read(words)
            self._fill_files(self._read(length))
            start, used = time.monotonic(), 0.0
            if self._child:
                used = _cpu_of(self._child)
                _write(self._wake, arguments + b"\n")
            elif not self._fork():
                self._program.begin(arguments)
                return self._program
            ending, code, cpu, peak, waits = self._wait(
                used + cpu_ms / 1000, start + wall_ms / 1000
            )
            cpu += self._start_cpu - used
            self._reply(ending, code, cpu, time.monotonic() - start, peak, waits)

    def _fork(self) -> int:
        pipes = (*os.pipe(), *os.pipe()) if self._program.may_repeat else ()
        self._child = os.fork()
        if self._child and pipes:
            # Its own reading end is kept too, so that waking a child that has died is no error.
            self._spare, self._wake, self._done = pipes[:3]
            os.close(pipes[3])
        elif not self._child:
            try:
                self._confine()
                take_files(self._files)
                for file in (self._requests, self._replies, *(pipes[1:3] or self._files)):
                    os.close(file)
            except BaseException:
                os._exit(FAILED_TO_START)
            self._program.link = pipes and (pipes[0], pipes[3], self._files)
        return self._child

    def _confine(self) -> None:
        self._signal.pthread_sigmask(self._signal.SIG_SETMASK, [])
        self._set(_SET_PDEATHSIG, self._signal.SIGKILL)
        self._set(_SET_DUMPABLE, 1)
        for at in self._pid_places:
            struct.pack_into("=I", self._rules, at, os.getpid())
        if self._filter:
            self._set(_SET_SECCOMP, _SECCOMP_FILTER, self._filter)

    def _wait(self, cpu: float, due: float) -> "tuple[int, int, float, int, int]":
        """The ending, the status, the child's CPU seconds and peak KiB so far, and its waits."""
        signal, pid, ending, may_stay = self._signal, self._child, _ENDED, self._program.may_repeat
        while True:
            if may_stay and select.select([self._done], [], [], _POLL_SECONDS)[0]:
                if len(peak := os.read(self._done, 4)) == 4:
                    return _ENDED, 0, _cpu_of(pid), struct.unpack("=i", peak)[0], 0
                may_stay = False
            elif not may_stay and signal.sigtimedwait([signal.SIGCHLD], _POLL_SECONDS):
                if os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                    break
            elif ending := self._passed_limit(cpu, due):
                os.kill(pid, signal.SIGKILL)
                break
        _, status, spent = os.wait4(pid, 0)
        self._child, waits = 0, spent.ru_nvcsw
        if self._program.may_repeat:
            # It has no threads, and has waited for each of its inputs.
            waits = 0
            for file in self._spare, self._wake, self._done:
                os.close(file)
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        return ending, code, spent.ru_utime + spent.ru_stime, spent.ru_maxrss, waits

    def _passed_limit(self, cpu: float, due: float) -> int:
        if _cpu_of(self._child) > cpu:
            return _CPU
        if time.monotonic() > due:
            return _WALL
        return _STOPPED if select.select([self._requests], [], [], 0)[0] else _ENDED

    def _reply(
        self, ending: int, code: int, cpu: float, wall: float, peak: int, waits: int
    ) -> None:
        output, errors = map(_start_of, self._files[1:], (_MOST_OUTPUT, _MOST_ERRORS))
        touched = os.stat(".").st_mtime_ns != self._touched_at
        used = round(cpu * 1000), round(wall * 1000), max(peak, self._start_peak), waits, touched
        head = struct.pack("=9i", ending, code, *used, len(output), len(errors))
        _write(self._replies, head + output + errors)

    def _fill_files(self, input: bytes) -> None:
        """A child that stays can't be handed new files, so its own are emptied."""
        for file in self._files:
            if self._child:
                os.ftruncate(file, 0)
                os.lseek(file, 0, os.SEEK_SET)
            else:
                os.close(file)
        self._files = self._files if self._child else _new_files()
        _write(self._files[0], input)
        os.lseek(self._files[0], 0, os.SEEK_SET)
        if not self._program.may_repeat:
            fcntl.fcntl(self._files[0], _ADD_SEALS, _SEAL_GROW)

    def _read(self, length: int) -> bytes:
        parts = []
        while length:
            parts.append(os.read(self._requests, length))
            if not parts[-1]:
                os._exit(0)
            length -= len(parts[-1])
        return b"".join(parts)

    def _set(self, option: int, value: int, data: "bytes | None" = None) -> None:
        if self._prctl(option, value, data):
            raise OSError(f"prctl {option}")


def _new_files() -> "list[int]":
    files = [_LIBC.memfd_create(b"judge", _CLOEXEC_AND_SEALING) for _ in range(3)]
    for file in files[1:]:
        fcntl.fcntl(file, fcntl.F_SETFL, os.O_APPEND)
    return files


def _cpu_of(pid: int) -> float:
    # The id of a process's CPU clock, as clock_getcpuclockid(3) makes it.
    return time.clock_gettime(~pid << 3 | 2)


def _start_of(file: int, most: int) -> bytes:
    return os.pread(file, min(os.fstat(file).st_size, most), 0)


def _write(file: int, data: bytes) -> None:
    while data:
        data = data[os.write(file, data) :]


if __name__ == "__main__":
    # The program's folder comes on the path only in a child.
    sys.path.remove("")
    _SERVER = _Server(*sys.argv[1:])
    _PROGRAM = _SERVER.serve()
    while True:
        try:
            exec(_PROGRAM.code, vars(sys.modules["__main__"]))
        except SystemExit as ending:
            is_zero = ending.code is None or (type(ending.code) is int and not ending.code)
            if not (is_zero and _PROGRAM.has_ended()):
                raise
        else:
            if not _PROGRAM.has_ended():
                break
        _PROGRAM.begin_next()
