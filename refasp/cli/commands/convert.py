"""refasp convert"""

from argparse import ArgumentParser, Namespace
from typing import get_args

from refasp.api.domains import DomainFormat, convert_domain
from refasp.cli.options import domain as domain_options
from refasp.cli.render.terminal import Status, write

EXAMPLE = "convert furniture --to csv"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    parser.add_argument(
        "--to", choices=get_args(DomainFormat), required=True, help="the format to write"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def run(arguments: Namespace) -> Status:
    domain = domain_options.domain(arguments, require_target=False)
    text = convert_domain(domain, arguments.to, output=arguments.output or None)
    if not arguments.output:
        write(text.encode())
    return Status.YES
