"""The labelled points that a form gets wrong, and those that every form must."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from refasp.core.domain.points import all_points
from refasp.core.domain.scene import Domain, Point
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.readings.evaluator.membership import Membership


@dataclass(frozen=True)
class Fit:
    """A felicitous form, and the labelled points that it gets wrong, as the evaluator has them.

    Attributes
    ----------
    form : Form
    optimal : bool
        Whether it is proved that no form of this complexity or less makes fewer errors.
    wrongly_included : frozenset
        The distractors that are in its value.
    wrongly_excluded : frozenset
        The members of the target that are not.
    """

    form: Form
    optimal: bool
    wrongly_included: frozenset[Point] = field(repr=False)
    wrongly_excluded: frozenset[Point] = field(repr=False)

    @property
    def complexity(self) -> int:
        return self.form.complexity

    @property
    def errors(self) -> int:
        return self.false_positives + self.false_negatives

    @property
    def false_positives(self) -> int:
        return len(self.wrongly_included)

    @property
    def false_negatives(self) -> int:
        return len(self.wrongly_excluded)


class Judge:
    """Works out a form's errors with the evaluator, which shares nothing with the search."""

    def __init__(self, problem: Problem) -> None:
        self.target = problem.domain.target
        self.distractors = distractors(problem.domain)
        self._language = Membership(without_labels(problem))

    def value(self, form: Form) -> frozenset[Point]:
        if form not in self._language:
            raise AssertionError(f"the search gave {form}, which is no felicitous form here")
        return self._language.evaluator.value(form, self._language.logic.root)

    def fit(self, form: Form, errors: int, optimal: bool) -> Fit:
        """`errors` is what the search says that they are."""
        value = self.value(form)
        fit = Fit(form, optimal, value & self.distractors, self.target - value)
        if fit.errors != errors:
            raise AssertionError(f"the search says {errors} errors for {form}, not {fit.errors}")
        return fit


def without_labels(problem: Problem, points: Iterable[Point] | None = None) -> Problem:
    """These points are unlabelled, or all are. Then each felicitous form of the root refers."""
    domain = problem.domain
    hidden = frozenset(all_points(domain, domain.target_arity) if points is None else points)
    domain = replace(domain, target=domain.target - hidden, unlabelled=domain.unlabelled | hidden)
    return replace(problem, domain=domain)


def distractors(domain: Domain) -> frozenset[Point]:
    return frozenset(all_points(domain, domain.target_arity)) - domain.target - domain.unlabelled


def forced_errors(domain: Domain, classes: Iterable[frozenset[Point]]) -> int:
    """A value has all of a class or none, so it is wrong about the class's rarer label."""
    unwanted = distractors(domain)
    return sum(min(len(each & domain.target), len(each & unwanted)) for each in classes)
