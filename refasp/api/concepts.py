"""Learning a concept from labels, by exact Bayesian inference over every form."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np

from refasp.api.domains import DomainLike, FilePath, as_domain
from refasp.api.logics import Logic, LogicLike, as_problem
from refasp.core.domain.points import point_text, value_json, value_text
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form, in_logic
from refasp.questions.beliefs.learning import Learner
from refasp.questions.beliefs.logarithms import Probability as Probability
from refasp.questions.beliefs.logarithms import log_sum, probability
from refasp.questions.beliefs.prior import Prior
from refasp.readings.counter.whole import default_bound
from refasp.report import belief_plots, figures
from refasp.support.errors import InputError
from refasp.support.notebook import html_table
from refasp.support.quantities import check_whole
from refasp.support.wording import option

NOISE = 0.05


class Hypothesis(NamedTuple):
    """A `value`, with the posterior `probability` of all its forms, and a shortest `form` of them.

    `errors` counts the labelled points that it gets wrong.
    """

    value: frozenset[Point]
    probability: Probability
    errors: int
    form: Form


class PointPrediction(NamedTuple):
    """The `probability` that a point is in the value. Its `label` is None if it has none."""

    point: Point
    probability: Probability
    label: bool | None


@dataclass(frozen=True)
class Learning:
    """What a learner believes. Iterate it for each `Hypothesis`, most probable first.

    `log_evidence` is the natural logarithm of the probability of the labels, over all forms up to
    `max_complexity`. `predictions` has a `PointPrediction` for each point, if they were asked for.
    A probability that is too small for a float is a `decimal.Decimal`.
    """

    logic: Logic
    max_complexity: int
    log_evidence: float
    predictions: tuple[PointPrediction, ...]
    _learner: Learner = field(repr=False)
    _top: int | None = field(repr=False)

    def __iter__(self) -> Iterator[Hypothesis]:
        learner, problem = self._learner, self._learner.prior.problem
        for row in learner.ranked_rows[: self._top]:
            form = in_logic(self._shortest[row], problem.logic, problem.domain)
            chance = probability(learner.posterior[row])
            yield Hypothesis(learner.prior.points(row), chance, int(learner.errors[row]), form)

    def __len__(self) -> int:
        return len(self._learner.ranked_rows[: self._top])

    @cached_property
    def _shortest(self) -> dict[int, Form]:
        from refasp.questions.beliefs.witnesses import shortest_forms

        return shortest_forms(self._learner.prior, self._learner.ranked_rows[: self._top])

    def records(self) -> list[dict[str, Any]]:
        """A row for each prediction if there are any, and else for each hypothesis."""
        if self.predictions:
            return [each._asdict() for each in self.predictions]
        domain = self._learner.prior.problem.domain
        return [
            each._asdict()
            | {"value": value_json(each.value, domain, domain.target_arity), "form": str(each.form)}
            | {"complexity": each.form.complexity}
            for each in self
        ]

    def _repr_html_(self) -> str:
        caption = f"log evidence {self.log_evidence:.6f}, up to complexity {self.max_complexity}"
        if self.predictions:
            points = ((point_text(x), f"{p:.6g}", label) for x, p, label in self.predictions)
            return html_table(PointPrediction._fields, points, caption)
        domain = self._learner.prior.problem.domain
        rows = (
            (value_text(value, domain, domain.target_arity), f"{chance:.6g}", errors, form)
            for value, chance, errors, form in self
        )
        return html_table(Hypothesis._fields, rows, caption)


@dataclass(frozen=True)
class EvidenceComparison:
    """A `Learning` for each logic, in the order given.

    `probabilities` has the posterior of each logic, if all were equally probable beforehand.
    """

    learnings: tuple[Learning, ...]
    probabilities: tuple[Probability, ...]

    def __iter__(self) -> Iterator[Learning]:
        return iter(self.learnings)

    def records(self) -> list[dict[str, Any]]:
        return [
            {"logic": each.logic.name, "log_evidence": each.log_evidence, "probability": chance}
            for each, chance in zip(self.learnings, self.probabilities, strict=True)
        ]

    def _repr_html_(self) -> str:
        rows = self.records()
        return html_table(list(rows[0]), (list(row.values()) for row in rows))


@overload
def learn(
    domain: DomainLike, max_complexity: int | None = ..., *, logic: LogicLike = ..., **options: Any
) -> Learning: ...
@overload
def learn(
    domain: DomainLike,
    max_complexity: int | None = ...,
    *,
    logic: list[LogicLike] | tuple[LogicLike, ...],
    **options: Any,
) -> EvidenceComparison: ...
def learn(  # type: ignore[misc]
    domain: DomainLike,
    max_complexity: int | None = None,
    *,
    logic: LogicLike | Sequence[LogicLike] = None,
    noise: float = NOISE,
    top: int | None = None,
    predict: bool = False,
    online: bool = False,
    without: str | Iterable[str] = (),
    plot: FilePath | None = None,
) -> Learning | EvidenceComparison:
    """The posterior over values, given the domain's labels. Nothing is sampled.

    Each label is taken to have been flipped with probability `noise`. So a form's posterior is in
    proportion to its prior × noise^errors × (1 − noise)^(labelled − errors).

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
        Its target and its distractors are the labelled points.
    max_complexity : int, optional
        The default is the greatest that a fixed amount of work reaches, and at most 20.
    logic : Logic, name or path, or a list of them, optional
        Its weights give the prior. With none, complexity j gets a share in proportion to 2^-j.
    noise : float, default 0.05
        At least 0, and less than 1.
    top : int, optional
        Keep only so many hypotheses. Their probabilities are not renormalised.
    predict : bool, default False
        Give each point's probability of being in the value.
    online : bool, default False
        Predict each scene from the labels of the scenes before it alone. It implies `predict`.
    without : names, optional
        Operators to leave out.
    plot : str or path, optional
        A .png, .svg or .pdf file, for the learning curve: the mean probability of the right
        label in each scene, predicted online.

    Returns
    -------
    Learning
        Or for a list of logics an `EvidenceComparison`, with one bound for them all.

    Raises
    ------
    InputError
        If there is no noise, and no form fits the labels.
    LimitError
        If the bound is too great for the domain. It names one that would work.

    Examples
    --------
    >>> from refasp import load_domain
    >>> cubes = load_domain("cubes", distractors=["o3"])
    >>> best, *_ = learn(cubes, 1, logic="boolean", noise=0.1)
    >>> sorted(best.value), round(best.probability, 6)
    (['o1', 'o2'], 0.89011)
    """
    if not 0 <= noise < 1:
        raise InputError(f"the noise is {noise!r}", "give a probability from 0, and less than 1")
    if 0 < noise < sys.float_info.min:
        raise InputError(
            f"the noise {noise!r} is too small to hold exactly", "give 0, or a greater one"
        )
    check_whole("top", top, 0)
    if plot is not None:
        figures.check_path(os.fspath(plot))
    is_list = isinstance(logic, list | tuple)
    logics: Any = logic if is_list else [logic]
    if not logics:
        raise InputError("the list of logics is empty", f"give at least one {option('logic')}")
    scene, names = as_domain(domain), without if isinstance(without, str) else tuple(without)
    problems = [as_problem(scene, each, names) for each in logics]
    bound = min(map(default_bound, problems)) if max_complexity is None else max_complexity
    learners = [Learner(Prior(problem, bound), float(noise)) for problem in problems]
    if plot is not None:
        curves = [(each.prior.problem.logic.name, each.learning_curve()) for each in learners]
        belief_plots.learning_curves(os.fspath(plot), curves)
    learnings = [_learning(each, top, predict, online) for each in learners]
    if not is_list:
        return learnings[0]
    evidence = np.array([each.log_evidence for each in learnings])
    return EvidenceComparison(
        tuple(learnings), tuple(map(probability, evidence - log_sum(evidence)))
    )


def _learning(learner: Learner, top: int | None, predict: bool, online: bool) -> Learning:
    logs = learner.online_predictions() if online else learner.predictions() if predict else ()
    predictions = tuple(PointPrediction(x, probability(log), learner.label(x)) for x, log in logs)
    prior = learner.prior
    return Learning(
        prior.problem.logic, prior.bound, learner.log_evidence, predictions, learner, top
    )
