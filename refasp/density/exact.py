"""All of Z, for a model to normalise over."""

from itertools import islice

from refasp.density.ranking import Request
from refasp.domain.scene import Domain
from refasp.logic.forms import Form
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_SCORED


def all_of_z(domain: Domain, request: Request) -> list[Form]:
    from refasp.enumeration.engines import Enumerator

    enumerator, forms = Enumerator(domain, request.without), list[Form]()
    for complexity in range(1, (request.bound or 0) + 1):
        forms += islice(enumerator.forms(complexity), MAX_SCORED + 1 - len(forms))
        if len(forms) > MAX_SCORED:
            cause = f"Z has more than {MAX_SCORED:,} forms, which is too many to score"
            raise LimitError(cause, f"-M {complexity - 1} would work")
    return forms
