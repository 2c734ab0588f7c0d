"""Parsing and grounding a user's program, with clingo's messages put in the user's terms."""

import re
from collections.abc import Iterator, Sequence

from clingo import Control, MessageCode, ast
from clingo.ast import AST, ASTType

from refasp.support.errors import InputError, Place
from refasp.support.sandbox.arithmetic import Guards, guarded
from refasp.support.sandbox.source import Program

# Statements that say what to print or prefer, and not what is true.
_IGNORED = (
    ASTType.ShowSignature,
    ASTType.ShowTerm,
    ASTType.Minimize,
    ASTType.ProjectAtom,
    ASTType.ProjectSignature,
    ASTType.Comment,
)
_MESSAGE = re.compile(r"<string>:(\d+):(\d+)[-:\d]*: \w+: (.*)", re.DOTALL)
_UNSAFE = re.compile(r"<string>:(\d+):(\d+)[-:\d]*: note: '(.*)' is unsafe")
_MANY_MESSAGES = 2**31 - 1


class Log:
    """clingo's messages. One about an undefined operation is an error: it drops facts."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._first_error: str | None = None
        self.undefined_atoms: list[tuple[str, Place]] = []

    def __call__(self, code: MessageCode, message: str) -> None:
        if code in (MessageCode.RuntimeError, MessageCode.OperationUndefined):
            self._first_error = self._first_error or message
        elif code == MessageCode.AtomUndefined and (match := _MESSAGE.match(message)):
            atom = match[3].partition("\n")[2].strip()
            self.undefined_atoms.append((atom, self._program.place(int(match[1]))))

    def check(self, failure: RuntimeError | None = None) -> None:
        message = self._first_error or (str(failure) if failure else None)
        if message:
            raise self._explained(message) from None

    def _explained(self, message: str) -> InputError:
        match = _MESSAGE.match(message)
        if not match:
            cause = f"clingo refused the program: {' '.join(message.split())}"
            return InputError(cause, None, Place(self._program.name))
        if unsafe := _UNSAFE.search(message):
            return self._program.error(*_unsafe(unsafe[3]), int(unsafe[1]), int(unsafe[2]))
        return self._program.error(*_rephrased(match[3]), int(match[1]), int(match[2]))


def _unsafe(variable: str) -> tuple[str, str]:
    if variable.startswith("#"):
        return "nothing in this rule binds the variable here", "bind it in the rule's body"
    cause = f"{variable} is capitalised, so it is a variable, and nothing binds it"
    return cause, f'to use it as a name, quote it: "{variable}"'


def _rephrased(message: str) -> tuple[str, str]:
    headline, _, detail = message.partition("\n")
    term = detail.strip().partition("\n")[0]
    if "undefined" in headline:
        term = term[1:-1] if term.startswith("(") else term
        cause = f"clingo reads {term} as arithmetic, finds it undefined, and would drop the rule"
        return cause, f'to use it as a name, quote it: "{term}"'
    if headline.startswith(("syntax error", "lexer error")):
        remedy = (
            "end each statement with a period, and quote a name that is not one lower-case word"
        )
        return headline.partition(", expecting")[0], remedy
    return f"{headline} {term}".strip(), "correct the statement"


def parse(program: Program) -> list[AST]:
    """The statements that bear on the answer sets."""
    log = Log(program)
    statements: list[AST] = []
    try:
        for source in program.sources:
            ast.parse_string("\n" * source.offset + source.text, statements.append, logger=log)
    except RuntimeError as failure:
        log.check(failure)
    return [statement for statement in statements if statement.ast_type not in _IGNORED]


def ground(
    program: Program, statements: Sequence[AST], options: Sequence[str], trusted: str = ""
) -> tuple[Control, Log]:
    """Ground the user's statements together with `trusted`, which is text of our own."""
    log, guards = Log(program), Guards(program)
    control = Control(list(options), logger=log, message_limit=_MANY_MESSAGES)
    try:
        with ast.ProgramBuilder(control) as builder:
            for statement in statements:
                for checked in guarded(statement, program):
                    builder.add(checked)
        control.add(trusted)
        control.ground([("base", [])], context=guards)
    except OverflowError:
        raise guards.overflow from None
    except RuntimeError as failure:
        log.check(failure)
    log.check()
    return control, log


def head_atoms(rule: AST) -> Iterator[tuple[AST, Sequence[AST]]]:
    """Each term that a rule can derive, with its local condition."""
    head = rule.head
    if head.ast_type == ASTType.Literal:
        candidates = [(head, ())]
    elif head.ast_type == ASTType.HeadAggregate:
        candidates = [(item.condition.literal, item.condition.condition) for item in head.elements]
    elif head.ast_type in (ASTType.Aggregate, ASTType.Disjunction):
        candidates = [(item.literal, item.condition) for item in head.elements]
    else:
        candidates = []
    for literal, condition in candidates:
        if literal.sign == ast.Sign.NoSign and literal.atom.ast_type == ASTType.SymbolicAtom:
            yield literal.atom.symbol, condition
