"""Seeded random logics and domains, which between them use every construct of a logic file.

`problem(seed)` is what most tests want: a logic, a domain, a bound and the oracle's Z.
"""

import functools
import itertools
import random
import warnings
from typing import NamedTuple

from naive_logic import Oracle, TooManyFormsError
from refasp.api.logics import load_logic
from refasp.core.logic.syntax import Logic

# The nodes that the oracle may try for one problem, which take about a tenth of a second.
BUDGET = 1500
MAX_BOUND = 8

HEIGHTS = ["1", "2", "2.0", "2.5", "-1", "0.1", "0.3", "1e1", "9.5"]
NUMERALS = ["0", "1", "1", "2", "2", "3", "0.2", "1.5", "-1"]
RELATORS = ["=", "!=", "<", "<=", ">", ">=", "≤", "≥", "≠"]
CONNECTIVES = ["&", "&", "|", "|", "->", "<->", "∧", "∨", "→", "↔"]
KINDS = [
    "property", "category", "relation", "relation", "relation | converse", "relation | equal",
    "relation | converse | equal", "measure", "object", "1..2", "0..1", "1..size",
]  # fmt: skip
SYMMETRIC = [
    "A(x) <-> ~B(x)", "A(x) <-> B(x)", "~(A(x) & B(x))", "~A(x) & ~B(x)", "A(x) & B(x)",
    "~A(x) -> B(x)",
]  # fmt: skip
# Random formulas are seldom as well behaved as those that people write, so these are mixed in.
USUAL = [
    ("", "A", "{ x | ~A(x) }"),
    ("", "A", "A if #A > 0"),
    ("", "A", "A if #A = 1"),
    ("", "A", "{ x | A(x) & exists y: y != x & A(y) }"),
    ("", "A", "{ x | exists y: A(y) }"),
    ("", "A", "{ x | A(x) & on(x,x) }"),
    ("", "AB", "{ x | A(x) & ~B(x) }"),
    ("", "AB", "A if #A > #B"),
    ("", "ABC", "{ x | (A(x) -> B(x)) & (~A(x) -> C(x)) }"),
    ("[R: relation]", "", "{ x | R(x,x) }"),
    ("[R: relation]", "A", "{ x | exists y: R(x,y) & A(y) }"),
    ("[R: relation]", "A", "{ x | forall y: R(x,y) -> A(y) }"),
    ("[R: relation | equal]", "A", "{ x | exists y: R(x,y) & A(y) }"),
    ("[R: relation | converse]", "A", "{ x | exists y: R(x,y) & A(y) }"),
    ("[R: relation]", "A", "{ x | exists y: R(x,y) & exists x: R(y,x) & A(x) }"),
    ("[R: relation]", "A", "{ x | exists y, z: R(x,y) & R(y,z) & R(x,z) & A(z) }"),
    ("[R: relation]", "AB", "{ x | A(x) & exists y: R(x,y) & B(y) }"),
    ("[N: 1..2, R: relation]", "A", "{ x | #{ y | R(x,y) & A(y) } >= N }"),
    ("[R: relation]", "A", "{ x | 2 * #{ y | R(x,y) & A(y) } > #{ y | R(x,y) } }"),
    ("[D: measure]", "A", "{ x | A(x) & forall y: A(y) & y != x -> D(x) > D(y) }"),
    ("[D: measure, V: level(D)]", "", "{ x | D(x) >= V }"),
    ("[O: object]", "", "{ x | x = O }"),
]
BASES = {
    "genx": (["p", "e", "landmark"], ["a", "card", "every", "minus", "or", "rel", "union"]),
    "alc": (["c"], ["top", "bottom", "not", "or", "only", "some"]),
    "boolean": (["c"], ["isnt", "or"]),
}


class Trial(NamedTuple):
    """`referring` is the oracle's {n: set of trees} up to `bound`, and is not all empty."""

    text: str
    logic: Logic
    document: dict
    bound: int
    referring: dict


@functools.cache
def problem(seed, budget=BUDGET):
    """The same problem for the same seed. Treat it as read-only, since it is cached."""
    rng = random.Random(seed)
    while True:
        text = random_logic(rng)
        logic = quietly_loaded(text)
        document = with_nameable_target(rng, logic, random_domain(rng), budget)
        if bound := quick_bound(logic, document, budget=budget):
            oracle = Oracle(logic, document)
            found = {n: oracle.referring(n) for n in range(1, bound + 1)}
            return Trial(text, logic, document, bound, found)


def quietly_loaded(text):
    """A random logic may have a sort or an operator that the root cannot reach."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return load_logic(text=text)


def quick_bound(logic, document, without=(), budget=BUDGET):
    """The greatest bound within the budget, or None if that is under 3 or Z is empty there."""
    oracle = Oracle(logic, document, without, budget)
    bound = reach(oracle)
    is_empty = not any(oracle.referring(n) for n in range(1, bound + 1))
    return None if is_empty or bound < 3 else bound


def with_nameable_target(rng, logic, document, budget=BUDGET):
    """The domain, with the value of some small form as its target if there is such a value."""
    oracle = Oracle(logic, document, budget=budget)
    levels = range(1, reach(oracle) + 1)
    values = {value for n in levels for value in oracle.forms(logic.root, n).values() if value}
    values = values - {oracle.world.objects} or values
    if not values:
        return document
    return _labelled(rng, document, rng.choice(sorted(map(sorted, values))))


def reach(oracle):
    for n in range(1, MAX_BOUND + 1):
        try:
            oracle.forms(oracle.logic.root, n)
        except TooManyFormsError:
            return n - 1
    return MAX_BOUND


# ---- Domains ----


def random_domain(rng, most=5):
    """Two to `most` objects. Each has every word that a random logic may use, if only declared."""
    names = [f"o{index}" for index in range(1, rng.randint(2, most) + 1)]
    copies = names[rng.randint(max(1, len(names) - 2), len(names)) :]
    originals = [name for name in names if name not in copies]
    objects = {name: _attributes(rng) for name in originals}
    relations = {
        relation: [[x, y] for x in originals for y in originals if rng.random() < 0.3]
        for relation in rng.choice([["on"], ["on"], ["on", "near"]])
    }
    for name in copies:
        model = rng.choice(originals)
        objects[name] = dict(objects[model])
        # A copy is bisimilar to its model, and a twin only if it has the same incoming edges too.
        is_twin = rng.random() < 0.5
        for pairs in relations.values():
            pairs += [[name, y] for x, y in pairs if x == model]
            if is_twin:
                pairs += [[x, name] for x, y in pairs if y == model]
    values = {"color": "red"}
    if not any("height" in attributes for attributes in objects.values()):
        values["height"] = "1"
    document = {"objects": objects, "relations": relations, "values": values}
    return _labelled(rng, document, rng.sample(names, rng.randint(1, 2)))


def _attributes(rng):
    attributes = {}
    if rng.random() < 0.85:
        attributes["color"] = rng.choice(["red", "red", "blue", "blue", ["red", "blue"]])
    if rng.random() < 0.3:
        attributes["shape"] = "cube"
    if rng.random() < 0.5:
        attributes["height"] = rng.choice(HEIGHTS)
    return attributes


def _labelled(rng, document, target):
    labelled = {key: value for key, value in document.items() if key != "distractors"}
    labelled["target"] = sorted(target)
    if rng.random() < 0.3:
        others = [name for name in document["objects"] if name not in target]
        labelled["distractors"] = [name for name in others if rng.random() < 0.6]
    return labelled


# ---- Logics ----


def random_logic(rng):
    """The text of a logic file."""
    if rng.random() < 0.2:
        base = rng.choice(sorted(BASES))
        sorts, droppable = BASES[base]
        dropped = rng.sample(droppable, rng.randint(0, 2))
        lines = [f"extends {base}.", *(f"drop {name}." for name in dropped)]
        name = rng.choice(["extra", "the" if base == "genx" else "not"])
        lines.append(_operator(rng, name, _some(rng, sorts), sorts))
        if rng.random() < 0.5:
            lines.append(_mark(rng, "m", "and"))
        return "\n".join(lines) + "\n"
    sorts = ["s", "t", "u"][: rng.choice([1, 1, 2, 2, 3])]
    lines = [f"sort {', '.join(sorts)}.", "root s."]
    leaf_sorts = sorted({sorts[-1], *_some(rng, sorts)})
    lines.append(f"op is[P: {rng.choice(KINDS[:2])}] : {', '.join(leaf_sorts)} = P.")
    for upper, lower in itertools.pairwise(sorts):
        lines.append(_operator(rng, f"from_{lower}", [upper], [lower], needs_argument=True))
    hosts = []
    for name in ["f", "g", "h"][: rng.randint(1, 3)] + rng.sample(["and", "or"], rng.randint(0, 2)):
        # One name may have a declaration for some sorts, and another for the others.
        first = _some(rng, sorts)
        others = [sort for sort in sorts if sort not in first and rng.random() < 0.5]
        for own in filter(None, [first, others]):
            if rng.random() < (0.85 if name in ("and", "or") else 0.1):
                lines.append(_variadic(rng, name, own, sorts))
                hosts.append(name)
            else:
                lines.append(_operator(rng, name, own, sorts))
    if hosts:
        lines += [_mark(rng, name, rng.choice(hosts)) for name in ["m", "n"] if rng.random() < 0.4]
    return "\n".join(lines) + "\n"


def _some(rng, sorts):
    return sorted(rng.sample(sorts, rng.choice([1, rng.randint(1, len(sorts))])))


def _variadic(rng, name, own, sorts):
    child = rng.choice(own if rng.random() < 0.6 else sorts)
    usual = "union" if name == "or" else "intersection"
    operation = usual if rng.random() < 0.8 else rng.choice(["intersection", "union"])
    cost = rng.choice(
        ["", "", " cost 0", " cost 1 each", " cost 2", " cost 2 each", " cost 0 each"]
    )
    return f"op {name}({child}...) : {', '.join(own)} = {operation}{cost}."


def _mark(rng, name, host):
    cost = rng.choice(["", "", " cost 2"])
    if rng.random() < 0.4:
        return f"mark {name}[N: 1..size](A: {host}) if #A {rng.choice(RELATORS)} N{cost}."
    parameters, kinds = _parameters(rng)
    condition = f" if {Formulas(rng, kinds, 'A').condition()}" if rng.random() < 0.85 else ""
    return f"mark {name}{parameters}(A: {host}){condition}{cost}."


def _operator(rng, name, own, sorts, needs_argument=False):
    chance = rng.random()
    if chance < 0.15:
        sort, cost = rng.choice(sorts), rng.choice([0, 1, 1, 2])
        value = f"{{ x | {rng.choice(SYMMETRIC)} }} cost {cost} commutative"
        return f"op {name}(A: {sort}, B: {sort}) : {', '.join(own)} = {value}."
    if chance < 0.55:
        parameters, arguments, value = rng.choice([x for x in USUAL if x[1] or not needs_argument])
    else:
        parameters, kinds = _parameters(rng)
        arguments = "ABC"[: rng.choice([1 if needs_argument else 0, 1, 1, 1, 2, 2, 3])]
        formulas = Formulas(rng, kinds, arguments)
        value = f"{{ x | {formulas.formula(['x'], rng.randint(1, 3))} }}"
        if rng.random() < 0.25:
            value += f" if {formulas.condition()}"
    listed = ", ".join(f"{argument}: {rng.choice(sorts)}" for argument in arguments)
    cost = rng.choice(["", "", "", " cost 2", " cost 0" if len(arguments) > 1 else ""])
    head = name + parameters + (f"({listed})" if listed else "")
    return f"op {head} : {', '.join(own)} = {value}{cost}."


def _parameters(rng):
    """Their text, and the kind of each."""
    kinds = {name: rng.choice(KINDS) for name in "PQ"[: rng.choice([0, 0, 1, 1, 1, 2])]}
    if kinds.get("P") == "measure" and rng.random() < 0.6:
        kinds["Q"] = "level(P)"
    listed = ", ".join(f"{name}: {kind}" for name, kind in kinds.items())
    return (f"[{listed}]" if listed else ""), kinds


class Formulas:
    """Random formulas over the parameters and arguments of one declaration."""

    def __init__(self, rng, kinds, arguments):
        def of(*starts):
            return [name for name, kind in kinds.items() if kind.startswith(starts)]

        self.rng = rng
        self.sets = [*arguments, *of("property", "category")]
        self.relations = of("relation") or ["on"]
        self.measures = of("measure") or ["height"]
        self.numbers = of("level", "0", "1")
        self.objects = of("object")

    def condition(self):
        if self.rng.random() < 0.5:
            return self.comparison([], 1)
        return self.quantified([], 2)

    def formula(self, variables, depth):
        rng, chance = self.rng, self.rng.random()
        if depth <= 0:
            return self.atom(variables)
        if chance < 0.15:
            return f"{rng.choice('~~¬')}({self.formula(variables, depth - 1)})"
        if chance < 0.55:
            # With no parentheses, the reader's precedence decides.
            left, right = (self.formula(variables, depth - 1) for _ in range(2))
            text = f"{left} {rng.choice(CONNECTIVES)} {right}"
            return f"({text})" if rng.random() < 0.6 else text
        if chance < 0.85:
            return f"({self.quantified(variables, depth)})"
        return self.comparison(variables, depth)

    def quantified(self, variables, depth):
        rng = self.rng
        new = rng.choice(["y", "y", "z", "x"])
        inner = [*variables, new, new]
        quantifier, sign = rng.choice([("exists", "&"), ("forall", "->"), ("∃", "&"), ("∀", "|")])
        body = self.formula(inner, depth - 1)
        if variables and rng.random() < 0.6:
            body = f"{rng.choice(self.relations)}({variables[-1]},{new}) {sign} {body}"
        return f"{quantifier} {new}: {body}"

    def atom(self, variables):
        rng, chance = self.rng, self.rng.random()
        x, y = (rng.choice(variables + self.objects) for _ in range(2))
        if chance < 0.6 and self.sets:
            return f"{rng.choice(['', '', '~'])}{rng.choice(self.sets)}({x})"
        return rng.choice(
            [
                f"{rng.choice(self.relations)}({x},{y})",
                f"{rng.choice(self.relations)}({y},{x})",
                f"{x} {rng.choice(['=', '!='])} {y}",
                f"color:red({x})",
                self.comparison(variables, 0),
                rng.choice(["true", "false", f"on({x},{y})"]),
            ]
        )

    def comparison(self, variables, depth):
        left, right = self.varying(variables, depth), self.number(variables, depth)
        if self.rng.random() < 0.25:
            left = f"{self.rng.choice(NUMERALS)} * {left}"
        if self.rng.random() < 0.3:
            right += f" {self.rng.choice('+-')} {self.number(variables, 0)}"
        return f"{left} {self.rng.choice(RELATORS)} {right}"

    def number(self, variables, depth):
        chance = self.rng.random()
        if chance < 0.5 and self.numbers:
            return self.rng.choice(self.numbers)
        if chance < 0.7:
            return self.rng.choice([*NUMERALS, "size"])
        return self.varying(variables, depth)

    def varying(self, variables, depth):
        """A number that depends on the domain."""
        rng, terms = self.rng, variables + self.objects
        choices = [f"#{name}" for name in self.sets]
        choices += [f"{rng.choice(self.measures)}({term})" for term in terms]
        if depth > 0 or not choices:
            new = rng.choice("yz")
            choices += [f"#{{ {new} | {self.formula([*variables, new], depth - 1)} }}"] * 2
        return rng.choice(choices)
