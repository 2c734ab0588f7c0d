"""Proofs that a list is complete."""

from collections.abc import Iterable

from refasp.domain.scene import Domain
from refasp.logic.vocabulary import removed
from refasp.support.limits import check_complexity
from refasp.verification.report import Verification as Verification


def verify_forms(
    domain: Domain, max_complexity: int, *, without: Iterable[str] = (), engine: str | None = None
) -> Verification:
    """Check what `enumerate_forms` lists against the evaluator and the counter.

    A long list is checked in packed form; the result's `proof` says which way it went.

    >>> from refasp import format_form, load_domain
    >>> verify_forms(load_domain("cubes"), 6).verified
    True
    """
    from refasp.verification.proofs import verify

    check_complexity(max_complexity)
    return verify(domain, max_complexity, removed(without), engine)
