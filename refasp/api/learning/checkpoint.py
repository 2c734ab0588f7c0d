"""Resuming the training of `genx` where it was stopped."""

from pathlib import Path

from refasp.speakers.density.genx.model import Genx
from refasp.support import files, model_files
from refasp.support.errors import InputError, Place, warn
from refasp.support.model_files import ModelFile
from refasp.support.progress import note


class Checkpoint:
    """The unrounded weights after the last whole epoch, in a file beside the output."""

    def __init__(self, output: str | None, run: ModelFile) -> None:
        self._run = run
        self._path = None
        # Nothing can be put beside a device such as /dev/stdout.
        if output and (Path(output).is_file() or not Path(output).exists()):
            self._path = f"{Path(output).resolve()}.checkpoint"

    def read(self) -> tuple[Genx, int] | None:
        if not (self._path and Path(self._path).exists()):
            return None
        try:
            saved = model_files.read(self._path)
            with model_files.decoding(self._path):
                model, epoch = Genx.decode(saved.parameters), int(saved.parameters["epoch"])
        except InputError as error:
            raise InputError(error.cause, "delete this checkpoint", error.place) from None
        files.allow_replacing(self._path)
        if saved._replace(parameters={}) != self._run:
            warn("this has other data or settings, so training starts again", Place(self._path))
            return None
        note(f"resuming after epoch {epoch}")
        return model, epoch

    def write(self, model: Genx, epoch: int) -> None:
        if self._path:
            parameters = model.encode(digits=None) | {"epoch": epoch}
            model_files.write(self._path, self._run._replace(parameters=parameters))

    def remove(self) -> None:
        if self._path:
            Path(self._path).unlink(missing_ok=True)
