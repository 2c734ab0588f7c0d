"""Putting single forms together, with operators that are known by what they do and not by name."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from refasp.core.logic.forms import Form, made
from refasp.core.logic.syntax import Variadic
from refasp.readings.values import rules
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.operations import Operands
from refasp.readings.values.rows import Rows, known
from refasp.readings.values.rules import Application, FormCategory, Inclusion, JoinRule, Marking

# It takes one or more forms, and a single one is left as it is.
Connective: TypeAlias = Callable[[Sequence[Form]], Form]
# Operators of one argument, innermost first.
Path: TypeAlias = tuple[Application, ...]

_LONGEST_PATH = 3
# Truth tables, by rows: both arguments false, the second true, the first true, both true.
_NOT = (True, False)
_TABLES = {"intersection": (False, False, False, True), "union": (False, True, True, True)}


class Described(NamedTuple):
    rows: Rows
    forms: list[Form]


class Connectives:
    """What one sort has of negation, conjunction and disjunction."""

    def __init__(self, grammar: ShortestRules, sort: FormCategory) -> None:
        self._space = sort.space
        self._sort = sort
        self._recent: deque[Operands] = deque(maxlen=_LONGEST_PATH + 1)
        self._name = next(name for name, each in grammar.sorts.items() if each is sort)
        self.negation = self._with_table(_NOT)
        meet, join = self._direct("intersection"), self._direct("union")
        self.conjunction = meet or self._dual(join)
        self.disjunction = join or self._dual(meet)

    def along(self, path: Path, described: Described) -> Described:
        """The forms under each operator of the path in turn, where that is felicitous."""
        rows, forms = described
        for rule in path:
            if not forms:
                break
            values, felicity = rule.operation.applied(self._operands(rule, rows))
            rows = values.low[felicity.surely]
            forms = [_over(rule, forms[index]) for index in np.flatnonzero(felicity.surely)]
        return Described(rows, forms)

    def _operands(self, rule: Application, rows: Rows) -> Operands:
        """Operators that are applied to the same rows in turn share their work."""
        for each in self._recent:
            if each.arguments[0].low is rows:
                self._recent.remove(each)
                break
        else:
            each = rules.operands(rule, [known(rows)])
        self._recent.append(each)
        return each

    def _direct(self, operation: str) -> Connective | None:
        for rule in self._sort.rules:
            variadic = rule.variadic if isinstance(rule, JoinRule | Inclusion) else None
            if variadic and (variadic.operation, variadic.child_sort) == (operation, self._name):
                markings = [each for each in self._sort.rules if isinstance(each, Marking)]
                marks = {x.heads[0].declaration.name for x in markings if x.variadic is variadic}
                return partial(_flattened, variadic, marks)
        binary = self._with_table(_TABLES[operation])
        return partial(_balanced, binary) if binary else None

    def _dual(self, other: Connective | None) -> Connective | None:
        """By De Morgan's laws."""
        negation = self.negation
        if other is None or negation is None:
            return None
        return lambda forms: (
            _over(negation, other([_over(negation, x) for x in forms])) if forms[1:] else forms[0]
        )

    def _with_table(self, table: tuple[bool, ...]) -> Application | None:
        arity, everything = len(table) // 2, self._space.everything
        columns = [(False, True)] if arity == 1 else [(False, False, True, True), (False, True) * 2]

        def rows(truths: Sequence[bool]) -> Rows:
            return np.where(np.array(truths)[:, None], everything, np.zeros_like(everything))

        operands = Operands([self._space] * arity, [known(rows(each)) for each in columns])
        for rule in self._sort.rules:
            if not isinstance(rule, Application) or rule.arguments != (self._sort,) * arity:
                continue
            if rules.is_pointwise(rule) and not rules.has_condition(rule):
                values, _ = rule.operation.applied(operands)
                if np.array_equal(values.low, rows(table)):
                    return rule
        return None


def paths(
    start: FormCategory, end: FormCategory, passed: tuple[FormCategory, ...] = ()
) -> Iterator[Path]:
    """The ways from one sort to another, or back to itself, that meet no sort twice between."""
    for rule in end.rules if len(passed) < _LONGEST_PATH else ():
        if isinstance(rule, Application) and len(rule.arguments) == 1:
            (below,) = rule.arguments
            if below is start:
                yield (rule,)
            elif below is not end and below not in passed:
                yield from ((*path, rule) for path in paths(start, below, (*passed, end)))


def _over(rule: Application, *children: Form) -> Form:
    return rules.built(rule, rule.heads[0], children)


def _flattened(variadic: Variadic, marks: set[str], forms: Sequence[Form]) -> Form:
    """A child's mark is dropped, since it spoke of that child's value."""
    if len(forms) == 1:
        return forms[0]
    parts = (
        [x for x in form.children if x.op not in marks] if form.op == variadic.name else [form]
        for form in forms
    )
    return made(variadic, [each for part in parts for each in part])


def _balanced(rule: Application, forms: Sequence[Form]) -> Form:
    if len(forms) == 1:
        return forms[0]
    half = len(forms) // 2
    return _over(rule, _balanced(rule, forms[:half]), _balanced(rule, forms[half:]))
