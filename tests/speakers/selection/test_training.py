import json
import math
from pathlib import Path
from random import Random

import pytest

from refasp import load_domain
from refasp.core.domain.datasets.trials import Situation, read_trials
from refasp.speakers.selection import algorithms
from refasp.speakers.selection.selector import Settings
from refasp.support import model_files

LEARNERS = [name for name, each in algorithms.ALGORITHMS.items() if each.learns]


@pytest.fixture
def train(run, tmp_path):
    def call(folder, name, *options):
        result = run("train", folder, "--algorithm", name, "-o", tmp_path / "model.json", *options)
        assert result.status == 0, result.err
        return tmp_path / "model.json", result

    return call


def said(result):
    return [dict(record["properties"]) for record in result.records]


@pytest.mark.slow
@pytest.mark.parametrize("name", LEARNERS)
def test_every_learner_works_on_another_domain(run, train, people, name):
    folder, held_out = people
    model, _ = train(folder, name)
    result = run("select", *held_out, "--model", model, "--format", "json")
    assert result.status == 0
    assert [record["domain"] for record in result.records] == list(held_out)
    for record in result.records:
        assert run("eval", record["domain"], record["form"]).status == 0


def test_learned_follows_the_scene_the_condition_and_the_speaker(run, train, people):
    folder, held_out = people
    model, _ = train(folder, "learned")
    result = run("select", *held_out, "--model", model, "--format", "json")
    assert said(result) == list(held_out.values())


@pytest.mark.parametrize("when", ["train", "select"])
def test_speaker_blind_ignores_who_speaks_but_not_the_condition(run, train, write, people, when):
    folder, held_out = people
    model, _ = train(folder, "learned", *["--speaker-blind"] * (when == "train"))
    text = Path(next(iter(held_out))).read_text()
    texts = [text.replace("s0t0", f"s{n}t0") for n in (0, 2, 99)] + [text.replace("-LOC", "+LOC")]
    paths = [write(f"{index}.xml", each) for index, each in enumerate(texts)]
    options = ["--speaker-blind"] * (when == "select")
    *same, located = said(run("select", *paths, "--model", model, "--format", "json", *options))
    assert same[0] == same[1] == same[2]
    assert "x-dimension" in located.keys() - same[0].keys()


def test_selecting_never_reads_the_description(run, train, write, people):
    folder, _ = people
    model, _ = train(folder, "learned")
    text = (folder / "s2t0.xml").read_text()
    scene = text.partition("<STRING-DESCRIPTION>")[0]
    broken = "<ATTRIBUTE-SET><ATTRIBUTE/></ATTRIBUTE-SET>"
    texts = [text, f"{scene}</TRIAL>", f"{scene}{broken}</TRIAL>"]
    paths = [write(f"{index}.xml", each) for index, each in enumerate(texts)]
    first, second, third = said(run("select", *paths, "--model", model, "--format", "json"))
    assert first == second == third


def stars(write, tmp_path):
    """Cubes by a cone or a ball. Odd speakers also give the landmark's colour."""
    contexts, trials = [], {speaker: [] for speaker in range(6)}

    def facts(pairs):
        return "".join(f'<ATTRIBUTE NAME="{key}" VALUE="{value}"/>' for key, value in pairs.items())

    for scene, (near, far) in enumerate([("cone", "sphere"), ("sphere", "cone")] * 2):
        objects = {
            "a": {"type": "cube", "near": "b"},
            "b": {"type": near, "colour": "red"},
            "c": {"type": "cube", "near": "d"},
            "d": {"type": far, "colour": "red"},
        }
        sets = (f'<ATTRIBUTE-SET ID="{n}">{facts(o)}</ATTRIBUTE-SET>' for n, o in objects.items())
        contexts.append(f'<CONTEXT ID="{scene}" MAIN-TARGET="a">{"".join(sets)}</CONTEXT>')
        for speaker, own in trials.items():
            pairs = {"type": "cube", "near": "b", "landmark-type": near}
            pairs |= {"landmark-colour": "red"} if speaker % 2 else {}
            text = "o cubo ao lado de " + ("um cone" if near == "cone" else "uma esfera")
            inner = f'<ATTRIBUTE-SET STRING="{text}">{facts(pairs)}</ATTRIBUTE-SET>'
            own.append(f'<CONTEXT ID="{scene}">{inner}</CONTEXT>')
    write("stars/Stars2-context.xml", f"<DOMAIN>{''.join(contexts)}</DOMAIN>")
    for speaker, own in trials.items():
        write(f"stars/Trials/{speaker}.xml", f'<TRIAL SPEAKER="{speaker}">{"".join(own)}</TRIAL>')
    return tmp_path / "stars"


def test_learned_describes_landmarks(run, write, tmp_path):
    arguments = ["--algorithm", "learned", "--by", "scene", "--format", "json"]
    assert run("evaluate", stars(write, tmp_path), *arguments).record["accuracy"] == 1


def test_word_speaks_the_language_of_its_corpus(run, train, write, tmp_path):
    folder = stars(write, tmp_path)
    model, _ = train(folder, "word")
    record = run("select", f"{folder}:1", "--model", model, "--format", "json").record
    assert record["phrase"] == "o cubo ao lado de uma esfera"


@pytest.fixture
def sizes(write, trial, tmp_path):
    """People give the size before the colour just when it rules out both distractors."""
    for number in range(40):
        second = ("small", "large")[number % 2]
        rows = [("red", "large"), ("blue", "small"), ("blue", second)]
        objects = [{"type": "cup", "colour": colour, "size": size} for colour, size in rows]
        key = "size" if second == "small" else "colour"
        pairs = {"type": "cup", key: objects[0][key]}
        write(f"sizes/{number}.xml", trial(f"s{number}t1", objects, pairs))
    return tmp_path / "sizes"


def test_the_global_tree(run, train, sizes):
    model, result = train(sizes, "global")
    assert result.lines == ["order", "d_size <= 1: tcs", "d_size > 1: tsc"]
    assert run("evaluate", sizes, "--model", model, "--format", "json").record["accuracy"] == 1


@pytest.mark.slow
def test_the_individual_trees(run, train, sizes):
    _, result = train(sizes, "individual")
    assert result.lines[-3:] == ["s_size", "d_size <= 1: 0", "d_size > 1: 1"]
    record = run("evaluate", sizes, "--algorithm", "individual", "--format", "json").record
    assert record["trees"]["size"] == {"precision": 1, "recall": 1, "f": 1}


@pytest.fixture
def rates(write, trial, tmp_path):
    """Of 20 descriptions, 19 use a, 17 use b, 6 use c and 1 uses d."""
    for number in range(20):
        uses = {"a": number > 0, "b": number < 17, "c": number < 6, "d": number < 1}
        pairs = {name: "x" for name, is_used in uses.items() if is_used}
        write(f"rates/{number}.xml", trial(number, [dict.fromkeys("dcba", "x"), {}], pairs))
    return read_trials(str(tmp_path / "rates"))


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("frequency", [-math.log2((count + 1) / 22) for count in (19, 17, 6, 1)]),
        ("free-naive", [0, 0, 1, 2]),
        ("k-means", [0, 0, 1, 1]),
    ],
)
def test_cost_schemes(rates, scheme, expected):
    rows = algorithms.train("graph", rates, Settings(costs=scheme)).parameters["costs"]
    assert [key[0] for key, _ in rows] == list("abcd")
    assert [cost for _, cost in rows] == pytest.approx(expected)


def test_the_learned_order_is_by_frequency(rates):
    assert algorithms.train("incremental", rates, Settings()).parameters["order"] == list("abcd")


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("objects", [[{"type": "cup"}, {"type": "box"}], [{}]])
def test_one_trial_is_enough_and_others_are_left_out(
    run, train, write, trial, tmp_path, name, objects
):
    write("few/1.xml", trial("s1t1", objects, {"type": "other"}, text="thing"))
    write("few/2.xml", trial("s1t2", objects))
    write("few/3.xml", trial("s1t3", objects * 2, {"type": "cup"}, targets=2))
    write("few/._1.xml", b"\0\5\26\7")
    model, result = train(tmp_path / "few", name)
    assert "1 trial with no description" in result.err
    assert "1 trial with a plural target" in result.err
    assert run("select", "cubes", "--model", model).status == 0


def test_a_malformed_trial_is_named(run, write, trial, tmp_path):
    write("bad/1.xml", trial("s1t1", [{"type": "cup"}], {"type": "cup"}))
    write("bad/2.xml", trial("s1t2", [{"type": "cup"}], {"type": "cup"}, targets=0))
    result = run("train", tmp_path / "bad", "--algorithm", "learned", "-o", tmp_path / "m.json")
    assert result.status == 2
    assert "2.xml:4: error" in result.err
    assert not (tmp_path / "m.json").exists()


def damaged(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.8:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key] = damaged(copy[key], random)
        if random.random() < 0.15:
            del copy[key]
        return copy
    return random.choice([None, "", "x", -1, 0, 1e308, 10**400, True, [], [[]], {}, {"x": []}])


@pytest.mark.slow
@pytest.mark.parametrize("name", LEARNERS)
def test_a_model_of_any_shape_gives_an_answer_or_an_error(run, tmp_path, people, name):
    folder, held_out = people
    model = algorithms.train(name, read_trials(str(folder))[:12], Settings())
    whole = json.loads(json.dumps([model.settings, model.parameters]))
    random, path, statuses = Random(0), str(tmp_path / "model.json"), set()
    for _ in range(15):
        settings, parameters = (damaged(x, random) if random.random() < 0.6 else x for x in whole)
        try:
            model_files.write(path, model._replace(settings=settings, parameters=parameters))
        except ValueError:
            continue
        result = run("select", next(iter(held_out)), "kitchen", "--model", path)
        assert result.status < 2 or "model.json" in result.err
        statuses.add(result.status)
    assert 2 in statuses


def test_the_shipped_model_keeps_no_speaker_names():
    speakers = model_files.read("learned").parameters["speakers"]
    assert {name for name, _, _ in speakers} == {None}


def test_probabilities_sum_to_one():
    selector = algorithms.untrained("learned", Settings())
    _, probabilities = selector.distribution(Situation(load_domain("furniture")))
    assert probabilities.sum() == pytest.approx(1)
