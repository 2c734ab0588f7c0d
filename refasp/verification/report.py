"""The outcome of a verification."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Verification:
    """`rows` has a Row for each complexity. If all agree, the list is exactly Z.

    `proof` is "listing" if each form was checked, and "forest" if each edge of their forest was.
    """

    rows: tuple[Row, ...]
    proof: str

    @property
    def verified(self) -> bool:
        return all(row.verified for row in self.rows)
