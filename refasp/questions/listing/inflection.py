"""Where sg and plu go in a printed forest. They belong to the notation of genx, not to a logic."""

from refasp.core.forest.graph import Edge, Forest
from refasp.core.logic.forms import DETERMINERS

CONJUNCTION = "and"


def number_under(edge: Edge, forest: Forest) -> str | None:
    """The conjunct that inflected output adds to this edge's argument, if any."""
    if edge.op not in DETERMINERS or not forest.kinds.is_genx:
        return None
    is_plural = edge.op == "the" and _has_several(edge.children[0].value, forest)
    return "plu" if is_plural else "sg"


def _has_several(value: int, forest: Forest) -> bool:
    return value.bit_count() > 1 or len(forest.members(value)) > 1
