"""An operator with one label, applied to batches of values, forwards or from its goal."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from refasp.readings.values import gates
from refasp.readings.values.gates import Constant, Gate
from refasp.readings.values.rows import Bounds, Flags, Rows, Space, transposed, unpacked
from refasp.readings.values.valuation import Valuation


class Felicity(NamedTuple):
    """Where a condition holds of all arguments within their bounds, and where it may of some."""

    surely: Flags
    maybe: Flags


class Operands:
    """A batch of `count` arguments for each position. Operations that take them share work."""

    def __init__(self, world: Space, arguments: Sequence[Bounds], count: int) -> None:
        self.world = world
        self.arguments = arguments
        self.count = count

    @cached_property
    def in_lines(self) -> Valuation:
        return Valuation(
            [_transposed(each, self.world.width) for each in self.arguments], self.count
        )

    def truths(self, gate: Gate) -> Flags:
        """For each of the gate's lines, where it is surely true."""
        if isinstance(gate, Constant):
            return np.repeat(gate.truths[:, None], self.count, axis=1)
        return unpacked(self.in_lines.bounds(gate).low, self.count)

    def felicity(self, condition: Gate) -> Felicity:
        if isinstance(condition, Constant):
            flags = np.full(self.count, condition.truths[0])
            return Felicity(flags, flags)
        low, high = self.in_lines.bounds(condition)
        self.in_lines.forget()
        return Felicity(unpacked(low, self.count)[0], unpacked(high, self.count)[0])


class Operation:
    def __init__(self, world: Space, value: Gate, condition: Gate) -> None:
        self._world = world
        self.value = value
        self.condition = condition
        self.is_pointwise = gates.is_pointwise(value)
        self.counted = gates.counted(value)
        self.weight = max(gates.weight(value), gates.weight(condition))

    def applied(self, operands: Operands) -> tuple[Bounds, Felicity]:
        if self.is_pointwise:
            low, high = Valuation(operands.arguments, None).bounds(self.value)
            mask = np.broadcast_to(self._world.everything, (operands.count, self._world.words))
            masked = low & mask
            value = Bounds(masked, masked if low is high else high & mask)
        else:
            value = _transposed(operands.in_lines.bounds(self.value), operands.count)
            operands.in_lines.forget()
        return value, operands.felicity(self.condition)

    def narrowed(self, arguments: Sequence[Bounds], goal: Bounds) -> list[Bounds]:
        """Bounds that the arguments must keep, for a felicitous value within the goal."""
        world, count, narrowed = self._world, len(goal.low), list(arguments)
        demands: list[tuple[Gate, Rows, Rows]] = []
        if self.is_pointwise:
            outside = world.everything & ~goal.high
            Valuation(arguments, None).require(self.value, goal.low, outside, narrowed)
        else:
            low, high = _transposed(goal, world.width)
            demands.append((self.value, low, ~high))
        if not isinstance(self.condition, Constant):
            nowhere = np.zeros((1, -(-count // 64)), goal.low.dtype)
            demands.append((self.condition, ~nowhere, nowhere))
        if not demands:
            return narrowed
        inputs = [_transposed(each, world.width) for each in narrowed]
        # The first round finds what is ruled out, and the second what is then the only hope.
        for _ in range(1 if self.is_pointwise else 2):
            valuation = Valuation(tuple(inputs), count)
            for demand in demands:
                valuation.require(*demand, inputs)
        pairs = zip(narrowed, inputs, strict=True)
        return [old if old.is_known else _transposed(new, count) for old, new in pairs]


def _transposed(bounds: Bounds, bits: int) -> Bounds:
    low = transposed(bounds.low, bits)
    return Bounds(low, low if bounds.is_known else transposed(bounds.high, bits))
