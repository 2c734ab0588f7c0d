"""Reading a whole logic file, with those that it extends."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from refasp.core.logic import syntax
from refasp.core.logic.shapes import everything_in
from refasp.core.logic.shipped import DEFAULT, shipped_logics
from refasp.core.logic.source.declarations import Declarer
from refasp.core.logic.source.definitions import Definitions
from refasp.core.logic.source.letters import HOLDINGS
from refasp.core.logic.source.printing import set_text
from refasp.core.logic.source.text import Text, unquoted
from refasp.core.logic.syntax import Declaration, Logic, Mark, Operator, Variadic
from refasp.support import files
from refasp.support.errors import InputError, Place, suggestion, warn

MAX_DECLARATIONS = 200
MAX_EXTENSIONS = 20

_ARITIES = {"truth": 0, "objects": 1, "pairs": 2}


def read(path: str) -> Logic:
    return _File(files.read_text(path), path, ()).checked()


@cache
def shipped(name: str) -> Logic:
    return read(str(shipped_logics()[name]))


def from_text(text: str, name: str = "<logic>") -> Logic:
    """A path that it extends is taken from the working directory."""
    return _File(text, name, ()).checked()


class _File:
    """`extenders` are the real paths of the files that led to this one."""

    def __init__(self, text: str, path: str, extenders: tuple[str, ...]) -> None:
        self._text = Text(text, files.display_name(path))
        self._path = path
        self._chain = (*extenders, os.path.realpath(path))
        self._sorts: dict[str, int] = {}
        self._definitions = Definitions()
        self._root: str | None = None
        self._declarations: list[Declaration] = []
        self._has_genx_notation = self._chain[-1] == os.path.realpath(shipped_logics()[DEFAULT])
        # What this file itself declares: by sort and name, or for a mark by host and name.
        self._statements: dict[tuple[type, str, str], Any] = {}
        self._sort_places: dict[str, Place] = {}
        self._read(self._text.statements())

    def checked(self) -> Logic:
        if self._root is None:
            remedy = "write `root SORT.`, or begin with `extends NAME.`"
            raise InputError("the logic has no root sort", remedy, Place(self._text.file))
        self._warn_of_unused(self._root)
        name = Path(self._text.file).stem
        sorts, declarations = tuple(self._sorts), tuple(self._declarations)
        return Logic(name, sorts, self._root, declarations, self._sorts, self._has_genx_notation)

    def _read(self, statements: list[Any]) -> None:
        if statements and statements[0].data == "extends":
            self._inherit(statements.pop(0).children[0])
        # A sort may be used above the line that declares it.
        for statement in statements:
            if statement.data == "sort":
                self._add_sorts(*statement.children)
        self._definitions.announce(self._text, statements)
        declarer = Declarer(self._text, self._sorts, self._definitions)
        roots = [statement for statement in statements if statement.data == "root"]
        if len(roots) > 1:
            raise self._text.error("the root is declared twice", "keep one", roots[1])
        for statement in statements:
            self._obey(statement, declarer, statements)
        for mark in [each for each in self._declarations if isinstance(each, Mark)]:
            self._check_mark(mark)

    def _obey(self, statement: Any, declarer: Declarer, statements: list[Any]) -> None:
        match statement.data:
            case "extends":
                cause = "`extends` must be the first statement, and there can be only one"
                raise self._text.error(cause, "move it to the top", statement)
            case "drop":
                self._drop(statement.children)
            case "root":
                self._root = declarer.sort(statement.children[0])
            case "operator":
                self._add(declarer.operator(statement), statement)
            case "mark":
                arities = self._host_arities(statement, statements)
                self._add(declarer.mark(statement, arities), statement)
            case "definition":
                self._definitions.add(self._text, statement)
            case other:
                assert other == "sort", other

    def _host_arities(self, mark: Any, statements: list[Any]) -> set[int]:
        """A host may be inherited, or be declared anywhere in this file."""
        names = {argument.children[-1] for argument in mark.children[2].children}
        inherited = (each for each in self._declarations if isinstance(each, Variadic))
        own = (each for each in statements if each.data == "operator" and each.children[0] in names)
        return {each.arity for each in inherited if each.name in names} | {
            self._sorts.get(argument.children[0], 1)
            for each in own
            for argument in each.children[2].children
            if argument.data == "several"
        }

    def _inherit(self, token: Any) -> None:
        path = self._base_path(token)
        if os.path.realpath(path) in self._chain:
            circle = self._chain[self._chain.index(os.path.realpath(path)) :]
            names = " extends ".join(Path(each).name for each in (*circle, circle[0]))
            raise self._text.error(f"a circle of `extends`: {names}", "remove one of them", token)
        if len(self._chain) > MAX_EXTENSIONS:
            cause = f"more than {MAX_EXTENSIONS} files extend one another"
            raise self._text.limit(cause, "flatten them with `refasp logic FILE`", token)
        base = _File(files.read_text(path), path, self._chain)
        self._sorts, self._root, self._declarations = base._sorts, base._root, base._declarations
        self._definitions = base._definitions
        self._has_genx_notation = base._has_genx_notation

    def _base_path(self, token: Any) -> str:
        name, shipped = unquoted(token), shipped_logics()
        if token.type == "STRING":
            path = os.path.join(os.path.dirname(self._path), name)
            if not os.path.isfile(path):
                remedy = f"write `extends {name}.`" if name in shipped else "check the path"
                raise self._text.error(f"there is no file {path}", remedy, token)
            return path
        if name not in shipped:
            otherwise = f"choose from {', '.join(shipped)}, or put a path in double quotes"
            remedy = suggestion(name, shipped, otherwise)
            raise self._text.error(f"unknown logic {name}", remedy, token)
        return str(shipped[name])

    def _add_sorts(self, names: Any, kind: Any = "objects") -> None:
        if kind not in _ARITIES:
            remedy = suggestion(kind, _ARITIES, "write truth or pairs, or for objects nothing")
            raise self._text.error(f"unknown kind of sort {kind}", remedy, kind)
        for name in names.children:
            if name in self._sort_places:
                raise self._text.error(f"the sort {name} is declared twice", "keep one", name)
            self._sort_places[str(name)] = self._text.place(name)
            if self._sorts.setdefault(str(name), _ARITIES[kind]) != _ARITIES[kind]:
                cause = f"the inherited sort {name} holds {HOLDINGS[self._sorts[name]]}"
                raise self._text.error(cause, "give the new sort another name", name)

    def _drop(self, names: list[Any]) -> None:
        known = {declaration.name for declaration in self._declarations}
        for name in names:
            if name not in known:
                remedy = suggestion(name, known, "drop only what has been declared")
                raise self._text.error(f"unknown name {name}", remedy, name)
        self._declarations = [each for each in self._declarations if each.name not in names]

    def _add(self, new: Declaration, statement: Any) -> None:
        for key in _keys(new):
            if key in self._statements:
                line = self._text.place(self._statements[key]).line
                cause = f"{new.name} is declared twice for {key[1]}, first on line {line}"
                raise self._text.error(cause, "keep one, or give it another name", statement)
            self._statements[key] = statement
        kept = (_less(old, new) for old in self._declarations)
        self._declarations = [*filter(None, kept), new]
        if len(self._declarations) > MAX_DECLARATIONS:
            cause = f"the logic has more than {MAX_DECLARATIONS} declarations"
            raise self._text.limit(cause, "use parameters", statement)

    def _check_mark(self, mark: Mark) -> None:
        variadics = [each for each in self._declarations if isinstance(each, Variadic)]
        hosts = [each for each in variadics if each.name == mark.host]
        statement = self._statements.get(_keys(mark)[0])
        if statement and not hosts:
            names = [each.name for each in variadics]
            remedy = suggestion(mark.host, names, "name an operator declared with (SORT...)")
            host = statement.children[2].children[0].children[1]
            raise self._text.error(f"unknown variadic operator {mark.host}", remedy, host)
        taken = {key for each in self._declarations for key in _keys(each)}
        for host in hosts:
            if host.arity != mark.arity:
                self._refuse_two_readings(mark, host)
                continue
            rival = (Operator, host.child_sort, mark.name)
            if rival in taken or mark.name == mark.host:
                cause = f"{mark.name} would be both a mark and an operator under {mark.host}"
                culprit = statement or self._statements.get(rival)
                if culprit is None:
                    raise InputError(cause, "drop it", Place(self._text.file))
                raise self._text.error(cause, "give one of them another name", culprit)

    def _refuse_two_readings(self, mark: Mark, host: Variadic) -> None:
        """A mark keeps away from a host of another arity only if it could say nothing of it."""
        parts = list(everything_in(mark.condition))
        uses = [x for x in parts if isinstance(x, syntax.Member) and x.name == mark.argument]
        sizes = [
            x for x in parts if isinstance(x, syntax.Count) and set_text(x.counted) == mark.argument
        ]
        if not uses or (host.arity > 0 and len(sizes) == len(uses)):
            kinds = f"{HOLDINGS[mark.arity]} and {HOLDINGS[host.arity]}"
            cause = f"the mark {mark.name} would stand under `{host.name}` of both {kinds}"
            remedy = f"give one `{host.name}` another name, or `drop {mark.name}.`"
            statement = self._statements.get(_keys(host)[0]) or self._statements[_keys(mark)[0]]
            raise self._text.error(cause, remedy, statement)

    def _warn_of_unused(self, root: str) -> None:
        operators = [each for each in self._declarations if not isinstance(each, Mark)]
        built, reached = _built_sorts(operators), _reached_sorts(operators, root)
        for sort in self._sorts:
            if sort not in built:
                place = self._sort_places.get(sort, Place(self._text.file))
                warn(f"nothing builds a form of the sort {sort}", place)
        used = [each for each in operators if reached.intersection(each.sorts)]
        hosts = {(each.name, each.arity) for each in used if isinstance(each, Variadic)}
        for each in self._declarations:
            if not ((each.host, each.arity) in hosts if isinstance(each, Mark) else each in used):
                statement = self._statements.get(_keys(each)[0])
                place = self._text.place(statement) if statement else Place(self._text.file)
                where = f"under {each.host}" if isinstance(each, Mark) else f"in {each.sorts[0]}"
                warn(f"the root {root} cannot reach {each.name} {where}, so no form has it", place)


def _keys(declaration: Declaration) -> list[tuple[type, str, str]]:
    """What has at most one declaration."""
    if isinstance(declaration, Mark):
        return [(Mark, declaration.host, declaration.name)]
    return [(Operator, sort, declaration.name) for sort in declaration.sorts]


def _less(old: Declaration, new: Declaration) -> Declaration | None:
    """What is left of a declaration once another has replaced its part."""
    left = [key[1] for key in _keys(old) if key not in _keys(new)]
    if not left:
        return None
    return old if isinstance(old, Mark) else replace(old, sorts=tuple(left))


def _child_sorts(operator: Operator | Variadic) -> set[str]:
    if isinstance(operator, Variadic):
        return {operator.child_sort}
    return {argument.sort for argument in operator.arguments}


def _built_sorts(operators: list[Operator | Variadic]) -> set[str]:
    built: set[str] = set()
    while True:
        grown = {sort for each in operators if _child_sorts(each) <= built for sort in each.sorts}
        if grown == built:
            return built
        built = grown


def _reached_sorts(operators: list[Operator | Variadic], root: str) -> set[str]:
    reached = {root}
    while True:
        below = (_child_sorts(each) for each in operators if reached.intersection(each.sorts))
        grown = reached.union(*below)
        if grown == reached:
            return reached
        reached = grown
