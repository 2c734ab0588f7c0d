"""What an evaluation found, in the one shape that `evaluate --plot` draws."""

from typing import NamedTuple


class Score(NamedTuple):
    """`error` is half the length of the error bar."""

    mean: float
    error: float


class Comparison(NamedTuple):
    """`scores` maps each model to its score on each metric. `errors` says what the bars are."""

    title: str
    errors: str
    scores: dict[str, dict[str, Score]]
