"""Training and evaluating the attribute selectors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from refasp.api.learning.jobs import Experiment, Family, FamilyTask, Training, check_choice
from refasp.api.learning.options import EvaluationOptions, TrainingOptions
from refasp.api.logics import as_logic
from refasp.api.models import TrainedModel
from refasp.speakers.experiments import selection, selection_paper
from refasp.speakers.experiments.selection import GROUPS as GROUPS
from refasp.speakers.experiments.selection import Fold, System
from refasp.speakers.experiments.selection_paper import ANOVAS as ANOVAS
from refasp.speakers.experiments.selection_paper import FIGURES as FIGURES
from refasp.speakers.experiments.selection_scores import TESTED as TESTED
from refasp.speakers.experiments.selection_scores import Folding
from refasp.speakers.experiments.selection_scores import SelectorScores as SelectorScores
from refasp.speakers.experiments.selection_statistics import ALPHA as ALPHA
from refasp.speakers.experiments.selection_statistics import Anova as Anova
from refasp.speakers.selection import algorithms
from refasp.speakers.selection.options import check_names, settings_of
from refasp.speakers.selection.trials import usable_trials
from refasp.support.errors import InputError, Place, warn
from refasp.support.quantities import plural
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.core.domain.datasets.trials import Trial

ALGORITHMS = tuple(algorithms.ALGORITHMS)


def _train(job: Training, options: TrainingOptions) -> TrainedModel:
    name = job.algorithm
    if not algorithms.ALGORITHMS[name].learns:
        raise InputError(f"{name} has nothing to learn", "select with it as it is")
    settings = settings_of(options, job.logic, [name])
    trials = usable_trials(job.corpus, as_logic(job.logic))
    check_names(settings, (trial.domain for trial in trials))
    model = algorithms.train(name, trials, settings, job.seed)
    selector = algorithms.ALGORITHMS[name].load()(settings, model.parameters)
    return TrainedModel(model, tuple(selector.summary()))


def _evaluate(job: Experiment, options: EvaluationOptions) -> Iterator[SelectorScores]:
    if job.split is not None:
        raise InputError("TUNA, Stars2 and label files have no splits", f"use {option('folds')}")
    check_choice("by", options.get("by"), GROUPS)
    systems = _systems(job, options)
    logic = as_logic(None if systems[0].settings.logic else job.logic)
    with_sets = all(each.algorithm in algorithms.FOR_SETS for each in systems)
    trials = usable_trials(job.corpus, logic, with_sets)
    check_names(systems[0].settings, (trial.domain for trial in trials))
    parts, folding = _folds(trials, systems, job, options.get("by"))
    how = "{} folds by {}, seed {}".format(*folding) if folding.folds else "no folds"
    tested = algorithms.fingerprint(trials)
    for each in systems:
        if each.model and each.model.data.get("fingerprint") == tested:
            warn("the model was trained on these trials, so this is no test", Place(each.name))
            how += f", on which {each.name} was trained"
    results = selection.measure(systems, parts, job.workers)
    summaries = selection.scores_of(results, f"{plural(len(trials), 'trial')}, {how}", folding)
    for system, scores in zip(systems, summaries, strict=True):
        yield _beside_paper(scores, system, trials) if job.is_paper else scores


def _systems(job: Experiment, options: EvaluationOptions) -> list[System]:
    names = list(selection_paper.SYSTEMS if job.is_paper else dict.fromkeys(job.algorithms))
    models = {each.name: each.file for each in job.models}
    used = [*names, *(model.algorithm for model in models.values())]
    settings = settings_of(options, job.logic, used)
    return [System(name, name, settings) for name in names] + [
        System(f"{source} (model)" if source in names else source, model.algorithm, settings, model)
        for source, model in models.items()
    ]


def _folds(
    trials: list["Trial"], systems: Sequence[System], job: Experiment, by: str | None
) -> tuple[list[Fold], Folding]:
    are_trained = all(each.model for each in systems)
    is_asked = job.folds or by
    if are_trained and is_asked:
        remedy = f"leave out {option('folds')} and {option('by')}, or give {option('algorithm')}"
        raise InputError("a trained model is tested on the whole corpus", remedy)
    learns = any(algorithms.ALGORITHMS[each.algorithm].learns for each in systems)
    if are_trained or not (learns or is_asked):
        return [([], trials)], Folding()
    by = by or "trial"
    parts = selection.split(trials, by, job.folds, job.seed)
    return parts, Folding(len(parts), by, job.seed)


def _beside_paper(scores: SelectorScores, system: System, trials: list["Trial"]) -> SelectorScores:
    trees = (each._replace(paper=selection_paper.quality(each.name)) for each in scores.trees)
    learned = system.selector(trials).summary() if system.name in FIGURES else ()
    row = selection_paper.SYSTEMS[system.name]
    return replace(scores, paper=row, trees=tuple(trees), learned=tuple(learned))


FAMILY = Family(
    FamilyTask(ALGORITHMS, _train),
    FamilyTask(ALGORITHMS, _evaluate),
    paper="pereira",
    systems=tuple(selection_paper.SYSTEMS),
)
