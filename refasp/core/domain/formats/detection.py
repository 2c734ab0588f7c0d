"""The formats of domain files: which one a file has, and the reader for it."""

import os
import re
from collections.abc import Callable
from enum import Enum
from pathlib import Path

from refasp.core.domain.formats import tuna_format, val_format
from refasp.core.domain.formats.asp import asp_format
from refasp.core.domain.formats.json import dialects
from refasp.core.domain.formats.prolog import popper
from refasp.core.domain.formats.rdf import conf_format
from refasp.core.domain.formats.tables import arff, csv_format, cxt_format, workbooks
from refasp.core.domain.iris import OWL, RDF
from refasp.core.domain.options import Options
from refasp.core.domain.scene import Domain
from refasp.support import files
from refasp.support.errors import InputError, Place


class FileFormat(Enum):
    """Each value is what a message calls the format, and its extensions."""

    ASP = "ASP", ".lp .asp"
    JSON = "JSON", ".json .jsonl .ndjson"
    TABLE = "a table in plain text", ".csv .tsv .tab .data"
    WORKBOOK = "a workbook", ".xlsx .xlsm .xlsb .xls .ods"
    ARFF = "ARFF", ".arff"
    CONTEXT = "a formal context", ".cxt"
    XML = "XML", ".xml"
    ONTOLOGY = (
        "an ontology",
        ".ttl .owl .turtle .n3 .nt .ntriples .nq .nquads .trig .rdf .rdfs .jsonld .owx .ofn .omn"
        " .obo",
    )
    DL_LEARNER = "a configuration of DL-Learner", ".conf"
    PROLOG = "Prolog", ".pl"
    VALUATION = "a valuation of nltk", ".val"

    def __init__(self, noun: str, extensions: str) -> None:
        self.noun = noun
        self.extensions = extensions.split()


_BY_EXTENSION = {extension: each for each in FileFormat for extension in each.extensions}
_BY_EXTENSION[""] = FileFormat.ASP
_MAY_HAVE_SCENES = {
    FileFormat.ASP,
    FileFormat.JSON,
    FileFormat.TABLE,
    FileFormat.WORKBOOK,
    FileFormat.ARFF,
    FileFormat.ONTOLOGY,
}

_HEAD_BYTES = 2**14
# How a format begins, after any comments. No file of another format can begin so.
_BEGINNINGS = {
    FileFormat.WORKBOOK: rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    FileFormat.JSON: rb'(\[\s*)?\{\s*"[^"\n]*"\s*:',
    FileFormat.XML: rb"<\?xml|<!DOCTYPE (?!html)|<rdf:RDF|<TRIAL|<DOMAIN",
    FileFormat.ONTOLOGY: rb"@prefix |@base |PREFIX \w*:|Prefix[:(]|Ontology[:(]",
    FileFormat.ARFF: rb"(?i:@relation)\s",
    FileFormat.CONTEXT: rb"B\r?\n\s*\n\d+\s+\d+\s",
    FileFormat.ASP: rb"(object|attr)\(.*\)\.",
    FileFormat.VALUATION: rb"\w+ *=> *[\w{]",
    FileFormat.TABLE: rb'"?\w[\w "]*([,;\t][\w "]+)+\r?\n',
}
_COMMENTS = rb"(?:\xef\xbb\xbf)?(?:\s|%\*[\s\S]*?(?:\*%|\Z)|[%#].*)*+"
# The first of each pair may hold the second.
_WITHIN = {
    (FileFormat.ONTOLOGY, FileFormat.XML),
    (FileFormat.ONTOLOGY, FileFormat.JSON),
    (FileFormat.PROLOG, FileFormat.ASP),
    (FileFormat.TABLE, FileFormat.VALUATION),
}
_UNREADABLE = {
    "compressed": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ",
    "a PDF document": rb"%PDF-",
    "a web page": rb"\s*(?i:<!DOCTYPE html|<html)",
    "an SQLite database": rb"SQLite format 3",
    "in Parquet": rb"PAR1\x15",
    "a pointer of Git LFS": rb"version https://git-lfs",
}


def is_known(path: Path) -> bool:
    return bool(path.suffix) and path.suffix.lower() in _BY_EXTENSION


def format_of(path: str) -> FileFormat:
    """The format that the extension names. A file that plainly has another is refused."""
    extension, place = Path(path).suffix.lower(), Place(path)
    named = _BY_EXTENSION.get(extension)
    # A pipe can be read only once.
    head = (
        files.read_bytes(path)[:_HEAD_BYTES]
        if path != files.STDIN and os.path.isfile(path)
        else b""
    )
    for what, beginning in _UNREADABLE.items():
        if re.match(beginning, head):
            raise InputError(f"the file is {what}", "get the data out of it as text", place)
    content = re.sub(_COMMENTS, b"", head, count=1)
    real = next((each for each, start in _BEGINNINGS.items() if re.match(start, content)), named)
    if real is None:
        remedy = f"a domain file ends in {', '.join(each.extensions[0] for each in FileFormat)}"
        raise InputError(f"the extension {extension} names no format", remedy, place)
    if named is None or (real != named and (named, real) not in _WITHIN):
        cause = f"the file holds {real.noun}, but its name does not say so"
        raise InputError(cause, f"let it end in {real.extensions[0]}", place)
    text = head.replace(b"\0", b"")  # UTF-16 and UTF-32 only pad these characters
    is_ontology = (RDF.encode() in text or OWL.encode() in text) and b"<DOMAIN" not in text
    return FileFormat.ONTOLOGY if named is FileFormat.XML and is_ontology else named


def read(path: str, options: Options, scene: str | None = None) -> Domain:
    format_ = format_of(path)
    if format_ not in _MAY_HAVE_SCENES:
        options.check_single_scene(scene, Place(path))

    def text() -> str:
        return files.read_text(path, options.charset)

    readers: dict[FileFormat, Callable[[], Domain]] = {
        FileFormat.ASP: lambda: asp_format.read(path, options, scene),
        FileFormat.JSON: lambda: dialects.read(text(), path, options, scene),
        FileFormat.TABLE: lambda: csv_format.read(text(), path, options, scene),
        FileFormat.WORKBOOK: lambda: workbooks.read(files.read_bytes(path), path, options, scene),
        FileFormat.ARFF: lambda: arff.read(text(), path, options, scene),
        FileFormat.CONTEXT: lambda: cxt_format.read(text(), path, options),
        FileFormat.XML: lambda: tuna_format.read(files.read_bytes(path), path, options),
        FileFormat.ONTOLOGY: lambda: _read_ontology(path, options, scene),
        FileFormat.DL_LEARNER: lambda: conf_format.read(text(), path, options, _read_ontology),
        FileFormat.PROLOG: lambda: popper.read(path, options),
        FileFormat.VALUATION: lambda: val_format.read(text(), path, options),
    }
    return readers[format_]()


def _read_ontology(path: str, options: Options, scene: str | None = None) -> Domain:
    from refasp.core.domain.formats.rdf import reading

    return reading.read(files.read_bytes(path), path, options, scene)
