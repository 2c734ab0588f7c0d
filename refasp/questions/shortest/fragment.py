"""Whether a logic's sets of objects are positive and existential, as simulation needs.

The set of each operator, with x as its variable, must be built from these and nothing else:

- a formula with no variable free, which has one truth value throughout a scene;
- `A(x)` for an argument, and `P(x)` for a property;
- ∧ and ∨, where negation has been pushed inwards;
- `exists y: R(x,y) & …`, or the same with a converse or a closure, where each other conjunct is
  such a formula of x alone or of y alone.

The pass that accepts a formula also collects its words, so none can be overlooked. Sorts of truth
values and of pairs may be anything, as they can occur only in the first kind of formula.
"""

from dataclasses import dataclass, field

from refasp.core.domain.scene import Property
from refasp.core.logic import syntax
from refasp.core.logic.shapes import conjuncts, free_terms
from refasp.core.logic.syntax import Formula, Operator, Variadic
from refasp.core.problem import Problem
from refasp.questions.classes.visibility import View, Vocabulary


@dataclass
class PositiveFragment:
    """The words that a positive logic can use.

    It `has_choice` if a form can hold of two objects for different reasons: by ∨, or by paths of
    different lengths. It `reads_scene` if a closed subformula can differ from scene to scene.
    """

    properties: set[Property] = field(default_factory=set)
    views: set[View] = field(default_factory=set)
    has_choice: bool = False
    reads_scene: bool = False


def positive_fragment(problem: Problem) -> PositiveFragment | None:
    """None unless the root is a sort of objects, and every such sort is shown to be positive."""
    if problem.logic.arities[problem.logic.root] != 1:
        return None
    fragment, vocabulary = PositiveFragment(), Vocabulary(problem.domain)
    for each in problem.logic.declarations:
        if each.name in problem.without:
            continue
        if isinstance(each, Variadic) and each.arity == 1:
            fragment.has_choice |= each.operation == "union"
        elif isinstance(each, Operator) and len(each.value.variables) == 1:
            recogniser = _Recogniser(each, vocabulary, fragment)
            if not recogniser.accepts(each.value.body, each.value.variables[0], True):
                return None
    return fragment


class _Recogniser:
    def __init__(
        self, operator: Operator, vocabulary: Vocabulary, fragment: PositiveFragment
    ) -> None:
        self._parameters = {each.name: each for each in operator.parameters}
        self._vocabulary = vocabulary
        self._fragment = fragment

    def accepts(self, formula: Formula, variable: str, truth: bool) -> bool:
        """Whether a formula with no other variable keeps this truth value under simulation."""
        if variable not in free_terms(formula):
            is_constant = isinstance(formula, syntax.Truth) or not self._vocabulary.domain.scenes
            self._fragment.reads_scene |= not is_constant
            return True
        match formula:
            case syntax.Member(name, (_,)) if truth:
                if parameter := self._parameters.get(name):
                    self._fragment.properties.update(self._vocabulary.properties(parameter))
                return True
            case syntax.HasProperty() if truth:
                self._fragment.properties.update(self._vocabulary.named(formula))
                return True
            case syntax.Not(operand):
                return self.accepts(operand, variable, not truth)
            case syntax.Connective("&" | "|" | "->" as sign, left, right):
                self._fragment.has_choice |= (sign == "&") != truth
                is_left_positive = self.accepts(left, variable, truth != (sign == "->"))
                return is_left_positive and self.accepts(right, variable, truth)
            case syntax.Quantified(quantifier, end, body) if (quantifier == "exists") == truth:
                return self._accepts_step(list(conjuncts(body, truth)), variable, end)
        return False

    def _accepts_step(self, required: list[tuple[Formula, bool]], source: str, end: str) -> bool:
        match [each for each in required if free_terms(each[0]) >= {source, end}]:
            case [(syntax.Related() as step, True) as joining]:
                pass
            case [(syntax.Closure(syntax.Related() as step), True) as joining]:
                self._fragment.has_choice = True
            case _:
                return False
        self._fragment.views.update(self._vocabulary.views(step, end, self._parameters))
        return all(
            self.accepts(formula, source if source in free_terms(formula) else end, truth)
            for formula, truth in required
            if (formula, truth) != joining
        )
