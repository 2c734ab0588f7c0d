"""The forms that people are likely to use, with their probabilities."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial

from refasp.api.domains import DomainLike, as_domain
from refasp.api.logics import LogicLike, as_logic, as_problem
from refasp.api.models import ModelLike, as_model
from refasp.core.logic.forms import Form as Form
from refasp.core.logic.forms import in_logic
from refasp.core.logic.vocabulary import removed
from refasp.speakers.density.results import Generation as Generation
from refasp.speakers.density.results import Prediction as Prediction
from refasp.speakers.density.results import ScoreTerm as ScoreTerm
from refasp.speakers.density.settings import PROPOSERS as PROPOSERS
from refasp.speakers.density.settings import SHIPPED
from refasp.speakers.scope import check_domain, check_root
from refasp.support.errors import InputError
from refasp.support.limits import check_complexity
from refasp.support.quantities import check_whole
from refasp.support.wording import option

FALLBACK_SECONDS = 10.0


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
        own. The default is "genx" if that has seen all the domain's attributes and relations, and
        otherwise "general". A model applies to any logic that keeps the operators that it uses.
        With `exact`, a logic that "genx" does not apply to gets an untrained log-linear model.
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
        If the model cannot be read, the logic lacks one of its operators, an option does not suit
        it, or the target is not of objects in one scene.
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
    from refasp.speakers.density import predicting
    from refasp.speakers.density.choosing import ModelChooser

    _check_amounts(top, max_complexity, exact)
    language = as_logic(logic)
    check_root(language)
    names = removed(without, language)
    given = None if model is None else as_model(model, SHIPPED)
    chooser = ModelChooser(given and (given.name, given.file), language, exact, proposer)

    def generation(source: DomainLike) -> Generation:
        domain = as_domain(source)
        check_domain(domain)
        problem = as_problem(domain, language, names)
        name, chosen = chooser.model_for(domain)
        if exact and max_complexity:
            outcome = predicting.exact(chosen, problem, max_complexity, search_limit)
        else:
            outcome = predicting.searched(chosen, problem, max_complexity, search_limit)
        whole = [
            replace(each, form=in_logic(each.form, language, domain))
            for each in outcome.distribution
        ]
        if english:
            from refasp.language.realiser import Realiser

            whole = predicting.by_sentence(whole, Realiser(domain, language).say)
        return Generation(
            predictions=tuple(whole[:top]),
            distribution=tuple(whole),
            fallback=outcome.fallback,
            obstacle=outcome.obstacle,
            lost=outcome.lost,
            model=name,
            _reasons=cache(partial(chosen.reasons, problem)),
        )

    return generation


def observed_shares(source: str, logic: LogicLike = None) -> dict[Form, float]:
    """The share of people who used each form, if the source names a labelled scene of GenX.

    There are none in a logic that does not keep the operators of their labels.
    """
    if ":" not in source:  # reading labels takes a while to import
        return {}
    from refasp.speakers.corpora.sources import observed

    return observed(source, as_logic(logic))


def _check_amounts(top: int | None, max_complexity: int | None, exact: bool) -> None:
    check_whole("top", top, 0)
    check_whole("max_complexity", max_complexity, 1)
    if max_complexity is not None:
        check_complexity(max_complexity)
    elif exact:
        remedy = f"add one, such as {option('max_complexity', 7)}"
        raise InputError(f"{option('exact', True)} needs a bound", remedy)
