"""How far a distribution over forms is from people's (section 7 of FitzGerald et al. 2013)."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, log
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.speakers.density.fitting import Vector
from refasp.speakers.density.ranking import Ranking, misplaced

# %dup and %uniq reward nothing but a long list, so only this many forms count for them.
COUNTED_FORMS = 500

_RESAMPLES = 10_000


class Fraction(NamedTuple):
    """A scene's part in a metric, which is the sum of the tops over the sum of the bottoms."""

    top: float
    bottom: float


def measure(ranking: Ranking, counts: Counter[Form]) -> list[Fraction]:
    """One scene's part in each field of `Metrics`.

    Top1 accepts any of the commonest labels. The log-likelihood is the mean over the labels
    that have a probability, in nats, and coverage is their share.
    """
    predicted, total = dict(ranking), counts.total()
    found = [counts[form] for form, _ in ranking[:COUNTED_FORMS] if form in counts]
    covered = {form: count for form, count in counts.items() if predicted.get(form)}
    is_top = bool(ranking) and counts[ranking[0][0]] == max(counts.values())
    return [
        Fraction(100 * misplaced(ranking, counts), 1),
        Fraction(100 * sum(found), total),
        Fraction(100 * len(found), len(counts)),
        Fraction(100 if is_top else 0, 1),
        Fraction(
            fsum(count * log(predicted[form]) for form, count in covered.items()),
            sum(covered.values()),
        ),
        Fraction(100 * sum(covered.values()), total),
    ]


def totals(scenes: Sequence[Sequence[Fraction]] | Vector) -> Vector:
    """Each metric over these scenes, or NaN where it is undefined."""
    tops, bottoms = np.moveaxis(np.sum(scenes, axis=-3), -1, 0)
    return np.asarray(np.divide(tops, bottoms, out=np.full(tops.shape, np.nan), where=bottoms > 0))


def paired_interval(one: Vector, other: Vector, groups: Sequence[str], seed: int) -> Vector:
    """The 95% bootstrap interval of each metric's difference, one − other: lows, then highs.

    Scenes of one group are not independent, so whole groups are drawn.
    """
    _, numbers = np.unique(groups, return_inverse=True)
    membership = np.arange(numbers.max() + 1)[:, None] == numbers
    size = len(membership)
    draws = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), _RESAMPLES)
    first, second = (
        totals(np.tensordot(draws, np.tensordot(membership, each, 1), 1)[:, None])
        for each in (one, other)
    )
    differences = [column[np.isfinite(column)] for column in (first - second).T]
    return np.array(
        [np.percentile(each, (2.5, 97.5)) if len(each) else (np.nan,) * 2 for each in differences]
    ).T
