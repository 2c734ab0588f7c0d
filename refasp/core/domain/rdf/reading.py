"""An ontology as a domain: individuals are objects, and classes and data values properties."""

from collections import defaultdict
from collections.abc import Iterable

from refasp.core.domain import iris
from refasp.core.domain.draft import Draft
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.rdf import inference, parsing
from refasp.core.domain.rdf.ontology import Facts, Ontology, is_blank
from refasp.core.domain.rdf.parsing import Node
from refasp.core.domain.scene import Domain
from refasp.support.errors import InputError, Place, warn
from refasp.support.names import shown
from refasp.support.progress import note

_HOW_TO_TARGET = "list its individuals in a file for --target-file"


def read(data: bytes, name: str, options: Options = DEFAULTS) -> Domain:
    place = Place(name)
    ontology = Ontology(parsing.triples(data, name))
    if not ontology.facts.individuals:
        remedy = "refasp describes individuals, so give it the file that has them"
        raise InputError("the ontology has no individuals", remedy, place)
    if options.infer:
        inference.saturate(ontology.facts, ontology.axioms, place)
    draft: Draft[Place] = Draft(lambda origin: origin)
    objects = _add_objects(ontology.facts, draft, place)
    _add_facts(ontology.facts, objects, draft, place)
    _add_own_annotations(ontology, objects, draft, place)
    domain = draft.finish(options, place, _HOW_TO_TARGET)
    for iri in ontology.imports:
        warn(f"the import of {shown(iri)} was not followed, so what it says is missing", place)
    note(f"{name}: {_how_it_was_read(ontology, options)}")
    return domain


def _add_objects(facts: Facts, draft: Draft[Place], place: Place) -> dict[Node, str]:
    blanks = set(filter(is_blank, facts.individuals))
    names = iris.short_names(facts.individuals - blanks) | {node: node for node in blanks}
    for node, name in sorted(names.items()):
        draft.add_object(name, place)
        if not node.startswith(iris.CONVERTED):
            draft.add_alias(node, name)
    return names


def _add_facts(facts: Facts, objects: dict[Node, str], draft: Draft[Place], place: Place) -> None:
    for class_, name in _names(facts.members).items():
        members = [objects[member] for member in facts.members[class_]]
        draft.add_property(iris.CLASS_ATTRIBUTE, name, members, place)
    for property_, name in _names(facts.values, reserved=iris.CLASS_ATTRIBUTE).items():
        holders = defaultdict(list)
        for node, value in facts.values[property_]:
            holders[value].append(objects[node])
        for value in sorted(holders):
            draft.add_property(name, value, holders[value], place)
    for property_, name in _names(facts.pairs, reserved="equal").items():
        pairs = [(objects[source], objects[end]) for source, end in facts.pairs[property_]]
        draft.add_relation(name, pairs, place)


def _names(nodes: Iterable[Node], reserved: str = "") -> dict[Node, str]:
    """Class expressions, and owl:Thing and its like, are not words of the domain."""
    built_in = (iris.OWL, iris.RDFS, iris.XSD)
    named = (node for node in nodes if not is_blank(node) and not node.startswith(built_in))
    return iris.short_names(sorted(named), reserved)


def _add_own_annotations(
    ontology: Ontology, objects: dict[Node, str], draft: Draft[Place], place: Place
) -> None:
    """What `turtle.write` adds to plain OWL."""
    entries: dict[Node, dict[str, str]] = defaultdict(dict)
    for node, word, text in ontology.own_annotations:
        match word, text:
            case "refasp:role", "target":
                draft.add_target(objects.get(node, node), place)
            case "refasp:role", "unlabelled":
                draft.add_unlabelled(objects.get(node, node), place)
            case "refasp:value", _:
                draft.add_property(iris.local_name(node), text, [], place)
            case (("refasp:name" | "refasp:key" | "refasp:text"), _):
                entries[node][word] = text
            case _ if (word, text) != ("refasp:version", str(iris.VERSION)):
                cause = f"this release does not know {word} {shown(text)}"
                raise InputError(cause, "correct it, or upgrade refasp", place)
    for entry in entries.values():
        if len(entry) != 3:
            remedy = "give it a refasp:name, a refasp:key and a refasp:text"
            raise InputError("an entry of the lexicon is incomplete", remedy, place)
        draft.add_word(entry["refasp:name"], entry["refasp:key"], entry["refasp:text"], place)


def _how_it_was_read(ontology: Ontology, options: Options) -> str:
    clauses = ["read as a closed world, in which what is not stated or inferred is false"]
    left_out = ontology.left_out
    if not options.infer:
        left_out = left_out | ontology.applied
    elif ontology.applied:
        clauses.append(f"applied: {', '.join(sorted(ontology.applied))}")
    clauses.append(f"left out: {', '.join(sorted(left_out))}" if left_out else "no axiom left out")
    return "; ".join(clauses)
