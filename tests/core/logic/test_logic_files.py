from dataclasses import replace
from random import Random

import pytest

from asp_cases import FAMILY
from helpers import ROOT
from random_logics import quietly_loaded, random_logic
from refasp import (
    InputError,
    LimitError,
    RefaspWarning,
    count_forms,
    evaluate_form,
    format_logic,
    list_logics,
    load_logic,
)
from refasp.core.logic.default import GENX

BASE = "sort c. root c. op top : c = { x | true }.\n"
SCENE = {
    "objects": {
        "a": {"size": 0.1, "color": "red"},
        "b": {"size": 0.2},
        "c": {"size": 0.3, "color": "red"},
        "d": {},
    },
    "relations": {"on": [["a", "b"], ["b", "b"], ["c", "a"], ["c", "b"]]},
    "target": ["a"],
}


@pytest.mark.parametrize("name", list_logics())
def test_a_shipped_logic_prints_as_a_file_that_reads_back(name):
    logic = load_logic(name)
    again = load_logic(text=format_logic(logic))
    assert again.declarations == logic.declarations
    assert (again.sorts, again.root) == (logic.sorts, logic.root)


def test_random_logics_read_back():
    for seed in range(60):
        logic = quietly_loaded(random_logic(Random(seed)))
        again = quietly_loaded(format_logic(logic))
        assert replace(again, has_genx_notation=logic.has_genx_notation) == logic


def test_a_copy_of_genx_is_genx():
    assert load_logic(text=format_logic("genx")) == GENX


@pytest.mark.parametrize(
    ("formula", "members"),
    [
        ("true | false & false", "abcd"),
        ("~false & false", ""),
        ("false -> false -> false", "abcd"),
        ("false -> true <-> false", ""),
        ("color:red(x) & exists y: on(x,y) & on(y,y) | false", "ac"),
        ("~exists y: on(y,x) | x = y", ""),
        ("∀y: on(x,y) → ¬(y ≠ x) ∨ color:red(y)", "bd"),
        ("exists y, z: on(x,y) & on(x,z) & y != z", "c"),
        ("exists y: on(x,y) & exists x: on(y,x) & color:red(x)", ""),
        ("size(x) = 0.1 + 0.2", "c"),
        ("size(x) != 2e-1", "ac"),
        ("~size(x) = 0.2", "acd"),
        ("10 * size(x) - 1 - 1 > 0", "c"),
        ("2 * #{ y | on(y,x) } + -1 >= size", "b"),
        ("equal(x,x)", "abcd"),
    ],
)
def test_the_meaning_of_formulas(formula, members):
    logic = load_logic(text=f"sort c. root c. op it : c = {{ x | {formula} }}.")
    assert evaluate_form(SCENE, ["it"], logic=logic).value == set(members)


@pytest.mark.parametrize(
    ("line", "culprit", "words"),
    [
        ("op f(A: d) : c = A.", "d)", "unknown sort d"),
        ("op f(A: c) : c = B.", "B.", "unknown name B"),
        ("op f(A: c) : c = { x | A(y) }.", "y)", "y is free"),
        ("op f(A: c) : c = A if A(x).", "x)", "x is free"),
        ("op f(A: c) : c = { x | A(x,x) }.", "A(x,x)", "wrong arity"),
        ("op f[R: relation] : c = { x | R(x) }.", "R(x)", "wrong arity"),
        ("op f[R: relation] : c = R.", "R.", "it is a relation"),
        ("op f(A: c) : c = A cost 0.", "cost", "infinite"),
        ("op f : c = { x | true } cost 0.", "cost", "infinite"),
        ("op f(A: c) : c = A cost 1 each.", "each", "variadic"),
        ("op f(A: c, B: c) : c = { x | A(x) & ~B(x) } commutative.", "comm", "swapped"),
        ("op f(A: c, B: c) : c = { x | A(x) & B(x) } if #A > 0 commutative.", "comm", "condition"),
        ("op f(A: c, B: c) : c = { x | exists y: A(y) & B(y) } commutative.", "comm", "truth"),
        ("op top : c = { x | false }.", "op", "declared twice"),
        ("op f(a: c) : c = { x | true }.", "a:", "capital"),
        ("op f[L: level(D)] : c = { x | true }.", "D)", "earlier parameter"),
        ("op f[P: propety] : c = P.", "propety", "did you mean property"),
        ("op f[N: 3..1] : c = { x | true }.", "3", "empty"),
        ("op f(c...) : c = union if true.", "true", "no condition"),
        ("op f(A: c) : c = { x | #A * 2 > 1 }.", "#A", "only a numeral"),
        ("op f(A: c) : c = { x | x < x }.", "x < x", "not a number"),
        ("mark m(A: top) if #A = 1.", "top", "unknown variadic operator"),
        ("op and(c...) : c = union. mark top(A: and).", "mark", "both a mark and an operator"),
        ("drop tpo.", "tpo", "did you mean top"),
        ("root c.", "root", "twice"),
        ("extends alc.", "extends", "first statement"),
        ('op f(A: c) : c = A text "{B}".', '"{B}"', "unknown name B"),
        ("op f : c = { x | true } op g : c = { x | true }.", "op g", "full stop"),
        ("opp f : c = { x | true }.", "opp", "did you mean op"),
        ("op f : c = { x | __import__('os') }.", "'os'", "syntax error"),
    ],
)
def test_an_error_has_its_place_cause_and_remedy(write, line, culprit, words):
    path = write("mine.logic", BASE + line)
    with pytest.raises(InputError, match=words) as caught:
        load_logic(path)
    error = caught.value
    assert error.place == (path, 2, line.index(culprit) + 1)
    assert error.remedy
    assert error.excerpt.endswith("^")


def test_extending_a_file_beside_this_one(write):
    write("logics/base.logic", "extends genx.\nop the(A: p) : e, landmark = A if #A = 1.")
    path = write("logics/mine.logic", 'extends "base.logic". drop every, a.')
    # A third of the check figure for the unique ι, at the complexity where all three agree.
    assert count_forms("cubes", 4, logic=path)[4] == 1


def test_a_circle_of_extends(write):
    write("b.logic", 'extends "a.logic".')
    with pytest.raises(InputError, match=r"a\.logic extends b\.logic extends a\.logic"):
        load_logic(write("a.logic", 'extends "b.logic".'))


@pytest.mark.parametrize(
    "line",
    [
        "op f : c = { x | " + "~" * 5000 + "true }.",
        "op f : c = { x | exists a, b, c, d, e, f: true }.",
        "op f[N: 1..9999999] : c = { x | true }.",
        "op f : c = { x | size > 1e99999 }.",
        "%" * 200_000,
        "".join(f"op f{n} : c = {{ x | true }}." for n in range(300)),
    ],
    ids=["nesting", "variables", "range", "numeral", "length", "declarations"],
)
def test_limits(line):
    with pytest.raises(LimitError):
        load_logic(text=BASE + line)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sort d. op f(A: d) : c = A.", "nothing builds a form of the sort d"),
        ("sort d. op f : d = { x | true }.", "cannot reach f"),
    ],
)
def test_warnings(line, words):
    with pytest.warns(RefaspWarning, match=words):
        load_logic(text=BASE + line)


def test_a_word_that_the_domain_lacks_holds_of_nothing():
    logic = load_logic(text="sort c. root c. op f : c = { x | ~exists y: under(x,y) }.")
    with pytest.warns(RefaspWarning, match="relation under"):
        assert evaluate_form(SCENE, ["f"], logic=logic).value == set("abcd")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(write, encoding):
    text = format_logic("alc").replace("\n", "\r\n")
    assert load_logic(write("alc.txt", text.encode(encoding))) == load_logic("alc")


def test_the_command(run, write):
    assert [line.split()[0] for line in run("logic").lines] == list(list_logics())
    assert run("logic", "alci").out == format_logic("alci")
    assert run("logic", "alc", "--to", "lp").out == format_logic("alc", to="lp")
    outcome = run("logic", write("bad.logic", BASE + "root d."))
    assert (outcome.status, outcome.out) == (2, "")
    assert run("logic", "alk").err.endswith("did you mean alc?\n")


def test_a_stored_logic_opens():
    russell = ROOT / "tests" / "core" / "logic" / "release" / "v1.logic"
    assert list(count_forms("cubes", 7, logic=russell).values()) == [0, 0, 0, 3, 18, 87, 429]


def test_a_stored_logic_of_version_2_opens():
    stored = ROOT / "tests" / "core" / "logic" / "release" / "v2.logic"
    assert list(count_forms(FAMILY, 9, logic=stored).values())[4:] == [1, 7, 39, 183, 804]


def test_a_later_version_is_refused():
    with pytest.raises(InputError, match="has version 3"):
        load_logic(text=format_logic("el").replace("version 1", "version 3"))
