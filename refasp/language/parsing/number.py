"""The number that a sentence gave its nouns, and how a form is written with it."""

from collections.abc import Mapping
from enum import Enum
from typing import TypeAlias

from refasp.logic.forms import Form, Tree


class Number(Enum):
    SINGULAR = "sg"
    PLURAL = "plu"
    # Under a relation it promises no more than one: a dog that chases cats may chase just one.
    BARE_PLURAL = "bare"


# By the form that has the noun's determiner at its root.
Numbers: TypeAlias = Mapping[Form, Number]


def written(form: Form, numbers: Numbers, is_landmark: bool = False) -> Tree:
    """A form of genx, with sg or plu in each definite description whose noun showed its number."""
    is_below = is_landmark or form.op == "rel"
    children = tuple(written(child, numbers, is_below) for child in form.children)
    if leaf := inflection(numbers.get(form), is_landmark):
        conjuncts = children[0].children if children[0].op == "and" else children
        children = (Tree("and", (*conjuncts, leaf)),)
    return Tree(form.op, children, form.label)


def inflection(number: Number | None, is_landmark: bool) -> Tree | None:
    if number is None or (number is Number.BARE_PLURAL and is_landmark):
        return None
    return Tree("sg" if number is Number.SINGULAR else "plu")
