"""Reading a form that is a ground clingo term."""

import re
import sys
from typing import Any

from refasp.core.logic.forms import SIGNATURES
from refasp.core.logic.syntax import Logic
from refasp.core.notation.building import Builder, Part
from refasp.core.notation.syntax import FormError, check_depth, parse
from refasp.support.errors import suggestion
from refasp.support.names import asp_name

# `not` is a keyword of clingo's.
FUNCTIONS = {op: "neg" if op == "not" else op for op in SIGNATURES}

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


def read(text: str, builder: Builder) -> Part:
    return _Reader(builder).form(parse("term", text), 1)


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._wrapper = _wrapper(builder.logic)
        self._ops = {name: name for name in builder.names}
        if function("not", builder.logic) == ("neg",) and "not" in self._ops:
            self._ops["neg"] = self._ops.pop("not")
        self._parts: dict[int, Part] = {}

    def form(self, node: Any, depth: int) -> Part:
        check_depth(depth)
        if id(node) not in self._parts:
            self._parts[id(node)] = self._form(node, depth)
        return self._parts[id(node)]

    def _form(self, node: Any, depth: int) -> Part:
        token, *arguments = node.children
        if token == self._wrapper and arguments:
            op = _name(arguments.pop(0))
        elif token in self._ops:
            op = self._ops[token]
        else:
            remedy = suggestion(token, self._ops, "write a property as is(attribute,value)")
            cause = f"{token} is not a function of the asp notation"
            raise FormError(cause, remedy, token.start_pos)
        # Nothing marks where the labels end, and each declaration of a name may have its own.
        parts, errors = [], []
        for width in self._builder.label_widths(op, token.start_pos):
            try:
                parts.append(self._split(op, token, arguments, width, depth))
            except FormError as error:
                errors.append(error)
        if not parts:
            raise errors[0]
        if len(parts) == 1:
            return parts[0]
        return parts[0]._replace(trees={k: v for part in parts for k, v in part.trees.items()})

    def _split(self, op: str, token: Any, arguments: list[Any], width: int, depth: int) -> Part:
        if len(arguments) < width:
            remedy = "see is(color,red), rel(on,…), card(2)"
            raise FormError(f"{token} has too few arguments", remedy, token.start_pos)
        label = tuple(map(_name, arguments[:width]))
        children = [self.form(argument, depth + 1) for argument in arguments[width:]]
        return self._builder.build(op, children, token.start_pos, label)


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
