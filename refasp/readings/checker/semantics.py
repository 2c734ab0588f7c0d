"""What the operators of a logic mean in a domain."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial, reduce
from itertools import compress, islice, product
from typing import Any, NamedTuple

from .domains import PlainDomain
from .errors import TooLargeError, require
from .shapes import pointwise, sets_at
from .syntax import PlainDeclaration, PlainLogic, PlainParameter, Syntax
from .text import NUMERAL, exact

SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge, "+": operator.add, "-": operator.sub, "*": operator.mul,
}  # fmt: skip
Label = tuple[str | int, ...]
# What each parameter and bound variable stands for. An object is its index.
Scope = dict[str | int, Any]
# The values of a declaration's arguments.
Case = tuple[int, ...]

CASES_AT_ONCE = 8192
ALL_CASES = -1  # Every bit of it is set.


class Adjacency(NamedTuple):
    successors: dict[int, set[int]]
    predecessors: dict[int, set[int]]

    @staticmethod
    def of(pairs: Iterable[tuple[int, int]]) -> Adjacency:
        relation = Adjacency(defaultdict(set), defaultdict(set))
        for source, end in pairs:
            relation.successors[source].add(end)
            relation.predecessors[end].add(source)
        return relation


class Setting:
    """A domain and a logic, less what is left out: all that the claims are about."""

    def __init__(
        self, domain: PlainDomain, logic: PlainLogic, without: Collection[str], steps: int
    ) -> None:
        self.root, self.without, self.steps_left = logic.root, without, steps
        self.operators = {key: x for key, x in logic.operators.items() if x.name not in without}
        self.marks = {key: x for key, x in logic.marks.items() if x.name not in without}
        self.index = {name: index for index, name in enumerate(domain.objects)}
        self.size = len(domain.objects)
        self.everything = (1 << self.size) - 1
        self.goal = Goal(self.value(domain.target), self.value(domain.distractors))
        self.properties = {key: self.value(each) for key, each in domain.properties.items()}
        self.relations = {
            name: Adjacency.of((self.index[source], self.index[end]) for source, end in pairs)
            for name, pairs in domain.relations.items()
        }
        self.levels: dict[str, list[str]] = {}
        for attribute, value in domain.properties:
            self.levels.setdefault(attribute, []).append(value)
        self.measures: dict[str, dict[int, Fraction | int]] = {}
        for attribute, values in self.levels.items():
            held = [(x, value) for value in values for x in domain.properties[attribute, value]]
            if all(map(NUMERAL.fullmatch, values)) and len(dict(held)) == len(held):
                self.measures[attribute] = {self.index[x]: exact(value) for x, value in held}
        self.labels = cache(self.labels_of)

    def value(self, names: Iterable[str]) -> int:
        return sum(1 << self.index[name] for name in names)

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooLargeError

    def labels_of(self, declared: PlainDeclaration) -> dict[Label, Scope]:
        """Each label that a node may have, with what its parameters then stand for."""
        found: dict[Label, Scope] = {(): {}}
        for parameter in declared.parameters:
            longer = {}
            for label, scope in found.items():
                for part, meaning in self.choices(parameter, scope):
                    self.spend(100)
                    longer[label + part] = scope | {parameter.name: meaning}
            found = longer
        return found

    def choices(self, parameter: PlainParameter, scope: Scope) -> Iterable[tuple[Label, Any]]:
        match parameter.kind, parameter.details:
            case "property", _:
                return self.properties.items()
            case "category", _:
                return [
                    (key, x) for key, x in self.properties.items() if key[0] not in self.measures
                ]
            case "relation", extras:
                return [((name,), each) for name, each in self.relations_with(extras).items()]
            case "measure", _:
                return [((attribute,), attribute) for attribute in self.measures]
            case "level", (measure,):
                return [((value,), exact(value)) for value in self.levels[scope[measure]]]
            case "object", _:
                return [((name,), index) for name, index in self.index.items()]
            case "integer", (low, high):
                return (((n,), n) for n in range(low, (self.size if high == "size" else high) + 1))
        raise ValueError(parameter)

    def relations_with(self, extras: Collection[str]) -> dict[str, Adjacency]:
        found = dict(self.relations)
        if "converse" in extras:
            for name, relation in self.relations.items():
                require(not name.startswith("^"), f"the relation {name} looks like a converse")
                found["^" + name] = Adjacency(relation.predecessors, relation.successors)
        if "equal" in extras and "equal" not in self.without:
            found["equal"] = Adjacency.of((x, x) for x in range(self.size))
        return found

    def apply(
        self, declared: PlainDeclaration, labels: Collection[Label], cases: Iterable[Case]
    ) -> Iterator[tuple[Case, int]]:
        """For each label and each case in which the condition holds: the case, and the value."""
        remaining = iter(cases)
        while some := list(islice(remaining, CASES_AT_ONCE)):
            batch = CaseBatch(self, declared, some)
            for label in labels:
                scope = self.labels(declared)[label]
                if felicitous := batch.holds(declared.condition, scope):
                    outcomes = zip(some, batch.values(scope), strict=True)
                    yield from compress(outcomes, map(int, digits(felicitous, len(some))))

    def result(self, declared: PlainDeclaration, label: Label, case: Case) -> int | None:
        """The value in one case, or None if the condition fails."""
        return dict(self.apply(declared, [label], [case])).get(case)


class CaseBatch:
    """Tarski's clauses, for many cases at once.

    A truth value here is an integer, whose bit i tells whether the formula holds in case i. So
    `and` is `&`, `not` is `~`, and `exists` is `|` over the objects. A number is a dictionary from
    each amount to the cases in which it has that amount. It is empty if a measure is lacking.
    """

    def __init__(self, setting: Setting, declared: PlainDeclaration, cases: list[Case]) -> None:
        self.setting, self.declared, self.length = setting, declared, len(cases)
        self.arguments = dict(zip(declared.arguments, zip(*cases, strict=True), strict=True))

    @cached_property
    def memberships(self) -> dict[str, list[int]]:
        """For each argument and object, the cases in which the object is in the argument."""
        return {name: self.transposed(x, self.setting.size) for name, x in self.arguments.items()}

    @cached_property
    def sizes(self) -> dict[str, dict[Any, int]]:
        """#A, for each argument A."""
        sizes: dict[str, dict[Any, int]] = {name: defaultdict(int) for name in self.arguments}
        for name, values in self.arguments.items():
            for case, value in enumerate(values):
                sizes[name][value.bit_count()] |= 1 << case
        return sizes

    def transposed(self, rows: Sequence[int], width: int) -> list[int]:
        """Bit i of row j becomes bit j of row i."""
        self.setting.spend(len(rows) * (2 + width // 40))
        text = "".join(digits(row, width) for row in rows)
        return [int(text[i::width][::-1], 2) for i in range(width)]

    def values(self, scope: Scope) -> list[int]:
        """The declaration's set, in each case."""
        setting, variable, body = self.setting, 0, self.declared.body
        setting.spend(self.length * (5 + setting.size // 500))
        if (used := sets_at(body, (variable,))) is not None:
            sets = {name: self.arguments.get(name) or [scope[name]] * self.length for name in used}
            return [value & setting.everything for value in pointwise(body, sets, self.length)]
        setting.spend(15 * setting.size)
        truths = [self.holds(body, scope | {variable: x}) for x in range(setting.size)]
        return self.transposed(truths, self.length)

    def holds(self, formula: Syntax, scope: Scope) -> int:
        match formula:
            case "and", *conjuncts:
                cases = ALL_CASES
                for conjunct in conjuncts:
                    cases = cases and cases & self.holds(conjunct, scope)
                return cases
            case "not", operand:
                return ~self.holds(operand, scope)
            case "in", name, x if name in self.arguments:
                return self.memberships[name][scope[x]]
            case "exists", variable, body:
                return reduce(operator.or_, self.instances(variable, body, scope), 0)
            case "iff", left, right:
                return ~(self.holds(left, scope) ^ self.holds(right, scope))
            case "compare", sign, left, right:
                sides = self.amounts(left, scope), self.amounts(right, scope)
                return self.combined(sign, *sides).get(True, 0)
        return ALL_CASES if self.is_fact(formula, scope) else 0

    def is_fact(self, atom: Syntax, scope: Scope) -> bool:
        """For the atoms that do not depend on the arguments."""
        match atom:
            case "related", word, x, y:
                return scope[y] in self.relation(word, scope).successors.get(scope[x], ())
            case "same", x, y:
                return bool(scope[x] == scope[y])
            case "in", parameter, x:
                return bool(scope[parameter] >> scope[x] & 1)
            case "has", attribute, value, x:
                return bool(self.setting.properties.get((attribute, value), 0) >> scope[x] & 1)
        raise ValueError(atom)

    def relation(self, word: Syntax, scope: Scope) -> Adjacency:
        kind, name = word
        return (
            scope[name]
            if kind == "parameter"
            else self.setting.relations.get(name, Adjacency({}, {}))
        )

    def instances(self, variable: int, body: Syntax, scope: Scope) -> list[int]:
        """The truth of the body for each object. Some of which it is false may be left out."""
        objects = self.candidates(variable, body, scope)
        self.setting.spend(30 + 15 * len(objects))
        return [self.holds(body, scope | {variable: y}) for y in objects]

    def candidates(self, variable: int, body: Syntax, scope: Scope) -> Collection[int]:
        """`R(x,y) & …` can hold only of the successors of x, so y need range over no others."""
        match body:
            case "and", *conjuncts if conjuncts:
                return min((self.candidates(variable, x, scope) for x in conjuncts), key=len)
            case "related", word, x, y if y == variable and x != variable:
                return self.relation(word, scope).successors.get(scope[x], ())
            case "related", word, x, y if x == variable and y != variable:
                return self.relation(word, scope).predecessors.get(scope[y], ())
        return range(self.setting.size)

    def amounts(self, number: Syntax, scope: Scope) -> dict[Any, int]:
        match number:
            case ("one",):
                return {1: ALL_CASES}
            case "parameter", name:
                return {scope[name]: ALL_CASES}
            case ("size",):
                return {self.setting.size: ALL_CASES}
            case "measure", (kind, name), x:
                measure = self.setting.measures.get(
                    scope[name] if kind == "parameter" else name, {}
                )
                return {measure[scope[x]]: ALL_CASES} if scope[x] in measure else {}
            case "count", (variable,), ("in", name, x) if x == variable and name in self.arguments:
                return self.sizes[name]
            case "count", (variable,), body:
                return self.tally(self.instances(variable, body, scope))
            case "times", factor, inner:
                return self.combined("*", {factor: ALL_CASES}, self.amounts(inner, scope))
            case "sum", *terms:
                return reduce(partial(self.combined, "+"), (self.amounts(x, scope) for x in terms))
        raise ValueError(number)

    def tally(self, truths: list[int]) -> dict[Any, int]:
        """How many of them hold. Each moves the cases in which it holds up by one."""
        counts = {0: ALL_CASES}
        for truth in filter(None, truths):
            self.setting.spend(5 * len(counts))
            after: dict[int, int] = defaultdict(int)
            for count, cases in counts.items():
                after[count] |= cases & ~truth
                after[count + 1] |= cases & truth
            counts = {count: cases for count, cases in after.items() if cases}
        return counts

    def combined(
        self, sign: str, firsts: dict[Any, int], seconds: dict[Any, int]
    ) -> dict[Any, int]:
        """Each result of `left sign right`, with the cases that give it."""
        results: dict[Any, int] = defaultdict(int)
        self.setting.spend(50 + 3 * len(firsts) * len(seconds))
        for (a, cases_of_a), (b, cases_of_b) in product(firsts.items(), seconds.items()):
            if cases := cases_of_a & cases_of_b:
                results[SIGNS[sign](a, b)] |= cases
        return results


def digits(bits: int, width: int) -> str:
    """The lowest `width` bits, with bit 0 first."""
    return format(bits & ((1 << width) - 1), f"0{width}b")[::-1]


class Goal(NamedTuple):
    """The values that include all of `inside` and none of `outside`."""

    inside: int
    outside: int

    def admits(self, value: int) -> bool:
        return not (self.inside & ~value or self.outside & value)
