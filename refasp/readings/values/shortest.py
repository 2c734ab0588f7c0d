"""Shortest forms by a search over values, in any logic."""

from functools import cached_property
from math import inf

from refasp.core.forest.graph import Partitions
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.readings.values.bank import Bank
from refasp.readings.values.compiled import compiled
from refasp.readings.values.form_values import FormValues
from refasp.readings.values.goals import Goals, consistent
from refasp.readings.values.matching import matches
from refasp.readings.values.nouns import with_nouns
from refasp.readings.values.rows import Rows
from refasp.readings.values.samples import SampledProblem, can_sample
from refasp.readings.values.search import GoalSearch

# The levels of the bank that a first form is built from, if they are cheap.
_FIRST_LEVELS = 4
_FIRST_WORK = 3 * 10**7
# A later one draws on more of the bank, as far as that takes a small share of the work.
_WORK_PER_WORD = 100
_MOST_WORDS = 2**21


class ValueSearch:
    """It must be asked for a complexity only when no form of a lower one refers."""

    def __init__(
        self,
        problem: Problem,
        partitions: Partitions,
        most_work: int | None = None,
    ) -> None:
        self.logic = compiled(problem, partitions)
        world, self._grammar, self._omissions = self.logic
        self._bank = Bank()
        self._search = GoalSearch(self._bank)
        self._search.most_work = most_work
        self._sampling_work = 0
        self._least_on_sample = 1
        self._goal = world.goal()
        self._is_consistent = bool(len(consistent([self._goal])))
        is_sampled = self._is_consistent and can_sample(self._grammar)
        self._sample = SampledProblem(self._grammar, self._goal) if is_sampled else None
        self._constructed: Form | None = None
        self._is_constructed = False
        self._too_little = 0.0
        self._covered: Form | None = None
        self._covered_at = 0

    @property
    def work(self) -> int:
        return self._search.work + self._bank.work + self._sampling_work

    def limit_work(self, most_work: float) -> None:
        """Past this much work in all, a search raises LimitError. It may then be asked again."""
        self._search.most_work = most_work

    def one(self, complexity: int) -> Form | None:
        form = self._one(complexity)
        if form is None:
            self.logic.check_omissions(complexity)
            return None
        return with_nouns(form, self._grammar.root, self._values, self._refers)

    def _one(self, complexity: int) -> Form | None:
        self._keep_sample_for(complexity)
        while self._sample:
            form = self._on_sample(self._sample, complexity)
            if form is None:
                self._least_on_sample = complexity + 1
                return None
            mistakes = self._mistakes(form)
            if mistakes is None:  # it is infelicitous, which no sample would show
                self._sample = None
            elif mistakes.any():
                self._sample = self._sample.with_some_of(mistakes)
            else:
                return form
        return self._search.form(self._goals(complexity)) if self._is_consistent else None

    def every(self, complexity: int) -> list[Form]:
        from refasp.readings.values.derivations import Derivations

        self.logic.check_omissions(complexity)
        if not self._is_consistent:
            return []
        self._keep_sample_for(complexity)
        used = self._sample.search if self._sample else self._search
        search = GoalSearch(used.bank, is_exhaustive=True)
        search.work = used.work
        if not self._sample:
            return sorted(Derivations(search, self._goals(complexity)).forms())
        forms = Derivations(search, self._sample.goals(complexity)).forms()
        return sorted(filter(self._refers, forms))

    def constructed(self, work: float = inf) -> Form | None:
        """A form of any complexity, if `work` will do. None does not mean that there is none."""
        from refasp.readings.values.construction import OverBudgetError, constructed

        if self._is_constructed or work < 2 * self._too_little:
            return self._constructed
        for sort in self._grammar.sorts.values():
            if sort in self._grammar.categories:
                self._bank.rows(sort, 1)
                self._bank.affords(sort, _FIRST_LEVELS, self._search.allowance)
        self._covered_at = self.work
        try:
            self._constructed = constructed(self._grammar, self._bank, self._goal, work)
        except OverBudgetError:
            self._too_little = work
        else:
            self._is_constructed = True
        return self._constructed

    def some_form(self, *, is_searching: bool = False) -> Form | None:
        """That form, or a shorter one that the bank gives as it grows.

        While the search goes on, this takes only a share of the work, so as not to hold it up.
        """
        from refasp.readings.values.construction import covered

        budget = _FIRST_WORK + self.work if is_searching else inf
        forms = [self.constructed(budget), self._covered]
        if self.work >= 2 * self._covered_at:
            words = min(self.work // _WORK_PER_WORD, _MOST_WORDS)
            forms.append(covered(self._grammar, self._bank, self._goal, words))
            self._covered_at = self.work
        self._covered = min(filter(None, forms), default=None)
        return self._covered

    def can_name(self, work: int | None = None) -> bool | None:
        """Whether any form refers, by the values of all forms. None if they take more `work`."""
        bank, root = self._bank, self._grammar.root
        is_closed = bank.close(root, work or 2 * self._search.allowance)
        if self._is_consistent and any(matches(self._goal, bank.levels(root).values.rows, 1)):
            return True
        return False if is_closed and not self._omissions else None

    def _keep_sample_for(self, complexity: int) -> None:
        """The search on a sample assumes that no smaller form fits the sample itself."""
        if complexity > self._least_on_sample:
            self._sample = None

    def _on_sample(self, sample: SampledProblem, complexity: int) -> Form | None:
        search = sample.search
        before, most = search.work + search.bank.work, self._search.most_work
        search.most_work = most and search.work + max(1, most - self._sampling_work)
        form = search.form(sample.goals(complexity))
        self._sampling_work += search.work + search.bank.work - before
        return form

    @cached_property
    def _values(self) -> FormValues:
        return FormValues(self._grammar)

    def _refers(self, form: Form) -> bool:
        mistakes = self._mistakes(form)
        return mistakes is not None and not mistakes.any()

    def _mistakes(self, form: Form) -> Rows | None:
        """The classes that the form gets wrong, or None if it is infelicitous."""
        value = self._values.value(form, self._grammar.root)
        return None if value is None else self._goal.low & ~value | value & ~self._goal.high

    def _goals(self, complexity: int) -> Goals:
        return Goals(self._grammar.root, complexity, self._goal)
