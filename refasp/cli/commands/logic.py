"""refasp logic"""

from argparse import ArgumentParser, Namespace

from refasp.api.logics import format_logic, list_logics
from refasp.cli.options import common as options
from refasp.cli.render.terminal import Status, say, table, write

EXAMPLE = "logic alc --to lp"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "logic",
        metavar="LOGIC",
        nargs="?",
        help="a file or a shipped name; without one, list those",
    )
    parser.add_argument(
        "--to",
        choices=("logic", "lp"),
        help="a file that extends nothing (the default), or a program for plain clingo",
    )
    options.add_without(parser)


def run(arguments: Namespace) -> Status:
    if arguments.logic or arguments.to or arguments.without:
        without = options.without(arguments)
        write(format_logic(arguments.logic, to=arguments.to or "logic", without=without).encode())
    else:
        say(*table(list(list_logics().items()), "<"))
    return Status.YES
