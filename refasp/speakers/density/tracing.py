"""What became of a form in a model's search: its rank, or else where it was lost."""

from collections import Counter
from typing import NamedTuple

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import UNORDERED, joined
from refasp.core.problem import Problem
from refasp.language.semantics import meanings
from refasp.speakers.density import other_logics
from refasp.speakers.density.genx.model import Genx
from refasp.speakers.density.ranking import Model, rank
from refasp.speakers.scope import check_domain


class SearchTrace(NamedTuple):
    """A form that was found has a `rank`, from 1, and a `probability`.

    If a beam lost it, `pruned` is the form or the part of it that was dropped, and that one's
    complexity is the `level`. `rerank` has no levels, and neither has a form above the bound.
    """

    candidates: int
    rank: int | None = None
    probability: float | None = None
    pruned: Form | None = None

    @property
    def level(self) -> int | None:
        return self.pruned.complexity if self.pruned else None


def trace_search(model: Model, problem: Problem, form: Form, bound: int | None) -> SearchTrace:
    """The form must be in Z."""
    check_domain(problem.domain)
    beam = model.beam(problem, bound) if isinstance(model, Genx) else None
    if beam:
        forms = other_logics.in_z(beam.forms(beam.referring()), problem, bound)
    else:
        forms = model.candidates(problem, bound)
    for place, (each, probability) in enumerate(rank(model, problem, forms), 1):
        if each == form:
            return SearchTrace(len(forms), place, probability)
    learned = other_logics.learned_forms(problem.domain)(form)
    if not (beam and learned):
        return SearchTrace(len(forms))
    kept = set(beam.chart.forms)
    lost = meanings.parts(learned)
    pruned = min(
        _last_attempt(each, kept)
        for each in lost
        if _is_lost(each, kept) and not any(_is_lost(child, kept) for child in each.children)
    )
    return SearchTrace(len(forms), pruned=pruned if pruned.complexity <= len(beam.levels) else None)


def _is_lost(form: Form, kept: set[Form]) -> bool:
    return form.op != "card" and form not in kept


def _last_attempt(form: Form, kept: set[Form]) -> Form:
    """The largest candidate on the way to a form, which grows by one child at a time."""
    if form.op not in UNORDERED:
        return form
    # A cardinality comes last, so it is no part of a smaller candidate.
    children = Counter(child for child in form.children if child.op != "card")
    starts = [[child] for child in children] + [
        list(each.children)
        for each in kept
        if each.op == form.op and Counter(each.children) <= children
    ]
    return max(
        joined(form.op, [*start, max(rest)]) if (rest := children - Counter(start)) else form
        for start in starts
    )
