"""Training and evaluating models.

Three families of algorithms do different jobs, and each has a module here: `density`, `parser`
and `selectors`. Such a module declares its algorithms as a `FAMILY`.
"""

import os
from collections.abc import Callable, Iterable
from typing import Unpack

from refasp.api.learning import density, parser, selectors
from refasp.api.learning.jobs import (
    Experiment,
    Family,
    FamilyTask,
    Training,
    check_choice,
    several,
)
from refasp.api.learning.options import EvaluationOptions, TrainingOptions, given
from refasp.api.learning.results import ModelEvaluation as ModelEvaluation
from refasp.api.learning.results import TrainedModel as TrainedModel
from refasp.api.logics import LogicLike
from refasp.api.models import ModelLike, as_models
from refasp.report import figures
from refasp.report import plot as plotting
from refasp.speakers.experiments.comparison import ModelScores as ModelScores
from refasp.speakers.experiments.comparison import comparisons
from refasp.support import files
from refasp.support.errors import InputError, suggestion
from refasp.support.parallel import Workers
from refasp.support.quantities import check_whole
from refasp.support.wording import option

_FAMILIES = (density.FAMILY, parser.FAMILY, selectors.FAMILY)
_TRAINING = {family: family.training for family in _FAMILIES}
_EVALUATION = {family: family.evaluation for family in _FAMILIES}

TRAINED = tuple(name for family in _FAMILIES for name in family.training.algorithms)
EVALUATED = tuple(name for family in _FAMILIES for name in family.evaluation.algorithms)
PAPERS = {family.paper: family for family in _FAMILIES if family.paper}
HELD_OUT_SPLITS = ("dev",)


def train(
    corpus: str | os.PathLike[str],
    algorithm: str,
    *,
    output: str | os.PathLike[str] | None = None,
    logic: LogicLike = None,
    seed: int = 0,
    **options: Unpack[TrainingOptions],
) -> TrainedModel:
    """Learn a model of what people say, an attribute selector or a parser from a corpus.

    Parameters
    ----------
    corpus
        A folder of GenX, TUNA or Stars2, or a label file of your own.
    algorithm
        A name that `refasp train --help` lists.
    output
        The model file to write. `genx` keeps a checkpoint beside it, and resumes from that.
    logic
        The logic of the labels. Only `loglinear` learns weights for operators of your own.
    seed
        The seed of the order in which the data is passed over.
    **options
        The command's other options, such as `epochs=5`, `refit=True`, `costs="k-means"`, or
        `hold_out="dev"`, which leaves out GenX's dev scenes.

    Returns
    -------
    TrainedModel

    Raises
    ------
    InputError
        If the corpus cannot be learned from, or the algorithm does not read an option.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     labels = pathlib.Path(folder, "labels.jsonl")
    ...     _ = labels.write_text('{"domain": "cubes", "form": "the(red & cube)"}')
    ...     train(labels, "incremental").summary
    ('order: color, shape',)
    """
    family = _family_of([algorithm], _TRAINING)
    own = given(options, TrainingOptions, [algorithm])
    check_choice("hold_out", own.get("hold_out"), HELD_OUT_SPLITS)
    check_whole("epochs", options.get("epochs"), 1)
    check_whole("seed", seed, 0)
    path = None if output is None else os.fspath(output)
    job = Training(os.fspath(corpus), algorithm, path, logic, seed)
    with files.writing(path):
        model: TrainedModel = family.training.run(job, own)
        if path is not None:
            model.save(path)
    return model


def evaluate_models(
    corpus: str | os.PathLike[str],
    algorithm: str | Iterable[str] = (),
    *,
    model: ModelLike | Iterable[ModelLike] = (),
    paper: str | None = None,
    logic: LogicLike = None,
    split: str | None = None,
    folds: int | None = None,
    seed: int = 0,
    plot: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    on_scores: Callable[[ModelScores], object] | None = None,
    **options: Unpack[EvaluationOptions],
) -> ModelEvaluation:
    """Measure algorithms and trained models of one family against what people said.

    An algorithm is trained anew for each test, on scenes or trials that the test leaves out.

    Parameters
    ----------
    corpus
        A folder of GenX, TUNA or Stars2, or a label file of your own.
    algorithm
        One or more of the names that `refasp evaluate --help` lists.
    model
        One or more trained models: files, shipped names, or what `train` returned.
    paper
        In place of those two, "fitzgerald" or "pereira": that paper's systems and protocol.
    logic
        The logic of the labels, or for `description-logic` "alc" or "el".
    split, folds, seed
        Test on this split of GenX, or else cross-validate in so many seeded folds.
    plot
        A .png, .svg or .pdf file to draw the comparison in.
    jobs, scheduler
        Work on so many cores, or on the Dask cluster at this address.
    on_scores
        Called with each model's scores as soon as they are known.
    **options
        The command's other options, such as `single=True` or `by="speaker"`.

    Returns
    -------
    ModelEvaluation
        A sequence of each model's scores. `pandas.DataFrame(result.records())` is their table.

    Raises
    ------
    InputError
        If the algorithms do different jobs, or none of them reads an option.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     said = pathlib.Path(folder, "said.jsonl")
    ...     _ = said.write_text('{"domain": "furniture", "form": "the(small & black & chair)"}')
    ...     result = evaluate_models(said, "greedy")
    >>> [(row["model"], row["dice"]) for row in result.records()]
    [('greedy', 0.8)]
    """
    algorithms, models = several(algorithm), as_models(model)
    names = [*algorithms, *(each.file.algorithm for each in models)]
    if bool(names) == bool(paper):
        either = f"{option('algorithm')} and {option('model')}, or else {option('paper')}"
        raise InputError(f"evaluate takes {either}", "choose one")
    check_choice("paper", paper, PAPERS)
    family = PAPERS[paper] if paper else _family_of(names, _EVALUATION)
    own = given(options, EvaluationOptions, family.systems if paper else algorithms, names)
    check_whole("epochs", options.get("epochs"), 1)
    if split is not None and folds is not None:
        raise InputError("a test is on a split or in folds", "give one of them")
    for name, number, least in (("folds", folds, 2), ("seed", seed, 0), ("jobs", jobs, 1)):
        check_whole(name, number, least)
    if plot is not None:
        figures.check_path(os.fspath(plot))
    workers = Workers(jobs, scheduler)
    job = Experiment(
        os.fspath(corpus), algorithms, models, bool(paper), logic, split, folds, seed, workers
    )
    known = []
    with files.writing(plot):
        for scores in family.evaluation.run(job, own):
            known.append(scores)
            if on_scores:
                on_scores(scores)
        if plot is not None:
            plotting.plot(comparisons(known), os.fspath(plot))
    return ModelEvaluation(tuple(known))


def _family_of(algorithms: list[str], tasks: dict[Family, FamilyTask]) -> Family:
    families = {name: family for family, task in tasks.items() for name in task.algorithms}
    for name in algorithms:
        if name not in families:
            remedy = suggestion(name, families, f"choose from {', '.join(families)}")
            raise InputError(f"this command has no algorithm {name!r}", remedy)
        if families[name] is not families[algorithms[0]]:
            cause = f"{algorithms[0]} and {name} do different jobs"
            raise InputError(cause, "evaluate them one at a time")
    return families[algorithms[0]]
