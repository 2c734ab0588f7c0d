"""A wrong rule in the encodings, or a wrong step in a translation, gives a wrong verdict."""

import pytest

from encoding_mutants import mutants as rule_mutants
from encoding_mutants import remove
from mutation import mutants, negate, operator, skip, survivors, swap
from refasp import load_logic, parse_form
from refasp.questions.claims import expansion, obligations, sentences, translation
from refasp.questions.claims.obligations import obligation_of
from refasp.questions.claims.provers import smtlib, venn
from refasp.questions.claims.provers.portfolio import Provers
from refasp.questions.claims.search.countermodels import countermodel
from refasp.questions.claims.statements import Conjecture, Inclusion, Side
from refasp.questions.claims.verdict import decided

LOGIC = load_logic(
    text="""extends owl.
    op it[O: object] : c = { x | x = O }.
    op reach[R: relation](A: c) : c = { x | exists y: R+(x,y) & A(y) }.
    op near[R: relation](A: c) : c = { x | exists y: R*(x,y) & A(y) }.
    op odd(A: c) : c = { x | #A + 1 mod 2 = 0 }.
    op dense[R: relation] : c = { x | #R > 2 * size - 1 }.
    op most(A: c) : c = { x | 2 * #A > size }.
    op twin[D: attribute] : c = { x | exists y: y != x & D(x) = D(y) }.
    op unlike[D: attribute] : c = { x | exists y: D(x) != D(y) }.
    op owner : c = { x | exists y: owns(x,y) }.
    op crowded(A: c) : c = { x | #{ y | owns(x,y) & A(y) } - #{ y | owns(y,x) } > 0 }.
    op busy : c = { x | exists y: #{ z | owns(x,z) } > #{ z | owns(y,z) } }.
    op sums : c = { x | 1 + 1 >= 2 & ~(1 > 2) }.
    op only_one[O: object] : c = { x | forall y: y = O }.
    op the(A: c) : c = A if #A = 1.
    mark card[N: 1..3](A: and) if #A = N."""
)

# A claim, its mode, and the size and number of facts of its least countermodel, worked out by hand.
REFUTED = [
    ("p | q", "p & q", "values", (1, 1)),
    ("some[r](p)", "p", "values", (2, 2)),
    ("some[r](p) & ~p", "some[^r](top)", "values", (2, 2)),
    ("min[2, r](p)", "q", "values", (2, 4)),
    ("max[1, r](top) & some[r](p) & ~p", "bottom", "values", (2, 2)),
    ("reach[r](p)", "p | some[r](p)", "values", (3, 3)),
    ("near[r](p)", "reach[r](p)", "values", (1, 1)),
    ("odd(p) & odd(~p)", "bottom", "values", (2, 1)),
    ("odd(p)", "most(p)", "values", (2, 1)),
    ("dense[r]", "bottom", "values", (2, 4)),
    ("value[r, b]", "it[b]", "values", (2, 1)),
    ("twin[c] & unlike[c]", "bottom", "values", (3, 3)),
    ("unlike[c]", "twin[c]", "values", (2, 2)),
    ("top", "the(p) & q", "values", (1, 1)),
    ("the(p)", "the(p | q)", "strict", (2, 2)),
    ("p & card[2]", "q", "strawson", (2, 2)),
    ("atleast[d, 2]", "atleast[d, 3]", "values", (1, 1)),
    ("busy", "bottom", "values", (2, 1)),
    ("owner", "p", "values", (1, 1)),
    ("crowded(top)", "p", "values", (2, 1)),
    ("sums", "p", "values", (1, 0)),
    ("top", "only_one[b]", "values", (2, 0)),
    ("atleast[d, 0.5]", "atleast[d, 0.75]", "values", (1, 1)),
]
PROVED = [
    ("some[r](p & q)", "some[r](p)", "values"),
    ("min[3, r](p & q)", "min[2, r](p)", "values"),
    ("min[2, r](p) & min[2, r](~p)", "min[4, r](top)", "values"),
    ("some[r](p)", "reach[r](p)", "values"),
    ("most(p) & most(~p)", "bottom", "values"),
    ("odd(p) & odd(~p)", "~odd(top)", "values"),
    ("value[r, b] & max[1, r](top)", "only[r](it[b])", "values"),
    ("the(p)", "the(p & q)", "strawson"),
    ("atleast[d, 3]", "~atmost[d, 2]", "values"),
    ("atleast[d, 0.75]", "~atmost[d, 0.5]", "values"),
    ("top", "sums", "values"),
    ("p", "only[r](some[^r](p))", "values"),
    ("some[r](some[r](p))", "reach[r](p)", "values"),
    ("reach[r](reach[r](p))", "reach[r](p)", "values"),
    ("min[1, r](p)", "some[r](p)", "values"),
]
# These change no meaning. No factor is 0, "at least one" is the same as a count and as a
# quantifier, lcm is commutative, and no claim here comes near the limit on atoms.
EQUIVALENT = ("=> factor >= 0", "=> number >= 1", "=> lcm(", "=> _MOST_ATOMS")


def telling(changed):
    return [each for each in changed if not any(part in str(each) for part in EQUIVALENT)]


def conjecture(a, b, mode):
    sides = (Side.of(parse_form(form, logic=LOGIC), LOGIC) for form in (a, b))
    return Conjecture(Inclusion(*sides, mode=mode))


def least(claim):
    scene = decided(conjecture(*claim)).countermodel
    facts = sum(map(len, [*scene.properties.values(), *scene.relations.values()]))
    return len(scene.objects), facts


def are_refuted():
    for cached in (expansion._expander, translation._defined):
        cached.cache_clear()
    return all(least(claim) == expected for *claim, expected in REFUTED)


def are_proved():
    return all(Provers(obligation_of(conjecture(*claim))).proof() for claim in PROVED)


def are_not_proved():
    """The provers are asked alone, as the search would otherwise find the countermodel first."""
    obligations = (obligation_of(conjecture(*claim)) for *claim, _ in REFUTED)
    return not any(Provers(each).proof() for each in obligations)


@pytest.fixture(autouse=True)
def _forget_mutants():
    yield
    expansion._expander.cache_clear()
    translation._defined.cache_clear()


@pytest.mark.slow
def test_the_verdicts_are_right_as_things_are():
    assert are_refuted()
    assert are_proved()
    assert are_not_proved()


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rule"), rule_mutants("truth.lp", "countermodel.lp"))
def test_an_encoding_without_one_rule_is_caught(name, rule, monkeypatch):
    remove(monkeypatch, name, rule)
    try:
        is_right = are_refuted() and not any(
            countermodel(obligation_of(conjecture(*claim)), 2, True) for claim in PROVED
        )
    except (AssertionError, AttributeError):  # the evaluator objects, or there is no countermodel
        is_right = False
    assert not is_right


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name"),
    [
        (expansion, "_Instance._related"),
        (expansion, "_Instance._closure"),
        (expansion, "_agreement"),
        (expansion, "_calculated"),
        (expansion, "_marked"),
        (obligations, "_inclusion_failures"),
        (sentences, "not_negative"),
        (sentences, "at_least"),
    ],
)
def test_a_wrong_expansion_is_caught(module, name):
    changed = mutants(module, name, negate, operator)
    assert survivors(telling(changed), lambda: are_refuted() and are_proved()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name", "change", "case"),
    [
        (smtlib, "SmtScript.sentence", swap, "NotNegative"),
        (smtlib, "SmtScript.existential", swap, None),
        (smtlib, "one_if", swap, None),
        (smtlib, "always", swap, None),
        (venn, "_rows", operator, None),
        (venn, "VennProver._total", skip, None),
    ],
)
def test_a_wrong_translation_for_z3_is_caught(module, name, change, case):
    changed = mutants(module, name, change, case=case)
    assert survivors(telling(changed), lambda: are_proved() and are_not_proved()) == []
