"""From a file to its triples. The syntax is told from the text, as editors save any as .owl.

pyoxigraph reads RDF, and py-horned-owl turns OWL's own syntaxes into RDF for it. Neither opens
anything that a file refers to.
"""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree import ElementTree

import pyoxigraph
from pyoxigraph import RdfFormat

from refasp.core.domain.formats import json_document, xml_document
from refasp.core.domain.formats.rdf import owl_syntaxes
from refasp.core.domain.iris import Literal
from refasp.core.domain.options import Options
from refasp.support import files
from refasp.support.errors import InputError, LimitError, Place
from refasp.support.names import shown

MAX_TRIPLES = 2_000_000
BLANK = "_:"
DEFAULT_GRAPH = ""
# What stands for a triple that is quoted inside another.
QUOTED_TRIPLE = f"{BLANK}triple"

# An IRI, or a blank node: _:b1, _:b2 and so on, in the order of the files.
Node: TypeAlias = str
# For each predicate, its subjects and objects.
Graph: TypeAlias = dict[Node, list[tuple[Node, Node | Literal]]]

_HEAD_BYTES = 4096
# A Turtle file may also begin with <, but then with an IRI, which has no space in it.
_XML = re.compile(r"\W*?<(?:[?!]|[\w:.-]+\s)")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
# The parsers of RDF/XML and OWL/XML take only UTF-8, and only some declarations of entities.
_UNUSUAL_XML = re.compile(rb"\0|encoding\s*=\s*.(?!(?i:utf-8))|<!ENTITY\s+\S+\s+(?:'|\"[^\"]*<)")
_POSITION = re.compile(r"^Parser error (?:at|between) [^:]*: ")
_NAMES = {
    RdfFormat.RDF_XML: "RDF/XML",
    RdfFormat.TRIG: "Turtle",
    RdfFormat.N_QUADS: "N-Quads",
    RdfFormat.JSON_LD: "JSON-LD",
}
_QUAD = re.compile(
    r'^(?:<[^>]*>|_:\S+) <[^>]*> (?:<[^>]*>|_:\S+|".*"\S*) (?:<[^>]*>|_:\S+) ?\.', re.M
)


@dataclass
class Dataset:
    """The graphs of some files. `nodes` has each node, in the order in which they first occur."""

    graphs: dict[Node, Graph] = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)
    bases: list[str] = field(default_factory=list)
    nodes: dict[Node, Node] = field(default_factory=dict)
    size: int = 0
    _blanks: int = 0

    def read(self, data: bytes, name: str, options: Options) -> None:
        self.bases.append(Path(name).absolute().as_uri())
        known = len(self.nodes)
        source, syntax, prefixes = _as_rdf(data, name, options)
        try:
            parser = pyoxigraph.parse(source, syntax, base_iri=self.bases[-1], lenient=True)
            self._add(parser, name)
        except SyntaxError as error:
            _check_closed(list(self.nodes)[known:], source, name)
            line = error.lineno or (_line_of_error(source, syntax) if source is data else None)
            reason = _POSITION.sub("", str(error.msg))
            cause = f"malformed {_NAMES[syntax]}: {reason}"
            raise InputError(cause, "correct the statement", Place(name, line)) from None
        _check_closed(list(self.nodes)[known:], source, name)
        self.prefixes = prefixes | parser.prefixes | self.prefixes

    def _add(self, quads: Iterator[Any], name: str) -> None:
        node, graph_name, graph = self._node_maker(), None, {}
        for self.size, quad in enumerate(quads, self.size + 1):  # noqa: B020
            if self.size > MAX_TRIPLES:
                cause = f"the ontology has more than {MAX_TRIPLES:,} triples"
                raise LimitError(cause, "use a part of it", Place(name))
            subject, predicate, end, its_graph = quad
            if its_graph != graph_name:
                graph_name = its_graph
                key = DEFAULT_GRAPH if its_graph == pyoxigraph.DefaultGraph() else node(its_graph)
                graph = self.graphs.setdefault(key, defaultdict(list))
            graph[node(predicate)].append((node(subject), node(end)))

    def _node_maker(self) -> Callable[[Any], Any]:
        """Each file has blank nodes of its own. Equal nodes share one string."""
        nodes, blanks = self.nodes, dict[str, Node]()

        def node(term: Any) -> Node | Literal:
            kind = type(term)
            if kind is pyoxigraph.NamedNode:
                iri = term.value
                return nodes.setdefault(iri, iri)
            if kind is pyoxigraph.Literal:
                return Literal(term.value, term.datatype.value, term.language)
            if kind is not pyoxigraph.BlankNode:
                return QUOTED_TRIPLE
            if term.value not in blanks:
                self._blanks += 1
                blanks[term.value] = label = f"{BLANK}b{self._blanks}"
                nodes[label] = label
            return blanks[term.value]

        return node


def is_blank(node: Node) -> bool:
    return node.startswith(BLANK)


def _as_rdf(data: bytes, name: str, options: Options) -> tuple[bytes, RdfFormat, dict[str, str]]:
    """The file in UTF-8 and in a syntax of RDF, and the prefixes that its parser will not tell."""
    if _XML.match(data[:_HEAD_BYTES].replace(b"\0", b"").decode("ascii", "ignore")):
        return _xml_as_rdf(data, name, options)
    text = files.decode(data, name, options.charset)
    if _JSON.match(text) or (name.lower().endswith(".jsonld") and '"@' in text):
        _refuse_remote_contexts(text, name)
        return text.encode(), RdfFormat.JSON_LD, {}
    if syntax := owl_syntaxes.syntax_of(text):
        converted, prefixes = owl_syntaxes.as_triples(text, syntax, name, options.budget)
        return converted, RdfFormat.TRIG, prefixes
    # Turtle and N-Triples are parts of TriG.
    return text.encode(), RdfFormat.N_QUADS if _QUAD.search(text) else RdfFormat.TRIG, {}


def _xml_as_rdf(
    data: bytes, name: str, options: Options
) -> tuple[bytes, RdfFormat, dict[str, str]]:
    if options.charset:
        text = files.decode(data, name, options.charset)
        data = re.sub(r"\A<\?xml[^>]*>", "", text).encode()
    is_owl = xml_document.checked_root(data, name) == "Ontology"
    prefixes = dict(_namespaces(data))
    if _UNUSUAL_XML.search(data, 0, 16 * _HEAD_BYTES) or (is_owl and b"<!ENTITY" in data):
        data = ElementTree.canonicalize(from_file=io.BytesIO(data)).encode()
    if is_owl:
        triples, prefixes = owl_syntaxes.as_triples(data.decode(), "owx", name, options.budget)
        return triples, RdfFormat.TRIG, prefixes
    return data, RdfFormat.RDF_XML, prefixes


def _namespaces(data: bytes) -> Iterator[tuple[str, str]]:
    """Those that the root declares."""
    for event, value in ElementTree.iterparse(io.BytesIO(data), ("start-ns", "start")):
        if event == "start":
            return
        yield value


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


def _check_closed(nodes: list[Node], source: bytes, name: str) -> None:
    """Real files have spaces in their IRIs. To allow those, the parser reads on to any >."""
    for node in nodes:
        if "\n" in node or "<" in node:
            start = re.split("[\n<]", node)[0]
            place = Place(name, _line_with(start, source.decode(errors="replace")))
            raise InputError(f"the IRI {shown(start)} is not closed", "add its >", place)


def _line_with(part: str, text: str) -> int | None:
    return files.line_of(text, text.index(part)) if part in text else None


class _LineByLine(io.BytesIO):
    def read(self, size: int | None = -1) -> bytes:
        return self.readline(size)


def _line_of_error(source: bytes, syntax: RdfFormat) -> int | None:
    """The parser of RDF/XML does not say, so see how much it has read when it fails."""
    stream = _LineByLine(source)
    try:
        for _ in pyoxigraph.parse(stream, syntax, base_iri="file:///", lenient=True):
            pass
    except SyntaxError:
        return source.count(b"\n", 0, stream.tell() - 1) + 1
    return None
