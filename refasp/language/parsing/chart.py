"""A CKY chart of categories alone: application and type changing, packed and pruned.

Meanings cost far more than categories, so they are built afterwards, and only along the edges
that lie on some plausible parse of the whole sentence.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from refasp.language.parsing.categories import functor

# An edge is dropped if the best parse through it falls this far behind the best of all.
MARGIN = 11.0
# A node keeps this many of its edges. Only the best few can reach its beam of meanings.
_MOST_EDGES = 12

Span: TypeAlias = tuple[int, int]


class ChartLeaf(NamedTuple):
    """A word or a rule, as the chart sees it. `key` lets the caller find the rest."""

    category: str
    score: float
    key: int


class Constituent:
    """One category over one span. `inside` and `outside` are best scores."""

    __slots__ = ("category", "edges", "inside", "outside")

    def __init__(self, category: str) -> None:
        self.category = category
        self.edges: list[ChartEdge] = []
        self.inside = self.outside = float("-inf")


class ChartEdge(NamedTuple):
    """A word has no `argument`. A rule, like a word, is a `head` that is not a node."""

    inside: float
    head: Constituent | ChartLeaf
    argument: Constituent | None


_Cell: TypeAlias = dict[str, Constituent]


def parse(
    length: int,
    words: Mapping[Span, Sequence[ChartLeaf]],
    rules: Sequence[tuple[str, ChartLeaf]],
    roots: Sequence[str],
) -> list[Constituent]:
    """The nodes under the first of `roots` that spans the sentence, children first."""
    cells: dict[Span, _Cell] = {}
    wanting: dict[tuple[Span, str], list[tuple[str, str, Constituent]]] = {}
    for width in range(1, length + 1):
        for start in range(length - width + 1):
            span = _, end = start, start + width
            cell = cells[span] = {}
            for word in words.get(span, ()):
                _add(cell, word.category, ChartEdge(word.score, word, None))
            for middle in range(start + 1, end):
                _apply(cell, wanting.get(((start, middle), "/"), ()), cells[middle, end])
                _apply(cell, wanting.get(((middle, end), "\\"), ()), cells[start, middle])
            _change_types(cell, rules)
            for category, node in cell.items():
                if parts := functor(category):
                    wanting.setdefault((span, parts.slash), []).append(
                        (parts.result, parts.argument, node)
                    )
    root = next((cells[0, length][each] for each in roots if each in cells[0, length]), None)
    return _pruned(root) if root else []


def _add(cell: _Cell, category: str, edge: ChartEdge) -> None:
    node = cell.get(category) or cell.setdefault(category, Constituent(category))
    if edge.inside >= node.inside - MARGIN:
        node.edges.append(edge)
        node.inside = max(node.inside, edge.inside)


def _apply(cell: _Cell, functors: Sequence[tuple[str, str, Constituent]], neighbour: _Cell) -> None:
    for result, wanted, head in functors:
        if argument := neighbour.get(wanted):
            _add(cell, result, ChartEdge(head.inside + argument.inside, head, argument))


def _change_types(cell: _Cell, rules: Sequence[tuple[str, ChartLeaf]]) -> None:
    for source, rule in rules if cell else ():
        if argument := cell.get(source):
            _add(cell, rule.category, ChartEdge(rule.score + argument.inside, rule, argument))


def _pruned(root: Constituent) -> list[Constituent]:
    nodes = _children_first(root)
    root.outside = 0.0
    for node in reversed(nodes):
        least = root.inside - MARGIN - node.outside
        plausible = [edge for edge in node.edges if edge.inside >= least]
        node.edges = sorted(plausible, key=lambda edge: -edge.inside)[:_MOST_EDGES]
        for edge in node.edges:
            for child in (edge.head, edge.argument):
                if isinstance(child, Constituent):
                    child.outside = max(child.outside, node.outside + edge.inside - child.inside)
    return [node for node in nodes if node.edges]


def _children_first(root: Constituent) -> list[Constituent]:
    ordered, seen, stack = [], set(), [(root, False)]
    while stack:
        node, is_done = stack.pop()
        if is_done:
            ordered.append(node)
        elif node not in seen:
            seen.add(node)
            stack.append((node, True))
            children = (child for edge in node.edges for child in (edge.head, edge.argument))
            stack += ((child, False) for child in children if isinstance(child, Constituent))
    return ordered
