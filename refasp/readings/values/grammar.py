"""A logic's declarations as rules over the values of one domain."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np

from refasp.core.logic.forms import Label
from refasp.core.logic.shapes import free_names, is_pointwise
from refasp.core.logic.syntax import Mark, Operator, Variadic
from refasp.readings.values import gates
from refasp.readings.values.assignments import TooLargeError
from refasp.readings.values.compiler import Compiler
from refasp.readings.values.gates import Constant, Input
from refasp.readings.values.operations import Operation
from refasp.readings.values.rows import WORD, Rows, RowSpace, packed
from refasp.readings.values.rules import (
    Application,
    FormCategory,
    Head,
    Inclusion,
    JoinRule,
    Leaves,
    Marking,
    Rule,
)
from refasp.readings.values.shapes import names_outside_sums
from refasp.readings.values.world import Meanings, NumberedWorld
from refasp.support.errors import LimitError
from refasp.support.jobs import check_clock
from refasp.support.wording import option

# The labels of one declaration, over all its parameters together.
MAX_LABELS = 2 * 10**5


class DeclarationLimitError(LimitError):
    """One operator or mark is too much for this domain."""

    name = ""


@contextmanager
def _blaming(declaration: Operator | Mark) -> Iterator[None]:
    try:
        yield
    except TooLargeError as error:
        cause = f"the answer is unknown: in this domain, {declaration.name} has {error.cause}"
        blame = DeclarationLimitError(cause, f"use {option('without', declaration.name)}")
        blame.name = declaration.name
        raise blame from None


class RuleMaker:
    """The rules that each declaration gives, over the categories of the `sorts`."""

    def __init__(self, world: NumberedWorld, left_out: Collection[str] = ()) -> None:
        logic, without = world.problem.logic, world.problem.without.union(left_out)
        self.world = world
        self.declarations = [each for each in logic.declarations if each.name not in without]
        self.sorts = {sort: FormCategory(world.space(logic.arities[sort])) for sort in logic.sorts}
        self._compiler = Compiler(world)
        self._operations: dict[Hashable, tuple[Operation, set[str]]] = {}
        self._constants: dict[Hashable, Operation] = {}
        self._leaves = cache(self._made_leaves)

    def rules(self, operators: Iterable[Operator]) -> list[Rule]:
        """Heads that mean the same, in this domain, share a rule."""
        leaves: list[Rule] = []
        applications: dict[Hashable, Application] = {}
        for operator in operators:
            with _blaming(operator):
                if operator.arguments:
                    self._add_applications(operator, applications)
                else:
                    leaves.append(self._leaves(operator))
        return [*leaves, *applications.values()]

    def markings(self, variadic: Variadic, children: FormCategory) -> Iterator[Marking]:
        for mark in self.declarations:
            if isinstance(mark, Mark) and (mark.host, mark.arity) == (
                variadic.name,
                variadic.arity,
            ):
                with _blaming(mark):
                    yield from self._marking(mark, variadic, children)

    def _add_applications(self, operator: Operator, shared: dict[Hashable, Application]) -> None:
        arguments = tuple(self.sorts[each.sort] for each in operator.arguments)
        for label, operation in self._operations_of(operator):
            if not gates.is_always(operation.condition, False):
                key = arguments, operator.cost, operation
                fresh = Application(*key, [], operator.is_commutative)
                rule = shared.setdefault((key, operator.is_commutative), fresh)
                rule.heads.append(Head(operator, label))

    def _operations_of(self, operator: Operator) -> Iterator[tuple[Label, Operation]]:
        """An integer ascends. Once it outweighs all that it is compared with, nothing changes."""
        integers = {each.name for each in operator.parameters if each.kind == "integer"}
        bound = names_outside_sums(operator.value.body) | names_outside_sums(operator.condition)
        settled: dict[Hashable, Operation] = {}
        for label, meanings in self._labels(operator):
            series = {
                name: tuple(item for item in meanings.items() if item[0] != name)
                for name in integers - bound
                if meanings[name] > 0
            }
            operation = next((settled[x] for x in series.values() if x in settled), None)
            if operation is None:
                operation, unsettled = self._operation(operator, meanings)
                settled |= {x: operation for name, x in series.items() if name not in unsettled}
            yield label, operation

    def _marking(self, mark: Mark, variadic: Variadic, children: FormCategory) -> Iterator[Marking]:
        labels = dict(self._labels(mark))
        integers = {each.name for each in mark.parameters if each.kind == "integer"}
        swept = sorted(integers - names_outside_sums(mark.condition))
        found = list(
            self._compiler.conditions(mark.condition, [mark.argument], list(labels.values()), swept)
        )
        if found:
            some = gates.disjunction([gates.on_some_line(*each) for each in found])
            operation = Operation(children.space, Input(0), some)
            heads, cost = [Head(mark, label) for label in labels], variadic.cost + mark.cost
            yield Marking((children,), cost, operation, heads, [x for x, _ in found], variadic)

    def _labels(self, declaration: Operator | Mark) -> Iterator[tuple[Label, Meanings]]:
        for count, each in enumerate(self.world.labels(declaration.parameters), 1):
            _check_labels(count)
            check_clock()
            yield each

    def _operation(self, operator: Operator, meanings: Meanings) -> tuple[Operation, set[str]]:
        """With it come the parameters whose growth could change it."""
        names = tuple(each.name for each in operator.arguments)
        key: Hashable = operator.value, operator.condition, names, tuple(meanings.items())
        if key not in self._operations:
            value = self._compiler.value(operator.value, names, meanings)
            condition = self._compiler.condition(operator.condition, names, meanings)
            operation = Operation(self._space(operator), value, condition)
            if isinstance(value, Constant) and isinstance(condition, Constant):
                outcome = operation.space, value.as_row.tobytes(), bool(condition.truths[0])
                operation = self._constants.setdefault(outcome, operation)
            self._operations[key] = operation, self._compiler.unsettled()
        return self._operations[key]

    def _space(self, operator: Operator) -> RowSpace:
        return self.sorts[operator.sorts[0]].space

    def _made_leaves(self, operator: Operator) -> Leaves:
        heads: list[Head] = []
        rows = [np.empty((0, self._space(operator).words), WORD)]
        batches = self._thresholds if _is_threshold(operator) else self._single_leaves
        for labels, values in batches(operator):
            heads += (Head(operator, label) for label in labels)
            _check_labels(len(heads))
            rows += values
        return Leaves(heads, np.concatenate(rows), operator.cost)

    def _single_leaves(self, operator: Operator) -> Iterator[tuple[list[Label], Iterable[Rows]]]:
        for label, meanings in self._labels(operator):
            if self._is_felicitous(operator, meanings):
                value = self._compiler.value(operator.value, (), meanings)
                assert isinstance(value, Constant)
                yield [label], [packed(value.truths[None])]

    def _thresholds(self, operator: Operator) -> Iterator[tuple[list[Label], Iterable[Rows]]]:
        """A table of measurements has tens of thousands, so a measure's levels go together."""
        *others, level = operator.parameters
        for label, meanings in self.world.labels(others):
            check_clock()
            attribute = meanings[str(level.measure)]
            measure = self.world.scale(attribute)
            assert measure
            if self._is_felicitous(operator, meanings):
                labels: list[Label] = [(*label, each) for each in self.world.levels(attribute)]
                values = self._compiler.rows_by_level(operator.value, meanings, level.name, measure)
                yield labels, values

    def _is_felicitous(self, leaf: Operator, meanings: Meanings) -> bool:
        return gates.is_always(self._compiler.condition(leaf.condition, (), meanings), True)


def _is_threshold(leaf: Operator) -> bool:
    """Whether its last parameter is a level, which is just compared at each point."""
    if not leaf.parameters or leaf.parameters[-1].kind != "level":
        return False
    return is_pointwise(leaf.value) and leaf.parameters[-1].name not in free_names(leaf.condition)


def _check_labels(count: int) -> None:
    if count > MAX_LABELS:
        raise TooLargeError(f"more than {MAX_LABELS:,} labels")


class ShortestRules:
    """Rules that give every shortest form for each value of each sort, and no ill-formed one.

    A variadic operator is *plain* if it keeps its children's sort, and any form of that sort can
    be flattened into a variadic parent of its own name. Then a mark, or a child that does nothing,
    can be left out. And a child may have the operator itself as its head: flattening it costs
    nothing, so that a rule never makes a form seem shorter than it is.
    """

    def __init__(self, world: NumberedWorld, left_out: Collection[str] = ()) -> None:
        self._maker = maker = RuleMaker(world, left_out)
        self.variadics = [each for each in maker.declarations if isinstance(each, Variadic)]
        self._operators = [each for each in maker.declarations if isinstance(each, Operator)]
        self.sorts = maker.sorts
        self.root = self.sorts[world.problem.logic.root]
        self._items: dict[tuple[str, str], FormCategory] = {}
        self._headed = {each: self._headed_by(each) for each in self.variadics}
        for sort, category in self.sorts.items():
            category.rules = self._rules(sort)
        for (sort, name), category in self._items.items():
            category.rules = self._rules(sort, but=name)
        self.categories = self.root.reachable()

    def _rules(self, sort: str, but: str | None = None) -> list[Rule]:
        operators = (each for each in self._operators if sort in each.sorts and each.name != but)
        variadics = (each for each in self.variadics if sort in each.sorts and each.name != but)
        headed = [rule for each in variadics for rule in self._headed[each]]
        return self._maker.rules(operators) + headed

    def _headed_by(self, variadic: Variadic) -> Sequence[Rule]:
        is_plain, item = self._is_plain(variadic), self.sorts[variadic.child_sort]
        if is_plain and (variadic.is_cost_each or not variadic.cost):
            return [JoinRule((item, item), variadic.cost, variadic, is_plain)]
        if not is_plain:
            item = self._items.setdefault(
                (variadic.child_sort, variadic.name), FormCategory(item.space)
            )
        each, once = (variadic.cost, 0) if variadic.is_cost_each else (0, variadic.cost)
        bag = FormCategory(item.space)
        bag.rules = [JoinRule((item, rest), each, variadic, is_plain) for rest in (item, bag)]
        # A mark can be left out of a node that has two other children.
        marked = () if is_plain else self._maker.markings(variadic, item)
        return [Inclusion((bag,), once, variadic), *marked]

    def _is_plain(self, variadic: Variadic) -> bool:
        sort = variadic.child_sort
        parents = [each for each in self.variadics if each.child_sort == sort]
        declared: list[Operator | Variadic] = [*self._operators, *self.variadics]
        heads = [each for each in declared if sort in each.sorts]
        flattens = all(head == x for head in heads for x in parents if head.name == x.name)
        return variadic.sorts == (sort,) and flattens
