"""Explanations of truth values, of pairs, and in several scenes."""

import itertools
import random

import pytest

from naive_logic import Oracle, from_tree
from random_arities import general_problem
from refasp import LimitError, evaluate_form, explain, load_logic, parse_form

SENTENCES = load_logic(
    text="""sort s: truth. sort c. root s.
    op is[P: property] : c = P.
    op some(A: c) : s = { exists x: A(x) }.
    op the(A: c, B: c) : s = { forall x: A(x) -> B(x) } if #A = 1.
    op not(A: s) : s = { ~A }.
    op and(s...) : s = intersection."""
)
KIN = load_logic(
    text="""sort r: pairs. root r.
    op base[R: relation] : r = R.
    op inverse(A: r) : r = { x, y | A(y,x) }.
    op or(r...) : r = union."""
)
FAMILY = {
    "objects": {"ann": {}, "bo": {}, "cy": {}},
    "relations": {"parent": [["ann", "bo"]], "friend": [["bo", "cy"]]},
    "target": [["bo", "ann"]],
}


def scene(colours, target):
    return {
        "objects": {f"o{n}": {"colour": x} for n, x in enumerate(colours.split())},
        "target": target,
    }


TRAYS = {"scenes": {"s1": scene("red blue", True), "s2": scene("red red", False)}}


def texts(*arguments, **options):
    return [reason.text for reason in explain(*arguments, **options).reasons]


def test_a_sentence_is_blamed_in_the_scenes_where_it_is_wrong():
    assert texts(TRAYS, "some(red)", logic=SENTENCES) == [
        "it should be false in {s2}: some(red) is true there"
    ]
    why = explain(TRAYS, "some(red) & ~some(blue)", logic=SENTENCES)
    assert (why.extra, why.missing, why.arity) == ({"s2"}, {"s1"}, 0)
    assert "it should be true in {s1}: some(blue) is true there" in why.reasons[-1].text


def test_a_sentence_in_one_scene(run, write):
    logic = write("s.logic", "sort s: truth. root s. op all[P: property] : s = { forall x: P(x) }.")
    arguments = ["explain", write("d.json", scene("red blue", True)), "all[red]", "--logic", logic]
    assert run(*arguments).lines[1] == "  it should be true: all[colour, red] is false"
    assert run(*arguments, "--format", "json").record["value"] is False


def test_felicity_names_the_scene_where_it_fails():
    (*_, reason) = texts(TRAYS, "the(red, blue)", logic=SENTENCES)
    assert reason.endswith("in the scene s2: `the` needs #A = 1, and A is {s2/o0, s2/o1}, B is {}")


def test_pairs_are_blamed_and_repaired():
    why = explain(FAMILY, "inverse(base[parent]) | base[friend]", logic=KIN)
    assert [each.text for each in why.reasons] == ["extra {(bo, cy)}: base[friend] includes it"]
    assert why.nearest[0] == parse_form("inverse(base[parent])", logic=KIN)


def test_a_form_of_another_arity_has_no_extra_points():
    why = explain(TRAYS, "red", logic=SENTENCES)
    assert ([each.kind for each in why.reasons], why.extra, why.arity) == (["type"], set(), 1)


def test_the_classes_and_the_obstacle_are_of_scenes():
    trays = {"scenes": {"a": scene("red blue", True), "b": scene("blue red", False)}}
    why = explain(trays, logic=SENTENCES)
    assert (why.classes, why.obstacle[:3]) == (({"a", "b"},), ("a", "b", True))


def test_each_node_of_a_trace_has_its_arity():
    trace = evaluate_form(TRAYS, "some(blue)", logic=SENTENCES).trace
    assert (trace.arity, trace.children[0].arity) == (0, 1)


def test_the_limit_covers_the_evaluator():
    body = " & ".join(f"{x} != {y}" for x, y in itertools.combinations("xabcde", 2))
    logic = load_logic(
        text=f"extends alc. op slow(A: c) : c = {{ x | exists a, b, c, d, e: ~({body} -> A(e)) }}."
    )
    domain = {"objects": {f"o{n}": {} for n in range(60)}, "target": ["o1"]}
    with pytest.raises(LimitError, match=r"stopped after 0\.2 s"):
        explain(domain, "slow(top)", logic=logic, search_limit=0.2)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.parametrize("seed", range(9))
def test_reasons_and_repairs_agree_with_the_oracle(seed):
    _, logic, document, bound, referring = general_problem(seed, budget=300)
    oracle, listed = Oracle(logic, document), set().union(*referring.values())
    trees = list(itertools.chain(*(oracle.forms(logic.root, n) for n in range(1, bound + 1))))
    for tree in random.Random(seed).choices(sorted(trees, key=repr), k=4):
        why = explain(document, parse_form(tree, logic=logic), logic=logic, max_complexity=bound)
        assert why.listed == (tree in listed)
        assert {from_tree(logic, each.tree) for each in why.nearest} <= listed
