"""Boxes joined by labelled arrows, at a fixed size of text, with nothing over any text.

NetworkX places the boxes. Its layout is then turned and stretched until everything is clear, and
a graph that cannot be cleared within the width is not drawn.
"""

import unicodedata
from cmath import phase, rect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import cos, pi
from typing import NamedTuple, TypeAlias

from refasp.support.names import printable

# A source, a relation and an end. Points are complex numbers, with y downwards.
Edge: TypeAlias = tuple[str, str, str]

# Text is monospaced, so that its width is known without a browser.
FONT_SIZE = 12
LINE_HEIGHT = 15
# A corner of an arrow's head, from its tip, if it points to the right.
BARB = complex(-8, 3.5)
_CELL_WIDTH = 7.3
_BOX_PADDING = complex(14, 10)
_LABEL_PADDING = complex(4, 0)
_CLEARANCE = 3
# Room for an arrow's head, and for enough of its shaft to be seen.
_SHAFT = 14
_MOST_BOXES = 16
_MOST_PAIRS = 30
_TALLEST = 620
_TURNS = 24
_EDGE_LENGTHS = range(60, 261, 10)
_LABEL_PLACES = (0.5, 0.38, 0.62, 0.28, 0.72)
_POINTERS = "→↘↓↙←↖↑↗"
# Where the end of a relation lies from its source, if its name says so. Others tend downwards.
_BEARINGS = {"left": 1, "right": -1, "above": 1j, "on": 1j, "over": 1j, "below": -1j, "under": -1j}
# A sequence reads best from left to right, but may stand upright where there is no room.
_BEARINGS |= dict.fromkeys(("next", "before"), 0.004 + 0.002j)
_USUAL_BEARING = 0.1j
# Other things being equal, level and upright arrows look best.
_UPRIGHT_BONUS = 0.01


class Box(NamedTuple):
    centre: complex
    size: complex
    lines: Sequence[str]

    def corner(self) -> complex:
        return self.centre - self.size / 2

    def meets(self, other: "Box", gap: float = _CLEARANCE) -> bool:
        apart, reach = self.centre - other.centre, (self.size + other.size) / 2
        return abs(apart.real) < reach.real + gap and abs(apart.imag) < reach.imag + gap

    def is_crossed(self, start: complex, end: complex) -> bool:
        """Whether a segment meets the box: neither an axis nor the segment's normal parts them."""
        along, apart = end - start, self.centre - (start + end) / 2
        if not self.meets(Box((start + end) / 2, complex(abs(along.real), abs(along.imag)), ())):
            return False
        half = self.size / 2 + complex(_CLEARANCE, _CLEARANCE)
        reach = half.real * abs(along.imag) + half.imag * abs(along.real)
        return abs(apart.real * along.imag - apart.imag * along.real) < reach

    def rim(self, towards: complex) -> complex:
        """Where a line from the centre leaves the box."""
        way, half = towards - self.centre, self.size / 2 + complex(1, 1)
        return self.centre + way / max(abs(way.real) / half.real, abs(way.imag) / half.imag)


class Arrow(NamedTuple):
    """All relations between two objects. The shaft breaks off for the label."""

    start: complex
    end: complex
    is_two_way: bool
    label: Box


class Diagram(NamedTuple):
    """`corner` is the top left of all that is drawn."""

    corner: complex
    size: complex
    boxes: dict[str, Box]
    arrows: list[Arrow]


def wrapped(text: str, cells: int) -> list[str]:
    """Lines that join up to the text. A word is broken only if it is longer than a line."""
    lines = [""]
    for char in text:
        if _cells(lines[-1] + char) > cells and char != " ":
            head, space, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head + space, tail] if head.strip() else [lines[-1], ""]
        lines[-1] += char
    return lines


def box(lines: Sequence[str], centre: complex = 0, padding: complex = _BOX_PADDING) -> Box:
    size = complex(_CELL_WIDTH * max(map(_cells, lines)), LINE_HEIGHT * len(lines))
    return Box(centre, size + padding, lines)


def components(edges: Iterable[Edge]) -> list[list[Edge]]:
    """The edges of each connected part, in the order given. Loops are not drawn."""
    joining = [edge for edge in edges if edge[0] != edge[2]]
    if not joining:
        return []
    import networkx

    graph = networkx.Graph((source, end) for source, _, end in joining)
    parts = list(networkx.connected_components(graph))
    numbers = {name: number for number, part in enumerate(parts) for name in part}
    groups: list[list[Edge]] = [[] for _ in parts]
    for edge in joining:
        groups[numbers[edge[0]]].append(edge)
    return groups


def draw(edges: Sequence[Edge], boxes: Mapping[str, Box], width: float) -> Diagram | None:
    """The edges of one component, between boxes of the given sizes."""
    pairs: dict[tuple[str, str], list[Edge]] = {}
    for edge in edges:
        source, _, end = edge
        pairs.setdefault((end, source) if (end, source) in pairs else (source, end), []).append(
            edge
        )
    if len(pairs) > _MOST_PAIRS or len({name for pair in pairs for name in pair}) > _MOST_BOXES:
        return None
    layouts = [*_layered(list(pairs)), *_turns(_by_springs(list(pairs)))]
    layouts.sort(key=lambda each: -_fit(each, edges))
    best = _fit(layouts[0], edges)
    # A picture in which "above" points sideways is worse than none.
    for places in (each for each in layouts if _fit(each, edges) >= min(best / 2, best - 2)):
        for length in _EDGE_LENGTHS:
            placed = {name: boxes[name]._replace(centre=at * length) for name, at in places.items()}
            if not _is_within(placed.values(), width):
                break
            if (arrows := _arrows(pairs, placed)) is not None:
                everything = [*placed.values(), *(arrow.label for arrow in arrows)]
                if _is_within(everything, width):
                    return Diagram(*_frame(everything), placed, arrows)
    return None


def _cells(text: str) -> float:
    """Other scripts come from other fonts, so their letters are given more room."""
    if text.isascii():
        return len(text)
    return sum(
        1 if char < "\u0530" else 2.2 if unicodedata.east_asian_width(char) in "WF" else 1.5
        for char in text
    )


def _layered(pairs: list[tuple[str, str]]) -> Iterator[dict[str, complex]]:
    """For a tree, rows with the arrows pointing down, and columns with them pointing right."""
    import networkx

    graph = networkx.DiGraph(pairs)
    if not networkx.is_tree(graph):
        return
    places = {
        name: (depth, place - (len(layer) - 1) / 2)
        for depth, layer in enumerate(networkx.topological_generations(graph))
        for place, name in enumerate(layer)
    }
    for spread in (1, 1.5, 2):
        yield {name: complex(across * spread, depth) for name, (depth, across) in places.items()}
    yield {name: complex(depth, across / 2) for name, (depth, across) in places.items()}


def _by_springs(pairs: list[tuple[str, str]]) -> dict[str, complex]:
    """Edges are about 1 long, and the first is level, so that a grid can be turned upright."""
    import networkx

    points = networkx.kamada_kawai_layout(networkx.Graph(pairs))
    places = {name: complex(x, y) for name, (x, y) in points.items()}
    ways = [places[end] - places[source] for source, end in pairs]
    # The fourth power makes directions agree that differ by right angles.
    tilt = sum((way / abs(way)) ** 4 for way in ways if way)
    unit = rect(sum(map(abs, ways)) / len(ways), phase(tilt) / 4)
    return {name: at / unit for name, at in places.items()}


def _turns(places: dict[str, complex]) -> Iterator[dict[str, complex]]:
    for step in range(_TURNS):
        turned = {name: at * rect(1, 2 * pi * step / _TURNS) for name, at in places.items()}
        yield turned
        yield {name: at.conjugate() for name, at in turned.items()}


def _fit(places: Mapping[str, complex], edges: Sequence[Edge]) -> float:
    """How well arrows point the way that their names say. Rounding makes ties of near ties."""
    total = 0.0
    for source, relation, end in edges:
        word = relation.lower().replace("_", " ").replace("-", " ").partition(" ")[0]
        bearing = _BEARINGS.get(word, _USUAL_BEARING)
        angle = phase(places[end] - places[source])
        total += abs(bearing) * cos(angle - phase(bearing)) + _UPRIGHT_BONUS * cos(4 * angle)
    return round(total, 3)


def _frame(boxes: Iterable[Box]) -> tuple[complex, complex]:
    points = [each.centre + sign * each.size / 2 for each in boxes for sign in (1, -1)]
    xs, ys = [at.real for at in points], [at.imag for at in points]
    margin = complex(_CLEARANCE, _CLEARANCE)
    corner = complex(min(xs), min(ys)) - margin
    return corner, complex(max(xs), max(ys)) + margin - corner


def _is_within(boxes: Iterable[Box], width: float) -> bool:
    _, size = _frame(boxes)
    return size.real <= width and size.imag <= _TALLEST


def _arrows(
    pairs: Mapping[tuple[str, str], list[Edge]], boxes: Mapping[str, Box]
) -> list[Arrow] | None:
    """None if something would lie over some text."""
    if any(one.meets(other) for one, other in combinations(boxes.values(), 2)):
        return None
    shafts = {
        (one, other): (boxes[one].rim(boxes[other].centre), boxes[other].rim(boxes[one].centre))
        for one, other in pairs
    }
    for pair, shaft in shafts.items():
        if any(each.is_crossed(*shaft) for name, each in boxes.items() if name not in pair):
            return None
    arrows: list[Arrow] = []
    for pair, (start, end) in shafts.items():
        is_two_way = any(edge[0] != pair[0] for edge in pairs[pair])
        taken = [*boxes.values(), *(arrow.label for arrow in arrows)]
        others = [shaft for other, shaft in shafts.items() if other != pair]
        for share in _LABEL_PLACES:
            lines = _label(pairs[pair], pair[0], end - start)
            label = box(lines, start + share * (end - start), _LABEL_PADDING)
            is_clear = not any(map(label.meets, taken)) and not any(
                label.is_crossed(*shaft) for shaft in others
            )
            if is_clear and all(abs(at - label.rim(at)) >= _SHAFT for at in (start, end)):
                arrows.append(Arrow(start, end, is_two_way, label))
                break
        else:
            return None
    return arrows


def _label(edges: Sequence[Edge], first: str, way: complex) -> list[str]:
    """If the arrow has two heads, a relation that holds one way has a pointer to say which."""
    forward = [relation for source, relation, _ in edges if source == first]
    backward = [relation for source, relation, _ in edges if source != first]
    lines = []
    for relation in sorted({*forward, *backward}):
        text = printable(relation)
        if backward and not (relation in forward and relation in backward):
            angle = phase(way if relation in forward else -way)
            text = _POINTERS[round(angle / (pi / 4)) % len(_POINTERS)] + text
        lines += wrapped(text, 14)
    return lines
