"""What the operators of a logic mean in English, told from the shapes of their formulas.

An operator's name plays no part, except to choose a determiner. One whose formula has no known
shape, or that has an `english` option, becomes a phrase: see phrases.py.
"""

from collections.abc import Sequence
from functools import cache

from refasp.core.logic import syntax as s
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.signature import Signature, children_with_sorts
from refasp.language import meanings
from refasp.language.formulas import shape_of
from refasp.language.meanings import as_predicate, as_set, build


class Shapes:
    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self.logic = signature.logic
        self.is_genx = self.logic == GENX
        self._set_sorts = _set_sorts(self.logic)
        self.shape = cache(self._shape)

    def is_set(self, sort: str) -> bool:
        """Whether English says a form of this sort as a noun phrase."""
        return sort in self._set_sorts

    def index(self, declaration: s.Declaration) -> int:
        return next(n for n, each in enumerate(self.logic.declarations) if each is declaration)

    def meaning(self, form: Form) -> Form:
        """The meaning of a whole form. One of the root sort is a set."""
        if self.is_genx:
            return form
        sort = self.signature.sort_of(form)
        found = self._meaning(form, sort, None)
        return as_set(found) if sort == self.logic.root else found

    def _meaning(self, form: Form, sort: str, parent: s.Declaration | None) -> Form:
        declaration = self.signature.declaration(sort, form.op, parent)
        assert declaration is not None
        children = [
            self._meaning(*each, declaration) for each in children_with_sorts(form, declaration)
        ]
        index, is_set = self.index(declaration), self.is_set(sort)
        if declaration.templates.english is not None:
            return phrase(index, form.label, children, is_set)
        if isinstance(declaration, s.Variadic):
            found = _combined(declaration, children)
        elif shape := self.shape(index, form.label):
            found = filled(shape, children)
        else:
            return phrase(index, form.label, children, is_set)
        return as_set(found) if is_set else as_predicate(found)

    def _shape(self, index: int, label: Label) -> Form | None:
        declaration = self.logic.declarations[index]
        assert not isinstance(declaration, s.Variadic)
        return shape_of(declaration, label, self._set_sorts)


def phrase(index: int, label: Label, children: Sequence[Form], is_set: bool) -> Form:
    op = meanings.SET_PHRASE if is_set else meanings.PREDICATE_PHRASE
    return build(op, children, (index, *label))


def is_hole(shape: Form) -> bool:
    return shape.op in (meanings.SET_HOLE, meanings.PREDICATE_HOLE)


def filled(shape: Form, arguments: Sequence[Form]) -> Form:
    if is_hole(shape):
        index: int = shape.label[0]
        return arguments[index]
    return build(shape.op, [filled(each, arguments) for each in shape.children], shape.label)


def _combined(declaration: s.Variadic, children: list[Form]) -> Form:
    if declaration.operation == "union" and all(map(meanings.is_set, children)):
        return build("union", children)
    op = "or" if declaration.operation == "union" else "and"
    return build(op, [*map(as_predicate, children)])


def _set_sorts(logic: s.Logic) -> frozenset[str]:
    """The sorts that only a determiner leads to: they have no leaf, and take in another sort."""
    leafy: set[str] = set()
    derived: set[str] = set()
    for each in logic.declarations:
        if isinstance(each, s.Operator):
            if not each.arguments and all(p.kind != "object" for p in each.parameters):
                leafy.update(each.sorts)
            if any(argument.sort not in each.sorts for argument in each.arguments):
                derived.update(each.sorts)
    return frozenset(derived - leafy)
