"""Trained models, from their files."""

from refasp.density.genx.model import Genx
from refasp.density.ranking import Model
from refasp.density.rerank.model import Rerank
from refasp.density.settings import GENX_VARIANTS, RERANK
from refasp.support import model_files
from refasp.support.errors import InputError, Place
from refasp.support.model_files import ModelFile

DEFAULT = "genx"


def load(source: str = DEFAULT) -> Model:
    """A model from a path, or from the name of a shipped one."""
    return decode(model_files.read(source, (DEFAULT, RERANK)), source)


def decode(file: ModelFile, source: str) -> Model:
    with model_files.decoding(source):
        if file.algorithm in GENX_VARIANTS:
            return Genx.decode(file.parameters)
        if file.algorithm == RERANK:
            return Rerank.decode(file.parameters)
    cause = f"this is a {file.algorithm!r} model, which gives forms no probabilities"
    raise InputError(cause, "use a genx or a rerank model", Place(source))


def trained_on(file: ModelFile, source: str) -> list[str]:
    """The fingerprints of the model's training scenes."""
    with model_files.decoding(source):
        return [str(each) for each in file.data["fingerprints"]]
