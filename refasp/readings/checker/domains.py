"""Reading a domain in the JSON format.

A *point* is what a form is true of. It is the name of a scene if the arity is 0, the name of an
object if it is 1, and a pair of objects of one scene if it is 2. Under "scenes", an object is
named `scene/object`. The only scene of any other domain has the empty name.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from difflib import get_close_matches
from itertools import chain, product
from typing import Any, NamedTuple

from .errors import CheckTooLargeError, require
from .text import NUMERAL, decoded, normal

Point = str | tuple[str, ...]

MOST_PAIRS = 5_000_000
KEYS = {"version", "objects", "relations", "values", "target", "comment"}


class PlainDomain(NamedTuple):
    """Two files that say the same, in any order and spelling, give equal domains.

    `arity` is that of the points in the `target` and the `distractors`.
    """

    scenes: dict[str, list[str]]
    properties: dict[tuple[str, str], set[str]]
    relations: dict[str, set[tuple[str, ...]]]
    ternaries: dict[str, set[tuple[str, ...]]]
    arity: int
    target: set[Point]
    distractors: set[Point]

    def points(self, arity: int) -> list[Point]:
        """All of them, scene by scene."""
        return points_of(self.scenes, arity)

    def unlabelled(self) -> set[Point]:
        return set(self.points(self.arity)) - self.target - self.distractors

    def measures(self) -> set[str]:
        """The attributes whose values are all numerals, with at most one for each object."""
        held = Counter((key, x) for (key, _), holders in self.properties.items() for x in holders)
        plural = {key for (key, _), number in held.items() if number > 1}
        textual = {key for key, value in self.properties if not NUMERAL.fullmatch(value)}
        return {key for key, _ in self.properties} - plural - textual


class UnquotedNumber(str):
    """A number without quotes, with the digits that it was written with."""


class SceneEntry(NamedTuple):
    name: str
    document: dict[str, Any]

    def full(self, value: Any) -> str:
        """The name that an object of this scene has in the whole domain."""
        return f"{self.name}/{name(value)}" if self.name else name(value)

    def objects(self) -> list[str]:
        return sorted(map(self.full, self.document["objects"]))

    def members(self, values: list[Any]) -> tuple[str, ...]:
        is_declared = all(name(value) in self.document["objects"] for value in values)
        require(is_declared, "the domain mentions an object that it does not declare")
        return tuple(map(self.full, values))

    def truth(self) -> bool | None:
        """The label of the scene as a whole. `true` may also be the name of an object."""
        target = self.document.get("target")
        if not isinstance(target, bool):
            return None
        return target if self.name or name(target) not in self.document["objects"] else None

    def listed_points(self, key: str) -> set[Point]:
        return {
            self.members(each) if isinstance(each, list) else self.members([each])[0]
            for each in listed(self.document.get(key))
        }


def domain_document(data: bytes) -> Any:
    return json.loads(
        decoded(data),
        parse_int=UnquotedNumber,
        parse_float=UnquotedNumber,
        object_pairs_hook=unique_keys,
    )


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len({normal(key) for key, _ in pairs}) == len(pairs), "a key is repeated")
    return dict(pairs)


def read_domain(document: Any) -> PlainDomain:
    scenes = scene_entries(document)
    version = str(document.get("version", 1))
    require(version.removesuffix(".0") in ("1", "2"), "the domain's version is unknown")
    objects = {scene.name: scene.objects() for scene in scenes}
    everyone = list(chain(*objects.values()))
    require(len(set(everyone)) == len(everyone), "two objects have one name")
    documents = [document, *(scene.document for scene in scenes)]
    properties, (binary, ternary) = (
        properties_of(scenes, documents),
        relations_of(scenes, documents),
    )
    return PlainDomain(objects, properties, binary, ternary, *labels_of(scenes))


def scene_entries(document: Any) -> list[SceneEntry]:
    if not isinstance(document, dict) or "objects" in document or "scenes" not in document:
        return [scene_entry("", document)]
    require(not {"target", "distractors"} & document.keys(), "a label stands outside the scenes")
    require(not any(entries(document.get("relations")).values()), "a tuple is in no scene")
    scenes = entries(document["scenes"])
    require(scenes and all(scenes), "the domain needs scenes, each with a name")
    return [scene_entry(key, scenes[key]) for key in sorted(scenes)]


def scene_entry(key: str, document: Any) -> SceneEntry:
    is_native = isinstance(document, dict) and isinstance(document.get("objects"), dict)
    require(is_native, 'a scene has a JSON object of "objects", as from `refasp convert --to json`')
    require(document["objects"], "a scene has no objects")
    for other in document.keys() - KEYS:
        meant = get_close_matches(other.casefold(), KEYS - document.keys(), cutoff=0.75)
        require(not meant, f"the domain's key {other!r} looks misspelt")
    return SceneEntry(key, document | {"objects": entries(document["objects"])})


# ---- Properties and relations ----


def properties_of(
    scenes: list[SceneEntry], documents: list[dict[str, Any]]
) -> dict[tuple[str, str], set[str]]:
    """Bare numbers that are equal are one value of their attribute, in the shortest spelling."""
    stated = list(stated_values(scenes, documents))
    spellings: dict[tuple[str, Decimal], str] = {}
    numbers = {(key, value) for key, value, _ in stated if isinstance(value, UnquotedNumber)}
    for attribute, number in sorted(numbers, key=lambda pair: (len(pair[1]), pair[1])):
        spellings.setdefault((attribute, Decimal(number)), number)
    properties = defaultdict[tuple[str, str], set[str]](set)
    for attribute, value, holders in stated:
        spelt = spellings[attribute, Decimal(value)] if isinstance(value, UnquotedNumber) else value
        properties[attribute, name(spelt)].update(holders)
    return dict(properties)


def stated_values(
    scenes: list[SceneEntry], documents: list[dict[str, Any]]
) -> Iterator[tuple[str, Any, list[str]]]:
    """Each attribute and value as it is written, with the object that has it, if any."""
    tables: list[tuple[Any, list[str]]] = [(each.get("values"), []) for each in documents]
    for scene in scenes:
        tables += [(table, [scene.full(x)]) for x, table in scene.document["objects"].items()]
    for table, holders in tables:
        for attribute, values in entries(table).items():
            yield from ((attribute, value, holders) for value in listed(values))


def relations_of(
    scenes: list[SceneEntry], documents: list[dict[str, Any]]
) -> tuple[dict[str, set[tuple[str, ...]]], dict[str, set[tuple[str, ...]]]]:
    """Those of two places, and those of three."""
    declared = {name(each) for document in documents for each in listed(document.get("ternaries"))}
    found: dict[str, set[tuple[str, ...]]] = {key: set() for key in declared}
    found |= {key: set() for document in documents for key in entries(document.get("relations"))}
    for scene in scenes:
        for key, value in entries(scene.document.get("relations")).items():
            rows = [] if value is None else value
            is_table = isinstance(rows, list) and all(isinstance(row, list) for row in rows)
            require(is_table, "a relation is a list of lists")
            found[key].update(map(scene.members, rows))
    require("equal" not in found, "the relation equal is built in")
    binary, ternary = {}, {}
    for key, tuples in found.items():
        places = set(map(len, tuples)) | ({3} if key in declared else set())
        require(places <= {2} or places == {3}, f"the relation {key} needs two places, or three")
        if 3 in places:
            ternary[key] = tuples
        else:
            binary[key] = tuples
    return binary, ternary


# ---- Labels ----


def labels_of(scenes: list[SceneEntry]) -> tuple[int, set[Point], set[Point]]:
    """The arity of the target, the target, and the distractors."""
    if any(scene.truth() is not None for scene in scenes):
        return scene_labels(scenes)
    target = set(chain(*(scene.listed_points("target") for scene in scenes)))
    distractors = set(chain(*(scene.listed_points("distractors") for scene in scenes)))
    require(target, "the domain has no target")
    require(not target & distractors, "a point is both in the target and a distractor")
    lengths = {len(x) if isinstance(x, tuple) else None for x in target | distractors}
    require(lengths in ({None}, {2}), "the labelled points must be all objects, or all pairs")
    arity = lengths.pop() or 1
    closed = {
        scene.name: scene.objects()
        for scene in scenes
        if scene.document.get("target") is not None and scene.document.get("distractors") is None
    }
    return arity, target, distractors | (set(points_of(closed, arity)) - target)


def scene_labels(scenes: list[SceneEntry]) -> tuple[int, set[Point], set[Point]]:
    """Beside true and false, an empty list is false."""
    for scene in scenes:
        has_points = scene.truth() is None and scene.listed_points("target")
        is_mixed = has_points or scene.document.get("distractors") is not None
        require(not is_mixed, "the domain labels both scenes and objects")
    labelled: set[Point] = {x.name for x in scenes if x.document.get("target") is not None}
    target: set[Point] = {scene.name for scene in scenes if scene.truth()}
    return 0, target, labelled - target


def points_of(scenes: dict[str, list[str]], arity: int) -> list[Point]:
    if arity == 0:
        return list(scenes)
    if arity == 1:
        return list(chain(*scenes.values()))
    if sum(len(objects) ** 2 for objects in scenes.values()) > MOST_PAIRS:
        raise CheckTooLargeError
    return [pair for objects in scenes.values() for pair in product(objects, objects)]


# ---- JSON values ----


def entries(mapping: Any) -> dict[str, Any]:
    require(isinstance(mapping, dict | None), "the domain lacks a JSON object where one is needed")
    return {name(key): value for key, value in (mapping or {}).items()}


def listed(value: Any) -> list[Any]:
    """One item or a list of them. A null is none."""
    return [each for each in (value if isinstance(value, list) else [value]) if each is not None]


def name(value: Any) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    require(isinstance(value, str), "the domain lacks a name where one is needed")
    require(not re.search("[\ud800-\udfff]", value), "a name is not valid Unicode")
    return normal(str(value))
