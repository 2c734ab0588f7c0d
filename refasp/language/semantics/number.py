"""The number that a sentence gave its nouns, and how a form is written with it."""

from collections.abc import Mapping
from enum import Enum
from typing import TypeAlias

from refasp.core.logic.forms import Form, Tree


class Number(Enum):
    SINGULAR = "sg"
    PLURAL = "plu"
    # Under a relation it promises no more than one: a dog that chases cats may chase just one.
    BARE_PLURAL = "bare"


# By the form that has the noun's determiner at its root.
Numbers: TypeAlias = Mapping[Form, Number]


def sizes(number: Number, is_landmark: bool) -> tuple[int, ...]:
    """The sizes of set that a determiner must allow, to stand before a noun of this number."""
    if number is Number.SINGULAR:
        return (1,)
    return (1, 2) if number is Number.BARE_PLURAL and is_landmark else (2,)


def with_number(description: Tree, number: Number | None, is_landmark: bool) -> Tree:
    """A definite description, with sg or plu among the conjuncts of its argument."""
    if number is None or (number is Number.BARE_PLURAL and is_landmark):
        return description
    (body,) = description.children
    conjuncts = body.children if body.op == "and" else (body,)
    leaf = Tree("sg" if number is Number.SINGULAR else "plu")
    return description._replace(children=(Tree("and", (*conjuncts, leaf)),))
