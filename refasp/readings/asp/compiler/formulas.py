"""A declaration's formulas as the bodies of rules.

A formula becomes a list of bodies, one for each way in which it can have some truth value. Where
one body is needed, a helper predicate stands for them all. Each subformula is translated once, so
the program grows in step with the formula.

The bodies read the predicates of encodings/vocabulary.lp, and holds(Argument,Point), which says
that the point is in the value of an argument.
"""

from collections.abc import Sequence
from typing import assert_never

from refasp.core.logic import syntax
from refasp.core.logic.shapes import DECIDING, free_terms, own_terms
from refasp.core.logic.syntax import Comprehension, Formula, Mark, Operator
from refasp.readings.asp.compiler.arithmetic import inequality
from refasp.readings.asp.compiler.atoms import AtomWriter
from refasp.readings.asp.compiler.bodies import (
    Body,
    BodyLiteral,
    Scope,
    placed,
    point,
    signed,
    texts,
)
from refasp.readings.asp.compiler.comparisons import ComparisonWriter, Dialect
from refasp.readings.asp.compiler.helpers import Helper, Subject


class Translator:
    """Translates the formulas of one declaration, and collects the rules that they need.

    `tables` are the rules that no argument bears on, which need be grounded only once. `helpers`
    are the others, and `predicates` has the names of both.
    """

    def __init__(self, declaration: Operator | Mark, name: str, dialect: Dialect) -> None:
        self._name = name
        self._is_weighted = dialect.is_weighted
        self._atoms = atoms = AtomWriter(declaration)
        self._comparisons = ComparisonWriter(atoms, dialect, self._aggregate)
        self._subject = Subject((), ())
        self.parameters = atoms.parameters
        self.arguments = list(atoms.arguments.values())
        self.words = atoms.words
        self.helpers: list[str] = []
        self.tables: list[str] = []
        self.predicates: set[str] = set()

    def membership(self, value: Comprehension, subject: Subject) -> tuple[str, list[str]]:
        """A term for a point, and a body that holds of just those points that are in the set."""
        variables, scope = self._declared(value.variables, self.parameters.objects)
        return point(variables), self._whole(value.body, True, subject, variables, scope)

    def condition(self, formula: Formula, truth: bool, subject: Subject) -> list[str]:
        """A body that holds of just those scenes where the closed formula has this truth value."""
        return self._whole(formula, truth, subject, [], self.parameters.objects)

    def _whole(
        self, formula: Formula, truth: bool, subject: Subject, variables: list[str], scope: Scope
    ) -> list[str]:
        self._subject = subject._replace(guard=[*subject.guard, *self.parameters.namings])
        ways = self._ways(formula, truth, scope)
        body = ways[0] if len(ways) == 1 else [self._named(formula, ways, scope)]
        return self._subject.body(variables, body)

    def _ways(self, formula: Formula, truth: bool, scope: Scope) -> list[Body]:
        """The formula has this truth value just when one of these bodies holds."""
        match formula:
            case syntax.Truth(value):
                return [[] if value == truth else [BodyLiteral("#false")]]
            case syntax.Not(operand):
                return self._ways(operand, not truth, scope)
            case syntax.Connective():
                return self._connected(formula, truth, scope)
            case syntax.Quantified():
                return self._quantified(formula, truth, scope)
            case syntax.Comparison():
                return [self._comparison(formula, truth, scope)]
            case syntax.Same(left, right):
                x, y = scope[left], scope[right]
                same, other = BodyLiteral(f"{x} = {y}", (x, y)), BodyLiteral(f"{x} != {y}")
                return [[same if truth else other]]
            case syntax.Closure():
                return [[signed(self._closure(formula, scope), truth)]]
            case syntax.Agreement():
                return [[signed(self._agreement(formula, scope), truth)]]
            case syntax.Member() | syntax.HasProperty() | syntax.Related() | syntax.Ternary():
                return [[signed(self._atoms.literal(formula, scope), truth)]]
        assert_never(formula)

    # ---- Connectives and quantifiers ----

    def _connected(self, formula: syntax.Connective, truth: bool, scope: Scope) -> list[Body]:
        sign, left, right = formula.sign, formula.left, formula.right
        if sign == "<->":
            p, q = (self._named(x, self._ways(x, True, scope), scope) for x in (left, right))
            return [[p, signed(q, truth)], [signed(p, False), signed(q, not truth)]]
        if (sign, truth) in DECIDING:
            first, second = DECIDING[sign, truth]
            return [self._conjunct(left, first, scope) + self._conjunct(right, second, scope)]
        first, second = DECIDING[sign, not truth]
        return self._ways(left, not first, scope) + self._ways(right, not second, scope)

    def _conjunct(self, formula: Formula, truth: bool, scope: Scope) -> Body:
        """One body with no aggregate and no variable of its own, which would multiply others'."""
        if isinstance(formula, syntax.Not):
            return self._conjunct(formula.operand, not truth, scope)
        ways = self._ways(formula, truth, scope)
        is_witnessed = isinstance(formula, syntax.Quantified) and truth == _sought(formula)
        is_counted = isinstance(formula, syntax.Comparison) and self._atoms.reads_argument(formula)
        if len(ways) > 1 or is_witnessed or is_counted:
            return [self._named(formula, ways, scope)]
        return ways[0]

    def _quantified(self, formula: syntax.Quantified, truth: bool, scope: Scope) -> list[Body]:
        variables, inner = self._declared([formula.variable], scope)
        ways = self._ways(formula.body, _sought(formula), inner)
        witnesses = [placed(variables, way, scope.values()) for way in ways]
        if truth == _sought(formula):
            return witnesses
        return [[signed(self._named(formula, witnesses, scope), False)]]

    def _declared(self, names: Sequence[str], scope: Scope) -> tuple[list[str], Scope]:
        """New variables, and the scope that has them."""
        variables = list(map(self._atoms.names.variable, names))
        return variables, {**scope, **dict(zip(names, variables, strict=True))}

    # ---- Closures and agreement ----

    def _closure(self, closure: syntax.Closure, scope: Scope) -> BodyLiteral:
        reaches = self._helper(closure)
        (x, y, z), _ = self._declared(["from", "via", "to"], {})
        reaches.derive([x, y], [self._step(closure.step, x, y)])
        reaches.derive([x, z], [reaches.atom(x, y), self._step(closure.step, y, z)])
        if closure.is_reflexive:
            reaches.derive([x, x], [])
        return reaches.atom(*(scope[each] for each in own_terms(closure.step)))

    def _step(self, step: syntax.Related | syntax.Member, source: str, end: str) -> BodyLiteral:
        """The step between two variables of the rule, whatever its own terms are."""
        scope = {"x": source, "y": end}
        if isinstance(step, syntax.Member):
            return self._atoms.literal(syntax.Member(step.name, ("x", "y")), scope)
        return self._atoms.literal(syntax.Related(step.relation, "x", "y"), scope)

    def _agreement(self, atom: syntax.Agreement, scope: Scope) -> BodyLiteral:
        def both_have(trait: str) -> Body:
            places = ([scope[each], trait] for each in (atom.left, atom.right))
            atoms = (self._atoms.about(atom.attribute, "trait", "valued", x) for x in places)
            return list(map(BodyLiteral, atoms))

        share = self._named(atom, [both_have(self._atoms.names.variable("Shared"))], scope)
        if atom.sign == "=":
            return share
        return self._named(atom, [[*both_have("_"), signed(share, False)]], scope)

    # ---- Numbers ----

    def _comparison(self, formula: syntax.Comparison, truth: bool, scope: Scope) -> Body:
        compared = inequality(formula)
        # A comparison with a missing measure is false, and so is its opposite.
        is_partial = any(isinstance(each, syntax.Measure) for each in compared.unknowns)
        if self._atoms.reads_argument(formula) and (truth or not is_partial):
            return self._comparisons.body(compared if truth else compared.opposite(), scope)
        holds = self._named(formula, [self._comparisons.body(compared, scope)], scope)
        return [signed(holds, truth)]

    def _aggregate(self, counted: Comprehension, scope: Scope) -> str:
        variables, inner = self._declared(counted.variables, scope)
        body = placed(variables, self._conjunct(counted.body, True, inner), scope.values())
        elements = ", ".join(texts(body))
        if self._is_weighted and len(variables) == 1:
            x, weight = variables[0], self._atoms.names.variable("Weight")
            return f"#sum {{ {weight},{x} : {elements}, copies({x},{weight}) }}"
        return f"#count {{ {','.join(variables)} : {elements} }}"

    # ---- Helper predicates ----

    def _named(self, formula: Formula, ways: Sequence[Body], scope: Scope) -> BodyLiteral:
        """An atom about the formula's free terms, which is true when one of the bodies is."""
        free = [scope[name] for name in sorted(free_terms(formula))]
        helper = self._helper(formula)
        for way in ways:
            helper.derive(free, way)
        return helper.atom(*free)

    def _helper(self, formula: Formula) -> Helper:
        name = f"{self._name}_{len(self.predicates) + 1}"
        self.predicates.add(name)
        if self._atoms.reads_argument(formula):
            return Helper(name, self._subject, self.helpers)
        guard = [*self.parameters.ranges, *self.parameters.namings]
        return Helper(name, Subject(guard, self.parameters.label), self.tables)


def _sought(formula: syntax.Quantified) -> bool:
    """The truth value of the body that settles it: an example's, or a counterexample's."""
    return formula.quantifier == "exists"
