"""Where a form reads as a universal, but is not one."""

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Node, subforms
from refasp.core.logic.syntax import CONVERSE, EQUAL, Comprehension, Logic, Operator
from refasp.core.notation.shorthands import shorthands
from refasp.support.names import shown


def narrow_universals(form: Node, logic: Logic) -> tuple[str, ...]:
    """A note for each relation that has Every under it, where the two mean what they do in genx."""
    if not (_is_as_in_genx("rel", logic) and _is_as_in_genx("every", logic)):
        return ()
    relations = (
        node.label[0]
        for node in subforms(form)
        if node.op == "rel" and node.label != (EQUAL,) and _is_universal(node.children[0])
    )
    names = (shown(name.removeprefix(CONVERSE)) for name in relations)
    return tuple(
        f'{name}(x, Every(…)) means "{name} some", not "{name} every"'
        for name in dict.fromkeys(names)
    )


def _is_as_in_genx(op: str, logic: Logic) -> bool:
    return op in shorthands(logic) and _sets(op, logic) == _sets(op, GENX)


def _sets(op: str, logic: Logic) -> set[Comprehension]:
    operators = (each for each in logic.declarations if isinstance(each, Operator))
    return {each.value for each in operators if each.name == op}


def _is_universal(landmark: Node) -> bool:
    if landmark.op == "union":
        return any(map(_is_universal, landmark.children))
    if landmark.op == "minus":
        return any(map(_is_universal, landmark.children[:1]))
    return landmark.op == "every"
