"""Trained models, as `train` returns them and other functions take them."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from refasp.support import model_files, notebook
from refasp.support.model_files import ModelFile


@dataclass(frozen=True, repr=False)
class TrainedModel:
    """A model that `train` made. Give it as `model=`, or `save` it for the command line.

    `summary` has lines on what it learned, where a person can read that.
    """

    _file: ModelFile
    summary: tuple[str, ...] = ()

    @property
    def algorithm(self) -> str:
        return self._file.algorithm

    @property
    def data(self) -> dict[str, Any]:
        """What it was trained on. This is a copy, as is `settings`."""
        return deepcopy(self._file.data)

    @property
    def settings(self) -> dict[str, Any]:
        return deepcopy(self._file.settings)

    def save(self, path: str | os.PathLike[str]) -> None:
        model_files.write(os.fspath(path), self._file)

    def __repr__(self) -> str:
        return f"<TrainedModel {self.algorithm}>"

    def _repr_html_(self) -> str:
        rows = [*self.settings.items(), *(("learned", line) for line in self.summary if line)]
        return notebook.html_table((), rows, f"a trained model of {self.algorithm}")


ModelLike: TypeAlias = TrainedModel | str | os.PathLike[str]


class NamedModel(NamedTuple):
    """`name` is the path or shipped name that it was read from, if it `is_stored`."""

    name: str
    file: ModelFile
    is_stored: bool


def as_model(model: ModelLike, usable: Sequence[str] = ()) -> NamedModel:
    """If there is no such model, the `usable` ones among the shipped are suggested."""
    if isinstance(model, TrainedModel):
        return NamedModel(f"trained {model.algorithm}", model._file, is_stored=False)
    source = os.fspath(model)
    return NamedModel(source, model_files.read(source, usable), is_stored=True)


def as_models(given: ModelLike | Iterable[ModelLike]) -> tuple[NamedModel, ...]:
    """Models that have no file are numbered, where two would have one name."""
    sources = [given] if isinstance(given, TrainedModel | str | os.PathLike) else given
    models = [as_model(each) for each in sources]
    uses = Counter(each.name for each in models if not each.is_stored)
    return tuple(
        each._replace(name=f"{each.name} {number}") if uses[each.name] > 1 else each
        for number, each in enumerate(models, 1)
    )
