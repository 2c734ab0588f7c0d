"""Whether a logic can name every union of its classes, by Hennessy and Milner's argument.

Suppose that the classes are those of bisimulation, and that some sort has ¬, has ∧ or ∨, has an
atom for each visible property, and has ∃ along each visible relation. By induction on the rounds of
refinement, each class is then the value of a form of that sort, and so is each union of classes.

An operator that passes on its argument's value can stand between two sorts, even if it needs that
value not to be empty: the argument only ever describes classes, and the target, which have members.
"""

from refasp.core.domain.scene import Property
from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Member, Operator, Truth, Variadic
from refasp.core.problem import Problem
from refasp.questions.classes.visibility import Census, View, Vocabulary, visibility


def names_every_union_of_classes(problem: Problem) -> bool:
    """False means only that this argument does not apply."""
    visible, logic = visibility(problem), problem.logic
    is_modal = visible.survives_merging and visible.object_census == Census.NOTHING
    if not (is_modal and problem.domain.target):
        return False
    sorts = (_SortPowers(problem, sort) for sort in logic.sorts)
    return any(
        each.is_boolean
        and logic.root in each.reach
        and visible.properties <= each.properties
        and visible.views <= each.views
        for each in sorts
    )


class _SortPowers:
    """What the unconditional operators of one sort of objects can do with its forms."""

    def __init__(self, problem: Problem, sort: str) -> None:
        self._sort = sort
        self._vocabulary = Vocabulary(problem.domain)
        kept = [each for each in problem.logic.declarations if each.name not in problem.without]
        operators = [each for each in kept if isinstance(each, Operator)]
        # The sorts to which a value of this one can be passed on.
        self.reach = {sort}
        passing = [each for each in operators if _passes_on(each, bool(problem.domain.scenes))]
        for _ in problem.logic.sorts:
            self.reach.update(*(x.sorts for x in passing if x.arguments[0].sort in self.reach))
        self.properties: set[Property] = set()
        self.views: set[View] = set()
        self._has_top = self._has_negation = False
        self._has_junction = any(
            isinstance(each, Variadic) and sort in each.sorts and each.child_sort == sort
            for each in kept
        )
        for each in operators:
            if sort in each.sorts and each.condition == Truth(True) and len(each.parameters) <= 1:
                self._add(each)

    @property
    def is_boolean(self) -> bool:
        return (
            self._has_negation and self._has_junction and (self._has_top or bool(self.properties))
        )

    def _add(self, operator: Operator) -> None:
        parameters = {each.name: each for each in operator.parameters}
        sorts = [each.sort for each in operator.arguments]
        match operator.value.body:
            case Truth() if not parameters and not sorts:
                self._has_top = True
            case Member(name) if name in parameters and not sorts:
                self.properties.update(self._vocabulary.properties(parameters[name]))
            case syntax.Not(Member()) if not parameters and sorts == [self._sort]:
                self._has_negation = True
            case syntax.Quantified("exists", end) if len(sorts) == 1 and sorts[0] in self.reach:
                if step := _diamond_step(operator):
                    self.views.update(self._vocabulary.views(step, end, parameters))


def _diamond_step(operator: Operator) -> syntax.Related | None:
    """R(x,y) or R(y,x), if the set is { x | exists y: that & A(y) } and R is its only parameter."""
    match operator.value:
        case Comprehension(
            (x,),
            syntax.Quantified("exists", y, syntax.Connective("&", syntax.Related() as step, rest)),
        ) if x != y and {step.source, step.end} == {x, y}:
            own = [step.relation.name] if isinstance(step.relation, syntax.Reference) else []
            is_plain = [each.name for each in operator.parameters] == own
            return step if is_plain and rest == Member(operator.arguments[0].name, (y,)) else None
    return None


def _passes_on(operator: Operator, has_scenes: bool) -> bool:
    """Whether it gives each value with members unchanged. In some scene, that may have none."""
    if operator.parameters or len(operator.arguments) != 1:
        return False
    name = operator.arguments[0].name
    match operator.condition:
        case Truth(True):
            return _is_argument(operator.value, name)
        case syntax.Comparison(">", syntax.Count(counted), syntax.Numeral("0")) if not has_scenes:
            return _is_argument(operator.value, name) and _is_argument(counted, name)
    return False


def _is_argument(value: Comprehension, name: str) -> bool:
    return value.body == Member(name, value.variables)
