"""Why a form is or is not in Z, and whether any is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, overload

from refasp.api.domains import DomainLike
from refasp.api.forms import FormLike, Writer, as_written, logic_of
from refasp.api.logics import LogicLike, as_problem
from refasp.core.domain.points import POINT_NOUNS as POINT_NOUNS
from refasp.core.domain.points import sorted_points as sorted_points
from refasp.core.domain.scene import Point as Point
from refasp.core.logic.forms import Form, Node, in_logic
from refasp.core.logic.forms import FormInLogic as FormInLogic
from refasp.core.logic.signature import signature_of
from refasp.core.notation.reader import Reader
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.explanation import parts
from refasp.questions.explanation.reasons import Reason, exclusions, wrong_points
from refasp.questions.explanation.reasons import points_text as points_text
from refasp.questions.explanation.repairs import repairs
from refasp.questions.shortest.naming import Obstacle, obstacle
from refasp.questions.shortest.search import limit_text, shortest
from refasp.questions.shortest.workload import is_small
from refasp.readings.evaluator.membership import Membership
from refasp.support import jobs, notebook
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import SEARCH_SECONDS, check_complexity
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.api.models import ModelLike

MAX_NEAREST = 10
# Once the search for a shortest form has failed, the time for asking whether there is any.
_OBSTACLE_SECONDS = 1.0


@dataclass(frozen=True)
class ModelVerdict:
    """What the `model`, so named, did with a form, of the `candidates` that it proposed.

    If it found the form, that has a `rank`, from 1, and a `probability`. If its beam lost it,
    `pruned` is the form or the part of it that was dropped. A form outside Z has none of these.
    """

    model: str
    candidates: int | None = None
    rank: int | None = None
    probability: float | None = None
    pruned: Form | None = None


@dataclass(frozen=True)
class FormExplanation:
    """A form is `listed` in Z exactly when there are no `reasons` against it.

    `form` is the canonical form of what was `written`. Its `value` has the distractors `extra`
    and lacks the members of the target that are `missing`. If it is not listed, `nearest` has
    the simplest forms of Z that are one edit away, at most ten, unless the search for those
    `stopped` at a limit, which is then named. The value is a set of objects if `arity` is 1, of
    pairs if it is 2, and of the scenes where the form is true if it is 0.
    """

    form: Form
    written: Node
    value: frozenset[Point]
    refers: bool
    extra: frozenset[Point]
    missing: frozenset[Point]
    reasons: tuple[Reason, ...]
    nearest: tuple[Form, ...]
    verdict: ModelVerdict | None = None
    arity: int = 1
    stopped: str | None = None

    @property
    def listed(self) -> bool:
        return not self.reasons

    def _repr_html_(self) -> str:
        rows = [("value", points_text(self.value)), *self.reasons]
        rows += (("one edit away", str(each)) for each in self.nearest)
        caption = f"{self.form} is {'in' if self.listed else 'not in'} Z"
        return notebook.html_table((), rows, caption)


@dataclass(frozen=True)
class DomainExplanation:
    """The `classes` of points that no form tells apart, and whether the target is `nameable`.

    If not, the `obstacle` says why. If so, there is a `shortest` form, unless the search `stopped`
    at a limit, which is then named: the form is the best that it had, if any, and no form below
    the complexity `lower_bound` refers. `within_bound` says whether some form of Z refers, and
    is None if that is unknown.
    """

    classes: tuple[frozenset[Point], ...]
    obstacle: Obstacle | None = None
    shortest: Form | None = None
    within_bound: bool | None = False
    lower_bound: int = 1
    stopped: str | None = None

    @property
    def nameable(self) -> bool:
        return self.obstacle is None

    def _repr_html_(self) -> str:
        rows = [("class", points_text(block)) for block in self.classes]
        if self.shortest:
            title = "best so far" if self.stopped else "shortest"
            rows.insert(0, (title, str(self.shortest)))
        return notebook.html_table((), rows, str(self.obstacle or "the target can be named"))


@overload
def explain(
    domain: DomainLike,
    form: None = None,
    *,
    max_complexity: int | None = ...,
    without: str | Iterable[str] = ...,
    logic: LogicLike = ...,
    search_limit: float = ...,
) -> DomainExplanation: ...


@overload
def explain(
    domain: DomainLike,
    form: FormLike,
    *,
    max_complexity: int | None = ...,
    without: str | Iterable[str] = ...,
    logic: LogicLike = ...,
    model: "ModelLike | None" = ...,
    search_limit: float = ...,
) -> FormExplanation: ...


def explain(
    domain: DomainLike,
    form: FormLike | None = None,
    *,
    max_complexity: int | None = None,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
    model: "ModelLike | None" = None,
    search_limit: float = SEARCH_SECONDS,
) -> FormExplanation | DomainExplanation:
    """Why a form is or is not in Z; or, with no form, whether the target can be named at all.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
    form : str, Form or tree, optional
    max_complexity : int, optional
        The bound M of Z. By default there is none.
    without : str or iterable of str
        Operators to leave out.
    logic : Logic, name or path, optional
    model : str, path or TrainedModel, optional
        Also say what this model's search did with the form.
    search_limit : float
        Seconds for evaluating the form and finding the nearest ones, or for a shortest form.

    Returns
    -------
    FormExplanation, or with no form DomainExplanation

    Raises
    ------
    InputError
        If it is not a form of the logic, or there is a model and no form.
    LimitError
        If time runs out before it is known whether the form is in Z, or the target can be named.

    Examples
    --------
    >>> why = explain("cubes", "the(red)")
    >>> why.listed, [reason.text for reason in why.reasons]
    (False, ['extra {o2}: λx.red(x) includes it'])
    >>> explain("cubes", "red", logic="alc").nearest[0].tree
    ['and', ['is', 'color', 'red'], ['is', 'shape', 'cube']]
    >>> obstacle = explain("twins").obstacle
    >>> obstacle.inside, obstacle.outside, obstacle.forced_errors
    ('b1', 'b2', 1)
    """
    explainer = Explainer(
        domain,
        max_complexity=max_complexity,
        without=without,
        logic=logic_of(logic, form),
        search_limit=search_limit,
    )
    if form is not None:
        return explainer.form(form, model)
    refuse_model(model)
    return explainer.target()


def refuse_model(model: "ModelLike | None") -> None:
    if model is not None:
        raise InputError(f"{option('model')} explains what became of a form", "give a form too")


class Explainer:
    """`explain`, for many questions about one domain. Its reasons cite forms in `notation`."""

    def __init__(
        self,
        domain: DomainLike,
        *,
        max_complexity: int | None = None,
        without: str | Iterable[str] = (),
        logic: LogicLike = None,
        search_limit: float = SEARCH_SECONDS,
        notation: str = "text",
    ) -> None:
        if max_complexity is not None:
            check_complexity(max_complexity)
        self._problem = as_problem(domain, logic, without)
        self.domain, self.logic = self._problem.domain, self._problem.logic
        self.writer = Writer(notation, self.domain, logic=self.logic)
        self.bound = max_complexity
        self._notation = notation
        self._seconds = search_limit

    def form(self, form: FormLike, model: "ModelLike | None" = None) -> FormExplanation:
        written = as_written(form, Reader(self.domain, self.logic))
        job = partial(_explanations, self._problem, written, self.bound, self._notation)
        known: list[FormExplanation] = []
        try:
            known.extend(jobs.stream(job, self._seconds, in_process=self._is_small))
        except LimitError as error:
            if not known:
                raise
            known.append(replace(known[-1], stopped=limit_text(error)))
        found = known[-1]
        return replace(
            found,
            form=self._in_logic(found.form),
            nearest=tuple(map(self._in_logic, found.nearest)),
            verdict=None if model is None else self._verdict(model, found.form, found.listed),
        )

    @cached_property
    def classes(self) -> tuple[frozenset[Point], ...]:
        return tuple(classes(self._problem, self.domain.target_arity))

    def target(self) -> DomainExplanation:
        try:
            found = shortest(self._problem, seconds=self._seconds)
        except LimitError as error:
            return self._without_a_form(error)
        form = self._in_logic(found.forms[0]) if found else None
        within_bound: bool | None = form is not None
        if form and self.bound is not None and form.complexity > self.bound:
            within_bound = False if found.lower_bound > self.bound else None
        return DomainExplanation(
            self.classes, found.obstacle, form, within_bound, found.lower_bound, found.stopped
        )

    @cached_property
    def _is_small(self) -> bool:
        return is_small(self._problem)

    def _in_logic(self, form: Form) -> Form:
        return in_logic(form, self.logic, self.domain)

    def _without_a_form(self, stop: LimitError) -> DomainExplanation:
        job = partial(obstacle, self._problem)
        try:
            found = jobs.call(job, _OBSTACLE_SECONDS, in_process=self._is_small)
        except LimitError:
            raise stop from None
        if found:
            return DomainExplanation(self.classes, found)
        return DomainExplanation(self.classes, within_bound=None, stopped=stop.cause)

    def _verdict(self, model: "ModelLike", form: Form, is_listed: bool) -> ModelVerdict:
        from refasp.api.models import as_model
        from refasp.speakers.density import models
        from refasp.speakers.density.tracing import trace_search

        named = as_model(model, models.SHIPPED)
        decode = partial(models.decode, named.file, named.name, self.logic)
        if not is_listed:
            decode()  # a model that is not for this logic is refused all the same
            return ModelVerdict(named.name)
        problem, bound = self._problem, self.bound
        found = jobs.call(lambda: trace_search(decode(), problem, form, bound), self._seconds)
        pruned = found.pruned and self._in_logic(found.pruned)
        return ModelVerdict(named.name, found.candidates, found.rank, found.probability, pruned)


def _explanations(
    problem: Problem, written: Node, bound: int | None, notation: str
) -> Iterator[FormExplanation]:
    """The explanation of a form, and if that has reasons, the same with the nearest forms."""
    z, form = Membership(problem), signature_of(problem.logic).canonical(written)
    cite = Writer(notation, problem.domain, logic=problem.logic).cite
    root = parts.whole(form, z.evaluator)
    extra, missing = wrong_points(root, problem.domain)
    found = FormExplanation(
        form=form,
        written=written,
        value=root.value,
        refers=z.evaluator.refers(form),
        extra=extra,
        missing=missing,
        reasons=tuple(exclusions(form, z, bound, cite)),
        nearest=(),
        arity=root.arity,
    )
    yield found
    if found.reasons:
        yield replace(found, nearest=tuple(repairs(form, z, bound)[:MAX_NEAREST]))
