"""Proving a list complete: distinct forms of Z_j that number |Z_j| are Z_j."""

from collections import Counter as Multiset
from collections.abc import Iterable

from refasp.counting.counter import Counter
from refasp.domain.scene import Domain
from refasp.enumeration.engines import Enumerator
from refasp.logic.forms import Form
from refasp.verification.membership import Membership
from refasp.verification.report import Row, Verification


def verify(domain: Domain, bound: int, without: frozenset[str], engine: str | None) -> Verification:
    enumerator = Enumerator(domain, without, engine)
    z = Membership(domain, without)
    counts = Counter(domain, bound, without).counts()
    rows = (_row(n, enumerator.forms(n), counted, z) for n, counted in enumerate(counts, 1))
    return Verification(tuple(rows))


def _row(complexity: int, forms: Iterable[Form], counted: int, z: Membership) -> Row:
    listed = Multiset(forms)
    referring = sum(form.complexity == complexity and form in z for form in listed)
    return Row(complexity, listed.total(), len(listed), referring, counted)
