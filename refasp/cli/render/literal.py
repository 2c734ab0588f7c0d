"""What `eval --semantics powerset` prints."""

from itertools import islice
from typing import Any

from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, answer, say, say_json, table, yes_no
from refasp.cli.render.trace import Tracer
from refasp.domain.scene import Domain, sorted_names
from refasp.logic.evaluation import evaluate
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import E, Node, type_of
from refasp.logic.powerset import Powerset, UndefinedError
from refasp.support.names import braces

_MOST_SETS_SHOWN = 6


class LiteralReporter:
    def __init__(self, domain: Domain, display: Display) -> None:
        self._powerset = Powerset(domain)
        self._evaluator = Evaluator(domain)
        self._display = display
        self._tracer = Tracer(domain, self._json_value, self._text_value)

    def report(self, written: Node) -> Status:
        usual, target = evaluate(written, self._evaluator), self._evaluator.domain.target
        try:
            value, reasons = self._value(written), []
        except UndefinedError as error:
            value, reasons = (
                None,
                [f"{self._display.cite(error.node)} is undefined: {error.reason}"],
            )
        refers = type_of(written) == E and value == target
        if self._display.is_json:
            verdict = {"value": self._json_value(written), "defined": value is not None}
            verdict |= {"felicitous": usual.felicitous, "agrees": usual.agrees, "refers": refers}
            details = {"reasons": reasons, "trace": self._tracer.record(written)}
            form = self._display.record(usual.form) | {"form": self._display.show(written)}
            say_json(form | verdict | details)
        else:
            rows = [
                ("form", self._display.show(written)),
                ("value", self._text_value(written)),
                *(("", reason) for reason in reasons),
                ("usual value", braces(usual.value)),
                ("target", braces(target)),
                ("refers", yes_no(refers)),
            ]
            say(*table(rows, "<"), "", *self._tracer.lines(written))
        return answer(refers)

    def _value(self, node: Node) -> frozenset[str]:
        """For a predicate, the objects in the sets that it is true of."""
        return self._powerset.value(node) if type_of(node) == E else self._powerset.covered(node)

    def _json_value(self, node: Node) -> Any:
        try:
            return sorted_names(self._value(node))
        except UndefinedError:
            return None

    def _text_value(self, node: Node) -> str:
        try:
            if type_of(node) == E:
                return braces(self._powerset.value(node))
            sets = list(map(braces, islice(self._powerset.sets(node), _MOST_SETS_SHOWN + 1)))
        except UndefinedError:
            return "undefined by itself" if node.op == "a" else "undefined"
        more = f", … ({self._powerset.predicate(node).bit_count():,} sets)"
        shown = ", ".join(sets[:_MOST_SETS_SHOWN]) + more * (len(sets) > _MOST_SETS_SHOWN)
        return f"true of {shown or 'no set'}"
