"""Reading a form that is a JSON tree, or one of the product's JSON lines."""

import json
from typing import Any

from refasp.logic.forms import SIGNATURES
from refasp.notation.syntax import FormError, Part, build, cardinality, check_depth
from refasp.support.errors import suggestion
from refasp.support.limits import too_deep

_LABELS = {"is": '["is", "color", "red"]', "rel": '["rel", "on", ["a", ["object"]]]'}


def read(text: str) -> Part:
    try:
        document = json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        cause = f"syntax error in JSON: {error.msg.removesuffix(' at')}"
        raise FormError(cause, "check the quotes, commas and brackets", error.pos) from None
    except RecursionError:
        raise too_deep() from None
    if isinstance(document, dict):
        if "tree" not in document:
            raise FormError('the JSON object has no key "tree"', "give the tree alone")
        document = document["tree"]
    return from_lists(document)


def from_lists(node: Any, depth: int = 1) -> Part:
    check_depth(depth)
    if not (isinstance(node, list | tuple) and node and isinstance(node[0], str)):
        raise FormError(
            "a node of the tree does not start with an operator", f"write {_LABELS['is']}"
        )
    op, *rest = node
    if op not in SIGNATURES:
        remedy = suggestion(op, SIGNATURES, f"the operators are {', '.join(SIGNATURES)}")
        raise FormError(f"unknown operator {op!r}", remedy)
    if op == "card":
        single = len(rest) == 1 and isinstance(rest[0], str | int)
        return cardinality(str(rest[0]) if single else "[…]", None)
    length = {"is": 2, "rel": 1}.get(op, 0)
    names = [str(name) for name in rest[:length] if type(name) in (str, int)]
    if len(names) != length:
        raise FormError(f"`{op}` lacks a name", f"write {_LABELS[op]}")
    return build(op, [from_lists(child, depth + 1) for child in rest[length:]], None, tuple(names))
