"""Which objects are the target, which are distractors, and which are left unlabelled."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from refasp.domain.options import Given
from refasp.domain.rdf.terms import local_name
from refasp.domain.scene import Property, sorted_names
from refasp.support.errors import InputError, Place, nearest, suggestion
from refasp.support.names import normal, shown

_IRI = re.compile(r"\w+://|urn:")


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


def find_object(
    given: Given, role: str, objects: Collection[str], iris: Mapping[str, str], file: Place
) -> str:
    """The object that a user named as a target or as a distractor, perhaps by its IRI."""
    name, place = normal(given.name), given.place or file
    if name in objects:
        return name
    iri = name.removeprefix("<").removesuffix(">")
    if iri in iris:
        return iris[iri]
    # A domain that was converted from RDF has kept only the local names.
    if not iris and _IRI.match(iri) and local_name(iri) in objects:
        return local_name(iri)
    namesakes = sorted(each for each in iris if local_name(each) == local_name(iri))
    if len(namesakes) > 1 and not _IRI.match(iri):
        cause = f"the {role} {shown(name)} is ambiguous"
        raise InputError(cause, f"write {' or '.join(namesakes[:5])}", place)
    examples = ", ".join(map(shown, sorted_names(objects)[:5]))
    remedy = suggestion(
        name, namesakes, suggestion(name, objects, f"its objects include {examples}")
    )
    raise InputError(f"the {role} {shown(name)} is not an object of this domain", remedy, place)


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
