"""refasp laws"""

from argparse import ArgumentParser, Namespace

from refasp.api.laws import OperatorLaws, laws
from refasp.cli.options import common as options
from refasp.cli.render.claims import FORMATS, facts, print_rows
from refasp.cli.render.terminal import Status, say, say_json

EXAMPLE = "laws alc"

_KEYS = (
    "operator", "sort", "monotone", "conservative", "commutative", "idempotent", "definition",
    "searched",
)  # fmt: skip
_STANDARD_OUTPUT = "-"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("logic", metavar="LOGIC", help="a logic file or a shipped name")
    parser.add_argument(
        "--claims",
        metavar="OUT",
        nargs="?",
        const=_STANDARD_OUTPUT,
        help="write the findings as a claims file; with no OUT, print that in place of the table",
    )
    options.add_search_limit(parser)
    options.add_format(parser, FORMATS)


def run(arguments: Namespace) -> Status:
    is_printed = arguments.claims == _STANDARD_OUTPUT
    path = None if is_printed else arguments.claims
    found = laws(arguments.logic, claims=path, search_limit=arguments.search_limit)
    if is_printed:
        say(found.claims().rstrip())
    elif arguments.format == "json":
        for each in found:
            say_json(_record(each))
    else:
        print_rows(*found.table(), arguments.format)
    return Status.UNKNOWN if any(each.stopped for each in found) else Status.YES


def _record(found: OperatorLaws) -> dict[str, object]:
    refutations = [
        {key: getattr(each, key) for key in ("law", "claim", "assumption")}
        | {"countermodel": facts(each.countermodel)}
        for each in found.findings
        if each.holds is False
    ]
    return {key: getattr(found, key) for key in _KEYS} | {"refutations": refutations}
