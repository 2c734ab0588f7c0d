"""Writing the evidence for a verified list, in the format that checker.py reads."""

import json
from collections.abc import Iterator
from typing import Any

from refasp.domain import json_format
from refasp.domain.scene import sorted_names
from refasp.enumeration.engines import Enumerator
from refasp.enumeration.forest.graph import Edge, Forest, Node
from refasp.enumeration.forest.kinds import Kind, Role, kinds_of
from refasp.enumeration.forest.tally import Tally
from refasp.verification import checker


def certificate(enumerator: Enumerator, counts: list[int]) -> str:
    """The file's text, with a node on each line. `counts` has |Z_j| for each j up to the bound."""
    domain = enumerator.domain
    document: dict[str, Any] = {
        "format": checker.FORMAT,
        "version": checker.VERSION,
        "domain": json_format.to_mapping(domain),
        "vocabulary": {
            "properties": sorted(map(list, domain.properties)),
            "relations": sorted(domain.relations),
            "without": sorted(enumerator.without),
        },
        "bound": len(counts),
        "counts": {str(n): str(count) for n, count in enumerate(counts, 1)},
        "classes": list(map(sorted_names, enumerator.classes)),
        "nodes": _rows(_merged(enumerator, counts)),
    }
    document["sha256"] = checker.digest(document)
    nodes = ",\n".join(map(_compact, document.pop("nodes")))
    header = "".join(f'"{key}": {_compact(value)},\n' for key, value in document.items())
    return f'{{\n{header}"nodes": [\n{nodes}\n]\n}}\n'


def _merged(enumerator: Enumerator, counts: list[int]) -> Forest:
    """One forest for all the complexities, which share most of their nodes."""
    merged: dict[Node, set[Edge]] = {}
    for n in [n for n, count in enumerate(counts, 1) if count]:
        for node, edges in _in_use(enumerator.forest(n)):
            merged.setdefault(node, set()).update(edges)
    edges_of = {node: sorted(edges) for node, edges in merged.items()}
    return Forest(len(counts), (), edges_of, enumerator.classes, kinds_of(enumerator.logic))


def _in_use(forest: Forest) -> Iterator[tuple[Node, list[Edge]]]:
    """The nodes that a root reaches, without the edges along which no form is counted."""
    tally, pending, seen = Tally(forest), list(forest.roots), set(forest.roots)
    for node in pending:
        edges = [edge for edge in forest.edges.get(node, ()) if tally.contributes(node, edge)]
        yield node, edges
        new = {child for edge in edges for child in edge.children} - seen
        pending += new
        seen |= new


def _rows(forest: Forest) -> list[list[Any]]:
    index = {node: number for number, node in enumerate(sorted(forest.edges))}
    tally = Tally(forest)
    return [
        [
            _sort(forest.kind(node)),
            node.size,
            f"{node.value:x}",
            str(tally.count(node)),
            [
                [_op(forest.kind(node), op), label, [index[child] for child in below]]
                for op, label, below in forest.edges[node]
            ],
        ]
        for node in index
    ]


def _sort(kind: Kind) -> str:
    name = "loose" if kind.sorts == ("landmark",) else kind.name
    if kind.role is Role.ORDERED:
        return {("p",): "plain", ("landmark",): "some"}.get(kind.sorts, "term")
    if kind.role is Role.SORT:
        return kind.sorts[0]
    return name if kind.role is Role.UNORDERED else f"{kind.role.name.lower()}({name})"


def _op(kind: Kind, op: str) -> str:
    return {Role.ORDERED: op, Role.UNORDERED: kind.name, Role.BAG: "pair"}.get(kind.role, "subsort")


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
