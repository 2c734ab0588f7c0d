"""Tables as numpy arrays, with an entry for every set of classes.

Under the subset-sum (zeta) transform, a union of two families is a pointwise product.
The transformed table is called the spectrum here.
"""

from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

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

Table: TypeAlias = NDArray[Any]

# Below this, 128 products of two residues can be added up in 63 bits.
MODULUS_BOUND = 2**28


class DenseTables:
    """Counts modulo a prime below MODULUS_BOUND, or with no modulus as Python integers."""

    def __init__(self, universe: Universe, modulus: int | None = None) -> None:
        self._universe = universe
        self._modulus = modulus
        self._type = np.int64 if modulus else object
        self._tables: dict[Family, Table] = {}
        self._spectra: dict[Family, Table] = {}
        # Caching bound methods would make a cycle, and each prime's tables would pile up.
        self.images = cache(partial(_images, universe))
        self._satisfying = cache(partial(_satisfying, universe))

    def count(self, family: Family, value: int) -> int:
        return int(self.table(family)[value])

    def table(self, family: Family) -> Table:
        match family:
            case Built(inner):
                return self.table(inner)
            case Complement(inner):
                return self.table(inner)[::-1]
            case Where(inner, condition):
                return self.table(inner) * self._satisfying(condition)
            case Image(inner, relation):
                table = self._zeros()
                np.add.at(table, self.images(relation), self._widened(self.table(inner)))
                return self._reduced(table)
        if family not in self._tables:
            self._tables[family] = self._stored(self._new_table(family))
        return self._tables[family]

    def _new_table(self, family: Leaves | Mix | Join) -> Table:
        if _is_product(family):
            return transformed(self._widened(self._spectrum(family)), np.subtract)
        if isinstance(family, Mix):
            return self._mixed(family, [self.table(term) for _, term in family.terms])
        table = self._zeros()
        for value, forms in family.by_value.items() if isinstance(family, Leaves) else ():
            table[value] = len(forms)
        return table

    def _spectrum(self, family: Family) -> Table:
        match family:
            case Built(inner):
                return self._spectrum(inner)
            case Join(left, right):
                # Left unreduced and not kept: it is about to be added to others.
                return np.multiply(self._spectrum(left), self._spectrum(right), dtype=self._type)
        if family not in self._spectra:
            if isinstance(family, Mix) and (_is_product(family) or self._has_spectra(family)):
                spectrum = self._mixed(family, (self._spectrum(term) for _, term in family.terms))
            else:
                spectrum = transformed(self._widened(self.table(family)), np.add)
            self._spectra[family] = self._stored(spectrum)
        return self._spectra[family]

    def _has_spectra(self, mix: Mix) -> bool:
        """Whether adding the terms' spectra is cheaper than a transform."""
        terms = (term.inner if isinstance(term, Built) else term for _, term in mix.terms)
        return sum(term not in self._spectra and not _is_product(term) for term in terms) <= 1

    def _mixed(self, mix: Mix, parts: Any) -> Table:
        total = self._zeros()
        for (weight, _), part in zip(mix.terms, parts, strict=True):
            total += part if weight == 1 else weight * self._widened(part)
        if mix.divisor == 1:
            return total
        if self._modulus:
            return self._reduced(total) * pow(mix.divisor, -1, self._modulus)
        return total // mix.divisor

    def _zeros(self) -> Table:
        return np.zeros(1 << self._universe.width, self._type)

    def _widened(self, table: Table) -> Table:
        """A copy that is safe to add to."""
        return (
            self._reduced(table).astype(self._type)
            if table.dtype == np.int64
            else table.astype(self._type)
        )

    def _reduced(self, table: Table) -> Table:
        return table % self._modulus if self._modulus else table

    def _stored(self, table: Table) -> Table:
        return self._reduced(table).astype(np.int32) if self._modulus else table


def _images(universe: Universe, relation: str) -> Table:
    """For each value, the value that a relation makes of it."""
    images = np.zeros(1, np.int64)
    for predecessors in universe.predecessors[relation]:
        images = np.concatenate([images, images | predecessors])
    return images


def _satisfying(universe: Universe, condition: Condition) -> Table:
    single = np.zeros(1 << universe.width, bool)
    single[list(universe.singletons)] = True
    if condition is Condition.ONE:
        return single
    wanted = ~single if condition is Condition.SEVERAL else np.ones_like(single)
    wanted[0] = False
    return wanted


def _is_product(family: Family) -> bool:
    if isinstance(family, Mix):
        return any(isinstance(term, Join) for _, term in family.terms)
    return isinstance(family, Join)


def transformed(table: Table, operation: np.ufunc) -> Table:
    """The zeta transform with np.add, and its inverse with np.subtract, in place."""
    for bit in range(len(table).bit_length() - 1):
        halves = table.reshape(-1, 2, 1 << bit)
        # numpy's inner loop is the last axis, so make that the long one.
        order = "F" if 1 << bit < 8 else "C"
        operation(halves[:, 1], halves[:, 0], out=halves[:, 1], order=order)
    return table
