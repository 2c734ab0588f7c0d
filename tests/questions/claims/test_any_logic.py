from itertools import combinations, product
from random import Random

import pytest

from random_forms import random_forms
from random_logics import problem, random_domain
from refasp import InputError, LimitError, entails, equivalent, evaluate_form, load_logic, simplify

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

# Names that mislead: only the formulas say what these are.
DISGUISED = """sort c. root c.
    op is[P: property] : c = P.
    op and(A: c, B: c) : c = { x | A(x) | B(x) }.
    op some[R: relation](A: c) : c = { x | ~exists y: R(x,y) & ~A(y) }."""


def is_countermodel(result, logic):
    (witness,), domain = result.countermodel.target, result.countermodel
    inside, outside = (
        evaluate_form(domain, form, logic=logic).value
        for form in (result.premise, result.conclusion)
    )
    return witness in inside - outside


@pytest.mark.parametrize(
    ("logic", "a", "b", "holds", "size"),
    [
        ("alc", "some[r](p) & only[r](q)", "some[r](p & q)", True, None),
        ("alc", "some[r](p) & some[r](q)", "some[r](p & q)", False, 2),
        ("alc", "only[r](p)", "some[r](p)", False, 1),
        ("boolean", "p & (q | isnt[p, p])", "q", True, None),
        ("alcq", "atleast[2, r](p) & q", "atleast[2, r](p)", True, None),
        ("alcq", "atleast[3, r](p)", "atleast[4, r](p)", False, 3),
        ("alcq", "atleast[3, r](p)", "atleast[2, r](p)", None, None),
        ("alci", "p", "only[r](some[^r](p))", None, None),
        ("alci", "some[r](top)", "some[^r](top)", False, 2),
        ("natural", "self[r]", "rel[r](a(object))", None, None),
        ("natural", "greater[size](the(p)) & q", "greatest[size](object)", False, 1),
        ("natural", "top[2, size](p)", "greatest[size](p)", False, 2),
    ],
)
def test_yes_no_and_unknown(logic, a, b, holds, size):
    result = entails(a, b, logic=logic, max_objects=4)
    assert result.holds is holds
    if holds is False:
        assert len(result.countermodel.objects) == size
        assert is_countermodel(result, logic)


def test_the_procedure_is_chosen_by_shape_and_not_by_name():
    logic = load_logic(text=DISGUISED)
    assert entails("p", "and(p, q)", logic=logic).holds
    assert entails("and(p, q)", "p", logic=logic).holds is False
    assert entails("some[r](and(p, q))", "and(some[r](p), some[r](q))", logic=logic).holds is False


def test_a_modal_countermodel_is_given_even_past_the_size():
    a = " & ".join(f"some[r]({p} & {q})" for p, q in product(["p", "~p"], ["q", "~q"]))
    assert is_countermodel(entails(a, "bottom", logic="alc", max_objects=2), "alc")


@pytest.mark.parametrize("seed", range(12))
def test_random_logics(seed):
    """A yes must survive random domains, and what they refute must get a no."""
    logic, random = problem(seed).logic, Random(seed)
    documents = [problem(seed).document, *(random_domain(random, 3) for _ in range(4))]
    forms = sorted(set(random_forms(random, logic, 12)))[:4]
    for a, b in combinations(forms, 2):
        result = entails(a, b, logic=logic, max_objects=2)
        if result.holds is False:
            assert is_countermodel(result, logic)
        for document in documents if result.holds else ():
            first, second = (evaluate_form(document, x, logic=logic).value for x in (a, b))
            assert first <= second


def test_axioms(run, write):
    path = write(
        "axioms", "% a loop\ncat <= some[hunts](mouse)\nmouse ⊑ small & some[fears](cat).\n"
    )
    asked = ["entails", "--logic", "alc", "--given", path, "cat"]
    assert run(*asked, "some[hunts](some[fears](some[hunts](small)))").status == 0
    outcome = run(*asked, "mouse", "--format", "json")
    assert (outcome.status, outcome.record["holds"]) == (1, False)
    assert equivalent("the(cat)", "the(cat & pet)", given=[("cat", "pet")]).holds
    assert entails("on(a(cat))", "on(a(pet))", given=[("cat", "pet")]).holds
    assert entails("pet", "cat", given=[("cat", "pet")]).holds is False


def test_bad_axioms(write):
    with pytest.raises(InputError, match=r"axioms:2:\d+: .*one sign"):
        entails("p", "q", given=write("axioms", "p <= q\np q"))
    with pytest.raises(InputError, match="axiom 1 is false of o2"):
        entails("red", "cube", domain="cubes", given=[("red", "cube")])


def test_unknown_is_status_3_and_never_a_no(run):
    asked = ["atleast[3, r](p)", "atleast[2, r](p)"]
    outcome = run("entails", *asked, "--logic", "alcq", "--max-objects", 3)
    assert outcome.status == 3
    assert "none up to 3 objects" in outcome.out
    assert run("entails", *asked, "--logic", "alcq", "--format", "json").record["holds"] is None
    with pytest.raises(LimitError):
        bool(entails(*asked, logic="alcq", max_objects=2))


def test_every_under_a_relation_gets_its_note(run):
    outcome = run("equiv", "the(feeds(every(cat)))", "the(feeds(a(cat)))")
    assert outcome.status == 0
    assert '"feeds some"' in outcome.err


def test_simplify_in_python_and_on_the_command_line(run):
    record = run("simplify", "~p & ~q & ~r", "--format", "json").record
    result = simplify("~p & ~q & ~r")
    assert (result.form.tree, result.minimal) == (record["tree"], True)
