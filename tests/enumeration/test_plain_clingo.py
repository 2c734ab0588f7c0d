"""The encodings run in clingo's own command line, on a domain file as it is."""

import json
import subprocess
import sys

import pytest

from helpers import CHECK_FIGURES, ROOT


def clingo(encoding, domain, *options):
    command = [sys.executable, "-m", "clingo", ROOT / "encodings" / encoding, domain, "--outf=2"]
    result = subprocess.run([*command, *options], capture_output=True, text=True, check=False)
    assert result.stderr == ""
    return [model["Value"] for model in json.loads(result.stdout)["Call"][0].get("Witnesses", [])]


@pytest.mark.parametrize(
    "encoding", sorted(path.name for path in (ROOT / "encodings").glob("*.lp"))
)
def test_every_encoding_runs_without_a_warning(encoding):
    assert clingo(encoding, ROOT / "domains" / "cubes.lp", "-c", "m=4")


@pytest.mark.parametrize("name", ["cubes", "stack"])
def test_models_has_an_answer_set_for_each_form(name):
    models = clingo("models.lp", ROOT / "domains" / f"{name}.lp", "-c", "m=6", "0")
    assert len(models) == CHECK_FIGURES[name][0][4]


def test_the_forest_is_one_answer_set():
    (forest,) = clingo("forest.lp", ROOT / "domains" / "cubes.lp", "-c", "m=4", "0")
    assert {"leaf(plain,1,3,is(color,red))", "leaf(plain,1,5,is(shape,cube))"} <= set(forest)


def test_the_forest_refuses_a_scene_that_would_wrap(write):
    (forest,) = clingo("forest.lp", write("wide.lp", "object(1..31). target(1)."))
    assert [atom.partition("(")[0] for atom in forest] == ["error"]
