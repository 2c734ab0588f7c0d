"""Holding someone else's list of forms to Z."""

from collections import Counter as Multiset
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from refasp.core.domain.points import value_text
from refasp.core.logic.forms import Form
from refasp.core.logic.signature import Signature
from refasp.core.notation.reader import Reader, form_lines
from refasp.core.problem import Problem
from refasp.questions.explanation.reasons import Show, exclusions
from refasp.questions.listing.engines import Enumerator
from refasp.questions.proofs.report import Finding, Findings, Row, Verification
from refasp.readings.counter.counter import Counter
from refasp.readings.evaluator.membership import Membership
from refasp.support.errors import InputError
from refasp.support.progress import track

_MOST_ORIGINS_SHOWN = 5


@dataclass(frozen=True)
class Submission:
    """A list that is said to be Z: where each form was found, and why each other term is none."""

    origins: dict[Form, list[str]] = field(default_factory=dict)
    malformed: dict[str, str] = field(default_factory=dict)


def from_file(path: str, problem: Problem) -> Submission:
    reader, signature = Reader(problem.domain, problem.logic), Signature(problem.logic)
    submission = Submission()
    for line, place in track(list(form_lines(path)), "reading"):
        form = signature.canonical(reader.read(line, place))
        submission.origins.setdefault(form, []).append(f"line {place.line}")
    return submission


def from_forms(forms: Iterable[Form | str | Sequence[Any]], problem: Problem) -> Submission:
    reader, signature = Reader(problem.domain, problem.logic), Signature(problem.logic)
    submission = Submission()
    for number, given in enumerate(forms, 1):
        form = signature.canonical(given if isinstance(given, Form) else reader.read(given))
        submission.origins.setdefault(form, []).append(f"form {number}")
    return submission


def from_runs(runs: Iterable[list[str]], problem: Problem) -> Submission:
    """A run with m = j may give shorter forms too, so only one run can repeat a form."""
    reader, signature = Reader(problem.domain, problem.logic), Signature(problem.logic)
    submission = Submission()
    for m, terms in enumerate(runs, 1):
        found: Multiset[Form] = Multiset()
        for term, times in Multiset(terms).items():
            try:
                found[signature.canonical(reader.read_term(term))] += times
            except InputError as error:
                submission.malformed.setdefault(term, f"it is no form: {error.cause} (m={m})")
        for form, times in found.items():
            if times > len(submission.origins.get(form, ())):
                submission.origins[form] = [f"m={m}"] * times
    return submission


def audit(
    submission: Submission, enumerator: Enumerator, bound: int, show: Show, most: int
) -> Verification:
    """The table, and at most `most` findings of each kind."""
    z = Membership(enumerator.problem)
    spurious = {form for form in submission.origins if form.complexity > bound or form not in z}
    repeated = [form for form, origins in submission.origins.items() if len(origins) > 1]
    rows = tuple(_rows(submission, spurious, Counter(enumerator.problem, bound).counts()))

    def why_not(form: Form) -> Finding:
        reasons = "; ".join(reason.text for reason in exclusions(form, z, bound, show))
        return Finding(form, f"{reasons} ({submission.origins[form][0]})")

    absent = islice(_missing(submission, rows, enumerator, z), most)
    wrong = [
        *map(Finding._make, submission.malformed.items()),
        *map(why_not, sorted(spurious)[:most]),
    ]
    repeats = (_repeat(form, submission) for form in sorted(repeated)[:most])
    findings = (
        Findings("missing", sum(row.counted - row.referring for row in rows), tuple(absent)),
        Findings("spurious", len(spurious) + len(submission.malformed), tuple(wrong[:most])),
        Findings("repeated", len(repeated), tuple(repeats)),
    )
    return Verification(rows, "listing", findings)


def _rows(submission: Submission, spurious: set[Form], counts: list[int]) -> Iterator[Row]:
    by_complexity: dict[int, list[Form]] = {}
    for form in submission.origins:
        by_complexity.setdefault(form.complexity, []).append(form)
    for complexity, counted in enumerate(counts, 1):
        forms = by_complexity.get(complexity, [])
        listed = sum(len(submission.origins[form]) for form in forms)
        yield Row(complexity, listed, len(forms), len(set(forms) - spurious), counted)


def _missing(
    submission: Submission, rows: Iterable[Row], enumerator: Enumerator, z: Membership
) -> Iterator[Finding]:
    domain = enumerator.problem.domain
    for row in rows:
        if lacking := row.counted - row.referring:
            absent = (f for f in enumerator.forms(row.complexity) if f not in submission.origins)
            for form in filter(z.__contains__, islice(absent, lacking)):
                value = value_text(z.evaluator.value(form), domain, domain.target_arity)
                yield Finding(form, f"it is felicitous and denotes {value}, but is not listed")


def _repeat(form: Form, submission: Submission) -> Finding:
    origins = submission.origins[form]
    places = list(dict.fromkeys(origins))
    if len(places) > _MOST_ORIGINS_SHOWN:
        places[_MOST_ORIGINS_SHOWN:] = ["…"]
    reason = f"it is listed {len(origins)} times, whatever the order of children"
    return Finding(form, f"{reason} ({', '.join(places)})")
