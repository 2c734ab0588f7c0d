"""Turning a DOMAIN argument into a domain."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from refasp.domain.scene import Domain
from refasp.support import files
from refasp.support.errors import InputError, Place, suggestion
from refasp.support.limits import DEFAULT_BUDGET, Budget
from refasp.support.resources import EXAMPLES

_EXTENSIONS = (".lp", ".json", ".csv", ".xml")
_ASP_EXTENSIONS = (".lp", ".asp", "")


def examples() -> dict[str, Path]:
    """The shipped domains, by name."""
    return {path.stem: path for path in sorted(EXAMPLES.iterdir()) if path.suffix in _EXTENSIONS}


def load(
    source: str, target: Sequence[str] | None = None, budget: Budget = DEFAULT_BUDGET
) -> Domain:
    """Read a file, `-`, a scene `CORPUS:ID` or a shipped example, in that order of preference."""
    if source == files.STDIN or (os.path.exists(source) and not os.path.isdir(source)):
        return _read_file(source, target, budget)
    folder, colon, scene = source.rpartition(":")
    if colon and os.path.isdir(folder):
        from refasp.domain.datasets.folders import find_scene, open_corpus

        corpus = open_corpus(folder)
        return corpus.domain(find_scene(corpus, folder, scene), target)
    for name, path in examples().items():
        if source in (name, path.name):
            return _read_file(str(path), target, budget)
    raise _not_found(source)


def load_each(
    source: str, target: Sequence[str] | None = None, budget: Budget = DEFAULT_BUDGET
) -> Iterator[tuple[str, Domain]]:
    """Like `load`, with each domain's name; a corpus folder gives all of its scenes."""
    if not os.path.isdir(source) or source in examples():
        yield source, load(source, target, budget)
        return
    from refasp.domain.datasets.folders import open_corpus

    corpus = open_corpus(source)
    for scene in corpus.scenes:
        yield f"{source}:{scene}", corpus.domain(scene, target)


def _not_found(source: str) -> InputError:
    if os.path.isdir(source):
        from refasp.domain.datasets.folders import open_corpus

        remedy = f"name one of its scenes, as in {source}:{open_corpus(source).scenes[0]}"
        return InputError("this is a directory with a whole corpus", remedy, Place(source))
    remedy = suggestion(source, examples(), "check the path, or see `refasp examples`")
    return InputError("there is no such file, corpus or example", remedy, Place(source))


def _read_file(path: str, target: Sequence[str] | None, budget: Budget) -> Domain:
    extension = Path(path).suffix.lower()
    if extension in _ASP_EXTENSIONS:
        from refasp.domain import asp_format

        return asp_format.read(path, target, budget)
    if extension == ".json":
        from refasp.domain import json_format

        return json_format.read(files.read_text(path), path, target)
    if extension in (".csv", ".tsv"):
        from refasp.domain import csv_format

        return csv_format.read(files.read_text(path), path, target)
    if extension == ".xml":
        from refasp.domain import tuna_format

        return tuna_format.read(files.read_bytes(path), path, target)
    remedy = f"a domain file ends in {', '.join(_EXTENSIONS)}"
    raise InputError(f"the extension {extension} names no format", remedy, Place(path))
