import pytest
from hypothesis import given, settings

import naive
from helpers import CUBES
from refasp import evaluate_form, load_domain, load_logic, parse_form
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.explanation.reasons import genx_rule
from refasp.readings.evaluator.evaluator import Evaluator
from strategies import documents, trees

DOMAIN = load_domain(CUBES | {"relations": {"on": [["o1", "o2"], ["o3", "o1"]]}})


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@settings(max_examples=300)
@given(documents(), trees())
def test_agrees_with_the_naive_evaluator(document, tree):
    result = evaluate_form(load_domain(document), tree)
    scene, form = naive.Scene(document), naive.from_tree(tree)
    assert result.value == naive.value(form, scene)
    assert result.felicitous == naive.felicitous(form, scene)
    assert result.refers == naive.refers(form, scene)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("the(red)", []),
        ("the(cube) - the(cube)", []),
        ("the(red & blue)", [1]),
        ("the(~equal(the(red & blue)))", [1]),
        ("a(red)", [2]),
        ("a(blue)", []),
        ("the(on(a(red)))", []),
        ("the(on(a(red) + a(cube)))", []),
        ("the(on(a(red) - a(blue)))", [2]),
        ("the(red & card(2))", []),
        ("the(red & card(1))", [3]),
        ("the(red & card(2) & card(2))", [3]),
        ("the(card(3))", [3]),
        ("the(red | card(3))", [3]),
        ("the((red & card(2)) & cube)", [3]),
        ("card(3)", [3]),
    ],
)
def test_felicity_rules(text, rules):
    assert [
        genx_rule(fault)[0]
        for fault in Evaluator(DOMAIN, load_logic()).faults(parse_form(text, DOMAIN))
    ] == rules


@pytest.mark.parametrize(
    ("text", "agrees"),
    [
        ("the(red & plu)", True),
        ("the(red & sg)", False),
        ("the(blue & sg)", True),
        ("the(blue & plu)", False),
        ("every(red & sg)", True),
        ("every(red & plu)", False),
        ("the(on(a(red & sg)) & plu)", True),
        ("every(on(the(red & sg)) & sg)", False),
        ("the((red & plu) | (blue & sg))", True),
        ("the((red & plu) & cube)", True),
    ],
)
def test_agreement_is_judged_as_written(text, agrees):
    result = evaluate_form(DOMAIN, text)
    assert (result.agrees, result.felicitous) == (agrees, True)


def test_a_predicate_does_not_refer():
    result = evaluate_form(DOMAIN, "red & cube")
    assert (result.value, result.refers) == ({"o1"}, False)


def test_only_the_kinds_of_successors_separate_objects():
    assert classes(Problem(load_domain("twins"), GENX)) == [{"b1", "b2"}, {"box1", "box2", "box3"}]


def test_a_cycle_is_one_class_and_a_chain_is_not():
    objects = {name: {} for name in "abcde"}
    pairs = [["a", "b"], ["b", "a"], ["c", "d"], ["d", "e"]]
    domain = load_domain({"objects": objects, "relations": {"r": pairs}, "target": "a"})
    assert classes(Problem(domain, GENX)) == [{"a", "b"}, {"c"}, {"d"}, {"e"}]
