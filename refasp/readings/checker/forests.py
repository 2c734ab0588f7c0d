"""Checking a packed forest edge by edge, and counting its forms."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import comb, prod
from typing import Any, NamedTuple

from .errors import require
from .goals import Goal
from .semantics import Case, digits, outcomes, values
from .setting import Label, Setting
from .syntax import VARIADIC, PlainDeclaration

# What a node holds, by its role, and what its edges [operator, label, children] are.
#
#   ordered    Forms headed by operators whose arguments have an order. They have each of the
#              kind's sorts. An edge has the operator and label, and a `sort` for each argument.
#   unordered  Forms headed by the kind's operator. An edge has that operator and a `bag`, or a
#              mark and the `items` beside it.
#   sort       Forms of one sort. An edge, "subsort", leads to an `ordered` or `unordered` node.
#   item       Forms that may be a child of the kind's operator. Its edges are as for a `sort`.
#   items      One or more such children. An edge, "subsort", leads to an `item` or a `bag`.
#   bag        Two or more of them. An edge, "pair", leads to an `item` and the `items` after it.
#
# In a sound forest, a child is smaller than its parent, or is as large and comes earlier here.
ROLES = ("bag", "ordered", "unordered", "sort", "item", "items")


class StatedKind(NamedTuple):
    role: str
    sorts: frozenset[str]
    arity: int
    operator: PlainDeclaration | None


class StatedNode(NamedTuple):
    """All its forms have this value. `size` is their complexity; a bag's is that of its children.

    With `cost N each`, a bag's size also includes N for each child but the first.
    """

    kind: StatedKind
    size: int
    value: int
    claimed: str
    edges: list[tuple[str, Label, tuple[int, ...]]]


class StatedForest:
    """A form determines its node and its edge, since neither may be repeated."""

    def __init__(self, setting: Setting, certificate: dict[str, Any]) -> None:
        self.setting = setting
        # Classes only make values shorter to write. Everything is evaluated on points.
        self.classes = {
            arity: self.class_of_each_point(certificate["classes"][str(arity)], arity)
            for arity in set(setting.arities.values())
        }
        require(len(certificate["classes"]) == len(self.classes), "a class is wrong")
        kind, value = cache(lambda key: self.kind(*certificate["kinds"][key])), cache(self.value)
        self.nodes = [
            StatedNode(kind(key), size, value(spelt, kind(key).arity), claimed, self.edges(edges))
            for key, size, spelt, claimed, edges in certificate["nodes"]
        ]
        # For each declaration and label: what edges say that it makes of its arguments' values.
        self.claims: dict[tuple[PlainDeclaration, Label], set[tuple[Case, int]]] = defaultdict(set)
        self.counts: dict[int, int] = {}
        # For each bag: its edges' items in order, their rests, and the forms from each edge on.
        self.bags: dict[int, tuple[list[int], list[int], list[int]]] = {}

    def class_of_each_point(self, classes: list[list[Any]], arity: int) -> list[int]:
        bits = self.setting.index[arity]
        placed = sorted(
            (bits[tuple(point) if isinstance(point, list) else point], number)
            for number, points in enumerate(classes)
            for point in points
        )
        is_partition = all(classes) and [bit for bit, _ in placed] == list(range(len(bits)))
        require(is_partition, "a class is wrong")
        return [number for _, number in placed]

    def kind(self, role: str, sorts: list[str], name: str) -> StatedKind:
        require(role in ROLES and isinstance(sorts, list) and sorts, "a kind is malformed")
        (arity,) = {self.setting.arities[sort] for sort in sorts}
        if role in ("ordered", "sort"):
            return StatedKind(role, frozenset(sorts), arity, None)
        declared = self.setting.operators.get((sorts[0], name))
        require(declared and declared.shape != "ordered", f"a kind of node for {name} is unsound")
        own = [sort for (sort, _), each in self.setting.operators.items() if each is declared]
        return StatedKind(role, frozenset(own), arity, declared)

    def value(self, spelt: str, arity: int) -> int:
        classes = self.classes[arity]
        number = max(classes) + 1
        is_known = re.fullmatch("[0-9a-f]+", spelt) and int(spelt, 16) >> number == 0
        require(is_known, f"the value {spelt} is not a set of classes")
        chosen = digits(int(spelt, 16), number)
        return int("".join([chosen[each] for each in reversed(classes)]), 2)

    @staticmethod
    def edges(rows: list[Any]) -> list[tuple[str, Label, tuple[int, ...]]]:
        edges = [(op, tuple(label), tuple(children)) for op, label, children in rows]
        indices = [index for _, _, children in edges for index in children]
        are_indices = set(map(type, indices)) <= {int} and min(indices, default=0) >= 0
        require(are_indices, "a child is no node")
        require(
            all(type(x) in (str, int) for _, label, _ in edges for x in label),
            "a label is neither text nor an integer",
        )
        return edges

    def check(self) -> None:
        keys = [(x.kind, x.size, x.value) for x in self.nodes if x.kind.role != "ordered"]
        require(len(set(keys)) == len(keys), "a node is repeated")
        ordered: dict[str, list[Any]] = defaultdict(list)
        for number, node in enumerate(self.nodes):
            require(type(node.size) is int and node.size > 0, f"node {number} has no complexity")
            require(len(set(node.edges)) == len(node.edges), f"node {number} has a repeated edge")
            require(self.is_sound(node), f"node {number} has an unsound edge")
            for sort in node.kind.sorts if node.kind.role == "ordered" else ():
                ordered[sort] += node.edges
        # Ordered nodes may share a sort, a size and a value, but they may share no form.
        require(all(len(set(x)) == len(x) for x in ordered.values()), "an edge is repeated")
        for (declared, label), claimed in self.claims.items():
            is_true = label in self.setting.labels(declared) and claimed == set(
                outcomes(self.setting, declared, [label], {case for case, _ in claimed})
            )
            require(is_true, f"an edge for {declared.name} is unsound")

    def is_sound(self, node: StatedNode) -> bool:
        match node.kind.role, node.kind.operator:
            case "ordered", None:
                return all(self.is_ordered_sound(node, sort) for sort in node.kind.sorts)
            case "unordered", PlainDeclaration() as declared:
                return all(self.is_unordered_sound(node, declared, *edge) for edge in node.edges)
            case "bag", PlainDeclaration() as declared:
                return self.is_bag_sound(node, declared)
        return all(
            (op, label) == ("subsort", ()) and self.includes(node, self.nodes[child])
            for op, label, (child,) in node.edges
        )

    def is_ordered_sound(self, node: StatedNode, sort: str) -> bool:
        for op, label, indices in node.edges:
            declared = self.setting.operators.get((sort, op))
            if not declared or declared.shape != "ordered":
                return False
            size, case = declared.cost, []
            for index, child_sort in zip(indices, declared.child_sorts, strict=True):
                child = self.nodes[index]
                if child.kind.role != "sort" or child.kind.sorts != {child_sort}:
                    return False
                size += child.size
                case.append(child.value)
            if size != node.size:
                return False
            self.claims[declared, label].add((tuple(case), node.value))
        return True

    def is_unordered_sound(
        self,
        node: StatedNode,
        declared: PlainDeclaration,
        op: str,
        label: Label,
        indices: Sequence[int],
    ) -> bool:
        (child,) = (self.nodes[index] for index in indices)
        if child.kind.operator is not declared or child.value != node.value:
            return False
        if op == declared.name:
            size = child.size + (0 if declared.is_cost_each else declared.cost)
            is_labelled = label in self.setting.labels(declared)
            return child.kind.role == "bag" and node.size == size and is_labelled
        mark = self.setting.marks_under(declared).get(op)
        if not mark:
            return False
        self.claims[mark, label].add(((node.value,), node.value))
        return child.kind.role == "items" and node.size == child.size + mark.cost + declared.cost

    def is_bag_sound(self, node: StatedNode, declared: PlainDeclaration) -> bool:
        item, items = node.kind._replace(role="item"), node.kind._replace(role="items")
        size, cases = node.size - declared.cost_per_child, []
        for op, label, (a, b) in node.edges:
            first, rest = self.nodes[a], self.nodes[b]
            is_pair = op == "pair" and not label and first.kind == item and rest.kind == items
            if not is_pair or first.size + rest.size != size:
                return False
            cases.append((first.value, rest.value))
        if declared.shape == "intersection":
            return all(a & b == node.value for a, b in cases)
        if declared.shape == "union":
            return all(a | b == node.value for a, b in cases)
        # The set of a commutative operator does not depend on its parameters.
        return all(value == node.value for value in values(self.setting, declared, {}, cases))

    def includes(self, node: StatedNode, child: StatedNode) -> bool:
        if (child.size, child.value) != (node.size, node.value):
            return False
        is_head = child.kind.role in ("ordered", "unordered")
        match node.kind.role, node.kind.operator:
            case "sort", None:
                return is_head and node.kind.sorts <= child.kind.sorts
            case "item", PlainDeclaration() as declared:
                head = child.kind.operator
                names = {head.name} if head else {op for op, _, _ in child.edges}
                is_nested = declared.shape in VARIADIC and declared.name in names
                return is_head and declared.child_sorts[0] in child.kind.sorts and not is_nested
            case "items", PlainDeclaration() as declared:
                roles = ("item", "bag") if declared.shape in VARIADIC else ("item",)
                return child.kind.operator is declared and child.kind.role in roles
        raise ValueError(node.kind)

    def count(self, goal: Goal) -> Counter[int]:
        """The forest's referring forms, by complexity."""
        referring: Counter[int] = Counter()
        order = [(node.size, ROLES.index(node.kind.role)) for node in self.nodes]
        for number in sorted(range(len(order)), key=order.__getitem__):
            node = self.nodes[number]
            if node.kind.role == "bag":
                count = self.count_bag(number)
            else:
                count = sum(prod(self.counts[x] for x in children) for _, _, children in node.edges)
            require(node.claimed == str(count), f"node {number} has {count} forms")
            self.counts[number] = count
            is_root = node.kind.role == "sort" and node.kind.sorts == {self.setting.root}
            if is_root and goal.admits(node.value):
                referring[node.size] += count
        return referring

    def count_bag(self, number: int) -> int:
        """A multiset is counted only with its children in the order of their `item` nodes."""
        pairs = sorted(children for _, _, children in self.nodes[number].edges)
        firsts, rests = [first for first, _ in pairs], [rest for _, rest in pairs]
        ways = [self.continuations(first, 1, rest) for first, rest in pairs]
        from_here_on = [*accumulate(reversed(ways), initial=0)][::-1]
        self.bags[number] = firsts, rests, from_here_on
        return from_here_on[0]

    def continuations(self, item: int, run: int, items: int) -> int:
        """The multisets that are `run` forms from `item`, and then, in order, some `items`."""
        choices, count = self.counts[item], 0
        runs = comb(choices + run - 1, run)
        for _, _, (child,) in self.nodes[items].edges:
            if child in self.bags:
                firsts, rests, from_here_on = self.bags[child]
                same, later = bisect_left(firsts, item), bisect_right(firsts, item)
                count += runs * from_here_on[later]
                for rest in rests[same:later]:
                    count += self.continuations(item, run + 1, rest)
            elif child == item:
                count += comb(choices + run, run + 1)
            elif child > item:
                count += runs * self.counts[child]
        return count
