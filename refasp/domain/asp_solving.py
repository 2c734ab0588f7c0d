"""Finding the one answer set of a domain file. This runs in the sandbox's child process."""

import re
from collections.abc import Sequence

from clingo import Control, Symbol, SymbolType, parse_term
from clingo.ast import AST, ASTType

from refasp.domain.asp_facts import SHAPES, Fact
from refasp.support.errors import InputError, Place, nearest, warn
from refasp.support.sandbox.grounding import ground, head_atoms, parse
from refasp.support.sandbox.source import Program

_TWO_MODELS = ("2", "--opt-mode=ignore")
_ORIGIN = "_refasp_origin"


def facts(program: Program) -> list[Fact]:
    """The atoms of the domain's predicates, of any arity."""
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
    _warn_of_typos(program, statements, control)
    _warn_of_constants(program, statements)
    return [
        Fact(symbol.name, tuple(map(_name, symbol.arguments)), str(symbol))
        for symbol in models[0]
        if symbol.name in SHAPES and symbol.positive
    ]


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


def _warn_of_typos(program: Program, statements: list[AST], control: Control) -> None:
    for name, arity, _ in control.symbolic_atoms.signatures:
        meant = None if name in SHAPES else nearest(name, SHAPES, cutoff=0.75)
        if meant is None or arity != SHAPES[meant].count(",") + 1:
            continue
        mention = re.compile(rf"\b{re.escape(name)}\(")
        rules = [rule for rule in statements if rule.ast_type == ASTType.Rule]
        rules = [rule for rule in rules if mention.search(str(rule))]
        if rules and not any(mention.search(str(part)) for rule in rules for part in rule.body):
            place = program.place(rules[0].location.begin.line)
            warn(f"nothing uses {name}/{arity}; did you mean {meant}?", place)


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
