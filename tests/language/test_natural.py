"""English for `natural`, both ways. Each value is worked out by hand from scenes.py."""

import random
from dataclasses import replace

import pytest
from language.scenes import domain, heard, listener, said, speaker

from refasp import evaluate_form, parse_form
from refasp.api.counting import sample_forms

BOTH_WAYS = [
    ("the woman who feeds every goat", "the(woman & all[feeds](goat))", "ada"),
    ("the woman who feeds exactly two goats", "the(woman & exactly[2,feeds](goat))", "bea"),
    ("the women who feed at least two goats", "those(woman & atleast[2,feeds](goat))", "ada bea"),
    ("the woman who feeds no white goat", "the(woman & no[feeds](white & goat))", "bea"),
    ("the shed that a goat is in", "the(shed & ^in(a(goat)))", "s1"),
    ("the goats that every woman feeds", "those(goat & all[^feeds](woman))", "g2 g3"),
    ("the man who trusts himself", "the(man & self[trusts])", "col"),
    ("the heaviest goat", "the(greatest[weight_kg](goat))", "g3"),
    ("the two lightest goats", "those(bottom[2,weight_kg](goat))", "g1 g2"),
    ("the woman who is older than the man", "the(woman & greater[age](the(man)))", "ada"),
    ("the woman who has a child", "the(woman & hasChild(a(object)))", "ada"),
    ("the goat with a weight of 45 kg", "the(goat & weight_kg:45)", "g2"),
    ("the shed to the right of a shed", "the(shed & right_of(a(shed)))", "s2"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("sentence", "form", "value"), BOTH_WAYS)
def test_both_ways(sentence, form, value):
    reading = heard("farm", sentence)
    assert said("farm", form) == sentence
    assert reading.form == parse_form(form, domain("farm"), logic="natural")
    assert (sorted(reading.value), reading.felicitous) == (value.split(), True)


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("the woman who feeds all the goats", "ada"),
        ("the woman who feeds more than two goats", "ada"),
        ("the people who feed fewer than three goats", "bea col"),
        ("the woman who feeds only black goats", "bea"),
        ("the woman who feeds every goat but the white one and is 20 years old", "bea"),
        ("the woman who doesn't feed every goat", "bea"),
        ("the women who feed just the black goats", "bea"),
        ("the goat fed by exactly one woman", "g1"),
        ("the shed with a goat in it", "s1"),
        ("the shed where a goat is", "s1"),
        ("the shed without a goat", "s2"),
        ("the shed on the right side of a shed", "s2"),
        ("the shed to the left of a shed", "s1"),
        ("the youngest person", "bea"),
        ("the heaviest two goats", "g2 g3"),
        ("the lighter of the black goats", "g2"),
        ("the goats that weigh more than 40 kg", "g2 g3"),
        ("everyone older than the youngest woman", "ada col"),
        ("the oldest woman's child", "bea"),
        ("the mother of a woman", "ada"),
        ("the women who have no children", "bea"),
    ],
)
def test_other_ways_to_put_it(sentence, value):
    assert sorted(heard("farm", sentence).value) == value.split()


def test_the_number_of_the_noun_chooses_the_article():
    assert [heard("farm", each).form.op for each in ("the goat", "the goats")] == ["the", "those"]
    assert not heard("farm", "the goat").felicitous


def test_a_bare_numeral_may_be_a_lower_bound():
    result = listener("farm").parse("every woman who feeds two goats")
    assert [sorted(each.value) for each in result.readings[:2]] == [["bea"], ["ada", "bea"]]
    assert result.ambiguities


def test_taller_than_one_of_several_is_not_taller_than_each():
    assert heard("farm", "the goat heavier than a black goat").value == {"g3"}
    assert heard("farm", "the goat heavier than each black goat").value == set()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["farm", "birds"])
def test_random_forms_keep_their_value(name):
    scene, rng, kept = domain(name), random.Random(17), []
    for size in (1, 2):
        problem = replace(scene, target=frozenset(rng.sample(scene.objects, size)))
        for form in sample_forms(problem, 8, 20, seed=size, logic="natural"):
            best = listener(name).parse(speaker(name).say(form).text).best
            value = evaluate_form(scene, form, logic="natural").value
            kept.append(best is not None and best.value == value)
    assert len(kept) >= 20
    assert sum(kept) >= 0.95 * len(kept)
