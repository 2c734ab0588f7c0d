"""ASP that clingo accepts, but that would describe another scene than its author meant."""

import re
from collections.abc import Iterable

from clingo import Control, SymbolType, parse_term
from clingo.ast import AST, ASTType, BinaryOperator, Transformer

from refasp.core.domain.asp_facts import SHAPES, arities
from refasp.support.errors import InputError, Place, nearest, warn
from refasp.support.sandbox.source import Program

# A scene changes if one of these is misspelt. The others only declare words.
_ESSENTIAL = ("object", "attr", "rel", "target", "unlabelled", "in_scene", "scene_target")
# Walking a statement is slow, so only those on a line with one of these signs are walked.
_MAY_COMPUTE = re.compile(r"[0-9)]\s*(?:[-+*/\\^?&]|\.\.)|\b0[xob]|-\s*[-0(]|[~|]|^\s*[-+*/\\^?&]")
_ONLY_NUMERALS = re.compile(r"[-+*/\\^?&~|().;0-9]+")


def check_for_slips(
    program: Program, statements: list[AST], control: Control, undefined: list[tuple[str, Place]]
) -> None:
    _check_arithmetic(program, statements)
    _check_typos(program, statements, control)
    _check_undefined(undefined, control)
    _warn_of_constants(program, statements)


def _misspelt(name: str, candidates: Iterable[str]) -> str | None:
    return nearest(name, (each for each in candidates if abs(len(each) - len(name)) < 3), 0.8)


def _check_typos(program: Program, statements: list[AST], control: Control) -> None:
    for name, count, _ in control.symbolic_atoms.signatures:
        meant = None if name in SHAPES else _misspelt(name, _ESSENTIAL)
        if meant is None or count not in arities(meant):
            continue
        mention = re.compile(rf"\b{re.escape(name)}\(")
        rules = [rule for rule in statements if rule.ast_type == ASTType.Rule]
        rules = [rule for rule in rules if mention.search(str(rule))]
        if rules and not any(mention.search(str(part)) for rule in rules for part in rule.body):
            place = program.place(rules[0].location.begin.line)
            remedy = f"did you mean {meant}? If not, rename it or delete it"
            raise InputError(f"nothing uses {name}/{count}", remedy, place)


def _check_undefined(undefined: list[tuple[str, Place]], control: Control) -> None:
    """An atom that no rule derives is false. That is an error if it misspells another."""
    atoms = control.symbolic_atoms
    derived = {each[0] for each in atoms.signatures if any(True for _ in atoms.by_signature(*each))}
    own = [(atom, place) for atom, place in undefined if atom.partition("(")[0] not in SHAPES]
    for atom, place in own:
        name = atom.partition("(")[0]
        if meant := _misspelt(name, derived - {name}):
            remedy = f"did you mean {meant}? If not, declare it with #defined"
            raise InputError(f"no rule derives {atom}", remedy, place)
    if own:
        atoms_listed = " or ".join(dict.fromkeys(atom for atom, _ in own))
        warn(f"no rule derives {atoms_listed}, which is therefore false", own[0][1])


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


def _check_arithmetic(program: Program, statements: list[AST]) -> None:
    """18-25, 1/2 and 2020-10-15 look like names, and clingo turns them into numbers."""
    suspect_lines = {
        source.offset + number: line
        for source in program.sources
        for number, line in enumerate(source.text.split("\n"), 1)
        if _MAY_COMPUTE.search(line)
    }
    for statement in statements if suspect_lines else ():
        begin, end = statement.location
        if suspect_lines.keys().isdisjoint(range(begin.line, end.line + 1)):
            continue
        arguments = _Arguments(is_fact=statement.ast_type == ASTType.Rule and not statement.body)
        arguments.visit(statement)
        for term in arguments.terms:
            begin, end = term.location
            spelt = str(term)
            if begin.line == end.line and begin.line in suspect_lines:
                line = suspect_lines[begin.line]
                spelt = line.encode()[begin.column - 1 : end.column - 1].decode()
            if cause := _surprise(term, spelt):
                remedy = f'to use it as a name, quote it: "{spelt}"; else write its value'
                raise program.error(cause, remedy, begin.line, begin.column)


def _surprise(term: AST, spelt: str) -> str | None:
    """What the term is taken to mean, if it has only numerals and is not spelt as its value."""
    if term.ast_type == ASTType.Interval:
        low, high = _number(term.left), _number(term.right)
        is_empty = low is not None and high is not None and low > high
        return f"the interval {spelt} is empty, so its atom is dropped" if is_empty else None
    value = _number(term)
    if value is None:
        is_operation = term.ast_type == ASTType.BinaryOperation
        is_bare = is_operation and _ONLY_NUMERALS.fullmatch(str(term))
        return f"clingo reads {spelt} as arithmetic" if is_bare else None
    if str(value) == re.sub(r"[\s()]", "", spelt) and term.ast_type != ASTType.BinaryOperation:
        return None
    return f"clingo reads {spelt} as the number {value}"


def _number(term: AST) -> int | None:
    if not _ONLY_NUMERALS.fullmatch(str(term)):
        return None
    try:
        value = parse_term(str(term), logger=lambda *_: None)
    except RuntimeError:  # an interval, or 1/0 in a rule that was never grounded
        return None
    return value.number if value.type == SymbolType.Number else None


class _Arguments(Transformer):
    """Collects what stands as an argument of an atom, however deep in tuples and pools.

    A rule may compute a power or the bound of an interval, which no name looks like.
    """

    def __init__(self, is_fact: bool) -> None:
        self._is_fact = is_fact
        self.terms: list[AST] = []

    def visit_SymbolicAtom(self, atom: AST) -> AST:
        waiting = [atom.symbol]
        while waiting:
            term = waiting.pop()
            if term.ast_type in (ASTType.Function, ASTType.Pool):
                waiting += reversed(term.arguments)
            elif self._is_fact or not _is_power(term):
                self.terms.append(term)
            if term.ast_type == ASTType.Interval and self._is_fact:
                waiting += [term.right, term.left]
        return atom


def _is_power(term: AST) -> bool:
    is_operation = term.ast_type == ASTType.BinaryOperation
    return bool(is_operation and term.operator_type == BinaryOperator.Power)
