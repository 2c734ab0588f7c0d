"""Classes of points that no form tells apart, for the engines. The counter finds its own.

Every value of an arity is a union of the classes of that arity. They need not be the coarsest
with that property, though in a modal logic they are those of bisimulation, which are.

Scenes of one class have objects and pairs of the same classes, and a condition that holds in one
of them holds in all. So one scene of each class can stand for the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cached_property
from itertools import product

from refasp.core.domain.points import all_points
from refasp.core.domain.scene import ONLY_SCENE, Domain, Point, name_within
from refasp.core.logic.vocabulary import measures as measures
from refasp.core.problem import Problem
from refasp.questions.classes.isomorphism import Orbit, orbits
from refasp.questions.classes.refinement import Neighbours, Refinement
from refasp.questions.classes.visibility import Census, Visibility, visibility


def classes(problem: Problem, arity: int = 1) -> list[frozenset[Point]]:
    """The classes of scenes, objects or pairs, in the order of their first points."""
    return Classifier(problem.domain, visibility(problem)).classes(arity)


def classes_by_arity(problem: Problem) -> dict[int, list[frozenset[Point]]]:
    """The classes of each arity that a sort of the logic has."""
    classifier = Classifier(problem.domain, visibility(problem))
    return {each: classifier.classes(each) for each in sorted(set(problem.logic.arities.values()))}


class Classifier:
    """Gives each point a key, which it shares with the other points of its class."""

    def __init__(self, domain: Domain, visible: Visibility) -> None:
        self._domain = domain
        self._scenes = domain.scenes or {ONLY_SCENE: domain.objects}
        self._visible = visible

    def classes(self, arity: int) -> list[frozenset[Point]]:
        keys = (self._scene_keys, self._object_keys, self._pair_keys)[arity]()
        groups = defaultdict(list)
        for point, key in zip(all_points(self._domain, arity), keys, strict=True):
            groups[key].append(point)
        return list(map(frozenset, groups.values()))

    def _scene_keys(self) -> Iterable[Hashable]:
        if self._visible.needs_isomorphism:
            return (self._orbits[objects[0]].scene_type for objects in self._scenes.values())
        return self._censuses(self._visible.scene_census)

    def _object_keys(self) -> Iterable[Hashable]:
        objects = self._domain.objects
        if self._visible.needs_isomorphism:
            return map(self._orbits.__getitem__, objects)
        censuses = zip(
            self._scenes.values(), self._censuses(self._visible.object_census), strict=True
        )
        census = {name: each for scene, each in censuses for name in scene}
        return ((self._stable_colours[name], census[name]) for name in objects)

    def _pair_keys(self) -> Iterable[Hashable]:
        """Swapping twins takes a pair to any other of the same orbits, and a loop to a loop."""
        orbit = self._orbits
        pairs = (pair for scene in self._scenes.values() for pair in product(scene, repeat=2))
        return ((orbit[x], orbit[y], x == y) for x, y in pairs)

    def _censuses(self, census: Census) -> list[int]:
        """For each scene, a number that stands for what the census finds in it."""
        if census == Census.NOTHING:
            return [0] * len(self._scenes)
        counts = (Counter(map(self._stable_colours.get, each)) for each in self._scenes.values())
        is_counted = census == Census.NUMBERS
        return _numbered(frozenset(each.items() if is_counted else each) for each in counts)

    @cached_property
    def _orbits(self) -> dict[str, Orbit]:
        domain, visible = self._domain, self._visible
        relations: list[Collection[tuple[str, ...]]] = [
            *(domain.relations[name] for name in sorted(visible.relations)),
            *(domain.ternaries[name] for name in sorted(visible.ternaries)),
        ]
        return orbits(self._scenes.values(), self._colours(), relations)

    @cached_property
    def _stable_colours(self) -> dict[str, int]:
        colours = self._colours()
        if not self._visible.relations:
            return colours
        return Refinement(colours, self._neighbours()).stable()

    def _colours(self) -> dict[str, int]:
        """A number for what can be seen of each object by itself."""
        seen: dict[str, list[Hashable]] = {name: [] for name in self._domain.objects}
        for number, (key, holders) in enumerate(self._domain.properties.items()):
            for name in holders if key in self._visible.properties else ():
                seen[name].append(number)
        for relation in self._visible.loops:
            for source, end in self._domain.relations[relation]:
                if source == end:
                    seen[source].append(relation)
        if self._visible.sees_names:
            for name, own_name in _shared_names(self._scenes).items():
                seen[name].append((own_name,))
        return dict(zip(seen, _numbered(map(tuple, seen.values())), strict=True))

    def _neighbours(self) -> Neighbours:
        if self._visible.sees_combinations:
            return self._combinations()
        neighbours: Neighbours = {name: [] for name in self._domain.objects}
        for view in self._visible.views:
            for pair in self._domain.relations[view.relation]:
                source, end = pair if view.is_forward else pair[::-1]
                neighbours[source].append((view, end, view.is_counted))
        return neighbours

    def _combinations(self) -> Neighbours:
        """Each neighbour once, with all the ways in which it is joined to the object."""
        ways: dict[str, defaultdict[str, set[Hashable]]] = {
            name: defaultdict(set, {name: {"itself"}}) for name in self._domain.objects
        }
        for relation in self._visible.relations:
            for source, end in self._domain.relations[relation]:
                ways[source][end].add((relation, True))
                ways[end][source].add((relation, False))
        return {
            name: [(frozenset(each), other, True) for other, each in others.items()]
            for name, others in ways.items()
        }


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def _shared_names(scenes: Mapping[str, Collection[str]]) -> dict[str, str]:
    """The objects that a parameter can name, each with its name less that of its scene."""
    own = {name: name_within(scene, name) for scene, objects in scenes.items() for name in objects}
    uses = Counter(own.values())
    return {name: short for name, short in own.items() if uses[short] == len(scenes)}
