import pytest

from refasp import load_domain, parse_form
from refasp.core.logic.default import GENX
from refasp.language.realiser import Realiser

BLOCKS = {
    "objects": {
        "o1": {"color": "red", "shape": "cube", "size": "big", "material": "wooden"},
        "o2": {"color": "blue", "shape": "ball", "size": "small"},
        "o3": {"color": "blue", "shape": "ball", "size": "big"},
        "o4": {"color": "orange", "shape": "arch"},
        "o5": {"color": "brown", "shape": "box"},
        "o6": {"color": "brown", "shape": "box"},
    },
    "relations": {"on": [["o1", "o5"], ["o2", "o4"]], "touches": [["o2", "o1"], ["o3", "o1"]]},
    "target": ["o1"],
}


def said(source, form):
    domain = load_domain(source)
    return Realiser(domain, GENX).say(parse_form(form, domain))


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("the(red & cube) + the(card(2) & blue & ball)", "the red cube and the two blue balls"),
        ("every(~(brown | blue))", "everything that is neither blue nor brown"),
        ("every(~brown & ~blue)", "everything that is neither blue nor brown"),
        ("the(wooden & cube & red & big)", "the big red wooden cube"),
        ("a(orange & arch)", "an orange arch"),
        ("a(red)", "a red object"),
        ("the(box)", "the boxes"),
        ("every(box)", "every box"),
        ("every(card(2) & box)", "both boxes"),
        ("the(arch) + the(ball) + the(cube)", "the arch, the balls and the cube"),
        ("every(object) - the(red & cube)", "everything except the red cube"),
        ("the(ball & ~small)", "the ball that is not small"),
        ("the(ball & touches(the(cube)))", "the balls that touch the cube"),
        ("the(small & touches(the(cube)))", "the small object that touches the cube"),
        ("red & cube", "is a red cube"),
    ],
)
def test_order_number_and_articles(form, text):
    assert said(BLOCKS, form) == text


@pytest.mark.parametrize(
    ("form", "text"),
    [
        # Relations are existential whatever the determiner, and the English must not say more.
        ("the(on(every(box)))", "the object on some box"),
        ("the(on(the(box)))", "the object on one of the boxes"),
        ("the(ball & ~on(every(arch)))", "the ball that is not on any arch"),
        ("the(on(a(box) + a(arch)))", "the objects on an arch or a box"),
        ("the(blue & on(a(~red)))", "the blue object that is on an object that is not red"),
        ("the(~red & on(a(arch)))", "the object that is on an arch and is not red"),
        (
            "every(object) - (the(blue) - the(big))",
            "everything except the blue objects (other than the big objects)",
        ),
        (
            "(every(object) - the(blue)) - the(big)",
            "everything except the blue objects, and except the big objects",
        ),
    ],
)
def test_scope_is_clear(form, text):
    assert said(BLOCKS, form) == text


def test_a_clause_cannot_seem_to_belong_to_the_beard():
    assert said("people", "the(hasBeard:1 & ~young)") == (
        "the person who has a beard and is not young"
    )


def test_several_values_of_an_attribute_describe_one_thing():
    assert said("flags", "the(green & white)") == "the green-and-white objects"


def test_without_a_domain_nouns_are_singular():
    assert Realiser(None, GENX).say(parse_form("the(cube & red)")) == "the red cube"


def test_say_keeps_lines_aligned_and_goes_on_after_a_failure(run, write):
    forms = write("forms.txt", "the(red & cube)\nthe(red &\n\n# a comment\na(blue)\n")
    outcome = run("say", "cubes", "--forms", forms)
    assert outcome.lines == ["the red cube", "", "", "", "a blue object"]
    assert outcome.status == 2
    assert "forms.txt:2:" in outcome.err
    records = run("say", "cubes", "--forms", forms, "--format", "json").records
    assert [each["text"] for each in records] == ["the red cube", None, None, None, "a blue object"]
    assert records[4]["tree"] == ["a", ["is", "color", "blue"]]
