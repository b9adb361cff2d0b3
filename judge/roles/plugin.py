"""Loading the Python module that supplies a problem's roles."""

import builtins
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from judge.base.errors import FileError

DEFAULT_PLUGIN = "judge.problems.baby_shark"

_NUMBERS = count()


def load_plugin(name: str, config: Path) -> ModuleType:
    """The module that `plugin:` names: a Python file beside the config, or an installed one."""
    file = config.parent / (name if name.endswith(".py") else f"{name}.py")
    try:
        if name.endswith(".py") or file.is_file():
            return _Folder(file.parent).load(file)
        return _Folder(config.parent).import_(name, fromlist=["__name__"])
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise FileError(config, f"plugin {name!r} can't be loaded: {cause}") from None


def built_in_root() -> Path:
    """The workspace of the problem that ships with the judge."""
    return Path(importlib.import_module(DEFAULT_PLUGIN).workspace())


def built_in_statement() -> Path:
    return Path(importlib.import_module(DEFAULT_PLUGIN).statement())


class _Folder:
    """A plug-in's folder as a package of its own, so that two problems can each have `util.py`.

    The folder is not put on `sys.path`, where its files could stand in for the judge's imports.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._package = path, f"judge_plugin_{next(_NUMBERS)}"
        sys.modules[self._package] = package = ModuleType(self._package)
        package.__path__ = [str(path)]
        sys.meta_path.insert(0, self)

    def load(self, file: Path) -> ModuleType:
        module = ModuleType(f"{self._package}.{file.stem}")
        module.__file__, sys.modules[module.__name__] = str(file), module
        self.exec_module(module)
        return module

    def import_(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """`__import__`, which takes from this folder what is not installed."""
        top = name.partition(".")[0]
        is_installed = level or top in sys.modules or importlib.util.find_spec(top)
        if not is_installed and PathFinder.find_spec(top, [str(self._path)]):
            globals, level = {"__package__": self._package}, 1
        return builtins.__import__(name, globals, locals, fromlist, level)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{self._package}.") else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader.exec_module = self.exec_module  # type: ignore[method-assign]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        file = str(module.__file__)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": self.import_}
        # An import would trust cached bytecode after a quick edit that keeps the file's size.
        exec(compile(Path(file).read_bytes(), file, "exec"), vars(module))
