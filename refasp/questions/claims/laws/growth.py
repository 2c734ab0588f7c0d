"""Forms over letters instead of a domain's words, simplest first."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.signature import signature_of
from refasp.core.logic.syntax import Logic, Mark, Operator, Variadic

Labels: TypeAlias = Callable[[Operator | Mark], Iterable[Label]]
# What a node means, given what its children do.
Composition: TypeAlias = Callable[[Any, Label, Sequence[Any]], Hashable]


class Grown(NamedTuple):
    form: Form
    sort: str
    meaning: Any = None


class FormGrower:
    """With a `composition`, one form is kept for each meaning, and no form has a mark.

    Each level must be read to its end before the next.
    """

    def __init__(self, logic: Logic, labels: Labels, composition: Composition | None) -> None:
        self._logic = logic
        self._composition = composition
        unlabelled = Variadic if composition is None else Variadic | Mark
        labelled = (each for each in logic.declarations if not isinstance(each, unlabelled))
        self._labels = {each: list(labels(each)) for each in labelled}  # type: ignore[arg-type]
        self._levels: dict[tuple[str, int], list[Grown]] = defaultdict(list)
        self._heads: dict[tuple[str, Hashable], set[str | None]] = defaultdict(set)

    def level(self, complexity: int) -> Iterator[Grown | None]:
        """The new forms of a complexity, with None for each node that gave nothing new."""
        for declaration in self._logic.declarations:
            if isinstance(declaration, Operator):
                for children in self._children(declaration, complexity - declaration.cost):
                    for label in self._labels[declaration]:
                        yield from self._kept(declaration, label, children, complexity)
            elif isinstance(declaration, Variadic):
                for pair in self._pairs(declaration, complexity):
                    yield from self._kept(declaration, (), pair, complexity)

    def _children(self, operator: Operator, total: int) -> Iterator[tuple[Grown, ...]]:
        sorts = [argument.sort for argument in operator.arguments]
        for sizes in product(range(1, total + 1), repeat=len(sorts)):
            if sum(sizes) == total:
                yield from product(*(self._levels[x] for x in zip(sorts, sizes, strict=True)))

    def _pairs(self, variadic: Variadic, complexity: int) -> Iterator[tuple[Grown, Grown]]:
        """Two children, or a node of the same operator and one more child for it."""
        for size in range(1, complexity):
            lasts = self._members(variadic, size)
            rest = complexity - size - variadic.cost
            if rest >= size:
                yield from product(self._members(variadic, rest), lasts)
            rest += 0 if variadic.is_cost_each else variadic.cost
            nodes = (x for x in self._levels[variadic.sorts[0], rest] if x.form.op == variadic.name)
            yield from product(nodes, lasts)

    def _members(self, variadic: Variadic, size: int) -> list[Grown]:
        sort, hosts = variadic.child_sort, signature_of(self._logic).hosts
        members = [each for each in self._levels[sort, size] if each.form.op != variadic.name]
        for mark, labels in self._labels.items():
            if isinstance(mark, Mark) and mark.cost == size and variadic in hosts(mark):
                members += (Grown(made(mark, (), label), sort) for label in labels)
        return members

    def _kept(
        self, node: Operator | Variadic, label: Label, children: Sequence[Grown], complexity: int
    ) -> Iterator[Grown | None]:
        """A variadic node is kept beside another of its meaning, as it is cheaper to add to."""
        forms = [child.form for child in children]
        if self._composition:
            meaning = self._composition(node, label, [child.meaning for child in children])
        else:
            meaning = made(node, forms, label)
        head = node.name if isinstance(node, Variadic) else None
        for sort in node.sorts:
            heads = self._heads[sort, meaning]
            if heads and (head is None or head in heads):
                yield None
                continue
            heads.add(head)
            self._levels[sort, complexity].append(Grown(made(node, forms, label), sort, meaning))
            yield self._levels[sort, complexity][-1]
