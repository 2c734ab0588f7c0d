"""With any domain that `convert` writes, the program of `logic --to lp` gives Z, or an error."""

import pytest

from asp_cases import FAMILY, KINSHIP, answer_sets, in_plain_clingo
from helpers import CUBES
from naive_logic import referring
from random_logics import problem
from refasp import format_logic, load_logic

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

NUMBERS = """sort c. root c.
    op is[P: category] : c = P.
    op least[D: measure, V: level(D)] : c = { x | D(x) >= V }.
    op odd[D: measure] : c = { x | D(x) - 1 mod 2 < 0.5 }.
    op over[D: measure](A: c) : c = { x | 0.5 * D(x) + 1 > #A - size }.
    op twin[D: attribute] : c = { x | exists y: x != y & D(x) = D(y) }.
    op not(A: c) : c = { x | ~A(x) }."""


def column(*values):
    objects = {f"o{n}": {"depth": value} for n, value in enumerate(values)}
    return {"objects": objects, "target": ["o0"], "distractors": [f"o{len(values) - 1}"]}


@pytest.mark.slow
@pytest.mark.parametrize("text", ["extends alc.", NUMBERS], ids=["alc", "numbers"])
@pytest.mark.parametrize(
    "values",
    [
        ["-3", "5", "-12"],
        ["-2.75", "0.5", "-7"],
        ["4", "4.0", "+3"],
        ["1e3", "1000", ".5"],
        ["007", "7", "-0"],
        ["3rd", "4", "5"],
        ["1.2.3", "-", "2"],
    ],
    ids=" ".join,
)
def test_values_that_clingo_has_only_as_strings(text, values):
    logic, document = load_logic(text=text), column(*values)
    expected = referring(logic, document, 2)
    for n in (1, 2):
        assert in_plain_clingo(logic, document, n) == (len(expected[n]), "")


@pytest.mark.parametrize("value", ["1e30", "-3000000000", "0.0000000001", "2000000000"])
def test_a_number_past_32_bits_is_an_error_only_where_it_is_computed_with(value):
    document = column(value, "1")
    document["objects"]["o0"]["color"] = "red"
    assert in_plain_clingo("alc", document, 1) == (1, "")
    models, messages = in_plain_clingo(load_logic(text=NUMBERS), document, 1)
    assert models == 0
    assert "Error_a_" in messages


def test_a_count_that_could_wrap_is_an_error():
    logic = load_logic(text="extends el. op few(A: c) : c = { x | 500000000 * #A > 1 }.")
    assert "Error_a_sum_could_pass_32_bits" in in_plain_clingo(logic, CUBES, 2)[1]


@pytest.mark.parametrize(
    ("text", "facts", "error"),
    [
        ("extends alc.", 'object(a;b). attr(a,depth,"9.5"). target(a).', "needs_refasp_convert"),
        ("extends alc.", "object(a;b). attr(a,color,red).", "no_target"),
        (KINSHIP, "object(a;b). rel(parent,a,b). target(a).", "no_target"),
        (
            "sort c. root c. op orange : c = { x | orange(x) }.",
            "object(a;b). attr(a,color,orange). attr(a,fruit,orange). target(a).",
            "two_attributes",
        ),
    ],
    ids=["string", "no target", "wrong kind", "bare value"],
)
def test_what_cannot_be_answered_is_an_error(text, facts, error):
    models, messages = answer_sets(format_logic(load_logic(text=text), to="lp") + facts, 1)
    assert models == 0
    assert error in messages


def test_a_target_of_pairs_under_a_root_of_objects_is_an_error():
    assert "no_target" in in_plain_clingo("alc", FAMILY, 1)[1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_a_random_logic_beside_predicates_that_are_named_as_ours(seed):
    _, logic, document, bound, expected = problem(seed)
    clashes = "cost(1,5). child(1,3). holds(1,2). root(x). slot(9). measure(color). has(a,b,c)."
    assert in_plain_clingo(logic, document, bound, clashes) == (len(expected[bound]), "")
