"""Finding the points and the properties that an option names."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property

from refasp.core.domain.iris import local_name
from refasp.core.domain.options import Given
from refasp.core.domain.points import point_text
from refasp.core.domain.scene import (
    Domain,
    Pair,
    Point,
    Property,
    name_within,
    sorted_names,
)
from refasp.support.errors import InputError, Place, suggestion
from refasp.support.names import normal, shown
from refasp.support.wording import option

_IRI = re.compile(r"\w+://|urn:")
_IN_BRACKETS = re.compile(r"\((.*)\)|\[(.*)\]")


class PointFinder:
    """Reads `a`, `s1/a`, an alias, the pair `(a, b)` or the scene `s1` as a point of a domain."""

    def __init__(self, domain: Domain, aliases: Mapping[str, str], file: Place) -> None:
        self._domain = domain
        self._objects = set(domain.objects)
        self._aliases = aliases
        self._file = file

    def is_comment(self, given: Given) -> bool:
        """A file of names may have comments."""
        name = given.name
        looks_so = isinstance(name, str) and name.startswith(("#", ";"))
        return looks_so and bool(given.place) and normal(str(name)) not in self._objects

    def find(self, given: Given, role: str) -> tuple[int, Point]:
        """The point's arity, and the point. `role` is what a message calls it."""
        place = given.place or self._file
        if not isinstance(given.name, str):
            return 2, self._pair(given.name, role, place)
        name = normal(given.name)
        if name in self._domain.scenes:
            return 0, name
        if not self._meanings(name) and (pair := self._as_pair(name)):
            return 2, self._pair(pair, role, place)
        return 1, self._object(name, role, place)

    def _as_pair(self, text: str) -> Pair | None:
        """Without brackets, a text is a pair only if both of its parts are objects."""
        brackets = _IN_BRACKETS.fullmatch(text)
        inner = text[1:-1] if brackets else text
        parts = next(csv.reader(inner.splitlines(), skipinitialspace=True), [])
        names = [name.strip() for name in (parts if len(parts) > 1 else inner.split())]
        if len(names) == 2 and (brackets or all(map(self._meanings, names))):
            return names[0], names[1]
        return None

    def _pair(self, names: Pair, role: str, place: Place) -> Pair:
        first, second = (self._object(normal(name), role, place) for name in names)
        if self._domain.scene_of(first) != self._domain.scene_of(second):
            cause = f"the {role} {point_text((first, second))} reaches across scenes"
            raise InputError(cause, "pair two objects of one scene", place)
        return first, second

    def _object(self, name: str, role: str, place: Place) -> str:
        meanings = self._meanings(name)
        if len(meanings) == 1:
            return meanings[0]
        iri = name.removeprefix("<").removesuffix(">")
        namesakes = sorted(each for each in self._aliases if local_name(each) == local_name(iri))
        if meanings or (len(namesakes) > 1 and not _IRI.match(iri)):
            remedy = f"write {' or '.join((meanings or namesakes)[:5])}"
            raise InputError(f"the {role} {shown(name)} is ambiguous", remedy, place)
        examples = ", ".join(map(point_text, self._domain.objects[:5]))
        others = [*self._objects, *self._domain.scenes]
        remedy = suggestion(name, others, f"its objects include {examples}")
        kinds = "an object or a scene" if self._domain.scenes else "an object"
        cause = f"the {role} {point_text(name) if name else shown(name)} is not {kinds}"
        raise InputError(f"{cause} of this domain", suggestion(name, namesakes, remedy), place)

    def _meanings(self, name: str) -> list[str]:
        """The objects that a name may stand for."""
        if name in self._objects:
            return [name]
        iri = name.removeprefix("<").removesuffix(">")
        if iri in self._aliases:
            return [self._aliases[iri]]
        # A domain that was converted from RDF has kept only the local names.
        if not self._aliases and _IRI.match(iri) and local_name(iri) in self._objects:
            return [local_name(iri)]
        return self._by_name_within_scene.get(name, [])

    @cached_property
    def _by_name_within_scene(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for scene, objects in self._domain.scenes.items():
            for name in objects:
                found[name_within(scene, name)].append(name)
        return found


def find_property(
    wanted: str, properties: Mapping[Property, Collection[str]], file: Place
) -> tuple[Property, set[Property]]:
    """The property that --target-where names, and all that would give the target away.

    That is its attribute. But a bare value whose attribute has several for an object, as an
    ontology's classes do, takes only itself away.
    """
    wanted = normal(wanted)
    by_spelling = {f"{attribute}:{value}": (attribute, value) for attribute, value in properties}
    bare = [key for key in properties if key[1] == wanted]
    folded = [key for spelling, key in by_spelling.items() if spelling.lower() == wanted.lower()]
    found = [by_spelling[wanted]] if wanted in by_spelling else bare or folded
    if len(found) != 1:
        raise _no_property(wanted, found, by_spelling, file)
    siblings = {key for key in properties if key[0] == found[0][0]}
    holders = [name for key in siblings for name in properties[key]]
    if found is bare and len(set(holders)) < len(holders):
        return found[0], {found[0]}
    return found[0], siblings


def _no_property(
    wanted: str, found: list[Property], by_spelling: Mapping[str, Property], file: Place
) -> InputError:
    subject = f"{wanted!r} of {option('target_where')}"
    if found:
        remedy = f"write {' or '.join(sorted(map(':'.join, found)))}"
        return InputError(f"{subject} is ambiguous", remedy, file)
    attributes = sorted_names({attribute for attribute, _ in by_spelling.values()})
    listed = ", ".join(map(shown, attributes))
    remedy = suggestion(wanted, by_spelling, f"write ATTRIBUTE:VALUE, with one of {listed}")
    return InputError(f"no object has the property {subject}", remedy, file)
