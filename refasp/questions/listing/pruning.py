"""Irredundant forms: those that no sequence of prunings leaves referring.

A pruning deletes a child of a variadic operator, or replaces a subform by one of its own
subforms that can stand in its place.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product

from refasp.core.logic.forms import Form, made
from refasp.core.logic.signature import children_with_sorts
from refasp.core.logic.syntax import Declaration, Variadic
from refasp.questions.listing.engines import Enumerator
from refasp.questions.listing.lean import lean_forms
from refasp.questions.listing.slices import forests_in_turn
from refasp.readings.evaluator.evaluator import Evaluator


def irredundant_forms(enumerator: Enumerator, bound: int) -> Iterator[Form]:
    if enumerator.has_forest:
        levels = map(lean_forms, forests_in_turn(enumerator, bound, is_all_wanted=False))
    else:
        levels = map(enumerator.forms, range(1, bound + 1))
    pruner = Pruner(Evaluator(enumerator.problem.domain, enumerator.problem.logic))
    return filter(pruner.is_irredundant, chain.from_iterable(levels))


class Pruner:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._signature = evaluator.signature
        self._reachable = lru_cache(2**16)(self._find_reachable)

    def is_irredundant(self, form: Form) -> bool:
        return not any(
            map(self._evaluator.refers, self._prunings(form, self._evaluator.logic.root))
        )

    def _prunings(self, form: Form, sort: str) -> Iterator[Form]:
        """What one or more prunings make of the form. They can be done from the leaves up."""
        declaration = self._signature.declaration(sort, form.op)
        if declaration is None or not form.children:
            return
        for part in self._parts(form, sort):
            yield from self._reachable(part, sort)
        deletion = [None] if isinstance(declaration, Variadic) else []
        below = children_with_sorts(form, declaration)
        for choice in product(*([*self._reachable(*each), *deletion] for each in below)):
            kept = [child for child in choice if child is not None]
            pruned = self._rebuilt(form, sort, declaration, kept)
            if pruned and pruned != form:
                yield pruned

    def _rebuilt(
        self, form: Form, sort: str, declaration: Declaration, children: list[Form]
    ) -> Form | None:
        """The form over these children, which have their own sorts, if it still has its sort."""
        if not isinstance(declaration, Variadic):
            return made(declaration, children, form.label)
        if len(children) < 2:
            return next((x for x in children if self._signature.has_sort(x, sort)), None)
        alike = (child for child in children if child.op == form.op)
        below = declaration.child_sort
        can_flatten = all(self._signature.has_sort(child, below, declaration) for child in alike)
        return made(declaration, children) if can_flatten else None

    def _parts(self, form: Form, sort: str) -> Iterator[Form]:
        """The topmost subforms below the root that have this sort, with their complexity in it."""
        for child in form.children:
            if self._signature.has_sort(child, sort):
                yield self._signature.canonical(child, sort)
            else:
                yield from self._parts(child, sort)

    def _find_reachable(self, form: Form, sort: str) -> tuple[Form, ...]:
        """The form first, so that a search meets the mildest prunings early."""
        return (form, *dict.fromkeys(self._prunings(form, sort)))
