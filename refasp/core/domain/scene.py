"""The domain that forms are about."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from refasp.core.domain.iris import RdfTerms
from refasp.support import notebook
from refasp.support.files import Identity
from refasp.support.names import natural_key

Property: TypeAlias = tuple[str, str]
Pair: TypeAlias = tuple[str, str]
Triple: TypeAlias = tuple[str, str, str]
# What a form is true of: the name of an object or of a scene, or a pair of names. See points.py.
Point: TypeAlias = Any

# The name that a domain of one scene gives it, as a point.
ONLY_SCENE = ""


@dataclass(frozen=True)
class Domain:
    """One scene or several, and a target. Get one from `load_domain`, and treat it as read-only.

    `objects` holds the names in natural order, and `target` those to be named.
    `properties` maps each (attribute, value) of the vocabulary to the objects that have
    it, and `relations` each relation to its pairs; either set may be empty.

    A description may include the `unlabelled` objects or leave them out. The target is empty
    only in a domain that was loaded without one. `lexicon` holds what the domain says of its
    own words, such as `{"mouse": {"plural": ("mice",)}}`; it has no bearing on Z.

    `ternaries` maps each relation of three places to its triples. `scenes` is empty in a domain
    of one scene. Otherwise it maps the name of each scene to its objects, which are named
    `scene/object` throughout, and every relation holds within a scene. The scenes are in the
    order of their file.

    The target and the unlabelled points are objects if `target_arity` is 1, pairs of objects if
    it is 2, and names of scenes if it is 0. Only a target of scenes may be empty and still given.

    `rdf` keeps the IRIs and datatypes of a domain that was read from an ontology, and `sources`
    the files that it came from, so that no output replaces them.
    """

    objects: tuple[str, ...]
    properties: Mapping[Property, frozenset[str]]
    relations: Mapping[str, frozenset[Pair]]
    target: frozenset[Point]
    unlabelled: frozenset[Point] = frozenset()
    lexicon: Mapping[str, Mapping[str, tuple[str, ...]]] = field(default_factory=dict)
    ternaries: Mapping[str, frozenset[Triple]] = field(default_factory=dict)
    scenes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    target_arity: int = 1
    rdf: RdfTerms = field(default_factory=RdfTerms, compare=False, repr=False)
    sources: frozenset[Identity] = field(default=frozenset(), compare=False, repr=False)

    @property
    def has_target(self) -> bool:
        if self.target_arity == 0:
            return len(self.unlabelled) < max(len(self.scenes), 1)
        return bool(self.target)

    @property
    def format_version(self) -> int:
        """The oldest version of the domain formats that can hold this domain."""
        return 2 if self.scenes or self.ternaries or self.target_arity != 1 else 1

    @cached_property
    def _scene_by_object(self) -> dict[str, str]:
        return {name: scene for scene, objects in self.scenes.items() for name in objects}

    @cached_property
    def _descriptions(self) -> dict[str, list[Property]]:
        held: dict[str, list[Property]] = {name: [] for name in self.objects}
        for property_, holders in self.properties.items():
            for name in holders:
                held[name].append(property_)
        return held

    @cached_property
    def _successors(self) -> dict[str, list[tuple[str, str]]]:
        outgoing: dict[str, list[tuple[str, str]]] = {name: [] for name in self.objects}
        for relation, pairs in self.relations.items():
            for source, end in sorted_pairs(pairs):
                outgoing[source].append((relation, end))
        return outgoing

    def scene_of(self, name: str) -> str:
        return self._scene_by_object.get(name, ONLY_SCENE)

    def properties_of(self, name: str) -> list[Property]:
        return self._descriptions[name]

    def edges_from(self, name: str) -> list[tuple[str, str]]:
        """The (relation, object) pairs that lead away from an object."""
        return self._successors[name]

    def words(self) -> list[tuple[str, str, str]]:
        """The lexicon, as (name, key, value) triples."""
        return [
            (name, key, value)
            for name, entry in self.lexicon.items()
            for key, values in entry.items()
            for value in values
        ]

    def _repr_svg_(self) -> str | None:
        return notebook.rendered("image/svg+xml", self)


def full_name(scene: str, name: str) -> str:
    """What the domain calls the object that has this name within a scene."""
    return name if scene == ONLY_SCENE else f"{scene}/{name}"


def name_within(scene: str, name: str) -> str:
    """The inverse of `full_name`. Either part may have a slash of its own."""
    return name.removeprefix(full_name(scene, ""))


def sorted_names(names: Iterable[str]) -> list[str]:
    return sorted(names, key=natural_key)


def sorted_pairs(pairs: Iterable[Pair]) -> list[Pair]:
    seconds = defaultdict(list)
    for first, second in pairs:
        seconds[first].append(second)
    return [(x, y) for x in sorted_names(seconds) for y in sorted_names(seconds[x])]
