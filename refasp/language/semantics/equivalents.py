"""Other ways to put a meaning, for a logic that lacks the operator at its root."""

from collections.abc import Callable, Iterator
from functools import partial

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.genx import DETERMINERS, OBJECT, joined
from refasp.core.logic.keeping import lost_operator
from refasp.language.semantics import meanings
from refasp.language.semantics.meanings import (
    Path,
    build,
    conjunction,
    negation,
    path_of,
    unwrapped,
)
from refasp.language.semantics.values import SceneValues

# Enough to go from "exactly none" to "only what is not".
_MOST_STEPS = 3
_MOST_LEVELS = 50

_DUALS = {"and": "or", "or": "and"}


def variants_for(scene: SceneValues) -> Callable[[Form], Iterator[Form]]:
    """The ways to put a meaning in the scene's logic.

    The labels of corpora keep every word. So does a logic that has all of their operators.
    """
    is_literal = lost_operator(scene.evaluator.logic, GENX) is None
    return partial(_equivalents, scene=scene, is_literal=is_literal)


def _equivalents(meaning: Form, scene: SceneValues, is_literal: bool) -> Iterator[Form]:
    """The meaning, and what a few steps of rewriting make of it, the nearest first.

    Unless it is to stay literal, it first loses what is only there for the grammar's sake.
    """
    layer = [meaning] if is_literal else list(dict.fromkeys([_plain(meaning), meaning]))
    seen = set(layer)
    for _ in range(_MOST_STEPS):
        yield from layer
        found = (each for last in layer for each in _rewritten(last, scene))
        layer = [each for each in dict.fromkeys(found) if each not in seen]
        seen.update(layer)
    yield from layer


def _plain(meaning: Form) -> Form:
    """With no idle noun or identity: a thing that is a cube is a cube."""
    if meanings.is_identity(meaning):
        inner = unwrapped(meaning.children[0])
        # Set free, a cardinality would count the conjunction around it.
        is_counted = any(each.op == "card" for each in meanings.conjuncts(inner))
        return meaning if inner == meaning or is_counted else _plain(inner)
    return conjunction([*map(_plain, meaning.children)]) if meaning.op == "and" else meaning


def _rewritten(meaning: Form, scene: SceneValues) -> Iterator[Form]:
    op, children = meaning.op, meaning.children
    if op in DETERMINERS:
        yield from (build(other, children) for other in ("the", "every", "a"))
    elif op in ("union", "minus"):
        yield build("the", [unwrapped(meaning)])
    elif op == "not":
        yield from _denials(children[0])
    elif op in _DUALS:
        yield build("not", [build(_DUALS[op], [*map(negation, children)])])
    elif op == "level":
        yield from _levels(meaning, scene)
    elif (op in meanings.RELATIONAL or op == "role") and (path := path_of(meaning)):
        yield from _relational(meaning, path)


def _denials(denied: Form) -> Iterator[Form]:
    """What is left when a negation is pushed inwards."""
    denied = _plain(denied)
    op, children, path = denied.op, denied.children, None
    yield build("not", [denied])
    if op in meanings.RELATIONAL:
        path = path_of(denied)
    if op == "not":
        yield children[0]
    elif op in _DUALS and all(each.op != "card" for each in children):
        yield build(_DUALS[op], [*map(negation, children)])
    elif op == "rel" and path:
        yield build("no", [unwrapped(children[0])], path.label)
    elif op == "no" and path:
        yield _some(path, children[0])
    elif op == "only" and path:
        yield _some(path, negation(children[0]))


def _relational(meaning: Form, path: Path) -> Iterator[Form]:
    match meaning.op, meaning.children:
        case "role", _:
            yield _some(path.reversed(), OBJECT)
        case "rel", (landmark,):
            yield _some(path, unwrapped(landmark))
            yield build("not", [build("only", [negation(unwrapped(landmark))], path.label)])
        case "no", (some,):
            yield build("not", [_some(path, some)])
            yield build("only", [negation(some)], path.label)
        case "only", (some,):
            yield build("not", [_some(path, negation(some))])
        case op, (some,) if op in meanings.COUNTING:
            yield from _counts(op, meaning.label[0], path, some)


def _counts(op: str, number: int, path: Path, some: Form) -> Iterator[Form]:
    def counted(op: str, number: int) -> Form:
        return build(op, [some], (number, *path.label))

    if number == 0:
        yield OBJECT if op == "atleast" else build("no", [some], path.label)
    elif op == "exactly":
        yield build("and", [counted("atleast", number), counted("atmost", number)])
    elif op == "atmost":
        yield build("not", [counted("atleast", number + 1)])
    elif number == 1:
        yield _some(path, some)
    else:
        yield build("not", [counted("atmost", number - 1)])


def _some(path: Path, predicate: Form) -> Form:
    return build("rel", [build("a", [predicate])], path.label)


def _levels(bound: Form, scene: SceneValues) -> Iterator[Form]:
    passing = scene.value(bound)
    levels = [
        build("is", (), label)
        for label, holders in scene.domain.properties.items()
        if label[0] == bound.label[0] and holders & passing
    ]
    if len(levels) <= _MOST_LEVELS:
        yield joined("or", levels) if levels else negation(OBJECT)
