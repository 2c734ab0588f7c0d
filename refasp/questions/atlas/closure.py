"""Every nameable set, by the evaluator alone: each operator is applied until nothing new comes.

This checks an atlas's claim that a set has no form of any complexity, which no count can show.
It is plain and slow, and shares nothing with the bank.

Marks are ignored. A mark adds no value, and a node with a mark and one child has the value of
the node with that child twice.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import product

from refasp.core.logic.syntax import Operator, Variadic
from refasp.readings.evaluator.evaluator import Value
from refasp.readings.evaluator.membership import Membership

# What applying an operator takes, in steps, beside one for each point that it is asked about.
_APPLYING_STEPS = 20


class UnfinishedError(Exception):
    """The steps ran out before the values were closed."""


class NaiveClosure:
    def __init__(self, language: Membership, steps: int) -> None:
        self._language = language
        self._steps_left = steps
        kept = [each for each in language.logic.declarations if each.name not in language.without]
        self._operators = [each for each in kept if isinstance(each, Operator)]
        self._variadics = [each for each in kept if isinstance(each, Variadic)]
        self._values: dict[str, list[Value]] = defaultdict(list)
        self._joined: dict[Variadic, set[Value]] = defaultdict(set)
        # A form is known by its sort, the name of its head, and its value.
        self._seen: set[tuple[str, str, Value]] = set()
        self._waiting: deque[tuple[str, str, Value]] = deque()

    def root_values(self) -> Iterator[Value]:
        """Each once, as it is found. Raises UnfinishedError if there may be more."""
        for operator in self._operators:
            if not operator.arguments:
                self._apply(operator, ())
        taken = set()
        while self._waiting:
            sort, head, value = self._waiting.popleft()
            for variadic in self._variadics:
                if variadic.child_sort == sort and variadic.name != head:
                    self._join(variadic, value)
            if (sort, value) not in taken:
                taken.add((sort, value))
                yield from [value] if sort == self._language.logic.root else ()
                self._take_as_argument(sort, value)

    def _take_as_argument(self, sort: str, value: Value) -> None:
        self._values[sort].append(value)
        for operator in self._operators:
            choices = [self._values[each.sort] for each in operator.arguments]
            for position, argument in enumerate(operator.arguments):
                if argument.sort == sort:
                    for operands in product(*choices[:position], [value], *choices[position + 1 :]):
                        self._apply(operator, operands)

    def _apply(self, operator: Operator, operands: tuple[Value, ...]) -> None:
        evaluator = self._language.evaluator
        points = evaluator.structure.points(max(1, len(operator.value.variables)))
        self._spend(1)
        for label in self._language.labels(operator):
            self._spend(_APPLYING_STEPS + len(points))
            if evaluator.permits(operator, label, operands):
                self._add(operator, evaluator.apply(operator, label, operands))

    def _join(self, variadic: Variadic, child: Value) -> None:
        """The child with itself, and with all that earlier children have made."""
        joined = self._joined[variadic]
        if child not in joined:
            self._spend(len(joined) * (1 + len(child) // _APPLYING_STEPS))
            apply = self._language.evaluator.apply
            new = {apply(variadic, (), (child, other)) for other in (child, *joined)} - joined
            joined |= new
            for value in new:
                self._add(variadic, value)

    def _add(self, head: Operator | Variadic, value: Value) -> None:
        for sort in head.sorts:
            if (sort, head.name, value) not in self._seen:
                self._seen.add((sort, head.name, value))
                self._waiting.append((sort, head.name, value))

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise UnfinishedError
