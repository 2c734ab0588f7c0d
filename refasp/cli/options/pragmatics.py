"""The options that `listen` and `speak` share."""

from argparse import ArgumentParser, Namespace
from typing import Any

from refasp.cli.options import common as options
from refasp.cli.options.values import text, whole_number


def configure(parser: ArgumentParser) -> None:
    options.add_bound(parser, required=False)
    parser.add_argument(
        "--depth",
        metavar="K",
        type=whole_number(0),
        default=1,
        help="rounds of reasoning (default: 1)",
    )
    parser.add_argument(
        "--alpha",
        metavar="A",
        type=float,
        default=1.0,
        help="how much the speaker cares to be understood (default: 1)",
    )
    parser.add_argument(
        "--prior", metavar="MEASURE", type=text, help="objects are meant in proportion to this"
    )
    options.add_logic(parser)
    options.add_without(parser)


def keywords(arguments: Namespace) -> dict[str, Any]:
    given = {key: getattr(arguments, key) for key in ("depth", "alpha", "prior")}
    return given | {"max_complexity": arguments.bound, "without": options.without(arguments)}
