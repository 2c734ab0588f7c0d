"""Each expected form is written from the logic's definitions, and not from the parser's output."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refasp import InputError, LimitError, load_domain, parse_form
from refasp.core.logic.default import GENX
from refasp.language.parser import Parser
from refasp.language.parsing.lexicon import lexicon_files

OWN = {
    "office": {
        "objects": {
            "a": {"Type": "Desk Lamp", "Colour": "Light Blue", "price": "10.5", "grade": "A+"},
            "b": {"Type": "Coffee Mug", "Colour": "Blue", "price": "3", "grade": "A-"},
            "c": {"Type": "box", "Colour": "dark green", "isOpen": "true", "grade": "A"},
            "d": {"Type": "knife", "material": "wood", "room": "living_room"},
        },
        "relations": {
            "next_to": [["a", "b"], ["a", "c"]],
            "contains": [["c", "b"]],
            "owner": [["a", "d"]],
        },
        "target": ["a"],
    },
    # The spelling spheroid, and no other vocabulary, marks a scene of GenX.
    "photograph": {
        "objects": {
            "a": {"color": "brown", "shape": "triangle"},
            "b": {"color": "red", "shape": "spheroid"},
            "c": {"color": "yellow", "shape": "cube"},
            "d": {"color": "orange", "shape": "cube"},
        },
        "target": ["a"],
    },
}


@cache
def parser(name, target=None):
    return Parser(load_domain(OWN.get(name, name), target=target), GENX)


def best(name, sentence, **options):
    return parser(name).parse(sentence, **options).readings[0]


def form(name, text):
    return parse_form(text, parser(name).evaluator.domain)


@pytest.mark.parametrize(
    ("name", "sentence", "expected"),
    [
        ("toys", "the red cube", "the(red & cube)"),
        ("toys", "red cubes", "the(red & cube)"),
        ("toys", "a lemon", "a(lemon)"),
        ("toys", "every thing that is green", "every(green & object)"),
        ("toys", "the three green toys", "the(card(3) & green & object)"),
        ("toys", "all 2 of the arches", "the(card(2) & arch)"),
        ("toys", "both spheres", "the(card(2) & sphere)"),
        ("toys", "the green, red and yellow toys", "the(object & (green | red | yellow))"),
        ("toys", "the green red and yellow toys", "the(object & (green | red | yellow))"),
        ("toys", "the red cube and the blue arch", "the(red & cube) + the(blue & arch)"),
        ("toys", "the red cube and blue arch", "the((red & cube) | (blue & arch))"),
        ("toys", "the apple, the lemon, and the arches", "the(apple) + the(lemon) + the(arch)"),
        ("toys", "everything but the red cubes", "every(object) - the(red & cube)"),
        ("toys", "the cubes except for the red one", "the(cube) - the(red & object)"),
        ("toys", "all but the cubes and the arches", "every(object) - (the(cube) + the(arch))"),
        ("toys", "things that aren't brown or blue", "the(object & ~(brown | blue))"),
        ("toys", "the toys that are not red and not cubes", "the(object & ~red & ~cube)"),
        ("toys", "the toys that are cubes and spheres", "the(object & (cube | sphere))"),
        ("toys", "the thing that is red and a cube", "the(object & red & equal(a(cube)))"),
        ("toys", "the toys that are red and the arches", "the(object & red) + the(arch)"),
        ("toys", "the non-red cube", "the(cube & ~red)"),
        ("toys", "the things that are red and spherical", "the(object & red & sphere)"),
        (
            "toys",
            "every thing that is not a cylinder or a triangle",
            "every(object & ~equal(a(cylinder) + a(triangle)))",
        ),
        ("toys", "the orange", "the(type:orange)"),
        ("toys", "the orange arch", "the(color:orange & arch)"),
        ("kitchen", "the cup on the table", "the(cup & on(the(table)))"),
        ("kitchen", "the cup which sits on top of a table", "the(cup & on(a(table)))"),
        ("kitchen", "the cups on no table", "the(cup & ~on(a(table)))"),
        ("kitchen", "the cups on a table or a shelf", "the(cup & on(a(table) + a(shelf)))"),
        ("kitchen", "the shelves", "the(shelf)"),
        (
            "pets",
            "the dog chasing a cat that chases mice",
            "the(dog & chases(a(cat & chases(the(mouse)))))",
        ),
        ("pets", "dogs that don't chase anything", "the(dog & ~chases(every(object)))"),
        ("pets", "the light gray cat", 'the("light grey" & cat)'),
        ("pets", "the dogs with a black or white coat", "the(dog & (black | white))"),
        ("pets", "the dog whose coat is not black", "the(dog & ~black)"),
        ("flags", "the things that are green and white", "the(object & green & white)"),
        (
            "people",
            "the one with a beard and no glasses",
            "the(object & hasBeard:1 & hasGlasses:0)",
        ),
        ("office", "the light blue desk lamps", 'the("Light Blue" & "Desk Lamp")'),
        ("office", "the wooden knives in the living room", "the(wood & knife & living_room)"),
        ("office", "the thing with price 10.5", 'the(object & price:"10.5")'),
        ("office", 'the thing with grade "A-"', 'the(object & grade:"A-")'),
        (
            "office",
            "the open box containing a coffee mug",
            'the(isOpen:true & box & contains(a("Coffee Mug")))',
        ),
        ("office", "the owner of the knife", "the(owner(the(knife)))"),
        ("photograph", "the black wedge", "the(brown & triangle)"),
    ],
)
def test_the_best_reading(name, sentence, expected):
    assert best(name, sentence).form == form(name, expected)


@pytest.mark.parametrize(
    "sentence",
    [
        "The RED cube!",
        "um, please pick up the red cube, thanks",
        "  the\tred\u00a0cube. ",
        "«the red cube»",
    ],
)
def test_capitals_punctuation_and_fillers_are_no_guess(sentence):
    reading = best("cubes", sentence)
    assert (reading.form, reading.guesses) == (form("cubes", "the(red & cube)"), ())
    assert reading.probability == pytest.approx(1, 0.05)


@pytest.mark.parametrize(
    ("sentence", "guess"),
    [
        ("the rde cube", 'took "rde" for "red"'),
        ("the red cubbe", 'took "cubbe" for "cube"'),
        ("the redcube", 'took "redcube" for "red cube"'),
        ("the red square", 'took "square" for cube'),
        ("the dark red cube", 'passed over "dark"'),
    ],
)
def test_every_guess_is_reported(sentence, guess):
    reading = best("cubes", sentence)
    assert (reading.form, reading.guesses) == (form("cubes", "the(red & cube)"), (guess,))


@pytest.mark.parametrize(
    ("sentence", "unknown"),
    [
        ("the red tube", ("tube",)),
        ("the cute cube", ("cute",)),
        ("the shiny cube near the window", ("shiny", "near", "window")),
        ("le cube rouge", ("le", "rouge")),
        ("红色的立方体", ("红色的立方体",)),
    ],
)
@pytest.mark.parametrize("referring", [False, True])
def test_unknown_words_are_named_and_never_skipped(sentence, unknown, referring):
    result = parser("cubes").parse(sentence, referring)
    assert (result.readings, result.unknown) == ((), unknown)
    assert all(word in result.failure for word in unknown)


def test_an_ambiguity_shows_as_readings_with_different_values():
    readings = parser("flags").parse("the red and blue ones").readings
    assert {each.form for each in readings} >= {
        form("flags", "the(object & (red | blue))"),
        form("flags", "the(object & red & blue)"),
    }
    assert sum(each.probability for each in readings) <= 1 + 1e-9


def test_the_target_chooses_among_readings_only_if_asked():
    sentence, both = "the red and blue ones", parser("flags", ("France", "Netherlands"))
    assert both.parse(sentence) == parser("flags").parse(sentence)
    (reading,) = both.parse(sentence, referring=True).readings
    assert reading.form == form("flags", "the(object & red & blue)")


def test_a_description_of_nothing_is_not_bent_until_it_fits():
    assert best("cubes", "things that are not red or blue").form == form(
        "cubes", "the(object & ~(red | blue))"
    )
    for sentence in ("the things that are blue and spherical", "the blue, spherical things"):
        assert best("toys", sentence).form == form("toys", "the(object & blue & sphere)")


@pytest.mark.parametrize("sentence", ["the blue cube", "the purple cube", "the two red cubes"])
def test_a_wrong_description_is_shown_but_not_accepted(sentence):
    assert not parser("cubes").evaluator.refers(best("cubes", sentence).form)
    assert (
        parser("cubes").parse(sentence, referring=True).failure == "no reading refers to the target"
    )


def test_a_word_outside_the_domain_comes_with_a_warning():
    (guess,) = best("cubes", "the purple cube").guesses
    assert guess.startswith("purple is not in the domain")


def test_any_under_a_relation_needs_no_note():
    assert not best("tower", "the one that is not on any red one").guesses


def test_guesses_about_photographs_stay_out_of_other_domains():
    domain = parser("photograph").evaluator.domain
    other = replace(domain, properties={**domain.properties, ("size", "big"): frozenset("a")})
    assert Parser(domain, GENX).parse("the black triangle", referring=True).readings
    assert not Parser(other, GENX).parse("the black triangle", referring=True).readings


def test_a_word_of_the_domain_is_not_overruled_where_it_fits():
    assert not parser("photograph", ("d",)).parse("the yellow cube", referring=True).readings


def test_only_the_target_can_justify_dropping_a_modifier():
    assert "plastic" in parser("photograph").parse("the plastic triangle").unknown
    assert best("photograph", "the plastic triangle", referring=True).guesses


@pytest.mark.parametrize(
    ("sentence", "error"),
    [("", InputError), (" ?! ", InputError), ("red " * 101, LimitError), ("x" * 10**6, LimitError)],
    ids=["empty", "punctuation", "many words", "one long word"],
)
def test_text_that_is_no_sentence(sentence, error):
    with pytest.raises(error):
        parser("cubes").parse(sentence)


WORDS = sorted(
    {word for phrase in lexicon_files.shipped().phrases for word in phrase} | {"cup", "on", "2"}
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=8), st.booleans())
def test_any_text_gives_readings_or_a_reason(words, referring):
    result = parser("kitchen").parse(" ".join(["the", *words]), referring)
    assert bool(result.readings) != bool(result.failure)
    assert not referring or all(parser("kitchen").evaluator.refers(r.form) for r in result.readings)
