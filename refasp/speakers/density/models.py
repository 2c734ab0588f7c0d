"""Trained models, from their files, and the logics that each applies to."""

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.keeping import lost_operator
from refasp.core.logic.syntax import Logic
from refasp.speakers.density.genx.model import Genx
from refasp.speakers.density.masks import head
from refasp.speakers.density.ranking import Model
from refasp.speakers.density.rerank.model import Rerank
from refasp.speakers.density.settings import GENERAL, LOGLINEAR, RERANK, TRAINED
from refasp.speakers.density.settings import SHIPPED as SHIPPED
from refasp.support import model_files
from refasp.support.errors import InputError, Place
from refasp.support.model_files import ModelFile
from refasp.support.wording import option

# `general` has no cardinalities, and takes whichever article a logic has for several things.
_UNUSED_BY_GENERAL = ("card", "every")


def load(source: str, logic: Logic) -> Model:
    """A model from a path, or from the name of a shipped one."""
    return decode(model_files.read(source, SHIPPED), source, logic)


def decode(file: ModelFile, source: str, logic: Logic) -> Model:
    """A model is refused unless the logic keeps the operators that it uses."""
    if file.algorithm not in TRAINED:
        cause = f"this is a {file.algorithm!r} model, which gives forms no probabilities"
        raise InputError(cause, f"use one of {', '.join(SHIPPED)}", Place(source))
    if file.algorithm == LOGLINEAR:
        return _loglinear(file, source, logic)
    check_logic(file.algorithm, logic, Place(source))
    with model_files.decoding(source):
        if file.algorithm == GENERAL:
            from refasp.speakers.density.general.model import General

            return General.decode(file.parameters)
        return (Rerank if file.algorithm == RERANK else Genx).decode(file.parameters)


def obstacle(algorithm: str, logic: Logic) -> str | None:
    """Why the models of an algorithm do not apply to a logic, or None if they do."""
    if algorithm == LOGLINEAR:
        return None
    return lost_operator(logic, GENX, _UNUSED_BY_GENERAL if algorithm == GENERAL else ())


def check_logic(algorithm: str, logic: Logic, place: Place | None = None) -> None:
    if lost := obstacle(algorithm, logic):
        remedy = f"use {GENERAL}" if not obstacle(GENERAL, logic) else for_any_logic()
        raise InputError(f"{lost}, which {algorithm} uses", remedy, place)


def for_any_logic() -> str:
    bounded = f"{option('exact', True)} and {option('max_complexity')}"
    return f"with no model, add {bounded} to score all of Z; or train a {LOGLINEAR} model"


def unseen_words(model: Model, domain: Domain) -> list[str]:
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


def _loglinear(file: ModelFile, source: str, logic: Logic) -> Model:
    from refasp.speakers.density.loglinear.model import LogLinear

    with model_files.decoding(source):
        model = LogLinear.decode(file.parameters)
    if lost := lost_operator(logic, model.logic):
        remedy = f"give the {option('logic')} that it was trained with, or train it again"
        raise InputError(f"this model is for {model.logic.name}, and {lost}", remedy, Place(source))
    return model
