"""The notations for people: ascii, text and LaTeX, each of which has a template for each node."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import assert_never

from refasp.core.logic.forms import Label, Node
from refasp.core.logic.signature import parameters_of, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration, Parameter, Variadic
from refasp.core.notation import latex, templates
from refasp.core.notation.layout import (
    Context,
    Layout,
    Position,
    Printer,
    is_unordered,
)
from refasp.core.notation.shorthands import Shorthand
from refasp.core.notation.syntax import NAME, STRING
from refasp.core.notation.templates import CURRENT, FRESH, Gap, Item, Slot, Template, Variable
from refasp.core.notation.words import Words
from refasp.support.names import quoted, shown

_VARIABLES = "xyzuvw"
_NEGATIVE = re.compile(r"-[0-9]\w*([-.]\w+)*")
_IN_SHORTHANDS: dict[str, Item] = {"L": Slot(0), "A": Gap(0), "B": Gap(1), "x": CURRENT}


class Templated(Printer):
    """Its templates are the shorthands and the generic shape, which make the ascii notation."""

    converse = CONVERSE + "{}"
    binder = "λ{}."
    is_latex = False
    has_variables = False

    def __init__(self, words: Words) -> None:
        super().__init__(words.logic)
        self.words = words
        self.below = cache(self._below)
        # The sorts whose forms are said of a variable.
        self.predicates: set[str] = set()
        if self.has_variables and self.logic.has_genx_notation:
            with_is = {sort for sort in self.logic.sorts if self.signature.declaration(sort, "is")}
            of_objects = {sort for sort in with_is if self.logic.arities[sort] == 1}
            self.predicates = {"p"} | of_objects - {"e", "landmark"}
        self.is_linear = all(map(self._is_linear, self.logic.declarations))

    def alone(self, sort: str) -> Position:
        return Position(sort, is_abstracted=sort in self.predicates)

    # ---- What the notations differ in ----

    def _declared(self, declaration: Declaration) -> str | None:
        return None

    def _shorthand(self, found: Shorthand) -> str:
        return found.ascii

    def _word(self, text: str) -> str:
        return text

    # ---- Templates ----

    def template(self, declaration: Declaration, sort: str) -> Template:
        declared = self._declared(declaration)
        if declared is not None and isinstance(declaration, Variadic):
            ends_in_command = self.is_latex and declared[-1:].isalpha()
            return Gap(0), f"{declared} " if ends_in_command else declared, Gap(1)
        if declared is not None:
            known = templates.placeholders(declaration)
            if self.predicates:
                known |= {"x": CURRENT, "y": FRESH}
            return templates.parsed(declared, known, self.is_latex)
        if found := self.words.shorthands.get(declaration.name):
            return templates.parsed(self._shorthand(found), _IN_SHORTHANDS, self.is_latex)
        arguments = range(len(self._places(declaration)))
        is_connective = arguments and all(self._shares(declaration, sort, i) for i in arguments)
        with_variable = sort in self.predicates and not is_connective
        return templates.generic(self._name(declaration), declaration, with_variable)

    def _name(self, declaration: Declaration) -> str:
        name = shown(declaration.name)
        # In quotes it would be a word of the domain, but for brackets after it.
        if name != declaration.name and not parameters_of(declaration):
            name += "[]"
        return self._word(name)

    def _shares(self, declaration: Declaration, sort: str, argument: int) -> bool:
        """Whether the argument is said of the same variable as the node."""
        sorts = {sort, self._places(declaration)[argument].sort}
        return sorts <= self.predicates and templates.is_pointwise(declaration, argument)

    def _is_linear(self, declaration: Declaration) -> bool:
        order = templates.gaps(self.template(declaration, self.logic.root))
        if is_unordered(declaration):
            return order == (0, 1)
        return sorted(order) == list(range(len(self._places(declaration))))

    def _items(self, declaration: Declaration, position: Position) -> list[str | Gap | Slot]:
        """The node's template, with its binder, its variables and any parentheses."""
        template = self.template(declaration, position.sort)
        items, binders = list(template), position.binders
        if position.is_abstracted:
            items.insert(0, self.binder.format(variable_name(binders)))
            binders += 1
            is_wrapped = position.context != Context.ENCLOSED
        else:
            is_wrapped = templates.needs_parentheses(template, position.context)
        return [
            variable_name(binders - 1 + item.offset) if isinstance(item, Variable) else item
            for item in (["(", *items, ")"] if is_wrapped else items)
        ]

    def _below(self, op: str, position: Position) -> tuple[Position, ...]:
        """The position of each argument."""
        declaration, sort = self.declaration(op, position), position.sort
        assert declaration is not None
        template = self.template(declaration, sort)
        binders = position.binders + position.is_abstracted
        places = self._places(declaration)
        contexts = [templates.context_of(template, index) for index in range(len(places))]
        if is_unordered(declaration):
            contexts = [max(contexts)] * len(places)
        below = []
        for index, place in enumerate(places):
            if FRESH in template:
                place = place._replace(binders=binders + 1)
            else:
                is_own = place.sort in self.predicates and not self._shares(
                    declaration, sort, index
                )
                place = place._replace(binders=binders, is_abstracted=is_own)
            below.append(place._replace(context=contexts[index]))
        return tuple(below)

    # ---- Labels ----

    def _lay_out(self, declaration: Declaration, label: Label, position: Position) -> Layout:
        items = self._items(declaration, position)
        parts = list(split_label(parameters_of(declaration), label))
        pieces, order = [""], []
        for item, following in pairwise([*items, ""]):
            if isinstance(item, Gap):
                pieces.append("")
                order.append(item.argument)
            elif isinstance(item, Slot):
                spelt = self.spelt(*parts[item.parameter], item.is_listed)
                pieces[-1] += spelt if self.is_latex else _kept_apart(spelt, following)
            else:
                pieces[-1] += item
        return Layout(tuple(pieces), tuple(order), self.below(declaration.name, position))

    def spelt(self, parameter: Parameter, part: Label, is_listed: bool = False) -> str:
        match parameter.kind:
            case "property" | "category" if is_listed:
                return ", ".join(self._word(shown(name)) for name in part)
            case "property" | "category":
                return self._word(self.words.spell(*part))
            case "relation" if parameter.with_converse and part[0].startswith(CONVERSE):
                return self.converse.format(self._word(shown(part[0].removeprefix(CONVERSE))))
            case "relation":
                return self._word(shown(part[0]) if is_listed else self._relation(part[0]))
            case "level":
                return self._word(part[0] if _NEGATIVE.fullmatch(part[0]) else shown(part[0]))
            case "measure" | "attribute" | "ternary" | "object":
                return self._word(shown(part[0]))
            case "integer":
                return str(part[0])
        assert_never(parameter.kind)

    def _relation(self, name: str) -> str:
        """In genx's notation a relation stands where an operator might."""
        is_identity = name == EQUAL and EQUAL not in self.words.operators
        is_keyword = self.words.is_reserved(name) and not is_identity
        return quoted(name) if is_keyword and self.logic.has_genx_notation else shown(name)


def _kept_apart(spelt: str, following: str | Gap | Slot) -> str:
    """In ∃a.b.c the relation is a, so one that is named a.b needs quotes."""
    if not (isinstance(following, str) and following.startswith((".", "-"))):
        return spelt
    return re.sub(
        f"{STRING}|{NAME}",
        lambda name: quoted(name[0]) if name[0][0] != '"' and following[0] in name[0] else name[0],
        spelt,
    )


def variable_name(index: int) -> str:
    """The variable of a binder that has so many further out. A free one is x."""
    return _VARIABLES[max(index, 0)] if index < len(_VARIABLES) else f"x{index}"


class Text(Templated):
    converse = "{}⁻"
    has_variables = True

    def _declared(self, declaration: Declaration) -> str | None:
        return declaration.templates.text

    def _shorthand(self, found: Shorthand) -> str:
        return found.text

    def head(self, node: Node, declaration: Declaration | None) -> str:
        """What labels the node in a drawn tree: its template less its arguments, or its name."""
        if declaration is None:
            return node.op
        parts = list(split_label(parameters_of(declaration), node.label))
        if self._declared(declaration) is not None:
            template = self.template(declaration, self.logic.root)
            if not {CURRENT, FRESH}.intersection(template):
                return self._without_arguments(template, parts) or node.op
        elif node.op in self.words.shorthands:
            if node.op == "is" or (node.op == "rel" and node.label[0].startswith(CONVERSE)):
                return self.spelt(*parts[0])
            if node.op == "rel":
                return shown(node.label[0])
            if self.logic.has_genx_notation:
                sign = re.sub(r"\(?\{[ABx]\}\)?", "", self.words.shorthands[node.op].text)
                return sign.strip().format(L="".join(map(str, node.label)))
        labels = ", ".join(self.spelt(*each, is_listed=True) for each in parts)
        return f"{node.op}[{labels}]" if labels else node.op

    def _without_arguments(self, template: Template, parts: list[tuple[Parameter, Label]]) -> str:
        filled = (
            self.spelt(*parts[item.parameter]) if isinstance(item, Slot) else item
            for item in template
        )
        text = "".join(each if isinstance(each, str) else "…" for each in filled)
        return text.removesuffix("(…)").strip("…. ")


class Latex(Templated):
    converse = "{{{}^{{-}}}}"
    binder = r"\lambda {}.\,"
    is_latex = True
    has_variables = True

    def __init__(self, words: Words, italic: Callable[[str], str] = latex.italic) -> None:
        self._italic = italic
        super().__init__(words)

    def _declared(self, declaration: Declaration) -> str | None:
        return declaration.templates.latex

    def _shorthand(self, found: Shorthand) -> str:
        return found.latex

    def _word(self, text: str) -> str:
        return self._italic(text)
