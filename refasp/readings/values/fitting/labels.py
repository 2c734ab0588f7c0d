"""Errors as a linear function of a value's bits.

A class with p members of the target and n distractors costs p errors if a value lacks it, and n
if the value has it. So the lesser of the two is forced, and only their difference is at stake.
Many values are then scored against many goals by one product of matrices.
"""

from collections.abc import Collection
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.scene import Point
from refasp.readings.values.points import PointSpace
from refasp.readings.values.rows import Flags, Indices, Rows

# Whole numbers, held as floats for the sake of fast matrix products. They are always exact.
Scores: TypeAlias = NDArray[Any]

# The multiplications that a product of matrices does in one unit of work.
_PRODUCTS_PER_WORK = 600
_BITS_PER_WORK = 16


class ClassLabels:
    """`costs` has what holding of a class adds to the errors, for each class that is at stake."""

    def __init__(self, positives: Indices, negatives: Indices) -> None:
        self._populations = positives, negatives
        self.count = int(positives.sum() + negatives.sum())
        self.floor = int(np.minimum(positives, negatives).sum())
        # The errors of the empty set.
        self.base = int(positives.sum())
        self._classes = np.flatnonzero(positives != negatives)
        self._masks = (1 << self._classes % 8).astype(np.uint8)
        self._kind = np.float32 if self.count < 2**23 else np.float64
        self.costs: Scores = (negatives - positives)[self._classes].astype(self._kind)
        self.width = len(self._classes)

    @classmethod
    def of(
        cls, space: PointSpace, target: Collection[Point], distractors: Collection[Point]
    ) -> Self:
        return cls(space.populations(target), space.populations(distractors))

    def balanced(self) -> "ClassLabels | None":
        """With the rarer label weighted up to match the other. None if they are about as common.

        Where one label is rare, a constant makes fewer errors than any first step to a good form.
        """
        positives, negatives = self._populations
        wanted, unwanted = self.base, self.count - self.base
        if not 0 < 2 * min(wanted, unwanted) <= max(wanted, unwanted):
            return None
        return ClassLabels(
            positives * max(1, unwanted // wanted), negatives * max(1, wanted // unwanted)
        )

    def flags(self, rows: Rows) -> Flags:
        """For each value, which of the classes at stake it has."""
        octets = np.ascontiguousarray(rows).view(np.uint8)
        return np.asarray(octets.take(self._classes // 8, axis=1) & self._masks != 0)

    def bits(self, rows: Rows) -> Scores:
        return self.flags(rows).astype(self._kind)

    def errors(self, rows: Rows) -> Scores:
        return np.asarray(self.base + self.bits(rows) @ self.costs)

    def scoring_work(self, goals: int, values: int) -> int:
        unpacking = (goals + values) * self.width // _BITS_PER_WORK
        return unpacking + goals * values * (self.width + 40) // _PRODUCTS_PER_WORK
