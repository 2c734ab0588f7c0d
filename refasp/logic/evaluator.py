"""The value and felicity of a form in a domain, straight from the definitions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from refasp.domain.scene import Domain
from refasp.logic.forms import DETERMINERS, EQUAL, E, Form, Label, Node, type_of

Value: TypeAlias = frozenset[str]

_REMEMBERED = 2**16


class Fault(NamedTuple):
    """A breach of felicity rule 1, 2 or 3 at one subform."""

    rule: int
    form: Form
    reason: str


class Evaluator:
    """Evaluates forms in one domain, and remembers the subforms that it has seen."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._everything = frozenset(domain.objects)
        self.value = lru_cache(_REMEMBERED)(self._value)
        self._faults_within = lru_cache(_REMEMBERED)(self._find_faults)

    def refers(self, form: Form) -> bool:
        return (
            type_of(form) == E and self.value(form) == self.domain.target and not self.faults(form)
        )

    def faults(self, form: Form) -> tuple[Fault, ...]:
        """Every breach of felicity, outermost first."""
        if form.op == "card":
            return (Fault(3, form, _STRAY_CARD),)
        return self._faults_within(form, False)

    def apply(self, op: str, label: Label, operands: Sequence[Value]) -> Value:
        """The value of a node, given the values of its children."""
        match op:
            case "object" | "card" | "sg" | "plu":
                return self._everything
            case "is":
                return self.domain.properties.get(label, frozenset())
            case "not":
                return self._everything - operands[0]
            case "and":
                return frozenset.intersection(*operands)
            case "or" | "union":
                return frozenset.union(*operands)
            case "minus":
                return operands[0] - operands[1]
            case "rel" if label[0] != EQUAL:
                pairs = self.domain.relations.get(label[0], ())
                return frozenset(source for source, end in pairs if end in operands[0])
            case _:  # a determiner, or `equal`
                return operands[0]

    def _value(self, node: Node) -> Value:
        return self.apply(node.op, node.label, [self.value(child) for child in node.children])

    def _find_faults(self, form: Form, under_relation: bool) -> tuple[Fault, ...]:
        faults = self._card_faults(form)
        if form.op in DETERMINERS:
            breach = determiner_breach(form.op, self.value(form), under_relation)
            if breach:
                faults += (Fault(breach[0], form, breach[1]),)
        below = form.op == "rel" or (under_relation and form.op == "union")
        for child in form.children:
            if child.children:
                faults += self._faults_within(child, below)
        return faults

    def _card_faults(self, form: Form) -> tuple[Fault, ...]:
        cards = [child for child in form.children if child.op == "card"]
        if not cards:
            return ()
        if form.op != "and":
            reason: str | None = _STRAY_CARD
        elif len(cards) > 1:
            reason = "a conjunction takes only one cardinality"
        else:
            reason = cardinality_breach(cards[0].label[0], self.value(form))
        return (Fault(3, form, reason),) if reason else ()


_STRAY_CARD = "a cardinality must be a child of a conjunction"


def determiner_breach(op: str, value: Value, under_relation: bool) -> tuple[int, str] | None:
    """The rule that a determiner with this value breaks, and why."""
    if not value:
        return 1, "the determiner's argument is empty"
    if op == "a" and len(value) > 1 and not under_relation:
        return 2, f"an indefinite that is not under a relation needs 1 member, but has {len(value)}"
    return None


def cardinality_breach(stated: int, value: Value) -> str | None:
    if stated == len(value):
        return None
    return f"the cardinality is {stated}, but its conjunction has {len(value)}"
