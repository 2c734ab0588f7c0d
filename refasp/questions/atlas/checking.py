"""Holding an atlas to two other readings of its logic, which share no code with the bank.

The evaluator checks each form, and by a closure of its own each claim that a set has no form.
The counter counts all forms, and not just those whose parts are shortest. So a set's first count
there that is not zero gives both of its figures, and a set that the atlas lacks shows up.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from refasp.core.domain.points import POINT_NOUNS, value_text
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.atlas.closure import NaiveClosure, UnfinishedError
from refasp.questions.atlas.counted import CountedSets
from refasp.questions.atlas.entries import AtlasCheck, Survey
from refasp.questions.fits.errors import without_labels
from refasp.readings.evaluator.evaluator import Value
from refasp.readings.evaluator.membership import Membership
from refasp.support.quantities import plural

# A few seconds of the evaluator's time.
MAX_CLOSURE_STEPS = 2 * 10**6


def checked(survey: Survey, problem: Problem, objects: bool) -> AtlasCheck:
    return _Check(survey, problem, objects).verdict()


class _Check:
    def __init__(self, survey: Survey, problem: Problem, objects: bool) -> None:
        self._survey = survey
        self._objects = objects
        self._entries = list(survey.entries())
        self._named = [each for each in self._entries if each.form]
        self._arity = problem.domain.target_arity
        self._domain = problem.domain
        self._language = Membership(without_labels(problem))
        self._counted = CountedSets(problem, len(survey.sets), survey.reach, objects)
        self._reach = 0
        self._unchecked: list[str] = []

    def verdict(self) -> AtlasCheck:
        faults = [*self._form_faults(), *self._count_faults()]
        if self._reach < len(self._survey.sets):
            self._unchecked.append(f"the sets and counts past complexity {self._reach}")
        has_denials = any(each.nameable is False for each in self._entries)
        denies = has_denials if self._objects else self._survey.has_more is False
        if denies:
            faults += self._absence_faults()
        forms = len(self._named) + len(self._survey.beyond)
        confirmed = False if faults else None if self._unchecked else True
        modulus, unchecked = self._counted.modulus, tuple(self._unchecked)
        return AtlasCheck(tuple(faults), forms, self._reach, modulus, confirmed, unchecked, denies)

    def _text(self, value: Value) -> str:
        return value_text(value, self._domain, self._arity)

    # ---- Forms ----

    def _form_faults(self) -> Iterator[str]:
        canonical = self._language.evaluator.signature.canonical
        for value, complexity, _, form, *_ in self._named:
            assert form
            if fault := self._form_fault(value, form):
                yield fault
            elif (actual := canonical(form).complexity) != complexity:
                yield f"the form for {self._text(value)} has complexity {actual}, not {complexity}"
        shown = {each.value for each in self._named}
        for value, form in self._survey.beyond:
            if fault := self._form_fault(value, form):
                yield fault
            elif value in shown:
                yield f"{self._text(value)} is said to lie beyond the bound, but it is listed"

    def _form_fault(self, value: Value, form: Form) -> str | None:
        if form not in self._language:
            return f"the form for {self._text(value)} is infelicitous, or not of this logic"
        actual = self._language.evaluator.value(form, self._language.logic.root)
        if actual != value:
            return f"the form for {self._text(value)} has the value {self._text(actual)}"
        return None

    # ---- Complexities and counts ----

    def _count_faults(self) -> Iterator[str]:
        counted = self._counted
        claims: dict[int | None, dict[int, int]] = defaultdict(dict)
        listed: set[int] = set()
        for each in self._named:
            mask = counted.mask(each.value)
            if mask is None:
                noun = POINT_NOUNS[self._arity]
                yield f"{self._text(each.value)} parts {noun}s that no form tells apart"
            elif mask in listed:
                yield f"{self._text(each.value)} is there twice"
            else:
                listed.add(mask)
                claims[each.complexity][mask] = each.shortest_forms or 0
        vanished: set[int] = set()
        for size, counts in enumerate(counted.first_counts(), 1):
            first = {mask: count for mask, count in counts.items() if mask not in vanished}
            yield from self._disagreements(size, claims[size], first)
            # Modulo a prime, a set's first count may be zero, and the counter then finds it late.
            vanished |= claims[size].keys() - counts.keys()
            self._reach = size

    def _disagreements(
        self, size: int, claimed: dict[int, int], counts: dict[int, int]
    ) -> Iterator[str]:
        modulus = self._counted.modulus
        for mask in sorted(claimed.keys() | counts.keys()):
            ours, theirs = claimed.get(mask, 0), counts.get(mask, 0)
            if (ours % modulus if modulus else ours) != theirs:
                value = self._text(self._counted.value(mask))
                yield f"{value} has {ours} forms of complexity {size}, but the counter has {theirs}"

    # ---- Sets that are said to have no form ----

    def _absence_faults(self) -> Iterator[str]:
        """The counter's classes settle some claims: every value is a union of them."""
        if self._objects:
            denied = {each.value for each in self._entries if each.nameable is False}
            denied = {each for each in denied if self._counted.mask(each) is not None}
            if denied:
                claim = f"that no form names {plural(len(denied), POINT_NOUNS[self._arity])}"
                yield from self._closure_faults(denied.__contains__, claim)
        elif len(listed := {each.value for each in self._named}) < 2 ** len(self._counted.classes):
            claim = "that no greater complexity names more"
            yield from self._closure_faults(lambda value: value not in listed, claim)

    def _closure_faults(self, is_denied: Callable[[Value], bool], claim: str) -> Iterator[str]:
        try:
            for value in NaiveClosure(self._language, MAX_CLOSURE_STEPS).root_values():
                if is_denied(value):
                    yield f"{self._text(value)} is said to have no form, but the evaluator has one"
        except UnfinishedError:
            self._unchecked.append(claim)
