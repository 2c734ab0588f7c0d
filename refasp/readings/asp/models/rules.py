"""A user's own constraints on the `models` encoding."""

from clingo import Control
from clingo.ast import AST, ASTType

from refasp.readings.asp.models.slips import warn_of_idle_statements, warn_of_unknown_words
from refasp.readings.asp.solver import encoding_text
from refasp.support.errors import InputError, warn
from refasp.support.limits import Budget
from refasp.support.sandbox import process, source
from refasp.support.sandbox.grounding import ground, head_atoms, parse


class Rules:
    def __init__(self, path: str, budget: Budget) -> None:
        self._program = source.load(path)
        self._budget = budget

    def text(self, encoding: str, facts: str, complexity: int) -> str:
        """The rules, once the sandbox has shown that they ground within the budget."""
        arguments = (self._program, encoding, facts, complexity)
        return str(process.call(f"{__name__}:vetted", arguments, self._budget, self._program.name))


def vetted(program: source.Program, encoding: str, facts: str, complexity: int) -> str:
    """This runs in the child process."""
    types = encoding_text("types.lp")
    ours, options = "\n".join([encoding_text(encoding), types, facts]), ["-c", f"m={complexity}"]
    statements = parse(program)
    control = Control(["--warn=none", "-c", "m=1"])
    control.add(ours)
    control.ground([("base", [])])
    _refuse_redefinition(program, statements, control)
    if complexity == 1:
        warn_of_idle_statements(program)
        warn_of_unknown_words(program, statements, control)
    _, log = ground(program, statements, options, ours)
    for atom, place in log.undefined_atoms if complexity == 1 else ():
        warn(f"neither the encoding nor a rule of yours derives {atom}, so it is false", place)
    return "\n".join([types, *map(str, statements)])


def _refuse_redefinition(program: source.Program, statements: list[AST], control: Control) -> None:
    """Constraints can only remove forms, but a new rule for `holds` could make any form refer."""
    reserved = {(name, arity) for name, arity, _ in control.symbolic_atoms.signatures}
    for statement in statements:
        for term in _defined(statement):
            for part in term.unpool():
                if (
                    part.ast_type == ASTType.Function
                    and (part.name, len(part.arguments)) in reserved
                ):
                    cause = f"{part.name}/{len(part.arguments)} belongs to the encoding"
                    place = program.place(statement.location.begin.line)
                    raise InputError(cause, "give your predicate another name", place)


def _defined(statement: AST) -> list[AST]:
    if statement.ast_type == ASTType.External:
        return [statement.atom.symbol]
    return [term for term, _ in head_atoms(statement)] if statement.ast_type == ASTType.Rule else []
