"""A form for a target that the model's search could not name, or the reason why there is none."""

from contextlib import suppress
from functools import partial

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.shortest.naming import obstacle
from refasp.questions.shortest.search import shortest
from refasp.questions.shortest.workload import is_small
from refasp.support import jobs
from refasp.support.errors import LimitError
from refasp.support.progress import note
from refasp.support.wording import option

_LEAD = "the model's search found no form that refers"
# Building a form is no search, so it gets a moment even when the search has used up its time.
_BUILDING_SECONDS = 5.0


def fallback(problem: Problem, bound: int | None, seconds: float) -> Form | str:
    """A shortest form, or at the limit the best so far."""
    late = f"{_LEAD}; this one was built, as no shortest was found within {option('search_limit')}"
    try:
        found = shortest(problem, bound=bound, seconds=seconds)
    except jobs.DeadlineError:
        if form := built(problem, bound):
            note(late)
            return form
        raise
    if not found.forms:
        return str(found.obstacle or _too_long(bound))
    note(f"{_LEAD}; this is a shortest one" if found.minimal else late)
    return found.forms[0]


def why_empty(problem: Problem, bound: int, seconds: float) -> str:
    """For a Z that is known to be empty: that no form at all refers, if that can be proved."""
    with suppress(LimitError):
        if found := jobs.call(partial(obstacle, problem), seconds, in_process=is_small(problem)):
            return str(found)
    return _too_long(bound)


def built(problem: Problem, bound: int | None) -> Form | None:
    """A form that is put together greedily, and so comes at once but may be long."""
    with suppress(LimitError):
        job = partial(_some_form, problem)
        form = jobs.call(job, _BUILDING_SECONDS, in_process=is_small(problem))
        if form and form.complexity <= (bound or form.complexity):
            return form
    return None


def _some_form(problem: Problem) -> Form | None:
    from refasp.readings.values.shortest import ValueSearch

    return ValueSearch(problem, classes_by_arity(problem)).some_form()


def _too_long(bound: int | None) -> str:
    return f"no form up to complexity {bound} refers"
