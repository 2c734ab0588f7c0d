"""Of equally short forms, one whose descriptions have a noun: "the leaf" before "the object"."""

from collections.abc import Callable, Iterator

from refasp.core.logic.forms import Form, Node, made, subforms
from refasp.readings.values import rules
from refasp.readings.values.form_values import FormValues
from refasp.readings.values.rules import FormCategory, Leaves

# It is only a preference, so few words are tried in each place.
_MOST_WORDS = 100


def with_nouns(
    form: Form, root: FormCategory, values: FormValues, refers: Callable[[Form], bool]
) -> Form:
    """Where a condition is about a leaf with no label, a labelled one, if the form still refers."""
    if not any(map(_is_bare, subforms(form))) or values.value(form, root) is None:
        return form
    while better := next(filter(refers, _variants(form, root, values)), None):
        form = better
    return form


def _is_bare(form: Node) -> bool:
    return not form.children and not form.label


def _variants(form: Form, sort: FormCategory, values: FormValues) -> Iterator[Form]:
    node = values.node(form, sort)
    has_condition = isinstance(node.rule, rules.Application) and rules.has_condition(node.rule)
    children = list(form.children)
    for place, child_sort in enumerate(values.child_sorts(node, form)):
        child = children[place]
        if has_condition and _is_bare(child):
            others = _words(child_sort, child.complexity)
        else:
            others = _variants(child, child_sort, values)
        for other in others:
            changed = [*children[:place], other, *children[place + 1 :]]
            yield made(node.declaration, changed, form.label)


def _words(sort: FormCategory, cost: int) -> Iterator[Form]:
    for rule in sort.rules:
        if isinstance(rule, Leaves) and rule.cost == cost:
            yield from (rules.built(rule, x, ()) for x in rule.heads[:_MOST_WORDS] if x.label)
