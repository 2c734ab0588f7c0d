"""Reading a form that is a JSON tree, or one of the product's JSON lines."""

import json
from itertools import takewhile
from typing import Any

from refasp.core.notation.building import Builder, Part
from refasp.core.notation.syntax import FormError, FormSyntaxError, check_depth
from refasp.support.limits import too_deep
from refasp.support.names import normal

_LIST = (list, tuple)
_LABELS = {"is": '["is", "color", "red"]', "rel": '["rel", "on", ["a", ["object"]]]'}


def read(text: str, builder: Builder) -> Part:
    try:
        document = json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        cause = f"syntax error in JSON: {error.msg.removesuffix(' at')}"
        raise FormSyntaxError(cause, "check the quotes, commas and brackets", error.pos) from None
    except RecursionError:
        raise too_deep() from None
    if isinstance(document, dict):
        if "tree" not in document:
            raise FormError('the JSON object has no key "tree"', "give the tree alone")
        document = document["tree"]
    return from_lists(document, builder)


def from_lists(node: Any, builder: Builder, depth: int = 1) -> Part:
    check_depth(depth)
    if not (isinstance(node, _LIST) and node and isinstance(node[0], str)):
        raise FormError(
            "a node of the tree does not start with an operator", f"write {_LABELS['is']}"
        )
    op, *rest = node
    op = normal(op)
    widths = builder.label_widths(op, None)
    names = _names(op, rest, widths, builder) if widths[-1] else ()
    children = [from_lists(child, builder, depth + 1) for child in rest[len(names) :]]
    return builder.build(op, children, None, names)


def _names(op: str, rest: list[Any], widths: list[int], builder: Builder) -> tuple[str, ...]:
    """The labels that follow the operator."""
    labels = list(takewhile(lambda each: not isinstance(each, _LIST), rest))
    names = [str(name) for name in labels[: max(widths)] if type(name) in (str, int)]
    if op == "card" and builder.logic.has_genx_notation and widths == [1] and not names:
        names = [str(labels[0]) if labels else "[…]"]
    elif len(names) < min(widths):
        example = _LABELS.get(op, '["name", label, …, child, …]')
        raise FormError(f"`{op}` lacks a name", f"write {example}")
    return tuple(names)
