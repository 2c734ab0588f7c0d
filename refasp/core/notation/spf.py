"""The s-expressions of the GenX corpus, for any logic whose sorts are among genx's.

An operator with the name and the shape of one of genx's has the corpus's constant, whatever it
means. Any other is `@name:type`, applied to its labels, to the variable if it makes a predicate,
and to its children.
"""

import re
from typing import Any
from urllib.parse import unquote

from refasp.core.logic import genx
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import NUMBER, Label
from refasp.core.logic.signature import child_sorts, parameters_of
from refasp.core.logic.syntax import EQUAL, Declaration, Logic, Mark
from refasp.core.notation.building import Builder, Part
from refasp.core.notation.layout import Layout, Position, Printer, listed
from refasp.core.notation.syntax import FormError, Syntax, check_depth
from refasp.support.errors import InputError

HEADS = {
    "the": "The:<<e,t>,e>",
    "every": "Every:<<e,t>,e>",
    "a": "A:<<e,t>,e>",
    "not": "not:<t,t>",
    "and": "and:<t*,t>",
    "or": "or:<t*,t>",
    "union": "gplus:<e*,e>",
    "minus": "gminus:<e,<e,e>>",
    "sg": "sg:<e,t>",
    "plu": "plu:<e,t>",
    "card": "cardinality:<i,<e,t>>",
    "object": "misc:<misc,<e,t>>",
}
EQUAL_HEAD = "equal:<e*,t>"
RELATION_TYPE = "<e,<e,t>>"

_OPS = {head: op for op, head in HEADS.items()}
_UNSAFE = re.compile(r"[^\w.-]")
_EMPTY = "%"
_OWN = "@"
_LABEL_TYPE = "label"


class Spf(Printer):
    def __init__(self, logic: Logic) -> None:
        super().__init__(logic)
        for sort, each in self.declarations():
            if sort not in genx.TYPES or logic.arities[sort] != 1:
                cause = f"SPF has no type for `{each.name}` of {logic.name}, whose sort is {sort}"
                remedy = "it is for genx's sorts p, e and landmark; use text, ascii, asp or json"
                raise InputError(cause, remedy)
        shapes = set(map(_shape, GENX.declarations))
        self._own = {each.name for each in logic.declarations if _shape(each) not in shapes}

    def alone(self, sort: str) -> Position:
        return Position(sort, is_abstracted=sort == "p")

    def _lay_out(self, declaration: Declaration, label: Label, position: Position) -> Layout:
        op, binders = declaration.name, position.binders + position.is_abstracted
        opening, closing = "(", ")"
        if position.is_abstracted:
            opening, closing = f"(lambda ${position.binders}:e (", "))"
        is_own, variable = op in self._own, f"${binders - 1}"
        binds = is_own or op in genx.DETERMINERS
        below = tuple(
            place._replace(binders=binders, is_abstracted=binds and place.sort == "p")
            for place in self._places(declaration)
        )
        if is_own:
            head = _own_head(op, label, below, variable if position.sort == "p" else None)
        else:
            head = _head(op, label, variable)
        layout = listed(opening + (f"{head} " if below else head), " ", closing, below)
        # gminus takes the subtrahend first.
        return layout._replace(order=(1, 0)) if op == "minus" and not is_own else layout


def _shape(declaration: Declaration) -> tuple[object, ...]:
    kinds = tuple(parameter.kind for parameter in parameters_of(declaration))
    takes_predicates = tuple(sort == "p" for sort in child_sorts(declaration, 2))
    makes = {"p"} if isinstance(declaration, Mark) else declaration.sorts
    makes_predicates = frozenset(sort == "p" for sort in makes)
    return declaration.name, type(declaration), kinds, takes_predicates, makes_predicates


def _head(op: str, label: Label, variable: str) -> str:
    match op:
        case "rel":
            name = escaped(label[0])
            return f"{EQUAL_HEAD if name == EQUAL else f'{name}:{RELATION_TYPE}'} {variable}"
        case "is":
            attribute, value = map(escaped, label)
            # The corpus spells `object` as misc:misc, so escape a letter of a real one.
            value = "%6Disc" if label == ("misc", "misc") else value
            return f"{attribute}:<{attribute},<e,t>> {value}:{attribute} {variable}"
        case "card":
            return f"{HEADS[op]} {label[0]}:i {variable}"
        case "object":
            return f"{HEADS[op]} misc:misc {variable}"
    return f"{HEADS[op]} {variable}" if op in NUMBER else HEADS[op]


def _own_head(op: str, label: Label, below: tuple[Position, ...], variable: str | None) -> str:
    arguments = [f"{escaped(str(name))}:{_LABEL_TYPE}" for name in label]
    types = [_LABEL_TYPE] * len(label)
    if variable:
        arguments.append(variable)
        types.append("e")
    types += ("<e,t>" if place.sort == "p" else "e" for place in below)
    type_ = "t" if variable else "e"
    for argument in reversed(types):
        type_ = f"<{argument},{type_}>"
    return " ".join([f"{_OWN}{escaped(op)}:{type_}", *arguments])


def escaped(name: str) -> str:
    """A name as one atom. SPF has no quotes, so other characters are percent-encoded."""
    encoded = _UNSAFE.sub(lambda match: "%" + match[0].encode().hex("%").upper(), name)
    return encoded or _EMPTY


def _unescaped(atom: str) -> str:
    name = atom.partition(":")[0]
    return "" if name == _EMPTY else unquote(name)


def read(node: Syntax, builder: Builder) -> Part:
    return _argument(node, 0, builder)


def _argument(node: Any, depth: int, builder: Builder) -> Part:
    """A whole form or a determiner's argument, which is a lambda if it is a predicate."""
    match None if isinstance(node, str) else node.children:
        case [_, "lambda", str(variable), body]:
            part = _form(body, variable.partition(":")[0], depth + 1, builder)
            if builder.is_set(part):
                cause = "type error: lambda expected a predicate, and got a set"
                raise FormError(cause, "delete the lambda", part.start)
            return part
    return _form(node, None, depth + 1, builder)


def _form(node: Any, variable: str | None, depth: int, builder: Builder) -> Part:
    check_depth(depth)
    if isinstance(node, str) or not isinstance(node.children[1], str):
        start = node.start if isinstance(node, Syntax) else node.start_pos
        raise FormError("a form is expected here", "write (name:type argument …)", start)
    opening, head, *arguments = node.children
    op, start = _OPS.get(head), opening.start_pos
    if head.startswith(_OWN):
        return _own_form(head, arguments, variable, depth, builder)
    if op in genx.DETERMINERS:
        return builder.build(
            op, [_argument(argument, depth, builder) for argument in arguments], start
        )
    if op in ("not", "and", "or", "union", "minus"):
        parts = [_form(argument, variable, depth + 1, builder) for argument in arguments]
        # gminus takes the subtrahend first.
        return builder.build(op, parts[::-1] if op == "minus" else parts, start)
    return _predication(head, arguments, variable, depth, builder)


def _own_form(
    head: Any, arguments: list[Any], variable: str | None, depth: int, builder: Builder
) -> Part:
    atoms = [each for each in arguments if isinstance(each, str) and each != variable]
    for atom in atoms:
        if not atom.endswith(f":{_LABEL_TYPE}"):
            cause = f"{atom} is neither a label nor the nearest lambda's variable"
            raise FormError(cause, f"write a label as on:{_LABEL_TYPE}", head.start_pos)
    parts = [_argument(each, depth, builder) for each in arguments if isinstance(each, Syntax)]
    op = _unescaped(head.removeprefix(_OWN))
    return builder.build(op, parts, head.start_pos, tuple(map(_unescaped, atoms)))


def _predication(
    head: Any, arguments: list[Any], variable: str | None, depth: int, builder: Builder
) -> Part:
    op, start = _OPS.get(head), head.start_pos
    name, _, type_ = head.partition(":")
    others = [argument for argument in arguments if argument != variable]
    if len(others) != len(arguments) - 1:
        remedy = f"give it {variable} once" if variable else "put it inside (lambda $0:e …)"
        raise FormError(f"{name} does not apply to the nearest lambda's variable", remedy, start)
    match op, others:
        case "sg" | "plu", []:
            return builder.build(op, (), start)
        case "card", [str(number)]:
            return builder.build(op, (), start, (number.removesuffix(":i"),))
        case "object", ["misc:misc"]:
            return builder.build("object", (), start)
        case _, [str(value)] if type_ == f"<{name},<e,t>>" and value.endswith(f":{name}"):
            return builder.build("is", (), start, (_unescaped(name), _unescaped(value)))
        case None, [other] if name == EQUAL or (type_ == RELATION_TYPE and other is arguments[1]):
            return builder.build(
                "rel", [_form(other, variable, depth + 1, builder)], start, (_unescaped(name),)
            )
    remedy = f"write (color:<color,<e,t>> red:color $0) or (on:{RELATION_TYPE} $0 …)"
    raise FormError(f"{head} is not a known constant with these arguments", remedy, start)
