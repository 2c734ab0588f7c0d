"""refasp generate"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from refasp.api.domains import Domain
from refasp.api.generation import FALLBACK_SECONDS, PROPOSERS, Generation, generator
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render.forms import check_one_stdin
from refasp.cli.render.rankings import RankingPrinter
from refasp.cli.render.terminal import Status, answer, report
from refasp.support import files
from refasp.support.errors import LimitError, Place, RefaspError
from refasp.support.progress import listening

EXAMPLE = "generate toys --model rerank --top 5"

_TERMINAL_TOP = 10


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domains(parser)
    parser.add_argument(
        "--model",
        help="genx, rerank, general or a file (default: genx if it knows the words, or general)",
    )
    options.add_logic(parser)
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument(
        "--top",
        metavar="K",
        type=whole_number(0),
        default=_TERMINAL_TOP if sys.stdout.isatty() else None,
        help=f"print the K most probable (default: {_TERMINAL_TOP} on a terminal, or else all)",
    )
    amount.add_argument(
        "--sample", metavar="N", type=whole_number(0), help="draw N, with replacement"
    )
    options.add_seed(parser)
    parser.add_argument("--why", action="store_true", help="show the features behind each score")
    parser.add_argument(
        "--exact", action="store_true", help="score all of Z up to -M, and say what pruning lost"
    )
    options.add_bound(parser, required=False)
    parser.add_argument(
        "--proposer", choices=PROPOSERS, help="for genx; the results are the same (default: clingo)"
    )
    options.add_without(parser)
    options.add_search_limit(parser)
    parser.set_defaults(search_limit=FALLBACK_SECONDS)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    check_one_stdin(arguments, arguments.domains)
    logic = options.logic(arguments)
    generate = generator(
        model=arguments.model,
        logic=logic,
        top=arguments.top,
        max_complexity=arguments.bound,
        exact=arguments.exact,
        english=arguments.format == options.ENGLISH,
        without=options.without(arguments),
        proposer=arguments.proposer,
        search_limit=arguments.search_limit,
    )
    is_relabelled = domain_options.is_relabelled(arguments)
    statuses = []
    for source in arguments.domains:
        try:
            for name, domain in domain_options.each_domain(source, arguments):
                is_named = name != source or len(arguments.domains) > 1
                listing = RankingPrinter(name, is_named, is_relabelled, domain, logic, arguments)
                statuses.append(_list(generate, domain, listing))
        except RefaspError as error:
            statuses.append(report(error))
    return max(statuses)


def _list(
    generate: Callable[[Domain], Generation], domain: Domain, listing: RankingPrinter
) -> Status:
    """One scene's limit does not stop the others."""
    try:
        with listening(listing.tell):
            generation = generate(domain)
    except LimitError as error:
        error.place = error.place or Place(files.display_name(listing.name))
        return report(error)
    listing.print(generation)
    return answer(not generation.obstacle)
