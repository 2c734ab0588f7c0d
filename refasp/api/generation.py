"""The forms that people are likely to use, with their probabilities."""

import os
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, TypeAlias

from refasp.api.domains import Domain, DomainLike, as_domain
from refasp.density.results import Generation as Generation
from refasp.density.results import Prediction as Prediction
from refasp.density.results import Reason as Reason
from refasp.logic.forms import Form as Form
from refasp.logic.vocabulary import removed
from refasp.notation.printers import printer
from refasp.support.errors import InputError
from refasp.support.limits import check_complexity

if TYPE_CHECKING:
    from refasp.density.ranking import Model

# The name of a shipped model, or a path.
ModelLike: TypeAlias = str | os.PathLike[str]

PROPOSERS = ("clingo", "numpy")
FALLBACK_SECONDS = 10.0


def generate(
    domain: DomainLike,
    *,
    model: ModelLike | None = None,
    top: int | None = None,
    max_complexity: int | None = None,
    exact: bool = False,
    english: bool = False,
    without: Iterable[str] = (),
    proposer: str | None = None,
    search_limit: float = FALLBACK_SECONDS,
) -> Generation:
    """The probability that a person would use each form that refers.

    A model scores the forms that its search finds, and P(form) is proportional to the
    exponential of the score. Every form refers, but the list is not all of Z unless `exact`.
    If the search finds none, the result is one shortest form, marked as a `fallback`.

    Parameters
    ----------
    domain : Domain, path or dict
    model : str or path, optional
        "genx" (the default), "rerank", or a file that `train` wrote.
    top : int, optional
        Keep so many predictions. Their probabilities are not renormalised.
    max_complexity : int, optional
        The greatest complexity. By default it is the model's own.
    exact : bool
        Normalise over all of Z up to `max_complexity`, which may have a million forms.
    english : bool
        Give one prediction for each sentence, adding up the forms that read alike.
    without : iterable of str
        Operators to leave out.
    proposer : {"clingo", "numpy"}, optional
        What proposes each level of a `genx` model's beam. The results are the same.
    search_limit : float
        Seconds to spend on the fallback.

    Returns
    -------
    Generation
        It is empty, and has an `obstacle`, if no form refers.

    Raises
    ------
    InputError
        If the model cannot be read, or an option does not suit it.
    LimitError
        If Z is too large to score, or the fallback finds nothing in time.

    Examples
    --------
    >>> result = generate("cubes", top=1)
    >>> result[0].form.tree, round(result[0].probability, 2)
    (['the', ['and', ['is', 'color', 'red'], ['is', 'shape', 'cube']]], 0.63)
    """
    prepared = generator(
        model=model,
        top=top,
        max_complexity=max_complexity,
        exact=exact,
        english=english,
        without=without,
        proposer=proposer,
        search_limit=search_limit,
    )
    return prepared(as_domain(domain))


def generator(
    *,
    model: ModelLike | None,
    top: int | None,
    max_complexity: int | None,
    exact: bool,
    english: bool,
    without: Iterable[str],
    proposer: str | None,
    search_limit: float,
) -> Callable[[Domain], Generation]:
    """`generate` for many domains, with the options checked and the model read only once."""
    from refasp.density import predicting
    from refasp.density.ranking import Request

    _check_amounts(top, max_complexity, exact)
    request = Request(removed(without), max_complexity, proposer or "clingo")
    chosen = _model(model, proposer)
    predict = predicting.exact if exact else predicting.searched

    def generation(domain: Domain) -> Generation:
        outcome = predict(chosen, domain, request, search_limit)
        whole = outcome.distribution
        if english:
            from refasp.language.realiser import Realiser

            whole = predicting.by_sentence(whole, Realiser(domain).say)
        return Generation(
            predictions=tuple(whole[:top]),
            distribution=tuple(whole),
            fallback=outcome.fallback,
            obstacle=outcome.obstacle,
            lost=outcome.lost,
            _show=printer("text", domain).show,
            _reasons=cache(partial(chosen.reasons, domain)),
        )

    return generation


def observed_shares(source: str) -> dict[Form, float]:
    """The share of people who used each form, if the source names a labelled scene of GenX."""
    from refasp.corpora.sources import observed

    return observed(source)


def _check_amounts(top: int | None, max_complexity: int | None, exact: bool) -> None:
    if top is not None and top < 0:
        raise InputError(f"top is {top}", "ask for 0 or more")
    if max_complexity is not None:
        check_complexity(max_complexity)
    elif exact:
        raise InputError("--exact needs a bound", "add -M N, such as -M 7")


def _model(source: ModelLike | None, proposer: str | None) -> "Model":
    from refasp.density import models
    from refasp.density.genx.model import Genx

    model = models.load(models.DEFAULT if source is None else os.fspath(source))
    if proposer and proposer not in PROPOSERS:
        raise InputError(f"there is no proposer {proposer!r}", f"choose {' or '.join(PROPOSERS)}")
    if proposer and not isinstance(model, Genx):
        raise InputError("--proposer is for genx models", "leave it out")
    return model
