"""The outcome of a verification."""

from dataclasses import dataclass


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
    """`rows` has a Row for each complexity. If all agree, the list is exactly Z."""

    rows: tuple[Row, ...]

    @property
    def verified(self) -> bool:
        return all(row.verified for row in self.rows)
