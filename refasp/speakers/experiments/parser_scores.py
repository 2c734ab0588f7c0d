"""How well one parser reads a corpus, in plain numbers."""

from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from refasp.speakers.experiments.comparison import ModelScores, Score


class Share(NamedTuple):
    metric: str
    part: int
    whole: int

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None


@dataclass(frozen=True)
class ParserScores(ModelScores):
    """A parser's precision, recall and other `shares` of the sentences."""

    shares: tuple[Share, ...]

    @property
    def title(self) -> str:
        return f"Parsing, {self.protocol}"

    def as_json(self) -> dict[str, Any]:
        counts = {metric: [part, whole] for metric, part, whole in self.shares}
        return self.record() | {"counts": counts}

    def record(self) -> dict[str, Any]:
        values = {share.metric: share.value for share in self.shares}
        return {"model": self.name, "protocol": self.protocol, **values}

    def bars(self) -> dict[str, Score]:
        return {share.metric: _bar(share) for share in self.shares}


def _bar(share: Share) -> Score:
    if (value := share.value) is None:
        return Score(0, 0)
    return Score(100 * value, 100 * sqrt(value * (1 - value) / share.whole))
