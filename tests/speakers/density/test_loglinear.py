"""Probabilities in any logic."""

import json
from math import exp, fsum

import pytest

from helpers import CUBES
from naive_logic import from_tree, referring
from random_logics import problem
from refasp import InputError, LimitError, evaluate_models, generate, load_logic, train
from refasp.speakers.density import exact
from refasp.support import model_files


@pytest.fixture
def labels(write):
    """These speakers would rather deny a colour than name one."""
    lines = [
        {"domain": "cubes", "form": "~blue & cube", "count": 18},
        {"domain": "cubes", "form": "red & cube", "count": 2},
        {"domain": "cubes", "target": ["o3"], "form": "~red", "count": 20},
    ]
    return write("labels.jsonl", "\n".join(map(json.dumps, lines)))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.parametrize("seed", range(8))
def test_the_distribution_is_over_exactly_z_in_random_logics(seed):
    _, logic, document, bound, z = problem(seed)
    result = generate(document, logic=logic, exact=True, max_complexity=bound)
    forms = [from_tree(logic, each.form.tree) for each in result]
    assert len(forms) == len(set(forms))
    assert set(forms) == set().union(*z.values())
    assert fsum(each.probability for each in result) == pytest.approx(1)


def test_untrained_weights_put_the_plain_form_first_and_explain_it(run):
    outcome = run(
        "generate", "cubes", "--logic", "alc", "--exact", "-M", 5, "--why", "--format", "json"
    )
    records = outcome.records
    assert "untrained" in outcome.err
    assert len(records) == sum(map(len, referring(load_logic("alc"), CUBES, 5).values()))
    assert records[0]["tree"] == ["and", ["is", "color", "red"], ["is", "shape", "cube"]]
    total = fsum(exp(each["score"]) for each in records)
    for each in records:
        assert each["probability"] == pytest.approx(exp(each["score"]) / total)


def test_training_brings_the_probabilities_near_the_shares(run, labels, tmp_path):
    path = tmp_path / "mine.json"
    assert (
        run("train", labels, "--algorithm", "loglinear", "--logic", "alc", "-o", path).status == 0
    )
    best = generate("cubes", model=path, logic="alc")[0]
    assert best.form.tree == ["and", ["is", "shape", "cube"], ["not", ["is", "color", "blue"]]]
    assert best.probability == pytest.approx(0.9, abs=0.07)


@pytest.mark.slow
def test_evaluation_cross_validates_and_refuses_a_model_that_saw_the_test(write):
    def line(colour, other):
        objects = {"a": {"colour": colour}, "b": {"colour": other}}
        return {"domain": {"objects": objects, "target": ["a"]}, "form": f"~{other}", "count": 9}

    pairs = [("red", "blue"), ("green", "pink"), ("grey", "gold"), ("teal", "navy")]
    path = write("denials.jsonl", "\n".join(json.dumps(line(*each)) for each in pairs))
    (scores,) = evaluate_models(path, "loglinear", logic="alc", folds=2)
    assert (scores.means.top1, scores.means.coverage) == (100, 100)
    with pytest.raises(InputError, match="was trained on 4 of the test scenes"):
        evaluate_models(path, model=train(path, "loglinear", logic="alc"), logic="alc")


@pytest.mark.slow
def test_a_model_knows_its_logic_by_its_meaning_and_not_its_name(labels, write):
    model = train(labels, "loglinear", logic="alc")
    assert generate("cubes", model=model, logic=write("copy.logic", "extends alc."))
    wider = write("more.logic", "extends alc. op self[R: relation] : c = { x | R(x,x) }.")
    assert generate("cubes", model=model, logic=wider)
    with pytest.raises(InputError, match="is for alc, and genx lacks the operator `top`"):
        generate("cubes", model=model)
    with pytest.raises(InputError, match="less lacks the operator `or`"):
        generate("cubes", model=model, logic=write("less.logic", "extends alc. drop or."))


def test_labels_past_the_bound_are_counted_in_a_warning(run, labels, tmp_path):
    options = "--algorithm", "loglinear", "--logic", "alc", "-o", tmp_path / "m.json"
    assert "18 labels left out" in run("train", labels, *options, "-M", 3).err
    assert run("train", labels, *options[:1], "rerank", *options[2:]).status == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage", [{"logic": {"name": "x", "text": "op."}}, {"bound": 0}, {"weights": []}]
)
def test_a_damaged_model_is_refused(labels, tmp_path, damage):
    path = str(tmp_path / "m.json")
    train(labels, "loglinear", logic="alc", output=path)
    file = model_files.read(path)
    model_files.write(path, file._replace(parameters=file.parameters | damage))
    with pytest.raises(InputError, match="damaged"):
        generate("cubes", model=path, logic="alc")


def test_an_empty_z_says_whether_a_greater_bound_could_help():
    options = {"logic": "alc", "exact": True, "max_complexity": 2}
    assert generate("cubes", **options).obstacle == "no form up to complexity 2 refers"
    assert "cannot be named" in generate("twins", **options).obstacle


def test_too_large_a_z_is_refused_with_a_bound_that_works(monkeypatch):
    """In alc, cubes has 0, 0, 1, 1, 13 and 24 forms at complexities 1 to 6."""
    monkeypatch.setattr(exact, "MAX_SCORED", 15)
    assert len(generate("cubes", logic="alc", exact=True, max_complexity=5)) == 15
    with pytest.raises(LimitError, match="max_complexity=5 would work"):
        generate("cubes", logic="alc", exact=True, max_complexity=9)
