"""Proving our own list complete: distinct forms of Z_j that number |Z_j| are Z_j."""

from collections import Counter as Multiset
from collections.abc import Iterable, Iterator

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.listing.engines import Enumerator
from refasp.questions.listing.packed import Packed
from refasp.questions.proofs.edges import checked_row
from refasp.questions.proofs.report import TRUSTED, Row, Verification
from refasp.readings.counter.counter import Counter
from refasp.readings.evaluator.membership import Membership
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_LISTED
from refasp.support.progress import track
from refasp.support.wording import option

# A listing trusts less than a forest does, so it is chosen while it takes only seconds.
_QUICK_TO_LIST = 500_000


def verify(
    problem: Problem,
    bound: int,
    engine: str | None = None,
    proof: str | None = None,
) -> Verification:
    if proof is not None and proof not in TRUSTED:
        raise InputError(f"there is no proof {proof!r}", f"choose {' or '.join(TRUSTED)}")
    if proof == "forest" and engine == "models":
        raise InputError("the models engine makes no forest", "leave out one of the two options")
    enumerator = Enumerator(problem, engine, bound=bound)
    counts = Counter(problem, bound).counts()
    if proof is None:
        proof = "forest" if enumerator.has_forest and sum(counts) > _QUICK_TO_LIST else "listing"
    if proof == "listing":
        check_listable(counts)
    return Verification(
        tuple(track(checked_rows(enumerator, counts, proof), "verifying", bound)), proof
    )


def checked_rows(enumerator: Enumerator, counts: list[int], proof: str) -> Iterator[Row]:
    """What the evaluator makes of the engine's forms, beside each of the counts."""
    z = Membership(enumerator.problem)
    complexities = range(1, len(counts) + 1)
    if proof == "forest":
        forests = zip(enumerator.forests(complexities), complexities, counts, strict=True)
        return (checked_row(*each, z) for each in forests)
    lists = zip(_lists(enumerator, complexities), complexities, counts, strict=True)
    return (_listed_row(*each, z) for each in lists)


def check_listable(counts: list[int]) -> None:
    for complexity, count in enumerate(counts, 1):
        if count > MAX_LISTED:
            cause = (
                f"the {count:,} forms of complexity {complexity} are too many to list and compare"
            )
            raise LimitError(cause, f"{option('max_complexity', complexity - 1)} would work")


def _lists(enumerator: Enumerator, complexities: range) -> Iterator[Iterator[Form]]:
    if enumerator.has_forest:
        return (Packed(forest).forms() for forest in enumerator.forests(complexities))
    return map(enumerator.forms, complexities)


def _listed_row(forms: Iterable[Form], complexity: int, counted: int, z: Membership) -> Row:
    listed = Multiset(forms)
    referring = sum(1 for form in listed if form.complexity == complexity and form in z)
    return Row(complexity, listed.total(), len(listed), referring, counted)
