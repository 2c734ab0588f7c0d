"""The wide engine's reading of a formula: a circuit over the objects of one domain.

Whatever does not mention an argument is worked out here, once. A quantifier ranges only over the
objects that pass those parts of its body, so one along a relation has a line for each edge.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import groupby
from typing import NamedTuple, TypeAlias, assert_never

import numpy as np

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Formula, Not, Number
from refasp.readings.values import gates
from refasp.readings.values.assignments import Assignments
from refasp.readings.values.comparisons import Difference
from refasp.readings.values.gates import Constant, Gate, Groups, Input, Witnesses
from refasp.readings.values.rows import Indices
from refasp.readings.values.shapes import (
    Ranking,
    conjuncts_of,
    free_names,
    ranked,
    step_to,
    unrelated,
    uses,
)
from refasp.readings.values.world import Link, Meanings, Scale, World, fraction

# Past this, a quantifier that compares measures goes by their order, and not pair by pair.
MAX_UNRANKED_PAIRS = 2**16

# Witnesses for the lines that differ in what matters, and which line is which.
_Part: TypeAlias = tuple[Witnesses, Indices | None]


class Compiler:
    def __init__(self, world: World) -> None:
        self._world = world
        self._sentence = Assignments({}, 1)
        self._tables: dict[str, Assignments] = {}
        self._unsettled: set[str] = set()

    def unsettled(self) -> set[str]:
        """The parameters whose growth could change a comparison made since the last call."""
        names, self._unsettled = self._unsettled, set()
        return names

    def value(self, value: Comprehension, arguments: Sequence[str], meanings: Meanings) -> Gate:
        """A gate with a line for each class."""
        if value.variable not in self._tables:
            columns = {value.variable: self._world.representatives}
            self._tables[value.variable] = Assignments(columns, self._world.width)
        scope = _Scope(self._world, tuple(arguments), meanings, self._unsettled)
        return scope.gate(value.body, self._tables[value.variable])

    def condition(self, condition: Formula, arguments: Sequence[str], meanings: Meanings) -> Gate:
        """A gate with one line."""
        scope = _Scope(self._world, tuple(arguments), meanings, self._unsettled)
        return scope.gate(condition, self._sentence)

    def conditions(
        self,
        condition: Formula,
        arguments: Sequence[str],
        labels: Sequence[Meanings],
        swept: Collection[str],
    ) -> Iterator[tuple[Gate, int]]:
        """Gates that between them have a line for each label, and how many lines each has.

        Labels that differ only in the `swept` integers share a gate.
        """
        for fixed, group in groupby(labels, lambda x: {k: x[k] for k in x if k not in swept}):
            members = list(group)
            columns = {name: np.array([each[name] for each in members]) for name in swept}
            scope = _Scope(self._world, tuple(arguments), fixed, set())
            yield scope.gate(condition, Assignments(columns, len(members))), len(members)


class _Scope(NamedTuple):
    world: World
    arguments: tuple[str, ...]
    meanings: Meanings
    unsettled: set[str]

    def gate(self, formula: Formula, table: Assignments) -> Gate:
        if not table.count:
            return Constant(np.zeros(0, np.bool_))
        match formula:
            case syntax.Not(operand):
                return gates.negation(self.gate(operand, table))
            case syntax.Connective(sign, left, right):
                return _connected(sign, self.gate(left, table), self.gate(right, table))
            case syntax.Quantified("exists", variable, body):
                return self._exists(Comprehension((variable,), body), table)
            case syntax.Quantified(_, variable, body):
                return gates.negation(self._exists(Comprehension((variable,), Not(body)), table))
            case syntax.Comparison(sign, left, right):
                difference = Difference(table.count)
                self._add(difference, Fraction(1), left, table)
                self._add(difference, Fraction(-1), right, table)
                self.unsettled.update(difference.unsettled())
                return difference.compared(sign)
        return self._atom(formula, table)

    def _atom(
        self,
        atom: syntax.Truth | syntax.Member | syntax.HasProperty | syntax.Related | syntax.Same,
        table: Assignments,
    ) -> Gate:
        world = self.world
        match atom:
            case syntax.Truth(truth):
                return Constant(np.full(table.count, truth))
            case syntax.Member(name, (term,)) if name in self.arguments:
                classes = world.class_of[self._objects(term, table)]
                return gates.selection(Input(self.arguments.index(name)), classes, world.width)
            case syntax.Member(name, (term,)):
                return Constant(world.holders(self.meanings[name])[self._objects(term, table)])
            case syntax.HasProperty(attribute, value, term):
                return Constant(world.holders((attribute, value))[self._objects(term, table)])
            case syntax.Related(relation, source, end):
                codes = self._objects(source, table) * world.size + self._objects(end, table)
                edges = np.append(world.pairs(self._link(relation)).codes, world.size**2)
                return Constant(edges[edges.searchsorted(codes)] == codes)
            case syntax.Same(left, right):
                return Constant(self._objects(left, table) == self._objects(right, table))
        assert_never(atom)

    def _add(self, total: Difference, factor: Fraction, number: Number, table: Assignments) -> None:
        match number:
            case syntax.Numeral(text):
                total.constant += factor * fraction(text)
            case syntax.Reference(name) if name in table.columns:
                total.add_integers(factor, table.columns[name])
            case syntax.Reference(name):
                total.add_parameter(factor, name, self.meanings[name])
            case syntax.Size():
                total.constant += factor * self.world.size
            case syntax.Count(counted):
                for part in self._parts(counted, table):
                    total.add_count(factor, *part)
            case syntax.Measure(attribute, term):
                total.add_measure(factor, self._scale(attribute), self._objects(term, table))
            case syntax.Arithmetic("*", left, right):
                assert isinstance(left, syntax.Numeral)
                self._add(total, factor * fraction(left.text), right, table)
            case syntax.Arithmetic(sign, left, right):
                self._add(total, factor, left, table)
                self._add(total, -factor if sign == "-" else factor, right, table)
            case _:
                assert_never(number)

    # ---- Quantifiers ----

    def _exists(self, members: Comprehension, table: Assignments) -> Gate:
        if parts := unrelated(members):
            return self._elsewhere(members.variable, *parts, table)
        return gates.disjunction(
            [
                gates.selection(gates.existence(witnesses), lines, witnesses.groups.count)
                for witnesses, lines in self._parts(members, table)
            ]
        )

    def _elsewhere(
        self, variable: str, step: syntax.Related, conjuncts: list[Formula], table: Assignments
    ) -> Gate:
        size = self.world.size
        body = self._all_of(conjuncts, Assignments({variable: np.arange(size)}, size))
        outer, lines = table.only(free_names(step) - {variable}).distinct()
        inner, owners = self._candidates(variable, [step], outer)
        gate = gates.elsewhere(body, size, inner.columns[variable], Groups(owners, outer.count))
        return gates.selection(gate, lines, outer.count)

    def _all_of(self, conjuncts: list[Formula], table: Assignments) -> Gate:
        parts = [self.gate(each, table) for each in conjuncts or [syntax.Truth(True)]]
        return reduce(gates.conjunction, parts)

    def _parts(self, members: Comprehension, table: Assignments) -> list[_Part]:
        """For each line, the parts are disjoint, and between them they have all its members."""
        names = free_names(members)
        labels = tuple(item for item in self.meanings.items() if item[0] in names)
        key = members, self.arguments, labels
        if key in table.memo:
            return table.memo[key]  # type: ignore[no-any-return]
        outer, lines = self._merged(members, table.only(names)).distinct()
        is_large = outer.count * self.world.size > MAX_UNRANKED_PAIRS
        found: list[_Part]
        if is_large and (ranking := ranked(members)):
            parts = self._ranked_parts(members.variable, ranking, outer)
            found = [(each, own if lines is None else own[lines]) for each, own in parts]
        else:
            found = [(self._witnesses(members, outer), lines)]
        if not labels or not names.isdisjoint(self.arguments):
            table.memo[key] = found
        return found

    def _ranked_parts(
        self, variable: str, ranking: Ranking, table: Assignments
    ) -> Iterator[tuple[Witnesses, Indices]]:
        """The objects that pass come first in some order. A first n is made of log n blocks."""
        size = self.world.size
        order = _in_order(self._scale(ranking.measure.attribute), ranking, size)
        fewest, most = np.zeros(table.count, np.intp), np.full(table.count, size)
        for _ in range(size.bit_length()):
            middle = (fewest + most + 1) // 2
            last = Assignments({**table.columns, variable: order[middle - 1]}, table.count)
            passed = self.gate(ranking.test, last)
            assert isinstance(passed, Constant)
            fewest = np.where(passed.truths, middle, fewest)
            most = np.where(passed.truths, most, np.maximum(fewest, middle - 1))
        body = self._all_of(ranking.others, Assignments({variable: order}, size))
        for power in range(size.bit_length()):
            empty = (size >> power) + 1
            blocks = np.where(fewest >> power & 1, (fewest >> power) - 1, empty)
            yield Witnesses(body, Groups(np.arange(size) >> power, empty + 1)), blocks

    def _witnesses(self, members: Comprehension, outer: Assignments) -> Witnesses:
        conjuncts = list(conjuncts_of(members.body))
        inner, owners = self._candidates(members.variable, conjuncts, outer)
        open_conjuncts = []
        for conjunct in conjuncts:
            if free_names(conjunct).isdisjoint(self.arguments):
                passed = self.gate(conjunct, inner)
                assert isinstance(passed, Constant)
                kept = np.flatnonzero(passed.truths)
                inner, owners = inner.at(kept), owners[kept]
            else:
                open_conjuncts.append(conjunct)
        return Witnesses(self._all_of(open_conjuncts, inner), Groups(owners, outer.count))

    def _merged(self, members: Comprehension, table: Assignments) -> Assignments:
        """Where a variable is only ever measured, let one object stand for all of its level."""
        columns = dict(table.columns)
        for name, column in table.columns.items():
            first, *others = set(uses(members, name))
            if not others and isinstance(first, syntax.Measure):
                scale = self._scale(first.attribute)
                levels = scale.levels[column] if scale else np.zeros_like(column)
                _, firsts, places = np.unique(levels, return_index=True, return_inverse=True)
                columns[name] = column[firsts[places]]
        return Assignments(columns, table.count)

    def _candidates(
        self, variable: str, conjuncts: list[Formula], table: Assignments
    ) -> tuple[Assignments, Indices]:
        """The table with every object that could satisfy the conjuncts, and maybe others."""
        for conjunct in conjuncts:
            if step := step_to(variable, conjunct):
                link = self._link(step.relation)
                if step.source == variable:
                    link = link._replace(is_converse=not link.is_converse)
                origin = step.end if step.source == variable else step.source
                sources = self._objects(origin, table)
                return table.with_successors(variable, sources, self.world.pairs(link))
        return table.with_all(variable, np.arange(self.world.size))

    # ---- Names ----

    def _objects(self, term: str, table: Assignments) -> Indices:
        if term in table.columns:
            return table.columns[term]
        return np.full(table.count, self.meanings[term], np.intp)

    def _link(self, relation: syntax.Word | syntax.Reference) -> Link:
        if isinstance(relation, syntax.Word):
            return Link(relation.name)
        return Link(*self.meanings[relation.name])

    def _scale(self, attribute: syntax.Word | syntax.Reference) -> Scale | None:
        is_word = isinstance(attribute, syntax.Word)
        return self.world.scale(attribute.name if is_word else self.meanings[attribute.name])


def _in_order(scale: Scale | None, ranking: Ranking, size: int) -> Indices:
    """The objects, such that whoever passes the test comes before whoever fails it."""
    if scale is None:
        return np.arange(size)
    ranks = np.argsort(np.argsort(scale.numerators))[scale.levels]
    keys = -ranks if ranking.favours_greater else ranks
    # A comparison with a missing measure is false, so its negation is true.
    missing = -size if isinstance(ranking.test, Not) else size
    return np.argsort(np.where(scale.levels < 0, missing * (1 + len(scale.numerators)), keys))


def _connected(sign: str, left: Gate, right: Gate) -> Gate:
    match sign:
        case "&":
            return gates.conjunction(left, right)
        case "|":
            return gates.disjunction([left, right])
        case "->":
            return gates.disjunction([gates.negation(left), right])
        case "<->":
            return gates.equivalence(left, right)
    raise ValueError(sign)
