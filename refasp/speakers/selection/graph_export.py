"""A scene graph or a description graph, as DOT or GraphML."""

import re
from collections.abc import Sequence
from pathlib import Path

from refasp.core.domain.scene import Domain
from refasp.speakers.selection.description import GraphEdge, depths, referent, scene_edges
from refasp.support import files
from refasp.support.errors import InputError, Place

# XML cannot hold these, even as references.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def dot(target: str, objects: Sequence[str], edges: Sequence[GraphEdge]) -> str:
    """Nodes are numbered, and names are only ever labels. The target has a double outline."""
    number = {name: index for index, name in enumerate(objects)}
    styles = {target: ", peripheries=2"}
    nodes = [
        f"  n{number[name]} [label={_dot_label(name)}{styles.get(name, '')}];" for name in objects
    ]
    arrows = [
        f"  n{number[source]} -> n{number[end]} [label={_dot_label(':'.join(label))}];"
        for source, label, end in edges
    ]
    return "\n".join(["digraph {", *nodes, *arrows, "}\n"])


def _dot_label(text: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"}
    return f'"{_printable(text).translate(str.maketrans(escapes))}"'


def graphml(target: str, objects: Sequence[str], edges: Sequence[GraphEdge]) -> str:
    import networkx

    graph = networkx.MultiDiGraph()
    for name in objects:
        graph.add_node(_printable(name), target=name == target)
    for index, edge in enumerate(edges):
        keys = ("attribute", "value") if edge.is_property else ("relation",)
        label = list(map(_printable, edge.label))
        ends = _printable(edge.source), _printable(edge.end)
        graph.add_edge(
            *ends, f"e{index}", label=":".join(label), **dict(zip(keys, label, strict=True))
        )
    return "\n".join(networkx.generate_graphml(graph)) + "\n"


def _printable(text: str) -> str:
    return _NOT_XML.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


FORMATS = {".dot": dot, ".gv": dot, ".graphml": graphml}


def check_path(path: str) -> None:
    if Path(path).suffix.lower() not in FORMATS:
        remedy = f"end it in {' or '.join(FORMATS)}"
        raise InputError("the name says no graph format", remedy, Place(path))
    files.check_writable(path)


def write(path: str, domain: Domain, description: Sequence[GraphEdge] | None = None) -> None:
    """The description, or else the whole scene, in the format that the path ends in."""
    target = referent(domain)
    objects = domain.objects if description is None else tuple(depths(target, description))
    edges = list(scene_edges(domain)) if description is None else description
    files.write_text(path, FORMATS[Path(path).suffix.lower()](target, objects, edges))
