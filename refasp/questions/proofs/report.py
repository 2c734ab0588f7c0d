"""The outcome of a verification."""

from dataclasses import asdict, astuple, dataclass, fields
from typing import NamedTuple

from refasp.core.logic.forms import Form
from refasp.support.notebook import html_table

# Each kind of proof: what was checked, and what it rests on.
TRUSTED = {
    "listing": "each form was checked; this trusts the evaluator and the counter, and not clingo",
    "forest": (
        "each edge was checked, and no form was listed; this trusts the evaluator's rules, "
        "the count of the forest and the counter, and not clingo"
    ),
}


@dataclass(frozen=True)
class Row:
    """One complexity.

    Of the forms `listed`, so many are `distinct`, and of those the evaluator finds so many
    `referring`. The counter `counted` Z at this complexity on its own.
    """

    complexity: int
    listed: int
    distinct: int
    referring: int
    counted: int

    @property
    def verified(self) -> bool:
        return self.listed == self.distinct == self.referring == self.counted

    def __bool__(self) -> bool:
        return self.verified


COLUMNS = tuple(field.name for field in fields(Row))


class Finding(NamedTuple):
    """A form, or a term that is none, and what is wrong with it."""

    form: Form | str
    reason: str


class Findings(NamedTuple):
    """`kind` is missing, spurious or repeated. `smallest` may be fewer than their `number`."""

    kind: str
    number: int
    smallest: tuple[Finding, ...]

    def __bool__(self) -> bool:
        return self.number > 0


@dataclass(frozen=True)
class Verification:
    """`rows` has a Row for each complexity. If all agree, the list is exactly Z, and this is true.

    `proof` is "listing" if each form was checked, and "forest" if each edge of their forest was.
    For a list or an encoding of your own, `findings` has what is missing, spurious and repeated.
    """

    rows: tuple[Row, ...]
    proof: str
    findings: tuple[Findings, ...] = ()

    @property
    def verified(self) -> bool:
        is_faultless = not any(each.number for each in self.findings)
        return is_faultless and all(row.verified for row in self.rows)

    def __bool__(self) -> bool:
        return self.verified

    def records(self) -> list[dict[str, int]]:
        """The rows as plain dictionaries, as pandas takes them."""
        return list(map(asdict, self.rows))

    def _repr_html_(self) -> str:
        verdict = f"verified, by {self.proof}" if self.verified else "NOT verified"
        return html_table(COLUMNS, map(astuple, self.rows), verdict)
