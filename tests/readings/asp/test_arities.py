"""Truth values, pairs, several scenes and the formulas of version 2, in both clingo engines."""

import pytest

from asp_cases import FAMILY, KINSHIP, LARGEST, TRIALS, in_plain_clingo
from naive_logic import from_tree, referring
from random_arities import general_problem
from refasp import LimitError, enumerate_forms, load_logic
from refasp.api.logics import as_problem
from refasp.questions.listing.engines import Enumerator

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

ENGINES = ["forest", "models"]


def listed(logic, document, bound, engine):
    """The engine's forms, without the counter's check that the API adds."""
    enumerator = Enumerator(as_problem(document, logic), engine, bound=bound)
    return [form for n in range(1, bound + 1) for form in enumerator.forms(n)]


def check(logic, document, bound, engine, expected=None):
    expected = expected or referring(logic, document, bound)
    forms = listed(logic, document, bound, engine)
    found = [(form.complexity, from_tree(logic, form.tree)) for form in forms]
    assert len(found) == len(set(found)) > 0
    assert set(found) == {(n, tree) for n, z in expected.items() for tree in z}


@pytest.mark.parametrize(
    ("text", "document", "figures"),
    [
        (KINSHIP, FAMILY, [0, 0, 0, 0, 1, 7, 39, 183, 804]),
        (LARGEST, TRIALS, [0, 1, 2, 13, 44, 220, 943]),
    ],
    ids=["pairs", "scenes"],
)
@pytest.mark.parametrize("engine", [*ENGINES, "plain"])
@pytest.mark.slow
def test_check_figures(text, document, figures, engine):
    logic, complexities = load_logic(text=text), range(1, len(figures) + 1)
    if engine == "plain":
        found = [in_plain_clingo(logic, document, n) for n in complexities]
        assert found == [(count, "") for count in figures]
    else:
        forms = set(listed(logic, document, len(figures), engine))
        assert [sum(form.complexity == n for form in forms) for n in complexities] == figures


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 60))]
)
def test_the_engines_and_plain_clingo_agree_with_the_oracle(seed):
    _, logic, document, bound, expected = general_problem(seed, budget=300)
    for engine in ENGINES:
        check(logic, document, bound, engine, expected)
    assert in_plain_clingo(logic, document, bound) == (len(expected[bound]), "")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_mark_stands_only_under_a_host_of_its_arity(engine):
    text = """extends genx. sort s: truth. root s.
        op some(A: p) : s = { exists x: A(x) }. op and(s...) : s = intersection."""
    scenes = {"s1": {"objects": {"a": {"color": "red"}}, "target": True}}
    scenes["s2"] = {"objects": {"a": {"color": "blue"}}, "target": False}
    check(load_logic(text=text), {"scenes": scenes}, 5, engine)


def test_merged_objects_are_counted_scene_by_scene():
    def scene(reds, blues, is_target):
        objects = {f"r{n}": {"color": "red"} for n in range(reds)}
        target = list(objects) if is_target else []
        blue = {f"b{n}": {"color": "blue"} for n in range(blues)}
        return {"objects": objects | blue, "target": target}

    text = "extends boolean. op most(A: c) : c = { x | A(x) & 2 * #A > size } if #A > 1."
    document = {"scenes": {"s1": scene(3, 2, True), "s2": scene(2, 3, False)}}
    check(load_logic(text=text), document, 3, "forest")


def test_too_many_classes_of_pairs_go_to_another_engine():
    names = [f"p{n}" for n in range(7)]
    line = [names[n : n + 2] for n in range(6)]
    document = {"objects": {x: {} for x in names}, "relations": {"parent": line}, "target": line}
    logic = load_logic(text=KINSHIP)
    assert enumerate_forms(document, 3, logic=logic).engine == "wide"
    check(logic, document, 3, None)
    with pytest.raises(LimitError, match="49 classes of pairs"):
        enumerate_forms(document, 3, logic=logic, engine="forest")
