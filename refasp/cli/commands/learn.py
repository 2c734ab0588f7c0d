"""refasp learn"""

from argparse import ArgumentParser, Namespace
from typing import Any

from refasp.api.concepts import NOISE, EvidenceComparison, Learning, learn
from refasp.api.domains import Domain
from refasp.api.evaluation import point_text, value_json, value_text
from refasp.api.writer import FORMATS, Writer
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render import beliefs
from refasp.cli.render.terminal import Status, tell, yes_no

EXAMPLE = "learn cubes --distractors o3 --logic boolean -M 5"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_bound(parser, required=False)
    parser.add_argument(
        "--noise",
        metavar="E",
        type=float,
        default=NOISE,
        help="the probability that a label was flipped (default: %(default)s)",
    )
    parser.add_argument("--top", metavar="K", type=whole_number(1), help="only the K best values")
    parser.add_argument(
        "--predict", action="store_true", help="each point's probability of being in the value"
    )
    parser.add_argument(
        "--online", action="store_true", help="predict each scene from the scenes before it alone"
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="draw the learning curve: .png, .svg or .pdf"
    )
    parser.add_argument(
        "--logic",
        metavar="LOGIC",
        action="append",
        help="a logic file or a shipped name (default: genx); several are compared by evidence",
    )
    options.add_without(parser)
    options.add_format(parser, list(dict.fromkeys([*beliefs.FORMATS, *FORMATS])))


def run(arguments: Namespace) -> Status:
    domain = domain_options.domain(arguments)
    compared = learn(
        domain,
        arguments.bound,
        logic=arguments.logic or [None],
        without=options.without(arguments),
        **{key: getattr(arguments, key) for key in ("noise", "top", "predict", "online", "plot")},
    )
    first, *others = compared
    beliefs.tell_bound(first.max_complexity, arguments.bound is not None)
    if first.predictions:
        _print_predictions(compared, arguments.format)
    elif others:
        _print_evidence(compared, arguments.format)
    else:
        _print_hypotheses(first, domain, arguments.format)
    for each in compared:
        tell(f"log evidence in {each.logic.name}: {each.log_evidence:.6f}")
    return Status.YES


def _about(learning: Learning) -> dict[str, Any]:
    return {
        "logic": learning.logic.name,
        "max_complexity": learning.max_complexity,
        "log_evidence": learning.log_evidence,
    }


def _table_format(format_: str) -> str:
    """A notation for forms gives a table of text."""
    return format_ if format_ in beliefs.FORMATS else "text"


def _print_hypotheses(learning: Learning, domain: Domain, format_: str) -> None:
    notation = format_ if format_ in FORMATS and format_ != "latex" else "text"
    writer, arity = Writer(notation, domain, logic=learning.logic), domain.target_arity
    if writer.is_json:
        for value, probability, errors, form in learning:
            own = {"value": value_json(value, domain, arity), "errors": errors}
            beliefs.say_record(
                own | writer.record(form) | _about(learning) | {"probability": probability}
            )
        return
    rows = (
        (probability, errors, writer.show(form), value_text(value, domain, arity))
        for value, probability, errors, form in learning
    )
    beliefs.print_rows(("probability", "errors", "form", "value"), rows, _table_format(format_))


def _print_predictions(compared: EvidenceComparison, format_: str) -> None:
    if format_ == "json":
        for learning in compared:
            for record in learning.records():
                beliefs.say_record(record | _about(learning))
        return
    skipped = int(len(compared.learnings) == 1)
    rows = (
        (each.logic.name, point_text(point), "" if label is None else yes_no(label), probability)
        for each in compared
        for point, probability, label in each.predictions
    )
    header = ("logic", "point", "label", "probability")
    beliefs.print_rows(header[skipped:], (row[skipped:] for row in rows), _table_format(format_))


def _print_evidence(compared: EvidenceComparison, format_: str) -> None:
    if format_ == "json":
        for learning, probability in zip(compared, compared.probabilities, strict=True):
            beliefs.say_record(_about(learning) | {"probability": probability})
    else:
        rows = (
            (name, round(log, 6), chance)
            for name, log, chance in map(dict.values, compared.records())
        )
        beliefs.print_rows(("logic", "log evidence", "probability"), rows, _table_format(format_))
