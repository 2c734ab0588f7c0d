"""The encodings run in clingo's own command line, on a domain file as it is."""

import json
import subprocess
import sys

import pytest

from asp_cases import TRIALS, answer_sets, hand_written_terms
from helpers import CHECK_FIGURES, ROOT
from refasp import convert_domain, count_forms, enumerate_forms, load_domain, load_logic, parse_form
from refasp.core.problem import Problem
from refasp.readings.asp.solver import encoding_text


def run_clingo(encoding, *arguments):
    """Paths start from the clone, as on Windows clingo opens only those that are ASCII."""
    command = [sys.executable, "-m", "clingo", f"encodings/{encoding}", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def clingo(encoding, domain, *options):
    result = run_clingo(encoding, domain, "--outf=2", *options)
    assert result.stderr == ""
    return [model["Value"] for model in json.loads(result.stdout)["Call"][0].get("Witnesses", [])]


@pytest.mark.slow
@pytest.mark.parametrize(
    "encoding", sorted(path.name for path in (ROOT / "encodings").glob("*.lp"))
)
def test_every_encoding_runs_without_a_warning(encoding):
    assert clingo(encoding, "domains/cubes.lp", "-c", "m=4")


@pytest.mark.parametrize("name", ["cubes", "stack"])
def test_models_has_an_answer_set_for_each_form(name):
    models = clingo("models.lp", f"domains/{name}.lp", "-c", "m=6", "0")
    assert len(models) == CHECK_FIGURES[name][0][4]


def test_a_domain_may_have_a_type_and_a_weight_of_its_own(write):
    own = "type(o1,cube). weight(o1,5). weight(o2,1). copies(o1,3)."
    path = write("own.lp", (ROOT / "domains" / "cubes.lp").read_text() + own)
    assert len(clingo("models.lp", path, "-c", "m=5", "0")) == CHECK_FIGURES["cubes"][0][3]


@pytest.mark.parametrize("names", ["abc", "123"])
def test_a_domain_may_derive_its_scene_from_its_own_types(write, names):
    types = zip(names, ["cube", "e", "e"], strict=True)
    facts = " ".join(f"type({name},{type_})." for name, type_ in types)
    rules = f"object(X) :- type(X,_). attr(X,type,T) :- type(X,T). target({names[0]})."
    path = write("own.lp", facts + rules)
    assert len(clingo("models.lp", path, "-c", "m=4", "0")) == count_forms(path, 4)[4]


@pytest.mark.parametrize(
    "fact",
    [
        "leaf(oak)",
        "span(bridge,1)",
        "property(ann,house)",
        "link(home)",
        "population(9)",
        "slot(x)",
    ],
)
def test_a_predicate_that_would_change_the_list_is_refused(write, fact):
    path = write("own.lp", (ROOT / "domains" / "cubes.lp").read_text() + f"{fact}.")
    result = run_clingo("models.lp", path, "-c", "m=4")
    assert "UNSATISFIABLE" in result.stdout
    assert "the_domain_defines_a_predicate_of_ours" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cubes", "tower", "twins"])
def test_the_hand_written_encoding_is_the_logic_file(name):
    domain = load_domain(name, target=load_domain(name).objects[:2])
    terms = [x for n in range(1, 7) for x in hand_written_terms(Problem(domain, load_logic()), n)]
    assert sorted(parse_form(term, domain) for term in terms) == sorted(enumerate_forms(domain, 6))
    assert terms


def test_the_hand_written_encoding_refuses_several_scenes():
    models, messages = answer_sets(encoding_text("models.lp") + convert_domain(TRIALS, "lp"), 3)
    assert models == 0
    assert "several_scenes" in messages
