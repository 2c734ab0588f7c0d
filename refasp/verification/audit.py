"""Holding someone else's list of forms to Z."""

from collections import Counter as Multiset
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

from refasp.counting.counter import Counter
from refasp.domain.scene import Domain
from refasp.enumeration.engines import Enumerator
from refasp.explanation.reasons import Show, exclusions
from refasp.logic.forms import Form, canonical
from refasp.logic.membership import Membership
from refasp.notation.reader import Reader, form_lines
from refasp.support.errors import InputError
from refasp.support.names import braces
from refasp.support.progress import track
from refasp.verification.report import Row, Verification


class Listing(NamedTuple):
    """Where each form was found, and why each of the other terms is no form."""

    origins: dict[Form, list[str]]
    malformed: dict[str, str]


class Finding(NamedTuple):
    form: Form | str
    reason: str


class Findings(NamedTuple):
    """`smallest` may be fewer than the `number` that there are."""

    number: int
    smallest: list[Finding]


# By kind: missing, spurious and repeated.
Faults: TypeAlias = dict[str, Findings]


def from_file(path: str, domain: Domain) -> Listing:
    reader, listing = Reader(domain), Listing({}, {})
    for line, place in track(list(form_lines(path)), "reading"):
        form = canonical(reader.read(line, place))
        listing.origins.setdefault(form, []).append(f"line {place.line}")
    return listing


def from_runs(runs: Iterable[list[str]], domain: Domain) -> Listing:
    """A run with m = j may give shorter forms too, so only one run can repeat a form."""
    reader, listing = Reader(domain), Listing({}, {})
    for m, terms in enumerate(runs, 1):
        found: Multiset[Form] = Multiset()
        for term, times in Multiset(terms).items():
            try:
                found[canonical(reader.read_term(term))] += times
            except InputError as error:
                listing.malformed.setdefault(term, f"it is no form: {error.cause} (m={m})")
        for form, times in found.items():
            if times > len(listing.origins.get(form, ())):
                listing.origins[form] = [f"m={m}"] * times
    return listing


def audit(
    listing: Listing, enumerator: Enumerator, bound: int, show: Show, most: int
) -> tuple[Verification, Faults]:
    """The table, and at most `most` findings of each kind."""
    z = Membership(enumerator.domain, enumerator.without)
    counts = Counter(z.domain, bound, z.without).counts()
    by_size: list[list[Form]] = [[] for _ in counts]
    spurious, repeated = [], []
    for form, origins in listing.origins.items():
        if form.complexity <= bound:
            by_size[form.complexity - 1].append(form)
        if form.complexity > bound or form not in z:
            spurious.append(form)
        if len(origins) > 1:
            repeated.append(form)
    strays = Multiset(form.complexity for form in spurious)
    rows = tuple(
        Row(
            n,
            sum(len(listing.origins[f]) for f in forms),
            len(forms),
            len(forms) - strays[n],
            count,
        )
        for n, (forms, count) in enumerate(zip(by_size, counts, strict=True), 1)
    )

    def why_not(form: Form) -> Finding:
        reasons = "; ".join(reason.text for reason in exclusions(form, z, bound, show))
        return Finding(form, f"{reasons} ({listing.origins[form][0]})")

    wrong = [*map(Finding._make, listing.malformed.items()), *map(why_not, sorted(spurious)[:most])]
    return Verification(rows, "listing"), {
        "missing": Findings(
            sum(row.counted - row.referring for row in rows),
            list(islice(_missing(listing, rows, enumerator, z), most)),
        ),
        "spurious": Findings(len(spurious) + len(listing.malformed), wrong[:most]),
        "repeated": Findings(
            len(repeated), [_repeat(form, listing) for form in sorted(repeated)[:most]]
        ),
    }


def _missing(
    listing: Listing, rows: Iterable[Row], enumerator: Enumerator, z: Membership
) -> Iterator[Finding]:
    reason = f"it is felicitous and denotes {braces(z.domain.target)}, but is not listed"
    for row in rows:
        if lacking := row.counted - row.referring:
            absent = (f for f in enumerator.forms(row.complexity) if f not in listing.origins)
            yield from (Finding(form, reason) for form in islice(absent, lacking) if form in z)


def _repeat(form: Form, listing: Listing) -> Finding:
    origins = listing.origins[form]
    where = ", ".join(dict.fromkeys(origins[:5])) + ", …" * (len(set(origins)) > 5)
    return Finding(
        form, f"it is listed {len(origins)} times, whatever the order of children ({where})"
    )
