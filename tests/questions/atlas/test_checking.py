from dataclasses import replace

import pytest
from atlas_scenes import scene

from helpers import CUBES
from refasp import parse_form
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.atlas import checking
from refasp.questions.atlas.sets import survey_sets

DOMAIN = scene({"objects": CUBES["objects"] | {"o4": {"color": "red"}}})
NOTHING = frozenset()


@pytest.fixture(params=["exact", "residues", "sparse"], autouse=True)
def tables(request, monkeypatch):
    if request.param != "exact":
        monkeypatch.setattr(checking, "MAX_EXACT_ENTRIES", 0)
    if request.param == "sparse":
        monkeypatch.setattr(checking, "MAX_DENSE_ENTRIES", 0)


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
        monkeypatch.setattr(checking, limit, 0)
    assert check().confirmed is None
