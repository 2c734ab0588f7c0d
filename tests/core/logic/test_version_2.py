"""Pairs, truth values, closures, remainders, abbreviations and weights in logic files."""

import pytest

from helpers import CUBES
from refasp import InputError, LimitError, count_forms, evaluate_form, format_logic, load_logic

pytestmark = pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning")

BASE = "sort c. sort r: pairs. sort s: truth. root c. op top : c = { x | true }.\n"
CHAIN = {
    "objects": {"a": {"hue": "red"}, "b": {"hue": "tan"}, "c": {"hue": "red"}},
    "relations": {"on": [["a", "b"], ["b", "c"]]},
    "target": ["a"],
}


@pytest.mark.parametrize(
    ("line", "culprit", "words"),
    [
        ("op f : c = { x, y | true }.", "{", "wrong number of variables"),
        ("op f : r = { x | true }.", "{", "sets of pairs"),
        ("op f : s = { x | true }.", "{", "truth values"),
        ("op f : c = { true }.", "{", "sets of objects"),
        ("op f : r = { x, x | true }.", "x |", "given twice"),
        ("op f : c, r = { x | true }.", "r =", "one kind of value"),
        ("op f(c...) : r = union.", "c...", "one kind of value"),
        ("op f(A: c) : r = A.", "A.", "cannot stand here"),
        ("op f(A: r) : c = { x | A(x) }.", "A(x)", "A takes 2"),
        ("op f(A: c) : s = { A }.", "A }", "A takes 1"),
        ("op f(A: s) : c = { x | #A = 1 }.", "A =", "can be counted"),
        ("op f(A: c) : r = { x, y | A+(x,y) }.", "A+", "no closure"),
        ("op f[T: ternary] : r = { x, y | T*(x,y) }.", "T*", "no closure"),
        ("op f[T: ternary] : c = { x | T(x,x) }.", "T(x", "T takes 3"),
        ("op f[D: attribute] : c = { x | D(x) < D(x) }.", "D(x)", "it is an attribute"),
        ("op f(A: c) : c = { x | #A mod 0 = 1 }.", "0", "positive integer"),
        ("op f[N: 0..3](A: c) : c = { x | #A mod N = 1 }.", "N =", "positive integer"),
        ("op f(A: c) : c = { x | #A mod 2 = size mod 3 }.", "size", "one side"),
        ("op f : c = { x | true } weight 0.", "0", "not positive"),
        ("op f : c = { x | true } weight -1.", "-1", "not positive"),
        ("op f : c = { x | true } weight 1 each.", "each", "variadic"),
        ("def d(x) = ~d(x) .", "d(x) .", "before it is defined"),
        ("def d(x) = on(x,y).", "y)", "free in the definition"),
        ("def d(x) = true. def d(y) = false.", "d(y)", "defined twice"),
        ("def d(A, x) = A(x). op f(A: c) : c = { x | d(A) }.", "d(A) ", "d takes 2"),
        ("sort t: triples.", "triples", "truth or pairs"),
    ],
)
def test_an_error_has_its_place_cause_and_remedy(write, line, culprit, words):
    path = write("mine.logic", BASE + line)
    with pytest.raises(InputError, match=words) as caught:
        load_logic(path)
    assert caught.value.place == (path, 2, line.index(culprit) + 1)
    assert caught.value.remedy


def value_of(formula, definitions=""):
    logic = load_logic(text=f"sort c. root c. {definitions} op it : c = {{ x | {formula} }}.")
    return "".join(sorted(evaluate_form(CHAIN, ["it"], logic=logic).value))


@pytest.mark.parametrize(
    ("definitions", "formula", "members"),
    [
        # Its own y must not capture the y that it is given.
        ("def high(x) = exists y: on(x,y).", "exists y: on(x,y) & high(y)", "a"),
        ("def above(R, x, y) = R+(x,y).", "exists y: above(on, y, x)", "bc"),
        ("def p(x) = red(x) | tan(x). def q(x) = ~p(x).", "q(x)", ""),
        # An abbreviation is one atom, whatever its connectives.
        ("def p(x) = red(x) | tan(x).", "false & p(x)", ""),
    ],
)
def test_an_abbreviation_means_its_formula(definitions, formula, members):
    assert value_of(formula, definitions) == members


def test_an_abbreviation_that_expands_too_far_is_refused():
    doublings = (f"def d{n + 1}(x) = d{n}(x) & ~d{n}(x)." for n in range(18))
    with pytest.raises(LimitError, match="expand to more than"):
        value_of("d18(x)", f"def d0(x) = red(x). {' '.join(doublings)}")


@pytest.mark.parametrize("sign", ["|", "&"])
def test_a_long_flat_chain_is_not_deep(sign):
    assert value_of(f" {sign} ".join(["red(x)"] * 300)) == "ac"


@pytest.mark.parametrize(
    ("declaration", "version"),
    [
        ("op f(A: c) : c = { x | #A > 1 }.", 1),
        ("def d(x) = true. op f : c = { x | d(x) }.", 1),
        ("op f : c = { x | exists y: on+(x,y) }.", 2),
        ("op f : c = { x | size mod 2 = 0 }.", 2),
        ("op f : c = { x | red(x) }.", 2),
        ("op f[D: attribute] : c = { x | D(x) = D(x) }.", 2),
        ("op f[T: ternary] : c = { x | T(x,x,x) }.", 2),
        ("op f : c = { x | true } weight 0.5.", 2),
        ("sort s: truth. op t : s = { true }. op f(A: s) : c = { x | A }.", 2),
    ],
)
def test_only_a_new_construct_is_printed_as_version_2(declaration, version):
    printed = format_logic(load_logic(text=f"extends alc. {declaration}"))
    assert printed.startswith(f"% refasp logic, format version {version}\n")


def test_a_target_of_the_wrong_kind_is_refused():
    with pytest.raises(InputError, match="set of objects, but the root of kinship") as caught:
        count_forms(CUBES, 3, logic="kinship")
    assert "target_formula" in caught.value.remedy
