"""Following `owl:imports` to files on this machine. Nothing is fetched."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from refasp.core.domain.formats import xml_document
from refasp.core.domain.formats.rdf.parsing import Dataset
from refasp.core.domain.iris import OWL, PREFIXES, RDF, local_name
from refasp.core.domain.options import Options
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, warn
from refasp.support.names import shown
from refasp.support.wording import option

CATALOG = "catalog-v001.xml"

_EXTENSIONS = (".owl", ".ttl", ".rdf", ".owx", ".ofn", ".omn", ".obo", ".nt", ".jsonld", ".xml")
# An ontology gives its own IRI near its beginning.
_HEAD_BYTES = 2**16


def with_imports(data: bytes, name: str, options: Options) -> Dataset:
    """The file's triples, and those of all that it imports, directly or not."""
    dataset, paths = Dataset(), [Path(name)]
    dataset.read(data, name, options)
    sought = {_plain(namespace) for namespace in PREFIXES.values()}
    while wanted := sorted(_imported(dataset) - _declared(dataset) - sought):
        iri = wanted[0]
        sought.add(iri)
        if path := _find(iri, paths, options):
            if not any(path.samefile(each) for each in paths if each.exists()):
                paths.append(path)
                dataset.read(files.read_bytes(str(path)), str(path), options)
        elif options.imports:
            cause = f"the import {shown(iri)} is not beside the ontology, and nothing is fetched"
            remedy = f"save it there, list it in {CATALOG}, or pass {option('imports', False)}"
            raise InputError(cause, f"{remedy} to go on without it", Place(name))
        else:
            warn(f"the import {shown(iri)} was not found, so what it says is missing", Place(name))
    return dataset


def _plain(iri: str) -> str:
    return iri.rstrip("#/")


def _pairs(dataset: Dataset, predicate: str) -> Iterator[tuple[str, str]]:
    pairs = (pair for graph in dataset.graphs.values() for pair in graph.get(predicate, ()))
    return ((node, end) for node, end in pairs if isinstance(end, str))


def _imported(dataset: Dataset) -> set[str]:
    return {_plain(end) for _, end in _pairs(dataset, f"{OWL}imports")}


def _declared(dataset: Dataset) -> set[str]:
    """The IRIs of the ontologies that have been read."""
    ontology = f"{OWL}Ontology"
    iris = [node for node, end in _pairs(dataset, f"{RDF}type") if end == ontology]
    iris += (end for _, end in _pairs(dataset, f"{OWL}versionIRI"))
    return set(map(_plain, [*iris, *dataset.bases]))


def _find(iri: str, paths: list[Path], options: Options) -> Path | None:
    """By the IRI if it is a file's, by a catalog, by a file's header, or else by its name."""
    folders = list(dict.fromkeys(path.parent for path in paths))
    listed = [_local(iri, folders[0]), *(_in_catalog(iri, folder) for folder in folders)]
    if found := next((each for each in listed if each and each.is_file()), None):
        return found
    others = [
        path
        for folder in folders
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in _EXTENSIONS and path.is_file() and path not in paths
    ]
    namesakes = [path for path in others if local_name(iri) in (path.name, path.stem)]
    declaring = (path for path in [*namesakes, *others] if _declares(path, iri, options))
    return next(declaring, namesakes[0] if namesakes else None)


def _local(reference: str, folder: Path) -> Path | None:
    """The path that a reference stands for, unless it leads to another host."""
    parts = urlsplit(reference)
    path = url2pathname(parts.path)
    if parts.scheme not in ("", "file") or parts.netloc or path.startswith(("//", "\\\\")):
        return None
    return folder / path


def _in_catalog(iri: str, folder: Path) -> Path | None:
    catalog = folder / CATALOG
    if not catalog.is_file():
        return None
    waiting = [xml_document.parse(files.read_bytes(str(catalog)), str(catalog))]
    while waiting:
        element = waiting.pop()
        waiting += element.children
        if element.tag == "URI" and _plain(element.required("NAME")) == iri:
            return _local(element.required("URI"), folder)
    return None


def _declares(path: Path, iri: str, options: Options) -> bool:
    """A file that is only looked at is not an input, so it is not read through `files`."""
    with suppress(OSError, RefaspError), warnings.catch_warnings(action="ignore"):
        with path.open("rb") as file:
            if iri.encode() not in file.read(_HEAD_BYTES):
                return False
        dataset = Dataset()
        dataset.read(path.read_bytes(), str(path), options)
        return iri in _declared(dataset)
    return False
