"""The shortest forms that refer."""

import os
from collections.abc import Iterable
from dataclasses import replace

from refasp.api.domains import DomainLike
from refasp.api.logics import LogicLike, as_problem
from refasp.core.logic.forms import in_logic
from refasp.core.problem import Problem
from refasp.questions.shortest.naming import Obstacle as Obstacle
from refasp.questions.shortest.search import ENGINES as ENGINES
from refasp.questions.shortest.search import ShortestForms as ShortestForms
from refasp.questions.shortest.search import doing_well as doing_well
from refasp.questions.shortest.search import shortest
from refasp.support import files
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import SEARCH_SECONDS, check_complexity
from refasp.support.progress import note
from refasp.support.wording import option


def shortest_forms(
    domain: DomainLike,
    *,
    all_forms: bool = False,
    max_complexity: int | None = None,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
    engine: str | None = None,
    search_limit: float = SEARCH_SECONDS,
    certificate: str | os.PathLike[str] | None = None,
    errors: int = 0,
) -> ShortestForms:
    """Find a referring form of the least complexity, or all of them.

    These are the forms of the first Z_j that is not empty. The time can grow exponentially with j.

    Parameters
    ----------
    domain : Domain, path or name
        The scenes and the target.
    all_forms : bool
        Whether to find every shortest form, in order, and not just one.
    max_complexity : int, optional
        Look no further than this.
    without : str or iterable of str
        Operators to leave out.
    logic : Logic, path or name, optional
        The default is genx.
    engine : {"models", "forest", "wide"}, optional
        The default is the wide engine, which searches over values. The other two are clingo's.
    search_limit : float
        Seconds after which to stop, and give the best form so far.
    certificate : str or path, optional
        Write a proof here that the first form refers and that nothing simpler does, once the
        standalone checker has confirmed it. If that cannot be done, `uncertified` says why.
    errors : int
        Find instead a shortest felicitous form that gets at most so many labelled points wrong.

    Returns
    -------
    ShortestForms
        Iterate over it for the forms, each of which the evaluator has checked. Unless it is
        `minimal`, a shorter form may refer, but none below its `lower_bound`. It is empty if no
        form refers up to `max_complexity`, or at all: its `obstacle` then says why.

    Raises
    ------
    LimitError
        If the search stops before it has any form, or a proof that there is none.

    Examples
    --------
    >>> found = shortest_forms("cubes", logic="alc")
    >>> found.complexity, found.minimal
    (3, True)
    >>> list(found)
    [Form(['and', ['is', 'color', 'red'], ['is', 'shape', 'cube']])]
    >>> obstacle = shortest_forms("twins").obstacle
    >>> obstacle.inside, obstacle.outside, obstacle.forced_errors
    ('b1', 'b2', 1)
    """
    if max_complexity is not None:
        check_complexity(max_complexity)
    if type(errors) is not int or errors < 0:
        raise InputError(f"{option('errors', errors)} is no number of errors", "give 0 or more")
    with files.writing(certificate):
        problem = as_problem(domain, logic, without)
        found = shortest(
            problem,
            all_forms=all_forms,
            bound=max_complexity,
            engine=engine,
            seconds=search_limit,
            errors=errors,
        )
        forms = tuple(in_logic(form, problem.logic, problem.domain) for form in found)
        found = replace(found, forms=forms)
        return (
            found
            if certificate is None
            else _certified(found, problem, errors, os.fspath(certificate))
        )


def _certified(found: ShortestForms, problem: Problem, errors: int, path: str) -> ShortestForms:
    from refasp.api.certificates import certify_shortest

    if not found.minimal:
        return replace(found, uncertified="no form is known to be shortest")
    domain, logic, without = problem.domain, problem.logic, problem.without
    try:
        proof = certify_shortest(
            domain, found.forms[0], errors=errors, output=path, without=without, logic=logic
        )
    except LimitError as error:
        return replace(found, uncertified=f"{error.cause}; {error.remedy}")
    if not proof.confirmed:
        raise AssertionError(
            f"the checker rejects the {found.engine} engine's form: {proof.reason}"
        )
    note(f"wrote {path}, which the standalone checker confirms")
    return found
