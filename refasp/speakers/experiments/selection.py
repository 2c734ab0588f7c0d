"""Testing attribute selectors on a corpus: each trial once, by a selector that has not seen it."""

from collections.abc import Callable, Hashable, Sequence
from statistics import fmean, pstdev, stdev
from typing import NamedTuple

from refasp.core.domain.datasets.trials import Trial
from refasp.speakers.experiments.folds import folds
from refasp.speakers.experiments.selection_metrics import Scores, least_size, scores
from refasp.speakers.experiments.selection_scores import (
    TESTED,
    Folding,
    SelectorScores,
    Significance,
    TreeQuality,
)
from refasp.speakers.experiments.selection_statistics import differences, qualities
from refasp.speakers.selection import algorithms
from refasp.speakers.selection.classifiers import Classification, TreeSelector
from refasp.speakers.selection.description import Selection
from refasp.speakers.selection.selector import Selector, Settings
from refasp.support.model_files import ModelFile
from refasp.support.parallel import Workers
from refasp.support.progress import track

# A trial whose speaker is unknown is a group by itself.
GROUPS: dict[str, Callable[[Trial], Hashable]] = {
    "trial": id,
    "speaker": lambda trial: trial.situation.speaker or id(trial),
    "scene": lambda trial: trial.scene,
}
_USUAL_FOLDS = 10

Fold = tuple[list[Trial], list[Trial]]


class System(NamedTuple):
    """An algorithm to be trained in each fold, or a `model` that is trained already."""

    name: str
    algorithm: str
    settings: Settings
    model: ModelFile | None = None

    def selector(self, training: Sequence[Trial]) -> Selector:
        if self.model:
            return algorithms.trained(self.model, self.name, self.settings)
        kind = algorithms.ALGORITHMS[self.algorithm].load()
        return kind(self.settings, kind.learn(training, self.settings))


class SelectorResult(NamedTuple):
    """A system's `scores` on each trial, and what its decision trees said, if it has any."""

    system: System
    scores: list[Scores]
    verdicts: list[Classification]

    def values(self, metric: str) -> list[float]:
        return [float(getattr(each, metric)) for each in self.scores]

    def mean(self, metric: str) -> float:
        return fmean(self.values(metric))

    def deviation(self, metric: str) -> float:
        return (stdev if len(self.scores) > 1 else pstdev)(self.values(metric))


def split(trials: Sequence[Trial], by: str, number: int | None, seed: int) -> list[Fold]:
    """Ten folds unless told otherwise, or as many as there are groups if those are fewer."""
    groups = len(set(map(GROUPS[by], trials)))
    return folds(trials, GROUPS[by], number or max(2, min(_USUAL_FOLDS, groups)), seed)


def measure(
    systems: Sequence[System], parts: Sequence[Fold], workers: Workers
) -> list[SelectorResult]:
    domains = {id(trial.domain): trial.domain for _, test in parts for trial in test}
    least = {key: least_size(domain) for key, domain in domains.items()}
    jobs = [
        _Job(system, training, test, [least[id(trial.domain)] for trial in test])
        for system in systems
        for training, test in parts
    ]
    results = {system.name: SelectorResult(system, [], []) for system in systems}
    for part in track(workers.map(_run, jobs), "evaluating", len(jobs)):
        results[part.system.name].scores.extend(part.scores)
        results[part.system.name].verdicts.extend(part.verdicts)
    return list(results.values())


def scores_of(
    results: Sequence[SelectorResult], protocol: str, folding: Folding
) -> list[SelectorScores]:
    """Each system's means, and how they differ from those of the others."""
    tests = {metric: differences([each.values(metric) for each in results]) for metric in TESTED}
    return [
        SelectorScores(
            name=result.system.name,
            protocol=protocol,
            algorithm=result.system.algorithm,
            is_trained=result.system.model is not None,
            trials=len(result.scores),
            folding=folding,
            means=Scores(*map(result.mean, Scores._fields)),
            deviations=Scores(*map(result.deviation, Scores._fields)),
            tests=tuple(
                Significance(metric, test.subsets[index], test.anova)
                for metric, test in tests.items()
                if test
            ),
            trees=tuple(
                TreeQuality(name, each) for name, each in qualities(result.verdicts).items()
            ),
        )
        for index, result in enumerate(results)
    ]


class _Job(NamedTuple):
    system: System
    training: list[Trial]
    test: list[Trial]
    least_sizes: list[int]


def _run(job: _Job) -> SelectorResult:
    selector = job.system.selector(job.training)
    imitates = bool(selector.speakers())
    selections: dict[Hashable, Selection] = {}
    measured = []
    for trial, least in zip(job.test, job.least_sizes, strict=True):
        # Many trials may share a domain, and only some selectors ask who is speaking.
        speaker = trial.situation.speaker if imitates else None
        key = id(trial.domain), speaker, trial.situation.condition
        if key not in selections:
            selections[key] = selector.select(trial.situation)
        measured.append(scores(selections[key], trial, least))
    if isinstance(selector, TreeSelector) and not job.system.model:
        return SelectorResult(job.system, measured, list(selector.verdicts(job.training, job.test)))
    return SelectorResult(job.system, measured, [])
