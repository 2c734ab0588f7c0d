"""refasp verify"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render import verdicts
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, answer, flush, plural, report, tell
from refasp.domain import loading
from refasp.domain.scene import Domain
from refasp.enumeration.engines import Enumerator
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError
from refasp.support.progress import track
from refasp.verification import audit
from refasp.verification.certificate import certificate
from refasp.verification.proofs import verify
from refasp.verification.report import Verification

EXAMPLE = "verify cubes kitchen -M 7"


class _Job(NamedTuple):
    name: str
    domain: Domain
    listing: audit.Listing | None


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domains(parser)
    options.add_bound(parser)
    options.add_without(parser)
    options.add_engine(parser)
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument("--forms", metavar="FILE", help="verify this list, a form on each line")
    subject.add_argument("--encoding", metavar="FILE.lp", help="verify this ASP encoding")
    subject.add_argument(
        "--proof",
        choices=("listing", "forest"),
        help="check each form, or each edge of the forest (default: listing, if the list is short)",
    )
    parser.add_argument(
        "--certificate", dest="output", metavar="OUT", help="write the evidence to this file"
    )
    parser.add_argument(
        "--limit",
        metavar="K",
        type=whole_number(0),
        default=100,
        help="show K missing, spurious and repeated forms (default: %(default)s of each)",
    )
    options.add_workers(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    options.bound(arguments), options.without(arguments)
    check_one_stdin(arguments, arguments.domains)
    jobs = list(_jobs(arguments))
    if len(jobs) > 1 and (arguments.output or arguments.forms == files.STDIN):
        option = "--certificate" if arguments.output else "--forms -"
        raise InputError(f"{option} is for one domain", "verify them one at a time")
    outcomes = options.workers(arguments).map(partial(_outcome, arguments), jobs)
    statuses = []
    for outcome in track(outcomes, "verifying", len(jobs)) if len(jobs) > 1 else outcomes:
        statuses.append(
            report(outcome) if isinstance(outcome, RefaspError) else _show(*outcome, arguments)
        )
        flush()
    if len(statuses) > 1:
        tell(f"{statuses.count(Status.YES)} of {plural(len(statuses), 'domain')} verified")
    return max(statuses)


def _jobs(arguments: Namespace) -> Iterator[_Job | RefaspError]:
    """Files are read here: a worker on another machine would not have them."""
    for source in arguments.domains:
        try:
            domains = loading.load_each(
                source, domain_options.target(arguments), domain_options.budget(arguments)
            )
            for name, domain in domains:
                yield _Job(name, domain, _listing(domain, arguments))
        except RefaspError as error:
            yield error


def _listing(domain: Domain, arguments: Namespace) -> audit.Listing | None:
    if arguments.forms is not None:
        return audit.from_file(arguments.forms, domain)
    if arguments.encoding is None:
        return None
    from refasp.enumeration.models.foreign import terms

    without, budget = options.without(arguments), domain_options.budget(arguments)
    return audit.from_runs(
        terms(arguments.encoding, domain, arguments.bound, without, budget), domain
    )


def _outcome(
    arguments: Namespace, job: _Job | RefaspError
) -> tuple[_Job, Verification, audit.Faults] | RefaspError:
    if isinstance(job, RefaspError):
        return job
    (name, domain, listing), without = job, options.without(arguments)
    try:
        if listing is None:
            result = verify(domain, arguments.bound, without, arguments.engine, arguments.proof)
            return job, result, {}
        enumerator = Enumerator(domain, without, arguments.engine)
        cite = Display(arguments.format, domain).cite
        result, faults = audit.audit(listing, enumerator, arguments.bound, cite, arguments.limit)
        return job._replace(listing=None), result, faults
    except RefaspError as error:
        error.place = error.place or Place(files.display_name(name))
        return error


def _show(job: _Job, result: Verification, faults: audit.Faults, arguments: Namespace) -> Status:
    verified = verdicts.show(job.name, result, faults, Display(arguments.format, job.domain))
    if arguments.output and verified:
        enumerator = Enumerator(job.domain, options.without(arguments), arguments.engine)
        text = certificate(enumerator, [row.counted for row in result.rows])
        files.write_text(arguments.output, text)
        tell(f"wrote {arguments.output}; `refasp check` confirms it")
    elif arguments.output:
        tell("no certificate was written, as verification failed")
    return answer(verified)
