"""Manchester syntax is read back by py-horned-owl, and evaluated over the triples by rdflib."""

import operator
from random import Random

import pyhornedowl
import pytest
import rdflib
from ontologies import FARM, PREFIXES, loaded
from pyhornedowl import model as owl

from refasp import evaluate_form, format_form, load_logic, parse_form

XSD = rdflib.XSD
TEXT = """:a a :Hen ; :kg "1.5"^^xsd:double ; :age 2 ; :says "cot"@fr ; :zip "0213" ; :ok true ;
    :born "2020-01-01T12:00:00Z"^^xsd:dateTime ; :mixed 3 ; :near :b, :c .
:b a :Hen, :Old, :2nd, :v1.x ;
    :kg "2.5"^^xsd:double ; :age "7"^^xsd:int ; :says "cot"@en ; :zip "94" ;
    :born "2020-01-01"^^xsd:date ; :mixed "3"^^xsd:float ; :h "0.5"^^xsd:float ; :near :c .
:c a :Goat ; :age 7.5 ; :says 'a "bleat"' ; :mixed "1e1"^^xsd:double ; :ok false ; :near :a, :c ;
    :site "urn:x"^^xsd:anyURI ."""
FACETS = {"MinInclusive": operator.ge, "MaxInclusive": operator.le}
LOGIC = load_logic(text="extends owl. op is[P: property] : c = P.")


def random_tree(rng, domain, depth):
    role = rng.choice(["near", "^near"])
    if depth:
        below = [random_tree(rng, domain, depth - 1) for _ in range(2)]
        unary = [["not"], ["some", role], ["only", role], ["min", 2, role], ["max", 1, role]]
        return rng.choice([["and", *below], ["or", *below], *([*x, below[0]] for x in unary)])
    level = rng.choice([key for key in domain.properties if key[0] in "kg age zip mixed h".split()])  # noqa: SIM905
    leaves = [["is", *rng.choice(list(domain.properties))] for _ in range(3)]
    return rng.choice([*leaves, ["atleast", *level], ["atmost", *level], ["value", role, "c"]])


def value_space(literal):
    """OWL keeps decimals, doubles and floats apart."""
    is_decimal = literal.datatype in (XSD.integer, XSD.int, XSD.decimal)
    return XSD.decimal if is_decimal else literal.datatype or XSD.string, literal.language


def literal_of(node):
    datatype = str(node.datatype_iri) if isinstance(node, owl.DatatypeLiteral) else None
    return rdflib.Literal(node.literal, getattr(node, "lang", None), datatype)


def is_same(one, other):
    return (value_space(one), one.toPython()) == (value_space(other), other.toPython())


def in_range(literal, data_range):
    if isinstance(data_range, owl.DataOneOf):
        return any(is_same(literal, literal_of(each)) for each in data_range.first)
    (facet,) = data_range.second
    if value_space(literal)[0] != rdflib.URIRef(str(data_range.first.first)):
        return False
    compare = FACETS[str(facet.f).rpartition(".")[2]]
    return compare(literal.toPython(), literal_of(facet.l).toPython())


def iri(entity):
    return rdflib.URIRef(str(entity.first))


def holds(graph, x, concept):  # noqa: C901
    if hasattr(concept, "ope"):
        is_inverse = isinstance(concept.ope, owl.InverseObjectProperty)
        role = iri(concept.ope.first if is_inverse else concept.ope)
        others = list(graph.subjects(role, x) if is_inverse else graph.objects(x, role))
        if isinstance(concept, owl.ObjectHasValue):
            return iri(concept.i) in others
        count = sum(holds(graph, each, concept.bce) for each in others)
    match type(concept).__name__:
        case "Class":
            return (x, rdflib.RDF.type, iri(concept)) in graph
        case "ObjectComplementOf":
            return not holds(graph, x, concept.first)
        case "ObjectIntersectionOf":
            return all(holds(graph, x, each) for each in concept.first)
        case "ObjectUnionOf":
            return any(holds(graph, x, each) for each in concept.first)
        case "ObjectSomeValuesFrom":
            return count > 0
        case "ObjectAllValuesFrom":
            return count == len(others)
        case "ObjectMinCardinality":
            return count >= concept.n
        case "ObjectMaxCardinality":
            return count <= concept.n
        case "DataHasValue":
            return any(is_same(v, literal_of(concept.l)) for v in graph.objects(x, iri(concept.dp)))
    return any(in_range(each, concept.dr) for each in graph.objects(x, iri(concept.dp)))


def read_back(text, domain):
    attributes = {attribute for attribute, _ in domain.properties} - {"type"}
    lines = [f"Prefix: : <{FARM}>", f"Prefix: xsd: <{XSD}>", "Ontology:", "ObjectProperty: near"]
    lines += [*(f"DataProperty: {each}" for each in attributes), f"Class: Q SubClassOf: {text}"]
    axioms = pyhornedowl.open_ontology_from_string("\n".join(lines), "omn").get_axioms()
    (found,) = (x.component.sup for x in axioms if isinstance(x.component, owl.SubClassOf))
    return found


@pytest.mark.slow
def test_random_forms_mean_the_same_to_another_parser(write):
    domain, rng = loaded(write, TEXT), Random(0)
    graph = rdflib.Graph().parse(data=PREFIXES + TEXT, format="turtle")
    for _ in range(150):
        form = parse_form(random_tree(rng, domain, rng.randrange(3)), domain, logic=LOGIC)
        text = format_form(form, domain, notation="manchester")
        concept = read_back(text, domain)
        value = {each for each in "abc" if holds(graph, rdflib.URIRef(FARM + each), concept)}
        assert value == set(evaluate_form(domain, form, logic=LOGIC).value), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('says:"cot@fr"', 'says value "cot"@fr'),
        ("born:2020-01-01", 'born value "2020-01-01"^^xsd:date'),
        ("atleast[kg, 2.5]", 'kg some xsd:double[>= "2.5"^^xsd:double]'),
        ("atmost[zip, 94]", 'zip some {"94"}'),
        ("mixed:3", '(mixed value "3"^^xsd:float) or (mixed value 3)'),
        ("value[^near, c]", "inverse near value c"),
        ("age:7.5", 'age value "7.5"^^xsd:decimal'),
        ("atleast[age, 7.5]", 'age some xsd:decimal[>= "7.5"^^xsd:decimal]'),
        ("Not & 2nd & type:7", f"2nd and <{FARM}7> and 'Not'"),
    ],
)
def test_literals_and_names_are_the_ontologys(write, text, expected):
    domain = loaded(write, f"{TEXT} :a a :Not, :2nd, :7 .")
    assert (
        format_form(parse_form(text, domain, logic=LOGIC), domain, notation="manchester")
        == expected
    )
