"""Tables as dictionaries of the values that occur, for domains too wide for arrays.

A table is asked for only between two bounds, low ⊆ value ⊆ high, and each operation
passes bounds on to its parts. Starting from the target, that spares most of the entries.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from math import inf
from typing import Any, TypeAlias, assert_never

from refasp.readings.counter.clauses import Function
from refasp.readings.counter.families import (
    Applied,
    Built,
    Complement,
    Family,
    Image,
    Join,
    Leaves,
    Mix,
    Product,
    Where,
)
from refasp.readings.counter.universe import ClassRelation, Interval
from refasp.readings.counter.weights import AtPowers

# From each value to a count, or to a sum of weights.
Sums: TypeAlias = dict[int, Any]
_Entries: TypeAlias = list[tuple[int, Any]]

# A step is the time that one pair of narrow values takes. An entry costs memory as well.
_STEPS_PER_ENTRY = 10
_CLASSES_PER_STEP = 100
_ARRAY_ENTRIES_PER_STEP = 40
# However few values a formula is evaluated on, its assignments cost as much as this many.
_VALUES_PER_CALL = 16
# Python hashes an integer modulo 2^61 - 1, so wide values with two members have fewer than 2,000
# hashes between them, and a look-up takes longer as their table grows.
_WIDE = 1000
_HASHES = 2000


class OutOfStepsError(Exception):
    """The tables have grown past what they were allowed."""


class SparseTables(AtPowers):
    """Those of weights have the values of those of counts, so only the latter need a limit."""

    def __init__(self, steps: float, power: int = 0) -> None:
        super().__init__(power, partial(SparseTables, inf))
        self.limit = steps
        self.spent = 0
        self._tables: dict[tuple[Family, int, int], Sums] = {}
        self._outcomes: defaultdict[Function, dict[int, Sums]] = defaultdict(dict)
        self._preimages = cache(ClassRelation.preimages)

    def total(self, family: Family, interval: Interval) -> int:
        return sum(self.between(family, *interval).values())

    def count(self, family: Family, value: int) -> Any:
        return self.between(family, value, value).get(value, 0)

    def between(self, family: Family, low: int, high: int) -> Sums:
        if isinstance(family, Built) and self.is_transparent(family):
            return self.between(family.inner, low, high)
        if (family, low, high) not in self._tables:
            table = self._new_table(family, low, high)
            self._spend(len(table) * _entry_steps(family))
            self._tables[family, low, high] = table
        return self._tables[family, low, high]

    # ---- The sampler's choices ----

    def landmarks(self, image: Image, value: int) -> Sums:
        entries = self._within_image(image, value, value).items()
        return {each: count for each, count in entries if image.relation.image(each) == value}

    def operands(self, applied: Applied, value: int) -> Sums:
        entries = self._applications(applied)
        return {
            each: count * outcomes[value] for each, count, outcomes in entries if value in outcomes
        }

    def lefts(self, join: Join, value: int) -> Sums:
        if join.product is Product.PARITY:
            lefts, rights = self._whole(join.left), self._whole(join.right)
            return {left: count * rights.get(left ^ value, 0) for left, count in lefts.items()}
        return {
            left: count * sum(n for _, n in partners)
            for left, count, partners in self._unions(join, value, value)
        }

    def rights(self, join: Join, value: int, left: int) -> Sums:
        entries = self.between(join.right, 0, value).items()
        return {right: count for right, count in entries if left | right == value}

    # ---- The tables ----

    def _new_table(self, family: Family, low: int, high: int) -> Sums:
        table: Sums = defaultdict(int)
        everything = _everything(family)
        match family:
            case Leaves(by_value):
                self._spend(len(by_value))
                return {
                    v: len(forms)
                    for v, forms in by_value.items()
                    if low & v == low and v & high == v
                }
            case Complement(inner):
                flipped = self.between(inner, everything ^ high, everything ^ low)
                return {everything ^ value: count for value, count in flipped.items()}
            case Where():
                return self._permitted(family, low, high)
            case Image():
                self._add_images(table, family, low, high)
            case Applied():
                self._add_outcomes(table, family, low, high)
            case Join():
                self._add_pairs(table, family, low, high)
            case Mix():
                return self._mixed(family, low, high)
            case Built(inner):
                sums = self.under(family).between(inner, low, high)
                return {value: self.scaled(family, each) for value, each in sums.items()}
            case _:
                assert_never(family)
        return dict(table)

    def _whole(self, family: Family) -> Sums:
        return self.between(family, 0, _everything(family))

    def _mixed(self, mix: Mix, low: int, high: int) -> Sums:
        if len(mix.terms) == mix.divisor == mix.terms[0][0] == 1:
            return self.between(mix.terms[0][1], low, high)
        table: Sums = defaultdict(int)
        for weight, term in mix.terms:
            if isinstance(term, Join):
                self._add_pairs(table, term, low, high)
                continue
            for value, count in self.between(term, low, high).items():
                table[value] += weight * count
        if mix.divisor == 1:
            return dict(table)
        return {value: self.quotient(count, mix.divisor) for value, count in table.items()}

    def _permitted(self, where: Where, low: int, high: int) -> Sums:
        if not (entries := self.between(where.inner, low, high)):
            return {}
        self._spend_on_formula(where.condition.work, where.condition.evaluations(len(entries)))
        weighted = zip(entries.items(), where.condition.weights(list(entries)), strict=True)
        return {value: count * weight for (value, count), weight in weighted if weight}

    def _within_image(self, image: Image, low: int, high: int) -> Sums:
        """Inner entries, among them all whose image lies between the bounds, and none above."""
        bounds = self._preimages(image.relation, low, high)
        return self.between(image.inner, *bounds) if bounds else {}

    def _add_images(self, table: Sums, family: Image, low: int, high: int) -> None:
        entries, image_of = self._within_image(family, low, high), family.relation.image
        self._spend(len(entries) * (family.width // 32))
        for value, count in entries.items():
            if (image := image_of(value)) & low == low:
                table[image] += count

    def _applications(self, applied: Applied) -> Iterator[tuple[int, int, Sums]]:
        """Each value of the arguments, its count, and how many labels give each outcome."""
        function, known = applied.function, self._outcomes[applied.function]
        entries = self.between(applied.inner, 0, (1 << function.span) - 1)
        if new := [value for value in entries if value not in known]:
            self._spend(len(new) * len(function.labels))
            self._spend_on_formula(function.work, len(new))
            for value, tally in zip(new, function.tallies(new), strict=True):
                self._spend((len(tally) + 2) * _entry_steps(applied))
                known[value] = tally
        return ((value, count, known[value]) for value, count in entries.items())

    def _add_outcomes(self, table: Sums, applied: Applied, low: int, high: int) -> None:
        for _, count, outcomes in self._applications(applied):
            self._spend(len(outcomes) + 1)
            for value, labels in outcomes.items():
                if low & value == low and value & high == value:
                    table[value] += count * labels

    # ---- Products ----

    def _add_pairs(self, table: Sums, join: Join, low: int, high: int) -> None:
        match join.product:
            case Product.UNION:
                pairs = self._unions(join, low, high)
            case Product.PARITY:
                pairs = self._parities(join, low, high)
            case Product.TUPLE:
                pairs = self._tuples(join, high)
            case _:
                assert_never(join.product)
        entry_steps = _entry_steps(join)
        for _, count, partners in pairs:
            if join.width > _WIDE:
                self._spend(len(partners) * len(table) // _HASHES)
            for value, partner_count in partners:
                table[value] += count * partner_count
            # The entries are paid for when the table is done, but it must not outgrow memory first.
            if self.spent + len(table) * entry_steps > self.limit:
                self._spend(len(table) * entry_steps)

    # Each of these gives the left values, with their counts, and with the values between the
    # bounds that they make with right ones, and the counts of those.

    def _unions(self, join: Join, low: int, high: int) -> Iterator[tuple[int, int, _Entries]]:
        lefts = self.between(join.left, 0, high)
        rights = list(self.between(join.right, 0, high).items()) if lefts else []

        @cache
        def including(bit: int, other: int) -> _Entries:
            candidates = rights if bit == other else including(bit, bit)
            self._spend(len(candidates))
            return [entry for entry in candidates if entry[0] & other]

        for left, count in lefts.items():
            candidates = rights
            # A partner must supply all that is missing, so look it up by the first and last class.
            if missing := low & ~left:
                candidates = including(missing & -missing, 1 << (missing.bit_length() - 1))
            self._spend_on_pairs(join, len(candidates))
            yield left, count, [(left | r, n) for r, n in candidates if r & missing == missing]

    def _parities(self, join: Join, low: int, high: int) -> Iterator[tuple[int, int, _Entries]]:
        fixed = _everything(join) ^ high ^ low
        by_fixed_part: defaultdict[int, _Entries] = defaultdict(list)
        for right, count in self._whole(join.right).items():
            by_fixed_part[right & fixed].append((right, count))
        for left, count in self._whole(join.left).items():
            partners = by_fixed_part.get((left ^ low) & fixed, [])
            self._spend_on_pairs(join, len(partners))
            yield left, count, [(left ^ right, n) for right, n in partners]

    def _tuples(self, join: Join, high: int) -> Iterator[tuple[int, int, _Entries]]:
        """Only whole tables of tuples are asked for."""
        width = join.left.width
        rights = [(r << width, n) for r, n in self.between(join.right, 0, high >> width).items()]
        for left, count in self._whole(join.left).items():
            self._spend_on_pairs(join, len(rights))
            yield left, count, [(left | right, n) for right, n in rights]

    def _spend_on_pairs(self, join: Join, pairs: int) -> None:
        self._spend((pairs + 1) * _entry_steps(join) // _STEPS_PER_ENTRY)

    def _spend_on_formula(self, work: int, values: int) -> None:
        self._spend(work * (values + _VALUES_PER_CALL) // _ARRAY_ENTRIES_PER_STEP)

    def _spend(self, steps: int) -> None:
        """Steps that would pass the limit are not taken, so it can be raised and work go on."""
        if self.spent + steps > self.limit:
            raise OutOfStepsError
        self.spent += steps


def _everything(family: Family) -> int:
    return (1 << family.width) - 1


def _entry_steps(family: Family) -> int:
    return _STEPS_PER_ENTRY + family.width // _CLASSES_PER_STEP
