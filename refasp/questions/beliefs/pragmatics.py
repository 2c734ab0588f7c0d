"""Speakers and listeners who reason about each other: the Rational Speech Acts model.

    L_0(p | z) ∝ P(p), if p is in z's value
    S_k(z | p) ∝ prior(z) × L_(k-1)(p | z)^α
    L_k(p | z) ∝ P(p) × S_k(z | p)

For a point p in z's value v, every L_k(p | z) has the shape P(p) × a_k(c) / b_k(v), where c is the
class of p. In S_k, all that depends on p alone cancels. So a speaker needs just b, and the sums
run over classes and values, and never over forms.
"""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction

import numpy as np

from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form
from refasp.questions.beliefs.logarithms import Logs, check_accuracy, log_sum, log_sums
from refasp.questions.beliefs.prior import Prior
from refasp.readings.counter.heaviest import logarithm
from refasp.support.wording import option


class Conversation:
    """`salience` is in proportion to P. All that is returned is a logarithm."""

    def __init__(self, prior: Prior, salience: Mapping[Point, Fraction], alpha: float) -> None:
        self._prior = prior
        self._salience = {point: logarithm(amount) for point, amount in salience.items()}
        self._alpha = alpha
        totals = (sum(map(salience.__getitem__, points), Fraction()) for points in prior.classes)
        self._masses = np.array(list(map(logarithm, totals)))

    def listener(self, row: int, depth: int) -> dict[Point, float]:
        """L_depth(p | z) for each point p of the value in this row."""
        pulls, class_of = self._pulls(depth), self._prior.class_of
        total = log_sum((self._masses + pulls)[self._prior.members[:, row]])
        points = self._prior.points(row)
        return {p: self._salience[p] + float(pulls[class_of[p]]) - total for p in points}

    def speaker(self, point: Point, depth: int) -> Iterator[tuple[float, Form]]:
        """Each form z with S_depth(z | point), most probable first."""
        gains = self._gains(self._pulls(depth - 1), depth)
        gains[~self._prior.members[self._prior.class_of[point]]] = -np.inf
        total = log_sum(self._prior.logs + gains)
        return self._prior.most_probable(gains - total) if total > -math.inf else iter(())

    def _pulls(self, depth: int) -> Logs:
        """a_depth for each class: 1 over the sum that normalises a speaker who means it."""
        pulls = np.zeros(len(self._masses))
        for level in range(1, depth + 1):
            sums = log_sums(self._prior.logs + self._gains(pulls, level), self._prior.members)
            pulls = np.where(np.isfinite(sums), -sums, 0)
        return pulls

    def _gains(self, pulls: Logs, depth: int) -> Logs:
        """b^-α for each value. Nobody says what is true of no point that could be meant."""
        sums = log_sums(self._masses + pulls, self._prior.members.T)
        gains = np.full(len(sums), -np.inf)
        np.multiply(-self._alpha, sums, out=gains, where=np.isfinite(sums))
        # Each round can multiply the errors of the last by α, and adds its own.
        amplification = depth * math.exp(min((depth - 1) * math.log(max(self._alpha, 1)), 100))
        remedy = f"lower {option('alpha')} or {option('depth')}"
        check_accuracy(self._prior.logs + gains, remedy, amplification)
        return gains
