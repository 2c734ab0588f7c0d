"""refasp verify"""

from argparse import ArgumentParser, Namespace

from refasp import loading
from refasp.cli import options
from refasp.cli.terminal import Status, answer, plural, report, say, say_json, table, tell
from refasp.errors import RefaspError
from refasp.verification.proofs import verify
from refasp.verification.report import Verification

EXAMPLE = "verify cubes kitchen -M 7"

_COLUMNS = ("listed", "distinct", "referring", "counted")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "domains",
        metavar="DOMAIN",
        nargs="+",
        help=f"{options.DOMAIN_HELP}; a CORPUS is all its scenes",
    )
    options.add_domain_options(parser)
    options.add_bound(parser)
    options.add_without(parser)
    options.add_engine(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    bound, without = options.bound(arguments), options.without(arguments)
    statuses = []
    for source in arguments.domains:
        try:
            for name, domain in loading.load_each(
                source, options.target(arguments), options.budget(arguments)
            ):
                result = verify(domain, bound, without, arguments.engine)
                _show(name, result, arguments.format)
                statuses.append(answer(result.verified))
        except RefaspError as error:
            statuses.append(report(error))
    if len(statuses) > 1:
        tell(f"{statuses.count(Status.YES)} of {plural(len(statuses), 'domain')} verified")
    return max(statuses)


def _show(name: str, result: Verification, notation: str) -> None:
    rows = [(row.complexity, *(str(getattr(row, key)) for key in _COLUMNS)) for row in result.rows]
    header = ("complexity", *_COLUMNS)
    if notation == "json":
        say_json(
            {
                "domain": name,
                "verified": result.verified,
                "rows": [dict(zip(header, row, strict=True)) for row in rows],
            }
        )
    else:
        say(name, *table([header, *rows]), "verified" if result.verified else "FAILED")
