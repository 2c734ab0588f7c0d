"""The IRIs that mean something to refasp, and how IRIs and names correspond."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from refasp.support.names import normal

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SWRL = "http://www.w3.org/2003/11/swrl#"
# Annotations for what a domain has and an ontology lacks, such as a target.
REFASP = "urn:refasp:terms#"
# The names of a domain that was converted to Turtle.
CONVERTED = "urn:refasp:domain#"

PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "swrl": SWRL, "refasp": REFASP}

# The attribute whose values are an object's classes.
CLASS_ATTRIBUTE = "type"
# The names that a word of each kind cannot have.
RESERVED = {"attribute": CLASS_ATTRIBUTE, "relation": "equal"}
# Of the Turtle that refasp writes. Only a file with refasp:called has version 2.
VERSIONS = ("1", "2")


def keyword(iri: str) -> str | None:
    """`owl:Class` and the like, if the IRI is part of the language and not of its subject."""
    for prefix, namespace in PREFIXES.items():
        if iri.startswith(namespace):
            return f"{prefix}:{iri[len(namespace) :]}"
    return None


def local_name(iri: str) -> str:
    """What follows the last # or /, or in a URN the last colon."""
    stem = iri.rstrip("#/")
    for separator in "#/:":
        if separator in stem:
            return normal(unquote(stem.rpartition(separator)[2]))
    return stem


def short_names(iris: Collection[str], reserved: str = "") -> dict[str, str]:
    """Each IRI's local name, or the whole IRI where that name is shared or reserved."""
    local = {iri: local_name(iri) for iri in iris}
    uses = Counter([*local.values(), *iris, reserved])
    return {iri: name if name and uses[name] == 1 else iri for iri, name in local.items()}


class Literal(NamedTuple):
    """A value of RDF, as it is spelt. One that has a language has the datatype rdf:langString."""

    text: str
    datatype: str
    language: str | None = None


@dataclass(frozen=True)
class RdfTerms:
    """What the names of a domain stand for in the ontology that it was read from.

    `iris` has the IRI of each (kind, name), where the kind is object, class, attribute or
    relation, and an object's name is without its scene's. `aliases` has the name of each
    (kind, other spelling): an IRI, a prefixed name or a label. `literals` has the spellings of
    each (attribute, value), the shortest first. `labels` has the labels of each IRI, the best
    first, and `namesakes` the other IRIs of an individual. None of this bears on Z.
    """

    iris: Mapping[tuple[str, str], str] = field(default_factory=dict)
    aliases: Mapping[tuple[str, str], str] = field(default_factory=dict)
    literals: Mapping[tuple[str, str], tuple[Literal, ...]] = field(default_factory=dict)
    labels: Mapping[str, tuple[Literal, ...]] = field(default_factory=dict)
    namesakes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    prefixes: Mapping[str, str] = field(default_factory=dict)
