import pytest

from refasp.language.vocabulary import wordings


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hairColour", "hair colour"),
        ("in-front-of", "in front of"),
        ("left_of", "left of"),
        ("x-dimension", "x dimension"),
        ("Côte d'Ivoire", "Côte d'Ivoire"),
        ("-3", "-3"),
    ],
)
def test_names_are_spelt_as_words(name, words):
    assert wordings.spelt(name) == words


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("cube", "cubes"),
        ("arch", "arches"),
        ("berry", "berries"),
        ("toy", "toys"),
        ("bus", "buses"),
        ("shelf", "shelves"),
        ("field mouse", "field mice"),
        ("piece of cake", "pieces of cake"),
        ("scissors", "scissors"),
    ],
)
def test_plurals(one, several):
    assert wordings.plural(one) == several


@pytest.mark.parametrize(
    "phrase", ["an apple", "a unicorn", "an unripe pear", "an hour", "a u-shaped toy", "an 8 ball"]
)
def test_the_article_follows_the_sound(phrase):
    article, _, rest = phrase.partition(" ")
    assert wordings.article(rest) == article


@pytest.mark.parametrize(
    ("attribute", "value", "part", "text"),
    [
        ("type", "chair", "noun", "chair"),
        ("type", "orange", "noun", "orange"),
        ("color", "orange", "adjective", "orange"),
        ("shape", "round", "adjective", "round"),
        ("hasBeard", "1", "phrase", "with a beard"),
        ("hasGlasses", "0", "phrase", "without glasses"),
        ("hairColour", "dark", "phrase", "with dark hair"),
        ("coat", "light grey", "phrase", "with a light grey coat"),
        ("stripes", "vertical", "phrase", "with vertical stripes"),
        ("orientation", "left", "phrase", "facing left"),
        ("x-dimension", "1", "phrase", "in column 1"),
        ("weight", "1", "phrase", "with weight 1"),
        ("isOpen", "false", "adjective", "non-open"),
    ],
)
def test_properties(attribute, value, part, text):
    assert wordings.wording(attribute, value)[:2] == (part, text)


def test_adjectives_have_their_english_order():
    properties = [("material", "wooden"), ("color", "red"), ("age", "old"), ("size", "big")]
    said = sorted((wordings.wording(*each) for each in properties), key=lambda each: each.rank)
    assert [each.text for each in said] == ["big", "old", "red", "wooden"]


@pytest.mark.parametrize(
    ("relation", "is_verb", "text"),
    [
        ("on", False, "on"),
        ("left", False, "to the left of"),
        ("nextTo", False, "next to"),
        ("chases", True, "chase"),
        ("touches", True, "touch"),
        ("points_at", True, "point at"),
        ("taller", False, "taller than"),
        ("parent", False, "a parent of"),
        ("r1", False, "related by r1 to"),
    ],
)
def test_relations(relation, is_verb, text):
    assert wordings.linking(relation) == (is_verb, text)
