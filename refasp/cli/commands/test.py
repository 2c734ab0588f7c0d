"""refasp test"""

import shlex
from argparse import ArgumentParser, Namespace
from collections import Counter

from refasp.api.claims import VERDICT_WORDS, ClaimResult, ClaimResults, check_claims
from refasp.cli.options import common as options
from refasp.cli.render.claims import FORMATS, STATUSES, fact_lines, facts, print_rows
from refasp.cli.render.terminal import Status, say, say_json, tell
from refasp.support.names import printable

EXAMPLE = "test articles.claims --logic genx --logic natural"

_KEYS = ("file", "line", "claim", "logic", "holds", "proof", "reason")
_KEYWORDS = ("logic", "countermodels", "report", "to", "search_limit")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "claims", metavar="CLAIMS", nargs="+", help="a claims file, or a table of judgements (.csv)"
    )
    parser.add_argument(
        "--logic",
        metavar="LOGIC",
        action="append",
        default=[],
        help="a logic file or a shipped name; several stand side by side (default: genx)",
    )
    parser.add_argument("--countermodels", metavar="FOLDER", help="write each one here, as ASP")
    parser.add_argument("--report", metavar="OUT.html", help="draw the table and each failure")
    parser.add_argument(
        "--to", choices=["smtlib"], help="print the obligations, for another solver"
    )
    options.add_search_limit(parser)
    options.add_format(parser, FORMATS)


def run(arguments: Namespace) -> Status:
    keywords = {name: getattr(arguments, name) for name in _KEYWORDS}
    command = shlex.join(["refasp", *arguments.argv])
    results = check_claims(arguments.claims, command=command, **keywords)
    if arguments.to:
        scripts = (f"; {printable(str(each))}\n{each.smtlib}" for each in results if each.smtlib)
        say("(reset)\n".join(scripts).rstrip())
    elif arguments.format == "json":
        for each in results:
            record = {key: getattr(each, key) for key in _KEYS}
            say_json(record | {"countermodel": facts(each.countermodel)})
    else:
        _print(results, arguments.format)
    if arguments.report:
        tell(f"wrote {printable(arguments.report)}")
    counts = Counter(each.holds for each in results)
    tell(f"{counts[True]:,} held, {counts[False]:,} failed, {counts[None]:,} unknown")
    return STATUSES[results.holds]


def _print(results: ClaimResults, format_: str) -> None:
    """A table for a document stands alone on standard output."""
    print_rows(*results.table(), format_)
    for each in results:
        if each.holds is not True or each.rests_on_names:
            (say if format_ == "text" else tell)(_explanation(each))


def _explanation(result: ClaimResult) -> str:
    place = printable(f"{result.file}:{result.line}")
    verdict = VERDICT_WORDS[result.holds].lower()
    lines = [f"\n{place}: {verdict} under {printable(result.logic)}: {result.reason}"]
    if result.holds is False:
        lines += (f"    {line}" for line in fact_lines(result.countermodel))
    return "\n".join(lines)
