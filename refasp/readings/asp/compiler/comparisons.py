"""A comparison of numbers as the body of a rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension
from refasp.readings.asp.compiler.arithmetic import (
    LARGEST_INTEGER,
    Calculator,
    Inequality,
    Unknown,
)
from refasp.readings.asp.compiler.atoms import AtomWriter
from refasp.readings.asp.compiler.bodies import SCENE, Body, BodyLiteral, Scope


class Dialect(NamedTuple):
    """With `is_weighted`, an object stands for its copies, and members/3 counts an argument.

    With a `calculator`, names are numbered and arithmetic is exact. Without one, the values of
    measures are those of encodings/integers.lp.
    """

    is_weighted: bool
    calculator: Calculator | None


@dataclass(frozen=True)
class ComparisonWriter:
    """`aggregate` writes the aggregate that counts a set."""

    atoms: AtomWriter
    dialect: Dialect
    aggregate: Callable[[Comprehension, Scope], str]

    def body(self, compared: Inequality, scope: Scope) -> Body:
        calculator = self.dialect.calculator
        amounts = set(filter(self.atoms.parameters.is_amount, compared.unknowns))
        if calculator and (amounts or self._could_wrap(compared, calculator.size)):
            variables, body = self._valued(compared.unknowns, scope)
            return [*body, BodyLiteral(calculator.text(compared, variables, amounts))]
        if amounts:
            return self._in_units(compared, amounts, scope)
        return self._in_integers(compared, scope)

    def _could_wrap(self, compared: Inequality, size: int) -> bool:
        largest = self.atoms.parameters.largest
        return sum(abs(n) * largest(x, size) for x, n in compared.terms) > LARGEST_INTEGER

    def _in_integers(self, compared: Inequality, scope: Scope) -> Body:
        terms: dict[Unknown | None, str] = {None: "1"}
        first = next(iter(compared.left))
        is_alone = compared.left == {first: 1} and not compared.modulus
        if is_alone and isinstance(first, syntax.Count) and not self._counted_argument(first):
            # A bound on an aggregate is grounded once, and an assignment for every value.
            terms[first] = self.aggregate(first.counted, scope)
        variables, body = self._valued([x for x in compared.unknowns if x not in terms], scope)
        terms.update(variables.items())
        return [*body, BodyLiteral(compared.text(terms))]

    def _in_units(self, compared: Inequality, amounts: set[Unknown], scope: Scope) -> Body:
        """Amounts are whole numbers of their last decimal place, so the rest is scaled too."""
        variables, body = self._valued(compared.unknowns, scope)
        terms: dict[Unknown | None, str] = {None: "Unit"}
        for unknown, variable in variables.items():
            if unknown in amounts:
                terms[unknown] = self.atoms.names.variable("Units")
                body.append(BodyLiteral(f"scaled({variable},{terms[unknown]})"))
            else:
                terms[unknown] = f"Unit*{variable}"
        return [*body, BodyLiteral("unit(Unit)"), BodyLiteral(compared.text(terms))]

    def _valued(self, unknowns: Sequence[Unknown], scope: Scope) -> tuple[dict[Unknown, str], Body]:
        """A variable for each unknown, and the literals that give them their values."""
        bindings = {unknown: self._binding(unknown, scope) for unknown in unknowns}
        variables = {unknown: variable for unknown, (variable, _) in bindings.items()}
        return variables, [BodyLiteral(text) for _, text in bindings.values() if text]

    def _binding(self, unknown: Unknown, scope: Scope) -> tuple[str, str | None]:
        match unknown:
            case syntax.Reference(name):
                return self.atoms.parameters.variables[name][0], None
            case syntax.Size():
                size = self.atoms.names.variable("Size")
                return size, f"scene_size({SCENE},{size})"
            case syntax.Measure(attribute, subject):
                amount, x = self.atoms.names.variable("Amount"), scope[subject]
                return amount, self.atoms.about(attribute, "amount", "measured", [x, amount])
            case syntax.Count(counted):
                count = self.atoms.names.variable("Count")
                if argument := self._counted_argument(unknown):
                    return count, f"members({argument},{SCENE},{count})"
                return count, f"{count} = {self.aggregate(counted, scope)}"
        assert_never(unknown)

    def _counted_argument(self, count: syntax.Count) -> str | None:
        """The argument that this counts, if members/3 has its number."""
        match count.counted:
            case Comprehension((x,), syntax.Member(name, (y,))) if x == y:
                return self.atoms.arguments.get(name) if self.dialect.is_weighted else None
        return None
