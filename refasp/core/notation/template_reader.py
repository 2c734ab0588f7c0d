"""Reading the text notation of a logic that has templates of its own.

The grammar is the printer's: at each position, any node that could be printed there. Templates
are free text, so no one lookahead decides. Every reading is followed, each position and index is
tried once, and text with two readings is refused. No rule is left-recursive, since an operand
that begins with an argument stands in parentheses.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from refasp.core.logic.forms import Label, Tree, as_lists
from refasp.core.logic.syntax import CONVERSE, Declaration, Parameter, Variadic
from refasp.core.notation import json_tree
from refasp.core.notation.building import Builder
from refasp.core.notation.layout import Context, Position, arity_of, parameters_of
from refasp.core.notation.syntax import AmbiguityError, FormError, FormSyntaxError, unquoted
from refasp.core.notation.templated import Templated, Text
from refasp.core.notation.templates import Gap, Slot, joined
from refasp.core.notation.words import NAME, STRING, Words
from refasp.support.limits import too_deep
from refasp.support.names import normal

_SPACE = re.compile(r"\s*")
_NAME = re.compile(f"{STRING}|{NAME}")
_INTEGER = re.compile(r"-?[0-9]+")
_CONVERSE = re.compile("⁻¹?")

# By the index at which they end. Two trees are enough to show an ambiguity.
_Readings: TypeAlias = dict[int, list[Tree]]
# What each gap and slot of a template has been filled with, by the index reached.
_Filled: TypeAlias = dict[Gap | int, Tree | Label]
_State: TypeAlias = tuple[int, _Filled]


class _Literal(NamedTuple):
    text: str
    pattern: re.Pattern[str]


class _Rule(NamedTuple):
    declaration: Declaration
    items: tuple[_Literal | Gap | Slot, ...]
    below: tuple[Position, ...]


class _WithoutTemplates(Text):
    def _declared(self, declaration: Declaration) -> str | None:
        return None


class TemplateReader:
    def __init__(self, words: Words, builder: Builder) -> None:
        self._words = words
        self._builder = builder
        self._strict = _Grammar([Text(words)])
        self._lenient = _Grammar([Text(words), _WithoutTemplates(words)], has_precedence=True)

    def read(self, text: str, is_lenient: bool = False) -> Tree:
        """If lenient, ascii may stand in for a template, and ⊓ binds tighter than ⊔."""
        grammar = self._lenient if is_lenient else self._strict
        try:
            trees = _Parse(text, grammar, self._words).whole()
        except RecursionError:
            raise too_deep() from None
        first, *others = (
            self._builder.whole(json_tree.from_lists(as_lists(tree), self._builder))
            for tree in trees
        )
        canonical = self._builder.signature.canonical
        for other in others:
            if canonical(other) != canonical(first):
                show = Templated(self._words).show
                remedy = f"write {show(first)} or {show(other)}"
                raise AmbiguityError("the form is ambiguous", remedy, 0)
        return first


class _Grammar:
    def __init__(self, printers: Sequence[Text], has_precedence: bool = False) -> None:
        self.printer = printers[0]
        self._printers = printers
        self._has_precedence = has_precedence
        self.rules = cache(self._rules)

    def _rules(self, position: Position, is_in_union: bool) -> list[_Rule]:
        rules: list[_Rule] = []
        for name in sorted({*self.printer.words.operators, *self.printer.signature.inflections}):
            if declaration := self.printer.declaration(name, position):
                positions = [position]
                if self._has_precedence and is_in_union and _is(declaration, "intersection"):
                    positions.append(position._replace(context=Context.ENCLOSED))
                for printer in self._printers:
                    rules += (_rule(printer, declaration, each) for each in positions)
        return list(dict.fromkeys(rules))


def _is(declaration: Declaration, operation: str) -> bool:
    return isinstance(declaration, Variadic) and declaration.operation == operation


def _rule(printer: Text, declaration: Declaration, position: Position) -> _Rule:
    items, below = printer.shape(declaration, position)
    parts = [
        item if isinstance(item, Gap | Slot) else _literal(str(item))
        for item in joined(list(items))
    ]
    return _Rule(declaration, tuple(parts), below)


def _literal(text: str) -> _Literal:
    """Spaces are free between tokens, but a word that a space follows must end there."""
    tokens = re.findall(r"(\w+|\S)(\s*)", text)
    patterns = [
        re.escape(token) + (r"(?!\w)" if space and token[-1].isalnum() else "")
        for token, space in tokens
    ]
    return _Literal(text, re.compile(r"\s*".join(patterns)))


class _Parse:
    """One text. If it has no reading, the error is the one furthest into it."""

    def __init__(self, text: str, grammar: _Grammar, words: Words) -> None:
        self._text = text
        self._grammar = grammar
        self._words = words
        self._found: dict[tuple[Position, bool, int], _Readings] = {}
        self._furthest = 0
        self._expected: set[str] = set()
        self._bad_word: FormError | None = None

    def whole(self) -> list[Tree]:
        printer = self._grammar.printer
        for sort in printer.signature.sorts:
            for end, trees in self._form(printer.alone(sort), False, self._skip(0)).items():
                if end == len(self._text):
                    return trees
                self._miss(end, "the end")
        raise self._error()

    def _form(self, position: Position, is_in_union: bool, start: int) -> _Readings:
        key = (position, is_in_union, start)
        if key not in self._found:
            readings: _Readings = {}
            for rule in self._grammar.rules(position, is_in_union):
                _add(readings, self._by_rule(rule, start))
            _add(readings, self._in_parentheses(position, start))
            self._found[key] = readings
        return self._found[key]

    def _in_parentheses(self, position: Position, start: int) -> Iterator[tuple[int, Tree]]:
        if self._text.startswith("(", start):
            inside = position._replace(context=Context.ENCLOSED)
            for end, trees in self._form(inside, False, self._skip(start + 1)).items():
                if self._text.startswith(")", end):
                    yield from ((self._skip(end + 1), tree) for tree in trees)
                else:
                    self._miss(end, "')'")

    def _by_rule(self, rule: _Rule, start: int) -> Iterator[tuple[int, Tree]]:
        arity = arity_of(rule.declaration)
        if arity is None:
            yield from self._variadic(rule, start)
            return
        states: list[_State] = [(start, {})]
        for place in range(len(rule.items)):
            states = [after for state in states for after in self._step(rule, place, state)]
            if not states:
                return
        parameters = range(len(parameters_of(rule.declaration)))
        for end, filled in states:
            # A template that leaves something out does not say which form it stands for.
            if len(filled) == arity + len(parameters):
                children = [filled[Gap(index)] for index in range(arity)]
                label = tuple(name for index in parameters for name in filled[index])
                yield end, Tree(rule.declaration.name, tuple(map(Tree._make, children)), label)

    def _step(self, rule: _Rule, place: int, state: _State) -> Iterator[_State]:
        item, (start, filled) = rule.items[place], state
        if isinstance(item, _Literal):
            yield from ((end, filled) for end in self._after([item], start))
            return
        key: Gap | int
        found: Sequence[tuple[int, Tree | Label]]
        if isinstance(item, Gap):
            readings = self._form(rule.below[item.argument], False, start)
            key, found = item, [(end, tree) for end, trees in readings.items() for tree in trees]
        else:
            parameter = parameters_of(rule.declaration)[item.parameter]
            following = [
                each.text for each in rule.items[place + 1 :][:1] if isinstance(each, _Literal)
            ]
            key = item.parameter
            found = list(self._labels(parameter, item.is_listed, "".join(following)[:1], start))
        for end, filling in found:
            if filled.get(key, filling) == filling:
                yield end, filled | {key: filling}

    def _variadic(self, rule: _Rule, start: int) -> Iterator[tuple[int, Tree]]:
        first, second = rule.items.index(Gap(0)), rule.items.index(Gap(1))
        before, between = rule.items[:first], rule.items[first + 1 : second]
        is_union = _is(rule.declaration, "union")
        pending: _Readings = {
            end: [Tree(rule.declaration.name)] for end in self._after(before, start)
        }
        while pending:
            index = min(pending)
            longer = [
                (end, node._replace(children=(*node.children, child)))
                for node in pending.pop(index)
                for end, children in self._form(rule.below[0], is_union, index).items()
                for child in children
                if end > index
            ]
            for end, node in longer:
                if len(node.children) >= 2:
                    yield from ((each, node) for each in self._after(rule.items[second + 1 :], end))
                _add(pending, ((each, node) for each in self._after(between, end)))

    def _after(self, literals: Sequence[_Literal | Gap | Slot], index: int) -> list[int]:
        """Where the literals end, if they stand here."""
        for literal in literals:
            assert isinstance(literal, _Literal)
            if not (match := literal.pattern.match(self._text, index)):
                self._miss(index, repr(literal.text.strip()))
                return []
            index = self._skip(match.end())
        return [index]

    # ---- Labels ----

    def _labels(
        self, parameter: Parameter, is_listed: bool, stop: str, start: int
    ) -> Iterator[tuple[int, Label]]:
        if parameter.kind == "integer":
            if match := _INTEGER.match(self._text, start):
                yield self._skip(match.end()), (match[0],)
        elif parameter.kind in ("property", "category"):
            yield from self._properties("," if is_listed else ":", stop, start)
        elif parameter.with_converse and self._text.startswith(CONVERSE, start):
            yield from ((end, (CONVERSE + name,)) for end, name in self._names(stop, start + 1))
        else:
            for end, name in self._names(stop, start):
                sign = _CONVERSE.match(self._text, end) if parameter.with_converse else None
                yield (self._skip(sign.end()), (CONVERSE + name,)) if sign else (end, (name,))

    def _properties(self, separator: str, stop: str, start: int) -> Iterator[tuple[int, Label]]:
        is_quoted = self._text.startswith('"', start)
        for end, name in self._names(stop, start):
            if self._text.startswith(separator, end):
                values = self._names(stop, self._skip(end + 1))
                yield from ((after, (name, value)) for after, value in values)
            if separator == ":" and (is_quoted or not self._words.is_reserved(name)):
                try:
                    yield end, self._words.property(name, start)
                except FormError as error:
                    if self._bad_word is None or start > (self._bad_word.index or 0):
                        self._bad_word = error

    def _names(self, stop: str, start: int) -> Iterator[tuple[int, str]]:
        """A name with a stop or a hyphen in it may end there, and must if that is what follows."""
        if not (match := _NAME.match(self._text, start)):
            self._miss(start, "a name")
        elif match[0].startswith('"'):
            yield self._skip(match.end()), unquoted(match[0], start)
        else:
            word = match[0].partition(stop)[0] if stop in (".", "-") else match[0]
            yield self._skip(start + len(word)), normal(word)
            for sign in re.finditer(r"(?<=.)[-.]", word):
                yield start + sign.start(), normal(word[: sign.start()])

    # ---- Errors ----

    def _skip(self, index: int) -> int:
        return match.end() if (match := _SPACE.match(self._text, index)) else index

    def _miss(self, index: int, expected: str) -> None:
        if index > self._furthest:
            self._furthest, self._expected = index, set()
        if index == self._furthest:
            self._expected.add(expected)

    def _error(self) -> FormError:
        index = self._furthest
        if self._bad_word:
            word = _NAME.match(self._text, self._bad_word.index or 0)
            if word and self._skip(word.end()) >= index:
                return self._bad_word
        is_over = index >= len(self._text)
        found = "the form ends too early" if is_over else f"unexpected {self._text[index]!r}"
        remedy = f"expected {' or '.join(sorted(self._expected))}" if self._expected else None
        return FormSyntaxError(f"syntax error: {found}", remedy, index)


def _add(readings: _Readings, found: Iterator[tuple[int, Tree]]) -> None:
    for end, tree in found:
        trees = readings.setdefault(end, [])
        if len(trees) < 2 and tree not in trees:
            trees.append(tree)
