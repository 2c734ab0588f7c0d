"""Listing Z."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from refasp.api.domains import DomainLike
from refasp.api.logics import LogicLike, as_problem
from refasp.support.errors import InputError
from refasp.support.limits import DEFAULT_BUDGET, Budget, check_complexity
from refasp.support.quantities import check_whole
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.api.listing import Listing


def enumerate_forms(
    domain: DomainLike,
    max_complexity: int,
    *,
    without: Iterable[str] = (),
    engine: str | None = None,
    logic: LogicLike = None,
    limit: int | None = None,
    shard: tuple[int, int] | None = None,
    irredundant: bool = False,
    rules: str | os.PathLike[str] | None = None,
    up_to_equivalence: bool = False,
    single_valued: bool = False,
    time_limit: float = DEFAULT_BUDGET.seconds,
    memory_limit: int = DEFAULT_BUDGET.megabytes,
) -> "Listing":
    """Every form that refers, up to a complexity, simplest first.

    A form refers if it has the root sort, is felicitous, and its value includes the target and
    no distractor. Their number grows about tenfold with each step of complexity.

    Parameters
    ----------
    domain : Domain, or anything that `load_domain` takes
    max_complexity : int
    without : iterable of str
        Operators to leave out.
    engine : {"forest", "models", "wide"}, optional
        By default, the quickest for the domain, the logic and the complexity.
    logic : Logic, or anything that `load_logic` takes
        By default, genx.
    limit : int, optional
        Stop after so many.
    shard : (int, int), optional
        (I, N) gives only the I-th of N equal slices, without making the others.
    irredundant : bool
        Only forms that no pruning leaves referring.
    rules : path, optional
        Only forms that pass these ASP constraints. Grounding them may take
        `time_limit` seconds and `memory_limit` MB.
    up_to_equivalence : bool
        A shortest form of each class that has one value in every domain, or with
        `single_valued` in every domain where no object has two values of an attribute.

    Returns
    -------
    Listing
        A lazy iterator over `Form`s.

    Examples
    --------
    >>> sorted(form.op for form in enumerate_forms("cubes", 4))
    ['a', 'every', 'the']
    >>> next(enumerate_forms("stack", 2, logic="alc")).tree
    ['some', 'on', ['top']]
    """
    from refasp.api.listing import Filters, Listing
    from refasp.questions.listing.engines import Enumerator

    check_complexity(max_complexity)
    check_whole("limit", limit, 0)
    problem = as_problem(domain, logic, without)
    if single_valued and not up_to_equivalence:
        cause = f"{option('single_valued')} is for {option('up_to_equivalence')}"
        raise InputError(cause, "leave it out")
    constrained = None
    if rules is not None:
        from refasp.readings.asp.models.constraints import ConstrainedSolver

        constrained = ConstrainedSolver(problem, os.fspath(rules), Budget(time_limit, memory_limit))
    enumerator = Enumerator(problem, engine, bound=max_complexity, constrained=constrained)
    filters = Filters(irredundant, rules is not None, up_to_equivalence, single_valued)
    if shard is not None:
        _check_shard(shard)
        if any(filters) or not enumerator.has_forest:
            cause = f"{option('shard')} needs a forest, and takes no filter"
            raise InputError(cause, "leave it out")
    return Listing(enumerator, max_complexity, limit, shard, filters)


def _check_shard(shard: tuple[int, int]) -> None:
    index, shards = shard
    check_whole("the shard", index, 1)
    check_whole("the number of shards", shards, index)
