"""The wide engine on truth values, pairs and several scenes, against the naive oracle."""

import random
from functools import cache

import pytest

import naive_logic
from random_arities import general_problem
from refasp import LimitError, load_logic
from refasp.api.logics import as_problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.listing.tally import Tally
from refasp.readings.evaluator.membership import Membership
from refasp.readings.values import assignments, quantifiers, search
from refasp.readings.values.bank import Bank
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.listing import Grower
from refasp.readings.values.shortest import ValueSearch
from refasp.readings.values.world import NumberedWorld

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

RELATIONS = """sort r: pairs. sort c. root r.
    op is[P: category] : c = P.
    op base[R: relation] : r = R.
    op such(A: r, B: c) : r = { x, y | A(x,y) & B(y) }.
    op then(A: r, B: r) : r = { x, y | exists z: A(x,z) & B(z,y) }."""
SETS = "sort c. root c. op is[P: category] : c = P. op not(A: c) : c = { x | ~A(x) }."
# Each has a shape that one of the compiler's quick ways takes, or nearly takes.
SHAPES = {
    "a residual": RELATIONS + "op over(A: r, B: r) : r = { x, y | forall z: A(y,z) -> B(x,z) }.",
    "a chain with more beside it": RELATIONS
    + """op via[O: object](A: r) : r =
        { x, y | exists z: A(z,x) & x != y & ~A(O,z) & ~on(y,z) }.""",
    "no chain": RELATIONS + "op f(A: r) : r = { x, y | exists z: A(x,z) & (A(z,y) | A(y,x)) }.",
    "a chain of what is only measured": SETS
    + """op gap(A: c) : c = { x | exists y: A(y) &
        exists z: height(x) < height(z) & height(z) <= height(y) & ~A(z) }.""",
    "closures": RELATIONS
    + "op plus(A: r) : r = { x, y | A+(y,x) }. op star(A: r) : r = { x, y | A*(x,y) & ~on+(x,y) }.",
    "counted pairs": SETS + "op f(A: c) : c = { x | #{ y, z | on(z,y) & A(z) & x != y } > 1 }.",
    "a step behind a quantifier": SETS
    + """op f(A: c) : c = { x | exists y, z: amid(z,x,y) & A(y) }.
        op g(A: c) : c = { x | exists y: A(y) & exists x: on(x,y) }.
        op h(A: c) : c = { x | exists y: A(y) & forall z: on(x,y) & on(z,y) | z = z }.""",
    "remainders": SETS
    + """op f[N: 2..3](A: c) : c = { x | height(x) - 2 * #{ y | A(y) & on(x,y) } mod N < #A }.
        op g[N: 1..5](A: c) : c = { x | A(x) & #A + N mod 3 = 0 }.
        op h(A: c) : c = { x | 1e30 * #A + height(x) mod 7 > 2.5 }.""",
    "a remainder in a mark": """sort p, e. root e. op is[P: category] : p = P.
        op all(p...) : e = intersection.
        mark m[N: 2..3, K: 0..1](A: all) if #A + size mod N = K.""",
    "shared values": SETS
    + """op like[D: attribute](A: c) : c = { x | exists y: A(y) & x != y & D(x) = D(y) }.
        op unlike[D: attribute](A: c) : c = { x | exists y: A(y) & D(x) != D(y) }.""",
}
FIRST = {
    "objects": {
        "a": {"color": ["red", "blue"], "height": "1"},
        "b": {"color": "red", "height": "2.5"},
        "c": {"height": "2.50"},
        "d": {"color": "blue", "height": "4"},
    },
    "relations": {
        "on": [["a", "b"], ["b", "c"], ["c", "b"], ["d", "a"]],
        "amid": [["a", "b", "c"], ["d", "d", "a"]],
    },
}
SECOND = {
    "objects": {"b": {"color": "blue", "height": "1"}, "e": {"color": "red", "height": "4"}},
    "relations": {"on": [["e", "b"]]},
}


@pytest.fixture(params=["bank", "goals"])
def method(request, monkeypatch):
    if request.param == "goals":
        monkeypatch.setattr(search, "FREE_WORK", 0)
        monkeypatch.setattr(search, "BANK_SHARE", 0)
        monkeypatch.setattr(quantifiers, "MAX_PLAIN_LINES", 0)


def assert_lists_and_finds(problem, counts):
    """`counts` has the size of Z at each complexity from 1."""
    partitions, z = classes_by_arity(problem), Membership(problem)
    grower, finder = Grower(problem, partitions), ValueSearch(problem, partitions)
    sizes = range(1, len(counts) + 1)
    assert [Tally(grower.grow(size)).total for size in sizes] == counts
    form = next(filter(None, map(finder.one, sizes)), None)
    least = next((size for size in sizes if counts[size - 1]), None)
    assert (form and form.complexity) == least
    if form:
        forms = finder.every(least)
        assert len(forms) == counts[least - 1]
        assert all(each in z for each in (form, *forms))
    built = finder.some_form()
    assert built is None or built in z


trial = cache(lambda seed: general_problem(seed, budget=300))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(9))
def test_a_random_logic(seed, method):
    _, logic, document, _, referring = trial(seed)
    assert_lists_and_finds(as_problem(document, logic), list(map(len, referring.values())))


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("document", [FIRST, {"scenes": {"s": FIRST, "r": SECOND}}], ids="12")
def test_the_values_of_a_shape(name, document, method):
    logic = load_logic(text=SHAPES[name])
    problem = as_problem(document, logic, require_target=False)
    world = NumberedWorld(problem, classes_by_arity(problem))
    root, bank = ShortestRules(world).root, Bank()
    found = {x: size for size in (1, 2, 3) for x in world.root_space.values(bank.rows(root, size))}
    assert found == {x: size for x, (size, _) in naive_logic.shortest(logic, document, 3).items()}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a residual", "closures", "remainders"])
def test_goals_go_down_through_a_shape(name, method):
    logic = load_logic(text=SHAPES[name])
    table = naive_logic.shortest(logic, FIRST, 3)
    for value in sorted(filter(None, table), key=lambda x: (table[x], sorted(x)))[-3:]:
        document = FIRST | {"target": [x if isinstance(x, str) else list(x) for x in value]}
        counts = map(len, naive_logic.referring(logic, document, 3).values())
        assert_lists_and_finds(as_problem(document, logic), list(counts))


def family(people):
    rng = random.Random(people)
    objects = {f"p{n}": {"sex": rng.choice(["female", "male"])} for n in range(people)}
    parents = [[f"p{n}", f"p{rng.randrange(n)}"] for n in range(1, people)]
    return {"objects": objects, "relations": {"parent": parents}}


def grandmothers(document):
    parent = dict(document["relations"]["parent"])
    pairs = ((x, parent[y]) for x, y in parent.items() if y in parent)
    return [[x, y] for x, y in pairs if document["objects"][y]["sex"] == "female"]


def test_values_of_different_lengths(method):
    """A set of pairs takes several words here, and a set of objects one."""
    document, logic = family(14), load_logic(text=RELATIONS)
    document["target"] = grandmothers(document)
    counts = [len(each) for each in naive_logic.referring(logic, document, 5).values()]
    assert counts[-1]
    assert_lists_and_finds(as_problem(document, logic), counts)


def test_composition_needs_no_line_for_each_triple(monkeypatch):
    document, logic = family(50), load_logic(text=RELATIONS)
    problem = as_problem(document | {"target": grandmothers(document)}, logic)
    monkeypatch.setattr(assignments, "MAX_ASSIGNMENTS", 50**2)
    monkeypatch.setattr(quantifiers, "MAX_PLAIN_LINES", 50**2)
    finder = ValueSearch(problem, classes_by_arity(problem))
    assert next(filter(None, map(finder.one, range(1, 6)))) in Membership(problem)


def test_a_closure_that_is_too_large_leaves_the_answer_unknown(monkeypatch):
    logic = load_logic(text=SETS + "op f(A: c) : c = { x | exists y: on+(x,y) & A(y) }.")
    problem = as_problem(FIRST | {"target": ["b"]}, logic)
    monkeypatch.setattr(assignments, "MAX_ASSIGNMENTS", 5)
    finder = ValueSearch(problem, classes_by_arity(problem))
    assert finder.can_name() is None
    with pytest.raises(LimitError, match="f has a quantifier or a closure over more than 5"):
        finder.one(2)
