"""The versioned JSON file that holds any trained model."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from refasp.support import files
from refasp.support.errors import InputError, Place, suggestion
from refasp.support.resources import WEIGHTS

FORMAT = "refasp-model"
VERSION = 1

_REMEDY = "restore it, or train it again"


class ModelFile(NamedTuple):
    """`data` says what it was trained on, and `parameters` holds what it learned."""

    algorithm: str
    data: dict[str, Any]
    settings: dict[str, Any]
    seed: int
    parameters: dict[str, Any]


_TYPES = (str, dict, dict, int, dict)


def shipped() -> dict[str, str]:
    """The paths of the models that come with the package, by name."""
    return {path.stem: str(path) for path in sorted(WEIGHTS.glob("*.json"))}


def write(path: str, model: ModelFile) -> None:
    fields = {"format": FORMAT, "version": VERSION, "sha256": _digest(model), **model._asdict()}
    lines = (f"{json.dumps(key)}: {_compact(value)}" for key, value in fields.items())
    files.write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read(source: str, usable: Sequence[str] = ()) -> ModelFile:
    """A model from a path or a shipped name. A stray file cannot shadow a name: write ./name.

    If there is no such model, the `usable` ones among the shipped are suggested.
    """
    path = shipped().get(source, source)
    if not os.path.exists(path):
        names = [name for name in shipped() if name in usable or not usable]
        remedy = suggestion(source, names, f"give a file, or one of {', '.join(names)}")
        raise InputError("there is no such model", remedy, Place(source))
    document = files.read_versioned(path, FORMAT, VERSION, "model")
    for key, type_ in zip(ModelFile._fields, _TYPES, strict=True):
        if not isinstance(document.get(key), type_):
            raise InputError(f"the model is damaged: it lacks {key!r}", _REMEDY, Place(path))
    model = ModelFile(*(document[key] for key in ModelFile._fields))
    with decoding(path):
        if document.get("sha256") != _digest(model):
            raise InputError("the model is damaged: its checksum is wrong", _REMEDY, Place(path))
    return model


@contextmanager
def decoding(source: str) -> Iterator[None]:
    """Blame the file if its parameters do not have the shape that the algorithm wrote."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"the model is damaged ({error!r})", _REMEDY, Place(source)) from None


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def _digest(model: ModelFile) -> str:
    # A JSON tool may reorder keys and write 1.0 as 1. Neither is damage.
    plain = json.loads(_compact(model), parse_int=float)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()
