"""Each set's number of forms and its prior, against listing every form with exact fractions."""

import json
import re
from collections import Counter
from decimal import Decimal

import pytest

import naive_beliefs
from random_arities import general_problem
from random_logics import quietly_loaded
from refasp import atlas

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")


@pytest.mark.slow
@pytest.mark.parametrize("has_weights", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_random_logics_agree_with_the_oracle(seed, has_weights):
    trial = general_problem(seed, 200)
    text = trial.text if has_weights else re.sub(r" weight \S+?( each)?(?=\.\n)", "", trial.text)
    logic = quietly_loaded(text)
    forms, _ = naive_beliefs.prior(logic, trial.document, trial.bound)
    counts, priors = Counter(), Counter()
    for value, prior in forms.values():
        counts[value] += 1
        priors[value] += prior
    found = atlas(trial.document, trial.bound, logic=logic, prior=True)
    assert {each.value: each.total_forms for each in found} == counts
    assert {each.value: each.prior for each in found} == pytest.approx(priors, rel=1e-9, abs=0)


def test_without_a_bound_it_says_which_it_took(run):
    done = run("atlas", "cubes", "--logic", "boolean", "--prior", "--format", "json")
    assert "summing over every form up to complexity" in done.err
    priors = [json.loads(line)["prior"] for line in done.out.splitlines()]
    assert (len(priors), sum(priors)) == (8, pytest.approx(1))


def test_an_object_with_no_form_has_no_prior(run):
    # At complexity 1, `el` has ⊤ and three words, of which only `blue` names one object.
    done = run("atlas", "cubes", "--logic", "el", "-M", 1, "--objects", "--prior", "--format=json")
    rows = [json.loads(line) for line in done.out.splitlines()]
    assert [(each["total_forms"], each["prior"]) for each in rows] == [
        ("1", pytest.approx(1 / 4)),
        (None, None),
        (None, None),
    ]


def test_a_prior_too_small_for_a_float_is_not_zero(run, write):
    text = """sort c. root c.  op is[P: property] : c = P.
        op not(A: c) : c = { x | ~A(x) } weight 1e-400."""
    logic = write("tiny.logic", text)
    done = run("atlas", "cubes", "--logic", logic, "-M", 2, "--prior", "--format", "json")
    last = json.loads(done.out.splitlines()[-1], parse_float=Decimal)
    # One negation has this value, beside three words of weight 1.
    assert abs(last["prior"] * 3 / Decimal("1e-400") - 1) < 1e-9
