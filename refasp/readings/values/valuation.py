"""Running circuits on a batch of arguments that may be known only within bounds.

Forwards, each gate gets bounds: where it is surely true, and where it may be. Backwards, what a
gate is required to be forces its inputs, as in unit propagation. This gives every operator its
rule for the search from the goal. Negation swaps the bounds. Under ∃R, the argument must avoid
each successor of what is to be false, and include one that is the only hope of what is to be true.

A gate's line holds a bit for each member of the batch. A pointwise circuit can do without
lines, and run on the values' own rows.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias, assert_never

import numpy as np

from refasp.readings.values.gates import (
    Composition,
    Conjunction,
    Constant,
    Counts,
    Elsewhere,
    Equivalence,
    Existence,
    Gate,
    Input,
    LineSelection,
    Negation,
    Paths,
    Residue,
    Term,
    Threshold,
    Witnesses,
)
from refasp.readings.values.groups import Groups
from refasp.readings.values.matrices import closed, composed, converse
from refasp.readings.values.rows import Bounds, Indices, Rows, known, packed, unpacked

# The gates that say that there is some witness: an object, or a path.
_Existential: TypeAlias = Existence | Elsewhere | Composition | Paths


class Valuation:
    """`members` is the size of the batch if the inputs are lines, and None if they are rows."""

    def __init__(self, inputs: Sequence[Bounds], members: int | None) -> None:
        self.inputs = inputs
        self._members = members
        self._bounds: dict[Gate, Bounds] = {}
        self._counts: dict[Witnesses | Residue, tuple[Counts, Counts]] = {}

    def forget(self) -> None:
        """Free all but the counts, which operators that differ in a number share."""
        self._bounds.clear()

    def bounds(self, gate: Gate) -> Bounds:
        if gate not in self._bounds:
            self._bounds[gate] = self._forwards(gate)
        return self._bounds[gate]

    def require(self, gate: Gate, true: Rows, false: Rows, inputs: list[Bounds]) -> None:
        """Narrow the `inputs`, given where the gate must be true and where it must be false."""
        match gate:
            case Input(position) if not inputs[position].is_known:
                low, high = inputs[position]
                inputs[position] = Bounds(low | true, high & ~false)
            case Constant() | Input():
                pass
            case Negation(operand):
                self.require(operand, false, true, inputs)
            case Conjunction(left, right):
                self.require(left, true, false & self.bounds(right).low, inputs)
                self.require(right, true, false & self.bounds(left).low, inputs)
            case Equivalence(left, right):
                self.require(left, *_to_agree(self.bounds(right), true, false), inputs)
                self.require(right, *_to_agree(self.bounds(left), true, false), inputs)
            case LineSelection(operand):
                self.require(operand, _unselected(gate, true), _unselected(gate, false), inputs)
            case Existence() | Elsewhere() | Composition() | Paths():
                for demand in self._demands_on_witnesses(gate, true, false):
                    self.require(*demand, inputs)
            case Threshold():
                self._require_count(gate, true, false, inputs)
            case _:
                assert_never(gate)

    def _forwards(self, gate: Gate) -> Bounds:
        match gate:
            case Constant():
                return known(gate.as_row if self._members is None else gate.as_lines)
            case Input(position):
                return self.inputs[position]
            case Negation(operand):
                high, low = _mapped(np.invert, self.bounds(operand))
                return Bounds(low, high)
            case Conjunction(left, right):
                return _of_both(np.bitwise_and, self.bounds(left), self.bounds(right))
            case Equivalence(left, right):
                return _equivalent(self.bounds(left), self.bounds(right))
            case LineSelection(operand, lines):
                return self.bounds(operand).at(lines)
            case Existence() | Elsewhere() | Composition() | Paths():
                return self._witnessed(gate)
            case Threshold(terms, least):
                lowest, highest = self._sums(terms, least.dtype)
                surely = packed(lowest >= least)
                return Bounds(surely, surely if lowest is highest else packed(highest >= least))
        assert_never(gate)

    def _witnessed(self, gate: _Existential) -> Bounds:
        match gate:
            case Existence(Witnesses(body, groups)):
                return _mapped(lambda x: groups.folded(np.bitwise_or, x.copy()), self.bounds(body))
            case Elsewhere(body, _, neighbours, groups):
                return _mapped(lambda x: self._elsewhere(x, neighbours, groups), self.bounds(body))
            case Composition(first, second, matrices):
                compose = partial(composed, matrices=matrices)
                return _of_both(compose, self.bounds(first), self.bounds(second))
            case Paths(step, matrices):
                return _mapped(partial(closed, matrices=matrices), self.bounds(step))
        assert_never(gate)

    def _demands_on_witnesses(
        self, gate: _Existential, true: Rows, false: Rows
    ) -> Iterator[tuple[Gate, Rows, Rows]]:
        """Where the gate must be false, nothing may witness it. An only hope must come true."""
        match gate:
            case Existence(Witnesses(body, groups)):
                hopes = self.bounds(body).high
                is_last = (true & ~groups.several(hopes)).take(groups.owners, axis=0)
                yield body, hopes & is_last, false.take(groups.owners, axis=0)
            case Elsewhere(body):
                ruled_out = self._elsewhere(false, *gate.converse)
                yield body, np.zeros_like(ruled_out), ruled_out
            case Composition(first, second, matrices):
                before, after = (converse(self.bounds(x).low, matrices) for x in (first, second))
                yield first, np.zeros_like(false), composed(false, after, matrices)
                yield second, np.zeros_like(false), composed(before, false, matrices)
            case Paths(step):
                yield step, np.zeros_like(false), false
            case _:
                assert_never(gate)

    def _require_count(
        self, gate: Threshold, true: Rows, false: Rows, inputs: list[Bounds]
    ) -> None:
        """A count with no witness to spare needs them all. One with no room allows no more."""
        term, *others = gate.terms
        witnesses = term.amount
        if others or term.factor != 1 or term.lines is not None or isinstance(witnesses, Residue):
            return
        fewest, most = self._amount(witnesses)
        body, owners = witnesses.body, witnesses.groups.owners
        low, high = self.bounds(body)
        needs_all = (true & packed(most == gate.least)).take(owners, axis=0)
        is_full = (false & packed(fewest == gate.least - 1)).take(owners, axis=0)
        self.require(body, high & needs_all, ~low & is_full, inputs)

    def _sums(self, terms: Sequence[Term], dtype: np.dtype[Any]) -> tuple[Counts, Counts]:
        (lowest, highest), *others = (self._multiple(each, dtype) for each in terms)
        for low, high in others:
            is_known = lowest is highest and low is high
            lowest = lowest + low
            highest = lowest if is_known else highest + high
        return lowest, highest

    def _multiple(self, term: Term, dtype: np.dtype[Any]) -> tuple[Counts, Counts]:
        def scaled(counts: Counts) -> Counts:
            selected = counts if term.lines is None else counts.take(term.lines, axis=0)
            widened = selected.astype(dtype, copy=False)
            return widened if term.factor == 1 else widened * term.factor

        fewest, most = self._amount(term.amount)
        low = scaled(fewest)
        high = low if fewest is most else scaled(most)
        return (low, high) if term.factor > 0 else (high, low)

    def _amount(self, amount: Witnesses | Residue) -> tuple[Counts, Counts]:
        """The least and the greatest that it can be, on each line and for each member."""
        if amount not in self._counts:
            found = self._residue(amount) if isinstance(amount, Residue) else self._counted(amount)
            self._counts[amount] = found
        return self._counts[amount]

    def _counted(self, witnesses: Witnesses) -> tuple[Counts, Counts]:
        groups = witnesses.groups

        def counted(lines: Rows) -> Counts:
            return groups.folded(np.add, self._ones(lines, groups.sizes.max()))

        return _mapped(counted, self.bounds(witnesses.body))

    def _residue(self, residue: Residue) -> tuple[Counts, Counts]:
        """Between bounds that lie across a multiple of the modulus, it can be anything."""
        lowest, highest = self._sums(residue.terms, residue.offsets.dtype)
        low, high, modulus = lowest + residue.offsets, highest + residue.offsets, residue.modulus
        if lowest is highest:
            return known(low % modulus)
        is_across = low // modulus != high // modulus
        least, greatest = low % modulus, high % modulus
        least[is_across], greatest[is_across] = 0, modulus - 1
        return least, greatest

    def _elsewhere(self, lines: Rows, neighbours: Indices, groups: Groups) -> Rows:
        """For each group, where there are more true lines in all than among its neighbours."""
        ones = self._ones(lines, len(lines))
        near = groups.folded(np.add, ones.take(neighbours, axis=0))
        return packed(near < ones.sum(axis=0, dtype=ones.dtype))

    def _ones(self, lines: Rows, most: int) -> Counts:
        """The bits as the narrowest integers that can count up to `most`."""
        bits = unpacked(lines, self._members).view(np.int8)
        return bits.astype(np.min_scalar_type(-1 - int(most)), copy=False)


def _mapped(function: Callable[[Rows], Rows], bounds: Bounds) -> Bounds:
    low = function(bounds.low)
    return Bounds(low, low if bounds.is_known else function(bounds.high))


def _of_both(function: Callable[[Rows, Rows], Rows], one: Bounds, other: Bounds) -> Bounds:
    """The function must be monotone."""
    low = function(one.low, other.low)
    return Bounds(low, low if one.is_known and other.is_known else function(one.high, other.high))


def _equivalent(one: Bounds, other: Bounds) -> Bounds:
    if one.is_known and other.is_known:
        return known(~(one.low ^ other.low))
    surely = one.low & other.low | ~(one.high | other.high)
    return Bounds(surely, one.high & other.high | ~(one.low | other.low))


def _to_agree(other: Bounds, agree: Rows, differ: Rows) -> tuple[Rows, Rows]:
    """Where one side of ↔ must be true, and where false, given the other."""
    holds, fails = other.low, ~other.high
    return agree & holds | differ & fails, agree & fails | differ & holds


def _unselected(gate: LineSelection, lines: Rows) -> Rows:
    order, groups = gate.inverse
    return groups.folded(np.bitwise_or, lines.take(order, axis=0))
