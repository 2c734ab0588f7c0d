"""The one place that turns a DOMAIN argument into a domain."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain
from refasp.support import files
from refasp.support.errors import InputError, Place, suggestion
from refasp.support.limits import DEFAULT_BUDGET, Budget
from refasp.support.resources import EXAMPLES

if TYPE_CHECKING:
    from refasp.core.domain.datasets.folders import Corpus
    from refasp.core.domain.datasets.trials import Situation

_ASP = (".lp", ".asp", "")
_TABLES = (".csv", ".tsv", ".tab", ".data")
_RDF = (".ttl", ".turtle", ".n3", ".nt", ".ntriples", ".owl", ".owx", ".rdf", ".rdfs", ".jsonld")
_EXTENSIONS = (".lp", ".json", ".csv", ".xml", ".ttl", ".owl", ".rdf", ".nt", ".jsonld", ".val")


def examples() -> dict[str, Path]:
    """The shipped domains, by name."""
    return {path.stem: path for path in sorted(EXAMPLES.iterdir()) if path.suffix in _EXTENSIONS}


class Loader:
    """Loads domains with the same options, and opens each corpus once."""

    def __init__(self, options: Options = DEFAULTS) -> None:
        self._options = options
        self._corpora: dict[str, Corpus] = {}

    def names(self, source: str) -> list[str]:
        """A corpus folder stands for all of its scenes, and any other source for itself."""
        if os.path.isdir(source) and source not in examples():
            return [f"{source}:{scene}" for scene in self._corpus(source).scenes]
        return [source]

    def load(self, source: str) -> Domain:
        """Read a file, `-`, a scene `FILE:ID` or `CORPUS:ID`, or an example, in that order."""
        if _is_file(source):
            return _read_file(source, self._options)
        path, _, scene = source.rpartition(":")
        if os.path.isfile(path):
            return _read_file(path, self._options, scene)
        if found := self._corpus_scene(source):
            corpus, scene = found
            self._options.check_single_scene(None, Place(path))
            return corpus.domain(scene, self._options)
        for name, file in examples().items():
            if source in (name, file.name):
                return _read_file(str(file), self._options)
        raise self._not_found(source)

    def situation(self, source: str) -> "Situation":
        """The domain, with the speaker and the condition if it is a TUNA trial."""
        from refasp.core.domain.datasets.trials import Situation, read_situation

        if path := self._tuna_file(source):
            return read_situation(path, self._options)
        return Situation(self.load(source))

    def _corpus(self, folder: str) -> "Corpus":
        from refasp.core.domain.datasets.folders import open_corpus

        if folder not in self._corpora:
            self._corpora[folder] = open_corpus(folder)
        return self._corpora[folder]

    def _corpus_scene(self, source: str) -> "tuple[Corpus, str] | None":
        folder, _, wanted = source.rpartition(":")
        if not os.path.isdir(folder):
            return None
        from refasp.core.domain.datasets.folders import find_scene

        corpus = self._corpus(folder)
        return corpus, find_scene(corpus, folder, wanted)

    def _tuna_file(self, source: str) -> str | None:
        from refasp.core.domain.datasets.tuna import Tuna

        if _is_file(source):
            is_xml = source.lower().endswith(".xml")
            return source if is_xml and not _is_rdf(files.read_bytes(source)) else None
        match self._corpus_scene(source):
            case (Tuna() as corpus, scene):
                return corpus.path(scene)
        return None

    def _not_found(self, source: str) -> InputError:
        if os.path.isdir(source):
            remedy = f"name one of its scenes, as in {source}:{self._corpus(source).scenes[0]}"
            return InputError("this is a directory with a whole corpus", remedy, Place(source))
        remedy = suggestion(source, examples(), "check the path, or see `refasp examples`")
        return InputError("there is no such file, corpus or example", remedy, Place(source))


def load(
    source: str, target: Sequence[str] | None = None, budget: Budget = DEFAULT_BUDGET
) -> Domain:
    return Loader(Options(target, budget=budget)).load(source)


def load_each(
    source: str, target: Sequence[str] | None = None, budget: Budget = DEFAULT_BUDGET
) -> Iterator[tuple[str, Domain]]:
    """Like `load`, with each domain's name; a corpus folder gives all of its scenes."""
    loader = Loader(Options(target, budget=budget))
    return ((name, loader.load(name)) for name in loader.names(source))


def _is_file(source: str) -> bool:
    return source == files.STDIN or (os.path.exists(source) and not os.path.isdir(source))


def _is_rdf(data: bytes) -> bool:
    """Whether an XML file is RDF, and not a TUNA trial."""
    from refasp.core.domain.iris import RDF

    text = data.replace(b"\0", b"")  # UTF-16 and UTF-32 only pad these characters
    return RDF.encode() in text and b"<DOMAIN" not in text


def _read_file(path: str, options: Options, scene: str | None = None) -> Domain:
    extension = Path(path).suffix.lower()
    if extension == ".json":
        from refasp.core.domain import json_format

        return json_format.read(files.read_text(path, options.charset), path, options, scene)
    if extension in _TABLES:
        from refasp.core.domain import csv_format

        return csv_format.read(files.read_text(path, options.charset), path, options, scene)
    if extension in _ASP:
        from refasp.core.domain import asp_format

        return asp_format.read(path, options, scene)
    options.check_single_scene(scene, Place(files.display_name(path)))
    if extension == ".val":
        from refasp.core.domain import val_format

        return val_format.read(files.read_text(path, options.charset), path, options)
    if extension != ".xml" and extension not in _RDF:
        remedy = f"a domain file ends in {', '.join(_EXTENSIONS)}"
        raise InputError(f"the extension {extension} names no format", remedy, Place(path))
    data = files.read_bytes(path)
    if extension in _RDF or _is_rdf(data):
        from refasp.core.domain.rdf import reading

        return reading.read(data, path, options)
    from refasp.core.domain import tuna_format

    return tuna_format.read(data, path, options)
