"""What an ontology's individuals, literals, names and imports become, and what is written back."""

import pytest
import rdflib
from ontologies import FARM, PREFIXES, loaded, members

from refasp import InputError, RefaspWarning, convert_domain, load_domain, parse_form


@pytest.mark.parametrize(
    ("text", "objects"),
    [
        (":a a :Hen ; rdfs:member :b .", "a b"),
        (":Hen a :Species ; :legs 2 . :h a :Hen .", "Hen h"),
        (':Hen a owl:Class ; <http://purl.org/dc/terms/creator> "me" . :h a :Hen .', "h"),
        ('<> :title "farm" . <urn:farm> a owl:Ontology ; :title "farm" . :h a :Hen .', "h"),
        (":species rdfs:subPropertyOf rdf:type . :h :species :Hen .", "h"),
        ('[] a owl:Axiom ; owl:annotatedSource :h ; :note "n" . :h a :Hen .', "h"),
    ],
)
def test_whatever_has_a_class_or_a_property_is_an_object(write, text, objects):
    assert loaded(write, text).objects == tuple(objects.split())


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ('"007"^^xsd:int', "7.0", ["007"]),
        ('"1e1"^^xsd:double', "10", ["10"]),
        ('"1"^^xsd:boolean', "true", ["true"]),
        (
            '"2001-02-03T04:00:00Z"^^xsd:dateTime',
            '"2001-02-03T05:00:00.0+01:00"^^xsd:dateTime',
            ["2001-02-03T04:00:00Z"],
        ),
        ('"P1D"^^xsd:duration', '"PT24H"^^xsd:duration', ["P1D"]),
        ('"chat"@en', '"chat"@fr', ["chat@en", "chat@fr"]),
        ('"hen"@en', '"poule"@fr', ["hen", "poule"]),
        ("4", '"4"', ["4", "4^^string"]),
        ('"many"^^xsd:integer', "2", ["2", "many"]),
    ],
)
def test_literals_are_compared_by_value(write, first, second, names):
    domain = loaded(write, f":a :has {first} . :b :has {second} .")
    assert [value for _, value in domain.properties] == names


def test_names_that_would_clash_stay_whole(write):
    text = """@prefix o: <http://other.org/> .
    :a a :Hen ; :type "x" ; :equal o:a ; :has [ a <urn:zoo:Hen> ] ."""
    domain = loaded(write, text, target="<http://other.org/a>")
    assert set(domain.objects) == {"_:b1", f"{FARM}a", "http://other.org/a"}
    assert set(domain.relations) == {f"{FARM}equal", "has"}
    assert set(domain.properties) == {
        *(("type", f"{FARM}Hen"), ("type", "urn:zoo:Hen"), (f"{FARM}type", "x"))
    }
    assert loaded(write, text, target="o:a") == domain
    with pytest.raises(InputError, match=f"a is ambiguous; write .*{FARM}a or http://other.org/a"):
        loaded(write, text, target="a")
    with pytest.raises(InputError, match=f"did you mean {FARM}b"):
        loaded(write, ":b a :Hen .", target="http://other.org/b")


CODED = f"""@prefix f: <{FARM}> .
:C1 rdfs:label "Huhn"@de, "hen"@en . :R1 rdfs:label "pecks" . :i1 rdfs:label "Henny" .
:i1 a :C1 ; :R1 :i2 . :i2 a :C1 ."""


@pytest.mark.parametrize(
    ("logic", "text", "same"),
    [
        ("alc", "∃pecks.hen", "∃R1.C1"),
        ("alc", "∃f:R1.Huhn", "∃R1.C1"),
        ("owl", "some[^pecks](f:C1) & value[f:R1, Henny]", "some[^R1](C1) & value[R1, i1]"),
        ("genx", f'the(f:R1(a("{FARM}C1")) & pecks(a(type:hen)))', "the(R1(a(C1)) & R1(a(C1)))"),
    ],
)
def test_a_form_may_use_labels_and_prefixed_names(write, logic, text, same):
    domain = loaded(write, CODED)
    assert parse_form(text, domain, logic=logic) == parse_form(same, domain, logic=logic)


def test_a_term_of_obo_answers_to_its_own_spelling(write):
    obo = "http://purl.obolibrary.org/obo/"
    domain = loaded(write, f"<{obo}FARM_01> a <{obo}FARM_02> .", target="FARM:01")
    assert domain.target == {"FARM_01"}
    assert parse_form("FARM:02", domain, logic="alc") == parse_form("FARM_02", domain, logic="alc")


def test_labels_are_in_the_lexicon_or_are_the_names(write):
    assert loaded(write, CODED, target="Henny").lexicon["C1"] == {"label": ("hen",)}
    domain = loaded(write, CODED, labels=True, target="i1")
    assert (members(domain, "hen"), domain.target) == ({"Henny", "i2"}, {"Henny"})
    assert domain.relations == {"pecks": {("Henny", "i2")}}


@pytest.mark.parametrize("labels", [False, True])
def test_turtle_keeps_the_iris_and_the_literals(write, labels):
    facts = """:i2 :says "cot"@fr, "cot"@en ; :born "2020-02-02"^^xsd:date ; :kg "2"^^xsd:float ;
        owl:sameAs <urn:ring:7> ."""
    domain = loaded(write, CODED + facts, labels=labels)
    text = convert_domain(domain, "ttl")
    stated = rdflib.Graph().parse(data=PREFIXES + CODED + facts, format="turtle")
    assert set(stated) <= set(rdflib.Graph().parse(data=text, format="turtle"))
    assert load_domain(write("copy.ttl", text), require_target=False) == domain


def test_names_that_are_equal_numbers_stay_apart_in_turtle(write):
    with pytest.warns(RefaspWarning, match="count as different"):
        domain = load_domain({"objects": {"a": {"n": "4"}, "b": {"n": "4.0"}}, "target": ["a"]})
    path = write("d.ttl", convert_domain(domain, "ttl"))
    with pytest.warns(RefaspWarning, match="count as different"):
        assert load_domain(path) == domain


BIRDS = f"{PREFIXES}<urn:zoo:birds> a owl:Ontology . :Hen rdfs:subClassOf :Bird ."
IMPORTER = "<urn:farm> a owl:Ontology ; owl:imports <urn:zoo:birds> . :h a :Hen ."


@pytest.mark.parametrize("name", ["birds.ttl", "taxonomy.owl"])
def test_an_import_is_found_beside_the_ontology(write, name):
    write(name, f"{BIRDS} <urn:zoo:birds> owl:imports <urn:farm> .")
    assert members(loaded(write, IMPORTER), "Bird") == {"h"}


def test_an_import_is_found_through_the_catalog(write):
    write("my birds.txt", BIRDS)
    entry = '<group><uri name="urn:zoo:birds" uri="my%20birds.txt"/></group>'
    write("catalog-v001.xml", f"<catalog>{entry}</catalog>")
    assert members(loaded(write, IMPORTER), "Bird") == {"h"}


def test_a_missing_import_stops_the_reading_unless_it_may_be_left_out(write):
    with pytest.raises(InputError, match=r"urn:zoo:birds.* nothing is fetched.*imports=False"):
        loaded(write, IMPORTER)
    with pytest.warns(RefaspWarning, match="was not found"):
        assert loaded(write, IMPORTER, imports=False).objects == ("h",)
