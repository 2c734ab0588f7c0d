import csv
from dataclasses import replace

import pytest

from helpers import CUBES
from naive_logic import shortest
from refasp import InputError, load_logic
from refasp.api.comparison import compare_form, compare_logics
from refasp.questions.atlas import checking

UNIQUE = "extends genx. op the(A: p) : e, landmark = A if #A = 1."


def test_rows_in_json(run):
    done = run("atlas", "cubes", "--logic", "alc", "--format", "json")
    assert (done.status, len(done.records)) == (0, 8)
    assert done.records[-2] == {
        "value": ["o1"],
        "complexity": 3,
        "shortest_forms": "1",
        "form": "red ⊓ cube",
        "tree": ["and", ["is", "color", "red"], ["is", "shape", "cube"]],
    }


def test_summary_in_json(run):
    done = run("atlas", "cubes", "--logic", "boolean", "--summary", "-M", 1, "--format", "json")
    assert done.record == {"sets": {"1": 4}, "complete": False, "has_more": True}
    assert (done.status, "more lie beyond" in done.err) == (0, True)


def test_an_object_with_no_form_has_nulls(run):
    record = run("atlas", "cubes", "--logic", "el", "--objects", "--format", "json").records[-1]
    nulls = dict.fromkeys(["complexity", "shortest_forms", "form", "tree"])
    assert record.items() >= ({"value": ["o2"], "nameable": False} | nulls).items()


@pytest.mark.parametrize("notation", ["text", "ascii", "json"])
def test_the_rows_read_back(run, write, notation):
    listed = write("atlas.txt", run("atlas", "kitchen", "--format", notation).out)
    values = [x["value"] for x in run("atlas", "kitchen", "--format", "json").records]
    evaluated = run("eval", "kitchen", "--forms", listed, "--format", "json").records
    assert [each["value"] for each in evaluated] == values


def test_text_stays_text_in_a_spreadsheet(run, write):
    path = write("odd.json", {"objects": {"=a,b": {"k": "=1+1"}, "c": {}}})
    rows = list(csv.reader(run("atlas", path, "--logic", "boolean", "--format", "csv").lines))
    assert rows[0] == ["set", "complexity", "shortest forms", "form"]
    assert rows[1][:3] == ['{"=a,b"}', "1", "1"]
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_the_status_of_verify(run, monkeypatch):
    assert run("atlas", "cubes", "--verify").status == 0
    real = checking.checked
    wrong = {"faults": ("a fault",), "confirmed": False}
    monkeypatch.setattr(checking, "checked", lambda *given: replace(real(*given), **wrong))
    done = run("atlas", "cubes", "--verify")
    assert (done.status, "a fault" in done.err) == (1, True)


def test_a_search_that_is_cut_short_has_status_3(run):
    done = run("atlas", "toys", "--objects", "--search-limit", "0.000001")
    assert (done.status, len(done.lines)) == (3, 11)
    assert all("unknown" in line for line in done.lines)


@pytest.mark.slow
def test_plots(run, tmp_path):
    assert run("atlas", "cubes", "--plot", tmp_path / "a.svg").status == 0
    assert "least complexity" in (tmp_path / "a.svg").read_text("utf-8")
    run("compare", "cubes", "--without", "not", "--plot", tmp_path / "c.svg")
    assert "least complexity in genx without not" in (tmp_path / "c.svg").read_text("utf-8")
    assert run("atlas", "cubes", "--plot", tmp_path / "a.gif")[:2] == (2, "")


@pytest.mark.parametrize("names", [("alc", "el"), ("el", "boolean"), ("natural", "genx")])
def test_compare_agrees_with_the_oracle(run, names):
    first, second = (shortest(load_logic(name), CUBES, 5) for name in names)
    logics = ("--logic", names[0], "--logic", names[1])
    records = run("compare", "cubes", *logics, "-M", 5, "--format", "json").records
    assert {frozenset(each["value"]): each["complexities"] for each in records} == {
        value: [each.get(value, [None])[0] for each in (first, second)] for value in first | second
    }
    for each in records:
        assert [x is None for x in each["trees"]] == [x is None for x in each["complexities"]]


def test_compare_leads_with_what_only_one_names(run):
    out = run("compare", "cubes", "--logic", "alc", "--logic", "el").out
    assert out.index("only alc names 2 sets:\n  {o2}\n") < out.index("alc is shorter for 1 set")


@pytest.mark.parametrize(
    ("logics", "labels"),
    [
        (["alc"], ("alc", "alc without not")),
        (["alc", "alc"], ("alc", "alc without not")),
        (["alc", "genx"], ("alc without not", "genx without not")),
        (["alc", "el"], ("alc without not", "el")),
    ],
)
def test_what_without_applies_to(logics, labels):
    assert compare_logics("cubes", logics, without="not").labels == labels


@pytest.mark.parametrize(
    "options",
    [
        "--logic alc",
        "--logic alc --logic el --logic genx",
        "--logic alc --logic el --without card",
        "--logic alc --logic el --form the(red)",
    ],
)
def test_bad_comparisons(run, options):
    assert run("compare", "cubes", *options.split())[:2] == (2, "")


def test_gaps_come_greatest_first():
    found = compare_logics("kitchen", "genx", "natural")
    gaps = [-each.gap for each in found.shorter_in_second]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > gaps[-1] > 0
    assert [each.value for each in found.only_first] == [frozenset()]
    assert len(found.records()) == 32


def test_the_first_node_whose_felicity_differs():
    found = compare_form("cubes", "the(blue) + the(red)", "genx", load_logic(text=UNIQUE))
    assert found.node.tree == ["the", ["is", "color", "red"]]
    assert [each.felicitous for each in found.node_readings] == [True, False]


def test_a_difference_that_cancels_out_is_found():
    other = load_logic(text="extends alc. op not(A: c) : c = A.")
    found = compare_form("cubes", "~~red", "alc", other)
    assert found.readings[0] == found.readings[1]
    assert [sorted(each.value) for each in found.node_readings] == [["o3"], ["o1", "o2"]]


def test_a_node_is_read_at_its_own_sort():
    other = load_logic(text="extends genx. op a(A: p) : landmark = A if #A = 1.")
    assert compare_form("kitchen", "the(on(a(cup)))", "genx", other).node.op == "a"
    assert compare_form("kitchen", "a(cup)", "genx", other).node is None


def test_a_mark_is_judged_at_its_host():
    other = load_logic(text="extends genx. mark card[N: 1..size](A: and) if #A > N.")
    assert compare_form("cubes", "the(red & card(2))", "genx", other).node.op == "and"


def test_a_node_that_one_logic_lacks(run):
    logics = ("--logic", "genx", "--logic", "natural")
    record = run("compare", "cubes", *logics, "--form", "those(red)", "--format", "json").record
    assert record["difference"]["values"] == [None, ["o1", "o2"]]
    with pytest.raises(InputError, match="neither"):
        compare_form("cubes", "~red", "alc", "alci", without="not")
