"""The packed forest of Z, for a domain of any width, by the search from the goal."""

from dataclasses import replace
from typing import assert_never

import numpy as np

from refasp.core.forest.graph import Edge, Forest, Node, Partitions
from refasp.core.forest.kinds import Kind, Role, kinds_of
from refasp.core.logic.syntax import Operator, Variadic
from refasp.core.problem import Problem
from refasp.readings.values.bank import Bank
from refasp.readings.values.derivations import Derivations, DerivationStep, Item
from refasp.readings.values.gates import Constant, Input
from refasp.readings.values.goals import Goals, consistent
from refasp.readings.values.grammar import RuleMaker
from refasp.readings.values.operations import Operation
from refasp.readings.values.rules import Application, FormCategory, Inclusion, JoinRule, Rule
from refasp.readings.values.search import GoalSearch
from refasp.readings.values.world import NumberedWorld


class Grower:
    """Grows the forests of one domain. Each kind of node is a category of the search."""

    def __init__(self, problem: Problem, partitions: Partitions) -> None:
        self._partitions = partitions
        self._world = world = NumberedWorld(problem, partitions)
        self._kinds = kinds_of(problem.logic)
        self._maker = maker = RuleMaker(world)
        self._categories = {
            kind: maker.sorts[kind.sorts[0]]
            if kind.role is Role.SORT
            else FormCategory(world.space(self._kinds.arity(kind)))
            for kind in self._kinds.listed
        }
        for kind, category in self._categories.items():
            category.rules = self._rules(kind)
        self._numbers = {each: self._kinds.number[kind] for kind, each in self._categories.items()}
        self._root = maker.sorts[problem.logic.root]
        self._search = GoalSearch(Bank(repeats=True), is_least=False, is_exhaustive=True)

    def grow(self, complexity: int) -> Forest:
        goal = self._world.goal()
        found = Derivations(
            self._search, Goals(self._root, complexity, goal.at(consistent([goal])))
        )
        edges = {
            self._node(item): sorted(self._edge(item, step) for step in steps)
            for item, steps in found.steps.items()
        }
        roots = tuple(map(self._node, found.roots))
        return Forest(complexity, roots, edges, self._partitions, self._kinds)

    def _node(self, item: Item) -> Node:
        return Node(item.size, item.value, self._numbers[item.category])

    def _edge(self, item: Item, step: DerivationStep) -> Edge:
        children = tuple(map(self._node, step.children))
        if step.head is None or self._kinds.listed[self._numbers[item.category]].role is Role.BAG:
            return Edge("", (), children)
        declaration, label = step.head
        is_pair = isinstance(declaration, Operator) and declaration.is_commutative
        return Edge("" if is_pair else declaration.name, label, children)

    def _rules(self, kind: Kind) -> list[Rule]:
        match kind.role:
            case Role.SORT | Role.ITEM | Role.ITEMS:
                return [Inclusion((self._categories[each],)) for each in self._kinds.included(kind)]
            case Role.ORDERED:
                return self._maker.rules(
                    each
                    for each in self._maker.declarations
                    if isinstance(each, Operator) and not each.is_commutative
                    if self._kinds.ordered((each,)) == kind
                )
            case Role.UNORDERED | Role.BAG:
                operator = self._kinds.operator(kind)
                if operator not in self._maker.declarations:
                    return []
                return self._bags(kind) if kind.role is Role.BAG else self._wrappers(kind)
        assert_never(kind.role)

    def _bags(self, kind: Kind) -> list[Rule]:
        operator = self._kinds.operator(kind)
        arguments = self._part(kind, Role.ITEM), self._part(kind, Role.ITEMS)
        if isinstance(operator, Variadic):
            return [JoinRule(arguments, operator.cost if operator.is_cost_each else 0, operator)]
        # A commutative operator means the same under every label.
        pairs = self._pairs(operator)[:1]
        return [replace(x, arguments=arguments, cost=0, heads=x.heads[:1]) for x in pairs]

    def _wrappers(self, kind: Kind) -> list[Rule]:
        operator, bag = self._kinds.operator(kind), self._part(kind, Role.BAG)
        if isinstance(operator, Operator):
            heads = [head for each in self._pairs(operator) for head in each.heads]
            identity = Operation(bag.space, Input(0), Constant(np.ones(1, np.bool_)))
            return [Application((bag,), operator.cost, identity, heads)] if heads else []
        marked = self._maker.markings(operator, self._part(kind, Role.ITEMS))
        return [Inclusion((bag,), 0 if operator.is_cost_each else operator.cost), *marked]

    def _pairs(self, operator: Operator) -> list[Application]:
        return [x for x in self._maker.rules([operator]) if isinstance(x, Application)]

    def _part(self, kind: Kind, role: Role) -> FormCategory:
        return self._categories[kind._replace(role=role)]
