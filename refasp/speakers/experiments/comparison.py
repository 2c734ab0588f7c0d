"""What an evaluation finds of one model, whatever its family, and the shape that is plotted."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple


class Score(NamedTuple):
    """`error` is half the length of the error bar."""

    mean: float
    error: float


class ScoreTable(NamedTuple):
    """`scores` maps each model to its score on each metric. `errors` says what the bars are."""

    title: str
    errors: str
    scores: dict[str, dict[str, Score]]


@dataclass(frozen=True)
class ModelScores(ABC):
    """How the model of this `name` did. `protocol` says what it was tested on, and how."""

    ERROR_BARS: ClassVar[str] = "standard error"

    name: str
    protocol: str

    @property
    def title(self) -> str:
        return self.protocol

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """Its line of `evaluate --format json`."""

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """Its row of a table: text, numbers and None."""

    @abstractmethod
    def bars(self) -> dict[str, Score]:
        """What a plot shows of each metric."""


def comparisons(scores: Iterable[ModelScores]) -> list[ScoreTable]:
    """One for each protocol."""
    by_title: dict[str, ScoreTable] = {}
    for each in scores:
        comparison = by_title.setdefault(each.title, ScoreTable(each.title, each.ERROR_BARS, {}))
        comparison.scores[each.name] = each.bars()
    return list(by_title.values())


Comparison = ScoreTable
