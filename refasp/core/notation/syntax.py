"""What the readers of all notations share: parsers, and errors with a caret."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from refasp.support.errors import InputError
from refasp.support.limits import MAX_DEPTH, too_deep
from refasp.support.names import normal

if TYPE_CHECKING:
    from lark import Lark, ParseTree, UnexpectedInput

_TERMINALS = {
    "$END": "the end",
    "STRING": "a name",
    "CONSTANT": "a name",
    "ATOM": "a name",
    "RPAR": "')'",
    "COMMA": "','",
}


class FormError(InputError):
    """An error at an index into the form's text."""

    def __init__(self, cause: str, remedy: str | None = None, index: int | None = None) -> None:
        super().__init__(cause, remedy)
        self.index = index


class FormSyntaxError(FormError):
    """The text is not in this notation at all, so that another may have more to say of it."""


class AmbiguityError(FormError):
    """The logic's templates give the text two readings."""


@cache
def _parser(grammar: str) -> "Lark":
    from lark import Lark

    text = (Path(__file__).parent / "grammars" / f"{grammar}.lark").read_text("utf-8")
    return Lark(text, parser="lalr")


def parse(grammar: str, text: str) -> "ParseTree":
    from lark import UnexpectedInput

    try:
        return _parser(grammar).parse(text)
    except UnexpectedInput as error:
        raise _syntax_error(error, text) from None


def _syntax_error(error: "UnexpectedInput", text: str) -> FormError:
    token = getattr(error, "token", None)
    ended = token is not None and token.type == "$END"
    index = len(text.rstrip()) if ended else error.pos_in_stream or 0
    found = "the form ends too early" if ended else f"unexpected {str(token or text[index])!r}"
    accepted = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    expected = sorted({_TERMINALS[name] for name in accepted if name in _TERMINALS})
    remedy = f"expected {' or '.join(expected)}" if expected else None
    if not ended and token is None and text[index] == '"':
        remedy = "close the quote"
    return FormSyntaxError(f"syntax error: {found}", remedy, index)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep()


def unquoted(string: str, index: int | None) -> str:
    """The name that stands in double quotes."""
    try:
        return normal(json.loads(string, strict=False))
    except json.JSONDecodeError:
        remedy = r"write \" for a quote and \\ for a backslash"
        raise FormError("the name has a bad escape", remedy, index) from None
