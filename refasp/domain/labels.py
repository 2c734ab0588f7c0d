"""Which objects are the target, which are distractors, and which are left unlabelled."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from refasp.domain.options import Given
from refasp.domain.scene import Property, sorted_names
from refasp.support.errors import InputError, Place, nearest, suggestion
from refasp.support.names import normal, shown


@dataclass
class Labels:
    """What a file says. It lists either the distractors or the unlabelled objects, or neither."""

    target: set[str] = field(default_factory=set)
    distractors: set[str] | None = None
    unlabelled: set[str] = field(default_factory=set)

    def replace_target(self, target: set[str]) -> None:
        self.target = target
        if self.distractors is not None:
            self.distractors -= target

    def unlabelled_among(self, objects: Collection[str]) -> frozenset[str]:
        if self.distractors is None:
            return frozenset(self.unlabelled - self.target)
        return frozenset(objects) - self.target - self.distractors


def find_object(given: Given, role: str, objects: Collection[str], file: Place) -> str:
    """The object that a user named as a target or as a distractor."""
    name = normal(given.name)
    if name in objects:
        return name
    examples = ", ".join(map(shown, sorted_names(objects)[:5]))
    remedy = suggestion(name, objects, f"its objects include {examples}")
    cause = f"the {role} {shown(name)} is not an object of this domain"
    raise InputError(cause, remedy, given.place or file)


def find_property(wanted: str, properties: Mapping[Property, set[str]], file: Place) -> Property:
    """The property written `attribute:value`. Either name may have a colon of its own."""
    by_spelling = {f"{attribute}:{value}": (attribute, value) for attribute, value in properties}
    wanted = normal(wanted)
    if wanted in by_spelling:
        return by_spelling[wanted]
    with_that_value = (spelling for spelling, key in by_spelling.items() if key[1] == wanted)
    meant = next(with_that_value, None) or nearest(wanted, by_spelling)
    attributes = ", ".join(map(shown, sorted_names({attribute for attribute, _ in properties})))
    remedy = (
        f"did you mean {meant}?" if meant else f"write ATTRIBUTE:VALUE, with one of {attributes}"
    )
    raise InputError(f"no object has the property {wanted!r} of --target-where", remedy, file)
