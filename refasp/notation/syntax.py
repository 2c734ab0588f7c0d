"""What the readers of all notations share: parsers, errors with a caret, and type checks."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from refasp.logic.forms import NUMBER, SIGNATURES, E, Label, P, Tree, type_of
from refasp.support.errors import InputError
from refasp.support.limits import MAX_DEPTH, too_deep
from refasp.support.names import is_text, normal, shown

if TYPE_CHECKING:
    from lark import Lark, ParseTree, UnexpectedInput

_TERMINALS = {
    "$END": "the end",
    "NAME": "a name",
    "STRING": "a name",
    "CONSTANT": "a name",
    "ATOM": "a name",
    "RPAR": "')'",
    "RSQB": "']'",
    "COMMA": "','",
    "UNION": "an operator",
    "MINUS": "an operator",
    "_AND": "an operator",
    "_OR": "an operator",
}
_TYPES = {P: f"a predicate (type {P})", E: f"a set (type {E})"}
_REMEDIES = {
    P: "write a predicate such as red, or equal(...) around the set",
    E: "put a determiner around it: the(...), every(...) or a(...)",
}


class FormError(InputError):
    """An error at an index into the form's text."""

    def __init__(self, cause: str, remedy: str | None = None, index: int | None = None) -> None:
        super().__init__(cause, remedy)
        self.index = index


class Part(NamedTuple):
    """A subform, and the index at which its text starts."""

    tree: Tree
    start: int | None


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
    return FormError(f"syntax error: {found}", remedy, index)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep()


def build(op: str, parts: Sequence[Part], start: int | None, label: Label = ()) -> Part:
    """A node, if its children are of the right number and type."""
    signature = SIGNATURES[op]
    name = f"the relation {shown(label[0])}" if op == "rel" else f"`{op}`"
    if len(parts) < 2 if signature.arity is None else len(parts) != signature.arity:
        wanted = "2 or more" if signature.arity is None else signature.arity
        raise FormError(f"{name} has {len(parts)} arguments", f"it takes {wanted}", start)
    for part in parts:
        found = type_of(part.tree)
        if signature.argument and found != signature.argument:
            cause = (
                f"type error: {name} expected {_TYPES[signature.argument]}, and got {_TYPES[found]}"
            )
            raise FormError(cause, _REMEDIES[signature.argument], part.start)
        if op != "and":
            refuse_number(part)
    if op != "card":
        label = tuple(_checked_name(text, start) for text in label)
    return Part(Tree(op, tuple(part.tree for part in parts), label), start)


def _checked_name(name: str, start: int | None) -> str:
    if not is_text(name):
        raise FormError(f"{shown(name)} is not valid Unicode", "correct its escapes", start)
    return normal(name)


def refuse_number(part: Part) -> None:
    if part.tree.op in NUMBER:
        remedy = f"write it as a conjunct, as in object & {part.tree.op}"
        raise FormError(f"{part.tree.op} may stand only directly under `and`", remedy, part.start)


def cardinality(digits: str, start: int | None) -> Part:
    if not (digits.isascii() and digits.isdigit() and len(digits) < 1000 and int(digits) > 0):
        raise FormError(
            f"{digits[:40]!r} is not a cardinality", "write a whole number from 1", start
        )
    return build("card", (), start, (int(digits),))
