"""Finding the one answer set of a domain file. This may run in a child process."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from clingo import Control, Symbol, SymbolType, parse_term
from clingo.ast import AST, ASTType, Transformer

from refasp.core.domain.asp_facts import SHAPES, Fact, arities
from refasp.core.domain.formats.asp.asp_slips import check_for_slips
from refasp.support.errors import InputError, Place
from refasp.support.sandbox.grounding import ground, head_atoms, parse
from refasp.support.sandbox.source import Program

_TWO_MODELS = ("2", "--opt-mode=ignore")
# Files that are older than these predicates may use the names for their own ends.
_FREE_AT_OTHER_ARITIES = ("unlabelled", "lexicon", "in_scene", "scene_target")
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
    check_for_slips(program, statements, control, log.undefined_atoms)
    by_signature: dict[tuple[str, int], list[Fact]] = defaultdict(list)
    for symbol in models[0]:
        if (name := symbol.name) in SHAPES and symbol.positive:
            fact = Fact(name, tuple(map(_name, symbol.arguments)), str(symbol))
            by_signature[name, len(fact.names)].append(fact)
    objects = {fact.names[0] for fact in by_signature.get(("object", 1), ())}
    found = []
    for (predicate, count), group in sorted(by_signature.items()):
        is_ours = count in arities(predicate)
        if is_ours and (count == arities(predicate)[0] or _may_be_ours(group, objects)):
            found += group
        elif _is_free(predicate, count, by_signature) or _is_read(predicate, count, statements):
            continue  # at another arity, the predicate is the user's own
        elif is_ours:
            found += group  # it names what is no object, which is reported in its turn
        else:
            cause = f"{group[0].atom} has the wrong number of arguments"
            remedy = f"write {SHAPES[predicate][0]}, with any pool in parentheses: (red;blue)"
            raise InputError(cause, remedy, locate(program, group[0].atom))
    return found


def _may_be_ours(group: list[Fact], objects: set[str]) -> bool:
    """Whether facts of a predicate's second shape, such as rel/4, can be meant as we read them."""
    if group[0].predicate == "relation":
        return any(fact.names[1] == "3" for fact in group)
    return any(objects.issuperset(fact.objects) for fact in group)


def _is_free(predicate: str, count: int, signatures: Collection[tuple[str, int]]) -> bool:
    if (predicate, count) == ("unlabelled", 2):
        return ("target", 1) in signatures
    return predicate in _FREE_AT_OTHER_ARITIES


def _is_read(predicate: str, count: int, statements: list[AST]) -> bool:
    """Whether a rule derives something else from the predicate."""
    for rule in statements:
        if rule.ast_type == ASTType.Rule and predicate in str(rule):
            read, derived = _Signatures(), _Signatures()
            read.visit_sequence(rule.body)
            for term, condition in head_atoms(rule):
                derived.add(term)
                for literal in condition:
                    read.visit(literal)
            if (predicate, count) in read.found - derived.found:
                return True
    return False


class _Signatures(Transformer):
    def __init__(self) -> None:
        self.found: set[tuple[str, int]] = set()

    def add(self, symbol: AST) -> None:
        for term in symbol.unpool():
            if term.ast_type == ASTType.Function:
                self.found.add((term.name, len(term.arguments)))

    def visit_SymbolicAtom(self, atom: AST) -> AST:
        self.add(atom.symbol)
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
