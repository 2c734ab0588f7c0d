"""The searches behind a report. One that stops at a limit spoils only its own section."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import TypeVar

from refasp.api.atlas import atlas
from refasp.api.counting import count_forms
from refasp.api.logics import GENX, Logic, load_logic
from refasp.api.models import ModelLike, as_model
from refasp.api.shortest import ShortestForms, shortest_forms
from refasp.api.verification import Verification, verify_forms
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.readings.counter.counter import Counter
from refasp.report import obstacles
from refasp.report.findings import Alternative, Findings, Probable
from refasp.speakers.density import models
from refasp.speakers.density.ranking import Model, Request, ranked
from refasp.speakers.density.settings import GENERAL
from refasp.speakers.selection.description import Selection
from refasp.speakers.selection.graph import cheapest_subgraph
from refasp.support import deadline
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_FOREST_CLASSES, SEARCH_SECONDS
from refasp.support.progress import listening, track
from refasp.support.quantities import plural

T = TypeVar("T")

# Unless a limit is given: the time for what a section needs, and for what only adds to it.
_NEEDED_SECONDS = 30.0
_EXTRA_SECONDS = 4.0
# Unless M is given, the counts go to the paper's bound and the proof as far as is quick.
_PAPER_BOUND = 20
_QUICK_BOUND = 9
_FIRST_BOUND = 4
# Past so many classes the wide engine lists a few forms sooner than the forest does.
_QUICK_FOREST_CLASSES = 12
_QUICK_FORMS = 30_000
_MOST_ATLAS_OBJECTS = 1000
# Those whose forms read best come first. The others name no set that these do not.
_OTHER_LOGICS = ("natural", "genx", "alcq", "alci", "alc")


def chosen_model(model: ModelLike | None, logic: Logic) -> tuple[str, Model] | None:
    """With its name. None if none was given, and the shipped one does not speak the logic."""
    if model is None and logic != GENX and not models.is_natural(logic):
        return None
    named = as_model(GENERAL if model is None else model, models.SHIPPED)
    return os.path.basename(named.name), models.decode(named.file, named.name, logic)


class Sections:
    def __init__(self, problem: Problem, bound: int | None, seconds: float | None) -> None:
        self._domain, self._logic, self._without = problem.domain, problem.logic, problem.without
        self._bound = bound
        self._needed = seconds or _NEEDED_SECONDS
        self._for_bound = seconds or SEARCH_SECONDS
        self._extra = seconds or _EXTRA_SECONDS
        self._found = Findings(self._domain, self._logic, self._without, classes(problem))

    def find(
        self, model: tuple[str, Model] | None, top: int, observed: Mapping[Form, float]
    ) -> Findings:
        found, steps = self._found, track(range(6), "reporting")

        def attempt(section: str, search: Callable[[], T], applies: bool = True) -> T | None:
            next(steps)
            try:
                # The page says what came of each search, so their running notes are dropped.
                with listening(lambda _: None):
                    return search() if applies else None
            except LimitError as error:
                found.stopped[section] = error
                return None

        found.shortest = attempt("shortest", self._shortest)
        may_refer = found.reason is None
        found.probable = attempt(
            "probable", lambda: model and self._probable(*model, top, observed), may_refer
        )
        found.subgraph = attempt(
            "subgraph", self._subgraph, self._logic == GENX and len(self._domain.target) == 1
        )
        # If every object has a twin, the classes say all that the atlas would.
        attempt("atlas", self._atlas, any(len(block) == 1 for block in found.classes))
        found.counts = attempt("counts", self._counts, may_refer)
        found.verification = attempt("verification", self._verification, may_refer)
        next(steps, None)
        return found

    def _shortest(self) -> ShortestForms:
        def search(all_forms: bool, seconds: float) -> ShortestForms:
            return shortest_forms(
                self._domain,
                all_forms=all_forms,
                without=self._without,
                logic=self._logic,
                search_limit=seconds,
            )

        # Listing them all is an extra. If that leaves the least complexity open, one will do.
        result = ShortestForms()
        if self._extra < self._needed:
            with suppress(LimitError):
                result = search(True, self._extra)
        if not (result.minimal or result.obstacle):
            self._found.lists_all = self._extra == self._needed
            result = search(self._found.lists_all, self._needed)
        if result.stopped:
            self._found.lists_all = False
        if result.obstacle:
            self._found.reason = obstacles.reason(self._domain, result.obstacle, load_logic)
            self._found.alternative = self._alternative()
        elif not result.minimal:
            cause = f"a shorter form may refer, but none below complexity {result.lower_bound}"
            self._found.stopped["shortest"] = LimitError(cause, result.stopped)
        return result

    def _alternative(self) -> Alternative | None:
        others = [logic for logic in map(load_logic, _OTHER_LOGICS) if logic != self._logic]
        unsettled = []
        for logic in [self._logic, *others] if self._without else others:
            try:
                if forms := shortest_forms(self._domain, logic=logic, search_limit=self._extra):
                    return Alternative(logic, forms.forms[0])
            except (InputError, LimitError):
                unsettled.append(logic.name)
        if unsettled:
            self._found.left_out.append(
                f"Whether {' or '.join(unsettled)} can name the target is unknown."
            )
        return None

    def _probable(
        self, name: str, model: Model, top: int, observed: Mapping[Form, float]
    ) -> Probable | None:
        def search() -> Probable:
            ranking = ranked(model, self._domain, Request(self._without, logic=self._logic))
            return Probable(name, ranking[:top], len(ranking), observed)

        probable = deadline.call(search, self._needed)
        if not probable.total:
            self._found.left_out.append(
                f"There are no probabilities, as the search of the model {name} found no form."
            )
        return probable if probable.total else None

    def _subgraph(self) -> Selection | None:
        selection = cheapest_subgraph(self._domain, self._extra)
        # Where no form refers, Graph is of interest only if it does better.
        return selection if selection.is_distinguishing or not self._found.reason else None

    def _atlas(self) -> None:
        if len(self._domain.objects) > _MOST_ATLAS_OBJECTS:
            self._found.left_out.append(
                f"Past {_MOST_ATLAS_OBJECTS:,} objects there is no form for each object. "
                "The command atlas --objects looks for them."
            )
            return
        entries = atlas(
            self._domain,
            objects=True,
            without=self._without,
            logic=self._logic,
            search_limit=self._extra,
        )
        self._found.atlas = [each for each in entries if each.nameable is not None]
        if unknown := len(entries) - len(self._found.atlas):
            self._found.left_out.append(
                f"The search for each object's form stopped with {plural(unknown, 'object')} "
                f"unknown ({entries.stopped})."
            )

    def _counts(self) -> list[int] | None:
        def count(bound: int) -> list[int]:
            counts = count_forms(self._domain, bound, without=self._without, logic=self._logic)
            return list(counts.values())

        def cheap() -> list[int]:
            for bound in (_PAPER_BOUND, *range(_QUICK_BOUND, 1, -1)):
                counter = Counter(Problem(self._domain, self._logic, self._without), bound)
                if counts := counter.cheap_counts():
                    return counts
            return count(1)

        if bound := self._bound:
            return deadline.call(lambda: count(bound), self._for_bound)
        is_narrow = len(self._found.classes) <= MAX_FOREST_CLASSES
        known = deadline.call(cheap, self._needed) if is_narrow else []
        # Counts that stop short of the first forms say little.
        further = range(len(known) + 1, min(self._least + 2, _PAPER_BOUND) + 1)
        if counts := _furthest(count, further, self._extra) or known:
            return counts
        self._found.left_out.append(
            "No count was quick, so nothing is verified. -M N tries harder."
        )
        return None

    def _verification(self) -> Verification | None:
        def verify(bound: int, engine: str | None = None) -> Verification:
            return verify_forms(
                self._domain, bound, without=self._without, logic=self._logic, engine=engine
            )

        if bound := self._bound:
            return deadline.call(lambda: verify(bound), self._for_bound)
        if not self._found.counts:
            return None
        few = sum(1 for total in accumulate(self._found.counts) if total <= _QUICK_FORMS) or 1
        last = min(few, max(self._least, _QUICK_BOUND))
        bounds = sorted({min(last, each) for each in (_FIRST_BOUND, self._least, last)})
        if len(self._found.classes) <= _QUICK_FOREST_CLASSES:
            result = _furthest(verify, bounds, self._needed)
        else:
            result = _furthest(lambda bound: verify(bound, "wide"), bounds, self._extra)
        if result is None:
            self._found.left_out.append("Verification was not quick. -M N tries harder.")
        return result

    @property
    def _least(self) -> int:
        return self._found.shortest.lower_bound if self._found.shortest is not None else 1


def _furthest(search: Callable[[int], T], bounds: Sequence[int], seconds: float) -> T | None:
    """The result for the last of the bounds that is reached in time."""
    results: list[T] = []
    with suppress(LimitError):
        for result in deadline.stream(lambda: map(search, bounds), seconds):
            results.append(result)
    return results[-1] if results else None
