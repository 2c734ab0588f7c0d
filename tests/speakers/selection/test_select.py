import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from helpers import ROOT
from refasp import evaluate_form
from refasp.core.domain.datasets.trials import Situation
from refasp.speakers.selection.algorithms import ALGORITHMS, FOR_SETS, untrained
from refasp.speakers.selection.selector import Settings


@pytest.mark.slow
@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_form_fits_the_target_and_just_the_stated_distractors(random_domain, name):
    selector = untrained(name, Settings())
    for seed in range(40):
        domain = random_domain(seed, objects=1 + seed % 7, relations=["on"] * (seed % 7 % 2))
        selection = selector.select(Situation(domain))
        assert set(selection.properties) <= set(domain.properties_of("o0"))
        if selection.form:
            evaluation = evaluate_form(domain, selection.form)
            assert evaluation.felicitous
            assert evaluation.value == domain.target | selection.distractors


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_target_with_a_twin_gets_the_best_attempt(run, write, name):
    objects = {"a": {"type": "cup"}, "b": {"type": "cup"}, "c": {"type": "box"}}
    path = write("scene.json", {"objects": objects, "target": ["a"]})
    result = run("select", path, "--algorithm", name, "--format", "json")
    assert (result.status, result.record["distinguishing"]) == (1, False)
    assert result.record["distractors"] == ["b"]
    assert "{b}" in result.err


@pytest.mark.parametrize("name", ALGORITHMS)
def test_an_unlabelled_object_is_no_distractor(random_domain, name):
    selector = untrained(name, Settings())
    for seed in range(15):
        whole = random_domain(seed, objects=7, relations=())
        domain = replace(whole, unlabelled=frozenset({"o1", "o2", "o3"}))
        selection = selector.select(Situation(domain))
        value = evaluate_form(domain, selection.form).value
        assert value - domain.unlabelled == domain.target | selection.distractors
        if name in ("full-brevity", "graph"):
            properties = {key: each - domain.unlabelled for key, each in whole.properties.items()}
            rest = replace(whole, objects=("o0", "o4", "o5", "o6"), properties=properties)
            assert selection.properties == selector.select(Situation(rest)).properties


@pytest.mark.parametrize("name", ALGORITHMS)
def test_an_unlabelled_twin_is_no_obstacle(run, write, name):
    objects = {"a": {"type": "cup"}, "b": {"type": "cup"}, "c": {"type": "box"}}
    path = write("scene.json", {"objects": objects, "target": ["a"]})
    result = run("select", path, "--distractors", "c", "--algorithm", name, "--format", "json")
    assert (result.status, result.record["distractors"]) == (0, [])


@pytest.mark.parametrize("name", ALGORITHMS)
def test_odd_names_stay_text(run, write, name):
    odd = 'a "b"\n{0} # \u2028:'
    objects = {odd: {odd: [odd, "x"], "type": "<s>"}, "b": {odd: "x", "type": "<s>"}}
    file = "odd #.json" if sys.platform == "win32" else "odd\n.json"
    path = write(file, {"objects": objects, "target": [odd]})
    result = run("select", path, "cubes", "--algorithm", name)
    assert (result.status, len(result.lines)) == (0, 2)
    assert run("eval", path, "--forms", write("forms.txt", result.lines[0])).status == 0


@pytest.mark.parametrize("name", sorted(set(ALGORITHMS) - set(FOR_SETS)))
def test_a_set_is_sent_to_the_algorithms_that_take_one(run, name):
    result = run("select", "cubes", "--target", "o1,o2", "--algorithm", name)
    assert (result.status, result.out) == (2, "")
    assert "boolean, minimal, description-logic" in result.err


def test_one_bad_trial_is_named_and_the_rest_are_done(run, write, trial, tmp_path):
    good = trial("s1t1", [{"type": "cup"}, {"type": "box"}])
    paths = [write(f"c/{n}.xml", text) for n, text in enumerate([good, good[:-9], good])]
    for sources in (paths, [tmp_path / "c"]):
        result = run("select", *sources, "--algorithm", "greedy", "--format", "json")
        assert (result.status, len(result.records)) == (2, 2)
        assert result.err.startswith(f"{paths[1]}:")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "needs --algorithm or --model"),
        ("--algorithm gredy", "did you mean greedy?"),
        ("--algorithm graph --costs k-means", "come from a corpus"),
        ("--algorithm graph --costs kmeans", "did you mean k-means?"),
        ("--algorithm graph --scene-graph out.png", ".graphml"),
        ("--algorithm greedy --scene-graph out.dot", "builds no graph"),
        ("--algorithm graph --model word", "this model is for word"),
        ("--model word --language portuguese", "cannot be changed"),
    ],
)
def test_bad_usage(run, arguments, message):
    result = run("select", "cubes", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["incremental", "--order", "colour"], "did you mean color?"),
        (["greedy", "--order", "color,shpae"], "did you mean shape?"),
        (["learned", "--speaker", "nobody"], "leave out --speaker"),
    ],
)
def test_a_misspelt_name_is_refused_before_any_answer(run, options, message):
    result = run("select", "cubes", "cubes", "--algorithm", *options)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize("order", ["size,color", "colour,color"])
def test_an_order_may_name_what_the_domain_lacks(run, order):
    result = run("select", "cubes", "--algorithm", "incremental", "--order", order)
    assert result.status == 0
    assert "no effect" in result.err


def test_a_logic_that_counts_is_not_said_to_have_no_form(run):
    assert "no form says this" in run("select", "twins", "--algorithm", "graph").out
    assert (
        "no form says" not in run("select", "twins", "--algorithm", "graph", "--logic", "alcq").out
    )


def test_light_work_loads_no_heavy_library():
    script = (
        "import json, sys; from refasp.cli.app import main;"
        "main(['train', '--help']); main(['evaluate', '--help']);"
        "main(['select', 'people', '--algorithm', 'individual']); print(json.dumps([*sys.modules]))"
    )
    output = subprocess.check_output([sys.executable, "-Xutf8", "-c", script], cwd=ROOT)
    assert not {"networkx", "nltk", "scipy", "sklearn"} & set(json.loads(output.splitlines()[-1]))


def test_a_model_that_was_trained_with_a_withdrawn_option_still_opens(run):
    model = Path(__file__).parent / "data" / "incremental-0.1.0.json"
    assert "always_type" in model.read_text("utf-8")
    result = run("select", "furniture", "--model", model, "--format", "ascii")
    assert result.lines == ["the(black & chair)"]
