"""The fewest errors at each complexity: proved level by level, while a beam looks further."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from math import inf

from refasp.readings.values.bank import Bank, TooManyValuesError
from refasp.readings.values.compiled import CompiledLogic
from refasp.readings.values.fitting.beam import FormBeam
from refasp.readings.values.fitting.labels import ClassLabels
from refasp.readings.values.fitting.search import LenientSearch, Scored
from refasp.readings.values.grammar import DeclarationLimitError
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_COMPLEXITY

# The proof's work before the beam begins, and the beam's work for each unit of the proof's after.
_PATIENT_WORK = 10**6
_BEAM_SHARE = 0.25


class FrontSearch:
    """Seeks the whole front; or with `most_errors`, just a simplest form that has no more.

    Every complexity up to `proved` has been searched, and has its form in `optimal` if it improves
    on the simpler ones. Once the search `is_finished`, no other form within the bound improves on
    them. If it cannot finish, `limit` says why.
    """

    def __init__(
        self,
        logic: CompiledLogic,
        bank: Bank,
        labels: ClassLabels,
        bound: int | None,
        most_errors: int | None = None,
        beam_share: float = _BEAM_SHARE,
    ) -> None:
        self.optimal: list[Scored] = []
        self.proved = 0
        self.is_finished = False
        self.limit: LimitError | None = None
        self._logic = logic
        self._bank = bank
        self._bound = bound
        self._enough = labels.floor if most_errors is None else most_errors
        self._most_errors = labels.count if most_errors is None else most_errors
        self._search = LenientSearch(bank, labels)
        self._beam = FormBeam(logic.grammar, bank, labels, bound or inf, self._enough)
        self._beams = [self._beam]
        if balanced := labels.balanced():
            self._beams.append(
                FormBeam(logic.grammar, bank, balanced, bound or inf, balanced.floor)
            )
        self._beam_share = beam_share
        # The best form that the proof has found at the complexity that it is searching.
        self._pending: list[Scored] = []

    @property
    def work(self) -> int:
        return self._search.work + self._beam_work

    @property
    def _beam_work(self) -> int:
        return sum(each.work for each in self._beams)

    def further(self) -> list[Scored]:
        """Forms that improve on the optimal ones and on each other, with no proof."""
        allowed, found = self._allowed, []
        candidates = (*self._pending, *self._beam.front())
        for each in sorted(candidates, key=lambda each: (each.form.complexity, each.errors)):
            if each.errors <= allowed:
                found.append(each)
                allowed = each.errors - 1
        return found

    def steps(self) -> Iterator[None]:
        """Each step is short. They end when the front is proved, or nothing is left to try."""
        changes = self._changes()
        try:
            for _ in self._proof():
                yield
                with suppress(StopIteration):
                    while self._beam_work < self._beam_share * (self._search.work - _PATIENT_WORK):
                        yield next(changes)
        except (TooManyValuesError, DeclarationLimitError) as error:
            self.limit = error
        if not self.is_finished:
            yield from changes

    def _changes(self) -> Iterator[None]:
        """The beams take turns. What the balanced one finds is then judged by the true labels."""
        offered: set[Scored] = set()
        for _ in zip_longest(*(each.steps() for each in self._beams)):
            for found in (x for each in self._beams[1:] for x in each.front() if x not in offered):
                offered.add(found)
                self._beam.offer(found.form)
            yield

    @property
    def _allowed(self) -> int:
        return self.optimal[-1].errors - 1 if self.optimal else self._most_errors

    def _proof(self) -> Iterator[None]:
        while not self.is_finished:
            if self.proved == MAX_COMPLEXITY:
                self.limit = LimitError(f"the search stops at complexity {MAX_COMPLEXITY}")
                return
            yield from self._level(self.proved + 1)
            is_enough = bool(self.optimal) and self.optimal[-1].errors <= self._enough
            self.is_finished = is_enough or self.proved == self._bound or self._is_exhausted()
            yield

    def _level(self, size: int) -> Iterator[None]:
        search = self._search
        self._pending = [each for each in self.further() if each.form.complexity == size]
        search.allowed = self._pending[0].errors - 1 if self._pending else self._allowed
        if search.allowed >= self._enough:
            for found in search.improvements(self._logic.grammar.root, size):
                if found:
                    self._pending = [found]
                    self._beam.offer(found.form)
                    if found.errors <= self._enough:
                        break
                yield
            else:
                self._logic.check_omissions(size)
        self.optimal += self._pending
        self.proved, self._pending = size, []

    def _is_exhausted(self) -> bool:
        """Whether every value that any form has was among those searched."""
        bank, root = self._bank, self._logic.grammar.root
        is_closed = not self._logic.omissions and bank.close(root, self._search.allowance)
        return is_closed and max(bank.levels(root).ranges, default=0) <= self.proved
