"""Both engines, the counter and generate-and-filter must give the same Z."""

import pytest
from hypothesis import given, settings

import naive
from helpers import CHECK_FIGURES, grid
from refasp import LimitError, count_forms, enumerate_forms, load_domain, verify_forms
from strategies import documents, withouts

ENGINES = ["forest", "models"]


def check(document, bound, without):
    domain = load_domain(document)
    expected = naive.referring(document, bound, without)
    assert count_forms(domain, bound, without=without) == {n: len(z) for n, z in expected.items()}
    for engine in ENGINES:
        forms = list(enumerate_forms(domain, bound, without=without, engine=engine))
        assert [form.complexity for form in forms] == [n for n, z in expected.items() for _ in z]
        assert {naive.from_tree(form.tree) for form in forms} == set().union(*expected.values())


@pytest.mark.slow
@settings(max_examples=120)
@given(documents(), withouts)
def test_all_four_agree(document, without):
    check(document, 6, without)


@pytest.mark.slow
@settings(max_examples=12)
@given(documents(most_objects=2), withouts)
def test_all_four_agree_on_larger_forms(document, without):
    check(document, 7, without)


def test_all_four_agree_on_unions_under_a_relation():
    objects = {"o1": {}, "o2": {"color": "red"}, "o3": {"color": "red"}}
    document = {"objects": objects, "relations": {"on": [["o1", "o2"]]}, "target": ["o1"]}
    check(document, 9, frozenset({"and", "or", "card", "every"}))


@pytest.mark.slow
@settings(max_examples=25)
@given(documents(), withouts)
def test_the_engines_agree_past_the_reach_of_the_naive_one(document, without):
    domain = load_domain(document)
    total = 0
    for bound, count in count_forms(domain, 10, without=without).items():  # noqa: B007
        total += count
        if total > 3000:
            break
    lists = [sorted(enumerate_forms(domain, bound, without=without, engine=e)) for e in ENGINES]
    assert lists[0] == lists[1]
    assert len(set(lists[0])) == total


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", ["cubes", "stack"])
def test_check_figures(name, engine):
    result = verify_forms(load_domain(name), 9, engine=engine)
    assert result.verified
    assert [row.listed for row in result.rows[1:]] == CHECK_FIGURES[name][0]


def test_a_wide_domain_gets_the_wide_engine():
    check_without = frozenset({"card"})
    document = grid(6)
    forms = list(enumerate_forms(load_domain(document), 5, without=check_without))
    expected = naive.referring(document, 5, check_without)
    assert {naive.from_tree(form.tree) for form in forms} == set().union(*expected.values())
    with pytest.raises(LimitError, match="36 classes"):
        enumerate_forms(load_domain(document), 5, engine="forest")


def test_the_forest_takes_thirty_classes():
    document = grid(6, target=["r5c5"])
    document["objects"] = dict(list(document["objects"].items())[6:])
    result = verify_forms(load_domain(document), 6, engine="forest")
    assert result.verified
    assert result.rows[3].listed == 3  # the, every and a, over r5 & c5


def test_cardinalities_count_objects_and_not_classes():
    objects = {f"o{n}": {"color": "red" if n < 40 else "blue"} for n in range(100)}
    domain = load_domain({"objects": objects, "target": list(objects)[:40]})
    for engine in ENGINES:
        trees = [form.tree for form in enumerate_forms(domain, 4, engine=engine)]
        assert ["the", ["and", ["card", 40], ["is", "color", "red"]]] in trees
        assert not any(tree[0] == "a" for tree in trees)
