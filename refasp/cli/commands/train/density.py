"""refasp train, for the models that give forms probabilities."""

from argparse import Namespace, _ArgumentGroup
from pathlib import Path
from typing import TYPE_CHECKING

from refasp.cli.options import density as density_options
from refasp.cli.render.terminal import plural, tell
from refasp.density.settings import GENX_VARIANTS, RERANK
from refasp.support import model_files
from refasp.support.errors import InputError, Place, warn
from refasp.support.model_files import ModelFile

if TYPE_CHECKING:
    from refasp.corpora.examples import Example
    from refasp.density.genx.model import Genx

ALGORITHMS = (*GENX_VARIANTS, RERANK)


def configure(group: _ArgumentGroup) -> None:
    density_options.add_training(group)


def run(arguments: Namespace) -> ModelFile:
    from refasp.corpora import examples, sources

    density_options.refuse_unused(arguments, [arguments.algorithm])
    held_out = [arguments.hold_out] if arguments.hold_out else []
    scenes = sources.read(arguments.corpus, held_out, arguments.labels)
    corpus = Path(arguments.corpus).resolve().name
    record = {"corpus": corpus, "held_out": held_out} | examples.record(scenes)
    labels = sum(each.counts.total() + each.extra.total() for each in scenes)
    tell(f"training on {plural(len(scenes), 'scene')} with {plural(labels, 'label')}")
    blank = ModelFile(arguments.algorithm, record, {}, arguments.seed, {})
    return (_rerank if arguments.algorithm == RERANK else _genx)(scenes, blank, arguments)


def _rerank(scenes: list["Example"], blank: ModelFile, arguments: Namespace) -> ModelFile:
    from refasp.density.rerank.learning import RerankLearner

    settings = density_options.rerank_settings(arguments)
    model = RerankLearner(scenes, settings).model()
    return blank._replace(settings=settings._asdict(), parameters=model.encode())


def _genx(scenes: list["Example"], blank: ModelFile, arguments: Namespace) -> ModelFile:
    from refasp.density.genx.learning import Learner

    settings = density_options.genx_settings(arguments, arguments.algorithm)
    blank = blank._replace(settings=settings._asdict() | {"families": list(settings.families)})
    checkpoint = _Checkpoint(arguments.output, blank)
    learner = Learner(scenes, settings, arguments.seed)
    model, done = checkpoint.read() or (learner.untrained(), 0)
    for epoch, model in enumerate(learner.epochs(model, done), done + 1):  # noqa: B020
        checkpoint.write(model, epoch)
        tell(f"finished epoch {epoch} of {settings.epochs}")
    model = learner.refitted(model) if settings.refit else model
    checkpoint.remove()
    return blank._replace(parameters=model.encode())


class _Checkpoint:
    """The unrounded weights after the last whole epoch, in a file beside the output."""

    def __init__(self, output: str, run: ModelFile) -> None:
        self._run = run
        # Nothing can be put beside a device such as /dev/stdout.
        is_device = Path(output).exists() and not Path(output).is_file()
        self._path = None if is_device else f"{Path(output).resolve()}.checkpoint"

    def read(self) -> "tuple[Genx, int] | None":
        from refasp.density.genx.model import Genx

        if not (self._path and Path(self._path).exists()):
            return None
        try:
            saved = model_files.read(self._path)
            with model_files.decoding(self._path):
                model, epoch = Genx.decode(saved.parameters), int(saved.parameters["epoch"])
        except InputError as error:
            raise InputError(error.cause, "delete this checkpoint", error.place) from None
        if saved._replace(parameters={}) != self._run:
            warn("this has other data or settings, so training starts again", Place(self._path))
            return None
        tell(f"resuming after epoch {epoch}")
        return model, epoch

    def write(self, model: "Genx", epoch: int) -> None:
        if self._path:
            parameters = model.encode(digits=None) | {"epoch": epoch}
            model_files.write(self._path, self._run._replace(parameters=parameters))

    def remove(self) -> None:
        if self._path:
            Path(self._path).unlink(missing_ok=True)
