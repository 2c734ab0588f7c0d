"""What every model offers, and the distribution that follows from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum
from typing import Any, NamedTuple, Protocol, TypeAlias

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic
from refasp.speakers.density.fitting import Vector, probabilities
from refasp.speakers.density.results import Reason

Ranking: TypeAlias = list[tuple[Form, float]]


class Request(NamedTuple):
    """`bound` is the greatest complexity, or None for the model's own."""

    without: frozenset[str] = frozenset()
    bound: int | None = None
    proposer: str = "numpy"
    logic: Logic = GENX


class Model(Protocol):
    def candidates(self, domain: Domain, request: Request) -> list[Form]:
        """The referring forms that the model's search finds."""

    def scores(self, domain: Domain, forms: Sequence[Form]) -> Vector:
        """The log of each form's probability, but for a constant."""

    def reasons(self, domain: Domain, form: Form) -> list[Reason]: ...

    def encode(self) -> dict[str, Any]:
        """The `parameters` of a model file."""


def rank(model: Model, domain: Domain, forms: Sequence[Form]) -> Ranking:
    """The model's distribution over these forms, most probable first, then simplest first."""
    return by_score(forms, model.scores(domain, forms))


def by_score(forms: Sequence[Form], scores: Vector) -> Ranking:
    # Rounding makes ties of scores that differ only by the order of their additions.
    return in_order(zip(forms, probabilities(scores.round(9)).tolist(), strict=True))


def in_order(pairs: Iterable[tuple[Form, float]]) -> Ranking:
    return sorted(pairs, key=lambda pair: (-pair[1], pair[0]))


def misplaced(ranking: Ranking, counts: Counter[Form]) -> float:
    """The mass that a distribution gives to other forms than people did. With no form, all."""
    total = counts.total()
    return 1 - fsum(min(share, counts[form] / total) for form, share in ranking if form in counts)


def ranked(model: Model, domain: Domain, request: Request = Request()) -> Ranking:  # noqa: B008
    """The distribution over the model's own candidates. It is empty if the search finds none."""
    return rank(model, domain, model.candidates(domain, request))
