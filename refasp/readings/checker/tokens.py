"""A logic file as statements, and a statement as tokens that are read from left to right."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import TypeVar

from .errors import InvalidError, require
from .text import NUMERAL, normal

Item = TypeVar("Item")

# The tokens that a statement's abbreviations may stand for, and the least that a use counts.
MOST_EXPANDED, SHORTEST_BODY = 200_000, 10

TOKEN = re.compile(
    r"""[\s\ufeff]+ | %[^\r\n]*
      | ( "(?:[^"\\\r\n]|\\.)*"
        | [0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?
        | [^\W\d][\w\u0300-\u036f]*
        | <-> | -> | != | <= | >= | \.\.\.? | . )""",
    re.VERBOSE,
)
ASCII = {
    "¬": "~", "∧": "&", "∨": "|", "→": "->", "↔": "<->", "∃": "exists", "∀": "forall",
    "≤": "<=", "≥": ">=", "≠": "!=",
}  # fmt: skip


def statements(text: str) -> list[list[str]]:
    """The tokens of each statement, without its full stop."""
    tokens = [ASCII.get(each, each) for each in TOKEN.findall(normal(text)) if each]
    require(tokens[-1:] == ["."], "the logic does not end in a full stop")
    return [list(run) for is_stop, run in groupby(tokens, ".".__eq__) if not is_stop]


class Tokens:
    """Those of an abbreviation's body know the `statement` that they are read for."""

    def __init__(self, tokens: list[str], statement: "Tokens | None" = None) -> None:
        self.tokens, self.position = tokens, 0
        self.statement: Tokens = statement or self
        self.expanded = 0

    def detour(self, body: list[str]) -> "Tokens":
        self.statement.expanded += max(len(body), SHORTEST_BODY)
        require(self.statement.expanded <= MOST_EXPANDED, "an abbreviation expands too far")
        return Tokens(body, self.statement)

    def peek(self, ahead: int = 0) -> str:
        """A token to come, or "" past the end."""
        index = self.position + ahead
        return self.tokens[index] if index < len(self.tokens) else ""

    def next(self) -> str:
        self.need(self.peek(), "more")
        self.position += 1
        return self.tokens[self.position - 1]

    def rest(self) -> list[str]:
        start, self.position = self.position, len(self.tokens)
        return self.tokens[start:]

    def accept(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.position += 1
        return True

    def expect(self, *choices: str) -> str:
        self.need(self.peek() in choices, " or ".join(choices))
        return self.next()

    def end(self) -> None:
        self.need(not self.peek(), "a full stop")

    def need(self, truth: object, wanted: str) -> None:
        if not truth:
            before = " ".join(self.tokens[max(0, self.position - 6) : self.position])
            found = self.peek() or "."
            raise InvalidError(f"the logic needs {wanted} after `{before}`, not `{found}`")

    def listed(self, read: Callable[[], Item], separator: str = ",") -> list[Item]:
        items = [read()]
        while self.accept(separator):
            items.append(read())
        return items

    def is_string(self) -> bool:
        return bool(re.fullmatch('".*"', self.peek()))

    def is_numeral(self) -> bool:
        return bool(re.match("[-0-9]", self.peek()))

    def name(self) -> str:
        self.need(re.match(r"[^\W\d]", self.peek()), "a name")
        return self.next()

    def text(self) -> str:
        """A name, or what a string holds."""
        return re.sub(r'\\(["\\])', r"\1", self.next()[1:-1]) if self.is_string() else self.name()

    def numeral(self) -> str:
        sign = "-" if self.accept("-") else ""
        self.need(NUMERAL.fullmatch(self.peek()), "a numeral")
        return sign + self.next()
