"""A scene whose sets of objects are bit masks, and how such sets lie to one another."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import and_, or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label
from refasp.core.logic.genx import DETERMINERS
from refasp.core.logic.syntax import EQUAL
from refasp.support.names import shown

COVERAGES = ("EMPTY", "SUB", "EQUAL", "DISJOINT", "OTHER", "SPR", "ALL")
RELATIVE_COVERAGES = ("OTHER", "DISJOINT", "SUB-SPR")

_NONE, _SOME, _ALL = range(3)
# A row for how much of the target a value holds, and a column for how many distractors.
_COVERAGE_NAMES = (
    ("EMPTY", "DISJOINT", "DISJOINT"),
    ("SUB", "OTHER", "OTHER"),
    ("EQUAL", "SPR", "ALL"),
)
_COVERAGE_NUMBERS = np.array([[COVERAGES.index(name) for name in row] for row in _COVERAGE_NAMES])
_OTHER, _DISJOINT, _NESTED = range(len(RELATIVE_COVERAGES))


class Masks:
    """A value fits if it holds all of `goal`, which is the target, and none of `distractors`."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._place = {name: index for index, name in enumerate(domain.objects)}
        self.everything = (1 << len(domain.objects)) - 1
        self.goal = self.of(domain.target)
        self.allowed = self.goal | self.of(domain.unlabelled)
        self.distractors = self.everything ^ self.allowed
        self.extensions = {key: self.of(holders) for key, holders in domain.properties.items()}
        # For each relation, each object that has successors, with the set of them.
        self.edges: dict[str, dict[int, int]] = {name: {} for name in domain.relations}
        for name, pairs in domain.relations.items():
            for source, end in sorted(pairs):
                bit = self.of([source])
                self.edges[name][bit] = self.edges[name].get(bit, 0) | self.of([end])

    def of(self, names: Iterable[str]) -> int:
        return sum(1 << self._place[name] for name in names)

    def heads(self) -> list[str]:
        """Those of the scene's attributes and relations."""
        attributes = {head("is", key) for key in self.extensions}
        return sorted(attributes.union(head("rel", (name,)) for name in self.edges))

    def apply(self, op: str, label: Label, operands: Sequence[int]) -> int:
        """The value of a node, given the values of its children."""
        match op:
            case "is":
                return self.extensions.get(label, 0)
            case "object" | "card":
                return self.everything
            case "not":
                return self.everything ^ operands[0]
            case "and":
                return reduce(and_, operands)
            case "or" | "union":
                return reduce(or_, operands)
            case "minus":
                return operands[0] & ~operands[1]
            case "rel" if label[0] != EQUAL:
                edges = self.edges.get(label[0], {})
                return sum(bit for bit, ends in edges.items() if ends & operands[0])
            case "rel":
                return operands[0]
            case _ if op in DETERMINERS:
                return operands[0]
            case _:
                raise ValueError(f"{op!r} is no operator of genx")

    def fits(self, value: Any) -> Any:
        """Whether a mask, or each in an array, fits the target."""
        return value & (self.goal | self.distractors) == self.goal

    def coverage(self, value: int) -> str:
        """How a mask lies to the target: one of COVERAGES. Unlabelled objects do not count."""
        return _COVERAGE_NAMES[_share(value, self.goal)][_share(value, self.distractors)]

    def coverages(self, values: NDArray[Any]) -> NDArray[np.intp]:
        """The same for an array of masks, as indices into COVERAGES."""
        return _COVERAGE_NUMBERS[_shares(values, self.goal), _shares(values, self.distractors)]


def _share(value: int, whole: int) -> int:
    if not value & whole:
        return _NONE
    return _ALL if value & whole == whole else _SOME


def _shares(values: NDArray[Any], whole: int) -> NDArray[np.intp]:
    parts = values & whole
    return np.where(parts == 0, _NONE, np.where(parts == whole, _ALL, _SOME))


@cache
def head(op: str, label: Label) -> str:
    """A node's head predicate. A property stands for its attribute: red is `color:`."""
    if op == "is":
        return f"{shown(label[0])}:"
    return f"{shown(label[0])}()" if op == "rel" else op


def relative_coverage(one: int, other: int) -> str:
    """How two masks lie to each other: one of RELATIVE_COVERAGES."""
    if one & other in (one, other):
        return "SUB-SPR"
    return "OTHER" if one & other else "DISJOINT"


def relative_coverages(ones: NDArray[Any], others: NDArray[Any]) -> NDArray[np.intp]:
    """The same for two arrays of masks, as indices into RELATIVE_COVERAGES."""
    meets = ones & others
    are_nested = (meets == ones) | (meets == others)
    return np.where(are_nested, _NESTED, np.where(meets == 0, _DISJOINT, _OTHER))
