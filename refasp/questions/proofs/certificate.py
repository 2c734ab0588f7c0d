"""Writing certificates, in the format that the standalone checker reads."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from refasp.core.domain import json_format
from refasp.core.domain.points import sorted_points
from refasp.core.forest.graph import Edge, Forest, Node
from refasp.core.forest.kinds import Kind, Role, kinds_of
from refasp.core.logic.forms import Form
from refasp.core.logic.source.printing import format_version, logic_text
from refasp.core.problem import Problem
from refasp.questions.listing.engines import Enumerator
from refasp.questions.listing.tally import Tally
from refasp.readings.checker.certificates import FORMAT, digest


def certificate(enumerator: Enumerator, counts: Sequence[int]) -> str:
    """The proof of a list. `counts` has |Z_j| for each j up to the bound."""
    forest = _merged(enumerator, counts)
    names = {node.kind: _kind_name(forest.kind(node)) for node in sorted(forest.edges)}
    kinds = {name: forest.kinds.listed[number] for number, name in names.items()}
    header = _header(enumerator.problem)
    content = {
        "bound": len(counts),
        "counts": {str(n): str(count) for n, count in enumerate(counts, 1)},
        "classes": _classes(forest, header["version"]),
        "kinds": {name: [x.role.name.lower(), x.sorts, x.name] for name, x in kinds.items()},
        "nodes": list(_rows(forest, names)),
    }
    return _text(header | content)


def shortest_certificate(problem: Problem, form: Form, errors: int = 0) -> str:
    """The claim that nothing simpler has at most so many errors.

    It needs no evidence, as the checker counts the simpler forms.
    """
    allowance = {"version": 3, "errors": errors} if errors else {}
    return _text(_header(problem) | {"bound": form.complexity, "form": form.tree} | allowance)


def _header(problem: Problem) -> dict[str, Any]:
    domain = problem.domain
    return {
        "format": FORMAT,
        "version": 3 if _has_new_construct(problem) else 2,
        "logic": logic_text(problem.logic),
        "domain": json_format.to_mapping(domain),
        "vocabulary": {
            "properties": sorted(map(list, domain.properties)),
            "relations": sorted([*domain.relations, *domain.ternaries]),
            "without": sorted(problem.without),
        },
    }


def _has_new_construct(problem: Problem) -> bool:
    return problem.domain.format_version > 1 or format_version(problem.logic) > 1


def _classes(forest: Forest, version: int) -> object:
    partitions = {
        str(arity): list(map(sorted_points, classes))
        for arity, classes in sorted(forest.partitions.items())
    }
    return partitions if version >= 3 else partitions["1"]


def _text(document: dict[str, Any]) -> str:
    """A line for each key, and one for each node."""
    keys = document | {"sha256": digest(document)}
    nodes = keys.pop("nodes", None)
    entries = [f'"{key}": {_compact(value)}' for key, value in keys.items()]
    if nodes is not None:
        entries.append('"nodes": [\n' + ",\n".join(map(_compact, nodes)) + "\n]")
    return "{\n" + ",\n".join(entries) + "\n}\n"


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _merged(enumerator: Enumerator, counts: Sequence[int]) -> Forest:
    """One forest for all the complexities, which share most of their nodes."""
    merged: dict[Node, set[Edge]] = {}
    for n in [n for n, count in enumerate(counts, 1) if count]:
        for node, edges in _in_use(enumerator.forest(n)):
            merged.setdefault(node, set()).update(edges)
    listed = {node: sorted(edges) for node, edges in merged.items()}
    return Forest(
        len(counts), (), listed, enumerator.partitions, kinds_of(enumerator.problem.logic)
    )


def _in_use(forest: Forest) -> Iterator[tuple[Node, list[Edge]]]:
    """The nodes that the roots reach, without the edges along which no form is counted."""
    tally, pending, seen = Tally(forest), list(forest.roots), set(forest.roots)
    for node in pending:
        edges = [edge for edge in forest.edges.get(node, ()) if tally.contributes(node, edge)]
        yield node, edges
        new = {child for edge in edges for child in edge.children} - seen
        pending += new
        seen |= new


def _rows(forest: Forest, kind_names: dict[int, str]) -> Iterator[list[Any]]:
    """The nodes keep their order, which is the one in which a bag's children are counted."""
    index = {node: number for number, node in enumerate(sorted(forest.edges))}
    tally = Tally(forest)
    for node in index:
        unnamed = _edge_name(forest.kind(node))
        edges = [
            [op or unnamed, label, [index[child] for child in children]]
            for op, label, children in forest.edges[node]
        ]
        yield [kind_names[node.kind], node.size, f"{node.value:x}", str(tally.count(node)), edges]


def _kind_name(kind: Kind) -> str:
    """Such as `sort(p)` or `bag(p: and)`. It is for the reader, and the checker needs no more."""
    operator = f": {kind.name}" if kind.name else ""
    return f"{kind.role.name.lower()}({','.join(kind.sorts)}{operator})"


def _edge_name(kind: Kind) -> str:
    """What a certificate calls an edge that names nothing in the forest."""
    return {Role.UNORDERED: kind.name, Role.BAG: "pair"}.get(kind.role, "subsort")
