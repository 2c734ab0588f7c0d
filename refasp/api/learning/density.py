"""Training and evaluating the models that give forms probabilities."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from refasp.api.learning.jobs import (
    Experiment,
    Family,
    FamilyTask,
    Training,
    check_split,
    several,
)
from refasp.api.learning.options import EvaluationOptions, SharedOptions, TrainingOptions, held_out
from refasp.api.learning.results import TrainedModel
from refasp.api.logics import Logic, LogicLike, as_logic
from refasp.speakers.density.settings import EVALUATED as EVALUATED
from refasp.speakers.density.settings import (
    GENERAL,
    GENX_VARIANTS,
    LOGLINEAR,
    RERANK,
    GeneralSettings,
    GenxSettings,
    LogLinearSettings,
    RerankSettings,
)
from refasp.speakers.density.settings import TRAINED as TRAINED
from refasp.speakers.experiments.density_scores import METRICS as METRICS
from refasp.speakers.experiments.density_scores import DensityScores as DensityScores
from refasp.speakers.experiments.density_scores import TransferScores as TransferScores
from refasp.speakers.experiments.folds import folds
from refasp.support.errors import InputError, Place
from refasp.support.limits import check_complexity
from refasp.support.model_files import ModelFile
from refasp.support.progress import note
from refasp.support.quantities import check_whole, plural
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.speakers.corpora.examples import Example
    from refasp.speakers.experiments.density import ComparedModel, Design, ModelTable

SHARPNESS = RerankSettings().sharpness
SHARPEST = 10
SHUFFLES = 5

_FOLDS = 5


def _train(job: Training, options: TrainingOptions) -> TrainedModel:
    from refasp.speakers.corpora import examples, sources

    logic = _logic(job.logic, [job.algorithm])
    if job.algorithm == GENERAL and not held_out(options):
        corpora = sources.read_corpora(job.corpus, logic)
    else:
        extra = several(options.get("labels", ()))
        corpora = {job.corpus: sources.read(job.corpus, logic, held_out(options), extra)}
    scenes = [scene for corpus in corpora.values() for scene in corpus]
    data = {"corpus": Path(job.corpus).resolve().name, "held_out": held_out(options)}
    labels = sum(each.counts.total() + each.extra.total() for each in scenes)
    note(f"training on {plural(len(scenes), 'scene')} with {plural(labels, 'label')}")
    blank = ModelFile(job.algorithm, data | examples.record(scenes), {}, job.seed, {})
    if job.algorithm == RERANK:
        return TrainedModel(_train_rerank(scenes, blank, _rerank_settings(options)))
    if job.algorithm == GENERAL:
        return TrainedModel(_train_general(corpora, blank))
    if job.algorithm == LOGLINEAR:
        return TrainedModel(_train_loglinear(scenes, blank, logic, _loglinear_settings(options)))
    settings = _genx_settings(job.algorithm, options)
    return TrainedModel(_train_genx(scenes, blank, settings, job.output))


def _train_rerank(scenes: list["Example"], blank: ModelFile, settings: RerankSettings) -> ModelFile:
    from refasp.speakers.density.rerank.learning import RerankLearner

    model = RerankLearner(scenes, settings).model()
    return blank._replace(settings=settings._asdict(), parameters=model.encode())


def _train_general(corpora: Mapping[str, list["Example"]], blank: ModelFile) -> ModelFile:
    from refasp.speakers.density.general.learning import choices_in, fitted

    settings = GeneralSettings()
    model = fitted([choices_in(scenes, name) for name, scenes in corpora.items()], settings)
    return blank._replace(settings=settings._asdict(), parameters=model.encode())


def _train_loglinear(
    scenes: list["Example"], blank: ModelFile, logic: Logic, settings: LogLinearSettings
) -> ModelFile:
    from refasp.speakers.density.loglinear.learning import fitted

    model = fitted(scenes, logic, settings)
    return blank._replace(settings=settings._asdict(), parameters=model.encode())


def _train_genx(
    scenes: list["Example"], blank: ModelFile, settings: GenxSettings, output: str | None
) -> ModelFile:
    from refasp.api.learning.checkpoint import Checkpoint
    from refasp.speakers.density.genx.learning import GenxLearner

    blank = blank._replace(settings=settings._asdict() | {"families": list(settings.families)})
    checkpoint = Checkpoint(output, blank)
    learner = GenxLearner(scenes, settings, blank.seed)
    model, done = checkpoint.read() or (learner.untrained(), 0)
    for epoch, model in enumerate(learner.epochs(model, done), done + 1):  # noqa: B020
        checkpoint.write(model, epoch)
        note(f"finished epoch {epoch} of {settings.epochs}")
    model = learner.refitted(model) if settings.refit else model
    checkpoint.remove()
    return blank._replace(parameters=model.encode())


def _evaluate(
    job: Experiment, options: EvaluationOptions
) -> Iterator[DensityScores | TransferScores]:
    from refasp.speakers.corpora.sources import corpus_folders

    if GENERAL in job.algorithms and len(corpus_folders(job.corpus)) > 1:
        return _transfer(job, options)
    return _compare(job, options)


def _transfer(job: Experiment, options: EvaluationOptions) -> Iterator[TransferScores]:
    from refasp.speakers.corpora.sources import read_corpora
    from refasp.speakers.experiments.transfer import leave_one_out

    if (
        job.algorithms != (GENERAL,)
        or job.models
        or job.split
        or job.folds
        or options.keys() - {"ablate"}
    ):
        cause = f"with several corpora, {GENERAL} is tested on each after training on the others"
        remedy = f"leave out other models, and options but {option('ablate', True)}"
        raise InputError(cause, remedy, Place(job.corpus))
    corpora = read_corpora(job.corpus, _logic(job.logic, job.algorithms))
    return leave_one_out(corpora, GeneralSettings(), options.get("ablate", False))


def _compare(job: Experiment, options: EvaluationOptions) -> Iterator[DensityScores]:
    from refasp.speakers.corpora.examples import report_long
    from refasp.speakers.density import models
    from refasp.speakers.experiments.density import ModelTable, scores

    check_split(job.split)
    check_whole("shuffles", options.get("shuffles"), 1)
    if job.is_paper:
        tables = _paper_tables(job, options)
    else:
        if options.get("ablate") and RERANK not in job.algorithms:
            cause = f"for {GENERAL}, {option('ablate', True)} needs several corpora"
            raise InputError(cause, "name a folder of them", Place(job.corpus))
        logic = _logic(job.logic, job.algorithms)
        for each in job.models:
            models.decode(each.file, each.name, logic)  # before its labels are read in that logic
        protocol = _protocol(job, options, logic)
        tables = [ModelTable(protocol, _compared_models(job, options, protocol, logic), {})]
    if not all(each.protocol.tested for each in tables):
        raise InputError("there is no labelled scene to test on", None, Place(job.corpus))
    if job.is_paper or set(job.algorithms) & set(GENX_VARIANTS):
        bound = _genx_settings("genx", options).bound
        report_long(tables[-1].protocol.tested, bound, "in the test counted as missed by genx")
    for table in tables:
        yield from scores(table, job.seed, job.workers)


def _paper_tables(job: Experiment, options: EvaluationOptions) -> list["ModelTable"]:
    from refasp.speakers.experiments.density_paper import tables

    if job.folds or options.get("single") or options.get("labels"):
        others = ", ".join(map(option, ("folds", "single", "labels")))
        raise InputError(f"{option('paper')} follows the paper's protocol", f"leave out {others}")
    logic = _logic(job.logic, ["genx"])
    settings = _genx_settings("genx", options)
    return list(
        tables(job.corpus, logic, job.split or "dev", settings, options.get("shuffles", SHUFFLES))
    )


def _protocol(job: Experiment, options: EvaluationOptions, logic: Logic) -> "Design":
    """By default GenX is tested on dev. Other data is cross-validated, or all tested on."""
    from refasp.speakers.corpora import sources
    from refasp.speakers.corpora.genx_labels import GenxLabels
    from refasp.speakers.corpora.label_reader import has_genx_layout
    from refasp.speakers.experiments.density import Design

    corpus, single = job.corpus, options.get("single", False)
    labels = several(options.get("labels", ()))
    trains = bool(job.folds or job.algorithms)
    if job.split or (has_genx_layout(corpus) and not job.folds):
        split = job.split or "dev"
        sources.check_corpus_layout(corpus)
        sources.check_corpus_logic(corpus, logic)
        training = sources.read(corpus, logic, [split], labels, single) if trains else []
        test = GenxLabels(corpus, logic, "single" if single else "all").split(split)
        return Design(f"split {split}", [(training, test)])
    if job.models and trains:
        cause = "a trained model cannot be trained again in each fold"
        remedy = f"evaluate it by itself, without {option('folds')}"
        raise InputError(cause, remedy, Place(job.models[0].name))
    examples = sources.read(corpus, logic, (), labels, single)
    if not trains:
        return Design("every scene", [([], examples)])
    number = job.folds or _FOLDS
    rounds = folds(examples, lambda each: each.group, number, job.seed)
    testable = [(rest, [each for each in test if each.is_well_labelled]) for rest, test in rounds]
    return Design(f"{number} folds", [(rest, test) for rest, test in testable if test])


def _compared_models(
    job: Experiment, options: EvaluationOptions, protocol: "Design", logic: Logic
) -> list["ComparedModel"]:
    from refasp.speakers.experiments import density

    def untrained(name: str) -> "ComparedModel":
        if name in GENX_VARIANTS:
            settings = _genx_settings(name, options)
            return density.compared_genx(name, settings, options.get("shuffles", SHUFFLES))
        if name == RERANK:
            return density.compared_rerank(_rerank_settings(options), options.get("ablate", False))
        if name == GENERAL:
            return density.compared_general(GeneralSettings())
        if name == LOGLINEAR:
            return density.compared_loglinear(logic, _loglinear_settings(options))
        if not options.get("single"):
            raise InputError(f"{name} describes one object only", f"add {option('single', True)}")
        return density.compared_voa(name, name == "voa-tuned")

    trained = {each.name: each.file for each in job.models}
    return [
        *map(untrained, dict.fromkeys(job.algorithms)),
        *(density.compared_trained(name, file, protocol, logic) for name, file in trained.items()),
    ]


def _logic(given: LogicLike, algorithms: Sequence[str]) -> Logic:
    from refasp.speakers.density.models import check_logic

    logic = as_logic(given)
    for name in algorithms:
        check_logic(name, logic)
    return logic


def _loglinear_settings(options: SharedOptions) -> LogLinearSettings:
    bound = options.get("max_complexity")
    check_whole("max_complexity", bound, 1)
    check_complexity(bound or 1)
    return LogLinearSettings(bound)


def _rerank_settings(options: SharedOptions) -> RerankSettings:
    sharpness = options.get("sharpness", SHARPNESS)
    if not 0 < sharpness <= SHARPEST:
        remedy = f"give a number above 0 and up to {SHARPEST}"
        raise InputError(f"sharpness is {sharpness!r}", remedy)
    return RerankSettings(sharpness=float(sharpness))


def _genx_settings(name: str, options: SharedOptions) -> GenxSettings:
    settings = GENX_VARIANTS[name]
    bound = options.get("max_complexity", settings.bound)
    check_whole("max_complexity", bound, 2)
    check_complexity(bound)
    epochs, refit = options.get("epochs", settings.epochs), options.get("refit", False)
    return settings._replace(bound=bound, epochs=epochs, refit=refit)


FAMILY = Family(
    FamilyTask(TRAINED, _train),
    FamilyTask(EVALUATED, _evaluate),
    paper="fitzgerald",
    systems=("genx",),
)
