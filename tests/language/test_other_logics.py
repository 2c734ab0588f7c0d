"""An operator speaks through its `english` option, or else by the shape of its formula."""

import json

import pytest
from language.scenes import DOCUMENTS, domain, heard, listener, said

import random_logics
from refasp import evaluate_form, load_domain, load_logic
from refasp.api.counting import sample_forms
from refasp.language.realiser import Realiser
from refasp.language.semantics.equivalents import variants_for
from refasp.language.semantics.expression import Expression
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.readings.evaluator.evaluator import Evaluator

OWN = load_logic(
    text="""
    extends genx.
    op most[R: relation](A: p) : p = { x | 2 * #{ y | R(x,y) & A(y) } > #A } english "{R} most {A}".
    op xor(A: p, B: p) : p = { x | A(x) <-> ~B(x) } english "either {A} or {B} but not both".
    op sole(A: p) : e = A if #A = 1 english "the one and only {A}".
    op few[R: relation](A: p) : p = { x | 3 > #{ z | A(z) & R(x,z) } }.
    op from[D: measure, V: level(D)] : p = { x | D(x) >= V }.
    op mutual[R: relation] : p = { x | exists y: R(x,y) & R(y,x) }.
    op very(A: p) : e = A if #A = 1 english "that very {A}".
    op name[O: object] : p = { x | x = O }.
    op second[D: measure](A: p) : p = { x | A(x) & #{ y | A(y) & D(y) > D(x) } = 1 }
        english "{A} with the second greatest {D}".
    op fond[R: relation](A: p) : p = { x | exists y: R(x,y) & R(y,x) & A(y) }
        english "{R} and is {R} by {A}".
    """
)


@pytest.mark.parametrize(
    ("logic", "form", "sentence"),
    [
        ("el", "woman & some[feeds](white)", "the woman who feeds a white object"),
        ("alc", "woman & only[feeds](black & goat)", "the woman who feeds only black goats"),
        ("alci", "shed & some[^in](goat)", "the shed that a goat is in"),
        ("alcq", "woman & atmost[2,feeds](goat)", "the woman who feeds at most two goats"),
        ("boolean", "goat & isnt[color:black]", "the goat that is not black"),
        (OWN, "the(woman & most[feeds](goat))", "the women who feed most goats"),
        (OWN, "very(man)", "that very man"),
        (OWN, "the(name[ada])", "the person who is ada"),
        (OWN, "the(second[weight_kg](goat))", "the goat with the second greatest weight"),
        (OWN, "the(fond[trusts](man))", "the person who trusts and is trusted by a man"),
        (OWN, "sole(man)", "the one and only man"),
        (OWN, "the(xor(white, goat))", "the objects that are either white or goats but not both"),
        (OWN, "the(woman & few[feeds](goat))", "the woman who feeds at most two goats"),
        (OWN, "the(from[age,50])", "the person who has an age of at least 50"),
        (OWN, "the(mutual[trusts])", "the person who is picked out by mutual (trusts)"),
    ],
)
def test_both_ways(logic, form, sentence):
    assert said("farm", form, logic) == sentence
    expected = evaluate_form(domain("farm"), form, logic=logic).value
    assert heard("farm", sentence, logic).value == expected


@pytest.mark.parametrize(
    ("logic", "sentence", "lack"),
    [
        ("el", "the goat that is not black", "deny"),
        ("alc", "the shed that a goat is in", "backwards"),
        ("alc", "the woman who feeds two goats", "count"),
        ("boolean", "the goat in a shed", "relation"),
    ],
)
def test_what_a_logic_cannot_say_has_no_reading(logic, sentence, lack):
    failure = listener("farm", logic).parse(sentence).failure
    assert failure.startswith(f"{logic} cannot")
    assert lack in failure


def test_the_commands_take_a_logic(run, write):
    path = write("farm.json", json.dumps(DOCUMENTS["farm"]))
    sentence = "the woman who feeds every goat"
    parsed = run("parse", path, sentence, "--logic", "natural", "--format", "json")
    assert parsed.record["value"] == ["ada"]
    forms = write("forms.txt", parsed.out)
    assert run("say", path, "--forms", forms, "--logic", "natural").lines == [sentence]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*count as different values")
@pytest.mark.parametrize("seed", range(12))
def test_a_meaning_has_the_value_of_its_form_in_any_logic(seed):
    problem = random_logics.problem(seed)
    scene = load_domain(problem.document)
    evaluator = Evaluator(scene, problem.logic)
    shapes, values = Shapes(scene, problem.logic), SceneValues(evaluator)
    forms = list(sample_forms(scene, problem.bound, 8, seed=seed, logic=problem.logic))
    assert forms
    for form in forms:
        meaning = shapes.meaning(form)
        assert values.value(meaning) == evaluator.value(form)
        assert Realiser(scene, problem.logic).say(form)
        if tree := Expression(shapes, values, variants_for(values)).written(meaning):
            assert evaluator.value(tree) == evaluator.value(form)
