"""How a form's operators and labels are spelt in a ground clingo term."""

import sys

from refasp.core.logic.syntax import Logic
from refasp.core.notation.syntax import FormError, Syntax, name_in
from refasp.support.names import asp_name

_CHARACTERS = "chars"


def spelt(name: str) -> str:
    """A name as a term. clingo's strings cannot escape a control character, so list those."""
    if name.replace("\n", "").isprintable():
        return asp_name(name)
    return f"{_CHARACTERS}({','.join(str(ord(char)) for char in name)})"


def name_of(node: Syntax) -> str:
    """The name that `spelt` wrote."""
    match node.data, node.children:
        case "word", [token]:
            return name_in(token, node.start)
        case "call", [function, arguments] if function.children == [_CHARACTERS]:
            codes = [name_of(each) for each in arguments.children]
            if all(x.isdecimal() and len(x) < 8 and int(x) <= sys.maxunicode for x in codes):
                return "".join(chr(int(code)) for code in codes)
    raise FormError("a name is expected here", "write it in double quotes", node.start)


def function(op: str, logic: Logic) -> tuple[str, ...]:
    """The function of an operator's terms, and any argument that comes before its labels.

    `not` is a keyword of clingo's, so it is `neg`. Any other name that clingo would not read as a
    function is an argument instead: `op("Some", …)`.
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
