"""The filters, inflection and the choice of engine, in logics other than genx."""

import pytest

from asp_cases import FAMILY, KINSHIP, TRIALS
from helpers import CUBES, grid
from naive_logic import from_tree, referring
from random_arities import general_problem
from random_logics import problem
from refasp import enumerate_forms, format_form, load_domain, load_logic
from refasp.core.logic.forms import subforms

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

MINE = """extends genx.
    op the(A: p) : e, landmark = A if #A = 1.
    op twice[R: relation](A: p) : p = { x | #{ y | R(x,y) & A(y) } = 2 }."""
FEEDING = {
    "objects": {"ann": {}, "bob": {}, "rex": {"kind": "dog"}, "tom": {"kind": "cat"}},
    "relations": {"feeds": [["ann", "rex"], ["ann", "tom"], ["bob", "rex"]]},
    "target": ["ann"],
}


def has(op, *label):
    return lambda form: any((x.op, x.label) == (op, label) for x in subforms(form))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "document", "bound", "rules", "is_kept"),
    [
        (MINE, FEEDING, 5, ":- not label(_,twice(feeds)).", has("twice", "feeds")),
        # Under a relation `a` has a declaration and a sort of its own, but the same label and type.
        (
            MINE,
            FEEDING,
            4,
            ":- not ok. ok :- label(S,a), type(S,e), slot_sort(S,landmark), holds(S,tom).",
            lambda form: form.tree[1] == ["rel", "feeds", ["a", ["is", "kind", "cat"]]],
        ),
        (
            KINSHIP,
            FAMILY,
            6,
            ":- label(S,other), holds(S+1,(son,gran)).",
            lambda form: "other(base" not in format_form(form, notation="ascii"),
        ),
        (
            "extends alc.",
            TRIALS | {"scenes": {"second": TRIALS["scenes"]["second"]}},
            3,
            ":- holds(_,X), in_scene(X,second), not target(X).",
            lambda form: not any(x.op in ("not", "top") for x in subforms(form)),
        ),
    ],
    ids=["new operator", "types", "pairs", "scenes"],
)
def test_constraints_in_any_logic(write, text, document, bound, rules, is_kept):
    options = {"logic": load_logic(text=text)}
    whole = list(enumerate_forms(document, bound, **options))
    found = enumerate_forms(document, bound, rules=write("rules.lp", rules), **options)
    assert sorted(found) == sorted(filter(is_kept, whole))
    assert 0 < sum(map(is_kept, whole)) < len(whole)


def test_a_helper_may_have_the_name_of_one_of_ours(write):
    rules = "uses(S,negation) :- label(S,neg). cost(1,9). root(p). :- uses(_,negation), root(p)."
    forms = enumerate_forms(CUBES, 5, rules=write("rules.lp", rules))
    assert sorted(forms) == sorted(enumerate_forms(CUBES, 5, without=["not"]))


def test_a_cardinality_holds_of_everything(write):
    forms = enumerate_forms(CUBES, 5, rules=write("r.lp", ":- label(S,card(_)), not holds(S,o3)."))
    assert sorted(forms) == sorted(enumerate_forms(CUBES, 5))


def test_irredundant_forms():
    forms = enumerate_forms("cubes", 4, logic="alc", irredundant=True)
    assert sorted(map(str, forms)) == ["cube ⊓ ¬blue", "red ⊓ cube"]


def check_irredundant(logic, document, bound):
    """The models engine gives the pruner all of Z, and a forest only its lean forms."""
    options = {"logic": logic, "irredundant": True}
    expected = sorted(enumerate_forms(document, bound, engine="models", **options))
    for engine in ("forest", "wide"):
        assert sorted(enumerate_forms(document, bound, engine=engine, **options)) == expected


def test_no_irredundant_form_is_lost():
    check_irredundant(load_logic(text=MINE), FEEDING, 6)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("make", [problem, general_problem])
def test_nor_in_a_random_logic(make, seed):
    _, logic, document, bound, _ = make(seed, budget=500)
    check_irredundant(logic, document, bound)


@pytest.mark.parametrize("notation", ["text", "json"])
def test_a_forest_is_inflected_as_its_forms_are(notation):
    # This ι leaves out the cats, so its number is not that of its argument.
    logic = load_logic(text="extends genx. op the(A: p) : e, landmark = { x | A(x) & ~cat(x) }.")
    document = FEEDING | {"target": ["rex"], "distractors": ["ann"]}

    def lines(engine):
        listing = enumerate_forms(document, 4, logic=logic, engine=engine)
        return sorted(b"".join(listing.lines(notation, inflect=True)).splitlines())

    assert lines("forest") == lines("models")


def test_the_default_engine_depends_on_the_work():
    text = "extends alc. op if(A: c, B: c, C: c) : c = { x | (A(x) -> B(x)) & (A(x) | C(x)) }."
    logic, document = load_logic(text=text), grid(4)
    assert enumerate_forms(document, 4, logic=logic).engine == "forest"
    listing = enumerate_forms(load_domain(document), 9, logic=logic, limit=1)
    assert listing.engine == "wide"
    assert {from_tree(logic, form.tree) for form in listing} == referring(logic, document, 3)[3]


def test_classes_of_equivalent_forms():
    # In ALC the forms of complexity 3 that name the red cube are one: red ⊓ cube. Of complexity 4
    # there is cube ⊓ ¬blue, which differs from it on a green cube.
    listing = enumerate_forms(CUBES, 4, logic="alc", up_to_equivalence=True)
    assert list(map(str, listing)) == ["red ⊓ cube", "cube ⊓ ¬blue"]
    logic = load_logic(text=MINE)
    listing = enumerate_forms(FEEDING, 3, logic=logic, up_to_equivalence=True)
    # The three determiners have the value of their argument.
    (form,) = listing
    assert has("twice", "feeds")(form)
    assert listing.class_sizes == {form: 3}
