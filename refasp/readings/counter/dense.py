"""Tables as numpy arrays, with an entry for every set of classes.

Under the subset-sum (zeta) transform, a union of two families is a pointwise product, and under
the Walsh–Hadamard transform so is their parity. The transformed table is called the spectrum here.
"""

from collections.abc import Iterable
from functools import cache
from typing import assert_never

import numpy as np

from refasp.readings.counter.clauses import INFELICITOUS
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
    product_of,
)
from refasp.readings.counter.structure import Array
from refasp.readings.counter.universe import ClassRelation, Interval
from refasp.readings.counter.weights import AtPowers

# Below this, 128 products of two residues can be added up in 63 bits.
MODULUS_BOUND = 2**28


class DenseTables(AtPowers):
    """Counts modulo a prime below MODULUS_BOUND, or with no modulus exact counts or weights."""

    def __init__(self, modulus: int | None = None, power: int = 0) -> None:
        kind = type(self)  # a closure over self would keep the tables alive
        super().__init__(power, lambda other: kind(power=other))
        self._modulus = modulus
        self._type = np.int64 if modulus else object
        self._tables: dict[Family, Array] = {}
        self._spectra: dict[tuple[Family, Product], Array] = {}
        self.images = cache(_images)

    def total(self, family: Family, interval: Interval) -> int:
        total = int(self.table(family)[values_in(interval)].sum(dtype=self._type))
        return total % self._modulus if self._modulus else total

    def table(self, family: Family) -> Array:
        match family:
            case Built(inner):
                return np.asarray(self.scaled(family, self.under(family).table(inner)))
            case Complement(inner):
                return self.table(inner)[::-1]
            case Where(inner, condition):
                if condition.most_labels > 1:
                    return self._reduced(self._widened(self.table(inner)) * condition.all_weights)
                return np.where(condition.all_weights, self.table(inner), 0)
            case Image(inner, relation):
                table = self._zeros(family)
                np.add.at(table, self.images(relation), self._widened(self.table(inner)))
                return self._reduced(table)
            case Applied():
                return self._applied(family)
        if family not in self._tables:
            self._tables[family] = self._stored(self._new_table(family))
        return self._tables[family]

    def _applied(self, family: Applied) -> Array:
        counts = self.table(family.inner)
        live = np.flatnonzero(counts)
        counts = self._widened(counts[live])
        table = self._zeros(family)
        for outcomes in family.function.all_outcomes[:, live]:
            is_felicitous = outcomes != INFELICITOUS
            np.add.at(table, outcomes[is_felicitous], counts[is_felicitous])
        return self._reduced(table)

    def _new_table(self, family: Leaves | Mix | Join) -> Array:
        if product := product_of(family):
            if product is Product.TUPLE:
                return self._new_spectrum(family, product)
            return self._restored(self._widened(self._spectrum(family, product)), product)
        if isinstance(family, Mix):
            return self._mixed(family, (self.table(term) for _, term in family.terms))
        table = self._zeros(family)
        for value, forms in family.by_value.items() if isinstance(family, Leaves) else ():
            table[value] = len(forms)
        return table

    def _spectrum(self, family: Family, product: Product) -> Array:
        if isinstance(family, Built) and self.is_transparent(family):
            return self._spectrum(family.inner, product)
        if isinstance(family, Join):
            # Left unreduced and not kept: it is about to be added to others.
            return self._new_spectrum(family, product)
        if (family, product) not in self._spectra:
            self._spectra[family, product] = self._stored(self._new_spectrum(family, product))
        return self._spectra[family, product]

    def _new_spectrum(self, family: Family, product: Product) -> Array:
        """Tuples need no transform, so their spectrum is their table."""
        match family:
            case Built(inner):
                return np.asarray(self.scaled(family, self.under(family)._spectrum(inner, product)))
            case Join(left, right, Product.TUPLE):
                tables = self.table(right), self.table(left)
                return np.ravel(np.multiply.outer(*tables, dtype=self._type))
            case Join(left, right):
                spectra = self._spectrum(left, product), self._spectrum(right, product)
                return np.asarray(np.multiply(*spectra, dtype=self._type))
            case Mix(terms) if self._is_cheaper_by_terms(family, product):
                return self._mixed(family, (self._spectrum(term, product) for _, term in terms))
        table = self._widened(self.table(family))
        return walsh_hadamard(table) if product is Product.PARITY else subset_sums(table, np.add)

    def _is_cheaper_by_terms(self, mix: Mix, product: Product) -> bool:
        """Whether to add up the terms' spectra, rather than transform their sum."""
        if own := product_of(mix):
            return own is product
        terms = (term.inner if isinstance(term, Built) else term for _, term in mix.terms)
        missing = [
            x for x in terms if (x, product) not in self._spectra and product_of(x) != product
        ]
        return len(missing) <= 1

    def _restored(self, spectrum: Array, product: Product) -> Array:
        match product:
            case Product.UNION:
                return subset_sums(spectrum, np.subtract)
            case Product.PARITY:
                return self._divided(walsh_hadamard(spectrum), len(spectrum))
            case Product.TUPLE:
                return spectrum
        assert_never(product)

    def _mixed(self, mix: Mix, parts: Iterable[Array]) -> Array:
        weighted = (
            part if weight == 1 else weight * self._widened(part)
            for (weight, _), part in zip(mix.terms, parts, strict=True)
        )
        total = next(weighted).astype(self._type)
        for part in weighted:
            total += part
        return total if mix.divisor == 1 else self._divided(total, mix.divisor)

    def _divided(self, table: Array, divisor: int) -> Array:
        if self._modulus:
            return self._reduced(table) * pow(divisor, -1, self._modulus)
        return np.asarray(self.quotient(table, divisor))

    def _zeros(self, family: Family) -> Array:
        return np.zeros(1 << family.width, self._type)

    def _widened(self, table: Array) -> Array:
        """A copy that is safe to add to."""
        if self._modulus and table.dtype == np.int64:
            return self._reduced(table)
        return table.astype(self._type)

    def _reduced(self, table: Array) -> Array:
        if not self._modulus:
            return table
        # numpy divides by a constant several times as fast as it takes a remainder.
        multiples: Array = table // self._modulus
        multiples *= self._modulus
        np.subtract(table, multiples, out=multiples)
        return multiples

    def _stored(self, table: Array) -> Array:
        return self._reduced(table).astype(np.int32) if self._modulus else table


def values_in(interval: Interval) -> Array:
    """In rising order. Reversing them complements the bits that are free."""
    values, free = np.array([interval.low]), interval.high ^ interval.low
    for bit in range(free.bit_length()):
        if free >> bit & 1:
            values = np.concatenate([values, values | 1 << bit])
    return values


def _images(relation: ClassRelation) -> Array:
    """For each value, the value that a relation makes of it."""
    images = np.zeros(1, np.int64)
    for predecessors in relation.predecessors:
        images = np.concatenate([images, images | predecessors])
    return images


def subset_sums(table: Array, operation: np.ufunc) -> Array:
    """The zeta transform with np.add, and its inverse with np.subtract, in place."""
    for bit in range(len(table).bit_length() - 1):
        halves = table.reshape(-1, 2, 1 << bit)
        # numpy's inner loop is the last axis, so make that the long one.
        order = "F" if 1 << bit < 8 else "C"
        operation(halves[:, 1], halves[:, 0], out=halves[:, 1], order=order)
    return table


def walsh_hadamard(table: Array) -> Array:
    """In place. Done twice, it multiplies a table by its length."""
    for bit in range(len(table).bit_length() - 1):
        halves = table.reshape(-1, 2, 1 << bit)
        halves[:, 0], halves[:, 1] = halves[:, 0] + halves[:, 1], halves[:, 0] - halves[:, 1]
    return table
