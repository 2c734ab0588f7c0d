"""Warnings of ASP that clingo accepts, but that may not say what its author meant."""

import re
from collections.abc import Iterator
from itertools import islice

from clingo import Control, SymbolType, parse_term
from clingo.ast import AST, ASTType, BinaryOperator, Transformer

from refasp.core.domain.asp_facts import SHAPES, arity
from refasp.support.errors import nearest, warn
from refasp.support.sandbox.source import Program

_MOST_WARNINGS = 5
# Walking a statement is slow, so only those on a line with one of these signs are walked.
_MAY_COMPUTE = re.compile(r"[0-9)]\s*(?:[-+*/\\^?&]|\.\.)|\b0[xob]|-0|[~|]")


def warn_of_slips(program: Program, statements: list[AST], control: Control) -> None:
    _warn_of_typos(program, statements, control)
    _warn_of_constants(program, statements)
    _warn_of_arithmetic(program, statements)


def _warn_of_typos(program: Program, statements: list[AST], control: Control) -> None:
    for name, count, _ in control.symbolic_atoms.signatures:
        meant = None if name in SHAPES else nearest(name, SHAPES, cutoff=0.75)
        if meant is None or count != arity(meant):
            continue
        mention = re.compile(rf"\b{re.escape(name)}\(")
        rules = [rule for rule in statements if rule.ast_type == ASTType.Rule]
        rules = [rule for rule in rules if mention.search(str(rule))]
        if rules and not any(mention.search(str(part)) for rule in rules for part in rule.body):
            place = program.place(rules[0].location.begin.line)
            warn(f"nothing uses {name}/{count}; did you mean {meant}?", place)


def _warn_of_constants(program: Program, statements: list[AST]) -> None:
    """`#const n=3.` also rewrites a value that happens to be called n."""
    for constant in statements:
        if constant.ast_type != ASTType.Definition:
            continue
        name = constant.name
        use = re.compile(rf"({'|'.join(SHAPES)})\((?:[^()]*,)?{name}[,)]")
        for rule in statements:
            if use.match(str(rule)):
                message = (
                    f'#const replaces {name} with {constant.value} here; write "{name}" to keep it'
                )
                warn(message, program.place(rule.location.begin.line))
                break


def _warn_of_arithmetic(program: Program, statements: list[AST]) -> None:
    """18-25, 1/2 and 2020-10-15 look like names, and clingo turns them into numbers."""
    found = _respelt(program, statements)
    for line, message in islice(found, _MOST_WARNINGS):
        warn(message, program.place(line))
    if further := next(found, None):
        warn("here and further on, more terms may be read likewise", program.place(further[0]))


def _respelt(program: Program, statements: list[AST]) -> Iterator[tuple[int, str]]:
    lines = {
        source.offset + number: line
        for source in program.sources
        for number, line in enumerate(source.text.split("\n"), 1)
        if _MAY_COMPUTE.search(line)
    }
    for statement in statements if lines else ():
        begin, end = statement.location
        if lines.keys().isdisjoint(range(begin.line, end.line + 1)):
            continue
        arguments = _Arguments()
        arguments.visit(statement)
        for term in arguments.terms:
            begin, end = term.location
            spelt = str(term)
            if begin.line == end.line and begin.line in lines:
                spelt = lines[begin.line].encode()[begin.column - 1 : end.column - 1].decode()
            if meaning := _surprise(term, spelt):
                yield begin.line, f'{meaning}; to use it as a name, quote it: "{spelt}"'


def _surprise(term: AST, spelt: str) -> str | None:
    """What the term is taken to mean, if it has only numerals and is not spelt as its value."""
    if term.ast_type == ASTType.Interval:
        low, high = _number(term.left), _number(term.right)
        is_empty = low is not None and high is not None and low > high
        return f"the interval {spelt} is empty, so its atom is dropped" if is_empty else None
    value = _number(term)
    if value is None or str(value) == re.sub(r"[\s()]", "", spelt):
        return None
    if term.ast_type == ASTType.BinaryOperation and term.operator_type == BinaryOperator.Power:
        return None  # nobody spells a name with **
    return f"clingo reads {spelt} as the number {value}"


def _number(term: AST) -> int | None:
    if not re.fullmatch(r"[-+*/\\^?&~|()0-9]+", str(term)):
        return None
    try:
        value = parse_term(str(term), logger=lambda *_: None)
    except RuntimeError:  # 1/0, in a rule that was never grounded
        return None
    return value.number if value.type == SymbolType.Number else None


class _Arguments(Transformer):
    """Collects what stands as an argument of an atom, however deep in tuples and pools."""

    def __init__(self) -> None:
        self.terms: list[AST] = []

    def visit_SymbolicAtom(self, atom: AST) -> AST:
        waiting = [atom.symbol]
        while waiting:
            term = waiting.pop()
            if term.ast_type in (ASTType.Function, ASTType.Pool):
                waiting += reversed(term.arguments)
            else:
                self.terms.append(term)
        return atom
