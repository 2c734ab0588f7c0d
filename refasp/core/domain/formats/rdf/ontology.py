"""Sorting a graph's triples into facts about individuals, axioms, and what is left out."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import TypeAlias

from refasp.core.domain.formats.rdf.parsing import QUOTED_TRIPLE, Graph, Node, is_blank
from refasp.core.domain.iris import RDF, RDFS, Literal, keyword

Term: TypeAlias = Node | Literal
Pairs: TypeAlias = list[tuple[Node, Term]]

# The axioms that encodings/owl_rl.lp uses, and the kinds of node that it asks after.
USED = frozenset(
    """rdfs:subClassOf rdfs:subPropertyOf rdfs:domain rdfs:range owl:equivalentClass
    owl:equivalentProperty owl:inverseOf owl:propertyChainAxiom owl:hasKey owl:sameAs
    owl:differentFrom owl:disjointWith owl:propertyDisjointWith owl:intersectionOf owl:unionOf
    owl:complementOf owl:oneOf owl:someValuesFrom owl:allValuesFrom owl:hasValue owl:maxCardinality
    owl:maxQualifiedCardinality owl:TransitiveProperty owl:SymmetricProperty owl:AsymmetricProperty
    owl:FunctionalProperty owl:InverseFunctionalProperty owl:IrreflexiveProperty owl:AllDifferent
    owl:AllDisjointClasses owl:AllDisjointProperties owl:NegativePropertyAssertion""".split()  # noqa: SIM905
)
# These are parts of the axioms that other words stand for.
_PARTS = frozenset(
    """owl:onProperty owl:onClass owl:members owl:distinctMembers owl:sourceIndividual
    owl:assertionProperty owl:targetIndividual owl:targetValue""".split()  # noqa: SIM905
)
# These declare a name or speak of the file, and say nothing of any individual.
_IDLE = frozenset(
    """owl:Ontology owl:Class rdfs:Class owl:ObjectProperty owl:DatatypeProperty rdf:Property
    owl:AnnotationProperty owl:OntologyProperty rdfs:Datatype owl:DataRange owl:Restriction rdf:List
    rdf:first rdf:rest owl:Axiom owl:Annotation owl:annotatedSource owl:annotatedProperty
    owl:annotatedTarget owl:imports owl:onDatatype rdfs:label rdfs:comment rdfs:seeAlso
    rdfs:isDefinedBy owl:deprecated owl:DeprecatedClass owl:DeprecatedProperty owl:versionInfo
    owl:versionIRI owl:priorVersion owl:backwardCompatibleWith owl:incompatibleWith""".split()  # noqa: SIM905
)
_INDIVIDUAL = ("owl:NamedIndividual", "owl:Thing", "rdfs:Resource", "rdf:Bag", "rdf:Seq", "rdf:Alt")
_NAMING_INDIVIDUALS = ("owl:hasValue", "owl:sourceIndividual", "owl:targetIndividual")
_BETWEEN_INDIVIDUALS = ("owl:sameAs", "owl:differentFrom")
# Ontologies document their classes and properties in these, and often do not declare them.
_DOCUMENTATION = (
    "http://purl.org/dc/",
    "http://www.w3.org/2004/02/skos/core#",
    "http://www.w3.org/2003/06/sw-vocab-status/ns#",
    "http://purl.org/vocab/vann/",
    "http://www.geneontology.org/formats/oboInOwl#",
    "http://purl.obolibrary.org/obo/IAO_",
)


class Ontology:
    """Whatever has a class or a property of the user's is an individual, but for the `headers`.

    `members` has the individuals of each class, and `facts` the pairs of each property.
    `axioms` has the pairs of each word of RDF or OWL that is used, and `lists` their lists.
    """

    def __init__(self, graph: Graph, headers: Collection[Node]) -> None:
        self.individuals: set[Node] = set()
        self.members: dict[Node, set[Node]] = defaultdict(set)
        self.facts: dict[Node, set[tuple[Node, Term]]] = defaultdict(set)
        self.axioms: dict[str, Pairs] = defaultdict(list)
        self.lists: dict[Node, list[Term]] = {}
        self.left_out: set[str] = set()

        self._words: dict[str, Pairs] = defaultdict(list)
        own: Graph = {}
        for predicate, pairs in graph.items():
            word = _structural(predicate)
            (self._words[word] if word else own.setdefault(predicate, [])).extend(pairs)
        self._typed: dict[Term, set[Node]] = defaultdict(set)
        for node, class_ in self._words.pop("rdf:type", []):
            self._typed[class_].add(node)
        self._kinds = {
            word: nodes
            for class_, nodes in self._typed.items()
            if isinstance(class_, str) and (word := keyword(class_))
        }
        self._schema = self._schema_nodes()
        self._mute = {*headers, *self.of_kind("owl:Ontology"), *filter(is_blank, self._schema)}
        self._add_members()
        for predicate, pairs in own.items():
            self._add_facts(predicate, pairs)
        self._add_axioms()

    def of_kind(self, *words: str) -> set[Node]:
        return set().union(*(self._kinds.get(word, ()) for word in words))

    def said(self, word: str) -> Pairs:
        return self._words.get(word, [])

    def own_words(self) -> set[str]:
        return {word for word in self._words if word.startswith("refasp:")}

    def _schema_nodes(self) -> set[Node]:
        """The classes, properties and axioms. One that has a name may be an individual too."""
        schema = {each for each in self._typed if isinstance(each, str)}
        schema |= self.of_kind(*self._kinds.keys() - {*_INDIVIDUAL, "rdf:Statement"})
        defining = (USED | _PARTS | {"rdf:first", "rdf:reifies"}).difference(_BETWEEN_INDIVIDUALS)
        schema.update(node for word in defining for node, _ in self.said(word))
        schema.update(end for _, end in self.said("rdfs:subClassOf") if isinstance(end, str))
        return schema - self.of_kind(*_INDIVIDUAL)

    def _add_members(self) -> None:
        for class_, nodes in self._typed.items():
            if isinstance(class_, Literal):
                self.left_out.add("literals as classes")
            elif keyword(class_) in (None, *_INDIVIDUAL):
                self.members[class_] |= nodes - self._mute
                self.individuals |= self.members[class_]
        inclusions = [*self.said("rdfs:subClassOf"), *self.said("owl:equivalentClass")]
        named = [node for pair in inclusions for node in pair if isinstance(node, str)]
        for class_ in (*self.of_kind("owl:Class", "rdfs:Class"), *named):
            self.members.setdefault(class_, set())
        for property_ in self.of_kind("owl:ObjectProperty"):
            self.facts.setdefault(property_, set())

    def _add_facts(self, predicate: Node, pairs: Pairs) -> None:
        is_annotation = predicate in self.of_kind("owl:AnnotationProperty")
        is_documentation = is_annotation or predicate.startswith(_DOCUMENTATION)
        pairs = _without(self._mute, _without(self._schema, pairs) if is_documentation else pairs)
        self.individuals.update(node for node, _ in pairs)
        if is_annotation:
            self.left_out.update([f"the annotation <{predicate}>"] if pairs else [])
            return
        ends = {end for _, end in pairs if isinstance(end, str)}
        unfit = {*filter(is_blank, ends & self._mute), *ends & {f"{RDF}nil", QUOTED_TRIPLE}}
        if unfit:
            self.left_out.add(f"lists and expressions as values of <{predicate}>")
            pairs = [pair for pair in pairs if pair[1] not in unfit]
        self.individuals |= ends - unfit
        if pairs:
            self.facts[predicate].update(pairs)

    def _add_axioms(self) -> None:
        for word, nodes in self._kinds.items():
            if word in USED:
                self.axioms["rdf:type"] += ((node, word) for node in nodes)
            elif word not in _INDIVIDUAL:
                self._leave_out(word)
        for word, pairs in self._words.items():
            if word == "owl:sameAs":
                self._add_identities(pairs)
            elif word in USED or word in _PARTS:
                self.axioms[word] += pairs
            elif not word.startswith("refasp:"):
                self._leave_out(word)
        self._add_lists()
        everyone = [self.axioms.get(word, []) for word in _BETWEEN_INDIVIDUALS]
        self._add_individuals(node for pairs in everyone for pair in pairs for node in pair)
        self._add_individuals(end for word in _NAMING_INDIVIDUALS for _, end in self.said(word))
        for _, head in self.said("owl:oneOf"):
            self._add_individuals(self.lists.get(str(head), ()))

    def _add_identities(self, pairs: Pairs) -> None:
        """Between two classes or two properties, sameAs makes them equivalent."""
        for node, end in pairs:
            if isinstance(end, Literal):
                self.left_out.add("owl:sameAs with a literal")
            elif node in self._mute:
                continue
            elif {node, end} & self._schema and not {node, end} & self.individuals:
                self.axioms["owl:equivalentClass"].append((node, end))
                self.axioms["owl:equivalentProperty"].append((node, end))
            else:
                self.axioms["owl:sameAs"].append((node, end))

    def _add_lists(self) -> None:
        firsts, rests = dict(self.said("rdf:first")), dict(self.said("rdf:rest"))
        for head in {
            str(end) for pairs in self.axioms.values() for _, end in pairs
        } & firsts.keys():
            cells, cell = {}, head
            while cell in firsts and cell not in cells:
                cells[cell], cell = firsts[cell], str(rests.get(cell))
            if cell == f"{RDF}nil":
                self.lists[head] = list(cells.values())
            else:
                self.left_out.add("an axiom whose list has no end")

    def _add_individuals(self, terms: Iterable[Term]) -> None:
        self.individuals.update(x for x in terms if isinstance(x, str) and x not in self._mute)

    def _leave_out(self, word: str) -> None:
        if word.startswith("swrl:"):
            self.left_out.add("SWRL rules")
        elif word not in _IDLE and not word.startswith("xsd:"):
            self.left_out.add(word)


def _without(subjects: Collection[Node], pairs: Pairs) -> Pairs:
    return [pair for pair in pairs if pair[0] not in subjects]


def _structural(predicate: Node) -> str | None:
    """The predicate's keyword. A few have no fixed meaning, and are the user's."""
    word = keyword(predicate)
    is_free = word in ("rdf:value", "rdfs:member") or (word or "").startswith("rdf:_")
    return None if is_free else word


def with_own_keywords(graph: Graph) -> Graph:
    """A subproperty of rdf:type or of rdfs:subClassOf is read as that word."""
    graph = dict(graph)
    links = graph.get(f"{RDFS}subPropertyOf", [])
    for word in (f"{RDF}type", f"{RDFS}subClassOf"):
        found, size = {word}, 0
        while size < len(found):
            size = len(found)
            found.update(sub for sub, general in links if general in found and not keyword(sub))
        for each in found - {word}:
            graph[word] = [*graph.get(word, []), *graph.pop(each, [])]
    return graph
