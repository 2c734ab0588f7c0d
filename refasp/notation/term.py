"""Reading a form that is a ground clingo term."""

import re
import sys
from typing import Any

from refasp.logic.forms import SIGNATURES
from refasp.logic.syntax import Logic
from refasp.notation.syntax import FormError, Part, build, cardinality, check_depth, parse
from refasp.support.errors import suggestion
from refasp.support.names import asp_name

# `not` is a keyword of clingo's.
FUNCTIONS = {op: "neg" if op == "not" else op for op in SIGNATURES}

_OPS = {function: op for op, function in FUNCTIONS.items()}
_LABEL_LENGTHS = {"is": 2, "rel": 1, "card": 1}
_CHARACTERS = "chars"


def spelt(name: str) -> str:
    """A name as a term. clingo's strings cannot escape a control character, so list those."""
    if name.replace("\n", "").isprintable():
        return asp_name(name)
    return f"{_CHARACTERS}({','.join(str(ord(char)) for char in name)})"


def function(op: str, logic: Logic) -> tuple[str, ...]:
    """The function of an operator's terms, and any argument that comes before its labels.

    A name that clingo would not read as a function is an argument instead: `op("Some", …)`.
    """
    if op == "not" and _is_free("neg", logic):
        return ("neg",)
    return (op,) if asp_name(op) == op else (_wrapper(logic), asp_name(op))


def _wrapper(logic: Logic) -> str:
    name = "op"
    while not _is_free(name, logic):
        name += "_"
    return name


def _is_free(name: str, logic: Logic) -> bool:
    return all(each.name != name for each in logic.declarations)


def read(text: str) -> Part:
    return _form(parse("term", text), 1)


def _form(node: Any, depth: int) -> Part:
    check_depth(depth)
    function, *arguments = node.children
    start = function.start_pos
    if function not in _OPS:
        remedy = suggestion(function, _OPS, "write a property as is(attribute,value)")
        raise FormError(f"{function} is not a function of the asp notation", remedy, start)
    op = _OPS[function]
    length = _LABEL_LENGTHS.get(op, 0)
    if len(arguments) < length:
        raise FormError(
            f"{function} has too few arguments", "see is(color,red), rel(on,…), card(2)", start
        )
    label = tuple(map(_name, arguments[:length]))
    if op == "card" and len(arguments) == 1:
        return cardinality(label[0], start)
    return build(op, [_form(argument, depth + 1) for argument in arguments[length:]], start, label)


def _name(node: Any) -> str:
    token, *arguments = node.children
    if not arguments and token.type == "STRING":
        return re.sub(r"\\(.)", lambda match: "\n" if match[1] == "n" else match[1], token[1:-1])
    if not arguments:
        return str(token)
    codes = [str(argument.children[0]) for argument in arguments if len(argument.children) == 1]
    valid = [int(code) for code in codes if code.isdigit() and len(code) < 8]
    if token != _CHARACTERS or len(valid) != len(arguments) or max(valid) > sys.maxunicode:
        raise FormError("a name is expected here", "write it in double quotes", token.start_pos)
    return "".join(map(chr, valid))
