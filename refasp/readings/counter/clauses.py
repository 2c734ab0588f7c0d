"""A declaration's condition and set, applied to many values under all of its labels.

The values of several arguments are held in one integer, side by side, the first in the low bits.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress

import numpy as np

from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import Mark, Operator, Truth
from refasp.readings.counter import shapes
from refasp.readings.counter.assignments import ASSIGNMENTS, CELLS, SCENE, Batch, Rows
from refasp.readings.counter.formulas import FormulaCompiler
from refasp.readings.counter.labels import Choice
from refasp.readings.counter.structure import Array
from refasp.readings.counter.universe import Space, Universe

INFELICITOUS = -1

_QUICK_WORK = 100


class Condition:
    """Under which labels the condition holds in every scene.

    `work` is what one value takes, in array entries. Most of the methods are for a condition that
    sees at most one argument. They take values of the space `seen`, which is then that argument's.
    """

    def __init__(self, universe: Universe, declaration: Operator | Mark, choices: list[Choice]):
        self._structure = universe.structure
        self._parameters = declaration.parameters
        self.labels = [choice.label for choice in choices]
        numbers = np.array([choice.numbers for choice in choices], np.int64).T
        names = [parameter.name for parameter in declaration.parameters]
        self.rows = Rows(len(choices), dict(zip(names, numbers, strict=True)))
        if isinstance(declaration, Mark):
            arities, own = {declaration.argument: declaration.arity}, declaration.arity
        else:
            arities = {argument.name: argument.arity for argument in declaration.arguments}
            own = len(declaration.value.variables)
        self.arguments = {name: universe.space(arity) for name, arity in arities.items()}
        self._seen = universe.space(next(iter(arities.values())) if len(arities) == 1 else own)
        # A condition that is always true need be tried in only one scene.
        is_trivial = declaration.condition == Truth(True)
        self._scenes = 1 if is_trivial else len(self._structure.scene_sizes)
        compiler = FormulaCompiler(universe, declaration.parameters, self.rows)
        self._holds = compiler.formula(declaration.condition, len(choices) * self._scenes)
        self.work = compiler.work
        self.is_by_size = self._scenes == 1 and all(
            shapes.sees_only_size(declaration.condition, name) for name in self.arguments
        )
        self.permitted = lru_cache(2**12)(self._permitted)

    def placed(self, labels: Array, scenes: Array, /, **objects: Array) -> Rows:
        """Each of these labels in each of these scenes, with variables for objects there."""
        columns = {key: np.tile(x, len(labels)) for key, x in {SCENE: scenes, **objects}.items()}
        rows = self.rows.taken(np.repeat(labels, len(scenes)), **columns)
        for name in (each.name for each in self._parameters if each.kind == "object"):
            rows.columns[name] = self._structure.namesakes[rows.columns[name], columns[SCENE]]
        return rows

    def holds(self, batch: Batch) -> Array:
        """A row for each label, and a column for each value."""
        rows = self._in_every_scene
        truth = np.broadcast_to(self._holds(rows, batch), (rows.length, batch.length))
        if self._scenes == 1:
            return truth
        return np.asarray(truth.reshape(-1, self._scenes, batch.length).all(axis=1))

    @cached_property
    def _in_every_scene(self) -> Rows:
        return self.placed(np.arange(len(self.labels)), np.arange(self._scenes))

    def is_never_met(self) -> bool:
        """True only if that is quickly seen."""
        if not self.is_by_size or self.work > _QUICK_WORK or len(self.arguments) != 1:
            return False
        return not self._weights_by_size(np.arange(len(self._seen.class_of) + 1)).any()

    def evaluations(self, values: int) -> int:
        """At most how often it must be evaluated, to be known of so many values."""
        return min(values, len(self._seen.class_of) + 1) if self.is_by_size else values

    def weights(self, values: Sequence[int]) -> list[int]:
        """For each value, the number of labels."""
        if self.is_by_size:
            sizes = np.array(list(map(self._seen.population, values)))
            return list(self._weights_by_size(sizes).tolist())
        return list(self._weights(_octets(values, self._seen.width)).tolist())

    @cached_property
    def all_weights(self) -> Array:
        """The same, for every value."""
        if not self.is_by_size:
            return self._weights(_all_octets(self._seen.width))
        sizes = np.zeros(1, np.int64)
        for population in self._seen.populations:
            sizes = np.concatenate([sizes, sizes + population])
        return self._weights_by_size(sizes)

    @cached_property
    def most_labels(self) -> int:
        return int(self.all_weights.max())

    @property
    def cells(self) -> int:
        """The array entries that one value of the arguments takes at once."""
        points = (len(space.class_of) for space in self.arguments.values())
        return max(len(self.labels) * self._scenes, self._structure.size, *points)

    def _permitted(self, value: int) -> list[Label]:
        if len(self.labels) == 1:
            return self.labels
        if self.is_by_size:
            batch = self._sized(np.array([self._seen.population(value)]))
        else:
            batch = _batch(self.arguments, _octets([value], self._seen.width))
        return [self.labels[i] for i in np.flatnonzero(self.holds(batch))]

    def _weights(self, octets: Array) -> Array:
        batches = (_batch(self.arguments, piece) for piece in _pieces(octets, self.cells, CELLS))
        return np.concatenate([self.holds(batch).sum(axis=0) for batch in batches])

    def _weights_by_size(self, sizes: Array) -> Array:
        distinct = np.flatnonzero(np.bincount(sizes))
        weights = np.zeros(distinct[-1] + 1, np.int64)
        for piece in _pieces(distinct, len(self.labels), CELLS):
            weights[piece] = self.holds(self._sized(piece)).sum(axis=0)
        return weights[sizes]

    def _sized(self, sizes: Array) -> Batch:
        return Batch(len(sizes), {}, dict.fromkeys(self.arguments, sizes[None, :]))


class Function:
    """The value that any operator gives under each label, or INFELICITOUS.

    That value has `width` bits, and those of the arguments have `span` bits between them.
    """

    def __init__(self, universe: Universe, operator: Operator, choices: list[Choice]) -> None:
        self._condition = Condition(universe, operator, choices)
        variables = operator.value.variables
        space = universe.space(len(variables))
        self.width = space.width
        # The partition is safe, so one member can answer for its class.
        self._scenes, *objects = universe.structure.coordinates(space.arity, space.representatives)
        self._objects = dict(zip(variables, objects, strict=True))
        compiler = FormulaCompiler(universe, operator.parameters, self._condition.rows)
        self._contains = compiler.formula(operator.value.body, len(choices) * self.width)
        self.work = compiler.work + self._condition.work
        self.labels = self._condition.labels
        self.span = sum(each.width for each in self._condition.arguments.values())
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
        condition, count = self._condition, len(self.labels)
        groups = _pieces(np.arange(count), self.width, ASSIGNMENTS)
        for piece in _pieces(operands, max(count * self.width, condition.cells), CELLS):
            batch = _batch(condition.arguments, piece)
            sets = np.concatenate([self._sets(labels, batch) for labels in groups], axis=1)
            yield sets, condition.holds(batch).T

    def _sets(self, labels: Array, batch: Batch) -> Array:
        rows = self._condition.placed(labels, self._scenes, **self._objects)
        members = np.broadcast_to(self._contains(rows, batch), (rows.length, batch.length))
        by_label = members.T.reshape(-1, len(labels), self.width)
        return np.packbits(by_label, axis=2, bitorder="little")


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


def _batch(arguments: Mapping[str, Space], octets: Array) -> Batch:
    ends = list(accumulate(space.width for space in arguments.values()))
    bits = np.unpackbits(octets, axis=1, count=max(ends, default=0), bitorder="little")
    members = dict(zip(arguments, np.split(bits.T.astype(bool, order="C"), ends), strict=False))
    return Batch(len(octets), members, {x: arguments[x].sizes(members[x]) for x in members})


def _integer(octets: bytes) -> int:
    return int.from_bytes(octets, "little")


def _integers(octets: Array, is_felicitous: Array) -> Array:
    shifted = (octets[:, :, i].astype(np.int32) << 8 * i for i in range(octets.shape[2]))
    return np.where(is_felicitous, sum(shifted), INFELICITOUS)
