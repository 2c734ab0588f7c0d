"""Reading the s-expressions of the GenX corpus."""

import re
from typing import Any
from urllib.parse import unquote

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import EQUAL
from refasp.core.logic.signature import child_sorts
from refasp.core.logic.syntax import Declaration, Logic, Mark
from refasp.core.notation.building import Builder, Part
from refasp.core.notation.layout import parameters_of
from refasp.core.notation.syntax import FormError, check_depth, parse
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


def check_logic(logic: Logic) -> None:
    """SPF has constants for the operators of genx, whatever they mean, and for no others."""
    if logic == GENX:
        return
    shapes = {_shape(each) for each in GENX.declarations}
    if not (logic.has_genx_notation and shapes.issuperset(map(_shape, logic.declarations))):
        cause = f"SPF is a notation for the operators of genx, and the logic is {logic.name}"
        raise InputError(cause, "use text, ascii, asp or json")


def _shape(declaration: Declaration) -> tuple[object, ...]:
    kinds = tuple(parameter.kind for parameter in parameters_of(declaration))
    takes_predicates = tuple(sort == "p" for sort in child_sorts(declaration, 2))
    is_predicate = isinstance(declaration, Mark) or "p" in declaration.sorts
    return declaration.name, type(declaration), kinds, takes_predicates, is_predicate


def escaped(name: str) -> str:
    """A name as one atom. SPF has no quotes, so other characters are percent-encoded."""
    encoded = _UNSAFE.sub(lambda match: "%" + match[0].encode().hex("%").upper(), name)
    return encoded or _EMPTY


def _unescaped(atom: str) -> str:
    name = atom.partition(":")[0]
    return "" if name == _EMPTY else unquote(name)


def read(text: str, builder: Builder) -> Part:
    check_logic(builder.logic)
    return _argument(parse("spf", text), 0, builder)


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
        start = (
            getattr(node, "start_pos", None)
            if isinstance(node, str)
            else node.children[0].start_pos
        )
        raise FormError("a form is expected here", "write (name:type argument …)", start)
    opening, head, *arguments = node.children
    op, start = _OPS.get(head), opening.start_pos
    if op in ("the", "every", "a"):
        return builder.build(
            op, [_argument(argument, depth, builder) for argument in arguments], start
        )
    if op in ("not", "and", "or", "union", "minus"):
        parts = [_form(argument, variable, depth + 1, builder) for argument in arguments]
        # gminus takes the subtrahend first.
        return builder.build(op, parts[::-1] if op == "minus" else parts, start)
    return _predication(head, arguments, variable, depth, builder)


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
