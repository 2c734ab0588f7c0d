"""A checker that misreads any construct rejects some true certificate."""

from functools import cache

import pytest
from constructs import CONSTRUCTS, example

from mutation import mutants, survivors
from refasp.api.certificates import certify_counts
from refasp.api.logics import as_problem
from refasp.readings.checker import formulas, semantics, setting, syntax
from refasp.readings.checker.claims import confirm

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning"),
]

# A mutant that never stops runs out of these.
STEPS = 1_000_000
READINGS = [
    (semantics, "CaseBatch.felicitous"),
    (semantics, "CaseBatch.holds"),
    (semantics, "CaseBatch.atom_holds"),
    (semantics, "CaseBatch.is_fact"),
    (semantics, "CaseBatch.reachable"),
    (semantics, "CaseBatch.amounts"),
    (semantics, "CaseBatch.tally"),
    (semantics, "CaseBatch.size_within"),
    (setting, "SceneSpan.bit"),
    (setting, "Setting.values_held"),
    (setting, "Setting.shared_names"),
    (formulas, "FormulaParser.quantified"),
    (formulas, "FormulaParser.closure"),
    (formulas, "FormulaParser.sum"),
    (syntax, "negation"),
]
# Tests that only choose between two ways to the same number.
HARMLESS = ("=> not body[0] == 'in'", "len(bits) ** 2")


@cache
def certificates():
    return [
        certify_counts(as_problem(document, logic), counts, engine="wide").text
        for _, logic, document, counts in map(example, CONSTRUCTS)
    ]


@pytest.mark.parametrize(("module", "name"), READINGS, ids=[name for _, name in READINGS])
def test_each_mutant_rejects_a_true_certificate(module, name):
    texts = certificates()
    # What is spent bears only on the limit.
    candidates = [each for each in mutants(module, name) if ".spend(" not in each.line]
    left = survivors(candidates, lambda: all(confirm(x, steps=STEPS) for x in texts))
    assert [each for each in left if not any(test in each for test in HARMLESS)] == []
