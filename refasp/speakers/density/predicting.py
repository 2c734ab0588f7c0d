"""From a model and a domain to predictions: the search, exact scoring and the fallback."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import fsum
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.speakers.density.exact import all_of_z, has_twin
from refasp.speakers.density.ranking import Model, by_score, distribution
from refasp.speakers.density.results import Prediction
from refasp.speakers.density.settings import GENERAL
from refasp.support.errors import InputError
from refasp.support.progress import note
from refasp.support.quantities import plural
from refasp.support.wording import option


class Predicted(NamedTuple):
    """The fields of a Generation that the model decides."""

    distribution: list[Prediction]
    fallback: bool = False
    obstacle: str | None = None
    lost: float | None = None


def searched(model: Model, problem: Problem, bound: int | None, seconds: float) -> Predicted:
    """The distribution over the forms that the model's search finds."""
    if ranking := [] if has_twin(problem) else distribution(model, problem, bound):
        return Predicted([Prediction(*pair) for pair in ranking])
    from refasp.speakers.density.fallback import fallback

    found = fallback(problem, bound, seconds)
    if isinstance(found, str):
        return Predicted([], obstacle=found)
    return Predicted([Prediction(found, 1.0)], fallback=True)


def exact(model: Model, problem: Problem, bound: int, seconds: float) -> Predicted:
    """The distribution over all of Z, and what the model's search would have missed."""
    from refasp.speakers.density.loglinear.model import LogLinear

    forms = all_of_z(problem, bound)
    if not forms:
        from refasp.speakers.density.fallback import why_empty

        return Predicted([], obstacle=why_empty(problem, bound, seconds))
    scores = model.scores(problem, forms)
    _report_unscored(int(np.isinf(scores).sum()), len(forms))
    ranking = by_score(forms, scores)
    if isinstance(model, LogLinear):  # it has no search that could miss a form
        return Predicted([Prediction(*pair, pruned=False) for pair in ranking], lost=0.0)
    found = set(model.candidates(problem, bound))
    lost = fsum(probability for form, probability in ranking if form not in found)
    kept = f"the search finds {len(found):,} of the {plural(len(ranking), 'form')} of Z"
    note(f"{kept}; pruning lost {lost:.4g} of the probability")
    predictions = [Prediction(*pair, pruned=pair[0] not in found) for pair in ranking]
    return Predicted(predictions, lost=lost)


def _report_unscored(unscored: int, total: int) -> None:
    cause = "use an operator or a converse that the model has no weights for"
    if unscored == total:
        raise InputError(f"all the forms of Z {cause}", f"use {option('model', GENERAL)}")
    if unscored:
        note(f"{unscored:,} of the {total:,} forms of Z {cause}, so their probability is 0")


def by_sentence(predictions: Iterable[Prediction], say: Callable[[Form], str]) -> list[Prediction]:
    """One prediction for each sentence, under its likeliest form, with the probability of all."""
    groups: dict[str, list[Prediction]] = {}
    for each in predictions:
        groups.setdefault(say(each.form), []).append(each)
    merged = [
        replace(
            group[0],
            probability=fsum(each.probability for each in group),
            sentence=sentence,
            alike=tuple(each.form for each in group[1:]),
            pruned=group[0].pruned and all(each.pruned for each in group),
        )
        for sentence, group in groups.items()
    ]
    return sorted(merged, key=lambda each: -each.probability)
