"""A declaration applied to words that stand for anything, so that a claim about it is a law."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, count, islice, product
from typing import Any, TypeAlias

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.shapes import everything_declared
from refasp.core.logic.signature import label_width, parameters_of
from refasp.core.logic.syntax import (
    CONVERSE,
    Argument,
    Declaration,
    Logic,
    Operator,
    Parameter,
    Variadic,
)
from refasp.questions.claims.obligations import obligation_of
from refasp.questions.claims.provers.portfolio import Provers
from refasp.questions.claims.statements import AnyNumber, Conjecture, Inclusion, Mode, Side
from refasp.questions.claims.verdict import decided, small_countermodel
from refasp.support.errors import LimitError

# What each parameter's letter stands for: a word or a number.
Assignment: TypeAlias = Mapping[str, Any]

# Of a longer range, only the first few integers are tried one by one, and the telling ones.
_MOST_INTEGERS = 10
_FEW_INTEGERS = 4
_MOST_ASSIGNMENTS = 100
_LEVELS = ("0", "10", "-10")

_STEMS = {
    "property": ["p", "q", "s"], "category": ["p", "q", "s"], "relation": ["r"], "ternary": ["t"],
    "measure": ["d"], "attribute": ["c"], "object": ["ann", "bo"],
}  # fmt: skip


class WordSupply:
    """Gives out words that differ from one another, and from all that the logics use."""

    def __init__(self, *logics: Logic) -> None:
        self._taken: set[str | None] = set()
        for declaration in (each for logic in logics for each in logic.declarations):
            self._taken.add(declaration.name)
            for part in everything_declared(declaration):
                fields = vars(part).values()
                self._taken |= {each.name for each in fields if isinstance(each, syntax.Word)}
                if isinstance(part, syntax.HasProperty):
                    self._taken |= {part.attribute, part.value}

    def new(self, kind: str) -> str:
        numbers = chain([""], map(str, count(2)))
        words = (stem + number for number in numbers for stem in _STEMS[kind])
        word = next(word for word in words if word not in self._taken)
        self._taken.add(word)
        return word


def telling_numbers(*declarations: Declaration) -> list[int]:
    """The integers next to their numerals, and to the quotient of two: a meaning may turn there."""
    parts = (part for each in declarations for part in everything_declared(each))
    numerals = {Fraction(each.text) for each in parts if isinstance(each, syntax.Numeral)}
    turns = numerals | {x / y for x, y in product(numerals, repeat=2) if x > y > 1}
    return sorted({math.floor(turn) + step for turn in turns for step in (-1, 0, 1)})


def integers(parameter: Parameter, telling: Iterable[int] = ()) -> list[int]:
    """All of a short range. Of a long one, the first few and those that are `telling`."""
    low, high = parameter.low, parameter.high
    if high is not None and is_listed(parameter):
        return list(range(low, high + 1))
    within = (each for each in telling if low <= each and (high is None or each <= high))
    return sorted({*range(low, low + _FEW_INTEGERS), *within})


def levels(telling: Iterable[int]) -> list[str]:
    return list(dict.fromkeys([*_LEVELS, *map(str, telling)]))


def is_listed(parameter: Parameter) -> bool:
    """Whether the labels that are tried one by one cover the parameter's whole range."""
    if parameter.kind == "integer":
        return parameter.high is not None and parameter.high - parameter.low < _MOST_INTEGERS
    return parameter.kind != "level"


def relabelled(form: Form, assignment: Assignment) -> Form:
    """A form over letters, with what they stand for. Its integers are written as text."""
    children = tuple(relabelled(child, assignment) for child in form.children)
    return form._replace(label=assigned(form.label, assignment), children=children)


def assigned(label: Label, assignment: Assignment) -> Label:
    return tuple(_assigned(token, assignment) for token in label)


def _assigned(token: str, assignment: Assignment) -> Any:
    if token.startswith(CONVERSE):
        return CONVERSE + assignment[token.removeprefix(CONVERSE)]
    return int(token) if re.fullmatch(r"-?[0-9]+", token) else assignment.get(token, token)


@dataclass(frozen=True)
class Law:
    """An inclusion between two forms over a schema's letters, perhaps under an assumption."""

    left: Side
    right: Side
    is_equation: bool = False
    mode: Mode = "values"
    assumption: syntax.Formula | None = None

    def instance(self, assignment: Assignment) -> Conjecture:
        left, right = (replace(x, form=relabelled(x.form, assignment)) for x in self.sides)
        given = () if self.assumption is None else (self.assumption,)
        return Conjecture(Inclusion(left, right, self.is_equation, self.mode), given)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.left, self.right


@dataclass(frozen=True)
class Outcome:
    """Whether a law holds for every label. If not, it fails for this `assignment`."""

    law: Law
    holds: bool | None
    assignment: Assignment
    countermodel: Domain | None = None


class Schema:
    """A declaration at one of its sorts. `logic` has a leaf for each of its arguments' letters.

    There is one more letter, `spare`, for laws that need it. `words` has the property or relation
    that stands for a letter of some arity. A truth value is that something has its property.
    """

    def __init__(
        self, logic: Logic, declaration: Operator | Variadic, sort: str, supply: WordSupply
    ) -> None:
        self.declaration = declaration
        self.sort = sort
        self.parameters = parameters_of(declaration)
        self.arguments = _arguments(declaration, logic)
        self.telling = telling_numbers(declaration)
        self.spare = "the spare letter"
        letters = [(each.name, each.arity) for each in self.arguments]
        letters += dict.fromkeys((self.spare, each.arity) for each in self.arguments)
        named = (each for each in self.parameters if each.kind in _STEMS)
        self._labels = {each.name: supply.new(each.kind) for each in named}
        self.words = {x: supply.new("relation" if x[1] == 2 else "property") for x in letters}
        wanted = [*self.arguments, *(each._replace(name=self.spare) for each in self.arguments)]
        self._leaves = {x: _leaf(x, self.words[x.name, x.arity]) for x in wanted}
        self.logic = replace(logic, declarations=(*logic.declarations, *self._leaves.values()))

    def leaf(self, argument: Argument) -> Side:
        return Side(made(self._leaves[argument]), self.logic, argument.sort)

    def applied(self, arguments: Sequence[Argument] | None = None) -> Side:
        children = [self.leaf(each).form for each in arguments or self.arguments]
        label = tuple(each.name for each in self.parameters for _ in range(label_width(each)))
        return Side(made(self.declaration, children, label), self.logic, self.sort)

    def assignments(self, is_general: bool = False) -> list[Assignment]:
        """A word covers converses and identity too, but two names may or may not be one.

        Numbers are a few of their range, or if it `is_general` any number in it.
        """
        choices = [list(self._choices(each, is_general)) for each in self.parameters]
        names = [each.name for each in self.parameters]
        every = (dict(zip(names, each, strict=True)) for each in product(*choices))
        return list(every if is_general else islice(every, _MOST_ASSIGNMENTS))

    def outcome(self, law: Law) -> Outcome:
        assignments, is_open = self.assignments(), False
        for number, assignment in enumerate(assignments):
            # Once one label is undecided, the others can only refute the law.
            verdict = (small_countermodel if is_open else decided)(law.instance(assignment))
            if verdict.holds is False:
                return Outcome(law, False, assignment, verdict.countermodel)
            is_open = is_open or verdict.holds is None
            if number == 0 and self._has_numbers and self._is_proved_in_general(law):
                return Outcome(law, True, assignment)
        is_whole = len(assignments) < _MOST_ASSIGNMENTS and all(map(is_listed, self.parameters))
        return Outcome(law, True if is_whole and not is_open else None, assignments[0])

    @property
    def _has_numbers(self) -> bool:
        return any(each.kind in ("integer", "level") for each in self.parameters)

    def _is_proved_in_general(self, law: Law) -> bool:
        instances = map(law.instance, self.assignments(is_general=True))
        try:
            return all(Provers(obligation_of(each)).proof() for each in instances)
        except LimitError:
            return False

    def _choices(self, parameter: Parameter, is_general: bool) -> Iterator[Any]:
        name = parameter.name
        if parameter.kind == "integer":
            general = AnyNumber(name, parameter.low, parameter.high)
            yield from [general] if is_general else integers(parameter, self.telling)
        elif parameter.kind == "level":
            yield from [AnyNumber(name)] if is_general else levels(self.telling)
        else:
            yield self._labels[name]
        if parameter.kind == "object":
            earlier = self.parameters[: self.parameters.index(parameter)]
            yield from (self._labels[each.name] for each in earlier if each.kind == "object")


def _arguments(declaration: Operator | Variadic, logic: Logic) -> list[Argument]:
    """A variadic operator counts as binary. No letter may be the name of an operator."""
    if isinstance(declaration, Operator):
        arguments = list(declaration.arguments)
    else:
        arguments = [Argument(name, declaration.child_sort, declaration.arity) for name in "AB"]
    names = {each.name for each in logic.declarations}
    return [x._replace(name=f"{x.name}_") if x.name in names else x for x in arguments]


def _leaf(argument: Argument, word: str) -> Operator:
    has_it = syntax.HasProperty(word, word, "x")
    values = (
        syntax.Comprehension((), syntax.Quantified("exists", "x", has_it)),
        syntax.Comprehension(("x",), has_it),
        syntax.Comprehension(("x", "y"), syntax.Related(syntax.Word(word), "x", "y")),
    )
    return Operator(
        name=argument.name,
        sorts=(argument.sort,),
        parameters=(),
        arguments=(),
        value=values[argument.arity],
        condition=syntax.Truth(True),
        cost=1,
        is_commutative=False,
        templates=syntax.Templates(),
    )
