"""The naive oracle is held to the check figures, and the random logics to their promises."""

import itertools
import random
from collections import Counter

import pytest

import naive_logic
import random_logics
from helpers import CHECK_FIGURES, CUBES, STACK
from refasp.api.logics import load_logic

UNIQUE = "extends genx. op the(A: p) : e, landmark = A if #A = 1."
XOR = "extends boolean. op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } cost 0 commutative."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "document", "counts"),
    [
        ("extends genx.", CUBES, [0, *CHECK_FIGURES["cubes"][0][:6]]),
        ("extends genx.", STACK, [0, *CHECK_FIGURES["stack"][0][:7]]),
        ("extends genx.", CUBES | {"distractors": ["o3"]}, [0, 2, 2, 19, 84, 337]),
        (UNIQUE, CUBES, [0, 0, 0, 3, 18, 87]),
        (UNIQUE, STACK, [0, 0, 0, 6, 0, 72, 69]),
        ("extends alc.", CUBES, [0, 0, 1, 1, 13, 24, 182]),
        ("extends alc.", STACK, [0, 1, 4, 18, 80, 365, 1704]),
        ("extends boolean.", CUBES, [0, 2, 16, 183, 2188]),
        (XOR, CUBES, [0, 6, 60, 1767]),
    ],
)
def test_the_oracle_gives_the_check_figures(text, document, counts):
    found = naive_logic.referring(load_logic(text=text), document, len(counts))
    assert [len(trees) for trees in found.values()] == counts


def test_the_oracle_gives_the_least_complexities_of_truth_functions():
    rows = itertools.product("01", repeat=3)
    table = {"objects": {"".join(row): dict(zip("pqr", row, strict=True)) for row in rows}}
    least = naive_logic.shortest(load_logic("boolean"), table, 4)
    assert Counter(n for n, _ in least.values()) == {1: 6, 2: 26, 3: 64, 4: 30}


def test_only_unordered_children_are_sorted():
    red, blue = ["is", "color", "red"], ["is", "color", "blue"]
    tree = ["minus", ["the", ["or", red, blue]], ["a", red]]
    expected = ("minus", ("the", ("or", tuple(blue), tuple(red))), ("a", tuple(red)))
    assert naive_logic.from_tree(load_logic("genx"), tree) == expected


def test_random_logics_load_and_use_every_construct():
    texts = [random_logics.random_logic(random.Random(seed)) for seed in range(120)]
    assert all(random_logics.quietly_loaded(text).declarations for text in texts)
    constructs = [
        "extends", "drop", "mark", "cost 0", "each", "commutative", "converse", "equal", "level(",
        "category", "object", "1..size", "#{", " * ", "C:", "height(", "color:red", "<->",
    ]  # fmt: skip
    assert [each for each in constructs if each not in "".join(texts)] == []
