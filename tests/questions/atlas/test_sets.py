from collections import Counter
from dataclasses import replace

import pytest
from atlas_scenes import XOR, figures, logic, scene, truth_table

from helpers import CUBES, grid
from naive_logic import shortest
from random_logics import problem
from refasp import LimitError, count_forms
from refasp.api.atlas import atlas
from refasp.api.shortest import shortest_forms
from refasp.questions.atlas import sets
from refasp.readings.values import aiming, rows, transforms

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")


@pytest.fixture(params=["pairs", "transforms", "long integers", "wide"])
def method(request, monkeypatch):
    """Small domains would take only the first."""
    if request.param == "wide":
        monkeypatch.setattr(rows, "MAX_NARROW_CLASSES", 0)
    elif request.param != "pairs":
        monkeypatch.setattr(transforms.Transforms, "work", lambda *_: 0)
        for name in ("_FEW_PAIRS", "_GOAL_WORK", "_PAIR_WORK"):
            monkeypatch.setattr(aiming, name, 0)
    if request.param == "long integers":
        monkeypatch.setattr(transforms.Transforms, "_fits_a_word", lambda *_: False)


def assert_right(language, document, bound):
    found = atlas(scene(document), bound, logic=language, verify=True)
    assert figures(found) == shortest(language, document, bound)
    assert found.check.faults == ()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_random_logics_agree_with_the_oracle(seed, method):
    assert_right(*problem(seed)[1:4])


@pytest.mark.parametrize("seed", range(3))
def test_each_row_agrees_with_shortest_and_count(seed):
    _, language, document, bound, _ = problem(seed)
    domain = replace(scene(document), unlabelled=frozenset())
    for each in [x for x in atlas(domain, bound, logic=language) if x.value][-3:]:
        aimed = replace(domain, target=each.value)
        assert shortest_forms(aimed, logic=language).complexity == each.complexity
        *lower, least = count_forms(aimed, each.complexity, logic=language).values()
        assert (sum(lower), least) == (0, each.shortest_forms)


AWKWARD = {
    "a child must be repeated": "sort p, e. root e. op is[P: property] : p = P."
    " op all(p...) : e = intersection cost 2 each.",
    "a mark stands in for a child": "sort p, e. root e. op is[P: property] : p = P cost 2."
    " op all(p...) : e = intersection. mark few[N: 1..3](A: all) if #A <= N.",
    "flattening forbids the cheapest child": "sort p, e. root e. op is[P: property] : p = P."
    " op and(p...) : p = union cost 0. op and(p...) : e = intersection cost 0."
    " op not(A: p) : p = { x | ~A(x) }.",
    "a namesake is no child": "sort p, e. root e. op is[P: property] : p = P cost 3."
    " op or[P: property] : p = P. op or(p...) : e = union.",
    "a pair of equals": "sort c. root c. op is[P: property] : c = P."
    " op nand[N: 1..2](A: c, B: c) : c = { x | ~(A(x) & B(x)) } cost 0 commutative.",
    "a connective with a property in it": "sort c. root c. op is[P: property] : c = P."
    " op if[P: property](A: c, B: c) : c = { x | P(x) & A(x) | ~P(x) & ~B(x) }.",
    "connectives with conditions": "sort c. root c. op is[P: property] : c = P."
    " op but(A: c, B: c) : c = { x | A(x) & ~B(x) } if forall x: B(x) -> A(x)."
    " op iff(A: c, B: c) : c = { x | A(x) <-> B(x) } if #A >= #B.",
    "equivalence": "sort c. root c. op is[P: property] : c = P."
    " op iff(A: c, B: c) : c = { x | A(x) <-> B(x) }.",
}


@pytest.mark.slow
@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_awkward_logics(text, method):
    assert_right(logic(text), CUBES, 5)


def test_six_arguments():
    text = (
        "sort c. root c. op is[P: property] : c = P. op f(A: c, B: c, C: c, D: c, E: c, F: c) : c"
        " = { x | A(x) & ~B(x) | C(x) & ~D(x) & (E(x) <-> F(x)) } if #A > #F cost 0."
    )
    assert_right(logic(text), CUBES, 6)


FOUR = [8, 50, 256, 940, 2048, 5248, 8672, 11768, 10592, 11536, 5472, 6304, 960, 1472, 96, 114]


@pytest.mark.parametrize(
    ("text", "variables", "expected"),
    [
        ("extends boolean.", 3, [6, 26, 64, 30, 80, 32, 0, 16, 0, 2]),
        (XOR, 3, [6, 32, 114, 80, 24]),
        ("extends boolean.", 4, FOUR),
    ],
)
def test_truth_tables(text, variables, expected):
    found = atlas(scene(truth_table(variables)), logic=logic(text))
    assert (found.sets, found.complete) == (dict(enumerate(expected, 1)), True)


def test_the_six_types_of_shepard_hovland_and_jenkins():
    types = [
        "000 001 010 011", "000 001 110 111", "000 001 010 101",
        "000 001 010 100", "000 001 010 111", "000 011 101 110",
    ]  # fmt: skip
    found = figures(atlas(scene(truth_table(3)), logic="boolean"))
    concepts = [frozenset(f"r{row}" for row in each.split()) for each in types]
    assert [found[each][0] for each in concepts] == [1, 4, 4, 5, 6, 10]


def test_counts_pass_64_bits(method):
    domain = scene(truth_table(3, synonyms=90))
    *_, parity = atlas(domain, logic="boolean")
    counted = count_forms(replace(domain, target=parity.value), 10, logic="boolean")
    assert parity.shortest_forms == counted.total > 2**64


@pytest.mark.parametrize(("bound", "has_more"), [(6, True), (7, True), (9, True), (10, False)])
def test_a_gap_is_not_the_end(bound, has_more):
    found = atlas(scene(truth_table(3)), bound, logic="boolean")
    assert (found.has_more, found.complete, len(found.sets)) == (has_more, not has_more, bound)


def test_another_sort_may_go_on_long_after_the_root():
    text = """sort p, e. root e. op top : e = { x | true }. op end : p = { x | forall y: ~on(x,y) }.
        op up(A: p) : p = { x | exists y: on(x,y) & A(y) } cost 3.
        op first(A: p) : e = A if exists x: A(x) & forall y: ~on(y,x)."""
    chain = {
        "objects": {f"o{n}": {} for n in range(6)},
        "relations": {"on": [[f"o{n}", f"o{n + 1}"] for n in range(5)]},
    }
    assert atlas(scene(chain), 3, logic=logic(text)).has_more
    found = atlas(scene(chain), logic=logic(text))
    assert [(len(x.value), x.complexity) for x in found] == [(6, 1), (1, 17)]
    assert found.complete


def test_closure_is_proved_where_some_sets_have_no_name():
    found = atlas("cubes", 3, logic="el")
    assert (len(found), found.complete) == (6, True)
    assert frozenset() in figures(found)


def test_a_logic_may_name_nothing():
    found = atlas("cubes", without="the,every,a", verify=True)
    assert (list(found), found.sets, found.complete, found.check.confirmed) == ([], {}, True, True)


def test_the_labels_are_ignored():
    labelled = CUBES | {"target": ["o3"], "distractors": ["o1"]}
    assert list(atlas(labelled, verify=True)) == list(atlas({"objects": CUBES["objects"]}))


def test_rows_come_in_order_and_match_the_histogram():
    found = atlas("kitchen")
    keys = [(each.complexity, len(each.value), sorted(each.value)) for each in found]
    assert keys == sorted(keys)
    assert Counter(key[0] for key in keys) == +Counter(found.sets)


def test_a_wide_domain_is_refused_with_a_bound_that_works(monkeypatch):
    monkeypatch.setattr(sets, "QUICK_WORK", 10**6)
    with pytest.raises(LimitError, match=r"complexity=\d+ would work.*objects=True") as refusal:
        atlas(grid(9), logic="boolean")
    bound = int(refusal.value.remedy.split()[0].removeprefix("max_complexity="))
    found = atlas(grid(9), bound, logic="boolean")
    assert (found.sets[1], found.has_more) == (36, True)


def test_a_wide_domain_with_few_sets_is_not():
    found = atlas(grid(9), logic="el", verify=True)
    assert (found.sets, found.complete) == ({1: 19, 2: 0, 3: 82}, True)
    assert found.check.confirmed


def test_a_table_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(sets, "MAX_NARROW_WORK", 10**5)
    found = atlas(scene(truth_table(3)), logic="boolean")
    assert found.stopped
    assert not found.complete
    assert list(found.sets.values()) == [6, 26, 64, 30, 80, 32][: len(found.sets)]


def test_records_and_html():
    found = atlas({"objects": {"<b>": {"color": "red"}, "c": {}}}, logic="boolean")
    first = {"value": ("<b>",), "complexity": 1, "shortest_forms": 1, "form": "red"}
    assert found.records()[0] == first
    assert "&lt;b&gt;" in found._repr_html_()
    assert "<b>" not in found._repr_html_()
