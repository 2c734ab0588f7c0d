"""`refasp laws`, and `compare` with no domain."""

import pytest

from random_logics import quietly_loaded
from refasp import InputError, check_claims, evaluate_form, find_difference, laws, load_domain
from refasp import load_logic as load

pytestmark = pytest.mark.slow

RUSSELL = "extends genx. op the(A: p) : e, landmark = A if #A = 1."
DETERMINERS = """sort s: truth. sort c. root s.
    op is[P: property] : c = P.
    op every(A: c, B: c) : s = { forall x: A(x) -> B(x) }.
    op some(A: c, B: c)  : s = { exists x: A(x) & B(x) }.
    op no(A: c, B: c)    : s = { #{ x | A(x) & B(x) } = 0 }.
    op most(A: c, B: c)  : s = { 2 * #{ x | A(x) & B(x) } > #A }.
    op only(A: c, B: c)  : s = { forall x: B(x) -> A(x) }.
    op five(A: c, B: c)  : s = { #A = 5 }.
    op not(A: s)         : s = { ~A }."""


def test_the_laws_of_alc(run):
    outcome = run("laws", "alc", "--format", "json")
    found = {each["operator"]: each for each in outcome.records}
    assert outcome.status == 0
    assert (found["only"]["monotone"], found["only"]["definition"]) == (["up"], "~some[R](~A)")
    assert (found["not"]["monotone"], found["not"]["definition"]) == (["down"], None)
    binary = ("conservative", "commutative", "idempotent")
    assert [found["or"][key] for key in binary] == [False, True, True]
    assert [found["some"][key] for key in binary] == [None] * 3
    assert all(each["countermodel"] for each in found["or"]["refutations"])


def test_determiners_have_their_textbook_laws_and_the_claims_file_holds(tmp_path):
    logic, path = load(text=DETERMINERS), tmp_path / "found.claims"
    found = laws(logic, claims=path)
    assert {x.operator: (*x.monotone, x.conservative, x.commutative) for x in found[1:-1]} == {
        "every": ("down", "up", True, False),
        "some": ("up", "up", True, True),
        "no": ("down", "down", True, True),
        "most": ("neither", "up", True, False),
        "only": ("up", "down", False, False),
        "five": ("neither", "both", True, False),
    }
    assert [each.definition for each in found[4:6]] == [None, "every(B, A)"]
    results = check_claims(path, logic=logic)
    assert len(results) > 30
    assert results.holds


@pytest.mark.parametrize(
    ("declaration", "monotone", "definition"),
    [
        # With the label 1 alone it would seem to be monotone.
        ("f[N: 1..size](A: c) : c = { x | A(x) & (N = 1 | #A = 1) }", ("neither",), None),
        ("f[P: property](A: c) : c = { x | P(x) & A(x) }", ("up",), "both(A, P)"),
        ("f[R: relation](A: c) : c = { x | exists y: R+(x,y) & A(y) }", ("up",), None),
        ("f(A: r) : r = { x, y | A+(x,y) }", ("up",), None),
    ],
)
def test_a_law_is_for_every_label(declaration, monotone, definition):
    text = f"""sort c. sort r: pairs. root c.
        op is[P: property] : c = P.  op base[R: relation] : r = R.
        op both(A: c, B: c) : c = {{ x | A(x) & B(x) }} commutative.  op {declaration}."""
    last = laws(quietly_loaded(text))[-1]
    assert last.monotone == monotone
    assert last.definition in (definition, definition and "both(P, A)")


def test_a_law_that_fails_only_for_a_large_label_is_not_called_true():
    text = """sort c. root c. op is[P: property] : c = P.
        op f[N: 1..50](A: c) : c = { x | A(x) <-> N < 40 }."""
    assert laws(load(text=text))[-1].monotone in [("neither",), (None,)]


def test_two_theories_of_the_article_part_with_two_objects(run, write):
    russell = write("russell.logic", RUSSELL)
    options = "--logic", "genx", "--logic", russell, "--format", "json"
    outcome = run("compare", *options, "--form", "the(red)")
    record = outcome.record
    assert (outcome.status, record["differ"], record["felicitous"]) == (1, True, [True, False])
    scene = load_domain(write("scene.lp", record["scene"]), require_target=False)
    assert len(scene.objects) == 2
    assert not evaluate_form(scene, "the(red)", logic=russell).felicitous
    assert run("compare", *options).record["tree"][0] == "the"
    assert run("compare", *options, "--form", "a(red)").status == 0


def test_a_difference_in_value():
    serial = """extends alc. op only[R: relation](A: c) : c =
        { x | (exists y: R(x,y)) & forall y: R(x,y) -> A(y) }."""
    found = find_difference("alc", load(text=serial))
    assert (found.form.op, found.values) == ("only", (frozenset({"o1"}), frozenset()))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "alc",
            "extends alc. op some[R: relation](A: c) : c = { x | #{ y | R(x,y) & A(y) } > 0 }.",
        ),
        ("genx", "extends genx. sort s: truth. op exists_(A: p) : s = { #A > 0 }."),
        # They share names for operators that no one form can have in both.
        ("alcq", "extends alcd."),
        ("alc", "extends kinship."),
    ],
)
def test_logics_that_are_proved_to_agree(first, second):
    assert find_difference(first, quietly_loaded(second)).differ is False


def test_agreement_up_to_a_bound_is_not_agreement():
    costly = load(text="extends el. op some[R: relation](A: c) : c = A.")
    assert find_difference("el", costly, max_complexity=1).differ is False
    assert find_difference("el", costly).differ is True


def test_bad_comparisons():
    with pytest.raises(InputError, match="two logics"):
        find_difference("genx")
    with pytest.raises(InputError, match="genx cannot write"):
        find_difference("natural", "genx", form="those(red)")


def with_words(declaration):
    return quietly_loaded(f"sort c. root c. op is[P: property] : c = P. op {declaration}.")


@pytest.mark.parametrize(
    ("first", "second", "form"),
    [
        # The second can write none of the first few labels.
        ("f[N: 1..30](A: c) : c = { x | #A > N }", "f[N: 5..30](A: c) : c = { x | #A >= N }", 5),
        ("f[N: 1..30](A: c) : c = { x | A(x) & N < 20 }", "f[N: 1..30](A: c) : c = A", 20),
        ("f[N: 1..1](A: c) : c = A cost 10", "f[N: 1..1](A: c) : c = A if #A > 0", 1),
    ],
)
def test_a_difference_at_a_late_label_or_a_high_cost(first, second, form):
    logics = with_words(first), with_words(second)
    assert find_difference(*logics).form.tree[:2] == ["f", form]
    assert find_difference(*logics, max_complexity=11).differ is True


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        ("alc", "op and(A: c, B: c) : c = { x | B(x) & A(x) }", False),
        ("alc", "op and(A: c, B: c, C: c) : c = { x | A(x) & B(x) }", True),
        ("genx", "mark card[N: 1..size](A: and) if #A >= N & #A <= N", False),
        ("genx", "mark card[N: 1..size](A: and) if #A >= N", True),
    ],
)
def test_variadic_operators_and_marks_are_compared_by_meaning(first, second, differ):
    other = load(text=f"extends {first}. {second}.")
    assert find_difference(first, other).differ is differ
    assert find_difference(other, first).differ is differ


def test_a_definition_may_need_a_late_label():
    logic = with_words(
        "above[N: 0..20](A: c) : c = { x | #A > N }. op dozen(A: c) : c = { x | #A >= 12 }"
    )
    assert laws(logic)[-1].definition == "above[11](A)"


@pytest.mark.parametrize(("kept", "order"), [("A", ["top", "bottom"]), ("B", ["bottom", "top"])])
def test_an_order_that_only_the_second_logic_tells_apart(kept, order):
    start = "sort c. root c. op top : c = { x | true }. op bottom : c = { x | false }."
    first = load(text=start + " op g(A: c, B: c) : c = { x | A(x) & B(x) } commutative.")
    second = load(text=start + f" op g(A: c, B: c) : c = {kept}.")
    found = find_difference(first, second, max_complexity=3)
    assert found.form.tree == ["g", *([name] for name in order)]
