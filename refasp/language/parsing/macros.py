"""Steps that put one word's label on another word's node, which beta reduction cannot do.

In "owns two donkeys", the numeral gives the quantifier its number, and the verb its relation.
"""

from collections.abc import Callable, Sequence

from refasp.core.logic.forms import Form, Label
from refasp.core.logic.genx import DETERMINERS
from refasp.language.semantics import meanings
from refasp.language.semantics.meanings import Path, build, conjunction, conjuncts

_CONNECTIVES = ("and", "or", "not")
_COUNTED = {"greatest": "top", "least": "bottom"}


def _bind(operands: Sequence[Form], path: Label) -> Form:
    """A quantifier, or a Boolean combination of them, with its path."""
    (form,) = operands
    if form.op in _CONNECTIVES:
        return build(form.op, [_bind([each], path) for each in form.children])
    return build(form.op, form.children, path[:1] if form.op == "self" else form.label + path)


def _count(operands: Sequence[Form], label: Label) -> Form:
    """The label is the quantifier, and what to add to the numeral: more than two is at least 3."""
    (numeral, noun), (op, offset) = operands, label
    return build(op, [noun], (numeral.label[0] + offset,))


def _rank(operands: Sequence[Form], label: Label) -> Form:
    """A superlative. A numeral in its noun says how many to take: the largest two mice."""
    (noun,), (op, measure) = operands, label
    numerals = [each for each in conjuncts(noun) if each.op == "card"]
    if len(numerals) != 1:
        return build(op, [noun], (measure,))
    rest = conjunction([each for each in conjuncts(noun) if each.op != "card"])
    return _take([numerals[0], build(op, [rest], (measure,))], ())


def _take(operands: Sequence[Form], _: Label) -> Form:
    numeral, ranked = operands
    if numeral.label[0] == 1 or ranked.op not in _COUNTED:
        return build("and", [numeral, ranked])
    return build(_COUNTED[ranked.op], ranked.children, numeral.label + ranked.label)


def _bound(operands: Sequence[Form], label: Label) -> Form:
    return build("level", (), label + operands[0].label)


def _hold(operands: Sequence[Form], _: Label) -> Form:
    """Having children: the quantifier takes the path of the role that is its noun."""
    (form,) = operands
    if form.op in _CONNECTIVES:
        return build(form.op, [_hold([each], ()) for each in form.children])
    role, rest = _role_and_rest(form)
    assert role is not None
    return _bind(
        [build(form.op, [build("a", [rest]) if form.op == "rel" else rest], form.label)], role.label
    )


def _restrict(operands: Sequence[Form], _: Label) -> Form:
    """A possessor narrows the class of a superlative: the man's largest donkey."""
    noun, predicate = operands
    if noun.op in meanings.SUPERLATIVES:
        return build(noun.op, [_restrict([noun.children[0], predicate], ())], noun.label)
    return conjunction([noun, predicate])


def _possess(operands: Sequence[Form], _: Label) -> Form:
    """The woman's oldest child: the noun's role leads back to the possessor."""
    possessor, noun = operands
    if noun.op in meanings.SUPERLATIVES:
        return build(noun.op, [_possess([possessor, noun.children[0]], ())], noun.label)
    role = next(each for each in conjuncts(noun) if each.op == "role")
    back = Path(role.label[0], len(role.label) > 1).reversed()
    rest = [each for each in conjuncts(noun) if each != role]
    return conjunction([*rest, _bind([possessor], back.label)])


def is_possessed(noun: Form) -> bool:
    if noun.op in meanings.SUPERLATIVES:
        return is_possessed(noun.children[0])
    return any(each.op == "role" for each in conjuncts(noun))


def has_role(form: Form) -> bool:
    if form.op in _CONNECTIVES:
        return all(map(has_role, form.children))
    return form.op not in ("self", "all") and _role_and_rest(form)[0] is not None


def _role_and_rest(quantifier: Form) -> tuple[Form | None, Form]:
    (noun,) = quantifier.children
    while noun.op in DETERMINERS or meanings.is_identity(noun):
        (noun,) = noun.children
    role = next((each for each in conjuncts(noun) if each.op == "role"), None)
    rest = list(conjuncts(noun))
    if role is not None:
        rest.remove(role)
    return role, conjunction(rest)


MACROS: dict[str, Callable[[Sequence[Form], Label], Form]] = {
    "bind": _bind,
    "count": _count,
    "rank": _rank,
    "take": _take,
    "bound": _bound,
    "hold": _hold,
    "possess": _possess,
    "restrict": _restrict,
    "unwrap": lambda operands, _: meanings.unwrapped(operands[0]),
}
