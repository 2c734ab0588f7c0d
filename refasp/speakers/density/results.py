"""What `generate` returns. Reading this loads no numpy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from typing import NamedTuple

from refasp.core.logic.forms import Form
from refasp.support.notebook import html_table


class ScoreTerm(NamedTuple):
    """A feature of a form. The form's score is the sum of value × weight."""

    feature: str
    value: float
    weight: float


@dataclass(frozen=True, slots=True)
class Prediction:
    """A form, and the probability that a person would use it.

    In English it has a `sentence`, and its probability includes that of the less likely forms
    that read `alike`. After exact scoring, `pruned` says whether the model's search misses it.
    """

    form: Form
    probability: float
    sentence: str | None = None
    alike: tuple[Form, ...] = ()
    pruned: bool | None = None


@dataclass(frozen=True)
class Generation:
    """A distribution over forms that refer. Iterate or index it for the top predictions.

    `predictions` are those asked for, most probable first, out of the whole `distribution`.
    Both are empty if no form refers, and `obstacle` then says why. With `fallback`, the model's
    search found nothing, and the one form comes from elsewhere. After exact scoring, `lost`
    is the probability of the forms that the model's search misses. `model` names the model.
    """

    predictions: tuple[Prediction, ...]
    distribution: tuple[Prediction, ...] = field(repr=False)
    fallback: bool
    obstacle: str | None
    lost: float | None
    model: str
    _reasons: Callable[[Form], list[ScoreTerm]] = field(repr=False, compare=False)

    def __iter__(self) -> Iterator[Prediction]:
        return iter(self.predictions)

    def __len__(self) -> int:
        return len(self.predictions)

    def __getitem__(self, index: int) -> Prediction:
        return self.predictions[index]

    def sample(self, n: int, *, seed: int = 0) -> Iterator[Prediction]:
        """Independent draws from the whole distribution. An empty one gives none."""
        random = Random(seed)
        totals = list(accumulate(each.probability for each in self.distribution))
        for _ in range(n if totals else 0):
            yield from random.choices(self.distribution, cum_weights=totals)

    def reasons(self, form: Form) -> tuple[ScoreTerm, ...]:
        """The features behind a form's score, weightiest first."""
        weighted = (each for each in self._reasons(form) if each.weight)
        return tuple(
            sorted(weighted, key=lambda each: (-abs(each.value * each.weight), each.feature))
        )

    def _repr_html_(self) -> str:
        rows = ((each.sentence or str(each.form), f"{each.probability:.3g}") for each in self)
        caption = "the model found no form; this one is a fallback" if self.fallback else ""
        return html_table(("description", "probability"), rows, self.obstacle or caption)
