"""The choice of an engine, answers at a limit, and what cannot be named in any logic."""

import json
import random
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from helpers import CUBES, grid
from naive_logic import from_tree
from random_arities import general_problem
from refasp import InputError, LimitError, check_certificate, load_domain, load_logic, parse_form
from refasp.api.shortest import shortest_forms
from refasp.core.problem import Problem
from refasp.questions.shortest import naming
from refasp.questions.shortest.fragment import positive_fragment
from refasp.questions.shortest.products import simulated_product
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.readings.values import assignments, bank, shortest
from refasp.support import jobs

PARITY = {
    "objects": {
        f"o{n}": {key: f"{key}{n >> at & 1}" for at, key in enumerate("abc")} for n in range(8)
    },
    "target": ["o0", "o3", "o5", "o6"],
}
SCATTERED = grid(9, [f"r{n}c{n * 4 % 9}" for n in range(9)])


def chain(length, target):
    names = [f"o{n}" for n in range(length)]
    pairs = list(map(list, pairwise(names)))
    return {"objects": {name: {} for name in names}, "relations": {"on": pairs}, "target": target}


def test_a_small_domain_starts_no_process(run, write, monkeypatch):
    monkeypatch.setattr(jobs, "_in_child", None)
    assert run("shortest", write("cubes.json", CUBES)).err == "the least complexity is 4\n"


def test_parity_needs_a_long_form(run, write):
    outcome = run("shortest", write("parity.json", PARITY), "--format", "json")
    record = outcome.record
    assert (outcome.status, record["complexity"], record["lower_bound"]) == (0, 18, 18)
    assert record["minimal"] is True


@pytest.mark.slow
@pytest.mark.parametrize("logic", ["genx", "alc", "natural"])
def test_every_engine_and_the_command_give_the_same_forms(run, logic):
    options = {"all_forms": True, "logic": logic}
    lists = [
        list(shortest_forms("kitchen", engine=x, **options)) for x in ("models", "forest", "wide")
    ]
    records = run("shortest", "kitchen", "--all", "--logic", logic, "--format", "json").records
    assert lists[0] == lists[1] == lists[2]
    assert [record["tree"] for record in records] == [form.tree for form in lists[0]] != []


@pytest.mark.parametrize("engine", ["models", "wide"])
def test_none_up_to_a_bound_is_no(run, engine):
    found = shortest_forms(CUBES, max_complexity=3, engine=engine)
    assert (list(found), found.lower_bound, found.minimal, found.obstacle) == ([], 4, False, None)
    outcome = run("shortest", "cubes", "-M", 3, "--engine", engine)
    assert (outcome.status, outcome.out, outcome.err) == (
        1,
        "",
        "no form up to complexity 3 refers\n",
    )
    assert shortest_forms(CUBES, max_complexity=4, engine=engine).minimal


@pytest.mark.slow
@pytest.mark.parametrize("logic", ["genx", "alc"])
def test_at_a_limit_the_best_form_so_far_is_given(run, write, monkeypatch, tmp_path, logic):
    monkeypatch.setattr(bank, "MAX_LEVEL_WORK", 10**5)
    path, proof = write("grid.json", SCATTERED), tmp_path / "proof.json"
    outcome = run("shortest", path, "--logic", logic, "--format", "json", "--certificate", proof)
    record, domain = outcome.record, load_domain(SCATTERED)
    assert (outcome.status, record["minimal"]) == (3, False)
    assert 4 < record["lower_bound"] < record["complexity"]
    form = parse_form(json.dumps(record["tree"]), domain, logic=logic)
    assert Evaluator(domain, load_logic(logic)).refers(form)
    assert "the least complexity is unknown" in outcome.err
    assert not proof.exists()


@pytest.mark.slow
def test_a_form_past_the_bound_is_not_given(monkeypatch):
    monkeypatch.setattr(bank, "MAX_LEVEL_WORK", 10**5)
    with pytest.raises(LimitError, match="no form below complexity"):
        shortest_forms(SCATTERED, logic="alc", max_complexity=20)


def test_a_form_that_does_not_refer_is_never_returned(monkeypatch):
    monkeypatch.setattr(shortest.ValueSearch, "one", lambda *_: parse_form("the(color:red)"))
    with pytest.raises(AssertionError, match="does not refer"):
        shortest_forms(CUBES, engine="wide")


def test_an_unknown_engine_is_bad_input():
    with pytest.raises(InputError, match="no engine 'quick'"):
        shortest_forms(CUBES, engine="quick")


def test_a_certificate_is_confirmed_against_the_domain(run, tmp_path):
    path = tmp_path / "proof.json"
    assert run("shortest", "kitchen", "--logic", "alc", "--certificate", path).status == 0
    assert check_certificate(path, "kitchen").confirmed


def test_a_first_form_is_built_where_the_shortest_is_far():
    rng = random.Random(0)
    document = chain(20, [f"o{n}" for n in range(20) if rng.random() < 0.5])
    for name in ("genx", "alc", "natural"):
        assert naming.obstacle(Problem(load_domain(document), load_logic(name))) is None


@pytest.mark.parametrize(
    ("logic", "document", "reason"),
    [
        ("alc", {"objects": {"a": {}, "b": {}}, "target": ["a"]}, "no form tells a"),
        ("el", CUBES | {"target": ["o2"]}, "includes o2 includes o1"),
        ("el", chain(300, ["o5"]), "includes o5 includes o0"),
        # No distractor simulates either member, but one has all that they share.
        (
            "el",
            {"objects": {"a": {"c": "red"}, "b": {"c": "blue"}, "d": {}}, "target": ["a", "b"]},
            "includes a and b includes d",
        ),
    ],
)
def test_cannot_be_named_comes_with_its_proof(logic, document, reason):
    assert reason in str(naming.obstacle(Problem(load_domain(document), load_logic(logic))))
    found = shortest_forms(document, logic=logic)
    assert (list(found), reason in str(found.obstacle)) == ([], True)


@pytest.mark.slow
@pytest.mark.parametrize("converse", ["", "| converse"])
def test_products_tell_exactly_what_a_conjunctive_logic_cannot_name(converse):
    logic = load_logic(
        text=f"extends el. op some[R: relation {converse}](A: c) : c = "
        "{ x | exists y: R(x,y) & A(y) }."
    )
    rng, names, proved = random.Random(1), list("abcde"), 0
    for _ in range(6):
        objects = {name: {"c": rng.choice("rb"), "s": rng.choice("xyz")} for name in names}
        relations = {"on": [rng.sample(names, 2) for _ in range(6)]}
        scene = load_domain({"objects": objects, "relations": relations, "target": ["a"]})
        for target in (*combinations(names, 2), *combinations(names, 3)):
            domain = replace(scene, target=frozenset(target))
            search = shortest.ValueSearch(
                Problem(domain, logic), {1: [frozenset(x) for x in names]}
            )
            is_proved = bool(simulated_product(domain, positive_fragment(Problem(domain, logic))))
            assert search.can_name() is not is_proved
            proved += is_proved
    assert 0 < proved < 120


@pytest.mark.parametrize(
    "extra",
    [
        "op or(c...) : c = union.",
        "op either(A: c, B: c) : c = { x | ~A(x) -> B(x) }.",
        "op by(A: c, B: c) : c = { x | exists y: on(x,y) & (A(y) | B(y)) }.",
    ],
)
def test_products_say_nothing_of_a_logic_with_a_choice(extra):
    objects = {"a": {"c": "red"}, "b": {"c": "blue"}, "d": {}}
    loops = {"on": [[name, name] for name in objects]}
    domain = load_domain({"objects": objects, "relations": loops, "target": ["a", "b"]})
    assert simulated_product(domain, positive_fragment(Problem(domain, load_logic("el"))))
    assert naming.obstacle(Problem(domain, load_logic(text=f"extends el. {extra}"))) is None


@pytest.mark.slow
def test_a_large_table_can_be_searched_by_its_measures():
    objects = {f"o{n}": {"kind": "ab"[n % 2], "size": str(n * 7 % 2503)} for n in range(2500)}
    largest = sorted(list(objects)[::2], key=lambda name: -int(objects[name]["size"]))[:3]
    found = shortest_forms({"objects": objects, "target": largest}, logic="natural")
    assert (found.complexity, found.minimal) == (3, True)


def test_a_description_gets_a_noun_where_that_costs_nothing():
    objects = {"a": {"type": "cat"}, "b": {"type": "cat"}, "c": {"type": "mat"}}
    document = {"objects": objects, "relations": {"on": [["a", "c"]]}, "target": ["a"]}
    assert str(*shortest_forms(document)) == "ι(λx.on(x, ι(λy.mat(y))))"
    # Nothing is presupposed here, and the more general concept stays.
    assert str(*shortest_forms(document, logic="alc")) == "∃on.⊤"


def test_an_unlabelled_twin_is_no_obstacle():
    objects = {"a": {"c": "red"}, "b": {"c": "red"}, "d": {}}
    for logic in ("genx", "el"):
        assert shortest_forms({"objects": objects, "target": ["a"]}, logic=logic).obstacle
        assert shortest_forms(
            {"objects": objects, "target": ["a"], "distractors": ["d"]}, logic=logic
        ).minimal


def test_without_a_proof_it_is_unknown(monkeypatch):
    monkeypatch.setattr(naming, "MAX_NAMING_WORK", 10**5)
    logic = load_logic(
        text="""sort c. root c. op is[P: property] : c = P.
        op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } commutative."""
    )
    with pytest.raises(LimitError, match="unknown"):
        naming.obstacle(Problem(load_domain(grid(9)), logic))


def test_an_operator_past_a_limit_leaves_a_form_but_no_false_minimum(monkeypatch):
    monkeypatch.setattr(assignments, "MAX_ASSIGNMENTS", 8)
    logic = load_logic(
        text="""extends el. op tallest(A: c) : c =
            { x | A(x) & forall y: A(y) -> height(x) >= height(y) }."""
    )
    objects = {name: {**held, "height": name[1]} for name, held in CUBES["objects"].items()}
    found = shortest_forms(CUBES | {"objects": objects}, logic=logic)
    assert (found.complexity, found.lower_bound, found.minimal) == (3, 2, False)
    assert "without='tallest'" in found.stopped
    assert shortest_forms({"objects": objects, "target": ["o3"]}, logic=logic).minimal
    with pytest.raises(LimitError, match="tallest"):  # tallest(red) refers
        shortest_forms({"objects": objects, "target": ["o2"]}, logic=logic)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.parametrize("seed", range(15))
def test_the_shortest_forms_of_any_arity_are_the_oracles(seed):
    _, logic, document, _, referring = general_problem(seed, budget=300)
    found = shortest_forms(document, logic=logic, all_forms=True)
    expected = next(forms for forms in referring.values() if forms)
    assert {from_tree(logic, form.tree) for form in found} == set(expected)


def test_the_limit_covers_the_evaluators_check(monkeypatch):
    def check_for_ever(*_):
        while True:
            jobs.check_clock()

    monkeypatch.setattr(Evaluator, "refers", check_for_ever)
    with pytest.raises(LimitError, match="unknown"):
        shortest_forms(CUBES, search_limit=0.2)
