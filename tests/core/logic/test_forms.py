import copy
import pickle

import pytest
from hypothesis import given

import naive
from refasp import format_form, parse_form
from strategies import trees


def test_order_and_nesting_do_not_matter():
    spellings = ["the(p & (q & r))", "the((r & p) & q)", "the(q & r & p)"]
    assert len({parse_form(text) for text in spellings}) == 1


@pytest.mark.parametrize(
    ("text", "other"),
    [("~~red", "red"), ("red & red", "red"), ("the(p) - the(q)", "the(q) - the(p)")],
)
def test_nothing_else_is_simplified(text, other):
    assert parse_form(text) != parse_form(other)


@pytest.mark.parametrize(
    ("text", "complexity"),
    [
        ("ι(λx.red(x) ∧ object(x))", 4),
        ("ι(λx.red(x) ∧ cube(x) ∧ object(x))", 5),
        ("ι(λx.red(x) ∧ object(x) ∧ plu(x))", 4),
    ],
)
def test_complexity_counts_canonical_nodes(text, complexity):
    assert parse_form(text).complexity == complexity


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("red & sg", "red"),
        ("sg & plu", "object"),
        ("red & (sg & plu)", "red"),
        ("p | ((q | r) & sg)", "p | q | r"),
    ],
)
def test_number_is_dropped_between_two_flattenings(written, canonical):
    assert parse_form(written) == parse_form(canonical)


@given(trees())
def test_canonical_form_is_the_naive_one(tree):
    form = parse_form(tree)
    assert naive.from_tree(form.tree) == naive.from_tree(tree)
    assert form.complexity == naive.size(naive.from_tree(tree))


def test_forms_are_immutable_and_survive_copying():
    form = parse_form("the(red & on(a(table)))")
    with pytest.raises(AttributeError):
        form.op = "a"
    assert pickle.loads(pickle.dumps(form)) == copy.deepcopy(form) == form


def test_a_form_keeps_its_logic():
    form = pickle.loads(pickle.dumps(parse_form("some[on](top)", "stack", logic="alc")))
    assert (str(form), str(form.children[0])) == ("∃on.⊤", "⊤")
    assert format_form(form, notation="ascii") == "some[on](top)"
    assert parse_form(form).logic.name == "alc"
