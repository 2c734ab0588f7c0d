"""Building a tree from the leaves up, and checking its sorts on the way.

A name may have a declaration for each sort, and only the root says which is meant. So a part
keeps its reading under each declaration that fits.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from refasp.core.logic.forms import Label, Tree
from refasp.core.logic.genx import TYPES, E, P
from refasp.core.logic.shipped import shipped_logics
from refasp.core.logic.signature import (
    arity_of,
    child_sorts,
    has_shape,
    label_length,
    parameters_of,
    signature_of,
    split_label,
)
from refasp.core.logic.syntax import Declaration, Mark, Variadic
from refasp.core.notation.syntax import FormError
from refasp.core.notation.words import Words
from refasp.support.errors import suggestion
from refasp.support.names import is_text, normal, shown
from refasp.support.wording import option

_INTEGER = re.compile(r"-?[0-9]{1,999}")
_REMEMBERED = 2**14
_DESCRIPTIONS = {P: f"a predicate (type {P})", E: f"a set (type {E})"}
_REMEDIES = {
    P: "write a predicate such as red, or equal(...) around the set",
    E: "put a determiner around it: the(...), every(...) or a(...)",
}


class Part(NamedTuple):
    """A subform: its tree by the `id` of each declaration that fits, and where its text starts."""

    op: str
    trees: dict[int, Tree]
    start: int | None


class _Built(NamedTuple):
    """Holding the `parts` keeps the ids in its key from being used again."""

    trees: dict[int, Tree]
    parts: tuple[Part, ...]


class Builder:
    def __init__(self, words: Words) -> None:
        self._words = words
        self.logic = words.logic
        self.signature = signature_of(words.logic)
        self.declarations = self.signature.named
        self._built: dict[tuple[object, ...], _Built] = {}

    def label_widths(self, op: str, start: int | None) -> list[int]:
        """The numbers of labels that a node of this name can have."""
        if op in self.signature.inflections:
            return [0]
        return sorted({label_length(each) for each in self._named(op, start)})

    def check_label_length(self, op: str, label: Label, start: int | None) -> None:
        if len(label) not in self.label_widths(op, start):
            raise _wrong_labels(self._named(op, start)[0], label, start)

    def build(self, op: str, parts: Sequence[Part], start: int | None, label: Label = ()) -> Part:
        """A node, if its labels and children are of the right number and sort."""
        if op in self.signature.inflections:
            if parts or label:
                raise FormError(f"`{op}` has {len(parts)} arguments", "it takes 0", start)
            return Part(op, {}, start)
        # The forms of a list share most of their subforms, and equal parts share their `trees`.
        key = op, label, *[id(part.trees) for part in parts]
        if key not in self._built:
            if len(self._built) == _REMEMBERED:
                self._built.clear()
            self._built[key] = _Built(self._trees(op, parts, start, label), tuple(parts))
        return Part(op, self._built[key].trees, start)

    def _trees(
        self, op: str, parts: Sequence[Part], start: int | None, label: Label
    ) -> dict[int, Tree]:
        trees, errors = {}, []
        for declaration in self._named(op, start):
            try:
                trees[id(declaration)] = self._tree(declaration, parts, start, label)
            except FormError as error:
                errors.append(error)
        if not trees:
            raise errors[0]
        return trees

    def whole(self, part: Part) -> Tree:
        """The tree of a form that stands alone, which has the root sort if it can."""
        self._refuse_number(part)
        for sort in self._sorts(part):
            return part.trees[id(self.signature.declaration(sort, part.op))]
        raise FormError(f"`{part.op}` cannot stand alone", "put it under its host", part.start)

    def is_set(self, part: Part) -> bool:
        """Whether, in genx's notation, it has type e and so takes no binder."""
        sorts = self._sorts(part) if self.logic.has_genx_notation else []
        return bool(sorts) and all(TYPES.get(sort) == E for sort in sorts)

    def _named(self, op: str, start: int | None) -> list[Declaration]:
        if op not in self.declarations:
            raise self.unknown_operator(op, start)
        return self.declarations[op]

    def unknown_operator(self, op: str, start: int | None) -> FormError:
        if others := _shipped_with(op):
            cause = f"{self.logic.name} has no operator `{op}`"
            return FormError(cause, f"{option('logic', others[0])} has it", start)
        names = [*self.declarations, *sorted(self.signature.inflections)]
        remedy = suggestion(op, names, f"the operators are {', '.join(names)}")
        return FormError(f"unknown operator {op!r}", remedy, start)

    def _sorts(self, part: Part) -> list[str]:
        declaration = self.signature.declaration
        return [s for s in self.signature.sorts if id(declaration(s, part.op)) in part.trees]

    def _tree(
        self, declaration: Declaration, parts: Sequence[Part], start: int | None, label: Label
    ) -> Tree:
        op, arity = declaration.name, arity_of(declaration)
        if len(label) != label_length(declaration):
            raise _wrong_labels(declaration, label, start)
        name = f"the relation {shown(label[0])}" if op == "rel" and label else f"`{op}`"
        if len(parts) < 2 if arity is None else len(parts) != arity:
            wanted = "2 or more" if arity is None else arity
            raise FormError(f"{name} has {len(parts)} arguments", f"it takes {wanted}", start)
        sorts = child_sorts(declaration, len(parts))
        children = [
            self._child(*each, declaration, name) for each in zip(parts, sorts, strict=True)
        ]
        return Tree(op, tuple(children), self._label(declaration, label, start))

    def _child(self, part: Part, sort: str, parent: Declaration, name: str) -> Tree:
        if part.op in self.signature.inflections:
            if TYPES.get(sort) == E:
                raise self._sort_error(name, sort, ["p"], part.start)
            if not (isinstance(parent, Variadic) and parent.name == "and"):
                self._refuse_number(part)
            return Tree(part.op)
        declaration = self.signature.declaration(sort, part.op, parent)
        if declaration is None or id(declaration) not in part.trees:
            raise self._sort_error(name, sort, self._sorts(part), part.start)
        tree = part.trees[id(declaration)]
        if not has_shape(declaration, len(tree.label), len(tree.children), parent):
            cause = f"sort error: {name} cannot have a child of its own name"
            raise FormError(cause, "put another operator between them", part.start)
        return tree

    def _sort_error(self, name: str, wanted: str, found: list[str], start: int | None) -> FormError:
        types = [TYPES.get(sort) for sort in (wanted, *found[:1])]
        if self.logic.has_genx_notation and set(types) == {P, E}:
            expected, got = TYPES[wanted], TYPES[found[0]]
            cause = f"type error: {name} expected {_DESCRIPTIONS[expected]}"
            return FormError(f"{cause}, and got {_DESCRIPTIONS[got]}", _REMEDIES[expected], start)
        got = f"sort {' or '.join(found)}" if found else "a mark"
        makers = [op for op in self.declarations if self._makes(op, wanted)]
        remedy = f"the operators of sort {wanted} are {', '.join(makers)}" if makers else None
        return FormError(f"sort error: {name} expected sort {wanted}, and got {got}", remedy, start)

    def _makes(self, op: str, sort: str) -> bool:
        return not isinstance(self.signature.declaration(sort, op), Mark | None)

    def _refuse_number(self, part: Part) -> None:
        if part.op in self.signature.inflections:
            remedy = f"write it as a conjunct, as in object & {part.op}"
            raise FormError(f"{part.op} may stand only directly under `and`", remedy, part.start)

    def _label(self, declaration: Declaration, written: Label, start: int | None) -> Label:
        label: list[int | str] = []
        for parameter, part in split_label(parameters_of(declaration), written):
            if parameter.kind != "integer":
                names = tuple(_checked_name(name, start) for name in part)
                label += self._words.resolved(parameter, names)
            elif self.logic.has_genx_notation and (declaration.name, parameter.low) == ("card", 1):
                label.append(_cardinality(part[0], start))
            elif _INTEGER.fullmatch(part[0]):
                label.append(int(part[0]))
            else:
                cause = f"{part[0][:40]!r} is not an integer"
                raise FormError(cause, f"`{declaration.name}` takes one in digits", start)
        return tuple(label)


def _wrong_labels(declaration: Declaration, label: Label, start: int | None) -> FormError:
    kinds = ", ".join(each.kind for each in parameters_of(declaration))
    remedy = f"write {declaration.name}[{kinds}]" if kinds else "it takes none"
    return FormError(f"`{declaration.name}` has {len(label)} labels", remedy, start)


def _checked_name(name: str, start: int | None) -> str:
    if not is_text(name):
        raise FormError(f"{shown(name)} is not valid Unicode", "correct its escapes", start)
    return normal(name)


def _cardinality(digits: str, start: int | None) -> int:
    if not (_INTEGER.fullmatch(digits) and int(digits) > 0):
        cause = f"{digits[:40]!r} is not a cardinality"
        raise FormError(cause, "write a whole number from 1", start)
    return int(digits)


def _shipped_with(op: str) -> list[str]:
    """The shipped logics whose own files declare this name."""
    statement = re.compile(rf"^(op|mark) {re.escape(op)}[\[( ]", re.MULTILINE)
    files = shipped_logics().items()
    return sorted(name for name, path in files if statement.search(path.read_text("utf-8")))
