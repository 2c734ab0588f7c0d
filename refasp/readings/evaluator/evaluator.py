"""The value and felicity of a form in a domain, straight from its logic's declarations."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias, assert_never

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, Label, Node
from refasp.core.logic.signature import Signature, child_sorts, has_shape, not_of, split_label
from refasp.core.logic.syntax import (
    CONVERSE,
    NUMERAL,
    Declaration,
    Logic,
    Mark,
    Operator,
    Parameter,
    Variadic,
)
from refasp.readings.evaluator.tarski import Assignment, Relation, Structure, exact

Value: TypeAlias = frozenset[str]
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

    def __init__(self, domain: Domain, logic: Logic = GENX) -> None:
        self.domain = domain
        self.logic = logic
        self.signature = Signature(logic)
        self.structure = Structure(domain)
        self._everything = frozenset(domain.objects)
        self._clauses: dict[int, _Clause] = {}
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
            return self._everything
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
            return self._clause(declaration).value(label, tuple(operands))
        if isinstance(declaration, Mark):  # it adds nothing to its host's value
            return self.apply(self.signature.hosts(declaration)[0], (), ())
        match declaration.operation:
            case "intersection":
                return frozenset.intersection(*operands) if operands else self._everything
            case "union":
                return frozenset().union(*operands)
        assert_never(declaration.operation)

    def permits(
        self, declaration: Operator | Mark, label: Label, operands: Sequence[Value]
    ) -> bool:
        """Whether the condition holds of these children, or for a mark of its host's value."""
        return self._clause(declaration).holds(label, tuple(operands))

    def _clause(self, declaration: Operator | Mark) -> "_Clause":
        if id(declaration) not in self._clauses:
            self._clauses[id(declaration)] = _Clause(declaration, self.domain, self.structure)
        return self._clauses[id(declaration)]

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
                if as_host and meaning.declaration.host == node.op:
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
            if not (isinstance(declaration, Variadic) and mark.host == declaration.name):
                return [Fault("stray mark", node, mark, label)]
        (mark, label), *others = marks
        if others:
            return [Fault("several marks", node, mark, label)]
        if not self.permits(mark, label, [value]):
            return [Fault("condition", node, mark, label, (value,))]
        return []


def _faults(form: Form, meaning: Meaning) -> tuple[Fault, ...]:
    if isinstance(meaning.declaration, Mark):
        return (Fault("stray mark", form, meaning.declaration, form.label),)
    return meaning.faults


class _Clause:
    """One declaration's set and condition, as functions of a label and the children's values."""

    def __init__(self, declaration: Operator | Mark, domain: Domain, structure: Structure) -> None:
        self._declaration = declaration
        self._domain = domain
        self._structure = structure
        condition = structure.test(declaration.condition)
        self.holds = lru_cache(_REMEMBERED)(lambda *given: condition(self._assignment(*given)))
        if isinstance(declaration, Operator):
            members = structure.extension(declaration.value)
            self.value = lru_cache(_REMEMBERED)(lambda *given: members(self._assignment(*given)))
            self._arguments = [argument.name for argument in declaration.arguments]
        else:
            self._arguments = [declaration.argument]

    def _assignment(self, label: Label, operands: tuple[Value, ...]) -> Assignment:
        assignment: Assignment = dict(zip(self._arguments, operands, strict=True))
        for parameter, part in split_label(self._declaration.parameters, label):
            assignment[parameter.name] = self._denotation(parameter, part)
        return assignment

    def _denotation(self, parameter: Parameter, part: Label) -> Any:
        match parameter.kind:
            case "property" | "category":
                return self._domain.properties.get(part, frozenset())
            case "relation" if parameter.with_converse and part[0].startswith(CONVERSE):
                forward = self._structure.relation(part[0].removeprefix(CONVERSE))
                return Relation(forward.predecessors, forward.successors)
            case "relation":
                return self._structure.relation(part[0])
            case "measure":
                return self._structure.measure(part[0])
            case "level":
                return exact(part[0]) if re.fullmatch(NUMERAL, part[0]) else None
            case "object" | "integer":
                return part[0]
        assert_never(parameter.kind)
