"""Counting Z from the domain and the logic alone."""

from __future__ import annotations

import operator
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product
from math import comb, prod

from .errors import CheckTooLargeError
from .goals import ANY, ChildGoals, Goal
from .semantics import outcomes
from .setting import Label, Setting
from .shapes import truth_table
from .syntax import VARIADIC, PlainDeclaration
from .tables import Table, blocks, scaled, total, unions_by_subset_sums

# For the tables of each operator's forms. Those made from them take about twice as much again.
MAX_BYTES = 2**30


# Tables with no more values or blocks than these are cheap enough to keep whole.
FEW_VALUES, FEW_BLOCKS = 600, 16
# Subset sums need a row of 2^k counts for k blocks.
MOST_BLOCKS = 22


class FormCensus:
    """Counts the felicitous canonical forms by sort, complexity and value. It sees no forest.

    Each table holds just the values that a goal admits. On a wide domain, a form's goal gives its
    children goals of their own.
    """

    def __init__(self, setting: Setting, goal: Goal) -> None:
        self.setting, self.goal, self.child_goals = setting, goal, ChildGoals(setting)
        self.room = MAX_BYTES // (100 + max(map(setting.width, setting.arities.values())) // 8)
        self.sorts = sorted({sort for sort, _ in setting.operators})
        self.forms, self.headed = cache(self.count_forms), cache(self.count_headed)
        self.items, self.bags = cache(self.count_items), cache(self.count_bags)
        self.is_cheap = cache(self.find_if_cheap)

    def referring(self, n: int) -> int:
        """The number of forms of the root sort and this complexity that meet the goal."""
        try:
            return sum(self.forms(self.setting.root, n, self.goal).values())
        except RecursionError:
            raise CheckTooLargeError from None

    def count_forms(self, sort: str, n: int, goal: Goal, but: str | None = None) -> Table:
        """The forms of a sort, except those headed by the operator that `but` names."""
        operators = self.setting.operators.items()
        heads = [each for (own, name), each in operators if own == sort and name != but]
        return total(self.headed(each, n, goal) for each in heads)

    def count_headed(self, declared: PlainDeclaration, n: int, goal: Goal) -> Table:
        if n < 1 or goal.is_impossible():
            return {}
        if goal != ANY and self.is_cheap(n - 1):
            table = self.headed(declared, n, ANY)
        elif declared.shape in VARIADIC:
            table = self.variadic(declared, n, goal)
        elif declared.shape == "commutative":
            table = self.commutative(declared, n, goal)
        else:
            table = self.ordered(declared, n, goal)
        self.setting.spend(len(table))
        if goal != ANY:
            table = {value: count for value, count in table.items() if goal.admits(value)}
        self.check_room(table)
        self.room -= len(table)
        return table

    def check_room(self, table: Table) -> None:
        if len(table) > self.room:
            raise CheckTooLargeError

    def find_if_cheap(self, n: int) -> bool:
        """Whether whole tables are small up to this complexity. This bears only on speed."""
        if n < 1:
            return True
        tables = (self.forms(sort, n, ANY) for sort in self.sorts)
        return self.is_cheap(n - 1) and all(
            len(table) <= FEW_VALUES or blocks(table, FEW_BLOCKS) is not None for table in tables
        )

    # ---- Operators with a fixed number of arguments ----

    def ordered(self, declared: PlainDeclaration, n: int, goal: Goal) -> Table:
        self.setting.spend(20 * comb(n, max(0, len(declared.arguments) - 1)))
        splits = list(compositions(n - declared.cost, len(declared.arguments)))
        labels_by_goals = defaultdict(list)
        for label in self.setting.labels(declared) if splits else ():
            labels_by_goals[self.child_goals.of(declared, label, goal)].append(label)
        parts = []
        for goals, labels in labels_by_goals.items():
            choices = [self.children(declared, sizes, goals) for sizes in splits]
            parts.append(self.applied(declared, labels, [each for each in choices if all(each)]))
        return total(parts)

    def children(
        self, declared: PlainDeclaration, sizes: Sequence[int], goals: Sequence[Goal]
    ) -> list[Table]:
        """A table for each argument. Once a simpler one is empty, the rest are not needed."""
        tables: list[Table] = [{} for _ in sizes]
        for i in sorted(range(len(sizes)), key=sizes.__getitem__):
            tables[i] = self.forms(declared.child_sorts[i], sizes[i], goals[i])
            if not tables[i]:
                break
        return tables

    def commutative(self, declared: PlainDeclaration, n: int, goal: Goal) -> Table:
        """Ordered pairs count each unordered one twice, but a form with itself only once."""
        twice = Counter(self.ordered(declared, n, goal))
        half, is_odd = divmod(n - declared.cost, 2)
        for label in () if is_odd else self.setting.labels(declared):
            first, _ = self.child_goals.of(declared, label, goal)
            halves = self.forms(declared.child_sorts[0], half, first)
            for (value, _), result in outcomes(
                self.setting, declared, [label], ((x, x) for x in halves)
            ):
                twice[result] += halves[value]
        return {value: count // 2 for value, count in twice.items()}

    def applied(
        self, declared: PlainDeclaration, labels: list[Label], choices: list[list[Table]]
    ) -> Table:
        """The nodes with one of the labels, and a child from each table of one of the choices."""
        if len(labels) == 1 and (table := self.as_unions(declared, choices)) is not None:
            return table
        table = defaultdict(int)
        for tables in choices:
            self.setting.spend(prod(map(len, tables)) * (10 + len(labels) // 100))
            for case, value in outcomes(self.setting, declared, labels, product(*tables)):
                table[value] += prod(map(operator.getitem, tables, case))
                self.check_room(table)
        return dict(table)

    def as_unions(self, declared: PlainDeclaration, choices: list[list[Table]]) -> Table | None:
        """A truth function of which one row differs from the other three is a union in disguise.

        A point misses that row exactly if it differs from the row in A, or differs in B.
        """
        truth = truth_table(declared) or {}
        for (in_a, in_b), result in truth.items():
            if list(truth.values()).count(result) == 1:
                pairs = [
                    (
                        self.complemented_if(declared, in_a, a),
                        self.complemented_if(declared, in_b, b),
                    )
                    for a, b in choices
                ]
                return self.complemented_if(declared, result, self.unions(pairs, declared.arity))
        return None

    # ---- Variadic operators ----
    # An intersection is the complement of the union of the complements, so `items` and `bags` hold
    # complements for one. The weight of a child is its complexity and its `cost_per_child`.

    def variadic(self, declared: PlainDeclaration, n: int, goal: Goal) -> Table:
        is_intersection = declared.shape == "intersection"
        shared = goal.part(goal.inside, 0) if is_intersection else goal.part(0, goal.outside)
        weight = n - declared.cost_per_node
        parts = [
            self.complemented_if(declared, is_intersection, self.bags(declared, weight, shared))
        ]
        for mark in self.setting.marks_under(declared).values():
            others = self.one_or_more(
                declared, weight - mark.cost - declared.cost_per_child, shared
            )
            hosts = self.complemented_if(declared, is_intersection, others)
            parts.append(self.applied(mark, list(self.setting.labels(mark)), [[hosts]]))
        return total(parts)

    def count_items(self, declared: PlainDeclaration, weight: int, goal: Goal) -> Table:
        """The forms that may be a child. Flattening leaves none with the operator's own name."""
        n = weight - declared.cost_per_child
        table = self.forms(declared.child_sorts[0], n, goal, declared.name)
        return self.complemented_if(declared, declared.shape == "intersection", table)

    def one_or_more(self, declared: PlainDeclaration, weight: int, goal: Goal) -> Table:
        return total([self.items(declared, weight, goal), self.bags(declared, weight, goal)])

    def count_bags(self, declared: PlainDeclaration, weight: int, goal: Goal) -> Table:
        """The multisets of two or more children, by the Euler transform.

        Point at one unit of a multiset's weight, so that each is counted `weight` times. That unit
        is one of the d units of the j-th copy of some child. Take away those j copies, of weight
        k = j·d, and any multiset of weight `weight - k` is left, or nothing if k is the whole.
        """

        def taken(k: int) -> Table:
            weights = [d for d in range(1, min(k + 1, weight)) if k % d == 0]
            return total(scaled(self.items(declared, d, goal), d) for d in weights)

        # A part must leave room for another child, which weighs at least this much.
        least = 1 + declared.cost_per_child
        if weight < 2 * least:
            return {}
        pairs = [
            (taken(k), self.one_or_more(declared, weight - k, goal))
            for k in range(least, weight - least + 1)
        ]
        pointed = total([self.unions(pairs, declared.arity), taken(weight)])
        if goal.errors:  # children that are each within the allowance may pass it together
            limit = Goal(0, goal.inside | goal.outside, goal.errors)
            pointed = {value: count for value, count in pointed.items() if limit.admits(value)}
        return {value: count // weight for value, count in pointed.items()}

    # ---- Tables ----

    def complemented_if(self, declared: PlainDeclaration, condition: bool, table: Table) -> Table:
        everything = self.setting.everything[declared.arity]
        return {everything ^ value: count for value, count in table.items()} if condition else table

    def unions(self, pairs: list[tuple[Table, Table]], arity: int) -> Table:
        """One form from each table of one of the pairs, by the union of their two values."""
        pairs = [pair for pair in pairs if all(pair)]
        products = sum(len(left) * len(right) for left, right in pairs)
        # Subset sums take some k·2^k steps for each table, if the values are unions of k blocks.
        widths = [k for k in range(MOST_BLOCKS + 1) if len(pairs) * (k << k) < products]
        if widths and (parts := blocks(set(chain(*chain(*pairs))), widths[-1])) is not None:
            self.setting.spend(len(pairs) * (len(parts) << len(parts)))
            return unions_by_subset_sums(pairs, parts)
        self.setting.spend(products * (3 + self.setting.width(arity) // 200))
        table: Table = defaultdict(int)
        for left, right in pairs:
            for x, m in left.items():
                for y, n in right.items():
                    table[x | y] += m * n
                self.check_room(table)
        return dict(table)


def compositions(n: int, parts: int) -> Iterator[tuple[int, ...]]:
    """The ways to write n as a sum of so many positive integers, in order."""
    if parts == 0 and n == 0:
        yield ()
    for first in range(1, n + 1) if parts else ():
        for rest in compositions(n - first, parts - 1):
            yield (first, *rest)
