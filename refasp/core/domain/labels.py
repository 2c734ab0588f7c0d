"""Which objects are the target, which are distractors, and which are left unlabelled."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from refasp.core.domain.iris import local_name
from refasp.core.domain.options import Given
from refasp.core.domain.scene import Property, sorted_names
from refasp.support.errors import InputError, Place, suggestion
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
    given: Given, role: str, objects: Collection[str], aliases: Mapping[str, str], file: Place
) -> str:
    """The object that a user named as a target or a distractor, perhaps by an alias."""
    name, place = normal(given.name), given.place or file
    if name in objects:
        return name
    iri = name.removeprefix("<").removesuffix(">")
    if iri in aliases:
        return aliases[iri]
    # A domain that was converted from RDF has kept only the local names.
    if not aliases and _IRI.match(iri) and local_name(iri) in objects:
        return local_name(iri)
    namesakes = sorted(each for each in aliases if local_name(each) == local_name(iri))
    if len(namesakes) > 1 and not _IRI.match(iri):
        cause = f"the {role} {shown(name)} is ambiguous"
        raise InputError(cause, f"write {' or '.join(namesakes[:5])}", place)
    examples = ", ".join(map(shown, sorted_names(objects)[:5]))
    remedy = suggestion(
        name, namesakes, suggestion(name, objects, f"its objects include {examples}")
    )
    raise InputError(f"the {role} {shown(name)} is not an object of this domain", remedy, place)


def find_property(
    wanted: str, properties: Mapping[Property, set[str]], file: Place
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
    if found:
        remedy = f"write {' or '.join(sorted(map(':'.join, found)))}"
        return InputError(f"{wanted!r} of --target-where is ambiguous", remedy, file)
    attributes = sorted_names({attribute for attribute, _ in by_spelling.values()})
    listed = ", ".join(map(shown, attributes))
    remedy = suggestion(wanted, by_spelling, f"write ATTRIBUTE:VALUE, with one of {listed}")
    return InputError(f"no object has the property {wanted!r} of --target-where", remedy, file)
