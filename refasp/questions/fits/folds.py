"""Cross-validation of best fits.

A fold's search gets a problem in which the test points are unlabelled, so it cannot see their
labels. It chooses its complexity by a cross-validation of its own, within the training points.
Each search does a fixed amount of work, so that the result is the same on every machine.
"""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from refasp.core.domain.points import POINT_NOUNS, sorted_points
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.fits.errors import Judge, distractors, without_labels
from refasp.questions.stops import limit_text
from refasp.support import jobs
from refasp.support.errors import InputError, LimitError
from refasp.support.parallel import Workers
from refasp.support.progress import note
from refasp.support.quantities import plural
from refasp.support.wording import option

INNER_FOLDS = 5
# A fold's work for each second of its time limit. That takes a small part of the limit.
_WORK_PER_SECOND = 5 * 10**6
# Here a good form matters more than a proof, so the beam has as much work as the proof.
_BEAM_SHARE = 1.0
# The inner F1 is noisy, so a longer form must gain this much for each node.
_PRICE_OF_A_NODE = 0.002


@dataclass(frozen=True)
class FoldResult:
    """The form that was chosen without one fold's labels, and how it does on that fold.

    Attributes
    ----------
    form : Form
    tested : frozenset
        The fold's points.
    true_positives, false_positives, false_negatives : int
        Among those points.
    stopped : str or None
        The limit that cut the search or the choice short, if one did.
    """

    form: Form
    tested: frozenset[Point]
    true_positives: int
    false_positives: int
    false_negatives: int
    stopped: str | None

    @property
    def accuracy(self) -> float:
        return 1 - (self.false_positives + self.false_negatives) / len(self.tested)

    @property
    def f1(self) -> float | None:
        """None if neither the target nor the form's value has a point of the fold."""
        total = 2 * self.true_positives + self.false_positives + self.false_negatives
        return 2 * self.true_positives / total if total else None


@dataclass(frozen=True)
class ValidatedFit:
    """How well best fits predict labels that they have not seen.

    `accuracy`, `f1` and `complexity` are means over the `folds`, each a `FoldResult`. A fold whose
    F1 is not defined is left out of that mean.
    """

    folds: tuple[FoldResult, ...]

    @property
    def accuracy(self) -> float:
        return fmean(each.accuracy for each in self.folds)

    @property
    def f1(self) -> float | None:
        defined = [each.f1 for each in self.folds if each.f1 is not None]
        return fmean(defined) if defined else None

    @property
    def complexity(self) -> float:
        return fmean(each.form.complexity for each in self.folds)

    @property
    def stopped(self) -> str | None:
        return next((each.stopped for each in self.folds if each.stopped), None)


class FoldSettings(NamedTuple):
    """`seconds` is the limit for each fold, and `in_process` is as for `jobs.stream`."""

    bound: int | None
    seed: int
    seconds: float
    in_process: bool


def cross_validated(
    problem: Problem, count: int, settings: FoldSettings, workers: Workers
) -> ValidatedFit:
    judge = Judge(problem)
    labelled = len(judge.target) + len(judge.distractors)
    if not 2 <= count <= labelled:
        points = plural(labelled, f"labelled {POINT_NOUNS[problem.domain.target_arity]}")
        cause = f"{points} cannot be cut into {plural(count, 'fold')}"
        raise InputError(cause, f"give {option('folds')} at least 2, and at most one for each")
    folds = stratified([judge.target, judge.distractors], count, settings.seed)
    trainings = (without_labels(problem, each) for each in folds)
    learned = workers.map(partial(_learned, settings), trainings)
    results: list[FoldResult] = []
    for tested, (form, stopped) in zip(folds, learned, strict=True):
        said, wanted = judge.value(form) & tested, judge.target & tested
        counts = len(said & wanted), len(said - wanted), len(wanted - said)
        results.append(FoldResult(form, tested, *counts, stopped))
        note(f"fold {len(results)} of {count}: complexity {form.complexity}")
    return ValidatedFit(tuple(results))


def stratified(kinds: Sequence[Collection[Point]], count: int, seed: int) -> list[frozenset[Point]]:
    """Each kind is shuffled and dealt out, so that every fold has its share of each."""
    random = Random(seed)
    dealt = [point for each in kinds for point in random.sample(sorted_points(each), len(each))]
    return [frozenset(dealt[start::count]) for start in range(min(count, len(dealt)))]


def _learned(settings: FoldSettings, training: Problem) -> tuple[Form, str | None]:
    """The chosen form, and the limit that stopped the choice, if one did."""
    form, job = None, partial(_choices, settings, training)
    try:
        for form in jobs.stream(job, settings.seconds, in_process=settings.in_process):  # noqa: B007
            pass
    except LimitError as error:
        if form is None:
            raise
        return form, limit_text(error)
    if form is None:
        raise LimitError("a fold's search found no felicitous form", "allow more complex forms")
    return form, None


def _choices(settings: FoldSettings, problem: Problem) -> Iterator[Form]:
    """The form that is best so far: at first the simplest, and then as each inner fold votes."""
    from refasp.readings.values.bank import Bank
    from refasp.readings.values.compiled import compiled
    from refasp.readings.values.fitting.front import FrontSearch
    from refasp.readings.values.fitting.labels import ClassLabels

    logic, bank = compiled(problem, classes_by_arity(problem)), Bank()
    target, unwanted = problem.domain.target, distractors(problem.domain)
    work = settings.seconds * _WORK_PER_SECOND / (1 + INNER_FOLDS)

    def front(hidden: frozenset[Point]) -> list[Form]:
        labels = ClassLabels.of(logic.world.root_space, target - hidden, unwanted - hidden)
        search = FrontSearch(logic, bank, labels, settings.bound, beam_share=_BEAM_SHARE)
        for _ in search.steps():
            if search.work > work and (search.optimal or search.further()):
                break
        return [each.form for each in (*search.optimal, *search.further())]

    candidates, judge = front(frozenset()), Judge(problem)
    # For each candidate, the points that its stand-ins held of when those were held out.
    predicted: dict[Form, set[Point]] = {each: set() for each in candidates}
    tested: set[Point] = set()
    yield from candidates[:1]
    for held_out in (
        stratified([target, unwanted], INNER_FOLDS, settings.seed) if candidates else ()
    ):
        forms = front(held_out)
        for candidate, points in predicted.items():
            # Its stand-in is what this inner fold finds within the same complexity.
            within = [each for each in forms if each.complexity <= candidate.complexity]
            points |= judge.value(within[-1]) & held_out if within else set()
        tested |= held_out
        yield max(candidates, key=lambda each: _merit(each, predicted[each], tested & target))


def _merit(form: Form, predicted: Set[Point], wanted: Set[Point]) -> float:
    f1 = 2 * len(predicted & wanted) / max(1, len(predicted) + len(wanted))
    return f1 - _PRICE_OF_A_NODE * form.complexity
