"""Making and sorting forms in the operators of genx.logic, from its declarations.

The models that were trained on GenX, the English grammar and the λ-notation are written in these
operators. To give one of their forms in another logic, pass it to that logic's `canonical`.
"""

from refasp.core.logic.default import GENX
from refasp.core.logic.signature import child_sorts, signature_of
from refasp.core.logic.syntax import Mark, Variadic

# The types of the λ-notation: predicates and sets.
P = "⟨e,t⟩"
E = "e"
TYPES = {"p": P, "e": E, "landmark": E}

_SIGNATURE = signature_of(GENX)
make = _SIGNATURE.make
joined = _SIGNATURE.joined
canonical = _SIGNATURE.canonical

OPERATORS = {name: first for name, (first, *_) in _SIGNATURE.named.items()}
OBJECT = make("object")


def type_of(op: str) -> str:
    """The type of the forms that an operator makes. A mark, sg and plu stand among predicates."""
    declaration = OPERATORS.get(op)
    if declaration is None or isinstance(declaration, Mark):
        return P
    return TYPES[declaration.sorts[0]]


def argument_type(op: str) -> str | None:
    """The type of an operator's children, or None for a leaf."""
    sorts = child_sorts(OPERATORS[op], 1) if op in OPERATORS else ()
    return TYPES[sorts[0]] if sorts else None


UNORDERED = frozenset(op for op, each in OPERATORS.items() if isinstance(each, Variadic))
DETERMINERS = frozenset(op for op in OPERATORS if (argument_type(op), type_of(op)) == (P, E))
