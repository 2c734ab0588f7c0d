"""Why a form is not in Z, by the evaluator alone."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, Node
from refasp.core.logic.signature import split_label
from refasp.core.logic.source.printing import formula_text
from refasp.core.logic.syntax import Logic, Mark, Variadic
from refasp.core.notation.ranges import is_unknown, out_of_range
from refasp.questions.explanation import parts
from refasp.questions.explanation.blame import culprits
from refasp.readings.evaluator.evaluation import Reason as Reason
from refasp.readings.evaluator.evaluator import Evaluator, Fault, Value
from refasp.readings.evaluator.membership import Membership
from refasp.readings.evaluator.number import disagreements
from refasp.support.names import braces, natural_key, shown

Show: TypeAlias = Callable[[Node], str]

_MOST_MEMBERS_SHOWN = 10


def exclusions(form: Form, z: Membership, bound: int | None, show: Show) -> list[Reason]:
    """Every reason that the form is not in Z. There are none exactly when it is."""
    reasons = [*misses(form, z.evaluator, show), *infelicities(form, z.evaluator, show)]
    reasons += (Reason("vocabulary", text) for text in dict.fromkeys(_outside_language(form, z)))
    if bound is not None and form.complexity > bound:
        text = f"it is too complex: its complexity is {form.complexity}, and M is {bound}"
        reasons.append(Reason("complexity", text))
    return reasons


def clashes(written: Node, evaluator: Evaluator, show: Show) -> Iterator[Reason]:
    for node, reason in disagreements(written, evaluator):
        yield Reason("agreement", f"in {show(node)}, {reason}")


# ---- Felicity ----


def infelicities(form: Form, evaluator: Evaluator, show: Show) -> Iterator[Reason]:
    for fault in evaluator.faults(form):
        if evaluator.logic == GENX:
            rule, reason = genx_rule(fault)
            yield Reason("felicity", f"felicity rule {rule} fails at {show(fault.form)}: {reason}")
        else:
            yield Reason("felicity", f"felicity fails at {show(fault.form)}: {_breach(fault)}")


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


def _breach(fault: Fault) -> str:
    """The condition as the logic states it, and what its names stood for."""
    declaration = fault.declaration
    assert not isinstance(declaration, Variadic)
    if isinstance(declaration, Mark):
        if fault.kind == "stray mark":
            return f"`{declaration.name}` must be a child of `{declaration.host}`"
        if fault.kind == "several marks":
            return f"`{declaration.host}` takes only one mark"
        arguments = [declaration.argument]
    else:
        arguments = [argument.name for argument in declaration.arguments]
    given = [
        f"{parameter.name} is {':'.join(shown(str(name)) for name in part)}"
        for parameter, part in split_label(declaration.parameters, fault.label)
    ]
    given += map(_described, arguments, fault.operands)
    needs = f"`{declaration.name}` needs {formula_text(declaration.condition)}"
    return f"{needs}, and {', '.join(given)}" if given else needs


def _described(name: str, value: Value) -> str:
    if len(value) > _MOST_MEMBERS_SHOWN:
        return f"{name} has {len(value):,} members"
    return f"{name} is {braces(value)}"


# ---- Value ----


def misses(form: Form, evaluator: Evaluator, show: Show) -> Iterator[Reason]:
    """How the form falls short of fitting the target, and which subforms are responsible."""
    domain, root = evaluator.domain, parts.whole(form, evaluator)
    if root.sort != evaluator.logic.root:
        yield Reason("type", _wrong_sort(root.sort, evaluator.logic))
    extra = root.value - domain.target - domain.unlabelled
    for kind, wrong in (("extra", extra), ("missing", domain.target - root.value)):
        for (node, value), names in _blamed(root, wrong, evaluator).items():
            includes = names <= value
            text = f"{kind} {braces(names)}: {show(node)} {'includes' if includes else 'lacks'} "
            text += "it" if len(names) == 1 else "them"
            if includes != (kind == "extra"):
                text += ", and is ruled out"
            yield Reason(kind, text)


def _wrong_sort(sort: str, logic: Logic) -> str:
    if logic.has_genx_notation and (sort, logic.root) == ("p", "e"):
        return "it is a predicate, and only a set can refer"
    return f"it has sort {sort}, and only a form of sort {logic.root} can refer"


def _blamed(
    root: parts.Part, wrong: Value, evaluator: Evaluator
) -> dict[tuple[Node, Value], set[str]]:
    """Each culprit and its value, with the objects that it answers for, in the objects' order."""
    found = list(culprits(root, wrong, evaluator)) if wrong else []
    found.sort(key=lambda each: min(map(natural_key, each[1])))
    blamed: dict[tuple[Node, Value], set[str]] = {}
    for part, names in found:
        blamed.setdefault((part.node, part.value), set()).update(names)
    return blamed


# ---- Vocabulary ----


def _outside_language(form: Form, z: Membership) -> Iterator[str]:
    for node, _, declaration in z.evaluator.signature.walk(form):
        # In genx, a cardinality past the domain's size has already broken felicity.
        foreign = [
            (parameter, part)
            for parameter, part in z.foreign(declaration, node.label)
            if parameter.kind != "integer" or z.logic != GENX
        ]
        for parameter, part in foreign:
            if is_unknown(parameter, part, z.domain):
                yield f"{':'.join(map(shown, part))} is outside the vocabulary of the domain"
            else:
                yield out_of_range(declaration, parameter, part)
        if not foreign and (word := z.removal(declaration, node.label)):
            yield f"`{word}` is outside the vocabulary, by --without"
