"""Matching people's forms with a model's.

The GenX corpus writes "the red things" as the(red & object), where a model may write the(red).
"""

from collections import defaultdict
from collections.abc import Iterable

from refasp.core.logic.forms import OBJECT, Form

_UNORDERED = ("or", "union")


def matched_shares(
    forms: Iterable[Form], shares: Iterable[tuple[Form, float]]
) -> dict[Form, float]:
    """For each form that has a match, the sum of its matches' shares."""
    totals: dict[str, float] = defaultdict(float)
    for form, share in shares:
        totals[_key(form)] += share
    return {form: totals[key] for form in forms if (key := _key(form)) in totals}


def _key(form: Form) -> str:
    """Two forms share it if they differ only in conjuncts that are `object`."""
    if form.op != "and":
        keys = map(_key, form.children)
        return f"{form.op}{form.label}({','.join(sorted(keys) if form.op in _UNORDERED else keys)})"
    below = sorted(_key(child) for child in form.children if child != OBJECT) or [_key(OBJECT)]
    return below[0] if len(below) == 1 else f"and({','.join(below)})"
