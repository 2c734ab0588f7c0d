"""The shortest forms that refer: choosing an engine, and keeping the best answer so far."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.shortest import naming
from refasp.questions.shortest.naming import Obstacle
from refasp.support import deadline, notebook
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_COMPLEXITY, SEARCH_SECONDS
from refasp.support.progress import note

if TYPE_CHECKING:
    from refasp.readings.values.shortest import ValueSearch

ENGINES = ("models", "forest", "wide")
# clingo grounds every slot for every object and every word, so past these it is not tried.
MAX_NARROW_OBJECTS = 64
MAX_NARROW_FACTS = 1000
# What clingo may spend, in conflicts, before the wide engine takes over.
MAX_CONFLICTS = 4000
# With so few facts, clingo's first levels take a moment, and a child process would add a third
# to it. So they run with no deadline, if that is far off.
_FEW_FACTS = 150
_QUICK_LEVELS = 8
_AMPLE_SECONDS = 5.0
# How far past that point clingo may still find a form, when it need not rule out shorter ones.
_LEVELS_IN_REACH = 3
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
        The engine that had the last word.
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
    engine: str = "models"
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
        rows = ((form.complexity, notebook.text(form)) for form in self)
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
    question = Question(problem.domain, problem.without, problem.logic, all_forms, bound, engine)
    answers, best = question.answers(), ShortestForms()
    if question.starts_quickly and seconds >= _AMPLE_SECONDS:
        for best in answers:
            if best.engine != "models" or best.lower_bound > _QUICK_LEVELS:
                break
        else:
            return best
    try:
        for best in deadline.stream(lambda: answers, seconds):  # noqa: B007
            pass
    except LimitError as error:
        if best.forms:
            is_final = best.minimal and not all_forms
            return best if is_final else replace(best, stopped=_reason(error))
        error.cause += f", and no form below complexity {best.lower_bound} refers"
        raise
    return best


@dataclass(frozen=True)
class Question:
    domain: Domain
    without: frozenset[str] = frozenset()
    logic: Logic = GENX
    all_forms: bool = False
    bound: int | None = None
    engine: str | None = None

    def __post_init__(self) -> None:
        if self.engine not in (None, *ENGINES):
            raise InputError(
                f"there is no engine {self.engine!r}", f"choose {' or '.join(ENGINES)}"
            )

    def answers(self) -> Iterator[ShortestForms]:
        """Better and better answers, with no deadline. The last is final."""
        blocks = classes(Problem(self.domain, self.logic, self.without))
        is_clingo = self.engine != "wide" if self.engine else self.logic == GENX and self._is_narrow
        best = ShortestForms(engine=self.engine or ("models" if is_clingo else "wide"))
        if found := naming.twins(self.domain, blocks, self.without):
            yield replace(best, obstacle=found)
            return
        if not is_clingo:
            if not self.engine and not self._is_narrow:
                note(f"using the wide engine, as the domain is wide ({len(blocks):,} classes)")
            yield from self._by_values(best, blocks)
        elif (unfinished := (yield from self._by_clingo(best))) is not None:
            yield from self._handed_over(replace(unfinished, engine="wide"), blocks)

    def _handed_over(
        self, best: ShortestForms, blocks: list[frozenset[str]]
    ) -> Iterator[ShortestForms]:
        """Once the complexity is known, clingo tries again, so that it chooses where it can."""
        from refasp.readings.asp.models.shortest import ExhaustedError, TreeSearch

        note(f"clingo is slow at complexity {best.lower_bound}; the wide engine takes over")
        last_in_reach = best.lower_bound + _LEVELS_IN_REACH
        for best in self._by_values(best, blocks):  # noqa: B020
            yield best
        if best.minimal and best.lower_bound <= last_in_reach and not self.all_forms:
            search = TreeSearch(Problem(self.domain, GENX, self.without), conflicts=MAX_CONFLICTS)
            with suppress(ExhaustedError):
                if form := search.one(best.lower_bound):
                    yield replace(best, forms=(form,))

    @property
    def starts_quickly(self) -> bool:
        is_usual = self.logic == GENX and not self.without and not self.engine
        return is_usual and len(self.domain.objects) + self._facts <= _FEW_FACTS

    @property
    def _is_narrow(self) -> bool:
        return len(self.domain.objects) <= MAX_NARROW_OBJECTS and self._facts <= MAX_NARROW_FACTS

    @cached_property
    def _facts(self) -> int:
        extensions = (*self.domain.properties.values(), *self.domain.relations.values())
        return sum(len(each) + 1 for each in extensions)

    def _complexities(self, start: int) -> Iterator[int]:
        yield from range(start, (self.bound or MAX_COMPLEXITY) + 1)
        if self.bound is None:
            cause = f"the answer is unknown: the search stops at complexity {MAX_COMPLEXITY}"
            raise LimitError(cause)

    def _by_clingo(
        self, best: ShortestForms
    ) -> Generator[ShortestForms, None, ShortestForms | None]:
        """Returns what is known so far, if the wide engine is to go on from there."""
        from refasp.readings.asp.models.shortest import ExhaustedError, TreeSearch

        with suppress(LimitError):
            if found := naming.obstacle(Problem(self.domain, self.logic, self.without)):
                yield replace(best, obstacle=found)
                return None
        conflicts = None if self.engine else MAX_CONFLICTS
        search: TreeSearch | _ListingSearch
        if self.logic == GENX and best.engine == "models":
            search = TreeSearch(Problem(self.domain, GENX, self.without), conflicts)
        else:  # the bans of shortest.lp are proved for genx alone
            search = _ListingSearch(self, best.engine)
        try:
            for complexity in self._complexities(1):
                if form := search.one(complexity):
                    yield (best := replace(best, forms=(form,)))
                    if self.all_forms:
                        yield replace(best, forms=tuple(search.every(complexity)))
                    break
                yield (best := replace(best, lower_bound=complexity + 1))
        except ExhaustedError:
            return best
        return None

    def _by_values(
        self, best: ShortestForms, blocks: list[frozenset[str]]
    ) -> Iterator[ShortestForms]:
        from refasp.readings.values.shortest import ValueSearch

        yield best
        quiet_until = time.monotonic() + _QUIET_SECONDS
        search = ValueSearch(Problem(self.domain, self.logic, self.without), blocks)
        try:
            for complexity in self._complexities(best.lower_bound):
                if form := None if best.minimal else search.one(complexity):
                    yield (best := replace(best, forms=(form,)))
                if best.minimal:
                    break
                yield (best := replace(best, lower_bound=complexity + 1))
                if time.monotonic() > quiet_until and complexity != self.bound:
                    quiet_until = time.monotonic() + _QUIET_SECONDS
                    note(f"no form up to complexity {complexity} refers")
                if not best.minimal and complexity != self.bound:
                    yield (best := self._looked_ahead(best, search, is_searching=True))
                if best.obstacle:
                    return
        except LimitError:
            yield (best := self._looked_ahead(best, search, is_searching=False))
            if not best.obstacle:
                raise
        if best.minimal and self.all_forms:
            yield replace(best, forms=tuple(search.every(best.lower_bound)))

    def _looked_ahead(
        self, best: ShortestForms, search: ValueSearch, *, is_searching: bool
    ) -> ShortestForms:
        """With some form of any complexity, or a proof that there is none, if either is quick."""
        build = search.work > _PATIENT_WORK or not is_searching
        if build and (form := search.some_form(is_searching=is_searching)):
            is_too_long = self.bound is not None and form.complexity > self.bound
            return best if is_too_long or best.minimal else replace(best, forms=(form,))
        if search.can_name() is False:
            return replace(best, obstacle=self._simulated or Obstacle(without=self.without))
        return replace(best, obstacle=self._simulated) if build else best

    @cached_property
    def _simulated(self) -> Obstacle | None:
        return naming.simulated(Problem(self.domain, self.logic, self.without))


class _ListingSearch:
    """Any engine can find shortest forms by listing Z, one complexity after another."""

    def __init__(self, question: Question, engine: str) -> None:
        from refasp.questions.listing.engines import Enumerator

        enumerator = Enumerator(Problem(question.domain, question.logic, question.without), engine)
        self._forms = enumerator.forms

    def one(self, complexity: int) -> Form | None:
        return next(self._forms(complexity), None)

    def every(self, complexity: int) -> list[Form]:
        return sorted(self._forms(complexity))


def _reason(error: LimitError) -> str:
    cause = error.cause.removeprefix("the answer is unknown: ")
    return f"{cause}; {error.remedy}" if error.remedy else cause
