"""One mistake must not be able to spoil both a list and the count that proves it."""

import ast
import sys

import pytest
from constructs import example

from helpers import ROOT
from mutation import mutants
from refasp import Domain, verify_forms
from refasp.api.logics import as_problem
from refasp.core.logic import forms
from refasp.questions.listing.engines import ENGINES, Enumerator
from refasp.readings.counter.counter import Counter
from refasp.readings.evaluator.membership import Membership

pytestmark = pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning")

SCENE = {
    "objects": {"a": {"size": 1}, "b": {"size": 1}, "c": {"size": 2, "color": "red"}, "d": {}},
    "relations": {"on": [["a", "c"], ["b", "d"], ["c", "c"]]},
    "target": ["a"],
    "distractors": ["b", "d"],
}


def functions_reached(work):
    """The package's functions that some work calls, as their files and qualified names."""
    reached = set()

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_filename.startswith(str(ROOT / "refasp")):
            reached.add((frame.f_code.co_filename, frame.f_code.co_qualname))

    work()  # imports are not work
    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return reached


def problem_of(name):
    if name in ("genx", "natural"):
        return as_problem(SCENE, name)
    _, logic, document, _ = example(name)
    return as_problem(document, logic)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "name",
    ["genx", "natural", "closure of an argument", "agreement", "ternary", "remainder", "truth"],
)
def test_no_function_is_reached_by_both_the_counter_and_another_reading(name, engine):
    problem, bound = problem_of(name), 4 if name in ("genx", "natural") else 3

    def list_and_judge():
        z, enumerator = Membership(problem), Enumerator(problem, engine, bound=bound)
        assert all(form in z for n in range(1, bound + 1) for form in enumerator.forms(n))

    counting = functions_reached(lambda: Counter(problem, bound).counts())
    listing = functions_reached(list_and_judge)
    assert len(counting) > 20 < len(listing)
    # Progress is only shown. `made` builds the leaves that a sample would draw: see below.
    shared = {name for _, name in counting & listing}
    assert shared <= {"note", "track", "made"}


@pytest.mark.parametrize("engine", ["forest", "wide"])
def test_breaking_the_one_shared_function_fails_the_proof(engine):
    def forget_the_label(node):
        return ast.Constant(()) if isinstance(node, ast.Name) and node.id == "label" else None

    with mutants(forms, "made", forget_the_label)[-1]:
        assert not verify_forms(SCENE, 4, engine=engine).verified


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("method", ["edges_from", "properties_of"])
def test_a_broken_helper_of_the_domain_gives_no_false_proof(monkeypatch, method, engine):
    truth = verify_forms(SCENE, 5)
    monkeypatch.setattr(Domain, method, lambda *_: [])
    result = verify_forms(SCENE, 5, engine=engine)
    assert result == truth or not result.verified
    assert any(row.counted for row in truth.rows)


@pytest.mark.parametrize("engine", ["forest", "wide"])
@pytest.mark.parametrize("proof", ["listing", "forest"])
def test_classes_that_are_too_coarse_fail_the_proof(monkeypatch, engine, proof):
    merged = [frozenset("ab"), frozenset("c"), frozenset("d")]
    monkeypatch.setattr("refasp.questions.listing.engines.classes_by_arity", lambda *_: {1: merged})
    assert not verify_forms(SCENE, 5, engine=engine, proof=proof).verified
