"""The counter's own reading of a formula: a function on numpy arrays.

A formula is evaluated for many assignments and many values of its arguments at once. The result
has a row for each assignment and a column for each value, or just one of either if it makes no
difference. Variables range over objects, never classes, and arithmetic is in integers.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple, TypeAlias, assert_never

import numpy as np

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Formula, Number, Parameter
from refasp.readings.counter import shapes
from refasp.readings.counter.structure import Array, exact, signed_type
from refasp.readings.counter.universe import Universe

# Work is cut into pieces of about this many entries, of which at most so many are assignments.
CELLS = 2**23
ASSIGNMENTS = 2**20

_CONNECTIVES = {"&": operator.and_, "|": operator.or_, "->": operator.le, "<->": operator.eq}
_RELATORS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


class Rows(NamedTuple):
    """Assignments. Each variable and parameter has a column, of the numbers of what it names."""

    length: int
    columns: dict[str, Array]

    def taken(self, indices: Array, **more: Array) -> Rows:
        return Rows(len(indices), {k: v[indices] for k, v in self.columns.items()} | more)

    def distinct(self, names: Collection[str]) -> tuple[Rows, Array]:
        """The different assignments to these names, and which of them each row has."""
        kept = Rows(self.length, {name: self.columns[name] for name in names})
        firsts, which = np.zeros(1, np.int64), np.zeros(self.length, np.int64)
        for column in kept.columns.values():
            keys = which * (np.ptp(column) + 1) + column
            _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        return kept.taken(firsts), which


class Batch(NamedTuple):
    """Values of the arguments, one to a column: their classes, and how many objects they have."""

    length: int
    members: dict[str, Array]
    sizes: dict[str, Array]


Compiled: TypeAlias = Callable[[Rows, Batch], Array]


class _Term(NamedTuple):
    """A number is a sum of these: a factor times an integer that is at most `greatest` in size."""

    factor: Fraction
    amount: Compiled
    greatest: int
    is_known: Compiled | None = None


class Compiler:
    """`work` estimates how many entries the formulas compiled so far fill, for each value."""

    def __init__(self, universe: Universe, parameters: Collection[Parameter], labels: Rows) -> None:
        self._structure = universe.structure
        self._class_of = np.array(universe.class_of)
        self._parameters = {parameter.name: parameter for parameter in parameters}
        self._labels = labels
        self.work = 0

    def formula(self, formula: Formula, rows: int) -> Compiled:
        """`rows` is about how many assignments it will be asked of."""
        self.work += rows
        match formula:
            case syntax.Not(operand):
                inner = self.formula(operand, rows)
                return lambda *given: ~inner(*given)
            case syntax.Connective(sign, left, right):
                first, second = self.formula(left, rows), self.formula(right, rows)
                return lambda *given: _CONNECTIVES[sign](first(*given), second(*given))
            case syntax.Quantified(quantifier):
                witnesses = self._witnesses(formula, rows)
                compared = operator.gt if quantifier == "exists" else operator.eq
                return lambda *given: compared(witnesses(*given), 0)
            case syntax.Comparison():
                return self._comparison(formula, rows)
        return self._atom(formula)

    def _atom(self, atom: syntax.Truth | shapes.Atom | syntax.Related | syntax.Same) -> Compiled:
        structure = self._structure
        match atom:
            case syntax.Truth(truth):
                return _constant(truth)
            case syntax.Member(name, (term,)) if name in self._parameters:
                return self._fact(structure.property_keys, _column(name), term)
            case syntax.Member(name, (term,)):
                return lambda rows, batch: batch.members[name][self._class_of[rows.columns[term]]]
            case syntax.HasProperty(attribute, value, term):
                number = structure.properties.get((attribute, value), len(structure.properties))
                return self._fact(structure.property_keys, _constant(number), term)
            case syntax.Related(relation, source, end):
                return self._fact(structure.edge_keys, self._relation(relation), source, end)
            case syntax.Same(left, right):
                return lambda *given: _column(left)(*given) == _column(right)(*given)
        assert_never(atom)

    def _fact(self, keys: Array, word: Compiled, *terms: str) -> Compiled:
        padded = np.append(keys, -1)

        def holds(rows: Rows, batch: Batch) -> Array:
            objects = (_column(term)(rows, batch) for term in terms)
            asked = self._structure.key(word(rows, batch), *objects)
            return np.asarray(padded[np.searchsorted(keys, asked)] == asked)

        return holds

    def _relation(self, relation: syntax.Word | syntax.Reference) -> Compiled:
        if isinstance(relation, syntax.Reference):
            return _column(relation.name)
        return _constant(self._structure.relation(relation.name))

    # ---- Binders ----

    def _witnesses(self, binder: shapes.Binder, rows: int) -> Compiled:
        """The number of objects that make the body true, or for `forall` false."""
        free, size = shapes.free_names(binder), self._structure.size
        candidates, fan_out = self._candidates(binder)
        variables = shapes.free_variables(binder)
        ranges = [len(set(self._labels.columns[name])) for name in free & self._parameters.keys()]
        body = binder.body if shapes.witness_truth(binder) else syntax.Not(binder.body)
        test = self.formula(body, min(rows, prod(ranges) * size ** len(variables)) * fan_out)

        def count(given: Rows, batch: Batch) -> Array:
            outer, which = given.distinct(free & given.columns.keys())
            objects, firsts, lengths = candidates(outer, batch)
            totals = np.zeros((outer.length, batch.length), signed_type(size))
            for piece in _pieces(lengths, min(ASSIGNMENTS, CELLS // batch.length)):
                starts = np.cumsum(lengths[piece]) - lengths[piece]
                owners = np.repeat(piece, lengths[piece])
                places = np.arange(len(owners)) + np.repeat(firsts[piece] - starts, lengths[piece])
                hits = test(outer.taken(owners, **{binder.variable: objects[places]}), batch)
                hits = np.broadcast_to(hits, (len(owners), hits.shape[1]))
                totals[piece] = np.add.reduceat(hits, starts, dtype=totals.dtype)
            return totals if outer.length == 1 else totals[which]

        return count

    def _candidates(
        self, binder: shapes.Binder
    ) -> tuple[Callable[[Rows, Batch], tuple[Array, Array, Array]], int]:
        """Where each row's witnesses may be, as a stretch of an array; and its mean length."""
        structure, size = self._structure, self._structure.size
        if (edge := shapes.guard(binder)) is None:
            objects = np.arange(size)
            return lambda rows, _: (
                objects,
                np.full(rows.length, 0),
                np.full(rows.length, size),
            ), size
        keys, relation = structure.edge_keys, self._relation(edge.relation)
        ends = keys % size

        def neighbours(rows: Rows, batch: Batch) -> tuple[Array, Array, Array]:
            word, origin = relation(rows, batch)[:, 0], edge.source
            if edge.source == binder.variable:
                word, origin = structure.converse(word), edge.end
            least = structure.key(word, rows.columns[origin], 0)
            firsts = np.searchsorted(keys, least)
            return ends, firsts, np.searchsorted(keys, least + size) - firsts

        return neighbours, max(map(len, structure.pairs.values())) // size

    # ---- Numbers ----

    def _comparison(self, comparison: syntax.Comparison, rows: int) -> Compiled:
        """Left minus right is held against 0, multiplied through so that it has no fractions."""
        terms = list(self._terms(syntax.Arithmetic("-", comparison.left, comparison.right), rows))
        scale = lcm(*(term.factor.denominator for term in terms))
        scaled = [(int(term.factor * scale), term) for term in terms]
        exact_type = signed_type(sum((abs(n) + 1) * (term.greatest + 1) for n, term in scaled))

        def holds(asked: Rows, batch: Batch) -> Array:
            total = sum(n * term.amount(asked, batch).astype(exact_type) for n, term in scaled)
            truth: Array = _RELATORS[comparison.sign](total, 0)
            for term in terms:
                if term.is_known:
                    truth = truth & term.is_known(asked, batch)
            return truth

        return holds

    def _terms(self, number: Number, rows: int, factor: Fraction = Fraction(1)) -> Iterator[_Term]:
        match number:
            case syntax.Arithmetic("*", syntax.Numeral(text), right):
                yield from self._terms(right, rows, factor * exact(text))
            case syntax.Arithmetic(sign, left, right):
                yield from self._terms(left, rows, factor)
                yield from self._terms(right, rows, {"+": factor, "-": -factor}[sign])
            case _:
                term = self._term(number, rows)
                yield term._replace(factor=factor * term.factor)

    def _term(
        self,
        number: syntax.Numeral | syntax.Size | syntax.Count | syntax.Reference | syntax.Measure,
        rows: int,
    ) -> _Term:
        size = self._structure.size
        match number:
            case syntax.Numeral(text):
                return _Term(exact(text), _constant(1), 1)
            case syntax.Size():
                return _Term(Fraction(size), _constant(1), 1)
            case syntax.Count(counted):
                name = shapes.counted_name(number)
                if name is None or name in self._parameters:
                    return _Term(Fraction(1), self._witnesses(counted, rows), size)
                return _Term(Fraction(1), _size(name), size)
            case syntax.Reference(name) if self._parameters[name].kind == "integer":
                greatest = int(np.abs(self._labels.columns[name]).max(initial=0))
                return _Term(Fraction(1), _column(name), greatest)
            case syntax.Reference() | syntax.Measure():
                return self._measured(number)
        assert_never(number)

    def _measured(self, number: syntax.Reference | syntax.Measure) -> _Term:
        """A level, or an object's amount of a measure."""
        amounts, measures = self._structure.amounts, self._structure.measures
        unit = Fraction(1, amounts.denominator)
        if isinstance(number, syntax.Reference):
            return _Term(unit, _entry(amounts.of_levels, _column(number.name)), amounts.greatest)
        measure, owner = _column(number.attribute.name), _column(number.term)
        if isinstance(number.attribute, syntax.Word):
            measure = _constant(measures.get(number.attribute.name, len(measures)))
        amount, is_known = (
            _entry(x, measure, owner) for x in (amounts.of_objects, amounts.is_known)
        )
        return _Term(unit, amount, amounts.greatest, is_known)


def _constant(value: int) -> Compiled:
    array = np.full((1, 1), value)
    return lambda *_: array


def _column(name: str) -> Compiled:
    return lambda rows, _: rows.columns[name][:, None]


def _size(argument: str) -> Compiled:
    return lambda _, batch: batch.sizes[argument][None, :]


def _entry(table: Array, *indices: Compiled) -> Compiled:
    return lambda *given: table[tuple(index(*given) for index in indices)]


def _pieces(lengths: Array, capacity: int) -> list[Array]:
    """The rows that have candidates, in runs that have about `capacity` of them in all."""
    live = np.flatnonzero(lengths)
    if not len(live):
        return []
    runs = np.cumsum(lengths[live]) // max(capacity, 1)
    return np.split(live, np.flatnonzero(np.diff(runs)) + 1)
