"""The value of a given form, by the rules that the search builds forms with."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form, Label
from refasp.core.logic.syntax import Mark, Operator, Variadic
from refasp.readings.values import rules
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.rows import Flags, Rows, known
from refasp.readings.values.rules import Application, FormCategory, Leaves

_REMEMBERED = 2**13


class NodeRule(NamedTuple):
    """What a node is at some sort. A leaf has its `place` in the rule, and a variadic no rule."""

    declaration: Operator | Mark | Variadic
    rule: Leaves | Application | None
    place: int = 0


class FormValues:
    def __init__(self, grammar: ShortestRules) -> None:
        self._sorts = grammar.sorts
        self._nodes: dict[tuple[FormCategory, str, Label], NodeRule] = {}
        for name, sort in grammar.sorts.items():
            for variadic in (each for each in grammar.variadics if name in each.sorts):
                self._nodes[sort, variadic.name, ()] = NodeRule(variadic, None)
            for rule in (each for each in sort.rules if isinstance(each, Leaves | Application)):
                for place, (declaration, label) in enumerate(rule.heads):
                    self._nodes[sort, declaration.name, label] = NodeRule(declaration, rule, place)
        self.value = lru_cache(_REMEMBERED)(self._value)

    def node(self, form: Form, sort: FormCategory) -> NodeRule:
        return self._nodes[sort, form.op, form.label]

    def child_sorts(self, node: NodeRule, form: Form) -> Sequence[FormCategory]:
        if isinstance(node.declaration, Variadic):
            return [self._sorts[node.declaration.child_sort]] * len(form.children)
        return node.rule.arguments if node.rule else ()

    def _value(self, form: Form, sort: FormCategory) -> Rows | None:
        """None if the form is infelicitous, or not of this sort, or if it has a mark."""
        node = self._nodes.get((sort, form.op, form.label))
        if node is None or not _has_shape(node, form):
            return None
        if isinstance(node.rule, Leaves):
            return node.rule.rows[node.place : node.place + 1]
        found = map(self.value, form.children, self.child_sorts(node, form))
        values = [each for each in found if each is not None]
        if len(values) < len(form.children):
            return None
        rows, is_felicitous = applied(node, values)
        return rows if np.all(is_felicitous) else None


def applied(node: NodeRule, children: Sequence[Rows]) -> tuple[Rows, Flags | bool]:
    """A batch of the node's values, and their felicity. A child of one row is the same for all."""
    if isinstance(node.declaration, Variadic):
        is_union = node.declaration.operation == "union"
        return reduce(np.bitwise_or if is_union else np.bitwise_and, children), True
    assert isinstance(node.rule, Application)
    count = max(map(len, children))
    arguments = [known(np.broadcast_to(each, (count, each.shape[1]))) for each in children]
    values, felicity = node.rule.operation.applied(rules.operands(node.rule, arguments))
    return values.low, felicity.surely


def _has_shape(node: NodeRule, form: Form) -> bool:
    if node.rule:
        return len(form.children) == len(node.rule.arguments)
    return len(form.children) > 1 and all(each.op != form.op for each in form.children)
