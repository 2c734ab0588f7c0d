"""The forms of Z that are one edit away from a given form."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.signature import (
    arity_of,
    child_sorts,
    children_with_sorts,
    parameters_of,
    split_label,
)
from refasp.core.logic.syntax import Declaration, Mark, Variadic
from refasp.readings.evaluator.membership import Membership
from refasp.support.jobs import check_clock


def repairs(form: Form, z: Membership, bound: int | None) -> list[Form]:
    """Simplest first.

    An edit changes one operator or label, drops one part, puts one operator around a part, or
    joins a part to a small form.
    """
    editor, signature = _Editor(z), z.evaluator.signature
    is_description = signature.has_sort(form, z.logic.root)
    edited = editor.anywhere(form, z.logic.root) if is_description else editor.described(form)
    found = {signature.canonical(each) for each in edited if each in z}
    return sorted(each for each in found - {form} if bound is None or each.complexity <= bound)


class _Editor:
    """It may propose a form that is ill sorted, which is then not in Z."""

    def __init__(self, z: Membership) -> None:
        self._z = z
        self._signature = z.evaluator.signature
        self._leaves = cache(self._find_leaves)
        self._small = cache(self._find_small)
        self._all_labels = cache(self._find_labels)

    def anywhere(self, form: Form, sort: str, parent: Declaration | None = None) -> Iterator[Form]:
        declaration = self._signature.declaration(sort, form.op, parent)
        assert declaration is not None
        yield from self._relabelled(form, declaration)
        yield from self._renamed(form, declaration, sort)
        yield from self._shortened(form, declaration, sort)
        yield from self._wrapped(form, sort, sort)
        yield from self._joined(form, sort)
        for index, (child, child_sort) in enumerate(children_with_sorts(form, declaration)):
            before, after = form.children[:index], form.children[index + 1 :]
            for edited in self.anywhere(child, child_sort, declaration):
                yield made(declaration, (*before, edited, *after), form.label)

    def described(self, form: Form) -> list[Form]:
        """What gives the root sort to a form of another."""
        sort, root = self._signature.sort_of(form), self._z.logic.root
        declaration = self._z.evaluator.meaning(form).declaration
        return list(self._wrapped(form, sort, root)) or list(self._renamed(form, declaration, root))

    # ---- Edits at one node ----

    def _relabelled(self, form: Form, declaration: Declaration) -> Iterator[Form]:
        given = dict(split_label(parameters_of(declaration), form.label))
        for changed in given:
            kept = {each.name: part for each, part in given.items() if each != changed}
            for label in self._labels(declaration, kept):
                yield made(declaration, form.children, label)

    def _renamed(self, form: Form, declaration: Declaration, sort: str) -> Iterator[Form]:
        """Another operator takes over the children, and each label that is of a kind it has."""
        children = form.children
        if not children:
            yield from self._leaves(sort)
            return
        labels = split_label(parameters_of(declaration), form.label)
        by_kind = {parameter.kind: part for parameter, part in labels}
        for other in self._operators(sort):
            if arity_of(other) == len(children) or (arity_of(other) is None and children[1:]):
                parameters = parameters_of(other)
                kept = {
                    each.name: by_kind[each.kind] for each in parameters if each.kind in by_kind
                }
                for label in self._labels(other, kept):
                    yield made(other, children, label)
                    yield made(other, children[::-1], label)

    def _shortened(self, form: Form, declaration: Declaration, sort: str) -> Iterator[Form]:
        yield from self._topmost(form, sort)
        if isinstance(declaration, Variadic) and len(form.children) > 2:
            for index in range(len(form.children)):
                yield made(declaration, form.children[:index] + form.children[index + 1 :])

    def _topmost(self, form: Form, sort: str) -> Iterator[Form]:
        for child in form.children:
            if self._signature.has_sort(child, sort):
                yield child
            else:
                yield from self._topmost(child, sort)

    def _wrapped(self, form: Form, inner: str, outer: str) -> Iterator[Form]:
        for each in self._operators(outer):
            is_unary = arity_of(each) == 1 and child_sorts(each, 1)[0] == inner
            if is_unary and len(parameters_of(each)) <= 1:
                yield from (made(each, [form], label) for label in self._labels(each, {}))

    def _joined(self, form: Form, sort: str) -> Iterator[Form]:
        for each in self._operators(sort):
            if arity_of(each) in (2, None) and not parameters_of(each):
                for other in self._small(child_sorts(each, 2)[1]):
                    check_clock()
                    yield made(each, (form, other))

    # ---- What the language has ----

    def _operators(self, sort: str) -> list[Declaration]:
        declarations = self._z.logic.declarations
        return [each for each in declarations if not isinstance(each, Mark) and sort in each.sorts]

    def _find_leaves(self, sort: str) -> list[Form]:
        leaves = (each for each in self._operators(sort) if arity_of(each) == 0)
        return [made(each, (), label) for each in leaves for label in self._labels(each, {})]

    def _find_small(self, sort: str) -> list[Form]:
        """Leaves, and one operator around a leaf: the first, of those that do the same to it."""
        small = list(self._leaves(sort))
        for inner in self._z.logic.sorts:
            for leaf in self._leaves(inner):
                by_meaning: dict[Any, Form] = {}
                for form in self._wrapped(leaf, inner, sort):
                    meaning = self._z.evaluator.meaning(form, sort)
                    if not meaning.faults:
                        by_meaning.setdefault(meaning.value, form)
                small += by_meaning.values()
        return small

    def _labels(self, declaration: Declaration, kept: dict[str, Label]) -> Iterator[Label]:
        """Each label that has the `kept` parts."""
        for label, parts in self._all_labels(declaration):
            if kept.items() <= parts.items():
                check_clock()
                yield label

    def _find_labels(self, declaration: Declaration) -> list[tuple[Label, dict[str, Label]]]:
        parameters = parameters_of(declaration)
        return [
            (label, {each.name: part for each, part in split_label(parameters, label)})
            for label in self._z.labels(declaration)
        ]
