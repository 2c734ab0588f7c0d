"""A form as a tree, with each node's type and value."""

from collections.abc import Callable, Iterator
from typing import Any

from refasp.cli.render.terminal import table
from refasp.domain.scene import Domain, sorted_names
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import E, Node, type_of
from refasp.notation.words import Words
from refasp.support.names import braces


def tracer(evaluator: Evaluator) -> "Tracer":
    value = evaluator.value
    return Tracer(evaluator.domain, lambda n: sorted_names(value(n)), lambda n: braces(value(n)))


class Tracer:
    """`as_json` and `as_text` give a node's value."""

    def __init__(
        self, domain: Domain, as_json: Callable[[Node], Any], as_text: Callable[[Node], str]
    ) -> None:
        self._words = Words(domain)
        self._as_json = as_json
        self._as_text = as_text

    def record(self, node: Node) -> dict[str, Any]:
        return {
            "node": self._words.head(node),
            "type": "e" if type_of(node) == E else "<e,t>",
            "value": self._as_json(node),
            "children": [self.record(child) for child in node.children],
        }

    def lines(self, node: Node) -> list[str]:
        return table(list(self._rows(node, "", "")), "<")

    def _rows(self, node: Node, branch: str, indent: str) -> Iterator[tuple[str, str, str]]:
        yield branch + self._words.head(node), type_of(node), self._as_text(node)
        for child in node.children[:-1]:
            yield from self._rows(child, indent + "├─ ", indent + "│  ")
        for child in node.children[-1:]:
            yield from self._rows(child, indent + "└─ ", indent + "   ")
