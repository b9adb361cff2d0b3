"""Runs the Python source that it is given, and prints its stack to standard error now and then.

It runs in the solution's interpreter, so it imports nothing of the judge.
"""

import faulthandler
import os
import signal
import sys
import threading
import time
import types
from collections import deque

SECONDS = 0.01
DEEPEST = 100
IS_CPYTHON = sys.implementation.name == "cpython"


def frames_of(frame: "types.FrameType | None") -> "list[types.FrameType]":
    frames: list[types.FrameType] = []
    while frame and len(frames) < DEEPEST:
        frames.append(frame)
        frame = frame.f_back
    return frames


def state_of(frame: types.FrameType) -> str:
    """Its numbers, and the lengths of its collections."""
    state = []
    # Asking PyPy for them would undo its compiled code.
    for value in list(frame.f_locals.values()) if IS_CPYTHON else ():
        if type(value) in (int, float, bool):
            state.append(hash(value))
        elif isinstance(value, (str, list, tuple, set, dict, bytearray, deque)):
            state.append(hash(value) if type(value) is str else len(value))
    return str(state)


def watch(path: str, errors: int) -> None:
    """Tells of the variables, and of the stack where the signal does not."""
    while True:
        cpu = time.process_time()
        time.sleep(SECONDS)
        is_idle = time.process_time() - cpu < SECONDS / 50
        for top in sys._current_frames().values():
            own = [each for each in frames_of(top) if each.f_code.co_filename == path]
            if not own or (top.f_code.co_filename == threading.__file__ and not is_idle):
                continue
            lines = [f"State {hash(tuple(map(state_of, own)))}"] if IS_CPYTHON else []
            if is_idle or not IS_CPYTHON:
                lines.append("Waiting (" if is_idle else "Near (")
                lines += (f'  File "{path}", line {f.f_lineno} in {f.f_code.co_name}' for f in own)
            os.write(errors, ("\n".join(lines) + "\n").encode())


def main() -> None:
    path = sys.argv[1]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    # The solution's own complaints go with its output, which nobody reads.
    errors = os.dup(2)
    os.dup2(1, 2)
    threading.Thread(target=watch, args=(path, errors), daemon=True).start()
    if IS_CPYTHON:
        # A handler in Python would run only after a long `x in items`, and blame a later line.
        faulthandler.register(signal.SIGPROF, errors, all_threads=False)
        signal.setitimer(signal.ITIMER_PROF, SECONDS, SECONDS)
    module = types.ModuleType("__main__")
    module.__file__, sys.argv, sys.path[0] = path, [path], os.path.dirname(path)
    sys.modules["sampler"], sys.modules["__main__"] = sys.modules["__main__"], module
    exec(code, module.__dict__)


if __name__ == "__main__":
    main()
