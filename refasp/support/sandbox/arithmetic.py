"""Catching arithmetic that leaves clingo's 32 bits, which would wrap in silence.

Each sum, difference, product and power gets a guard `@fits(...) = 1` beside it. The term
itself stays, since clingo may need to invert it.
"""

import operator
import re
from collections.abc import Iterator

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
_NEEDS_A_LOOK = re.compile(r"[-+*@]")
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
                cause = f"{left}{sign}{right} does not fit clingo's 32 bits, and would wrap"
                remedy = "use smaller numbers, or write the result in double quotes"
                self.overflow = self._program.error(cause, remedy, line.number, column.number)
                raise OverflowError
        return Number(1)


def guarded(statement: AST, program: Program) -> Iterator[AST]:
    """The statement with its guards."""
    kind = statement.ast_type
    computes = _NEEDS_A_LOOK.search(str(statement).replace(":-", ""))
    if not computes or kind not in (ASTType.Rule, ASTType.Definition):
        yield statement
    elif kind == ASTType.Rule:
        yield _Guarding(program).scoped(statement, "body")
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

    def number(value: int) -> AST:
        return ast.SymbolicTerm(where, Number(value))

    header = map(number, (where.begin.line, where.begin.column, operation.operator_type))
    call = ast.Function(where, _GUARD, [*header, operation.left, operation.right], 1)
    test = ast.Comparison(call, [ast.Guard(ast.ComparisonOperator.Equal, number(1))])
    return ast.Literal(where, ast.Sign.NoSign, test)
