"""An operator with one label, applied to batches of values, forwards or from its goal."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from refasp.readings.values import gate_properties
from refasp.readings.values.gates import Constant, Gate
from refasp.readings.values.rows import Bounds, Flags, Rows, RowSpace, transposed, unpacked
from refasp.readings.values.valuation import Valuation


class Verdicts(NamedTuple):
    """Where something holds of all values within their bounds, and where it may hold of some."""

    surely: Flags
    maybe: Flags


class Operands:
    """A batch of arguments for each position. Operations that take them share work."""

    def __init__(self, spaces: Sequence[RowSpace], arguments: Sequence[Bounds]) -> None:
        self.spaces = spaces
        self.arguments = arguments
        self.count = len(arguments[0].low)

    @cached_property
    def in_lines(self) -> Valuation:
        return Valuation(_as_lines(self.arguments, self.spaces), self.count)

    def truths(self, gate: Gate) -> Flags:
        """For each of the gate's lines, where it is surely true."""
        if isinstance(gate, Constant):
            return np.repeat(gate.truths[:, None], self.count, axis=1)
        return unpacked(self.in_lines.bounds(gate).low, self.count)

    def felicity(self, condition: Gate) -> Verdicts:
        if isinstance(condition, Constant):
            flags = np.full(self.count, condition.truths[0])
            return Verdicts(flags, flags)
        low, high = self.in_lines.bounds(condition)
        self.in_lines.forget()
        return Verdicts(unpacked(low, self.count)[0], unpacked(high, self.count)[0])


class Operation:
    """The `value` has a line for each class of the `space`, and the `condition` has one line."""

    def __init__(self, space: RowSpace, value: Gate, condition: Gate) -> None:
        self.space = space
        self.value = value
        self.condition = condition
        self.is_pointwise = gate_properties.is_pointwise(value)
        self.counted = gate_properties.counted(value)
        self.weight = max(gate_properties.weight(value), gate_properties.weight(condition))

    def applied(self, operands: Operands) -> tuple[Bounds, Verdicts]:
        if self.is_pointwise:
            low, high = Valuation(operands.arguments, None).bounds(self.value)
            mask = np.broadcast_to(self.space.everything, (operands.count, self.space.words))
            masked = low & mask
            value = Bounds(masked, masked if low is high else high & mask)
        else:
            value = _transposed(operands.in_lines.bounds(self.value), operands.count)
            operands.in_lines.forget()
        return value, operands.felicity(self.condition)

    def narrowed(self, operands: Operands, goal: Bounds) -> list[Bounds]:
        """Bounds that the arguments must keep, for a felicitous value within the goal."""
        count, narrowed = operands.count, list(operands.arguments)
        demands: list[tuple[Gate, Rows, Rows]] = []
        if self.is_pointwise:
            outside = self.space.everything & ~goal.high
            Valuation(operands.arguments, None).require(self.value, goal.low, outside, narrowed)
        else:
            low, high = _transposed(goal, self.space.width)
            demands.append((self.value, low, ~high))
        if not isinstance(self.condition, Constant):
            nowhere = np.zeros((1, -(-count // 64)), goal.low.dtype)
            demands.append((self.condition, ~nowhere, nowhere))
        if not demands:
            return narrowed
        inputs = _as_lines(narrowed, operands.spaces)
        # The first round finds what is ruled out, and the second what is then the only hope.
        for _ in range(1 if self.is_pointwise else 2):
            valuation = Valuation(tuple(inputs), count)
            for demand in demands:
                valuation.require(*demand, inputs)
        pairs = zip(narrowed, inputs, strict=True)
        return [old if old.is_known else _transposed(new, count) for old, new in pairs]


def _as_lines(arguments: Sequence[Bounds], spaces: Sequence[RowSpace]) -> list[Bounds]:
    return [_transposed(each, space.width) for each, space in zip(arguments, spaces, strict=True)]


def _transposed(bounds: Bounds, bits: int) -> Bounds:
    low = transposed(bounds.low, bits)
    return Bounds(low, low if bounds.is_known else transposed(bounds.high, bits))
