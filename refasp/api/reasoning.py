"""What forms mean in every scene: entailment, equivalence and simplification."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from refasp.api.domains import Domain, DomainLike, FilePath, convert_domain
from refasp.api.evaluation import scope_notes
from refasp.api.forms import FormLike, Writer, logic_of
from refasp.api.logics import LogicLike, as_problem
from refasp.api.statements import (
    Assumptions,
    StatementReader,
    breach_text,
    check_obligation_format,
    decisive,
    inclusion,
    last_verdict,
    last_verdict_in,
    proof_text,
    smtlib,
    write_countermodel,
)
from refasp.core.domain.scene import Point
from refasp.core.logic import genx
from refasp.core.logic.forms import Form, in_logic
from refasp.questions.claims.breaches import repeated_attribute
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.provers.portfolio import ProofKind
from refasp.questions.claims.statements import MODES as MODES
from refasp.questions.claims.statements import Conjecture, Inclusion, Mode, Side
from refasp.questions.claims.verdict import Verdict, small_countermodel, verdicts
from refasp.support import files, jobs
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import SEARCH_SECONDS
from refasp.support.names import shown
from refasp.support.notebook import html_table, rendered
from refasp.support.progress import note
from refasp.support.quantities import check_whole
from refasp.support.wording import option


@dataclass(frozen=True)
class Entailment:
    """`holds` is True, False, or None if that is unknown, and `reason` says why in words.

    Its truth value is `holds`. To take the truth value of an unknown one raises LimitError.

    Attributes
    ----------
    proof : str or None
        If it holds, the kind of proof: "propositional", "modal", "counting" or "first-order",
        or for a given domain "evaluation".
    countermodel, premise, conclusion, witness
        If it fails, the witness is in the value of the premise and not in that of the conclusion,
        and is the countermodel's target. With no witness, only the premise is felicitous there.
    felicity : str or None
        If it holds of values, but a small scene shows that it fails strictly: how.
    smtlib : str or None
        The obligation, if that was asked for.
    """

    holds: bool | None
    countermodel: Domain | None = None
    premise: Form | None = None
    conclusion: Form | None = None
    reason: str | None = None
    proof: ProofKind | None = None
    witness: Point | None = None
    felicity: str | None = None
    smtlib: str | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return decisive(self.holds, self.reason)

    def _repr_html_(self) -> str:
        word = {True: "yes", False: "no", None: "unknown"}[self.holds]
        facts = convert_domain(self.countermodel, "lp").splitlines() if self.countermodel else []
        header = ["countermodel"] if facts else []
        return html_table(header, ([line] for line in facts), f"{word}: {self.reason}")


@dataclass(frozen=True)
class Simplification:
    """`minimal` is None for a normal form, and False if the search stopped before a proof."""

    form: Form
    minimal: bool | None = None

    def _repr_latex_(self) -> str | None:
        return rendered("text/latex", self.form)


def entails(
    a: FormLike,
    b: FormLike,
    *,
    mode: Mode = "values",
    both_ways: bool = False,
    logic: LogicLike = None,
    domain: DomainLike | None = None,
    given: Assumptions | None = None,
    single_valued: bool = False,
    max_objects: int | None = None,
    countermodel: FilePath | None = None,
    to: Literal["smtlib"] | None = None,
    notation: str = "text",
    search_limit: float = SEARCH_SECONDS,
) -> Entailment:
    """Whether the value of `a` lies within that of `b` in every finite scene.

    Yes comes only with a proof. No comes with a countermodel that the evaluator has checked, and
    that is a smallest one unless `reason` says otherwise.

    Parameters
    ----------
    a, b : Form, str or tree
        With no domain, each bare word is a property of its own.
    mode : {"values", "strawson", "strict"}
        Felicity plays no part; or only scenes count where both forms are felicitous; or wherever
        `a` is felicitous, `b` must be too and the values must lie so.
    both_ways : bool
        Ask also whether `b` entails `a`, as `equivalent` does.
    logic : Logic, name or path, optional
    domain : Domain, or a source for `load_domain`, optional
        Ask only of its scenes.
    given : path or iterable, optional
        Only scenes where these are true. A line of the file, or an item, is a closed formula,
        `A <= B` or `A == B`. An item may also be a pair of forms, the first within the second.
    single_valued : bool
        Only scenes where no object has two values of an attribute.
    max_objects : int, optional
        Search each size up to this to the end, and none beyond it.
    countermodel : path, optional
        Write it here as ASP, if there is one.
    to : {"smtlib"}, optional
        Give the obligation too, for another solver to check.
    notation : str
        How `reason` and `felicity` cite forms.
    search_limit : float
        In seconds. At the limit the answer is unknown.

    Returns
    -------
    Entailment

    Raises
    ------
    InputError
        If a word is both a property and a relation, or no scene meets the assumptions.

    Examples
    --------
    >>> entails("atleast[3, on](red)", "atleast[2, on](red)", logic="alcq").proof
    'counting'
    >>> len(entails("all[on](red)", "on(a(red))", logic="natural").countermodel.objects)
    1
    >>> entails("all[on](red)", "on(a(red))", logic="natural", mode="strawson").holds
    True
    """
    _check_options(mode, to, domain, max_objects)
    with files.writing(countermodel):
        loaded = logic_of(logic, a, b)
        scenes = None if domain is None else as_problem(domain, loaded, require_target=False).domain
        reader = StatementReader(loaded, scenes)
        claim = inclusion(*_of_one_type(reader.side(a), reader.side(b)), both_ways, mode)
        conjecture = Conjecture(claim, tuple(reader.assumptions(given)), None, single_valued)
        for remark in scope_notes(claim.left.form, claim.right.form, logic=loaded):
            note(f"note: {remark}")
        writer = Writer(notation, scenes, logic=loaded)
        if scenes:
            _check_single_valued(scenes, single_valued)
            verdict = last_verdict_in(scenes, claim, search_limit, conjecture.given)
        else:
            Mentions([claim, *conjecture.given])  # a word that is misused needs no process
            verdict = last_verdict(partial(verdicts, conjecture, max_objects), search_limit)
        result = _entailment(verdict, writer, scenes)
        if result.holds and mode == "values" and not scenes:
            result = replace(result, felicity=_felicity(conjecture, writer, search_limit))
        if to:
            result = replace(result, smtlib=jobs.call(partial(smtlib, conjecture), search_limit))
        write_countermodel(result.countermodel, countermodel)
    return result


def equivalent(a: FormLike, b: FormLike, **options: Any) -> Entailment:
    """Whether `a` and `b` have one value in every scene. The keywords are those of `entails`.

    >>> equivalent("every(object) - the(red)", "the(~red)").holds
    True
    >>> equivalent("cat", "cat & pet", given=["forall x: cat(x) -> pet(x)"]).holds
    True
    """
    return entails(a, b, both_ways=True, **options)


def simplify(
    form: FormLike,
    *,
    to: Literal["minimal", "cnf", "dnf"] = "minimal",
    logic: LogicLike = None,
    single_valued: bool = False,
    search_limit: float = SEARCH_SECONDS,
) -> Simplification:
    """A form with the same value in every scene: as short as can be, or in normal form.

    Parameters
    ----------
    form : Form, str or tree
        Felicity plays no part, so the result may presuppose something else.
    to : {"minimal", "cnf", "dnf"}
        A minimal form is a shortest one over the form's own words. A normal form may be
        exponentially long.
    logic : Logic, name or path, optional
    single_valued : bool
        For "minimal": only scenes where no object has two values of an attribute.
    search_limit : float
        In seconds. At the limit, "minimal" gives the best so far, and says that it is unproved.

    Returns
    -------
    Simplification

    Raises
    ------
    InputError
        If the logic lacks a connective that the normal form needs.

    Examples
    --------
    >>> simplify("the((red & cube) | (red & ~cube))").form.tree
    ['the', ['is', 'red', 'red']]
    >>> print(simplify("~only[on](~red)", logic="alc").form)
    ∃on.red
    """
    if to not in ("minimal", "cnf", "dnf"):
        raise InputError(f"there is no form {to!r}", "choose minimal, cnf or dnf")
    if single_valued and to != "minimal":
        cause = f"{option('single_valued', True)} is for {option('to', 'minimal')}"
        raise InputError(cause, "leave it out")
    side = StatementReader(logic_of(logic, form)).side(form)
    found = [side.form]
    try:
        found.extend(jobs.stream(partial(_rewritten, side, to, single_valued), search_limit))
    except LimitError as error:
        if to != "minimal":
            raise
        note(f"{error.cause}, so this form is equivalent but not proved minimal; {error.remedy}")
        return Simplification(in_logic(found[-1], side.logic), False)
    return Simplification(in_logic(found[-1], side.logic), True if to == "minimal" else None)


def _rewritten(side: Side, to: Any, single_valued: bool) -> Iterator[Form]:
    from refasp.questions.claims.rewriting.minimal import improvements
    from refasp.questions.claims.rewriting.normal_forms import normal_form

    yield from improvements(side, single_valued) if to == "minimal" else [normal_form(side, to)]


def _check_options(mode: str, to: str | None, domain: object, max_objects: int | None) -> None:
    check_whole("max_objects", max_objects, 1)
    if mode not in MODES:
        raise InputError(f"there is no mode {mode!r}", f"choose from {', '.join(MODES)}")
    check_obligation_format(to)
    if to and domain is not None:
        cause = "a claim about one domain is evaluated, and has no obligation"
        raise InputError(cause, f"leave out the domain or {option('to', to)}")


def _of_one_type(a: Side, b: Side) -> tuple[Side, Side]:
    """In a notation with λ, a predicate and a description have different types."""
    first, second = (genx.TYPES.get(side.sort) for side in (a, b))
    if a.logic.has_genx_notation and first and second and first != second:
        cause = f"type error: one form has type {first}, and the other {second}"
        raise InputError(cause, "put the(...) around the predicate")
    return a, b


def _check_single_valued(domain: Domain, is_wanted: bool) -> None:
    if is_wanted and (repeated := repeated_attribute(domain)):
        cause = f"{shown(repeated[0])} has several values of {shown(repeated[1])}"
        raise InputError(cause, f"leave out {option('single_valued', True)}")


def _entailment(verdict: Verdict, writer: Writer, domain: Domain | None) -> Entailment:
    breach = verdict.breach
    if verdict.proof:
        return Entailment(True, reason=proof_text(verdict.proof), proof=verdict.proof.kind)
    if not (breach and breach.inner and breach.outer):
        return Entailment(None, reason=verdict.extent)
    reason = breach_text(breach, writer.cite)
    if verdict.holds is None:
        reason += (
            f"; this may not be a smallest countermodel, but none has {verdict.searched} objects"
        )
    inner, outer = (in_logic(x.form, x.logic, domain) for x in (breach.inner, breach.outer))
    return Entailment(False, verdict.countermodel, inner, outer, reason, witness=breach.witness)


def _felicity(conjecture: Conjecture, writer: Writer, seconds: float) -> str | None:
    assert isinstance(conjecture.claim, Inclusion)
    strict = replace(conjecture, claim=replace(conjecture.claim, mode="strict"))
    verdict = last_verdict(lambda: [small_countermodel(strict)], seconds)
    return breach_text(verdict.breach, writer.cite) if verdict.breach else None
