"""Training and evaluating the parser."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from refasp.api.learning.jobs import Experiment, Family, FamilyTask, Training, check_split, several
from refasp.api.learning.options import (
    PARSER,
    EvaluationOptions,
    SharedOptions,
    TrainingOptions,
    held_out,
)
from refasp.api.models import NamedModel, TrainedModel
from refasp.core.domain.datasets.genx import SPLITS
from refasp.speakers.experiments.folds import folds
from refasp.speakers.experiments.parser_scores import ParserScores as ParserScores
from refasp.speakers.experiments.parser_scores import Share
from refasp.support import model_files
from refasp.support.errors import InputError, Place, warn
from refasp.support.model_files import ModelFile
from refasp.support.progress import note
from refasp.support.quantities import plural
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.language.parser import ParserModel
    from refasp.speakers.corpora.sentences import CorpusSentence, SentenceCorpus

ALGORITHMS = (PARSER,)

# A model, and the sentences that it is tested on.
_Round: TypeAlias = tuple["ParserModel", list["CorpusSentence"]]


def _train(job: Training, options: TrainingOptions) -> TrainedModel:
    from refasp.speakers.corpora.sentences import SentenceCorpus
    from refasp.speakers.labelling import learning

    _refuse_logic(job)
    corpus, start = SentenceCorpus(job.corpus), _untrained(options)
    rounds, all_labels = options.get("epochs", learning.ROUNDS), options.get("all_labels", False)
    data = learning.gather(corpus, held_out(options), all_labels)
    weights = learning.learn(corpus, data, start, rounds).weights
    sizes = {name: len(part) for name, part in data._asdict().items()}
    sources = (plural(size, f"{name} sentence") for name, size in sizes.items() if size)
    note(f"learned from {', '.join(sources)}")
    described = {"sentences": sizes, "scenes": sorted(data.scenes)}
    settings = {"rounds": rounds, "l2": learning.L2, "all_labels": all_labels}
    parameters = {"weights": weights}
    return TrainedModel(ModelFile(job.algorithm, described, settings, job.seed, parameters))


def _evaluate(job: Experiment, options: EvaluationOptions) -> Iterator[ParserScores]:
    from refasp.speakers.corpora.sentences import SentenceCorpus

    _refuse_logic(job)
    check_split(job.split)
    if job.models and job.folds:
        raise InputError(
            "a trained model cannot be trained again in each fold", f"use {option('split')}"
        )
    corpus, split = SentenceCorpus(job.corpus), job.split or "dev"
    protocol = f"{job.folds} folds by scene" if job.folds else f"split {split}"
    systems = {PARSER: (protocol, _trained(corpus, split, job, options))} if job.algorithms else {}
    for model in job.models:
        name = f"{model.name} (model)" if model.name in systems else model.name
        test = _sentences(corpus, split)
        caveat = _overlap(model, test, split, is_chosen=job.split is not None)
        systems[name] = protocol + caveat, iter([(_loaded(model, options), test)])
    for name, (how, rounds) in systems.items():
        yield ParserScores(name, how, _shares(corpus, list(rounds), job, options))


def _refuse_logic(job: Training | Experiment) -> None:
    if job.logic is not None:
        cause = "the parser learns from a corpus in its own logic, and then reads into any logic"
        raise InputError(cause, f"leave out {option('logic')}")


def _untrained(options: SharedOptions) -> "ParserModel":
    from refasp.language.parser import ParserModel
    from refasp.language.parsing.lexicon import lexicon_files

    return ParserModel({}, lexicon_files.read(several(options.get("lexicon", ()))))


def _sentences(corpus: "SentenceCorpus", part: str) -> list["CorpusSentence"]:
    return corpus.labelled(part) + corpus.rejected(part)


def _trained(
    corpus: "SentenceCorpus", split: str, job: Experiment, options: EvaluationOptions
) -> Iterator[_Round]:
    from refasp.speakers.labelling import learning

    start = _untrained(options)
    if job.folds:
        parts = filter(corpus.has, ("init", "dev"))
        pool = [each for part in parts for each in _sentences(corpus, part)]
        tests = [test for _, test in folds(pool, lambda each: each.scene, job.folds, job.seed)]
    else:
        tests = [_sentences(corpus, split)]
    data = learning.gather(corpus, all_labels=options.get("all_labels", False))
    for test in tests:
        rest = data.without({each.scene for each in test})
        yield learning.learn(corpus, rest, start, options.get("epochs", learning.ROUNDS)), test


def _overlap(model: NamedModel, test: list["CorpusSentence"], split: str, is_chosen: bool) -> str:
    """What the protocol must add if the model has seen the test. The default split is refused."""
    with model_files.decoding(model.name):
        seen = set(model.file.data.get("scenes", ()))
    if seen.isdisjoint(each.scene for each in test):
        return ""
    cause = f"the model was trained on scenes of {split}, so this is no test"
    if not is_chosen:
        remedy = f"name another {option('split')}, or {split} itself to measure the fit"
        raise InputError(cause, remedy, Place(model.name))
    warn(cause, Place(model.name))
    return ", on which it was trained"


def _loaded(model: NamedModel, options: SharedOptions) -> "ParserModel":
    from refasp.language.parser import load_model

    if model.is_stored:
        return load_model(model.name, several(options.get("lexicon", ())))
    return _untrained(options)._replace(weights=model.file.parameters["weights"])


def _shares(
    corpus: "SentenceCorpus", rounds: list[_Round], job: Experiment, options: EvaluationOptions
) -> tuple[Share, ...]:
    from refasp.speakers.experiments import parsing

    counts = (parsing.measure(corpus, model, test, job.workers) for model, test in rounds)
    shares = parsing.total(counts).shares()
    if options.get("round_trip"):
        parts = filter(corpus.has, ("training", "init", *SPLITS))
        labelled = [each for part in parts for each in corpus.labelled(part)]
        first_model, _ = rounds[0]
        shares["round_trip"] = parsing.round_trips(corpus, first_model, labelled, job.workers)
    return tuple(Share(metric, part, whole) for metric, (part, whole) in shares.items())


FAMILY = Family(FamilyTask(ALGORITHMS, _train), FamilyTask(ALGORITHMS, _evaluate))
