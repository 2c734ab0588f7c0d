"""Leaves whose levels are compiled together, against the naive oracle."""

import pytest
from atlas_scenes import figures

import naive_logic
from refasp import LimitError, atlas, load_logic, shortest_forms
from refasp.readings.values import compiler, grammar

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

# One object lacks each measure, and one amount is past 64 bits.
BOXES = {
    "objects": {
        "a": {"mass": "0.5", "age": "3", "color": "red"},
        "b": {"mass": "-1.25", "age": "40000000000000000000000"},
        "c": {"mass": "2", "color": "red"},
        "d": {"mass": "7.5", "age": "4"},
        "e": {"age": "3"},
    },
    "target": ["a"],
}


@pytest.mark.parametrize("lines", [1, 2**16])
@pytest.mark.parametrize(
    "leaf",
    [
        "[D: measure, V: level(D)] : c = { x | D(x) >= V }",
        "[D: measure, V: level(D)] : c = { x | D(x) != V & V > 0 }",
        "[D: measure, V: level(D)] : c = { x | 2 * D(x) - 0.5 < 3 * V }",
        "[D: measure, E: measure, V: level(D)] : c = { x | E(x) <= V }",
        "[D: measure, U: level(D), V: level(D)] : c = { x | U <= D(x) & D(x) <= V }",
        "[P: category, D: measure, V: level(D)] : c = { x | P(x) | D(x) = V } if #P > 1",
        "[D: measure, V: level(D)] : c = { x | D(x) > V } if V > 1",
    ],
)
def test_each_leaf_has_the_oracles_value(leaf, lines, monkeypatch):
    monkeypatch.setattr(compiler, "_SWEPT_LINES", lines)
    logic = load_logic(text=f"sort c. root c. op leaf{leaf}.")
    assert figures(atlas(BOXES, 1, logic=logic)) == naive_logic.shortest(logic, BOXES, 1)


def test_the_levels_count_towards_the_limit_on_labels(monkeypatch):
    monkeypatch.setattr(grammar, "MAX_LABELS", 6)
    text = "sort c. root c. op from[D: measure, V: level(D)] : c = { x | D(x) >= V }."
    with pytest.raises(LimitError, match="more than 6 labels"):
        shortest_forms(BOXES, logic=load_logic(text=text))
