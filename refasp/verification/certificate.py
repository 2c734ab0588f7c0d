"""Writing the evidence for a verified list, in the format that checker.py reads."""

import json
from collections.abc import Iterator
from typing import Any

from refasp.domain import json_format
from refasp.domain.scene import sorted_names
from refasp.enumeration.engines import Enumerator
from refasp.enumeration.forest.graph import Edge, Forest, Node
from refasp.enumeration.forest.tally import Tally
from refasp.logic.evaluator import Evaluator
from refasp.verification import checker
from refasp.verification.packing import Packer
from refasp.verification.proofs import check_listable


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


def _merged(enumerator: Enumerator, counts: list[int]) -> dict[Node, list[Edge]]:
    """One forest for all the complexities, which share most of their nodes."""
    sizes = [n for n, count in enumerate(counts, 1) if count]
    if enumerator.engine == "models":
        check_listable(counts)
        packer = Packer(Evaluator(enumerator.domain), enumerator.classes)
        return packer.pack(form for n in sizes for form in enumerator.forms(n))
    merged: dict[Node, set[Edge]] = {}
    for n in sizes:
        for node, edges in _in_use(enumerator.forest(n)):
            merged.setdefault(node, set()).update(edges)
    return {node: sorted(edges) for node, edges in merged.items()}


def _in_use(forest: Forest) -> Iterator[tuple[Node, list[Edge]]]:
    """The nodes that the root reaches, without the edges along which no form is counted."""
    tally, pending, seen = Tally(forest), [forest.root], {forest.root}
    for node in pending:
        edges = list(filter(tally.contributes, forest.edges.get(node, ())))
        yield node, edges
        new = {child for edge in edges for child in edge.children} - seen
        pending += new
        seen |= new


def _rows(edges: dict[Node, list[Edge]]) -> list[list[Any]]:
    index = {node: number for number, node in enumerate(sorted(edges))}
    tally = Tally(Forest(Node(0, 0, "e"), edges, []))
    return [
        [
            node.sort,
            node.size,
            f"{node.value:x}",
            str(tally.count(node)),
            [[op, label, [index[child] for child in below]] for op, label, below in edges[node]],
        ]
        for node in index
    ]


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
