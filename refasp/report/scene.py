"""The scene of a page: cards, diagrams of the relations, and in a wide domain a table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from refasp.report import diagram
from refasp.report.cards import Card, Cards
from refasp.report.diagram import Diagram, Edge
from refasp.report.focus import Focus
from refasp.support.names import printable

MOST_CARDS = 40
# Past either of these a page would no longer open at once.
_MOST_ROWS = 10_000
_MOST_FACTS = 150_000
# The room for a diagram, in pixels: on a phone, and beside the findings or on paper.
_NARROW = 325
_BROAD = 480
_NAME_CELLS = 16


class Group(NamedTuple):
    """Cards for some of the `total` objects that the title stands for."""

    title: str
    cards: list[Card]
    total: int


class Figure(NamedTuple):
    """A connected part of the scene. `narrow` is for where `broad` does not fit."""

    broad: Diagram
    narrow: Diagram | None


class Scene(NamedTuple):
    """`undrawn` counts the edges with no arrow, and `unlisted` the objects with no card or row."""

    groups: list[Group]
    figures: list[Figure]
    undrawn: int
    rows: list[Card]
    unlisted: int


def whole(cards: Cards, first: Iterable[str]) -> Scene:
    """A card for every object, with those that come `first` in front."""
    leading = set(first)
    names = sorted(cards.places, key=lambda name: name not in leading)
    group = Group("", list(map(cards.card, names)), len(names))
    return Scene([group], *_figures(list(cards.edges())), [], 0)


def focused(cards: Cards, focus: Focus, target: frozenset[str], form_name: str) -> Scene:
    """Cards for the objects in focus, and rows for the others, with the target's first."""
    groups = [
        Group("The target", list(map(cards.card, focus.targets)), len(target)),
        Group(f"What {form_name} passes through", list(map(cards.card, focus.passed)), 0),
        Group("The nearest distractors", list(map(cards.card, focus.near)), 0),
    ]
    leading = {*focus.targets, *focus.passed, *focus.near}
    others = [name for name in cards.places if name not in leading]
    others.sort(key=lambda name: name not in target)
    rows, facts = [], 0
    for row in map(cards.row, others[:_MOST_ROWS]):
        if (facts := facts + row.facts) > _MOST_FACTS:
            break
        rows.append(row)
    figures, _ = _figures(focus.edges)
    return Scene([each for each in groups if each.cards], figures, 0, rows, len(others) - len(rows))


def _figures(edges: Sequence[Edge]) -> tuple[list[Figure], int]:
    names = {name for source, _, end in edges for name in (source, end)}
    boxes = {name: diagram.box(diagram.wrapped(printable(name), _NAME_CELLS)) for name in names}
    figures, undrawn = [], 0
    for part in diagram.components(edges):
        if broad := diagram.draw(part, boxes, _BROAD):
            fits = broad.size.real <= _NARROW
            figures.append(Figure(broad, broad if fits else diagram.draw(part, boxes, _NARROW)))
        else:
            undrawn += len(part)
    # Figures of like height share a line well.
    return sorted(figures, key=lambda each: -round(each.broad.size.imag / 50)), undrawn
