"""A subform together with where it stands, which is what fixes its declaration and its value."""

from collections.abc import Iterator
from typing import NamedTuple

from refasp.core.logic.forms import Node
from refasp.core.logic.signature import children_with_sorts
from refasp.core.logic.syntax import Declaration, Mark
from refasp.readings.evaluator.evaluator import Evaluator, Value


class Part(NamedTuple):
    """sg and plu have no declaration. `arity` is that of the sort."""

    node: Node
    sort: str
    declaration: Declaration | None
    value: Value
    arity: int


def whole(node: Node, evaluator: Evaluator) -> Part:
    declaration, signature = evaluator.meaning(node).declaration, evaluator.signature
    sort = next(s for s in signature.sorts if signature.declaration(s, node.op) is declaration)
    return _part(node, sort, None, evaluator)


def descendants(part: Part, evaluator: Evaluator) -> Iterator[Part]:
    """The part and all below it, in preorder."""
    yield part
    for child in children(part, evaluator):
        yield from descendants(child, evaluator)


def children(part: Part, evaluator: Evaluator) -> list[Part]:
    if part.declaration is None:
        return []
    below = children_with_sorts(part.node, part.declaration)
    return [_part(child, sort, part.declaration, evaluator) for child, sort in below]


def _part(node: Node, sort: str, parent: Declaration | None, evaluator: Evaluator) -> Part:
    declaration = evaluator.signature.declaration(sort, node.op, parent)
    if isinstance(declaration, Mark):
        value = evaluator.apply(declaration, node.label, ())
    else:
        value = evaluator.value(node, sort)
    return Part(node, sort, declaration, value, evaluator.logic.arities[sort])
