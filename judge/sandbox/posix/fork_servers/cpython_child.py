"""How a child of Python's fork server begins and ends a run, as a fresh interpreter would."""

# ruff: noqa: E402
import sys

# The server's own imports are hidden again, so that a program finds none that it has not asked for.
# Before 3.10, a second copy of `atexit` would keep its callbacks to itself.
_AT_START = {*sys.modules, "atexit"}

import _thread
import atexit
import gc
import io
import os
import resource
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

FAILED_TO_START = 127
_HEAP_TYPE, _MOST_ARGUMENTS = 1 << 9, 1 << 16
#: A peak never falls, so after a higher one the next run's would be unknown.
_MOST_KEPT_KIB = 24 << 10
# A program may replace it.
_exit = os._exit


class Script:
    """What a child runs, and how it begins and ends each run."""

    def __init__(self, path: str, imports: "list[str]", may_repeat: bool) -> None:
        self._path, self.may_repeat = path, may_repeat
        #: In a child that may stay: the pipes from and to the server, and the standard files.
        self.link: Any = ()
        _reopen_streams()
        with open(path, "rb") as file:
            self.code: CodeType = compile(file.read(), path, "exec", dont_inherit=True)
        self._own_modules = _import_ahead(imports, os.path.dirname(path))
        self._shared = _namespaces(["builtins", *imports]) if may_repeat else []
        self._as_imported = [dict(each) for each in self._shared]
        self._modules, self._depth = len(sys.modules), sys.getrecursionlimit()
        sys.path.insert(0, os.path.dirname(os.path.realpath(path)))

    def begin(self, arguments: bytes) -> None:
        sys.argv[:] = [self._path, *map(os.fsdecode, arguments.split(b"\0")[:-1])]
        # `random` reseeds itself after a fork, and numpy doesn't.
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed()
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(__file__=self._path, __cached__=None)
        if sys.version_info < (3, 14):
            vars(main).update(__annotations__={})
        vars(main).update(__builtins__=sys.modules["builtins"])
        self._untouched = _at_exit()

    def has_ended(self) -> bool:
        """False if the interpreter's shutdown could do more than flush the output.

        That shutdown takes several times as long as a short run.
        """
        try:
            if _at_exit() != self._untouched or _has_finalizer(gc.get_objects()):
                return False
            sys.stdout.flush()
            sys.stderr.flush()
        except Exception:
            return False
        return True

    def begin_next(self) -> None:
        """Waits for the next input. A child that the run has changed ends instead."""
        try:
            if not self.link or self._shared != self._as_imported:
                _exit(0)
            if len(sys.modules) > self._modules or (peak := own_peak()) > _MOST_KEPT_KIB:
                _exit(0)
            wake, done, files = self.link
            sys.setrecursionlimit(self._depth)
            # What the program has opened closes now, and not in the midst of the next run.
            sys.stdin = sys.__stdin__
            vars(sys.modules["__main__"]).clear()
            gc.collect()
            take_files(files)
            _reopen_streams()
            if "random" in sys.modules:
                sys.modules["random"].seed()
            gc.freeze()
        except Exception:
            _exit(0)
        os.write(done, struct.pack("=i", peak))
        self.begin(os.read(wake, _MOST_ARGUMENTS)[:-1])


def _namespaces(modules: "list[str]") -> "list[Any]":
    """The attributes of these modules and of their members, where a program could set them."""
    found = [sys.modules[name] for name in modules if name in sys.modules]
    found += [member for module in found for member in vars(module).values()]
    return [
        vars(each)
        for each in {id(each): each for each in found if each is not sys}.values()
        if hasattr(each, "__dict__") and getattr(each, "__flags__", _HEAP_TYPE) & _HEAP_TYPE
    ]


def take_files(files: "list[int]") -> None:
    for number, file in enumerate(files):
        os.dup2(file, number)


def own_peak() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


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
    return type(thing).__name__ == "generator" and (
        thing.gi_code.co_name == "<genexpr>" or thing.gi_frame is None
    )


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
        os._exit(FAILED_TO_START)
    return [sys.modules["__main__"], *hidden.values()]
