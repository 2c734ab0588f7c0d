"""Warnings of what, in a user's constraints, can have no effect."""

from collections.abc import Iterator, Mapping, Sequence

from clingo import Symbol, SymbolType, ast
from clingo.ast import AST, ASTType

from refasp.support.errors import nearest, warn
from refasp.support.sandbox.source import Program

_IDLE = {
    ASTType.Minimize: "#minimize, #maximize and weak constraints have",
    ASTType.ShowSignature: "#show has",
    ASTType.ShowTerm: "#show has",
    ASTType.ProjectAtom: "#project has",
    ASTType.ProjectSignature: "#project has",
}


def warn_of_idle_statements(program: Program) -> None:
    statements: list[AST] = []
    for source in program.sources:
        ast.parse_string("\n" * source.offset + source.text, statements.append)
    idle = (each for each in statements if each.ast_type in _IDLE)
    for line, words in {each.location.begin.line: _IDLE[each.ast_type] for each in idle}.items():
        warn(
            f"{words} no effect: every form that passes the constraints is listed",
            program.place(line),
        )


def warn_of_unknown_words(
    program: Program,
    statements: Sequence[AST],
    facts: Sequence[Symbol],
    ranges: Mapping[tuple[str, int], Sequence[Symbol]],
) -> None:
    """`facts` are the domain's. `ranges` has what the second argument of a predicate can be."""
    for atom in _atoms(statements):
        key = (atom.name, len(atom.arguments))
        if key in ranges:
            pattern, symbols = atom.arguments[1], ranges[key]
        else:
            pattern, symbols = atom, [fact for fact in facts if fact.match(*key)]
        if symbols and not any(_matches(pattern, symbol) for symbol in symbols):
            place = program.place(atom.location.begin.line)
            warn(f"{atom} is never true{_why(pattern, symbols)}", place)


def _why(pattern: AST, symbols: Sequence[Symbol]) -> str:
    words = {word for symbol in symbols for word in _words(symbol)}
    for word in _written_words(pattern):
        if word not in words:
            meant = nearest(word, words)
            hint = f"; did you mean {meant}?" if meant else ""
            return f": there is no such attribute, value, object or operator as {word}{hint}"
    return " in this domain"


def _atoms(nodes: Sequence[AST]) -> Iterator[AST]:
    for node in nodes:
        if node.ast_type == ASTType.SymbolicAtom:
            yield from (x for x in node.symbol.unpool() if x.ast_type == ASTType.Function)
            continue
        for child in (getattr(node, key) for key in node.child_keys):
            yield from _atoms([child] if isinstance(child, AST) else child or ())


def _matches(pattern: AST, symbol: Symbol) -> bool:
    """A variable, or arithmetic, may be anything."""
    if pattern.ast_type == ASTType.SymbolicTerm:
        return bool(pattern.symbol == symbol)
    if pattern.ast_type != ASTType.Function:
        return True
    is_alike = symbol.match(pattern.name, len(pattern.arguments))
    return is_alike and all(map(_matches, pattern.arguments, symbol.arguments))


def _words(symbol: Symbol) -> Iterator[str]:
    if symbol.type != SymbolType.Function:
        yield str(symbol)
        return
    yield symbol.name
    for argument in symbol.arguments:
        yield from _words(argument)


def _written_words(pattern: AST) -> Iterator[str]:
    if pattern.ast_type == ASTType.SymbolicTerm:
        yield from _words(pattern.symbol)
    elif pattern.ast_type == ASTType.Function:
        yield pattern.name
        for argument in pattern.arguments:
            yield from _written_words(argument)
