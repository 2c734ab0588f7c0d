"""The shortest forms that refer: running an engine, and keeping the best answer so far."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.shortest import naming
from refasp.questions.shortest.naming import Obstacle
from refasp.questions.shortest.workload import is_small
from refasp.readings.evaluator.membership import Membership
from refasp.support import jobs, notebook
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_COMPLEXITY, SEARCH_SECONDS
from refasp.support.progress import note

if TYPE_CHECKING:
    from refasp.readings.values.shortest import ValueSearch

ENGINES = ("models", "forest", "wide")
# The wide engine's work after which it builds a first form.
_PATIENT_WORK = 3 * 10**6
# The least time between two notes of how far it is.
_QUIET_SECONDS = 1.0


@dataclass(frozen=True)
class ShortestForms:
    """What a search for the shortest forms found. Iterate over it for the forms.

    Attributes
    ----------
    forms : tuple of Form
        They all refer. There are none if the target cannot be named, or not within the bound.
    lower_bound : int
        No form of a lower complexity refers.
    engine : str
        The engine that searched.
    obstacle : Obstacle or None
        The reason, if it was proved that no form of any complexity refers.
    stopped : str or None
        The limit that cut the search short, if one did. The form is then the best so far, and
        a list of all shortest forms is incomplete.
    uncertified : str or None
        Why no certificate was written, if one was asked for.
    """

    forms: tuple[Form, ...] = ()
    lower_bound: int = 1
    engine: str = "wide"
    obstacle: Obstacle | None = None
    stopped: str | None = None
    uncertified: str | None = None

    def __iter__(self) -> Iterator[Form]:
        return iter(self.forms)

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def complexity(self) -> int | None:
        """That of the forms, if there are any."""
        return self.forms[0].complexity if self.forms else None

    @property
    def minimal(self) -> bool:
        """Whether there are forms, and no shorter one refers."""
        return self.complexity == self.lower_bound

    def _repr_html_(self) -> str:
        caption = "" if self.minimal else f"no form below complexity {self.lower_bound} refers"
        notes = [str(self.obstacle or caption), self.stopped and f"stopped: {self.stopped}"]
        rows = ((form.complexity, str(form)) for form in self)
        return notebook.html_table(("complexity", "form"), rows, "; ".join(filter(None, notes)))


def shortest(
    problem: Problem,
    *,
    all_forms: bool = False,
    bound: int | None = None,
    engine: str | None = None,
    seconds: float = SEARCH_SECONDS,
) -> ShortestForms:
    """At a limit, the best form so far. If there is none yet, LimitError."""
    engine = engine or "wide"
    if engine not in ENGINES:
        raise InputError(f"there is no engine {engine!r}", f"choose {' or '.join(ENGINES)}")
    job = partial(answers, problem, all_forms, bound, engine)
    best = ShortestForms(engine=engine)
    try:
        for best in jobs.stream(job, seconds, in_process=engine == "wide" and is_small(problem)):  # noqa: B007
            pass
    except LimitError as error:
        if best.obstacle or (best.minimal and not all_forms):
            return best
        if best.forms:
            return replace(best, stopped=limit_text(error))
        error.cause += f", and no form below complexity {best.lower_bound} refers"
        raise
    return best


def answers(
    problem: Problem, all_forms: bool, bound: int | None, engine: str
) -> Iterator[ShortestForms]:
    """Better and better answers, with no time limit. The last is final."""
    search = _ShortestSearch(problem, all_forms, bound, engine)
    for best in search.answers():
        yield best
    if best.obstacle:
        yield replace(best, obstacle=naming.with_remark(best.obstacle, problem))


class _ShortestSearch:
    """Raises the complexity until an engine finds a form, which the evaluator then checks."""

    def __init__(self, problem: Problem, all_forms: bool, bound: int | None, engine: str) -> None:
        self._problem = problem
        self._all_forms = all_forms
        self._bound = bound
        self._best = ShortestForms(engine=engine)
        self._partitions = classes_by_arity(problem)

    def answers(self) -> Iterator[ShortestForms]:
        if found := naming.twins(self._problem, self._partitions):
            yield replace(self._best, obstacle=found)
        elif self._best.engine == "wide":
            yield from self._by_values()
        else:
            yield from self._by_listing()

    def _by_listing(self) -> Iterator[ShortestForms]:
        """clingo's engines list Z, one complexity after another."""
        from refasp.questions.listing.engines import Enumerator

        if found := self._simulated or self._exhausted():
            yield replace(self._best, obstacle=found)
            return
        enumerator = Enumerator(
            self._problem, self._best.engine, bound=self._bound or MAX_COMPLEXITY
        )
        for complexity in self._complexities():
            forms = enumerator.forms(complexity)
            if form := next(forms, None):
                yield self._with_forms([form])
                if self._all_forms:
                    yield self._with_forms(sorted([form, *forms]))
                return
            yield self._with_none_of(complexity)

    def _exhausted(self) -> Obstacle | None:
        """The obstacle, if the values of all forms can be listed and none fits."""
        with suppress(LimitError):
            if not naming.can_name(self._problem, self._partitions):
                return Obstacle(without=self._problem.without)
        return None

    def _by_values(self) -> Iterator[ShortestForms]:
        from refasp.readings.values.shortest import ValueSearch

        search = ValueSearch(self._problem, self._partitions)
        try:
            yield from self._ascending(search)
        except jobs.DeadlineError:
            raise
        except LimitError:
            yield self._looked_ahead(search, is_searching=False)
            if not self._best.obstacle:
                raise
        if self._best.minimal and self._all_forms:
            yield self._with_forms(search.every(self._best.lower_bound))

    def _ascending(self, search: ValueSearch) -> Iterator[ShortestForms]:
        quiet_until = time.monotonic() + _QUIET_SECONDS
        for complexity in self._complexities():
            if form := search.one(complexity):
                yield self._with_forms([form])
                return
            yield self._with_none_of(complexity)
            if self._best.minimal or complexity == self._bound:
                return
            if time.monotonic() > quiet_until:
                quiet_until = time.monotonic() + _QUIET_SECONDS
                note(f"no form up to complexity {complexity} refers")
            yield self._looked_ahead(search, is_searching=True)
            if self._best.minimal or self._best.obstacle:
                return

    def _looked_ahead(self, search: ValueSearch, *, is_searching: bool) -> ShortestForms:
        """With some form of any complexity, or a proof that there is none, if either is quick."""
        is_slow = search.work > _PATIENT_WORK or not is_searching
        if is_slow and (form := search.some_form(is_searching=is_searching)):
            is_too_long = self._bound is not None and form.complexity > self._bound
            return self._best if is_too_long or self._best.minimal else self._with_forms([form])
        if search.can_name() is False:
            found = self._simulated or Obstacle(without=self._problem.without)
            self._best = replace(self._best, obstacle=found)
        elif is_slow:
            self._best = replace(self._best, obstacle=self._simulated)
        return self._best

    def _complexities(self) -> Iterator[int]:
        yield from range(1, (self._bound or MAX_COMPLEXITY) + 1)
        if self._bound is None:
            cause = f"the answer is unknown: the search stops at complexity {MAX_COMPLEXITY}"
            raise LimitError(cause)

    def _with_none_of(self, complexity: int) -> ShortestForms:
        self._best = replace(self._best, lower_bound=complexity + 1)
        return self._best

    def _with_forms(self, forms: Sequence[Form]) -> ShortestForms:
        for form in forms:
            jobs.check_clock()
            if form not in self._z:
                engine = self._best.engine
                raise AssertionError(f"the {engine} engine gave {form}, which does not refer")
        self._best = replace(self._best, forms=tuple(forms))
        return self._best

    @cached_property
    def _z(self) -> Membership:
        return Membership(self._problem)

    @cached_property
    def _simulated(self) -> Obstacle | None:
        return naming.simulated(self._problem)


def limit_text(error: LimitError) -> str:
    """Why a search stopped, to go beside the part of the answer that it had."""
    cause = error.cause.removeprefix("the answer is unknown: ")
    return f"{cause}; {error.remedy}" if error.remedy else cause
