"""Tables as dictionaries of the values that occur, for domains too wide for arrays.

A table is asked for only between two bounds, low ⊆ value ⊆ high, and each operation
passes bounds on to its parts. Starting from the target, that spares most of the entries.
"""

from collections import defaultdict
from math import inf
from typing import TypeAlias

from refasp.counting.families import (
    Built,
    Complement,
    Condition,
    Family,
    Image,
    Join,
    Leaves,
    Mix,
    Where,
)
from refasp.counting.universe import Universe

Table: TypeAlias = dict[int, int]

# An entry costs memory as well as time.
_STEPS_PER_ENTRY = 10


class OutOfStepsError(Exception):
    """The tables have grown past what they were allowed."""


class SparseTables:
    def __init__(self, universe: Universe, steps: int) -> None:
        self._universe = universe
        self.limit: float = steps
        self.spent = 0
        self._tables: dict[tuple[Family, int, int], Table] = {}

    def count(self, family: Family, value: int) -> int:
        return self.between(family, value, value).get(value, 0)

    def between(self, family: Family, low: int, high: int) -> Table:
        if isinstance(family, Built):
            return self.between(family.inner, low, high)
        if (family, low, high) not in self._tables:
            table = self._new_table(family, low, high)
            self._spend(len(table) * _STEPS_PER_ENTRY)
            self._tables[family, low, high] = table
        return self._tables[family, low, high]

    def lift_limit(self) -> None:
        self.limit = inf

    # The sampler's choices.

    def landmarks(self, image: Image, value: int) -> tuple[list[int], list[int]]:
        table = self._within_image(image, value)
        values = [each for each in table if self._universe.image(image.relation, each) == value]
        return values, [table[each] for each in values]

    def lefts(self, join: Join, value: int) -> tuple[list[int], list[int]]:
        table = self.between(join.left, 0, value)
        return list(table), [
            n * sum(self.rights(join, value, left)[1]) for left, n in table.items()
        ]

    def rights(self, join: Join, value: int, left: int) -> tuple[list[int], list[int]]:
        table = self.between(join.right, 0, value)
        values = [right for right in table if left | right == value]
        return values, [table[right] for right in values]

    # The tables.

    def _within_image(self, family: Image, high: int) -> Table:
        """The inner entries whose image lies within `high`."""
        predecessors = self._universe.predecessors[family.relation]
        allowed = sum(1 << bit for bit, sources in enumerate(predecessors) if not sources & ~high)
        return self.between(family.inner, 0, allowed)

    def _new_table(self, family: Family, low: int, high: int) -> Table:
        table: Table = defaultdict(int)
        everything = self._universe.everything
        match family:
            case Leaves(by_value):
                return {
                    v: len(forms) for v, forms in by_value.items() if low & ~v == v & ~high == 0
                }
            case Complement(inner):
                flipped = self.between(inner, everything ^ high, everything ^ low)
                return {everything ^ value: count for value, count in flipped.items()}
            case Where(inner, condition):
                entries = self.between(inner, low, high).items()
                return {value: count for value, count in entries if self._meets(value, condition)}
            case Image(_, relation):
                for value, count in self._within_image(family, high).items():
                    if (image := self._universe.image(relation, value)) & low == low:
                        table[image] += count
            case Mix(terms, divisor):
                for weight, term in terms:
                    self._add(table, weight, term, low, high)
                return {value: count // divisor for value, count in table.items()}
            case Join():
                self._add(table, 1, family, low, high)
        return dict(table)

    def _add(self, table: Table, weight: int, term: Family, low: int, high: int) -> None:
        if not isinstance(term, Join):
            for value, count in self.between(term, low, high).items():
                table[value] += weight * count
            return
        lefts = self.between(term.left, 0, high)
        rights = self.between(term.right, 0, high).items() if lefts else {}.items()
        self._spend(len(lefts) * len(rights))
        for left, left_count in lefts.items():
            missing, factor = low & ~left, weight * left_count
            for right, right_count in rights:
                if right & missing == missing:
                    table[left | right] += factor * right_count

    def _meets(self, value: int, condition: Condition) -> bool:
        if condition is Condition.ONE:
            return value in self._universe.singletons
        return value != 0 and (
            condition is Condition.SOME or value not in self._universe.singletons
        )

    def _spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise OutOfStepsError
