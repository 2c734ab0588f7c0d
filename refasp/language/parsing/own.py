"""An entry that the parser makes for one domain or logic, where no lexicon file could."""

from collections.abc import Iterable
from typing import NamedTuple

from refasp.core.domain.scene import Property
from refasp.core.logic.forms import Tree
from refasp.core.logic.syntax import EQUAL
from refasp.language.parsing.categories import variable

FIRST, SECOND, THIRD = map(variable, range(3))
ANYTHING = Tree("object")


class Own(NamedTuple):
    """`words` with their meaning or, if `is_rule`, the category that a rule starts from.

    One that `is_guess` is tried only if the words as they stand give no reading. It is reported,
    and so is any `note`.
    """

    words: str
    category: str
    body: Tree
    weight: float = 0.0
    is_guess: bool = False
    note: str = ""
    number: str = ""
    conditions: tuple[str, ...] = ()
    is_rule: bool = False


def each(alternatives: str, category: str, body: Tree, weight: float = 0.0) -> list[Own]:
    """An entry for each of the phrases that | parts."""
    return [Own(words.strip(), category, body, weight) for words in alternatives.split("|")]


def apply(op: str, *children: Tree) -> Tree:
    return Tree(op, children)


def holding(property_: Property) -> Tree:
    return Tree("is", (), property_)


def any_of(properties: Iterable[Property]) -> Tree:
    options = tuple(map(holding, properties))
    return Tree("or", options) if options[1:] else options[0]


def being(members: Tree) -> Tree:
    return Tree("rel", (members,), (EQUAL,))
