"""`train` and `evaluate`, on small data that the tests make."""

import json
from pathlib import Path

import pytest

from helpers import CUBES
from refasp import load_logic
from refasp.speakers.corpora import sources
from refasp.speakers.density.genx import learning
from refasp.support import model_files

GENX = ("--algorithm", "genx", "-M", 4, "--epochs", 2)
RERANK = ("--algorithm", "rerank")

pytestmark = pytest.mark.usefixtures("few_candidates")


@pytest.fixture
def train(run, tmp_path):
    def call(source, *arguments, name="model.json"):
        outcome = run("train", source, *arguments, "-o", tmp_path / name)
        assert outcome.status == 0, outcome.err
        return str(tmp_path / name)

    return call


@pytest.fixture
def evaluate(run):
    return lambda *arguments: run("evaluate", *arguments, "--format", "json")


def lines(*records):
    return "".join(f"{json.dumps(each)}\n" for each in records)


@pytest.mark.slow
@pytest.mark.parametrize("recipe", [(*GENX, "--refit"), (*RERANK, "--sharpness", 1)])
def test_a_model_learns_the_speakers_rule_and_is_tested_on_the_test_split(
    train, evaluate, corpus, recipe
):
    record = evaluate(corpus, "--model", train(corpus, *recipe), "--split", "heldout").record
    assert (record["protocol"], record["scenes"]) == ("split heldout", 3)
    assert (record["dup"], record["uniq"], record["top1"]) == (100, 100, 100)
    assert record["mae"] < 8


def test_testing_on_a_training_scene_is_refused(train, evaluate, corpus):
    outcome = evaluate(corpus, "--model", train(corpus, *GENX), "--split", "dev")
    assert (outcome.status, outcome.out) == (2, "")
    assert "trained on 2 of the test scenes" in outcome.err
    model = train(corpus, *GENX, "--hold-out", "dev")
    assert model_files.read(model).data["scenes"] == 10
    assert evaluate(corpus, "--model", model, "--split", "dev").status == 0
    assert evaluate(corpus, "--model", model, "--folds", 2).status == 2


def test_the_shipped_models_have_seen_dev(evaluate, corpora):
    for model in ("genx", "rerank"):
        assert "trained on 20 of" in evaluate(corpora / "genx", "--model", model).err


def test_a_copy_without_the_test_split_says_so(evaluate, corpus):
    (corpus / "labelling/all/heldout.labeled.NOBAD.txt").unlink()
    outcome = evaluate(corpus, "--model", "genx", "--split", "heldout")
    assert outcome.status == 2
    assert "has no heldout labels" in outcome.err


def test_extra_labels_add_only_new_sentences_of_training_scenes(corpus):
    examples = sources.read(
        str(corpus), load_logic(), ["dev"], [str(corpus.parent / "more-labels.txt")]
    )
    assert {each.name: each.extra.total() for each in examples if each.extra} == {"016": 16}
    assert not {"011", "013"} & {each.name for each in examples}


def test_an_empty_label_file_is_refused(run, corpus, write, tmp_path):
    outcome = run("train", corpus, *RERANK, "--labels", write("none.txt", ""), "-o", tmp_path / "m")
    assert (outcome.status, "has no labels" in outcome.err) == (2, True)


@pytest.mark.slow
def test_the_seed_decides_the_model(train, corpus):
    one, same, other = (
        Path(train(corpus, *GENX, "--seed", seed, name=name)).read_text()
        for seed, name in ((1, "a"), (1, "b"), (2, "c"))
    )
    assert one == same
    assert json.loads(one)["parameters"] != json.loads(other)["parameters"]


@pytest.mark.slow
def test_training_resumes_after_an_interruption(run, train, corpus, tmp_path, monkeypatch):
    whole, epochs = train(corpus, *GENX, name="whole.json"), learning.GenxLearner.epochs

    def interrupted(*arguments):
        yield next(epochs(*arguments))
        raise KeyboardInterrupt

    for seed, message in ((0, "resuming after epoch 1"), (5, "starts again")):
        with monkeypatch.context() as patch:
            patch.setattr(learning.GenxLearner, "epochs", interrupted)
            with pytest.raises(KeyboardInterrupt):
                train(corpus, *GENX, "--seed", seed)
        assert message in run("train", corpus, *GENX, "-o", tmp_path / "model.json").err
        assert (tmp_path / "model.json").read_text() == Path(whole).read_text()
        assert not (tmp_path / "model.json.checkpoint").exists()


@pytest.mark.slow
@pytest.mark.parametrize("recipe", [(*GENX, "--refit"), RERANK])
def test_users_can_train_on_their_own_domains(run, train, write, recipe):
    write("data/scene.json", CUBES)
    labels = lines(
        {"domain": "scene.json", "form": "every(red & cube)", "count": 90.0, "target": None},
        {
            "domain": CUBES,
            "target": ["o3"],
            "form": ["every", ["is", "color", "blue"]],
            "count": 90,
        },
    )
    model = train(write("data/labels.jsonl", labels), *recipe)
    best = run("generate", "furniture", "--model", model, "--top", 1, "--format", "json").record
    assert best["tree"][0] == "every"


def test_unusable_labels_are_counted(run, write, tmp_path):
    forms = ["the(red & cube)", "wrong:e", "the(red)", "the(red)", "the(red & cube & object)"]
    path = write("labels.jsonl", lines(*({"domain": "cubes", "form": each} for each in forms)))
    err = run("train", path, *GENX, "-o", tmp_path / "model.json").err
    assert "labels.jsonl:2: warning: 1 label left out" in err
    assert "labels.jsonl:3: warning: 2 labels left out" in err
    assert "1 label left out of training: complexity above M = 4" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "not a JSON object"),
        ('{"domain": "cubes", "from": "the(red)"}', "did you mean form"),
        ('{"domain": "cubes", "form": "the(red", "count": 1}', "error"),
        ('{"domain": "cubes", "form": "the(red)", "count": 0}', "the count is 0"),
        ('{"domain": "absent.lp", "form": "the(red)"}', "no such file"),
        ('{"domain": "a\\u0000.lp", "form": "the(red)"}', "no such file"),
        ('{"domain": "cubes", "target": ["o9"], "form": "the(red)"}', "o9"),
    ],
)
def test_a_bad_line_is_named(run, write, tmp_path, line, message):
    outcome = run("train", write("labels.jsonl", f"\n{line}\n"), *RERANK, "-o", tmp_path / "m")
    assert outcome.status == 2
    assert "labels.jsonl:2" in outcome.err
    assert message in outcome.err


def test_an_attribute_set_of_tuna_is_a_definite_conjunction(run, train, write, tmp_path):
    def attributes(**pairs):
        return "".join(f'<ATTRIBUTE NAME="{key}" VALUE="{value}"/>' for key, value in pairs.items())

    said = attributes(type="fan", colour="red")
    entities = (
        f'<ENTITY ID="1" TYPE="target">{said}{attributes(size="small")}</ENTITY>'
        f'<ENTITY ID="2" TYPE="distractor">{attributes(type="fan", size="large")}</ENTITY>'
    )
    for number in range(40):
        body = f"<DOMAIN>{entities}</DOMAIN><ATTRIBUTE-SET>{said}</ATTRIBUTE-SET>"
        trial = write(f"tuna/s{number}t1.xml", f'<TRIAL ID="s{number}t1">{body}</TRIAL>')
    model = train(tmp_path / "tuna", *RERANK)
    (line,) = run("generate", trial, "--model", model, "--top", 1, "--format", "ascii").lines
    assert line.startswith("the(red & fan)\t")


@pytest.mark.slow
def test_folds_test_each_scene_once_and_compare_models(evaluate, corpus):
    first, second = evaluate(corpus, *GENX, *RERANK, "--folds", 2, "--shuffles", 2).records
    assert (first["scenes"], first["shuffles"], first["difference"]) == (12, 2, None)
    assert first["deviation"]["mae"] > 0
    interval = second["difference"]
    assert interval["low"]["mae"] < second["mae"] - first["mae"] < interval["high"]["mae"]


@pytest.mark.slow
def test_jobs_change_no_result(evaluate, corpus):
    arguments = (corpus, *GENX, "--shuffles", 2)
    assert evaluate(*arguments, "--jobs", 2).records == evaluate(*arguments).records


@pytest.mark.slow
def test_ablation_has_a_row_for_each_group(run, corpus):
    out = run("evaluate", corpus, *RERANK, "--ablate").out
    assert out.count("rerank without ") == 2 * 10


@pytest.mark.slow
def test_one_command_prints_both_tables_of_the_paper(run, corpus):
    quick = ("-M", 4, "--epochs", 1, "--shuffles", 1)
    out = run("evaluate", corpus, "--paper", "fitzgerald", "--split", "heldout", *quick).out
    assert "split init + dev + heldout: trained on 8 scenes, tested on 7" in out
    assert "Table 2, all targets, split heldout: trained on 10 scenes, tested on 3" in out
    published = [line.split()[3] for line in out.splitlines() if "paper, test split" in line]
    assert published == ["39.7", "25.8", "54.3", "71.8", "87.0", "60.2", "88.8"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--algorithm", "voa"], "add --single"),
        ([*RERANK, "--refit"], "--refit is for training genx"),
        ([*RERANK, "--split", "test"], "choose dev or heldout"),
        (["--paper", "fitzgerald", "--folds", 3], "the paper's protocol"),
    ],
)
def test_bad_usage(evaluate, corpus, arguments, message):
    outcome = evaluate(corpus, *arguments)
    assert outcome.status == 2
    assert message in outcome.err
