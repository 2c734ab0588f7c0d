"""Why a form is not in Z, by the evaluator alone."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from refasp.core.domain.points import point_text, sorted_points
from refasp.core.domain.scene import ONLY_SCENE, Domain, Point
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, Node
from refasp.core.logic.likeness import condition_key
from refasp.core.logic.signature import split_label
from refasp.core.logic.source.printing import formula_text
from refasp.core.logic.syntax import Declaration, Logic, Mark, Operator, Truth, Variadic
from refasp.core.notation.ranges import is_unknown, out_of_range
from refasp.questions.explanation import parts
from refasp.questions.explanation.blame import culprits
from refasp.questions.explanation.parts import Part
from refasp.readings.evaluator.evaluation import Reason as Reason
from refasp.readings.evaluator.evaluator import Evaluator, Fault, Value
from refasp.readings.evaluator.membership import Membership
from refasp.readings.evaluator.number import disagreements
from refasp.support.names import shown
from refasp.support.quantities import plural
from refasp.support.wording import option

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
        where, local = _in_one_scene(fault, evaluator)
        if fault.declaration.name in _numbered_operators(evaluator.logic):
            rule, reason = genx_rule(local)
            text = f"felicity rule {rule} fails at {show(fault.form)}{where}: {reason}"
        else:
            text = f"felicity fails at {show(fault.form)}{where}: {_breach(local)}"
        yield Reason("felicity", text)


def _in_one_scene(fault: Fault, evaluator: Evaluator) -> tuple[str, Fault]:
    """Among several scenes, where a condition fails, and its operands in the first such scene."""
    declaration, scenes = fault.declaration, evaluator.domain.scenes
    if not scenes or fault.kind != "condition" or isinstance(declaration, Variadic):
        return "", fault
    first, *others = evaluator.failing_scenes(declaration, fault.label, fault.operands)
    objects = scenes[first]
    own = frozenset([first]), frozenset(objects), frozenset(product(objects, repeat=2))
    arities = [arity for _, arity in _arguments(declaration)]
    operands = tuple(x & own[n] for x, n in zip(fault.operands, arities, strict=True))
    more = f" (and in {plural(len(others), 'other scene')})" if others else ""
    return f" in the scene {shown(first)}{more}", fault._replace(operands=operands)


@lru_cache(32)
def _numbered_operators(logic: Logic) -> frozenset[str]:
    """Those whose conditions are the numbered rules of genx, if the logic keeps all of those."""
    names = frozenset(each.name for each in GENX.declarations if _condition(each))
    own, genx = (
        {_condition(each) for each in one.declarations if each.name in names}
        for one in (logic, GENX)
    )
    return names if own == genx else frozenset()


def _condition(declaration: Declaration) -> object:
    """A key for the condition and where it applies, or None if there is none."""
    if isinstance(declaration, Variadic) or declaration.condition == Truth(True):
        return None
    place = declaration.host if isinstance(declaration, Mark) else declaration.sorts
    return declaration.name, place, condition_key(declaration)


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
    given = [
        f"{parameter.name} is {':'.join(shown(str(name)) for name in part)}"
        for parameter, part in split_label(declaration.parameters, fault.label)
    ]
    given += map(_described, _arguments(declaration), fault.operands)
    needs = f"`{declaration.name}` needs {formula_text(declaration.condition)}"
    return f"{needs}, and {', '.join(given)}" if given else needs


def _arguments(declaration: Operator | Mark) -> list[tuple[str, int]]:
    """The name and the arity of each."""
    if isinstance(declaration, Mark):
        return [(declaration.argument, declaration.arity)]
    return [(each.name, each.arity) for each in declaration.arguments]


def _described(argument: tuple[str, int], value: Value) -> str:
    name, arity = argument
    if arity == 0:
        return f"{name} is {'true' if value else 'false'}"
    if len(value) > _MOST_MEMBERS_SHOWN:
        return f"{name} has {len(value):,} members"
    return f"{name} is {points_text(value)}"


def points_text(points: Iterable[Point]) -> str:
    return f"{{{', '.join(map(point_text, sorted_points(points)))}}}"


# ---- Value ----


def misses(form: Form, evaluator: Evaluator, show: Show) -> Iterator[Reason]:
    """How the form falls short of fitting the target, and which subforms are responsible."""
    domain, root = evaluator.domain, parts.whole(form, evaluator)
    if root.sort != evaluator.logic.root:
        yield Reason("type", _wrong_sort(root.sort, evaluator.logic))
    for kind, wrong in zip(("extra", "missing"), wrong_points(root, domain), strict=True):
        for culprit, points in _blamed(root, wrong, evaluator):
            includes = points <= culprit.value
            text = _culprit_text(kind, points, show(culprit.node), includes, root.arity)
            yield Reason(
                kind, text if includes == (kind == "extra") else f"{text}, and is ruled out"
            )


def wrong_points(root: Part, domain: Domain) -> tuple[Value, Value]:
    """The distractors that a form includes, and the members of the target that it lacks."""
    if root.arity != domain.target_arity:
        return frozenset(), frozenset()
    return root.value - domain.target - domain.unlabelled, domain.target - root.value


def _culprit_text(kind: str, points: Value, culprit: str, includes: bool, arity: int) -> str:
    if arity:
        verb, pronoun = "includes" if includes else "lacks", "it" if len(points) == 1 else "them"
        return f"{kind} {points_text(points)}: {culprit} {verb} {pronoun}"
    where = "" if points == {ONLY_SCENE} else f" in {points_text(points)}"
    wanted, found = "false" if kind == "extra" else "true", "true" if includes else "false"
    return f"it should be {wanted}{where}: {culprit} is {found}{' there' if where else ''}"


def _wrong_sort(sort: str, logic: Logic) -> str:
    if logic.has_genx_notation and (sort, logic.root) == ("p", "e"):
        return "it is a predicate, and only a set can refer"
    return f"it has sort {sort}, and only a form of sort {logic.root} can refer"


def _blamed(root: Part, wrong: Value, evaluator: Evaluator) -> list[tuple[Part, Value]]:
    """Each culprit with the points that it answers for, in the order of the points."""
    rank = {point: index for index, point in enumerate(sorted_points(wrong))}
    found = list(culprits(root, wrong, evaluator)) if wrong else []
    found.sort(key=lambda each: min(map(rank.__getitem__, each[1])))
    # One subform may stand in several places, and under several sorts.
    blamed: dict[tuple[Node, Value], tuple[Part, Value]] = {}
    for part, points in found:
        _, known = blamed.get((part.node, part.value), (part, frozenset()))
        blamed[part.node, part.value] = part, known | points
    return list(blamed.values())


# ---- Vocabulary ----


def _outside_language(form: Form, z: Membership) -> Iterator[str]:
    for node, _, declaration in z.evaluator.signature.walk(form):
        # A cardinality past the domain's size has already broken its rule of felicity.
        is_cardinality = isinstance(declaration, Mark) and node.op in _numbered_operators(z.logic)
        foreign = [] if is_cardinality else z.foreign(declaration, node.label)
        for parameter, part in foreign:
            if is_unknown(parameter, part, z.domain):
                yield f"{':'.join(map(shown, part))} is outside the vocabulary of the domain"
            else:
                yield out_of_range(declaration, parameter, part)
        if not foreign and (word := z.removal(declaration, node.label)):
            yield f"`{word}` is outside the vocabulary, by {option('without')}"
