"""minimal.lp without any one rule gives a description that is wrong, or not the least."""

from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from encoding_mutants import mutants, remove
from refasp import load_domain
from refasp.readings.asp.models.gardent import descriptions

KEYS = [(name, name) for name in "pqr"]
# It only breaks a symmetry: a description with such a disjunct is never the least.
HARMLESS = ":- covered(X), leads(X)."


def holds(description, held):
    return any(all((key in held) == sign for key, sign in part) for part in description)


def cost(description):
    literals = [literal for part in description for literal in part]
    return len(literals), len(description), sum(not sign for _, sign in literals)


@cache
def cases():
    """Random parts of a truth table, each with its least cost by trying every description."""
    signs = product([None, True, False], repeat=3)
    parts = [[(k, s) for k, s in zip(KEYS, each, strict=True) if s is not None] for each in signs]
    ranked = sorted((each for n in (1, 2, 3) for each in combinations(parts, n)), key=cost)
    # ¬p ∧ ¬q has as many literals as r ∨ s, and fewer disjuncts.
    tie = [{(name, name)} for name in "rspq"], [True, True, False, False], (2, 1, 2)
    random, found = Random(0), [tie]
    for _ in range(150):
        size = random.randint(3, 7)
        rows = random.sample([set(x) for n in range(4) for x in combinations(KEYS, n)], size)
        wanted = [True] * random.randint(1, min(size - 1, 3))
        wanted += [False] * (size - len(wanted))
        best = next(each for each in ranked if [holds(each, row) for row in rows] == wanted)
        found.append((rows, wanted, cost(best)))
    return found


def is_right(rows, wanted, least):
    objects = {f"o{n}": dict(row) for n, row in enumerate(rows)}
    names = list(objects)
    document = {"objects": objects, "values": dict(KEYS), "target": names[: sum(wanted)]}
    *_, best = [[], *descriptions(load_domain(document), names[sum(wanted) :])]
    return [holds(best, row) for row in rows] == wanted and cost(best) == least


def test_the_encoding_as_it_is_finds_the_least():
    assert all(is_right(*case) for case in cases())


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rule"), mutants("minimal.lp"))
def test_the_encoding_without_one_rule_is_caught(name, rule, monkeypatch):
    remove(monkeypatch, name, rule)
    assert all(is_right(*case) for case in cases()) == (rule == HARMLESS)
