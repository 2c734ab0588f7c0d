"""The forms of a forest that have no part which plainly does nothing.

A part is idle if a pruning removes it and keeps the value of the subform that it is in. Every node
above then keeps its value and felicity, so the whole form is redundant, in any logic. Forms are
built from lean parts only, which spares `Pruner` nearly all of Z. The prunings looked for are:

- putting in a subform's place one of its own parts, of the same sort and value;
- deleting a mark, or a child that decides nothing, where two children or more are left.
"""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import product
from operator import and_, or_
from typing import NamedTuple, TypeAlias

from refasp.core.forest.graph import Edge, Forest, Node
from refasp.core.forest.kinds import Role
from refasp.core.logic.forms import Form, made
from refasp.core.logic.signature import signature_of
from refasp.core.logic.syntax import Declaration, Operator, Variadic

# The sort and value of a part, and its operator's name if that is the name of a variadic one.
_Trace: TypeAlias = tuple[str, int, str]


class _LeanForm(NamedTuple):
    """`traces` are those of the form and of all its parts."""

    form: Form
    value: int
    traces: frozenset[_Trace]


_Children: TypeAlias = tuple[_LeanForm, ...]


def lean_forms(forest: Forest) -> Iterator[Form]:
    """All of the forest's irredundant forms, and some others."""
    builder = _LeanBuilder(forest)
    return (each.form for root in forest.roots for each in builder.members(root))


class _LeanBuilder:
    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        self._kinds = forest.kinds
        self._signature = signature_of(forest.kinds.logic)
        self._kept_members = cache(lambda node: list(self.members(node)))
        self._kept_items = cache(lambda node: list(self._items(node)))

    def members(self, node: Node) -> Iterator[_LeanForm]:
        """The lean forms of a SORT or an ITEM."""
        kind, names = self._forest.kind(node), self._kinds.variadic_names
        sort = kind.sorts[0] if kind.role is Role.SORT else self._kinds.child_sort(kind)
        # A part that is named as the parent would be flattened into it, and might not fit.
        stand_ins = [(sort, node.value, name) for name in {"", *names - {kind.name}}]
        for (head,) in (edge.children for edge in self._edges(node)):
            for form, children in self._headed(head, sort):
                if all(child.traces.isdisjoint(stand_ins) for child in children):
                    trace = (sort, node.value, form.op if form.op in names else "")
                    traces = frozenset([trace]).union(*(child.traces for child in children))
                    yield _LeanForm(form, node.value, traces)

    def _headed(self, head: Node, sort: str) -> Iterator[tuple[Form, _Children]]:
        kind = self._forest.kind(head)
        for op, label, below in self._edges(head):
            name = op if kind.role is Role.ORDERED else kind.name
            declaration = self._declaration(sort, name)
            if kind.role is Role.ORDERED or not op:
                choices = self._arguments(below) if op else self._bags(*below)
                yield from ((made(declaration, _forms(x), label), x) for x in choices)
                continue
            mark = made(self._declaration(self._kinds.child_sort(kind), op, declaration), (), label)
            lone = (x for x in self._kept_items(*below) if len(x) == 1)
            yield from ((made(declaration, [mark, *_forms(x)]), x) for x in lone)

    def _arguments(self, nodes: tuple[Node, ...]) -> Iterator[_Children]:
        if len(nodes) == 1:
            return zip(self.members(*nodes))
        return product(*map(self._kept_members, nodes))

    def _bags(self, bag: Node) -> Iterator[_Children]:
        """Each bag once, with its least item first."""
        operator = self._kinds.operator(self._forest.kind(bag))
        for item, rest in (edge.children for edge in self._edges(bag)):
            for first, others in product(self._kept_members(item), self._kept_items(rest)):
                items = (first, *others)
                if first.form <= others[0].form and not _has_idle_item(operator, items, bag.value):
                    yield items

    def _items(self, node: Node) -> Iterator[_Children]:
        for (child,) in (edge.children for edge in self._edges(node)):
            is_bag = self._forest.kind(child).role is Role.BAG
            yield from self._bags(child) if is_bag else zip(self._kept_members(child))

    def _edges(self, node: Node) -> list[Edge]:
        return self._forest.edges.get(node, [])

    def _declaration(self, sort: str, name: str, host: Declaration | None = None) -> Declaration:
        declaration = self._signature.declaration(sort, name, host)
        assert declaration is not None
        return declaration


def _forms(children: _Children) -> list[Form]:
    return [child.form for child in children]


def _has_idle_item(operator: Operator | Variadic, items: _Children, value: int) -> bool:
    if not isinstance(operator, Variadic) or len(items) < 3:
        return False
    join = and_ if operator.operation == "intersection" else or_
    values = [item.value for item in items]
    return any(reduce(join, values[:n] + values[n + 1 :]) == value for n in range(len(values)))
