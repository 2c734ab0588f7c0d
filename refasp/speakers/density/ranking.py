"""What every model offers, and the distribution that follows from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum
from typing import Any, Protocol, TypeAlias

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.speakers.density.fitting import Vector, probabilities
from refasp.speakers.density.results import ScoreTerm
from refasp.speakers.scope import check_domain

Ranking: TypeAlias = list[tuple[Form, float]]


class Model(Protocol):
    def candidates(self, problem: Problem, bound: int | None) -> list[Form]:
        """The forms of Z that the model's search finds. With no `bound`, it has its own."""

    def scores(self, problem: Problem, forms: Sequence[Form]) -> Vector:
        """The log of each form's probability, but for a constant."""

    def reasons(self, problem: Problem, form: Form) -> list[ScoreTerm]: ...

    def encode(self) -> dict[str, Any]:
        """The `parameters` of a model file."""


def rank(model: Model, problem: Problem, forms: Sequence[Form]) -> Ranking:
    """The model's distribution over these forms, most probable first, then simplest first."""
    return by_score(forms, model.scores(problem, forms))


def by_score(forms: Sequence[Form], scores: Vector) -> Ranking:
    # Rounding makes ties of scores that differ only by the order of their additions.
    return in_order(zip(forms, probabilities(scores.round(9)).tolist(), strict=True))


def in_order(pairs: Iterable[tuple[Form, float]]) -> Ranking:
    return sorted(pairs, key=lambda pair: (-pair[1], pair[0]))


def misplaced(ranking: Ranking, counts: Counter[Form]) -> float:
    """The mass that a distribution gives to other forms than people did. With no form, all."""
    total = counts.total()
    return 1 - fsum(min(share, counts[form] / total) for form, share in ranking if form in counts)


def distribution(model: Model, problem: Problem, bound: int | None = None) -> Ranking:
    """The distribution over the model's own candidates. It is empty if the search finds none."""
    check_domain(problem.domain)
    return rank(model, problem, model.candidates(problem, bound))
