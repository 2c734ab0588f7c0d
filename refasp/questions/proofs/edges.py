"""Checking a packed forest one edge at a time, by the evaluator's rules.

If every edge of a node is sound, then by induction each of its forms has the node's sorts,
complexity and value, and is felicitous. A form fixes the value of each of its parts, so different
edges give different forms, provided that no two heads under one node have an edge in common.

A kind is taken only as a claim about a node's forms, which its edges must bear out.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import assert_never

from refasp.core.domain.points import all_points
from refasp.core.forest.graph import Edge, Forest, Node
from refasp.core.forest.kinds import Kind, Role
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import label_width
from refasp.core.logic.syntax import Mark, Operator, Variadic
from refasp.questions.listing.tally import Tally
from refasp.questions.proofs.report import Row
from refasp.readings.evaluator.evaluator import Value
from refasp.readings.evaluator.membership import Membership

_HEADS = (Role.ORDERED, Role.UNORDERED)


def checked_row(forest: Forest, complexity: int, counted: int, z: Membership) -> Row:
    """How many forms the forest holds: in all, without repeated edges, and by sound edges only."""
    listed = Tally(forest).total

    def total(other: Forest) -> int:
        return listed if other == forest else Tally(other).total

    rules = _EdgeRules(forest, z)
    distinct = _without_repeats(forest)
    sound = replace(
        distinct,
        roots=tuple(root for root in distinct.roots if rules.allow_root(root, complexity)),
        edges={node: rules.sound(node, edges) for node, edges in distinct.edges.items()},
    )
    return Row(complexity, listed, total(distinct), total(sound), counted)


def _without_repeats(forest: Forest) -> Forest:
    edges = {node: list(dict.fromkeys(each)) for node, each in forest.edges.items()}
    for node, each in edges.items():
        if len(each) > 1 and forest.kind(node).role in (Role.SORT, Role.ITEM):
            edges[node] = list(_disjoint(each, forest))
    return replace(forest, roots=tuple(dict.fromkeys(forest.roots)), edges=edges)


def _disjoint(inclusions: list[Edge], forest: Forest) -> Iterable[Edge]:
    """Those whose heads share no way of building a form with an earlier one."""
    seen: set[Hashable] = set()
    for edge in inclusions:
        ways: list[Hashable] = []
        for head in edge.children:
            kind = forest.kind(head)
            ways += forest.edges.get(head, ()) if kind.role is Role.ORDERED else [kind.name]
        if seen.isdisjoint(ways):
            seen.update(ways)
            yield edge


class _EdgeRules:
    def __init__(self, forest: Forest, z: Membership) -> None:
        self._z = z
        self._evaluator = z.evaluator
        self._kinds = forest.kinds.listed
        self._arities = z.problem.logic.arities
        self._partitions = forest.partitions
        self._members = cache(forest.members)
        self._rule = cache(self._rule_of)
        self._ordered = cache(self._ordered_operators)
        # Different masks must be different sets, and different numbers different kinds.
        self._is_well_formed = (
            all(map(self._is_partition, set(self._arities.values())))
            and len(set(self._kinds)) == len(self._kinds)
            and all(len({self._arities[sort] for sort in x.sorts}) == 1 for x in self._kinds)
        )

    def _is_partition(self, arity: int) -> bool:
        classes = self._partitions[arity]
        points = sorted(point for block in classes for point in block)
        return all(classes) and points == sorted(all_points(self._z.problem.domain, arity))

    def _arity(self, node: Node) -> int:
        return self._arities[self._kinds[node.kind].sorts[0]]

    def _value(self, node: Node) -> Value:
        return self._members(node.value, self._arity(node))

    def allow_root(self, root: Node, complexity: int) -> bool:
        return (
            self._is_well_formed
            and self._kinds[root.kind] == Kind(Role.SORT, (self._z.problem.logic.root,))
            and root.size == complexity
            and self._evaluator.fits(self._value(root))
        )

    def sound(self, node: Node, edges: list[Edge]) -> list[Edge]:
        if node.value >> len(self._partitions[self._arity(node)]):
            return []
        rule = self._rule(node.kind)
        return [edge for edge in edges if rule(node, edge)]

    def _rule_of(self, number: int) -> Callable[[Node, Edge], bool]:
        kind = self._kinds[number]
        if kind.role is Role.ORDERED:
            return partial(self._is_application, kind)
        if kind.role is Role.SORT:
            return partial(self._is_inclusion, self._heads(kind.sorts[0]))
        operator = self._unordered_operator(kind)
        if operator is None:
            return lambda _node, _edge: False
        match kind.role:
            case Role.UNORDERED:
                return partial(self._is_coordination, kind, operator)
            case Role.BAG:
                # Its label has no bearing on a commutative operator's value.
                joiner = (
                    replace(operator, parameters=()) if isinstance(operator, Operator) else operator
                )
                items, rests = self._numbers(kind, Role.ITEM), self._numbers(kind, Role.ITEMS)
                return partial(self._is_pair, joiner, items, rests)
            case Role.ITEM:
                if isinstance(operator, Variadic):
                    heads = self._heads(operator.child_sort, other_than=operator.name)
                else:
                    heads = self._heads(operator.arguments[0].sort)
                return partial(self._is_inclusion, heads)
            case Role.ITEMS:
                bags = self._numbers(kind, Role.BAG) if isinstance(operator, Variadic) else set()
                return partial(self._is_inclusion, self._numbers(kind, Role.ITEM) | bags)
        assert_never(kind.role)

    # ---- Kinds ----

    def _numbers(self, kind: Kind, role: Role) -> set[int]:
        return {n for n, other in enumerate(self._kinds) if other == kind._replace(role=role)}

    def _heads(self, sort: str, other_than: str | None = None) -> set[int]:
        return {
            number
            for number, kind in enumerate(self._kinds)
            if kind.role in _HEADS and sort in kind.sorts and kind.name != other_than
        }

    def _unordered_operator(self, kind: Kind) -> Operator | Variadic | None:
        declarations = {
            self._evaluator.signature.declaration(sort, kind.name) for sort in kind.sorts
        }
        match list(declarations):
            case [Variadic() | Operator(is_commutative=True) as operator]:
                return operator
        return None

    def _ordered_operators(self, kind: Kind, op: str, label: Label) -> list[Operator]:
        """An edge's declarations in the sorts of a kind, or none if it may not stand there."""
        variadic_names = {
            x.name for x in self._z.problem.logic.declarations if isinstance(x, Variadic)
        }
        if kind.name != (op if op in variadic_names else ""):
            return []
        operators = []
        for each in {self._evaluator.signature.declaration(sort, op) for sort in kind.sorts}:
            if not (
                isinstance(each, Operator) and not each.is_commutative and self._allows(each, label)
            ):
                return []
            operators.append(each)
        return operators

    def _allows(self, declaration: Operator | Variadic | Mark, label: Label) -> bool:
        parameters = () if isinstance(declaration, Variadic) else declaration.parameters
        return len(label) == sum(map(label_width, parameters)) and self._z.allows(
            declaration, label
        )

    # ---- Edges ----

    def _is_inclusion(self, kinds: set[int], node: Node, edge: Edge) -> bool:
        if edge.op or edge.label or len(edge.children) != 1:
            return False
        (child,) = edge.children
        return child.kind in kinds and (child.size, child.value) == (node.size, node.value)

    def _is_pair(
        self,
        operator: Operator | Variadic,
        items: set[int],
        rests: set[int],
        node: Node,
        edge: Edge,
    ) -> bool:
        if edge.op or edge.label or len(edge.children) != 2:
            return False
        first, rest = edge.children
        each = operator.cost if isinstance(operator, Variadic) and operator.is_cost_each else 0
        return (
            first.kind in items
            and rest.kind in rests
            and node.size == first.size + each + rest.size
            and self._evaluator.apply(operator, (), self._values(edge)) == self._value(node)
        )

    def _is_coordination(
        self, kind: Kind, operator: Operator | Variadic, node: Node, edge: Edge
    ) -> bool:
        if len(edge.children) != 1 or edge.children[0].value != node.value:
            return False
        (child,) = edge.children
        if not edge.op:
            # The bag has paid for each of its children but the first.
            is_paid = isinstance(operator, Variadic) and operator.is_cost_each
            return (
                self._kinds[child.kind] == kind._replace(role=Role.BAG)
                and node.size == child.size + (0 if is_paid else operator.cost)
                and self._allows(operator, edge.label)
            )
        if not isinstance(operator, Variadic) or not self._allows(operator, ()):
            return False
        mark = self._evaluator.signature.declaration(operator.child_sort, edge.op, operator)
        return (
            isinstance(mark, Mark)
            and (mark.host, mark.arity) == (operator.name, operator.arity)
            and self._kinds[child.kind] == kind._replace(role=Role.ITEMS)
            and node.size == child.size + mark.cost + operator.cost
            and self._allows(mark, edge.label)
            and self._evaluator.permits(mark, edge.label, self._values(edge))
        )

    def _is_application(self, kind: Kind, node: Node, edge: Edge) -> bool:
        operators, values = self._ordered(kind, edge.op, edge.label), self._values(edge)
        kinds = [self._kinds[child.kind] for child in edge.children]
        return bool(operators) and all(
            kinds == [(Role.SORT, (argument.sort,), "") for argument in operator.arguments]
            and node.size == operator.cost + sum(child.size for child in edge.children)
            and self._evaluator.apply(operator, edge.label, values) == self._value(node)
            and self._evaluator.permits(operator, edge.label, values)
            for operator in operators
        )

    def _values(self, edge: Edge) -> list[Value]:
        return [self._value(child) for child in edge.children]
