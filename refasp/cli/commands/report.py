"""refasp report"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.deadline import deadline
from refasp.cli.options.values import whole_number
from refasp.cli.render.terminal import Status, tell
from refasp.support import files
from refasp.support.errors import LimitError

EXAMPLE = "report kitchen -o kitchen.html"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    parser.add_argument(
        "-o", "--output", metavar="OUT.html", required=True, help="the page to write"
    )
    options.add_bound(parser, required=False)
    parser.add_argument(
        "--model", default="rerank", help="genx, rerank or a file (default: %(default)s)"
    )
    parser.add_argument(
        "--top",
        metavar="K",
        type=whole_number(1),
        default=10,
        help="show K forms in each list (default: %(default)s)",
    )
    options.add_without(parser)
    options.add_search_limit(parser)


def run(arguments: Namespace) -> Status:
    from refasp.corpora.sources import observed
    from refasp.density import models
    from refasp.report.findings import Question, find
    from refasp.report.page import page

    question = Question(
        domain_options.domain(arguments),
        options.without(arguments),
        options.any_bound(arguments),
        models.load(arguments.model),
        # People described the scene's own target.
        {} if arguments.target else observed(arguments.domain),
        arguments.search_limit,
    )
    findings, name = find(question, deadline), files.display_name(arguments.domain)
    files.write_text(
        arguments.output, page(name, question, findings, arguments.model, arguments.top)
    )
    for part, error in findings.stopped.items():
        tell(f"the page lacks its {part!r} section: {error.cause}")
    tell(f"wrote {arguments.output}")
    if isinstance(findings.verification, LimitError) or findings.verification.verified:
        return Status.UNKNOWN if findings.stopped else Status.YES
    return Status.NO
