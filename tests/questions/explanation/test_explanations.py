import pytest
from hypothesis import given

import naive
from refasp import load_domain, parse_form
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.explanation.reasons import exclusions
from refasp.questions.explanation.repairs import repairs
from refasp.readings.evaluator.membership import Membership
from strategies import documents, trees


def explain(run, *arguments):
    outcome = run("explain", *arguments, "--format", "json")
    assert outcome.status == (not outcome.record["listed"])
    return outcome.record


@pytest.mark.parametrize(
    ("form", "options", "reason"),
    [
        ("the(red)", [], "extra {o2}: λx.red(x) includes it"),
        ("the(red & cube) + the(blue)", [], "extra {o3}: λx.blue(x) includes it"),
        ("the(cube & ~red)", [], "missing {o1}: λx.¬red(x) lacks it"),
        ("the(red) - the(cube)", [], "missing {o1}: λx.cube(x) includes it, and is ruled out"),
        ("the(red & cube & card(2))", [], "felicity rule 3 fails at λx.cardinality_2(x) ∧ red"),
        ("a(red) - the(~cube)", [], "felicity rule 2 fails at 𝒜(λx.red(x))"),
        ("the(red & cube) - the(red & blue)", [], "felicity rule 1 fails at ι(λx.blue(x) ∧ red"),
        ("the(red & cube & cube)", ["-M", 4], "its complexity is 5, and M is 4"),
        ("the(red & cube & ~color:green)", [], "color:green is outside the vocabulary"),
        ("the(cube & ~blue)", ["--without", "not"], "`not` is outside the vocabulary"),
        ("red & cube", [], "it is a predicate"),
    ],
)
def test_the_reason_and_the_subform_responsible(run, form, options, reason):
    assert any(reason in each["text"] for each in explain(run, "cubes", form, *options)["reasons"])


def test_a_form_that_is_listed_in_another_order(run):
    outcome = run("explain", "cubes", "the(cube & (sg & red))")
    assert outcome.status == 0
    assert outcome.lines[1].endswith("canonical form: ι(λx.red(x) ∧ cube(x))")


@pytest.mark.parametrize(
    ("domain", "wrong", "right"),
    [
        ("cubes", "the(red)", "the(red & cube)"),
        ("cubes", "the(red | cube)", "the(red & cube)"),
        ("cubes", "the(blue & cube)", "the(~blue & cube)"),
        ("cubes", "the(blue) - the(cube)", "the(cube) - the(blue)"),
        ("cubes", "the(red & cube & card(3))", "the(red & cube & card(1))"),
        ("cubes", "the(red & cube & blue)", "the(red & cube)"),
        ("cubes", "red & cube", "a(red & cube)"),
        ("kitchen", "the(cup & on(a(shelf)))", "the(cup & on(a(table)))"),
    ],
)
def test_the_nearest_forms(run, domain, wrong, right):
    nearest = [each["tree"] for each in explain(run, domain, wrong)["nearest"]]
    assert parse_form(right, load_domain(domain)).tree in nearest


@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.slow
@given(documents(), trees(depth=2))
def test_there_is_a_reason_exactly_when_the_form_is_not_in_z(document, tree):
    scene, z = naive.Scene(document), Membership(Problem(load_domain(document), GENX))
    form = parse_form(tree)
    reasons = [each for each in exclusions(form, z, None, repr) if each.kind != "vocabulary"]
    assert naive.refers(naive.from_tree(tree), scene) == (not reasons)
    assert all(naive.refers(naive.from_tree(each.tree), scene) for each in repairs(form, z, None))


def test_cannot_be_named_and_needs_more_are_different_answers(run):
    twins = run("explain", "twins", "--format", "json")
    assert (twins.status, twins.record["nameable"], twins.record["pair"]) == (
        1,
        False,
        ["b1", "b2"],
    )
    assert twins.record["classes"] == [["b1", "b2"], ["box1", "box2", "box3"]]
    kitchen = run("explain", "kitchen", "-M", 5)
    assert "can be named" in kitchen.out
    assert "needs complexity 6, more than M = 5" in kitchen.out
    assert (kitchen.status, run("explain", "kitchen").status) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["genx", "rerank"])
def test_a_model_s_rank_is_that_of_generate(run, model):
    third = run("generate", "cubes", "--model", model, "--format", "json").records[2]
    record = run("explain", "cubes", third["form"], "--model", model, "--format", "json").record
    assert (record["rank"], record["probability"]) == (3, pytest.approx(third["probability"]))


def test_the_level_at_which_a_form_was_pruned(run):
    form = "the(~~~~~~red & cube)"
    record = run("explain", "cubes", form, "--model", "genx", "--format", "json").record
    assert (record["listed"], record["rank"]) == (True, None)
    assert 1 < record["level"] == record["pruned"]["complexity"] <= record["complexity"]
    assert f"at level {record['level']}" in run("explain", "cubes", form, "--model", "genx").out
