"""The three engines, the evaluator, the counter, the checker and the oracle find the same Z."""

import json

import pytest
from constructs import CONSTRUCTS, example

from naive_logic import from_tree
from random_arities import general_problem
from refasp import certify, check_certificate, enumerate_forms, verify_forms
from refasp.questions.listing.engines import ENGINES

pytestmark = pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning")


def assert_proved(write, text, document, counts, engine):
    domain, logic = write("d.json", document), write("mine.logic", text)
    proofs = ["listing"] if engine == "models" else ["listing", "forest"]
    for proof in proofs:
        result = verify_forms(domain, len(counts), logic=logic, engine=engine, proof=proof)
        assert result
        assert [row.counted for row in result.rows] == counts
    if engine != "models":
        certificate = certify(domain, len(counts), logic=logic, engine=engine)
        check = check_certificate(certificate, domain, logic=logic)
        assert (check.confirmed, check.trusted_readers) == (True, ()), check.reason
        assert list(check.claim.counts) == counts


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("construct", CONSTRUCTS)
def test_each_construct(write, construct, engine):
    text, _, document, counts = example(construct)
    assert_proved(write, text, document, counts, engine)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", range(12))
def test_random_logics_and_scenes(write, seed, engine):
    text, logic, document, bound, referring = general_problem(seed, 300)
    assert_proved(write, text, document, list(map(len, referring.values())), engine)
    listed = enumerate_forms(document, bound, logic=logic, engine=engine)
    assert {from_tree(logic, form.tree) for form in listed} == set().union(*referring.values())


@pytest.mark.parametrize(
    ("document", "text", "version"),
    [
        ({}, "extends boolean. def f(P, x) = P(x). op g[P: property] : c = { x | f(P, x) }.", 2),
        ({}, "extends boolean. op g : c = { x | red(x) }.", 3),
        ({"relations": {"amid": [["a", "a", "b"]]}}, "extends boolean.", 3),
    ],
)
def test_only_a_new_construct_needs_version_3(write, document, text, version):
    domain = {"objects": {"a": {"hue": "red"}, "b": {}}, "target": "a"} | document
    certificate = certify(domain, 2, logic=write("mine.logic", text))
    assert certificate
    assert json.loads(certificate.text)["version"] == version
