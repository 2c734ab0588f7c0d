"""JSON as plain values, and the line on which each of them starts."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeAlias

from refasp.support.errors import InputError, Place, caret
from refasp.support.files import line_of
from refasp.support.names import normal

Path: TypeAlias = tuple[str | int, ...]

# In a longer text, a message gives the path to a value and not its line.
_MOST_LOCATED = 2**21
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}\[\],:]|[^\s{}\[\],:]+')
_TWO_LINES = re.compile(r"\s*+.*[\]}][ \t]*\n\s*[\[{]")


class BareNumber(str):
    """A bare number. Names are text, so it keeps the digits that it was written with."""


def parse(text: str, name: str) -> Any:
    def unrepeated(entries: list[tuple[str, Any]]) -> dict[str, Any]:
        result = {normal(key): value for key, value in entries}
        if len(result) < len(entries):
            raise _repeated_key(text, name)
        return result

    try:
        return json.loads(
            text, parse_int=BareNumber, parse_float=BareNumber, object_pairs_hook=unrepeated
        )
    except json.JSONDecodeError as error:
        place = Place(name, error.lineno, error.colno)
        excerpt = caret(text.split("\n")[error.lineno - 1], error.colno - 1)
        cause = f"malformed JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}"
        raise InputError(cause, "check the quotes, commas and brackets", place, excerpt) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply", "flatten it", Place(name, 1)) from None


def is_lines(text: str) -> bool:
    """Whether a second value begins on the line after the first, as in JSON Lines."""
    return bool(_TWO_LINES.match(text))


def parse_lines(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """The value on each line that has one, with its number."""
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield number, parse(line, name)
        except InputError as error:
            cause = error.cause.replace("malformed JSON", "malformed JSON Lines")
            place = Place(name, number, error.place.column if error.place else None)
            raise InputError(cause, error.remedy, place, error.excerpt) from None


def locator(text: str, name: str) -> Callable[[Path], Place]:
    """A function that gives the line of a value, or else of the nearest one around it."""

    # Finding the lines takes ten times as long as parsing, so it waits for a message.
    @cache
    def starts() -> dict[Path, int]:
        return {path: token.start() for path, token in _starts(text)}

    def locate(path: Path) -> Place:
        if not path:
            return Place(name, 1)
        if len(text) > _MOST_LOCATED:
            return Place(name + subscripts(path))
        while path and path not in starts():
            path = path[:-1]
        return Place(name, line_of(text, starts().get(path, 0)))

    return locate


def subscripts(path: Path) -> str:
    return "".join(f"[{step!r}]" for step in path)


def _repeated_key(text: str, name: str) -> InputError:
    firsts: dict[Path, int] = {}
    for path, token in _starts(text):
        if firsts.setdefault(path, token.start()) != token.start():
            break
    cause = f"the key {token[0]} is repeated from line {line_of(text, firsts[path])}"
    place = Place(name, line_of(text, token.start()))
    return InputError(cause, "merge the two, or rename one", place)


def _starts(text: str) -> Iterator[tuple[Path, re.Match[str]]]:
    """The path of each value, with its key, or in a list with its first token."""
    path: list[str | int] = []
    previous = ""
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word in ("}", "]"):
            path.pop()
        elif previous in ("{", "[", ","):
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else normal(json.loads(word))
            yield tuple(path), token
        if word in ("{", "["):
            path.append("" if word == "{" else -1)
        previous = word
