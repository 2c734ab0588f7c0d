"""The shell, eval and explain take truth values, pairs, several scenes and triples."""

import io
import re
import sys

import pytest

from refasp import load_domain, load_logic
from refasp.cli.commands.shell import _Shell

BETWEEN = """extends alc.
op between[T: ternary](A: c, B: c) : c = { x | exists y, z: T(x,y,z) & A(y) & B(z) }."""
SHELVES = {
    "scenes": {
        "top": {
            "objects": {"a": {"kind": "cup"}, "b": {"kind": "jar"}, "c": {"kind": "cup"}},
            "relations": {"mid": [["b", "a", "c"]]},
        },
        "low": {"objects": {"a": {"kind": "jar"}, "b": {"kind": "cup"}}},
    }
}


@pytest.fixture
def shell(run, monkeypatch):
    def call(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        return run("shell", *arguments)

    return call


def rows(name, outcome):
    return re.findall(rf"^{name} +(.*)", outcome.out, re.MULTILINE)


def test_a_target_of_pairs(shell):
    lines = [":target (kate,gwen), (leo,hugh)", "base[parent]", ":where parent(x,y)"]
    outcome = shell([*lines, "base[parent]", ":explain base[parent]"], "kin", "--logic", "kinship")
    assert rows("target", outcome)[0] == "{(kate, gwen), (leo, hugh)}"
    assert rows("refers", outcome) == ["no", "yes"]
    assert (outcome.status, outcome.lines[-1]) == (0, "parent is in Z, at complexity 1")


def test_a_target_of_scenes(shell, write):
    lines = [":explain top", ":target top", "more(cup, jar)", ":objects"]
    outcome = shell(lines, write("d.json", SHELVES), "--logic", "quantifiers")
    assert "there is no target" in outcome.err
    assert (rows("value", outcome), rows("refers", outcome)) == (["{top}"], ["yes"])
    assert [line.split() for line in outcome.lines[-7:-4]] == [
        ["top", "target"],
        ["top/a", "cup"],
        ["top/b", "jar,", "mid", "(top/a,", "top/c)"],
    ]


def test_a_truth_value_in_one_scene(shell):
    lines = [":target false", ":explain more(blue, red)", ":objects"]
    outcome = shell(lines, "cubes", "--logic", "quantifiers")
    assert " is in Z" in outcome.lines[0]
    assert outcome.lines[-1] == "target false"


def test_triples_in_several_scenes(shell, run, write):
    domain, logic = write("d.json", SHELVES), write("between.logic", BETWEEN)
    form = "between[mid](cup, cup)"
    outcome = shell([form, ":target top/b", f":explain {form}"], domain, "--logic", logic)
    assert (rows("value", outcome), rows("refers", outcome)) == (["{top/b}"], [])
    assert outcome.lines[-1].endswith("is in Z, at complexity 3")
    options = "--logic", logic, "--target", "top/b,low/a", "--format", "json"
    assert run("eval", domain, form, *options).record["value"] == ["top/b"]
    assert run("explain", domain, form, *options).record["missing"] == ["low/a"]


def test_a_target_of_the_wrong_kind_leaves_the_old_one(shell):
    lines = [":target kate", ":target", ":where female(x)", ":objects"]
    outcome = shell(lines, "kin", "--logic", "kinship")
    assert (outcome.status, outcome.err.count("but the root of kinship holds")) == (2, 2)
    assert ":target needs an argument" in outcome.err
    assert outcome.lines[-1].startswith("target {(ivy, gwen), ")


@pytest.mark.parametrize(
    ("domain", "logic", "line", "preview"),
    [
        ("cubes", "genx", "the(red & cube", "{o1} refers"),
        ("cubes", "quantifiers", "more(red, blue", "true"),
        ("cubes", "quantifiers", "", "no target; type a form, or :help"),
        ("boxes", "quantifiers", ":explain within(red, marble", "{b1, b2, b4, b6, b8}"),
        ("stack", "kinship", "inverse(base[on]", "{(o2, o1)}"),
    ],
)
def test_the_preview_has_a_value_of_any_kind(domain, logic, line, preview):
    assert _Shell(load_domain(domain), load_logic(logic), "text", 5).preview(line) == preview
