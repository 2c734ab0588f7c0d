"""The one form that `general` gives each description in a logic."""

from collections.abc import Iterator

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import DETERMINERS
from refasp.core.logic.vocabulary import restricted
from refasp.core.problem import Problem
from refasp.language.semantics.expression import Expression
from refasp.language.semantics.meanings import build, unwrapped
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.readings.evaluator.evaluator import Evaluator


class DescriptionWriter:
    def __init__(self, problem: Problem) -> None:
        logic = restricted(problem.logic, problem.without)
        self.shapes = Shapes(problem.domain, logic)
        self._values = SceneValues(Evaluator(problem.domain, logic))
        self._expression = Expression(self.shapes, self._values, self._variants)

    def form(self, meaning: Form) -> Form | None:
        """None if the logic cannot say it, or if what it would presuppose is false."""
        tree = self._expression.written(meaning)
        form = tree and self.shapes.signature.canonical(tree)
        return form if form and not self._values.evaluator.faults(form) else None

    def _variants(self, meaning: Form) -> Iterator[Form]:
        """A unique landmark is definite, and a link is denied by "no" where the logic has that."""
        if meaning.op in DETERMINERS:
            is_definite = meaning.op == "the" or self._values.size(meaning) == 1
            articles = ("the", "every", "a") if is_definite else ("a", "the", "every")
            yield from (build(each, meaning.children) for each in articles)
            return
        if meaning.op == "not" and (denied := meaning.children[0]).op == "rel":
            yield build("no", [unwrapped(denied.children[0])], denied.label)
        yield meaning
