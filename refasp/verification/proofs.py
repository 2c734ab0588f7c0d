"""Proving our own list complete: distinct forms of Z_j that number |Z_j| are Z_j."""

from collections import Counter as Multiset
from collections.abc import Iterable

from refasp.counting.counter import Counter
from refasp.domain.scene import Domain
from refasp.enumeration.engines import Enumerator
from refasp.logic.forms import Form
from refasp.logic.membership import Membership
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_LISTED
from refasp.support.progress import track
from refasp.verification.edges import checked_row
from refasp.verification.report import Row, Verification

# A listing trusts less than a forest does, so it is chosen while it takes only seconds.
_QUICK_TO_LIST = 500_000


def verify(
    domain: Domain,
    bound: int,
    without: frozenset[str],
    engine: str | None = None,
    proof: str | None = None,
) -> Verification:
    if proof == "forest" and engine == "models":
        raise InputError("the models engine makes no forest", "leave out one of the two options")
    enumerator = Enumerator(domain, without, "forest" if proof == "forest" else engine)
    counts = Counter(domain, bound, without).counts()
    if proof is None:
        is_long = enumerator.engine == "forest" and sum(counts) > _QUICK_TO_LIST
        proof = "forest" if is_long else "listing"
    if proof == "listing":
        check_listable(counts)
    z = Membership(domain, without)
    rows = (
        checked_row(enumerator.forest(n), n, counted, z)
        if proof == "forest" and not enumerator.is_hopeless
        else _listed_row(enumerator.forms(n), n, counted, z)
        for n, counted in enumerate(counts, 1)
    )
    return Verification(tuple(track(rows, "verifying", bound)), proof)


def check_listable(counts: list[int]) -> None:
    for complexity, count in enumerate(counts, 1):
        if count > MAX_LISTED:
            cause = (
                f"the {count:,} forms of complexity {complexity} are too many to list and compare"
            )
            raise LimitError(cause, f"-M {complexity - 1} would work")


def _listed_row(forms: Iterable[Form], complexity: int, counted: int, z: Membership) -> Row:
    listed = Multiset(forms)
    referring = sum(form.complexity == complexity and form in z for form in listed)
    return Row(complexity, listed.total(), len(listed), referring, counted)
