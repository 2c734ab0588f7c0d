"""The shortest forms that refer: running an engine, and keeping the best answer so far."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.fits.errors import forced_errors
from refasp.questions.fits.front import fronts
from refasp.questions.shortest import leaves, naming
from refasp.questions.shortest.naming import Obstacle
from refasp.questions.shortest.workload import is_small
from refasp.questions.stops import limit_text as limit_text
from refasp.readings.evaluator.membership import Membership
from refasp.support import jobs, notebook
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_COMPLEXITY, SEARCH_SECONDS
from refasp.support.progress import note
from refasp.support.quantities import plural
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.readings.values.fitting.shortening import Shortening
    from refasp.readings.values.shortest import ValueSearch

ENGINES = ("models", "forest", "wide")
# The wide engine's work after which it builds a first form.
_PATIENT_WORK = 3 * 10**6
# The evaluator's check of such a form is worth this much work for each object. So in a wide domain
# the form waits longer, but never for more than this share of the time limit.
_CHECK_WORK_PER_OBJECT = 2000
_MOST_PATIENT_SHARE = 0.01
# The share of its work that a lower bound may take at worst. It seldom takes much of that.
_BOUNDING_SHARE = 0.3
# The share of its work that goes to the beam, once it has done so much.
_SIDE_SHARE = 0.05
_BEAM_AFTER_WORK = 5 * 10**7
# Its work in a second. If the next complexity is unlikely to be done in time, then each of the
# two ways to a shorter form gets a share of the time limit.
_WORK_PER_SECOND = 3 * 10**7
_RESCUE_SHARE = 0.12
# A complexity seldom takes less than this times the work of the one before.
_LEAST_GROWTH = 1.25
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
    errors : int
        The labelled points that the form gets wrong. It is 0 unless errors were allowed, and then
        "refers" means above that a form makes no more than those.
    """

    forms: tuple[Form, ...] = ()
    lower_bound: int = 1
    engine: str = "wide"
    obstacle: Obstacle | None = None
    stopped: str | None = None
    uncertified: str | None = None
    errors: int = 0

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
    errors: int = 0,
) -> ShortestForms:
    """At a limit, the best form so far. If there is none yet, LimitError."""
    engine = engine or "wide"
    if engine not in ENGINES:
        raise InputError(f"there is no engine {engine!r}", f"choose {' or '.join(ENGINES)}")
    if errors and (all_forms or engine != "wide"):
        other = option("all_forms", True) if all_forms else option("engine", engine)
        raise InputError(f"{option('errors')} does not go with {other}", "leave out one of them")
    job = partial(_answers, _Request(problem, all_forms, bound, engine, seconds, errors))
    best = ShortestForms(engine=engine)
    try:
        for best in jobs.stream(job, seconds, in_process=engine == "wide" and is_small(problem)):  # noqa: B007
            pass
    except LimitError as error:
        if best.obstacle or (best.minimal and not all_forms):
            return best
        if best.forms:
            return replace(best, stopped=limit_text(error))
        error.cause += f", and no form below complexity {best.lower_bound} {doing_well(errors)}"
        raise
    return best


def doing_well(errors: int) -> str:
    """What the form that is sought does, as the predicate of a sentence."""
    return f"makes at most {plural(errors, 'error')}" if errors else "refers"


class _Request(NamedTuple):
    problem: Problem
    all_forms: bool
    bound: int | None
    engine: str
    seconds: float
    errors: int


def _answers(request: _Request) -> Iterator[ShortestForms]:
    """Better and better answers, with no time limit. The last is final."""
    for best in _ShortestSearch(request).answers():
        yield best
    if best.obstacle:
        yield replace(best, obstacle=naming.with_remark(best.obstacle, request.problem))


class _ShortestSearch:
    """Raises the complexity until an engine finds a form, which the evaluator then checks."""

    def __init__(self, request: _Request) -> None:
        self._problem, self._all_forms, self._bound, engine, seconds, self._errors = request
        self._most_work = seconds * _WORK_PER_SECOND
        self._best = ShortestForms(engine=engine)
        self._partitions = classes_by_arity(self._problem)
        self._has_leaf_bound = False

    def answers(self) -> Iterator[ShortestForms]:
        domain = self._problem.domain
        if forced_errors(domain, self._partitions[domain.target_arity]) > self._errors:
            yield replace(self._best, obstacle=naming.twins(self._problem, self._partitions))
        elif self._errors:
            yield from self._by_fits()
        elif self._best.engine == "wide":
            yield from self._by_values()
        else:
            yield from self._by_listing()

    def _by_fits(self) -> Iterator[ShortestForms]:
        for front in fronts(self._problem, self._bound, self._errors):
            if front.fits:
                fit = front.fits[0]
                least = fit.complexity if fit.optimal else front.proved + 1
                yield replace(self._best, forms=(fit.form,), lower_bound=least, errors=fit.errors)
            elif front.is_finished and front.proved != self._bound:
                yield replace(self._best, obstacle=Obstacle(without=self._problem.without))
            else:
                yield replace(self._best, lower_bound=front.proved + 1)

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
        try:
            yield from self._ascending()
        except jobs.DeadlineError:
            raise
        except LimitError:
            yield self._looked_ahead(is_searching=False)
            if not self._best.obstacle:
                yield from self._shortened(self._most_work * _RESCUE_SHARE, has_fragment=True)
                if not self._best.minimal:
                    raise
        if self._best.minimal and self._all_forms:
            yield self._with_forms(self._search.every(self._best.lower_bound))

    def _ascending(self) -> Iterator[ShortestForms]:
        quiet_until = time.perf_counter() + _QUIET_SECONDS
        for complexity in self._complexities():
            before = self._search.work
            if form := self._search.one(complexity):
                yield self._with_forms([form])
                return
            yield self._with_none_of(complexity)
            if not self._is_over and time.perf_counter() > quiet_until:
                quiet_until = time.perf_counter() + _QUIET_SECONDS
                note(f"no form up to complexity {complexity} refers")
            for step in self._between_levels(before) if not self._is_over else ():
                yield step
                if self._is_over:
                    break
            if self._is_over:
                return

    @property
    def _is_over(self) -> bool:
        is_past_bound = self._bound is not None and self._best.lower_bound > self._bound
        return is_past_bound or self._best.minimal or self._best.obstacle is not None

    def _between_levels(self, work_before: int) -> Iterator[ShortestForms]:
        """What may end the search early, or leave a short form if it runs out of time."""
        work = self._search.work
        if work > _PATIENT_WORK and (skipped := self._leap_by_leaves()):
            yield self._best
            # The beam may have a little of what the skipped complexities would have taken.
            saved = work * (_LEAST_GROWTH**skipped - 1)
            yield from self._shortened(min(saved, self._most_work * _RESCUE_SHARE))
        yield self._looked_ahead(is_searching=True)
        growth = max(3, work / max(work_before, _PATIENT_WORK))
        if work > _PATIENT_WORK and work * growth > self._most_work / 2:
            yield from self._shortened(self._most_work * _RESCUE_SHARE, has_fragment=True)
        elif work > _BEAM_AFTER_WORK:
            yield from self._shortened(work * _SIDE_SHARE)

    def _leap_by_leaves(self) -> int:
        """Raise the lower bound to what the needed leaves cost, and say by how much.

        That is worked out once, when it takes little beside the search.
        """
        spare = max(_PATIENT_WORK, self._search.work * _BOUNDING_SHARE)
        if self._has_leaf_bound or leaves.bounding_work(self._problem.domain) > spare:
            return 0
        self._has_leaf_bound, before = True, self._best.lower_bound
        least = leaves.least_complexity(self._problem)
        if least <= before or self._simulated:
            return 0
        return (
            self._with_none_of(min(least - 1, self._bound or MAX_COMPLEXITY)).lower_bound - before
        )

    def _looked_ahead(self, *, is_searching: bool) -> ShortestForms:
        """With some form of any complexity, or a proof that there is none, if either is quick."""
        search = self._search
        check = len(self._problem.domain.objects) * _CHECK_WORK_PER_OBJECT
        patience = max(_PATIENT_WORK, min(check, self._most_work * _MOST_PATIENT_SHARE))
        is_slow = search.work > patience or not is_searching
        if is_slow and (form := search.some_form(is_searching=is_searching)):
            return self._with_if_shorter(form)
        if self._best.forms:
            return self._best
        if search.can_name() is False:
            found = self._simulated or Obstacle(without=self._problem.without)
            self._best = replace(self._best, obstacle=found)
        elif is_slow:
            self._best = replace(self._best, obstacle=self._simulated)
        return self._best

    def _shortened(self, work: float, has_fragment: bool = False) -> Iterator[ShortestForms]:
        """Each way stops when it has done this much `work` in all."""
        shortening = self._shortening
        for form in self._best.forms:
            shortening.offer(form)
        shortening.by_beam(work, self._best.lower_bound)
        yield self._with_if_shorter(shortening.best)
        if has_fragment and not self._best.minimal:
            shortening.by_fragment(work)
            yield self._with_if_shorter(shortening.best)

    def _with_if_shorter(self, form: Form | None) -> ShortestForms:
        longest = self._best.complexity - 1 if self._best.complexity else self._bound or inf
        return self._with_forms([form]) if form and form.complexity <= longest else self._best

    @cached_property
    def _search(self) -> ValueSearch:
        from refasp.readings.values.shortest import ValueSearch

        return ValueSearch(self._problem, self._partitions)

    @cached_property
    def _shortening(self) -> Shortening:
        from refasp.readings.values.fitting.shortening import Shortening

        return Shortening(self._search.logic, self._partitions, self._bound)

    def _complexities(self) -> Iterator[int]:
        """The least that is still possible, for as long as that is within the bound."""
        while self._best.lower_bound <= (self._bound or MAX_COMPLEXITY):
            yield self._best.lower_bound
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
