"""Sorting triples into facts about individuals, axioms that are applied, and the rest."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeAlias

from refasp.core.domain.iris import RDF, keyword
from refasp.core.domain.rdf.parsing import BLANK, Node, Triple, Value

Links: TypeAlias = defaultdict[Node, set[Node]]

_INDIVIDUAL = ("owl:NamedIndividual", "owl:Thing", "rdfs:Resource")
_CLASS = ("owl:Class", "rdfs:Class")
_ANNOTATIONS = (
    *("rdfs:label", "rdfs:comment", "rdfs:seeAlso", "rdfs:isDefinedBy", "owl:deprecated"),
    *("owl:versionInfo", "owl:versionIRI", "owl:priorVersion"),
)
# These declare a name, or are a part of an axiom that another keyword stands for.
_NO_AXIOM = (
    *("owl:Ontology", "owl:DatatypeProperty", "owl:AnnotationProperty", "rdf:Property"),
    *("rdfs:Datatype", "owl:Restriction", "owl:onProperty", "owl:onClass", "owl:onDataRange"),
    *("rdf:List", "rdf:first", "rdf:rest", "owl:members", "owl:distinctMembers", "owl:Axiom"),
    *("owl:annotatedSource", "owl:annotatedProperty", "owl:annotatedTarget"),
    *("owl:sourceIndividual", "owl:assertionProperty", "owl:targetIndividual", "owl:targetValue"),
)
_ABOUT_SCHEMA = "facts about classes and properties"
_BETWEEN_INDIVIDUALS = ("owl:sameAs", "owl:differentFrom")


def _links() -> Links:
    return defaultdict(set)


@dataclass
class Facts:
    """Each class's members, each object property's pairs, and each data property's values."""

    individuals: set[Node] = field(default_factory=set)
    members: Links = field(default_factory=_links)
    pairs: defaultdict[Node, set[tuple[Node, Node]]] = field(
        default_factory=lambda: defaultdict(set)
    )
    values: defaultdict[Node, set[tuple[Node, str]]] = field(
        default_factory=lambda: defaultdict(set)
    )


@dataclass
class Axioms:
    """An equivalence is two inclusions, and a symmetric property is its own inverse."""

    superclasses: Links = field(default_factory=_links)
    superproperties: Links = field(default_factory=_links)
    inverses: Links = field(default_factory=_links)
    domains: Links = field(default_factory=_links)
    ranges: Links = field(default_factory=_links)
    transitive: set[Node] = field(default_factory=set)


class Ontology:
    def __init__(self, triples: list[Triple]) -> None:
        self.facts = Facts()
        self.axioms = Axioms()
        self.imports: list[Node] = []
        # The kinds of axiom that the file has.
        self.applied: set[str] = set()
        self.left_out: set[str] = set()
        self.own_annotations: list[tuple[Node, str, str]] = []

        typed = [(node, end) for node, predicate, end in triples if predicate == f"{RDF}type"]
        self._annotations = _instances(typed, "owl:AnnotationProperty")
        self._lists = {node for node, predicate, _ in triples if predicate == f"{RDF}first"}
        self._schema = _schema_nodes(triples, typed)
        for triple in triples:
            self._add(*triple)

    def _add(self, node: Node, predicate: Node, end: Node | Value) -> None:
        word = _structural(predicate)
        if word is None:
            self._add_fact(node, predicate, end)
        elif word.startswith("refasp:") and isinstance(end, Value):
            self.own_annotations.append((node, word, end.text))
        elif isinstance(end, Value) or word in _ANNOTATIONS:
            self._leave_out(word)
        elif word == "rdf:type":
            self._add_type(node, end)
        elif word == "owl:imports":
            self.imports.append(end)
        elif word in _BETWEEN_INDIVIDUALS and not self._schema & {node, end}:
            self.facts.individuals |= {node, end}
            self._leave_out(word)
        else:
            self._add_axiom(node, word, end)

    def _add_fact(self, node: Node, predicate: Node, end: Node | Value) -> None:
        if node in self._schema:
            self.left_out.add("annotations" if isinstance(end, Value) else _ABOUT_SCHEMA)
            return
        self.facts.individuals.add(node)
        if predicate in self._annotations:
            self.left_out.add("annotations")
        elif isinstance(end, Value):
            self.facts.values[predicate].add((node, end.text))
        elif end in self._lists or end == f"{RDF}nil":
            self.left_out.add("lists as values")
        else:
            self.facts.individuals.add(end)
            self.facts.pairs[predicate].add((node, end))

    def _add_type(self, node: Node, class_: Node) -> None:
        word = keyword(class_)
        if word is None or word in _INDIVIDUAL:
            self._add_member(node, class_)
        elif word in _CLASS:
            self.facts.members.setdefault(node, set())
        elif word == "owl:ObjectProperty":
            self.facts.pairs.setdefault(node, set())
        elif word == "owl:TransitiveProperty":
            self.axioms.transitive.add(node)
            self.applied.add(word)
        elif word == "owl:SymmetricProperty":
            self.axioms.inverses[node].add(node)
            self.applied.add(word)
        else:
            self._leave_out(word)

    def _add_member(self, node: Node, class_: Node) -> None:
        if node in self._schema:
            self.left_out.add(_ABOUT_SCHEMA)
        else:
            self.facts.individuals.add(node)
            self.facts.members[class_].add(node)

    def _add_axiom(self, node: Node, word: str, end: Node) -> None:
        axioms = self.axioms
        one_way = {
            "rdfs:subClassOf": axioms.superclasses,
            "rdfs:subPropertyOf": axioms.superproperties,
            "rdfs:domain": axioms.domains,
            "rdfs:range": axioms.ranges,
        }
        both_ways = {
            "owl:equivalentClass": axioms.superclasses,
            "owl:equivalentProperty": axioms.superproperties,
            "owl:inverseOf": axioms.inverses,
        }
        is_definition = word == "owl:equivalentClass" and any(map(is_blank, (node, end)))
        if word in one_way:
            one_way[word][node].add(end)
        elif word in both_ways and not is_definition:
            both_ways[word][node].add(end)
            both_ways[word][end].add(node)
        else:
            self._leave_out(word)
            return
        self.applied.add(word)
        if word in ("rdfs:subClassOf", "owl:equivalentClass"):
            for class_ in (node, end):
                self.facts.members.setdefault(class_, set())

    def _leave_out(self, word: str) -> None:
        if word in _ANNOTATIONS:
            self.left_out.add("annotations")
        elif word.startswith("swrl:"):
            self.left_out.add("SWRL rules")
        elif word not in _NO_AXIOM:
            self.left_out.add(word)


def is_blank(node: Node) -> bool:
    return node.startswith(BLANK)


def _structural(predicate: Node) -> str | None:
    """The predicate's keyword. rdf:value and rdf:_1 have no fixed meaning, and are the user's."""
    word = keyword(predicate)
    return None if word is None or word == "rdf:value" or word.startswith("rdf:_") else word


def _instances(typed: list[tuple[Node, Node | Value]], *words: str) -> set[Node]:
    return {node for node, end in typed if isinstance(end, str) and keyword(end) in words}


def _schema_nodes(triples: list[Triple], typed: list[tuple[Node, Node | Value]]) -> set[Node]:
    """The classes, properties, axioms and headers. A class may be declared an individual too."""
    no_evidence = (None, "rdf:type", *_ANNOTATIONS, *_BETWEEN_INDIVIDUALS)
    schema = {
        node
        for node, predicate, _ in triples
        if (word := _structural(predicate)) not in no_evidence and word != "refasp:role"
    }
    for node, end in typed:
        if isinstance(end, str):
            schema.add(end)
            if keyword(end) not in (None, *_INDIVIDUAL, "rdf:Bag", "rdf:Seq", "rdf:Alt"):
                schema.add(node)
    return schema - _instances(typed, *_INDIVIDUAL)
