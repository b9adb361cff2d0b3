"""Cutting lists whose numbers point into other lists, so that they still do."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from judge.base.iteration import sample_evenly
from judge.inputs.counted_lists import Lines
from judge.inputs.scaling.parts import SHORT_LINE, numbers_in

#: For each count, what it falls to.
Counts = Mapping[int, int]

_LOOKED_AT = 500
#: The edges among the first vertices keep the shape of a graph best, if this share is among them.
_ENOUGH_EDGES = 0.6


def cut_list(whole: list[str], kept: list[str], counts: Counts) -> list[str]:
    """A part of a list on one line, with its indexes brought into their new range."""
    count = _range_of([*sample_evenly(whole, _LOOKED_AT), *kept], counts)
    if count is None or max(map(int, kept)) <= counts[count]:
        return kept
    if len(set(whole)) == len(whole) == count:
        ranks = {word: rank for rank, word in enumerate(sorted(kept, key=int), "0" not in whole)}
        return [str(ranks[word]) for word in kept]
    return [_lowered(word, count, counts[count]) for word in kept]


class ShortLines:
    """A list with a few tokens on each line: the edges of a graph, queries, or plain values."""

    def __init__(self, lines: Lines, may_be_tree: bool) -> None:
        self._lines, self._may_be_tree = lines, may_be_tree
        self._sample = list(sample_evenly(lines, _LOOKED_AT))

    def cut(self, height: int, counts: Counts) -> Lines:
        """So many lines, or for a graph nearly so many."""
        if self._may_be_tree and self._tree:
            return self._subtree(height)
        kept = self._lines[:height]
        seen = self._sample + kept
        columns = ([line[at] for line in seen if at < len(line)] for at in range(SHORT_LINE))
        ranges = {at: n for at, column in enumerate(columns) if (n := _range_of(column, counts))}

        def fit(lines: Lines) -> bool:
            cells = ((line[at], n) for at, n in ranges.items() for line in lines if at < len(line))
            return all(word.isdecimal() and int(word) <= counts[count] for word, count in cells)

        is_graph = bool(ranges.keys() & {0, 1} and self._ends)
        if is_graph:
            most = counts[max(ranges.get(0, 0), ranges.get(1, 0))]
            among = [line for line, end in zip(self._lines, self._ends, strict=True) if end <= most]
            if len(among) > height:
                among = [among[at * len(among) // height] for at in range(height)]
            if len(among) >= _ENOUGH_EDGES * height and fit(among):
                return among
        if fit(kept):
            return kept
        kept = [list(line) for line in kept]
        for at, count in ranges.items():
            for line in (line for line in kept if at < len(line)):
                line[at] = _lowered(line[at], count, counts[count])
        return _simple(kept) if is_graph and _simple(self._sample) == self._sample else kept

    @cached_property
    def _ends(self) -> list[int]:
        """The higher end of each edge, if all the lines could be edges."""
        try:
            return [max(int(line[0]), int(line[1])) for line in self._lines]
        except (ValueError, IndexError):
            return []

    @cached_property
    def _tree(self) -> list[int]:
        """The edges as a search from the first vertex meets them, if they are a tree's."""
        around = defaultdict(list)
        for at, edge in enumerate(self._lines if self._ends else ()):
            around[edge[0]].append(at)
            around[edge[1]].append(at)
        if len(around) != len(self._lines) + 1:
            return []
        reached, met = [min(around, key=int)], dict[int, None]()
        for vertex in reached:
            for at in (at for at in around[vertex] if at not in met):
                met[at] = None
                reached.append(self._lines[at][self._lines[at][0] == vertex])
        return list(met) if len(met) == len(self._lines) else []

    def _subtree(self, height: int) -> Lines:
        edges = [self._lines[at] for at in sorted(self._tree[:height])]
        vertices = sorted({int(end) for edge in edges for end in edge[:2]})
        names = {old: str(new) for new, old in enumerate(vertices, start=vertices[0])}
        return [[names[int(edge[0])], names[int(edge[1])], *edge[2:]] for edge in edges]


def _range_of(words: list[str], counts: Counts) -> int | None:
    """The count of what these seem to be indexes into."""
    numbers = numbers_in(words)
    if not numbers or len(numbers) < len(words):
        return None
    top = max(numbers)
    return min((count for count in counts if count / 2 < top <= count), default=None)


def _lowered(word: str, old: int, new: int) -> str:
    return str(-(-int(word) * new // old))


def _simple(edges: Lines) -> Lines:
    """Without loops, and with one edge between two vertices."""
    return list({frozenset(edge[:2]): edge for edge in edges if edge[0] != edge[1]}.values())
