"""The felicitous canonical forms of each sort and complexity, as families."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import TypeAlias

from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.syntax import Connective, Declaration, Mark, Not, Operator, Variadic
from refasp.core.problem import Problem
from refasp.readings.counter.families import (
    Built,
    Family,
    Graded,
    Leaves,
    Member,
    Product,
    Where,
    complement,
    either,
    joins,
    mixed,
    repeated,
    weighted,
)
from refasp.readings.counter.labels import choices_of
from refasp.readings.counter.operators import Rule, Rules, leaves
from refasp.readings.counter.structure import exact
from refasp.readings.counter.universe import Universe

# Operators that make the same sorts share a table. One that has the name of a variadic operator
# has a table of its own, as it may not stand under that: so the sorts, and such a name.
# Last comes the weight that they all have.
_Group: TypeAlias = tuple[frozenset[str], str | None, Fraction]


class Bags:
    """Multisets of items, by their total size (the Euler transform). Values are unions.

    Mark one unit of size in a multiset of total t. It lies in the j-th copy of some item of
    size d; take j copies out, and any multiset of total t - jd is left. So t times the number
    of multisets is a sum of products, and a union is the same with copies as without.
    """

    def __init__(self, item: Graded) -> None:
        self._item = cache(item)
        self._runs = cache(lambda total: mixed(self._copies(total, fewest=1)))
        self.several = cache(self._several)
        self.one_or_more = cache(lambda total: either([self._item(total), self.several(total)]))

    def _several(self, total: int) -> Family | None:
        pairs = joins(self._runs, self.one_or_more, total, Product.UNION)
        return mixed([*((1, pair) for pair in pairs), *self._copies(total, fewest=2)], total)

    def _copies(self, total: int, fewest: int) -> Iterator[tuple[int, Family | None]]:
        for copies in range(fewest, total + 1):
            if total % copies == 0:
                size = total // copies
                yield size, repeated(self._item(size), copies)


class Circuit:
    """`forms(sort, complexity)` is a family, or None if it is known to be empty."""

    def __init__(self, problem: Problem) -> None:
        self._logic = problem.logic
        kept = [each for each in self._logic.declarations if each.name not in problem.without]
        operators = [each for each in kept if isinstance(each, Operator)]
        self._variadics = [each for each in kept if isinstance(each, Variadic)]
        self.universe = Universe(problem)
        self.rules = Rules(self.universe)
        self.forms = cache(self._forms)
        self._grouped = cache(self._group)
        self._joined = cache(self._variadic_forms)
        self._bags = {each: Bags(partial(self._items, each)) for each in self._variadics}
        self._marks = [
            (mark, self.rules.condition(mark, choices))
            for mark in kept
            if isinstance(mark, Mark) and (choices := choices_of(self.universe.structure, mark))
        ]
        self._groups: dict[_Group, list[tuple[int, Rule]]] = {}
        self._leaves: dict[tuple[_Group, int], dict[int, list[Form]]] = {}
        for operator in _by_felicity(operators):
            self._add(operator)

    def _add(self, operator: Operator) -> None:
        is_namesake = any(operator.name == each.name for each in self._variadics)
        group = (
            frozenset(operator.sorts),
            operator.name if is_namesake else None,
            _weight(operator),
        )
        if not operator.arguments:
            self._groups.setdefault(group, [])
            for value, form in leaves(self.universe, operator):
                self._leaves.setdefault((group, operator.cost), {}).setdefault(value, []).append(
                    form
                )
            return
        arguments = [partial(self.forms, argument.sort) for argument in operator.arguments]
        if rule := self.rules.rule(operator, arguments):
            self._groups.setdefault(group, []).append((operator.cost, rule))

    def _forms(self, sort: str, complexity: int) -> Family | None:
        return either(self._alternatives(sort, complexity))

    def _alternatives(self, sort: str, complexity: int, but: str = "") -> list[Family | None]:
        """The forms of a sort, in parts, leaving out those that have the head `but`."""
        if complexity < 1:
            return []
        groups = [group for group in self._groups if sort in group[0] and group[1] != but]
        families = [self._grouped(group, complexity) for group in groups]
        for variadic in self._variadics:
            if sort in variadic.sorts and variadic.name != but:
                families += self._joined(variadic, complexity)
        return families

    def _group(self, group: _Group, complexity: int) -> Family | None:
        by_value = self._leaves.get((group, complexity))
        sorts, _, weight = group
        space = self.universe.space(self._logic.arities[min(sorts)])
        bare = Leaves(by_value, space.width) if by_value else None
        rules = [(cost, rule) for cost, rule in self._groups[group] if cost < complexity]
        branching = [each for cost, rule in rules for each in rule(complexity - cost) if each]
        has_leaves = any(each == group for each, _ in self._leaves)
        if len(self._groups[group]) == len(branching) == 1 and not has_leaves:
            return weighted(
                branching[0], weight
            )  # a lone operator has nothing to share a table with
        return weighted(either([bare, *branching]) if branching else bare, weight)

    # ---- Variadic operators. An intersection is the complement of a union of complements. ----

    def _items(self, variadic: Variadic, size: int) -> Family | None:
        """With `cost N each`, an item's size is N more than its complexity."""
        complexity = size - variadic.cost if variadic.is_cost_each else size
        parts = self._alternatives(variadic.child_sort, complexity, but=variadic.name)
        is_whole = len(parts) == 1 and not self._has_rival(variadic)
        items = _dual(variadic, parts[0] if is_whole else either(parts))
        return weighted(items, _weight_per_child(variadic))

    def _has_rival(self, variadic: Variadic) -> bool:
        """Whether the logic lets another variadic operator stand under this one."""
        others = (each for each in self._logic.declarations if isinstance(each, Variadic))
        return any(x.name != variadic.name and variadic.child_sort in x.sorts for x in others)

    def _variadic_forms(self, variadic: Variadic, complexity: int) -> list[Family | None]:
        """Those with no mark, and those with each mark."""
        bags, families = self._bags[variadic], list[Family | None]()
        # Every item has paid for itself, but the first child is free, and that may be a mark.
        per_child = _weight_per_child(variadic)
        per_node = _weight(variadic) / per_child
        if variadic.is_cost_each:  # the first child is free, and that is the mark if there is one
            unmarked, marked = complexity + variadic.cost, complexity
        else:
            unmarked = marked = complexity - variadic.cost
        if items := _dual(variadic, bags.several(unmarked)):
            nodes = Built(items, lambda children: (made(variadic, children),))
            families.append(weighted(nodes, per_node / per_child))
        for mark, condition in self._marks:
            if (mark.host, mark.arity) != (variadic.name, variadic.arity):
                continue
            if items := _dual(variadic, bags.one_or_more(marked - mark.cost)):
                hosts = Where(items, condition, partial(_marked, variadic, mark))
                families.append(weighted(hosts, per_node * _weight(mark)))
        return families


def _weight(declaration: Declaration) -> Fraction:
    return exact(declaration.weight.numeral) if declaration.weight else Fraction(1)


def _weight_per_child(variadic: Variadic) -> Fraction:
    return _weight(variadic) if variadic.weight and variadic.weight.is_each else Fraction(1)


def _dual(variadic: Variadic, family: Family | None) -> Family | None:
    return complement(family) if variadic.operation == "intersection" else family


def _marked(variadic: Variadic, mark: Mark, label: Label, items: Member) -> Member:
    return (made(variadic, (made(mark, (), label), *items)),)


def _by_felicity(operators: Sequence[Operator]) -> Iterator[Operator]:
    """The same forms, with what two declarations of a name have in common declared once.

    If they differ only in sorts and condition, a form is felicitous in both sets of sorts, or in
    just one. Those of both can then share a table with other operators that have both.
    """
    for name in dict.fromkeys(operator.name for operator in operators):
        match [operator for operator in operators if operator.name == name]:
            case [one, other] if _are_alike(one, other):
                first, second = one.condition, other.condition
                both = one.sorts + other.sorts
                yield replace(one, sorts=both, condition=Connective("&", first, second))
                yield replace(one, condition=Connective("&", first, Not(second)))
                yield replace(other, condition=Connective("&", Not(first), second))
            case namesakes:
                yield from namesakes


def _are_alike(one: Operator, other: Operator) -> bool:
    # With more arguments, a condition where there was none would cost the transforms.
    is_unary = len(one.arguments) == 1
    return is_unary and replace(one, sorts=other.sorts, condition=other.condition) == other
