"""The picture of a domain: cards, diagrams of the relations, and tables for what has no card."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from refasp.core.domain.points import names_in, sorted_points
from refasp.core.domain.scene import Domain, Pair, Point
from refasp.report import diagram
from refasp.report.cards import Card, Cards
from refasp.report.diagram import Diagram, Edge
from refasp.report.focus import Focus
from refasp.support.names import printable

MOST_CARDS = 40
_MOST_SCENES = 12
_MOST_CARDS_OF_A_SCENE = 12
_MOST_GRID_OBJECTS = 12
# Past either of these a page would no longer open at once.
_MOST_ROWS = 10_000
_MOST_FACTS = 150_000
_MOST_SCENE_ROWS = 2000
# The room for a diagram, in pixels: on a phone, and beside the findings or on paper.
_NARROW = 325
_BROAD = 480
_NAME_CELLS = 16


class Figure(NamedTuple):
    """A connected part of the scene. `narrow` is for where `broad` does not fit."""

    broad: Diagram
    narrow: Diagram | None


class Group(NamedTuple):
    """Cards for some of the `total` objects that the title stands for.

    If it `is_scene`, the title is that scene's name, and it has its own `figures`. Where the target
    is of pairs, the objects in `grid` are the rows and columns of a grid of them.
    """

    title: str
    cards: list[Card]
    total: int
    is_scene: bool = False
    figures: Sequence[Figure] = ()
    grid: Sequence[str] = ()


class Picture(NamedTuple):
    """`undrawn` counts the edges with no arrow, and `unlisted` what the table leaves out.

    The table has `rows` of objects, or `scene_rows` where the target is of scenes. It is there only
    if the cards leave something out.
    """

    groups: list[Group]
    figures: Sequence[Figure] = ()
    undrawn: int = 0
    rows: Sequence[Card] = ()
    scene_rows: Sequence[Group] = ()
    unlisted: int = 0


def whole(domain: Domain, cards: Cards) -> Picture:
    """A card for every object of one scene, with the target's in front."""
    names = _target_first(domain.objects, domain)
    group = Group("", list(map(cards.card, names)), len(names), grid=_grid(domain.objects, domain))
    return Picture([group], *_figures(list(cards.edges())))


def focused(domain: Domain, cards: Cards, focus: Focus, form_name: str) -> Picture:
    """Cards for the objects in focus, and a table."""
    is_of_objects = domain.target_arity == 1
    title, total = ("The target", len(domain.target)) if is_of_objects else ("Some objects", 0)
    groups = [
        Group(title, list(map(cards.card, focus.targets)), total),
        Group(f"What {form_name} passes through", list(map(cards.card, focus.passed)), 0),
        Group("The nearest distractors", list(map(cards.card, focus.near)), 0),
    ]
    figures, _ = _figures(focus.edges)
    return _with_rows(Picture([each for each in groups if each.cards], figures), domain, cards)


def of_scenes(domain: Domain, cards: Cards, blamed: Iterable[Point]) -> Picture:
    """A group for each of the first scenes: those `blamed`, then with and without the target."""
    meeting = set(_scenes_of(domain.target, domain))
    kinds = [[x for x in domain.scenes if (x in meeting) == side] for side in (True, False)]
    in_turn = (name for pair in zip_longest(*kinds) for name in pair if name is not None)
    leading = set(islice(dict.fromkeys(chain(_scenes_of(blamed, domain), in_turn)), _MOST_SCENES))
    picture = Picture([_scene(name, domain, cards) for name in domain.scenes if name in leading])
    if sum(len(each.cards) for each in picture.groups) == len(domain.objects):
        return picture
    if domain.target_arity:
        return _with_rows(picture, domain, cards)
    rows, facts = [], 0
    for name, objects in islice(domain.scenes.items(), _MOST_SCENE_ROWS):
        row = Group(name, list(map(cards.row, objects)), len(objects))
        if (facts := facts + sum(each.facts + 1 for each in row.cards)) > _MOST_FACTS:
            break
        rows.append(row)
    return picture._replace(scene_rows=rows, unlisted=len(domain.scenes) - len(rows))


def target_pairs(domain: Domain) -> list[Pair]:
    return sorted_points(domain.target)[:_MOST_ROWS] if domain.target_arity == 2 else []


def _scene(name: str, domain: Domain, cards: Cards) -> Group:
    objects = domain.scenes[name]
    kept = _target_first(objects, domain)[:_MOST_CARDS_OF_A_SCENE]
    edges = [(x, relation, y) for x in kept for relation, y in domain.edges_from(x) if y in kept]
    figures, _ = _figures(edges) if len(kept) == len(objects) else ([], 0)
    grid = _grid(objects, domain)
    return Group(name, list(map(cards.card, kept)), len(objects), True, figures, grid)


def _scenes_of(points: Iterable[Point], domain: Domain) -> Iterable[str]:
    return (domain.scene_of(names_in(x)[0]) for x in points) if domain.target_arity else points


def _target_first(names: Iterable[str], domain: Domain) -> list[str]:
    return sorted(names, key=lambda name: name not in domain.target)


def _grid(objects: Sequence[str], domain: Domain) -> Sequence[str]:
    return objects if domain.target_arity == 2 and len(objects) <= _MOST_GRID_OBJECTS else ()


def _with_rows(picture: Picture, domain: Domain, cards: Cards) -> Picture:
    rows, facts = [], 0
    for row in map(cards.row, _target_first(domain.objects, domain)[:_MOST_ROWS]):
        if (facts := facts + row.facts) > _MOST_FACTS:
            break
        rows.append(row)
    return picture._replace(rows=rows, unlisted=len(domain.objects) - len(rows))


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
