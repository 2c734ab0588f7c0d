"""The checks that every domain passes, whatever format it was read from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Generic, TypeVar

from refasp.core.domain.labels import Labels, find_object, find_property
from refasp.core.domain.lookalikes import lookalikes
from refasp.core.domain.options import Given, Options
from refasp.core.domain.scene import Domain, Pair, Property, sorted_names, sorted_pairs
from refasp.support.errors import InputError, LimitError, Place, nearest, suggestion, warn
from refasp.support.limits import MAX_OBJECTS
from refasp.support.names import is_text, normal, shown

Origin = TypeVar("Origin")

# For each attribute. A large table could otherwise fill the screen.
_MOST_LOOKALIKES = 3


class Draft(Generic[Origin]):
    """Collects what a file says, in any order, and builds the domain.

    Each statement comes with its origin: a line, say, or a path into a document. An
    origin is turned into a place only if there is an error to report there.
    """

    def __init__(self, locate: Callable[[Origin], Place]) -> None:
        self._locate = locate
        self._objects: dict[str, Origin] = {}
        self._aliases: dict[str, str] = {}
        self._mentions: dict[str, Origin] = {}
        self._properties: dict[Property, set[str]] = {}
        self._relations: dict[str, set[Pair]] = {}
        self._labels = Labels()
        self._lexicon: dict[str, dict[str, set[str]]] = {}
        self._values: dict[str, dict[str, Origin]] = defaultdict(dict)

    def error(self, cause: str, remedy: str, origin: Origin) -> InputError:
        return InputError(cause, remedy, self._locate(origin))

    def has_object(self, name: str) -> bool:
        return normal(name) in self._objects

    def add_object(self, name: str, origin: Origin, *, may_repeat: bool = False) -> None:
        name = self._name(name, origin)
        if name in self._objects:
            if may_repeat:
                return
            first = self._locate(self._objects[name]).line
            cause = f"the id {shown(name)} is repeated" + (f" from line {first}" if first else "")
            raise self.error(cause, "give each object an id of its own", origin)
        if len(self._objects) == MAX_OBJECTS:
            cause = f"the domain has more than {MAX_OBJECTS:,} objects"
            raise LimitError(cause, "use a smaller scene", self._locate(origin))
        self._objects[name] = origin

    def add_alias(self, alias: str, name: str) -> None:
        """Another way for an option to name an object: its IRI, or a constant."""
        self._aliases[normal(alias)] = normal(name)

    def add_property(
        self, attribute: str, value: str, holders: Iterable[str], origin: Origin
    ) -> None:
        key = (self._name(attribute, origin), self._name(value, origin))
        if key not in self._properties:
            self._properties[key] = set()
            self._values[key[0]][key[1]] = origin
        for name in holders:
            self._properties[key].add(
                name if name in self._objects else self._mention(name, origin)
            )

    def add_relation(self, relation: str, pairs: Iterable[Pair], origin: Origin) -> None:
        if relation == "equal":
            raise self.error("the relation equal is built in", "give yours another name", origin)
        self._relations.setdefault(self._name(relation, origin), set()).update(
            (self._mention(source, origin), self._mention(end, origin)) for source, end in pairs
        )

    def add_target(self, name: str, origin: Origin) -> None:
        self._labels.target.add(self._mention(name, origin))

    def add_unlabelled(self, name: str, origin: Origin) -> None:
        self._labels.unlabelled.add(self._mention(name, origin))

    def set_distractors(self, mentions: Iterable[tuple[str, Origin]]) -> None:
        """Call this after the target is known. Every other object is then unlabelled."""
        self._labels.distractors = set()
        for name, origin in mentions:
            if normal(name) in self._labels.target:
                raise _contradiction(name, self._locate(origin))
            self._labels.distractors.add(self._mention(name, origin))

    def add_word(self, name: str, key: str, value: str, origin: Origin) -> None:
        """An entry of the lexicon, such as mouse, plural, mice."""
        entry = self._lexicon.setdefault(self._name(name, origin), {})
        entry.setdefault(self._name(key, origin), set()).add(self._name(value, origin))

    def finish(self, options: Options, end: Origin, how_to_target: str) -> Domain:
        """The domain, with the labels of the options in place of the file's own."""
        for name, origin in self._mentions.items():
            if name not in self._objects:
                meant = nearest(name, self._objects)
                remedy = "declare it" + (f", or write {shown(meant)}" if meant else "")
                raise self.error(f"{shown(name)} is not a declared object", remedy, origin)
        if not self._objects:
            raise self.error("the domain has no objects and no target", "declare some", end)
        file = Place(self._locate(end).file)
        self._relabel(options, file)
        self._leave_out(options, file)
        self._warn_of_lookalikes()
        if options.require_target and not self._labels.target:
            raise self.error("the domain has no target", f"{how_to_target}, or pass --target", end)
        return Domain(
            tuple(sorted_names(self._objects)),
            {key: frozenset(self._properties[key]) for key in sorted_pairs(self._properties)},
            {key: frozenset(self._relations[key]) for key in sorted_names(self._relations)},
            frozenset(self._labels.target),
            self._labels.unlabelled_among(self._objects),
            {
                name: {key: tuple(sorted_names(entry[key])) for key in sorted_names(entry)}
                for name, entry in sorted(self._lexicon.items())
            },
        )

    def warn(self, message: str, origin: Origin) -> None:
        warn(message, self._locate(origin))

    def _warn_of_lookalikes(self) -> None:
        for attribute, first in lookalikes(self._values):
            message = f"{shown(attribute)} and {shown(first)} count as different attributes"
            self.warn(message, next(iter(self._values[attribute].values())))
        for attribute, origins in self._values.items():
            for value, first in islice(lookalikes(origins), _MOST_LOOKALIKES):
                pair = f"{shown(value)} and {shown(first)}"
                self.warn(f"{pair} count as different values of {shown(attribute)}", origins[value])

    def _relabel(self, options: Options, file: Place) -> None:
        labels = self._labels
        if options.target_where:
            labels.replace_target(self._take_target(options.target_where, file))
        elif options.given_target is not None:
            labels.replace_target(set(self._find(options.given_target, "target", file)))
        if options.given_distractors is not None:
            places = self._find(options.given_distractors, "distractor", file)
            if both := labels.target.intersection(places):
                raise _contradiction(min(both), places[min(both)])
            labels.distractors = set(places)

    def _find(self, names: list[Given], role: str, file: Place) -> dict[str, Place]:
        """The objects that an option names. A file of names may have comments."""
        return {
            find_object(given, role, self._objects, self._aliases, file): given.place or file
            for given in names
            if not (given.place and given.name.startswith(("#", ";")))
            or self.has_object(given.name)
        }

    def _take_target(self, conditions: Sequence[str], file: Place) -> set[str]:
        """What has all of these properties, which then leave the vocabulary."""
        found = [find_property(condition, self._properties, file) for condition in conditions]
        target = set.intersection(*(self._properties[key] for key, _ in found))
        if not target:
            cause = f"no object has {' and '.join(conditions)}"
            raise InputError(cause, "choose another --target-where", file)
        for key in {key for _, giveaways in found for key in giveaways}:
            del self._properties[key]
        return target

    def _leave_out(self, options: Options, file: Place) -> None:
        ignored, missing = set(map(normal, options.ignore)), set(map(normal, options.missing))
        if not ignored and not missing:
            return
        known = {*self._relations, *self._values}
        if unknown := ignored - known:
            cause = f"the domain has no attribute or relation {shown(min(unknown))} for --ignore"
            remedy = suggestion(min(unknown), known, f"it has {', '.join(sorted_names(known))}")
            raise InputError(cause, remedy, file)
        self._values = {key: x for key, x in self._values.items() if key not in ignored}
        self._relations = {key: x for key, x in self._relations.items() if key not in ignored}
        self._properties = {
            (attribute, value): holders
            for (attribute, value), holders in self._properties.items()
            if attribute not in ignored and value not in missing
        }

    def _mention(self, name: str, origin: Origin) -> str:
        name = self._name(name, origin)
        self._mentions.setdefault(name, origin)
        return name

    def _name(self, name: str, origin: Origin) -> str:
        if name.isascii():
            return name
        if not is_text(name):
            raise self.error(f"{shown(name)} is not valid Unicode", "correct its escapes", origin)
        return normal(name)


def _contradiction(name: str, place: Place) -> InputError:
    cause = f"{shown(name)} is both in the target and a distractor"
    return InputError(cause, "take it out of one of the two", place)
