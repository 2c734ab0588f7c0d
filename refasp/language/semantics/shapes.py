"""What the operators of a logic mean in English, told from the shapes of their formulas.

An operator's name plays no part, except to choose a determiner. One whose formula has no known
shape, or that has an `english` option, becomes a phrase: see vocabulary/frames.py. So does
one that makes a truth value or a set of pairs.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax as s
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.signature import Signature, children_with_sorts, label_width
from refasp.language.semantics import meanings
from refasp.language.semantics.formulas import shape_of
from refasp.language.semantics.meanings import as_predicate, as_set, build

_REMEMBERED = 2**16


class Shapes:
    """A declaration is known by its index in the logic."""

    def __init__(self, domain: Domain, logic: s.Logic) -> None:
        self.signature = Signature(logic)
        self.logic = logic
        self._attributes = {value: attribute for attribute, value in domain.properties}
        self._set_sorts = _set_sorts(logic)
        self._indices = {id(each): n for n, each in enumerate(self.logic.declarations)}
        self.shape = cache(self._shape)
        self._meaning = lru_cache(_REMEMBERED)(self._find_meaning)
        # For each operator of meanings, the declarations whose shapes have it at the top.
        self.by_head: dict[str, list[int]] = {}
        for index in self._indices.values():
            for head in self._heads(index):
                self.by_head.setdefault(head, []).append(index)

    @property
    def has_converse(self) -> bool:
        declarations = (d for d in self.logic.declarations if not isinstance(d, s.Variadic))
        return any(each.with_converse for d in declarations for each in d.parameters)

    def is_set(self, sort: str) -> bool:
        """Whether English says a form of this sort as a noun phrase."""
        return sort in self._set_sorts

    def phrase_op(self, sort: str) -> str:
        """The operator of the meanings that are phrases of this sort."""
        if self.is_set(sort):
            return meanings.SET_PHRASE
        return meanings.PHRASES_BY_ARITY[self.logic.arities[sort]]

    def sort_of(self, declaration: s.Declaration) -> str:
        """The first sort that its forms have. A mark has that of its host's children."""
        if isinstance(declaration, s.Mark):
            return self.signature.hosts(declaration)[0].child_sort
        return declaration.sorts[0]

    def meaning(self, form: Form) -> Form:
        """The meaning of a whole form. One of the root sort that is true of objects is a set."""
        sort = self.signature.sort_of(form)
        found = self._meaning(form, sort, None)
        return as_set(found) if sort == self.logic.root and meanings.arity(found) == 1 else found

    def _find_meaning(self, form: Form, sort: str, parent: int | None) -> Form:
        above = None if parent is None else self.logic.declarations[parent]
        declaration = self.signature.declaration(sort, form.op, above)
        assert declaration is not None
        index = self._indices[id(declaration)]
        children = [self._meaning(*each, index) for each in children_with_sorts(form, declaration)]
        if self.is_phrase(index, form.label):
            return build(self.phrase_op(sort), children, (index, *form.label))
        if isinstance(declaration, s.Variadic):
            found = _combined(declaration, children)
        else:
            found = _filled(self.shape(index, form.label), children)
        return as_set(found) if self.is_set(sort) else as_predicate(found)

    def is_phrase(self, index: int, label: Label) -> bool:
        """Whether a node is said in its operator's own words."""
        declaration = self.logic.declarations[index]
        if declaration.templates.english is not None:
            return True
        if isinstance(declaration, s.Variadic):
            return declaration.arity != 1
        return self.shape(index, label) is None

    def _shape(self, index: int, label: Label) -> Form | None:
        declaration = self.logic.declarations[index]
        assert not isinstance(declaration, s.Variadic)
        # A cardinality holds of everything, so only an intersection is left as it is by one.
        hosts = self.signature.hosts(declaration) if isinstance(declaration, s.Mark) else ()
        if any(each.operation != "intersection" for each in hosts):
            return None
        return shape_of(declaration, label, self._set_sorts, self._attributes)

    def _heads(self, index: int) -> tuple[str, ...]:
        declaration = self.logic.declarations[index]
        if not isinstance(declaration, s.Variadic):
            shape = self.shape(index, sum(map(_any_label, declaration.parameters), ()))
            return () if shape is None or is_hole(shape) else (shape.op,)
        if declaration.arity != 1:
            return ()
        return ("and",) if declaration.operation == "intersection" else ("or", "union")


def is_hole(shape: Form) -> bool:
    return shape.op in (meanings.SET_HOLE, meanings.PREDICATE_HOLE)


def _filled(shape: Form | None, arguments: Sequence[Form]) -> Form:
    assert shape is not None
    if is_hole(shape):
        index: int = shape.label[0]
        return arguments[index]
    return build(shape.op, [_filled(each, arguments) for each in shape.children], shape.label)


def _any_label(parameter: s.Parameter) -> Label:
    """The top of a shape is the same for any name, and for any number above one."""
    return (2,) if parameter.kind == "integer" else ("2",) * label_width(parameter)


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
        if isinstance(each, s.Operator) and len(each.value.variables) == 1:
            if not each.arguments and all(p.kind != "object" for p in each.parameters):
                leafy.update(each.sorts)
            if any(argument.sort not in each.sorts for argument in each.arguments):
                derived.update(each.sorts)
    return frozenset(derived - leafy)
