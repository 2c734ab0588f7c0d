"""Trained models, from their files, and the logics that each can speak."""

from dataclasses import replace

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.shipped import shipped_logics
from refasp.core.logic.syntax import Logic
from refasp.speakers.density.genx.model import Genx
from refasp.speakers.density.masks import head
from refasp.speakers.density.ranking import Model
from refasp.speakers.density.rerank.model import Rerank
from refasp.speakers.density.settings import GENERAL, GENX_VARIANTS, LOGLINEAR, RERANK
from refasp.support import model_files
from refasp.support.errors import InputError, Place
from refasp.support.model_files import ModelFile

DEFAULT = "genx"
SHIPPED = (DEFAULT, RERANK, GENERAL)

_ANY_LOGIC = "leave out --model and add --exact -M N, or train a loglinear model for this logic"


def load(source: str = DEFAULT, logic: Logic = GENX) -> Model:
    """A model from a path, or from the name of a shipped one."""
    return decode(model_files.read(source, SHIPPED), source, logic)


def decode(file: ModelFile, source: str, logic: Logic = GENX) -> Model:
    """A model that was not made for the logic is refused."""
    if file.algorithm == LOGLINEAR:
        return _loglinear(file, source, logic)
    if file.algorithm == GENERAL:
        return _general(file, source, logic)
    if file.algorithm not in (*GENX_VARIANTS, RERANK):
        cause = f"this is a {file.algorithm!r} model, which gives forms no probabilities"
        raise InputError(cause, f"use one of {', '.join(SHIPPED)}", Place(source))
    if logic != GENX:
        cause = f"this model is for genx, and the logic is {logic.name}"
        raise InputError(cause, "use general" if is_natural(logic) else _ANY_LOGIC, Place(source))
    with model_files.decoding(source):
        return (Rerank if file.algorithm == RERANK else Genx).decode(file.parameters)


def is_natural(logic: Logic) -> bool:
    from refasp.core.logic.source.reading import read
    from refasp.speakers.density.loglinear.model import is_same_logic

    return is_same_logic(logic, read(str(shipped_logics()["natural"])))


def strange_words(model: Model, domain: Domain) -> list[str]:
    """The attributes and relations that a model with weights for words has not seen."""
    if not isinstance(model, Genx | Rerank):
        return []
    known = model.space.words if isinstance(model, Genx) else model.words
    attributes = (key[0] for key in domain.properties if head("is", key) not in known)
    relations = (name for name in domain.relations if head("rel", (name,)) not in known)
    return list(dict.fromkeys([*attributes, *relations]))


def trained_on(file: ModelFile, source: str) -> list[str]:
    """The fingerprints of the model's training scenes."""
    with model_files.decoding(source):
        return [str(each) for each in file.data["fingerprints"]]


def _general(file: ModelFile, source: str, logic: Logic) -> Model:
    from refasp.speakers.density.general.model import General

    if logic != GENX and not is_natural(logic):
        cause = f"this model is for genx and natural, and the logic is {logic.name}"
        raise InputError(cause, _ANY_LOGIC, Place(source))
    with model_files.decoding(source):
        return General.decode(file.parameters, logic)


def _loglinear(file: ModelFile, source: str, logic: Logic) -> Model:
    from refasp.speakers.density.loglinear.model import LogLinear, is_same_logic

    with model_files.decoding(source):
        model = LogLinear.decode(file.parameters)
    if is_same_logic(model.logic, logic):
        return replace(model, logic=logic)
    if model.logic.name == logic.name:
        cause = f"{logic.name} has changed since this model was trained for it"
        raise InputError(cause, "train the model again", Place(source))
    cause = f"this model is for {model.logic.name}, and the logic is {logic.name}"
    raise InputError(cause, "give the --logic that it was trained with", Place(source))
