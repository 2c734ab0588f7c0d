"""Numbering every feature that forms over some heads can have, with tables to look them up."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from refasp.core.logic.forms import Label
from refasp.core.logic.genx import OPERATORS, argument_type, type_of
from refasp.readings.asp.proposals import Indices
from refasp.speakers.density.features import (
    COMPLEXITY,
    COORDINATIONS,
    DUPLICATE,
    Feature,
    coordination,
    shared_head,
)
from refasp.speakers.density.masks import COVERAGES, RELATIVE_COVERAGES, head
from refasp.speakers.density.settings import SITUATED, STRUCTURE

# Where the tables send a feature that the space lacks. Its weight is always 0.
NOTHING = 0
COMPLEXITY_INDEX = 1

_OPERATORS = ("object", "card", "not", "the", "every", "a", *COORDINATIONS)


class FeatureSpace:
    """`words` are the heads of attributes and relations. Any other takes its shared head."""

    def __init__(
        self, words: Sequence[str], families: Sequence[str] = STRUCTURE + SITUATED
    ) -> None:
        self.words = tuple(words)
        self.families = tuple(families)
        self.heads = (*_OPERATORS, *words)
        self.head_numbers = {name: number for number, name in enumerate(self.heads)}
        self.index: dict[Feature, int] = {(): NOTHING, COMPLEXITY: COMPLEXITY_INDEX}
        self.by_head = np.array([self.add(("head", name)) for name in self.heads])
        self.by_coverage = np.array(
            [[self.add(("coverage", name, lie)) for lie in COVERAGES] for name in self.heads]
        )
        self.by_bigram = np.zeros((len(self.heads),) * 2, np.intp)
        self.by_trigram = np.zeros((len(self.heads),) * 3, np.intp)
        for top, parent in enumerate(self.heads):
            for middle, child in self.below(parent):
                self.by_bigram[top, middle] = self.add(("bigram", parent, child))
                for low, grandchild in self.below(child):
                    feature = ("trigram", parent, child, grandchild)
                    self.by_trigram[top, middle, low] = self.add(feature)
        self.coordinations = {op: Coordination(self, op) for op in COORDINATIONS}
        self.features = list(self.index)

    def __len__(self) -> int:
        return len(self.index)

    def __reduce__(self) -> tuple[type["FeatureSpace"], tuple[Sequence[str], Sequence[str]]]:
        return FeatureSpace, (self.words, self.families)

    def add(self, feature: Feature) -> int:
        if feature[0] not in self.families:
            return NOTHING
        return self.index.setdefault(feature, len(self.index))

    def below(self, parent: str) -> list[tuple[int, str]]:
        """The heads that a child may have, with their numbers."""
        return [
            (number, name)
            for number, name in enumerate(self.heads)
            if type_of(_operator(name)) == argument_type(_operator(parent))
        ]

    def head(self, op: str, label: Label) -> str:
        name = head(op, label)
        return name if name in self.head_numbers else shared_head(name)

    def rows(self, feature_sets: Sequence[Iterable[Feature]]) -> NDArray[np.bool_]:
        rows = np.zeros((len(feature_sets), len(self)), bool)
        for row, features in zip(rows, feature_sets, strict=True):
            row[[self.index[each] for each in features if each in self.index]] = True
        return rows


class Coordination:
    """The features that a new child of one operator forms with the children already there.

    A group is one or two of those, seen by their heads or by their coverages. `by_group` has
    a row for each group, and a column for each head, then each coverage, of the new child.
    """

    def __init__(self, space: FeatureSpace, op: str) -> None:
        self._space = space
        self._op = op
        self._groups: dict[tuple[str, ...], int] = {}
        heads = [name for _, name in space.below(op) if op == "minus" or name != op]
        by_head = self._table("children", heads, space.heads)
        by_coverage = self._table("child-coverage", COVERAGES, COVERAGES)
        self.by_group = np.zeros(np.add(by_head.shape, by_coverage.shape), np.intp)
        self.by_group[: len(by_head), : len(space.heads)] = by_head
        self.by_group[len(by_head) :, len(space.heads) :] = by_coverage
        # The last entry is for a child that repeats another.
        self.by_relative = np.array(
            [
                *(space.add(("relative-coverage", op, lie)) for lie in RELATIVE_COVERAGES),
                space.add(DUPLICATE) if op == "and" else NOTHING,
            ]
        )
        self.groups = lru_cache(2**16)(self._groups_among)

    def _table(self, family: str, keys: Sequence[str], columns: Sequence[str]) -> Indices:
        rows = []
        for size in (1,) if self._op == "minus" else (1, 2):
            for group in combinations_with_replacement(sorted(keys), size):
                self._groups[group] = len(self._groups)
                rows.append(
                    [
                        self._space.add(coordination(family, self._op, (*group, key)))
                        if key in keys
                        else NOTHING
                        for key in columns
                    ]
                )
        return np.array(rows, np.intp)

    def _groups_among(self, *children: tuple[str, str]) -> NDArray[np.bool_]:
        """Which groups there are among children with these heads and coverages."""
        found = np.zeros(len(self._groups), bool)
        for keys, size in product(zip(*children, strict=True), (1, 2)):
            found[[self._groups[group] for group in combinations(sorted(keys), size)]] = True
        return found


def _operator(name: str) -> str:
    """The operator of the nodes that have this head."""
    if name in OPERATORS:
        return name
    return "is" if name.endswith(":") else "rel"
