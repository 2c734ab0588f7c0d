"""From a model and a domain to predictions: the search, exact scoring and the fallback."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import fsum
from typing import NamedTuple

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.speakers.density.exact import all_of_z, has_twin
from refasp.speakers.density.ranking import Model, Request, rank, ranked
from refasp.speakers.density.results import Prediction
from refasp.support.progress import note
from refasp.support.quantities import plural


class Outcome(NamedTuple):
    """The fields of a Generation that the model decides."""

    distribution: list[Prediction]
    fallback: bool = False
    obstacle: str | None = None
    lost: float | None = None


def searched(model: Model, domain: Domain, request: Request, seconds: float) -> Outcome:
    """The distribution over the forms that the model's search finds."""
    is_empty = has_twin(domain, classes(Problem(domain, request.logic, request.without)))
    if ranking := [] if is_empty else ranked(model, domain, request):
        return Outcome([Prediction(*pair) for pair in ranking])
    from refasp.speakers.density.fallback import fallback

    found = fallback(domain, request, seconds)
    if isinstance(found, str):
        return Outcome([], obstacle=found)
    return Outcome([Prediction(found, 1.0)], fallback=True)


def exact(model: Model, domain: Domain, request: Request, seconds: float) -> Outcome:
    """The distribution over all of Z, and what the model's search would have missed."""
    from refasp.speakers.density.loglinear.model import LogLinear

    ranking = rank(model, domain, all_of_z(domain, request))
    if not ranking:
        from refasp.speakers.density.fallback import why_empty

        return Outcome([], obstacle=why_empty(domain, request, seconds))
    if isinstance(model, LogLinear):  # it has no search that could miss a form
        return Outcome([Prediction(*pair, pruned=False) for pair in ranking], lost=0.0)
    found = set(model.candidates(domain, request))
    lost = fsum(probability for form, probability in ranking if form not in found)
    kept = f"the search finds {len(found):,} of the {plural(len(ranking), 'form')} of Z"
    note(f"{kept}; pruning lost {lost:.4g} of the probability")
    predictions = [Prediction(*pair, pruned=pair[0] not in found) for pair in ranking]
    return Outcome(predictions, lost=lost)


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
