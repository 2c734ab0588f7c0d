"""Globally normalised log-linear models: probabilities, and fitting by L-BFGS."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]

_CURVATURE = 0.01
_OPTIONS = {"maxiter": 500, "maxcor": 30, "ftol": 1e-7}


def probabilities(scores: Vector) -> Vector:
    """Equation 1, by log-sum-exp."""
    if not len(scores):
        return scores
    shifted = np.exp(scores - scores.max())
    return np.asarray(shifted / shifted.sum())


class Choices(NamedTuple):
    """The candidates of several scenes, one after another, and how often each was chosen.

    `features` is a matrix with a row for each candidate. No scene's size is 0. `offsets`
    is added to the scores.
    """

    features: Any
    sizes: NDArray[np.intp]
    counts: Vector
    offsets: Vector | float = 0.0

    def loss(self, weights: Vector, penalty: float) -> tuple[float, Vector]:
        """The negative log-likelihood plus half of penalty × weights², and its gradient."""
        starts = np.cumsum(self.sizes) - self.sizes
        scores = self.features @ weights + self.offsets
        scores -= np.repeat(np.maximum.reduceat(scores, starts), self.sizes)
        masses = np.exp(scores)
        normalisers = np.add.reduceat(masses, starts)
        totals = np.add.reduceat(self.counts, starts)
        loss = totals @ np.log(normalisers) - self.counts @ scores
        expected = masses * np.repeat(totals / normalisers, self.sizes)
        gradient = self.features.T @ (expected - self.counts)
        return float(loss + (penalty * weights) @ weights / 2), gradient + penalty * weights

    def fit(self, penalty: float) -> Vector:
        """The weights of least loss. `features` must be sparse."""
        from scipy.optimize import minimize

        # The loss curves far more along common features. Evening that out saves most iterations.
        scale = 1 / np.sqrt(penalty + _CURVATURE * (self.features.power(2).T @ self.counts))

        def scaled_loss(point: Vector) -> tuple[float, Vector]:
            loss, gradient = self.loss(point * scale, penalty)
            return loss, gradient * scale

        found = minimize(scaled_loss, 0 * scale, method="L-BFGS-B", jac=True, options=_OPTIONS)
        return np.asarray(found.x * scale)
