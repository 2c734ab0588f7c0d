"""refasp generate"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from math import fsum
from random import Random

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.deadline import deadline, searching
from refasp.cli.options.values import whole_number
from refasp.cli.render.forms import check_one_stdin
from refasp.cli.render.rankings import Listing
from refasp.cli.render.terminal import Status, plural, report
from refasp.density import models
from refasp.density.genx.model import PROPOSERS, Genx
from refasp.density.ranking import Ranking, Request, rank, ranked
from refasp.domain import loading
from refasp.domain.scene import Domain
from refasp.logic.classes import classes, splits_a_class
from refasp.logic.forms import Form
from refasp.reasoning.naming import obstacle
from refasp.support import files
from refasp.support.errors import InputError, LimitError, Place, RefaspError
from refasp.support.limits import MAX_SCORED

EXAMPLE = "generate toys --model rerank --top 5"

_TERMINAL_TOP = 10
_SEARCH_SECONDS = 10.0


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domains(parser)
    parser.add_argument(
        "--model", default=models.DEFAULT, help="genx, rerank or a file (default: %(default)s)"
    )
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument(
        "--top",
        metavar="K",
        type=whole_number(0),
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
    parser.set_defaults(search_limit=_SEARCH_SECONDS)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    check_one_stdin(arguments, arguments.domains)
    if arguments.exact and not arguments.bound:
        raise InputError("--exact needs a bound", "add -M N, such as -M 7")
    bound = options.any_bound(arguments)
    request = Request(options.without(arguments), bound, arguments.proposer or "clingo")
    model, statuses = models.load(arguments.model), []
    if arguments.proposer and not isinstance(model, Genx):
        raise InputError("--proposer is for genx models", "leave it out")
    target, budget = domain_options.target(arguments), domain_options.budget(arguments)
    for source in arguments.domains:
        try:
            for name, domain in loading.load_each(source, target, budget):
                is_named = name != source or len(arguments.domains) > 1
                listing = Listing(name, is_named, domain, model, arguments)
                statuses.append(_guarded(listing, request, arguments))
        except RefaspError as error:
            statuses.append(report(error))
    return max(statuses)


def _guarded(listing: Listing, request: Request, arguments: Namespace) -> Status:
    """One scene's failure does not stop the others."""
    try:
        return _generate(listing, request, arguments)
    except LimitError as error:
        error.place = error.place or Place(files.display_name(listing.name))
        return report(error)


def _generate(listing: Listing, request: Request, arguments: Namespace) -> Status:
    domain, model = listing.domain, listing.model
    is_hopeless = splits_a_class(domain.target, classes(domain, request.without))
    ranking = [] if is_hopeless else ranked(model, domain, request)
    if arguments.exact:
        ranking = _exact(listing, {form for form, _ in ranking}, request)
    if not ranking:
        form = _fallback(listing, request, arguments)
        if form is None:
            return Status.NO
        ranking, listing.is_fallback = [(form, 1.0)], True

    if arguments.sample is not None:
        for form, probability in islice(_draws(ranking, arguments.seed), arguments.sample):
            listing.print(form, probability)
        return Status.YES
    default = _TERMINAL_TOP if sys.stdout.isatty() else None
    shown = ranking[: default if arguments.top is None else arguments.top]
    for form, probability in shown:
        listing.print(form, probability)
    listing.summarise(shown, ranking)
    return Status.YES


def _exact(listing: Listing, found: set[Form], request: Request) -> Ranking:
    ranking = rank(listing.model, listing.domain, _all_of_z(listing.domain, request))
    listing.found = found
    if ranking:
        lost = fsum(probability for form, probability in ranking if form not in found)
        kept = f"the search finds {len(found):,} of the {plural(len(ranking), 'form')} of Z"
        listing.tell(f"{kept}; pruning lost {lost:.4g} of the probability")
    return ranking


def _all_of_z(domain: Domain, request: Request) -> list[Form]:
    from refasp.enumeration.engines import Enumerator

    enumerator, forms = Enumerator(domain, request.without), list[Form]()
    for complexity in range(1, (request.bound or 0) + 1):
        forms += islice(enumerator.forms(complexity), MAX_SCORED + 1 - len(forms))
        if len(forms) > MAX_SCORED:
            cause = f"Z has more than {MAX_SCORED:,} forms, which is too many to score"
            raise LimitError(cause, f"-M {complexity - 1} would work")
    return forms


def _fallback(listing: Listing, request: Request, arguments: Namespace) -> Form | None:
    """A shortest form, or failing that any form, or None with the reason told."""
    from refasp.density.construction import constructed
    from refasp.enumeration.models.shortest import Search

    domain, without, bound = listing.domain, request.without, request.bound
    with deadline(arguments.search_limit):
        hindrance = obstacle(domain, without)
    if hindrance:
        listing.tell(str(hindrance))
        return None
    search, lead = Search(domain, without), "the model's search found no form that refers"
    try:
        with searching(search, arguments.search_limit):
            form = None if arguments.exact else search.within(bound) if bound else search.one()
    except LimitError:
        form = constructed(domain, without)
        if form is None or (bound and form.complexity > bound):
            raise
        listing.tell(f"{lead}; this one was built, as no shortest was found within --search-limit")
        return form
    listing.tell(
        f"{lead}; this is a shortest one" if form else f"no form up to complexity {bound} refers"
    )
    return form


def _draws(ranking: Ranking, seed: int) -> Iterator[tuple[Form, float]]:
    random, weights = Random(seed), [probability for _, probability in ranking]
    while True:
        yield from random.choices(ranking, weights, k=1024)
