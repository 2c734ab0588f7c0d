"""Checking the names and kinds in a set, a condition or a lone formula, and making its tree."""

from collections.abc import Mapping
from typing import Any

from lark import Token

from refasp.core.logic import syntax
from refasp.core.logic.shapes import free_terms
from refasp.core.logic.source import chains
from refasp.core.logic.source.definitions import MAX_EXPANSION, Definitions
from refasp.core.logic.source.letters import ARITIES, HOLDINGS, NUMBERS
from refasp.core.logic.source.scopes import Scope
from refasp.core.logic.source.text import Text, numeral, unquoted
from refasp.core.logic.syntax import Comprehension, Formula, Number, Reference, Word
from refasp.support.errors import Place, RefaspError

_ASCII = {
    "∧": "&", "∨": "|", "→": "->", "↔": "<->", "∃": "exists", "∀": "forall",
    "≤": "<=", "≥": ">=", "≠": "!=",
}  # fmt: skip
_VARIABLES = ("x", "y", "z")
_SET_SHAPES = {0: "{ FORMULA }", 1: "{ x | FORMULA }", 2: "{ x, y | FORMULA }"}


def read_formula(source: str, place: Place, *, is_closed: bool = False) -> Comprehension:
    """A formula by itself, as the set of its free variables: none, x, or x and y.

    It has no parameters, so a name with a capital is a word of the domain too.
    """
    text = Text(source, place.file, place.line or 1)
    scope, node = Scope(text, None, {}), text.formula()
    for variable in () if is_closed else _VARIABLES[:2]:
        scope = scope.binding(Token("NAME", variable))
    body = FormulaReader(text, {}, Definitions()).formula(node, scope)
    if free_terms(body) == {"y"}:
        raise text.error("y is free, but x is not", "call the one free variable x", node)
    return Comprehension(tuple(sorted(free_terms(body))), body)


class FormulaReader:
    """`kinds` has the kind of each parameter and argument of one declaration."""

    def __init__(self, text: Text, kinds: Mapping[str, str], definitions: Definitions) -> None:
        self._text = text
        self._definitions = definitions
        self._outermost = Scope(text, kinds, definitions.known)

    def value(self, node: Any, sort: str, arity: int) -> Comprehension:
        if node.data == "named_set":
            kinds = [kind for kind in ARITIES if ARITIES[kind] == arity]
            self._outermost.kind(node.children[0], *kinds)
        elif (given := len(node.children[0].children)) != arity:
            cause = f"wrong number of variables ({given}): the sort {sort} holds {HOLDINGS[arity]}"
            raise self._text.error(cause, f"write {_SET_SHAPES[arity]}", node)
        return self._set(node, self._outermost)

    def condition(self, node: Any) -> Formula:
        if not node.children:
            return syntax.Truth(True)
        return self.formula(node.children[0], self._outermost)

    def formula(self, node: Any, scope: Scope) -> Formula:
        scope = self._entering(node, scope)
        match node.data, node.children:
            case "connective", (_, sign, _) if _sign(sign) in ("&", "|"):
                return self._chain(node, _sign(sign), scope)
            case "connective", (left, sign, right):
                return syntax.Connective(
                    _sign(sign), self.formula(left, scope), self.formula(right, scope)
                )
            case "negation", (_, operand):
                return syntax.Not(self.formula(operand, scope))
            case "quantified", (quantifier, *variables, body):
                return self._quantified(_sign(quantifier), variables, body, scope)
            case "comparison", (left, sign, right):
                return self._comparison(left, _sign(sign), right, scope)
            case "call" | "bare", (name, *terms):
                return self._applied(name, terms, scope)
            case "closure", (name, sign, *terms):
                return self._closure(name, sign, terms, scope)
            case "has_property", (attribute, value, term):
                is_numeral = not isinstance(value, Token)
                spelt = "".join(value.children) if is_numeral else self._word(value, scope)
                return syntax.HasProperty(self._word(attribute, scope), spelt, scope.term(term))
        raise self._text.error("a number is not a formula", "compare it, as in #A > 0", node)

    def _entering(self, node: Any, scope: Scope) -> Scope:
        self._definitions.room -= scope.is_in_definition
        if self._definitions.room < 0:
            cause = f"the uses of `def` expand to more than {MAX_EXPANSION:,} symbols"
            raise self._text.limit(cause, "nest fewer of them, or declare an operator", node)
        return scope.deeper(node)

    def _set(self, node: Any, scope: Scope) -> Comprehension:
        if node.data == "named_set":
            name = scope.actual(node.children[0])
            arity = ARITIES[scope.kind(name, *ARITIES)] if scope.is_letter(name) else 1
            variables = [Token("NAME", each) for each in _VARIABLES[:arity]]
            inner = Scope(self._text, scope.kinds, {}, variables=frozenset(_VARIABLES))
            return Comprehension(_VARIABLES[:arity], self._atom(name, variables, inner))
        variables, body = node.children[0].children, node.children[1]
        for index, variable in enumerate(variables):
            if str(variable) in variables[:index]:
                raise self._text.error(f"{variable} is given twice", "give it once", variable)
            scope = scope.binding(variable)
        return Comprehension(tuple(map(scope.term, variables)), self.formula(body, scope))

    def _chain(self, node: Any, sign: str, scope: Scope) -> Formula:
        members = (self.formula(member, scope) for member, _ in _links(node, {sign}))
        return chains.joined(sign, [x for each in members for x in chains.operands_of(sign, each)])

    def _quantified(
        self, quantifier: Any, variables: list[Token], body: Any, scope: Scope
    ) -> Formula:
        for variable in variables:
            scope = scope.binding(variable).deeper(variable)
        formula = self.formula(body, scope)
        for variable in reversed(variables):
            formula = syntax.Quantified(quantifier, scope.term(variable), formula)
        return formula

    # ---- Atoms ----

    def _applied(self, written: Token, terms: list[Token], scope: Scope) -> Formula:
        name = scope.head(written)
        is_own_letter = scope.is_letter(name) and name in (scope.kinds or {})
        if name in scope.definitions and not is_own_letter:
            return self._expanded(name, terms, scope)
        if name in ("true", "false") and not terms:
            return syntax.Truth(name == "true")
        if not is_own_letter:
            self._definitions.refuse_early_use(self._text, name)
        return self._atom(name, terms, scope)

    def _word(self, written: Token, scope: Scope) -> str:
        """One side of `attribute:value`, which a parameter cannot be."""
        name = scope.head(written)
        if name != written and scope.is_letter(name):
            cause = f"{name} cannot stand in attribute:value"
            raise self._text.error(cause, "give a word of the domain, in quotes if need be", name)
        return unquoted(name)

    def _expanded(self, name: Token, arguments: list[Token], scope: Scope) -> Formula:
        definition = scope.definitions[name]
        if len(arguments) != len(definition.letters):
            cause = f"wrong arity: {name} takes {len(definition.letters)}, and has {len(arguments)}"
            raise self._text.error(cause, f"write {name}({', '.join(definition.letters)})", name)
        try:
            return self.formula(definition.body, scope.inside(definition, arguments))
        except RefaspError as error:
            if scope.is_in_definition:
                raise
            # The body may stand in another file, and what is wrong is this use of it.
            moved = self._text.error(f"in {name}, {error.cause}", error.remedy or "", name)
            raise type(error)(moved.cause, moved.remedy, moved.place, moved.excerpt) from None

    def _atom(self, name: Token, terms: list[Token], scope: Scope) -> Formula:
        if scope.is_letter(name):
            kind = scope.kind(name, *ARITIES)
            self._check_arity(name, terms, ARITIES[kind])
            if kind not in ("relation", "ternary"):
                return syntax.Member(str(name), tuple(map(scope.term, terms)))
        match [scope.term(term) for term in terms]:
            case []:
                cause = f"{name} is not a formula"
                raise self._text.error(cause, "write an atom such as A(x), true or false", name)
            case [x]:
                return syntax.HasProperty(None, unquoted(name), x)
            case [x, y] if unquoted(name) == syntax.EQUAL:
                return syntax.Same(x, y)
            case [x, y]:
                return syntax.Related(_named(name, scope), x, y)
            case [x, y, z]:
                return syntax.Ternary(_named(name, scope), (x, y, z))
        cause = f"wrong arity: {name} has {len(terms)} terms"
        raise self._text.error(cause, "a relation has two places, or three", name)

    def _closure(self, written: Token, sign: Token, terms: list[Token], scope: Scope) -> Formula:
        name = scope.head(written)
        if scope.is_letter(name):
            is_relation = ARITIES.get(scope.kind(name)) == 2
        else:
            self._definitions.refuse_early_use(self._text, name)
            is_relation = name not in scope.definitions
        if not is_relation:
            remedy = "take that of a relation of two places, or of an argument that holds pairs"
            raise self._text.error(f"{name} is no relation, so it has no closure", remedy, name)
        self._check_arity(name, terms, 2)
        step = self._atom(name, terms, scope)
        if isinstance(step, syntax.Related | syntax.Member):
            return syntax.Closure(step, is_reflexive=sign == "*")
        return step  # identity is its own closure

    def _check_arity(self, name: Token, terms: list[Token], arity: int) -> None:
        if len(terms) != arity:
            cause = f"wrong arity: {name} takes {arity}, and has {len(terms)}"
            shape = f"({','.join(_VARIABLES[:arity])})" if arity else " alone"
            raise self._text.error(cause, f"write {name}{shape}", name)

    # ---- Comparisons ----

    def _comparison(self, left: Any, sign: Any, right: Any, scope: Scope) -> Formula:
        if sign in ("=", "!=") and _is_term(left, scope) and _is_term(right, scope):
            same = syntax.Same(*(scope.term(side.children[0]) for side in (left, right)))
            return same if sign == "=" else syntax.Not(same)
        if sign in ("=", "!=") and (attribute := _shared_attribute(left, right, scope)):
            terms = (scope.term(side.children[1]) for side in (left, right))
            return syntax.Agreement(sign, attribute, *terms)
        if left.data == right.data == "remainder":
            remedy = "write it once, as in #A - #B mod 2 = 0"
            raise self._text.error("only one side may end in `mod`", remedy, right)
        return syntax.Comparison(sign, self._number(left, scope), self._number(right, scope))

    def _number(self, node: Any, scope: Scope) -> Number:
        scope = self._entering(node, scope)
        match node.data, node.children:
            case "numeral", _:
                return syntax.Numeral(numeral(self._text, node))
            case "arithmetic", (left, "*", right):
                if left.data != "numeral":
                    cause = "only a numeral can multiply"
                    raise self._text.error(cause, "write it first, as in 2 * #A", left)
                return syntax.Arithmetic("*", self._number(left, scope), self._number(right, scope))
            case "arithmetic", _:
                links = _links(node, {"+", "-"})
                return chains.summed([(self._number(x, scope), sign == "-") for x, sign in links])
            case "remainder", (dividend, modulus):
                divisor = self._modulus(modulus, scope)
                return syntax.Remainder(self._number(dividend, scope), divisor)
            case "count", (counted,):
                return self._count(counted, scope)
            case "call", (written, *terms):
                if scope.is_letter(name := scope.head(written)):
                    scope.kind(name, "measure")
                self._check_arity(name, terms, 1)
                return syntax.Measure(_named(name, scope), scope.term(terms[0]))
            case "bare", (name,):
                return self._named_number(scope.actual(name), scope)
        raise self._text.error("a formula is not a number", "count a set, as in #A", node)

    def _count(self, node: Any, scope: Scope) -> Number:
        counted = self._set(node, scope)
        if len(counted.variables) not in (1, 2):
            remedy = f"write #{_SET_SHAPES[1]} or #{_SET_SHAPES[2]}"
            raise self._text.error("only objects and pairs can be counted", remedy, node)
        return syntax.Count(counted)

    def _modulus(self, node: Any, scope: Scope) -> syntax.Numeral | Reference:
        match self._number(node, scope):
            case syntax.Numeral(text) as modulus if text.isdigit() and int(text) > 0:
                return modulus
            case Reference(name) as modulus if (scope.kinds or {})[name] == "positive integer":
                return modulus
        remedy = "write a numeral such as 2, or a parameter whose range starts above 0"
        raise self._text.error("what follows `mod` is not a positive integer", remedy, node)

    def _named_number(self, name: Token, scope: Scope) -> Number:
        if scope.is_letter(name):
            scope.kind(name, *NUMBERS)
            return Reference(str(name))
        if name in scope.variables:
            remedy = f"take a measure of it, as in D({name})"
            raise self._text.error(f"{name} is an object, and not a number", remedy, name)
        if name != "size":
            remedy = "a number is a numeral, a parameter, size, #SET or a measure of an object"
            raise self._text.error(f"there is no number {name}", remedy, name)
        return syntax.Size()


def _links(node: Any, signs: set[str]) -> list[tuple[Any, str]]:
    """The members of a chain, each with the sign before it. The parser nests it to the left."""
    links = []
    while node.data in ("connective", "arithmetic") and _sign(node.children[1]) in signs:
        node, sign, right = node.children
        links.append((right, _sign(sign)))
    return [(node, ""), *reversed(links)]


def _is_term(node: Any, scope: Scope) -> bool:
    if node.data != "bare":
        return False
    name = scope.actual(node.children[0])
    if scope.is_letter(name):
        return (scope.kinds or {}).get(name) == "object"
    return name in scope.variables or name != "size"


def _shared_attribute(left: Any, right: Any, scope: Scope) -> Word | Reference | None:
    """The D of D(x) and D(y), unless it is declared to be a measure."""
    if not all(side.data == "call" and len(side.children) == 2 for side in (left, right)):
        return None
    first, second = (scope.head(side.children[0]) for side in (left, right))
    if _named(first, scope) != _named(second, scope):
        return None
    is_attribute = not scope.is_letter(first) or scope.kind(first) == "attribute"
    return _named(first, scope) if is_attribute else None


def _named(name: Token, scope: Scope) -> Word | Reference:
    return Reference(str(name)) if scope.is_letter(name) else Word(unquoted(name))


def _sign(token: Token) -> Any:
    return _ASCII.get(token, str(token))
