"""Which declaration each node of a tree has, and the canonical form that follows from it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from refasp.core.logic.forms import NUMBER, Form, Label, Node, Tree, made
from refasp.core.logic.syntax import Declaration, Logic, Mark, Operator, Parameter, Variadic
from refasp.support.errors import InputError
from refasp.support.wording import option

# A node, with its sort and its declaration.
Visit: TypeAlias = tuple[Node, str, Declaration]

_REMEMBERED = 2**14


class Signature:
    """The declarations of a logic, by sort and name. `signature_of` keeps one for each logic."""

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        # The root comes first: a tree that has several sorts is read as a description.
        self.sorts = tuple(dict.fromkeys([logic.root, *logic.sorts]))
        self._operators: dict[tuple[str, str], Declaration] = {}
        self._marks: dict[tuple[str, str], Mark] = {}
        self.named: dict[str, list[Declaration]] = {}
        for each in logic.declarations:
            self.named.setdefault(each.name, []).append(each)
            if isinstance(each, Mark):
                self._marks[each.host, each.name] = each
            else:
                self._operators |= {(sort, each.name): each for sort in each.sorts}
        # A mark has the sort of its host's children, so that a stray one can be read and blamed.
        for mark in self._marks.values():
            for host in self.hosts(mark):
                self._operators.setdefault((host.child_sort, mark.name), mark)
        self.inflections = NUMBER.difference(self.named) if logic.has_genx_notation else frozenset()
        # The forms of a list share most of their subforms.
        self._has_sort = lru_cache(_REMEMBERED)(self._find_has_sort)
        self._walk = lru_cache(_REMEMBERED)(self._find_walk)
        self._canonical = lru_cache(_REMEMBERED)(self._find_canonical)

    def declaration(
        self, sort: str, name: str, parent: Declaration | None = None
    ) -> Declaration | None:
        mark = self.mark(parent.name, name, sort) if isinstance(parent, Variadic) else None
        return mark or self._operators.get((sort, name))

    def mark(self, host: str, name: str, sort: str) -> Mark | None:
        """The mark of this name that may stand among the host's children of this sort."""
        found = self._marks.get((host, name))
        return found if found and found.arity == self.logic.arities[sort] else None

    def make(self, op: str, children: Sequence[Form] = (), label: Label = ()) -> Form:
        """A canonical node, by the first declaration of its name. Sorts are not checked."""
        return made(self.named[op][0], children, label)

    def joined(self, op: str, children: Sequence[Form]) -> Form:
        """A variadic operator over one or more forms."""
        return children[0] if len(children) == 1 else self.make(op, children)

    def hosts(self, mark: Mark) -> list[Variadic]:
        variadics = (each for each in self.logic.declarations if isinstance(each, Variadic))
        return [each for each in variadics if (each.name, each.arity) == (mark.host, mark.arity)]

    def sort_of(self, node: Node) -> str:
        """The first sort that the tree has."""
        for sort in self.sorts:
            if self.has_sort(node, sort):
                return sort
        raise not_of(self.logic)

    def has_sort(self, node: Node, sort: str, parent: Declaration | None = None) -> bool:
        return self._has_sort(node, sort, _if_variadic(parent))

    def walk(
        self, node: Node, sort: str | None = None, parent: Declaration | None = None
    ) -> tuple[Visit, ...]:
        """Each node but sg and plu, in preorder."""
        return self._walk(node, sort or self.sort_of(node), _if_variadic(parent))

    def canonical(
        self, node: Node, sort: str | None = None, parent: Declaration | None = None
    ) -> Form:
        """Flatten, drop sg and plu, and flatten again. Complexity is by this logic's costs."""
        return self._canonical(node, sort or self.sort_of(node), _if_variadic(parent))

    def _find_has_sort(self, node: Node, sort: str, parent: Variadic | None) -> bool:
        if node.op in self.inflections:
            return parent is not None
        declaration = self.declaration(sort, node.op, parent)
        if declaration is None or not has_shape(
            declaration, len(node.label), len(node.children), parent
        ):
            return False
        return all(
            self.has_sort(*each, declaration) for each in children_with_sorts(node, declaration)
        )

    def _find_walk(self, node: Node, sort: str, parent: Variadic | None) -> tuple[Visit, ...]:
        declaration = self.declaration(sort, node.op, parent)
        if declaration is None:
            return ()
        visits = [(node, sort, declaration)]
        for each in children_with_sorts(node, declaration):
            visits += self.walk(*each, declaration)
        return tuple(visits)

    def _find_canonical(self, node: Node, sort: str, parent: Variadic | None) -> Form:
        declaration = self.declaration(sort, node.op, parent)
        if declaration is None:
            raise not_of(self.logic)
        written = self._operands(node) if isinstance(declaration, Variadic) else node.children
        sorts = child_sorts(declaration, len(written))
        children = [self.canonical(*each, declaration) for each in zip(written, sorts, strict=True)]
        if isinstance(declaration, Variadic) and len(children) < 2:
            return children[0] if children else self.canonical(Tree("object"), sort)
        return made(declaration, children, node.label)

    def _operands(self, node: Node) -> list[Node]:
        operands: list[Node] = []
        for child in node.children:
            if child.op == node.op:
                operands += self._operands(child)
            elif child.op not in self.inflections:
                operands.append(child)
        return operands


@lru_cache(32)
def signature_of(logic: Logic) -> Signature:
    return Signature(logic)


def _if_variadic(parent: Declaration | None) -> Variadic | None:
    """No other parent bears on how a node is read."""
    return parent if isinstance(parent, Variadic) else None


def not_of(logic: Logic) -> InputError:
    return InputError(f"this is not a form of {logic.name}", f"name its own with {option('logic')}")


def child_sorts(declaration: Declaration, children: int) -> Sequence[str]:
    if isinstance(declaration, Operator):
        return [argument.sort for argument in declaration.arguments]
    return [declaration.child_sort] * children if isinstance(declaration, Variadic) else ()


def children_with_sorts(node: Node, declaration: Declaration) -> Iterator[tuple[Any, str]]:
    """Each child, with its sort."""
    return zip(node.children, child_sorts(declaration, len(node.children)), strict=True)


def has_shape(
    declaration: Declaration, labels: int, children: int, parent: Declaration | None
) -> bool:
    """Whether a node with so many labels and children is well formed, and may stand here."""
    if isinstance(parent, Variadic) and parent.name == declaration.name:
        # It can be flattened into its parent only if it does the same to the same sort.
        if not isinstance(declaration, Variadic):
            return False
        if (declaration.operation, declaration.child_sort) != (parent.operation, parent.child_sort):
            return False
    if isinstance(declaration, Variadic):
        return children >= 2 and not labels
    return children == arity_of(declaration) and labels == label_length(declaration)


def parameters_of(declaration: Declaration) -> tuple[Parameter, ...]:
    return () if isinstance(declaration, Variadic) else declaration.parameters


def arity_of(declaration: Declaration) -> int | None:
    """The number of children, where None is two or more."""
    if isinstance(declaration, Variadic):
        return None
    return len(declaration.arguments) if isinstance(declaration, Operator) else 0


def label_length(declaration: Declaration) -> int:
    return sum(map(label_width, parameters_of(declaration)))


def label_width(parameter: Parameter) -> int:
    return 2 if parameter.kind in ("property", "category") else 1


def split_label(parameters: Sequence[Parameter], label: Label) -> Iterator[tuple[Parameter, Label]]:
    """Each parameter with its own part of the label."""
    start = 0
    for parameter in parameters:
        yield parameter, label[start : start + label_width(parameter)]
        start += label_width(parameter)
