"""Trying a user's constraints out, in a child process, before our own clingo is given them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from clingo import Symbol, ast, parse_term
from clingo.ast import AST, ASTType

from refasp.core.domain.asp_facts import SHAPES, arities
from refasp.readings.asp.models.idle import warn_of_idle_statements, warn_of_unknown_words
from refasp.support.errors import InputError
from refasp.support.sandbox.grounding import ground, head_atoms, parse
from refasp.support.sandbox.source import Program

# The predicates of encodings/constraints.lp, of scene.lp, and of a domain.
_OURS = {
    ("slot", 1), ("span", 2), ("child", 2), ("sibling", 3), ("below", 2), ("label", 2), ("node", 3),
    ("slot_sort", 2), ("type", 2), ("slot_type", 2), ("holds", 2),
    ("property", 2), ("link", 1), ("population", 1), ("without", 1),
    *((name, arity) for name in SHAPES if name != "lexicon" for arity in arities(name)),
}  # fmt: skip
# Wrapped, an atom and its classical negation are only two terms.
_CONSISTENCY = ":- user(Atom), user(-Atom)."


class ReadableTerms(NamedTuple):
    """What the user's rules can read at one complexity, as clingo terms.

    `atoms` says of each atom that can be true whether it always is. `facts` are the domain's.
    """

    atoms: Mapping[str, bool]
    facts: Sequence[str]
    labels: Sequence[str]
    points: Sequence[str]
    sorts: Sequence[str]
    types: Sequence[str]


def vetted(program: Program, vocabulary: ReadableTerms, complexity: int) -> str:
    """The rules, with each atom wrapped in user/1, once they have been grounded safely."""
    statements = parse(program)
    _refuse_redefinition(program, statements)
    if complexity == 1:
        warn_of_idle_statements(program)
        warn_of_unknown_words(program, statements, _parsed(vocabulary.facts), _ranges(vocabulary))
    ours = [f"#defined {name}/{arity}." for name, arity in _OURS]
    ours += (f"{x}." if is_fact else f"{{{x}}}." for x, is_fact in vocabulary.atoms.items())
    _, log = ground(program, statements, ["-c", f"m={complexity}"], "\n".join(ours))
    for atom, place in log.undefined_atoms:
        cause = f"neither the encoding nor a rule of yours derives {atom}"
        raise InputError(cause, "correct it, or declare it #defined if it is to be false", place)
    wrapped = map(_AtomWrapper(), filter(_is_passed_on, statements))
    return "\n".join([*map(str, wrapped), _CONSISTENCY])


def _is_passed_on(statement: AST) -> bool:
    """The caller has a part of its own for the rules, and its own value for the constant m."""
    if statement.ast_type == ASTType.Definition:
        return bool(statement.name != "m")
    return statement.ast_type != ASTType.Program


class _AtomWrapper(ast.Transformer):
    def visit_SymbolicAtom(self, atom: AST) -> AST:
        return atom.update(symbol=ast.Function(atom.symbol.location, "user", [atom.symbol], 0))


def _ranges(vocabulary: ReadableTerms) -> dict[tuple[str, int], list[Symbol]]:
    return {
        ("label", 2): _parsed(vocabulary.labels),
        ("node", 3): _parsed(vocabulary.labels),
        ("holds", 2): _parsed(vocabulary.points),
        ("slot_sort", 2): _parsed(vocabulary.sorts),
        ("type", 2): _parsed(vocabulary.types),
        ("slot_type", 2): _parsed(vocabulary.types),
    }


def _parsed(terms: Iterable[str]) -> list[Symbol]:
    return list(map(parse_term, terms))


def _refuse_redefinition(program: Program, statements: list[AST]) -> None:
    """A rule for `holds` would mislead the user's other rules, and change no form's value."""
    for statement in statements:
        for part in (part for term in _defined(statement) for part in term.unpool()):
            if part.ast_type == ASTType.Function and (part.name, len(part.arguments)) in _OURS:
                cause = f"{part.name}/{len(part.arguments)} belongs to the encoding"
                place = program.place(statement.location.begin.line)
                raise InputError(cause, "give your predicate another name", place)


def _defined(statement: AST) -> list[AST]:
    if statement.ast_type == ASTType.External:
        return [statement.atom.symbol]
    return [term for term, _ in head_atoms(statement)] if statement.ast_type == ASTType.Rule else []
