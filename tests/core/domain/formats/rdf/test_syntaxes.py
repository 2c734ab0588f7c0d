"""Every syntax of RDF and OWL, and files that are malformed in each."""

import json

import pytest
from ontologies import FARM, PREFIXES

from refasp import InputError, LimitError, RefaspWarning, load_domain

TURTLE = f"""{PREFIXES}
:Goat rdfs:subClassOf :Animal . :Hen a owl:Class .
:chloé a :Goat ; :weight 40.50 ; :feeds :tam .
:tam a owl:NamedIndividual .
"""
PROTEGE = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [
    <!ENTITY site "http://example.org" >
    <!ENTITY farm "&site;/farm#" >
    <!ENTITY xsd "http://www.w3.org/2001/XMLSchema#" >
]>
<rdf:RDF xmlns="&farm;" xmlns:farm="&farm;" xml:base="http://example.org/farm"
     xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
     xmlns:owl="http://www.w3.org/2002/07/owl#"
     xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <owl:Ontology rdf:about=""><rdfs:comment>An invented farm.</rdfs:comment></owl:Ontology>
    <owl:AnnotationProperty rdf:about="&farm;seenBy"/>
    <owl:ObjectProperty rdf:about="&farm;feeds"/>
    <owl:DatatypeProperty rdf:about="&farm;weight"/>
    <owl:Class rdf:ID="Hen"/>
    <owl:Class rdf:about="&farm;Goat"><rdfs:subClassOf rdf:resource="#Animal"/></owl:Class>
    <owl:NamedIndividual rdf:about="&farm;chloé">
        <rdf:type rdf:resource="&farm;Goat"/>
        <rdfs:comment xml:lang="en">The oldest</rdfs:comment>
        <rdfs:seeAlso>the vet</rdfs:seeAlso>
        <weight rdf:datatype="&xsd;decimal">40.50</weight>
        <feeds rdf:resource="&farm;tam"/>
    </owl:NamedIndividual>
</rdf:RDF>
"""
W3 = "http://www.w3.org"
TRIPLES = f"""<{FARM}Goat> <{W3}/2000/01/rdf-schema#subClassOf> <{FARM}Animal> .
<{FARM}Hen> <{W3}/1999/02/22-rdf-syntax-ns#type> <{W3}/2002/07/owl#Class> .
<{FARM}chlo\\u00E9> <{W3}/1999/02/22-rdf-syntax-ns#type> <{FARM}Goat> .
<{FARM}chloé> <{FARM}weight> "40.50"^^<{W3}/2001/XMLSchema#decimal> .
<{FARM}chloé> <{FARM}feeds> <{FARM}tam> .
"""
LINKED = {
    "@context": {"@vocab": FARM, "f": FARM, "rdfs": f"{W3}/2000/01/rdf-schema#"},
    "@id": "f:graph",
    "@graph": [
        {"@id": "f:Goat", "rdfs:subClassOf": {"@id": "f:Animal"}},
        {"@id": "f:Hen", "@type": "rdfs:Class"},
        {"@id": "f:chloé", "@type": "Goat", "weight": "40.50", "feeds": {"@id": "f:tam"}},
    ],
}
EXPECTED = {
    "objects": {"chloé": {"type": ["Goat", "Animal"], "weight": "40.50"}, "tam": {}},
    "relations": {"feeds": [["chloé", "tam"]]},
    "values": {"type": "Hen"},
    "target": ["tam"],
}


FUNCTIONAL = f"""# saved by an editor
Prefix(f:=<{FARM}>)
Ontology(<urn:farm> Declaration(Class(f:Hen)) SubClassOf(f:Goat f:Animal)
  ClassAssertion(f:Goat f:chloé) ObjectPropertyAssertion(f:feeds f:chloé f:tam)
  DataPropertyAssertion(f:weight f:chloé "40.50"^^xsd:decimal))
"""
MANCHESTER = f"""Prefix: f: <{FARM}>
Ontology: <urn:farm>
Class: f:Hen
Class: f:Goat SubClassOf: f:Animal
Individual: f:chloé Types: f:Goat Facts: f:feeds f:tam, f:weight "40.50"^^xsd:decimal
"""
OWL_XML = f"""<?xml version="1.0"?>
<!DOCTYPE Ontology [ <!ENTITY f "{FARM}"> ]>
<Ontology xmlns="{W3}/2002/07/owl#" ontologyIRI="urn:farm"><Prefix name="f" IRI="&f;"/>
<Declaration><Class IRI="&f;Hen"/></Declaration>
<SubClassOf><Class IRI="&f;Goat"/><Class abbreviatedIRI="f:Animal"/></SubClassOf>
<ClassAssertion><Class IRI="&f;Goat"/><NamedIndividual IRI="&f;chloé"/></ClassAssertion>
<ObjectPropertyAssertion><ObjectProperty IRI="&f;feeds"/>
  <NamedIndividual IRI="&f;chloé"/><NamedIndividual IRI="&f;tam"/></ObjectPropertyAssertion>
<DataPropertyAssertion><DataProperty IRI="&f;weight"/><NamedIndividual IRI="&f;chloé"/>
  <Literal datatypeIRI="{W3}/2001/XMLSchema#decimal">40.50</Literal></DataPropertyAssertion>
</Ontology>
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("d.ttl", TURTLE), ("d.OWL", TURTLE), ("d.nt", TRIPLES), ("d.owl", PROTEGE)),
        *(("d.xml", PROTEGE), ("d.jsonld", json.dumps(LINKED)), ("d.json", json.dumps(LINKED))),
    ],
    ids=lambda value: value[:8],
)
def test_every_syntax_gives_the_same_domain(write, name, text, encoding):
    path = write(name, text.replace("\n", "\r\n").encode(encoding))
    assert load_domain(path, target=f"{FARM}tam") == load_domain(EXPECTED)


def test_a_declared_encoding_is_honoured(write):
    text = PROTEGE.replace('"1.0"', '"1.0" encoding="ISO-8859-1"')
    assert load_domain(write("d.rdf", text.encode("latin-1")), target="tam") == load_domain(
        EXPECTED
    )


@pytest.mark.slow
@pytest.mark.parametrize("text", [FUNCTIONAL, MANCHESTER, OWL_XML], ids=lambda text: text[:7])
def test_owls_own_syntaxes_are_told_from_the_text(write, text):
    assert load_domain(write("d.owl", text), target="f:tam") == load_domain(EXPECTED)


def test_entities_may_be_nested_and_in_single_quotes(write):
    text = PROTEGE.replace('"http://example.org" ', "'http://example.org'")
    assert load_domain(write("d.owl", text), target="farm:tam") == load_domain(EXPECTED)


DAYS = """:Hen rdfs:subClassOf :Bird . :monday :by "ann" .
:monday { :x a :Hen . } :tuesday { :x a :Goat . :y a :Hen . }"""


def test_each_named_graph_is_a_scene(write):
    path = write("d.trig", PREFIXES + DAYS)
    domain = load_domain(path, target=["monday/x", f"{FARM}y"])
    assert domain.scenes == {"monday": ("monday/x",), "tuesday": ("tuesday/x", "tuesday/y")}
    assert domain.properties["type", "Bird"] == domain.target
    assert load_domain(f"{path}:tuesday", target="x").objects == ("x", "y")


def test_quads_are_read(write):
    quads = "".join(f'<urn:a> <urn:size> "{n}" <urn:day{n}> .\n' for n in (1, 2))
    assert list(load_domain(write("d.nq", quads), require_target=False).scenes) == ["day1", "day2"]


def test_a_key_that_the_context_lacks_is_kept_and_named(write):
    document = {"@context": {"age": f"{FARM}age"}, "@id": f"{FARM}x", "age": 3, "coat": "tan"}
    with pytest.warns(RefaspWarning, match="does not define these keys.*: coat"):
        domain = load_domain(write("d.jsonld", document), target="x")
    assert set(domain.properties) == {("age", "3"), ("coat", "tan")}


@pytest.mark.parametrize(
    "document",
    [
        {"@context": "context.jsonld"},
        {"@context": [{}, "context.jsonld"]},
        {"@context": {"@import": "context.jsonld"}},
        {"@context": {"Hen": {"@id": f"{FARM}Hen", "@context": "context.jsonld"}}},
        {"@graph": [{"@context": "context.jsonld", "@id": "y"}]},
    ],
)
def test_a_context_is_not_fetched(write, document):
    write("context.jsonld", {"@context": {"@vocab": FARM}})
    with pytest.raises(InputError, match=r":1: error: the context context\.jsonld .* fetched"):
        load_domain(write("d.jsonld", document | {"@id": "x", "@type": "Hen"}))


def test_entities_are_not_fetched_and_do_not_explode(write):
    write("site.txt", "http://example.org")
    with pytest.raises(InputError, match=r":3: error: the entity site .* nothing is fetched"):
        load_domain(write("d.owl", PROTEGE.replace('"http://example.org" ', 'SYSTEM "site.txt"')))
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    with pytest.raises(LimitError, match="entities expand"):
        load_domain(write("d.owl", PROTEGE.replace("]>", f'<!ENTITY e0 "ha">{levels}]>')))


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (TURTLE.replace(":tam a", "zoo:tam a"), 2, ":8: error: malformed Turtle: The prefix zoo:"),
        (TURTLE.replace(":tam .", ":tam"), 2, ":8: error: malformed Turtle"),
        (TURTLE.replace("farm#>", "farm#"), 2, ":1: error: the IRI"),
        (TURTLE[:-3], 2, ":8: error: malformed Turtle"),
        (PROTEGE.replace("</weight>", ""), 2, ":23:7: error: malformed XML: mismatched tag"),
        (PROTEGE.replace('ID="Hen"', 'ID="1 2"'), 2, ":15: error: malformed RDF/XML"),
        (PROTEGE.replace("xmlns:rdf=", "xmlns:fdr="), 2, "unbound prefix; declare it"),
        (OWL_XML.replace("<Class IRI", "<Clas IRI"), 2, "malformed OWL/XML"),
        (FUNCTIONAL.replace("f:Goat f:chloé", "f:Goat"), 2, ":4: error: malformed OWL in func"),
        (MANCHESTER.replace("f:Animal", "z:Animal"), 2, ":4: error: malformed OWL in Manch"),
        (PREFIXES + ":Hen a owl:Class .", 2, "no individuals"),
        (PREFIXES + ":x :p [ " * 3000, 2, "malformed Turtle"),
        (PREFIXES + ":x " + ":p [ " * 3000, 2, "malformed Turtle"),
        ("<?xml version='1.0'?>" + "<a>" * 3000, 3, "nested more than"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_bad_files_get_one_message(run, write, text, status, message):
    outcome = run("convert", write("d.owl", text), "--to", "json")
    assert (outcome.status, outcome.err.count("error:")) == (status, 1)
    assert message in outcome.err


def test_the_iris_still_name_the_objects_after_conversion(run, write):
    for to in ("ttl", "json"):
        copy = write(f"copy.{to}", run("convert", write("d.owl", PROTEGE), "--to", to).out)
        assert load_domain(copy, target=f"{FARM}tam") == load_domain(EXPECTED)


def test_the_benchmarks_load_as_they_are(corpora):
    folder = corpora / "family"
    family = load_domain(
        folder / "family.owl",
        target_file=folder / "Brother.pos.txt",
        distractors_file=folder / "Brother.neg.txt",
    )
    assert (len(family.objects), len(family.properties), len(family.relations)) == (202, 18, 4)
    assert (
        family.target <= family.properties["type", "Brother"] <= family.target | family.unlabelled
    )
    folder = corpora / "lymphography"
    patients = load_domain(folder / "lymphography.owl", target_file=folder / "pos.txt")
    assert (len(patients.objects), len(patients.properties), patients.relations) == (148, 49, {})


@pytest.mark.slow
def test_anonymous_individuals_may_form_a_cycle(write):
    text = """Prefix(:=<urn:farm#>) Ontology(ClassAssertion(:Hen _:x) ClassAssertion(:Goat :g)
        ObjectPropertyAssertion(:near _:x _:x) DataPropertyAssertion(:says _:x "> _:_:x ."))"""
    domain = load_domain(write("d.ofn", text), target="g")
    (hen,) = domain.properties["type", "Hen"]
    assert domain.relations == {"near": {(hen, hen)}}
    assert domain.properties["says", "> _:_:x ."] == {hen}
