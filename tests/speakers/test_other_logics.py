"""The shipped models in logics that keep their operators, and on targets that they are not for."""

from math import fsum

import pytest

from refasp import (
    InputError,
    count_forms,
    enumerate_forms,
    generate,
    load_logic,
    parse_english,
    select,
    train,
)
from refasp.api.selection import ALGORITHMS

STRICT = load_logic(
    text="""
    extends genx.
    op the(B: p) : e, landmark = { z | B(z) } if #B = 1.
    op not(A: p) : p = { x | ~A(x) } cost 2.
    op pair[R: relation](A: p) : p = { x | #{ y | R(x,y) & A(y) } = 2 }.
    """
)
SHELF = {
    "objects": {
        "a": {"color": "red", "shape": "cube"},
        "b": {"color": "red", "shape": "arch"},
        "c": {"color": "blue", "shape": "cube"},
    },
    "relations": {"near": [["a", "b"], ["a", "c"], ["c", "b"]]},
    "target": ["a", "b"],
}
each_model = pytest.mark.parametrize("model", ["genx", "rerank", "general"])


@pytest.fixture(scope="module")
def z():
    return set(enumerate_forms(SHELF, 5, logic=STRICT))


@pytest.mark.slow
@each_model
def test_a_model_gives_a_distribution_over_the_logics_own_z(model, z):
    result = generate(SHELF, model=model, logic=STRICT, max_complexity=5)
    assert not result.fallback
    assert {each.form for each in result} <= z
    assert fsum(each.probability for each in result) == pytest.approx(1)


def test_the_probabilities_are_the_models_own_given_that_the_form_refers():
    before, after = (
        {str(each.form): each.probability for each in generate(SHELF, **options)}
        for logic in (None, STRICT)
        for options in [{"model": "genx", "logic": logic, "max_complexity": 4, "without": ["not"]}]
    )
    kept = fsum(before[form] for form in after)
    assert kept < 0.9
    assert after == pytest.approx({form: before[form] / kept for form in after})


def test_a_form_that_the_model_cannot_produce_is_listed_with_probability_zero():
    scene = SHELF | {"target": ["a"]}
    result = generate(scene, model="genx", logic=STRICT, exact=True, max_complexity=4)
    assert len(result) == sum(count_forms(scene, 4, logic=STRICT).values())
    assert {each.probability == 0 for each in result if "pair" in str(each.form.tree)} == {True}
    assert all(each.probability for each in result if "pair" not in str(each.form.tree))


def test_general_uses_an_operator_of_the_users_whose_shape_it_knows():
    scene = SHELF | {"objects": {name: {"shape": "cube"} for name in "abc"}, "target": ["a"]}
    assert any("pair" in str(each.form.tree) for each in generate(scene, logic=STRICT))


@each_model
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("op not(A: p) : p = A.", "gives the operator `not` another meaning"),
        ("drop minus.", "lacks the operator `minus`"),
    ],
)
def test_the_operator_in_the_way_is_named(model, change, cause):
    with pytest.raises(InputError, match=cause):
        generate(SHELF, model=model, logic=load_logic(text=f"extends genx. {change}"))


@pytest.mark.parametrize("algorithm", ["greedy", "graph", "boolean", "description-logic"])
def test_a_selector_writes_in_the_logic(algorithm, z):
    scene = SHELF if algorithm in ("boolean", "description-logic") else SHELF | {"target": ["c"]}
    form = select(scene, algorithm, logic=STRICT).form
    assert form.op == ("every" if scene is SHELF else "the")
    assert form in set(enumerate_forms(scene, form.complexity, logic=STRICT))


def test_a_selector_says_what_the_logic_lacks():
    assert select(SHELF, "boolean", logic="el").form.tree == ["is", "color", "red"]
    with pytest.raises(InputError, match="el cannot offer alternatives"):
        select(SHELF | {"target": ["b", "c"]}, "boolean", logic="el")


def test_the_parser_takes_the_article_that_suits_the_noun():
    forms = [parse_english(SHELF, each, logic=STRICT).best for each in ("red things", "the arch")]
    assert [each.form.op for each in forms] == ["every", "the"]
    assert forms[0].refers


def test_a_model_can_be_trained_on_labels_in_the_logic(write):
    lines = '{"domain": "cubes", "form": "every(red & cube)"}'
    model = train(write("labels.jsonl", lines), "general", logic=STRICT)
    assert generate("cubes", model=model, top=1)[0].form.complexity == 4


SCENES = {"scenes": {"s1": SHELF, "s2": SHELF}}


@pytest.mark.parametrize(
    ("domain", "cause"),
    [(SCENES, "has 2 scenes"), (SHELF | {"target": [["a", "b"]]}, "target is of pairs")],
)
def test_they_are_for_objects_of_one_scene(domain, cause):
    with pytest.raises(InputError, match=f"objects of one scene, and .*{cause}"):
        generate(domain)
    for algorithm in set(ALGORITHMS) - {"word"}:  # which is slow to load
        with pytest.raises(InputError, match=f"objects of one scene, and .*{cause}"):
            select(domain, algorithm)


def test_they_do_not_describe_truth_values():
    with pytest.raises(InputError, match="quantifiers describes truth values"):
        generate(SHELF, logic="quantifiers")
