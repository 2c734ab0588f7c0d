"""Irredundant forms against their definition, and targets that cannot be named."""

import pytest
from hypothesis import given, settings

import naive
from helpers import grid
from refasp import load_domain, parse_form
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.listing.engines import Enumerator
from refasp.questions.listing.pruning import Pruner, irredundant_forms
from refasp.readings.evaluator.evaluator import Evaluator
from strategies import documents, withouts

SETS = ("the", "every", "a", "union", "minus")


def is_irredundant(form, evaluator):
    return Pruner(evaluator).is_irredundant(form)


def descendants(form):
    return [each for child in naive.children(form) for each in (child, *descendants(child))]


def one_step(form):
    """The definition of a pruning, word for word."""
    yield from (each for each in descendants(form) if (each[0] in SETS) == (form[0] in SETS))
    is_unordered = form[0] in ("and", "or", "union")
    for index, part in enumerate(form):
        if isinstance(part, tuple):
            before, after = form[:index], form[index + 1 :]
            if is_unordered:
                yield (*before, *after) if len(form) > 3 else (*before, *after)[1]
            for pruned in one_step(part):
                whole = (*before, pruned, *after)
                yield naive.joined(form[0], whole[1:]) if is_unordered else whole


def can_be_pruned(form, scene):
    reached, pending = set(), [form]
    for each in pending:
        new = set(one_step(each)) - reached
        reached |= new
        pending += new
    return any(naive.refers(each, scene) for each in reached)


@pytest.mark.slow
@settings(max_examples=25)
@given(documents(), withouts)
def test_irredundant_forms_are_those_of_the_definition(document, without):
    domain, scene = load_domain(document), naive.Scene(document)
    z = set().union(*naive.referring(document, 6, without).values())
    expected = {form for form in z if not can_be_pruned(form, scene)}
    for engine in ("forest", "models"):
        enumerator = Enumerator(Problem(domain, GENX, without), engine, bound=6)
        found = [naive.from_tree(form.tree) for form in irredundant_forms(enumerator, 6)]
        assert sorted(found, key=repr) == sorted(expected, key=repr)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cubes", "kitchen"])
def test_the_bans_of_lean_lose_nothing_in_larger_forms(run, name):
    lean = run("enumerate", name, "-M", 9, "--irredundant")
    whole = run("enumerate", name, "-M", 9, "--irredundant", "--engine", "forest")
    assert sorted(lean.lines) == sorted(whole.lines)
    assert len(lean.lines) > 20


def test_one_pruning_is_not_enough():
    domain = load_domain("cubes")
    assert not is_irredundant(parse_form("the(~~(red & cube))", domain), Evaluator(domain, GENX))
    twice = parse_form("the(equal(a(red)) & card(2)) - the(~cube)", domain)
    assert not is_irredundant(twice, Evaluator(domain, GENX))


def test_shortest_stops_at_once_on_a_target_that_cannot_be_named(run):
    twins = run("shortest", "twins")
    assert (twins.status, twins.out) == (1, "")
    assert "b1" in twins.err
    assert run("shortest", "cubes", "--target", "o2").status == 0
    outcome = run("shortest", "cubes", "--target", "o2", "--without", "not,minus")
    assert outcome.status == 1
    assert "includes o2 includes o1" in outcome.err


@pytest.mark.slow
def test_shortest_that_is_cut_off_is_unknown(run, write):
    path = write("grid.json", grid(7, [f"r{n}c{n * 3 % 7}" for n in range(7)]))
    for command in ("shortest", "explain"):
        outcome = run(command, path, "--search-limit", 0.5)
        assert outcome.status == 3
        assert "unknown" in outcome.err
