"""The checker on truth values, pairs, several scenes and the newer formulas."""

import json
from itertools import combinations_with_replacement

import pytest

from asp_cases import FAMILY, KINSHIP, LARGEST, TRIALS
from refasp.readings.checker.census import FormCensus
from refasp.readings.checker.claims import MAX_STEPS
from refasp.readings.checker.domains import domain_document, read_domain
from refasp.readings.checker.errors import InvalidError
from refasp.readings.checker.goals import ANY, target_goal
from refasp.readings.checker.logics import HERE, parse_logic
from refasp.readings.checker.setting import Setting
from refasp.readings.checker.trees import evaluated


def domain_of(document):
    return read_domain(domain_document(json.dumps(document).encode()))


def census_of(text, document):
    setting = Setting(domain_of(document), parse_logic(text, HERE), (), MAX_STEPS)
    return FormCensus(setting, target_goal(setting))


def test_the_check_figures_for_pairs():
    assert list(map(census_of(KINSHIP, FAMILY).referring, range(5, 10))) == [1, 7, 39, 183, 804]


def test_the_check_figures_for_several_scenes():
    census = census_of(LARGEST, TRIALS)
    assert list(map(census.referring, range(1, 8))) == [0, 1, 2, 13, 44, 220, 943]


@pytest.mark.slow
def test_the_check_figures_for_truth_values():
    kinds = (["a"], ["b"], ["a", "b"])
    bags = [bag for n in range(1, 9) for bag in combinations_with_replacement(kinds, n)]
    scenes = {
        f"s{n}": {"objects": {f"o{i}": {"in": x} for i, x in enumerate(bag)}, "target": True}
        for n, bag in enumerate(bags)
    }
    census, seen, new = census_of("extends quantifiers.", {"scenes": scenes}), set(), []
    for n in range(2, 7):
        values = census.forms("s", n, ANY).keys() - seen
        new.append(len(values))
        seen |= values
    assert new == [4, 49, 103, 202, 1787]


# In `one`, a leads to b and b to c. In `two`, a leads to itself.
ONE = {
    "objects": {
        "a": {"hue": ["red", "tan"], "n": "4"},
        "b": {"hue": "tan", "n": "4.0"},
        "c": {"n": "-1"},
    },
    "relations": {"next": [["a", "b"], ["b", "c"]], "amid": [["b", "a", "c"]]},
    "target": "a",
}
TWO = {"objects": {"a": {"hue": "red"}, "d": {"hue": "grey"}}, "relations": {"next": [["a", "a"]]}}
ROWS = {"scenes": {"one": ONE, "two": TWO}}


@pytest.mark.parametrize(
    ("formula", "members"),
    [
        ("next+(O,x)", "one/b one/c two/a"),
        ("next*(O,x)", "one/a one/b one/c two/a"),
        ("equal+(O,x)", "one/a two/a"),
        ("hue(x) = hue(O)", "one/a one/b two/a"),
        ("hue(x) != hue(O)", "two/d"),
        ("1 * hue(x) = hue(O)", ""),
        ("n(x) = n(O)", "one/a one/b"),
        ("exists y: amid(x,O,y)", "one/b"),
        ("n(x) mod 3 = 2", "one/c"),
        ("0 = size + 1 mod 3", "two/a two/d"),
        ("#{ y, z | next+(y,z) } = 3 & tan(x)", "one/a one/b"),
        ("leads(next, x) & ~always", ""),
        ('leads("next", x)', "one/a one/b two/a"),
        # The y of the abbreviation is not this y.
        ("exists y: y = x & leads(next, y)", "one/a one/b two/a"),
    ],
)
def test_the_value_of_a_formula(formula, members):
    text = f"""sort c. root c. def always = true. def leads(R, x) = exists y: R(x,y).
        op f[O: object] : c = {{ x | {formula} }} weight 0.5."""
    setting = census_of(text, ROWS).setting
    assert list(setting.labels(setting.operators["c", "f"])) == [("a",)]
    assert evaluated(setting, ["f", "a"], "c") == (1, setting.value(members.split(), 1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("op f : r = { x | true }.", "does not fit"),
        ("op f(c...) : r = union.", "does not fit"),
        ("op f(A: c) : r = { x, y | A+(x,y) }.", "no closure"),
        ("op f(A: r) : c = { x | A(x) }.", "2 terms"),
        ("op f(A: r, B: r) : c = { x | true } commutative.", "not commutative"),
        ("op f : c = { x | size mod 0 = 0 }.", "positive"),
        ("op and(c...) : c = intersection. mark m(A: and) if #A = 1.", "two kinds"),
        ("def d(x) = d(x) & d(x,x,x,x). op f : c = { x | d(x) }.", "3 terms"),
        (
            "def d0 = true."
            + "".join(f" def d{n + 1} = d{n} <-> d{n}." for n in range(40))
            + " op f : c = { x | d40 }.",
            "expands too far",
        ),
    ],
)
def test_a_logic_that_is_ill_typed_is_refused(statement, reason):
    with pytest.raises(InvalidError, match=reason):
        parse_logic(f"{KINSHIP} {statement}")


def test_bare_numbers_that_are_equal_are_one_value():
    text = b'{"objects": {"a": {"n": 4.0, "m": 4.0}, "b": {"n": [4, "4.00"]}}, "target": "a"}'
    assert read_domain(domain_document(text)).properties == {
        ("n", "4"): {"a", "b"},
        ("n", "4.00"): {"b"},
        ("m", "4.0"): {"a"},
    }
