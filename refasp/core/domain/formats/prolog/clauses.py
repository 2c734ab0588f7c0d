"""The clauses of a Prolog file, as far as they are Datalog."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from refasp.support.errors import InputError, Place
from refasp.support.names import NUMERAL, normal

_TOKEN = re.compile(
    r"""(?P<space>\s+|%.*|/\*[\s\S]*?\*/) | (?P<end>\.(?=\s|%|\Z))
    | '(?:[^'\\\n]|''|\\.)*' | "(?:[^"\\\n]|""|\\.)*"
    | -?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?\b | \w+ | :- | [-+*/\\<>=@#&^~:?$]+ | \S""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"""\\(['"\\])|(')'|(")\"""")
_COMPARISONS = {"=": "=", "==": "=", "\\=": "!=", "\\==": "!="}


class Term(NamedTuple):
    text: str
    is_variable: bool = False


class BodyAtom(NamedTuple):
    """An atom, or a comparison whose predicate is = or !=."""

    predicate: str
    terms: tuple[Term, ...]
    is_negated: bool = False

    @property
    def is_comparison(self) -> bool:
        return self.predicate in _COMPARISONS.values()

    @property
    def variables(self) -> set[str]:
        return {term.text for term in self.terms if term.is_variable}


class Statement(NamedTuple):
    """The tokens of a clause or a directive, without its full stop."""

    tokens: list[str]
    place: Place


def statements(text: str, file: str) -> Iterator[Statement]:
    tokens: list[str] = []
    line = start = 1
    for token in _TOKEN.finditer(text):
        if token["space"]:
            line += token[0].count("\n")
        elif token["end"] and tokens:
            yield Statement(tokens, Place(file, start))
            tokens = []
        else:
            start = start if tokens else line
            tokens.append(token[0])
    if tokens:
        cause = "malformed Prolog: the clause does not end"
        raise InputError(cause, "put a full stop after it", Place(file, start))


class NotDatalogError(Exception):
    """Its argument says what is in the way."""


class ClauseParser:
    """Reads the tokens of one clause. Anything but Datalog with negation is a NotDatalogError."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = ["", *reversed(tokens)]

    def clause(self) -> tuple[BodyAtom, list[BodyAtom]]:
        head, body = self._atom(self._term()), []
        if self._takes(":-"):
            body.append(self._literal())
            while self._takes(","):
                body.append(self._literal())
        self._expect("")
        return head, body

    def _literal(self) -> BodyAtom:
        if self._takes("\\+") or self._takes("not"):
            inner = self._literal()
            return inner._replace(is_negated=not inner.is_negated)
        if self._takes("("):
            inner = self._literal()
            self._expect(")")
            return inner
        first = self._term()
        if self._tokens[-1] in _COMPARISONS:
            return BodyAtom(_COMPARISONS[self._tokens.pop()], (first, self._term()))
        atom = self._atom(first)
        is_dif = atom.predicate == "dif" and len(atom.terms) == 2
        return atom._replace(predicate="!=") if is_dif else atom

    def _atom(self, name: Term) -> BodyAtom:
        if name.is_variable or name.text in _COMPARISONS.values():
            raise NotDatalogError(f"it has {name.text} {self._tokens[-1]}".rstrip())
        terms = []
        if self._takes("("):
            terms.append(self._term())
            while self._takes(","):
                terms.append(self._term())
            self._expect(")")
        return BodyAtom(name.text, tuple(terms))

    def _term(self) -> Term:
        token = self._tokens[-1]
        if len(token) > 1 and token[0] in "'\"":
            text = _ESCAPE.sub(lambda found: found[found.lastindex or 0], token[1:-1])
            term = Term(normal(text))
        elif token[:1].isalpha() or token[:1] == "_" or NUMERAL.fullmatch(token):
            term = Term(normal(token), is_variable=token[0].isupper() or token[0] == "_")
        else:
            raise self._unexpected()
        self._tokens.pop()
        return term

    def _takes(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())

    def _expect(self, token: str) -> None:
        if self._tokens[-1] != token:
            raise self._unexpected()
        self._tokens.pop()

    def _unexpected(self) -> NotDatalogError:
        found = self._tokens[-1]
        nouns = {"[": "a list", "(": "a compound term", "!": "a cut", "": "an early end"}
        return NotDatalogError(f"it has {nouns.get(found, found)}")
