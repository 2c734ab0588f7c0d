"""Scenes, objects and pairs by number, and the sets of them that can be values.

A point of any arity is a scene and that many of its objects. So a table of assignments to that
many variables has a point on each line, and nothing else in the engine depends on the arity.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from refasp.core.domain.scene import ONLY_SCENE, Domain, Point
from refasp.readings.values.assignments import SCENE, Assignments, Edges
from refasp.readings.values.rows import Indices, Rows, RowSpace, packed, unpacked


class PointNumbers:
    """Objects are in the domain's order, and pairs by scene, first member and second member."""

    def __init__(self, domain: Domain) -> None:
        self._names = domain.objects
        self._numbers = {name: number for number, name in enumerate(domain.objects)}
        self.scenes = domain.scenes or {ONLY_SCENE: domain.objects}
        self.size = len(domain.objects)
        self.scene_of = np.empty(self.size, np.intp)
        for scene, names in enumerate(self.scenes.values()):
            self.scene_of[self.objects(names)] = scene
        self.members = Edges(self.scene_of, np.arange(self.size), len(self.scenes), self.size)
        self.scene_sizes = self.members.degrees
        self._ranks = np.argsort(self.members.ends) - self.members.starts[self.scene_of]
        self._first_pairs = np.cumsum([0, *self.scene_sizes**2])

    def count(self, arity: int) -> int:
        return int((self.scene_sizes**arity).sum())

    def objects(self, names: Collection[str]) -> Indices:
        return np.fromiter(map(self._numbers.__getitem__, names), np.intp, len(names))

    def numbers(self, scenes: Indices, objects: Sequence[Indices]) -> Indices:
        """The number of the point on each line, given a column for each of its objects."""
        if len(objects) < 2:
            return objects[0] if objects else scenes
        first, second = (self._ranks[each] for each in objects)
        return np.asarray(self._first_pairs[scenes] + first * self.scene_sizes[scenes] + second)

    def assignments(self, variables: Sequence[str], numbers: Indices | None = None) -> Assignments:
        """A line for each of these points, or for all that have a member for each variable."""
        numbers = np.arange(self.count(len(variables))) if numbers is None else numbers
        if len(variables) < 2:
            scenes, objects = (self.scene_of[numbers], [numbers]) if variables else (numbers, [])
        else:
            scenes = self._first_pairs.searchsorted(numbers, side="right") - 1
            ranks = np.divmod(numbers - self._first_pairs[scenes], self.scene_sizes[scenes])
            objects = [self.members.ends[self.members.starts[scenes] + each] for each in ranks]
        return Assignments({SCENE: scenes, **dict(zip(variables, objects, strict=True))})

    def points(self, arity: int) -> Sequence[Point]:
        """The points as the domain names them, by their numbers."""
        if arity < 2:
            return self._names if arity else list(self.scenes)
        pairs = self.assignments("xy").columns
        names = np.array(self._names, object)
        return list(zip(names[pairs["x"]], names[pairs["y"]], strict=True))

    @cached_property
    def matrices(self) -> list[Indices]:
        """The numbers of the pairs: for each size of scene, an array of scenes × size × size."""
        return [
            self._first_pairs[:-1][self.scene_sizes == size, None, None]
            + np.arange(size**2).reshape(size, size)
            for size in set(self.scene_sizes.tolist())
        ]


class PointSpace(RowSpace):
    """The unions of the `classes`. Every value must be one, so that a point can stand for each."""

    def __init__(self, points: Sequence[Point], classes: Sequence[frozenset[Point]]) -> None:
        super().__init__(len(classes))
        self.points = points
        self.classes = classes
        self._places = {point: place for place, members in enumerate(classes) for point in members}
        self.class_of = np.array([self._places[point] for point in points], np.intp)
        _, self.representatives = np.unique(self.class_of, return_index=True)

    def row(self, points: Collection[Point]) -> Rows:
        """The classes that have one of these points."""
        return packed(self.populations(points)[None] > 0)

    def populations(self, points: Collection[Point]) -> Indices:
        """How many of these points each class has."""
        places = np.fromiter(map(self._places.__getitem__, points), np.intp, len(points))
        return np.bincount(places, minlength=self.width)

    def values(self, rows: Rows) -> Iterator[frozenset[Point]]:
        """The points of each row."""
        step = max(1, 2**16 // len(self.points))
        for start in range(0, len(rows), step):
            members = unpacked(rows[start : start + step], self.width)[:, self.class_of]
            yield from (frozenset(compress(self.points, flags)) for flags in members.tolist())
