"""Where sg and plu go in a printed forest, for a logic that has the notation of genx."""

from refasp.core.forest.graph import Edge, Forest, Node
from refasp.core.logic.genx import DETERMINERS

CONJUNCTION = "and"
_PREDICATE = "p"


def number_under(node: Node, edge: Edge, forest: Forest) -> str | None:
    """The conjunct that inflected output adds to the argument of a node's edge, if any."""
    if edge.op not in DETERMINERS or not forest.kinds.logic.has_genx_notation:
        return None
    if [forest.kind(child).sorts for child in edge.children] != [(_PREDICATE,)]:
        return None
    return "plu" if edge.op == "the" and _has_several(node, forest) else "sg"


def _has_several(node: Node, forest: Forest) -> bool:
    return node.value.bit_count() > 1 or len(forest.members(node.value, forest.arity(node))) > 1
