"""The checks that every domain passes, whatever format it was read from."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from refasp.domain.scene import Domain, Pair, Property, sorted_names, sorted_pairs
from refasp.support.errors import InputError, LimitError, Place, nearest, suggestion, warn
from refasp.support.limits import MAX_OBJECTS
from refasp.support.names import is_text, look, normal, shown

Origin = TypeVar("Origin")


class Draft(Generic[Origin]):
    """Collects what a file says, in any order, and builds the domain.

    Each statement comes with its origin: a line, say, or a path into a document. An
    origin is turned into a place only if there is an error to report there.
    """

    def __init__(self, locate: Callable[[Origin], Place]) -> None:
        self._locate = locate
        self._objects: dict[str, Origin] = {}
        self._mentions: dict[str, Origin] = {}
        self._properties: dict[Property, set[str]] = {}
        self._relations: dict[str, set[Pair]] = {}
        self._target: set[str] = set()
        self._spellings: dict[Property, str] = {}

    def error(self, cause: str, remedy: str, origin: Origin) -> InputError:
        return InputError(cause, remedy, self._locate(origin))

    def has_object(self, name: str) -> bool:
        return normal(name) in self._objects

    def add_object(self, name: str, origin: Origin) -> None:
        name = self._name(name, origin)
        if name in self._objects:
            first = self._locate(self._objects[name]).line
            cause = f"the id {shown(name)} is repeated" + (f" from line {first}" if first else "")
            raise self.error(cause, "give each object an id of its own", origin)
        if len(self._objects) == MAX_OBJECTS:
            cause = f"the domain has more than {MAX_OBJECTS:,} objects"
            raise LimitError(cause, "use a smaller scene", self._locate(origin))
        self._objects[name] = origin

    def add_property(
        self, attribute: str, value: str, holders: Iterable[str], origin: Origin
    ) -> None:
        key = (self._name(attribute, origin), self._name(value, origin))
        if key not in self._properties:
            self._warn_of_lookalike(*key, origin)
        self._properties.setdefault(key, set()).update(self._mention(x, origin) for x in holders)

    def add_relation(self, relation: str, pairs: Iterable[Pair], origin: Origin) -> None:
        if relation == "equal":
            raise self.error("the relation equal is built in", "give yours another name", origin)
        self._relations.setdefault(self._name(relation, origin), set()).update(
            (self._mention(source, origin), self._mention(end, origin)) for source, end in pairs
        )

    def add_target(self, name: str, origin: Origin) -> None:
        self._target.add(self._mention(name, origin))

    def finish(self, target: Sequence[str] | None, end: Origin, how_to_target: str) -> Domain:
        """The domain, with `target` in place of the file's own if it is given."""
        for name, origin in self._mentions.items():
            if name not in self._objects:
                meant = nearest(name, self._objects)
                remedy = "declare it" + (f", or write {shown(meant)}" if meant else "")
                raise self.error(f"{shown(name)} is not a declared object", remedy, origin)
        if not self._objects:
            raise self.error("the domain has no objects and no target", "declare some", end)
        chosen = self._target if target is None else self._checked(target, end)
        if not chosen:
            raise self.error("the domain has no target", f"{how_to_target}, or pass --target", end)
        return Domain(
            tuple(sorted_names(self._objects)),
            {key: frozenset(self._properties[key]) for key in sorted_pairs(self._properties)},
            {key: frozenset(self._relations[key]) for key in sorted_names(self._relations)},
            frozenset(chosen),
        )

    def warn(self, message: str, origin: Origin) -> None:
        warn(message, self._locate(origin))

    def _warn_of_lookalike(self, attribute: str, value: str, origin: Origin) -> None:
        first = self._spellings.setdefault((attribute, look(value)), value)
        if first != value and len(look(value)) > 1:
            values = f"{shown(value)} and {shown(first)}"
            self.warn(f"{values} count as different values of {shown(attribute)}", origin)

    def _checked(self, target: Sequence[str], end: Origin) -> set[str]:
        for name in target:
            if not self.has_object(name):
                examples = ", ".join(map(shown, sorted_names(self._objects)[:5]))
                remedy = suggestion(name, self._objects, f"its objects include {examples}")
                cause = f"the target {shown(name)} is not an object of this domain"
                raise InputError(cause, remedy, Place(self._locate(end).file))
        return set(map(normal, target))

    def _mention(self, name: str, origin: Origin) -> str:
        name = self._name(name, origin)
        self._mentions.setdefault(name, origin)
        return name

    def _name(self, name: str, origin: Origin) -> str:
        if not is_text(name):
            raise self.error(f"{shown(name)} is not valid Unicode", "correct its escapes", origin)
        return normal(name)
