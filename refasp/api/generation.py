"""The forms that people are likely to use, with their probabilities."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING

from refasp.api.domains import DomainLike
from refasp.api.logics import GENX, Logic, LogicLike, as_logic, as_problem
from refasp.api.models import ModelLike, as_model
from refasp.core.logic.forms import Form as Form
from refasp.core.logic.vocabulary import removed
from refasp.core.notation.printers import printer
from refasp.speakers.density.results import Generation as Generation
from refasp.speakers.density.results import Prediction as Prediction
from refasp.speakers.density.results import Reason as Reason
from refasp.speakers.density.settings import GENERAL
from refasp.support.errors import InputError
from refasp.support.limits import check_complexity
from refasp.support.names import shown
from refasp.support.progress import note
from refasp.support.quantities import check_whole

if TYPE_CHECKING:
    from refasp.speakers.density.ranking import Model

PROPOSERS = ("clingo", "numpy")
FALLBACK_SECONDS = 10.0

_MOST_NAMED = 3


def generate(
    domain: DomainLike,
    *,
    model: ModelLike | None = None,
    logic: LogicLike = None,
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
    model : str, path or TrainedModel, optional
        "genx", "rerank", "general", or one that `train` made. "general" suits domains of your
        own. The default is "genx". In another logic it is an untrained log-linear model, which
        needs `exact`; without that, in natural, it is "general".
    logic : Logic, str or path, optional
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
        If the model cannot be read, is for another logic, or an option does not suit it.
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
        logic=logic,
        top=top,
        max_complexity=max_complexity,
        exact=exact,
        english=english,
        without=without,
        proposer=proposer,
        search_limit=search_limit,
    )
    return prepared(domain)


def generator(
    *,
    model: ModelLike | None,
    logic: LogicLike,
    top: int | None,
    max_complexity: int | None,
    exact: bool,
    english: bool,
    without: Iterable[str],
    proposer: str | None,
    search_limit: float,
) -> Callable[[DomainLike], Generation]:
    """`generate` for many domains, with the options checked and the model read only once."""
    from refasp.speakers.density import models, predicting
    from refasp.speakers.density.ranking import Request

    _check_amounts(top, max_complexity, exact)
    language = as_logic(logic)
    request = Request(removed(without, language), max_complexity, proposer or "clingo", language)
    chosen = _default_model(language, exact) if model is None else _given_model(model, language)
    _check_proposer(proposer, chosen)
    predict = predicting.exact if exact else predicting.searched
    note_once = cache(note)

    def generation(given: DomainLike) -> Generation:
        domain = as_problem(given, language).domain
        if strange := models.strange_words(chosen, domain):
            note_once(_advice(strange))
        outcome = predict(chosen, domain, request, search_limit)
        whole = outcome.distribution
        if english:
            from refasp.language.realiser import Realiser

            whole = predicting.by_sentence(whole, Realiser(domain, language).say)
        return Generation(
            predictions=tuple(whole[:top]),
            distribution=tuple(whole),
            fallback=outcome.fallback,
            obstacle=outcome.obstacle,
            lost=outcome.lost,
            _show=printer("text", domain, language).show,
            _reasons=cache(partial(chosen.reasons, domain)),
        )

    return generation


def observed_shares(source: str) -> dict[Form, float]:
    """The share of people who used each form, if the source names a labelled scene of GenX."""
    if ":" not in source:  # reading labels takes a while to import
        return {}
    from refasp.speakers.corpora.sources import observed

    return observed(source)


def _check_amounts(top: int | None, max_complexity: int | None, exact: bool) -> None:
    check_whole("top", top, 0)
    check_whole("max_complexity", max_complexity, 1)
    if max_complexity is not None:
        check_complexity(max_complexity)
    elif exact:
        raise InputError("--exact needs a bound", "add -M N, such as -M 7")


def _given_model(source: ModelLike, logic: Logic) -> "Model":
    from refasp.speakers.density import models

    named = as_model(source, models.SHIPPED)
    return models.decode(named.file, named.name, logic)


def _default_model(logic: Logic, exact: bool) -> "Model":
    from refasp.speakers.density import models

    if logic == GENX:
        return models.load()
    if exact:
        from refasp.speakers.density.loglinear.model import LogLinear

        note(f"no model was given for {logic.name}, so the weights are untrained")
        return LogLinear.untrained(logic)
    if models.is_natural(logic):
        note(f"no model was given for {logic.name}, so it is {GENERAL}")
        return models.load(GENERAL, logic)
    cause = f"no shipped model can search {logic.name}"
    raise InputError(cause, "add --exact -M N to score all of Z, or give a trained --model")


def _check_proposer(proposer: str | None, model: "Model") -> None:
    from refasp.speakers.density.genx.model import Genx

    if proposer and proposer not in PROPOSERS:
        raise InputError(f"there is no proposer {proposer!r}", f"choose {' or '.join(PROPOSERS)}")
    if proposer and not isinstance(model, Genx):
        raise InputError("--proposer is for genx models", "leave it out")


def _advice(strange: list[str]) -> str:
    names = ", ".join(map(shown, strange[:_MOST_NAMED]))
    more = f" and {len(strange) - _MOST_NAMED:,} more" if len(strange) > _MOST_NAMED else ""
    return f"the model has not seen {names}{more}; --model {GENERAL} is made for such domains"
