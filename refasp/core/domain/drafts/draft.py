"""The checks that every domain passes, whatever format it was read from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from refasp.core.domain.drafts.labels import Labels, contradiction
from refasp.core.domain.drafts.lookalikes import lookalikes, usual_spellings
from refasp.core.domain.drafts.relabelling import with_options
from refasp.core.domain.iris import RdfTerms
from refasp.core.domain.options import Options
from refasp.core.domain.points import POINT_NOUNS, point_text
from refasp.core.domain.scene import (
    ONLY_SCENE,
    Domain,
    Point,
    Property,
    full_name,
    name_within,
    sorted_names,
    sorted_pairs,
)
from refasp.support.errors import InputError, LimitError, Place, nearest, warn
from refasp.support.limits import MAX_OBJECTS
from refasp.support.names import NUMERAL, is_text, normal, shown
from refasp.support.wording import option

Origin = TypeVar("Origin")

_WITHIN = "a relation or a pair holds within a scene, so join objects of one scene"


class Draft(Generic[Origin]):
    """Collects what a file says, in any order, and builds the domain.

    Each statement comes with its origin: a line, say, or a path into a document. An
    origin is turned into a place only if there is an error to report there.

    Among several scenes, `add_object` returns the full name `scene/object`, and all the other
    methods take that.
    """

    def __init__(self, locate: Callable[[Origin], Place]) -> None:
        self._locate = locate
        self._objects: dict[str, Origin] = {}
        self._scenes: dict[str, Origin] = {}
        self._scene_of: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self._mentions: dict[str, Origin] = {}
        self._properties: dict[Property, set[str]] = defaultdict(set)
        self._numbers: dict[str, dict[str, set[str]]] = defaultdict(dict)
        self._first_uses: dict[str, dict[str, Origin]] = defaultdict(dict)
        self._relations: dict[str, set[Any]] = {}
        self._places: dict[str, int] = {}
        self._tuples: dict[tuple[str, ...], Origin] = {}
        self._labels = Labels()
        self._lexicon: dict[str, dict[str, set[str]]] = {}
        self._warnings: dict[str, tuple[str, Origin]] = {}
        self._warning_counts: Counter[str] = Counter()

    def error(self, cause: str, remedy: str, origin: Origin) -> InputError:
        return InputError(cause, remedy, self._locate(origin))

    def warn_once(self, message: str, origin: Origin, kind: str | None = None) -> None:
        """Only the first warning of a kind is given, at the end, with the number of the others."""
        self._warnings.setdefault(kind or message, (message, origin))
        self._warning_counts[kind or message] += 1

    def has_object(self, name: str) -> bool:
        return normal(name) in self._objects

    def has_word(self, name: str) -> bool:
        """Whether this is an attribute or a relation."""
        return normal(name) in self._first_uses or normal(name) in self._relations

    def add_scene(self, name: str, origin: Origin) -> None:
        """One of several scenes. Adding an object to it does as much."""
        if name == ONLY_SCENE:
            raise self.error("the scene has no name", "give it one", origin)
        self._scenes.setdefault(self._name(name, origin), origin)

    def add_object(
        self, name: str, origin: Origin, *, scene: str = ONLY_SCENE, may_repeat: bool = False
    ) -> str:
        name, scene = self._name(full_name(scene, name), origin), normal(scene)
        if name in self._objects:
            if may_repeat and self._scene_of[name] == scene:
                return name
            first = self._locate(self._objects[name]).line
            cause = f"the id {point_text(name)} is repeated"
            cause += f" from line {first}" if first else ""
            raise self.error(cause, "give each object an id of its own", origin)
        if len(self._objects) == MAX_OBJECTS:
            cause = f"the domain has more than {MAX_OBJECTS:,} objects"
            remedy = "pick one scene, as FILE:SCENE" if self._scenes else "use a smaller scene"
            raise LimitError(cause, remedy, self._locate(origin))
        if scene != ONLY_SCENE:
            self.add_scene(scene, origin)
        self._objects[name], self._scene_of[name] = origin, scene
        return name

    def add_alias(self, alias: str, name: str) -> None:
        """Another way for an option to name an object: its IRI, or a constant."""
        self._aliases[normal(alias)] = normal(name)

    def add_property(
        self, attribute: str, value: str, holders: Iterable[str], origin: Origin
    ) -> None:
        key = (self._name(attribute, origin), self._name(value, origin))
        self._first_uses[key[0]].setdefault(key[1], origin)
        self._properties[key].update(self.mention(name, origin) for name in holders)

    def add_number(
        self, attribute: str, numeral: str, holders: Iterable[str], origin: Origin
    ) -> None:
        """A value that is one with every equal number of its attribute, however that is spelt."""
        if not NUMERAL.fullmatch(numeral):
            raise self.error(f"the number {numeral} is too large or too small", "quote it", origin)
        attribute = self._name(attribute, origin)
        self._first_uses[attribute].setdefault(numeral, origin)
        held = self._numbers[attribute].setdefault(numeral, set())
        held.update(self.mention(name, origin) for name in holders)

    def add_relation(
        self,
        relation: str,
        tuples: Iterable[tuple[str, ...]],
        origin: Origin,
        *,
        places: int | None = None,
    ) -> None:
        """Pairs or triples. A relation with neither has two places, unless `places` is given."""
        if relation == "equal":
            raise self.error("the relation equal is built in", "give yours another name", origin)
        relation = self._name(relation, origin)
        added = {self._mention_tuple(members, origin) for members in tuples}
        self._relations.setdefault(relation, set()).update(added)
        for count in {places or 0, *map(len, added)} - {0}:
            if self._places.setdefault(relation, count) != count:
                cause = f"the relation {shown(relation)} has both two places and three"
                raise self.error(cause, "give the two relations different names", origin)

    def add_target(self, point: Point, origin: Origin) -> None:
        """An object, or a pair of objects."""
        self._labels.target.add(self._labelled(point, origin))

    def add_unlabelled(self, point: Point, origin: Origin) -> None:
        self._labels.unlabelled.add(self._labelled(point, origin))

    def add_distractor(self, point: Point, origin: Origin) -> None:
        """Call this after the target is known, and after `list_distractors_of` its scene."""
        point = self._labelled(point, origin)
        if point in self._labels.target:
            raise contradiction(point, self._locate(origin))
        self._labels.distractors.add(point)

    def list_distractors_of(self, scene: str) -> None:
        """What is neither in the target nor added as a distractor is unlabelled in this scene."""
        self._labels.listing_scenes.add(normal(scene))

    def label_scene(self, scene: str, is_true: bool, origin: Origin) -> None:
        self._check_arity(0, origin)
        if is_true:
            self._labels.target.add(normal(scene))

    def leave_unlabelled(self, scene: str) -> None:
        """The file gives this scene no target. It is unlabelled, unless an option gives one."""
        self._labels.blank_scenes.add(normal(scene))

    def add_word(self, name: str, key: str, value: str, origin: Origin) -> None:
        """An entry of the lexicon, such as mouse, plural, mice."""
        entry = self._lexicon.setdefault(self._name(name, origin), {})
        entry.setdefault(self._name(key, origin), set()).add(self._name(value, origin))

    def finish(
        self, options: Options, end: Origin, how_to_target: str, rdf: RdfTerms | None = None
    ) -> Domain:
        """The domain, with the labels of the options in place of the file's own."""
        self._check_objects(end)
        for attribute, numbers in self._numbers.items():
            for numeral, usual in usual_spellings(numbers).items():
                self._properties[attribute, usual] |= numbers[numeral]
        file = Place(self._locate(end).file)
        domain = with_options(
            self._unlabelled_domain(rdf or RdfTerms()), self._labels, self._aliases, options, file
        )
        self._give_warnings(domain, options)
        if options.require_target and not domain.has_target:
            remedy = f"{how_to_target}, or pass {option('target')}"
            raise self.error("the domain has no target", remedy, end)
        return domain

    def _check_objects(self, end: Origin) -> None:
        for name, origin in self._mentions.items():
            if name not in self._objects:
                raise self.error(*self._why_undeclared(name), origin)
        if not self._objects:
            raise self.error("the domain has no objects and no target", "declare some", end)
        inhabited = set(self._scene_of.values())
        for scene, origin in self._scenes.items():
            if scene not in inhabited:
                cause = f"the scene {shown(scene)} has no objects"
                raise self.error(cause, "give it one, or delete it", origin)
        if self._scenes and ONLY_SCENE in inhabited:
            stray = next(name for name, scene in self._scene_of.items() if scene == ONLY_SCENE)
            cause = f"{shown(stray)} is in none of the scenes"
            raise self.error(cause, "put it in one", self._objects[stray])
        for members, origin in self._tuples.items():
            if len({self._scene_of[name] for name in members}) > 1:
                raise self.error(f"{point_text(members)} reaches across scenes", _WITHIN, origin)

    def _why_undeclared(self, name: str) -> tuple[str, str]:
        for scene in (scene for scene in self._scenes if name != name_within(scene, name)):
            written = name_within(scene, name)
            for other, its_scene in self._scene_of.items():
                if its_scene != scene and written in (other, name_within(its_scene, other)):
                    cause = f"{point_text(written)} is an object of the scene {shown(its_scene)}"
                    return f"{cause}, and not of {shown(scene)}", _WITHIN
        meant = nearest(name, self._objects)
        remedy = "declare it" + (f", or write {point_text(meant)}" if meant else "")
        return f"{point_text(name)} is not a declared object", remedy

    def _unlabelled_domain(self, rdf: RdfTerms) -> Domain:
        objects = tuple(sorted_names(self._objects))
        scenes: dict[str, list[str]] = {scene: [] for scene in self._scenes}
        for name in objects if scenes else ():
            scenes[self._scene_of[name]].append(name)
        return Domain(
            objects,
            {key: frozenset(self._properties[key]) for key in sorted_pairs(self._properties)},
            self._relations_with(2),
            frozenset(),
            lexicon={
                name: {key: tuple(sorted_names(entry[key])) for key in sorted_names(entry)}
                for name, entry in sorted(self._lexicon.items())
            },
            ternaries=self._relations_with(3),
            scenes={scene: tuple(members) for scene, members in scenes.items()},
            rdf=rdf,
        )

    def _relations_with(self, places: int) -> Mapping[str, frozenset[Any]]:
        names = (name for name in self._relations if self._places.get(name, 2) == places)
        return {name: frozenset(self._relations[name]) for name in sorted_names(names)}

    def _give_warnings(self, domain: Domain, options: Options) -> None:
        # Numbers that look alike are one value already.
        worded = {
            attribute
            for attribute, values in self._first_uses.items()
            if len(values) > len(self._numbers[attribute])
        }
        kept = [
            (attribute, value)
            for attribute, values in self._first_uses.items()
            for value in values
            if attribute in worded and (attribute, value) in domain.properties
        ]
        for (attribute, value), message in lookalikes(kept) if options.fold_case is None else ():
            self.warn_once(message, self._first_uses[attribute][value], "lookalikes")
        for kind, (message, origin) in self._warnings.items():
            others = self._warning_counts[kind] - 1
            count = f" (and {others:,} more like it)" if others else ""
            warn(message + count, self._locate(origin))

    def _labelled(self, point: Point, origin: Origin) -> Point:
        if isinstance(point, str):
            self._check_arity(1, origin)
            return self.mention(point, origin)
        if len(point) != 2:
            remedy = "label objects, or pairs of two objects"
            raise self.error(f"{point_text(point)} is no pair", remedy, origin)
        self._check_arity(2, origin)
        return self._mention_tuple(point, origin)

    def _check_arity(self, arity: int, origin: Origin) -> None:
        other, self._labels.arity = self._labels.arity, arity
        if other is not None and other != arity:
            cause = f"both {POINT_NOUNS[other]}s and {POINT_NOUNS[arity]}s are labelled"
            raise self.error(cause, "label only the kind that the logic's root is true of", origin)

    def _mention_tuple(self, members: Iterable[str], origin: Origin) -> tuple[str, ...]:
        names = tuple(self.mention(name, origin) for name in members)
        self._tuples.setdefault(names, origin)
        return names

    def mention(self, name: str, origin: Origin) -> str:
        """The name, which must be declared as an object by the end."""
        if name not in self._objects:
            name = self._name(name, origin)
            self._mentions.setdefault(name, origin)
        return name

    def _name(self, name: str, origin: Origin) -> str:
        if name.isascii():
            return name
        if not is_text(name):
            raise self.error(f"{shown(name)} is not valid Unicode", "correct its escapes", origin)
        return normal(name)
