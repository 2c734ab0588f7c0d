"""The front, and shortest forms with errors, against the naive oracle."""

import random
from dataclasses import replace
from functools import cache

import pytest

import naive_logic
import random_logics
from random_arities import general_problem
from refasp import InputError, load_domain, load_logic, shortest_forms
from refasp.api.fits import best_fits
from refasp.api.logics import as_problem
from refasp.core.domain.points import all_points
from refasp.readings.values import assignments, bank
from refasp.readings.values.fitting import beam, front, search

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

# The cups of one kind disagree, so one error is forced.
CUPS = """id,size,colour,target
a,tall,red,1
b,tall,red,1
c,tall,red,0
d,tall,blue,0
e,low,red,0
f,low,red,0
g,tall,blue,0
"""


@pytest.fixture(params=["bank", "goals", "beam"])
def method(request, monkeypatch):
    """Small domains would be answered from the bank, before the beam had begun."""
    if request.param != "bank":
        for name in ("FREE_WORK", "BANK_SHARE", "FEW_PAIRS"):
            monkeypatch.setattr(search, name, 0)
        monkeypatch.setattr(search, "FEW_VALUES", 3)
    if request.param == "beam":
        monkeypatch.setattr(front, "_PATIENT_WORK", -(10**6))


@cache
def trial(seed):
    """A random logic and domain with random labels, and its least complexity for each value."""
    general = seed % 2
    _, logic, document, bound, _ = (
        general_problem(seed, 300) if general else random_logics.problem(seed)
    )
    domain, rng = as_problem(document, logic).domain, random.Random(seed)
    points = all_points(domain, domain.target_arity)
    labels = {each: rng.choice("yyynnn?") for each in points} | {rng.choice(points): "y"}
    target, unlabelled = (frozenset(x for x in points if labels[x] == each) for each in "y?")
    table = {x: size for x, (size, _) in naive_logic.shortest(logic, document, bound).items()}
    return replace(domain, target=target, unlabelled=unlabelled), logic, bound, table


def naive_front(domain, table):
    found = []
    for size, errors in sorted(
        (n, len((x ^ domain.target) - domain.unlabelled)) for x, n in table.items()
    ):
        if not found or errors < found[-1][1]:
            found.append((size, errors))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_front_of_a_random_logic(seed, method):
    domain, logic, bound, table = trial(seed)
    found, expected = best_fits(domain, bound, logic=logic), naive_front(domain, table)
    assert [(each.complexity, each.errors) for each in found] == expected
    assert (found.stopped, all(each.optimal for each in found)) == (None, True)
    for size, errors in expected:
        lenient = shortest_forms(domain, logic=logic, errors=errors, max_complexity=bound)
        assert (lenient.complexity, lenient.errors, lenient.minimal) == (size, errors, True)


@cache
def shipped_trial(name, bound):
    rng, names = random.Random(name), [f"o{n}" for n in range(14)]
    document = {
        "objects": {x: {key: "1" for key in "abc" if rng.random() < 0.5} for x in names},
        "relations": {"on": [rng.sample(names, 2) for _ in range(10)]},
    }
    table = naive_logic.shortest(load_logic(name), document, bound)
    domains = [load_domain(document | {"target": rng.sample(names, n)}) for n in (3, 6, 7)]
    return domains, {value: size for value, (size, _) in table.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "bound"), [("alc", 5), ("genx", 6), ("boolean", 3)])
def test_the_front_of_a_shipped_logic(name, bound, method):
    domains, table = shipped_trial(name, bound)
    for domain in domains:
        found = best_fits(domain, bound, logic=name)
        assert [(each.complexity, each.errors) for each in found] == naive_front(domain, table)


def test_it_ends_at_the_floor(run, write):
    done = run("fit", write("cups.csv", CUPS), "--logic", "boolean", "--wrong", "--format", "json")
    keys = "complexity", "errors", "false_positives", "false_negatives", "optimal"
    assert [each["errors"] for each in done.records] == [3, 1]
    assert [done.records[-1][key] for key in keys] == [2, 1, 1, 0, True]
    assert (done.records[-1]["wrongly_included"], done.status) == (["c"], 0)
    assert "the classes force 1 error" in done.err


def test_it_ends_where_the_logic_has_no_more_values():
    found = best_fits(load_domain("cubes", target=["o2"]), logic="el")
    assert (found.fits[-1].errors, found.floor, found.stopped) == (1, 0, None)


def test_a_logic_with_no_form_has_no_front(run):
    assert run("fit", "cubes", "--without", "the,every,a")[:2] == (1, "")


def parity(variables):
    rows = {
        f"r{n}": {f"v{k}": "1" for k in range(variables) if n >> k & 1} for n in range(2**variables)
    }
    return {"objects": rows, "target": [name for name, row in rows.items() if len(row) % 2]}


def test_past_the_proof_come_better_forms_without_one(monkeypatch):
    monkeypatch.setattr(front, "MAX_COMPLEXITY", 2)
    monkeypatch.setattr(beam, "MAX_WIDTH", 1)
    given = []
    found = best_fits(parity(3), logic="boolean", on_fit=given.append)
    assert "stops at complexity 2" in found.stopped
    assert given == [each for each in found if each.optimal] == [found.fits[0]]
    assert found.fits[-1].errors < found.fits[0].errors == 4


def test_an_operator_that_was_too_large_ends_the_proof(monkeypatch):
    monkeypatch.setattr(beam, "MAX_WIDTH", 1)
    monkeypatch.setattr(assignments, "MAX_ASSIGNMENTS", 1)
    found = best_fits("kitchen", logic="alc")
    assert (found.proved, "without=" in found.stopped) == (1, True)
    assert not any(each.optimal for each in found if each.complexity > 1)


def test_a_full_bank_ends_the_proof(monkeypatch):
    monkeypatch.setattr(bank, "MAX_LEVEL_WORK", 7000)
    monkeypatch.setattr(beam, "MAX_WIDTH", 1)
    assert "too many values" in best_fits(parity(4), logic="boolean").stopped


def test_the_time_limit_gives_status_3(run, write):
    done = run("fit", write("p.json", parity(7)), "--logic", "boolean", "--search-limit", 0.2)
    assert (done.status, "--search-limit" in done.err) == (3, True)


def test_shortest_with_errors(run, write):
    path = write("cups.csv", CUPS)
    record = run("shortest", path, "--logic", "boolean", "--errors", 1, "--format", "json").record
    assert (record["complexity"], record["errors"], record["minimal"]) == (2, 1, True)
    done = run("shortest", path, "--logic", "boolean", "--errors", 1, "-M", 1)
    assert (done.status, "up to complexity 1 makes at most 1 error" in done.err) == (1, True)


def test_fewer_errors_than_the_classes_force(run, write):
    path = write("cups.csv", CUPS + "h,low,red,1\n")
    done = run("shortest", path, "--logic", "boolean", "--errors", 1)
    assert (done.status, "no form makes at most 1 error" in done.err) == (1, True)


@pytest.mark.parametrize("command", [["shortest"], ["explain"], ["enumerate", "-M", 2]])
def test_what_cannot_be_named_leads_to_fit(run, write, command):
    # One of the three tall red cups is wrong, and one of the three low red ones.
    done = run(*command, write("cups.csv", CUPS + "h,low,red,1\n"), "--logic", "boolean")
    assert "the classes force 2 errors, and `refasp fit` finds" in done.out + done.err


def test_a_weak_logic_leads_to_fit_though_the_classes_force_nothing():
    obstacle = shortest_forms(load_domain("cubes", target="o2"), logic="el").obstacle
    assert obstacle.forced_errors == 0
    assert str(obstacle).endswith("; best_fits finds the forms with the fewest errors")


def test_the_optimum_is_certified(run, write, tmp_path):
    path, proof = write("cups.csv", CUPS), tmp_path / "proof.json"
    done = run("shortest", path, "--logic", "boolean", "--errors", 1, "--certificate", proof)
    assert (done.status, run("check", proof).status) == (0, 0)


@pytest.mark.parametrize(
    "options", [{"errors": -1}, {"errors": 1, "all_forms": True}, {"errors": 1, "engine": "forest"}]
)
def test_what_does_not_go_with_errors(options):
    with pytest.raises(InputError, match="errors"):
        shortest_forms("cubes", **options)


@pytest.mark.slow
def test_the_plot(run, write, tmp_path):
    run("fit", write("cups.csv", CUPS), "--logic", "boolean", "--plot", tmp_path / "front.svg")
    assert "forced by the classes" in (tmp_path / "front.svg").read_text("utf-8")
