"""The fork server for Python. It is run with -c by the program's interpreter, from version 3.8.

Arguments: the source, the modules to import ahead, and the system call filter in hex.
"""

# ruff: noqa: E402
import sys

# The server's own imports are hidden again, so that a program finds none that it has not asked for.
_AT_START = set(sys.modules)

import _thread
import atexit
import ctypes
import fcntl
import gc
import io
import os
import select
import struct
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import resource
    from types import CodeType
    from typing import Any

_RUN = 1
_ENDED, _CPU, _WALL, _STOPPED = range(4)
_MOST_OUTPUT, _MOST_ERRORS = (1 << 22) + 1, (1 << 16) + 1
_POLL_SECONDS = 0.01
_SET_PDEATHSIG, _SET_DUMPABLE, _SET_SECCOMP, _SECCOMP_FILTER = 1, 4, 22, 2
_OWN_PID = struct.pack("=I", 0x7FFF_5E1F)
_FAILED_TO_START = 127
# A program may replace it.
_exit = os._exit


class _Server:
    def __init__(self, path: str, imports: str, syscall_filter: str) -> None:
        self._path, code = path, bytes.fromhex(syscall_filter)
        self._rules = ctypes.create_string_buffer(code)
        self._filter = code and struct.pack("HP", len(code) // 8, ctypes.addressof(self._rules))
        self._pid_places = [at for at in range(4, len(code), 8) if code[at : at + 4] == _OWN_PID]
        # `signal` would bring in `enum`, which takes longer than all the rest.
        self._signal = __import__("_signal")
        self._prctl = ctypes.CDLL(None).prctl
        self._prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p]
        # A child could otherwise open the pipes through /proc.
        self._set(_SET_DUMPABLE, 0)
        self._requests, self._replies = os.dup(0), os.dup(1)
        self._files = [0, 1, 2]
        self._new_files(b"")
        self._take_files()
        _reopen_streams()
        with open(path, "rb") as file:
            self._code = compile(file.read(), path, "exec", dont_inherit=True)
        self._own_modules = _import_ahead(imports.split(), os.path.dirname(path))
        self._touched_at = os.stat(".").st_mtime_ns
        self._folder = os.path.dirname(os.path.realpath(path))
        self._untouched = _at_exit()

    def serve(self) -> "tuple[CodeType, dict[str, Any]]":
        """Returns only in a child, with what it is to run."""
        signal = self._signal
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
        # A child's collections would copy every page of the server.
        gc.collect()
        gc.freeze()
        while True:
            if struct.unpack("=i", self._read(4))[0] != _RUN:
                continue
            cpu_ms, wall_ms, words, length = struct.unpack("=4i", self._read(16))
            arguments = self._read(words).split(b"\0")[:-1]
            self._new_files(self._read(length))
            start, pid = time.monotonic(), os.fork()
            if not pid:
                return self._code, self._become_program(arguments)
            ending, status, spent = self._wait(pid, cpu_ms / 1000, start + wall_ms / 1000)
            self._reply(ending, status, spent, time.monotonic() - start)

    def end_quickly(self) -> None:
        """Ends a child, unless its interpreter's shutdown could do more than flush its output.

        That shutdown takes several times as long as a short run.
        """
        try:
            if _at_exit() == self._untouched and not _has_finalizer(gc.get_objects()):
                sys.stdout.flush()
                sys.stderr.flush()
                _exit(0)
        except Exception:
            return

    def _become_program(self, arguments: "list[bytes]") -> "dict[str, Any]":
        signal = self._signal
        try:
            self._take_files()
            os.close(self._requests)
            os.close(self._replies)
            signal.pthread_sigmask(signal.SIG_SETMASK, [])
            self._set(_SET_PDEATHSIG, signal.SIGKILL)
            self._set(_SET_DUMPABLE, 1)
            for at in self._pid_places:
                struct.pack_into("=I", self._rules, at, os.getpid())
            if self._filter:
                self._set(_SET_SECCOMP, _SECCOMP_FILTER, self._filter)
        except BaseException:
            os._exit(_FAILED_TO_START)
        sys.argv[:] = [self._path, *map(os.fsdecode, arguments)]
        sys.path.insert(0, self._folder)
        # `random` reseeds itself after a fork, and numpy doesn't.
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed()
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(__file__=self._path, __cached__=None, __annotations__={})
        vars(main).update(__builtins__=sys.modules["builtins"])
        return vars(main)

    def _wait(self, pid: int, cpu: float, due: float) -> "tuple[int, int, resource.struct_rusage]":
        signal, ending = self._signal, _ENDED
        while not ending:
            if signal.sigtimedwait([signal.SIGCHLD], _POLL_SECONDS):
                ended, status, spent = os.wait4(pid, os.WNOHANG)
                if ended:
                    return ending, status, spent
            # The id of a process's CPU clock, as clock_getcpuclockid(3) makes it.
            elif time.clock_gettime(~pid << 3 | 2) > cpu:
                ending = _CPU
            elif time.monotonic() > due:
                ending = _WALL
            elif select.select([self._requests], [], [], 0)[0]:
                ending = _STOPPED
        os.kill(pid, signal.SIGKILL)
        return (ending, *os.wait4(pid, 0)[1:])

    def _reply(
        self, ending: int, status: int, spent: "resource.struct_rusage", wall: float
    ) -> None:
        output, errors = map(_start_of, self._files[1:], (_MOST_OUTPUT, _MOST_ERRORS))
        for file in self._files:
            os.close(file)
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        times = round((spent.ru_utime + spent.ru_stime) * 1000), round(wall * 1000)
        touched = os.stat(".").st_mtime_ns != self._touched_at
        used = *times, spent.ru_maxrss, spent.ru_nvcsw, touched
        head = struct.pack("=9i", ending, code, *used, len(output), len(errors))
        _write(self._replies, head + output + errors)

    def _new_files(self, input: bytes) -> None:
        self._files = [os.memfd_create("judge", os.MFD_ALLOW_SEALING) for _ in range(3)]
        _write(self._files[0], input)
        os.lseek(self._files[0], 0, os.SEEK_SET)
        fcntl.fcntl(self._files[0], fcntl.F_ADD_SEALS, fcntl.F_SEAL_GROW)
        for file in self._files[1:]:
            fcntl.fcntl(file, fcntl.F_SETFL, os.O_APPEND)

    def _take_files(self) -> None:
        for number, file in enumerate(self._files):
            os.dup2(file, number)
            os.close(file)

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


def _at_exit() -> "tuple[int, ...]":
    """What an interpreter waits for, calls or flushes as it ends."""
    of_threads = len(getattr(sys.modules.get("threading"), "_threading_atexits", ()))
    return _thread._count(), atexit._ncallbacks(), of_threads, id(sys.stdout), id(sys.stderr)


def _has_finalizer(objects: "list[Any]") -> bool:
    """Whether freeing any of these could run the program's code or write to a file."""
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    return bool(kinds) and not all(_is_inert(each) for each in objects if type(each) in kinds)


def _is_inert(thing: "Any") -> bool:
    if type(thing) in (io.BytesIO, io.StringIO, io.BufferedReader):
        return True
    if type(thing) in (io.FileIO, io.TextIOWrapper):
        return bool(thing.closed or not thing.writable())
    return type(thing).__name__ == "generator" and thing.gi_code.co_name == "<genexpr>"


def _reopen_streams() -> None:
    """The interpreter made them for pipes, and remembers that those can't seek."""
    for number, name in enumerate(("stdin", "stdout")):
        old, mode = getattr(sys, name), "rw"[number]
        is_buffered = not isinstance(old.buffer, io.RawIOBase)
        file: Any = open(number, mode + "b", -is_buffered, closefd=False)  # noqa: SIM115
        getattr(file, "raw", file).name = f"<{name}>"
        new: Any = io.TextIOWrapper(file, old.encoding, old.errors, "\n", False, old.write_through)
        new.mode = mode
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def _import_ahead(names: "list[str]", folder: str) -> "list[object]":
    """Gives the server's own modules, which must outlive their place in `sys.modules`."""
    hidden = {name: sys.modules.pop(name) for name in set(sys.modules) - _AT_START}
    for name in names:
        try:  # noqa: SIM105
            __import__(name)
        except ImportError:
            pass
    beside = {entry.partition(".")[0] for entry in os.listdir(folder)}
    # A module beside the program would have been found first, and a child has only one thread.
    if beside & (set(sys.modules) - _AT_START) or os.fstat(1).st_size:
        os._exit(_FAILED_TO_START)
    return [sys.modules["__main__"], *hidden.values()]


def _start_of(file: int, most: int) -> bytes:
    return os.pread(file, min(os.fstat(file).st_size, most), 0)


def _write(file: int, data: bytes) -> None:
    while data:
        data = data[os.write(file, data) :]


if __name__ == "__main__":
    # The program's folder comes on the path only in a child.
    sys.path.remove("")
    _SERVER = _Server(*sys.argv[1:])
    try:
        exec(*_SERVER.serve())
    except SystemExit as ending:
        if ending.code is None or (type(ending.code) is int and not ending.code):
            _SERVER.end_quickly()
        raise
    _SERVER.end_quickly()
