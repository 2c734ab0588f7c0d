"""Proofs that a list is complete."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from refasp.api.domains import Domain, DomainLike, FilePath, load_domains
from refasp.api.forms import FormLike, Writer, logic_of
from refasp.api.logics import LogicLike, as_logic, as_problem
from refasp.core.logic.vocabulary import removed
from refasp.core.problem import Problem
from refasp.questions.proofs.report import COLUMNS as COLUMNS
from refasp.questions.proofs.report import TRUSTED as TRUSTED
from refasp.questions.proofs.report import Finding as Finding
from refasp.questions.proofs.report import Verification as Verification
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError
from refasp.support.limits import DEFAULT_BUDGET, Budget, check_complexity
from refasp.support.parallel import Workers
from refasp.support.progress import note, track
from refasp.support.quantities import check_whole
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.questions.proofs.audit import Submission

MOST_FINDINGS = 100


class Verified(NamedTuple):
    """One of several domains, and what came of it."""

    name: str
    domain: Domain
    verification: Verification

    def __bool__(self) -> bool:
        return self.verification.verified


class _VerifySettings(NamedTuple):
    bound: int
    engine: str | None
    proof: str | None
    limit: int
    notation: str


class _VerifyTask(NamedTuple):
    """`claim` is the user's own list, if it is not ours that is verified."""

    name: str
    problem: Problem
    claim: "Submission | None"


def verify_forms(
    domain: DomainLike,
    max_complexity: int,
    *,
    without: Iterable[str] = (),
    engine: str | None = None,
    logic: LogicLike = None,
    proof: str | None = None,
    forms: FilePath | Iterable[FormLike] | None = None,
    encoding: FilePath | None = None,
    limit: int = MOST_FINDINGS,
    certificate: FilePath | None = None,
    time_limit: float = DEFAULT_BUDGET.seconds,
    memory_limit: int = DEFAULT_BUDGET.megabytes,
) -> Verification:
    """Prove that a list is exactly Z: ours, or one of yours.

    Forms that are distinct, each in Z_j, and |Z_j| in number are Z_j. An engine lists, the
    evaluator judges and the counter counts, and the three share no logic.

    Parameters
    ----------
    domain, max_complexity, without, engine, logic
        As for `enumerate_forms`.
    proof : {"listing", "forest"}, optional
        Check each form, or each edge of the packed forest. By default, a long list is packed.
    forms : path or iterable of forms, optional
        Verify this list, and not ours.
    encoding : path, optional
        Verify what this ASP program finds, within `time_limit` seconds and `memory_limit` MB.
    limit : int
        How many missing, spurious and repeated forms to give, of each.
    certificate : path, optional
        If the list is verified, write the evidence here, once the checker has confirmed it.

    Returns
    -------
    Verification

    Raises
    ------
    LimitError
        If Z is too large to count, or to list.

    Examples
    --------
    >>> verify_forms("cubes", 6).verified
    True
    >>> result = verify_forms("cubes", 4, forms=["the(red & cube)", "the(red)"])
    >>> [(each.kind, each.number) for each in result.findings]
    [('missing', 2), ('spurious', 1), ('repeated', 0)]
    """
    settings = _settings(max_complexity, engine, proof, limit, "text")
    _check_subject(proof, forms, encoding)
    budget = Budget(time_limit, memory_limit)
    if forms is not None and not isinstance(forms, str | os.PathLike):
        forms = list(forms)
        logic = logic_of(logic, *forms)
    with files.writing(certificate):
        problem = as_problem(domain, logic, without)
        claim = _claim(problem, max_complexity, forms, encoding, budget)
    verification = _verification(_VerifyTask("", problem, claim), settings)
    _certify(problem, verification, engine, certificate)
    return verification


def verify_domains(
    sources: Sequence[str],
    max_complexity: int,
    *,
    without: Iterable[str] = (),
    engine: str | None = None,
    logic: LogicLike = None,
    proof: str | None = None,
    forms: str | None = None,
    encoding: str | None = None,
    limit: int = MOST_FINDINGS,
    certificate: str | None = None,
    notation: str = "text",
    jobs: int = 1,
    scheduler: str | None = None,
    **reading: Any,
) -> Iterator[Verified | RefaspError]:
    """`verify_forms` on each domain or scene of a corpus, on `jobs` cores or a Dask `scheduler`.

    A domain that cannot be read or verified gives its error, and the rest go on. `reading` are
    the keywords of `load_domain`, and `notation` is for the forms that findings cite.

    >>> [each.verification.verified for each in verify_domains(["cubes", "stack"], 4)]
    [True, True]
    """
    settings = _settings(max_complexity, engine, proof, limit, notation)
    _check_subject(proof, forms, encoding)
    limits = zip(("time_limit", "memory_limit"), DEFAULT_BUDGET, strict=True)
    budget = Budget(*(reading.get(key, default) for key, default in limits))
    # Files are read here: a worker on another machine would not have them.
    pending: list[_VerifyTask | RefaspError] = []
    with files.writing(certificate):
        loaded = as_logic(logic)
        names = removed(without, loaded)
        for source in sources:
            try:
                for name, domain in load_domains(source, **reading):
                    problem = as_problem(domain, loaded, names)
                    claim = _claim(problem, max_complexity, forms, encoding, budget)
                    pending.append(_VerifyTask(name, problem, claim))
            except RefaspError as error:
                pending.append(error)
    if len(pending) > 1 and (certificate or forms == files.STDIN):
        given = option("certificate") if certificate else option("forms", files.STDIN)
        raise InputError(f"{given} is for one domain", "verify them one at a time")
    outcomes = Workers(jobs, scheduler).map(partial(_outcome, settings), pending)
    shown = track(outcomes, "verifying", len(pending)) if len(pending) > 1 else outcomes
    for job, outcome in zip(pending, shown, strict=True):
        yield outcome
        if isinstance(job, _VerifyTask) and isinstance(outcome, Verified):
            _certify(job.problem, outcome.verification, engine, certificate)


def _settings(
    bound: int, engine: str | None, proof: str | None, limit: int, notation: str
) -> _VerifySettings:
    check_complexity(bound)
    check_whole("limit", limit, 0)
    return _VerifySettings(bound, engine, proof, limit, notation)


def _check_subject(*options: object) -> None:
    if len([each for each in options if each is not None]) > 1:
        raise InputError("proof, forms and encoding exclude one another", "give one of them")


def _claim(
    problem: Problem,
    bound: int,
    forms: FilePath | Iterable[FormLike] | None,
    encoding: FilePath | None,
    budget: Budget,
) -> "Submission | None":
    if forms is None and encoding is None:
        return None
    from refasp.questions.proofs import audit

    if encoding is not None:
        from refasp.readings.asp.models.foreign import terms

        runs = terms(problem, os.fspath(encoding), bound, budget)
        return audit.from_runs(runs, problem)
    if isinstance(forms, str | os.PathLike):
        return audit.from_file(os.fspath(forms), problem)
    return audit.from_forms(forms or (), problem)


def _outcome(settings: _VerifySettings, job: _VerifyTask | RefaspError) -> Verified | RefaspError:
    if isinstance(job, RefaspError):
        return job
    try:
        return Verified(job.name, job.problem.domain, _verification(job, settings))
    except RefaspError as error:
        error.place = error.place or Place(files.display_name(job.name))
        return error


def _verification(job: _VerifyTask, settings: _VerifySettings) -> Verification:
    if job.claim is None:
        from refasp.questions.proofs.proofs import verify

        return verify(job.problem, settings.bound, settings.engine, settings.proof)
    from refasp.questions.listing.engines import Enumerator
    from refasp.questions.proofs.audit import audit

    enumerator = Enumerator(job.problem, settings.engine, bound=settings.bound)
    cite = Writer(settings.notation, job.problem.domain, logic=job.problem.logic).cite
    return audit(job.claim, enumerator, settings.bound, cite, settings.limit)


def _certify(
    problem: Problem, verification: Verification, engine: str | None, output: FilePath | None
) -> None:
    if output is None:
        return
    if not verification.verified:
        note("no certificate was written, as verification failed")
        return
    counts = [row.counted for row in verification.rows]
    from refasp.api.certificates import certify_counts

    issued = certify_counts(problem, counts, output=output, engine=engine)
    if not issued.confirmed:
        cause = f"no certificate was written, as the checker rejects it: {issued.reason}"
        raise RefaspError(cause, "this is a fault in refasp; please report it")
    note(f"wrote {os.fspath(output)}; `refasp check` confirms it")
