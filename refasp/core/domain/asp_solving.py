"""Finding the one answer set of a domain file. This runs in the sandbox's child process."""

from collections.abc import Sequence

from clingo import Control, Symbol, SymbolType, parse_term
from clingo.ast import AST, ASTType, Transformer

from refasp.core.domain.asp_facts import SHAPES, Fact, arity
from refasp.core.domain.asp_slips import warn_of_slips
from refasp.support.errors import InputError, Place, warn
from refasp.support.sandbox.grounding import ground, head_atoms, parse
from refasp.support.sandbox.source import Program

_TWO_MODELS = ("2", "--opt-mode=ignore")
# Files that are older than these predicates may use the names for their own ends.
_FREE_AT_OTHER_ARITIES = ("unlabelled", "lexicon")
_ORIGIN = "_refasp_origin"


def facts(program: Program) -> list[Fact]:
    """The atoms of the domain's predicates."""
    statements = parse(program)
    control, log = ground(program, statements, _TWO_MODELS)
    models = _models(control)
    if not models:
        remedy = "a domain needs exactly one, so correct or delete this rule"
        raise InputError("the program has no answer set", remedy, _culprit(program, statements))
    if len(models) > 1:
        atom = str(min(set(models[0]) ^ set(models[1])))
        cause = f"the program has several answer sets, and only some have {atom}"
        remedy = "a domain needs exactly one, so turn this choice into facts"
        raise InputError(cause, remedy, locate(program, atom))
    for atom, place in log.undefined_atoms:
        if atom.partition("(")[0] not in SHAPES:
            warn(f"no rule derives {atom}, so it is false", place)
    warn_of_slips(program, statements, control)
    found = [
        Fact(name, tuple(map(_name, symbol.arguments)), str(symbol))
        for symbol in models[0]
        if (name := symbol.name) in SHAPES and symbol.positive
    ]
    _check_arities(found, program, statements)
    return [fact for fact in found if len(fact.names) == arity(fact.predicate)]


def _check_arities(found: list[Fact], program: Program, statements: list[AST]) -> None:
    """At another arity, one of our predicates is the user's own if a rule reads it."""
    examples = {(fact.predicate, len(fact.names)): fact.atom for fact in reversed(found)}
    for (predicate, count), atom in sorted(examples.items()):
        if count == arity(predicate) or predicate in _FREE_AT_OTHER_ARITIES:
            continue
        if _is_read(predicate, count, statements):
            continue
        remedy = f"write {SHAPES[predicate]}, with any pool in parentheses: (red;blue)"
        if predicate == "object" and ("object", 1) in examples:
            message = f"nothing uses object/{count}, so {atom} was ignored; to declare an object"
            warn(f"{message}, write {SHAPES[predicate]}", locate(program, atom))
        else:
            cause = f"{atom} has the wrong number of arguments"
            raise InputError(cause, remedy, locate(program, atom))


def _is_read(predicate: str, count: int, statements: list[AST]) -> bool:
    read = _Signatures()
    for rule in statements:
        if rule.ast_type == ASTType.Rule and predicate in str(rule):
            read.visit_sequence(rule.body)
            for _, condition in head_atoms(rule):
                for literal in condition:
                    read.visit(literal)
    return (predicate, count) in read.found


class _Signatures(Transformer):
    def __init__(self) -> None:
        self.found: set[tuple[str, int]] = set()

    def visit_SymbolicAtom(self, atom: AST) -> AST:
        for term in atom.symbol.unpool():
            if term.ast_type == ASTType.Function:
                self.found.add((term.name, len(term.arguments)))
        return atom


def _models(control: Control) -> list[Sequence[Symbol]]:
    with control.solve(yield_=True) as handle:
        return [model.symbols(atoms=True) for model in handle]


def _name(symbol: Symbol) -> str:
    return symbol.string if symbol.type == SymbolType.String else str(symbol)


def locate(program: Program, atom: str) -> Place:
    """The first rule that derives an atom, found by having each rule report what it derives."""
    statements = parse(program)
    predicate = atom.partition("(")[0]
    reports = []
    for rule in statements:
        if rule.ast_type == ASTType.Rule and predicate in str(rule):
            for term, condition in head_atoms(rule):
                body = "; ".join(map(str, [*rule.body, *condition])) or "#true"
                reports.append(f"{_ORIGIN}({rule.location.begin.line},({term})) :- {body}.")
    control, _ = ground(program, statements, _TWO_MODELS, "\n".join(reports))
    wanted = parse_term(atom)
    lines = [
        symbol.arguments[0].number
        for model in _models(control)
        for symbol in model
        if symbol.name == _ORIGIN and symbol.arguments[1] == wanted
    ]
    return program.place(min(lines, default=1))


def _culprit(program: Program, statements: list[AST]) -> Place:
    """Drop rules, constraints first, until there is an answer set; blame the last one dropped."""
    suspects = [
        (index, rule)
        for index, rule in enumerate(statements)
        if rule.ast_type == ASTType.Rule and not _is_plain_fact(rule)
    ]
    suspects.sort(key=lambda suspect: any(head_atoms(suspect[1])))
    kept = dict(enumerate(statements))
    for index, rule in suspects:
        del kept[index]
        if ground(program, list(kept.values()), ["--opt-mode=ignore"])[0].solve().satisfiable:
            return program.place(rule.location.begin.line)
    return program.end


def _is_plain_fact(rule: AST) -> bool:
    if rule.body or rule.head.ast_type != ASTType.Literal:
        return False
    return any(not str(term).startswith("-") for term, _ in head_atoms(rule))
