"""Reading lines and blocks that repeat."""

from judge.base.errors import InvalidInput
from judge.inputs.description.explaining import abridged, spelled
from judge.inputs.description.expressions import getter
from judge.inputs.description.model import Block, Line, Lines, Part, Until, Values
from judge.inputs.description.readers.fields import LINE_NUMBER, Misfit, count_from
from judge.inputs.description.readers.lines import LineReader, refusal
from judge.inputs.description.readers.text import CHUNK, InputText

_MOST_EMPTY_REPETITIONS = 1 << 16


class _RunReader:
    """What `Lines` and a `Block` share: a count, or a line that closes them."""

    def __init__(self, part: Lines | Block) -> None:
        self.key, self._count = part.key, part.count
        self._get = None if isinstance(part.count, Until) else getter(part.count)
        self.closing = " ".join(part.count.closing) if isinstance(part.count, Until) else ""

    def count(self, source: InputText, values: Values) -> int | None:
        if isinstance(self._count, Until) or not self._get:
            return None
        try:
            return count_from(self._count, self._get, values)
        except Misfit as misfit:
            raise InvalidInput(str(misfit), source.taken or 1) from None

    def goes_on(self, source: InputText, count: int | None, done: int) -> bool:
        if count is not None:
            return done < count
        if source.is_over():
            if self.closing:
                cause = f"the input ends without the closing line `{self.closing}`"
                raise InvalidInput(cause, source.total or 1)
            return False
        if self.closing and source.peek(1)[0] == self.closing:
            source.skip(1)
            return False
        return True

    def cut_short(self, source: InputText, count: int, done: int, noun: str) -> InvalidInput:
        assert not isinstance(self._count, Until)
        wanted = f"`{spelled(self._count)} {noun}` asks for {abridged(count)}"
        return InvalidInput(f"{wanted}, but the input ends after {done:,}", source.total or 1)


class _LinesReader(_RunReader):
    def __init__(self, part: Lines) -> None:
        super().__init__(part)
        self._kinds = list(map(LineReader, part.kinds))
        self._leaders = {kind.items[0]: at for at, kind in enumerate(part.kinds) if kind.items}
        self._is_plain = not any(kind.has_arrays for kind in self._kinds)

    def take(self, source: InputText, values: Values) -> None:
        count, row = self.count(source, values), dict(values)
        kinds: list[int] = []
        for kind in self._kinds:
            for name in kind.names:
                values[name] = []
        while self.goes_on(source, count, len(kinds)):
            is_over = source.is_over()
            lines = self._batch(source, CHUNK if count is None else count - len(kinds))
            if self._is_plain and len(lines) > 4 and self._take_columns(lines, kinds, values):
                source.skip(len(lines))
                continue
            for text in lines:
                source.skip(1)
                row[LINE_NUMBER] = len(kinds) + 1
                try:
                    kinds.append(self._take_row(text, row, values))
                except Misfit as misfit:
                    if is_over and count is not None:
                        raise self.cut_short(source, count, len(kinds), "lines") from None
                    raise refusal(misfit, text, source, self._forms()) from None
        values[self.key] = kinds

    def _batch(self, source: InputText, most: int) -> list[str]:
        if not self.closing:
            return source.peek(min(most, CHUNK))
        lines = source.peek(256)
        return lines[: lines.index(self.closing)] if self.closing in lines else lines

    def _forms(self) -> str:
        return " | ".join(kind.form() for kind in self._kinds)

    def _take_row(self, text: str, row: Values, values: Values) -> int:
        at = 0 if len(self._kinds) == 1 else self._leaders.get(text.partition(" ")[0])
        if at is None:
            raise Misfit(f"expected `{self._forms()}`, found {abridged(text)!r}")
        self._kinds[at].read(text, row)
        for name in self._kinds[at].names:
            values[name].append(row[name])
        return at

    def _take_columns(self, lines: list[str], kinds: list[int], values: Values) -> bool:
        """Reads many lines at once. If one is amiss, it reads none."""
        own, groups = [0] * len(lines), [lines]
        try:
            if len(self._kinds) > 1:
                own = [self._leaders[line.partition(" ")[0]] for line in lines]
                groups = [[] for _ in self._kinds]
                for at, line in zip(own, lines, strict=False):
                    groups[at].append(line)
            pairs = zip(self._kinds, groups, strict=False)
            found = [(kind.names, kind.columns(group)) for kind, group in pairs if group]
        except (Misfit, KeyError):
            return False
        kinds += own
        for names, columns in found:
            for name, column in zip(names, columns, strict=False):
                values[name] += column
        return True


class _BlockReader(_RunReader):
    def __init__(self, part: Block) -> None:
        super().__init__(part)
        self._body = PartsReader(part.body)

    def take(self, source: InputText, values: Values) -> None:
        count = self.count(source, values)
        found: list[Values] = []
        while self.goes_on(source, count, len(found)):
            start, is_over = source.taken, source.is_over()
            try:
                found.append(self._body.read(source, values))
            except InvalidInput:
                if is_over and count is not None:
                    raise self.cut_short(source, count, len(found), "times") from None
                raise
            source.empty_repetitions += source.taken == start
            if source.empty_repetitions > _MOST_EMPTY_REPETITIONS:
                raise InvalidInput("a block with no line in it repeats too often", start or 1)
        values[self.key] = found


class PartsReader:
    """Reads the top of an input, or one repetition of a block."""

    def __init__(self, parts: tuple[Part, ...]) -> None:
        self._readers: list[LineReader | _LinesReader | _BlockReader] = []
        self._own: list[str] = []
        for part in parts:
            if isinstance(part, Line):
                self._readers.append(LineReader(part))
                self._own += [field.name for field in part.fields]
            elif isinstance(part, Lines):
                self._readers.append(_LinesReader(part))
                self._own += [part.key, *(f.name for kind in part.kinds for f in kind.fields)]
            else:
                self._readers.append(_BlockReader(part))
                self._own.append(part.key)

    def read(self, source: InputText, outer: Values) -> Values:
        values = dict(outer)
        for reader in self._readers:
            reader.take(source, values)
        return {name: values[name] for name in self._own}
