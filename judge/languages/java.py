"""Java sources as people save them: in any package, under any name, with `main` in any class."""

import re
import struct
from collections.abc import Collection, Iterator
from pathlib import Path

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|"""(?:\\.|[^\\])*?(?:"""|\Z)'
    r"""|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?""",
    re.DOTALL,
)
_TOKEN = re.compile(r"[{};]|[^\s!-#%-/:-@\[-^`{-~]+")
_LONGEST_NAME = 240
_TYPE_WORDS = ("class", "interface", "enum", "record")

# Bytes that each kind of entry in a class file's constant pool takes, but for text.
_CONSTANT_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}
_TEXT, _WIDE = 1, (5, 6)
_PRIVATE, _STATIC = 0x2, 0x8
_WITH_ARGUMENTS, _WITHOUT_ARGUMENTS = b"([Ljava/lang/String;)V", b"()V"


def file_name(source: str, own_stem: str) -> str | None:
    """The name to build it under: its public type's, as javac demands, or else its file's."""
    name = public_type(source) or (own_stem if own_stem in type_names(source) else None)
    return name and f"{name}.java"


def public_type(source: str) -> str | None:
    return next((name for name, is_public in _types(source) if is_public), None)


def type_names(source: str) -> list[str]:
    """The classes and other types that a source declares outside any other."""
    return [name for name, _ in _types(source)]


def package_of(source: str) -> str:
    found = re.search(r"\bpackage\s([\w\s.$]+);", _NOT_CODE.sub(" ", source))
    return "".join(found[1].split()) if found else ""


def class_names(source: str) -> list[str]:
    """Its types, each with its package."""
    package = package_of(source)
    return [f"{package}.{name}".lstrip(".") for name in type_names(source)]


def _types(source: str) -> Iterator[tuple[str, bool]]:
    depth, words = 0, list[str]()
    for token in _TOKEN.findall(_NOT_CODE.sub(" ", source)):
        if token in "{};":
            depth += {"{": 1, "}": -1}.get(token, 0)
            words = []
        elif depth == 0:
            is_type = bool(words) and words[-1] in _TYPE_WORDS
            if is_type and len(token.encode()) < _LONGEST_NAME:
                yield token, "public" in words
            words.append(token)


def main_class(build: Path, preferred: str, own: Collection[str] = ()) -> str | None:
    """The class to start. Class files tell that for certain, where the source only suggests it.

    One of the `own` classes, or one inside it, comes before any other.
    """
    if (jar := build / "program.jar").exists():
        return _jar_main_class(jar)
    candidates = []
    for path in build.rglob("*.class"):
        if (rank := _main_rank(path.read_bytes())) is not None:
            name = ".".join(path.relative_to(build).with_suffix("").parts)
            doubts = path.stem != preferred, path.stem != "Main", "$" in name
            candidates.append((name.partition("$")[0] not in own, rank, doubts, name))
    return min(candidates)[-1] if candidates else None


def _jar_main_class(jar: Path) -> str | None:
    import zipfile

    with zipfile.ZipFile(jar) as archive:
        manifest = archive.read("META-INF/MANIFEST.MF").replace(b"\r\n ", b"").decode()
    found = re.search(r"^Main-Class: (\S+)", manifest, re.MULTILINE)
    return found[1] if found else None


def _main_rank(data: bytes) -> int | None:
    """0 for the classic `main`, 1 for the forms that newer Javas start too, None for neither."""
    at = 8

    def take(layout: str) -> tuple[int, ...]:
        nonlocal at
        values = struct.unpack_from(">" + layout, data, at)
        at += struct.calcsize(">" + layout)
        return values

    texts, index, (pool_size,) = {}, 1, take("H")
    while index < pool_size:
        (tag,) = take("B")
        size = take("H")[0] if tag == _TEXT else _CONSTANT_SIZES.get(tag, 4)
        texts[index] = data[at : at + size]
        at += size
        index += 2 if tag in _WIDE else 1
    take(f"{take('4H')[-1]}H")
    ranks = []
    for _fields_and_then_methods in range(2):
        for _ in range(take("H")[0]):
            flags, name, signature, attributes = take("4H")
            for _ in range(attributes):
                take(f"{take('HI')[1]}x")
            if texts[name] == b"main" and not flags & _PRIVATE:
                if texts[signature] == _WITH_ARGUMENTS and flags & _STATIC:
                    ranks.append(0)
                elif texts[signature] in (_WITH_ARGUMENTS, _WITHOUT_ARGUMENTS):
                    ranks.append(1)
    return min(ranks, default=None)
