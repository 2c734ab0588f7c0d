"""The features and the beam, against the paper's example and a plain reference."""

import density_reference as reference
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import naive
from helpers import CUBES, grid
from refasp import load_domain, parse_form
from refasp.core.logic.default import GENX
from refasp.core.logic.genx import canonical
from refasp.core.notation.reader import Reader
from refasp.core.problem import Problem
from refasp.readings.asp.proposals import ClingoProposer
from refasp.speakers.density.features import Interpreter
from refasp.speakers.density.genx.beam import Beam
from refasp.speakers.density.genx.model import Genx, constants
from refasp.speakers.density.genx.proposing import NumpyProposer
from refasp.speakers.density.genx.space import FeatureSpace
from refasp.speakers.density.masks import Masks, head
from refasp.speakers.density.tracing import trace_search
from strategies import documents, trees, withouts


def random_model(domain, widths, seed=0):
    """Its weights are whole numbers, so that scores are exact and ties are common."""
    space = FeatureSpace(sorted({head(*each) for each in constants(domain)}))
    weights = np.random.default_rng(seed).integers(-9, 10, (len(widths) + 1, len(space))) * 1.0
    weights[:, 0] = 0
    return Genx(space, weights[0], weights[1:], widths)


def search(model, domain, without=frozenset(), proposer=NumpyProposer):
    return Beam(model.space, Masks(domain), model.pruning, model.widths, without, proposer)


def test_the_running_example_has_the_features_that_the_paper_lists():
    toys = load_domain("toys")
    form = parse_form("ι(λx.red(x) ∧ object(x) ∧ plu(x))", toys)
    assert form.complexity == 4
    assert Interpreter(Masks(toys)).features(form) == {
        *(("head", name) for name in ("the", "and", "color:", "object")),
        ("bigram", "the", "and"),
        ("bigram", "and", "color:"),
        ("bigram", "and", "object"),
        ("trigram", "the", "and", "color:"),
        ("trigram", "the", "and", "object"),
        ("children", "and", "color:", "object"),
        *(("coverage", name, "SUB") for name in ("the", "and", "color:")),
        ("coverage", "object", "ALL"),
        ("child-coverage", "and", "ALL", "SUB"),
        ("relative-coverage", "and", "SUB-SPR"),
    }


@settings(max_examples=60)
@given(documents(), trees())
def test_any_form_has_the_reference_features(document, tree):
    form = canonical(Reader(None, GENX).read(tree))
    expected = reference.features(naive.from_tree(tree), naive.Scene(document))
    assert Interpreter(Masks(load_domain(document))).features(form) == expected


@pytest.mark.slow
@settings(max_examples=12)
@given(documents(), st.integers(0, 99))
def test_each_level_keeps_the_best_candidates_with_the_reference_features(document, seed):
    domain, scene, width = load_domain(document), naive.Scene(document), 7
    model = random_model(domain, (width,) * 8, seed)
    beam, space, kept = search(model, domain), model.space, []
    for level, (entries, weights) in enumerate(zip(beam.levels, model.pruning, strict=True), 1):
        scores = {
            form: sum(weights[space.index[each]] for each in reference.features(form, scene))
            for form in reference.candidates(kept, level, scene)
        }
        ours = [naive.from_tree(form.tree) for form in beam.forms(entries)]
        assert len(set(ours)) == len(ours)
        assert [scores[form] for form in ours] == sorted(scores.values(), reverse=True)[:width]
        for form, row in zip(ours, beam.chart.rows(entries), strict=True):
            found = {space.features[at] for at in np.flatnonzero(row)} - {()}
            assert found == reference.features(form, scene)
        kept += ours


@settings(max_examples=15)
@given(documents(3), withouts)
def test_a_beam_that_prunes_nothing_finds_all_of_z(document, without):
    domain = load_domain(document)
    beam = search(random_model(domain, (2000,) * 5), domain, without)
    ours = {naive.from_tree(form.tree) for form in beam.forms(beam.referring())}
    assert ours == set().union(*naive.referring(document, 5, without).values())


@pytest.mark.slow
@settings(max_examples=12)
@given(documents(), withouts, st.integers(0, 99))
def test_clingo_and_numpy_give_the_same_beam(document, without, seed):
    domain = load_domain(document)
    model = random_model(domain, (12,) * 9, seed)
    beams = [search(model, domain, without, each) for each in (ClingoProposer, NumpyProposer)]
    assert beams[0].chart.forms == beams[1].chart.forms


def test_more_than_64_objects_keep_their_values():
    document = grid(9, [f"r8c{column}" for column in range(9)])
    domain = load_domain(document)
    beam = search(random_model(domain, (400,) * 4), domain)
    for form, value in zip(beam.chart.forms, beam.chart.values, strict=False):
        members = naive.value(naive.from_tree(form.tree), naive.Scene(document))
        assert value == sum(1 << domain.objects.index(name) for name in members)


@pytest.mark.parametrize(
    ("narrow", "text", "pruned"),
    [
        (1, "the(red & cube)", 1),
        (3, "the(red & cube & object)", 3),
        (4, "the(red & cube & object)", 4),
        (5, "the(red & cube & object)", 5),
        (3, "the(red & cube & card(1))", 3),
        (6, "the(red & cube)", None),
    ],
)
def test_a_form_is_lost_at_the_level_that_has_no_room_for_it(narrow, text, pruned):
    """One level keeps a single form, which a zero model takes from the simplest candidates."""
    domain = load_domain(CUBES)
    space = random_model(domain, ()).space
    widths = tuple(1 if level == narrow else 2000 for level in range(1, 6))
    model = Genx(space, np.zeros(len(space)), np.zeros((5, len(space))), widths)
    found = trace_search(model, Problem(domain, GENX), parse_form(text, domain), None)
    assert found.level == pruned
    assert (found.rank is None) == (pruned is not None)
