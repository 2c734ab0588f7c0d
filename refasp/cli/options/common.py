"""The options that commands share."""

from argparse import ArgumentParser, Namespace, _ActionsContainer
from collections.abc import Sequence

from refasp.api.logics import Logic, as_logic
from refasp.api.writer import ENGLISH as ENGLISH
from refasp.api.writer import FORMATS
from refasp.cli.options.values import seconds, text, whole_number
from refasp.support.limits import SEARCH_SECONDS, check_complexity
from refasp.support.parallel import Workers


def add_bound(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "-M",
        "--max-complexity",
        dest="bound",
        metavar="N",
        type=whole_number(1),
        required=required,
        help="the greatest complexity",
    )


def add_logic(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--logic",
        metavar="LOGIC",
        help="a logic file or a shipped name (default: genx)",
    )


def add_without(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--without",
        metavar="OPS",
        action="append",
        default=[],
        help="operators to leave out, with commas between; `refasp logic` shows them",
    )


def add_engine(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        choices=("forest", "models", "wide"),
        help="default: forest, or wide if that has much less work to do",
    )


def add_format(parser: ArgumentParser, choices: Sequence[str] = FORMATS) -> None:
    parser.add_argument("--format", choices=choices, default="text", help="default: text")


def add_inflect(parser: ArgumentParser) -> None:
    parser.add_argument("--inflect", action="store_true", help="add sg and plu to printed forms")


def add_form(parser: ArgumentParser) -> None:
    parser.add_argument("form", metavar="FORM", nargs="?", type=text, help="in any notation")


def add_single_valued(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--single-valued",
        action="store_true",
        help="consider only domains where no object has two values of an attribute",
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", metavar="S", type=whole_number(0), default=0, help="default: %(default)s"
    )


def add_search_limit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--search-limit",
        metavar="SECONDS",
        type=seconds,
        default=SEARCH_SECONDS,
        help="give up the search after this long (default: %(default)g)",
    )


def add_workers(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--jobs", metavar="N", type=whole_number(1), default=1, help="work on N cores"
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")


def workers(arguments: Namespace) -> Workers:
    return Workers(arguments.jobs, arguments.scheduler)


def bound(arguments: Namespace) -> int:
    check_complexity(arguments.bound)
    return int(arguments.bound)


def logic(arguments: Namespace) -> Logic:
    return as_logic(arguments.logic)


def without(arguments: Namespace) -> frozenset[str]:
    """The names as given. The API holds them to the logic."""
    return frozenset(name.strip() for name in ",".join(arguments.without).split(",")) - {""}
