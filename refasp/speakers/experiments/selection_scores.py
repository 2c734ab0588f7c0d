"""How close one selector comes to people over a corpus, in plain numbers."""

from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from refasp.speakers.experiments.comparison import ModelScores, Score
from refasp.speakers.experiments.selection_metrics import Scores
from refasp.speakers.experiments.selection_paper import PaperRow
from refasp.speakers.experiments.selection_statistics import Anova, Quality

# The metrics that are tested for differences between selectors, and their headings.
TESTED = {"dice": "Dice", "masi": "MASI"}


class Folding(NamedTuple):
    """The number of `folds`, and what each keeps together. All are None if there were none."""

    folds: int | None = None
    by: str | None = None
    seed: int | None = None


class Significance(NamedTuple):
    """Two selectors differ on the metric exactly when their `subsets` share no letter."""

    metric: str
    subsets: str
    anova: Anova


class TreeQuality(NamedTuple):
    """How well a decision tree classifies, and what the `paper` reports of it."""

    name: str
    quality: Quality
    paper: Quality | None = None


@dataclass(frozen=True)
class SelectorScores(ModelScores):
    """The `means` of an attribute selector over so many `trials`, with their `deviations`.

    It `is_trained` if it was given as a model. `tests` has each metric on which the selectors
    could be compared. Under the paper's protocol, `paper` is its row there, and `learned` has
    the lines of its trees as grown from all the trials.
    """

    algorithm: str
    is_trained: bool
    trials: int
    folding: Folding
    means: Scores
    deviations: Scores
    tests: tuple[Significance, ...]
    trees: tuple[TreeQuality, ...]
    paper: PaperRow | None = None
    learned: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "algorithm": self.algorithm,
            "model": self.name if self.is_trained else None,
            **self._figures(),
            "subsets": {test.metric: test.subsets for test in self.tests},
            "anova": {test.metric: test.anova._asdict() for test in self.tests},
            "trees": {tree.name: tree.quality._asdict() for tree in self.trees},
            **({"paper": self.paper._asdict()} if self.paper else {}),
            **self.folding._asdict(),
        }

    def record(self) -> dict[str, Any]:
        published = (
            {"paper_dice": self.paper.dice, "paper_masi": self.paper.masi} if self.paper else {}
        )
        return {
            "model": self.name,
            "protocol": self.protocol,
            **self._figures(),
            **{f"{test.metric}_subsets": test.subsets for test in self.tests},
            **published,
        }

    def bars(self) -> dict[str, Score]:
        rows = zip(Scores._fields, self.means, self.deviations, strict=True)
        return {
            TESTED.get(metric, metric): Score(mean, deviation / sqrt(self.trials))
            for metric, mean, deviation in rows
        }

    def _figures(self) -> dict[str, Any]:
        deviations = {f"{metric}_sd": getattr(self.deviations, metric) for metric in TESTED}
        return {"trials": self.trials, **self.means._asdict(), **deviations}
