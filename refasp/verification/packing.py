"""Packing listed forms into a forest, for a domain that is too wide for forest.lp."""

from collections.abc import Iterable, Sequence
from functools import cache

from refasp.enumeration.forest.graph import PAIR, SUBSORT, Edge, Node
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import DETERMINERS, UNORDERED, Form


class Packer:
    """Parts of equal sort, size and value are interchangeable, so packing Z adds no form to it."""

    def __init__(self, evaluator: Evaluator, classes: list[frozenset[str]]) -> None:
        self._evaluator = evaluator
        self._bit = {name: 1 << index for index, block in enumerate(classes) for name in block}
        self._edges: dict[Node, set[Edge]] = {}
        self._node = cache(self._added)

    def pack(self, forms: Iterable[Form]) -> dict[Node, list[Edge]]:
        for form in forms:
            self._widened(self._node(form, False), "e")
        return {node: sorted(edges) for node, edges in self._edges.items()}

    def _added(self, form: Form, is_landmark: bool) -> Node:
        members, op = self._evaluator.value(form), form.op
        value = sum({self._bit[name] for name in members})
        if op in UNORDERED:
            sort = "loose" if is_landmark and op == "union" else op
            return self._link(Node(form.complexity, value, sort), self._coordination(form, sort))
        below = {"rel": "landmark", "minus": "e"}.get(op, "p")
        children = [self._widened(self._node(child, op == "rel"), below) for child in form.children]
        sort = "term" if op in (*DETERMINERS, "minus") else "plain"
        node = Node(form.complexity, value, "some" if op == "a" and len(members) > 1 else sort)
        return self._link(node, Edge(op, form.label, tuple(children)))

    def _coordination(self, form: Form, sort: str) -> Edge:
        cards = [child for child in form.children if child.op == "card"]
        parts = [self._node(child, False) for child in form.children if child.op != "card"]
        bag = self._bag(sorted(self._widened(part, f"item({sort})") for part in parts), sort)
        if cards:
            return Edge("and", cards[0].label, (self._widened(bag, "items(and)"),))
        return Edge(form.op, (), (bag,))

    def _bag(self, items: Sequence[Node], sort: str) -> Node:
        first, *others = items
        if not others:
            return first
        rest = self._widened(self._bag(others, sort), f"items({sort})")
        value = first.value & rest.value if sort == "and" else first.value | rest.value
        node = Node(first.size + rest.size, value, f"bag({sort})")
        return self._link(node, Edge(PAIR, (), (first, rest)))

    def _widened(self, node: Node, sort: str) -> Node:
        return self._link(node._replace(sort=sort), Edge(SUBSORT, (), (node,)))

    def _link(self, node: Node, edge: Edge) -> Node:
        self._edges.setdefault(node, set()).add(edge)
        return node
