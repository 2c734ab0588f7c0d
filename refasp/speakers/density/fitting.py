"""Globally normalised log-linear models: probabilities, and fitting by L-BFGS."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]

_DIGITS = 4
_GREATEST_WEIGHT = 1e6
_CURVATURE = 0.01
_OPTIONS = {"maxiter": 500, "maxcor": 30, "ftol": 1e-7}


def probabilities(scores: Vector) -> Vector:
    """Equation 1, by log-sum-exp."""
    if not len(scores):
        return scores
    shifted = np.exp(scores - scores.max())
    return np.asarray(shifted / shifted.sum())


class ObservedChoices(NamedTuple):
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


def feature_matrix(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> Any:
    """A sparse matrix with a column for each of these features. Others are left out."""
    from scipy.sparse import csr_matrix

    columns = {name: place for place, name in enumerate(names)}
    places: list[int] = []
    amounts: list[float] = []
    starts = [0]
    for row in rows:
        places += [columns[name] for name in row if name in columns]
        amounts += [amount for name, amount in row.items() if name in columns]
        starts.append(len(places))
    return csr_matrix((amounts, places, starts), shape=(len(rows), len(names)), dtype=float)


def rounded_weights(weights: Mapping[str, float]) -> dict[str, float]:
    """As a model file holds them: in order, and without those that are 0."""
    rounded = {name: round(weights[name], _DIGITS) for name in sorted(weights)}
    return {name: weight for name, weight in rounded.items() if weight}


def checked_weights(stored: Mapping[str, Any]) -> dict[str, float]:
    weights = {name: float(weight) for name, weight in stored.items()}
    if not all(abs(each) < _GREATEST_WEIGHT for each in weights.values()):  # nor is NaN
        raise ValueError("a weight is out of range")
    return weights
