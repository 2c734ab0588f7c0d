"""A report calls an ontology's classes, properties and individuals by their labels."""

import pytest

from refasp import count_forms, load_domain, load_logic
from refasp.report.labelling import by_labels

ONTOLOGY = """
@prefix : <http://example.org/garden#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:C1 rdfs:label "honey bee" . :C2 rdfs:label "flower" . :C3 rdfs:label "flower" .
:P1 rdfs:label "visits" . :P2 rdfs:label "colour" . :Q1 rdfs:label "Maya" .
:Q1 a :C1 ; :P1 :Q3 . :Q2 a :C1 ; :P1 :Q4 . :Q3 a :C2 ; :P2 "pink" . :Q4 a :C3 .
"""


@pytest.fixture
def garden(write):
    return write("garden.ttl", ONTOLOGY)


def test_labels_change_the_words_and_not_the_counts(garden):
    domain = load_domain(garden, target="Q1")
    labelled = by_labels(domain, load_logic("alc"))
    assert (labelled.target, labelled.relations) == (
        {"Maya"},
        {"visits": {("Maya", "Q3"), ("Q2", "Q4")}},
    )
    # Two classes share a label, so each keeps its name.
    classes = [("type", name) for name in ("honey bee", "C2", "C3")]
    assert set(labelled.properties) == {*classes, ("colour", "pink")}
    assert count_forms(labelled, 5, logic="alc") == count_forms(domain, 5, logic="alc")


def test_a_word_of_the_logic_keeps_its_name(garden):
    logic = load_logic(text='extends alc. op busy : c = { x | exists y: "P1"(x,y) }.')
    labelled = by_labels(load_domain(garden, target="Q1"), logic)
    assert (list(labelled.relations), labelled.target) == (["P1"], {"Maya"})


@pytest.mark.slow
def test_the_page_has_labels_and_still_knows_the_names(garden, report, run):
    options = "--logic", "alc", "--target", "Q1"
    page = report(garden, *options, "-M", 2, "--form", "C1 & some[P1](P2:pink)")
    assert page.texts("#own .text") == ['"honey bee" ⊓ ∃visits.pink']
    assert page.texts("#scene .card .title")[0] == "Maya Q1 ★ target"
    page.all("#finder input")[0].send_keys("Q1")
    assert page.texts("#matches .name") == ["Maya"]
    copied = page.all("#own [data-copy]")[0].get_attribute("data-copy")
    assert run("eval", garden, copied, *options).status == 0
