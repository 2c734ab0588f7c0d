"""What `eval` prints."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from refasp.api.evaluation import (
    Evaluation,
    FormEvaluator,
    PowersetEvaluation,
    Trace,
    all_points,
    value_json,
    value_text,
)
from refasp.api.forms import Node
from refasp.cli.render.terminal import Status, answer, say, say_json, table, tell, yes_no
from refasp.cli.render.trace import brief_value, node_value, trace_lines, trace_record
from refasp.support.names import braces


class Reporter:
    """Each note is told once."""

    def __init__(self, evaluator: FormEvaluator, inflect: bool = False) -> None:
        self._evaluator = evaluator
        self._domain = evaluator.domain
        self._writer = evaluator.writer
        self._inflect = inflect
        self._noted: set[str] = set()

    def report(self, result: Evaluation) -> Status:
        written, trace = result.written, result.trace
        assert written is not None
        assert trace is not None
        for note in result.notes:
            if note not in self._noted:
                self._noted.add(note)
                tell(f"note: {note}")
        if self._writer.is_json:
            say_json(self._record(result, written, trace))
        else:
            rows = [("form", self._writer.show(written)), *self._rows(result, trace)]
            say(*self._with_tree(table(rows, "<"), result, trace))
        return answer(result.refers is not False)

    def _with_tree(self, lines: list[str], result: Evaluation, trace: Trace) -> list[str]:
        if self._evaluator.notation != "latex":
            return [*lines, "", *trace_lines(trace, self._domain)]
        # As comments, the lines let a paper take in the whole output.
        tree = self._evaluator.latex_tree(result, partial(brief_value, domain=self._domain))
        return [*(f"% {line}" for line in lines), *tree]

    def _record(self, result: Evaluation, written: Node, trace: Trace) -> dict[str, Any]:
        record = self._writer.record(result.form) | {"form": self._writer.show(written)}
        record["value"] = value_json(result.value, self._domain, trace.arity)
        if isinstance(result, PowersetEvaluation):
            record["value"] = record["value"] if result.defined else None
            record["defined"] = result.defined
        elif self._inflect:
            record |= self._writer.record(written)
        return record | {
            "felicitous": result.felicitous,
            "agrees": result.agrees,
            "refers": result.refers,
            "reasons": [reason.text for reason in result.reasons],
            "trace": trace_record(trace, self._domain),
        }

    def _rows(self, result: Evaluation, trace: Trace) -> Iterator[tuple[str, str]]:
        domain, labels = self._domain, list(self._labels())
        if isinstance(result, PowersetEvaluation):
            yield "value", node_value(trace, domain)
            yield from _reasons(result, "undefined")
            yield from [("usual value", braces(result.usual_value)), *labels]
        else:
            yield "complexity", str(result.form.complexity)
            yield from [("value", value_text(result.value, domain, trace.arity)), *labels]
            yield from [("felicitous", yes_no(result.felicitous)), *_reasons(result, "felicity")]
            if self._evaluator.has_inflections:
                yield from [("agrees", yes_no(result.agrees)), *_reasons(result, "agreement")]
        if result.refers is not None:
            yield "refers", yes_no(result.refers)
            yield from _reasons(result, "type", "extra", "missing")

    def _labels(self) -> Iterator[tuple[str, str]]:
        domain, arity = self._domain, self._domain.target_arity
        if domain.has_target:
            yield "target", value_text(domain.target, domain, arity)
        if domain.has_target and domain.unlabelled:
            distractors = set(all_points(domain, arity)) - domain.target - domain.unlabelled
            yield "distractors", value_text(distractors, domain, arity)


def _reasons(result: Evaluation, *kinds: str) -> list[tuple[str, str]]:
    return [("", reason.text) for reason in result.reasons if reason.kind in kinds]
