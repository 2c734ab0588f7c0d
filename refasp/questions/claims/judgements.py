"""Whether a form means what it is judged to mean in a domain, and if not, what is to blame."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from refasp.core.domain.points import POINT_NOUNS, all_points, point_text, sorted_points, value_text
from refasp.core.domain.scene import Domain, Point
from refasp.core.logic.syntax import Logic
from refasp.questions.claims.statements import Judgement, Side
from refasp.questions.claims.writing import Expected
from refasp.questions.explanation import reasons
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support.errors import InputError


def general_judgement(side: Side, expected: Expected) -> Judgement:
    """A judgement of every scene can name no object and no target."""
    if expected in ("felicitous", "infelicitous"):
        return Judgement(side, expected == "felicitous")
    if expected in ("true", "false"):
        _check_truth_value(side)
        return Judgement(side, True, expected == "true")
    if expected:
        raise InputError("this judgement is about one domain", "put `in DOMAIN` above it")
    return Judgement(side, True, False)


def _check_truth_value(side: Side) -> None:
    if side.arity:
        cause = f"the form's value is a set of {POINT_NOUNS[side.arity]}s, and no truth value"
        raise InputError(cause, "write the set in braces")


class JudgementChecker:
    def __init__(self, domain: Domain, logic: Logic, cite: reasons.Show) -> None:
        self.domain = domain
        self._evaluator = Evaluator(domain, logic)
        self._cite = cite
        self._points = cache(lambda arity: frozenset(all_points(domain, arity)))

    def prepared(self, side: Side, expected: Expected) -> Callable[[], list[str]]:
        """What will say how the judgement is wrong, if it is. One that is senseless is refused."""
        if expected in ("true", "false"):
            _check_truth_value(side)
            expected = self._points(0) if expected == "true" else frozenset()
        if isinstance(expected, frozenset):
            self._check_points(expected, side.arity)
        elif expected == "refers" and not self.domain.has_target:
            raise InputError("the domain has no target", "write the set that the form should name")
        return partial(self._faults, side, expected)

    def _check_points(self, points: frozenset[Point], arity: int) -> None:
        if arity == 0 and not self.domain.scenes and points - self._points(0):
            raise InputError("the form's value is a truth value", "write true or false")
        if strangers := sorted_points(points - self._points(arity)):
            cause = f"the domain has no {POINT_NOUNS[arity]} {point_text(strangers[0])}"
            example = point_text(sorted_points(self._points(arity))[0])
            raise InputError(cause, f"the form's value holds such as {example}")

    def _faults(self, side: Side, expected: Expected) -> list[str]:
        found = [x.text for x in reasons.infelicities(side.form, self._evaluator, self._cite)]
        value = self._evaluator.value(side.form, side.sort)
        if expected == "infelicitous":
            return [] if found else [f"it is felicitous, and {self._has_value(side, value)}"]
        if expected == "refers" and not self._evaluator.refers(side.form):
            return [*found, *self._misses(side, self.domain, value)] or ["it misses the target"]
        if isinstance(expected, frozenset) and value != expected:
            aimed = replace(
                self.domain, target=expected, unlabelled=frozenset(), target_arity=side.arity
            )
            found += self._misses(side, aimed, value, with_sort=False)
        return found

    def _misses(
        self, side: Side, aimed: Domain, value: frozenset[Point], with_sort: bool = True
    ) -> Iterator[str]:
        evaluator = Evaluator(aimed, side.logic)
        found = reasons.misses(side.form, evaluator, self._cite)
        if not evaluator.fits(value):
            yield self._has_value(side, value)
        yield from (each.text for each in found if with_sort or each.kind != "type")

    def _has_value(self, side: Side, value: frozenset[Point]) -> str:
        return f"its value is {value_text(value, self.domain, side.arity)}"
