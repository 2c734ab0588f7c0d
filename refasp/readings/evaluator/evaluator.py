"""The value and felicity of a form in a domain, straight from its logic's declarations."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias, assert_never

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form, Label, Node
from refasp.core.logic.signature import Signature, child_sorts, has_shape, not_of
from refasp.core.logic.syntax import (
    Declaration,
    Logic,
    Mark,
    Operator,
    Variadic,
)
from refasp.readings.evaluator.meanings import Interpretation
from refasp.readings.evaluator.meanings import Value as Value
from refasp.readings.evaluator.structure import Structure
from refasp.readings.evaluator.tarski import Clauses

# The sort and name of a node's parent, if that is variadic.
_Host: TypeAlias = tuple[str, str] | None

_REMEMBERED = 2**16


class Fault(NamedTuple):
    """A breach of felicity at the subform `form`.

    If a mark is to blame, `form` is the node above it. The `declaration` and the `label` are
    those of the operator or mark to blame, and `operands` the values that its condition saw.
    """

    kind: Literal["condition", "stray mark", "several marks"]
    form: Any
    declaration: Declaration
    label: Label
    operands: tuple[Value, ...] = ()


class Meaning(NamedTuple):
    """`faults` are outermost first."""

    declaration: Declaration
    value: Value
    faults: tuple[Fault, ...]


class _Site(NamedTuple):
    """What a node is, where it stands: its declaration, and where its children stand in turn."""

    declaration: Declaration
    child_sorts: Sequence[str]
    as_host: _Host


class Evaluator:
    """Evaluates forms in one domain, and remembers the subforms that it has seen.

    A `sort` says where a subform stands. Without one, it has the first sort that fits.
    """

    def __init__(self, domain: Domain, logic: Logic) -> None:
        self.domain = domain
        self.logic = logic
        self.signature = Signature(logic)
        self.structure = Structure(domain)
        self._clauses = Clauses(self.structure)
        self._interpretations: dict[int, Interpretation] = {}
        self._site = lru_cache(_REMEMBERED)(self._find_site)
        self._meaning = lru_cache(_REMEMBERED)(self._find_meaning)

    def refers(self, form: Form) -> bool:
        meaning = self._meaning(form, self.logic.root, None)
        return meaning is not None and self.fits(meaning.value) and not _faults(form, meaning)

    def fits(self, value: Value) -> bool:
        """Whether a value includes the target and no distractor."""
        target = self.domain.target
        return value == target or (target <= value and value - target <= self.domain.unlabelled)

    def value(self, node: Node, sort: str | None = None) -> Value:
        if node.op in self.signature.inflections:
            return self.structure.points(1)
        return self.meaning(node, sort).value

    def faults(self, form: Form, sort: str | None = None) -> tuple[Fault, ...]:
        """Every breach of felicity, outermost first."""
        return _faults(form, self.meaning(form, sort))

    def meaning(self, node: Node, sort: str | None = None) -> Meaning:
        for each in [sort] if sort else self.signature.sorts:
            if self.signature.declaration(each, node.op) and (
                meaning := self._meaning(node, each, None)
            ):
                return meaning
        raise not_of(self.logic)

    def apply(self, declaration: Declaration, label: Label, operands: Sequence[Value]) -> Value:
        """The value of a node, given those of its children."""
        if isinstance(declaration, Operator):
            return self._interpretation(declaration).value(label, tuple(operands))
        if isinstance(declaration, Mark):  # it adds nothing to its host's value
            return self.apply(self.signature.hosts(declaration)[0], (), ())
        match declaration.operation:
            case "intersection":
                first, *others = operands or [self.structure.points(declaration.arity)]
                return first.intersection(*others)
            case "union":
                return frozenset().union(*operands)
        assert_never(declaration.operation)

    def permits(
        self, declaration: Operator | Mark, label: Label, operands: Sequence[Value]
    ) -> bool:
        """Whether the condition holds of these children, or for a mark of its host's value."""
        return self._interpretation(declaration).holds(label, tuple(operands))

    def failing_scenes(
        self, declaration: Operator | Mark, label: Label, operands: Sequence[Value]
    ) -> list[str]:
        """The scenes in which the condition does not hold."""
        return self._interpretation(declaration).failing_scenes(label, tuple(operands))

    def _interpretation(self, declaration: Operator | Mark) -> Interpretation:
        known = self._interpretations
        if id(declaration) not in known:
            known[id(declaration)] = Interpretation(declaration, self.structure, self._clauses)
        return known[id(declaration)]

    def _find_site(
        self, op: str, label: Label, children: int, sort: str, host: _Host
    ) -> _Site | None:
        parent = self.signature.declaration(*host) if host else None
        declaration = self.signature.declaration(sort, op, parent)
        if declaration is None or not has_shape(declaration, len(label), children, parent):
            return None
        as_host = (sort, op) if isinstance(declaration, Variadic) else None
        return _Site(declaration, child_sorts(declaration, children), as_host)

    def _find_meaning(self, node: Node, sort: str, host: _Host) -> Meaning | None:
        """None if the tree does not have this sort."""
        site = self._site(node.op, node.label, len(node.children), sort, host)
        if site is None:
            return None
        declaration, sorts, as_host = site
        operands, marks = [], []
        faults: tuple[Fault, ...] = ()
        children: Sequence[Node] = node.children
        for index, child in enumerate(children):
            if child.op in self.signature.inflections:
                continue
            meaning = self._meaning(child, sorts[index], as_host)
            if meaning is None:
                return None
            faults += meaning.faults
            if isinstance(meaning.declaration, Mark):
                marks.append((meaning.declaration, child.label))
                if _hosts(declaration, meaning.declaration):
                    continue
            operands.append(meaning.value)
        value = self.apply(declaration, node.label, operands)
        if isinstance(declaration, Operator) and not self.permits(
            declaration, node.label, operands
        ):
            faults = (Fault("condition", node, declaration, node.label, tuple(operands)), *faults)
        if marks:
            faults = (*self._mark_faults(node, declaration, marks, value), *faults)
        return Meaning(declaration, value, faults)

    def _mark_faults(
        self, node: Node, declaration: Declaration, marks: list[tuple[Mark, Label]], value: Value
    ) -> list[Fault]:
        for mark, label in marks:
            if not _hosts(declaration, mark):
                return [Fault("stray mark", node, mark, label)]
        (mark, label), *others = marks
        if others:
            return [Fault("several marks", node, mark, label)]
        if not self.permits(mark, label, [value]):
            return [Fault("condition", node, mark, label, (value,))]
        return []


def _hosts(parent: Declaration, mark: Mark) -> bool:
    return isinstance(parent, Variadic) and (parent.name, parent.arity) == (mark.host, mark.arity)


def _faults(form: Form, meaning: Meaning) -> tuple[Fault, ...]:
    if isinstance(meaning.declaration, Mark):
        return (Fault("stray mark", form, meaning.declaration, form.label),)
    return meaning.faults
