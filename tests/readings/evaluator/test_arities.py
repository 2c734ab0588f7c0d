"""The evaluator on all that version 2 of logic files adds, against the naive oracle."""

from functools import partial

import pytest

from naive_logic import Oracle
from random_arities import general_problem
from refasp import LimitError, evaluate_form, load_domain, load_logic
from refasp.api.logics import as_problem
from refasp.core.logic.forms import Tree
from refasp.core.logic.source.formulas import read_formula
from refasp.readings.evaluator.meanings import points_of
from refasp.readings.evaluator.membership import Membership
from refasp.support.errors import Place


def as_tree(written):
    name, *rest = written
    children = tuple(as_tree(each) for each in rest if isinstance(each, tuple))
    return Tree(name, children, tuple(each for each in rest if not isinstance(each, tuple)))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.parametrize("seed", range(45))
def test_values_felicity_and_labels_are_the_oracles(seed):
    trial = general_problem(seed, 300)
    logic, oracle = trial.logic, Oracle(trial.logic, trial.document)
    z = Membership(as_problem(trial.document, logic))
    for n in range(1, trial.bound + 1):
        for written, value in oracle.forms(logic.root, n).items():
            form = z.evaluator.signature.canonical(as_tree(written), logic.root)
            assert z.evaluator.value(form) == value
            assert not z.evaluator.faults(form)
            assert (form in z) == (written in trial.referring[n])
    for each in logic.declarations:
        expected = oracle.labellings(getattr(each, "parameters", ()), {})
        assert sorted(z.labels(each)) == sorted(label for label, _ in expected)


ROOMS = {
    "scenes": {
        "hall": {
            "objects": {"a": {"color": "red"}, "b": {"color": "red"}, "c": {"color": "Blue"}},
            "relations": {"on": [["a", "b"], ["b", "c"]]},
        },
        "attic": {"objects": {"a": {"color": "red"}}},
    }
}


@pytest.mark.parametrize(
    ("formula", "points"),
    [
        ("forall x: red(x)", {"attic"}),
        ("size mod 2 = 1 & exists x: Blue(x)", {"hall"}),
        ("#{ y | red(y) } = 1 & red(x)", {"attic/a"}),
        ("on+(x,y) & color(x) != color(y)", {("hall/a", "hall/c"), ("hall/b", "hall/c")}),
    ],
)
def test_a_formula_is_evaluated_in_each_scene_by_itself(formula, points):
    domain = load_domain(ROOMS, require_target=False)
    assert points_of(read_formula(formula, Place("formula")), domain) == points


def test_a_form_is_felicitous_only_if_it_is_so_in_every_scene():
    assert evaluate_form(ROOMS, "the(red)").felicitous
    assert not evaluate_form(ROOMS, "the(Blue)").felicitous


def nearly_complete(size):
    names = [f"o{n}" for n in range(size)]
    pairs = [[x, y] for n, x in enumerate(names) for y in names[n + 1 :]]
    return {"objects": {name: {} for name in names}, "relations": {"r": pairs}}


def test_a_subformula_is_worked_out_once_for_its_free_variables():
    # There are 3.8 million paths of five steps here, and none closes a cycle.
    cycle = "exists a, b, c, d, e: r(x,a) & r(a,b) & r(b,c) & r(c,d) & r(d,e) & r(e,x)"
    logic = load_logic(text=f"sort c. root c. op cycle : c = {{ x | {cycle} }}.")
    assert evaluate_form(nearly_complete(40), "cycle", logic=logic).value == set()


def test_the_limit_covers_the_evaluator():
    tangle = "#{ a, b | exists c, d: r(x,a) <-> r(a,b) <-> r(b,c) & r(c,d) & r(d,b) } > size"
    logic = load_logic(text=f"sort c. root c. op tangle : c = {{ x | {tangle} }}.")
    evaluate = partial(evaluate_form, nearly_complete(60), "tangle", logic=logic)
    with pytest.raises(LimitError, match="raise search_limit="):
        evaluate(search_limit=0.05)
