"""The points of a domain, and how a set of them is written.

What a point is depends on the arity of the sort that is true of it:

    arity 0   a scene, by its name
    arity 1   an object, by its name
    arity 2   a pair of objects of one scene, as a tuple of their names
"""

from collections.abc import Collection, Iterable
from itertools import product
from typing import Any

from refasp.core.domain.scene import ONLY_SCENE, Domain, Point
from refasp.support.names import natural_key, shown

POINT_NOUNS = {0: "scene", 1: "object", 2: "pair"}


def all_points(domain: Domain, arity: int) -> list[Point]:
    if arity == 1:
        return list(domain.objects)
    scenes = domain.scenes or {ONLY_SCENE: domain.objects}
    if arity == 0:
        return list(scenes)
    return [pair for objects in scenes.values() for pair in product(objects, repeat=2)]


def sorted_points(points: Iterable[Point]) -> list[Point]:
    return sorted(points, key=lambda point: [*map(natural_key, names_in(point))])


def point_text(point: Point) -> str:
    if isinstance(point, tuple):
        return f"({', '.join(map(_name_text, point))})"
    return "the scene" if point == ONLY_SCENE else _name_text(point)


def value_text(value: Collection[Point], domain: Domain, arity: int) -> str:
    """A set in braces, or the truth value of a sentence in a domain of one scene."""
    if arity == 0 and not domain.scenes:
        return "true" if value else "false"
    return "{" + ", ".join(map(point_text, sorted_points(value))) + "}"


def value_json(value: Collection[Point], domain: Domain, arity: int) -> Any:
    if arity == 0 and not domain.scenes:
        return bool(value)
    return [list(point) if arity == 2 else point for point in sorted_points(value)]


def _name_text(name: str) -> str:
    """The slash in `scene/object` needs no quotes."""
    return name if all(shown(part) == part for part in name.split("/")) else shown(name)


def names_in(point: Point) -> tuple[str, ...]:
    return point if isinstance(point, tuple) else (point,)
