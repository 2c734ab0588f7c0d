"""What a listener understands and a speaker says, when each reasons about the other."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from refasp.api.domains import DomainLike
from refasp.api.evaluation import FormEvaluator
from refasp.api.forms import FormLike, logic_of
from refasp.api.logics import LogicLike, Problem, as_problem
from refasp.core.domain.points import POINT_NOUNS, all_points, point_text, sorted_points
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form, in_logic
from refasp.core.logic.signature import signature_of
from refasp.core.logic.vocabulary import measures
from refasp.questions.beliefs.logarithms import Probability, probability
from refasp.questions.beliefs.pragmatics import Conversation
from refasp.questions.beliefs.prior import Prior
from refasp.support.errors import InputError, LimitError, suggestion
from refasp.support.names import shown
from refasp.support.notebook import html_table
from refasp.support.quantities import check_whole, plural
from refasp.support.wording import option

TOP = 10
MAX_DEPTH = 100
MAX_TOP = 10_000


class Guess(NamedTuple):
    """The `probability` that this `point` is the one that was meant."""

    point: Point
    probability: Probability


@dataclass(frozen=True)
class Listening:
    """A `Guess` for each point of the value of the `form` that was heard, most probable first.

    The speaker is taken to have chosen among the forms up to `max_complexity`.
    """

    form: Form
    max_complexity: int
    guesses: tuple[Guess, ...]

    def __iter__(self) -> Iterator[Guess]:
        return iter(self.guesses)

    def records(self) -> list[dict[str, Any]]:
        return [each._asdict() for each in self]

    def _repr_html_(self) -> str:
        rows = ((point_text(point), f"{chance:.6g}") for point, chance in self)
        return html_table(Guess._fields, rows, f"on hearing {self.form}")


class Utterance(NamedTuple):
    """A `form`, the `probability` that the speaker uses it, and its `english` if it has any."""

    form: Form
    probability: Probability
    english: str | None


@dataclass(frozen=True)
class Speaking:
    """The most probable forms up to `max_complexity` for a `point`, each as an `Utterance`."""

    point: Point
    max_complexity: int
    utterances: tuple[Utterance, ...]

    def __iter__(self) -> Iterator[Utterance]:
        return iter(self.utterances)

    def records(self) -> list[dict[str, Any]]:
        return [x._asdict() | {"form": str(x.form), "complexity": x.form.complexity} for x in self]

    def _repr_html_(self) -> str:
        rows = ((form, f"{chance:.6g}", english or "") for form, chance, english in self)
        return html_table(Utterance._fields, rows, f"meaning {point_text(self.point)}")


def listen(
    domain: DomainLike,
    form: FormLike,
    max_complexity: int | None = None,
    *,
    depth: int = 1,
    alpha: float = 1.0,
    prior: str | None = None,
    logic: LogicLike = None,
    without: str | Iterable[str] = (),
) -> Listening:
    """Which point a speaker meant by a form, by the Rational Speech Acts model.

    Every felicitous form up to the bound is something that the speaker might have said.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
        It needs no target.
    form : str, Form or tree
    max_complexity : int, optional
        The default is the greatest that a fixed amount of work reaches, and at most 20.
    depth : int, default 1
        The rounds of reasoning. At 0, the listener takes the form literally.
    alpha : float, default 1
        How strongly the speaker prefers forms that will be understood.
    prior : str, optional
        A measure, in proportion to which an object is likely to be meant. No form can then use it.
    logic : Logic, name or path, optional
        Its weights give the prior over forms, as in `learn`.
    without : names, optional
        Operators that the speaker does not have.

    Returns
    -------
    Listening

    Raises
    ------
    InputError
        If the form is infelicitous, is true of nothing, or is beyond the speaker.
    LimitError
        If the bound is too great for the domain. It names one that would work.

    Examples
    --------
    >>> heard = listen("cubes", "red", 1, logic="boolean", without="isnt")
    >>> [(point, round(probability, 3)) for point, probability in heard]
    [('o2', 0.667), ('o1', 0.333)]
    """
    _check_reasoning(depth, 0, alpha)
    problem = as_problem(domain, logic_of(logic, form), without, require_target=False)
    problem, salience = _with_salience(problem, prior)
    heard, value = _heard(problem, form)
    if not any(salience[point] for point in value):
        cause = f"{heard} is true only of objects whose {shown(str(prior))} is 0"
        raise InputError(cause, f"choose another form, or leave out {option('prior')}")
    forms = Prior(problem, max_complexity)
    if (row := forms.row_of(value)) is None:
        cause = f"no form that the speaker has, up to complexity {forms.bound}, means {heard}"
        remedy = f"raise {option('max_complexity')} to {heard.complexity}"
        raise InputError(cause, remedy if heard.complexity > forms.bound else "leave out less")
    logs = Conversation(forms, salience, alpha).listener(row, depth)
    points = sorted(sorted_points(logs), key=lambda point: -round(logs[point], 11))
    return Listening(heard, forms.bound, tuple(Guess(x, probability(logs[x])) for x in points))


def speak(
    domain: DomainLike,
    max_complexity: int | None = None,
    *,
    depth: int = 1,
    alpha: float = 1.0,
    prior: str | None = None,
    top: int = TOP,
    logic: LogicLike = None,
    without: str | Iterable[str] = (),
) -> Speaking:
    """The forms that a speaker most probably uses for one point, by the same model as `listen`.

    A form need not refer: it is enough that it is true of the point.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
        Its target is the one point that is meant.
    max_complexity, alpha, prior, logic, without
        As for `listen`.
    depth : int, default 1
        At 1, the speaker thinks of a literal listener.
    top : int, default 10
        How many forms to give. Their probabilities are not renormalised.

    Returns
    -------
    Speaking
        It is empty if no form up to the bound is true of the point.

    Examples
    --------
    >>> said = speak("cubes", 1, logic="boolean")
    >>> [(str(each.form), round(each.probability, 3)) for each in said]
    [('red', 0.333), ('cube', 0.333), ('¬blue', 0.333)]
    """
    _check_reasoning(depth, 1, alpha)
    check_whole("top", top, 0)
    if top > MAX_TOP:
        raise LimitError(f"{top:,} forms are too many to rank", f"the limit is {MAX_TOP:,}")
    problem, salience = _with_salience(as_problem(domain, logic, without), prior)
    point = _meant(problem)
    if not salience[point]:
        cause = f"the {shown(str(prior))} of {point_text(point)} is 0, so nobody would mean it"
        raise InputError(cause, f"choose another target, or leave out {option('prior')}")
    forms = Prior(problem, max_complexity)
    ranked = list(islice(Conversation(forms, salience, alpha).speaker(point, depth), top))
    ranked.sort(key=lambda each: (-round(each[0], 11), each[1]))
    sentences = _english(problem, [form for _, form in ranked])
    utterances = (
        Utterance(in_logic(form, problem.logic, problem.domain), probability(log), english)
        for (log, form), english in zip(ranked, sentences, strict=True)
    )
    return Speaking(point, forms.bound, tuple(utterances))


def _check_reasoning(depth: int, least: int, alpha: float) -> None:
    check_whole("the depth", depth, least)
    if depth > MAX_DEPTH:
        raise LimitError(f"the depth is {depth}", f"the limit is {MAX_DEPTH}")
    if not 0 <= alpha < math.inf:
        raise InputError(f"alpha is {alpha!r}", "give a number from 0")


def _with_salience(problem: Problem, measure: str | None) -> tuple[Problem, dict[Point, Fraction]]:
    """How likely each point is to be meant, and the problem without the measure that says so."""
    domain = problem.domain
    if measure is None:
        return problem, dict.fromkeys(all_points(domain, domain.target_arity), Fraction(1))
    if domain.target_arity != 1:
        cause = (
            f"a measure is of objects, and here the points are {POINT_NOUNS[domain.target_arity]}s"
        )
        raise InputError(cause, f"leave out {option('prior')}")
    if measure not in (choices := measures(domain)):
        remedy = "name an attribute whose values are numbers, with one for each object"
        raise InputError(f"{shown(measure)} is no measure", suggestion(measure, choices, remedy))
    levels = {key: holders for key, holders in domain.properties.items() if key[0] == measure}
    amounts = {x: Fraction(Decimal(key[1])) for key, holders in levels.items() for x in holders}
    for name in domain.objects:
        if amounts.get(name, -1) < 0:
            cause = f"{point_text(name)} has no {shown(measure)}, or a negative one"
            raise InputError(cause, "give every object one of 0 or more")
    kept = {key: holders for key, holders in domain.properties.items() if key not in levels}
    return replace(problem, domain=replace(domain, properties=kept)), amounts


def _heard(problem: Problem, form: FormLike) -> tuple[Form, frozenset[Point]]:
    logic = problem.logic
    result = FormEvaluator(problem.domain, logic=logic).evaluate(form)
    if not signature_of(logic).has_sort(result.form, logic.root):
        raise InputError(f"{result.form} is not of the root sort {logic.root}", "give a whole form")
    if not result.felicitous:
        reasons = "; ".join(each.text for each in result.reasons if each.kind == "felicity")
        raise InputError(f"nobody would say {result.form}: {reasons}", "give a felicitous form")
    if not result.value:
        cause = f"{result.form} is true of nothing, so nothing can be meant by it"
        raise InputError(cause, "give a form that is true of something")
    return result.form, result.value


def _meant(problem: Problem) -> Point:
    target, noun = problem.domain.target, POINT_NOUNS[problem.domain.target_arity]
    if len(target) != 1:
        cause = f"a speaker means one {noun}, and the target has {plural(len(target), noun)}"
        raise InputError(cause, f"name one with {option('target')}")
    (point,) = target
    return point


def _english(problem: Problem, forms: list[Form]) -> Iterator[str | None]:
    from refasp.language.realiser import Realiser

    realiser = Realiser(problem.domain, problem.logic)
    for form in forms:
        try:
            yield realiser.say(form)
        except InputError:
            yield None
