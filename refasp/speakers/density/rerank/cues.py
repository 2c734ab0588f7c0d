"""The features of `rerank`: those of the paper, and cues that depend on words and on the scene.

A cue's first word is its family, and settings.GROUPS sorts the families into groups. Unlike
the paper's features, a cue counts once for each node that gives rise to it.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from math import log
from operator import and_
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form, subforms
from refasp.core.logic.genx import DETERMINERS, UNORDERED
from refasp.core.logic.syntax import EQUAL
from refasp.readings.asp.proposals import Indices
from refasp.speakers.density.features import (
    COMPLEXITY,
    REMEMBERED,
    Feature,
    Interpreter,
    ValuedForm,
    local_features,
)
from refasp.speakers.density.fitting import Vector
from refasp.speakers.density.rerank.costs import GrammarCosts
from refasp.speakers.density.rerank.grammar import NAT, ROOT, kind_of, kinds_under, role_under
from refasp.speakers.density.rerank.phrases import Phrases, bucket, conjuncts, number

COST: Feature = ("grammar", "cost")
# The features that are numbers. Every row of a table begins with them.
MEASURES = (COMPLEXITY, ("length", "log"), COST, ("grammar", "log-cost"))

# A logarithm varies little, so it is scaled up to be penalised like the other features.
_LOG_SCALE = 3
# By how many objects the target may outnumber the rest, which is what makes people negate.
_MARGINS = (-6, -4, -2, -1, 0, 1, 2, 4)


class FeatureTable(NamedTuple):
    """A sparse matrix with a row for each form. A row's repeated entries add up."""

    features: list[Feature]
    values: Vector
    columns: Indices
    starts: Indices

    def times(self, weights: Vector) -> Vector:
        return np.add.reduceat(self.values * weights[self.columns], self.starts[:-1])


def table(costs: GrammarCosts, known: Collection[str], forms: Sequence[Form]) -> FeatureTable:
    """`known` has the heads of the attributes and relations that have weights of their own."""
    cues, measures = _Cues(costs, known), range(len(MEASURES))
    columns: list[int] = []
    starts = [0]
    for form in forms:
        columns += measures
        columns += cues.of(form)
        starts.append(len(columns))
    values, first = np.ones(len(columns)), np.array(starts)
    sizes = [(form.complexity, costs.of(form) / NAT) for form in forms]
    values[first[:-1, None] + measures] = np.reshape(
        [(size, _LOG_SCALE * log(size), cost, _LOG_SCALE * log(1 + cost)) for size, cost in sizes],
        (-1, len(MEASURES)),
    )
    return FeatureTable(list(cues.numbers), values, np.array(columns, np.intp), first)


class _Numbering(dict[Feature, int]):
    def __missing__(self, feature: Feature) -> int:
        self[feature] = len(self)
        return self[feature]


class _Cues:
    def __init__(self, costs: GrammarCosts, known: Collection[str]) -> None:
        self.numbers = _Numbering({feature: place for place, feature in enumerate(MEASURES)})
        self._masks = masks = costs.masks
        self._phrases = Phrases(masks, known)
        heads = self._phrases.head
        interpreter = costs.interpreter if self._phrases.knows_all else Interpreter(masks, heads)
        self._meaning = interpreter.meaning
        self._within = lru_cache(REMEMBERED)(self._find_within)
        self._shape = lru_cache(REMEMBERED)(self._find_shape)
        inside, outside = masks.goal.bit_count(), masks.distractors.bit_count()
        self._size, self._rest = bucket(inside), bucket(outside)
        self._balance = [("balance", f">{gap}") for gap in _MARGINS if inside - outside > gap]

    def of(self, form: Form) -> list[int]:
        """The numbers of the form's features, each as often as it counts."""
        binary, counted = self._find_within(form, ROOT, self._masks.everything)
        return [*binary, *counted, *map(self.numbers.__getitem__, self._of_whole(form))]

    def _find_within(self, form: Form, role: str, care: int) -> tuple[frozenset[int], list[int]]:
        """Only the objects in `care` can change the whole form's value through this node."""
        node, numbered = self._meaning(form), self.numbers.__getitem__
        binary = frozenset(map(numbered, local_features(node)))
        if not form.children:
            return binary, []
        cares = self._cares(node, care)
        counted = list(map(numbered, self._of_node(node, role, cares)))
        for place, (child, inner) in enumerate(zip(form.children, cares, strict=True)):
            below = self._within(
                child, role_under(form.op, role, place), inner if child.children else 0
            )
            binary |= below[0]
            counted += below[1]
        return binary, counted

    def _cares(self, node: ValuedForm, care: int) -> list[int]:
        op, values = node.form.op, [child.value for child in node.children]
        if op == "minus":
            return [care & ~values[1], care & values[0]]
        if op in UNORDERED:
            values = values if op == "and" else [~value for value in values]
            return [reduce(and_, values[:at] + values[at + 1 :], care) for at in range(len(values))]
        is_relation = op == "rel" and node.form.label != (EQUAL,)
        return [self._masks.everything if is_relation else care]

    def _of_whole(self, form: Form) -> Iterator[Feature]:
        yield "shape", self._shape(form)
        yield "target-size", form.op, self._size
        yield "rest-size", form.op, self._rest
        nodes = list(subforms(form))
        if any(node.op in ("not", "minus") for node in nodes):
            yield from self._balance
        properties = [node.label for node in nodes if node.op == "is"]
        yield from [("repeated", "property")] * (len(properties) - len(set(properties)))

    def _of_node(self, node: ValuedForm, role: str, cares: Sequence[int]) -> Iterator[Feature]:
        op = node.form.op
        yield "rule", op, role, *kinds_under(op, node.form.children)
        if op in DETERMINERS:
            yield from self._phrases.of_phrase(node.children[0], role)
            yield "phrase-size", op, role, bucket(node.value.bit_count())
        elif op == "not":
            yield "target-size", op, self._size
            yield "rest-size", op, self._rest
        elif op == "and":
            yield from self._phrases.of_conjunction(node)
        elif op in UNORDERED:
            yield from self._of_parallels(node)
        if len(cares) > 1:
            yield from self._of_effects(node, cares)

    def _of_effects(self, node: ValuedForm, cares: Sequence[int]) -> Iterator[Feature]:
        """A child is idle if the whole form would have the same value without it."""
        op = node.form.op
        effects = list(zip(node.children, cares, strict=True))
        for child, care in effects[1:] if op == "minus" else effects:
            if child.form.op in ("object", "card"):
                continue
            decided = care & (~child.value if op == "and" else child.value)
            effect = "decides" if decided else "idle"
            yield effect, op, kind_of(child.form)
            if child.form.op == "is":
                amount = number(node.value) if op == "and" and not decided else None
                yield effect, op, child.head, amount or bucket(decided.bit_count())
                meant = child.value & (decided if op == "or" and decided else node.value)
                yield from self._phrases.overlaps(child.form, meant, effect)

    def _of_parallels(self, node: ValuedForm) -> Iterator[Feature]:
        op, children = node.form.op, node.children
        shapes = {self._shape(child.form) for child in children}
        yield "parallel", op, bucket(len(children)), bucket(len(shapes))
        compound = [
            {each.form: each.head for each in conjuncts(child)}
            for child in children
            if child.children
        ]
        for one, other in combinations(compound, 2):
            yield from (("repeated", op, name) for form, name in one.items() if form in other)
            for name in sorted({*one.values()} ^ {*other.values()}):
                yield "unmatched", op, name

    def _find_shape(self, form: Form) -> str:
        """The form without its values."""
        name = self._meaning(form).head
        if not form.children:
            return name
        shapes = map(self._shape, form.children)
        return f"{name}({','.join(sorted(shapes) if form.op in UNORDERED else shapes)})"
