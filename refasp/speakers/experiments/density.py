"""Training and testing models of what people say, on a split or in folds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.speakers.corpora.examples import Example, refuse_overlap
from refasp.speakers.density import models, voa
from refasp.speakers.density.fitting import Vector
from refasp.speakers.density.general import learning as general
from refasp.speakers.density.genx import learning
from refasp.speakers.density.loglinear import learning as loglinear
from refasp.speakers.density.ranking import Ranking, by_score, distribution
from refasp.speakers.density.rerank.learning import RerankLearner
from refasp.speakers.density.settings import (
    GENERAL,
    GROUPS,
    LOGLINEAR,
    RERANK,
    GeneralSettings,
    GenxSettings,
    LogLinearSettings,
    RerankSettings,
)
from refasp.speakers.experiments.density_metrics import measure, paired_interval, totals
from refasp.speakers.experiments.density_scores import DensityScores, Metrics, PairedDifference
from refasp.support.model_files import ModelFile
from refasp.support.parallel import Workers
from refasp.support.progress import track

Predictor: TypeAlias = Callable[[Problem], list[Ranking]]


class ComparedModel(NamedTuple):
    """`fit` takes scenes and a seed, and gives a predictor, which has a ranking for each name."""

    names: tuple[str, ...]
    fit: Callable[[Sequence[Example], int], Predictor]
    shuffles: int = 1


class Design(NamedTuple):
    """Pairs of training and test scenes."""

    name: str
    rounds: list[tuple[list[Example], list[Example]]]

    @property
    def tested(self) -> list[Example]:
        return [example for _, test in self.rounds for example in test]


class ModelTable(NamedTuple):
    """Models to compare, and the figures that a paper has `published` for some of them."""

    protocol: Design
    compared: list[ComparedModel]
    published: Mapping[str, tuple[float, ...]]


class DensityResult(NamedTuple):
    """`fractions` is indexed by shuffle, scene, metric, and top or bottom."""

    name: str
    fractions: Vector

    @property
    def means(self) -> Vector:
        return np.asarray(totals(self.fractions).mean(axis=0))

    @property
    def deviations(self) -> Vector | None:
        """The standard deviation over shuffles, if there were several."""
        return totals(self.fractions).std(axis=0, ddof=1) if len(self.fractions) > 1 else None


def compared_genx(name: str, settings: GenxSettings, shuffles: int) -> ComparedModel:
    """Refitting starts from the model of Figure 3, so one run measures both."""
    names = (name, f"{name}, refitted") if settings.refit else (name,)
    return ComparedModel(names, partial(_fit_genx, settings), shuffles)


def compared_rerank(settings: RerankSettings, ablate: bool) -> ComparedModel:
    """The ablated models share the candidates, which take most of the time."""
    left_out = ("sharpening", *GROUPS) if ablate else ()
    names = (RERANK, *(f"{RERANK} without {each}" for each in left_out))
    return ComparedModel(names, partial(_fit_rerank, settings, ablate))


def compared_voa(name: str, is_tuned: bool) -> ComparedModel:
    return ComparedModel((name,), partial(_fit_voa, is_tuned))


def compared_general(settings: GeneralSettings) -> ComparedModel:
    return ComparedModel((GENERAL,), partial(_fit_general, settings))


def compared_loglinear(logic: Logic, settings: LogLinearSettings) -> ComparedModel:
    return ComparedModel((LOGLINEAR,), partial(_fit_loglinear, logic, settings))


def compared_trained(name: str, file: ModelFile, protocol: Design, logic: Logic) -> ComparedModel:
    models.decode(file, name, logic)
    refuse_overlap(models.trained_on(file, name), protocol.tested, name)
    return ComparedModel((name,), partial(_decoded, name, file, logic))


def scores(table: ModelTable, seed: int, workers: Workers) -> Iterator[DensityScores]:
    """Each model's scores, as soon as they are known."""
    protocol, first = table.protocol, None
    trained_on = len(protocol.rounds[0][0]) if len(protocol.rounds) == 1 else 0
    for result in results(table.compared, protocol, seed, workers):
        deviations = result.deviations
        yield DensityScores(
            name=result.name,
            protocol=protocol.name,
            scenes=len(protocol.tested),
            labels=sum(each.counts.total() for each in protocol.tested),
            trained_on=trained_on or None,
            shuffles=len(result.fractions),
            means=_metrics(result.means),
            deviations=None if deviations is None else _metrics(deviations),
            difference=None if first is None else _difference(result, first, protocol, seed),
            paper=table.published.get(result.name),
        )
        first = first or result


def _difference(
    result: DensityResult, baseline: DensityResult, protocol: Design, seed: int
) -> PairedDifference:
    ours, theirs = result.fractions.mean(axis=0), baseline.fractions.mean(axis=0)
    low, high = paired_interval(ours, theirs, [each.group for each in protocol.tested], seed)
    return PairedDifference(
        baseline.name, *map(_metrics, (result.means - baseline.means, low, high))
    )


def _metrics(numbers: Vector) -> Metrics:
    return Metrics(*numbers.tolist())


def results(
    compared: Sequence[ComparedModel], protocol: Design, seed: int, workers: Workers
) -> Iterator[DensityResult]:
    """Each result, as soon as it is known. Shuffles take the seeds from `seed` upwards."""
    jobs = [
        (entry, training, test, seed + shuffle)
        for entry in compared
        for shuffle in range(entry.shuffles)
        for training, test in protocol.rounds
    ]
    outcomes = track(workers.map(_round, jobs), protocol.name, len(jobs))
    for entry in compared:
        runs = [
            np.concatenate(list(islice(outcomes, len(protocol.rounds))), axis=1)
            for _ in range(entry.shuffles)
        ]
        yield from map(DensityResult, entry.names, np.stack(runs, axis=1))
    next(outcomes, None)  # lets the workers and the progress bar finish


def _round(job: tuple[ComparedModel, list[Example], list[Example], int]) -> Vector:
    entry, training, test, seed = job
    predict = entry.fit(training, seed)
    scenes = [[measure(ranking, each.counts) for ranking in predict(each.problem)] for each in test]
    return np.swapaxes(np.array(scenes, float), 0, 1)


def _fit_genx(settings: GenxSettings, examples: Sequence[Example], seed: int) -> Predictor:
    learner = learning.GenxLearner(examples, settings, seed)
    *_, model = learner.epochs(learner.untrained())
    stages = [model, learner.refitted(model)] if settings.refit else [model]
    return lambda problem: [distribution(each, problem) for each in stages]


def _fit_rerank(
    settings: RerankSettings, ablate: bool, examples: Sequence[Example], _seed: int
) -> Predictor:
    learner = RerankLearner(examples, settings)
    plain = learner.backed_off(learner.fitted())
    variants = [learner.sharpened(plain)]
    if ablate:
        variants += [plain, *(learner.sharpened(learner.fitted(each)) for each in GROUPS.values())]

    def predict(problem: Problem) -> list[Ranking]:
        forms = plain.candidates(problem, None)
        table = plain.table(problem.domain, forms)
        return [by_score(forms, each.scores_of(table)) for each in variants]

    return predict


def _fit_voa(is_tuned: bool, examples: Sequence[Example], _seed: int) -> Predictor:
    model = voa.tuned(examples) if is_tuned else voa.PUBLISHED
    return lambda problem: [model.ranked(problem.domain)]


def _fit_general(settings: GeneralSettings, examples: Sequence[Example], _seed: int) -> Predictor:
    model = general.fitted([list(map(general.choice_in, examples))], settings)
    return lambda problem: [distribution(model, problem)]


def _fit_loglinear(
    logic: Logic, settings: LogLinearSettings, examples: Sequence[Example], _seed: int
) -> Predictor:
    model = loglinear.fitted(examples, logic, settings)
    return lambda problem: [distribution(model, problem, settings.bound)]


def _decoded(
    name: str, file: ModelFile, logic: Logic, _: Sequence[Example], _seed: int
) -> Predictor:
    model = models.decode(file, name, logic)
    return lambda problem: [distribution(model, problem)]
