"""What z3 is told of counts and closures is true, and enough for some well-known laws."""

import pytest

from random_logics import quietly_loaded
from refasp import entails, load_logic, parse_form
from refasp.core.logic.source.formulas import read_formula
from refasp.questions.claims.obligations import obligation_of
from refasp.questions.claims.provers import lemmas
from refasp.questions.claims.provers.axioms import AxiomScript, _failing
from refasp.questions.claims.provers.portfolio import Provers
from refasp.questions.claims.provers.smtlib import SmtScript, call
from refasp.questions.claims.provers.solving import SmtSolver
from refasp.questions.claims.search.amounts import _FiniteScript
from refasp.questions.claims.statements import Conjecture, Inclusion, Side
from refasp.support.errors import Place

pytestmark = pytest.mark.slow

LOGIC = quietly_loaded(
    """extends kinship. sort s: truth.
    op reach(A: r, B: c) : c = { x | exists y: A+(x,y) & B(y) }.
    op top[R: relation] : c = { x | forall y: #{ z | R(y,z) } <= #{ z | R(x,z) } }.
    op tall : c = { x | height(x) > 1 }.
    op some(A: c) : s = { exists x: A(x) }.
    op true_ : s = { true }.
    op several(A: r) : s = { #A > 1 }.
    op crowded : s = { size > 1 }.
    op most(A: r, B: r) : s = { 2 * #{ x, y | A(x,y) & B(x,y) } > #A }.
    op both(A: s, B: s) : s = { A & B }."""
)
R, S, T = "base[r]", "base[s]", "base[t]"


def obligation(*forms):
    sides = (Side.of(parse_form(form, logic=LOGIC), LOGIC) for form in forms)
    return obligation_of(Conjecture(Inclusion(*sides)))


class ThreeObjects(AxiomScript, _FiniteScript):
    """Counts and closures are defined exactly here, and nothing is asserted."""

    def __init__(self, obligation):
        SmtScript.__init__(self, "(declare-datatypes () ((Object a b c)))")
        self._objects, self.mentions = list("abc"), obligation.mentions
        self.counts, self.steps, self.predicates = {}, {}, {}
        for sentence in obligation.sentences:
            self.sentence(sentence)
        self.failing = list(_failing(obligation))


@pytest.mark.parametrize(
    "forms",
    [
        (f"chain({R})", f"chain(inverse({S}))"),
        (f"reach({R}, p)", "tall"),
        ("some(top[r])", f"several({R})"),
    ],
)
def test_each_axiom_and_lemma_is_true_in_every_scene_of_three_objects(forms):
    script = ThreeObjects(obligation(*forms))
    nearest = list(lemmas.on_nearest(script))[:2]
    stepwise = [*lemmas.on_lines(script), *lemmas.at_a_failure(script), *nearest]
    formulas = [*script._axioms(), *lemmas.all_lemmas(script), *(x.text for x in stepwise)]
    assert len(formulas) > 10
    for formula in formulas:
        denial = script.with_assertions("", [call("not", formula)])
        assert SmtSolver(denial, 0).is_satisfiable() is False, formula


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (f"chain({R})", f"chain({R} | {S})"),
        (f"chain(inverse({R}))", f"inverse(chain({R}))"),
        (f"other(chain({R}))", f"chain(other({R}))"),
        ("true_", "some(top[r])"),
        (f"several({R})", "crowded"),
        (f"both(most({R}, {S}), most({R}, {T}))", f"most({S} & {T}, {R} | {S})"),
    ],
)
def test_laws_that_need_a_lemma(a, b):
    assert entails(a, b, logic=LOGIC).holds


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (f"chain({R} | {S})", f"chain({R}) | chain({S})"),
        (f"chain({R}) & chain({S})", f"chain({R} & {S})"),
        (f"reach({R}, p)", f"reach({R}, reach({R}, p))"),
        (f"both(most({R}, {S}), most({R}, {T}))", f"most({R}, {S} & {T})"),
    ],
)
def test_the_provers_alone_do_not_prove_what_is_false(a, b):
    assert Provers(obligation(a, b)).proof() is None


def test_mckinseys_axiom_holds_on_finite_partial_orders(write):
    order = [
        "forall x, y, z: r(x,y) & r(y,z) -> r(x,z)",
        "forall x, y: r(x,y) & r(y,x) <-> x = y",
    ]
    given = write("order.txt", "\n".join(order))
    assert entails("only[r](some[r](p))", "some[r](only[r](p))", logic="alc", given=given).holds


@pytest.mark.parametrize(
    ("a", "b", "is_true"),
    [
        ("always(eventually(p))", "eventually(always(p))", True),
        ("until(p, q) & until(s, q)", "until(p & s, q)", True),
        ("until(p | s, q)", "until(p, q) | until(s, q)", False),
    ],
)
def test_the_provers_on_finite_traces(a, b, is_true):
    line = ("forall x, y, z: next(x,y) & next(x,z) -> y = z", "forall x: ~next+(x,x)")
    given = tuple(read_formula(each, Place("line"), is_closed=True).body for each in line)
    logic = load_logic("ltl")
    sides = (Side.of(parse_form(form, logic=logic), logic) for form in (a, b))
    assert bool(Provers(obligation_of(Conjecture(Inclusion(*sides), given))).proof()) is is_true
