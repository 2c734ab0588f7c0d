"""The program grows in step with a formula, and so does its grounding."""

import pytest

from refasp import enumerate_forms, format_logic, load_logic

NAMES = [f"o{n}" for n in range(6)]
CLIQUE = {
    "objects": {name: {"tag": f"t{n}"} for n, name in enumerate(NAMES)},
    "relations": {"near": [[x, y] for x in NAMES[:5] for y in NAMES]},
    "target": NAMES[:5],
}
# Each is true of just the first five objects, when A is everything.
FORMULAS = {
    "disjunction": " | ".join(f"A(x) & tag:t{n % 5}(x)" for n in range(70)),
    "conjunction": " & ".join(["(exists y: near(x,y) & A(y))"] * 70),
    "counts": " & ".join(f"#{{ y | near(x,y) & A(y) }} + {n} >= #A + {n}" for n in range(20)),
    "equivalences": " <-> ".join(["A(x)"] * 40 + ["~tag:t5(x)"]),
    "thousand": " | ".join(f"tag:t{n % 5}(x)" for n in range(1000)),
}


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["forest", "models"])
@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.slow] * (x == "thousand")) for x in FORMULAS]
)
def test_a_long_flat_formula(name, engine):
    text = "sort c, d. root d. op top : c = { x | true }. op long(A: c) : d = { x | %s }."
    logic = load_logic(text=text % FORMULAS[name])
    forms = enumerate_forms(CLIQUE, 2, logic=logic, engine=engine)
    assert [form.tree for form in forms] == [["long", ["top"]]]
    assert len(format_logic(logic, to="lp")) < 30_000 + 60 * len(FORMULAS[name])
