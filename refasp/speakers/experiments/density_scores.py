"""How well one model predicts what people say, in plain numbers. This loads no numpy."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isnan
from typing import Any, NamedTuple

from refasp.speakers.experiments.comparison import ModelScores, Score

METRICS = ("MAE", "%dup", "%uniq", "Top1", "log-likelihood", "coverage")


class Metrics(NamedTuple):
    """A number for each of METRICS, which is NaN where the metric is undefined."""

    mae: float
    dup: float
    uniq: float
    top1: float
    log_likelihood: float
    coverage: float


class PairedDifference(NamedTuple):
    """A model's means less those of the `baseline`, with the 95% paired bootstrap interval."""

    baseline: str
    means: Metrics
    low: Metrics
    high: Metrics


@dataclass(frozen=True)
class DensityScores(ModelScores):
    """The scores of a model that gives forms probabilities, on so many `scenes` and `labels`.

    It was `trained_on` so many scenes, which is None in folds, or if nothing was trained.
    `deviations` are over the `shuffles`, if there were several. The `difference` is from the first
    model under this protocol. `paper` has the published values of the first four metrics.
    """

    ERROR_BARS = "standard deviation over shuffles"

    scenes: int
    labels: int
    trained_on: int | None
    shuffles: int
    means: Metrics
    deviations: Metrics | None
    difference: PairedDifference | None
    paper: tuple[float, ...] | None

    def as_json(self) -> dict[str, Any]:
        difference = self.difference and {
            "from": self.difference.baseline,
            "low": _keyed(self.difference.low),
            "high": _keyed(self.difference.high),
        }
        return self._identity() | {
            **_keyed(self.means),
            "deviation": self.deviations and _keyed(self.deviations),
            "difference": difference,
            "paper": self.paper and _keyed(self.paper),
        }

    def record(self) -> dict[str, Any]:
        return self._identity() | {
            **_keyed(self.means),
            **_keyed(self.deviations or (), "{}_sd"),
            **_keyed(self.paper or (), "paper_{}"),
        }

    def bars(self) -> dict[str, Score]:
        errors = self.deviations or [0.0] * len(METRICS)
        scores = zip(METRICS, self.means, errors, strict=True)
        return {metric: Score(mean, error) for metric, mean, error in scores if not isnan(mean)}

    def _identity(self) -> dict[str, Any]:
        counts = {"scenes": self.scenes, "shuffles": self.shuffles}
        return {"model": self.name, "protocol": self.protocol, **counts}


@dataclass(frozen=True)
class TransferScores(ModelScores):
    """For each corpus, the mean `dice` of a method's first description with people's."""

    ERROR_BARS = "none"

    dice: tuple[tuple[str, float], ...]

    def as_json(self) -> dict[str, Any]:
        means = {corpus: round(mean, 4) for corpus, mean in self.dice}
        return {"model": self.name, "protocol": self.protocol, "dice": means}

    def record(self) -> dict[str, Any]:
        means = {f"dice_{corpus}": round(mean, 4) for corpus, mean in self.dice}
        return {"model": self.name, "protocol": self.protocol, **means}

    def bars(self) -> dict[str, Score]:
        return {f"Dice on {corpus}": Score(mean, 0.0) for corpus, mean in self.dice}


def _keyed(numbers: Iterable[float], pattern: str = "{}") -> dict[str, float | None]:
    pairs = zip(map(pattern.format, Metrics._fields), numbers, strict=False)
    return {key: None if isnan(number) else round(number, 4) for key, number in pairs}
