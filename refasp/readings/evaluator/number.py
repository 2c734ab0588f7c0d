"""Grammatical number: whether sg and plu agree, and how to add them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from refasp.core.logic.forms import NUMBER, Form, Node, Tree, subforms
from refasp.core.logic.signature import Signature, children_with_sorts
from refasp.core.logic.syntax import Variadic
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support.errors import InputError
from refasp.support.wording import option

_PREDICATE = "p"
_DETERMINERS = ("the", "every", "a")


class Disagreement(NamedTuple):
    conjunction: Node
    reason: str


def disagreements(node: Node, evaluator: Evaluator) -> Iterator[Disagreement]:
    """Each sg or plu that disagrees with its conjunction, or with the nearest determiner."""
    if any(each.op in evaluator.signature.inflections for each in subforms(node)):
        yield from _disagreements(node, evaluator.signature.sort_of(node), evaluator, None)


def _disagreements(
    node: Node, sort: str, evaluator: Evaluator, determiner: str | None
) -> Iterator[Disagreement]:
    if sort != _PREDICATE:
        determiner = node.op
    for child, child_sort in _children(node, sort, evaluator):
        if child.op not in evaluator.signature.inflections:
            yield from _disagreements(child, child_sort, evaluator, determiner)
        elif reason := _clash(child.op, _size(node, sort, evaluator), determiner):
            yield Disagreement(node, reason)


def _children(node: Node, sort: str, evaluator: Evaluator) -> list[tuple[Any, str]]:
    declaration = evaluator.signature.declaration(sort, node.op)
    return list(children_with_sorts(node, declaration)) if declaration and node.children else []


def _size(node: Node, sort: str, evaluator: Evaluator) -> int:
    """The most members that it has in any one scene, since a description is said of each apart."""
    scenes = Counter(map(evaluator.domain.scene_of, evaluator.value(node, sort)))
    return max(scenes.values(), default=0)


def _clash(number: str, members: int, determiner: str | None) -> str | None:
    if determiner in ("every", "a"):
        return f"plu cannot stand under `{determiner}`" if number == "plu" else None
    if number == "plu" and members < 2:
        return f"plu needs 2 or more members, but its conjunction has {members}"
    if number == "sg" and members != 1:
        return f"sg needs exactly 1 member, but its conjunction has {members}"
    return None


def inflect(form: Form, evaluator: Evaluator) -> Tree:
    """Add sg or plu to each determiner's argument."""
    check_inflection(evaluator.signature)
    return _inflected(form, evaluator.signature.sort_of(form), evaluator)


def check_inflection(signature: Signature) -> None:
    has_conjunction = isinstance(signature.declaration(_PREDICATE, "and"), Variadic)
    if signature.inflections != NUMBER or not has_conjunction:
        cause = f"sg and plu are conjuncts of genx, and the logic is {signature.logic.name}"
        raise InputError(cause, f"leave out {option('inflect')}")


def _inflected(form: Form, sort: str, evaluator: Evaluator) -> Tree:
    below = _children(form, sort, evaluator)
    children = tuple(_inflected(*each, evaluator) for each in below)
    if form.op in _DETERMINERS and [each for _, each in below] == [_PREDICATE]:
        several = form.op == "the" and _size(form, sort, evaluator) > 1
        conjuncts = children[0].children if children[0].op == "and" else children
        children = (Tree("and", (*conjuncts, Tree("plu" if several else "sg"))),)
    return Tree(form.op, children, form.label)
