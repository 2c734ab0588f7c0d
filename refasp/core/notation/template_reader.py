"""Reading the text notation of a logic that has templates of its own."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, product

from refasp.core.logic.forms import Label, Tree, as_lists
from refasp.core.logic.signature import parameters_of
from refasp.core.logic.syntax import CONVERSE, Declaration, Parameter, Variadic
from refasp.core.notation import json_tree
from refasp.core.notation.building import Builder
from refasp.core.notation.layout import Position
from refasp.core.notation.syntax import (
    NAME,
    STRING,
    AmbiguityError,
    FormError,
    FormSyntaxError,
    Syntax,
    check_depth,
    most_telling,
    name_in,
)
from refasp.core.notation.template_grammar import Spelling, TemplateGrammar
from refasp.core.notation.templated import Templated, Text, variable_name
from refasp.core.notation.templates import Gap, Slot, Variable
from refasp.core.notation.words import Words
from refasp.support.limits import too_deep

_NAME = re.compile(f"{STRING}|{NAME}")


class _WithoutTemplates(Text):
    def _declared(self, declaration: Declaration) -> str | None:
        return None


class TemplateReader:
    """If it `allows_ascii`, an operator's ascii shape may stand in for its template."""

    def __init__(self, words: Words, builder: Builder, allows_ascii: bool = False) -> None:
        self._printer = Text(words)
        stand_ins = [_WithoutTemplates(words)] if allows_ascii else []
        self._grammar = TemplateGrammar([self._printer, *stand_ins])
        self._builder = builder

    def read(self, text: str) -> Tree:
        """The reading at the first sort that has one. Text with two readings is refused."""
        node, readings = self._grammar.parse(text), _Readings(self._grammar, self._printer.words)
        for sort in self._printer.signature.sorts:
            try:
                trees = readings.of(node, self._printer.alone(sort), 1)
            except RecursionError:
                raise too_deep() from None
            if trees:
                return self._only(trees)
        raise most_telling(readings.errors)

    def _only(self, trees: list[Tree]) -> Tree:
        builder = self._builder
        first, *others = (builder.whole(json_tree.from_lists(as_lists(x), builder)) for x in trees)
        for other in others:
            if builder.signature.canonical(other) != builder.signature.canonical(first):
                show = Templated(self._printer.words).show
                remedy = f"write {show(first)} or {show(other)}"
                raise AmbiguityError("the form is ambiguous", remedy, 0)
        return first


class _Readings:
    """The trees that the nodes of one parse stand for, and the `errors` of those that fail."""

    def __init__(self, grammar: TemplateGrammar, words: Words) -> None:
        self._spellings = grammar.spellings
        self._words = words
        self._found: dict[tuple[int, Position], list[Tree]] = {}
        self.errors: list[FormError] = []

    def of(self, node: Syntax, position: Position, depth: int) -> list[Tree]:
        """At most two trees, which are enough to show an ambiguity."""
        check_depth(depth)
        while node.data == "group":
            node = node.children[1]
        key = id(node), position
        if key not in self._found:
            self._found[key] = []
            with self._noting_failure():
                self._found[key] = list(dict.fromkeys(self._trees(node, position, depth)))[:2]
        return self._found[key]

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except FormError as error:
            self.errors.append(error)

    def _trees(self, node: Syntax, position: Position, depth: int) -> list[Tree]:
        if node.data == "_ambig":
            return [tree for each in node.children for tree in self.of(each, position, depth)]
        if (node.data == "binder") != position.is_abstracted:
            cause = f"syntax error: a binder {'must' if position.is_abstracted else 'cannot'} stand"
            raise FormSyntaxError(f"{cause} here", None, node.start)
        if node.data == "binder":
            _, variable, _, body = node.children
            _check_variable(variable, position.binders, node.start)
            inside = position._replace(binders=position.binders + 1, is_abstracted=False)
            return self.of(body, inside, depth)
        trees = []
        for spelling in self._fitting(node, position):
            with self._noting_failure():
                trees += self._filled(spelling, node, position, depth)
        return trees

    def _fitting(self, node: Syntax, position: Position) -> list[Spelling]:
        spellings = self._spellings[node.data]
        fitting = [
            each
            for each in spellings
            if each.sort == position.sort
            and each.printer.declaration(each.declaration.name, position) == each.declaration
        ]
        if not fitting:
            found = " or ".join(dict.fromkeys(each.sort for each in spellings))
            cause = f"sort error: expected sort {position.sort}, and got sort {found}"
            raise FormError(cause, None, node.start)
        return fitting

    def _filled(
        self, spelling: Spelling, node: Syntax, position: Position, depth: int
    ) -> list[Tree]:
        op, parameters = spelling.declaration.name, parameters_of(spelling.declaration)
        below = spelling.printer.below(op, position)
        if isinstance(spelling.declaration, Variadic):
            operands = [each for each in node.children if isinstance(each, Syntax)]
            choices = [self.of(each, below[0], depth + 1) for each in operands]
            return [Tree(op, children) for children in islice(product(*choices), 2)]
        labels: dict[int, Label] = {}
        gaps: dict[int, list[Tree]] = {}
        for item, child in zip(spelling.items, node.children, strict=True):
            # What a template has twice must be filled in alike.
            match item:
                case Variable(offset):
                    _check_variable(child, position.binders - 1 + offset, child.start_pos)
                case Slot(index):
                    part = self._label(parameters[index], child, child.start_pos)
                    if labels.setdefault(index, part) != part:
                        raise FormSyntaxError("syntax error: two labels differ", None, node.start)
                case Gap(index):
                    trees = self.of(child, below[index], depth + 1)
                    gaps[index] = [each for each in trees if each in gaps.get(index, trees)]
                    if trees and not gaps[index]:
                        raise FormSyntaxError("syntax error: two parts differ", None, node.start)
        label = tuple(name for index in sorted(labels) for name in labels[index])
        choices = [gaps[index] for index in sorted(gaps)]
        return [Tree(op, children, label) for children in islice(product(*choices), 2)]

    def _label(self, parameter: Parameter, token: str, start: int) -> Label:
        text = token.strip()
        names = [name_in(each, start) for each in _NAME.findall(text)]
        if parameter.kind not in ("property", "category"):
            is_converse = text.startswith(CONVERSE) or text.endswith(("⁻", "⁻¹"))
            name = ":".join(names[:-1] if text.endswith("⁻¹") else names)
            return (CONVERSE + name if is_converse else name,)
        if len(names) == 2:
            return tuple(names)
        if self._words.is_reserved(text):
            raise FormSyntaxError(f"syntax error: unexpected {text!r}", None, start)
        return self._words.property(names[0], start)


def _check_variable(token: str, index: int, start: int) -> None:
    if token.strip() != variable_name(index):
        cause = f"syntax error: unexpected {token.strip()!r}"
        raise FormSyntaxError(cause, f"expected {variable_name(index)}", start)
