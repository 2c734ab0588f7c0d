"""refasp verify"""

from argparse import ArgumentParser, Namespace

from refasp.api.forms import FORMATS
from refasp.api.verification import MOST_FINDINGS, TRUSTED, Verified, verify_domains
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render import verdicts
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.tables import TABLE_FORMATS
from refasp.cli.render.terminal import Status, answer, flush, plural, report, tell

EXAMPLE = "verify cubes kitchen -M 7"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domains(parser)
    options.add_bound(parser)
    options.add_logic(parser)
    options.add_without(parser)
    options.add_engine(parser)
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument("--forms", metavar="FILE", help="verify this list, a form on each line")
    subject.add_argument("--encoding", metavar="FILE.lp", help="verify this ASP encoding")
    subject.add_argument(
        "--proof",
        choices=tuple(TRUSTED),
        help="check each form, or each edge of the forest (default: listing, if the list is short)",
    )
    parser.add_argument(
        "--certificate", dest="output", metavar="OUT", help="write the evidence to this file"
    )
    parser.add_argument(
        "--limit",
        metavar="K",
        type=whole_number(0),
        default=MOST_FINDINGS,
        help="show K missing, spurious and repeated forms (default: %(default)s of each)",
    )
    options.add_workers(parser)
    options.add_format(parser, (*FORMATS, "csv", "markdown"))


def run(arguments: Namespace) -> Status:
    check_one_stdin(arguments, arguments.domains)
    logic, is_table = options.logic(arguments), arguments.format in TABLE_FORMATS
    notation = "text" if arguments.format in ("csv", "markdown") else arguments.format
    names = ("engine", "proof", "forms", "encoding", "limit", "jobs", "scheduler")
    statuses, tabled = [], []
    for outcome in verify_domains(
        arguments.domains,
        arguments.bound,
        logic=logic,
        without=options.without(arguments),
        certificate=arguments.output,
        notation=notation,
        **{name: getattr(arguments, name) for name in names},
        **domain_options.keywords(arguments),
    ):
        if not isinstance(outcome, Verified):
            statuses.append(report(outcome))
            continue
        verdicts.show(outcome, Display(notation, outcome.domain, logic=logic), arguments.format)
        statuses.append(answer(outcome.verification.verified))
        tabled.append(outcome)
        flush()
    if is_table and tabled:
        verdicts.show_table(tabled, arguments.format)
    if len(statuses) > 1:
        tell(f"{statuses.count(Status.YES)} of {plural(len(statuses), 'domain')} verified")
    return max(statuses)
