"""The counter's own reading of a formula: a function on numpy arrays.

Variables range over the objects of a scene, and never over classes.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection
from functools import partial
from math import prod
from typing import TypeAlias, assert_never

import numpy as np

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Formula, Parameter
from refasp.readings.counter import shapes
from refasp.readings.counter.arithmetic import Arithmetic
from refasp.readings.counter.assignments import (
    ASSIGNMENTS,
    CELLS,
    SCENE,
    Batch,
    Compiled,
    Rows,
    column,
    constant,
    entry,
)
from refasp.readings.counter.structure import Array, NumberedDomain, signed_type
from refasp.readings.counter.universe import Universe

_CONNECTIVES = {"&": operator.and_, "|": operator.or_, "->": operator.le, "<->": operator.eq}

# For each row, where its witnesses may be: an array of objects, and a start and a length in it.
_Candidates: TypeAlias = Callable[[Rows, Batch], tuple[Array, Array, Array]]


class FormulaCompiler:
    """`work` estimates how many entries the formulas compiled so far fill, for each value."""

    def __init__(self, universe: Universe, parameters: Collection[Parameter], labels: Rows) -> None:
        self._universe = universe
        self._structure = universe.structure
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
                count = partial(self._count, rows=rows)
                arithmetic = Arithmetic(self._structure, self._parameters, self._labels, count)
                return arithmetic.comparison(formula)
        return self._atom(formula)

    # ---- Atoms ----

    def _atom(self, atom: syntax.Atom) -> Compiled:
        structure = self._structure
        match atom:
            case syntax.Truth(truth):
                return constant(truth)
            case syntax.Member():
                return self._member(atom)
            case syntax.HasProperty(attribute, value, term):
                number = constant(structure.property_number(attribute, value))
                return self._fact(structure.property_keys, number, term)
            case syntax.Related(relation, source, end):
                return self._fact(structure.edge_keys, self._relation(relation), source, end)
            case syntax.Ternary(relation, terms):
                return self._fact(
                    structure.triple_keys, _word(relation, structure.ternaries), *terms
                )
            case syntax.Closure(step, is_reflexive):
                paths, same = self._paths(step), _same(*shapes.terms_of(step))
                return (lambda *given: paths(*given) | same(*given)) if is_reflexive else paths
            case syntax.Agreement():
                return self._agreement(atom)
            case syntax.Same(left, right):
                return _same(left, right)
        assert_never(atom)

    def _member(self, atom: syntax.Member) -> Compiled:
        if atom.name in self._parameters:
            return self._fact(self._structure.property_keys, column(atom.name), *atom.terms)
        class_of, point = self._universe.space(len(atom.terms)).class_of, self._point(atom.terms)
        return lambda rows, batch: batch.members[atom.name][class_of[point(rows)]]

    def _point(self, terms: tuple[str, ...]) -> Callable[[Rows], Array]:
        if len(terms) == 2:
            return lambda rows: self._structure.pair(*(rows.columns[term] for term in terms))
        return lambda rows: rows.columns[terms[0] if terms else SCENE]

    def _fact(self, keys: Array, word: Compiled, *terms: str) -> Compiled:
        is_there = _look_up(keys)

        def holds(rows: Rows, batch: Batch) -> Array:
            objects = (column(term)(rows, batch) for term in terms)
            return is_there(self._structure.key(word(rows, batch), *objects))

        return holds

    def _relation(self, relation: syntax.Word | syntax.Reference) -> Compiled:
        if isinstance(relation, syntax.Reference):
            return column(relation.name)
        return constant(self._structure.relation(relation.name))

    def _paths(self, step: syntax.Related | syntax.Member) -> Compiled:
        """Whether one step or more lead from the first term to the second."""
        structure = self._structure
        if isinstance(step, syntax.Related):
            relation = self._relation(step.relation)
            numbers = np.unique(relation(self._labels, Batch(1, {}, {}))).tolist()
            return self._fact(structure.path_keys(numbers), relation, step.source, step.end)
        class_of, point = self._universe.space(2).class_of, self._point(step.terms)
        self.work += int((structure.scene_sizes**3).sum())

        def holds(rows: Rows, batch: Batch) -> Array:
            if step.name not in batch.closures:
                batch.closures[step.name] = _closed(batch.members[step.name][class_of], structure)
            return np.asarray(batch.closures[step.name][point(rows)])

        return holds

    def _agreement(self, atom: syntax.Agreement) -> Compiled:
        sharing = self._structure.sharing
        attribute = _word(atom.attribute, self._structure.attribute_numbers)
        sides = [entry(sharing.sets, attribute, column(term)) for term in (atom.left, atom.right)]
        overlap = _look_up(sharing.overlaps)

        def holds(rows: Rows, batch: Batch) -> Array:
            first, second = (side(rows, batch) for side in sides)
            shares = overlap(first * sharing.number + second)
            return shares if atom.sign == "=" else (first > 0) & (second > 0) & ~shares

        return holds

    # ---- Binders ----

    def _count(self, counted: Comprehension, rows: int) -> Compiled:
        name = shapes.counted_name(syntax.Count(counted))
        if name is None or name in self._parameters:
            return self._witnesses(counted, rows)
        return lambda asked, batch: batch.sizes[name][asked.columns[SCENE]]

    def _witnesses(self, binder: shapes.Binder, rows: int) -> Compiled:
        """The number of objects or pairs that make the body true, or for `forall` false."""
        structure, free = self._structure, shapes.free_names(binder)
        variable, *later = shapes.bound_variables(binder)
        candidates, fan_out = self._candidates(None if later else shapes.guard(binder), variable)
        ranges = [len(set(self._labels.columns[name])) for name in free & self._parameters.keys()]
        places = len(structure.scene_sizes) * structure.largest ** len(
            shapes.free_variables(binder)
        )
        inner_rows = min(rows, prod(ranges) * places) * fan_out
        if later:
            test = self._witnesses(Comprehension(tuple(later), binder.body), inner_rows)
        else:
            body = binder.body if shapes.witness_truth(binder) else syntax.Not(binder.body)
            test = self.formula(body, inner_rows)
        total_type = signed_type(structure.largest ** (1 + len(later)))

        def count(given: Rows, batch: Batch) -> Array:
            outer, which = given.distinct([SCENE, *free & given.columns.keys()])
            objects, firsts, lengths = candidates(outer, batch)
            totals = np.zeros((outer.length, batch.length), total_type)
            for piece in _pieces(lengths, min(ASSIGNMENTS, CELLS // batch.length)):
                starts = np.cumsum(lengths[piece]) - lengths[piece]
                owners = np.repeat(piece, lengths[piece])
                spots = np.arange(len(owners)) + np.repeat(firsts[piece] - starts, lengths[piece])
                hits = test(outer.taken(owners, **{variable: objects[spots]}), batch)
                hits = np.broadcast_to(hits, (len(owners), hits.shape[1]))
                totals[piece] = np.add.reduceat(hits, starts, dtype=totals.dtype)
            return totals if outer.length == 1 else totals[which]

        return count

    def _candidates(self, edge: syntax.Related | None, variable: str) -> tuple[_Candidates, int]:
        """The objects of the scene, or the neighbours along an edge; and about how many."""
        structure, size = self._structure, self._structure.size
        if edge is None:
            objects = np.arange(size)

            def whole_scene(rows: Rows, _: Batch) -> tuple[Array, Array, Array]:
                scenes = rows.columns[SCENE]
                return objects, structure.scene_starts[scenes], structure.scene_sizes[scenes]

            return whole_scene, size // len(structure.scene_sizes)
        keys, relation = structure.edge_keys, self._relation(edge.relation)
        ends = keys % size

        def neighbours(rows: Rows, batch: Batch) -> tuple[Array, Array, Array]:
            word, origin = relation(rows, batch)[:, 0], edge.source
            if edge.source == variable:
                word, origin = structure.converse(word), edge.end
            least = structure.key(word, rows.columns[origin], 0)
            firsts = np.searchsorted(keys, least)
            return ends, firsts, np.searchsorted(keys, least + size) - firsts

        return neighbours, max(map(len, structure.pairs.values())) // size


def _word(word: syntax.Word | syntax.Reference, numbers: dict[str, int]) -> Compiled:
    """A word that the domain lacks has the number after the last."""
    if isinstance(word, syntax.Reference):
        return column(word.name)
    return constant(numbers.get(word.name, len(numbers)))


def _same(left: str, right: str) -> Compiled:
    return lambda *given: column(left)(*given) == column(right)(*given)


def _look_up(keys: Array) -> Callable[[Array], Array]:
    """Whether some keys are among these, which are sorted."""
    padded = np.append(keys, -1)
    return lambda asked: np.asarray(padded[np.searchsorted(keys, asked)] == asked)


def _closed(pairs: Array, structure: NumberedDomain) -> Array:
    """The transitive closure of each column, by Warshall's algorithm in each scene, in place."""
    for start, size in zip(structure.scene_starts, structure.scene_sizes, strict=True):
        first = structure.pair(start, start)
        square = pairs[first : first + size * size].reshape(size, size, -1)
        for middle in range(size):
            square |= square[:, middle, None] & square[None, middle]
    return pairs


def _pieces(lengths: Array, capacity: int) -> list[Array]:
    """The rows that have candidates, in runs that have about `capacity` of them in all."""
    live = np.flatnonzero(lengths)
    if not len(live):
        return []
    runs = np.cumsum(lengths[live]) // max(capacity, 1)
    return np.split(live, np.flatnonzero(np.diff(runs)) + 1)
