"""From a file to its triples, by rdflib, which is given nothing that would make it fetch."""

import logging
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from xml.sax import SAXParseException

import rdflib
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.store import Store

from refasp.core.domain import json_document, xml_document
from refasp.core.domain.iris import XSD
from refasp.support import files
from refasp.support.errors import InputError, LimitError, Place, RefaspError
from refasp.support.names import shown

MAX_TRIPLES = 2_000_000
BLANK = "_:"

_RESAVE = "save it as RDF/XML or Turtle, as Protégé's File > Save as does"
# A Turtle file may also begin with <, but then with an IRI, which has no space in it.
_XML = re.compile(r"\s*<(?:[?!]|[\w:.-]+\s)")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_OTHER_OWL = re.compile(r"(?:\s|#.*+)*+(?:Prefix|Ontology)(?:\s*\(|:)")
_NAMES = {"xml": "RDF/XML", "turtle": "Turtle", "json-ld": "JSON-LD"}
_settings = threading.Lock()


class Value(NamedTuple):
    """A literal, as it is spelt."""

    text: str


# An IRI, or a blank node: _:b1, _:b2 and so on, in the order of the file.
Node: TypeAlias = str
Triple: TypeAlias = tuple[Node, Node, Node | Value]


class _Recorder(Store):
    """Keeps the triples of all graphs as plain values. A real store would lose their order."""

    context_aware = graph_aware = formula_aware = True

    def __init__(self, text: str, place: Place) -> None:
        super().__init__()
        self._text = text
        self._place = place
        self._blanks: dict[rdflib.BNode, Node] = {}
        self.recorded: dict[Triple, None] = {}

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        subject, predicate, end = triple
        value = _value(end) if isinstance(end, rdflib.Literal) else self._node(end)
        self.recorded[self._node(subject), self._node(predicate), value] = None
        if len(self.recorded) > MAX_TRIPLES:
            cause = f"the file has more than {MAX_TRIPLES:,} triples"
            raise LimitError(cause, "use a part of it", self._place)

    def add_graph(self, graph: Any) -> None:
        """Named graphs are merged."""

    def _node(self, term: object) -> Node:
        if isinstance(term, rdflib.BNode):
            return self._blanks.setdefault(term, f"{BLANK}b{len(self._blanks) + 1}")
        if isinstance(term, rdflib.URIRef):
            # rdflib lets an IRI that lacks its > run on to the end of the next one.
            if overrun := re.match(r"(.*?)[\n<>]", term):
                place = self._place._replace(line=_line_with(overrun[1], self._text))
                raise InputError(f"the IRI {shown(overrun[1])} is not closed", "add its >", place)
            return str(term)
        cause = f"{shown(str(term))} stands where RDF needs an IRI"
        raise InputError(cause, "write it as <iri> or prefix:name", self._place)


def _value(literal: rdflib.Literal) -> Value:
    text, datatype = str(literal), str(literal.datatype)
    if datatype.startswith(XSD) and datatype != f"{XSD}string":
        text = text.strip()
    if datatype == f"{XSD}boolean":
        text = {"1": "true", "0": "false"}.get(text, text)
    return Value(text)


def triples(data: bytes, name: str) -> list[Triple]:
    """The syntax is told from the text, since editors save every one of them as .owl."""
    text = xml_document.text_of(data, name)
    syntax = _checked_syntax(text, name)
    recorder = _Recorder(text, Place(name))
    base = Path(name).absolute().as_uri()
    try:
        with _quiet_and_literal():
            rdflib.Graph(recorder).parse(data=text, format=syntax, publicID=base)
    except (RefaspError, MemoryError):
        raise
    except RecursionError:
        raise LimitError("the file is nested too deeply", "flatten it", Place(name)) from None
    except Exception as error:  # rdflib's parsers have no common class of error
        raise _malformed(error, _NAMES[syntax], text, name) from None
    return list(recorder.recorded)


def _checked_syntax(text: str, name: str) -> str:
    if _XML.match(text):
        root = xml_document.checked_root(text, name)
        if root.rpartition(":")[2] == "Ontology":
            raise InputError("this is OWL/XML, which is not RDF", _RESAVE, Place(name, 1))
        return "xml"
    if _JSON.match(text):
        _refuse_remote_contexts(text, name)
        return "json-ld"
    if _OTHER_OWL.match(text):
        cause = "this is OWL's functional or Manchester syntax, which is not RDF"
        raise InputError(cause, _RESAVE, Place(name, 1))
    return "turtle"  # N-Triples is a part of Turtle


def _refuse_remote_contexts(text: str, name: str) -> None:
    waiting = [(json_document.parse(text, name), False)]
    while waiting:
        value, is_context = waiting.pop()
        if isinstance(value, dict):
            waiting += [(inner, key in ("@context", "@import")) for key, inner in value.items()]
        elif isinstance(value, list):
            waiting += [(inner, is_context) for inner in value]
        elif is_context and value is not None:
            place = Place(name, _line_with(str(value), text))
            cause = f"the context {shown(str(value))} is another document, and nothing is fetched"
            remedy = 'paste its definitions here, or write {"@vocab": "IRI"}'
            raise InputError(cause, remedy, place)


def _line_with(part: str, text: str) -> int | None:
    return files.line_of(text, text.index(part)) if part in text else None


@contextmanager
def _quiet_and_literal() -> Iterator[None]:
    """Left alone, rdflib respells numerals, and logs a traceback for an ill-typed literal."""
    logger, silence = logging.getLogger("rdflib"), logging.NullHandler()
    with _settings, warnings.catch_warnings(action="ignore"):
        normalising, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
        logger.addHandler(silence)
        try:
            yield
        finally:
            rdflib.NORMALIZE_LITERALS = normalising
            logger.removeHandler(silence)


def _malformed(error: Exception, syntax: str, text: str, name: str) -> InputError:
    line: int | None = None
    reason = str(error).partition("\n")[0]
    if isinstance(error, BadSyntax):
        # Its own count of lines is too high once the parser has backtracked.
        line, reason = files.line_of(text, error._i), error._why
    elif isinstance(error, SAXParseException):
        line, reason = error.getLineNumber(), error.getMessage()
    elif located := re.search(r":(\d+):\d+: (.*)", reason):
        line, reason = int(located[1]), located[2]
    elif syntax == "Turtle" and isinstance(error, IndexError | AssertionError):
        line, reason = files.line_of(text, len(text.rstrip())), "it ends within a statement"
    return InputError(f"malformed {syntax}: {reason}", "correct the statement", Place(name, line))
