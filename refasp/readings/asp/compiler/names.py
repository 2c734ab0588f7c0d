"""Names from a logic file as clingo's constants and variables, and the layout of a rule."""

import re
from collections.abc import Iterable, Sequence

from refasp.core.logic.syntax import Logic

# `not` is a keyword of clingo's, and `m` the encodings' constant.
_RESPELT = {"not": "neg", "m": "m_"}
_WIDTH = 100


class Unique:
    """Gives out names that differ from one another, and from those taken at the start."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def constant(self, hint: str) -> str:
        word = _ascii(hint, "op")
        word = word[0].lower() + word[1:]
        return self._new(_RESPELT.get(word, word), "_")

    def variable(self, hint: str) -> str:
        word = _ascii(hint, "V")
        return self._new(word[0].upper() + word[1:], "")

    def _new(self, word: str, separator: str) -> str:
        name, number = word, 1
        while name in self._taken:
            number += 1
            name = f"{word}{separator}{number}"
        self._taken.add(name)
        return name


def identifiers(logic: Logic) -> list[str]:
    """A constant for each declaration, in order."""
    names = Unique()
    return [names.constant(declaration.name) for declaration in logic.declarations]


def term(name: str, arguments: Sequence[str]) -> str:
    return f"{name}({','.join(arguments)})" if arguments else name


def tuple_term(terms: Sequence[str]) -> str:
    return "(" + "".join(f"{each}," for each in terms) + ")"


def rule(head: str, body: Sequence[str]) -> str:
    if not body:
        return f"{head}."
    line = f"{head} :- {', '.join(body)}.".lstrip()
    if len(line) <= _WIDTH:
        return line
    return f"{head} :-".lstrip() + ",".join(f"\n    {literal}" for literal in body) + "."


def _ascii(hint: str, otherwise: str) -> str:
    return re.sub(r"^[^A-Za-z]*|[^A-Za-z0-9_]", "", hint) or otherwise
