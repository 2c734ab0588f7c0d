"""The DOMAIN argument, and the options that say how to read it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from refasp.api.domains import Domain, load_domain, load_domains
from refasp.cli.options.values import seconds, text, whole_number
from refasp.support.limits import DEFAULT_BUDGET, Budget

_DOMAIN_HELP = (
    "a .lp, .json, .csv or TUNA .xml file, - for stdin, CORPUS:SCENE, or an example's name"
)


def add_domain(parser: ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help=_DOMAIN_HELP)
    add_domain_options(parser)


def add_domains(parser: ArgumentParser) -> None:
    help_ = f"{_DOMAIN_HELP}; a CORPUS is all its scenes"
    parser.add_argument("domains", metavar="DOMAIN", nargs="+", help=help_)
    add_domain_options(parser)


def add_domain_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the domain")
    group.add_argument(
        "--target", metavar="A,B", type=text, action="append", help="set or replace the target"
    )
    group.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=seconds,
        default=DEFAULT_BUDGET.seconds,
        help="time for clingo to run an ASP file of yours (default: %(default)g)",
    )
    group.add_argument(
        "--memory-limit",
        metavar="MB",
        type=whole_number(1),
        default=DEFAULT_BUDGET.megabytes,
        help="memory for the same (default: %(default)s)",
    )


def target(arguments: Namespace) -> list[str] | None:
    if arguments.target is None:
        return None
    return [name for part in ",".join(arguments.target).split(",") if (name := part.strip())]


def budget(arguments: Namespace) -> Budget:
    return Budget(arguments.time_limit, arguments.memory_limit)


def domain(arguments: Namespace, require_target: bool = True) -> Domain:
    return load_domain(arguments.domain, **_keywords(arguments))


def each_domain(source: str, arguments: Namespace) -> Iterator[tuple[str, Domain]]:
    """The domains that one DOMAIN argument stands for, with their names."""
    return load_domains(source, **_keywords(arguments))


def _keywords(arguments: Namespace) -> dict[str, Any]:
    limits = {"time_limit": arguments.time_limit, "memory_limit": arguments.memory_limit}
    return {"target": target(arguments), **limits}
