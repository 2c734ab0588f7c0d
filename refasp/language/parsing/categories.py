"""The categories of combinatory categorial grammar, and the lambda terms that go with them."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import NUMBER, Form, Label, Tree, subforms
from refasp.core.logic.genx import E, P, type_of
from refasp.core.notation.reader import Reader
from refasp.support.errors import InputError

_ATOM = re.compile(r"[A-Z]+(?:\[[a-z]+\])?")
_BINDER = re.compile(r"\s*[\\λ]([a-z]\w*)\s*\.")
_VARIABLE = "variable"


class Functor(NamedTuple):
    """A category that wants an argument: to its right under /, and to its left under \\."""

    result: str
    slash: str
    argument: str


@cache
def functor(category: str) -> Functor | None:
    """The parts of a category, or None if it is an atom. Slashes group to the left."""
    depth = 0
    for index in reversed(range(len(category))):
        depth += (category[index] == ")") - (category[index] == "(")
        if category[index] in "/\\" and not depth:
            result = category[:index]
            if result.startswith("(") and result.endswith(")"):
                result = result[1:-1]
            return Functor(result, category[index], category[index + 1 :])
    return None


def atoms(category: str) -> list[str]:
    """A category's arguments in the order that it takes them, and then its result."""
    parts = functor(category)
    found = [parts.argument, *atoms(parts.result)] if parts else [category]
    if not _ATOM.fullmatch(found[0]):
        remedy = r"write one such as A, NP/NOM or (S\S)/S, whose arguments have no slash"
        raise InputError(f"{category} is not a category", remedy)
    return found


def _type_of_atom(atom: str) -> str:
    return E if atom.partition("[")[0] in ("NP", "S") else P


def variable(index: int) -> Tree:
    return Tree(_VARIABLE, (), (index,))


@cache
def read_term(text: str, signature: tuple[str, ...]) -> Tree:
    r"""The body of a term such as \p.the(p), whose arguments and result have these categories."""
    names = []
    while match := _BINDER.match(text):
        names.append(match[1])
        text = text[match.end() :]
    *arguments, result = signature
    if len(names) != len(arguments) or len(set(names)) != len(names):
        cause = f"the category takes {len(arguments)} arguments"
        raise InputError(cause, r"start the meaning with a different \name. for each")
    # The notation has no variables, so each goes in as a property, or the set of one.
    slots = {}
    for index, (name, atom) in enumerate(zip(names, arguments, strict=True)):
        slot = Tree("is", (), (name, name))
        if _type_of_atom(atom) == E:
            slot = Tree("the", (slot,))
            text = re.sub(rf"(?<![\w:]){name}(?![\w:(])", f"the({name})", text)
        slots[slot] = variable(index)
    body = _read_body(text.strip())
    if type_of(body.op) != _type_of_atom(result):
        kind = "a set" if _type_of_atom(result) == E else "a predicate"
        raise InputError(f"the meaning of a {result} must be {kind}", "change one or the other")
    if any(node.op in NUMBER for node in subforms(body)):
        raise InputError("a meaning cannot hold sg or plu", "leave them out")
    return _replaced(body, slots)


_read_body = cache(Reader(None, GENX).read)


def _replaced(tree: Tree, slots: dict[Tree, Tree]) -> Tree:
    children = tuple(_replaced(child, slots) for child in tree.children)
    return slots.get(tree) or tree._replace(children=children)


def relabelled(body: Tree, rename: Callable[[Label], Label]) -> Tree:
    """A term with other properties in place of its own."""
    children = tuple(relabelled(child, rename) for child in body.children)
    return Tree(body.op, children, rename(body.label) if body.op == "is" else body.label)


def reduced(
    body: Tree, arguments: Sequence[Form], build: Callable[[str, list[Form], Label], Form]
) -> Form:
    """Beta reduction: the form that a term gives for these arguments."""
    if body.op == _VARIABLE:
        index: int = body.label[0]
        return arguments[index]
    return build(body.op, [reduced(child, arguments, build) for child in body.children], body.label)
