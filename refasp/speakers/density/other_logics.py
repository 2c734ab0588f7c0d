"""Carrying a model that learned the forms of genx over to a logic that keeps those operators.

Its distribution there is its own, given that the form is in that logic's Z. A form with another
operator has probability 0, as the model could never produce it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.genx import OPERATORS, make
from refasp.core.logic.signature import signature_of
from refasp.core.logic.vocabulary import is_foreign, removable
from refasp.core.problem import Problem
from refasp.readings.evaluator.membership import Membership
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density.features import REMEMBERED
from refasp.speakers.density.fitting import Vector
from refasp.speakers.density.settings import LOGLINEAR
from refasp.support.errors import InputError, warn
from refasp.support.limits import MAX_COMPLEXITY
from refasp.support.quantities import plural


def left_out(problem: Problem) -> frozenset[str]:
    """Those of the operators left out that the model knows."""
    return problem.without.intersection(removable(GENX))


def in_z(forms: Iterable[Form], problem: Problem, bound: int | None) -> list[Form]:
    """Those of the model's forms that are in Z, with their complexity in the problem's logic."""
    z = Membership(problem)
    own = (z.evaluator.signature.canonical(each) for each in forms if each in z)
    return [each for each in own if each.complexity <= (bound or MAX_COMPLEXITY)]


def learned_forms(domain: Domain) -> Callable[[Form], Form | None]:
    """A function from a form of the logic to the model's own, or to None if it has no such form."""
    has_sort = signature_of(GENX).has_sort

    @lru_cache(REMEMBERED)
    def node(form: Form) -> Form | None:
        if form.op not in OPERATORS or (
            form.op == "rel" and is_foreign(form.op, form.label, domain)
        ):
            return None
        children = list(filter(None, map(node, form.children)))
        return make(form.op, children, form.label) if len(children) == len(form.children) else None

    return lambda form: node(form) if has_sort(form, GENX.root) else None


def learned_examples(examples: Sequence[Example]) -> list[Example]:
    """The examples as the model learns from them, without the labels that it has no form for."""

    def learned(example: Example, said: Counter[Form]) -> Counter[Form]:
        own = learned_forms(example.domain)
        return Counter({form: count for each, count in said.items() if (form := own(each))})

    def total(some: Sequence[Example]) -> int:
        return sum(each.counts.total() + each.extra.total() for each in some)

    found = [replace(e, counts=learned(e, e.counts), extra=learned(e, e.extra)) for e in examples]
    if lost := total(examples) - total(found):
        warn(f"{plural(lost, 'label')} left out: with an operator that the model cannot learn")
    if not total(found):
        raise InputError("no label is left to learn from", f"train {LOGLINEAR} instead")
    return [each for each in found if each.counts or each.extra]


def scores(score: Callable[[list[Form]], Vector], domain: Domain, forms: Sequence[Form]) -> Vector:
    """`score` takes the model's own forms."""
    learned = list(map(learned_forms(domain), forms))
    found = np.full(len(forms), -np.inf)
    found[[place for place, form in enumerate(learned) if form]] = score([*filter(None, learned)])
    return found
