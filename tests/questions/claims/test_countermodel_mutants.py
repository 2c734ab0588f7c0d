"""countermodel.lp without any one rule misses a countermodel, or finds a false one."""

import pytest

from encoding_mutants import mutants, remove
from refasp import entails

# A premise, a conclusion, options, and the size of the least countermodel.
CASES = [
    ("(p | q) & ~atleast[2, r](p)", "p & q", {"logic": "alcq"}, 1),
    ("atleast[2, r](p)", "q", {"logic": "alcq"}, 2),
    (
        "p & atleast[2, r](top)",
        "atleast[2, r](p)",
        {"logic": "alcq", "given": [("top", "p")]},
        None,
    ),
    ("is[c, a] & atleast[2, r](top)", "atleast[2, r](~is[c, a])", {"logic": "alcq"}, 2),
    (
        "atleast[2, r](is[c, a] & is[c, b])",
        "bottom",
        {"logic": "alcq", "single_valued": True},
        None,
    ),
    ("atleast[2, r](p & q)", "bottom", {"logic": "alcq"}, 2),
    ("many", "bottom", {"logic": "extends alc. op many : c = { x | size > 1 }."}, 2),
]


def is_right(write, a, b, options, size):
    if "." in options["logic"]:
        options = {"logic": write("mine.logic", options["logic"])}
    try:
        result = entails(a, b, max_objects=2, **options)
    except (AssertionError, ValueError):  # the evaluator rejects it, or it has no witness
        return False
    domain = result.countermodel
    return (domain and len(domain.objects)) == size


def test_the_encoding_as_it_is_finds_the_least(write):
    assert all(is_right(write, *case) for case in CASES)


@pytest.mark.parametrize(("name", "rule"), mutants("countermodel.lp"))
def test_the_encoding_without_one_rule_is_caught(write, name, rule, monkeypatch):
    remove(monkeypatch, name, rule)
    assert not all(is_right(write, *case) for case in CASES)
