"""Making a child that runs some Python, to confine itself, and then becomes a program.

`fork` does that anywhere, but then most of a short case goes on copying the server's pages.
`posix_spawn` copies nothing, but runs no code of ours in the child. `BorrowingSpawner` joins the
two, and takes 0.4 times the CPU time of `Spawner`.
"""

import ctypes
import os
import resource
import sys

from judge.sandbox.posix.server.signals import signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FAILED_TO_START = 127

# PyDLL keeps the interpreter's lock through a call, and so lends it to the child.
_libc = ctypes.PyDLL(None, use_errno=True)
_CLONE_VM, _CLONE_VFORK = 0x100, 0x4000
_STACK_BYTES = 256 << 10
_LEAST_OWN_STACK = 16 * _STACK_BYTES
_LONGEST_PATH = 4096


class Command:
    """What a child is to become. With no words, it prepares itself and then just ends."""

    def __init__(self, argv: list[bytes], env: dict[bytes, bytes]) -> None:
        self.argv, self.env = argv, env
        pairs = [name + b"=" + value for name, value in env.items()]
        self.arrays = [(ctypes.c_char_p * (len(words) + 1))(*words) for words in (argv, pairs)]


class Spawner:
    """Makes a child by forking."""

    def spawn(self, command: Command, prepare: "Callable[[], None]", complaints: int) -> int:
        """The child's id. If `prepare` raises or the exec fails, it says why in `complaints`."""
        if pid := os.fork():
            return pid
        try:
            prepare()
            if command.argv:
                os.execve(command.argv[0], command.argv, command.env)
        except BaseException as error:
            _complain(complaints, error)
        finally:
            os._exit(FAILED_TO_START)


def _complain(file: int, error: BaseException) -> None:
    os.write(file, str(error).encode(errors="replace"))


class _Context(ctypes.Structure):
    """ucontext_t: a call that makecontext(3) sets up, and the one to make when it returns."""

    _fields_ = (
        ("flags", ctypes.c_ulong),
        ("next", ctypes.c_void_p),
        ("stack", ctypes.c_void_p),
        ("stack_flags", ctypes.c_int),
        ("stack_bytes", ctypes.c_size_t),
        ("registers", ctypes.c_char * 8192),
    )


class BorrowingSpawner(Spawner):
    """The child borrows the server's memory while the server is suspended, as with vfork(2).

    The interpreter is borrowed too, and would be left in mid-call if the child did its exec from
    Python. So the child runs a chain of C calls: `_prepare`, execve, dprintf, _exit. Programs
    get the signal mask that is in force when this object is made.
    """

    def __init__(self) -> None:
        self._callback = ctypes.PYFUNCTYPE(None)(self._prepare)
        self._path = ctypes.create_string_buffer(_LONGEST_PATH)
        self._complaint = ctypes.create_string_buffer(16)
        self._chain = [_Context() for _ in range(4)]
        # Python checks where its stack pointer is, so the child's stacks lie in the unused depths
        # of the server's own.
        top = ctypes.c_size_t.in_dll(_libc, "__libc_stack_end").value & ~0xFFF
        stack = top - 4 * _STACK_BYTES
        for context, following in zip(self._chain, [*self._chain[1:], None], strict=True):
            stack -= _STACK_BYTES
            _libc.getcontext(ctypes.byref(context))
            context.stack, context.stack_bytes = stack, _STACK_BYTES
            context.next = None if following is None else ctypes.addressof(following)
        self._first_stack = ctypes.c_void_p(stack)
        # Grow the stack now: the child may be under a limit that forbids it.
        ctypes.memset(stack - _STACK_BYTES, 0, 1)

    def spawn(self, command: Command, prepare: "Callable[[], None]", complaints: int) -> int:
        self._pending = command, prepare, complaints
        # The path stays empty, and so the exec fails, unless `_prepare` reaches its end.
        self._path.value = self._complaint.value = b""
        first, second, third, last = map(ctypes.byref, self._chain)
        _libc.makecontext(first, self._callback, 0)
        _libc.makecontext(second, _libc.execve, 3, self._path, *command.arrays)
        _libc.makecontext(third, _libc.dprintf, 3, complaints, self._complaint, self._path)
        _libc.makecontext(last, _libc._exit, 1, FAILED_TO_START)
        flags = _CLONE_VM | _CLONE_VFORK | signal.SIGCHLD
        pid: int = _libc.clone(_libc.setcontext, self._first_stack, flags, first)
        if pid < 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        return pid

    def _prepare(self) -> None:
        command, prepare, complaints = self._pending
        try:
            prepare()
            if command.argv:
                self._path.value, self._complaint.value = command.argv[0], b"%s: %m"
        except BaseException as error:
            _complain(complaints, error)


def best_spawner() -> Spawner:
    """Borrowing leans on details of the platform, so it is used only where it has been tested."""
    own_stack = resource.getrlimit(resource.RLIMIT_STACK)[0]
    tested = (
        sys.implementation.name == "cpython"
        and sys.version_info < (3, 15)
        and os.uname().machine == "x86_64"
        and sys.maxsize > 1 << 32
        and hasattr(_libc, "gnu_get_libc_version")
        and (own_stack == resource.RLIM_INFINITY or own_stack >= _LEAST_OWN_STACK)
    )
    return BorrowingSpawner() if tested else Spawner()
