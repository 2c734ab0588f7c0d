"""A declaration's condition and set, applied to many values under all of its labels.

The values of several arguments are held in one integer, side by side, the first in the low bits.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np

from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import Mark, Operator
from refasp.readings.counter import shapes
from refasp.readings.counter.formulas import ASSIGNMENTS, CELLS, Batch, Compiler, Rows
from refasp.readings.counter.structure import Array, Choice
from refasp.readings.counter.universe import Universe

INFELICITOUS = -1

_QUICK_WORK = 100


class Condition:
    """Under which labels the condition holds. `work` is what one value takes, in array entries."""

    def __init__(self, universe: Universe, declaration: Operator | Mark, choices: list[Choice]):
        self._universe = universe
        self.labels = [choice.label for choice in choices]
        numbers = np.array([choice.numbers for choice in choices], np.int64).T
        names = [parameter.name for parameter in declaration.parameters]
        self.rows = Rows(len(choices), dict(zip(names, numbers, strict=True)))
        if isinstance(declaration, Mark):
            self.arguments = [declaration.argument]
        else:
            self.arguments = [argument.name for argument in declaration.arguments]
        compiler = Compiler(universe, declaration.parameters, self.rows)
        self._holds = compiler.formula(declaration.condition, len(choices))
        self.work = compiler.work
        self.is_by_size = all(
            shapes.sees_only_size(declaration.condition, name) for name in self.arguments
        )
        self.permitted = lru_cache(2**12)(self._permitted)

    def holds(self, rows: Rows, batch: Batch) -> Array:
        return np.broadcast_to(self._holds(rows, batch), (rows.length, batch.length))

    # The rest is for a condition that sees at most one argument.

    def is_never_met(self) -> bool:
        """True only if that is quickly seen."""
        if not self.is_by_size or self.work > _QUICK_WORK or len(self.arguments) != 1:
            return False
        return not self._weights_by_size(np.arange(self._universe.structure.size + 1)).any()

    def evaluations(self, values: int) -> int:
        """At most how often it must be evaluated, to be known of so many values."""
        return min(values, self._universe.structure.size + 1) if self.is_by_size else values

    def weights(self, values: Sequence[int]) -> list[int]:
        """For each value, the number of labels."""
        if self.is_by_size:
            sizes = np.array(list(map(self._universe.population, values)))
            return list(self._weights_by_size(sizes).tolist())
        return list(self._weights(_octets(values, self._universe.width)).tolist())

    @cached_property
    def all_weights(self) -> Array:
        """The same, for every value."""
        if not self.is_by_size:
            return self._weights(_all_octets(self._universe.width))
        sizes = np.zeros(1, np.int64)
        for population in self._universe.populations:
            sizes = np.concatenate([sizes, sizes + population])
        return self._weights_by_size(sizes)

    @cached_property
    def most_labels(self) -> int:
        return int(self.all_weights.max())

    def _permitted(self, value: int) -> list[Label]:
        if len(self.labels) == 1:
            return self.labels
        if self.is_by_size:
            batch = self._sized(np.array([self._universe.population(value)]))
        else:
            batch = _batch(self._universe, self.arguments, _octets([value], self._universe.width))
        return [self.labels[i] for i in np.flatnonzero(self.holds(self.rows, batch))]

    def _weights(self, octets: Array) -> Array:
        pieces = _pieces(octets, max(len(self.labels), self._universe.structure.size), CELLS)
        batches = (_batch(self._universe, self.arguments, piece) for piece in pieces)
        return np.concatenate([self.holds(self.rows, batch).sum(axis=0) for batch in batches])

    def _weights_by_size(self, sizes: Array) -> Array:
        distinct = np.flatnonzero(np.bincount(sizes))
        weights = np.zeros(distinct[-1] + 1, np.int64)
        for piece in _pieces(distinct, len(self.labels), CELLS):
            weights[piece] = self.holds(self.rows, self._sized(piece)).sum(axis=0)
        return weights[sizes]

    def _sized(self, sizes: Array) -> Batch:
        return Batch(len(sizes), {}, dict.fromkeys(self.arguments, sizes))


class Function:
    """The value that any operator gives under each label, or INFELICITOUS."""

    def __init__(self, universe: Universe, operator: Operator, choices: list[Choice]) -> None:
        self._universe = universe
        self._condition = Condition(universe, operator, choices)
        self._variable = operator.value.variable
        # The partition is safe, so one member can answer for its class.
        self._representatives = np.unique(universe.class_of, return_index=True)[1]
        compiler = Compiler(universe, operator.parameters, self._condition.rows)
        self._contains = compiler.formula(operator.value.body, len(choices) * universe.width)
        self.work = compiler.work + self._condition.work
        self.labels = self._condition.labels
        self.span = universe.width * len(operator.arguments)
        self.leading_to = lru_cache(2**12)(self._leading_to)

    def outcomes(self, operands: int) -> list[int]:
        """The outcome of each label."""
        octets, is_felicitous = next(self._applied(_octets([operands], self.span)))
        results = zip(octets[0], is_felicitous[0], strict=True)
        return [_integer(each.tobytes()) if flag else INFELICITOUS for each, flag in results]

    def tallies(self, operands: Sequence[int]) -> Iterator[dict[int, int]]:
        """For each value of the arguments, how many felicitous labels give each set."""
        for octets, is_felicitous in self._applied(_octets(operands, self.span)):
            spelt = np.ascontiguousarray(octets).view(f"V{octets.shape[2]}")[:, :, 0]
            for results, flags in zip(spelt.tolist(), is_felicitous.tolist(), strict=True):
                tally: dict[bytes, int] = {}
                for result in compress(results, flags):
                    tally[result] = tally.get(result, 0) + 1
                yield {_integer(result): labels for result, labels in tally.items()}

    @cached_property
    def all_outcomes(self) -> Array:
        """The look-up table: a row for each label, and a column for every value."""
        pieces = self._applied(_all_octets(self.span))
        return np.concatenate([_integers(*piece) for piece in pieces]).T

    def _leading_to(self, operands: int, value: int) -> list[Label]:
        outcomes = self.outcomes(operands)
        return [label for label, each in zip(self.labels, outcomes, strict=True) if each == value]

    def _applied(self, operands: Array) -> Iterator[tuple[Array, Array]]:
        """In pieces, by value and label: the sets as octets, and whether each is felicitous."""
        universe, count = self._universe, len(self.labels)
        groups = _pieces(np.arange(count), universe.width, ASSIGNMENTS)
        for piece in _pieces(operands, max(count * universe.width, universe.structure.size), CELLS):
            batch = _batch(universe, self._condition.arguments, piece)
            sets = np.concatenate([self._sets(labels, batch) for labels in groups], axis=1)
            yield sets, self._condition.holds(self._condition.rows, batch).T

    def _sets(self, labels: Array, batch: Batch) -> Array:
        width = self._universe.width
        objects = {self._variable: np.tile(self._representatives, len(labels))}
        rows = self._condition.rows.taken(np.repeat(labels, width), **objects)
        members = np.broadcast_to(self._contains(rows, batch), (rows.length, batch.length))
        return np.packbits(members.T.reshape(-1, len(labels), width), axis=2, bitorder="little")


def _pieces(items: Array, cost: int, capacity: int) -> list[Array]:
    """Runs of items that each cost this much."""
    length = max(1, capacity // cost)
    return [items[start : start + length] for start in range(0, len(items), length)]


def _octets(values: Sequence[int], bits: int) -> Array:
    length = bits // 8 + 1
    spelt = b"".join(value.to_bytes(length, "little") for value in values)
    return np.frombuffer(spelt, np.uint8).reshape(-1, length)


def _all_octets(bits: int) -> Array:
    return np.arange(1 << bits, dtype="<u4").view(np.uint8).reshape(-1, 4)


def _batch(universe: Universe, arguments: list[str], octets: Array) -> Batch:
    bits = np.unpackbits(octets, axis=1, count=universe.width * len(arguments), bitorder="little")
    tables = bits.T.astype(bool, order="C").reshape(len(arguments), universe.width, len(octets))
    members = dict(zip(arguments, tables, strict=True))
    populations = np.array(universe.populations)
    return Batch(len(octets), members, {name: populations @ members[name] for name in members})


def _integer(octets: bytes) -> int:
    return int.from_bytes(octets, "little")


def _integers(octets: Array, is_felicitous: Array) -> Array:
    shifted = (octets[:, :, i].astype(np.int32) << 8 * i for i in range(octets.shape[2]))
    return np.where(is_felicitous, sum(shifted), INFELICITOUS)
