"""Gradients against finite differences, and the measures against worked examples."""

from collections import Counter
from dataclasses import replace
from math import log

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array
from scipy.special import log_expit

from refasp import load_domain, parse_form
from refasp.core.logic.default import GENX
from refasp.core.logic.genx import OBJECT, make
from refasp.core.problem import Problem
from refasp.speakers.corpora import sources
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density import voa
from refasp.speakers.density.fitting import ObservedChoices, probabilities
from refasp.speakers.density.genx.learning import (
    GenxLearner,
    TrainingScene,
    global_gradient,
    pruning_gradient,
)
from refasp.speakers.density.genx.model import Genx
from refasp.speakers.density.ranking import rank
from refasp.speakers.density.settings import GenxSettings
from refasp.speakers.experiments.density_metrics import measure, paired_interval, totals


def test_the_global_gradient_is_that_of_the_log_likelihood(corpus):
    example = sources.read(str(corpus), GENX)[0]
    model = replace(GenxLearner([example], GenxSettings(bound=4), 0).untrained(), widths=(999,) * 4)
    scene, random = TrainingScene(example, model.space, 4), np.random.default_rng(0)
    theta, direction = random.normal(size=(2, len(model.space))) / 3
    forms = model.candidates(example.problem, None)

    def likelihood(weights):
        moved = Genx(model.space, weights, model.pruning, model.widths)
        shares = dict(rank(moved, example.problem, forms))
        return sum(n * log(shares[form]) for form, n in example.counts.items()) / 16

    slope = (likelihood(theta + 1e-3 * direction) - likelihood(theta - 1e-3 * direction)) / 2e-3
    gradient = global_gradient(theta, scene, scene.search(model))
    assert abs(slope) > 0.01
    assert gradient @ direction == pytest.approx(slope, rel=1e-3)


@pytest.mark.parametrize(("wanted", "unwanted"), [(3, 20), (0, 5), (4, 0)])
def test_the_pruning_gradient_is_that_of_the_balanced_log_likelihood(wanted, unwanted):
    random = np.random.default_rng(0)
    rows, weights = random.random((wanted + unwanted, 9)) < 0.4, random.normal(size=9)
    rows[:, 0] = False

    def objective(point):
        parts = log_expit(rows[:wanted] @ point), log_expit(-(rows[wanted:] @ point))
        return sum(part.mean() for part in parts if len(part))

    gradient = pruning_gradient(weights, rows[:wanted], rows[wanted:])
    assert gradient == pytest.approx(approx_fprime(weights, objective), abs=1e-5)


def test_the_fitted_loss_has_the_gradient_that_it_claims():
    random = np.random.default_rng(0)
    counts, offsets = random.integers(0, 4, 12) * 1.0, random.normal(size=12)
    choices = ObservedChoices(
        csr_array(random.normal(size=(12, 5))), np.array([4, 1, 7]), counts, offsets
    )
    weights = random.normal(size=5)
    expected = approx_fprime(weights, lambda point: choices.loss(point, 2)[0])
    assert choices.loss(weights, 2)[1] == pytest.approx(expected, abs=1e-4)
    assert choices.loss(choices.fit(2), 2)[1] == pytest.approx(0, abs=0.02)


def test_the_first_step_of_figure_3_by_hand():
    domain = load_domain("cubes", target=["o3"])
    example = Example(
        "cubes", Problem(domain, GENX), "", Counter([parse_form("the(blue)", domain)])
    )
    learner = GenxLearner([example], GenxSettings(bound=2, epochs=1), 0)
    (model,) = learner.epochs(learner.untrained())
    index, rate = model.space.index, 0.25 / (1 + 0.02 * (1 + 1 * 1))
    # The label has ι, and at first the three determiners are equally likely.
    assert model.theta[index["head", "the"]] == pytest.approx(rate * (1 - 1 / 3))
    # At level 1, D⁺ is blue, and D⁻ is red, cube and object.
    assert model.pruning[0, index["head", "color:"]] == pytest.approx(rate * (0.5 - 0.5 / 3))


def test_large_scores_do_not_overflow():
    assert probabilities(np.array([1e4, 1e4 + log(3)])) == pytest.approx([0.25, 0.75])


def test_the_measures_on_a_worked_example():
    a, b, c, d = (make("is", (), ("p", name)) for name in "abcd")
    scene = measure([(a, 0.5), (b, 0.3), (d, 0.2)], Counter({a: 4, b: 4, c: 2}))
    error = 100 * (0.1 + 0.1 + 0.2 + 0.2) / 2
    assert totals([scene]) == pytest.approx([error, 80, 200 / 3, 100, log(0.15) / 2, 80])
    nothing = measure([], Counter({a: 30}))
    assert totals([scene, nothing])[:4] == pytest.approx([(error + 100) / 2, 20, 50, 50])


def test_only_500_forms_count_as_produced():
    forms = [make("is", (), ("p", str(number))) for number in range(501)]
    scene = measure([(form, 1 / 501) for form in forms], Counter(forms[-2:]))
    assert totals([scene])[[1, 2, 5]] == pytest.approx([50, 50, 100])


def test_the_bootstrap_is_paired_and_draws_whole_groups():
    random = np.random.default_rng(0)
    one = np.stack([random.uniform(0, 100, (400, 1)), np.ones((400, 1))], axis=-1)
    groups = [str(number) for number in range(400)]
    assert paired_interval(one + np.array([3, 0]), one, groups, 0) == pytest.approx(3)
    zero = one * [0, 1]
    (low,), (high,) = paired_interval(one, zero, groups, 0)
    assert high - low == pytest.approx(2 * 1.96 * one[:, 0, 0].std() / 20, rel=0.05)
    copies = [np.repeat(each, 4, axis=0) for each in (one, zero, np.array(groups))]
    assert paired_interval(*copies, 0).ravel() == pytest.approx([low, high])


def test_voa_gives_the_worked_probabilities():
    objects = {"x": {"color": "red", "shape": "cube", "type": "toy"}, "y": {"color": "red"}}
    domain = load_domain({"objects": objects, "target": ["x"]})
    model = voa.Voa({"color": 0.9, "shape": 0.5}, ("color", "shape"), 4)
    red, cube = (parse_form(word, domain) for word in ("red", "cube"))
    expected = {(red,): 0.7875, (red, cube): 0.1125, (cube,): 0.05, (): 0.05}
    assert model.choices(domain) == pytest.approx(expected)
    assert [share for _, share in model.ranked(domain)] == pytest.approx([9 / 13, 4 / 13])


def test_voa_turns_to_the_attributes_that_tell_a_rival_apart():
    domain = load_domain({"objects": {"x": {"color": "red"}, "y": {}}, "target": ["x"]})
    chances = voa.Voa({"color": 0.0, "object": 1.0}, ("object", "color"), 5).choices(domain)
    assert chances[parse_form("red", domain), OBJECT] == pytest.approx(1 / 5)
