"""A grammar for lark, made from a logic's text templates.

Templates are free text, so no lookahead decides among them, and Earley's algorithm finds every
parse. The grammar has no sorts: template_reader.py uses those to choose among the parses.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Lark, UnexpectedCharacters, UnexpectedEOF
from lark.lexer import PatternRE, TerminalDef

from refasp.core.logic.signature import arity_of, parameters_of
from refasp.core.logic.syntax import Declaration, Parameter, Variadic
from refasp.core.notation import templates
from refasp.core.notation.layout import Context, Position
from refasp.core.notation.syntax import STRING, Syntax, name_pattern, syntax_error
from refasp.core.notation.templated import Text
from refasp.core.notation.templates import Gap, Item, Slot, Template, Variable
from refasp.core.notation.words import VARIABLE

# From the loosest to the tightest. A template joins the tightest level at which it is printed
# without parentheses, but that an intersection may stand bare in a union.
_LEVELS = ("grouped", "enclosed", "conjunction", "operand", "tight")
_LEVEL_OF = {
    Context.ENCLOSED: "enclosed",
    Context.OPERAND: "operand",
    Context.BEFORE_POSTFIX: "tight",
}


class Spelling(NamedTuple):
    """One way to write the nodes of a declaration that have this sort."""

    printer: Text
    declaration: Declaration
    sort: str
    items: Template


class TemplateGrammar:
    """The rules of some printers' templates. Templates that look alike share a rule."""

    def __init__(self, printers: Sequence[Text]) -> None:
        self._has_prefixes = bool(printers[0].words.aliases)
        self._terminals: dict[str, str] = {}
        self._descriptions: dict[str, str] = {}
        rules: dict[tuple[str, str], list[Spelling]] = defaultdict(list)
        for spelling in (each for printer in printers for each in _spellings(printer)):
            rules[_level(spelling), self._expansion(spelling)].append(spelling)
        self.spellings = {f"r{number}": each for number, each in enumerate(rules.values())}

        alternatives = {level: [tighter] for level, tighter in pairwise(_LEVELS)}
        alternatives["tight"] = [f"{self._literal('(')} grouped {self._literal(')')} -> group"]
        if printers[0].predicates:
            binder = f"{self._literal('λ')} {self._variable()} {self._literal('.')}"
            alternatives["enclosed"].append(f"{binder} grouped -> binder")
        lines = []
        for (level, expansion), name in zip(rules, self.spellings, strict=True):
            alternatives[level].append(name)
            lines.append(f"{name}: {expansion}")
        lines += [f"?{level}: {' | '.join(each)}" for level, each in alternatives.items()]
        # The patterns hold users' text, so they are put in after the grammar has been read.
        lines += [f'{name}: "{name}"' for name in self._terminals.values()]
        self._patterns = {name: pattern for pattern, name in self._terminals.items()}
        self._parser = Lark(
            "\n".join(lines),
            start="enclosed",
            ambiguity="explicit",
            tree_class=Syntax,
            edit_terminals=self._set_pattern,
        )

    def parse(self, text: str) -> Any:
        expected: Iterable[Any]
        try:
            return self._parser.parse(text)
        except UnexpectedCharacters as error:
            index, expected = error.pos_in_stream or 0, error.allowed
        except UnexpectedEOF as error:
            index, expected = len(text), error.expected
        raise syntax_error(text, index, [self._descriptions[x] for x in expected] or ["the end"])

    def _set_pattern(self, terminal: TerminalDef) -> None:
        terminal.pattern = PatternRE(rf"\s*(?:{self._patterns[terminal.name]})\s*")

    def _expansion(self, spelling: Spelling) -> str:
        pairs = pairwise([*spelling.items, ""])
        symbols = [self._symbol(spelling, item, following) for item, following in pairs]
        if isinstance(spelling.declaration, Variadic):
            first, second = spelling.items.index(Gap(0)), spelling.items.index(Gap(1))
            symbols[first + 1 : second + 1] = ["(", *symbols[first + 1 : second + 1], ")+"]
        return " ".join(symbols)

    def _symbol(self, spelling: Spelling, item: Item, following: Item) -> str:
        match item:
            case Gap() if _is(spelling.declaration, "union") and spelling.items[0] == Gap(0):
                return "conjunction"
            case Gap(argument):
                below = spelling.printer.below(spelling.declaration.name, Position(spelling.sort))
                return _LEVEL_OF[below[argument].context]
            case Slot(index, is_listed):
                parameter = parameters_of(spelling.declaration)[index]
                stop = following[:1] if isinstance(following, str) else ""
                return self._label(parameter, is_listed, stop)
            case Variable():
                return self._variable()
        return self._literal(item)

    def _label(self, parameter: Parameter, is_listed: bool, stop: str) -> str:
        """In ∃on.red the name ends at the `stop`, though elsewhere a name may have one in it."""
        if parameter.kind == "integer":
            return self._terminal("-?[0-9]+", "a number")
        name = f"(?:{STRING}|(?![λι𝒜]){name_pattern('-.'.replace(stop, ''))})"
        if self._has_prefixes and parameter.kind not in ("property", "category"):
            name = f"(?:{name}:)?{name}"
        patterns = [name]
        if parameter.kind in ("property", "category"):
            in_full = rf"{name}\s*{',' if is_listed else ':'}\s*{name}"
            patterns = [in_full] if is_listed else [in_full, name]
        elif parameter.with_converse:
            patterns = [rf"\^{name}|{name}⁻¹?", name]
        # A last word may be followed by a sign that could also go on with the name.
        patterns += [] if stop or is_listed else [r"\w+(?=[-.]\w)"]
        return f"({' | '.join(self._terminal(each, 'a name') for each in patterns)})"

    def _variable(self) -> str:
        return self._terminal(VARIABLE.pattern, "a variable")

    def _literal(self, text: str) -> str:
        """Spaces are free between tokens, but a word that a space follows must end there."""
        tokens = [
            re.escape(token) + (r"(?!\w)" if space and token[-1].isalnum() else "")
            for token, space in re.findall(r"(\w+|\S)(\s*)", text)
        ]
        return self._terminal(r"\s*".join(tokens), repr(text.strip()))

    def _terminal(self, pattern: str, description: str) -> str:
        name = self._terminals.setdefault(pattern, f"T{len(self._terminals)}")
        self._descriptions[name] = description
        return name


def _spellings(printer: Text) -> Iterator[Spelling]:
    """A template that leaves something out does not say which form it stands for."""
    for sort, declaration in printer.declarations():
        template = printer.template(declaration, sort)
        items = tuple(item for item in template if not isinstance(item, str) or item.strip())
        arity = arity_of(declaration)
        places = len(parameters_of(declaration)) + (2 if arity is None else arity)
        if items and len({item for item in items if isinstance(item, Gap | Slot)}) == places:
            yield Spelling(printer, declaration, sort, items)


def _level(spelling: Spelling) -> str:
    template = spelling.printer.template(spelling.declaration, spelling.sort)
    bare = [each for each in Context if not templates.needs_parentheses(template, each)]
    if bare == [Context.ENCLOSED] and _is(spelling.declaration, "intersection"):
        return "conjunction"
    return _LEVEL_OF[max(bare)] if bare else "grouped"


def _is(declaration: Declaration, operation: str) -> bool:
    return isinstance(declaration, Variadic) and declaration.operation == operation
