"""Selectors learn from a user's label file as they do from the same trials in TUNA's XML."""

import json

import pytest

from refasp.core.domain.datasets.trials import Mention, read_trials
from refasp.core.domain.json_format import to_mapping
from refasp.core.logic.default import GENX
from refasp.speakers.selection.trials import usable_trials


@pytest.fixture
def labels(write):
    return lambda *lines: write("labels.jsonl", "\n".join(map(json.dumps, lines)))


@pytest.fixture
def people_labels(people, labels):
    def line(trial):
        said = [["is", *each] for each in sorted(trial.properties)]
        return {
            "domain": to_mapping(trial.domain),
            "form": ["the", ["and", *said]],
            "sentence": trial.text,
            "speaker": int(trial.situation.speaker),
        }

    return labels(*map(line, read_trials(str(people[0]))))


@pytest.mark.slow
def test_the_scores_are_those_of_the_same_trials_in_xml(run, people, people_labels):
    options = ["--algorithm", "incremental", "graph", "--by", "speaker", "--folds", 2]
    ours, theirs = (run("evaluate", each, *options) for each in (people_labels, people[0]))
    assert (ours.status, ours.out) == (0, theirs.out)


def test_a_speaker_is_imitated(run, labels, tmp_path):
    habits = {"ann": "the(white)", "bob": "the(large & white & chair)"}
    scene = {"domain": "furniture", "target": ["e2"], "count": 20}
    path = labels(*(scene | {"form": form, "speaker": name} for name, form in habits.items()))
    assert run("train", path, "--algorithm", "learned", "-o", tmp_path / "m").status == 0
    arguments = ["furniture", "--target", "e2", "--model", tmp_path / "m", "--format", "json"]
    said = [run("select", *arguments, "--speaker", name).record["properties"] for name in habits]
    assert list(map(len, said)) == [1, 3]
    assert "no speaker cy" in run("select", *arguments, "--speaker", "cy").err


def test_a_form_gives_the_mentions_of_the_target_and_its_landmark(labels):
    line = {"domain": "kitchen", "form": "the(cup & on(a(table)))", "count": 2}
    first, second = usable_trials(labels(line), GENX)
    expected = {Mention(0, "type", "cup"), Mention(0, "on", "table"), Mention(1, "type", "table")}
    assert first.mentions == second.mentions == expected


def test_an_ambiguous_label_is_kept_and_a_marked_one_is_not(run, labels):
    forms = ("the(red & cube)", "the(red)", "wrong:e")
    path = labels(*({"domain": "cubes", "form": form} for form in forms))
    result = run("evaluate", path, "--algorithm", "greedy", "--format", "json")
    assert (result.record["trials"], result.record["dice"]) == (2, pytest.approx((1 + 2 / 3) / 2))
    assert f"{path}:2: warning: 1 label kept" in result.err
    assert f"{path}:3: warning: 1 label left out" in result.err


@pytest.mark.parametrize(
    ("extra", "algorithm", "status", "message"),
    [
        ({"speaker": ["a"]}, "graph", 2, "labels.jsonl:1: error: the speaker"),
        ({"count": 10**6}, "graph", 3, "more than 100,000 trials"),
        ({}, "word", 2, '"sentence"'),
    ],
)
def test_refusals(run, labels, tmp_path, extra, algorithm, status, message):
    path = labels({"domain": "cubes", "form": "the(red & cube)"} | extra)
    result = run("train", path, "--algorithm", algorithm, "-o", tmp_path / "m")
    assert result.status == status
    assert message in result.err
