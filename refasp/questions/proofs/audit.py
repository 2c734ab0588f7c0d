"""Holding someone else's list of forms to Z."""

from collections import Counter as Multiset
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.logic.signature import Signature
from refasp.core.logic.syntax import Logic
from refasp.core.notation.reader import Reader, form_lines
from refasp.core.problem import Problem
from refasp.questions.explanation.reasons import Show, exclusions
from refasp.questions.listing.engines import Enumerator
from refasp.questions.proofs.report import Finding, Findings, Row, Verification
from refasp.readings.counter.counter import Counter
from refasp.readings.evaluator.membership import Membership
from refasp.support.errors import InputError
from refasp.support.names import braces
from refasp.support.progress import track

_MOST_ORIGINS_SHOWN = 5


class Claim(NamedTuple):
    """A list that is said to be Z: where each form was found, and why each other term is none."""

    origins: dict[Form, list[str]]
    malformed: dict[str, str]


def from_file(path: str, domain: Domain, logic: Logic) -> Claim:
    reader, signature, claim = Reader(domain, logic), Signature(logic), Claim({}, {})
    for line, place in track(list(form_lines(path)), "reading"):
        form = signature.canonical(reader.read(line, place))
        claim.origins.setdefault(form, []).append(f"line {place.line}")
    return claim


def from_forms(forms: Iterable[Form | str | Sequence[Any]], domain: Domain, logic: Logic) -> Claim:
    reader, signature, claim = Reader(domain, logic), Signature(logic), Claim({}, {})
    for number, given in enumerate(forms, 1):
        form = signature.canonical(given if isinstance(given, Form) else reader.read(given))
        claim.origins.setdefault(form, []).append(f"form {number}")
    return claim


def from_runs(runs: Iterable[list[str]], domain: Domain, logic: Logic) -> Claim:
    """A run with m = j may give shorter forms too, so only one run can repeat a form."""
    reader, signature, claim = Reader(domain, logic), Signature(logic), Claim({}, {})
    for m, terms in enumerate(runs, 1):
        found: Multiset[Form] = Multiset()
        for term, times in Multiset(terms).items():
            try:
                found[signature.canonical(reader.read_term(term))] += times
            except InputError as error:
                claim.malformed.setdefault(term, f"it is no form: {error.cause} (m={m})")
        for form, times in found.items():
            if times > len(claim.origins.get(form, ())):
                claim.origins[form] = [f"m={m}"] * times
    return claim


def audit(claim: Claim, enumerator: Enumerator, bound: int, show: Show, most: int) -> Verification:
    """The table, and at most `most` findings of each kind."""
    z = Membership(Problem(enumerator.domain, enumerator.logic, enumerator.without))
    spurious = {form for form in claim.origins if form.complexity > bound or form not in z}
    repeated = [form for form, origins in claim.origins.items() if len(origins) > 1]
    rows = tuple(
        _rows(claim, spurious, Counter(Problem(z.domain, z.logic, z.without), bound).counts())
    )

    def why_not(form: Form) -> Finding:
        reasons = "; ".join(reason.text for reason in exclusions(form, z, bound, show))
        return Finding(form, f"{reasons} ({claim.origins[form][0]})")

    absent = islice(_missing(claim, rows, enumerator, z), most)
    wrong = [*map(Finding._make, claim.malformed.items()), *map(why_not, sorted(spurious)[:most])]
    repeats = (_repeat(form, claim) for form in sorted(repeated)[:most])
    findings = (
        Findings("missing", sum(row.counted - row.referring for row in rows), tuple(absent)),
        Findings("spurious", len(spurious) + len(claim.malformed), tuple(wrong[:most])),
        Findings("repeated", len(repeated), tuple(repeats)),
    )
    return Verification(rows, "listing", findings)


def _rows(claim: Claim, spurious: set[Form], counts: list[int]) -> Iterator[Row]:
    by_complexity: dict[int, list[Form]] = {}
    for form in claim.origins:
        by_complexity.setdefault(form.complexity, []).append(form)
    for complexity, counted in enumerate(counts, 1):
        forms = by_complexity.get(complexity, [])
        listed = sum(len(claim.origins[form]) for form in forms)
        yield Row(complexity, listed, len(forms), len(set(forms) - spurious), counted)


def _missing(
    claim: Claim, rows: Iterable[Row], enumerator: Enumerator, z: Membership
) -> Iterator[Finding]:
    for row in rows:
        if lacking := row.counted - row.referring:
            absent = (f for f in enumerator.forms(row.complexity) if f not in claim.origins)
            for form in filter(z.__contains__, islice(absent, lacking)):
                value = braces(z.evaluator.value(form))
                yield Finding(form, f"it is felicitous and denotes {value}, but is not listed")


def _repeat(form: Form, claim: Claim) -> Finding:
    origins = claim.origins[form]
    places = list(dict.fromkeys(origins))
    if len(places) > _MOST_ORIGINS_SHOWN:
        places[_MOST_ORIGINS_SHOWN:] = ["…"]
    reason = f"it is listed {len(origins)} times, whatever the order of children"
    return Finding(form, f"{reason} ({', '.join(places)})")
