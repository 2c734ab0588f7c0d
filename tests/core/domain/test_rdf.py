import json
from itertools import product
from random import Random

import pytest

from refasp import InputError, LimitError, RefaspWarning, load_domain

PREFIXES = """@prefix : <http://example.org/farm#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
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
<rdf:RDF xmlns="&farm;" xml:base="http://example.org/farm"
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
        <rdfs:label xml:lang="en">Chloe</rdfs:label>
        <seenBy>the vet</seenBy>
        <weight rdf:datatype="&xsd;decimal">40.50</weight>
        <feeds rdf:resource="&farm;tam"/>
    </owl:NamedIndividual>
</rdf:RDF>
"""
FARM, W3 = "http://example.org/farm#", "http://www.w3.org"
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


@pytest.fixture
def load(write):
    def call(turtle, **options):
        return load_domain(write("d.ttl", PREFIXES + turtle), require_target=False, **options)

    return call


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


def closure(facts, axioms):
    """The rules of OWL 2 RL for these axioms, applied until nothing is new."""
    while True:
        new = set(facts)
        for (kind, left, right), (x, p, y) in product(axioms, facts):
            if kind == "rdfs:subClassOf" and (p, y) == ("a", left):
                new.add((x, "a", right))
            if kind == "owl:inverseOf" and p == right:
                new.add((y, left, x))
            if p == left:
                new |= {
                    "rdfs:subPropertyOf": {(x, right, y)},
                    "rdfs:domain": {(x, "a", right)},
                    "rdfs:range": {(y, "a", right)},
                    "owl:inverseOf": {(y, right, x)},
                    "owl:SymmetricProperty": {(y, p, x)},
                    "owl:TransitiveProperty": {(x, p, z) for w, q, z in facts if (w, q) == (y, p)},
                }[kind]
        if new == facts:
            return facts
        facts = new


@pytest.mark.parametrize("seed", range(40))
def test_inference_agrees_with_the_rules(load, seed):
    random = Random(seed)
    possible = [("rdfs:subClassOf", *pair) for pair in product("ABC", "ABC")]
    possible += product(["rdfs:subPropertyOf", "owl:inverseOf"], "pqr", "pqr")
    possible += product(["rdfs:domain", "rdfs:range"], "pqr", "AB")
    possible += product(["owl:SymmetricProperty", "owl:TransitiveProperty"], "pqr", [None] * 3)
    axioms = random.sample(possible, 5)
    facts = {*random.sample(list(product("vwxyz", "pqr", "vwxyz")), 6), ("v", "a", "A")}
    text = "".join(f":{x} {kind} :{y} ." if y else f":{x} a {kind} ." for kind, x, y in axioms)
    text += "".join(f":{x} {p if p == 'a' else ':' + p} :{y} ." for x, p, y in sorted(facts))

    def stated(domain):
        types = {(x, "a", key[1]) for key, holders in domain.properties.items() for x in holders}
        return types | {(x, p, y) for p, pairs in domain.relations.items() for x, y in pairs}

    text = text.replace(" .", " .\n")
    assert stated(load(text)) == closure(facts, axioms)
    assert stated(load(text, infer=False)) == facts


def test_data_properties_and_equivalences_are_inferred_too(load):
    domain = load(
        """:kilos rdfs:subPropertyOf :weight . :weight rdfs:domain :Body ; rdfs:range xsd:integer .
        :Body owl:equivalentClass :Solid . owl:Thing rdfs:subClassOf :Entity . :x :kilos 4 ."""
    )
    assert set(domain.properties_of("x")) == {
        *(("kilos", "4"), ("weight", "4")),
        *(("type", "Body"), ("type", "Solid"), ("type", "Entity")),
    }


def test_it_is_said_once_how_the_file_was_read(run, write):
    axioms = """:Goat owl:disjointWith :Hen . :tam owl:sameAs :tammy . :tam :likes (:chloé) .
    :Hen rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :feeds ;
        owl:someValuesFrom :Hen ] ."""
    status, out, err = run("convert", write("d.ttl", TURTLE + axioms), "--to", "json")
    assert (status, list(json.loads(out)["objects"])) == (0, ["chloé", "tam", "tammy"])
    assert err.count("closed world") == 1
    assert err.endswith("lists as values, owl:disjointWith, owl:sameAs, owl:someValuesFrom\n")
    err = run("convert", write("d.ttl", TURTLE), "--to", "json", "--no-inference").err
    assert err.endswith("left out: rdfs:subClassOf\n")


def test_names_that_would_clash_stay_whole(load):
    text = """:a a :Hen ; :type "x" ; :equal <http://other.org/a> ; :has [ a <urn:zoo:Hen> ] ."""
    domain = load(text, target="<http://other.org/a>")
    assert set(domain.objects) == {"_:b1", f"{FARM}a", "http://other.org/a"}
    assert set(domain.relations) == {f"{FARM}equal", "has"}
    assert set(domain.properties) == {
        *(("type", f"{FARM}Hen"), ("type", "urn:zoo:Hen"), (f"{FARM}type", "x"))
    }
    with pytest.raises(InputError, match=f"a is ambiguous; write {FARM}a or http://other.org/a"):
        load(text, target="a")
    with pytest.raises(InputError, match=f"did you mean {FARM}b"):
        load(":b a :Hen .", target="http://other.org/b")


def test_literals_keep_their_spelling_and_cause_no_noise(load, capsys):
    text = ':x :n "04"^^xsd:integer, "1e3"^^xsd:double, "many"^^xsd:integer, "1"^^xsd:boolean .'
    assert {value for _, value in load(text).properties} == {"04", "1e3", "many", "true"}
    assert capsys.readouterr() == ("", "")


def test_an_import_is_not_followed(load, write):
    other = write("other.ttl", PREFIXES + ":y a :Hen .")
    with pytest.warns(RefaspWarning, match="import of .*other.ttl.* was not followed"):
        assert load(f"<> owl:imports <file://{other}> . :x a :Hen .").objects == ("x",)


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
        (TURTLE.replace(":tam a", "zoo:tam a"), 2, ':8: error: malformed Turtle: Prefix "zoo:"'),
        (TURTLE.replace(":tam .", ":tam"), 2, ":8: error: malformed Turtle"),
        (TURTLE.replace("farm#>", "farm#"), 2, ":1: error: the IRI"),
        (TURTLE[:-3], 2, ":8: error: malformed Turtle"),
        (PROTEGE.replace("</weight>", ""), 2, ":23:7: error: malformed XML: mismatched tag"),
        (PROTEGE.replace('ID="Hen"', 'ID="1 2"'), 2, ":15: error: malformed RDF/XML"),
        ('<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', 2, "this is OWL/XML"),
        ("# saved by an editor\nPrefix(:=<urn:x#>)\nOntology()", 2, "functional"),
        (PREFIXES + ":Hen a owl:Class .", 2, "no individuals"),
        (PREFIXES + ":x :p [ " * 3000, 2, "malformed Turtle"),
        (PREFIXES + ":x " + ":p [ " * 3000, 3, "nested too deeply"),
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
