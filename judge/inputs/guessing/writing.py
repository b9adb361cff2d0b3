"""A guessed layout and its constraints, as the text of a description."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from judge.inputs.guessing.fields import Fields, SeenField, Text, is_rectangle
from judge.inputs.guessing.grids import grid_constraints
from judge.inputs.guessing.numbers import Numbers, Range
from judge.inputs.guessing.outline import Amount, Closing, Part, parts_in
from judge.inputs.guessing.pricing import Outline
from judge.inputs.guessing.words import quoted, round_above, word_constraints


class Writer:
    """Gives the lines of `input:` and of `constraints:`."""

    def __init__(self, layout: Outline) -> None:
        self._layout, self._fields = layout, Fields(layout)
        numbers = Numbers(self._fields)
        sharing: dict[Range, list[SeenField]] = {}
        for field in self._fields:
            if field in numbers.ranges:
                sharing.setdefault(numbers.ranges[field], []).append(field)
        self._ranges = [_range(ends, fields) for ends, fields in sharing.items()]
        self._kinds = [
            text for f in self._fields if not f.is_number for text in word_constraints(f)
        ]
        self._kinds += numbers.others
        self._patterns = [
            t for f in filter(is_rectangle, self._fields) for t in grid_constraints(f)
        ]
        self._name_fields()

    @property
    def words(self) -> int:
        """How many of its names stand for words."""
        return sum(not field.is_number for field in self._fields)

    def input(self) -> list[str]:
        return list(self._parts(self._layout.parts))

    def constraints(self) -> list[str]:
        texts = *self._ranges, *self._repetitions(), *self._kinds, *self._patterns
        return ["".join(map(self._spelled, text)) for text in texts]

    def _repetitions(self) -> Iterator[Text]:
        for part in parts_in(self._layout.parts):
            inside = set(parts_in([part]))
            # A name tells of the innermost part that holds it and has no count.
            nested = [each for each in parts_in(part.body) if isinstance(each.count, Closing)]
            own = (f for f in self._fields if f.part in inside - set(parts_in(nested)))
            if isinstance(part.count, Closing) and (field := next(own, None)):
                lengths = [len(run.lines) for run in self._layout.runs[part]]
                low, high = min(1, *lengths), round_above(max(lengths))
                yield f"{low} <= count(", field, f") <= {high}"

    def _parts(self, parts: Sequence[Part]) -> Iterator[str]:
        for part in parts:
            if isinstance(part.count, Closing):
                lead = f"until {' '.join(map(quoted, part.count.closing)) or 'end'}:"
                if part.count.closing == ("end",):
                    lead = 'until "end":'
                lead = lead if part.body else f"lines {lead}"
            elif part.count:
                lead = f"{self._spelled(part.count)} {'times' if part.body else 'lines'}:"
            else:
                lead = ""
            if part.body:
                yield lead
                yield from (f"  {line}" for line in self._parts(part.body))
                continue
            leaders = [quoted(leader) for leader, _ in self._layout.shapes[part].kinds] or [""]
            kinds = [
                " ".join([leader, *map(self._item, line)]).strip()
                for leader, line in zip(leaders, self._fields.lines[part], strict=True)
            ]
            yield f"{lead} {' | '.join(kinds)}".strip() or '""'

    def _item(self, field: SeenField) -> str:
        length = f"[{self._spelled(field.length, field.kind)}]" if field.length else ""
        return field.name + length

    def _spelled(self, piece: str | SeenField | Amount, kind: str | None = None) -> str:
        if isinstance(piece, Amount):
            names = (size.name if size else "i" for size in self._fields.named_in(piece, kind))
            return piece.form.text.format(*names)
        return piece if isinstance(piece, str) else piece.name

    def _name_fields(self) -> None:
        blocks = [part.count for part in parts_in(self._layout.parts) if part.body]
        for tests in blocks[:1]:
            for size in self._fields.named_in(tests) if isinstance(tests, Amount) else ():
                if size and len(self._fields.lines[size.part][0]) == 1:
                    size.hint = "T"
        taken: set[str] = set()
        for field in sorted(self._fields, key=lambda field: not field.hint):
            letters = field.hint + self._usual_names(field)
            numbered = (f"{letters[0]}{number}" for number in count(2))
            field.name = next(name for name in chain(letters, numbered) if name not in taken)
            taken.add(field.name)

    def _usual_names(self, field: SeenField) -> str:
        if is_rectangle(field):
            return "GHF"
        if not field.is_number:
            return "SWCD"
        if field.is_size or (not field.is_list and any(each.is_size for each in self._fields)):
            return "NMKQHDEF"
        return "XYZWCDEF" if field.is_repeated and not field.length else "ABCDEFXYZ"


def _range(ends: Range, fields: Sequence[SeenField]) -> Text:
    names: list[str | SeenField] = []
    for field in fields:
        names += ", ", field
    high = ends.high if isinstance(ends.high, Amount) else _short(ends.high)
    return f"{_short(ends.low)} <= ", *names[1:], " <= ", high


def _short(number: int) -> str:
    digits = str(abs(number))
    if len(digits) > 5 and digits.rstrip("0") == "1":
        return f"{'-' * (number < 0)}10^{len(digits) - 1}"
    return str(number)
