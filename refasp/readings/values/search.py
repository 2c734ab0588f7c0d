"""The search from the goal, above the bank.

Of a rule's arguments, the smaller ones are chosen from the bank, and a largest is left as a hole
with a goal of its own. Goals go down in batches until they can be looked up. The bank grows
whenever its next level costs no more than the search has spent, so the two meet in the middle.

A search for the *least* complexity assumes that no smaller form meets its goals. It drops any
choice that would imply one.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values import rules
from refasp.readings.values.bank import Bank, TooManyValuesError
from refasp.readings.values.dominance import Dominance
from refasp.readings.values.goals import Goals, HoleContext, consistent, whole_form, would_do
from refasp.readings.values.matching import matches
from refasp.readings.values.rows import Bounds, Indices, Rows, batches, is_empty, known
from refasp.readings.values.rules import Branch, Inclusion, JoinRule, Leaves
from refasp.readings.values.work import CALL_WORK, batch_size, row_work
from refasp.support.errors import LimitError
from refasp.support.jobs import check_clock

# The work that the bank may take before any search, and its share of the search's work after.
FREE_WORK = 10**6
BANK_SHARE = 0.5
_MOST_HITS = 2**12


class Hits(NamedTuple):
    """Goals that are met: by values from the bank, or else by `leaves`, at these `places`."""

    goals: Goals
    indices: Indices
    places: Indices
    rows: Rows
    leaves: Leaves | None


class GoalSearch:
    """With `is_exhaustive` it finds every way to meet each goal, and else one to meet some goal."""

    def __init__(self, bank: Bank, *, is_least: bool = True, is_exhaustive: bool = False) -> None:
        self.bank = bank
        self.work = 0
        self.most_work: float | None = None
        self._is_least = is_least
        self._is_exhaustive = is_exhaustive
        self._unexplored: LimitError | None = None

    @property
    def allowance(self) -> int:
        return FREE_WORK + int(BANK_SHARE * self.work)

    def form(self, goals: Goals) -> Form | None:
        self._unexplored = None
        hits = next(self.hits(goals), None)
        if hits is None:
            if self._unexplored:
                raise self._unexplored
            return None
        if hits.leaves:
            form = rules.built(hits.leaves, hits.leaves.heads[hits.places[0]], ())
        else:
            form = self.bank.form(hits.goals.category, hits.goals.size, hits.places[0])
        return whole_form(self.bank, hits.goals, hits.indices[0], hits.rows[:1], form)

    def hits(self, goals: Goals) -> Iterator[Hits]:
        check_clock()
        if self.most_work is not None and self.work > self.most_work:
            raise LimitError("the answer is unknown: the search has done all the work that it may")
        if self._is_banked(goals):
            yield from self._looked_up(goals, self.bank.rows(goals.category, goals.size))
            return
        for rule in goals.category.rules:
            if not isinstance(rule, Leaves):
                for subgoals in self.subgoals(goals, rule):
                    yield from self.hits(subgoals)
            elif rule.cost == goals.size:
                yield from self._looked_up(goals, rule.rows, rule)

    def _is_banked(self, goals: Goals) -> bool:
        """The bank may also have its share of what these goals are sure to cost without it."""
        if self.bank.has(goals.category, goals.size):
            return True
        branches = (each for each in goals.category.rules if not isinstance(each, Leaves))
        ahead = sum(self._price(x, len(goals)) for x in branches if x.cost < goals.size)
        allowance = self.allowance + int(2 * BANK_SHARE * ahead)
        return self.bank.affords(goals.category, goals.size, allowance)

    def subgoals(self, goals: Goals, rule: Branch) -> Iterator[Goals]:
        above = goals.context if self._is_least else None
        shapes = rules.ascending_shapes(rule, goals.size, above and (above.rule, above.shape))
        shapes.sort(key=max, reverse=True)
        dominance = [Dominance(each.space) for each in rule.arguments]
        for origins in batches(len(goals), batch_size(rule)) if shapes else ():
            self._spend(rule, len(origins))
            arguments = self._narrowed(rule, None, goals.bounds.at(origins))
            alive = consistent(arguments)
            arguments = [each.at(alive) for each in arguments]
            for shape in shapes if len(alive) else ():
                hole = rules.hole(shape)
                context = HoleContext(goals, rule, shape, hole, origins[alive], {})
                for chosen in self._with_siblings(context, arguments):
                    for batch in self._sorted_out(chosen):
                        if len(kept := self._pruned(batch, dominance[hole])):
                            yield kept

    def _narrowed(self, rule: Branch, arguments: list[Bounds] | None, goal: Bounds) -> list[Bounds]:
        """Bounds on the arguments, given what is known of them, if anything."""
        if isinstance(rule, Inclusion):
            return [goal]
        if arguments is None:
            highs = (each.space.everything.repeat(len(goal.low), axis=0) for each in rule.arguments)
            arguments = [Bounds(np.zeros_like(high), high) for high in highs]
        if not isinstance(rule, JoinRule):
            return rule.operation.narrowed(rules.operands(rule, arguments), goal)
        first, rest = arguments
        if rule.variadic.operation == "union":
            rest = Bounds(goal.low & ~first.high, goal.high)
        else:
            rest = Bounds(goal.low, goal.high | rule.arguments[0].space.everything & ~first.low)
        return [first if first.is_known else rest, rest]

    def _with_siblings(
        self, context: HoleContext[Goals], arguments: list[Bounds]
    ) -> Iterator[Goals]:
        """The hole's goals, for each choice of the other arguments within their bounds."""
        parent, rule, shape, hole, _, siblings = context
        position = next((x for x in range(len(shape)) if x != hole and x not in siblings), None)
        if position is None:
            yield Goals(rule.arguments[hole], shape[hole], arguments[hole], False, context)
            return
        choices, rows = self._choices(rule, position, shape[position])
        self._spend_on_matching(len(context.origins), rows)
        for indices, places in matches(arguments[position], rows, batch_size(rule)):
            self._spend(rule, len(indices))
            chosen = context.at(indices)
            chosen.siblings[position] = choices[places]
            given = [each.at(indices) for each in arguments]
            given[position] = known(rows.take(places, axis=0))
            narrowed = self._narrowed(rule, given, parent.bounds.at(chosen.origins))
            if isinstance(rule, JoinRule):
                yield from self._with_siblings(chosen, narrowed)
            elif len(alive := consistent(narrowed)):
                yield from self._with_siblings(chosen.at(alive), [x.at(alive) for x in narrowed])

    def _choices(self, rule: Branch, position: int, size: int) -> tuple[Indices, Rows]:
        """If they are too many, one form may yet be found elsewhere. But "none" is then unknown."""
        category = rule.arguments[position]
        try:
            rows = self.bank.rows(category, size)
        except TooManyValuesError as error:
            if self._is_exhaustive:
                raise
            self._unexplored = error
            return np.empty(0, np.intp), category.space.everything[:0]
        if self._is_exhaustive or not isinstance(rule, JoinRule):
            return np.arange(len(rows)), rows
        choices = self.bank.choices(rule, position, size)
        return choices, rows.take(choices, axis=0)

    def _sorted_out(self, goals: Goals) -> Iterator[Goals]:
        """The goals that are sufficient, and those that are not but may be met."""
        assert goals.context
        parent, rule = goals.context.parent, goals.context.rule
        if isinstance(rule, Inclusion) or (isinstance(rule, JoinRule) and parent.is_sufficient):
            yield replace(goals, is_sufficient=parent.is_sufficient)
            return
        self._spend_on_lifting(goals, len(goals))
        surely, maybe = would_do(self.bank, goals, np.arange(len(goals)), goals.bounds)
        if surely.any():
            yield replace(goals.at(np.flatnonzero(surely)), is_sufficient=True)
        if (maybe & ~surely).any():
            yield goals.at(np.flatnonzero(maybe & ~surely))

    def _pruned(self, goals: Goals, dominance: Dominance) -> Goals:
        assert goals.context
        parent, rule, _, _, origins, siblings = goals.context
        if not (self._is_least and goals.is_sufficient) or isinstance(rule, Inclusion):
            return goals
        if isinstance(rule, JoinRule) and rule.is_plain and parent.is_sufficient:
            before, after = parent.bounds.at(origins), goals.bounds
            does_nothing = is_empty(before.low ^ after.low | before.high ^ after.high)
            goals = goals.at(np.flatnonzero(~does_nothing))
        is_last = self.bank.has(goals.category, goals.size) or not siblings
        return dominance.undominated(goals, keep_ties=self._is_exhaustive, is_last=is_last)

    def _looked_up(self, goals: Goals, rows: Rows, leaves: Leaves | None = None) -> Iterator[Hits]:
        self._spend_on_matching(len(goals), rows)
        most = _MOST_HITS if goals.is_sufficient else _most_lifted(goals)
        for indices, places in matches(goals.bounds, rows, most):
            values = rows.take(places, axis=0)
            if not goals.is_sufficient:
                self._spend_on_lifting(goals, len(indices))
                met = would_do(self.bank, goals, indices, known(values)).surely
                indices, places, values = indices[met], places[met], values[met]
            if len(indices):
                yield Hits(goals, indices, places, values, leaves)

    def _spend(self, rule: Branch, count: int) -> None:
        check_clock()
        self.work += self._price(rule, count)

    def _price(self, rule: Branch, count: int) -> int:
        calls = 1 if isinstance(rule, Inclusion | JoinRule) else 5
        return calls * CALL_WORK + 2 * count * row_work(rule)

    def _spend_on_matching(self, goals: int, rows: Rows) -> None:
        self.work += CALL_WORK + (goals + len(rows) // 16) * (3 + rows.shape[1])

    def _spend_on_lifting(self, goals: Goals, count: int) -> None:
        check_clock()
        for rule in _rules_above(goals):
            self.work += CALL_WORK + count * row_work(rule)


def _rules_above(goals: Goals) -> Iterator[Branch]:
    """Those that a value is carried through, up to a sufficient goal."""
    while goals.context and not goals.is_sufficient:
        yield goals.context.rule
        goals = goals.context.parent


def _most_lifted(goals: Goals) -> int:
    return min(map(batch_size, _rules_above(goals)))
