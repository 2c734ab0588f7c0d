"""The front: for each complexity, the fewest errors that any form makes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.fits.errors import Fit, Judge
from refasp.questions.stops import limit_text
from refasp.support import jobs
from refasp.support.errors import LimitError

# The evaluator checks each form that is given out, so that waits until the work has grown so much.
_GROWTH = 1.1


@dataclass(frozen=True)
class Front:
    """No form up to the complexity `proved` is better than the `fits` that are optimal.

    The `floor` is None until the classes are known. It is `stopped` if a limit cut it short.
    """

    fits: tuple[Fit, ...] = ()
    proved: int = 0
    floor: int | None = None
    is_finished: bool = False
    stopped: str | None = None


def best_front(
    problem: Problem,
    bound: int | None,
    seconds: float,
    on_optimal: Callable[[Fit], object],
    *,
    in_process: bool,
) -> Front:
    """At a limit, what there is so far. Each optimal fit is also given out as it is proved."""
    front, given = Front(), 0
    try:
        for front in jobs.stream(partial(fronts, problem, bound), seconds, in_process=in_process):
            optimal = [each for each in front.fits if each.optimal]
            for each in optimal[given:]:
                on_optimal(each)
            given = len(optimal)
    except LimitError as error:
        return front if front.is_finished else replace(front, stopped=limit_text(error))
    return front


def fronts(problem: Problem, bound: int | None, most_errors: int | None = None) -> Iterator[Front]:
    """Better and better fronts, with no time limit. Unless the last is finished, LimitError.

    With `most_errors`, it has only forms that make no more, and ends at its first optimal one.
    """
    from refasp.readings.values.bank import Bank
    from refasp.readings.values.compiled import compiled
    from refasp.readings.values.fitting.front import FrontSearch
    from refasp.readings.values.fitting.labels import ClassLabels

    logic, judge = compiled(problem, classes_by_arity(problem)), Judge(problem)
    labels = ClassLabels.of(logic.world.root_space, judge.target, judge.distractors)
    search, judged = FrontSearch(logic, Bank(), labels, bound, most_errors), cache(judge.fit)

    def front() -> Front:
        optimal = (judged(*each, True) for each in search.optimal)
        further = (judged(*each, False) for each in search.further())
        return Front((*optimal, *further), search.proved, labels.floor, search.is_finished)

    proved, work = -1, 0
    for _ in search.steps():
        if search.proved > proved or search.work > _GROWTH * work:
            proved, work = search.proved, search.work
            yield front()
    yield front()
    if search.limit:
        raise search.limit
