"""Ordinary grammar, what is guessed about a word, and how a domain corrects it."""

import pytest
from language.scenes import DOCUMENTS, domain, heard, listener, said

from refasp import RefaspWarning, evaluate_form
from refasp.api.language import say


@pytest.mark.parametrize(
    ("name", "form", "sentence"),
    [
        ("farm", "the(trusts(a(woman)))", "the person who trusts a woman"),
        ("farm", "the(woman) - the(age:50)", "all the women except the person aged 50"),
        ("farm", "a(feeds(the(white)))", "someone who feeds the white object"),
        ("farm", "the(feeds(a(goat)))", "the people who feed a goat"),
        ("farm", "the(hasChild(a(woman)))", "the person who has a child who is a woman"),
        ("birds", "the(crest:1)", "the object with a crest"),
        ("birds", "the(crest:0 & toes:3)", "the object with 3 toes and no crest"),
        ("birds", "the(sings:yes)", "the object that sings"),
        ("birds", "the(sings:no)", "the objects that do not sing"),
        ("birds", "the(can_fly:no)", "the objects that cannot fly"),
        ("store", "the(luggage)", "the luggage"),
        ("store", "a(red & luggage)", "some red luggage"),
        ("store", "the(on(the(luggage)))", "the object on some of the luggage"),
        ("store", "the(card(2) & luggage)", "the two pieces of luggage"),
        ("store", "the(wug)", "the wuggim"),
        ("store", "the(gorp(a(wug)))", "the object that gorps a wug"),
        ("store", "the(wug & keeper(a(object)))", "the wug that has a keeper"),
    ],
)
def test_saying_and_hearing(name, form, sentence):
    assert said(name, form, "genx") == sentence
    assert heard(name, sentence, "genx").value == evaluate_form(domain(name), form).value


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("the one with a crest", "lark"),
        ("the crested one", "lark"),
        ("the ones with no crest", "emu kiwi"),
        ("the one that flies", "lark"),
        ("the ones that can't fly", "emu kiwi"),
        ("the singing one", "lark"),
        ("the three-toed one", "emu"),
        ("the ones with more than 3 toes", "kiwi lark"),
    ],
)
def test_yes_no_columns_and_counts(sentence, value):
    assert sorted(heard("birds", sentence, "genx").value) == value.split()


def test_a_domain_declares_adjectives_synonyms_and_persons():
    assert said("store", "the(greatest[zest](wug))") == "the zestiest wug"
    assert said("store", "the(mage & self[gorp])") == "the mage who gorps herself"
    reading = heard("store", "the blandest critter")
    assert (reading.value, reading.guesses) == ({"c"}, ())


@pytest.mark.parametrize(
    ("lexicon", "cause"),
    [
        ({"wug": {"plurl": "wugs"}}, "did you mean plural"),
        ({"wig": {"plural": "wigs"}}, "no value, attribute or relation"),
        ({"wug": {"more": "wuggy"}}, "takes only"),
        ({"wug": {"mass": "perhaps"}}, "one of yes, no"),
    ],
)
def test_a_line_of_the_lexicon_with_no_effect_is_warned_of(lexicon, cause):
    with pytest.warns(RefaspWarning, match=cause):
        assert say(DOCUMENTS["store"] | {"lexicon": lexicon}, "the(wug)") == "the wugs"


def test_say_reports_a_guess_until_the_domain_settles_it(run, write):
    facts = "object(a;b). attr(a,type,cat). attr(b,type,dog). rel(rival,a,b).\n"
    guessed = run("say", write("a.lp", facts), "the(rival(a(dog)))")
    settled = run("say", write("b.lp", f"{facts}lexicon(rival,verb,rivals)."), "the(rival(a(dog)))")
    assert guessed.lines == ["the object that has a rival that is a dog"]
    assert "y is x's rival" in guessed.err
    assert (settled.lines, settled.err) == (["the object that rivals a dog"], "")


@pytest.mark.parametrize(
    ("name", "sentence", "word"),
    [
        ("cubes", "the red block", "block"),
        ("toys", "the red ball", "ball"),
        ("farm", "everyone", "everyone"),
        ("birds", "the one that flies", "flies"),
        ("farm", "the women who both feed a goat", "both"),
    ],
)
def test_a_word_that_is_taken_loosely_is_named(name, sentence, word):
    assert any(f'"{word}"' in each for each in heard(name, sentence, "genx").guesses)


@pytest.mark.parametrize(
    "words",
    [
        "exactly two goats",
        "two goats",
        "a single goat",
        "at least two goats",
        "no more than one goat",
        "two of the goats",
        "the three goats",
        "both black goats",
        "every goat",
        "the goats",
        "the heaviest goat",
        "a goat heavier than the white one",
        "herself",
    ],
)
def test_what_genx_cannot_say_is_never_lost_in_silence(words):
    result = listener("farm", "genx").parse(f"the woman who feeds {words}")
    assert "genx cannot" in result.failure if result.failure else "needs only" in result.notes[0]


@pytest.mark.parametrize(
    ("sentence", "agrees"),
    [
        ("the goat", False),
        ("the goats", True),
        ("the white goats", False),
        ("the goat in the shed", False),
        ("every goat", True),
        ("the women who feed goats", True),
    ],
)
def test_the_number_of_a_noun_is_judged(sentence, agrees):
    assert heard("farm", sentence, "genx").agrees == agrees
