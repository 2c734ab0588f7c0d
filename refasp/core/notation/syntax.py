"""Parsing a form by grammars/forms.lark, and errors that have an index into its text."""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from refasp.support.errors import InputError
from refasp.support.grammars import lalr_parser
from refasp.support.limits import MAX_DEPTH, too_deep
from refasp.support.names import normal

STRING = r'"(?:[^"\\]|\\.)*"'

_BRACKET = re.compile(rf"{STRING}|[()\[\]]")
_STEPS = {"(": 1, "[": 1, ")": -1, "]": -1}
_EXPECTED = {
    "$END": "the end",
    "NAME": "a name",
    "ATOM": "a name",
    "RPAR": "')'",
    "RSQB": "']'",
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


class Syntax(Tree[Any]):
    """A node of a parse. `data` names its rule, and its children are nodes and tokens."""

    children: list[Any]

    def __init__(self, data: str, children: list[Any], meta: None = None) -> None:
        super().__init__(str(data), children)

    @property
    def start(self) -> int:
        first: Any = self
        while not isinstance(first, Token):
            first = first.children[0]
        return first.start_pos or 0


def name_pattern(joiners: str = "-.") -> str:
    """A name without quotes, whose words may have these signs between them."""
    return rf"(?:-(?=\d))?[\w\u0300-\u036f]+(?:[{joiners}][\w\u0300-\u036f]+)*"


NAME = name_pattern()
_WORD = re.compile(rf"[λ\\]\s*\w+\s*\.|{STRING}|{NAME}|\S")


@cache
def _parser() -> Lark:
    return lalr_parser(Path(__file__).parent / "grammars" / "forms.lark", tree_class=Syntax)


def parse(text: str) -> Syntax:
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        has_ended = getattr(getattr(error, "token", None), "type", None) == "$END"
        index = len(text) if has_ended else error.pos_in_stream or 0
        accepted = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
        expected = [_EXPECTED[name] for name in accepted if name in _EXPECTED]
        if "_AND" in accepted and text[index : index + 1] not in ")],":
            expected.append("an operator")
        raise syntax_error(text, index, expected or ["'('"]) from None
    assert isinstance(tree, Syntax)
    return tree


def syntax_error(text: str, index: int, expected: Iterable[str]) -> FormSyntaxError:
    remedy = f"expected {' or '.join(sorted(set(expected)))}"
    word = _WORD.search(text, index)
    if word is None:
        return FormSyntaxError("syntax error: the form ends too early", remedy, len(text.rstrip()))
    remedy = "close the quote" if word[0] == '"' else remedy
    return FormSyntaxError(f"syntax error: unexpected {word[0]!r}", remedy, word.start())


def most_telling(errors: Iterable[FormError]) -> FormError:
    """One that understood the text, or else the one that got furthest. A tie goes to the first."""

    def merit(error: FormError) -> tuple[bool, bool, int]:
        return not isinstance(error, FormSyntaxError), error.index is None, error.index or 0

    return max(errors, key=merit)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep()


def check_brackets(text: str) -> None:
    """Refuse deep text before it is parsed. A node has at most two pairs of brackets."""
    if len(text) > MAX_DEPTH:
        steps = (_STEPS.get(each, 0) for each in _BRACKET.findall(text))
        check_depth(max(accumulate(steps), default=0) // 2)


def name_in(token: str, index: int | None) -> str:
    """The name that a token spells, with or without double quotes."""
    if not token.startswith('"'):
        return normal(str(token))
    try:
        return normal(json.loads(token, strict=False))
    except json.JSONDecodeError:
        remedy = r"write \" for a quote and \\ for a backslash"
        raise FormError("the name has a bad escape", remedy, index) from None
