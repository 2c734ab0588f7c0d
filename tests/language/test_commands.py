"""parse, label, train and evaluate, on a small corpus in the layout of GenX."""

import json

import pytest

from refasp import label_sentences, parse_english, parse_form, say
from refasp.core.domain.datasets import genx
from refasp.core.notation.printers import printer
from refasp.support import model_files

OBJECTS = {
    "1.0": "red:color,cube:shape",
    "1.1": "blue:color,arch:shape",
    "1.2": "green:color,cube:shape",
}
# The priors read this as one disjunction. These labels call it a union.
LIST, UNION = (
    "the red cube and blue arch",
    "the(color:red & shape:cube) + the(color:blue & shape:arch)",
)


def spf(form):
    return printer("spf").show(parse_form(form))


@pytest.fixture
def corpus(write, tmp_path):
    def labels(name, *blocks):
        write(f"genx/labelling/all/{name}", "".join("\n".join(each) + "\n\n" for each in blocks))

    write("genx/state/Attributes.tsv", "".join(f"{o}\t{pairs}\n" for o, pairs in OBJECTS.items()))
    pairs = "".join(f"00{n}::1.0 1.1::1.2\n" for n in (1, 2, 3, 4))
    write("genx/state/SceneIndex.txt", f"{pairs}005::1.2::1.0 1.1\n")
    labels("init.labeled.txt", *[(LIST, spf(UNION), "001")] * 60)
    labels(
        "devtest.labeled.txt",
        (LIST, spf(UNION), "002"),
        ("the non green toys", spf("the(~color:green & object)"), "002"),
        ("the red and blue toys", spf("the(color:red | color:blue)"), "002"),
        ("the thingummies", spf("the(~color:green)"), "002"),
        ("the cubes", "wrong:e", "002"),
    )
    labels("heldout.labeled.NOBAD.txt", (LIST, spf(UNION), "003"))
    labels(
        "devtrain.txt",
        ("the green cube", "005"),
        ("all but the green cube", "004"),
        ("the flibber", "005"),
        ("the red cube", "005"),
        ("red " * 200, "005"),
        ("a green one", "5"),
        (LIST, "003"),
    )
    return tmp_path / "genx"


def test_parse_shows_each_reading_with_its_value(run):
    outcome = run("parse", "cubes", "everything but the red cubes", "--format", "ascii")
    assert (outcome.status, outcome.lines) == (0, ["every(object) - the(red & cube)\t# {o2, o3}"])
    record = run("parse", "cubes", "the blue cube", "--format", "json").record
    assert record["text"] == "the blue cube"
    assert record["tree"] == ["the", ["and", ["is", "color", "blue"], ["is", "shape", "cube"]]]
    assert [(each["value"], each["refers"]) for each in record["readings"]] == [(["o3"], False)]


@pytest.mark.parametrize(
    ("sentence", "status"), [("the flibber", 1), ("the the the", 1), ("", 2), ("red " * 200, 3)]
)
def test_statuses_of_no_parse(run, sentence, status):
    outcome = run("parse", "cubes", sentence)
    assert (outcome.status, outcome.out) == (status, "")
    assert len(outcome.err.splitlines()) == 1


def test_a_batch_stays_aligned(run, write):
    lines = ["the red cube", "", "the flibber", "red " * 200, "a\u2028b", "the blue cube"]
    path = write("in.txt", "\r\n".join(lines) + "\r\n")
    outcome = run("parse", "cubes", "--sentences", path, "--format", "json")
    assert outcome.status == 1
    assert [each["text"] for each in outcome.records] == lines
    assert [bool(each["tree"]) for each in outcome.records] == [1, 0, 0, 0, 0, 1]
    assert outcome.records[2]["unknown"] == ["flibber"]
    text = run("parse", "cubes", "--sentences", path)
    assert len(text.lines) == len(lines)
    values = run("eval", "cubes", "--forms", write("out.txt", text.out), "--format", "json").records
    assert [each["value"] for each in values] == [["o1"], ["o3"]]


def test_label_writes_the_format_of_the_corpus(run, corpus, tmp_path):
    outcome = run("label", corpus, "-o", tmp_path / "labels.txt")
    assert outcome.status == 0
    assert "labelled 4 of 7" in outcome.err
    assert '"flibber"' in outcome.err
    labels = list(genx.read_labels(tmp_path / "labels.txt"))
    assert [(each.sentence, each.scene) for each in labels] == [
        ("the green cube", "005"),
        ("all but the green cube", "004"),
        ("a green one", "005"),
        (LIST, "003"),
    ]
    assert parse_form(labels[0].form) == parse_form("the(color:green & shape:cube)")
    assert all(run("eval", f"{corpus}:{each.scene}", each.form).status == 0 for each in labels)
    assert run("label", corpus).out == (tmp_path / "labels.txt").read_text()


@pytest.mark.slow
def test_a_generator_is_trained_from_plain_sentences(run, write, tmp_path):
    lines = [
        {"domain": "cubes", "sentence": "the red cube", "count": 3},
        {"domain": "cubes", "target": ["o3"], "sentence": "the red cube"},
        {"domain": "kitchen", "sentence": "the cup on the table"},
        {"domain": "cubes", "sentence": "the cube that isn't blue"},
    ]
    path = write("said.jsonl", "\n".join(map(json.dumps, lines)))
    outcome = run("label", path)
    forms = ["the(red & cube)", "unparsed:e", "the(cup & on(the(table)))", "the(cube & ~blue)"]
    assert [each["form"] for each in outcome.records] == forms
    model = tmp_path / "model.json"
    training = run("train", write("labels.jsonl", outcome.out), "--algorithm", "genx", "-o", model)
    assert training.status == 0
    assert run("generate", "cubes", "--model", model, "--format", "ascii").out.startswith(forms[0])
    assert run("label", path, "-o", path).status == 2


def test_label_names_a_bad_block(run, corpus, write):
    outcome = run(
        "label", corpus, "--sentences", write("s.txt", "the cube\n001\n\nthe arch\n999\n")
    )
    assert (outcome.status, outcome.out) == (2, "")
    assert "s.txt:4" in outcome.err


def test_training_changes_the_ranking_and_spares_the_test_scenes(run, corpus, tmp_path):
    def top(*options):
        return run("parse", f"{corpus}:2", LIST, "--format", "json", *options).record["tree"][0]

    path = str(tmp_path / "model.json")
    assert (
        run("train", corpus, "--algorithm", "parser", "--hold-out", "dev", "-o", path).status == 0
    )
    assert (top(), top("--model", path)) == ("the", "union")
    assert model_files.read(path).data["scenes"] == ["001", "004", "005"]


def test_unlabelled_sentences_teach_through_what_refers(run, corpus, write, tmp_path):
    lexicon = write("dax.ccg", "dax := A : red  @ 0.3\ndax := A : green\n")
    write("genx/labelling/all/devtrain.txt", "the dax cube\n005\n\n" * 20)
    path = tmp_path / "model.json"
    run("train", corpus, "--algorithm", "parser", "--lexicon", lexicon, "-o", path)
    command = ("parse", f"{corpus}:1", "the dax toy", "--lexicon", lexicon, "--format", "json")
    assert run(*command).record["value"] == ["1.0"]
    assert run(*command, "--model", path).record["value"] == ["1.2"]


def test_evaluate_counts_exact_matches(run, corpus):
    outcome = run("evaluate", corpus, "--algorithm", "parser", "--round-trip", "--format", "json")
    counts = outcome.record["counts"]
    # Of four labels, one sentence has an unknown word, and one label leaves out `object`.
    assert (counts["precision"], counts["recall"]) == ([2, 3], [2, 4])
    assert (counts["strict_precision"], counts["blind_value"]) == ([2, 3], [3, 4])
    assert counts["round_trip"] == [6, 6]


def test_a_test_on_training_data_must_be_asked_for_and_says_so(run, corpus, tmp_path):
    run("train", corpus, "--algorithm", "parser", "-o", tmp_path / "model.json")
    command = ("evaluate", corpus, "--model", tmp_path / "model.json", "--split")
    by_default = run(*command[:-1])
    assert (by_default.status, by_default.out) == (2, "")
    assert "--split" in by_default.err
    assert "split dev, on which it was trained" in run(*command, "dev").out
    assert run(*command, "heldout").err == ""


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"weights": []},
        {"weights": {"a": None}},
        {"weights": {"a": "nan"}},
        {"weights": {"a": 1e300}},
    ],
    ids=json.dumps,
)
def test_a_damaged_model_is_refused(run, tmp_path, parameters):
    path = str(tmp_path / "model.json")
    model_files.write(path, model_files.ModelFile("parser", {}, {}, 0, parameters))
    outcome = run("parse", "cubes", "the cube", "--model", path)
    assert (outcome.status, outcome.out) == (2, "")
    assert "damaged" in outcome.err


@pytest.mark.parametrize(
    ("domain", "sentence"),
    [
        ("cubes", "the !blue cube"),
        ("cubes", "the one with color != red"),
        ("cubes", "the ones that are not only red"),
        ("flags", "the ones that are only red and white"),
        ("kitchen", "the table with no cups"),
        ("kitchen", "the table with a cup"),
    ],
)
def test_what_would_change_the_meaning_is_not_dropped(run, domain, sentence):
    assert run("parse", domain, sentence)[:2] == (1, "")


@pytest.mark.parametrize("sentence", ["only the green ones!", "pick up only green things"])
def test_a_harmless_only(run, sentence):
    assert run("parse", "flags", sentence, "--referring").status == 0


def test_a_trailing_minus_belongs_to_the_name(run, write):
    path = write("grades.csv", "id,grade,target\n1,A,x\n2,A-,\n3,B,\n")
    results = [
        run("parse", path, f"the one with grade {g}", "--format", "json") for g in ("A-", "B-")
    ]
    assert [each.record["value"] for each in results] == [["2"], None]


def test_say_through_the_command_line_and_the_library(run, write):
    path = write("plain.csv", "id,color,shape\na,red,cube\nb,blue,cube\n")
    assert run("say", path, "the(cube & ~red)").lines == ["the cube that is not red"]
    assert say(path, "the(cube & ~red)") == "the cube that is not red"


def test_parse_through_the_command_line_and_the_library(run, write):
    path = write("plain.csv", "id,color,shape\na,red,cube\nb,blue,cube\n")
    (printed,) = run("parse", path, "the rde cubes", "--format", "json").record["readings"]
    (reading,) = parse_english(path, "the rde cubes").readings
    tree = ["the", ["and", ["is", "color", "red"], ["is", "shape", "cube"]]]
    expected = (tree, ["a"], False, None, ['took "rde" for "red"'])
    assert expected == tuple(printed[k] for k in ("tree", "value", "agrees", "refers", "guesses"))
    assert expected == (
        reading.form.tree,
        sorted(reading.value),
        reading.agrees,
        reading.refers,
        list(reading.guesses),
    )
    assert run("parse", path, "the red cube", "--referring").status == 2


def test_label_through_the_command_line_and_the_library(run, corpus):
    result = label_sentences(corpus)
    assert (result.labelled, result.sentences, result.unknown) == (4, 7, (("flibber", 1),))
    assert result.text == run("label", corpus).out


def test_readings_with_different_values_are_pointed_out(run):
    outcome = run("parse", "flags", "the red and blue ones", "--format", "json")
    assert outcome.record["ambiguous"]
    assert "different values" in outcome.err
    (note,) = parse_english("flags", "the red and blue ones").notes
    assert note.endswith("which is {France, Netherlands}")
    assert run("parse", "cubes", "the red cube").err == ""
