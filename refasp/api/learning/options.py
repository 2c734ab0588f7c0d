"""The keywords of `train` and `evaluate_models` that only some algorithms read."""

from collections.abc import Collection, Mapping

from refasp.api.learning.jobs import Paths
from refasp.speakers.density import settings as density
from refasp.speakers.selection.algorithms import ALGORITHMS as SELECTORS
from refasp.speakers.selection.options import SelectorOptions, readers_of
from refasp.support.errors import InputError
from refasp.support.wording import option

PARSER = "parser"


class TrainingOptions(SelectorOptions, total=False):
    refit: bool
    labels: Paths
    max_complexity: int
    sharpness: float
    all_labels: bool
    lexicon: Paths


class EvaluationOptions(TrainingOptions, total=False):
    epochs: int
    shuffles: int
    ablate: bool
    single: bool
    round_trip: bool
    by: str


# The algorithms that read each option while they learn, so that a trained model does not.
_READ_IN_TRAINING: dict[str, Collection[str]] = {
    "refit": density.GENX_VARIANTS,
    "shuffles": density.GENX_VARIANTS,
    "epochs": (*density.GENX_VARIANTS, PARSER),
    "max_complexity": (*density.GENX_VARIANTS, density.LOGLINEAR),
    "labels": (*density.GENX_VARIANTS, density.RERANK),
    "sharpness": (density.RERANK,),
    "ablate": (density.RERANK, density.GENERAL),
    "hold_out": (*density.TRAINED, PARSER),
    "all_labels": (PARSER,),
}
_READ_IN_USE: dict[str, Collection[str]] = {
    "single": density.EVALUATED,
    "lexicon": (PARSER,),
    "round_trip": (PARSER,),
    "by": SELECTORS,
    **{key: readers_of(key) for key in SelectorOptions.__annotations__},
}


def given(options: Mapping[str, object], known: type) -> dict[str, object]:
    """The options that are not at their defaults. `known` is one of the two classes here."""
    for key in options.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {key!r}")
    return {key: value for key, value in options.items() if _is_given(value)}


def refuse_unread(
    options: Mapping[str, object], algorithms: Collection[str], trained: Collection[str] = ()
) -> None:
    """An option that nothing reads would be ignored in silence. `trained` are those of models."""
    for key in filter(lambda key: _is_given(options[key]), options):
        readers = _READ_IN_TRAINING.get(key) or _READ_IN_USE[key]
        users = {*algorithms, *trained} if key in _READ_IN_USE else set(algorithms)
        if users.isdisjoint(readers):
            task = "" if key in _READ_IN_USE else "training "
            raise InputError(f"{option(key)} is for {task}{', '.join(readers)}", "leave it out")


def _is_given(value: object) -> bool:
    is_empty = isinstance(value, list | tuple) and not value
    return value is not None and value is not False and not is_empty
