from dataclasses import replace

import pytest
from atlas_scenes import logic, scene

from helpers import CUBES
from refasp import atlas, parse_form
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.atlas import checking, counted, objects
from refasp.questions.atlas.entries import NamedSet
from refasp.questions.atlas.sets import survey_sets
from refasp.questions.shortest.naming import Obstacle

DOMAIN = scene({"objects": CUBES["objects"] | {"o4": {"color": "red"}}})
NOTHING = frozenset()


@pytest.fixture(params=["exact", "residues", "sparse"], autouse=True)
def tables(request, monkeypatch):
    if request.param != "exact":
        monkeypatch.setattr(counted, "MAX_EXACT_ENTRIES", 0)
    if request.param == "sparse":
        monkeypatch.setattr(counted, "MAX_DENSE_ENTRIES", 0)


def check(change=list, without=NOTHING):
    survey = survey_sets(Problem(DOMAIN, GENX), None)
    entries = change(list(survey.entries()))
    return checking.checked(
        replace(survey, entries=entries.__iter__), Problem(DOMAIN, GENX, without), False
    )


def first_with(**fields):
    return lambda entries: [entries[0]._replace(**fields), *entries[1:]]


def test_a_right_atlas_is_confirmed():
    assert (check().confirmed, check().forms) == (True, 8)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda entries: entries[:-1], "has 0 forms of complexity 5, but the counter has 4"),
        (lambda entries: [*entries, entries[0]], "{o3} is there twice"),
        (first_with(shortest_forms=4), "{o3} has 4 forms of complexity 2, but the counter has 3"),
        (first_with(form=parse_form("the(red)", DOMAIN)), "has the value {o1, o2, o4}"),
        (first_with(form=parse_form("the(~red)", DOMAIN)), "has complexity 3, not 2"),
        (first_with(form=parse_form("a(red)", DOMAIN)), "is infelicitous"),
        (first_with(value=frozenset({"o2"})), "{o2} parts objects"),
        (first_with(complexity=3, form=parse_form("the(~red)", DOMAIN)), "the counter has 3"),
    ],
)
def test_a_wrong_one_is_not(change, fault):
    verdict = check(change)
    assert verdict.confirmed is False
    assert fault in "\n".join(verdict.faults)


def test_an_operator_that_was_left_out_is_a_fault():
    assert "not of this logic" in check(without=frozenset({"minus"})).faults[0]


def test_what_the_counter_cannot_reach_is_unknown(monkeypatch):
    for limit in ("MAX_EXACT_ENTRIES", "MAX_DENSE_ENTRIES", "MAX_SPARSE_STEPS"):
        monkeypatch.setattr(counted, limit, 0)
    assert (check().confirmed, check().unchecked) == (
        None,
        ("the sets and counts past complexity 1",),
    )


# Only `over(over(over(floor)))` names the top of the pile, well past the other sets' forms.
PILE = scene(
    {
        "objects": {"p": {"kind": "floor"}, "q": {}, "r": {}, "s": {}},
        "relations": {"on": [["q", "p"], ["r", "q"], ["s", "r"]]},
    }
)
UPWARDS = logic("""sort c. root c. op is[P: category] : c = P.
    op over(A: c) : c = { x | exists y: on(x,y) & A(y) } cost 9.""")


def test_a_false_claim_that_no_more_can_be_named_is_a_fault():
    problem = Problem(PILE, UPWARDS)
    survey = replace(survey_sets(problem, 10), has_more=False, beyond=[])
    verdict = checking.checked(survey, problem, False)
    assert "{s} is said to have no form, but the evaluator has one" in verdict.faults


def test_a_false_claim_that_an_object_has_no_form_is_a_fault(monkeypatch):
    def wrongly(problem):
        return Obstacle("s", "p") if problem.domain.target == {"s"} else None

    monkeypatch.setattr(objects.naming, "simulated", wrongly)
    verdict = atlas(PILE, logic=UPWARDS, objects=True, verify=True).check
    assert verdict.faults == ("{s} is said to have no form, but the evaluator has one",)


@pytest.mark.parametrize("is_by_object", [False, True])
def test_a_claim_that_is_too_large_to_check_is_not_verified(is_by_object, monkeypatch, run):
    options = ["--objects"] if is_by_object else []
    done = run("atlas", "cubes", "--logic", "el", "--verify", *options)
    assert (done.status, "verified: " in done.err) == (0, True)
    monkeypatch.setattr(checking, "MAX_CLOSURE_STEPS", 0)
    done = run("atlas", "cubes", "--logic", "el", "--verify", *options)
    assert (done.status, "verified" in done.err) == (3, False)
    assert "too large to check: that no " in done.err


def test_a_set_beyond_the_bound_needs_a_form():
    problem = Problem(PILE, UPWARDS)
    survey = survey_sets(problem, 10)
    assert checking.checked(survey, problem, False).confirmed
    ((_, form),) = survey.beyond
    wrong = replace(survey, beyond=[NamedSet(frozenset({"p", "s"}), form)])
    assert "has the value {r}" in checking.checked(wrong, problem, False).faults[0]
