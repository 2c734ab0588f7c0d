"""A form as a tree, with each node's type and value."""

from collections.abc import Iterator
from typing import Any

from refasp.api.evaluation import Trace
from refasp.cli.render.terminal import table
from refasp.support.names import braces, natural_key

_IN_JSON = {"⟨e,t⟩": "<e,t>"}


def names(value: frozenset[str]) -> list[str]:
    return sorted(value, key=natural_key)


def trace_record(trace: Trace) -> dict[str, Any]:
    return {
        "node": trace.node,
        "type": _IN_JSON.get(trace.type, trace.type),
        "value": None if trace.value is None else names(trace.value),
        "children": list(map(trace_record, trace.children)),
    }


def trace_lines(trace: Trace) -> list[str]:
    return table(list(_rows(trace, "", "")), "<")


def value_text(trace: Trace) -> str:
    if trace.value is None:
        # Under a relation, the power-set reading gives an indefinite no value but still a use.
        return "undefined by itself" if trace.node == "𝒜" else "undefined"
    if trace.set_count is None:
        return braces(trace.value)
    sets = list(map(braces, trace.sets))
    if trace.set_count > len(sets):
        sets.append(f"… ({trace.set_count:,} sets)")
    return f"true of {', '.join(sets) or 'no set'}"


def _rows(trace: Trace, branch: str, indent: str) -> Iterator[tuple[str, str, str]]:
    yield branch + trace.node, trace.type, value_text(trace)
    for child in trace.children[:-1]:
        yield from _rows(child, indent + "├─ ", indent + "│  ")
    for child in trace.children[-1:]:
        yield from _rows(child, indent + "└─ ", indent + "   ")
