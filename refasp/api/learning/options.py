"""The keywords of `train` and `evaluate_models` that only some algorithms read.

Each is declared once, with its type and with the algorithms that read it.
"""

from collections.abc import Collection, Mapping
from typing import Annotated, NamedTuple, get_type_hints

from refasp.api.learning.jobs import Paths
from refasp.speakers.density import settings as density
from refasp.speakers.density.settings import GENERAL, GENX_VARIANTS, LOGLINEAR, RERANK
from refasp.speakers.selection.algorithms import ALGORITHMS as SELECTORS
from refasp.speakers.selection.options import SelectorOptions, readers_of
from refasp.support.errors import InputError
from refasp.support.wording import option

PARSER = "parser"


class ReadBy(NamedTuple):
    """If they read it `only_in_training`, then a model that is already trained does not."""

    algorithms: Collection[str]
    only_in_training: bool = True


class SharedOptions(SelectorOptions, total=False):
    epochs: Annotated[int, ReadBy((*GENX_VARIANTS, PARSER))]
    refit: Annotated[bool, ReadBy(GENX_VARIANTS)]
    labels: Annotated[Paths, ReadBy((*GENX_VARIANTS, RERANK))]
    max_complexity: Annotated[int, ReadBy((*GENX_VARIANTS, LOGLINEAR))]
    sharpness: Annotated[float, ReadBy((RERANK,))]
    all_labels: Annotated[bool, ReadBy((PARSER,))]
    lexicon: Annotated[Paths, ReadBy((PARSER,), only_in_training=False)]


class TrainingOptions(SharedOptions, total=False):
    hold_out: Annotated[str, ReadBy((*density.TRAINED, PARSER))]


class EvaluationOptions(SharedOptions, total=False):
    shuffles: Annotated[int, ReadBy(GENX_VARIANTS)]
    ablate: Annotated[bool, ReadBy((RERANK, GENERAL))]
    single: Annotated[bool, ReadBy(density.EVALUATED, only_in_training=False)]
    round_trip: Annotated[bool, ReadBy((PARSER,), only_in_training=False)]
    by: Annotated[str, ReadBy(SELECTORS, only_in_training=False)]


def given(
    options: Mapping[str, object],
    declared: type,
    untrained: Collection[str],
    trained: Collection[str] = (),
) -> dict[str, object]:
    """The options that are not at their defaults, among those of a class above.

    One that none of these algorithms reads is refused, since it would be ignored in silence.
    """
    hints = get_type_hints(declared, include_extras=True)
    for key in options.keys() - hints.keys():
        raise TypeError(f"unexpected keyword argument {key!r}")
    found = {key: value for key, value in options.items() if _is_given(value)}
    for key in found:
        if key in SelectorOptions.__annotations__:
            read = ReadBy(readers_of(key), only_in_training=False)
        else:
            (read,) = hints[key].__metadata__
        users = {*untrained} if read.only_in_training else {*untrained, *trained}
        if users.isdisjoint(read.algorithms):
            task = "training " if read.only_in_training else ""
            cause = f"{option(key)} is for {task}{', '.join(read.algorithms)}"
            raise InputError(cause, "leave it out")
    return found


def held_out(options: TrainingOptions) -> list[str]:
    return [options["hold_out"]] if "hold_out" in options else []


def _is_given(value: object) -> bool:
    is_empty = isinstance(value, list | tuple) and not value
    return value is not None and value is not False and not is_empty
