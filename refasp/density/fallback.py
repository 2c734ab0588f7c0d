"""A form for a target that the model's search could not name."""

from refasp.density.construction import constructed
from refasp.density.ranking import Request
from refasp.domain.scene import Domain
from refasp.enumeration.models.shortest import Search
from refasp.logic.default import GENX
from refasp.logic.forms import Form
from refasp.reasoning.naming import obstacle
from refasp.support import deadline
from refasp.support.errors import LimitError
from refasp.support.progress import note

_LEAD = "the model's search found no form that refers"


def fallback(domain: Domain, request: Request, seconds: float) -> Form | str:
    """A shortest form, or failing that any form, or else the reason why there is none."""
    if request.logic != GENX:
        raise LimitError(_LEAD)
    if reason := unnameable(domain, request, seconds):
        return reason
    try:
        form = deadline.call(lambda: _shortest(domain, request), seconds)
    except deadline.DeadlineError:
        form = constructed(domain, request.without)
        if form is None or (request.bound and form.complexity > request.bound):
            raise
        note(f"{_LEAD}; this one was built, as no shortest was found within --search-limit")
        return form
    if form is None:
        return too_long(request)
    note(f"{_LEAD}; this is a shortest one")
    return form


def unnameable(domain: Domain, request: Request, seconds: float) -> str | None:
    hindrance = deadline.call(lambda: obstacle(domain, request.without), seconds)
    return str(hindrance) if hindrance else None


def too_long(request: Request) -> str:
    return f"no form up to complexity {request.bound} refers"


def _shortest(domain: Domain, request: Request) -> Form | None:
    search = Search(domain, request.without)
    return search.within(request.bound) if request.bound else search.one()
