"""What a form means in a domain."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, TypeAlias

from refasp.api.domains import DomainLike
from refasp.api.forms import FormLike, as_written, logic_of
from refasp.api.logics import LogicLike, as_logic, as_problem
from refasp.api.writer import Writer
from refasp.core.domain.points import POINT_NOUNS as POINT_NOUNS
from refasp.core.domain.points import all_points as all_points
from refasp.core.domain.points import point_text as point_text
from refasp.core.domain.points import value_json as value_json
from refasp.core.domain.points import value_text as value_text
from refasp.core.logic.forms import Form, Node, subforms
from refasp.core.logic.genx import E
from refasp.core.notation.reader import Reader, form_lines
from refasp.questions.explanation import parts, reasons
from refasp.questions.explanation.latex_tree import forest_lines
from refasp.questions.explanation.scope import narrow_universals
from refasp.questions.explanation.traces import PowersetTracer, Tracer
from refasp.readings.evaluator.evaluation import Evaluation as Evaluation
from refasp.readings.evaluator.evaluation import PowersetEvaluation as PowersetEvaluation
from refasp.readings.evaluator.evaluation import Reason as Reason
from refasp.readings.evaluator.evaluation import Trace as Trace
from refasp.readings.evaluator.evaluation import evaluate
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.readings.evaluator.powerset import Powerset, UndefinedError
from refasp.support import jobs
from refasp.support.errors import InputError, Place, RefaspError
from refasp.support.limits import SEARCH_SECONDS

SEMANTICS = ("default", "powerset")

Semantics: TypeAlias = Literal["default", "powerset"]


def evaluate_form(
    domain: DomainLike,
    form: FormLike,
    *,
    logic: LogicLike = None,
    semantics: Semantics = "default",
    inflect: bool = False,
    search_limit: float = SEARCH_SECONDS,
) -> Evaluation:
    """A form's value, felicity and agreement, whether it refers, and if not, why not.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
        With no target, `refers` is None.
    form : str, Form or tree
        Agreement is judged on the form as written, so pass the text: a Form has no sg or plu.
    logic : Logic, name or path, optional
    semantics : {"default", "powerset"}
        The second takes section 4.1 of FitzGerald et al. (2013) at its word. It is for the
        operators of genx.
    inflect : bool, default False
        Give the result's `written` and `trace` the sg and plu that the scene calls for.
    search_limit : float, default 60
        The seconds that the evaluator may take.

    Returns
    -------
    Evaluation
        Under the power-set reading, a `PowersetEvaluation`.

    Raises
    ------
    InputError
        If it is not a form of the logic.
    LimitError
        If the time is up, or the power-set reading has too many objects.

    Examples
    --------
    >>> result = evaluate_form("cubes", "the(red)")
    >>> sorted(result.value), result.refers
    (['o1', 'o2'], False)
    >>> result.reasons
    (Reason(kind='extra', text='extra {o2}: λx.red(x) includes it'),)
    >>> evaluate_form("cubes", "red ⊓ cube", logic="alc").refers
    True
    """
    evaluator = FormEvaluator(
        domain,
        logic=logic_of(logic, form),
        semantics=semantics,
        inflect=inflect,
        search_limit=search_limit,
    )
    return evaluator.evaluate(form)


def scope_notes(*forms: Node, logic: LogicLike = None) -> tuple[str, ...]:
    """A note for each relation that has `Every` under it, which then means "some"."""
    loaded = as_logic(logic)
    return tuple(dict.fromkeys(note for form in forms for note in narrow_universals(form, loaded)))


class FormEvaluator:
    """`evaluate_form`, for many forms in one domain. Its reasons cite forms in `notation`."""

    def __init__(
        self,
        domain: DomainLike,
        *,
        logic: LogicLike = None,
        semantics: Semantics = "default",
        inflect: bool = False,
        notation: str = "text",
        search_limit: float = SEARCH_SECONDS,
    ) -> None:
        if semantics not in SEMANTICS:
            remedy = f"choose from {', '.join(SEMANTICS)}"
            raise InputError(f"there is no semantics {semantics!r}", remedy)
        problem = as_problem(domain, logic, require_target=False)
        self.domain, self.logic = problem.domain, problem.logic
        self.writer = Writer(notation, self.domain, inflect, self.logic)
        self.notation = notation
        self._reader = Reader(self.domain, self.logic)
        self._evaluator = Evaluator(self.domain, self.logic)
        self.has_inflections = bool(self._evaluator.signature.inflections)
        self._inflect = inflect
        self._seconds = search_limit
        self._powerset = None
        if semantics == "powerset":
            self._powerset = Powerset(self.domain, self.logic)
            self._tracer: Tracer = PowersetTracer(self._evaluator, self._powerset)
        else:
            self._tracer = Tracer(self._evaluator)

    def verdicts(self, form: FormLike) -> Evaluation:
        """Under the usual reading, with no reasons and no trace."""
        job = partial(evaluate, as_written(form, self._reader), self._evaluator)
        return jobs.call(job, self._seconds, in_process=True)

    def evaluate(self, form: FormLike) -> Evaluation:
        job = partial(self._explained, as_written(form, self._reader))
        return jobs.call(job, self._seconds, in_process=True)

    def latex_tree(self, result: Evaluation, value_of: Callable[[Trace], str]) -> list[str]:
        """The lines of a `forest` environment for a result of `evaluate`."""
        assert result.written is not None
        assert result.trace is not None
        return forest_lines(result.written, result.trace, self._evaluator, value_of)

    def arity(self, form: Form) -> int:
        """That of the points in the form's value."""
        return parts.whole(form, self._evaluator).arity

    def _explained(self, written: Node) -> Evaluation:
        result = evaluate(written, self._evaluator)
        if self._powerset:
            return self._literally(written, result, self._powerset)
        evaluator, cite = self._evaluator, self.writer.cite
        found = list(reasons.infelicities(result.form, evaluator, cite))
        found += reasons.clashes(written, evaluator, cite)
        if result.refers is False:
            found += reasons.misses(result.form, evaluator, cite)
        has_number = any(each.op in evaluator.signature.inflections for each in subforms(written))
        traced = written if has_number and not self._inflect else self.writer.inflected(result.form)
        return replace(
            result,
            reasons=tuple(found),
            notes=narrow_universals(written, self.logic),
            trace=self._tracer.trace(traced),
            written=traced,
        )

    def evaluate_file(self, path: str) -> Iterator[tuple[Place, Evaluation | RefaspError]]:
        """For each line that holds a form, its evaluation or its error."""
        for line, place in form_lines(path):
            outcome: Evaluation | RefaspError
            try:
                outcome = self.evaluate(self._reader.read(line, place))
            except RefaspError as error:
                outcome = error
            yield place, outcome

    def _literally(self, written: Node, usual: Evaluation, powerset: Powerset) -> Evaluation:
        powerset.check(written)
        trace, found = self._tracer.trace(written), []
        try:
            value = powerset.value(written) if trace.type == E else powerset.covered(written)
        except UndefinedError as error:
            value = frozenset()
            text = f"{self.writer.cite(error.node)} is undefined: {error.reason}"
            found.append(Reason("undefined", text))
        refers = trace.type == E and not found and self._evaluator.fits(value)
        return PowersetEvaluation(
            form=usual.form,
            value=value,
            felicitous=usual.felicitous,
            agrees=usual.agrees,
            refers=refers if self.domain.has_target else None,
            reasons=tuple(found),
            trace=trace,
            written=written,
            defined=not found,
            usual_value=usual.value,
        )
