from itertools import product

import pytest

from refasp import (
    InputError,
    LimitError,
    entails,
    equivalent,
    evaluate_form,
    load_logic,
    parse_form,
    simplify,
)
from refasp.questions.claims.equivalence import equivalence_classes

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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("logic", "a", "b", "holds", "size"),
    [
        ("alc", "some[r](p) & only[r](q)", "some[r](p & q)", True, None),
        ("alc", "some[r](p) & some[r](q)", "some[r](p & q)", False, 2),
        ("alc", "only[r](p)", "some[r](p)", False, 1),
        ("boolean", "p & (q | isnt[p, p])", "q", True, None),
        ("alcq", "atleast[2, r](p) & q", "atleast[2, r](p)", True, None),
        ("alcq", "atleast[3, r](p)", "atleast[4, r](p)", False, 3),
        ("alcq", "atleast[3, r](p)", "atleast[2, r](p)", True, None),
        ("alci", "p", "only[r](some[^r](p))", True, None),
        ("alci", "some[r](top)", "some[^r](top)", False, 2),
        ("natural", "self[r]", "rel[r](a(object))", True, None),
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
    with pytest.raises(InputError, match="number 1 is false of o2"):
        entails("red", "cube", domain="cubes", given=[("red", "cube")])


@pytest.mark.slow
def test_unknown_is_status_3_and_never_a_no(run):
    asked = ["atleast[5, r](p)", "atleast[6, r](p)"]
    outcome = run("entails", *asked, "--logic", "alcq", "--max-objects", 3)
    assert outcome.status == 3
    assert "none up to 3 objects" in outcome.out
    result = entails(*asked, logic="alcq", max_objects=2)
    assert result.holds is None
    with pytest.raises(LimitError):
        bool(result)


def test_a_word_is_not_both_a_property_and_a_relation(run, write):
    asked = ["entails", "some[feeds](cat)", "some[sees](cat)", "--logic", "alc", "--given"]
    outcome = run(*asked, write("wrong", "feeds <= sees"))
    formula = "forall x, y: feeds(x,y) -> sees(x,y)"
    assert outcome.status == 2
    assert formula in outcome.err
    assert run(*asked, write("right", formula)).status == 0


def test_a_yes_about_values_says_that_felicity_differs(run):
    outcome = run("equiv", "the(cat)", "those(cat)", "--logic", "natural")
    assert outcome.status == 0
    assert "about values, and they differ in felicity" in outcome.out
    assert equivalent("the(cat)", "the(~~cat)", logic="natural").felicity is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a", "b", "verdicts"),
    [
        ("no[r](object)", "~r(a(p))", [True, True, False]),
        ("the(p & q)", "the(p)", [True, True, False]),
        ("the(p)", "the(p & q)", [False, True, False]),
        ("all[r](p)", "r(a(p))", [False, True, True]),
    ],
)
def test_the_three_modes(a, b, verdicts):
    modes = ("values", "strawson", "strict")
    assert [entails(a, b, logic="natural", mode=mode).holds for mode in modes] == verdicts


@pytest.mark.slow
@pytest.mark.parametrize(
    "given",
    [
        ["exists x: p(x)", "p <= bottom"],
        ["size mod 2 = 1", "#{ x | p(x) } = #{ x | ~p(x) }"],
        # Only an infinite scene meets these.
        ["forall x, y, z: r(x,y) & r(y,z) -> r(x,z)", "forall x: ~r(x,x) & exists y: r(x,y)"],
    ],
)
def test_assumptions_that_no_scene_meets_are_an_error(given):
    with pytest.raises(InputError, match="no scene meets the assumptions"):
        entails("top", "bottom", logic="alc", given=given)


@pytest.mark.slow
def test_a_proof_says_if_it_needs_two_names_to_be_two_objects():
    asked = "value[r, ann] & value[r, bo]"
    assert "two names" in entails(asked, "min[2, r](top)", logic="owl").reason
    assert "two names" not in entails(asked, "some[r](top)", logic="owl").reason


@pytest.mark.parametrize(
    ("a", "b", "answer"),
    [
        ("atleast[9, r](p)", "atleast[8, r](p)", "unsat"),
        ("some[r](p & q)", "some[r](p)", "unsat"),
        ("some[r](p)", "only[r](p)", "sat"),
    ],
)
def test_the_obligation_can_be_checked_elsewhere(run, a, b, answer):
    import z3

    solver = z3.Solver()
    solver.from_string(run("entails", a, b, "--logic", "alcq", "--to", "smtlib").out)
    assert str(solver.check()) == answer


def test_every_under_a_relation_gets_its_note(run):
    outcome = run("equiv", "the(feeds(every(cat)))", "the(feeds(a(cat)))")
    assert outcome.status == 0
    assert '"feeds some"' in outcome.err


def test_simplify_in_python_and_on_the_command_line(run):
    record = run("simplify", "~p & ~q & ~r", "--format", "json").record
    result = simplify("~p & ~q & ~r")
    assert (result.form.tree, result.minimal) == (record["tree"], True)


TWICE = """extends genx. op the(A: p) : e, landmark = A if #A = 1.
    op twice[R: relation](A: p) : p = { x | #{ y | R(x,y) & A(y) } = 2 }."""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("logic", "form", "to", "expected"),
    [
        (TWICE, "twice[r](p | (p & q)) & r(a(p))", "minimal", "twice[r](p)"),
        (TWICE, "~(twice[r](~~p) | q)", "cnf", "~q & ~twice[r](p)"),
        ("extends alc.", "~some[r](~p) & only[r](q)", "minimal", "only[r](p & q)"),
        ("extends boolean.", "p & (isnt[p, p] | q)", "dnf", "p & q"),
        ("extends el.", "some[r](p & q) & some[r](p)", "minimal", "some[r](p & q)"),
        ("extends quantifiers.", "above[3](p) & above[1](p)", "minimal", "above[3](p)"),
        ("extends kinship.", "inverse(inverse(base[r]))", "minimal", "base[r]"),
    ],
)
def test_simplify_in_other_logics(logic, form, to, expected):
    logic = load_logic(text=logic)
    result = simplify(form, to=to, logic=logic)
    assert result.minimal is not False
    assert result.form == parse_form(expected, logic=logic)


def test_a_normal_form_names_the_operator_that_cannot_be_written():
    logic = load_logic(text="extends el. op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) }.")
    with pytest.raises(InputError, match=r"`xor` has no dnf here.*no negation"):
        simplify("xor(p, q)", to="dnf", logic=logic)


def test_classes_are_merged_beyond_modal_logic():
    logic = load_logic(text=TWICE)
    alike = ["twice[r](p)", "twice[r](p) & r(a(p))", "twice[r](~~p)"]
    empty = ["~object", "twice[r](p) & ~r(a(object))"]
    forms = [parse_form(f"every({x})", logic=logic) for x in [*alike, *empty, "r(a(p))"]]
    assert equivalence_classes(forms, False, logic) == {forms[0]: 3, forms[3]: 2, forms[5]: 1}
