"""Certificates: proofs that a script of the standard library alone can check."""

import os
from collections.abc import Iterable, Sequence

from refasp.api.domains import DomainLike, FilePath, as_domain
from refasp.api.forms import FormLike, logic_of, parse_form
from refasp.api.logics import LogicLike, as_logic, as_problem
from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.questions.proofs.checking import Certificate as Certificate
from refasp.questions.proofs.checking import CertificateCheck as CertificateCheck
from refasp.questions.proofs.checking import CertifiedClaim as CertifiedClaim
from refasp.questions.proofs.checking import checker_domain, verdict
from refasp.readings.checker.claims import MAX_STEPS
from refasp.readings.checker.domains import PlainDomain
from refasp.readings.checker.errors import UNREADABLE, CheckTooLargeError
from refasp.readings.checker.logics import read_logic
from refasp.readings.checker.syntax import PlainLogic
from refasp.support import files
from refasp.support.errors import InputError, LimitError, Place
from refasp.support.limits import MAX_FILE_BYTES, check_complexity
from refasp.support.progress import note
from refasp.support.quantities import check_whole
from refasp.support.wording import option

# The checker's steps for a new certificate of a shortest form: 10 to 20 seconds' worth.
MAX_SHORTEST_STEPS = 150_000_000


def certify(
    domain: DomainLike,
    max_complexity: int,
    *,
    output: FilePath | None = None,
    without: str | Iterable[str] = (),
    engine: str | None = None,
    logic: LogicLike = None,
) -> Certificate:
    """Prove which forms refer up to a complexity, in a file that anyone can check.

    The certificate holds the domain, the logic and a packed forest of Z. The standalone checker
    is run on it, and it is written only if the checker confirms it.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
    max_complexity : int
    output : str or path, optional
        The file to write.
    without : str or iterable of str, optional
        Operators to leave out.
    engine : str, optional
        "forest" or "wide". The default suits the domain, and stands in for "models", which makes
        no forest.
    logic : Logic, str or path, optional
        The default is genx.

    Returns
    -------
    Certificate

    Raises
    ------
    InputError
        If the domain, the logic or an option is bad, or the file cannot be written.
    LimitError
        If Z is too large to count, to pack or to check.

    Examples
    --------
    >>> certificate = certify("cubes", 5, logic="alc")
    >>> certificate.confirmed, certificate.claim.counts
    (True, (0, 0, 1, 1, 13))
    """
    from refasp.readings.counter.counter import Counter

    check_complexity(max_complexity)
    with files.writing(output):
        problem = as_problem(domain, logic, without)
        counts = Counter(problem, max_complexity).counts()
        return certify_counts(problem, counts, output=output, engine=engine)


def certify_counts(
    problem: Problem,
    counts: Sequence[int],
    *,
    output: FilePath | None = None,
    engine: str | None = None,
) -> Certificate:
    """`certify`, where |Z_j| is already known for each j from 1 to the bound."""
    from refasp.questions.listing.engines import Enumerator
    from refasp.questions.proofs.certificate import certificate

    enumerator = Enumerator(problem, engine, bound=len(counts))
    if not enumerator.has_forest:
        enumerator = Enumerator(problem, bound=len(counts))
        note(f"a certificate needs a forest, so the {enumerator.engine} engine makes it")
    text = certificate(enumerator, counts)
    if len(text.encode()) > MAX_FILE_BYTES:
        raise LimitError(
            f"the certificate is larger than {MAX_FILE_BYTES >> 20} MB",
            f"lower {option('max_complexity')}",
        )
    try:
        return _issued(text, problem, output, MAX_STEPS)
    except CheckTooLargeError:
        raise LimitError(
            "the certificate would be too large to check", f"lower {option('max_complexity')}"
        ) from None


def certify_shortest(
    domain: DomainLike,
    form: FormLike,
    *,
    errors: int = 0,
    output: FilePath | None = None,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
) -> Certificate:
    """Prove that a form refers and that nothing simpler does, in a file that anyone can check.

    The checker evaluates the form, and counts the referring forms of each lower complexity. The
    file is small, but the count is exponential in the complexity on a wide domain.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
    form : Form, str or tree
        One of the `shortest_forms`.
    errors : int, default 0
        Prove instead that the form gets at most so many labelled points wrong, and that no
        simpler form does.
    output : str or path, optional
        The file to write, if the checker confirms the claim.
    without : str or iterable of str, optional
        Operators to leave out.
    logic : Logic, str or path, optional
        The default is genx.

    Returns
    -------
    Certificate
        It is not `confirmed` if the form does not refer, or if a simpler one does.

    Raises
    ------
    InputError
        If the domain, the form or an option is bad, or the file cannot be written.
    LimitError
        If the count would take the checker too long.

    Examples
    --------
    >>> certify_shortest("cubes", "the(red & cube)").confirmed
    True
    >>> certify_shortest("cubes", "the(red & cube & object)").reason
    'a form of complexity 4 refers'
    >>> certify_shortest("cubes", "the(red)", errors=1).confirmed
    True
    """
    from refasp.questions.proofs.certificate import shortest_certificate

    check_whole("errors", errors, 0)
    with files.writing(output):
        problem = as_problem(domain, logic_of(logic, form), without)
        form = parse_form(form, problem.domain, logic=problem.logic)
    text = shortest_certificate(problem, form, errors)
    try:
        return _issued(text, problem, output, MAX_SHORTEST_STEPS)
    except CheckTooLargeError:
        cause = f"the forms below complexity {form.complexity} have too many values for the checker"
        remedy = f"leave out operators with {option('without')}, or do without a certificate"
        raise LimitError(f"a certificate would be too large to check: {cause}", remedy) from None


def check_certificate(
    certificate: Certificate | FilePath | bytes,
    domain: DomainLike | None = None,
    *,
    logic: LogicLike = None,
) -> CertificateCheck:
    """Confirm or reject a certificate, with the code of the standalone checker.

    A certificate holds its own domain and logic. Give yours, to know that it is about them.
    The checker reads a logic file and a JSON file by itself. Anything else is read by refasp,
    and the result says that this reader was trusted.

    Parameters
    ----------
    certificate : Certificate, str, path or bytes
        What `certify` returned, a file, or the bytes of one.
    domain : Domain, or a source for `load_domain`, optional
    logic : Logic, str or path, optional
        Without it, the certificate may be about any logic. The result shows which.

    Returns
    -------
    CertificateCheck
        A damaged or forged certificate is rejected, with the reason.

    Raises
    ------
    InputError
        If the file cannot be read, or the domain or the logic is bad.
    LimitError
        If the certificate is too large to check.

    Examples
    --------
    >>> certificate = certify("cubes", 5)
    >>> check_certificate(certificate, "cubes", logic="genx").claim.counts
    (0, 0, 0, 3, 21)
    >>> check_certificate(certificate, logic="alc").reason
    'it is about another logic'
    """

    own_domain = None if domain is None else _given_domain(domain)
    own_logic = None if logic is None else _given_logic(logic)
    if isinstance(certificate, Certificate):
        certificate = certificate.text.encode()
    elif not isinstance(certificate, bytes):
        path = os.fspath(certificate)
        certificate = files.read_bytes(path)
        files.allow_replacing(path)  # one that is rejected may be written anew
    try:
        return verdict(certificate, own_domain, own_logic, MAX_STEPS)
    except CheckTooLargeError:
        remedy = "it is neither confirmed nor rejected"
        raise LimitError("the certificate is too large to check", remedy) from None


def _issued(text: str, problem: Problem, output: FilePath | None, steps: int) -> Certificate:
    check = verdict(text.encode(), problem.domain, problem.logic, steps)
    if check.confirmed and output is not None:
        files.write_text(os.fspath(output), text)
    return Certificate(**vars(check), text=text)


def _given_domain(domain: DomainLike) -> Domain | PlainDomain:
    own = checker_domain(os.fspath(domain)) if isinstance(domain, str | os.PathLike) else None
    return as_domain(domain) if own is None else own


def _given_logic(logic: Logic | FilePath) -> Logic | PlainLogic:
    if isinstance(logic, Logic) or logic == files.STDIN:
        return as_logic(logic)
    source = os.fspath(logic)
    if not isinstance(logic, str):  # a path is never the name of a shipped logic
        source = os.path.abspath(source)
    try:
        return read_logic(source)
    except UNREADABLE as error:
        as_logic(logic)  # our own reader gives the line and the remedy
        cause = f"the checker cannot read the logic: {error}"
        raise InputError(cause, "give it what `refasp logic` prints", Place(source)) from None
