"""What `train` and `evaluate_models` ask of a family of algorithms."""

import os
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple, TypeAlias

from refasp.api.logics import LogicLike
from refasp.api.models import NamedModel
from refasp.core.domain.datasets.genx import SPLITS
from refasp.support.errors import InputError
from refasp.support.parallel import Workers

# One path or several, for an option that the command line can repeat.
Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Training(NamedTuple):
    """The arguments of `train` that every family gets. `output` is written for it."""

    corpus: str
    algorithm: str
    output: str | None
    logic: LogicLike
    seed: int


class Experiment(NamedTuple):
    """The arguments of `evaluate_models` that every family gets."""

    corpus: str
    algorithms: tuple[str, ...]
    models: tuple[NamedModel, ...]
    is_paper: bool
    logic: LogicLike
    split: str | None
    folds: int | None
    seed: int
    workers: Workers


class FamilyTask(NamedTuple):
    """Training or evaluation, for one family.

    `run` takes a Training or an Experiment, and the options that were given. It returns a
    TrainedModel, or yields each model's scores.
    """

    algorithms: tuple[str, ...]
    run: Callable[[Any, Any], Any]


class Family(NamedTuple):
    """`paper` is the first author of the paper whose tables it reproduces, with those `systems`."""

    training: FamilyTask
    evaluation: FamilyTask
    paper: str | None = None
    systems: tuple[str, ...] = ()


def several(given: Paths) -> tuple[str, ...]:
    if isinstance(given, str | os.PathLike):
        return (os.fspath(given),)
    return tuple(os.fspath(each) for each in given)


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value is not None and value not in tuple(choices):
        raise InputError(f"{name} is {value!r}", f"choose from {', '.join(choices)}")


def check_split(split: str | None) -> None:
    if split not in (None, *SPLITS):
        raise InputError(f"there is no split {split!r}", f"choose {' or '.join(SPLITS)}")
