"""Sentences as people type them about their own tables. Each value is read off scenes.py."""

import pytest
from language.scenes import domain, heard, listener, said

from refasp import evaluate_form
from refasp.language.parsing.lexicon.spelling import corrections

HEARD = {
    "office": {
        "everyone in York": "e2 e3",
        "the employee called Bob": "e2",
        "the woman who lives in York": "e3",
        "the highest paid woman": "e1",
        "people earning more than $50,000": "e1 e3",
        "people who earn less than 50k": "e2",
        "Bob's mentor": "e3",
        "Alice's daughter": "e3",
        "the child of Alice": "e3",
        "the people with no children": "e2 e3",
        "the wife of the zookeeper": "e3",
        "the unmarried woman": "e1",
    },
    "zoo": {
        "the tailless animal": "z2",
        "the legless one": "z3",
        "the predators": "z1 z2",
        "the animals that eat mice": "z1 z3",
        "the four-legged predator": "z2",
    },
    "market": {
        "the 500g rice": "r1",
        "the rice weighing 1,000 grams": "r2",
        "the rice priced at 3.50": "r1",
        "everything under €3": "r2",
        "the Italian rice": "r1",
        "the rice that is out of stock": "r2",
        "the 1965 book": "b1",
        "the books published before 1900": "b2",
        "Austen's book": "b2",
        "the longest book": "b1",
        "the book on the second floor": "b1",
    },
    "map": {
        "the city in Chile": "t2",
        "the biggest city": "t1",
        "the country whose capital is Lima": "c1",
        "the country in which there is a capital": "c1",
        "the leftmost city": "t1",
        "the city with a city to its left": "t2",
    },
    "grid": {
        "the top left fan": "a",
        "the fan in the bottom row": "c",
        "the fan on the right": "b",
        "the fan in the 2nd column": "c",
        "the fan facing away": "a",
        "the fan facing to the right": "b",
    },
    "farm": {
        "the youngest": "bea",
        "the second heaviest goat": "g2",
        "the woman who is the oldest": "ada",
        "the goat that is being fed by just one woman": "g1",
        "the oldest woman's youngest child": "bea",
        "the women at least as old as the man": "ada",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "sentence"), [(name, sentence) for name in HEARD for sentence in HEARD[name]]
)
def test_hearing(name, sentence):
    assert sorted(heard(name, sentence).value) == HEARD[name][sentence].split()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "form", "sentence"),
    [
        ("office", "the(city:Leeds)", "the person in Leeds"),
        ("office", "the(salary:40000)", "the person with a salary of 40000"),
        ("office", "the(^reports_to(the(clerk)))", "the person who the clerk reports to"),
        ("farm", "those(woman & no[trusts](object))", "the woman who trusts nobody"),
        ("zoo", "the(frog & predator:1)", "the frog that is a predator"),
        ("zoo", "the(frog & caged:0)", "the frog that is not caged"),
        ("zoo", "the(snake & legs:0)", "the snake with no legs"),
        ("zoo", "the(owl & eats:mice)", "the owl that eats mice"),
        ("market", "the(least[price](rice))", "the cheapest rice"),
        ("market", "the(book & year:1815)", "the book from 1815"),
        (
            "map",
            "the(country & ^capital_of(the(city & Lima)))",
            "the country whose capital is the city named Lima",
        ),
    ],
)
def test_saying(name, form, sentence):
    assert said(name, form) == sentence
    assert heard(name, sentence).value == evaluate_form(domain(name), form, logic="natural").value


@pytest.mark.parametrize(
    ("name", "sentence", "note"),
    [
        ("zoo", "the caged birds", 'took "birds" for owl'),
        ("market", "everything under €3", "took price to be in €"),
        ("market", "the heaviest thing", "b1 has no weight_g, so the comparison fails"),
        ("map", "the biggest city", 'took "biggest" to be about population'),
    ],
)
def test_what_was_assumed_is_said(name, sentence, note):
    assert note in heard(name, sentence).guesses


@pytest.mark.parametrize(
    ("name", "sentence", "failure"),
    [
        ("market", "the rice that weighs 1 kg", 'unknown word "kg"'),
        ("zoo", "the bird", "not known whether quagga is a kind of bird"),
        ("farm", "the goat that ada feeds", "ada is only an id"),
    ],
)
def test_what_cannot_be_read_is_not_guessed_at(name, sentence, failure):
    assert failure in listener(name).parse(sentence).failure


def test_a_denial_is_no_misspelling_of_what_it_denies():
    assert corrections("tailless", ["tailled"]) == []
    assert corrections("tailleed", ["tailled"]) == ["tailled"]
