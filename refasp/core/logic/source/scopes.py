"""What a name stands for at one place in a formula."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

from lark import Token

from refasp.core.logic.source.definitions import Definition
from refasp.core.logic.source.letters import USES
from refasp.core.logic.source.text import Text, is_capital
from refasp.support.errors import suggestion

MAX_NESTING = 60
MAX_VARIABLES = 6


@dataclass(frozen=True)
class Scope:
    """`kinds` has the kind of each parameter and argument, and is None in a lone formula.

    Inside a `def`, `names` maps each of its letters to the name that it was given. It also maps
    each bound variable to the name that it gets, which differs if it would capture one of those.
    """

    text: Text
    kinds: Mapping[str, str] | None
    definitions: Mapping[str, Definition]
    names: Mapping[str, Token] = field(default_factory=dict)
    variables: frozenset[str] = frozenset()
    depth: int = 0
    is_in_definition: bool = False

    def actual(self, name: Token) -> Token:
        given = self.names.get(name, name)
        return name.update(given.type, given.value)

    def head(self, name: Token) -> Token:
        """The name before an atom's parentheses, where no variable can stand."""
        actual = self.actual(name)
        return name if actual in self.variables else actual

    def is_letter(self, name: Token) -> bool:
        """Whether it must be a parameter or an argument, and so is no word of the domain."""
        return self.kinds is not None and is_capital(name)

    def kind(self, letter: Token, *allowed: str) -> str:
        """The kind of a parameter or an argument, which must be one of those allowed, if any."""
        kinds = self.kinds or {}
        if letter not in kinds:
            otherwise = "declare it as one; a word of the domain that has a capital needs quotes"
            cause = f"unknown name {letter}: it is no parameter or argument"
            raise self.text.error(cause, suggestion(letter, kinds, otherwise), letter)
        if allowed and kinds[letter] not in allowed:
            remedy = f"it is {USES[kinds[letter]].format(letter)}"
            raise self.text.error(f"{letter} cannot stand here", remedy, letter)
        return kinds[letter]

    def term(self, written: Token) -> str:
        name = self.actual(written)
        if self.is_letter(name):
            self.kind(name, "object")
        elif name not in self.variables:
            remedy = f"bind it, as in `exists {name}: …`"
            raise self.text.error(f"the variable {name} is free", remedy, name)
        return str(name)

    def binding(self, variable: Token) -> "Scope":
        if is_capital(variable):
            cause = f"the variable {variable} begins with a capital"
            raise self.text.error(cause, "keep capitals for parameters and arguments", variable)
        taken = {actual for written, actual in self.names.items() if written != variable}
        choices = chain([str(variable)], (f"{variable}{n}" for n in count(1)))
        name = next(each for each in choices if each not in taken)
        if len(self.variables | {name}) > MAX_VARIABLES:
            cause = f"more than {MAX_VARIABLES} variables are bound at once"
            raise self.text.limit(cause, "use fewer", variable)
        names = {**self.names, str(variable): variable.update("NAME", name)}
        return replace(self, names=names, variables=self.variables | {name})

    def deeper(self, node: Any) -> "Scope":
        if self.depth == MAX_NESTING:
            cause = f"the formula is nested more than {MAX_NESTING} deep"
            raise self.text.limit(cause, "write a shallower one", node)
        return replace(self, depth=self.depth + 1)

    def inside(self, definition: Definition, arguments: list[Token]) -> "Scope":
        names = dict(zip(definition.letters, map(self.actual, arguments), strict=True))
        return replace(self, definitions=definition.earlier, names=names, is_in_definition=True)
