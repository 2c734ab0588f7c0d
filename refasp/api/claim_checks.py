"""One line of a claims file under each logic: reading it first, and checking it later."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import TypeAlias

from refasp.api.domains import Domain, example_files, load_domain
from refasp.api.forms import Writer
from refasp.api.logics import Logic, as_problem
from refasp.api.statements import (
    StatementReader,
    breach_text,
    decisive,
    inclusion,
    last_known,
    last_verdict,
    last_verdict_in,
    proof_text,
    smtlib,
)
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form, Node, in_logic
from refasp.questions.claims.claims_file import ClaimLine, Scope
from refasp.questions.claims.in_domain import where_true
from refasp.questions.claims.judgements import JudgementChecker, general_judgement
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.statements import Conjecture, Inclusion, Judgement, Statement
from refasp.questions.claims.verdict import Verdict, verdicts
from refasp.questions.claims.writing import WrittenInclusion
from refasp.support import jobs
from refasp.support.errors import InputError, LimitError, warn
from refasp.support.quantities import plural


@dataclass(frozen=True)
class ClaimResult:
    """The verdict on the `claim` at a `line` of a `file`, under the `logic` of that name.

    `holds` is True, False, or None if that is unknown, and `reason` says why in words. It is also
    the truth value, and to take that of an unknown one raises LimitError.

    Attributes
    ----------
    scope : tuple of str
        The `in` and `assume` lines that govern the claim.
    forms : tuple of Form
        The claim's one or two forms as this logic reads them, or none if it cannot write them.
    domain : Domain or None
        The domain that the claim is about, unless it is about every scene.
    proof : str or None
        If it holds, the kind of proof, as in `Entailment`. It is "exhaustive" for a search of all
        scenes up to a size, and "countermodel" for a claim that begins with `refute`.
    countermodel : Domain or None
        A smallest scene in which the claim, less any `refute`, fails.
    premise, conclusion, witness
        For an inclusion's countermodel, as in `Entailment`.
    rests_on_names : bool
        Whether the verdict needs two names to be two objects.
    smtlib : str or None
        The obligation, if that was asked for and the claim is about every scene.
    """

    file: str
    line: int
    claim: str
    logic: str = ""
    holds: bool | None = None
    reason: str = ""
    proof: str | None = None
    scope: tuple[str, ...] = field(default=(), repr=False)
    forms: tuple[Form, ...] = field(default=(), repr=False)
    domain: Domain | None = field(default=None, repr=False)
    countermodel: Domain | None = field(default=None, repr=False)
    premise: Form | None = field(default=None, repr=False)
    conclusion: Form | None = field(default=None, repr=False)
    witness: Point | None = field(default=None, repr=False)
    rests_on_names: bool = field(default=False, repr=False)
    smtlib: str | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return decisive(self.holds, self.reason)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: under {self.logic}: {self.claim}"


Check: TypeAlias = Callable[[], ClaimResult]


class ClaimChecker:
    def __init__(self, logics: Sequence[Logic], seconds: float, with_obligations: bool) -> None:
        self._logics = logics
        self._seconds = seconds
        self._with_obligations = with_obligations
        self._load = cache(partial(load_domain, require_target=False))
        self._setting = cache(self._new_setting)

    def prepared(self, line: ClaimLine, folder: str) -> list[Check]:
        """A check for each logic. A line that none can write is an InputError."""
        source = self._source(line.scope, folder)
        domain = None if source is None else self._load(source)
        file, number = line.place.file, line.place.line or 0
        blank = ClaimResult(file, number, line.text, scope=line.scope.lines, domain=domain)
        checks: list[Check] = []
        errors = []
        for logic in self._logics:
            try:
                checks.append(self._check(line, self._setting(logic, source), blank))
            except InputError as error:
                error.place = error.place or line.place
                errors.append(error)
                reason = f"{logic.name} cannot write it: {error.cause}"
                checks.append(partial(replace, blank, holds=False, reason=reason))
        if len(errors) == len(self._logics):
            raise errors[0]
        return checks

    def _source(self, scope: Scope, folder: str) -> str | None:
        """A path starts from the claims file's folder. Failing that, it may name an example."""
        if scope.domain is None:
            return None
        name, colon, scene = scope.domain.partition(":")
        is_example = name in example_files() and not os.path.isfile(os.path.join(folder, name))
        beside = os.path.join(folder or os.curdir, scope.domain)
        source = f"{example_files()[name]}{colon}{scene}" if is_example else beside
        try:
            self._load(source)
        except InputError as error:
            if error.place is None or error.place.line is None:
                raise InputError(
                    f"{scope.domain}: {error.cause}", error.remedy, scope.place
                ) from None
            raise
        return source

    def _new_setting(self, logic: Logic, source: str | None) -> "_Setting":
        return _Setting(logic, None if source is None else self._load(source), self._seconds)

    def _check(self, line: ClaimLine, setting: "_Setting", blank: ClaimResult) -> Check:
        written, read = line.claim, partial(setting.reader.side_or_english, place=line.place)
        given = setting.assumptions(line.scope)
        sides = tuple(map(read, written.forms))
        forms = tuple(in_logic(side.form, side.logic, setting.domain) for side in sides)
        blank = replace(blank, forms=forms)
        claim: Inclusion | Judgement
        if isinstance(written, WrittenInclusion):
            claim = inclusion(sides[0], sides[1], written.is_equation, written.mode)
            if setting.domain is not None:
                decide = partial(last_verdict_in, setting.judge(given).domain, claim, self._seconds)
                return lambda: _swapped(line, _result(decide(), setting, blank))
        elif setting.domain is None:
            claim = general_judgement(sides[0], written.expected)
        else:
            faults = setting.judge(given).prepared(sides[0], written.expected)
            return lambda: _swapped(line, _of_judgement(faults, self._seconds, blank))
        Mentions([claim, *given])  # this refuses a word that is used in two ways
        conjecture = Conjecture(claim, given, line.scope.most_objects)
        return lambda: _swapped(line, self._of_every_scene(conjecture, line, setting, blank))

    def _of_every_scene(
        self, conjecture: Conjecture, line: ClaimLine, setting: "_Setting", blank: ClaimResult
    ) -> ClaimResult:
        try:
            verdict = last_verdict(partial(verdicts, conjecture), self._seconds)
        except InputError as error:
            places = [line.scope.place, *(place for _, place in line.scope.assumptions)]
            error.place = error.place or places[-1]
            raise
        if self._with_obligations:
            script, stop = last_known(partial(_scripts, conjecture), None, self._seconds)
            if stop:
                warn(f"this claim's obligation was not written: {stop}", line.place)
            blank = replace(blank, smtlib=script)
        return _result(verdict, setting, blank)


class _Setting:
    """A logic with a domain, or with none, and what its claims share."""

    def __init__(self, logic: Logic, domain: Domain | None, seconds: float) -> None:
        self.logic = logic
        self.domain = domain
        self._seconds = seconds
        if domain is not None:
            as_problem(domain, logic, require_target=False)  # this checks the logic's own words
        self.reader = StatementReader(logic, domain)
        self._assumption = cache(self.reader.assumption)
        self.judge = cache(self._judge)

    @cached_property
    def cite(self) -> Callable[[Node], str]:
        return Writer("text", self.domain, logic=self.logic).cite

    def assumptions(self, scope: Scope) -> tuple[Statement, ...]:
        return tuple(self._assumption(*each) for each in scope.assumptions)

    def _judge(self, given: tuple[Statement, ...]) -> JudgementChecker:
        assert self.domain is not None
        job = partial(where_true, self.domain, given)
        scenes = jobs.call(job, self._seconds, in_process=True)
        return JudgementChecker(scenes, self.logic, self.cite)


def _scripts(conjecture: Conjecture) -> list[str | None]:
    return [smtlib(conjecture)]


def _of_judgement(
    faults: Callable[[], list[str]], seconds: float, blank: ClaimResult
) -> ClaimResult:
    try:
        found = jobs.call(faults, seconds, in_process=True)
    except LimitError as error:
        return replace(blank, reason=error.cause)
    if found:
        return replace(blank, holds=False, reason="; ".join(found))
    return replace(blank, holds=True, reason="shown by the evaluator", proof="evaluation")


def _result(verdict: Verdict, setting: _Setting, blank: ClaimResult) -> ClaimResult:
    proof, scene, breach = verdict.proof, verdict.countermodel, verdict.breach
    if proof:
        blank = replace(blank, proof=proof.kind, rests_on_names=proof.rests_on_names)
        return replace(blank, holds=True, reason=proof_text(proof))
    if scene is None or breach is None:
        return replace(blank, reason=verdict.extent)
    where = f"a scene of {plural(len(scene.objects), 'object')}"
    if verdict.holds is None:
        return replace(blank, reason=f"it fails in {where}, not shown smallest; {verdict.extent}")
    blank = replace(blank, holds=False, countermodel=scene, witness=breach.witness)
    if not (breach.inner and breach.outer):
        return replace(blank, reason=f"it fails in {where}")
    inner, outer = (in_logic(x.form, x.logic, setting.domain) for x in (breach.inner, breach.outer))
    reason = breach_text(breach, setting.cite)
    reason = reason if setting.domain else f"in {where}, {reason}"
    return replace(blank, reason=reason, premise=inner, conclusion=outer)


def _swapped(line: ClaimLine, result: ClaimResult) -> ClaimResult:
    """`refute` swaps true and false."""
    if not line.is_refuted or result.holds is None:
        return result
    if result.holds:
        reason = f"there is no countermodel: it is {result.reason}"
        return replace(result, holds=False, proof=None, reason=reason)
    return replace(
        result, holds=True, proof="countermodel" if result.countermodel else "evaluation"
    )
