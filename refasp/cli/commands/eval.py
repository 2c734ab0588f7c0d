"""refasp eval"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import subject
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.literal import LiteralReporter
from refasp.cli.render.terminal import Status, answer, report, say, say_json, table, tell, yes_no
from refasp.cli.render.trace import tracer
from refasp.domain.scene import Domain, sorted_names
from refasp.explanation.reasons import infelicities, misses
from refasp.logic.evaluation import Evaluation, evaluate
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import EQUAL, NUMBER, Node, subforms
from refasp.logic.number import disagreements, inflect
from refasp.notation.reader import Reader, form_lines
from refasp.support.errors import InputError, RefaspError
from refasp.support.files import display_name
from refasp.support.names import braces, shown

EXAMPLE = "eval cubes 'the(red & cube)'"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    subject.configure(parser)
    parser.add_argument("--forms", metavar="FILE", help="a form on each line; - for stdin")
    parser.add_argument(
        "--semantics",
        choices=("default", "powerset"),
        default="default",
        help="powerset: take section 4.1 of FitzGerald et al. at its word",
    )
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    if subject.is_given(arguments) == (arguments.forms is not None):
        raise InputError("eval takes a FORM, --english or --forms FILE", "give exactly one")
    check_one_stdin(arguments, [arguments.domain])
    domain = domain_options.domain(arguments)
    display = Display(arguments.format, domain)
    reporter = (
        LiteralReporter(domain, display)
        if arguments.semantics == "powerset"
        else Reporter(domain, display, arguments.inflect)
    )
    if arguments.forms is not None:
        return _report_each(arguments.forms, Reader(domain), reporter.report, display.is_json)
    written = subject.read(arguments, domain)
    return Status.NO if written is None else reporter.report(written)


def _report_each(
    path: str, reader: Reader, judge: Callable[[Node], Status], as_json: bool
) -> Status:
    statuses = set()
    for line, place in form_lines(path):
        try:
            statuses.add(judge(reader.read(line, place)))
            if not as_json:
                say("")
        except RefaspError as error:
            statuses.add(report(error))
            if as_json:
                say_json({"error": error.cause, "line": place.line})
    if not statuses:
        tell(f"{display_name(path)}: warning: the file holds no forms")
    return max(statuses, default=Status.NO)


class Reporter:
    def __init__(self, domain: Domain, display: Display, inflected: bool = False) -> None:
        self._evaluator = Evaluator(domain)
        self._display = display
        self._tracer = tracer(self._evaluator)
        self._inflect = inflected
        self._noted: set[str] = set()

    def report(self, written: Node) -> Status:
        result = evaluate(written, self._evaluator)
        has_number = any(node.op in NUMBER for node in subforms(written))
        displayed: Node = written if has_number else result.form
        if self._inflect:
            displayed = inflect(result.form, self._evaluator)
        self._note_narrow_scope(written)
        if self._display.is_json:
            say_json(self._record(displayed, written, result))
        else:
            summary = table(self._summary(displayed, written, result), "<")
            say(*summary, "", *self._tracer.lines(displayed))
        return answer(bool(result.refers))

    def _record(self, displayed: Node, written: Node, result: Evaluation) -> dict[str, object]:
        return self._display.record(displayed if self._inflect else result.form) | {
            "form": self._display.show(displayed),
            "value": sorted_names(result.value),
            "felicitous": result.felicitous,
            "agrees": result.agrees,
            "refers": result.refers,
            "reasons": [*self._faults(result), *self._clashes(written), *self._misses(result)],
            "trace": self._tracer.record(displayed),
        }

    def _summary(self, displayed: Node, written: Node, result: Evaluation) -> list[tuple[str, str]]:
        return [
            ("form", self._display.show(displayed)),
            ("complexity", str(result.form.complexity)),
            ("value", braces(result.value)),
            ("target", braces(self._evaluator.domain.target)),
            ("felicitous", yes_no(result.felicitous)),
            *(("", reason) for reason in self._faults(result)),
            ("agrees", yes_no(result.agrees)),
            *(("", reason) for reason in self._clashes(written)),
            ("refers", yes_no(bool(result.refers))),
            *(("", reason) for reason in self._misses(result)),
        ]

    def _faults(self, result: Evaluation) -> list[str]:
        return [
            each.text for each in infelicities(result.form, self._evaluator, self._display.cite)
        ]

    def _clashes(self, written: Node) -> list[str]:
        clashes = disagreements(written, self._evaluator)
        return [f"in {self._display.cite(node)}, {reason}" for node, reason in clashes]

    def _misses(self, result: Evaluation) -> list[str]:
        return [each.text for each in misses(result.form, self._evaluator, self._display.cite)]

    def _note_narrow_scope(self, form: Node) -> None:
        for node in subforms(form):
            if node.op != "rel" or node.label[0] in (EQUAL, *self._noted):
                continue
            if _is_universal(node.children[0]):
                self._noted.add(node.label[0])
                name = shown(node.label[0])
                tell(f'note: {name}(x, Every(…)) means "{name} some", not "{name} every"')


def _is_universal(landmark: Node) -> bool:
    if landmark.op in ("union", "minus"):
        return any(map(_is_universal, landmark.children[: 1 if landmark.op == "minus" else None]))
    return landmark.op == "every"
