"""Irredundant forms: those that no sequence of prunings leaves referring."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import UNORDERED, Form, joined, type_of


def is_irredundant(form: Form, evaluator: Evaluator) -> bool:
    return not any(map(evaluator.refers, _prunings(form)))


def same_type_parts(form: Form, type_: str) -> Iterator[Form]:
    """The topmost subforms of a type, below the root."""
    for child in form.children:
        yield from [child] if type_of(child) == type_ else same_type_parts(child, type_)


def _prunings(form: Form) -> Iterator[Form]:
    """What one or more prunings make of the form. Any sequence can be done from the leaves up."""
    for part in same_type_parts(form, type_of(form)):
        yield from _reachable(part)
    deletion = [None] if form.op in UNORDERED else []
    for choice in product(*([*_reachable(child), *deletion] for child in form.children)):
        kept = [child for child in choice if child is not None]
        if kept:
            pruned = joined(form.op, kept) if deletion else Form(form.op, kept, form.label)
            if pruned != form:
                yield pruned


@lru_cache(2**16)
def _reachable(form: Form) -> tuple[Form, ...]:
    """The form first, so that a search meets the mildest prunings early."""
    return (form, *dict.fromkeys(_prunings(form)))
