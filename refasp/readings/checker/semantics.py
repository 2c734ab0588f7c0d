"""What an operator makes of the values of its arguments: Tarski's clauses, for many at once.

A *case* is a value for each argument. A truth value here is an integer, whose bit i tells whether
the formula holds in case i. So `and` is `&`, `not` is `~`, and `exists` is `|` over the objects.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial, reduce
from itertools import compress, islice, product
from typing import Any

from .setting import ALL_CASES, Adjacency, Label, SceneSpan, Scope, Setting, adjacency
from .shapes import pointwise, sets_at
from .syntax import TRUE, PlainDeclaration, Syntax

Case = tuple[int, ...]
# A number: each amount, with the cases in which it has that amount. None, if a measure is lacking.
Amounts = dict[Any, int]

CASES_AT_ONCE, BITS_AT_ONCE = 8192, 2**27
SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge, "+": operator.add, "*": operator.mul, "mod": operator.mod,
}  # fmt: skip
NO_PAIRS = adjacency([])


def outcomes(
    setting: Setting, declared: PlainDeclaration, labels: Collection[Label], cases: Iterable[Case]
) -> Iterator[tuple[Case, int]]:
    """For each label and each case in which the condition holds: the case, and the value."""
    for batch in batches(setting, declared, cases):
        for label in labels:
            scope = setting.labels(declared)[label]
            if felicitous := batch.felicitous(scope):
                pairs = zip(batch.cases, batch.values(scope), strict=True)
                yield from compress(pairs, map(int, digits(felicitous, len(batch.cases))))


def values(
    setting: Setting, declared: PlainDeclaration, scope: Scope, cases: Iterable[Case]
) -> list[int]:
    """The value in each case, whether the condition holds or not."""
    return [value for batch in batches(setting, declared, cases) for value in batch.values(scope)]


def batches(
    setting: Setting, declared: PlainDeclaration, cases: Iterable[Case]
) -> Iterator["CaseBatch"]:
    widest = max(map(setting.width, (declared.arity, *declared.child_arities)))
    remaining, length = iter(cases), min(CASES_AT_ONCE, 1 + BITS_AT_ONCE // widest)
    while some := list(islice(remaining, length)):
        yield CaseBatch(setting, declared, some)


class CaseBatch:
    def __init__(self, setting: Setting, declared: PlainDeclaration, cases: list[Case]) -> None:
        self.setting, self.declared, self.cases = setting, declared, cases
        self.arguments = dict(zip(declared.arguments, zip(*cases, strict=True), strict=True))
        self.arities = dict(zip(declared.arguments, declared.child_arities, strict=True))
        self.sizes: dict[tuple[str, int], Amounts] = {}
        self.reached: dict[tuple[Adjacency, int], dict[int, int]] = {}

    def felicitous(self, scope: Scope) -> int:
        """The cases in which the condition holds in every scene."""
        if self.declared.condition == TRUE:
            return ALL_CASES
        truths = (self.holds(self.declared.condition, inner) for inner in self.in_each_scene(scope))
        return reduce(operator.and_, truths)

    def values(self, scope: Scope) -> list[int]:
        """The declaration's set, in each case."""
        arity, body, length = self.declared.arity, self.declared.body, len(self.cases)
        variables, width = tuple(range(arity)), self.setting.width(arity)
        self.setting.spend(length * (5 + width // 500))
        if (used := sets_at(body, variables)) is not None:
            sets = {name: self.arguments.get(name) or [scope[name]] * length for name in used}
            everything = self.setting.everything[arity]
            return [value & everything for value in pointwise(body, sets, length)]
        truths = [0] * width
        for outer in self.in_each_scene(scope):
            for inner in self.assignments(variables, body, outer):
                truths[inner["scene"].bit(*map(inner.get, variables))] = self.holds(body, inner)
        return self.transposed(truths, length)

    def in_each_scene(self, scope: Scope) -> Iterator[Scope]:
        names = [each.name for each in self.declared.parameters if each.kind == "object"]
        self.setting.spend(50 * len(self.setting.scenes))
        for scene in self.setting.scenes:
            yield scope | {"scene": scene} | {name: scope[name][scene.number] for name in names}

    # ---- Formulas ----

    def holds(self, formula: Syntax, scope: Scope) -> int:
        match formula:
            case "and", *conjuncts:
                cases = ALL_CASES
                for conjunct in conjuncts:
                    cases = cases and cases & self.holds(conjunct, scope)
                return cases
            case "not", operand:
                return ~self.holds(operand, scope)
            case "exists", variable, body:
                return reduce(operator.or_, self.instances([variable], body, scope), 0)
            case "iff", left, right:
                return ~(self.holds(left, scope) ^ self.holds(right, scope))
            case "compare", sign, left, right:
                sides = self.amounts(left, scope), self.amounts(right, scope)
                return self.combined(sign, *sides).get(True, 0)
        return self.atom_holds(formula, scope)

    def atom_holds(self, atom: Syntax, scope: Scope) -> int:
        match atom:
            case "in", name, *terms if name in self.arguments:
                bit: int = scope["scene"].bit(*[scope[term] for term in terms])
                return self.memberships[name][bit]
            case "related", _, x, y:
                return self.relation(atom, scope).successors[scope[x]].get(scope[y], 0)
            case "closure", (*_, x, y) as step:
                return self.reachable(self.relation(step, scope), scope[x]).get(scope[y], 0)
        return ALL_CASES if self.is_fact(atom, scope) else 0

    def is_fact(self, atom: Syntax, scope: Scope) -> bool:
        """For the atoms that hold in all cases or in none."""
        match atom:
            case "same", x, y:
                return bool(scope[x] == scope[y])
            case "in", parameter, x:
                return bool(scope[parameter] >> scope[x] & 1)
            case "has", attribute, value, x:
                return bool(self.setting.holders(attribute, value) >> scope[x] & 1)
            case "ternary", (kind, name), x, y, z:
                triples = (
                    scope[name] if kind == "parameter" else self.setting.ternaries.get(name, ())
                )
                return (scope[x], scope[y], scope[z]) in triples
            case "agree", sign, word, x, y:
                held = self.setting.held(attribute_of(word, scope))
                first, second = held[scope[x]], held[scope[y]]
                return bool(first and second) and first.isdisjoint(second) == (sign == "!=")
        raise ValueError(atom)

    def instances(self, variables: Sequence[int], body: Syntax, scope: Scope) -> list[int]:
        return [self.holds(body, inner) for inner in self.assignments(variables, body, scope)]

    def assignments(self, variables: Sequence[int], body: Syntax, scope: Scope) -> Iterator[Scope]:
        """The ways to give the variables objects of the scene, less some that falsify the body."""
        if not variables:
            yield scope
            return
        *others, last = variables
        for outer in self.assignments(others, body, scope):
            objects = self.candidates(last, body, outer)
            self.setting.spend(50 + 25 * len(objects))
            yield from (outer | {last: x} for x in objects)

    def candidates(self, variable: int, body: Syntax, scope: Scope) -> Collection[int]:
        """`R(x,y) & …` can hold only of the successors of x, so y need range over no others."""
        match body:
            case "and", *conjuncts if conjuncts:
                return min((self.candidates(variable, x, scope) for x in conjuncts), key=len)
            case "related" | "in", _, x, y if y == variable and x in scope:
                return self.relation(body, scope).successors[scope[x]]
            case "related" | "in", _, x, y if x == variable and y in scope:
                return self.relation(body, scope).predecessors[scope[y]]
        scene: SceneSpan = scope["scene"]
        return scene.objects

    # ---- Arguments and relations ----

    @cached_property
    def memberships(self) -> dict[str, list[int]]:
        """For each argument and point, the cases in which the point is in the argument."""
        widths = {name: self.setting.width(arity) for name, arity in self.arities.items()}
        return {name: self.transposed(rows, widths[name]) for name, rows in self.arguments.items()}

    @cached_property
    def argument_relations(self) -> dict[str, Adjacency]:
        pairs = [pair for scene in self.setting.scenes for pair in product(scene.objects, repeat=2)]
        return {
            name: adjacency(
                (x, y, cases) for (x, y), cases in zip(pairs, self.memberships[name], strict=True)
            )
            for name, arity in self.arities.items()
            if arity == 2
        }

    def transposed(self, rows: Sequence[int], width: int) -> list[int]:
        """Bit i of row j becomes bit j of row i."""
        self.setting.spend(len(rows) * (2 + width // 40) + 2 * width)
        empty = digits(0, width)
        text = "".join([digits(row, width) if row else empty for row in rows])
        return [int(text[i::width][::-1], 2) for i in range(width)]

    def relation(self, atom: Syntax, scope: Scope) -> Adjacency:
        """The R of an atom R(x,y)."""
        match atom[:2]:
            case "in", name:
                return self.argument_relations[name]
            case "related", ("word", name):
                return self.setting.relations.get(name, NO_PAIRS)
            case "related", ("parameter", name):
                relation: Adjacency = scope[name]
                return relation
        raise ValueError(atom)

    def reachable(self, relation: Adjacency, start: int) -> dict[int, int]:
        """For each object, the cases in which one step or more lead to it from the start."""
        if (relation, start) not in self.reached:
            reached = self.reached[relation, start] = defaultdict(int)
            pending = list(relation.successors[start].items())
            for x, cases in pending:
                if new := cases & ~reached[x]:
                    reached[x] |= new
                    self.setting.spend(5 + 5 * len(relation.successors[x]))
                    pending += [(y, new & step) for y, step in relation.successors[x].items()]
        return self.reached[relation, start]

    # ---- Numbers ----

    def amounts(self, number: Syntax, scope: Scope) -> Amounts:
        match number:
            case "sum", *terms:
                return reduce(partial(self.combined, "+"), (self.amounts(x, scope) for x in terms))
            case "times", factor, inner:
                return self.combined("*", {factor: ALL_CASES}, self.amounts(inner, scope))
            case "mod", dividend, modulus:
                sides = self.amounts(dividend, scope), self.amounts(modulus, scope)
                return self.combined("mod", *sides)
            case "numeral", amount:
                return {amount: ALL_CASES}
            case "parameter", name:
                return {scope[name]: ALL_CASES}
            case ("size",):
                return {len(scope["scene"].objects): ALL_CASES}
            case "measure", word, x:
                measure = self.setting.measures.get(attribute_of(word, scope), {})
                return {measure[scope[x]]: ALL_CASES} if scope[x] in measure else {}
            case "count", variables, body:
                if body[0] == "in" and body[1] in self.arguments and body[2:] == variables:
                    return self.size_of(body[1], scope["scene"])
                return self.tally(self.instances(variables, body, scope))
        raise ValueError(number)

    def size_of(self, name: str, scene: SceneSpan) -> Amounts:
        """#A in a scene, which many labels may ask for."""
        if (name, scene.number) not in self.sizes:
            self.sizes[name, scene.number] = self.size_within(name, scene.bits(self.arities[name]))
        return self.sizes[name, scene.number]

    def size_within(self, name: str, bits: range) -> Amounts:
        """This goes through the points or through the cases, whichever is less work."""
        if len(bits) ** 2 < len(self.cases):
            return self.tally(self.memberships[name][bits.start : bits.stop])
        self.setting.spend(3 * len(self.cases))
        sizes: Amounts = defaultdict(int)
        mask = (1 << bits.stop) - (1 << bits.start)
        for case, value in enumerate(self.arguments[name]):
            sizes[(value & mask).bit_count()] |= 1 << case
        return sizes

    def tally(self, truths: list[int]) -> Amounts:
        """How many of them hold. Each moves the cases in which it holds up by one."""
        counts = {0: ALL_CASES}
        for truth in filter(None, truths):
            self.setting.spend(5 * len(counts))
            after: Amounts = defaultdict(int)
            for count, cases in counts.items():
                after[count] |= cases & ~truth
                after[count + 1] |= cases & truth
            counts = {count: cases for count, cases in after.items() if cases}
        return counts

    def combined(self, sign: str, firsts: Amounts, seconds: Amounts) -> Amounts:
        """Each result of `first sign second`, with the cases that give it."""
        results: Amounts = defaultdict(int)
        self.setting.spend(50 + 3 * len(firsts) * len(seconds))
        for (a, cases_of_a), (b, cases_of_b) in product(firsts.items(), seconds.items()):
            if cases := cases_of_a & cases_of_b:
                results[SIGNS[sign](a, b)] |= cases
        return results


def attribute_of(word: Syntax, scope: Scope) -> str:
    kind, name = word
    return str(scope[name] if kind == "parameter" else name)


def digits(bits: int, width: int) -> str:
    """The lowest `width` bits, with bit 0 first."""
    return format(bits & ((1 << width) - 1), f"0{width}b")[::-1]
