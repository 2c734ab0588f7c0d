"""Short forms that refer, for when the search for a shortest will not finish.

One way is the beam, which seeks a form with no errors and then cuts it down. The other is the
exact search in the logic's *conjunctive fragment*, which has no negation and no disjunction and
so far fewer values: that of `alc` is `el`.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import inf

from refasp.core.forest.graph import Partitions
from refasp.core.logic.forms import Form
from refasp.readings.values.bank import Bank
from refasp.readings.values.compiled import CompiledLogic
from refasp.readings.values.fitting.beam import FormBeam
from refasp.readings.values.fitting.labels import ClassLabels
from refasp.readings.values.gate_properties import has_negation
from refasp.readings.values.rules import Application
from refasp.readings.values.shortest import ValueSearch
from refasp.support.errors import LimitError
from refasp.support.jobs import check_clock
from refasp.support.limits import MAX_COMPLEXITY


class Shortening:
    """Each way goes on from where it stopped, until its work in all is what it is given."""

    def __init__(self, logic: CompiledLogic, partitions: Partitions, bound: int | None) -> None:
        self._logic = logic
        self._partitions = partitions
        self._bound = bound
        domain = logic.world.problem.domain
        labels = ClassLabels.of(logic.world.root_space, domain.target, logic.world.distractors())
        self._beam = FormBeam(
            logic.grammar, Bank(), labels.balanced() or labels, bound or inf, enough=0
        )
        self._steps = self._beam.steps()
        # No form of the fragment refers below this.
        self._fragment_least = 1

    @property
    def best(self) -> Form | None:
        return next((form for form, errors in self._beam.front() if not errors), None)

    def offer(self, form: Form) -> None:
        self._beam.offer(form)

    def by_beam(self, work: float, least: int) -> None:
        """It stops early at a form of the `least` complexity that is still possible."""
        with suppress(StopIteration):
            while self._beam.work < work and not (self.best and self.best.complexity <= least):
                next(self._steps)

    def by_fragment(self, work: float) -> None:
        search = self._fragment
        if search is None:
            return
        last = self.best.complexity - 1 if self.best else self._bound or MAX_COMPLEXITY
        search.limit_work(work)
        with suppress(LimitError):
            while self._fragment_least <= last:
                if form := search.one(self._fragment_least):
                    self.offer(form)
                    return
                self._fragment_least += 1
        check_clock()

    @cached_property
    def _fragment(self) -> ValueSearch | None:
        """None if the logic is its own conjunctive fragment."""
        grammar, problem = self._logic.grammar, self._logic.world.problem
        names = {each.name for each in grammar.variadics if each.operation == "union"}
        for rule in (rule for each in grammar.categories for rule in each.rules):
            if isinstance(rule, Application) and has_negation(rule.operation.value):
                names.update(head.declaration.name for head in rule.heads)
        if not names:
            return None
        return ValueSearch(replace(problem, without=problem.without | names), self._partitions)
