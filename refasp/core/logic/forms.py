"""Logical forms: as they were written (Tree), and in canonical form (Form).

`made` builds a node of any logic from its declaration. The models of what people say know
genx alone, so `Form(op, children)`, `canonical` and the tables here are shorthand for genx.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import EQUAL as EQUAL
from refasp.core.logic.syntax import Declaration, Logic, Mark, Variadic
from refasp.support import notebook

# The values of a node's parameters: (attribute, value) for `is`, say, or (n,) for `card`.
Label: TypeAlias = tuple[Any, ...]

P = "⟨e,t⟩"
E = "e"


class Signature(NamedTuple):
    type: str
    argument: str | None
    arity: int | None  # None is two or more


# Children of equal complexity sort in the order of this table, and other names after them.
SIGNATURES = {
    "card": Signature(P, None, 0),
    "is": Signature(P, None, 0),
    "object": Signature(P, None, 0),
    "sg": Signature(P, None, 0),
    "plu": Signature(P, None, 0),
    "not": Signature(P, P, 1),
    "rel": Signature(P, E, 1),
    "and": Signature(P, P, None),
    "or": Signature(P, P, None),
    "the": Signature(E, P, 1),
    "every": Signature(E, P, 1),
    "a": Signature(E, P, 1),
    "union": Signature(E, E, None),
    "minus": Signature(E, E, 2),
}
DETERMINERS = frozenset({"the", "every", "a"})
UNORDERED = frozenset({"and", "or", "union"})
NUMBER = frozenset({"sg", "plu"})

_RANKS = {op: rank for rank, op in enumerate(SIGNATURES)}
_MARK_RANK = _RANKS["card"]


class Tree(NamedTuple):
    """A well-typed form as written: in any order, nested, and perhaps with sg and plu."""

    op: str
    children: tuple[Tree, ...] = ()
    label: Label = ()


class _Fields(NamedTuple):
    complexity: int
    rank: int
    op: str
    label: Label
    children: tuple[Form, ...]


class Form(_Fields):
    """A logical form in canonical form: immutable, hashable and totally ordered.

    Two forms are equal exactly when they differ at most in the order and nesting of
    unordered operators, such as `and`. Forms sort by complexity first.
    Get one from `parse_form` or `enumerate_forms`. It prints in its own logic's notation, and has a
    `complexity`, `op`, `label`, `children` and `tree`.
    """

    # Being a tuple makes hashing and comparing run in C, which enumeration depends on.
    __slots__ = ()

    def __new__(cls, op: str, children: Sequence[Form] = (), label: Label = ()) -> Form:
        if op in UNORDERED:
            flat: list[Form] = []
            for child in children:
                flat += child.children if child.op == op else (child,)
            children = sorted(flat)
        complexity = 1
        for child in children:
            complexity += child.complexity
        return tuple.__new__(cls, (complexity, _RANKS[op], op, label, tuple(children)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, tuple(self)

    def __repr__(self) -> str:
        return f"Form({self.tree!r})"

    @property
    def tree(self) -> list[Any]:
        """The form as nested lists, such as `["the", ["is", "color", "red"]]`."""
        return as_lists(plain(self))


class FormInLogic(Form):
    """A form that knows its `logic`, and perhaps its `domain`. It equals the plain form.

    `str` gives it in that logic's text notation, and a notebook shows it in LaTeX.
    """

    logic: Logic
    domain: Domain | None

    def __reduce__(self) -> tuple[Any, ...]:
        return in_logic, (_restored(*self), self.logic, self.domain)

    def __str__(self) -> str:
        return notebook.rendered("text/plain", self) or repr(self)

    def _repr_latex_(self) -> str | None:
        return notebook.rendered("text/latex", self)

    @property
    def children(self) -> tuple[Form, ...]:
        return tuple(in_logic(child, self.logic, self.domain) for child in super().children)


def in_logic(form: Form, logic: Logic, domain: Domain | None = None) -> FormInLogic:
    """The form as the API gives it out, so that it prints in its own notation."""
    known = tuple.__new__(FormInLogic, form)
    known.logic, known.domain = logic, domain
    return known


Node: TypeAlias = Tree | Form
_Node = TypeVar("_Node", bound=Node)


def plain(node: _Node) -> _Node:
    """The node without a logic that it may know. Its children are then quicker to reach."""
    return cast(_Node, tuple.__new__(Form, node)) if isinstance(node, FormInLogic) else node


OBJECT = Form("object")


def made(declaration: Declaration, children: Sequence[Form] = (), label: Label = ()) -> Form:
    """A canonical node of any logic. A mark stands before the other children."""
    name, cost = declaration.name, declaration.cost
    rank = _RANKS.get(name) or len(_RANKS)
    if isinstance(declaration, Mark):
        rank = _MARK_RANK
    elif isinstance(declaration, Variadic):
        children = _in_order(name, children)
        if declaration.is_cost_each:
            cost *= len(children) - 1
    elif declaration.is_commutative:
        children = sorted(children)
    for child in children:
        cost += child.complexity
    return tuple.__new__(Form, (cost, rank, name, label, tuple(children)))


def _in_order(op: str, children: Sequence[Form]) -> list[Form]:
    flat: list[Form] = []
    for child in children:
        flat += child.children if child.op == op else (child,)
    flat.sort()
    for child in flat[1:]:
        if child.rank == _MARK_RANK:
            return sorted(flat, key=lambda each: each.rank != _MARK_RANK)
    return flat


def _restored(*fields: Any) -> Form:
    return tuple.__new__(Form, fields)


def type_of(node: Node) -> str:
    return SIGNATURES[node.op].type


def as_lists(node: Node) -> list[Any]:
    return [node.op, *node.label, *map(as_lists, node.children)]


def subforms(node: Node) -> Iterator[Node]:
    """The node and everything below it, in preorder."""
    yield node
    for child in node.children:
        yield from subforms(child)


def joined(op: str, children: Sequence[Form]) -> Form:
    """`and`, `or` or `union` over one or more forms."""
    return children[0] if len(children) == 1 else Form(op, children)


def canonical(node: Node) -> Form:
    """Flatten, drop sg and plu, and flatten again."""
    if isinstance(node, Form):
        return node
    if node.op != "and":
        return Form(node.op, [canonical(child) for child in node.children], node.label)
    kept = [canonical(child) for child in _conjuncts(node) if child.op not in NUMBER]
    return joined("and", kept) if kept else OBJECT


def _conjuncts(tree: Tree) -> Iterable[Tree]:
    for child in tree.children:
        yield from _conjuncts(child) if child.op == "and" else (child,)
