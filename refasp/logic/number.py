"""Grammatical number: whether sg and plu agree, and how to add them."""

from collections.abc import Iterator
from typing import NamedTuple

from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import DETERMINERS, NUMBER, Form, Node, Tree


class Disagreement(NamedTuple):
    conjunction: Node
    reason: str


def disagreements(
    node: Node, evaluator: Evaluator, determiner: str | None = None
) -> Iterator[Disagreement]:
    """Each sg or plu that disagrees, given the nearest determiner above `node`."""
    if node.op in DETERMINERS:
        determiner = node.op
    for child in node.children:
        if child.op not in NUMBER:
            yield from disagreements(child, evaluator, determiner)
        elif reason := _clash(child.op, len(evaluator.value(node)), determiner):
            yield Disagreement(node, reason)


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
    children = tuple(inflect(child, evaluator) for child in form.children)
    if form.op in DETERMINERS:
        several = form.op == "the" and len(evaluator.value(form)) > 1
        conjuncts = children[0].children if children[0].op == "and" else children
        children = (Tree("and", (*conjuncts, Tree("plu" if several else "sg"))),)
    return Tree(form.op, children, form.label)
