"""What every printer provides: the text around a node's children, and where each child stands.

That is all it takes to print one form, and it lets the forest print millions by joining the
strings of shared subforms.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from refasp.core.logic.forms import Label, Node, plain
from refasp.core.logic.signature import arity_of as arity_of
from refasp.core.logic.signature import label_length, not_of, signature_of
from refasp.core.logic.signature import parameters_of as parameters_of
from refasp.core.logic.syntax import (
    Comprehension,
    Declaration,
    Logic,
    Mark,
    Operator,
    Templates,
    Truth,
    Variadic,
)
from refasp.support.errors import InputError


class Context(IntEnum):
    """What stands beside a node, from the least to the most in need of parentheses."""

    ENCLOSED = 0
    OPERAND = 1
    BEFORE_POSTFIX = 2


class Position(NamedTuple):
    """As much of a node's surroundings as its text can depend on.

    `binders` counts the variables bound further out, and a node that `is_abstracted` begins by
    binding another. `host` is the parent's name, where that is needed to tell which mark is meant.
    """

    sort: str
    binders: int = 0
    context: Context = Context.ENCLOSED
    is_abstracted: bool = False
    host: str | None = None


class Layout(NamedTuple):
    """The `pieces` of text around the gaps, and the `order` of the arguments that fill them.

    `below` has a position for each argument. For unordered children, `pieces` is what stands
    before, between and after them, `order` is empty and `below` has the one position of all.
    """

    pieces: tuple[str, ...]
    order: tuple[int, ...]
    below: tuple[Position, ...]


class Printer(ABC):
    """`root` is the position of a whole description.

    A printer `is_linear` if each layout has one gap for each argument, and each commutative
    operator is laid out as unordered. Otherwise only `show` prints rightly.
    """

    is_linear = True

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.signature = signature_of(logic)
        self.layout = cache(self._layout)
        marks = [each for each in logic.declarations if isinstance(each, Mark)]
        self._hosts = {each.host for each in marks if len(self.signature.named[each.name]) > 1}

    @property
    def root(self) -> Position:
        return self.alone(self.logic.root)

    def alone(self, sort: str) -> Position:
        """The position of a form that stands by itself."""
        return Position(sort)

    def show(self, node: Node) -> str:
        for sort in self.signature.sorts:
            if self.signature.declaration(sort, node.op) or node.op in self.signature.inflections:
                with suppress(_WrongSortError):
                    return self.show_at(plain(node), self.alone(sort))
        raise not_of(self.logic)

    def show_at(self, node: Node, position: Position) -> str:
        pieces, order, below = self.layout(node.op, node.label, position)
        if len(pieces) != len(order) + 1:
            before, between, after = pieces
            parts = [self.show_at(child, below[0]) for child in node.children]
            return before + between.join(parts) + after
        if len(node.children) != len(below):
            raise _WrongSortError(not_of(self.logic).cause)
        text = pieces[0]
        for gap, argument in enumerate(order, 1):
            text += self.show_at(node.children[argument], below[argument]) + pieces[gap]
        return text

    def declaration(self, op: str, position: Position) -> Declaration | None:
        if op in self.signature.inflections:
            return _inflection(op, position.sort)
        mark = self.signature.mark(position.host, op, position.sort) if position.host else None
        return mark or self.signature.declaration(position.sort, op)

    def declarations(self) -> Iterator[tuple[str, Declaration]]:
        """Each declaration, sg and plu among them, with each sort at which it can stand."""
        for each in self.logic.declarations:
            hosts = self.signature.hosts(each) if isinstance(each, Mark) else []
            sorts = [host.child_sort for host in hosts] if isinstance(each, Mark) else each.sorts
            yield from ((sort, each) for sort in dict.fromkeys(sorts))
        yield from (("p", _inflection(op, "p")) for op in sorted(self.signature.inflections))

    def _layout(self, op: str, label: Label, position: Position) -> Layout:
        declaration = self.declaration(op, position)
        if declaration is None or len(label) != label_length(declaration):
            raise _WrongSortError(not_of(self.logic).cause)
        layout = self._lay_out(declaration, label, position)
        if is_unordered(declaration) and layout.order == (0, 1):
            return Layout(layout.pieces, (), layout.below[:1])
        return layout

    @abstractmethod
    def _lay_out(self, declaration: Declaration, label: Label, position: Position) -> Layout:
        """The layout of a node, where a variadic one is taken to have two children."""

    def _places(self, declaration: Declaration) -> tuple[Position, ...]:
        """A position for each argument, with no more in it than finds a child's declaration."""
        if isinstance(declaration, Variadic):
            host = declaration.name if declaration.name in self._hosts else None
            return (Position(declaration.child_sort, host=host),) * 2
        if isinstance(declaration, Mark):
            return ()
        return tuple(Position(argument.sort) for argument in declaration.arguments)


class _WrongSortError(InputError):
    """The logic has no such node at this position."""


def listed(before: str, between: str, after: str, below: tuple[Position, ...]) -> Layout:
    """The layout that has the arguments in their order, with the same text between each two."""
    if not below:
        return Layout((before + after,), (), ())
    return Layout((before, *[between] * (len(below) - 1), after), tuple(range(len(below))), below)


def _inflection(op: str, sort: str) -> Operator:
    """sg and plu are printed as if they were operators."""
    value = Comprehension(("x",), Truth(True))
    return Operator(op, (sort,), (), (), value, Truth(True), 0, False, Templates())


def is_unordered(declaration: Declaration) -> bool:
    if isinstance(declaration, Operator):
        return declaration.is_commutative
    return isinstance(declaration, Variadic)
