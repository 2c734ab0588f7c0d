"""The text of one logic file, or of one formula: its parse tree, and errors that point into it."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from refasp.core.logic.syntax import NUMERAL
from refasp.support.errors import InputError, LimitError, Place, caret, suggestion
from refasp.support.grammars import lalr_parser
from refasp.support.names import normal

MAX_CHARACTERS = 100_000
MAX_NUMERAL_LENGTH = 40
VERSION = 2
# A comment, so that a file written by hand needs none.
HEADER = "% refasp logic, format version {}\n"

_HEADER = re.compile(r"% refasp logic, format version ([0-9]{1,9})\b")
_STATEMENTS = ("extends", "drop", "sort", "root", "def", "op", "mark")
_FORMULA = "a formula"
_TERMINALS = {
    "NAME": "a name",
    "STRING": "a string in double quotes",
    "NUMERAL": "a numeral",
    "DOT": "a full stop",
    "COLON": "':'",
    "COMMA": "','",
    "EQUALS": "'='",
    "LPAR": "'('",
    "RPAR": "')'",
    "RSQB": "']'",
    "LBRACE": "'{'",
    "RBRACE": "'}'",
    "OR": "'|'",
    "_IF": "`if`",
    "COST": "an option",
}


class Text:
    """`line` is the number of its first line in the file."""

    def __init__(self, text: str, file: str, line: int = 1) -> None:
        if len(text) > MAX_CHARACTERS:
            cause = f"the logic file has more than {MAX_CHARACTERS:,} characters"
            raise LimitError(cause, "write a shorter one", Place(file))
        if (header := _HEADER.match(text)) and int(header[1]) > VERSION:
            cause = f"the logic has version {header[1]}, and this release reads up to {VERSION}"
            raise InputError(cause, "upgrade to a newer refasp", Place(file, 1))
        self.file = file
        self._first_line = line
        self._text = normal(text)

    def statements(self) -> list[Tree[Token]]:
        return list(self._parsed("start").children)

    def formula(self) -> Any:
        return self._parsed("formula")

    def _parsed(self, start: str) -> Any:
        try:
            return _parser(start).parse(self._text)
        except UnexpectedInput as error:
            raise self._syntax_error(error) from None

    def place(self, node: Tree[Token] | Token) -> Place:
        return self._place(_start(node))

    def error(self, cause: str, remedy: str, node: Tree[Token] | Token) -> InputError:
        return InputError(cause, remedy, *self._pointer(_start(node)))

    def limit(self, cause: str, remedy: str, node: Tree[Token] | Token) -> LimitError:
        return LimitError(cause, remedy, *self._pointer(_start(node)))

    def _place(self, index: int) -> Place:
        line_start = self._text.rfind("\n", 0, index) + 1
        line = self._first_line + self._text.count("\n", 0, index)
        return Place(self.file, line, index - line_start + 1)

    def _pointer(self, index: int) -> tuple[Place, str]:
        line_start = self._text.rfind("\n", 0, index) + 1
        line = self._text[line_start:].partition("\n")[0]
        return self._place(index), caret(line, index - line_start)

    def _syntax_error(self, error: Any) -> InputError:
        token = getattr(error, "token", None)
        accepted = error.interactive_parser.accepts()
        if token is not None and token.type == "$END":
            cause, index, found = "the text ends too early", token.end_pos or 0, ""
        else:
            index = error.pos_in_stream
            found = str(token or self._text[index])
            cause = f"unexpected {found!r}"
        return InputError(f"syntax error: {cause}", _remedy(found, accepted), *self._pointer(index))


def _remedy(found: str, accepted: set[str]) -> str:
    if "_OP" in accepted:
        return suggestion(found, _STATEMENTS, f"begin with one of {', '.join(_STATEMENTS)}")
    if "DOT" in accepted and found in ("", *_STATEMENTS):
        return "end each statement with a full stop"
    if found == '"':
        return "close the quote on the same line"
    if "NOT" in accepted:
        return f"expected {_FORMULA}"
    if "HASH" in accepted:
        return "expected a number, which takes no parentheses"
    expected = [words for name, words in _TERMINALS.items() if name in accepted]
    return f"expected {' or '.join(expected)}"


def unquoted(token: Token) -> str:
    """A name or a string. Only a quote and a backslash are escaped, so LaTeX needs no care."""
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.type == "STRING" else str(token)


def numeral(text: Text, node: Any) -> str:
    spelt = "".join(node.children)
    if len(spelt) > MAX_NUMERAL_LENGTH or not re.fullmatch(NUMERAL, spelt):
        remedy = f"it may have {MAX_NUMERAL_LENGTH} characters, and an exponent of 4 digits"
        raise text.limit("the numeral is too long", remedy, node)
    return spelt


def is_capital(name: Token) -> bool:
    return name.type != "STRING" and name[0].isupper()


def _start(node: Tree[Token] | Token) -> int:
    return node.start_pos or 0 if isinstance(node, Token) else node.meta.start_pos


@cache
def _parser(start: str) -> Lark:
    grammar = Path(__file__).with_name("grammar.lark")
    return lalr_parser(grammar, start, propagate_positions=True, maybe_placeholders=False)
