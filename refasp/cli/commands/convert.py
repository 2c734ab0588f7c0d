"""refasp convert"""

from argparse import ArgumentParser, Namespace

from refasp.cli import options
from refasp.cli.terminal import Status, write
from refasp.domain.conversion import convert
from refasp.files import write_text

EXAMPLE = "convert furniture --to csv"


def configure(parser: ArgumentParser) -> None:
    options.add_domain(parser)
    parser.add_argument(
        "--to", choices=("lp", "json", "csv"), required=True, help="the format to write"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def run(arguments: Namespace) -> Status:
    text = convert(options.domain(arguments), arguments.to)
    if arguments.output:
        write_text(arguments.output, text)
    else:
        write(text.encode())
    return Status.YES
