from dataclasses import replace

import pytest

from refasp import InputError, load_domain
from refasp.api.fits import best_fits
from refasp.questions.fits import folds
from refasp.questions.fits.folds import stratified


def table(flipped=()):
    """Each of eight kinds is there five times. The red cubes are the target, but for the noise."""
    kinds = [(x, y, z) for x in ("red", "blue") for y in ("cube", "ball") for z in ("big", "tiny")]
    objects = {f"o{n}": dict(zip("xyz", kinds[n % 8], strict=True)) for n in range(40)}
    target = {f"o{n}" for n in range(40) if n % 8 < 2} ^ set(flipped)
    return load_domain({"objects": objects, "target": sorted(target)})


def test_folds_are_stratified_and_depend_on_the_seed():
    wanted, unwanted = set("abcdef"), set("ghijklmnopqr")
    dealt = stratified([wanted, unwanted], 3, seed=1)
    assert [(len(each & wanted), len(each & unwanted)) for each in dealt] == [(2, 4)] * 3
    assert set().union(*dealt) == wanted | unwanted
    assert dealt == stratified([wanted, unwanted], 3, 1) != stratified([wanted, unwanted], 3, 2)


def test_a_rule_is_found_through_noise():
    found = best_fits(table(["o7"]), logic="boolean", folds=5)
    assert {str(each.form) for each in found.folds} == {"red ∧ cube"}
    # The one flipped label is missed in its fold of eight, which has 2 or 3 of the 11 targets.
    (missed,) = (each for each in found.folds if "o7" in each.tested)
    assert (missed.false_negatives, missed.false_positives) == (1, 0)
    assert (found.accuracy, found.complexity) == (pytest.approx(39 / 40), 2)
    assert found.f1 == pytest.approx((4 + {2: 2 / 3, 3: 4 / 5}[missed.true_positives + 1]) / 5)


def test_a_search_sees_no_label_of_its_fold(monkeypatch):
    domain, seen = table(["o7", "o8"]), []
    learned = folds._learned
    monkeypatch.setattr(folds, "_learned", lambda x, given: seen.append(given) or learned(x, given))
    found = best_fits(domain, logic="boolean", folds=3)
    for fold, given in zip(found.folds, seen, strict=True):
        hidden = replace(domain, target=domain.target - fold.tested, unlabelled=fold.tested)
        assert given.domain == hidden


def test_one_line_of_json(run, write):
    document = {"objects": {f"o{n}": {"k": "ab"[n % 2]} for n in range(8)}}
    path = write("d.json", document | {"target": ["o0", "o2", "o4", "o6"]})
    record = run("fit", path, "--logic", "alc", "--folds", 2, "--format", "json").record
    assert record == {"accuracy": 1, "f1": 1, "complexity": 1}


@pytest.mark.slow
def test_several_cores_give_the_same():
    options = {"logic": "boolean", "folds": 2, "seed": 3}
    assert best_fits(table(["o7"]), jobs=2, **options) == best_fits(table(["o7"]), **options)


@pytest.mark.parametrize(
    "options", [{"folds": 1}, {"folds": 41}, {"jobs": 2}, {"folds": 2, "plot": "a.svg"}]
)
def test_bad_options(options):
    with pytest.raises(InputError, match="fold"):
        best_fits(table(), **options)
