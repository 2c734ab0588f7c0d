"""The bound from needed leaves, and the two ways to a short form."""

from dataclasses import replace
from itertools import pairwise

import pytest

import naive_logic
from random_logics import problem
from refasp import load_logic, shortest_forms
from refasp.api.logics import as_problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.shortest.leaves import least_complexity
from refasp.readings.evaluator.membership import Membership
from refasp.readings.values.compiled import compiled
from refasp.readings.values.fitting.shortening import Shortening

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")


def recipes(spices, depth):
    """Only one shelf leads, in so many steps, to a jar that lacks no spice."""
    objects, pairs = {}, []
    for shelf in range(spices + 1):
        way = [f"s{shelf}_{step}" for step in range(depth + 1)]
        objects |= {name: {} for name in way}
        objects[way[-1]] = {"spice": [f"k{n}" for n in range(spices) if n != shelf]}
        pairs += map(list, pairwise(way))
    *others, full = (f"s{shelf}_0" for shelf in range(spices + 1))
    relations = {"holds": pairs} if pairs else {}
    return {"objects": objects, "relations": relations, "target": [full], "distractors": others}


@pytest.mark.parametrize("depth", [0, 1, 3])
@pytest.mark.parametrize("name", ["el", "alc"])
def test_the_bound_is_the_leaves_their_joins_and_the_steps(name, depth):
    assert least_complexity(as_problem(recipes(5, depth), name)) == 5 + 4 + depth


@pytest.mark.parametrize(
    ("operator", "bound"),
    [
        ("op two[P: category, Q: category] : c = { x | P(x) & Q(x) }.", 1),
        ("op with[P: category](A: c) : c = { x | P(x) & A(x) }.", 1),
        ("op named : c = { x | k1(x) & k2(x) }.", 1),
        ("op like[D: attribute](A: c) : c = { x | exists y: A(y) & D(x) = D(y) }.", 1),
        ("op all(A: c, B: c, C: c) : c = { x | A(x) & B(x) & C(x) }.", 3 + 1 + 2),
        ("op far(A: c) : c = { x | exists y: A(y) }.", 3 + 2),
        (
            "op hop(A: c) : c = { x | exists y: holds(x,y) & exists z: holds(y,z) & A(z) }.",
            3 + 2 + 1,
        ),
    ],
)
def test_the_bound_claims_less_of_a_stronger_logic(operator, bound):
    logic = load_logic(text=f"extends el. {operator}")
    assert least_complexity(as_problem(recipes(3, 2), logic)) == bound
    assert shortest_forms(recipes(3, 2), logic=logic).complexity >= bound


@pytest.mark.parametrize("seed", range(8))
def test_no_form_of_a_random_logic_is_below_the_bound(seed):
    _, logic, document, bound, _ = problem(seed)
    given = as_problem(document, logic)
    for value, (size, _) in list(naive_logic.shortest(logic, document, bound).items())[-6:]:
        domain = replace(given.domain, target=value, unlabelled=frozenset())
        assert least_complexity(replace(given, domain=domain)) <= size


@pytest.mark.slow
@pytest.mark.parametrize("name", ["el", "alc"])
def test_a_long_conjunction_is_proved_shortest(name):
    found = shortest_forms(recipes(16, 3), logic=name)
    assert (found.complexity, found.minimal) == (16 + 15 + 3, True)


@pytest.mark.parametrize("way", ["beam", "fragment"])
def test_each_way_finds_the_conjunction(way):
    given = as_problem(recipes(4, 2), "alc")
    partitions = classes_by_arity(given)
    shortening = Shortening(compiled(given, partitions), partitions, None)
    if way == "beam":
        shortening.by_beam(10**8, least=9)
    else:
        shortening.by_fragment(1)
        assert shortening.best is None
        shortening.by_fragment(10**8)
    assert shortening.best in Membership(given)
    assert shortening.best.complexity == 4 + 3 + 2
