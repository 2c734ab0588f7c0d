"""Whether selectors differ, by ANOVA and Tukey's HSD, and how well their trees classify."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, variance
from typing import NamedTuple

from refasp.speakers.selection.classifiers import Classification

ALPHA = 0.01


class Anova(NamedTuple):
    """F(between, within), with its mean squared error."""

    between: int
    within: int
    f: float
    mse: float
    p: float


class Differences(NamedTuple):
    """Samples differ significantly exactly when their `subsets` share no letter."""

    anova: Anova
    subsets: list[str]


class Quality(NamedTuple):
    precision: float
    recall: float
    f: float


def differences(samples: Sequence[Sequence[float]]) -> Differences | None:
    """For samples of one size. None if there is only one, or if none of them varies."""
    if len(samples) < 2 or all(len(set(sample)) == 1 for sample in samples):
        return None
    from scipy import stats

    f, p = stats.f_oneway(*samples)
    within = sum(map(len, samples)) - len(samples)
    mse = fmean(map(variance, samples))
    # With samples of one size, a single honestly significant difference serves all pairs.
    critical = stats.studentized_range.ppf(1 - ALPHA, len(samples), within)
    honest = critical * (mse / len(samples[0])) ** 0.5
    anova = Anova(len(samples) - 1, within, float(f), mse, float(p))
    return Differences(anova, _subsets(list(map(fmean, samples)), honest))


def _subsets(means: Sequence[float], honest: float) -> list[str]:
    """A letter for each longest run of means that do not differ, from the lowest up."""
    runs: list[set[int]] = []
    for low in sorted(means):
        run = {index for index, mean in enumerate(means) if 0 <= mean - low <= honest}
        if not (runs and run <= runs[-1]):
            runs.append(run)
    return [
        "".join(chr(ord("A") + number) for number, run in enumerate(runs) if index in run)
        for index in range(len(means))
    ]


def qualities(verdicts: Sequence[Classification]) -> dict[str, Quality]:
    """For each tree, the unweighted mean over its classes.

    A tree with more than two classes also gets a row for the commonest of them.
    """
    rows = {}
    for tree in dict.fromkeys(each.tree for each in verdicts):
        own = [each for each in verdicts if each.tree == tree]
        labels = [label for label, _ in Counter(each.expected for each in own).most_common()]
        by_class = [_quality(own, label) for label in labels]
        rows[tree] = Quality(*map(fmean, zip(*by_class, strict=True)))
        if len(labels) > 2:
            rows[f"{tree} = {labels[0]}"] = by_class[0]
    return rows


def _quality(verdicts: Sequence[Classification], label: str) -> Quality:
    expected = len([each for each in verdicts if each.expected == label])
    predicted = len([each for each in verdicts if each.predicted == label])
    right = len([each for each in verdicts if each.expected == each.predicted == label])
    return Quality(right / max(predicted, 1), right / expected, 2 * right / (expected + predicted))
