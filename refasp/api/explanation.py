"""Why a form is or is not in Z, and whether any is."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

from refasp.api.domains import DomainLike
from refasp.api.forms import FormLike, Writer, as_written
from refasp.api.logics import LogicLike, as_problem
from refasp.core.logic.forms import Form, Node
from refasp.core.notation.reader import Reader
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.explanation.reasons import Reason, exclusions
from refasp.questions.explanation.repairs import repairs
from refasp.readings.evaluator.membership import Membership
from refasp.support import deadline, notebook
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import SEARCH_SECONDS, check_complexity
from refasp.support.names import braces

if TYPE_CHECKING:
    from refasp.api.models import ModelLike
    from refasp.questions.shortest.naming import Obstacle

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
    the simplest forms of Z that are one edit away, at most ten.
    """

    form: Form
    written: Node
    value: frozenset[str]
    refers: bool
    extra: frozenset[str]
    missing: frozenset[str]
    reasons: tuple[Reason, ...]
    nearest: tuple[Form, ...]
    verdict: ModelVerdict | None = None

    @property
    def listed(self) -> bool:
        return not self.reasons

    def _repr_html_(self) -> str:
        rows = [("value", braces(self.value)), *self.reasons]
        rows += (("one edit away", notebook.text(each)) for each in self.nearest)
        caption = f"{notebook.text(self.form)} is {'in' if self.listed else 'not in'} Z"
        return notebook.html_table((), rows, caption)


@dataclass(frozen=True)
class DomainExplanation:
    """The `classes` of objects that no form tells apart, and whether the target is `nameable`.

    If not, the `obstacle` says why. If so, there is a `shortest` form, unless the search `stopped`
    at a limit, which is then named: the form is the best that it had, if any, and no form below
    the complexity `lower_bound` refers. `within_bound` says whether some form of Z refers, and
    is None if that is unknown.
    """

    classes: tuple[frozenset[str], ...]
    obstacle: "Obstacle | None" = None
    shortest: Form | None = None
    within_bound: bool | None = False
    lower_bound: int = 1
    stopped: str | None = None

    @property
    def nameable(self) -> bool:
        return self.obstacle is None

    def _repr_html_(self) -> str:
        rows = [("class", braces(block)) for block in self.classes]
        if self.shortest:
            title = "best so far" if self.stopped else "shortest"
            rows.insert(0, (title, notebook.text(self.shortest)))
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
        Seconds for finding the nearest forms, or a shortest one.

    Returns
    -------
    FormExplanation, or with no form DomainExplanation

    Raises
    ------
    InputError
        If it is not a form of the logic, or there is a model and no form.
    LimitError
        If time runs out before the nearest forms are known, or whether the target can be named.

    Examples
    --------
    >>> why = explain("cubes", "the(red)")
    >>> why.listed, [reason.text for reason in why.reasons]
    (False, ['extra {o2}: λx.red(x) includes it'])
    >>> explain("cubes", "red", logic="alc").nearest[0].tree
    ['and', ['is', 'color', 'red'], ['is', 'shape', 'cube']]
    >>> print(explain("twins").obstacle)
    the target cannot be named: no form tells b1, which is in it, from b2, which is not
    """
    explainer = Explainer(
        domain,
        max_complexity=max_complexity,
        without=without,
        logic=logic,
        search_limit=search_limit,
    )
    if form is not None:
        return explainer.form(form, model)
    refuse_model(model)
    return explainer.target()


def refuse_model(model: "ModelLike | None") -> None:
    if model is not None:
        raise InputError("--model explains what became of a form", "give a FORM too")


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
        problem = as_problem(domain, logic, without)
        self.domain, self.logic, self._without = problem.domain, problem.logic, problem.without
        self.writer = Writer(notation, self.domain, logic=self.logic)
        self.bound = max_complexity
        self._seconds = search_limit
        self._z = Membership(Problem(self.domain, self.logic, self._without))
        self._classes: tuple[frozenset[str], ...] | None = None

    def form(self, form: FormLike, model: "ModelLike | None" = None) -> FormExplanation:
        evaluator, domain = self._z.evaluator, self.domain
        written = as_written(form, Reader(domain, self.logic))
        canonical = evaluator.signature.canonical(written)
        reasons = tuple(exclusions(canonical, self._z, self.bound, self.writer.cite))
        value = evaluator.value(canonical)
        return FormExplanation(
            form=canonical,
            written=written,
            value=value,
            refers=evaluator.refers(canonical),
            extra=value - domain.target - domain.unlabelled,
            missing=domain.target - value,
            reasons=reasons,
            nearest=self._nearest(canonical) if reasons else (),
            verdict=None if model is None else self._verdict(model, canonical, not reasons),
        )

    def classes(self) -> tuple[frozenset[str], ...]:
        if self._classes is None:
            self._classes = tuple(classes(Problem(self.domain, self.logic, self._without)))
        return self._classes

    def target(self) -> DomainExplanation:
        from refasp.api.shortest import shortest_forms

        try:
            found = shortest_forms(
                self.domain, without=self._without, logic=self.logic, search_limit=self._seconds
            )
        except LimitError as error:
            return self._without_a_form(error)
        shortest = next(iter(found), None)
        within_bound: bool | None = shortest is not None
        if shortest and self.bound is not None and shortest.complexity > self.bound:
            within_bound = False if found.lower_bound > self.bound else None
        return DomainExplanation(
            self.classes(), found.obstacle, shortest, within_bound, found.lower_bound, found.stopped
        )

    def _without_a_form(self, stop: LimitError) -> DomainExplanation:
        from refasp.questions.shortest.naming import obstacle

        try:
            found = deadline.call(
                lambda: obstacle(Problem(self.domain, self.logic, self._without)), _OBSTACLE_SECONDS
            )
        except LimitError:
            raise stop from None
        if found:
            return DomainExplanation(self.classes(), found)
        return DomainExplanation(self.classes(), within_bound=None, stopped=stop.cause)

    def _nearest(self, form: Form) -> tuple[Form, ...]:
        return deadline.call(
            lambda: tuple(repairs(form, self._z, self.bound)[:MAX_NEAREST]), self._seconds
        )

    def _verdict(self, model: "ModelLike", form: Form, is_listed: bool) -> ModelVerdict:
        from refasp.api.models import as_model
        from refasp.speakers.density import models
        from refasp.speakers.density.ranking import Request
        from refasp.speakers.density.tracing import trace

        named = as_model(model, models.SHIPPED)
        decoded = models.decode(named.file, named.name, self.logic)
        if not is_listed:
            return ModelVerdict(named.name)
        request = Request(self._without, self.bound, logic=self.logic)
        found = deadline.call(lambda: trace(decoded, self.domain, form, request), self._seconds)
        return ModelVerdict(
            named.name, found.candidates, found.rank, found.probability, found.pruned
        )
