"""The features of section 5.4 in FitzGerald, Artzi and Zettlemoyer (2013).

A feature is a tuple of words, of which the first is its family. A form has it or does not,
however many of its nodes give rise to it. Only complexity is a number.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from refasp.core.logic.forms import Form, Label
from refasp.speakers.density.masks import Masks, head, relative_coverage

Feature: TypeAlias = tuple[str, ...]
Heads: TypeAlias = Callable[[str, Label], str]

COMPLEXITY: Feature = ("complexity",)
DUPLICATE: Feature = ("duplicate", "and")
COORDINATIONS = ("and", "or", "union", "minus")
# The heads of attributes and relations that a model has no weights of their own for.
ANY_ATTRIBUTE = "*:"
ANY_RELATION = "*()"

REMEMBERED = 2**16


class ValuedForm(NamedTuple):
    """A form in a scene."""

    form: Form
    head: str
    value: int
    coverage: str
    children: tuple["ValuedForm", ...]


def shared_head(name: str) -> str:
    """The head that all attributes share, or all relations. Any other is its own."""
    return ANY_ATTRIBUTE if name.endswith(":") else ANY_RELATION if name.endswith("()") else name


def name_of(feature: Feature) -> str:
    return " ".join(feature)


def coordination(family: str, op: str, keys: Iterable[str]) -> Feature:
    """A feature of two or three children. Only a difference keeps them in order."""
    return (family, op, *(keys if op == "minus" else sorted(keys)))


def local_features(node: ValuedForm) -> Iterator[Feature]:
    """The features that one node gives rise to, perhaps with repeats."""
    yield "head", node.head
    yield "coverage", node.head, node.coverage
    for child in node.children:
        yield "bigram", node.head, child.head
        for grandchild in child.children:
            yield "trigram", node.head, child.head, grandchild.head
    if node.head not in COORDINATIONS:
        return
    for size in (2, 3):
        for group in combinations(node.children, size):
            yield coordination("children", node.head, [child.head for child in group])
            yield coordination("child-coverage", node.head, [child.coverage for child in group])
    for one, other in combinations(node.children, 2):
        yield "relative-coverage", node.head, relative_coverage(one.value, other.value)
        if node.head == "and" and one.form == other.form:
            yield DUPLICATE


class Interpreter:
    """Gives forms their meanings and features in one scene, and remembers their subforms."""

    def __init__(self, masks: Masks, heads: Heads = head) -> None:
        self.masks = masks
        self._heads = heads
        self.meaning = lru_cache(REMEMBERED)(self._meaning)
        self._remembered = lru_cache(REMEMBERED)(self.features)

    def features(self, form: Form) -> frozenset[Feature]:
        """All but complexity."""
        own = frozenset(local_features(self.meaning(form)))
        return own.union(*map(self._remembered, form.children))

    def _meaning(self, form: Form) -> ValuedForm:
        children = tuple(map(self.meaning, form.children))
        value = self.masks.apply(form.op, form.label, [child.value for child in children])
        coverage = self.masks.coverage(value)
        return ValuedForm(form, self._heads(form.op, form.label), value, coverage, children)
