"""A form for a target that the model's search could not name, or the reason why there is none."""

from contextlib import suppress

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.shortest.naming import obstacle
from refasp.questions.shortest.search import shortest
from refasp.speakers.density.ranking import Request
from refasp.support import jobs
from refasp.support.errors import LimitError
from refasp.support.progress import note

_LEAD = "the model's search found no form that refers"
_BUILT = f"{_LEAD}; this one was built, as no shortest was found within --search-limit"
# Building a form is no search, so it gets a moment even when the search has used up its time.
_BUILDING_SECONDS = 5.0


def fallback(domain: Domain, request: Request, seconds: float) -> Form | str:
    """A shortest form, or at the limit the best so far."""
    try:
        found = shortest(
            Problem(domain, request.logic, request.without), bound=request.bound, seconds=seconds
        )
    except jobs.DeadlineError:
        if form := built(domain, request):
            note(_BUILT)
            return form
        raise
    if not found.forms:
        return str(found.obstacle) if found.obstacle else _too_long(request)
    note(f"{_LEAD}; this is a shortest one" if found.minimal else _BUILT)
    return found.forms[0]


def why_empty(domain: Domain, request: Request, seconds: float) -> str:
    """For a Z that is known to be empty: that no form at all refers, if that can be proved."""
    with suppress(LimitError):
        if found := jobs.call(
            lambda: obstacle(Problem(domain, request.logic, request.without)), seconds
        ):
            return str(found)
    return _too_long(request)


def _too_long(request: Request) -> str:
    return f"no form up to complexity {request.bound} refers"


def built(domain: Domain, request: Request) -> Form | None:
    """A form that is put together greedily, and so comes at once but may be long."""
    from refasp.readings.values.shortest import ValueSearch

    def build() -> Form | None:
        blocks = classes(Problem(domain, request.logic, request.without))
        return ValueSearch(Problem(domain, request.logic, request.without), blocks).some_form()

    with suppress(LimitError):
        form = jobs.call(build, _BUILDING_SECONDS)
        if form and form.complexity <= (request.bound or form.complexity):
            return form
    return None
