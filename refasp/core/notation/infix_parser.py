"""The syntax of the text and ascii notations, which may be mixed.

    body        = [BINDER] term {(UNION | MINUS) term}       ∪ and ∖ bind alike, from the left
    term        = [DESCRIPTOR] conjunction {OR conjunction}  so the scope of ιx. ends at ∪ or ∖
    conjunction = unary {AND unary}
    unary       = {NOT | DETERMINER} ("(" body ")" | "[" body "]" | atom)
    atom        = word [labels] [arguments] | converse arguments
    arguments   = "(" body {"," body} ")"
    labels      = "[" [(word | converse) {"," (word | converse)}] "]"
    word        = name [":" name]
    converse    = "^" name | name "⁻"

It has no sorts, so that a sort error can be reported as one. It is parsed by hand because
importing lark and building its tables took over a third of the time of `eval`.
"""

import re
from typing import Any, NamedTuple

from refasp.core.notation.syntax import FormSyntaxError
from refasp.core.notation.words import NAME, STRING
from refasp.support.limits import too_deep

_SPACE = re.compile(r"\s*")
_BINDER = re.compile(r"[λ\\]\s*\w+\s*\.")
# After `ι ` only a letter is a variable, since `ι st.louis` has a name with a stop in it.
_DESCRIPTOR = re.compile(
    r"([ι℩𝒜][^\W\d]\w*|[ι℩𝒜]\s+[a-z]\d*|(iota|[Tt]he|[Ee]very)\s+[^\W\d]\w*)\s*(\.|(?=\[))"
)
_PREFIX = re.compile(r'(?P<DETERMINER>[ι𝒜](?!\w))|(?P<NOT>[¬~!]|-(?!\d)|not\s+(?=[\w"]))')
_SET_SIGN = re.compile(r"(?P<UNION>[∪+])|(?P<MINUS>[∖\\-])")
_AND = re.compile(r"[∧&]|and\b")
_OR = re.compile(r"[∨|]|or\b")
_NAME = re.compile(f"(?P<STRING>{STRING})|(?P<NAME>{NAME})")
_CONVERSE = re.compile("⁻¹?")
_CLOSING = {"(": ")", "[": "]"}


class Token(NamedTuple):
    text: str
    kind: str | None
    start: int


class Syntax(NamedTuple):
    """A node of the kind `rule`, whose children are nodes and tokens."""

    rule: str
    children: list[Any]
    start: int


def parse(text: str) -> Syntax:
    parser = _Parser(text)
    try:
        node = parser.body()
    except RecursionError:
        raise too_deep() from None
    if not parser.is_over:
        raise parser.error_after_form("the end")
    return node


def _over(rule: str, children: list[Any]) -> Syntax:
    return Syntax(rule, children, children[0].start)


def _chain(rule: str, children: list[Any]) -> Syntax:
    return _over(rule, children) if children[1:] else Syntax(*children[0])


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._index = 0
        self._move_to(0)

    @property
    def is_over(self) -> bool:
        return self._index == len(self._text)

    def body(self) -> Syntax:
        binder = self._take(_BINDER)
        children: list[Any] = [self._term()]
        while sign := self._take(_SET_SIGN):
            children += [sign, self._term()]
        node = _chain("sets", children)
        return _over("binder", [binder, node]) if binder else node

    def _term(self) -> Syntax:
        descriptor = self._take(_DESCRIPTOR)
        disjuncts = [[self._unary()]]
        while (is_and := self._take(_AND)) or self._take(_OR):
            if not is_and:
                disjuncts.append([])
            disjuncts[-1].append(self._unary())
        node = _chain("disjunction", [_chain("conjunction", each) for each in disjuncts])
        return _over("described", [descriptor, node]) if descriptor else node

    def _unary(self) -> Syntax:
        prefixes = []
        while prefix := self._take(_PREFIX):
            prefixes.append(prefix)
        if closing := _CLOSING.get(self._text[self._index : self._index + 1]):
            self._move_to(self._index + 1)
            node = self.body()
            self._close(closing, f"'{closing}'")
        else:
            node = self._atom()
        for prefix in reversed(prefixes):
            node = _over("negation" if prefix.kind == "NOT" else "determined", [prefix, node])
        return node

    def _atom(self) -> Syntax:
        word = self._word()
        labels = self._labels() if word.rule == "word" and self._skip("[") else None
        arguments = []
        if self._skip("("):
            arguments.append(self.body())
            while self._skip(","):
                arguments.append(self.body())
            self._close(")", "')' or ','")
        elif word.rule == "converse":
            raise self.error("'('")
        if labels is not None:
            return _over("labelled", [word, labels, arguments])
        return _over("call", [word, arguments]) if arguments else word

    def _labels(self) -> list[Syntax]:
        if self._skip("]"):
            return []
        labels = [self._word()]
        while self._skip(","):
            labels.append(self._word())
        if not self._skip("]"):
            raise self.error("',' or ']'")
        return labels

    def _word(self) -> Syntax:
        if self._skip("^"):
            return _over("converse", [self._name()])
        name = self._name()
        if self._take(_CONVERSE):
            return _over("converse", [name])
        return _over("word", [name, self._name()] if self._skip(":") else [name])

    def _name(self) -> Token:
        if name := self._take(_NAME):
            return name
        raise self.error("a name")

    # ---- Tokens ----

    def _take(self, pattern: re.Pattern[str]) -> Token | None:
        if not (match := pattern.match(self._text, self._index)):
            return None
        self._move_to(match.end())
        return Token(match[0], match.lastgroup, match.start())

    def _skip(self, sign: str) -> bool:
        if is_here := self._text.startswith(sign, self._index):
            self._move_to(self._index + 1)
        return is_here

    def _close(self, sign: str, expected: str) -> None:
        if not self._skip(sign):
            raise self.error_after_form(expected)

    def _move_to(self, index: int) -> None:
        self._index = space.end() if (space := _SPACE.match(self._text, index)) else index

    def error_after_form(self, ending: str) -> FormSyntaxError:
        """An operator may follow too, unless the form was plainly meant to end here."""
        if self.is_over or self._text[self._index] in ")],":
            return self.error(ending)
        return self.error(" or ".join(sorted([ending, "an operator"])))

    def error(self, expected: str) -> FormSyntaxError:
        text, index, remedy = self._text, self._index, f"expected {expected}"
        if self.is_over:
            cause = "syntax error: the form ends too early"
            return FormSyntaxError(cause, remedy, len(text.rstrip()))
        token = _BINDER.match(text, index) or _NAME.match(text, index)
        if not token and text[index] == '"':
            remedy = "close the quote"
        found = token[0] if token else text[index]
        return FormSyntaxError(f"syntax error: unexpected {found!r}", remedy, index)
