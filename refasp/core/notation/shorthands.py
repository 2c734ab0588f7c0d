"""The notation that an operator has by its name, if it also has the usual shape."""

from typing import NamedTuple

from refasp.core.logic.signature import arity_of, parameters_of
from refasp.core.logic.syntax import Declaration, Logic, Variadic


class Shorthand(NamedTuple):
    """Templates, in which {L} is the parameter, and {A} and {B} are the arguments."""

    kinds: tuple[str, ...]
    arity: int
    ascii: str
    text: str
    latex: str


def _infix(ascii_sign: str, sign: str, command: str) -> Shorthand:
    return Shorthand((), 2, *(f"{{A}} {each} {{B}}" for each in (ascii_sign, sign, command)))


def _determiner(word: str, sign: str, command: str) -> Shorthand:
    return Shorthand((), 1, *(f"{each}({{A}})" for each in (word, sign, command)))


_ANY_LOGIC = {
    "is": Shorthand(("property",), 0, "{L}", "{L}", "{L}"),
    "not": Shorthand((), 1, "~{A}", "~{A}", r"\lnot {A}"),
    "and": _infix("&", "&", r"\land"),
    "or": _infix("|", "|", r"\lor"),
}
_GENX = {
    "is": Shorthand(("property",), 0, "{L}", "{L}({x})", "{L}({x})"),
    "not": Shorthand((), 1, "~{A}", "¬{A}", r"\lnot {A}"),
    "and": _infix("&", "∧", r"\land"),
    "or": _infix("|", "∨", r"\lor"),
    "rel": Shorthand(("relation",), 1, "{L}({A})", "{L}({x}, {A})", "{L}({x}, {A})"),
    "card": Shorthand(
        ("integer",), 0, "card({L})", "cardinality_{L}({x})", r"\textit{cardinality\_{L}}({x})"
    ),
    "the": _determiner("the", "ι", r"\iota"),
    "every": _determiner("every", "Every", r"\mathrm{Every}"),
    "a": _determiner("a", "𝒜", r"\mathcal{A}"),
    "union": _infix("+", "∪", r"\cup"),
    "minus": _infix("-", "∖", r"\setminus"),
}


def shorthands(logic: Logic) -> dict[str, Shorthand]:
    """By name. Each declaration of a name must have the shape, or a reader could mistake it."""
    table = _GENX if logic.has_genx_notation else _ANY_LOGIC
    found = {each.name: table[each.name] for each in logic.declarations if each.name in table}
    for each in logic.declarations:
        if each.name in found and not _fits(each, found[each.name]):
            del found[each.name]
    return found


def _fits(declaration: Declaration, shorthand: Shorthand) -> bool:
    parameters = parameters_of(declaration)
    kinds = tuple("property" if each.kind == "category" else each.kind for each in parameters)
    arity = 2 if isinstance(declaration, Variadic) else arity_of(declaration)
    return (kinds, arity) == (shorthand.kinds, shorthand.arity)
