"""Seeded random logics and domains with all that version 2 adds to those of `random_logics`.

That is sorts of truth values and of pairs, closures, attributes, relations of three places, `mod`,
`def`, bare values, weights and several scenes. `general_problem(seed)` is what most tests want.
"""

import functools
import itertools
import random

from naive_logic import Oracle
from random_logics import (
    BUDGET,
    KINDS,
    SYMMETRIC,
    USUAL,
    Formulas,
    Trial,
    quick_bound,
    quietly_loaded,
    random_domain,
    reach,
)

VARIABLES = [[], ["x"], ["x", "y"]]
SORT_KINDS = [": truth", "", ": pairs"]
WEIGHTS = ["0.5", "2", "0.05", "3.25", "1e-20", "1e3"]
DEFINITIONS = """\
def twice(R, x, y) = exists z: R(x,z) & R(z,y).
def other(A, y) = exists x: A(x) & x != y.
"""
# By the arity of the result: parameters, the arities of the arguments, and a set.
WELL_BEHAVED = [
    [
        ("", [0], "{ ~A }"),
        ("", [1], "{ exists x: A(x) }"),
        ("", [1], "{ #A mod 2 = 0 }"),
        ("", [1, 1], "{ forall x: A(x) -> B(x) }"),
        ("", [1, 1], "{ 2 * #{ x | A(x) & B(x) } > #A } if #A > 0"),
        ("[N: 0..2]", [1], "{ #A > N }"),
        ("", [2], "{ forall x: ~A+(x,x) }"),
        ("", [2], "{ #A >= size }"),
        ("", [0, 0], "A if B"),
        ("[P: category]", [], "{ forall x: P(x) }"),
    ],
    [
        ("", [0, 1], "{ x | A & B(x) }"),
        ("", [2, 1], "{ x | exists y: A(x,y) & B(y) }"),
        ("", [2], "{ x | A(x,x) }"),
        ("[R: relation]", [1], "{ x | exists y: R*(x,y) & A(y) }"),
        ("[R: relation | converse]", [1], "{ x | forall y: R+(x,y) -> A(y) }"),
        ("[D: attribute]", [1], "{ x | exists y: A(y) & x != y & D(x) = D(y) }"),
        ("[D: attribute]", [1], "{ x | forall y: A(y) -> D(x) != D(y) }"),
        ("[T: ternary]", [1, 1], "{ x | exists y, z: T(x,y,z) & A(y) & B(z) }"),
        ("", [1], "{ x | other(A, x) }"),
        *((letters, [1] * len(arguments), value) for letters, arguments, value in USUAL[::2]),
    ],
    [
        ("[R: relation | equal]", [], "R"),
        ("", [2], "{ x, y | A(y,x) }"),
        ("", [2], "{ x, y | A+(x,y) }"),
        ("", [2], "{ x, y | A*(x,y) }"),
        ("", [2], "{ x, y | ~A(x,y) }"),
        ("", [2], "{ y, z | twice(A, y, z) }"),
        ("", [2, 2], "{ x, y | exists z: A(x,z) & B(z,y) }"),
        ("", [2, 1], "{ x, y | A(x,y) & B(y) } if #A > 0"),
        ("", [1, 1], "{ x, y | A(x) & B(y) }"),
        ("[D: attribute]", [], "{ x, y | D(x) = D(y) }"),
    ],
]
LEAVES = [
    "op some[P: category] : {} = {{ exists x: P(x) }}",
    "op is[P: category] : {} = P",
    "op base[R: relation] : {} = R",
]


@functools.cache
def general_problem(seed, budget=BUDGET):
    """Like `random_logics.problem`. The root's arity is the seed modulo 3."""
    rng = random.Random(seed)
    while True:
        text = general_logic(rng, seed % 3)
        logic = quietly_loaded(text)
        document = with_nameable_target(rng, logic, general_domain(rng), budget)
        if document and (bound := quick_bound(logic, document, budget=budget)):
            oracle = Oracle(logic, document)
            found = {n: oracle.referring(n) for n in range(1, bound + 1)}
            return Trial(text, logic, document, bound, found)


# ---- Domains ----


def general_domain(rng):
    """One scene or up to three, with no target. One may be a copy of another."""
    number = rng.choice([1, 2, 2, 3])
    scenes = [_scene(rng, 4 if number == 1 else 3) for _ in range(number)]
    if number == 1:
        return scenes[0]
    if rng.random() < 0.3:
        scenes.append(dict(rng.choice(scenes)))
    if rng.random() < 0.2:
        scenes.append({"objects": {"o1": {"color": "red"}}})
    return {"scenes": {f"s{index}": scene for index, scene in enumerate(scenes, 1)}}


def _scene(rng, most):
    drawn = random_domain(rng, most)
    scene = {key: drawn[key] for key in ("objects", "relations", "values")}
    triples = list(itertools.product(scene["objects"], repeat=3))
    scene["relations"]["between"] = [list(x) for x in rng.sample(triples, rng.randint(1, 4))]
    return scene


def with_nameable_target(rng, logic, document, budget=BUDGET):
    """The domain, with the value of some small form as its target. None if there is none."""
    oracle = Oracle(logic, document, budget=budget)
    levels = range(1, reach(oracle) + 1)
    values = {value for n in levels for value in oracle.forms(logic.root, n).values() if value}
    if not values:
        return None
    value, arity = rng.choice(sorted(map(sorted, values))), logic.arities[logic.root]
    if "scenes" not in document:
        return _labelled(rng, "", document, value, arity)
    scenes = {}
    for name, scene in document["scenes"].items():
        labelled = _labelled(rng, name, scene, value, arity)
        may_be_left = any(each.get("target") for each in scenes.values())
        scenes[name] = scene if may_be_left and rng.random() < 0.2 else labelled
    return {"scenes": scenes}


def _labelled(rng, name, scene, value, arity):
    if arity == 0:
        return scene | {"target": name in value}
    prefix, inside, outside = f"{name}/" if name else "", [], []
    for objects in itertools.product(scene["objects"], repeat=arity):
        point = tuple(prefix + each for each in objects)
        is_inside = (point if arity == 2 else point[0]) in value
        (inside if is_inside else outside).append(list(objects) if arity == 2 else objects[0])
    if rng.random() < 0.25:
        return scene | {"target": inside, "distractors": [x for x in outside if rng.random() < 0.6]}
    return scene | {"target": inside}


# ---- Logics ----


def general_logic(rng, root_arity):
    """The text of a logic file. Its root is `s`."""
    arities = [root_arity, *(rng.choice([0, 1, 1, 2]) for _ in range(rng.choice([0, 1, 1, 2])))]
    sorts = dict(zip("stu", arities, strict=False))
    lines = [f"sort {sort}{SORT_KINDS[arity]}." for sort, arity in sorts.items()]
    lines += ["root s.", DEFINITIONS]
    last = list(sorts)[-1]
    statements = [
        LEAVES[sorts[sort]].format(sort) for sort in sorts if sort == last or rng.random() < 0.3
    ]
    for upper, lower in itertools.pairwise(sorts):
        statements.append(_operator(rng, f"from_{lower}", upper, sorts, lower))
    for name in "fgh"[: rng.randint(1, 3)]:
        statements.append(_operator(rng, name, rng.choice(["s", *sorts]), sorts))
    lines += [f"{each}{_weight(rng)}." for each in statements]
    for name in rng.sample(["and", "or"], rng.randint(0, 2)):
        lines += _variadics(rng, name, sorts)
    return "\n".join(lines) + "\n"


def _weight(rng, may_be_each=False):
    each = " each" if may_be_each and rng.random() < 0.5 else ""
    return f" weight {rng.choice(WEIGHTS)}{each}" if rng.random() < 0.4 else ""


def _variadics(rng, name, sorts):
    chosen = [sort for sort in sorts if rng.random() < 0.6] or ["s"]
    operation = "union" if name == "or" else "intersection"
    for sort in chosen:
        child = rng.choice([each for each in sorts if sorts[each] == sorts[sort]])
        cost = rng.choice(["", "", " cost 0", " cost 1 each"])
        yield f"op {name}({child}...) : {sort} = {operation}{cost}{_weight(rng, True)}."
    if rng.random() < 0.35:
        # A condition that names its argument's terms fits the hosts of just one arity.
        conditions = [
            "~A | size > 2",
            "#{ x | A(x) & ~red(x) } mod 2 < N",
            "#{ x, y | A(y,x) } > N",
        ]
        condition = conditions[sorts[rng.choice(chosen)]]
        yield f"mark m_{name}[N: 1..2](A: {name}) if {condition}{_weight(rng)}."


def _operator(rng, name, sort, sorts, needed=None):
    """`needed` is a sort that one of its arguments must have."""
    arity, chance = sorts[sort], rng.random()

    def of_arity(wanted):
        if needed and sorts[needed] == wanted:
            return needed
        return rng.choice([each for each in sorts if sorts[each] == wanted])

    usual = [
        each
        for each in WELL_BEHAVED[arity]
        if set(each[1]) <= set(sorts.values()) and (not needed or sorts[needed] in each[1])
    ]
    if chance < 0.1 and not needed:
        body = rng.choice(SYMMETRIC).replace("(x)", _terms(VARIABLES[arity]))
        child = of_arity(arity)
        return f"op {name}(A: {child}, B: {child}) : {sort} = {_set(arity, body)} commutative"
    if chance < 0.55 and usual:
        parameters, wanted, value = rng.choice(usual)
        arguments = dict(zip("ABC", map(of_arity, wanted), strict=False))
    else:
        children = rng.choices(list(sorts), k=rng.choice([0, 1, 1, 1, 2]))
        arguments = dict(zip("AB", [needed, *children[1:]] if needed else children, strict=False))
        parameters, value = _random_meaning(rng, arity, {x: sorts[y] for x, y in arguments.items()})
    listed = ", ".join(f"{letter}: {child}" for letter, child in arguments.items())
    return f"op {name}{parameters}{f'({listed})' if listed else ''} : {sort} = {value}"


def _random_meaning(rng, arity, arguments):
    choices = [*KINDS, "attribute", "attribute", "ternary", "ternary"]
    kinds = {letter: rng.choice(choices) for letter in "P"[: rng.randint(0, 1)]}
    formulas = _GeneralFormulas(rng, kinds, arguments)
    value = _set(arity, formulas.formula(VARIABLES[arity], rng.randint(1, 2)))
    if rng.random() < 0.15:
        value += f" if {formulas.formula([], 1)}"
    return "".join(f"[{letter}: {kind}]" for letter, kind in kinds.items()), value


def _set(arity, body):
    return f"{{ {', '.join(VARIABLES[arity])}{' | ' if arity else ''}{body} }}"


def _terms(terms):
    return f"({','.join(terms)})" if terms else ""


class _GeneralFormulas(Formulas):
    """`arguments` has the arity of each."""

    def __init__(self, rng, kinds, arguments):
        super().__init__(rng, kinds, [name for name, arity in arguments.items() if arity == 1])
        self.arguments = arguments
        self.pairs = [name for name, arity in arguments.items() if arity == 2]
        self.relations = self.pairs or self.relations
        self.attributes = [x for x in kinds if kinds[x] == "attribute"] or ["color", "height"]
        self.ternaries = [x for x in kinds if kinds[x] == "ternary"] or ["between"]

    def atom(self, variables):
        rng, chance = self.rng, self.rng.random()
        name = rng.choice(list(self.arguments)) if self.arguments and chance < 0.45 else None
        if not variables and self.arguments.get(name) != 0:
            return f"({self.quantified([], 1)})" if chance < 0.7 else self.comparison([], 0)
        x, y, z = (rng.choice(variables + self.objects or ["x"]) for _ in range(3))
        if name:
            return name + _terms([x, y][: self.arguments[name]])
        attribute = rng.choice(self.attributes)
        new = [
            f"{rng.choice(self.relations)}{rng.choice('+*')}({x},{y})",
            f"{attribute}({x}) {rng.choice(['=', '!='])} {attribute}({y})",
            f"{rng.choice(self.ternaries)}({x},{y},{z})",
            f"red({x})",
            f"twice({rng.choice(self.relations)}, {x}, {y})",
        ]
        return rng.choice(new) if chance < 0.8 else super().atom(variables)

    def comparison(self, variables, depth):
        rng = self.rng
        if rng.random() < 0.6:
            return super().comparison(variables, depth)
        side = f"{self.varying(variables, depth)}{rng.choice(['', ' - 3', ' + size'])}"
        sides = [f"{side} mod {rng.choice('23')}", rng.choice(["0", "1", "0.5"])]
        return f" {rng.choice(['=', '!=', '<', '>='])} ".join(rng.sample(sides, 2))

    def varying(self, variables, depth):
        rng, chance = self.rng, self.rng.random()
        if chance < 0.3 and self.pairs:
            return f"#{rng.choice(self.pairs)}"
        if chance < 0.15 and depth > 0:
            return f"#{{ y, z | {self.formula([*variables, 'y', 'z'], depth - 1)} }}"
        return super().varying(variables, depth)
