"""English calls a word by its label, where an ontology or a lexicon gives one."""

import warnings

import pytest

from refasp import load_domain, parse_english, say

POND = """
@prefix : <http://example.org/pond#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:C1 a owl:Class ; rdfs:label "Reiher"@de, "heron"@en .
:C2 a owl:Class ; rdfs:label "Tree Frog" .
:C3 a owl:Class ; rdfs:label "pond (dug)" .
:C4 a owl:Class ; rdfs:label "bank" .
:C5 a owl:Class ; rdfs:label "bank" .
:P1 a owl:ObjectProperty ; rdfs:label "chases" .
:P2 a owl:ObjectProperty ; rdfs:label "lives in" .
:D1 a owl:DatatypeProperty ; rdfs:label "weight" .
:D2 a owl:DatatypeProperty ; rdfs:label "colour" .
:D3 a owl:DatatypeProperty ; rdfs:label "ring code" .
:D4 a owl:DatatypeProperty ; rdfs:label "is tagged" .
:h1 a :C1 ; :P1 :f ; :D1 3 ; :D2 "grey" ; :D3 "C2" ; :D4 true ; rdfs:label "Harry" .
:h2 a :C1 ; :D1 5 ; :D2 "white" ; :D4 false .
:f a :C2 ; :P2 :p . :p a :C3 . :b1 a :C4 . :b2 a :C5 .
"""


@pytest.fixture
def pond(write):
    return load_domain(write("pond.ttl", POND), require_target=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "sentence", "value"),
    [
        ("the(C1 & P1(the(type:C2)))", "the heron that chases the tree frog", "h1"),
        ("the(type:C2 & P2(a(object)))", "the tree frog that lives in an object", "f"),
        ("the(C1 & grey & D4:true)", "the tagged grey heron", "h1"),
        ("the(greatest[D1](C1))", "the heaviest heron", "h2"),
        ("the(type:C2 & ^P1(a(C1)))", "the tree frog that a heron chases", "f"),
        # A literal is no class, although one has its name.
        ("the(D3:C2)", "the object with ring code C2", "h1"),
        ("the(C3)", 'the object with type "pond (dug)"', "p"),
        # A label that two classes share would not tell them apart.
        ("the(C4)", "the object with type C4", "b1"),
    ],
)
def test_labels_are_said_and_read_back(pond, form, sentence, value):
    with warnings.catch_warnings(action="error"):
        said = say(pond, form, logic="natural")
    assert said == sentence
    assert parse_english(pond, said, logic="natural").best.value == {value}


def test_an_object_is_called_by_its_label(pond, write):
    logic = write("names.logic", "extends alc. op one[O: object] : c = { x | x = O }.")
    assert "Harry" in say(pond, "one[h1]", logic=logic)


def test_a_lexicon_may_give_a_label():
    objects = {"a": {"k7": "v1"}, "b": {"k7": "v2"}}
    lexicon = {"k7": {"label": "species"}, "v1": {"label": "otter"}}
    assert say({"objects": objects, "lexicon": lexicon}, "the(v1)") == "the otter"


def test_an_attribute_named_is_says_what_a_thing_is():
    domain = {"objects": {"a": {"is": ["bead", "green"]}, "b": {"is": "bead"}}}
    assert say(domain, "the(bead & green)") == "the green bead"


def test_a_column_of_crosses_is_a_feature(write):
    table = write("boats.csv", "id,masted,keel\nketch,X,X\nskiff,,X\nraft,,\n")
    assert say(table, "the(masted:X & keel:X)") == "the masted object with a keel"


def test_number_is_that_of_each_scene():
    scene = {"objects": {"a": {"color": "green"}, "b": {"color": "grey"}}, "target": ["a"]}
    domain = {"scenes": {"s": scene, "t": scene}}
    assert say(domain, "the(green)") == "the green object"
    assert parse_english(domain, "the green one").best.agrees
    assert not parse_english(domain, "the green ones").best.agrees
