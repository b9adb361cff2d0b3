"""From the outline of `input:` to its parts, and the place of each field among them."""

from collections.abc import Mapping
from dataclasses import replace

from judge.inputs.description.expressions import terms
from judge.inputs.description.model import (
    Block,
    Count,
    Expression,
    Field,
    Line,
    Lines,
    Number,
    Part,
    Position,
    Repetitions,
    Total,
    Until,
)
from judge.inputs.description.syntax.arithmetic import shifted
from judge.inputs.description.syntax.faults import Refusal, on_line
from judge.inputs.description.syntax.grammar import SyntaxNode, walk
from judge.inputs.description.syntax.names import Names
from judge.inputs.description.syntax.outline import Named, OutlineLine
from judge.inputs.description.syntax.slots import Axis, Blocks, Slot, Term
from judge.inputs.description.syntax.spelling import spelled_out, unknown


class Layout:
    """`fields` tells, by label, which are words and which are decimals."""

    def __init__(self, entries: list[OutlineLine], fields: Mapping[str, Field]) -> None:
        self._fields = fields
        self.slots: dict[str, list[Slot]] = {}
        #: Each part that ends with a closing line, with its line and the blocks round it.
        self.closed: list[tuple[Lines | Block, int, Blocks]] = []
        self._keys = 0
        self.parts = self._parts(entries, (), None)

    def _parts(
        self, entries: list[OutlineLine], blocks: Blocks, until: Term | None
    ) -> tuple[Part, ...]:
        parts: list[Part] = []
        for entry in entries:
            with on_line(entry.line):
                if parts and _runs_to_the_end(parts[-1]):
                    raise Refusal("nothing can follow `until end`; remove this line, or move it up")
                parts.append(part := self._part(entry, blocks, until))
                if blocks and _runs_to_the_end(part):
                    raise Refusal("`until end` can't be in a block; give a count or a closing line")
        return tuple(parts)

    def _part(self, entry: OutlineLine, blocks: Blocks, until: Term | None) -> Part:
        where = Slot(Field("", ""), entry.line, (), blocks, repetitions=until)
        if entry.count is None:
            return self._line(entry.kinds[0], where)
        self._keys += 1
        key = f"{'lines' if entry.kinds else 'block'} {self._keys}"
        count: Expression | Until
        if isinstance(entry.count, Until):
            count, until = entry.count, Term(Repetitions(key), (), blocks)
        else:
            count = self._count(entry.count, where, {})
        part: Lines | Block
        if entry.kinds:
            where = replace(where, lines=key, repetitions=until)
            part = Lines(key, count, self._kinds(entry, count, where))
        else:
            part = Block(key, count, self._parts(entry.body, (*blocks, key), until))
        if isinstance(count, Until) and count.closing:
            self.closed.append((part, entry.line, blocks))
        return part

    def _kinds(
        self, entry: OutlineLine, count: Expression | Until, where: Slot
    ) -> tuple[Line, ...]:
        if len(entry.kinds) == 1:
            axis = str(where.lines) if isinstance(count, Until) else count
            return (self._line(entry.kinds[0], replace(where, axes=(axis,))),)
        labels = [item.label for kind in entry.kinds for item in kind if isinstance(item, Named)]
        shared = {label for label in labels if labels.count(label) > 1}
        return tuple(
            self._line(items, replace(where, axes=(f"{where.lines}/{kind}",), kind=kind), shared)
            for kind, items in enumerate(entry.kinds)
        )

    def _line(self, items: list[Named | str], where: Slot, shared: set[str] | None = None) -> Line:
        own: dict[str, Slot] = {}
        made: list[Field | str] = []
        for item in items:
            if isinstance(item, str):
                made.append(item)
                continue
            label = item.label
            for other in self.slots.get(label, ()):
                if label in own or where.kind is None or other.lines != where.lines:
                    raise Refusal(f"{label} is also on line {other.line}; give each its own name")
            length = item.length and self._count(item.length, where, own)
            name = f"{label}.{(where.kind or 0) + 1}" if shared and label in shared else label
            made.append(field := replace(self._fields[label], name=name, length=length))
            axes: tuple[Axis, ...] = (*where.axes, length) if length else where.axes
            own[label] = replace(where, field=field, axes=axes)
            self.slots.setdefault(label, []).append(own[label])
        return Line(tuple(made))

    def _count(self, node: SyntaxNode, where: Slot, own: dict[str, Slot]) -> Expression:
        """A number of lines or values. `own` holds the fields before it on its line."""
        node = spelled_out(node, self._fields)
        # While a line is read, each of its fields has just that line's value.
        chosen = {
            label: replace(slot, axes=slot.axes[len(where.axes) :]) for label, slot in own.items()
        }
        counts_lines = where.lines and where.kind is None
        names = Names(
            self.slots, chosen, Term(Position(str(where.lines))) if counts_lines else None
        )
        for label in (inner.text for inner in walk(node) if inner.kind == "name"):
            if label in self._fields and label not in self.slots:
                raise Refusal(f"{label} is used as a count before it is read; it must come first")
            if label not in self._fields and label not in ("i", "j", "k"):
                raise unknown(label, self._fields)
            if label in self._fields and self._fields[label].places:
                raise Refusal(f"{label} is a decimal, so it can't be a count")
        term = names.term(node)
        is_open = any(_spans_repetitions(inner, where) for inner in terms(term.expression))
        if term.axes or is_open or term.blocks != where.blocks[: len(term.blocks)]:
            advice = "use a single value from above, or one before it on the same line"
            raise Refusal(f"this count has many values, and it needs one; {advice}")
        if isinstance(count := shifted(term.expression, 0), Number) and (
            count.value < 0 or count.value.denominator != 1
        ):
            raise Refusal("a count must be a whole number, 0 or more")
        return count


def _spans_repetitions(expression: Expression, where: Slot) -> bool:
    if isinstance(expression, Total) and expression.block:
        return True
    is_total = isinstance(expression, Total | Repetitions | Count)
    is_open = isinstance(expression, Repetitions) and expression.key in where.blocks
    return is_open or (is_total and bool(where.lines))


def _runs_to_the_end(part: Part) -> bool:
    return not isinstance(part, Line) and part.count == Until()
