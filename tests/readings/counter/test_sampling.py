from collections import Counter as Multiset
from itertools import islice

import pytest
from scipy.stats import chisquare

import naive
from helpers import CUBES, STACK, grid
from naive_logic import from_tree, referring
from random_logics import problem, quietly_loaded
from refasp import format_form, load_domain
from refasp.api.counting import sample_forms
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.readings.counter import choices, sampling
from refasp.readings.counter.counter import Counter


@pytest.mark.slow
@pytest.mark.parametrize("tables", ["dense", "sparse"])
@pytest.mark.parametrize(
    ("document", "bound", "without"),
    [
        (CUBES, 6, ""),
        (STACK, 7, ""),
        (CUBES, 8, "every a rel not or minus card"),  # repeated children
        (STACK, 10, "every and or not equal minus"),  # unions under a relation
    ],
)
def test_draws_are_uniform_over_z(document, bound, without, tables, monkeypatch):
    if tables == "sparse":
        monkeypatch.setattr(choices, "MAX_SAMPLING_ENTRIES", 0)
    z = set().union(*naive.referring(document, bound, without.split()).values())
    draws = sampling.UniformSampler(
        Counter(Problem(load_domain(document), GENX, frozenset(without.split())), bound)
    ).draws(1)
    seen = Multiset(naive.from_tree(form.tree) for form in islice(draws, 30 * len(z)))
    assert set(seen) == z
    assert 0.001 < chisquare(list(seen.values())).pvalue < 0.999


def test_draws_at_complexity_20_refer_and_follow_the_seed(run):
    first, again, other = (
        run("sample", "cubes", "-M", 20, "-n", 50, "--seed", seed, "--format", "json")
        for seed in (7, 7, 8)
    )
    assert first.out == again.out != other.out
    assert all(naive.refers(naive.from_tree(r["tree"]), naive.Scene(CUBES)) for r in first.records)
    assert sum(record["complexity"] == 20 for record in first.records) > 30


def test_a_wide_domain_and_an_empty_z(run, write):
    assert len(run("sample", write("wide.json", grid(6)), "-M", 5, "-n", 3).lines) == 3
    assert run("sample", "twins", "-M", 9).status == run("sample", "cubes", "-M", 3).status == 1


@pytest.mark.slow
@pytest.mark.parametrize("tables", ["dense", "sparse"])
@pytest.mark.parametrize(
    ("declarations", "bound"),
    [
        ("op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } cost 0 commutative.", 3),
        ("op nor[N: 1..2](A: c, B: c) : c = { x | ~A(x) & ~B(x) } cost 0 commutative.", 3),
        ("op or(c...) : c = union cost 1 each. mark few[N: 1..3](A: or) if #A <= N.", 5),
        ("op with[P: property](A: c) : c = { x | A(x) & P(x) } if #A > 1.", 3),
        ("op but(A: c, B: c, C: c) : c = { x | A(x) & ~B(x) | C(x) } if #A > #B cost 0.", 3),
    ],
)
def test_draws_are_uniform_in_other_logics(declarations, bound, tables, monkeypatch):
    if tables == "sparse":
        monkeypatch.setattr(choices, "MAX_SAMPLING_ENTRIES", 0)
    logic = quietly_loaded("sort c. root c. op is[P: property] : c = P. " + declarations)
    document = CUBES | {"target": ["o2"], "distractors": ["o3"]}
    z = set().union(*referring(logic, document, bound).values())
    sample = sample_forms(load_domain(document), bound, 60 * len(z), logic=logic)
    seen = Multiset(from_tree(logic, form.tree) for form in sample)
    assert set(seen) == z
    assert sample.population == len(z) > 2
    assert chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning")
@pytest.mark.parametrize("seed", range(12))
def test_draws_refer_in_random_logics(seed):
    _, logic, document, bound, z = problem(seed)
    for form in sample_forms(load_domain(document), bound, 20, logic=logic):
        assert from_tree(logic, form.tree) in z[form.complexity]


def test_a_seed_keeps_its_draws():
    """These are the draws of release d83d1f6."""
    sample = sample_forms("cubes", 12, 3, seed=1)
    assert [format_form(form, "cubes", notation="ascii") for form in sample] == [
        "every(equal(a(equal(a(red & cube))) - a(~cube)))",
        "every(red & ~blue & equal(every(red)) & (cube | cube | cube))",
        "the(cube & cube & equal(the(card(2) & cube) - every(blue)))",
    ]
    assert list(sample) == list(sample)


def test_the_command_draws_what_the_function_does(run):
    outcome = run("sample", "cubes", "-M", 9, "-n", 5, "--logic", "alc", "--format", "json")
    forms = sample_forms("cubes", 9, 5, logic="alc")
    assert [record["tree"] for record in outcome.records] == [form.tree for form in forms]
    assert list(sample_forms("twins", 9, 5)) == []
