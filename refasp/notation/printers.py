"""Printing forms.

A printer gives each node a frame: the text before, between and after its children. That
is all it takes to print one form, and it lets the forest print millions by joining the
strings of shared subforms.
"""

from abc import ABC, abstractmethod
from functools import cache
from typing import NamedTuple

from refasp.domain.scene import Domain
from refasp.logic.forms import DETERMINERS, EQUAL, Label, Node, P, type_of
from refasp.notation import spf, term
from refasp.notation.words import SYMBOLS, Words, is_reserved
from refasp.support.names import quoted, shown

NOTATIONS = ("text", "ascii", "spf", "asp", "json", "latex")

_VARIABLES = "xyzuvw"
_OPERATORS = ("and", "or", "union", "minus")


class Frame(NamedTuple):
    before: str
    between: str = ""
    after: str = ""


class Position(NamedTuple):
    """As much of a node's surroundings as its text can depend on."""

    binders: int = 0
    is_operand: bool = False


ROOT = Position()


class Printer(ABC):
    subtrahend_first = False

    def __init__(self) -> None:
        self._layout = cache(self._find_layout)

    @abstractmethod
    def frame(self, op: str, label: Label, position: Position) -> Frame: ...

    def below(self, op: str, position: Position) -> Position:
        """The position of a node's children."""
        return position

    def binder(self, position: Position) -> Frame:
        """What goes around a predicate that stands alone."""
        return Frame("")

    def show(self, node: Node) -> str:
        if type_of(node) != P:
            return self.show_at(node, ROOT)
        before, _, after = self.binder(ROOT)
        return before + self.show_at(node, self.below("the", ROOT)) + after

    def show_at(self, node: Node, position: Position) -> str:
        before, between, after, inner = self._layout(node.op, node.label, position)
        if not node.children:
            return before + after
        parts = [self.show_at(child, inner) for child in node.children]
        if self.subtrahend_first and node.op == "minus":
            parts.reverse()
        return before + between.join(parts) + after

    def _find_layout(
        self, op: str, label: Label, position: Position
    ) -> tuple[str, str, str, Position]:
        return *self.frame(op, label, position), self.below(op, position)


class _Infix(Printer):
    """Every operator that is an operand gets parentheses, so precedence never matters."""

    symbols: dict[str, str]

    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words

    def below(self, op: str, position: Position) -> Position:
        return Position(position.binders + (op in DETERMINERS), op == "not" or op in _OPERATORS)

    def frame(self, op: str, label: Label, position: Position) -> Frame:
        if op in _OPERATORS:
            between = f" {self.symbols[op]} "
            return Frame("(", between, ")") if position.is_operand else Frame("", between)
        if op == "not":
            return Frame(self.symbols[op])
        if op in DETERMINERS:
            return Frame(f"{self.symbols[op]}({self.binder(position).before}", "", ")")
        return self._predicate(self._word(op, label), op == "rel", position)

    def _word(self, op: str, label: Label) -> str:
        if op == "is":
            return self._words.spell(*label)
        if op == "rel":
            return (
                quoted(label[0]) if is_reserved(label[0]) and label[0] != EQUAL else shown(label[0])
            )
        return self.symbols.get(op, op).format(*label)

    @abstractmethod
    def _predicate(self, word: str, takes_set: bool, position: Position) -> Frame: ...


def _variable(index: int) -> str:
    return _VARIABLES[index] if index < len(_VARIABLES) else f"x{index}"


class _Text(_Infix):
    symbols = SYMBOLS

    def binder(self, position: Position) -> Frame:
        return Frame(f"λ{_variable(position.binders)}.")

    def _predicate(self, word: str, takes_set: bool, position: Position) -> Frame:
        return Frame(f"{word}({_variable(position.binders - 1)}{', ' * takes_set}", "", ")")


class _Ascii(_Infix):
    symbols = {  # noqa: RUF012
        "and": "&", "or": "|", "not": "~", "union": "+", "minus": "-",
        "the": "the", "every": "every", "a": "a", "card": "card({})",
    }  # fmt: skip

    def below(self, op: str, position: Position) -> Position:
        return super().below(op, position)._replace(binders=0)

    def _predicate(self, word: str, takes_set: bool, position: Position) -> Frame:
        return Frame(f"{word}(", "", ")") if takes_set else Frame(word)


class _Latex(_Text):
    symbols = {  # noqa: RUF012
        "and": r"\land", "or": r"\lor", "not": r"\lnot ", "union": r"\cup", "minus": r"\setminus",
        "the": r"\iota", "every": r"\mathrm{Every}", "a": r"\mathcal{A}", "card": "cardinality_{}",
    }  # fmt: skip
    _ESCAPES = str.maketrans(
        {char: f"\\{char}" for char in "#$%&_{}"}
        | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
        | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    )

    def binder(self, position: Position) -> Frame:
        return Frame(rf"\lambda {_variable(position.binders)}.\,")

    def _word(self, op: str, label: Label) -> str:
        return rf"\textit{{{super()._word(op, label).translate(self._ESCAPES)}}}"


class _Spf(Printer):
    subtrahend_first = True

    def below(self, op: str, position: Position) -> Position:
        return Position(position.binders + (op in DETERMINERS))

    def binder(self, position: Position) -> Frame:
        return Frame(f"(lambda ${position.binders}:e ", "", ")")

    def frame(self, op: str, label: Label, position: Position) -> Frame:
        variable = f"${position.binders - 1}"
        if op == "rel":
            name = spf.escaped(label[0])
            head = spf.EQUAL_HEAD if name == EQUAL else f"{name}:{spf.RELATION_TYPE}"
            return Frame(f"({head} {variable} ", "", ")")
        if op == "is":
            attribute, value = map(spf.escaped, label)
            # The corpus spells `object` as misc:misc, so escape a letter of a real one.
            value = "%6Disc" if label == ("misc", "misc") else value
            return Frame(f"({attribute}:<{attribute},<e,t>> {value}:{attribute} {variable})")
        if op in DETERMINERS:
            return Frame(f"({spf.HEADS[op]} {self.binder(position).before}", "", "))")
        if op == "not" or op in _OPERATORS:
            return Frame(f"({spf.HEADS[op]} ", " ", ")")
        argument = {"card": "{}:i ", "object": "misc:misc "}.get(op, "").format(*label)
        return Frame(f"({spf.HEADS[op]} {argument}{variable})")


class _Term(Printer):
    def frame(self, op: str, label: Label, position: Position) -> Frame:
        if op in ("object", "sg", "plu"):
            return Frame(op)
        names = ",".join(str(name) if op == "card" else term.spelt(name) for name in label)
        return Frame(f"{term.FUNCTIONS[op]}({names}{',' * (op == 'rel')}", ",", ")")


class _Json(Printer):
    def frame(self, op: str, label: Label, position: Position) -> Frame:
        names = (str(name) if op == "card" else quoted(name) for name in label)
        is_leaf = op in ("object", "sg", "plu", "is", "card")
        return Frame("[" + ",".join([quoted(op), *names]) + "," * (not is_leaf), ",", "]")


class InJsonString(Printer):
    """Another printer's text, escaped to stand between the quotes of a JSON string."""

    def __init__(self, inner: Printer) -> None:
        super().__init__()
        self._inner = inner

    def frame(self, op: str, label: Label, position: Position) -> Frame:
        return Frame(*(quoted(piece)[1:-1] for piece in self._inner.frame(op, label, position)))

    def below(self, op: str, position: Position) -> Position:
        return self._inner.below(op, position)


def printer(notation: str, domain: Domain | None = None) -> Printer:
    """The printer of a notation. The domain decides where a bare value will do."""
    words = Words(domain)
    printers: dict[str, Printer] = {
        "text": _Text(words),
        "ascii": _Ascii(words),
        "latex": _Latex(words),
        "spf": _Spf(),
        "asp": _Term(),
        "json": _Json(),
    }
    return printers[notation]
