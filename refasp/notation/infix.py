"""Reading the text and ascii notations."""

import json
import re
from typing import Any, NamedTuple

from refasp.logic.forms import EQUAL, E, type_of
from refasp.notation.syntax import FormError, Part, build, cardinality, check_depth, parse
from refasp.notation.words import CARDINALITY, DETERMINER_WORDS, Words
from refasp.support.errors import nearest
from refasp.support.names import normal, shown

_CONSTANTS = ("object", "sg", "plu")
# What passes for a variable where no binder says so, as in `red(x) & cube(x)`.
_FREE_VARIABLE = re.compile(r"[u-z]\d*")


class _Scope(NamedTuple):
    """The variable that predicates apply to here, those further out, and the depth."""

    variable: str | None
    outer: tuple[str, ...]
    depth: int

    def deeper(self, levels: int = 1) -> "_Scope":
        check_depth(self.depth + levels)
        return self._replace(depth=self.depth + levels)

    def binding(self, variable: str | None) -> "_Scope":
        return _Scope(variable, (*self.outer, self.variable or ""), self.depth)


def read(text: str, words: Words) -> Part:
    return _Reader(words).predicate(parse("infix", text), _Scope(None, (), 0))


class _Reader:
    def __init__(self, words: Words) -> None:
        self._words = words

    def predicate(self, node: Any, scope: _Scope) -> Part:
        """A whole form or a determiner's argument: the two places where a binder may stand."""
        if node.data != "binder":
            return self._form(node, scope.binding(None))
        binder, body = node.children
        part = self._form(body, scope.binding(binder[1:-1].strip()))
        if type_of(part.tree) == E:
            cause = "type error: a binder expected a predicate, and got a set"
            raise FormError(cause, "delete the binder", binder.start_pos)
        return part

    def _form(self, node: Any, scope: _Scope) -> Part:
        start = _start(node)
        scope = scope.deeper()
        match node.data, node.children:
            case "conjunction" | "disjunction", children:
                op = "and" if node.data == "conjunction" else "or"
                return build(op, [self._form(child, scope) for child in children], start)
            case "negation", (_, child):
                return build("not", [self._form(child, scope)], start)
            case "determined", (word, child):
                return build(DETERMINER_WORDS[word], [self.predicate(child, scope)], start)
            case "sets", children:
                return self._sets(children, scope)
            case "call", (word, *arguments):
                return self._call(word, arguments, scope)
            case "word", _:
                return self._leaf(node)
        raise FormError("a binder cannot stand here", "put it right inside a determiner", start)

    def _sets(self, children: list[Any], scope: _Scope) -> Part:
        start = _start(children[0])
        scope = scope.deeper(2 * sum(sign.type == "MINUS" for sign in children[1::2][1:]))
        pending = [self._form(children[0], scope)]
        for sign, child in zip(children[1::2], children[2::2], strict=True):
            operand = self._form(child, scope)
            if sign.type == "UNION":
                pending.append(operand)
            else:
                pending = [build("minus", [_united(pending), operand], start)]
        return _united(pending)

    def _call(self, word: Any, arguments: list[Any], scope: _Scope) -> Part:
        start, keyword = _start(word), _bare(word)
        if keyword in DETERMINER_WORDS:
            parts = [self.predicate(argument, scope) for argument in arguments]
            return build(DETERMINER_WORDS[keyword], parts, start)
        if keyword == "card" and len(arguments) == 1:
            return cardinality(_bare(arguments[0]) or "(…)", _start(arguments[0]))
        if keyword == "not":
            return build("not", [self._form(argument, scope) for argument in arguments], start)
        if keyword == EQUAL and _is_variable(arguments[-1], scope):
            arguments = arguments[::-1]
        if _is_variable(arguments[0], scope):
            return self._relation(word, arguments[1:], scope) if arguments[1:] else self._leaf(word)
        if len(arguments) == 2 and _bare(arguments[0]):
            raise _wrong_variable(arguments[0], scope)
        return self._relation(word, arguments, scope)

    def _relation(self, word: Any, arguments: list[Any], scope: _Scope) -> Part:
        start, name = _start(word), _text(word.children[-1])
        if len(word.children) == 2:
            raise FormError(
                "a property takes no set", "write it alone, or with its variable", start
            )
        parts = [self._form(argument, scope) for argument in arguments]
        known = name == EQUAL or (self._words.domain and name in self._words.domain.relations)
        if not known and type_of(parts[0].tree) != E:
            meant = nearest(name, ("the", "every", "a", "card", EQUAL))
            if meant:
                raise FormError(f"unknown word {shown(name)}", f"did you mean {meant}?", start)
        return build("rel", parts, start, (name,))

    def _leaf(self, word: Any) -> Part:
        start, keyword = _start(word), _bare(word) or ""
        names = tuple(map(_text, word.children))
        if len(names) == 2:
            return build("is", (), start, names)
        if keyword in _CONSTANTS:
            return build(keyword, (), start)
        if counted := CARDINALITY.fullmatch(keyword):
            return cardinality(counted[1], start)
        needs_argument = keyword in DETERMINER_WORDS or keyword in ("card", "not", EQUAL)
        if needs_argument and not self._words.knows(keyword):
            raise FormError(f"{keyword} needs an argument", f"write {keyword}(...)", start)
        return build("is", (), start, self._words.property(names[0], start))


def _united(parts: list[Part]) -> Part:
    return parts[0] if len(parts) == 1 else build("union", parts, parts[0].start)


def _is_variable(node: Any, scope: _Scope) -> bool:
    name = _bare(node)
    if name is None or name == scope.variable:
        return name is not None
    looks_like_one = _FREE_VARIABLE.fullmatch(name) is not None
    if name in scope.outer or (looks_like_one and scope.variable):
        raise _wrong_variable(node, scope)
    return looks_like_one


def _wrong_variable(node: Any, scope: _Scope) -> FormError:
    remedy = f"write {scope.variable}" if scope.variable else "add a binder, or leave it out"
    return FormError(
        f"{_bare(node)} is not the variable of the nearest binder", remedy, _start(node)
    )


def _bare(node: Any) -> str | None:
    """The text of a single word without quotes, which alone can be a keyword or a variable."""
    single = node.data == "word" and len(node.children) == 1
    return str(node.children[0]) if single and node.children[0].type == "NAME" else None


def _text(token: Any) -> str:
    if token.type == "NAME":
        return normal(token)
    try:
        return normal(json.loads(token, strict=False))
    except json.JSONDecodeError:
        remedy = r"write \" for a quote and \\ for a backslash"
        raise FormError("the name has a bad escape", remedy, token.start_pos) from None


def _start(node: Any) -> int:
    while not isinstance(node, str):
        node = node.children[0]
    return int(node.start_pos)  # type: ignore[attr-defined]
