"""The abbreviations that `def` declares. They are kept as parse trees, and read at each use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lark import Token, Tree

from refasp.core.logic.source.text import Text, is_capital

# The atoms, connectives and numbers that all uses of `def` in one logic may expand to.
MAX_EXPANSION = 20_000


@dataclass(frozen=True)
class Definition:
    """`earlier` has the definitions that its body can use."""

    letters: tuple[str, ...]
    body: Any
    earlier: Mapping[str, "Definition"]


class Definitions:
    """Those that have been read so far, and the names of those that the file has still to give."""

    def __init__(self) -> None:
        self.known: Mapping[str, Definition] = {}
        self.room = MAX_EXPANSION
        self._coming: set[str] = set()

    def announce(self, text: Text, statements: list[Any]) -> None:
        for name in (each.children[0] for each in statements if each.data == "definition"):
            if name in self._coming:
                raise text.error(f"{name} is defined twice", "keep one", name)
            self._coming.add(name)

    def refuse_early_use(self, text: Text, name: Token) -> None:
        """It would otherwise pass for a word of the domain."""
        if name in self._coming and name not in self.known:
            remedy = "move its `def` above this, as no `def` may be recursive"
            raise text.error(f"{name} is used before it is defined", remedy, name)

    def add(self, text: Text, statement: Any) -> None:
        name, letter_list, body = statement.children
        letters = letter_list.children
        if name in ("true", "false", "size", "equal"):
            raise text.error(f"{name} cannot be defined", "choose another name", name)
        for index, letter in enumerate(letters):
            if letter in letters[:index]:
                raise text.error(f"{letter} is given twice", "give it once", letter)
        for used, is_head in _free_names(body, frozenset(letters)):
            self.refuse_early_use(text, used)
            is_word = used in (*self.known, "true", "false", "size")
            if not is_word and (is_capital(used) or not is_head):
                remedy = f"add it to the arguments of {name}, or quote it if it is a word"
                raise text.error(f"{used} is free in the definition of {name}", remedy, used)
        definition = Definition(tuple(map(str, letters)), body, self.known)
        self.known = {**self.known, str(name): definition}
        self._coming.remove(name)


def _free_names(body: Any, letters: frozenset[str]) -> Iterator[tuple[Token, bool]]:
    """Each name that nothing binds, and whether it heads an atom. A long chain is a deep tree."""
    stack = [(body, letters)]
    while stack:
        node, bound = stack.pop()
        names = [x for x in node.children if isinstance(x, Token) and x.type == "NAME"]
        if node.data == "quantified":
            bound = bound.union(names)
        elif node.data == "comprehension":
            bound = bound.union(node.children[0].children)
        elif node.data == "has_property":
            names = names[-1:]
        has_head = node.data in ("call", "closure")
        yield from ((x, has_head and x is node.children[0]) for x in names if x not in bound)
        stack += [(child, bound) for child in node.children if isinstance(child, Tree)]
