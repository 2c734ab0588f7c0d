from itertools import combinations
from random import Random

import pytest
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

from refasp.core.domain.datasets.trials import read_trials
from refasp.speakers.experiments.selection import split
from refasp.speakers.experiments.selection_metrics import dice, masi
from refasp.speakers.experiments.selection_statistics import differences, qualities
from refasp.speakers.selection.classifiers import Classification


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("ab", "abc", (0.8, 4 / 9)), ("ab", "bc", (0.5, 1 / 9)), ("a", "b", (0, 0)), ("", "", (1, 1))],
)
def test_dice_and_masi(first, second, expected):
    assert (dice({*first}, {*second}), masi({*first}, {*second})) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_subsets_share_a_letter_exactly_when_tukey_finds_no_difference(seed):
    random = Random(seed)
    samples = [[random.gauss(mean, 1) for _ in range(30)] for mean in (1.2, 0, 0.6, 1.8)]
    found, p = differences(samples), stats.tukey_hsd(*samples).pvalue
    for first, second in combinations(range(4), 2):
        shared = set(found.subsets[first]) & set(found.subsets[second])
        assert bool(shared) == (p[first, second] >= 0.01)
    assert found.anova[:2] == (3, 116)


def test_samples_that_do_not_vary_are_not_tested():
    assert differences([[1, 1], [0, 0]]) is None


def test_tree_qualities_are_macro_averages():
    expected, predicted = "0001101110", "0101100100"
    reference = precision_recall_fscore_support([*expected], [*predicted], average="macro")
    verdicts = [Classification("size", *pair) for pair in zip(expected, predicted, strict=True)]
    assert qualities(verdicts)["size"] == pytest.approx(reference[:3])


@pytest.mark.parametrize(("by", "number", "part"), [("speaker", 10, 0), ("scene", 6, 1)])
def test_folds_keep_groups_apart(people, by, number, part):
    trials = read_trials(str(people[0]))
    parts = split(trials, by, None, 0)
    assert len(parts) == number
    assert sorted(t.id for _, test in parts for t in test) == sorted(t.id for t in trials)
    for halves in parts:
        training, test = ({trial.id.split("t")[part] for trial in half} for half in halves)
        assert not training & test


def test_scores_worked_by_hand(run, write, trial, tmp_path):
    cup, box = {"type": "cup", "colour": "red"}, {"type": "box", "colour": "red"}
    blue = {"type": "box", "colour": "blue"}
    write("c/1.xml", trial(1, [cup, box], {"type": "cup"}))  # cup: exact and minimal
    write("c/2.xml", trial(2, [cup, cup, box], cup))  # cup: a subset, and ambiguous
    write("c/3.xml", trial(3, [box, cup | {"colour": "blue"}, blue], box))  # red box: not minimal
    arguments = ["--algorithm", "incremental", "--order", "type", "--folds", 3, "--format", "json"]
    record = run("evaluate", tmp_path / "c", *arguments).record
    keys = ["dice", "masi", "accuracy", "uniqueness", "minimality"]
    assert [record[key] for key in keys] == pytest.approx([8 / 9, 7 / 9, 2 / 3, 2 / 3, 1 / 3])


@pytest.mark.slow
def test_several_cores_give_the_same_output(run, people):
    arguments = ["evaluate", people[0], "--algorithm", "learned", "greedy", "--folds", 2]
    alone = run(*arguments, "--format", "json")
    assert alone == run(*arguments, "--format", "json", "--jobs", 2)
    assert [record["subsets"]["dice"] for record in alone.records] == ["B", "A"]


@pytest.mark.slow
def test_the_papers_tables(run, people):
    result = run("evaluate", people[0], "--paper", "pereira", "--folds", 2)
    table_4, table_5 = (line.split() for line in result.lines if line.startswith("Word-based"))
    assert (table_4[3], table_4[8], table_5[-1]) == ("0.64", "0.26", "A")
    assert float(table_4[5]) == pytest.approx(float(table_4[1]) - 0.64, abs=0.006)
    assert "s_hasBeard" in result.lines


def test_a_model_is_not_tested_on_its_training_data_in_silence(run, people, tmp_path):
    run("train", people[0], "--algorithm", "heuristic", "-o", tmp_path / "m.json")
    outcome = run("evaluate", people[0], "--model", tmp_path / "m.json", "--format", "csv")
    assert "no test" in outcome.err
    assert "m.json was trained" in outcome.out


@pytest.mark.slow
def test_the_heuristic_has_its_independently_measured_scores(run, corpora):
    arguments = ["--model", "heuristic", "--format", "json"]
    record = run("evaluate", corpora / "tuna" / "furniture", *arguments).record
    assert (record["dice"], record["masi"]) == pytest.approx((0.709, 0.403), abs=0.0005)


@pytest.mark.slow
def test_learned_beats_the_best_published_score(run, corpora):
    arguments = ["--algorithm", "learned", "--speaker-blind", "--folds", 5, "--format", "json"]
    assert run("evaluate", corpora / "tuna" / "furniture", *arguments).record["dice"] > 0.738
