"""Catching arithmetic that leaves clingo's 32 bits, which would wrap in silence.

Each sum, difference, product and power gets a guard `@fits(...) = 1` beside it. The term
itself stays, since clingo may need to invert it. A #sum that is assigned to a variable is
computed a second time, at a scale on which it fits, and the two results are compared.
"""

import operator
import re
from collections.abc import Iterator
from typing import NoReturn

from clingo import Number, Symbol, SymbolType, ast
from clingo.ast import AST, ASTType, BinaryOperator

from refasp.support.errors import InputError
from refasp.support.sandbox.source import MAX_INTEGER, Program

_GUARD = "fits"
_OPERATIONS = {
    BinaryOperator.Plus.value: ("+", operator.add),
    BinaryOperator.Minus.value: ("-", operator.sub),
    BinaryOperator.Multiplication.value: ("*", operator.mul),
    # 2 to the 64th already wraps, and a greater power could take hours.
    BinaryOperator.Power.value: ("**", lambda base, power: base ** min(max(power, 0), 64)),
}
_NEEDS_A_LOOK = re.compile(r"[-+*@]|#sum")
# Dividing the weights by this loses under 2^31 in a sum of up to half a million of them.
_SCALE = 4096
_SUMS = (ast.AggregateFunction.Sum, ast.AggregateFunction.SumPlus)
_VARIABLE = re.compile(r"\b_*[A-Z]")
_ANONYMOUS = re.compile(r"\b_\b")


class Guards:
    """The context in which a guarded program is grounded."""

    def __init__(self, program: Program) -> None:
        self._program = program
        # clingo rebuilds a callback's exception, and loses its attributes on the way.
        self.overflow = InputError("an integer would wrap")

    def fits(
        self, line: Symbol, column: Symbol, code: Symbol, left: Symbol, right: Symbol
    ) -> Symbol:
        if left.type == right.type == SymbolType.Number:
            sign, operation = _OPERATIONS[code.number]
            if abs(operation(left.number, right.number)) > MAX_INTEGER:
                self._refuse(f"{left}{sign}{right}", line, column)
        return Number(1)

    def unwrapped(self, line: Symbol, column: Symbol, total: Symbol, scaled: Symbol) -> Symbol:
        """The total, unless wrapping has moved it 2^32 away from its estimate."""
        if abs(total.number - scaled.number * _SCALE) > MAX_INTEGER:
            self._refuse("this #sum", line, column)
        return total

    def _refuse(self, what: str, line: Symbol, column: Symbol) -> NoReturn:
        cause = f"{what} does not fit clingo's 32 bits, and would wrap"
        remedy = "use smaller numbers, or write the result in double quotes"
        self.overflow = self._program.error(cause, remedy, line.number, column.number)
        raise OverflowError


def guarded(statement: AST, program: Program) -> Iterator[AST]:
    """The statement with its guards."""
    kind = statement.ast_type
    computes = _NEEDS_A_LOOK.search(str(statement).replace(":-", ""))
    if computes and "body" in statement.keys():  # noqa: SIM118
        # Besides rules, these are #external, #heuristic and #edge.
        statement = _Guarding(program).scoped(statement, "body")
        body = [_checked_sum(literal, index) for index, literal in enumerate(statement.body)]
        yield statement.update(body=[literal for literals in body for literal in literals])
    elif not computes or kind != ASTType.Definition:
        yield statement
    else:
        guarding = _Guarding(program)
        guarding.visit(statement.value)
        yield statement
        # A definition has no body, so its guards get a rule of their own.
        where = statement.location
        head = ast.SymbolicAtom(ast.Function(where, f"_refasp_{_GUARD}", [], 0))
        yield ast.Rule(where, ast.Literal(where, ast.Sign.NoSign, head), guarding.guards)


class _Guarding(ast.Transformer):
    """Puts each guard in the innermost body or condition, where its variables are bound."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.guards: list[AST] = []

    def scoped(self, node: AST, field: str) -> AST:
        inner = _Guarding(self._program)
        node = node.update(**inner.visit_children(node))
        return node.update(**{field: [*getattr(node, field), *inner.guards]})

    def visit_ConditionalLiteral(self, node: AST) -> AST:
        return self.scoped(node, "condition")

    def visit_BodyAggregateElement(self, node: AST) -> AST:
        return self.scoped(node, "condition")

    def visit_HeadAggregateElement(self, node: AST) -> AST:
        inner = _Guarding(self._program)
        inner.visit_sequence(node.terms)
        literal = self.scoped(node.condition, "condition")
        return node.update(condition=literal.update(condition=[*literal.condition, *inner.guards]))

    def visit_Function(self, node: AST) -> AST:
        if node.external:
            begin = node.location.begin
            cause = f"@{node.name} calls a script, and scripts are not run"
            raise self._program.error(cause, "compute the value in ASP", begin.line, begin.column)
        self.visit_children(node)
        return node

    def visit_BinaryOperation(self, node: AST) -> AST:
        self.visit_children(node)
        if node.operator_type in _OPERATIONS and not _ANONYMOUS.search(str(node)):
            self.guards.append(_guard(node))
        return node


def _guard(operation: AST) -> AST:
    where = operation.location
    code = _number(where, operation.operator_type)
    return _equation(_call(where, _GUARD, code, operation.left, operation.right), _number(where, 1))


def _checked_sum(literal: AST, index: int) -> list[AST]:
    """`S = #sum{…}` as `Total = #sum{…}, Scaled = #sum{…}, S = @unwrapped(Total, Scaled)`."""
    if not _may_wrap(literal):
        return [literal]
    aggregate, where = literal.atom, literal.location
    total, scaled = (ast.Variable(where, f"_Refasp{name}{index}") for name in ("Total", "Scaled"))
    result = _call(where, "unwrapped", total, scaled)
    literals = [
        _assignment(total, aggregate),
        _assignment(scaled, aggregate.update(elements=list(map(_scaled, aggregate.elements)))),
    ]
    if left := aggregate.left_guard:
        literals.append(_comparison(left.term, left.update(term=result)))
    if right := aggregate.right_guard:
        literals.append(_comparison(result, right))
    return literals


def _may_wrap(literal: AST) -> bool:
    """A sum wraps when it is assigned. In a comparison it stops at the greatest integer."""
    if literal.ast_type != ASTType.Literal or literal.sign != ast.Sign.NoSign:
        return False
    aggregate = literal.atom
    if aggregate.ast_type != ASTType.BodyAggregate or aggregate.function not in _SUMS:
        return False
    for bound in filter(None, (aggregate.left_guard, aggregate.right_guard)):
        is_equation = bound.comparison == ast.ComparisonOperator.Equal
        term = str(bound.term)
        if (is_equation and _VARIABLE.search(term)) or str(MAX_INTEGER) in term:
            return True
    return False


def _scaled(element: AST) -> AST:
    """The old tuple stays in the new one, so that as many of them are distinct."""
    if not element.terms:
        return element
    first, *rest = element.terms
    where = first.location
    weight = ast.Variable(where, "_RefaspWeight")
    smaller = ast.BinaryOperation(where, BinaryOperator.Division, weight, _number(where, _SCALE))
    condition = [*element.condition, _equation(weight, first)]
    return element.update(terms=[smaller, weight, *rest], condition=condition)


def _assignment(variable: AST, aggregate: AST) -> AST:
    guard = ast.Guard(ast.ComparisonOperator.Equal, variable)
    atom = aggregate.update(left_guard=guard, right_guard=None)
    return ast.Literal(variable.location, ast.Sign.NoSign, atom)


def _call(where: ast.Location, name: str, *arguments: AST) -> AST:
    """A call of a method of `Guards`, which is first told the line and the column."""
    place = [_number(where, where.begin.line), _number(where, where.begin.column)]
    return ast.Function(where, name, [*place, *arguments], 1)


def _equation(left: AST, right: AST) -> AST:
    return _comparison(left, ast.Guard(ast.ComparisonOperator.Equal, right))


def _comparison(left: AST, guard: AST) -> AST:
    return ast.Literal(left.location, ast.Sign.NoSign, ast.Comparison(left, [guard]))


def _number(where: ast.Location, value: int) -> AST:
    return ast.SymbolicTerm(where, Number(value))
