"""refasp report"""

import shlex
from argparse import ArgumentParser, Namespace

from refasp.api.generation import observed_shares
from refasp.api.report import TOP, title_of, write_report
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import seconds, text, whole_number
from refasp.cli.render.terminal import Status, tell

EXAMPLE = "report kitchen -o kitchen.html"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    parser.add_argument(
        "-o", "--output", metavar="OUT.html", required=True, help="the page to write"
    )
    options.add_bound(parser, required=False)
    parser.add_argument(
        "--model", help="general, genx, rerank or a file (default: general, where it applies)"
    )
    parser.add_argument(
        "--top",
        metavar="K",
        type=whole_number(1),
        default=TOP,
        help="show K forms in each list (default: %(default)s)",
    )
    parser.add_argument(
        "--form",
        dest="forms",
        metavar="FORM",
        type=text,
        action="append",
        default=[],
        help="put this form on the page too; may be repeated",
    )
    options.add_logic(parser)
    options.add_without(parser)
    parser.add_argument(
        "--search-limit",
        metavar="SECONDS",
        type=seconds,
        help="the time for each search (default: 30, or 60 to reach -M, and 4 for extras)",
    )


def run(arguments: Namespace) -> Status:
    domain, logic = domain_options.domain(arguments), options.logic(arguments)
    # People described the scene's own target.
    is_as_labelled = not domain_options.is_relabelled(arguments)
    report = write_report(
        domain,
        arguments.output,
        max_complexity=arguments.bound,
        model=arguments.model,
        top=arguments.top,
        without=options.without(arguments),
        logic=logic,
        search_limit=arguments.search_limit,
        title=title_of(arguments.domain),
        observed=observed_shares(arguments.domain) if is_as_labelled else None,
        forms=arguments.forms,
        command=shlex.join(["refasp", *arguments.argv]),
    )
    for section, cause in report.stopped.items():
        tell(f"the section {section!r} stopped at a limit: {cause}")
    for sentence in report.left_out:
        tell(f"note: {sentence}")
    tell(f"wrote {report.path}")
    if report.verified is False:
        return Status.NO
    return Status.UNKNOWN if report.stopped else Status.YES
