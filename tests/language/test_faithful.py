"""A sentence is never read as something that it does not say, and notes quote only its words."""

import re
from functools import cache

import pytest

from refasp import load_logic, parse_english, say
from refasp.api.language import Listener

# Both pens lie on a mat, and only p1 on both.
DESK = {
    "objects": {
        **{name: {"type": "pen", "color": "grey"} for name in ("p1", "p2")},
        **{name: {"type": "mat"} for name in ("m1", "m2")},
    },
    "relations": {"on": [["p1", "m1"], ["p1", "m2"], ["p2", "m1"]]},
    "target": ["p1", "p2"],
}
UNIVERSALS = [
    "every mat",
    "each of the mats",
    "all mats",
    "all the mats",
    "all of the two mats",
    "both mats",
    "the two mats",
    "two mats",
    "exactly two mats",
    "a pair of mats",
    "everything that is a mat",
]


@cache
def listener(logic, referring):
    return Listener(DESK, logic=logic, referring=referring)


@pytest.mark.parametrize("landmark", UNIVERSALS)
@pytest.mark.parametrize("referring", [False, True])
def test_all_is_never_read_as_some(landmark, referring):
    sentence = f"the pens on {landmark}"
    assert "try the logic natural" in listener("genx", referring).parse(sentence).failure
    readings = listener("natural", referring).parse(sentence).readings
    assert all("p2" not in each.value for each in readings)
    assert bool(readings) != referring


@pytest.mark.parametrize("landmark", ["a mat", "any mat", "one of the two mats", "the mats"])
def test_some_is_still_read(landmark):
    assert listener("genx", True).parse(f"the pens on {landmark}").best.value == {"p1", "p2"}


def test_explain_has_no_form_for_what_genx_cannot_say(run, write):
    outcome = run("explain", write("desk.json", DESK), "--english", "the pens on each mat")
    assert (outcome.status, outcome.out) == (1, "")
    assert "natural" in outcome.err


@pytest.mark.parametrize(
    "sentence", ["some pens", "the toys", "the dark gray pen", "the pens above a mat"]
)
def test_a_note_quotes_words_of_the_sentence(sentence):
    notes = listener("natural", False).parse(sentence).best.guesses
    quoted = [word for note in notes for word in re.findall(r'"([^"]*)"', note)]
    assert quoted
    assert all(f" {word} " in f" {sentence} " for word in quoted)


def runners(*heights, **relations):
    objects = {
        f"r{n}": {"type": "girl"} | ({"height": height} if height else {})
        for n, height in enumerate(heights)
    }
    return {"objects": objects, "relations": relations}


@pytest.mark.parametrize(
    ("sentence", "plain", "value", "awkward", "cause"),
    [
        ("the girls taller than every other girl", runners(5, 7), "r1", runners(7, 7, 5), "tie"),
        (
            "the girls at least as tall as the girl with height 6",
            runners(5, 6),
            "r1",
            runners(5, 6, None),
            "no height",
        ),
        (
            "the girls who like another girl",
            runners(5, 6, likes=[["r0", "r1"]]),
            "r0",
            runners(5, 6, likes=[["r0", "r1"], ["r1", "r1"]]),
            "related to itself",
        ),
    ],
)
def test_an_approximation_is_refused_where_it_would_be_wrong(
    sentence, plain, value, awkward, cause
):
    assert parse_english(plain, sentence, logic="natural").best.value == {value}
    assert cause in parse_english(awkward, sentence, logic="natural").failure


@pytest.mark.parametrize(
    ("attribute", "values", "sentence"),
    [
        ("color", ["light blue", "red"], "the dark blue cup"),
        ("size", ["tiny", "small"], "the smallest cup"),
        ("animal", ["house", "shed"], "the horse"),
    ],
)
def test_no_guess_loses_a_distinction(attribute, values, sentence):
    objects = {value: {"type": "cup", attribute: value} for value in values}
    assert not parse_english({"objects": objects}, sentence)


PLURALS = load_logic(
    text="""
    extends genx.
    op mutual[R: relation](A: p) : e = A if #A > 1 english "the {A} that {R} one another".
    op shared[R: relation](A: p, B: e) : e = { x | A(x) & exists y: R(x,y) & B(y) }
        english "the {A} that jointly {R} {B}".
    op idle[R: relation](A: p) : e = { x | A(x) & ~exists y: R(x,y) }
        english "the {A} that is idle and does not {R} anything".
    op fond[R: relation](A: p) : p = { x | exists y: R(x,y) & R(y,x) & A(y) }
        english "{R} and is {R} by {A}".
    """
)
YARD = {
    "objects": {"d1": {"type": "dog"}, "d2": {"type": "dog"}, "c": {"type": "cat"}},
    "relations": {"chases": [["d1", "d2"], ["d2", "d1"], ["d1", "c"]], "near": [["d1", "d2"]]},
}


@pytest.mark.parametrize(
    ("form", "sentence"),
    [
        ("mutual[chases](dog)", "the dogs that chase one another"),
        ("mutual[near](dog)", "the dogs that are near one another"),
        ("shared[chases](dog, the(cat))", "the dog that jointly chases the cat"),
        ("idle[chases](cat)", "the cat that is idle and does not chase anything"),
        ("the(dog & fond[chases](dog))", "the dogs that chase and are chased by a dog"),
    ],
)
def test_the_verbs_of_an_english_option_agree(form, sentence):
    assert say(YARD, form, logic=PLURALS) == sentence
    assert say(YARD, parse_english(YARD, sentence, logic=PLURALS).best.form) == sentence
