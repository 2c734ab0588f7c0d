"""Which of a logic's operators are truth functions, whatever they are called."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from sympy import And, Not, Or, Symbol, false, true

from refasp.core.domain.points import all_points
from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.syntax import EQUAL, Logic, Operator, Variadic
from refasp.questions.claims import sentences
from refasp.questions.claims.expansion import node_value
from refasp.questions.claims.sentences import Atomic, Predicate, SceneWord, Sentence
from refasp.readings.evaluator.evaluator import Evaluator

A, B = Symbol("A"), Symbol("B")

_NAMES = {
    true: "form that is always true",
    false: "form that is always false",
    Not(A): "negation",
    And(A, B): "conjunction",
    Or(A, B): "disjunction",
}
_VARIADICS = {"intersection": And(A, B), "union": Or(A, B)}
_THREE_OBJECTS = Domain(("o1", "o2", "o3"), {}, {}, frozenset())


class LackError(Exception):
    """The logic has no operator for something, which is the error's text."""


def truth_function(operator: Operator, label: Label, arguments: Sequence[Any]) -> Any | None:
    """The node's value at a point as a function of its arguments' there, if it is one."""
    point = tuple(range(len(operator.value.variables)))
    if any(argument.arity != len(point) for argument in operator.arguments):
        return None
    # No word of a scene has a label of three parts.
    words = (SceneWord("relation", (x.name, "", ""), len(point)) for x in operator.arguments)
    atoms: list[Sentence] = [Atomic(word, point) for word in words]
    return _boolean(node_value(operator, label, atoms), dict(zip(atoms, arguments, strict=True)))


def _boolean(sentence: Sentence, atoms: dict[Sentence, Any]) -> Any | None:
    match sentence:
        case sentences.Negation(operand):
            function, operands = Not, [operand]
        case sentences.Conjunction(parts):
            function, operands = And, list(parts)
        case Atomic(Predicate() as predicate, terms):
            return _boolean(predicate.at(terms), atoms)
        case _:
            return atoms.get(sentence)
    below = [_boolean(each, atoms) for each in operands]
    return None if any(each is None for each in below) else function(*below)


class Connectives:
    """Builds forms from a logic's truth functions, or raises LackError."""

    def __init__(self, logic: Logic) -> None:
        self._logic = logic
        self._functions = list(self._truth_functions())
        identities = [(x, label) for function, x, label in self._functions if function == A]
        # Of two that do the same, the one that presupposes less is chosen.
        self.casts = sorted(
            ((x, label) for x, label in identities if len(x.arguments) == 1),
            key=lambda cast: (cast[0].cost, -self._permitted(*cast), len(cast[0].sorts)),
        )

    def applied(self, function: Any, operands: Sequence[Form], sort: str) -> Form:
        """A constant, a negation, or a conjunction or disjunction of two or more forms."""
        for each in self._logic.declarations:
            is_within = (
                isinstance(each, Variadic) and sort in each.sorts and each.child_sort == sort
            )
            if is_within and _VARIADICS[each.operation] == function:  # type: ignore[union-attr]
                return made(each, operands)
        for its_function, operator, label in self._functions:
            sorts = [argument.sort for argument in operator.arguments]
            fits = sort in operator.sorts and sorts == [sort] * min(len(operands), 2)
            if fits and its_function == function:
                if len(operands) < 2:
                    return made(operator, operands, label)
                return reduce(lambda x, y: made(operator, [x, y], label), operands)
        raise LackError(f"{_NAMES[function]} of sort {sort}")

    def cast(self, form: Form, source: str, wanted: str) -> Form:
        """The form under the fewest operators that keep its value and give it the sort."""
        reached = [(source, form)]
        for sort, so_far in reached:
            if sort == wanted:
                return so_far
            for operator, label in self.casts:
                if operator.arguments[0].sort == sort:
                    new = [x for x in operator.sorts if all(x != known for known, _ in reached)]
                    reached += ((x, made(operator, [so_far], label)) for x in new)
        raise LackError(f"operator that gives a form of sort {source} the sort {wanted}")

    def _truth_functions(self) -> Iterator[tuple[Any, Operator, Label]]:
        for each in self._logic.declarations:
            is_small = isinstance(each, Operator) and len(each.arguments) <= 2
            if is_small and all(parameter.with_equal for parameter in each.parameters):  # type: ignore[union-attr]
                assert isinstance(each, Operator)
                label = (EQUAL,) * len(each.parameters)
                function = truth_function(each, label, [A, B][: len(each.arguments)])
                if function is not None:
                    yield function.simplify(), each, label

    def _permitted(self, operator: Operator, label: Label) -> int:
        """How many sizes of argument its condition allows, among a few."""
        evaluator = Evaluator(_THREE_OBJECTS, self._logic)
        points = all_points(_THREE_OBJECTS, operator.arguments[0].arity)
        return sum(evaluator.permits(operator, label, [frozenset(points[:n])]) for n in range(4))
