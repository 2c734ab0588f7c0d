"""The searches behind a report. One that stops at a limit spoils only its own section."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import TypeVar

from refasp.api.atlas import atlas
from refasp.api.counting import count_forms
from refasp.api.logics import as_problem
from refasp.api.models import ModelLike, NamedModel, as_model
from refasp.api.verification import Verification, verify_forms
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.likeness import keeps_value
from refasp.core.logic.signature import signature_of
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.fits.front import Front, best_front
from refasp.questions.shortest.differences import similar_logics
from refasp.questions.shortest.naming import Obstacle
from refasp.questions.shortest.search import ShortestForms, shortest
from refasp.questions.shortest.workload import is_small
from refasp.readings.counter.counter import Counter
from refasp.report import obstacles
from refasp.report.findings import Alternative, Probable, ReportFindings
from refasp.report.matching import matched_shares
from refasp.speakers.density import models
from refasp.speakers.density.ranking import distribution
from refasp.speakers.density.settings import GENERAL
from refasp.speakers.selection.description import Selection
from refasp.speakers.selection.graph import cheapest_subgraph
from refasp.support import jobs
from refasp.support.errors import InputError, LimitError, RefaspWarning
from refasp.support.limits import MAX_FOREST_CLASSES, SEARCH_SECONDS
from refasp.support.progress import listening, track
from refasp.support.quantities import plural
from refasp.support.wording import option

T = TypeVar("T")

# Unless a limit is given: the time for what a section needs, and for what only adds to it.
NEEDED_SECONDS = 30.0
_EXTRA_SECONDS = 4.0
# Unless M is given, the counts go to the paper's bound and the proof as far as is quick.
_PAPER_BOUND = 20
_QUICK_BOUND = 9
_FIRST_BOUND = 4
# Past so many classes the wide engine lists a few forms sooner than the forest does.
_QUICK_FOREST_CLASSES = 12
_QUICK_FORMS = 30_000
_MOST_ATLAS_OBJECTS = 1000
_MOST_OTHER_LOGICS = 5


def chosen_model(model: ModelLike | None, problem: Problem) -> NamedModel | None:
    """None if none was given, and the shipped one does not apply."""
    named = as_model(GENERAL if model is None else model, models.SHIPPED)
    try:
        if not _is_one_scene_of_objects(problem):
            raise InputError(
                "a model describes objects of one scene", f"leave out {option('model')}"
            )
        models.decode(named.file, named.name, problem.logic)
    except InputError:
        if model is None:
            return None
        raise
    return named


def keeps_genx(logic: Logic) -> bool:
    """Whether forms in the operators of genx, such as the GenX corpus has, mean the same here."""
    kept = all(keeps_value(logic, GENX, each.name) for each in GENX.declarations)
    return kept and logic.root == GENX.root


def _is_one_scene_of_objects(problem: Problem) -> bool:
    return problem.domain.target_arity == 1 and not problem.domain.scenes


class Sections:
    def __init__(self, problem: Problem, bound: int | None, seconds: float | None) -> None:
        self._problem = problem
        self._bound = bound
        self._needed = seconds or NEEDED_SECONDS
        self._for_bound = seconds or SEARCH_SECONDS
        self._extra = seconds or _EXTRA_SECONDS
        self._found = ReportFindings(problem, classes(problem, problem.domain.target_arity))

    def find(
        self, model: NamedModel | None, top: int, observed: Mapping[Form, float]
    ) -> ReportFindings:
        found, steps = self._found, track(range(7), "reporting")
        canonical = signature_of(self._problem.logic).canonical
        found.observed = {canonical(form): share for form, share in observed.items()}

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
        found.front = attempt("front", self._front, not (found.shortest and found.shortest.minimal))
        may_refer = found.reason is None
        found.probable = attempt(
            "probable", lambda: model and self._probable(model, top, found.observed), may_refer
        )
        is_plain = _is_one_scene_of_objects(self._problem)
        has_graph = is_plain and len(self._problem.domain.target) == 1
        found.subgraph = attempt(
            "subgraph", self._subgraph, has_graph and keeps_genx(self._problem.logic)
        )
        # If every object has a twin, the classes say all that the atlas would.
        attempt("atlas", self._atlas, is_plain and any(len(block) == 1 for block in found.classes))
        found.counts = attempt("counts", self._counts, may_refer)
        found.verification = attempt("verification", self._verification, may_refer)
        next(steps, None)
        return found

    def _shortest(self) -> ShortestForms:
        # Listing them all is an extra. If that leaves the least complexity open, one will do.
        result = ShortestForms()
        if self._extra < self._needed:
            with suppress(LimitError):
                result = shortest(self._problem, all_forms=True, seconds=self._extra)
        if not (result.minimal or result.obstacle):
            self._found.lists_all = self._extra == self._needed
            result = shortest(self._problem, all_forms=self._found.lists_all, seconds=self._needed)
        if result.stopped:
            self._found.lists_all = False
        if result.obstacle:
            self._found.reason = self._reason(result.obstacle)
            self._found.alternative = self._alternative()
        elif not result.minimal:
            cause = f"a shorter form may refer, but none below complexity {result.lower_bound}"
            self._found.stopped["shortest"] = LimitError(cause, result.stopped)
        return result

    def _reason(self, obstacle: Obstacle) -> str:
        job = partial(obstacles.reason, self._problem, obstacle)
        try:
            return jobs.call(job, self._extra, in_process=is_small(self._problem))
        except LimitError:
            return obstacles.claim(obstacle)

    def _alternative(self) -> Alternative | None:
        own = self._problem.logic
        others = [logic for logic in similar_logics(own) if logic != own][:_MOST_OTHER_LOGICS]
        unsettled = []
        for logic in [own, *others] if self._problem.without else others:
            try:
                with warnings.catch_warnings(action="ignore", category=RefaspWarning):
                    problem = as_problem(self._problem.domain, logic)
                if found := shortest(problem, seconds=self._extra):
                    return Alternative(logic, found.forms[0])
            except (InputError, LimitError):
                unsettled.append(logic.name)
        if unsettled:
            self._found.left_out.append(
                f"Whether {' or '.join(unsettled)} can name the target is unknown."
            )
        return None

    def _front(self) -> Front | None:
        problem = self._problem
        front = best_front(problem, None, self._extra, lambda _: None, in_process=is_small(problem))
        if front.stopped and not front.fits:
            self._found.left_out.append("No best fit was quick. The command fit tries harder.")
        return front if front.fits else None

    def _probable(
        self, model: NamedModel, top: int, observed: Mapping[Form, float]
    ) -> Probable | None:
        probable = jobs.call(partial(_probable, self._problem, model, top, observed), self._needed)
        if not probable.total:
            self._found.left_out.append(
                f"There are no probabilities, as the model {probable.model} found no form."
            )
        return probable if probable.total else None

    def _subgraph(self) -> Selection | None:
        selection = cheapest_subgraph(self._problem.domain, self._extra)
        if selection.form:
            form = signature_of(self._problem.logic).canonical(selection.form)
            selection = selection._replace(form=form)
        # Where no form refers, Graph is of interest only if it does better.
        return selection if selection.is_distinguishing or not self._found.reason else None

    def _atlas(self) -> None:
        problem = self._problem
        if len(problem.domain.objects) > _MOST_ATLAS_OBJECTS:
            self._found.left_out.append(
                f"Past {_MOST_ATLAS_OBJECTS:,} objects there is no form for each object. "
                "The command atlas --objects looks for them."
            )
            return
        entries = atlas(
            problem.domain,
            objects=True,
            without=problem.without,
            logic=problem.logic,
            search_limit=self._extra,
        )
        self._found.atlas = [each for each in entries if each.nameable is not None]
        if unknown := len(entries) - len(self._found.atlas):
            self._found.left_out.append(
                f"The search for each object's form stopped with {plural(unknown, 'object')} "
                f"unknown ({entries.stopped})."
            )

    def _counts(self) -> list[int] | None:
        count = partial(_counts, self._problem)
        if self._bound:
            return jobs.call(partial(count, self._bound), self._for_bound)
        is_narrow = len(self._found.classes) <= MAX_FOREST_CLASSES
        known = jobs.call(partial(_cheap_counts, self._problem), self._needed) if is_narrow else []
        # Counts that stop short of the first forms say little.
        further = range(len(known) + 1, min(self._least + 2, _PAPER_BOUND) + 1)
        if counts := _furthest(count, further, self._extra) or known:
            return counts
        self._found.left_out.append(
            f"No count was quick, so nothing is verified. {option('max_complexity')} tries harder."
        )
        return None

    def _verification(self) -> Verification | None:
        verify = partial(_verification, self._problem)
        if self._bound:
            return jobs.call(partial(verify, self._bound), self._for_bound)
        if not self._found.counts:
            return None
        few = sum(1 for total in accumulate(self._found.counts) if total <= _QUICK_FORMS) or 1
        last = min(few, max(self._least, _QUICK_BOUND))
        bounds = sorted({min(last, each) for each in (_FIRST_BOUND, self._least, last)})
        if len(self._found.classes) <= _QUICK_FOREST_CLASSES:
            result = _furthest(verify, bounds, self._needed)
        else:
            result = _furthest(partial(verify, engine="wide"), bounds, self._extra)
        if result is None:
            self._found.left_out.append(
                f"Verification was not quick. {option('max_complexity')} tries harder."
            )
        return result

    @property
    def _least(self) -> int:
        return self._found.shortest.lower_bound if self._found.shortest is not None else 1


def _probable(
    problem: Problem, named: NamedModel, top: int, observed: Mapping[Form, float]
) -> Probable:
    model = models.decode(named.file, named.name, problem.logic)
    ranking = distribution(model, problem)
    of_observed = matched_shares(observed, ranking)
    of_people = matched_shares((form for form, _ in ranking[:top]), observed.items())
    name = os.path.basename(named.name)
    return Probable(name, ranking[:top], len(ranking), of_observed, of_people)


def _counts(problem: Problem, bound: int) -> list[int]:
    counts = count_forms(problem.domain, bound, without=problem.without, logic=problem.logic)
    return list(counts.values())


def _cheap_counts(problem: Problem) -> list[int]:
    for bound in (_PAPER_BOUND, *range(_QUICK_BOUND, 1, -1)):
        if counts := Counter(problem, bound).cheap_counts():
            return counts
    return _counts(problem, 1)


def _verification(problem: Problem, bound: int, engine: str | None = None) -> Verification:
    domain, logic = problem.domain, problem.logic
    return verify_forms(domain, bound, without=problem.without, logic=logic, engine=engine)


def _furthest(search: Callable[[int], T], bounds: Sequence[int], seconds: float) -> T | None:
    """The result for the last of the bounds that is reached in time."""
    results: list[T] = []
    with suppress(LimitError):
        for result in jobs.stream(partial(map, search, bounds), seconds):
            results.append(result)
    return results[-1] if results else None
