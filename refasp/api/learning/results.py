"""What `train` and `evaluate_models` return."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from refasp.api.models import TrainedModel as TrainedModel
from refasp.speakers.experiments.comparison import ModelScores
from refasp.support import notebook


@dataclass(frozen=True)
class ModelEvaluation:
    """The `scores` of each algorithm and model, in the order given. It can be iterated for them.

    They are DensityScores, SelectorScores or ParserScores, as the family has it.
    """

    scores: tuple[ModelScores, ...]

    def __iter__(self) -> Iterator[ModelScores]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, index: int) -> ModelScores:
        return self.scores[index]

    def records(self) -> list[dict[str, Any]]:
        """A flat dictionary for each model, all with the same keys. None is for no value."""
        rows = [each.record() for each in self.scores]
        keys = dict.fromkeys(key for row in rows for key in row)
        return [{key: row.get(key) for key in keys} for row in rows]

    def _repr_html_(self) -> str:
        records = self.records()
        rows = ([_brief(value) for value in record.values()] for record in records)
        return notebook.html_table(list(records[0]), rows)


def _brief(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else value
