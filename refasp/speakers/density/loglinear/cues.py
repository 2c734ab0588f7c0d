"""The features of a form in any logic. They come from the declarations, and name no operator.

Each counts once for every node that gives rise to it.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, assert_never

from refasp.core.domain.kinds import Kind, kinds_of
from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.signature import children_with_sorts, not_of, split_label
from refasp.core.logic.syntax import CONVERSE, Declaration, Logic, Mark, Parameter, Variadic
from refasp.readings.evaluator.evaluator import Evaluator, Value
from refasp.speakers.density.features import REMEMBERED
from refasp.speakers.density.masks import Masks
from refasp.support.names import shown

COMPLEXITY = "complexity"

# The untrained weights, which are model-written. Training starts from them, and is drawn back
# to them. Z grows about tenfold with each step of complexity, so a step costs about ln 10.
PRIOR = {
    COMPLEXITY: -2.0,
    "node": -0.5,
    "idle": -1.0,
    "repeat": -2.0,
    "empty": -1.0,
    "converse": -0.5,
    "name": -1.0,
    "kind noun": 1.0,
    "kind shape": 0.5,
    "kind colour": 0.5,
    "kind measure": -1.0,
    "kind identifier": -2.0,
}


class _CuedNode(NamedTuple):
    value: Value
    cues: tuple[str, ...]


class NodeCues:
    def __init__(self, domain: Domain, logic: Logic) -> None:
        masks = Masks(domain)
        self._logic = logic
        self._evaluator = Evaluator(domain, logic)
        self._kinds = kinds_of(domain)
        self._coverage = lru_cache(REMEMBERED)(lambda value: masks.coverage(masks.of(value)))
        self._node = lru_cache(REMEMBERED)(self._find_node)
        self._of_label = cache(lambda *given: tuple(self._find_of_label(*given)))

    def of(self, form: Form) -> list[str]:
        """Each feature, as often as it counts."""
        inner = self._find_node(form, self._logic.root, None).cues
        return [f"root {form.op}", *inner, *[COMPLEXITY] * form.complexity]

    def _find_node(self, form: Form, sort: str, host: tuple[str, str] | None) -> _CuedNode:
        """`host` is the sort and the name of a variadic parent, under which a mark may stand."""
        signature, op = self._evaluator.signature, form.op
        declaration = signature.declaration(
            sort, op, signature.declaration(*host) if host else None
        )
        if declaration is None:
            raise not_of(self._logic)
        parameters = () if isinstance(declaration, Variadic) else declaration.parameters
        cues = ["node", f"op {op}", *self._of_label(op, parameters, form.label)]
        below = (sort, op) if isinstance(declaration, Variadic) else None
        operands = []
        for child, child_sort in children_with_sorts(form, declaration):
            node = self._node(child, child_sort, below)
            cues += [f"bigram {op} {child.op}", *node.cues]
            if not isinstance(signature.declaration(child_sort, child.op, declaration), Mark):
                operands.append(node.value)
        value = self._evaluator.apply(declaration, form.label, operands)
        if not isinstance(declaration, Mark):
            if self._logic.arities[sort] == 1:
                cues.append(f"coverage {op} {self._coverage(value)}")
            for family in self._faults(form, declaration, operands, value):
                cues += [family, f"{family} {op}"]
        return _CuedNode(value, tuple(cues))

    def _faults(
        self, form: Form, declaration: Declaration, operands: Sequence[Value], value: Value
    ) -> Iterator[str]:
        """Signs of a needless node: it holds of nothing, or a child is repeated or does nothing."""
        if not value:
            yield "empty"
        yield from ["repeat"] * (len(form.children) - len(set(form.children)))
        if isinstance(declaration, Variadic):
            for place in range(len(operands)):
                others = [*operands[:place], *operands[place + 1 :]]
                if others and self._evaluator.apply(declaration, (), others) == value:
                    yield "idle"

    def _find_of_label(
        self, op: str, parameters: Sequence[Parameter], label: Label
    ) -> Iterator[str]:
        for parameter, part in split_label(parameters, label):
            word = shown(str(part[0]))
            match parameter.kind:
                case "property" | "category":
                    yield f"kind {self._kinds.get(part[0], Kind.QUALITY)}"
                    yield f"attribute {op} {word}"
                    yield f"property {op} {word}:{shown(part[1])}"
                case "relation":
                    yield f"relation {op} {word}"
                    if parameter.with_converse and part[0].startswith(CONVERSE):
                        yield "converse"
                case "object":
                    yield "name"
                case "measure" | "level" | "integer" | "attribute" | "ternary":
                    yield f"{parameter.kind} {op} {word}"
                case _:
                    assert_never(parameter.kind)
