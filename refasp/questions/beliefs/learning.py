"""A learner that has seen the labels, each of which was flipped with some probability."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.points import all_points
from refasp.core.domain.scene import Point
from refasp.questions.beliefs.logarithms import Logs, check_accuracy, log_sum, log_sums
from refasp.questions.beliefs.prior import Prior
from refasp.support.errors import InputError
from refasp.support.quantities import plural
from refasp.support.wording import option


class Learner:
    """Its arrays have an entry for each of the prior's values."""

    def __init__(self, prior: Prior, noise: float) -> None:
        self.prior = prior
        self._noise = noise
        self._domain = prior.problem.domain
        self.points = all_points(self._domain, self._domain.target_arity)
        self.errors, labelled = self._errors(self.points)
        joint = self._joint(self.errors, labelled)
        self.log_evidence = log_sum(joint)
        if self.log_evidence == -math.inf:
            fewest = plural(int(self.errors.min()), "error")
            cause = (
                f"no form up to complexity {prior.bound} fits the labels: the best makes {fewest}"
            )
            raise InputError(cause, f"give a {option('noise')} above 0")
        self.posterior: Logs = joint - self.log_evidence

    def label(self, point: Point) -> bool | None:
        return None if point in self._domain.unlabelled else point in self._domain.target

    @cached_property
    def ranked_rows(self) -> list[int]:
        """The values that are possible, most probable first, and then simplest first."""
        order = np.argsort(-self.posterior.round(11), kind="stable")
        return list(order[np.isfinite(self.posterior[order])].tolist())

    def predictions(self) -> Iterator[tuple[Point, float]]:
        """For each point, the logarithm of the probability that it is in the value."""
        return self._predicted(self.points, self.posterior)

    def online_predictions(self) -> Iterator[tuple[Point, float]]:
        """The same, but each scene is predicted from the labels of those before it alone."""
        errors, labelled = np.zeros(len(self.prior.values), np.int64), 0
        for points in self._scenes():
            joint = self._joint(errors, labelled)
            yield from self._predicted(points, joint - log_sum(joint))
            more_errors, more_labelled = self._errors(points)
            errors, labelled = errors + more_errors, labelled + more_labelled

    def learning_curve(self) -> dict[int, float]:
        """For each scene with labels, counted from 1, the mean online chance of the right label."""
        logs, curve = dict(self.online_predictions()), {}
        for number, points in enumerate(self._scenes(), 1):
            labelled = (point for point in points if self.label(point) is not None)
            if chances := [abs(math.exp(logs[x]) - (not self.label(x))) for x in labelled]:
                curve[number] = sum(chances) / len(chances)
        return curve

    def _scenes(self) -> list[list[Point]]:
        """The points of each scene, in the order of the scenes."""
        domain = self._domain
        if domain.target_arity == 0:
            return [[point] for point in self.points]
        scenes = domain.scenes.values() or [domain.objects]
        if domain.target_arity == 1:
            return [list(objects) for objects in scenes]
        return [[(x, y) for x in objects for y in objects] for objects in scenes]

    def _predicted(self, points: list[Point], posterior: Logs) -> Iterator[tuple[Point, float]]:
        bits = sorted({self.prior.class_of[point] for point in points})
        logs = dict(zip(bits, log_sums(posterior, self.prior.members[bits]).tolist(), strict=True))
        return ((point, logs[self.prior.class_of[point]]) for point in points)

    def _errors(self, points: Iterable[Point]) -> tuple[NDArray[np.int64], int]:
        """How many of these points each value gets wrong, and how many have a label."""
        labels = {point: self.label(point) for point in points if self.label(point) is not None}
        # The empty value misses every positive point. Each class then adds what it changes.
        changes: dict[int, int] = {}
        for point, label in labels.items():
            bit = self.prior.class_of[point]
            changes[bit] = changes.get(bit, 0) + (-1 if label else 1)
        errors = np.full(len(self.prior.values), sum(map(bool, labels.values())), np.int64)
        for bit, change in changes.items():
            errors += np.int64(change) * self.prior.members[bit]
        return errors, len(labels)

    def _joint(self, errors: NDArray[np.int64], labelled: int) -> Logs:
        if self._noise == 0:
            return np.where(errors == 0, self.prior.logs, -np.inf)
        wrong, right = (
            errors * math.log(self._noise),
            (labelled - errors) * math.log1p(-self._noise),
        )
        joint: Logs = self.prior.logs + wrong + right
        check_accuracy(joint, f"give a greater {option('noise')}, or fewer labels")
        return joint
