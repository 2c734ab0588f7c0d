"""Which constants the forms of Z may use: the domain's, less those of `--without`."""

from collections.abc import Iterable

from refasp.domain.scene import Domain
from refasp.logic.forms import EQUAL, Label
from refasp.support.errors import InputError, suggestion

# `rel` is every relation, `equal` among them.
REMOVABLE = (
    "not",
    "and",
    "or",
    "rel",
    EQUAL,
    "card",
    "object",
    "the",
    "every",
    "a",
    "union",
    "minus",
)


def removed(operators: str | Iterable[str]) -> frozenset[str]:
    """Check a list of operators, or a string of them with commas between."""
    words = operators.split(",") if isinstance(operators, str) else operators
    names = frozenset(word.strip() for word in words) - {""}
    for name in sorted(names.difference(REMOVABLE)):
        remedy = suggestion(name, REMOVABLE, f"choose from {', '.join(REMOVABLE)}")
        raise InputError(f"{name!r} is not an operator that can be left out", remedy)
    return names


def is_removed(op: str, label: Label, without: frozenset[str]) -> bool:
    return op in without or (EQUAL in without and op == "rel" and label == (EQUAL,))


def is_foreign(op: str, label: Label, domain: Domain) -> bool:
    """Whether this is a property or a relation that the domain neither uses nor declares."""
    if op == "is":
        return label not in domain.properties
    return op == "rel" and label[0] != EQUAL and label[0] not in domain.relations
