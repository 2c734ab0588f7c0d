"""refasp atlas"""

from argparse import ArgumentParser, Namespace

from refasp.api.atlas import atlas
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render import atlases, beliefs
from refasp.cli.render.terminal import Status, tell

EXAMPLE = "atlas kitchen --objects"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_bound(parser, required=False)
    parser.add_argument(
        "--objects",
        action="store_true",
        help="a row for each object, pair or scene, as the root has them; this takes wide domains",
    )
    detail = parser.add_mutually_exclusive_group()
    detail.add_argument(
        "--summary", action="store_true", help="just the number of sets of each complexity"
    )
    detail.add_argument(
        "--prior", action="store_true", help="add each set's number of forms, and its prior"
    )
    parser.add_argument(
        "--verify", action="store_true", help="hold the atlas to the counter and the evaluator"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw the histogram: .png, .svg or .pdf")
    options.add_logic(parser)
    options.add_without(parser)
    options.add_search_limit(parser)
    options.add_format(parser, atlases.FORMATS)


def run(arguments: Namespace) -> Status:
    domain = domain_options.domain(arguments, require_target=False)
    logic = options.logic(arguments)
    forms = atlases.writer(arguments.format, domain, logic)
    found = atlas(
        domain,
        arguments.bound,
        objects=arguments.objects,
        without=options.without(arguments),
        logic=logic,
        prior=arguments.prior,
        verify=arguments.verify,
        plot=arguments.plot,
        search_limit=arguments.search_limit,
    )
    if found.prior_bound:
        beliefs.tell_bound(found.prior_bound, arguments.bound is not None)
    if arguments.summary:
        atlases.print_summary(found, arguments.format)
    else:
        atlases.print_entries(found, arguments.format, forms)
    tell(atlases.extent(found))
    if found.check:
        tell("\n".join(atlases.check_lines(found.check)))
        if not found.check.confirmed:
            return Status.NO if found.check.faults else Status.UNKNOWN
    return Status.UNKNOWN if found.stopped else Status.YES
