"""One mistake must not be able to spoil both a list and the count that proves it."""

import sys
from importlib import import_module

import pytest

from helpers import ROOT
from refasp import Domain, load_domain, load_logic, verify_forms
from refasp.core.problem import Problem
from refasp.questions.listing.engines import ENGINES, Enumerator
from refasp.readings.counter.counter import Counter
from refasp.readings.evaluator.membership import Membership

SCENE = {
    "objects": {"a": {"size": 1}, "b": {"size": 1}, "c": {"size": 2, "color": "red"}, "d": {}},
    "relations": {"on": [["a", "c"], ["b", "d"], ["c", "c"]]},
    "target": ["a"],
    "distractors": ["b", "d"],
}
NOTHING = frozenset()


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


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", ["genx", "natural"])
def test_no_function_is_reached_by_both_the_counter_and_another_reading(name, engine):
    domain, logic = load_domain(SCENE), load_logic(name)

    def list_and_judge():
        z = Membership(Problem(domain, logic))
        assert all(x in z for x in Enumerator(Problem(domain, logic), engine).forms(4))

    counting = functions_reached(lambda: Counter(Problem(domain, logic), 4).counts())
    listing = functions_reached(list_and_judge)
    assert len(counting) > 20 < len(listing)
    # Progress is only shown. `made` builds the leaves that a sample would draw: see below.
    shared = {name for _, name in counting & listing}
    assert shared <= {"note", "track", "made"}


@pytest.mark.parametrize("engine", ["forest", "wide"])
def test_breaking_the_one_shared_function_fails_the_proof(monkeypatch, engine):
    mutated(monkeypatch, "core.logic.forms", "(cost, rank, name, label,", "(cost, rank, name, (),")
    assert not verify_forms(SCENE, 4, engine=engine).verified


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
    monkeypatch.setattr("refasp.questions.listing.engines.classes", lambda *_: merged)
    assert not verify_forms(SCENE, 5, engine=engine, proof=proof).verified


def mutated(monkeypatch, module, old, new):
    """Replace some of a module's source, in the functions and methods that others hold."""
    loaded = import_module(f"refasp.{module}")
    source = (ROOT / "refasp" / f"{module.replace('.', '/')}.py").read_text()
    assert old in source
    namespace = dict(vars(loaded))
    exec(source.replace(old, new, 1), namespace)
    for name, value in vars(loaded).items():
        if getattr(value, "__module__", None) != loaded.__name__:
            if isinstance(value, dict) and name.lstrip("_").isupper():
                monkeypatch.setattr(loaded, name, namespace[name])
        elif isinstance(value, type):
            for key, method in vars(value).items():
                if hasattr(method, "__code__") and method.__code__.co_filename == loaded.__file__:
                    monkeypatch.setattr(method, "__code__", vars(namespace[name])[key].__code__)
        elif hasattr(value, "__code__"):
            monkeypatch.setattr(value, "__code__", namespace[name].__code__)


LOGIC = """sort c. root c.
    op is[P: category] : c = P.
    op only[R: relation](A: c) : c = { x | forall y: R(x,y) -> A(y) } if #A < 3.
    op same[R: relation](A: c) : c = { x | A(x) <-> exists y: R(y,x) & y != x }.
    op below[D: measure](A: c) : c = { x | #{ y | A(y) & D(x) < D(y) } >= 1 }."""
MUTANTS = [
    ("readings.evaluator.tarski", "not left(given) or right(given)", "left(given) or right(given)"),
    ("readings.evaluator.tarski", "left(given) == right(given)", "left(given) != right(given)"),
    ("readings.evaluator.tarski", '"<": operator.lt', '"<": operator.le'),
    ("readings.evaluator.tarski", 'quantifier == "exists"', 'quantifier != "exists"'),
    ("readings.asp.compiler.formulas", "(False, not truth)]", "(False, truth)]"),
    (
        "readings.asp.compiler.formulas",
        "(scope[source], scope[end])",
        "(scope[end], scope[source])",
    ),
    ("readings.asp.compiler.formulas", 'quantifier == "exists"', 'quantifier != "exists"'),
    ("readings.asp.compiler.arithmetic", "1 if total > 0", "1 if total < 0"),
]


@pytest.mark.parametrize(("module", "old", "new"), MUTANTS)
def test_a_mutant_of_one_reading_fails_the_proof(monkeypatch, module, old, new):
    logic = load_logic(text=LOGIC)

    def verdicts():
        pairs = ("ab", "ba", "ac", "ca")
        scenes = (SCENE | {"target": [inside], "distractors": [other]} for inside, other in pairs)
        return [verify_forms(scene, 3, logic=logic).verified for scene in scenes]

    assert all(verdicts())
    mutated(monkeypatch, module, old, new)
    assert not all(verdicts())
