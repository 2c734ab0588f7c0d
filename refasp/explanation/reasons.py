"""Why a form is not in Z, by the evaluator alone."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from refasp.domain.scene import sorted_names
from refasp.logic.evaluator import Evaluator, Fault
from refasp.logic.forms import DETERMINERS, EQUAL, E, Form, Node, subforms, type_of
from refasp.logic.membership import Membership
from refasp.logic.vocabulary import is_foreign
from refasp.support.names import braces, shown

Show: TypeAlias = Callable[[Node], str]


class Reason(NamedTuple):
    """`kind` is type, extra, missing, felicity, vocabulary or complexity."""

    kind: str
    text: str


def exclusions(form: Form, z: Membership, bound: int | None, show: Show) -> list[Reason]:
    """Every reason that the form is not in Z. There are none exactly when it is."""
    reasons = [*misses(form, z.evaluator, show), *infelicities(form, z.evaluator, show)]
    reasons += dict.fromkeys(_strangers(form, z))
    if bound is not None and form.complexity > bound:
        text = f"it is too complex: its complexity is {form.complexity}, and M is {bound}"
        reasons.append(Reason("complexity", text))
    return reasons


def infelicities(form: Form, evaluator: Evaluator, show: Show) -> Iterator[Reason]:
    for fault in evaluator.faults(form):
        rule, reason = genx_rule(fault)
        yield Reason("felicity", f"felicity rule {rule} fails at {show(fault.form)}: {reason}")


def genx_rule(fault: Fault) -> tuple[int, str]:
    """The felicity rule of genx that is broken, and how."""
    if fault.kind == "stray mark":
        return 3, "a cardinality must be a child of a conjunction"
    if fault.kind == "several marks":
        return 3, "a conjunction takes only one cardinality"
    members = len(fault.operands[0])
    if fault.declaration.name == "card":
        return 3, f"the cardinality is {fault.label[0]}, but its conjunction has {members}"
    if not members:
        return 1, "the determiner's argument is empty"
    return 2, f"an indefinite that is not under a relation needs 1 member, but has {members}"


def misses(form: Form, evaluator: Evaluator, show: Show) -> Iterator[Reason]:
    """How the form falls short of denoting the target, and which subforms are responsible."""
    if type_of(form) != E:
        yield Reason("type", "it is a predicate, and only a set can refer")
    value, target = evaluator.value(form), evaluator.domain.target
    for kind, wrong in (("extra", value - target), ("missing", target - value)):
        blamed: dict[Form, set[str]] = {}
        for name in sorted_names(wrong):
            for culprit in _culprits(form, name, evaluator):
                blamed.setdefault(culprit, set()).add(name)
        for culprit, names in blamed.items():
            includes = names <= evaluator.value(culprit)
            text = f"{kind} {braces(names)}: {show(culprit)} {'includes' if includes else 'lacks'} "
            text += "it" if len(names) == 1 else "them"
            yield Reason(kind, text + ", and is ruled out" * (includes != (kind == "extra")))


def _culprits(form: Form, name: str, evaluator: Evaluator) -> Iterator[Form]:
    """The deepest subforms that are each enough to put the object on the wrong side."""
    is_in = name in evaluator.value(form)
    children = form.children
    if (
        form.op in DETERMINERS
        or form.label == (EQUAL,)
        or (form.op == "not" and children[0].children)
    ):
        decisive = list(children)
    elif form.op == "minus" and not is_in:
        decisive = [c for n, c in enumerate(children) if (name in evaluator.value(c)) == bool(n)]
    elif form.op in (("or", "union") if is_in else ("and",)):
        decisive = [child for child in children if (name in evaluator.value(child)) == is_in]
    else:
        decisive = []
    if not decisive:
        yield form
    for child in decisive:
        yield from _culprits(child, name, evaluator)


def _strangers(form: Form, z: Membership) -> Iterator[Reason]:
    for node in subforms(form):
        if is_foreign(node.op, node.label, z.domain):
            word = ":".join(map(shown, node.label))
            yield Reason("vocabulary", f"{word} is outside the vocabulary of the domain")
        elif node.op in z.without or (EQUAL in z.without and node.label == (EQUAL,)):
            op = node.op if node.op in z.without else EQUAL
            yield Reason("vocabulary", f"`{op}` is outside the vocabulary, by --without")
