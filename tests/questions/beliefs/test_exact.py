"""Learners, speakers and listeners against listing every form with exact fractions."""

import math
import re
from collections import Counter
from fractions import Fraction

import pytest
from scipy.stats import chisquare

import naive_beliefs as naive
from helpers import CUBES
from naive_logic import from_tree
from random_arities import general_problem
from random_logics import quietly_loaded
from refasp import learn, listen, load_domain, load_logic, sample_forms, speak
from refasp.questions.beliefs import witnesses
from refasp.readings.counter import choices

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

WEIGHTED = """sort c. root c.
    op is[P: property] : c = P weight {}.
    op isnt[P: property] : c = {{ x | ~P(x) }} weight {}.
    op and(c...) : c = intersection cost 0 weight {}.
    op or(c...) : c = union cost 0 weight {}."""


def assert_close(found, expected):
    assert found.keys() == expected.keys()
    for key, each in expected.items():
        assert abs(Fraction(found[key]) - each) <= each / 10**9, key


def log_of(fraction):
    return math.log(fraction.numerator) - math.log(fraction.denominator)


def trial_of(seed):
    """Every third logic loses its weights."""
    trial = general_problem(seed, 200)
    text = re.sub(r" weight \S+?( each)?(?=\.\n)", "", trial.text) if seed % 9 < 3 else trial.text
    return quietly_loaded(text), trial.document, trial.bound


@pytest.fixture(params=["dense", "sparse"])
def _tables(request, monkeypatch):
    if request.param == "sparse":
        monkeypatch.setattr(choices, "MAX_SAMPLING_ENTRIES", 0)
        monkeypatch.setattr(witnesses, "_FEW", 0)


def assert_learns(logic, document, bound, noise="0.1"):
    forms, world = naive.prior(logic, document, bound)
    expected, evidence = naive.posterior(forms, world.target, world.distractors, Fraction(noise))
    result = learn(document, bound, logic=logic, noise=float(noise), predict=True)
    assert_close({each.value: each.probability for each in result}, expected)
    assert result.log_evidence == pytest.approx(log_of(evidence), abs=1e-9)
    for each in result:
        assert forms[from_tree(logic, each.form.tree)][0] == each.value
    chances = {each.point: each.probability for each in result.predictions}
    assert_close(chances, {x: sum(p for v, p in expected.items() if x in v) for x in chances})
    return result


@pytest.mark.slow
@pytest.mark.usefixtures("_tables")
@pytest.mark.parametrize("seed", range(27))
def test_the_learner_in_random_logics(seed):
    assert_learns(*trial_of(seed))


@pytest.mark.slow
@pytest.mark.usefixtures("_tables")
@pytest.mark.parametrize("seed", range(27))
def test_speakers_and_listeners_in_random_logics(seed):
    logic, document, bound = trial_of(seed)
    forms, world = naive.prior(logic, document, bound)
    arity, depth, alpha = logic.arities[logic.root], 1 + seed % 2, 1 + seed // 2 % 2
    points = {point: 1 for scene in world.scenes for point in world.points(scene, arity)}
    point = min(world.target)
    target = [point] if point != "" else True
    said = speak(
        load_domain(document, target=target), bound, logic=logic, depth=depth, alpha=alpha, top=25
    )
    expected = naive.speaker(forms, points, depth, alpha)[point]
    found = {from_tree(logic, each.form.tree): each.probability for each in said}
    assert_close(found, {tree: expected[tree] for tree in found})
    best = sorted(expected.values(), reverse=True)[:25]
    assert_close(dict(enumerate(found.values())), dict(enumerate(best)))
    form = said.utterances[-1].form
    heard = listen(document, form, bound, depth=depth, alpha=alpha)
    assert_close(
        dict(heard), naive.listener(forms, points, depth, alpha)[from_tree(logic, form.tree)]
    )


@pytest.mark.slow
@pytest.mark.usefixtures("_tables")
def test_weights_that_differ_by_twenty_orders_of_magnitude():
    logic = load_logic(text=WEIGHTED.format("1", "1e-20", "1e10 each", "3e-20"))
    result = assert_learns(logic, CUBES, 4)
    assert min(each.probability for each in result) < 1e-40


def test_five_hundred_labels_leave_no_probability_at_zero():
    objects = {
        f"o{n}": {"color": ["red", "blue"][n % 2], "size": "big" * (n % 3 == 0) or "small"}
        for n in range(500)
    }
    document = {"objects": objects, "target": [f"o{n}" for n in range(0, 490, 2)]}
    result = assert_learns(load_logic("boolean"), document, 3, "0.01")
    assert 0 < min(each.probability for each in result) < Fraction(1, 10**900)


def test_online_predictions_see_only_earlier_scenes():
    def scene(*colours):
        objects = {f"o{n}": {"color": each} for n, each in enumerate(colours)}
        return {"objects": objects, "target": [x for x in objects if objects[x]["color"] == "red"]}

    scenes = {"z": scene("red", "blue"), "m": scene("green"), "a": scene("red", "green", "blue")}
    logic, document = load_logic("boolean"), {"scenes": scenes}
    forms, world = naive.prior(logic, document, 2)
    expected, seen = {}, frozenset()
    for objects in world.scenes.values():
        beliefs, _ = naive.posterior(
            forms, world.target & seen, seen - world.target, Fraction(1, 20)
        )
        expected |= {x: sum(p for value, p in beliefs.items() if x in value) for x in objects}
        seen |= objects
    result = learn(document, 2, logic=logic, predict=True, online=True)
    assert_close({each.point: each.probability for each in result.predictions}, expected)


def test_a_measure_as_the_prior_over_objects():
    plain = {"a": {"color": "red"}, "b": {"color": "red"}, "c": {"color": "red", "shape": "cube"}}
    amounts = {"a": "0.5", "b": "3", "c": "1"}
    document = {"objects": {x: plain[x] | {"salience": amounts[x]} for x in plain}}
    logic = load_logic("boolean")
    forms, _ = naive.prior(logic, {"objects": plain}, 2)
    expected = naive.listener(forms, {x: Fraction(y) for x, y in amounts.items()}, 2, 3)
    heard = listen(document, "red", 2, logic=logic, prior="salience", depth=2, alpha=3)
    assert_close(dict(heard), expected["is", "color", "red"])


@pytest.mark.slow
@pytest.mark.usefixtures("_tables")
@pytest.mark.parametrize("text", [WEIGHTED.format(1, 0.5, "0.7 each", 2), "extends boolean."])
@pytest.mark.parametrize("has_target", [False, True])
def test_draws_follow_the_prior(text, has_target):
    document = {"objects": {"a": {"color": "red"}, "b": {}}} | (
        {"target": ["a"]} if has_target else {}
    )
    logic = load_logic(text=text)
    forms, _ = naive.prior(logic, document, 3)
    chances = {tree: p for tree, (value, p) in forms.items() if not has_target or value == {"a"}}
    sample = sample_forms(document, 3, 3000, prior=True, logic=logic)
    drawn = Counter(from_tree(logic, form.tree) for form in sample)
    assert drawn.keys() <= chances.keys()
    assert sample.population == len(chances)
    expected = [float(3000 * each / sum(chances.values())) for each in chances.values()]
    assert chisquare([drawn[tree] for tree in chances], expected).pvalue > 1e-3
