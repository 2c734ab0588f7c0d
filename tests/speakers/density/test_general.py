"""The `general` model: its forms refer, in genx and in natural, and it speaks as people do."""

import json
from itertools import chain
from math import exp, fsum
from random import Random

import pytest
from hypothesis import given, settings

import naive
from random_logics import random_domain
from refasp import InputError, format_form, load_domain, load_logic
from refasp.api.generation import generate
from refasp.api.learning import evaluate_models, train
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.speakers.density import models
from strategies import documents, withouts


def table(header, *rows, target="o1", **rest):
    objects = {
        f"o{number}": dict(zip(header.split(), row.split(), strict=True))
        for number, row in enumerate(rows, 1)
    }
    return {"objects": objects, "target": target.split(), **rest}


def first(document, **options):
    """What the first form says, as its operators and the last part of each label."""

    def said(form):
        return [str(form.label[-1]) if form.label else form.op, *chain(*map(said, form.children))]

    words = said(generate(document, model="general", **options)[0].form)
    return " ".join(sorted(set(words) - {"the", "a", "and"}))


MARKET = table(
    "kind hue weight_g sku",
    "ladle brass 300 k1",
    "jug white 800 k2",
    "jug green 950 k3",
    "whisk black 90 k4",
)
PETS = table(
    "species has_collar has_tail",
    "dog yes no",
    "dog no yes",
    "dog no yes",
    "dog no no",
)
ROOM = table(
    "type colour size",
    "lamp red big",
    "lamp blue small",
    "stool blue big",
    "stool green small",
)
MUGS = table("type", "mug", "mug", "tray", "crate", relations={"on": [["o1", "o3"], ["o2", "o4"]]})


@pytest.mark.parametrize(
    ("document", "words"),
    [
        pytest.param(MARKET, "ladle", id="a noun that is enough"),
        pytest.param(MARKET | {"target": ["o2"]}, "jug white", id="no measure or identifier"),
        pytest.param(PETS, "dog yes", id="a noun that rules out nothing"),
        pytest.param(ROOM, "lamp red", id="colour before size"),
        pytest.param(ROOM | {"target": ["o1", "o2"]}, "lamp", id="a set with one noun"),
        pytest.param(ROOM | {"target": ["o2", "o3"]}, "blue", id="a set with one colour"),
        pytest.param(MUGS, "mug on tray", id="a relation"),
        pytest.param(MUGS | {"distractors": ["o3", "o4"]}, "mug", id="unlabelled objects"),
    ],
)
def test_the_first_form_is_what_a_person_would_say(document, words):
    assert first(document) == words


def test_a_stated_kind_replaces_the_guess():
    lexicon = {"kind": {"kind": "identifier"}, "sku": {"kind": "noun"}}
    assert first(MARKET | {"lexicon": lexicon}) == "k1"


def test_natural_has_superlatives_converses_and_plurals():
    mice = table("type length", "mouse 9", "mouse 7.5", "mouse 10", "rat 20", target="o3")
    tallest = ["the", ["greatest", "length", ["is", "type", "mouse"]]]
    assert generate(mice, logic="natural")[0].form.tree == tallest
    two = generate(mice | {"target": ["o1", "o3"]}, logic="natural")[0].form
    assert two.tree == ["those", ["top", 2, "length", ["is", "type", "mouse"]]]
    trays = table("type", "tray", "tray", "mug", "mug", relations={"on": [["o3", "o1"]]})
    assert first(trays, logic="natural") == "^on mug tray"
    best, second = generate(trays, logic="natural", top=2)
    assert best.probability > 2 * second.probability  # than with "an object" for the mug


@settings(max_examples=25)
@given(documents(), withouts)
def test_every_form_refers_in_genx(document, without):
    forms = models.load("general", GENX).candidates(
        Problem(load_domain(document), GENX, without), None
    )
    assert len(set(forms)) == len(forms)
    for form in forms:
        assert naive.refers(naive.from_tree(form.tree), naive.Scene(document))
        assert not any(f'["{op}"' in json.dumps(form.tree) for op in without)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.parametrize("seed", range(25))
def test_every_form_refers_in_natural(seed):
    natural, domain = load_logic("natural"), load_domain(random_domain(Random(seed)))
    evaluator = Evaluator(domain, natural)
    for form in models.load("general", natural).candidates(Problem(domain, natural), None):
        assert evaluator.refers(form), form
        assert form == evaluator.signature.canonical(form)


def test_over_all_of_z_its_own_forms_keep_most_of_the_probability():
    result = generate(ROOM, model="general", exact=True, max_complexity=6)
    assert format_form(result[0].form, notation="ascii") == "the(colour:red & type:lamp)"
    assert result.lost < 0.5
    scores = [fsum(r.value * r.weight for r in result.reasons(each.form)) for each in result[:2]]
    assert result[0].probability / result[1].probability == pytest.approx(
        exp(scores[0] - scores[1])
    )


def test_a_wide_table_is_answered_without_the_fallback():
    random = Random(0)
    objects = {f"o{n}": {f"a{a}": f"v{random.randrange(4)}" for a in range(30)} for n in range(500)}
    result = generate(document := {"objects": objects, "target": ["o7"]}, model="general")
    assert not result.fallback
    assert naive.refers(naive.from_tree(result[0].form.tree), naive.Scene(document))


def test_it_refuses_a_third_logic():
    with pytest.raises(InputError, match="alc lacks the operator `object`"):
        generate(ROOM, model="general", logic="alc")


def test_training_follows_the_labels(write):
    line = {"domain": ROOM, "form": "the(big & lamp)", "count": 40}
    model = train(write("labels.jsonl", json.dumps(line)), "general")
    best = generate(ROOM, model=model)[0].form
    assert format_form(best, notation="ascii") == "the(size:big & type:lamp)"


def trial(number, said):
    """A red lamp among a blue lamp and a green stool, in the format of TUNA."""

    def attributes(pairs):
        return "".join(f'<ATTRIBUTE NAME="{name}" VALUE="{value}"/>' for name, value in pairs)

    things = [
        ("target", "lamp", "red"),
        ("distractor", "lamp", "blue"),
        ("distractor", "stool", "green"),
    ]
    entities = ""
    for n, (role, noun, colour) in enumerate(things):
        looks = attributes([("type", noun), ("colour", colour)])
        entities += f'<ENTITY ID="e{n}" TYPE="{role}">{looks}</ENTITY>'
    words = f"<ATTRIBUTE-SET>{attributes(said.items())}</ATTRIBUTE-SET>"
    return f'<TRIAL ID="s1t{number}"><DOMAIN>{entities}</DOMAIN>{words}</TRIAL>'


@pytest.fixture
def two_corpora(write, tmp_path):
    write("all/one/1.xml", trial(1, {"type": "lamp", "colour": "red"}))
    write("all/two/deep/1.xml", trial(1, {"type": "lamp", "colour": "red"}))
    write("all/two/deep/2.xml", trial(2, {"type": "lamp"}))
    return tmp_path / "all"


def test_each_corpus_is_left_out_in_turn(two_corpora):
    """Every method says "the red lamp". Against "the lamp", which fails to refer, Dice is 2/3."""
    scores = evaluate_models(two_corpora, "general")
    assert [each.name for each in scores][::3] == ["type plus brevity", "general"]
    for each in scores:
        assert dict(each.dice) == pytest.approx({"one": 1, "two/deep": (1 + 2 / 3) / 2})


@pytest.mark.parametrize(
    ("pairs", "said"),
    [
        ("14 24 25 34 35 36", "the farmer who keeps exactly two goats"),
        ("14 15 24 25 26 35 36", "the farmer who keeps every goat"),
        ("13 22 31", "the farmer who keeps themselves"),
    ],
)
def test_natural_counts_quantifies_and_has_reflexives(pairs, said):
    keeps = [[f"o{source}", f"o{end}"] for source, end in pairs.split()]
    farm = table("type", *["farmer"] * 3, *["goat"] * 3, relations={"keeps": keeps}, target="o2")
    result = generate(farm, logic="natural", english=True)
    assert not result.fallback
    assert said in [each.sentence for each in result.predictions[:2]]
