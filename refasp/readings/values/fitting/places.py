"""The places in a form, and the errors that the form would make with another value at each."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form, made
from refasp.core.logic.syntax import Variadic
from refasp.readings.values import rules
from refasp.readings.values.fitting.labels import ClassLabels, Scores
from refasp.readings.values.form_values import FormValues, applied
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.rows import Flags, Rows
from refasp.readings.values.rules import Application, FormCategory
from refasp.readings.values.work import CALL_WORK, batch_size, row_work

_REMEMBERED_BITS = 2**27


class _Step(NamedTuple):
    """From one child of a form up to that form."""

    form: Form
    sort: FormCategory
    position: int


class SubformPlace(NamedTuple):
    """A subform, with its value as a `row`. `rebuilt` puts another subform there.

    A value is carried up through the `steps`, innermost first, as far as the last operator that
    is not pointwise. The errors are then `base`, plus the `costs` of the classes that it has.
    """

    form: Form
    sort: FormCategory
    row: Rows
    rebuilt: Callable[[Form], Form]
    steps: tuple[_Step, ...]
    base: float
    costs: Scores


class SubformPlaces:
    """Conditions are ignored here, so a form that is made from these scores must be evaluated."""

    def __init__(self, grammar: ShortestRules, labels: ClassLabels) -> None:
        self.work = 0
        self._root = grammar.root
        self._labels = labels
        self._values = FormValues(grammar)
        self.value = self._values.value
        self._carried_pools: dict[object, Flags] = {}
        self._remembered = 0

    def of(self, form: Form) -> Iterator[SubformPlace]:
        """The form must have a value."""
        labels, row = self._labels, self._row(form, self._root)
        places = [
            SubformPlace(form, self._root, row, lambda whole: whole, (), labels.base, labels.costs)
        ]
        for place in places:
            yield place
            places += (self._below(place, at) for at in range(len(place.form.children)))

    def parts(self, place: SubformPlace) -> Iterator[tuple[Form, int]]:
        """What the subform can be cut down to, and the errors that the whole then makes."""
        form, node = place.form, self._values.node(place.form, place.sort)
        parts = list(form.children)
        if isinstance(node.declaration, Variadic) and len(parts) > 2:
            parts = [made(node.declaration, parts[:n] + parts[n + 1 :]) for n in range(len(parts))]
        self.work += CALL_WORK * len(parts)
        rows = {x: row for x in parts if (row := self.value(x, place.sort)) is not None}
        if rows:
            flags = self._carried(place, np.concatenate([*rows.values()]))
            yield from zip(rows, map(int, place.base + flags @ place.costs), strict=True)

    def carried_scores(self, place: SubformPlace, pool: Callable[[], Rows]) -> Scores:
        """The errors with each value of the pool in place of the subform, conjoined, disjoined.

        Many forms in a beam share a subform such as ∃R.C, so what comes of it is remembered.
        """
        if place.steps not in self._carried_pools:
            if self._remembered > _REMEMBERED_BITS:
                self._carried_pools, self._remembered = {}, 0
            rows = pool()
            flags = self._carried(place, np.concatenate([rows, rows & place.row, rows | place.row]))
            self._carried_pools[place.steps] = flags
            self._remembered += flags.size
        return np.reshape(place.base + self._carried_pools[place.steps] @ place.costs, (3, -1))

    def _below(self, place: SubformPlace, position: int) -> SubformPlace:
        self.work += CALL_WORK
        form, node = place.form, self._values.node(place.form, place.sort)
        child, sort = form.children[position], self._values.child_sorts(node, form)[position]
        step = _Step(form, place.sort, position)
        below = place._replace(form=child, sort=sort, row=self._row(child, sort))
        below = below._replace(rebuilt=partial(self._rebuilt, place.rebuilt, step))
        if place.steps or (
            isinstance(node.rule, Application) and not rules.is_pointwise(node.rule)
        ):
            return below._replace(steps=(step, *place.steps))
        everything = sort.space.everything
        empty, full = self._labels.bits(
            self._up(step, np.concatenate([everything & 0, everything]))
        )
        return below._replace(
            base=place.base + empty @ place.costs, costs=place.costs * (full - empty)
        )

    def _rebuilt(self, above: Callable[[Form], Form], step: _Step, child: Form) -> Form:
        children = list(step.form.children)
        children[step.position] = child
        declaration = self._values.node(step.form, step.sort).declaration
        return above(made(declaration, children, step.form.label))

    def _carried(self, place: SubformPlace, rows: Rows) -> Flags:
        for step in place.steps:
            rows = self._up(step, rows)
        return self._labels.flags(rows)

    def _up(self, step: _Step, rows: Rows) -> Rows:
        node = self._values.node(step.form, step.sort)
        children = list(
            map(self._row, step.form.children, self._values.child_sorts(node, step.form))
        )
        work, most = rows.shape[1], len(rows) + 1
        if isinstance(node.rule, Application):
            work, most = row_work(node.rule), batch_size(node.rule)
        self.work += CALL_WORK + len(rows) * work
        results = []
        for start in range(0, max(1, len(rows)), most):
            children[step.position] = rows[start : start + most]
            results.append(applied(node, children)[0])
        return np.concatenate(results)

    def _row(self, form: Form, sort: FormCategory) -> Rows:
        row = self.value(form, sort)
        assert row is not None
        return row
