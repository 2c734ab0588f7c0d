"""refasp convert"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import domain as domain_options
from refasp.cli.render.terminal import Status, write
from refasp.domain.conversion import convert
from refasp.support.files import write_text

EXAMPLE = "convert furniture --to csv"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    parser.add_argument(
        "--to", choices=("lp", "json", "csv"), required=True, help="the format to write"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def run(arguments: Namespace) -> Status:
    text = convert(domain_options.domain(arguments), arguments.to)
    if arguments.output:
        write_text(arguments.output, text)
    else:
        write(text.encode())
    return Status.YES
