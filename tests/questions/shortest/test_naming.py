"""A proof that the target cannot be named, or that it can, against the counter and the oracle."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from random_arities import general_domain, general_logic
from random_logics import quietly_loaded, random_domain
from refasp import LimitError, count_forms, load_domain, load_logic, shortest_forms
from refasp.core.domain.points import all_points
from refasp.core.logic.default import GENX
from refasp.core.logic.vocabulary import removable
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes, classes_by_arity
from refasp.questions.shortest import naming
from refasp.questions.shortest.completeness import names_every_union_of_classes
from refasp.questions.shortest.fragment import positive_fragment
from strategies import documents

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

SHELF = {
    "objects": {"jar": {}, "tin": {}, "shelf": {"kind": "shelf"}},
    "relations": {"on": [["jar", "shelf"]]},
    "target": ["jar"],
}
ATOMS = "sort c. root c. op is[P: category] : c = P."
# Parameters, and a set that is positive or only nearly so. Between them they use every construct.
NEARLY_POSITIVE = [
    ("[R: relation]", "exists y: R(x,y) & A(y)"),
    ("[R: relation | converse | equal]", "~forall y: R(y,x) -> ~A(y)"),
    ("[R: relation, O: object]", "exists y: R(x,y) & A(y) & A(O)"),
    ("[R: relation, O: object]", "A(x) & R(x,O)"),
    ("[R: relation]", "exists y: R+(x,y) & A(y)"),
    ("[R: relation]", "exists y: R*(y,x) & A(y) & red(x)"),
    ("[R: relation]", "exists y: R(x,y) & R(y,x) & A(y)"),
    ("[R: relation]", "exists y: R(x,y) & A(y) & (exists z: R(z,y) & R(z,z))"),
    ("[R: relation]", "(exists y: R(x,y)) & (forall y, z: R(y,z) -> A(z))"),
    ("[R: relation]", "#{ y | R(x,y) & A(y) } > 1"),
    ("[R: relation]", "A(x) & R(x,x)"),
    ("[R: relation]", "exists y: R(x,y) & A(y) & x != y"),
    ("[T: ternary]", "exists y, z: T(x,y,z) & A(y)"),
    ("[D: attribute]", "exists y: A(y) & D(x) != D(y)"),
    ("[D: measure]", "A(x) & D(x) > 1"),
    ("[P: property]", "A(x) | P(x)"),
    ("", "A(x) & #A mod 2 = 0"),
    ("", "A(x) & size > 2"),
    ("", "(exists y: ~A(y)) -> red(x)"),
]


def nearly_positive_logic(random):
    chosen = enumerate(random.sample(NEARLY_POSITIVE, random.randint(1, 2)))
    operators = [f"op f{n}{labels}(A: c) : c = {{ x | {body} }}." for n, (labels, body) in chosen]
    extras = ["op top : c = { x | true }.", "op and(c...) : c = intersection."]
    return "\n".join([ATOMS, *operators, *random.sample(extras, random.randint(1, 2))])


def aimed_at_random(document, logic, random):
    arity = logic.arities[logic.root]
    domain = load_domain(document, require_target=False)
    points = all_points(domain, arity)
    target = frozenset(random.sample(points, min(random.randint(1, 2), len(points))))
    unlabelled = frozenset(x for x in points if x not in target and random.random() < 0.7)
    return replace(domain, target=target, unlabelled=unlabelled, target_arity=arity)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_no_shortcut_says_no_where_the_counter_finds_a_form(seed):
    random = Random(seed)
    text = nearly_positive_logic(random) if seed % 4 else general_logic(random, seed % 3)
    logic, document = quietly_loaded(text), general_domain(random)
    for _ in range(8):
        problem = Problem(aimed_at_random(document, logic, random), logic)
        if naming.twins(problem, classes_by_arity(problem)) or naming.simulated(problem):
            with suppress(LimitError):
                assert not any(count_forms(problem.domain, 4, logic=logic).values())


@pytest.mark.parametrize("engine", ["wide", "forest", "models"])
def test_a_relation_beside_an_object_parameter_is_followed(engine):
    near = "op near[R: relation, O: object](A: c) : c = { x | exists y: A(O) & R(x,y) & A(y) }."
    logic = load_logic(text=f"{ATOMS} {near}")
    assert shortest_forms(SHELF, logic=logic, engine=engine).complexity == 2


@pytest.mark.parametrize(
    "body", ["R(x,x)", "exists y: R(x,y) & x != y", "exists y: ~R(x,y)", "#{ y | R(x,y) } > 0"]
)
def test_what_simulation_does_not_understand_it_refuses(body):
    logic = load_logic(text=f"{ATOMS} op f[R: relation] : c = {{ x | {body} }}.")
    assert positive_fragment(Problem(load_domain(SHELF), logic)) is None


def test_an_object_of_another_scene_does_not_simulate_where_the_logic_looks_around():
    logic = load_logic(text=f"{ATOMS} op crowded(A: c) : c = {{ x | A(x) & size > 1 }}.")
    red = {"colour": "red"}
    scenes = {
        "two": {"objects": {"a": red, "b": {}}, "target": ["a"]},
        "one": {"objects": {"a": red}, "target": []},
    }
    assert naming.simulated(Problem(load_domain({"scenes": scenes}), logic)) is None


@pytest.mark.slow
@settings(max_examples=100)
@given(documents(), st.frozensets(st.sampled_from(sorted(removable(GENX)))), st.data())
def test_genx_without_any_operators_agrees_with_the_counter(document, without, data):
    others = sorted(set(document["objects"]) - set(document["target"]))
    distractors = [name for name in others if data.draw(st.integers(0, 3))]
    domain = load_domain(document | {"distractors": distractors})
    counts = {n: count for n, count in count_forms(domain, 24, without=without).items() if count}
    assert (naming.obstacle(Problem(domain, GENX, without)) is None) == bool(counts)
    if counts and min(counts) <= 9:
        found = shortest_forms(domain, without=without, all_forms=True)
        assert (found.complexity, len(set(found))) == (min(counts), counts[min(counts)])


@pytest.mark.parametrize(
    ("text", "without", "is_complete"),
    [
        ("extends genx.", "", True),
        ("extends alci.", "", True),
        ("extends boolean.", "", False),
        ("extends el.", "", False),
        ("extends genx.", "not", False),
        ("extends genx.", "the every", False),
        ("extends genx. op the(A: p) : e, landmark = A if #A = 1.", "every", False),
        ("extends alc. op some[R: relation](A: c) : c = { x | exists y: R(x,y) }.", "only", False),
    ],
)
def test_which_logics_are_proved_to_name_every_union_of_classes(text, without, is_complete):
    logic, domain = load_logic(text=text), load_domain(random_domain(Random(3)), target=["o1"])
    problem = Problem(domain, logic, frozenset(without.split()))
    assert names_every_union_of_classes(problem) == is_complete
    for block in classes(problem) if is_complete else ():
        aimed = replace(domain, target=block, unlabelled=frozenset())
        assert shortest_forms(aimed, logic=logic).forms


def test_a_measure_that_the_logic_does_not_read_is_named(run, write):
    rows = "id,kind,price,age,target\na,pen,2,1,yes\nb,pen,9,1,no\n"
    path = write("pens.csv", rows)
    outcome = run("shortest", path, "--logic", "alc")
    reader = re.search(r"; this logic does not read the measure price, and (\w+) does", outcome.err)
    assert (outcome.status, run("shortest", path, "--logic", reader[1]).status) == (1, 0)
