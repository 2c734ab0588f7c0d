"""The wide engine's reading of a formula: a circuit over the points of one domain.

Whatever does not mention an argument is worked out here, once.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import Literal, assert_never

import numpy as np

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Formula, Not, Number
from refasp.readings.values import gates
from refasp.readings.values.assignments import Assignments, check_assignments
from refasp.readings.values.atoms import LabelScope
from refasp.readings.values.comparisons import Difference
from refasp.readings.values.gates import Constant, Gate
from refasp.readings.values.groups import Groups
from refasp.readings.values.quantifiers import Quantifiers
from refasp.readings.values.rows import Rows, batches, packed
from refasp.readings.values.world import Meanings, NumberedWorld, Scale, fraction
from refasp.support.jobs import check_clock

# The lines of one gate that serves many labels.
_SWEPT_LINES = 2**16


class Compiler:
    def __init__(self, world: NumberedWorld) -> None:
        self._world = world
        self._scenes = world.numbering.assignments(())
        self._all_scenes = Groups(np.zeros(self._scenes.count, np.intp), 1)
        self._classes = cache(self._line_for_each_class)
        self._unsettled: set[str] = set()

    def unsettled(self) -> set[str]:
        """The parameters whose growth could change a comparison made since the last call."""
        names, self._unsettled = self._unsettled, set()
        return names

    def value(self, value: Comprehension, arguments: Sequence[str], meanings: Meanings) -> Gate:
        """A gate with a line for each class."""
        return self._gate(value.body, self._classes(value.variables), arguments, meanings)

    def rows_by_level(
        self, value: Comprehension, meanings: Meanings, name: str, measure: Scale
    ) -> Iterator[Rows]:
        """A leaf's values in batches, as its parameter `name` takes each level of the measure."""
        classes = self._classes(value.variables)
        levels = np.arange(len(measure.numerators))
        meanings = {**meanings, name: measure._replace(levels=levels)}
        for some in batches(len(levels), 1 + _SWEPT_LINES // classes.count):
            check_clock()
            lines = np.tile(np.arange(classes.count), len(some))
            table = classes.at(lines).replaced({name: some.repeat(classes.count)})
            gate = self._gate(value.body, table, (), meanings)
            assert isinstance(gate, Constant)
            yield packed(gate.truths.reshape(len(some), classes.count))

    def condition(self, condition: Formula, arguments: Sequence[str], meanings: Meanings) -> Gate:
        """A gate with one line, which is true if the condition holds in every scene."""
        in_scenes = self._gate(condition, self._scenes, arguments, meanings)
        return gates.universality(in_scenes, self._all_scenes)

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
            check_assignments(len(members) * self._scenes.count)
            owners, scenes = np.indices((len(members), self._scenes.count)).reshape(2, -1)
            columns = {name: np.array([each[name] for each in members])[owners] for name in swept}
            table = self._scenes.at(scenes).replaced(columns)
            in_scenes = self._gate(condition, table, arguments, fixed)
            yield gates.universality(in_scenes, Groups(owners, len(members))), len(members)

    def _gate(
        self, formula: Formula, table: Assignments, arguments: Sequence[str], meanings: Meanings
    ) -> Gate:
        scope = LabelScope(self._world, tuple(arguments), meanings)
        return _Translation(scope, self._unsettled).gate(formula, table)

    def _line_for_each_class(self, variables: tuple[str, ...]) -> Assignments:
        representatives = self._world.space(len(variables)).representatives
        return self._world.numbering.assignments(variables, representatives)


class _Translation:
    """Turns the formulas of one label into gates, and adds to the `unsettled` parameters."""

    def __init__(self, scope: LabelScope, unsettled: set[str]) -> None:
        self._scope = scope
        self._unsettled = unsettled

    @property
    def _quantifiers(self) -> Quantifiers:
        return Quantifiers(self._scope, self.gate)

    def gate(self, formula: Formula, table: Assignments) -> Gate:
        if not table.count:
            return Constant(np.zeros(0, np.bool_))
        match formula:
            case syntax.Not(operand):
                return gates.negation(self.gate(operand, table))
            case syntax.Connective(sign, left, right):
                return _connected(sign, self.gate(left, table), self.gate(right, table))
            case syntax.Quantified("exists", variable, body):
                return self._quantifiers.exists(variable, body, table)
            case syntax.Quantified(_, variable, body):
                return gates.negation(self._quantifiers.exists(variable, Not(body), table))
            case syntax.Comparison(sign, left, right):
                difference = Difference(table.count)
                self._add(difference, Fraction(1), left, table)
                self._add(difference, Fraction(-1), right, table)
                self._unsettled.update(difference.unsettled())
                return difference.compared(sign)
        return self._scope.atom(formula, table)

    def _add(self, total: Difference, factor: Fraction, number: Number, table: Assignments) -> None:
        scope = self._scope
        match number:
            case syntax.Numeral(text):
                total.constant += factor * fraction(text)
            case syntax.Reference(name):
                self._add_parameter(total, factor, name, table)
            case syntax.Size():
                total.add_integers(factor, scope.world.numbering.scene_sizes[table.scenes])
            case syntax.Count(counted):
                total.add_count(factor, self._quantifiers.parts(counted, table))
            case syntax.Measure(attribute, term):
                total.add_measure(factor, scope.scale(attribute), scope.objects(term, table))
            case syntax.Arithmetic():
                for multiplier, operand in _summands(number):
                    self._add(total, factor * multiplier, operand, table)
            case syntax.Remainder(dividend, modulus):
                divided = Difference(table.count)
                self._add(divided, Fraction(1), dividend, table)
                total.add_remainder(factor, divided, self._modulus(modulus))
            case _:
                assert_never(number)

    def _add_parameter(
        self, total: Difference, factor: Fraction, name: str, table: Assignments
    ) -> None:
        """One that varies from line to line has a column, of integers or of a scale's levels."""
        meanings = self._scope.meanings
        if name not in table.columns:
            total.add_parameter(factor, name, meanings[name])
        elif isinstance(scale := meanings.get(name), Scale):
            total.add_measure(factor, scale, table.columns[name])
        else:
            total.add_integers(factor, table.columns[name])

    def _modulus(self, modulus: syntax.Numeral | syntax.Reference) -> int:
        if isinstance(modulus, syntax.Numeral):
            return int(fraction(modulus.text))
        return int(self._scope.meanings[modulus.name])


def _summands(number: syntax.Arithmetic) -> list[tuple[Fraction | int, Number]]:
    if number.sign == "*":
        assert isinstance(number.left, syntax.Numeral)
        return [(fraction(number.left.text), number.right)]
    return [(1, number.left), (-1 if number.sign == "-" else 1, number.right)]


def _connected(sign: Literal["&", "|", "->", "<->"], left: Gate, right: Gate) -> Gate:
    match sign:
        case "&":
            return gates.conjunction(left, right)
        case "|":
            return gates.disjunction([left, right])
        case "->":
            return gates.disjunction([gates.negation(left), right])
        case "<->":
            return gates.equivalence(left, right)
    assert_never(sign)
