"""Exact comparisons of sums of counts and measures, as gates."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import gcd, lcm
from typing import Any, assert_never

import numpy as np

from refasp.core.logic.syntax import Relator
from refasp.readings.values import gates
from refasp.readings.values.gates import Constant, Counts, Gate, Residue, Term, Threshold, Witnesses
from refasp.readings.values.rows import Flags, Indices
from refasp.readings.values.world import Scale


@dataclass
class Difference:
    """The left side of a comparison less the right, on `count` lines, gathered term by term."""

    count: int
    constant: Fraction = Fraction(0)
    is_defined: Flags | bool = True
    # Each is a factor, whole numbers for the lines, and a bound on their magnitude.
    _fixed: list[tuple[Fraction, Counts, int]] = field(default_factory=list)
    _counted: list[tuple[Fraction, Witnesses | Residue, Indices | None]] = field(
        default_factory=list
    )

    _parameters: dict[str, Fraction] = field(default_factory=dict)

    def add_parameter(self, factor: Fraction, name: str, amount: Fraction | int) -> None:
        self.constant += factor * amount
        self._parameters[name] = self._parameters.get(name, Fraction(0)) + factor * amount

    def unsettled(self) -> list[str]:
        """The parameters that could change the difference's sign by moving further from zero.

        Any other outweighs all the remaining terms together, whatever the arguments are.
        """
        reach = sum(abs(factor) * most for factor, _, most in self._fixed) + sum(
            abs(factor) * int(amount.most.max(initial=0)) for factor, amount, _ in self._counted
        )
        parts = self._parameters.items()
        return [name for name, part in parts if abs(part) <= reach + abs(self.constant - part)]

    def add_measure(self, factor: Fraction, scale: Scale | None, objects: Indices) -> None:
        if scale is None:
            self.is_defined = False
            return
        levels = scale.levels[objects]
        self.is_defined = self.is_defined & (levels >= 0)
        numerators = scale.numerators.astype(_holding(scale.greatest))
        self._fixed.append((factor / scale.denominator, numerators[levels], scale.greatest))

    def add_integers(self, factor: Fraction, integers: Indices) -> None:
        self._fixed.append((factor, integers, int(np.abs(integers).max())))

    def add_count(
        self, factor: Fraction, parts: Iterable[tuple[Witnesses, Indices | None]]
    ) -> None:
        for witnesses, lines in parts:
            body, groups = witnesses.body, witnesses.groups
            if isinstance(body, Constant):
                counts = np.bincount(groups.owners[body.truths], minlength=groups.count)
                self._fixed.append((factor, _selected(counts, lines), int(counts.max(initial=0))))
            elif factor:
                self._counted.append((factor, witnesses, lines))

    def add_remainder(self, factor: Fraction, dividend: "Difference", modulus: int) -> None:
        """The dividend need not be whole, so it and the modulus are scaled by a common unit."""
        self.is_defined = self.is_defined & dividend.is_defined
        unit = dividend._unit()
        terms, rest = dividend._in_whole_numbers()
        scaled = modulus * unit
        dtype = np.min_scalar_type(-_reach(terms) - scaled - 1)
        offsets = (-rest.astype(np.result_type(rest, dtype)) % scaled).astype(dtype)
        if terms:
            residue = Residue(tuple(terms), offsets[:, None], scaled)
            self._counted.append((factor / unit, residue, None))
        else:
            self._fixed.append((factor / unit, offsets, scaled))

    def compared(self, sign: Relator) -> Gate:
        """Where the difference is defined, and stands so to zero."""
        defined = Constant(np.broadcast_to(self.is_defined, self.count))
        return gates.conjunction(defined, _compared(sign, *self._in_whole_numbers()))

    def _unit(self) -> int:
        """The least multiplier that makes every term whole."""
        factors = [each[0] for each in (*self._fixed, *self._counted)]
        return lcm(self.constant.denominator, *(factor.denominator for factor in factors))

    def _in_whole_numbers(self) -> tuple[list[Term], Counts]:
        """The terms that depend on the arguments, and the negative of all the others."""
        unit = self._unit()
        terms = [Term(int(factor * unit), body, lines) for factor, body, lines in self._counted]
        reach = abs(self.constant) + sum(
            abs(factor) * (1 + most) for factor, _, most in self._fixed
        )
        dtype = _holding(int(reach * unit) + _reach(terms) + sum(x[2] for x in self._fixed))
        rest = np.full(self.count, int(-self.constant * unit), dtype)
        for factor, numbers, _ in self._fixed:
            rest -= numbers.astype(dtype) * int(factor * unit)
        return terms, rest


def _compared(sign: Relator, terms: list[Term], rest: Counts) -> Gate:
    match sign:
        case ">=":
            return _at_least(terms, rest)
        case ">":
            return _at_least(terms, rest + 1)
        case "=":
            return gates.conjunction(_compared(">=", terms, rest), _compared("<=", terms, rest))
        case "<":
            return gates.negation(_compared(">=", terms, rest))
        case "<=":
            return gates.negation(_compared(">", terms, rest))
        case "!=":
            return gates.negation(_compared("=", terms, rest))
    assert_never(sign)


def _at_least(terms: list[Term], least: Counts) -> Gate:
    if not terms:
        return Constant(np.asarray(least <= 0, np.bool_))
    if terms[0].factor < 0:
        opposite = [replace(term, factor=-term.factor) for term in terms]
        return gates.negation(_at_least(opposite, 1 - least))
    if (divisor := gcd(*(term.factor for term in terms))) > 1:
        terms = [replace(term, factor=term.factor // divisor) for term in terms]
        least = -(-least // divisor)
    first, *others = terms
    amount = first.amount
    if not others:
        if isinstance(amount, Witnesses) and np.all(least == 1):
            return gates.selection(gates.existence(amount), first.lines, amount.groups.count)
        if np.all((least <= 0) | (least > _selected(amount.most, first.lines))):
            return Constant(np.asarray(least <= 0, np.bool_))
    reach = _reach(terms)
    narrowed = np.minimum(np.maximum(least, -reach), reach + 1)
    return Threshold(tuple(terms), narrowed.astype(np.min_scalar_type(-reach - 2))[:, None])


def _reach(terms: list[Term]) -> int:
    """A bound on the magnitude of the terms' sum, and of each factor."""
    return sum(abs(x.factor) * int(x.amount.most.max(initial=1)) for x in terms)


def _holding(magnitude: int) -> Any:
    """Machine integers where they cannot overflow, and else Python's."""
    return np.int64 if magnitude < 2**62 else object


def _selected(numbers: Counts, lines: Indices | None) -> Counts:
    return numbers if lines is None else numbers[lines]
