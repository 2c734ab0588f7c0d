"""Checking a packed forest one edge at a time, by the evaluator's rules.

If every edge of a node is sound, then by induction each of its forms has the node's sort,
complexity and value, and is felicitous. A form fixes the sort and value of each of its parts,
so different edges give different forms.
"""

from dataclasses import replace
from functools import cache

from refasp.enumeration.forest.graph import PAIR, SUBSORT, Edge, Forest, Node
from refasp.enumeration.forest.tally import Tally
from refasp.logic.evaluator import Value
from refasp.logic.forms import DETERMINERS
from refasp.logic.membership import Membership
from refasp.logic.syntax import Declaration
from refasp.verification.report import Row

# The sorts of encodings/forest.lp, stated again so that a fault there cannot excuse itself.
HEADS = {"and": "and", "or": "or", "union": "union", "loose": "union"}
SUBSORTS = {
    "p": ("plain", "and", "or"),
    "e": ("term", "union"),
    "landmark": ("term", "some", "loose"),
    "item(and)": ("plain", "or"),
    "item(or)": ("plain", "and"),
    "item(union)": ("term",),
    "item(loose)": ("term", "some"),
    **{f"items({sort})": (f"item({sort})", f"bag({sort})") for sort in HEADS},
}
# An edge's operator and the sorts of its node and children, with the operation on values.
_SHAPES: dict[tuple[str, ...], str] = {
    ("is", "plain"): "is",
    ("object", "plain"): "object",
    ("not", "plain", "p"): "not",
    ("rel", "plain", "landmark"): "rel",
    ("minus", "term", "e", "e"): "minus",
    ("and", "and", "items(and)"): "and",
    ("a", "some", "p"): "a",
    **{(op, "term", "p"): op for op in DETERMINERS},
    **{(op, sort, f"bag({sort})"): op for sort, op in HEADS.items()},
    **{(PAIR, f"bag({s})", f"item({s})", f"items({s})"): op for s, op in HEADS.items()},
    **{(SUBSORT, sort, below): "union" for sort, each in SUBSORTS.items() for below in each},
}


def checked_row(forest: Forest, complexity: int, counted: int, z: Membership) -> Row:
    """How many forms the forest holds: in all, without repeated edges, and by sound edges only."""
    listed = Tally(forest).total

    def total(edges: dict[Node, list[Edge]]) -> int:
        return listed if edges == forest.edges else Tally(replace(forest, edges=edges)).total

    rules = _Rules(forest, z)
    distinct = {node: list(dict.fromkeys(edges)) for node, edges in forest.edges.items()}
    sound = {node: [e for e in edges if rules.allow(node, e)] for node, edges in distinct.items()}
    referring = total(sound) if rules.allow_root(complexity) else 0
    return Row(complexity, listed, total(distinct), referring, counted)


class _Rules:
    def __init__(self, forest: Forest, z: Membership) -> None:
        self._forest = forest
        self._z = z
        self._members = cache(forest.members)

    def allow_root(self, complexity: int) -> bool:
        """Also that the classes are a partition, so that different masks are different sets."""
        classes, (size, value, sort) = self._forest.classes, self._forest.root
        names = sorted(name for block in classes for name in block)
        return (
            all(classes)
            and names == sorted(self._z.domain.objects)
            and (size, self._members(value), sort) == (complexity, self._z.domain.target, "e")
        )

    def allow(self, node: Node, edge: Edge) -> bool:
        op, label, children = edge
        operation = _SHAPES.get((op, node.sort, *[child.sort for child in children]))
        if operation is None or node.value >> len(self._forest.classes):
            return False
        declaration = self._declaration(operation)
        value = self._z.evaluator.apply(
            declaration, label, [self._members(child.value) for child in children]
        )
        is_form = op not in (PAIR, SUBSORT)
        added = is_form + (op == "and" and bool(label))
        return (
            value == self._members(node.value)
            and node.size == added + sum(child.size for child in children)
            and (
                not is_form
                or (self._z.allows(declaration, label) and self._felicitous(node, edge, value))
            )
        )

    def _felicitous(self, node: Node, edge: Edge, value: Value) -> bool:
        if edge.op in DETERMINERS:
            needs_relation = edge.op == "a" and len(value) > 1
            is_allowed = bool(value)
            return is_allowed and needs_relation == (node.sort == "some")
        if edge.op == "and" and edge.children[0].sort == "items(and)":
            is_true = bool(edge.label and value) and edge.label[0] == len(value)
            return is_true and self._z.allows(self._declaration("card"), edge.label)
        return edge.op in ("is", "rel") or not edge.label

    def _declaration(self, name: str) -> Declaration:
        return next(each for each in self._z.logic.declarations if each.name == name)
