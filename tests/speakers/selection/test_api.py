"""`select`, `train` and `evaluate` give the same results in Python as on the command line."""

import csv
import json

import pytest

from refasp import InputError
from refasp.api.learning import evaluate_models, train
from refasp.api.selection import ALGORITHMS, select


@pytest.fixture
def labels(write):
    said = {"e1": "black & chair", "e2": "large & chair", "e3": "desk", "e4": "red & chair"}
    lines = ({"domain": "furniture", "target": [x], "form": f"the({said[x]})"} for x in said)
    return write("labels.jsonl", "\n".join(map(json.dumps, lines)))


@pytest.mark.parametrize("name", ALGORITHMS)
def test_select(run, capsys, name):
    selection = select("kitchen", name)
    assert capsys.readouterr() == ("", "")
    record = run("select", "kitchen", "--algorithm", name, "--format", "json").record
    assert record["tree"] == selection.form.tree
    assert record["properties"] == list(map(list, selection.properties))
    assert record["distinguishing"] == selection.is_distinguishing
    assert record.get("cost") == selection.cost


def test_select_knows_the_speaker_of_a_trial(run, people, tmp_path):
    folder, held_out = people
    model = train(folder, "learned", output=tmp_path / "model.json")
    records = run(
        "select", *held_out, "--model", tmp_path / "model.json", "--format", "json"
    ).records
    for path, record in zip(held_out, records, strict=True):
        assert select(path, model=model).form.tree == record["tree"]


def test_train(run, capsys, labels, tmp_path):
    model = train(labels, "graph", costs="free-naive", longest_first=3)
    model.save(tmp_path / "api.json")
    assert capsys.readouterr() == ("", "")
    options = ["--costs", "free-naive", "--longest-first", 3, "-o", tmp_path / "cli.json"]
    assert run("train", labels, "--algorithm", "graph", *options).lines == list(model.summary)
    assert (tmp_path / "api.json").read_bytes() == (tmp_path / "cli.json").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({"algorithm": ["greedy", "graph"], "folds": 2}, "--algorithm greedy graph --folds 2"),
        ({"model": "genx"}, "--model genx"),
    ],
)
def test_evaluate(run, capsys, labels, keywords, options):
    result = evaluate_models(labels, **keywords)
    assert capsys.readouterr() == ("", "")
    command = ["evaluate", labels, *options.split(), "--format"]
    assert run(*command, "json").records == [each.as_json() for each in result]
    as_text = [{key: str(value) for key, value in row.items()} for row in result.records()]
    assert list(csv.DictReader(run(*command, "csv").lines)) == as_text


def test_models_that_have_no_file_are_told_apart(labels, people):
    models = [train(people[0], "incremental", order=order) for order in ("age", "hasTie")]
    result = evaluate_models(labels, model=models)
    assert [each.name for each in result] == ["trained incremental 1", "trained incremental 2"]
    assert "<td>trained incremental 2</td>" in result._repr_html_()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"folds": 1}, "folds is 1"),
        ({"by": "colour"}, "by is 'colour'"),
        ({"refit": True}, "refit= is for training genx"),
        ({"longest_first": 0}, "longest_first is 0"),
        ({"costs": {"type": -1}}, "the cost of type"),
        ({"logic": "el"}, "el has no operator `the`"),
    ],
)
def test_keywords_are_checked(labels, keywords, message):
    with pytest.raises(InputError, match=message):
        evaluate_models(labels, "graph", **keywords)


def test_an_unknown_keyword_is_a_type_error(labels):
    with pytest.raises(TypeError, match="cost"):
        train(labels, "graph", cost="unit")
