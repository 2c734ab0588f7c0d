"""Gates for quantifiers and counts.

A quantifier ranges only over the objects that pass those parts of its body that mention no
argument, so one along a relation has a line for each edge. Three shapes that would still need a
line for every pair or triple of objects have ways of their own.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from refasp.core.logic import syntax
from refasp.core.logic.shapes import free_names
from refasp.core.logic.syntax import Comprehension, Formula
from refasp.readings.values import assignments, gates, shapes
from refasp.readings.values.assignments import SCENE, Assignments
from refasp.readings.values.atoms import LabelScope
from refasp.readings.values.gates import Constant, Gate, Witnesses
from refasp.readings.values.groups import Groups
from refasp.readings.values.rows import Indices
from refasp.readings.values.world import Scale

# Past this many lines, a ranking goes by the order of the measures, and a chain by matrices.
MAX_PLAIN_LINES = 2**16

# Witnesses for the lines that differ in what matters, and which line is which.
_Part: TypeAlias = tuple[Witnesses, Indices | None]


class Quantifiers(NamedTuple):
    """`gate` compiles the formulas within a quantifier."""

    scope: LabelScope
    gate: Callable[[Formula, Assignments], Gate]

    def exists(self, variable: str, body: Formula, table: Assignments) -> Gate:
        if self._is_one_scene and (found := shapes.unrelated(variable, body)):
            return self._elsewhere(variable, *found, table)
        chain = shapes.chained(variable, body, table.columns)
        if chain and not shapes.implied_step(variable, body) and self._matrices_pay(table):
            return self._composition(variable, chain, table)
        return gates.disjunction(
            [
                gates.selection(gates.existence(witnesses), lines, witnesses.groups.count)
                for witnesses, lines in self.parts(Comprehension((variable,), body), table)
            ]
        )

    def parts(self, members: Comprehension, table: Assignments) -> list[_Part]:
        """For each line, the parts are disjoint, and between them they have all its members."""
        names, arguments = free_names(members), self.scope.arguments
        labels = tuple(item for item in self.scope.meanings.items() if item[0] in names)
        key = members, arguments, labels
        if key in table.memo:
            return table.memo[key]  # type: ignore[no-any-return]
        outer, lines = self._merged(members, table.only(names)).distinct()
        variable, *others = members.variables
        can_rank = self._is_one_scene and not others and self._lines(outer) > MAX_PLAIN_LINES
        found: list[_Part]
        if can_rank and (ranking := shapes.ranked(variable, members.body)):
            parts = self._ranked_parts(variable, ranking, outer)
            found = [(each, own if lines is None else own[lines]) for each, own in parts]
        else:
            found = [(self._witnesses(members, outer), lines)]
        if not labels or not names.isdisjoint(arguments):
            table.memo[key] = found
        return found

    @property
    def _is_one_scene(self) -> bool:
        return len(self.scope.world.numbering.scenes) == 1

    def _lines(self, table: Assignments) -> int:
        """How many lines the table would have with every object of each line's scene."""
        return int(self.scope.world.numbering.scene_sizes[table.scenes].sum())

    def _all_of(self, conjuncts: Sequence[Formula], table: Assignments) -> Gate:
        parts = [self.gate(each, table) for each in conjuncts or [syntax.Truth(True)]]
        return reduce(gates.conjunction, parts)

    # ---- Object by object ----

    def _witnesses(self, members: Comprehension, outer: Assignments) -> Witnesses:
        inner, owners = outer, np.arange(outer.count)
        for place, variable in enumerate(members.variables, 1):
            step = shapes.implied_step(variable, members.body, members.variables[place:])
            inner, lines = self._candidates(variable, step, inner)
            owners = owners[lines]
        open_conjuncts = []
        for conjunct in shapes.conjuncts_of(members.body):
            if free_names(conjunct).isdisjoint(self.scope.arguments):
                passed = self.gate(conjunct, inner)
                assert isinstance(passed, Constant)
                kept = np.flatnonzero(passed.truths)
                inner, owners = inner.at(kept), owners[kept]
            else:
                open_conjuncts.append(conjunct)
        return Witnesses(self._all_of(open_conjuncts, inner), Groups(owners, outer.count))

    def _candidates(
        self, variable: str, step: shapes.RelationStep | None, table: Assignments
    ) -> tuple[Assignments, Indices]:
        """The table with each object that the step reaches, or else with each in the scene."""
        if step is None:
            return table.extended(variable, table.scenes, self.scope.world.numbering.members)
        sources = self.scope.objects(step.terms[step.origin], table)
        return table.extended(variable, sources, self.scope.edges(step))

    def _merged(self, members: Comprehension, table: Assignments) -> Assignments:
        """Where a variable is only ever measured, one object stands for its level in its scene."""
        columns = {}
        for name in table.columns.keys() - {SCENE}:
            first, *others = set(shapes.uses(members, name))
            if not others and isinstance(first, syntax.Measure):
                column, scale = table.columns[name], self.scope.scale(first.attribute)
                levels = scale.levels[column] if scale else np.zeros_like(column)
                codes = levels * (1 + table.scenes.max()) + table.scenes
                _, firsts, places = np.unique(codes, return_index=True, return_inverse=True)
                columns[name] = column[firsts[places]]
        return table.replaced(columns)

    # ---- What is not related ----

    def _elsewhere(
        self, variable: str, step: shapes.RelationStep, conjuncts: list[Formula], table: Assignments
    ) -> Gate:
        world = self.scope.world
        body = self._all_of(conjuncts, world.numbering.assignments([variable]))
        outer, lines = table.only([step.terms[step.origin]]).distinct()
        inner, owners = self._candidates(variable, step, outer)
        groups = Groups(owners, outer.count)
        gate = gates.elsewhere(body, world.size, inner.columns[variable], groups)
        return gates.selection(gate, lines, outer.count)

    # ---- Chains ----

    def _matrices_pay(self, table: Assignments) -> bool:
        pairs, lines = self.scope.world.numbering.count(2), self._lines(table)
        return lines > MAX_PLAIN_LINES and pairs <= min(lines, assignments.MAX_ASSIGNMENTS)

    def _composition(self, variable: str, chain: shapes.ChainShape, table: Assignments) -> Gate:
        numbering = self.scope.world.numbering
        first = self._all_of(chain.first, numbering.assignments([chain.start, variable]))
        second = self._all_of(chain.second, numbering.assignments([variable, chain.end]))
        composed = gates.composition(first, second, numbering.matrices)
        pairs = self.scope.points([chain.start, chain.end], table)
        inside = gates.selection(composed, pairs, numbering.count(2))
        return gates.conjunction(inside, self._all_of(chain.outside, table))

    # ---- Rankings ----

    def _ranked_parts(
        self, variable: str, ranking: shapes.Ranking, table: Assignments
    ) -> Iterator[tuple[Witnesses, Indices]]:
        """The objects that pass come first in some order. A first n is made of log n blocks."""
        world = self.scope.world
        size = world.size
        order = _in_order(self.scope.scale(ranking.measure.attribute), ranking, size)
        fewest, most = np.zeros(table.count, np.intp), np.full(table.count, size)
        for _ in range(size.bit_length()):
            middle = (fewest + most + 1) // 2
            passed = self.gate(ranking.test, table.replaced({variable: order[middle - 1]}))
            assert isinstance(passed, Constant)
            fewest = np.where(passed.truths, middle, fewest)
            most = np.where(passed.truths, most, np.maximum(fewest, middle - 1))
        body = self._all_of(ranking.others, world.numbering.assignments([variable], order))
        for power in range(size.bit_length()):
            empty = (size >> power) + 1
            blocks = np.where(fewest >> power & 1, (fewest >> power) - 1, empty)
            yield Witnesses(body, Groups(np.arange(size) >> power, empty + 1)), blocks


def _in_order(scale: Scale | None, ranking: shapes.Ranking, size: int) -> Indices:
    """The objects, such that whoever passes the test comes before whoever fails it."""
    if scale is None:
        return np.arange(size)
    ranks = np.argsort(np.argsort(scale.numerators))[scale.levels]
    keys = -ranks if ranking.favours_greater else ranks
    # A comparison with a missing measure is false, so its negation is true.
    missing = -size if isinstance(ranking.test, syntax.Not) else size
    return np.argsort(np.where(scale.levels < 0, missing * (1 + len(scale.numerators)), keys))
