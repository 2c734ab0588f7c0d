"""The families that an operator makes of those of its arguments.

The shape of its set decides how. A union or a parity of arguments, up to complements, is a
product that a transform can take. A diamond is an image. Anything else is a function that is
evaluated on the values of its arguments.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TypeAlias

from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.syntax import Operator
from refasp.readings.counter import shapes
from refasp.readings.counter.clauses import INFELICITOUS, Condition, Function
from refasp.readings.counter.families import (
    Applied,
    Built,
    Complement,
    Family,
    Graded,
    Image,
    Member,
    Product,
    Where,
    complement,
    either,
    joins,
    mixed,
    repeated,
)
from refasp.readings.counter.labels import Choice, choices_of
from refasp.readings.counter.structure import NumberedDomain
from refasp.readings.counter.universe import ClassRelation, Universe
from refasp.support.errors import LimitError

# The array entries that the leaves of one operator may take to evaluate.
MAX_LEAF_WORK = 10**9

# For a total complexity of the arguments, the forms that an operator makes.
Rule: TypeAlias = Callable[[int], Sequence[Family | None]]
_Wrap: TypeAlias = Callable[[Family], Family]

_TRUE = syntax.Truth(True)


def leaves(universe: Universe, operator: Operator) -> Iterator[tuple[int, Form]]:
    """The felicitous forms of an operator with no arguments, with their values."""
    if not (choices := choices_of(universe.structure, operator)):
        return
    if operator.condition == _TRUE and shapes.is_pointwise(operator.value):
        values = [_pointwise_leaf(universe, operator, choice) for choice in choices]
    else:
        function = Function(universe, operator, choices)
        if function.work > MAX_LEAF_WORK:
            cause = f"{operator.name} takes too long to evaluate in this domain"
            raise LimitError(cause, "give it fewer variables or parameters, or leave it out")
        values = function.outcomes(0)
    for value, choice in zip(values, choices, strict=True):
        if value != INFELICITOUS:
            yield value, made(operator, (), choice.label)


def _pointwise_leaf(universe: Universe, operator: Operator, choice: Choice) -> int:
    structure, space = universe.structure, universe.space(len(operator.value.variables))

    def mask_of(atom: shapes.Atom) -> int:
        if isinstance(atom, syntax.Member):
            number = _chosen(operator, choice, atom.name)
        else:
            number = structure.property_number(atom.attribute, atom.value)
        return space.mask(structure.holders[number]) if number < len(structure.holders) else 0

    return shapes.bitwise(operator.value.body, mask_of, space.everything)


def _chosen(operator: Operator, choice: Choice, name: str) -> int:
    return choice.numbers[[parameter.name for parameter in operator.parameters].index(name)]


class Rules:
    """It keeps the `conditions` and `functions` that it makes, whose cost the counter weighs."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        self.conditions: list[Condition] = []
        self.functions: list[Function] = []

    def condition(self, declaration: Operator | syntax.Mark, choices: list[Choice]) -> Condition:
        self.conditions.append(Condition(self._universe, declaration, choices))
        return self.conditions[-1]

    def rule(self, operator: Operator, arguments: Sequence[Graded]) -> Rule | None:
        """None if the operator is seen to make no form."""
        choices = choices_of(self._universe.structure, operator)
        if not choices or Condition(self._universe, operator, choices).is_never_met():
            return None
        combination, diamond = shapes.combination(operator), shapes.diamond(operator)
        if combination and (len(arguments) == 1 or operator.condition == _TRUE):
            return self._combination(operator, choices, combination, arguments)
        if diamond and all(each.name == diamond.relation.name for each in operator.parameters):
            wraps = [self._diamond(operator, choice, diamond) for choice in choices]
            return lambda total: [wrap(inner) for wrap in wraps if (inner := arguments[0](total))]
        function = Function(self._universe, operator, choices)
        self.functions.append(function)
        tuples, head = _products(arguments, Product.TUPLE), partial(_head, operator)
        return lambda total: [(inner := tuples(total)) and Applied(inner, function, head)]

    def _heading(self, operator: Operator, choices: list[Choice]) -> _Wrap:
        """What puts the operator's node on top, where its condition holds. Values stay."""
        if operator.condition == _TRUE and len(choices) == 1:
            return partial(Built, build=partial(_head, operator, choices[0].label))
        condition = self.condition(operator, choices)
        return partial(Where, condition=condition, head=partial(_head, operator))

    def _combination(
        self,
        operator: Operator,
        choices: list[Choice],
        shape: shapes.Combination,
        arguments: Sequence[Graded],
    ) -> Rule:
        headed = self._heading(operator, choices)
        width = self._universe.space(len(operator.value.variables)).width

        @cache
        def operand(place: int, size: int) -> Family | None:
            if (family := arguments[place](size)) is None:
                return None
            # The first argument takes the head, if it is the only one: a condition may see it.
            family = headed(family) if len(arguments) == 1 else family
            if place in shape.ignored:
                return _emptied(family, width)
            return Complement(family) if place in shape.complemented else family

        operands = [partial(operand, place) for place in range(len(arguments))]
        product = Product.PARITY if shape.is_parity else Product.UNION
        combined = _products(operands, product)
        if operator.is_commutative:
            combined = partial(self._unordered_pairs, operands[0], product)

        def rule(total: int) -> list[Family | None]:
            family = complement(combined(total)) if shape.is_negated else combined(total)
            return [headed(family) if family and len(arguments) > 1 else family]

        return rule

    def _unordered_pairs(self, item: Graded, product: Product, total: int) -> Family | None:
        """Ordered pairs count each of these twice, but for those of one item with itself."""
        doubles = None if total % 2 else repeated(item(total // 2), 2)
        if doubles and product is Product.PARITY:
            doubles = _emptied(doubles, doubles.width)
        return mixed(((1, each) for each in [*joins(item, item, total, product), doubles]), 2)

    def _diamond(self, operator: Operator, choice: Choice, shape: shapes.Diamond) -> _Wrap:
        headed = self._heading(operator, [choice])
        if isinstance(shape.relation, syntax.Word):
            number = self._universe.structure.relation(shape.relation.name)
        else:
            number = _chosen(operator, choice, shape.relation.name)

        def wrap(argument: Family) -> Family:
            family = headed(argument)
            if shape.is_argument_complemented:
                family = Complement(family)
            if number != NumberedDomain.IDENTITY:
                directed = NumberedDomain.converse(number) if shape.is_backward else number
                family = Image(family, self._universe.relation(directed))
            return Complement(family) if shape.is_negated else family

        return wrap


def _emptied(family: Family, width: int) -> Family:
    """The same members, each with the empty value of this width."""
    return Image(family, ClassRelation(width, family.width))


def _products(factors: Sequence[Graded], product: Product) -> Graded:
    """A member of each factor, by their total complexity."""
    first, *others = factors
    if not others:
        return first
    rest = _products(others, product)
    return cache(lambda total: either(joins(first, rest, total, product)))


def _head(operator: Operator, label: Label, children: Member) -> Member:
    return (made(operator, children, label),)
