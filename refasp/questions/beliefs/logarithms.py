"""Probabilities as natural logarithms, so that none is lost for being small."""

import math
import sys
from decimal import MIN_EMIN, Context, Decimal
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.support.errors import LimitError

Logs: TypeAlias = NDArray[np.float64]
# A float, unless it is too small for one.
Probability: TypeAlias = float | Decimal

_PROMISED = 1e-9
# A logarithm is rounded a few times over, each time by this share of its size.
_ROUNDING = 8 * sys.float_info.epsilon
_LEAST = math.log(sys.float_info.min)
_TINY = Context(12, Emin=MIN_EMIN)


def probability(logarithm: float) -> Probability:
    if logarithm > _LEAST or logarithm == -math.inf:
        return min(math.exp(logarithm), 1.0)
    return Decimal(logarithm).exp(_TINY)


def log_sum(logs: Logs) -> float:
    """The logarithm of the sum. That of nothing is minus infinity."""
    most = logs.max(initial=-math.inf)
    return float(most if most == -math.inf else most + np.log(np.exp(logs - most).sum()))


def log_sums(logs: Logs, members: NDArray[np.bool_]) -> Logs:
    """For each row of `members`, the same of the terms that it picks."""
    most = logs.max(initial=-math.inf)
    if most == -math.inf:
        return np.full(len(members), most)
    terms = np.exp(logs - most)
    sums: Any = np.einsum("ij,j->i", members, terms)
    with np.errstate(divide="ignore"):
        found: Logs = most + np.log(sums)
    # Beside the greatest term of all, those of some row may have underflowed.
    for row in np.flatnonzero(sums < 1e-200):
        found[row] = log_sum(logs[members[row]])
    return found


def check_accuracy(logs: Logs, remedy: str, amplification: float = 1) -> None:
    """An error in a logarithm is a relative error in its probability."""
    size = float(np.abs(logs[np.isfinite(logs)]).max(initial=1))
    if size * amplification * _ROUNDING > _PROMISED:
        raise LimitError("the probabilities are too extreme to be given to nine digits", remedy)
