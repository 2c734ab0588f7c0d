"""The search from the goal, when some errors are allowed.

A goal says which classes are wanted and which unwanted, and how many errors the form around it
has already made for good. Under ∧ those are a sibling's false negatives, and under ∨ its false
positives. Any pointwise operator is treated alike, by applying it to the empty set and to
everything. A goal that has spent more than is allowed is dropped.

Under any other operator, such as ∃R, a value's errors are known only once it has been carried up
through the *frames* around it. A frame is dropped if its bounds already make too many errors.

The search assumes that no smaller form has few enough errors.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values import rules
from refasp.readings.values.bank import Bank
from refasp.readings.values.fitting.frames import (
    Frames,
    carried,
    carrying_work,
    enclosed,
    most_carried,
)
from refasp.readings.values.fitting.labels import ClassLabels, Scores
from refasp.readings.values.goals import HoleContext
from refasp.readings.values.row_sets import distinct
from refasp.readings.values.rows import Bounds, Flags, Indices, Rows, batches, known, packed
from refasp.readings.values.rules import Application, Branch, FormCategory, JoinRule, Leaves
from refasp.readings.values.work import CALL_WORK, batch_size
from refasp.support.jobs import check_clock

# The work that the bank may take before any search, and its share of the search's work after.
FREE_WORK = 10**6
BANK_SHARE = 0.15
# Goals go further down, where more are dropped, unless the values or the pairs are this few.
FEW_VALUES = 2**12
FEW_PAIRS = 2**20
# The entries of one matrix of goals or of scores.
_BLOCK = 2**19
_MOST_GOALS = 2**22
_MOST_CHECKED = 2**10

# It gives a form for the value that has this index in its batch.
_FormAt: TypeAlias = Callable[[int], Form]


class Scored(NamedTuple):
    form: Form
    errors: int


class LenientGoals(NamedTuple):
    """For each goal, the `signs` of the labels' costs that still apply: 1, -1 if swapped, or 0.

    They are *sufficient* if no condition lies above them, so that only the errors matter.
    """

    signs: Scores
    spent: Scores
    frames: Frames | None = None
    is_sufficient: bool = True

    def at(self, indices: Indices) -> "LenientGoals":
        frames = self.frames and self.frames.at(indices)
        return LenientGoals(self.signs[indices], self.spent[indices], frames, self.is_sufficient)


class LenientSearch:
    """It seeks forms that make at most the `allowed` errors, which fall as it finds them."""

    def __init__(self, bank: Bank, labels: ClassLabels) -> None:
        self.allowed = labels.count
        self.work = 0
        self._bank = bank
        self._banked_before = bank.work
        self._labels = labels
        self._level_bits = cache(lambda *level: labels.bits(bank.rows(*level)))

    @property
    def allowance(self) -> int:
        return self._banked_before + FREE_WORK + int(BANK_SHARE * self.work)

    def improvements(self, root: FormCategory, size: int) -> Iterator[Scored | None]:
        """Forms with fewer and fewer errors, and None after each step that finds none."""
        labels = self._labels
        signs, spent = np.ones((1, labels.width), np.int8), np.full(1, labels.floor)
        return self._search(root, size, LenientGoals(signs, spent), None)

    def _search(
        self, category: FormCategory, size: int, goals: LenientGoals, frames: Frames | None
    ) -> Iterator[Scored | None]:
        """The frames, if there are any, lie between the hole and every one of the goals."""
        if self._is_looked_up(category, size, goals, frames):
            rows, form_at = (
                self._bank.rows(category, size),
                partial(self._bank.form, category, size),
            )
            is_small = not frames and len(rows) <= FEW_VALUES
            bits = self._level_bits(category, size) if is_small else None
            yield from self._looked_up(goals, frames, rows, form_at, bits)
            return
        for rule in category.rules:
            if not isinstance(rule, Leaves):
                yield from self._through(rule, size, goals, frames)
            elif rule.cost == size:
                yield from self._looked_up(goals, frames, rule.rows, partial(_leaf, rule))

    def _is_looked_up(
        self, category: FormCategory, size: int, goals: LenientGoals, frames: Frames | None
    ) -> bool:
        if not self._bank.affords(category, size, self.allowance):
            return False
        count = len(self._bank.rows(category, size))
        return bool(frames) or count <= FEW_VALUES or count * len(goals.spent) <= FEW_PAIRS

    # ---- Going down ----

    def _through(
        self, rule: Branch, size: int, goals: LenientGoals, frames: Frames | None
    ) -> Iterator[Scored | None]:
        above = frames or goals.frames
        for shape in rules.ascending_shapes(rule, size, above and (above.rule, above.shape)):
            hole = rules.hole(shape)
            category = rule.arguments[hole]
            for choices in self._siblings(rule, shape, hole, goals, frames):
                if frames or not _is_bitwise(rule):
                    for kept, inner in self._framed(goals, frames, choices):
                        yield from self._search(category, shape[hole], kept, inner)
                else:
                    for subgoals in self._subgoals(goals, choices):
                        yield from self._search(category, shape[hole], subgoals, None)
                yield None

    def _siblings(
        self,
        rule: Branch,
        shape: rules.Shape,
        hole: int,
        goals: LenientGoals,
        frames: Frames | None,
    ) -> Iterator[Frames]:
        """Every choice from the bank of the arguments beside the hole, in batches."""
        places = [position for position in range(len(shape)) if position != hole]
        options = [self._bank.choices(rule, position, shape[position]) for position in places]
        most = min(batch_size(rule), 1 + _BLOCK // max(len(goals.spent), self._labels.width))
        for numbers in batches(prod(map(len, options)), most):
            chosen = np.unravel_index(numbers, [*map(len, options), 1])
            siblings = {x: each[at] for x, each, at in zip(places, options, chosen, strict=False)}
            yield HoleContext(frames, rule, shape, hole, np.zeros_like(numbers), siblings)

    def _subgoals(self, goals: LenientGoals, choices: Frames) -> Iterator[LenientGoals]:
        """Each goal with each choice of siblings, where that leaves errors to spare."""
        rule, labels = choices.rule, self._labels
        empty, full = (labels.flags(self._filled(choices, x)) for x in _anything(choices))
        least = self._least_errors(goals, empty & full, empty | full)
        parents, chosen = np.nonzero(least <= self.allowed)
        order = least[parents, chosen].argsort(kind="stable")
        slopes = full.view(np.int8) - empty.view(np.int8)
        is_sufficient = goals.is_sufficient and not rules.has_condition(rule)
        for some in batches(len(order), 1 + _MOST_GOALS // max(1, labels.width)):
            parent, choice = parents[order[some]], chosen[order[some]]
            signs = goals.signs[parent] * slopes[choice]
            frames = choices.at(choice)._replace(parent=goals.frames, origins=parent)
            subgoals = LenientGoals(signs, least[parent, choice], frames, is_sufficient)
            self._spend(len(some) * (8 + labels.width // 16))
            if is_sufficient and len(some) > 1:
                subgoals = subgoals.at(self._worth_trying(rule, goals.signs[parent], signs))
            if len(subgoals.spent):
                yield subgoals

    def _worth_trying(self, rule: Branch, before: Scores, after: Scores) -> Indices:
        """Of equal goals, the first has spent least. A sibling that mends nothing could go."""
        kept = distinct(np.hstack([packed(after > 0), packed(after < 0)]))
        if isinstance(rule, JoinRule) and rule.is_plain:
            settled = (before[kept] - after[kept]) * np.sign(self._labels.costs).astype(np.int8)
            mends = settled < 0 if rule.variadic.operation == "union" else settled > 0
            kept = kept[mends.any(axis=1)]
        return kept

    def _filled(self, choices: Frames, filling: Rows) -> Rows:
        self._spend(carrying_work(choices, len(filling)))
        values, _ = rules.applied(choices.rule, choices.operands(self._bank, known(filling)))
        return values.low

    def _framed(
        self, goals: LenientGoals, frames: Frames | None, choices: Frames
    ) -> Iterator[tuple[LenientGoals, Frames]]:
        """Each frame with each choice of siblings in it, and the goals that those may yet meet."""
        count = len(choices.origins)
        total = count * (len(frames.origins) if frames else 1)
        for numbers in batches(total, self._most_carried(choices, goals)):
            inner = choices.at(numbers % count)._replace(origins=numbers // count)
            self._spend(2 * carrying_work(inner, len(numbers)))
            bounds, may_be_felicitous = carried(self._bank, inner, _anything(inner))
            least = self._least_errors(goals, *map(self._labels.flags, bounds))
            is_open = (least <= self.allowed) & may_be_felicitous
            if is_open.any():
                kept = np.flatnonzero(is_open.any(axis=1))
                yield goals.at(kept), inner.at(np.flatnonzero(is_open.any(axis=0)))

    def _least_errors(self, goals: LenientGoals, low: Flags, high: Flags) -> Scores:
        """For each goal and each pair of bounds, the fewest errors of a value between them."""
        self._spend(2 * self._labels.scoring_work(len(goals.spent), len(low)))
        costs = goals.signs * self._labels.costs
        unwanted, wanted = np.maximum(costs, 0), np.maximum(-costs, 0)
        surely_wrong = unwanted @ low.T.astype(costs.dtype) + wanted @ (~high).T.astype(costs.dtype)
        return np.asarray(goals.spent[:, None] + surely_wrong)

    # ---- Looking up ----

    def _looked_up(
        self,
        goals: LenientGoals,
        frames: Frames | None,
        rows: Rows,
        form_at: _FormAt,
        bits: Scores | None = None,
    ) -> Iterator[Scored | None]:
        """`bits` are those of the rows, if they are at hand."""
        if frames is None:
            yield from self._met(goals, rows, form_at, bits)
            return
        for numbers in batches(len(frames.origins) * len(rows), self._most_carried(frames, goals)):
            around, places = frames.at(numbers // len(rows)), numbers % len(rows)
            self._spend(carrying_work(around, len(numbers)))
            (values, _), is_felicitous = carried(self._bank, around, known(rows[places]))
            kept = np.flatnonzero(is_felicitous)
            framed = partial(self._framed_form, around.at(kept), rows, places[kept], form_at)
            yield from self._met(goals, values[kept], framed)

    def _framed_form(
        self, frames: Frames, rows: Rows, places: Indices, form_at: _FormAt, index: int
    ) -> Form:
        place = places[index]
        return enclosed(self._bank, frames, index, rows[[place]], form_at(place))

    def _met(
        self, goals: LenientGoals, rows: Rows, form_at: _FormAt, bits: Scores | None = None
    ) -> Iterator[Scored | None]:
        labels = self._labels
        costs = goals.signs * labels.costs
        # The errors of the empty set, under each goal.
        bases = goals.spent - np.minimum(costs, 0).sum(axis=1)
        step = max(1, min(FEW_VALUES, 4 * _BLOCK // max(1, labels.width)))
        for start in range(0, len(rows), step):
            piece = slice(start, start + step)
            values = labels.bits(rows[piece]) if bits is None else bits[piece]
            for some in batches(len(bases), 1 + _BLOCK // len(values)):
                self._spend(labels.scoring_work(len(some), len(values)))
                added = costs[some] @ values.T
                found = None
                if (bases[some] + added.min(axis=1)).min() <= self.allowed:
                    errors = bases[some, None] + added
                    found = self._best(goals.at(some), rows, start, errors, form_at)
                yield found

    def _best(
        self, goals: LenientGoals, rows: Rows, start: int, errors: Scores, form_at: _FormAt
    ) -> Scored | None:
        """The felicitous form with the fewest `errors`. Those are for the rows from `start`."""
        indices, places = np.nonzero(errors <= self.allowed)
        order = errors[indices, places].argsort(kind="stable")
        for some in batches(len(order), _MOST_CHECKED):
            pairs = order[some]
            if goals.frames and not goals.is_sufficient:
                frames = goals.frames.at(indices[pairs])
                self._spend(carrying_work(frames, len(pairs)))
                pairs = pairs[carried(self._bank, frames, known(rows[start + places[pairs]]))[1]]
            if len(pairs):
                index, place = indices[pairs[0]], places[pairs[0]]
                subform, row = form_at(start + place), rows[[start + place]]
                self.allowed = int(errors[index, place]) - 1
                form = enclosed(self._bank, goals.frames, index, row, subform)
                return Scored(form, self.allowed + 1)
        return None

    def _most_carried(self, frames: Frames, goals: LenientGoals) -> int:
        return min(
            most_carried(frames), 8 * _BLOCK // max(len(goals.spent), self._labels.width, 1) + 1
        )

    def _spend(self, work: int) -> None:
        check_clock()
        self.work += CALL_WORK + work


def _is_bitwise(rule: Branch) -> bool:
    return not isinstance(rule, Application) or rules.is_pointwise(rule)


def _anything(frames: Frames) -> Bounds:
    """For each frame, the bounds on a hole of which nothing is known."""
    everything = frames.rule.arguments[frames.hole].space.everything
    high = everything.repeat(len(frames.origins), axis=0)
    return Bounds(np.zeros_like(high), high)


def _leaf(leaves: Leaves, index: int) -> Form:
    return rules.built(leaves, leaves.heads[index], ())
