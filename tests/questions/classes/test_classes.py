from itertools import pairwise
from random import Random

import pytest

from naive_logic import shortest
from random_logics import problem, random_domain
from refasp import load_domain, load_logic
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

# a sees one thing and b two; c is on itself, and d and e are on each other.
SCENE = {
    "objects": {name: {} for name in "abcdepqr"},
    "relations": {"on": ["ap", "bq", "br", "cc", "de", "ed"]},
    "target": ["a"],
}
SCENE["relations"]["on"] = list(map(list, SCENE["relations"]["on"]))


@pytest.mark.parametrize(
    ("logic", "expected"),
    [
        ("boolean", "abcdepqr"),
        ("alc", "ab cde pqr"),
        ("alcq", "a b cde pqr"),
        ("natural", "a b c de p qr"),
    ],
)
def test_classes_follow_the_logic(logic, expected):
    found = classes(Problem(load_domain(SCENE), load_logic(logic)))
    assert found == list(map(set, expected.split()))


@pytest.mark.parametrize("seed", range(15))
def test_every_value_is_a_union_of_classes(seed):
    logic, random = problem(seed).logic, Random(seed)
    for _ in range(3):
        document = random_domain(random, 6)
        blocks = classes(Problem(load_domain(document, require_target=False), logic))
        for value in shortest(logic, document, min(problem(seed).bound, 3)):
            assert all(block <= value or block.isdisjoint(value) for block in blocks)


def test_a_long_chain_is_all_classes():
    names = [f"o{n}" for n in range(5000)]
    pairs = list(map(list, pairwise(names)))
    document = {
        "objects": {name: {} for name in names},
        "relations": {"r": pairs},
        "target": ["o0"],
    }
    assert len(classes(Problem(load_domain(document), GENX))) == 5000
