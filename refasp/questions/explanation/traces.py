"""A form as a tree, with each node's type and value."""

from itertools import islice

from refasp.core.logic.forms import Node
from refasp.core.logic.genx import TYPES, E, P
from refasp.core.logic.syntax import Logic
from refasp.core.notation.templated import Text
from refasp.core.notation.words import Words
from refasp.questions.explanation import parts
from refasp.questions.explanation.parts import Part
from refasp.readings.evaluator.evaluation import Trace
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.readings.evaluator.powerset import Powerset, UndefinedError

MOST_SETS = 6


def type_name(sort: str, logic: Logic) -> str:
    """The paper's type for a sort of genx, and otherwise the sort itself."""
    return TYPES.get(sort, sort) if logic.has_genx_notation else sort


class Tracer:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._text = Text(Words(evaluator.domain, evaluator.logic))

    def trace(self, node: Node) -> Trace:
        return self._trace(parts.whole(node, self._evaluator))

    def _trace(self, part: Part) -> Trace:
        head = self._text.head(part.node, part.declaration)
        children = tuple(map(self._trace, parts.children(part, self._evaluator)))
        kind = type_name(part.sort, self._evaluator.logic)
        return self._valued(part, Trace(head, kind, part.value, children, arity=part.arity))

    def _valued(self, part: Part, usual: Trace) -> Trace:
        return usual


class PowersetTracer(Tracer):
    """The value of a predicate is the objects in the sets that it is true of."""

    def __init__(self, evaluator: Evaluator, powerset: Powerset) -> None:
        super().__init__(evaluator)
        self._powerset = powerset

    def _valued(self, part: Part, usual: Trace) -> Trace:
        head, powerset = usual.node, self._powerset
        try:
            if usual.type == E:
                return Trace(head, E, powerset.value(part.node), usual.children)
            sets = tuple(islice(powerset.sets(part.node), MOST_SETS))
        except UndefinedError:
            return Trace(head, usual.type, None, usual.children)
        count = powerset.predicate(part.node).bit_count()
        return Trace(head, P, powerset.covered(part.node), usual.children, sets, count)
