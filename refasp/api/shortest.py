"""The shortest forms that refer."""

from collections.abc import Iterable

from refasp.api.domains import DomainLike
from refasp.api.logics import LogicLike, as_problem
from refasp.logic.membership import Membership
from refasp.reasoning.naming import Obstacle as Obstacle
from refasp.reasoning.shortest import ENGINES as ENGINES
from refasp.reasoning.shortest import ShortestForms as ShortestForms
from refasp.reasoning.shortest import shortest
from refasp.support.limits import SEARCH_SECONDS, check_complexity


def shortest_forms(
    domain: DomainLike,
    *,
    all_forms: bool = False,
    max_complexity: int | None = None,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
    engine: str | None = None,
    search_limit: float = SEARCH_SECONDS,
) -> ShortestForms:
    """Find a referring form of the least complexity, or all of them.

    These are the forms of the first Z_j that is not empty. The time can grow exponentially with j.

    Parameters
    ----------
    domain : Domain, path or name
        The scene and its target.
    all_forms : bool
        Whether to find every shortest form, in order, and not just one.
    max_complexity : int, optional
        Look no further than this.
    without : str or iterable of str
        Operators to leave out.
    logic : Logic, path or name, optional
        The default is genx.
    engine : {"models", "forest", "wide"}, optional
        By default clingo searches a narrow domain under genx, for as long as it is quick. All
        else goes to the wide engine, which searches over values.
    search_limit : float
        Seconds after which to stop, and give the best form so far.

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
    >>> print(shortest_forms("twins").obstacle)
    the target cannot be named: no form tells b1, which is in it, from b2, which is not
    """
    if max_complexity is not None:
        check_complexity(max_complexity)
    scene, loaded, removed = as_problem(domain, logic, without)
    found = shortest(
        scene,
        removed,
        loaded,
        all_forms=all_forms,
        bound=max_complexity,
        engine=engine,
        seconds=search_limit,
    )
    z = Membership(scene, removed, loaded)
    for form in found:
        if form not in z:
            raise AssertionError(f"the {found.engine} engine gave {form}, which does not refer")
    return found
