"""Checking the names and kinds in the sets and conditions of one declaration."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from lark import Token

from refasp.core.logic import syntax
from refasp.core.logic.source.text import Text, unquoted
from refasp.core.logic.syntax import Comprehension, Formula, Number, Reference, Word
from refasp.support.errors import suggestion

MAX_NESTING = 60
MAX_VARIABLES = 6
MAX_NUMERAL_LENGTH = 40

# The kind that an argument has among the kinds of parameters.
ARGUMENT = "argument"

_SETS = (ARGUMENT, "property", "category")
_ASCII = {
    "∧": "&", "∨": "|", "→": "->", "↔": "<->", "∃": "exists", "∀": "forall",
    "≤": "<=", "≥": ">=", "≠": "!=",
}  # fmt: skip
_USES = {
    ARGUMENT: "a set, as in {0}(x) or #{0}",
    "property": "a set, as in {0}(x) or #{0}",
    "category": "a set, as in {0}(x) or #{0}",
    "relation": "a relation, as in {0}(x,y)",
    "measure": "a measure, as in {0}(x) > 2",
    "level": "a number",
    "integer": "a number",
    "object": "an object, as in x = {0}",
}


class _Scope(NamedTuple):
    variables: frozenset[str] = frozenset()
    depth: int = 0


class Formulas:
    """`kinds` has the kind of each parameter and argument of the declaration."""

    def __init__(self, text: Text, kinds: Mapping[str, str]) -> None:
        self._text = text
        self._kinds = kinds

    def value(self, node: Any) -> Comprehension:
        return self._set(node, _Scope())

    def condition(self, node: Any) -> Formula:
        return self._formula(node.children[0], _Scope()) if node.children else syntax.Truth(True)

    def _set(self, node: Any, scope: _Scope) -> Comprehension:
        if node.data == "named_set":
            return Comprehension(
                ("x",), syntax.Member(self._declared(node.children[0], *_SETS), ("x",))
            )
        variable, body = node.children
        return Comprehension((str(variable),), self._formula(body, self._binding(variable, scope)))

    def _formula(self, node: Any, scope: _Scope) -> Formula:
        scope = self._deeper(node, scope)
        match node.data, node.children:
            case "connective", (left, sign, right):
                return syntax.Connective(
                    _sign(sign), self._formula(left, scope), self._formula(right, scope)
                )
            case "negation", (_, operand):
                return syntax.Not(self._formula(operand, scope))
            case "quantified", (quantifier, *variables, body):
                return self._quantified(_sign(quantifier), variables, body, scope)
            case "comparison", (left, sign, right):
                return self._comparison(left, sign, right, scope)
            case "call", (name, *terms):
                return self._atom(name, terms, scope)
            case "has_property", (attribute, value, term):
                spelt = unquoted(value) if isinstance(value, Token) else "".join(value.children)
                return syntax.HasProperty(unquoted(attribute), spelt, self._term(term, scope))
            case "bare", (("true" | "false") as word,):
                return syntax.Truth(word == "true")
            case "bare", (name,):
                if _is_capital(name):
                    self._declared(name)
                cause = f"{name} is not a formula"
                raise self._text.error(cause, "write an atom such as A(x), true or false", name)
        raise self._text.error("a number is not a formula", "compare it, as in #A > 0", node)

    def _quantified(
        self, quantifier: Any, variables: list[Token], body: Any, scope: _Scope
    ) -> Formula:
        for variable in variables:
            scope = self._deeper(variable, self._binding(variable, scope))
        formula = self._formula(body, scope)
        for variable in reversed(variables):
            formula = syntax.Quantified(quantifier, str(variable), formula)
        return formula

    def _atom(self, name: Token, terms: list[Token], scope: _Scope) -> Formula:
        if _is_capital(name):
            is_relation = self._kinds[self._declared(name, "relation", *_SETS)] == "relation"
            self._check_arity(name, terms, 2 if is_relation else 1)
            checked = [self._term(term, scope) for term in terms]
            if is_relation:
                return syntax.Related(Reference(str(name)), *checked)
            return syntax.Member(str(name), tuple(checked))
        if len(terms) == 1:
            remedy = f"write attribute:{name}({terms[0]}) for a property, or compare a measure"
            raise self._text.error(f"{name}({terms[0]}) is not a formula", remedy, name)
        self._check_arity(name, terms, 2)
        source, end = (self._term(term, scope) for term in terms)
        if unquoted(name) == syntax.EQUAL:
            return syntax.Same(source, end)
        return syntax.Related(Word(unquoted(name)), source, end)

    def _comparison(self, left: Any, sign: Token, right: Any, scope: _Scope) -> Formula:
        relator = _sign(sign)
        if relator in ("=", "!=") and self._is_term(left, scope) and self._is_term(right, scope):
            same = syntax.Same(*(self._term(side.children[0], scope) for side in (left, right)))
            return same if relator == "=" else syntax.Not(same)
        return syntax.Comparison(relator, self._number(left, scope), self._number(right, scope))

    def _number(self, node: Any, scope: _Scope) -> Number:
        scope = self._deeper(node, scope)
        match node.data, node.children:
            case "numeral", _:
                return syntax.Numeral(numeral(self._text, node))
            case "arithmetic", (left, sign, right):
                if sign == "*" and left.data != "numeral":
                    cause = "only a numeral can multiply"
                    raise self._text.error(cause, "write it first, as in 2 * #A", left)
                return syntax.Arithmetic(
                    _sign(sign), self._number(left, scope), self._number(right, scope)
                )
            case "count", (counted,):
                return syntax.Count(self._set(counted, scope))
            case "call", (name, *terms):
                attribute: Word | Reference = Word(unquoted(name))
                if _is_capital(name):
                    attribute = Reference(self._declared(name, "measure"))
                self._check_arity(name, terms, 1)
                return syntax.Measure(attribute, self._term(terms[0], scope))
            case "bare", (name,):
                return self._named_number(name, scope)
        raise self._text.error("a property is not a number", "count a set, as in #A", node)

    def _named_number(self, name: Token, scope: _Scope) -> Number:
        if _is_capital(name):
            return Reference(self._declared(name, "integer", "level"))
        if name in scope.variables:
            remedy = f"take a measure of it, as in D({name})"
            raise self._text.error(f"{name} is an object, and not a number", remedy, name)
        if name != "size":
            remedy = "a number is a numeral, a parameter, size, #SET or a measure of an object"
            raise self._text.error(f"there is no number {name}", remedy, name)
        return syntax.Size()

    def _is_term(self, node: Any, scope: _Scope) -> bool:
        if node.data != "bare":
            return False
        (name,) = node.children
        if _is_capital(name):
            return self._kinds.get(name) == "object"
        return name in scope.variables or name != "size"

    def _term(self, name: Token, scope: _Scope) -> str:
        if _is_capital(name):
            return self._declared(name, "object")
        if name not in scope.variables:
            remedy = f"bind it, as in `exists {name}: …`"
            raise self._text.error(f"the variable {name} is free", remedy, name)
        return str(name)

    def _declared(self, name: Token, *kinds: str) -> str:
        """The name of a parameter or an argument, which must have one of the kinds if any."""
        if name not in self._kinds:
            otherwise = "declare it as one; a word of the domain that has a capital needs quotes"
            remedy = suggestion(name, self._kinds, otherwise)
            raise self._text.error(
                f"unknown name {name}: it is no parameter or argument", remedy, name
            )
        if kinds and self._kinds[name] not in kinds:
            remedy = f"it is {_USES[self._kinds[name]].format(name)}"
            raise self._text.error(f"{name} cannot stand here", remedy, name)
        return str(name)

    def _check_arity(self, name: Token, terms: list[Token], arity: int) -> None:
        if len(terms) != arity:
            cause = f"wrong arity: {name} takes {arity}, and has {len(terms)}"
            raise self._text.error(cause, f"write {name}({','.join('xy'[:arity])})", name)

    def _binding(self, variable: Token, scope: _Scope) -> _Scope:
        if _is_capital(variable):
            cause = f"the variable {variable} begins with a capital"
            raise self._text.error(cause, "keep capitals for parameters and arguments", variable)
        variables = scope.variables | {str(variable)}
        if len(variables) > MAX_VARIABLES:
            cause = f"more than {MAX_VARIABLES} variables are bound at once"
            raise self._text.limit(cause, "use fewer", variable)
        return scope._replace(variables=variables)

    def _deeper(self, node: Any, scope: _Scope) -> _Scope:
        if scope.depth == MAX_NESTING:
            cause = f"the formula is nested more than {MAX_NESTING} deep"
            raise self._text.limit(cause, "write a shallower one", node)
        return scope._replace(depth=scope.depth + 1)


def numeral(text: Text, node: Any) -> str:
    spelt = "".join(node.children)
    if len(spelt) > MAX_NUMERAL_LENGTH or not re.fullmatch(syntax.NUMERAL, spelt):
        remedy = f"it may have {MAX_NUMERAL_LENGTH} characters, and an exponent of 4 digits"
        raise text.limit("the numeral is too long", remedy, node)
    return spelt


def _is_capital(name: Token) -> bool:
    return name.type == "NAME" and name[0].isupper()


def _sign(token: Token) -> Any:
    return _ASCII.get(token, str(token))
