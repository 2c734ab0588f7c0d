"""A form as a tree, with each node's type and value."""

from collections.abc import Iterator
from typing import Any

from refasp.api.domains import Domain
from refasp.api.evaluation import POINT_NOUNS, Trace, value_json, value_text
from refasp.cli.render.terminal import plural, table
from refasp.support.names import braces

_IN_JSON = {"⟨e,t⟩": "<e,t>"}
_LONGEST_BRIEF = 26


def trace_record(trace: Trace, domain: Domain) -> dict[str, Any]:
    return {
        "node": trace.node,
        "type": _IN_JSON.get(trace.type, trace.type),
        "value": None if trace.value is None else value_json(trace.value, domain, trace.arity),
        "children": [trace_record(child, domain) for child in trace.children],
    }


def trace_lines(trace: Trace, domain: Domain) -> list[str]:
    return table(list(_rows(trace, domain, "", "")), "<")


def node_value(trace: Trace, domain: Domain) -> str:
    if trace.value is None:
        # Under a relation, the power-set reading gives an indefinite no value but still a use.
        return "undefined by itself" if trace.node == "𝒜" else "undefined"
    if trace.set_count is None:
        return value_text(trace.value, domain, trace.arity)
    sets = list(map(braces, trace.sets))
    if trace.set_count > len(sets):
        sets.append(f"… ({trace.set_count:,} sets)")
    return f"true of {', '.join(sets) or 'no set'}"


def brief_value(trace: Trace, domain: Domain) -> str:
    """A value that is too long for a node of a drawn tree is given by its size."""
    text = node_value(trace, domain)
    if len(text) <= _LONGEST_BRIEF or trace.value is None:
        return text
    if trace.set_count is not None:
        return f"true of {plural(trace.set_count, 'set')}"
    return plural(len(trace.value), POINT_NOUNS[trace.arity]) if len(trace.value) > 1 else text


def _rows(trace: Trace, domain: Domain, branch: str, indent: str) -> Iterator[tuple[str, str, str]]:
    yield branch + trace.node, trace.type, node_value(trace, domain)
    for child in trace.children[:-1]:
        yield from _rows(child, domain, indent + "├─ ", indent + "│  ")
    for child in trace.children[-1:]:
        yield from _rows(child, domain, indent + "└─ ", indent + "   ")
