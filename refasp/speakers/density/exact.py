"""Z as a list, for a model to normalise over."""

from collections.abc import Iterable
from itertools import chain, islice

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_SCORED
from refasp.support.wording import option

# Where the user gave no bound, this many forms take a second or two to score.
MOST_UNASKED = 20_000


def all_of_z(problem: Problem, bound: int) -> list[Form]:
    forms, reached = _whole_levels(problem, bound, MAX_SCORED)
    if reached != bound:
        cause = f"Z has more than {MAX_SCORED:,} forms, which is too many to score"
        raise LimitError(cause, f"{option('max_complexity', reached)} would work")
    return list(forms)


def simplest_of_z(problem: Problem, bound: int) -> list[Form]:
    """As many whole levels of Z as have MOST_UNASKED forms or fewer."""
    return list(_whole_levels(problem, bound, MOST_UNASKED)[0])


def has_twin(problem: Problem) -> bool:
    """Whether a member of the target shares its class with a distractor, so that Z is empty."""
    target, unlabelled = problem.domain.target, problem.domain.unlabelled
    return any(block & target and block - target - unlabelled for block in classes(problem))


def _whole_levels(problem: Problem, bound: int, room: int) -> tuple[Iterable[Form], int]:
    """The simplest levels that there is room for, and the complexity that they reach."""
    from refasp.questions.listing.engines import Enumerator

    levels: list[Iterable[Form]] = []
    enumerator = Enumerator(problem, bound=bound)
    if has_twin(problem):  # the engines would find nothing too, but slowly
        return (), bound
    for complexity in range(1, bound + 1):
        if enumerator.has_forest:  # which is counted without being listed
            packed = enumerator.packed(complexity)
            level: Iterable[Form] = packed.forms()
            room -= packed.total
        else:
            level = listed = list(islice(enumerator.forms(complexity), room + 1))
            room -= len(listed)
        if room < 0:
            break
        levels.append(level)
    return chain.from_iterable(levels), len(levels)
