"""Running the standalone checker, on the user's own files wherever it can read them."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from refasp.core.domain import json_format
from refasp.core.domain.points import sorted_points
from refasp.core.domain.scene import Domain, Point
from refasp.core.logic.source.printing import logic_text
from refasp.core.logic.syntax import Logic
from refasp.readings.checker.claims import Confirmation, confirm
from refasp.readings.checker.domains import PlainDomain, domain_document, read_domain
from refasp.readings.checker.errors import UNREADABLE, CheckTooLargeError, InvalidError
from refasp.readings.checker.logics import parse_logic
from refasp.readings.checker.summary import OWN_BYTES, TRUSTED_READER, UNCHECKED, described, visible
from refasp.readings.checker.syntax import PlainLogic
from refasp.support import files, notebook


@dataclass(frozen=True)
class CertifiedClaim:
    """What a confirmed certificate proves.

    Among `objects` objects, `counts` has the number of forms of each complexity from 1 that
    refer to `target`, in the logic whose text is `logic`, less the operators in `without`. For a
    list, they run to `max_complexity`. For a shortest `form`, which is a JSON tree in tuples and
    has that complexity, they stop just below it and are all 0. If `errors` is above 0, then "to
    have at most so many errors" stands in place of "to refer".
    """

    target: tuple[Point, ...]
    unlabelled: tuple[Point, ...]
    objects: int
    logic: str = field(repr=False)
    without: tuple[str, ...]
    max_complexity: int
    counts: tuple[int, ...]
    form: tuple[object, ...] | None
    errors: int = 0


@dataclass(frozen=True)
class CertificateCheck:
    """The checker's verdict, which is true if the certificate is `confirmed`.

    `reason` says in words what it proves, or why it is rejected; then `claim` is None.
    `domain_checked` and `logic_checked` tell whether it was found to be about those given.
    `trusted_readers` has "domain" or "logic" if refasp read that one, and the checker did not.
    """

    confirmed: bool
    reason: str
    claim: CertifiedClaim | None = None
    domain_checked: bool = False
    logic_checked: bool = False
    trusted_readers: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.confirmed

    def _repr_html_(self) -> str:
        rows = [[line] for line in self.reason.split("\n")]
        return notebook.html_table([], rows, "confirmed" if self.confirmed else "rejected")


@dataclass(frozen=True)
class Certificate(CertificateCheck):
    """A new certificate: the `text` of its file, with the checker's verdict on it."""

    text: str = field(default="", repr=False)


def checker_domain(path: str) -> PlainDomain | None:
    """The checker's own reading of a file, or None if it is not in the one format it reads."""
    if Path(path).suffix.lower() == ".json" and os.path.isfile(path):
        with suppress(CheckTooLargeError, *UNREADABLE):
            return read_domain(domain_document(files.read_bytes(path)))
    return None


def verdict(
    data: bytes, domain: Domain | PlainDomain | None, logic: Logic | PlainLogic | None, steps: int
) -> CertificateCheck:
    """A domain or a logic that refasp has read is written out again for the checker."""
    given = {"domain": domain, "logic": logic}
    trusted = tuple(name for name, each in given.items() if isinstance(each, Domain | Logic))
    try:
        if isinstance(domain, Domain):
            domain = read_domain(json_format.to_mapping(domain))
        if isinstance(logic, Logic):
            logic = parse_logic(logic_text(logic))
        proved = confirm(data, domain, logic, steps)
    except InvalidError as rejection:
        return CertificateCheck(False, visible(str(rejection)))
    reason = described(proved, *map(_source, given.values()))
    checked = (domain is not None, logic is not None)
    return CertificateCheck(True, reason, _claim(proved), *checked, trusted)


def _source(given: Domain | PlainDomain | Logic | PlainLogic | None) -> str:
    if given is None:
        return UNCHECKED
    return TRUSTED_READER if isinstance(given, Domain | Logic) else OWN_BYTES


def _claim(proved: Confirmation) -> CertifiedClaim:
    domain = proved.domain
    return CertifiedClaim(
        tuple(sorted_points(domain.target)),
        tuple(sorted_points(domain.unlabelled())),
        len(domain.points(1)),
        proved.logic,
        tuple(proved.without),
        proved.bound,
        tuple(proved.counts),
        None if proved.form is None else _frozen(proved.form),
        proved.errors,
    )


def _frozen(tree: list[object]) -> tuple[object, ...]:
    return tuple(_frozen(part) if isinstance(part, list) else part for part in tree)
