"""JSON as plain values, and the line on which each of them starts."""

import json
import re
from typing import Any, TypeAlias

from refasp.support.errors import InputError, Place, caret
from refasp.support.files import line_of
from refasp.support.names import normal

Path: TypeAlias = tuple[str | int, ...]

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}\[\],:]|[^\s{}\[\],:]+')


def parse(text: str, name: str) -> Any:
    try:
        # Names are text, so a number keeps the digits that it was written with.
        return json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        place = Place(name, error.lineno, error.colno)
        excerpt = caret(text.split("\n")[error.lineno - 1], error.colno - 1)
        cause = f"malformed JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}"
        raise InputError(cause, "check the quotes, commas and brackets", place, excerpt) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply", "flatten it", Place(name, 1)) from None


def value_starts(text: str, name: str, deepest: int) -> dict[Path, int]:
    """Where each value down to some depth starts. Repeated keys are refused."""
    starts: dict[Path, int] = {(): 0}
    path: list[str | int] = []
    previous = ""
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word in ("}", "]"):
            path.pop()
        elif previous in ("{", "[", ",") and len(path) <= deepest:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else normal(json.loads(word))
            if tuple(path) in starts:
                cause = f"the key {word} is repeated from line {line_of(text, starts[tuple(path)])}"
                place = Place(name, line_of(text, token.start()))
                raise InputError(cause, "merge the two, or rename one", place)
            starts[tuple(path)] = token.start()
        if word in ("{", "["):
            path.append("" if word == "{" else -1)
        previous = word
    return starts
