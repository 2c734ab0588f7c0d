"""The wide engine against generate-and-filter and the counter, in random logics and domains."""

import random
from dataclasses import replace

import pytest

import naive_logic
from random_logics import problem
from refasp import count_forms, load_domain, load_logic
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes, classes_by_arity
from refasp.questions.listing.engines import Enumerator
from refasp.questions.listing.tally import Tally
from refasp.questions.shortest.naming import obstacle
from refasp.readings.evaluator.membership import Membership
from refasp.readings.values import groups, matching, quantifiers, rows, samples, search
from refasp.readings.values.shortest import ValueSearch

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

# Each has something that the usual logics lack, and that a shortcut could overlook.
ODD_LOGICS = {
    "only a mark makes a one-child node": """sort p, e. root e. op is[P: property] : p = P.
        op not(A: p) : p = { x | ~A(x) }. op all(p...) : e = intersection cost 2 each.
        mark n[N: 1..size](A: all) if #A = N.""",
    "only a repeated child changes the sort": """sort p, e. root e. op is[P: property] : p = P.
        op not(A: p) : p = { x | ~A(x) }. op any(p...) : e = union cost 0.""",
    "a child may not have its parent's name": """sort p, e. root e. op is[P: property] : p = P.
        op join(A: p) : p = { x | ~A(x) }. op not(A: p) : p = { x | ~A(x) } cost 3.
        op join(p...) : e = intersection.""",
    "a commutative pair with a label": """sort c. root c. op is[P: property] : c = P.
        op xor[N: 1..2](A: c, B: c) : c = { x | A(x) <-> ~B(x) } commutative.""",
    "what is not related": """sort c. root c. op is[P: property] : c = P.
        op or(c...) : c = union. op not(A: c) : c = { x | ~A(x) }.
        op all[R: relation | converse](A: c) : c = { x | forall y: A(y) -> R(x,y) }.""",
    "integers that outgrow a count, and one that does not": """extends el.
        op few[N: 0..9, K: 1..6](A: c) : c = { x | #{ y | on(x,y) & A(y) } + K < N }.
        op above[N: 1..4](A: c) : c = { x | exists y: A(y) & height(y) + 2 > N }.""",
    "measures that some lack, or share": """sort c. root c. op is[P: category] : c = P.
        op not(A: c) : c = { x | ~A(x) }.
        op over[D: measure](A: c) : c = { x | forall y: A(y) -> D(x) > D(y) }.
        op under[D: measure](A: c) : c = { x | exists y: A(y) & D(y) >= D(x) }.
        op second[D: measure](A: c) : c = { x | #{ y | A(y) & ~(D(x) < D(y)) } = 2 }.""",
    "numbers past 64 bits": """sort c. root c. op is[P: category] : c = P.
        op and(c...) : c = intersection.
        op big(A: c) : c = { x | 1e30 * #A + 1e-30 * height(x) > 2e30 + 1e-30 }.""",
}
SCENE = {
    "objects": {
        "o1": {"color": "red", "shape": "cube", "height": "1"},
        "o2": {"color": "red", "height": "1.5"},
        "o3": {"color": "blue", "shape": "cube", "height": "1.5"},
        "o4": {},
    },
    "relations": {"on": [["o1", "o2"], ["o1", "o3"], ["o2", "o1"], ["o4", "o3"], ["o2", "o2"]]},
    "target": ["o1"],
}


@pytest.fixture(params=["bank", "goals"])
def method(request, monkeypatch):
    """With no bank to speak of, the search from the goal does the work, as for large batches."""
    if request.param == "goals":
        monkeypatch.setattr(search, "FREE_WORK", 0)
        monkeypatch.setattr(search, "BANK_SHARE", 0)
        monkeypatch.setattr(matching, "_FEW_PAIRS", 4)
        monkeypatch.setattr(matching, "_FEW_ROWS", 1)
        monkeypatch.setattr(rows, "_FEW_BITS", 32)
        monkeypatch.setattr(groups, "_FEW_ENTRIES", 0)
        monkeypatch.setattr(quantifiers, "MAX_PLAIN_LINES", 0)


def assert_shortest(domain, logic, bound, expected):
    """`expected` is the least complexity and how many forms have it, or None."""
    question = Problem(domain, logic)
    finder, z = ValueSearch(question, classes_by_arity(question)), Membership(question)
    form = next(filter(None, map(finder.one, range(1, bound + 1))), None)
    assert (form is None) == (expected is None)
    if form:
        forms = finder.every(form.complexity)
        assert (form.complexity, len(set(forms))) == expected
        assert form in forms
        assert all(each in z and each.complexity == form.complexity for each in forms)
    built = finder.some_form()
    assert built is None or built in z


def least_that_fits(table, domain):
    fitting = [
        x
        for value, x in table.items()
        if domain.target <= value <= domain.target | domain.unlabelled
    ]
    least = min((size for size, _ in fitting), default=None)
    return (least, sum(count for size, count in fitting if size == least)) if fitting else None


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_shortest_forms_in_a_random_logic(seed, method):
    _, logic, document, bound, _ = problem(seed)
    table, rng = naive_logic.shortest(logic, document, bound), random.Random(seed)
    scene = load_domain(document)
    hardest = max(filter(None, table), key=lambda value: (table[value], sorted(value)))
    for target in (hardest, frozenset(rng.sample(scene.objects, 1))):
        unlabelled = frozenset(x for x in scene.objects if x not in target and rng.random() < 0.2)
        domain = replace(scene, target=target, unlabelled=unlabelled)
        expected = least_that_fits(table, domain)
        assert_shortest(domain, logic, bound, expected)
        assert not (expected and obstacle(Problem(domain, logic)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_listing_in_a_random_logic(seed, method):
    _, logic, document, bound, referring = problem(seed)
    enumerator = Enumerator(Problem(load_domain(document), logic), "wide", bound=bound)
    for size in range(1, bound + 1):
        trees = [naive_logic.from_tree(logic, form.tree) for form in enumerator.forms(size)]
        assert len(trees) == len(set(trees))
        assert set(trees) == referring.get(size, set())


@pytest.mark.slow
@pytest.mark.parametrize("name", ODD_LOGICS)
def test_an_odd_logic(name, method):
    logic, scene = load_logic(text=ODD_LOGICS[name]), load_domain(SCENE)
    bound = 3 if name.startswith("integers") else 5  # its 58 labels would swamp the oracle
    table = naive_logic.shortest(logic, SCENE, bound)
    assert len(table) > 3
    for value in filter(None, table):
        assert_shortest(replace(scene, target=value), logic, bound, table[value])
    domain = replace(scene, target=max(filter(None, table), key=lambda x: (table[x], sorted(x))))
    forest = Enumerator(Problem(domain, logic), "wide", bound=bound).forest(bound)
    assert Tally(forest).total == count_forms(domain, bound, logic=logic)[bound]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["genx", "alc", "alcq", "natural", "boolean"])
@pytest.mark.parametrize("free_work", [10**4, 10**6])
def test_deep_forms_are_as_many_as_the_counter_says(name, free_work, monkeypatch):
    monkeypatch.setattr(search, "FREE_WORK", free_work)
    rng, logic = random.Random(name), load_logic(name)
    objects = {
        f"o{n}": {key: str(n >> at & 1) + key for at, key in enumerate("abc")} for n in range(8)
    }
    pairs = [rng.sample(sorted(objects), 2) for _ in range(4)]
    domain = load_domain(
        {"objects": objects, "relations": {"on": pairs}, "target": ["o0", "o3", "o5"]}
    )
    counts = count_forms(domain, 13, logic=logic)
    assert_shortest(domain, logic, 13, min(each for each in counts.items() if each[1]))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "bound"), [("genx", 7), ("alc", 5)])
def test_values_of_several_words(name, bound, method):
    rng, logic = random.Random(0), load_logic(name)
    names = [f"o{n}" for n in range(150)]
    objects = {each: {"color": rng.choice(["red", "blue"])} for each in names}
    pairs = [rng.sample(names, 2) for _ in range(300)]
    red = {each for each in names if objects[each]["color"] == "red"}
    target = sorted({x for x, y in pairs if y in red} - red)
    domain = load_domain({"objects": objects, "relations": {"on": pairs}, "target": target})
    assert len(classes(Problem(domain, logic))) > 64
    counts = count_forms(domain, bound, logic=logic)
    assert_shortest(domain, logic, bound, min(each for each in counts.items() if each[1]))
    assert (
        Tally(Enumerator(Problem(domain, logic), bound=bound).forest(bound)).total == counts[bound]
    )


@pytest.mark.parametrize("name", ["genx", "boolean", "unique"])
def test_a_sample_of_a_table_gives_the_answer_for_all_of_it(name, monkeypatch):
    monkeypatch.setattr(samples, "MIN_SAMPLED_CLASSES", 1)
    monkeypatch.setattr(samples, "_FIRST_OF_EACH_KIND", 1)
    # Here a form may fit the sample and be infelicitous.
    unique = "extends genx. drop every. op the(A: p) : e, landmark = A if #A = 1."
    logic, rng = load_logic(text=unique) if name == "unique" else load_logic(name), random.Random(1)
    objects = {f"o{n}": {"row": f"r{n % 3}", "column": f"c{n // 3}"} for n in range(9)}
    for size in (1, 2, 3, 5):
        domain = load_domain({"objects": objects, "target": rng.sample(sorted(objects), size)})
        counts = count_forms(domain, 11, logic=logic)
        assert_shortest(domain, logic, 11, min((x for x in counts.items() if x[1]), default=None))
