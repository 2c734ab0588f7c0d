"""A scene laid out for drawing: a card for each object, and an arrow for each related pair."""

from collections.abc import Iterator, Mapping
from math import ceil, cos, hypot, pi, sin, sqrt
from typing import NamedTuple, TypeAlias

from refasp.domain.scene import Domain
from refasp.notation.words import Words
from refasp.report.rendering import render
from refasp.support.names import shown

Point: TypeAlias = tuple[float, float]

_MOST_CARDS = 200
# Past this a ring is too large to read, so the cards stand in a grid and list their relations.
_MOST_ON_A_RING = 20
_MOST_LINES = 6
_MOST_LABELLED_ARROWS = 30
_LONGEST_LINE = 22
_GAP = 18
_COLOURS = "black blue brown gray green grey orange pink purple red white yellow".split()  # noqa: SIM905
_OUTLINES = {
    "cube": "M-10-10h20v20h-20z",
    "sphere": "M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0z",
    "triangle": "M0-11l12 21h-24z",
    "cylinder": "M-8-8a8 3 0 0 1 16 0v16a8 3 0 0 1-16 0zM-8-8a8 3 0 0 0 16 0",
    "arch": "M-12 8v-16h24v16h-6a6 6 0 0 0-12 0z",
    "rectangle": "M-13-6h26v12h-26z",
    "hexagon": "M-12 0l6-10h12l6 10l-6 10h-12z",
}
_OUTLINES |= {"ball": _OUTLINES["sphere"], "box": _OUTLINES["cube"], "cone": _OUTLINES["triangle"]}
_OUTLINES["rect"] = _OUTLINES["rectangle"]
# A drop of paint, for an object with a colour and no shape that we can draw.
_SWATCH = "M0-10l6 10a7 7 0 1 1-12 0z"


class Card(NamedTuple):
    """`number` is the object's place in the domain, and `at` the card's centre."""

    number: int
    at: Point
    name: str
    lines: list[str]
    title: str
    is_target: bool
    colour: str | None
    outline: str | None


class Arrow(NamedTuple):
    start: Point
    bend: Point
    end: Point
    label: str
    label_at: Point
    title: str


class Drawing(NamedTuple):
    size: Point
    card_size: Point
    cards: list[Card]
    arrows: list[Arrow]
    left_out: int


def svg(domain: Domain) -> str:
    return render("scene.svg", drawing=draw(domain), key="scene")


def draw(domain: Domain) -> Drawing:
    kept = set(sorted(domain.objects, key=lambda name: name not in domain.target)[:_MOST_CARDS])
    names = [name for name in domain.objects if name in kept]
    words, has_arrows = Words(domain), len(names) <= _MOST_ON_A_RING
    cards = [
        _card(number, name, domain, words, has_arrows)
        for number, name in enumerate(domain.objects)
        if name in kept
    ]
    longest = max(len(text) for card in cards for text in [card.name + "  ", *card.lines])
    card_size = max(96, 44 + 7.5 * longest), 54 + 15 * max(len(card.lines) for card in cards)
    pairs = _related_pairs(domain, names) if has_arrows else {}
    size, centres = (_ring if pairs else _grid)(len(cards), card_size)
    cards = [card._replace(at=at) for card, at in zip(cards, centres, strict=True)]
    arrows = list(_arrows(pairs, dict(zip(names, centres, strict=True)), card_size))
    return Drawing(size, card_size, cards, arrows, len(domain.objects) - len(cards))


def _card(number: int, name: str, domain: Domain, words: Words, has_arrows: bool) -> Card:
    held = domain.properties_of(name)
    facts = [
        f"{shown(relation)} {'itself' if end == name else shown(end)}"
        for relation, end in domain.edges_from(name)
        if end == name or not has_arrows
    ]
    facts += [words.spell(*key) for key in held]
    lines = list(map(_clipped, facts))
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"and {len(lines) - _MOST_LINES + 1} more"]
    colours = (v for attribute, v in held if attribute.lower().startswith("colo") and v in _COLOURS)
    colour = next(colours, None)
    outline = next((_OUTLINES[v] for _, v in held if v in _OUTLINES), colour and _SWATCH)
    title = f"{shown(name)}: {', '.join(facts) or 'no properties'}"
    is_target = name in domain.target
    return Card(number, (0, 0), _clipped(shown(name)), lines, title, is_target, colour, outline)


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "…"


def _related_pairs(domain: Domain, names: list[str]) -> dict[tuple[str, str], list[str]]:
    pairs: dict[tuple[str, str], list[str]] = {}
    for name in names:
        for relation, end in domain.edges_from(name):
            if end != name and end in names:
                pairs.setdefault((name, end), []).append(shown(relation))
    return pairs


def _grid(number: int, card: Point) -> tuple[Point, list[Point]]:
    across, down = card[0] + _GAP, card[1] + _GAP
    columns = min(number, ceil(sqrt(1.4 * number * down / across)))
    centres = [((n % columns + 0.5) * across, (n // columns + 0.5) * down) for n in range(number)]
    return (columns * across, ceil(number / columns) * down), centres


def _ring(number: int, card: Point) -> tuple[Point, list[Point]]:
    """A ring keeps arrows clear of the cards. Few cards need extra room for labels."""
    spread = max(sqrt(2) / (2 * sin(pi / number)), 1.15) * (1.3 if number < 9 else 1)
    angles = [2 * pi * n / number - pi / 2 for n in range(number)]
    across, down = card[0] + _GAP, card[1] + _GAP
    xs, ys = [spread * across * cos(a) for a in angles], [spread * down * sin(a) for a in angles]
    if number == 2:
        xs, ys = [0, 2 * across], [0, 0]
    centres = [
        (x - min(xs) + across / 2, y - min(ys) + down / 2) for x, y in zip(xs, ys, strict=True)
    ]
    return (max(xs) - min(xs) + across, max(ys) - min(ys) + down), centres


def _arrows(
    pairs: Mapping[tuple[str, str], list[str]], centres: Mapping[str, Point], card: Point
) -> Iterator[Arrow]:
    for (source, end), relations in pairs.items():
        (x1, y1), (x2, y2) = centres[source], centres[end]
        # Each arrow bends to its own right, which parts it from the one that comes back.
        offset = 30 * ((end, source) in pairs) / hypot(x2 - x1, y2 - y1)
        bend = (x1 + x2) / 2 - (y2 - y1) * offset, (y1 + y2) / 2 + (x2 - x1) * offset
        first, last = _rim((x1, y1), bend, card), _rim((x2, y2), bend, card)
        x, y = (0.36 * a + 0.48 * b + 0.16 * c for a, b, c in zip(first, bend, last, strict=True))
        text = ", ".join(relations)
        label = _clipped(text) if len(pairs) <= _MOST_LABELLED_ARROWS else ""
        yield Arrow(first, bend, last, label, (x, y), f"{shown(source)} {text} {shown(end)}")


def _rim(centre: Point, towards: Point, card: Point) -> Point:
    """Where a line from the centre of a card leaves it."""
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    scale = max(abs(dx) / (card[0] / 2 + 4), abs(dy) / (card[1] / 2 + 4))
    return centre[0] + dx / scale, centre[1] + dy / scale
