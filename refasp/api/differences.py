"""Where two logics part, with no domain given."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from refasp.api.domains import Domain, FilePath, convert_domain
from refasp.api.forms import FormLike
from refasp.api.logics import Logic, LogicLike, as_logic
from refasp.api.statements import (
    StatementReader,
    decisive,
    inclusion,
    last_known,
    last_verdict,
    proof_text,
    write_countermodel,
)
from refasp.core.domain.points import value_text
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form, in_logic
from refasp.core.logic.signature import signature_of
from refasp.questions.claims.breaches import SceneJudge
from refasp.questions.claims.laws.difference import Parting, agreement, partings
from refasp.questions.claims.statements import Side
from refasp.questions.claims.verdict import Verdict, verdicts
from refasp.support import files
from refasp.support.errors import InputError
from refasp.support.limits import SEARCH_SECONDS, check_complexity
from refasp.support.notebook import html_table
from refasp.support.quantities import plural
from refasp.support.wording import option


@dataclass(frozen=True)
class LogicDifference:
    """`differ` is True, False if that is proved, or None, and `reason` says why in words.

    Its truth value is `differ`. To take the truth value of an unknown one raises LimitError.

    Attributes
    ----------
    logics : pair of Logic
    form : Form or None
        The form that was given or found, in the first logic, or in the second if only that keeps
        the order of its parts. Its value has the `arity` 0 if it is a truth value, 1 if it holds
        objects, and 2 if it holds pairs.
    scene, values, felicitous
        If they differ: a smallest scene in which they do, and the form's value and felicity there
        under each logic.
    """

    logics: tuple[Logic, Logic] = field(repr=False)
    differ: bool | None
    reason: str
    form: Form | None = None
    arity: int = field(default=1, repr=False)
    scene: Domain | None = field(default=None, repr=False)
    values: tuple[frozenset[Point], ...] | None = None
    felicitous: tuple[bool, ...] | None = None

    def __bool__(self) -> bool:
        return decisive(self.differ, self.reason)

    def readings(self) -> list[tuple[str, str, str]]:
        """If they differ, each logic's name, and in words the form's felicity and value there."""
        if not (self.scene and self.values and self.felicitous):
            return []
        words = ("felicitous" if each else "infelicitous" for each in self.felicitous)
        values = (value_text(each, self.scene, self.arity) for each in self.values)
        return list(zip((each.name for each in self.logics), words, values, strict=True))

    def _repr_html_(self) -> str:
        facts = [("scene", convert_domain(self.scene, "lp"), "")] if self.scene else []
        return html_table((), [*self.readings(), *facts], self.reason)


def find_difference(
    logic: LogicLike | Sequence[LogicLike],
    other: LogicLike = None,
    *,
    form: FormLike | None = None,
    max_complexity: int | None = None,
    countermodel: FilePath | None = None,
    search_limit: float = SEARCH_SECONDS,
) -> LogicDifference:
    """A smallest scene where a form is felicitous in only one logic, or has two values.

    Parameters
    ----------
    logic, other : Logic, name or path
        The two logics. `logic` may also be the pair.
    form : Form, str or tree, optional
        With none, the forms that both logics can write are tried, simplest first.
    max_complexity : int, optional
        Try only forms up to this complexity, by the first logic's costs.
    countermodel : path, optional
        Write the scene here as ASP, if there is one.
    search_limit : float
        In seconds. At the limit the answer is unknown.

    Returns
    -------
    LogicDifference

    Examples
    --------
    >>> found = find_difference("genx", "natural", form="the(red)")
    >>> len(found.scene.objects), found.felicitous
    (2, (True, False))
    >>> find_difference("alc", "el").differ
    False
    """
    if max_complexity is not None:
        check_complexity(max_complexity)
        if form is not None:
            cause = f"{option('max_complexity')} bounds a search among forms, and there is a form"
            raise InputError(cause, "leave out one of them")
    with files.writing(countermodel):
        logics = _two(logic, other)
        if form is None:
            job = partial(partings, *logics, max_complexity)
            found = _of_search(logics, *last_known(job, Parting(None), search_limit))
        else:
            first, second = (_side(form, each) for each in logics)
            inclusion(first, second, True, "strict")  # this refuses values of two kinds
            verdict = last_verdict(partial(verdicts, agreement(first, second)), search_limit)
            found = _of_form((first, second), verdict)
        write_countermodel(found.scene, countermodel)
    return found


def _two(logic: LogicLike | Sequence[LogicLike], other: LogicLike) -> tuple[Logic, Logic]:
    is_several = isinstance(logic, Sequence) and not isinstance(logic, str)
    given = [*(logic if is_several else [logic]), *([] if other is None else [other])]  # type: ignore[misc]
    if len(given) != 2:
        raise InputError("a comparison with no domain takes two logics", "give two")
    return as_logic(given[0]), as_logic(given[1])


def _side(form: FormLike, logic: Logic) -> Side:
    try:
        return StatementReader(logic).side(form)
    except InputError as error:
        error.cause = f"{logic.name} cannot write the form: {error.cause}"
        raise


def _is_read_as(form: Form, side: Side) -> bool:
    """It is not, if it has lost an order or a nesting that matters in the side's logic."""
    signature = signature_of(side.logic)
    return signature.has_sort(form, side.sort) and signature.canonical(form, side.sort) == side.form


def _of_form(sides: tuple[Side, Side], verdict: Verdict) -> LogicDifference:
    first, second = sides
    shown = first if _is_read_as(first.form, second) else second
    form, scene = in_logic(shown.form, shown.logic), verdict.countermodel
    found = LogicDifference((first.logic, second.logic), None, verdict.extent, form, first.arity)
    if verdict.proof:
        reason = f"they agree on {form} in every scene ({proof_text(verdict.proof)})"
        return replace(found, differ=False, reason=reason)
    if verdict.holds is None or scene is None:
        return found
    judge = SceneJudge(scene)
    return replace(
        found,
        differ=True,
        reason=f"they differ on {form}, in a scene of {plural(len(scene.objects), 'object')}",
        scene=scene,
        values=tuple(map(judge.value, sides)),
        felicitous=tuple(map(judge.is_felicitous, sides)),
    )


def _of_search(logics: tuple[Logic, Logic], known: Parting, stop: str | None) -> LogicDifference:
    if known.sides and known.verdict:
        return _of_form(known.sides, known.verdict)
    if known.searched is None:
        reason = "they agree on every form that both can write, as each shared operator is the same"
    elif known.differ is False:
        reason = f"they agree on every form that both can write, up to complexity {known.searched}"
    else:
        names = ", ".join(f"`{name}`" for name in known.doubts)
        searched = f"no form was found to differ up to complexity {known.searched}"
        doubts = f"{names} may still differ" if names else None
        reason = "; ".join(filter(None, [searched, doubts, stop]))
    return LogicDifference(logics, known.differ, reason)
