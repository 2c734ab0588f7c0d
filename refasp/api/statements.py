"""Reading claims and assumptions in one logic, and putting verdicts on them into words."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from refasp.api.domains import Domain, FilePath, convert_domain
from refasp.api.forms import FormLike
from refasp.core.domain.points import point_text
from refasp.core.logic.forms import Form, Node
from refasp.core.logic.shapes import everything_in
from refasp.core.logic.signature import signature_of, split_label
from refasp.core.logic.syntax import CONVERSE, Logic, Variadic
from refasp.core.logic.vocabulary import lacking_words
from refasp.core.notation.reader import Reader
from refasp.questions.claims import writing
from refasp.questions.claims.breaches import Breach
from refasp.questions.claims.in_domain import verdict_in, where_true
from refasp.questions.claims.obligations import obligation_of
from refasp.questions.claims.provers.portfolio import Proof, Provers
from refasp.questions.claims.statements import Conjecture, Inclusion, Mode, Side, Statement
from refasp.questions.claims.verdict import Verdict
from refasp.support import files, jobs
from refasp.support.errors import InputError, LimitError, Place, warn
from refasp.support.progress import note

if TYPE_CHECKING:
    from refasp.api.language import Listener

T = TypeVar("T")

# A file with an assumption on each line, or the assumptions: such lines, or pairs of forms.
Assumptions: TypeAlias = FilePath | Iterable[str | tuple[FormLike, FormLike]]

_HOLDINGS = {0: "is a truth value", 1: "holds objects", 2: "holds pairs"}
_PROOFS = {
    "propositional": "proved in propositional logic, by sympy",
    "modal": "proved in modal logic, by a tableau",
    "counting": "proved by counting the regions of a Venn diagram, with z3",
    "first-order": "proved in first-order logic, by z3",
    "exhaustive": "proved by a search of every such scene",
    "evaluation": "shown by the evaluator",
}


class StatementReader:
    """With no domain, each bare word is a property of its own."""

    def __init__(self, logic: Logic, domain: Domain | None = None) -> None:
        self.logic = logic
        self.domain = domain
        self._reader = Reader(domain, logic)

    def side(self, form: FormLike, place: Place | None = None) -> Side:
        tree = form if isinstance(form, Form) else self._reader.read(form, place)
        if self.domain is None:
            self._check_converses(tree, place)
        return Side.of(signature_of(self.logic).canonical(tree), self.logic)

    def side_or_english(self, text: str, place: Place) -> Side:
        """Text that is wholly in double quotes is English, and has its best reading."""
        if (sentence := writing.unquoted(text)) is None:
            return self.side(text, place)
        if self.domain is None:
            remedy = "put `in DOMAIN` above it, or write a form"
            raise InputError("English is read only with the words of a domain", remedy, place)
        parse = self._listener.parse(sentence)
        if parse.best is None:
            raise InputError(f"no parse in {self.logic.name}: {parse.failure}", None, place)
        for remark in parse.notes:
            warn(f"in {self.logic.name}, {remark}", place)
        return self.side(parse.best.form)

    def assumption(self, written: writing.WrittenAssumption, place: Place) -> Statement:
        if not isinstance(written, writing.WrittenInclusion):
            for word in lacking_words(everything_in(written), self.domain) if self.domain else ():
                warn(f"the domain lacks {word}, so it holds of nothing", place)
            return written
        left, right = (self.side(text, place) for text in written.forms)
        return inclusion(left, right, written.is_equation, written.mode, place)

    def assumptions(self, given: Assumptions | None) -> Iterator[Statement]:
        if isinstance(given, str | os.PathLike):
            for line, place in _assumption_lines(os.fspath(given)):
                yield self.assumption(writing.read_assumption(line, place), place)
            return
        for number, each in enumerate(given or (), 1):
            place = Place("<given>", number)
            if isinstance(each, str):
                yield self.assumption(writing.read_assumption(each, place), place)
            else:
                left, right = (self.side(form, place) for form in each)
                yield inclusion(left, right, False, "values", place)

    @cached_property
    def _listener(self) -> "Listener":
        from refasp.api.language import Listener

        assert self.domain
        return Listener(self.domain, logic=self.logic)

    def _check_converses(self, tree: Node, place: Place | None) -> None:
        """Otherwise ^r would be read as a relation that has nothing to do with r."""
        for node, _, declaration in signature_of(self.logic).walk(tree):
            parameters = () if isinstance(declaration, Variadic) else declaration.parameters
            for parameter, part in split_label(parameters, node.label):
                is_forward_only = parameter.kind == "relation" and not parameter.with_converse
                if is_forward_only and part[0].startswith(CONVERSE):
                    cause = f"in {self.logic.name}, `{node.op}` takes no converse"
                    raise InputError(cause, "declare its parameter as `relation | converse`", place)


def _assumption_lines(path: str) -> Iterator[tuple[str, Place]]:
    """A line that begins with # is a comment, unless it goes on as a count does."""
    for number, line in enumerate(files.read_lines(path), 1):
        text = writing.without_comment(line.partition("\t#")[0])
        if text and not re.match(r"\s*#(?!\s*\{)", text):
            yield (
                writing.after_keyword("assume", text) or text,
                Place(files.display_name(path), number),
            )


def inclusion(
    left: Side, right: Side, is_equation: bool, mode: Mode, place: Place | None = None
) -> Inclusion:
    if left.arity != right.arity:
        cause = (
            f"sort error: one form {_HOLDINGS[left.arity]}, and the other {_HOLDINGS[right.arity]}"
        )
        raise InputError(cause, "compare two forms of one kind", place)
    return Inclusion(left, right, is_equation, mode)


def last_known(
    job: Callable[[], Iterable[T]], known: T, seconds: float, in_process: bool = False
) -> tuple[T, str | None]:
    """The last that a job yields, and why it stopped if its time or memory ran out."""
    try:
        for each in jobs.stream(job, seconds, in_process=in_process):
            known = each
    except LimitError as error:
        cause = error.cause.removeprefix("the answer is unknown: ")
        return known, "; ".join(filter(None, [cause, error.remedy]))
    return known, None


def last_verdict(
    job: Callable[[], Iterable[Verdict]], seconds: float, in_process: bool = False
) -> Verdict:
    verdict, stop = last_known(job, Verdict(None), seconds, in_process)
    return replace(verdict, obstacle=stop) if stop else verdict


def last_verdict_in(
    domain: Domain, claim: Inclusion, seconds: float, given: Sequence[Statement] = ()
) -> Verdict:
    """The evaluator watches the clock itself, so this needs no process."""
    return last_verdict(lambda: [verdict_in(where_true(domain, given), claim)], seconds, True)


def check_obligation_format(to: str | None) -> None:
    if to not in (None, "smtlib"):
        raise InputError(f"there is no format {to!r} for an obligation", "choose smtlib")


def smtlib(conjecture: Conjecture) -> str:
    return Provers(obligation_of(conjecture)).smtlib()


def write_countermodel(scene: Domain | None, path: FilePath | None) -> None:
    if scene and path is not None:
        convert_domain(scene, "lp", output=path)
    elif path is not None:
        note(f"there is no countermodel, so {os.fspath(path)} was not written")


def decisive(answer: bool | None, reason: str | None) -> bool:
    """The truth value of a result. One that is unknown has none, so it cannot pass for either."""
    if answer is None:
        raise LimitError(f"the answer is unknown: {reason}", "compare its fields with None")
    return answer


def proof_text(proof: Proof) -> str:
    names = "; it rests on two names being two objects" if proof.rests_on_names else ""
    return _PROOFS[proof.kind] + names


def breach_text(breach: Breach, cite: Callable[[Form], str]) -> str:
    assert breach.inner
    assert breach.outer
    inner, outer = cite(breach.inner.form), cite(breach.outer.form)
    if breach.witness is None:
        return f"{inner} is felicitous and {outer} is not"
    if breach.inner.arity == 0:
        return f"{inner} is true and {outer} is false"
    return f"{point_text(breach.witness)} is in {inner} and not in {outer}"
