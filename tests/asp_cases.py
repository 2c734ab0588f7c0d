"""Small logics and domains with the constructs of version 2, and ways to run plain clingo."""

from clingo import Control

from refasp import convert_domain, format_logic
from refasp.readings.asp.models.foreign import assembled
from refasp.readings.asp.solver import grounded, written_facts

KINSHIP = """sort r: pairs.  sort c.  root r.
    op is[P: category]     : c = P.
    op base[R: relation]   : r = R.
    op inverse(A: r)       : r = { x, y | A(y,x) }.
    op then(A: r, B: r)    : r = { x, y | exists z: A(x,z) & B(z,y) }.
    op such(A: r, B: c)    : r = { x, y | A(x,y) & B(y) }.
    op other(A: r)         : r = { x, y | A(x,y) & x != y }.
    op chain(A: r)         : r = { x, y | A+(x,y) }.
    op and(r...)           : r = intersection cost 1 each.
    op or(r...)            : r = union cost 1 each."""
# A grandmother, her son and daughter, and a child of each. The target is the siblings.
SEXES = {"gran": "f", "son": "m", "daughter": "f", "niece": "f", "nephew": "m"}
PARENTS = {"son": "gran", "daughter": "gran", "niece": "son", "nephew": "daughter"}
FAMILY = {
    "objects": {name: {"sex": sex} for name, sex in SEXES.items()},
    "relations": {"parent": [list(pair) for pair in PARENTS.items()]},
    "target": [["son", "daughter"], ["daughter", "son"]],
}


def trial(target, *objects):
    rows = {f"o{n}": {"color": c, "height": h} for n, (c, h) in enumerate(objects, 1)}
    return {"objects": rows, "target": target}


LARGEST = """extends alc.
    op largest[D: measure](A: c) : c = { x | A(x) & forall y: A(y) -> D(x) >= D(y) }."""
# The target is the tallest green thing of each scene.
TRIALS = {
    "scenes": {
        "first": trial(["o2"], ("green", 1), ("green", 2), ("pink", 3)),
        "second": trial(["o1"], ("green", 1), ("pink", 2)),
        "third": trial([], ("pink", 3)),
    }
}


def answer_sets(program, complexity):
    """How many there are, and what clingo says."""
    messages = []
    control = Control(["0", "-c", f"m={complexity}"], logger=lambda _, text: messages.append(text))
    control.add(program)
    control.ground([("base", [])])
    control.solve()
    return int(control.statistics["summary"]["models"]["enumerated"]), "".join(messages)


def in_plain_clingo(logic, document, complexity, more=""):
    program = [format_logic(logic, to="lp"), convert_domain(document, "lp"), more]
    return answer_sets("\n".join(program), complexity)


def hand_written_terms(problem, complexity):
    """The forms of models.lp, in the asp notation."""
    control = grounded("models.lp", written_facts(problem), complexity, ["0"])
    with control.solve(yield_=True) as handle:
        return [str(x) for model in handle for x in assembled(model.symbols(shown=True), "")]
