"""A shortest form for each of a prior's values, from the atlas."""

from collections.abc import Collection

from refasp.core.logic.forms import Form
from refasp.questions.atlas.sets import survey_sets
from refasp.questions.beliefs.prior import Prior

# For fewer values than this, a walk through the counter's tables is quicker than an atlas.
_FEW = 50


def shortest_forms(prior: Prior, rows: Collection[int]) -> dict[int, Form]:
    if len(rows) <= _FEW:
        return {row: prior.shortest_form(row) for row in rows}
    entries = survey_sets(prior.problem, prior.bound).entries()
    found = {prior.row_of(each.value): each.form for each in entries}
    if len(found) != len(prior.values) or None in found:
        raise AssertionError("the atlas and the counter do not have the same values")
    return {row: form for row in rows if (form := found[row])}
