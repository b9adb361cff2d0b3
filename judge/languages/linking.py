"""Which of a program's files it starts in, and which others the compiler must be given."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import PurePosixPath

from judge.languages import java
from judge.languages.headers import included_names
from judge.languages.language import Language
from judge.languages.source import bare_code, without_comments

_Clue = Callable[[str], object]

_DEFINES_MAIN = re.compile(
    r"(?<![\w.>:])main\s*\([^()]{0,500}\)\s*[^\s;)]|\bstatic\s[\w\s<>]{1,40}\sMain\s*\("
)
_GUARDS_MAIN = re.compile(r"""__name__\s*==\s*["']__main__|require\.main\s*==|__FILE__\s*==""")
#: A line of a Python file that does more than define a name.
_ACTS = re.compile(r"(?m)^(?!(?:async +)?def\b|(?:class|import|from)\b|\w+ *[:=][^(\n]*$)[\w\[(*]")
_IMPORT = re.compile(r"\b(?:import|from|require|require_relative|mod|include)\b(.*)")
_DEFINITION = re.compile(
    r"\b(?:class|struct|object|enum|record|interface|def|fn|fun|func)\s+(\w+)"
    r"|\b(?!(?:if|for|while|switch|catch|main)\b)(\w+)\s*\([^()]{0,500}\)\s*\{"
)
# Generous, since it only rules files out.
_READS = re.compile(r"(?i)stdin|input|\.`?in\b|cin\b|scan|read|open\s*\(|get[cslw]|argf|\$<")
_TEST_FOLDER = re.compile(r"(?i)(^|/)(tests?|__tests__)/")
_TEST_NAME = re.compile(r"(?i:tests?_.*|.*[_.](tests?|spec))|.+Test(s|er)?|Test[A-Z].*")
_TEST_LIBRARY = re.compile(r'#\s*include\s*[<"](gtest|catch|doctest|unity\.h|CUnit)|"testing"')


class ProgramFiles:
    """The sources and headers of one program, by their paths in its folder."""

    def __init__(self, texts: Mapping[str, str], languages: Mapping[str, Language]) -> None:
        #: `languages` has the sources alone.
        self._texts, self.languages = texts, languages

    def solution_entries(self) -> list[str]:
        """The files that a solution could start in. No clue rests on more than a convention."""
        return self._narrowed(
            self.has_main,
            # An IDE puts a `main` that only says hello into each new project.
            self._reading.__contains__,
            lambda name: not _is_test(name),
            lambda name: name == "__main__.py",
            lambda name: PurePosixPath(name).stem.lower() in ("main", "__main__"),
        )

    def role_entries(self) -> list[str]:
        """The same for a role, which may read nothing, and whose author sees what was chosen."""
        return self._narrowed(
            lambda name: name == "__main__.py",
            lambda name: PurePosixPath(name).stem.lower() == "main",
            lambda name: not _is_script(self.languages[name]) and self._defines_main(name),
            lambda name: not self._is_imported(name),
            lambda name: "/" not in name and name != "__init__.py",
        )

    def compiled_with(self, entry: str) -> list[str]:
        """The other sources that an entry needs. Tests and other programs are left out."""
        language = self.languages[entry]
        if not language.compiles_together:
            return []
        alike = [name for name, each in self.languages.items() if are_alike(language, each)]
        if language.syntax == "java":
            types = {name: java.type_names(self._texts[name]) for name in alike}
            # Another version of the program declares some of the same classes.
            rivals = [
                name for name in alike if name != entry and self._is_rival(name, entry, types)
            ]
            uses = self._uses({name: types[name] for name in alike if name not in rivals})
            return sorted(_reached([entry], uses) - {entry})
        return [
            name
            for name in alike
            if name != entry
            and not (self._defines_main(name) or PurePosixPath(name).name in self._included)
            and not _TEST_LIBRARY.search(self._texts[name])
            and (_TEST_FOLDER.search(entry) or not _TEST_FOLDER.search(name))
        ]

    def _narrowed(self, *clues: _Clue) -> list[str]:
        """Each clue is tried until one leaves a single file. One that fits none is passed over."""
        names = list(self.languages)
        for clue in clues:
            if len(names) > 1:
                names = list(filter(clue, names)) or names
        return names

    def _is_rival(self, name: str, entry: str, types: Mapping[str, list[str]]) -> bool:
        same_package = java.package_of(self._texts[name]) == java.package_of(self._texts[entry])
        return same_package and not set(types[name]).isdisjoint(types[entry])

    def has_main(self, name: str) -> bool:
        """Whether a file is a program in its own right."""
        language = self.languages[name]
        if not _is_script(language):
            return self._defines_main(name) and PurePosixPath(name).name not in self._included
        if _GUARDS_MAIN.search(self._texts[name]):
            return True
        if self._is_imported(name) or PurePosixPath(name).name in ("__init__.py", "setup.py"):
            return False
        return language.syntax != "python" or bool(_ACTS.search(self._code[name]))

    def _defines_main(self, name: str) -> bool:
        return bool(_DEFINES_MAIN.search(bare_code(self._code[name])))

    def _is_imported(self, name: str) -> bool:
        path = PurePosixPath(name)
        if self.languages[name].include_flag:
            return path.name in self._included
        return any(path.stem in words for other, words in self._imports.items() if other != name)

    @cached_property
    def _code(self) -> dict[str, str]:
        syntax = {name: language.syntax for name, language in self.languages.items()}
        return {name: without_comments(t, syntax.get(name, "c")) for name, t in self._texts.items()}

    @cached_property
    def _included(self) -> set[str]:
        own = (code for name, code in self._code.items() if not _is_test(name))
        return {name for code in own for name in included_names(code)}

    @cached_property
    def _imports(self) -> dict[str, set[str]]:
        lines = {name: " ".join(_IMPORT.findall(self._code[name])) for name in self.languages}
        return {n: set(re.findall(r"[\w-]+", text)) for n, text in lines.items() if not _is_test(n)}

    @cached_property
    def _reading(self) -> set[str]:
        """The files that may read the input, themselves or through others."""
        defined = {
            name: [
                *PurePosixPath(name).with_suffix("").parts,
                *map("".join, _DEFINITION.findall(code)),
            ]
            for name, code in self._code.items()
        }
        used_by = defaultdict(set)
        for name, others in self._uses(defined).items():
            own = {*defined[name], "main"}
            for other in others:
                # Two programs share the words `main` and `solve`, and neither uses the other.
                if not self._words[name].isdisjoint(set(defined[other]) - own):
                    used_by[other].add(name)
        return _reached((name for name, code in self._code.items() if _READS.search(code)), used_by)

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {name: set(re.findall(r"[\w$]+", code)) for name, code in self._code.items()}

    def _uses(self, defined: Mapping[str, Iterable[str]]) -> dict[str, set[str]]:
        """For each of these files, those that define a word of it."""
        homes = defaultdict(set)
        for name, words in defined.items():
            for word in words:
                homes[word].add(name)
        return {
            name: {home for word in self._words[name] & homes.keys() for home in homes[word]}
            for name in defined
        }


def are_alike(entry: Language, other: Language) -> bool:
    """Whether one compiler takes the sources of both. That of C++ takes C too."""
    return entry.source == other.source or (entry.source, other.source) == ("main.cpp", "main.c")


def _is_script(language: Language) -> bool:
    return any("{source}" in word for word in language.run)


def _is_test(name: str) -> bool:
    return bool(_TEST_FOLDER.search(name) or _TEST_NAME.fullmatch(PurePosixPath(name).stem))


def _reached(starts: Iterable[str], next_of: Mapping[str, set[str]]) -> set[str]:
    found = set(starts)
    pending = list(found)
    while pending:
        new = next_of.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
