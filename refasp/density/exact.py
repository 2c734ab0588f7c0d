"""Z as a list, for a model to normalise over."""

from collections.abc import Iterable, Iterator
from itertools import islice

from refasp.density.ranking import Request
from refasp.domain.scene import Domain
from refasp.logic.forms import Form
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_SCORED

# Where the user gave no bound, this many forms take a second or two to score.
MOST_UNASKED = 30_000


def all_of_z(domain: Domain, request: Request) -> list[Form]:
    forms: list[Form] = []
    for complexity, level in enumerate(_levels(domain, request), 1):
        forms += islice(level, MAX_SCORED + 1 - len(forms))
        if len(forms) > MAX_SCORED:
            cause = f"Z has more than {MAX_SCORED:,} forms, which is too many to score"
            raise LimitError(cause, f"-M {complexity - 1} would work")
    return forms


def simplest_of_z(domain: Domain, request: Request) -> list[Form]:
    """As many whole levels of Z as have MOST_UNASKED forms or fewer."""
    forms: list[Form] = []
    for level in _levels(domain, request):
        more = list(islice(level, MOST_UNASKED + 1 - len(forms)))
        if len(forms) + len(more) > MOST_UNASKED:
            break
        forms += more
    return forms


def has_twin(domain: Domain, classes: Iterable[frozenset[str]]) -> bool:
    """Whether a member of the target shares its class with a distractor, so that Z is empty."""
    allowed = domain.target | domain.unlabelled
    return any(block & domain.target and not block <= allowed for block in classes)


def _levels(domain: Domain, request: Request) -> Iterator[Iterator[Form]]:
    from refasp.enumeration.engines import Enumerator

    enumerator = Enumerator(domain, request.without, logic=request.logic)
    if has_twin(domain, enumerator.classes):  # the engines would find nothing too, but slowly
        return iter(())
    return map(enumerator.forms, range(1, (request.bound or 0) + 1))
