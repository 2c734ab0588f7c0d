"""The kinds of node that a forest of some logic has. They decide flattening and felicity."""

from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from refasp.core.logic.syntax import Logic, Operator, Templates, Truth, Variadic

# A family of n variants needs up to 2^n kinds.
_MOST_VARIANTS = 4


class Role(Enum):
    """What a node holds, and so what its edges are. A *head* is UNORDERED or ORDERED."""

    # The forms headed by one variadic or commutative operator. An edge has no `op`, and leads
    # to a BAG; or it has the name and label of a mark, and leads to ITEMS.
    UNORDERED = auto()
    # The forms headed by other operators. An edge has the operator's name and label, and leads
    # to a SORT for each argument.
    ORDERED = auto()
    # All forms of a sort. An edge leads to a head that has this sort.
    SORT = auto()
    # Two or more children of an unordered operator. An edge leads to an ITEM and to the ITEMS
    # after it. There is one for each first item that is no larger than all the rest together.
    # With `cost N each`, the size is N more than theirs.
    BAG = auto()
    # One such child. An edge leads to a head of the children's sort, and of another name if the
    # operator is variadic.
    ITEM = auto()
    # One or more of them. An edge leads to an ITEM, or if the operator is variadic to a BAG.
    ITEMS = auto()


class Kind(NamedTuple):
    """`sorts` and `name` are those of the unordered operator, where there is one.

    The forms of an ORDERED kind have each of its sorts, so that a forest need not hold them once
    for each. Its name is empty, unless a variadic operator shares it and must not take them.
    """

    role: Role
    sorts: tuple[str, ...]
    name: str = ""


class Kinds:
    """A logic's kinds. A node holds the number of its own, which is an index into `listed`."""

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.variadic_names = {x.name for x in logic.declarations if isinstance(x, Variadic)}
        self.unordered: dict[Kind, Operator | Variadic] = {
            Kind(Role.UNORDERED, each.sorts, each.name): each
            for each in logic.declarations
            if isinstance(each, Variadic) or (isinstance(each, Operator) and each.is_commutative)
        }
        self.families = _families(logic)
        ordered = dict.fromkeys(
            self.ordered(variants) for family in self.families for variants in subsets(family)
        )
        # This is the order of listing: whole descriptions that are coordinations come last.
        last = [kind for kind in self.unordered if logic.root in kind.sorts]
        self.heads = [
            *(kind for kind in self.unordered if kind not in last),
            *sorted(ordered, key=lambda kind: len(kind.sorts)),
            *last,
        ]
        self.listed = [
            *self.heads,
            *(Kind(Role.SORT, (sort,)) for sort in logic.sorts),
            *(
                kind._replace(role=role)
                for role in (Role.BAG, Role.ITEM, Role.ITEMS)
                for kind in self.unordered
            ),
        ]
        self.number = {kind: number for number, kind in enumerate(self.listed)}

    def ordered(self, variants: tuple[Operator, ...]) -> Kind:
        """The kind of a form that just these declarations of one family allow."""
        name = variants[0].name
        sorts = tuple(x for x in self.logic.sorts if any(x in each.sorts for each in variants))
        return Kind(Role.ORDERED, sorts, name if name in self.variadic_names else "")

    def arity(self, kind: Kind) -> int:
        """The sorts of a kind have one arity, and the children of an unordered operator too."""
        return self.logic.arities[kind.sorts[0]]

    def operator(self, kind: Kind) -> Operator | Variadic:
        """The unordered operator that a kind belongs to."""
        return self.unordered[kind._replace(role=Role.UNORDERED)]

    def child_sort(self, kind: Kind) -> str:
        operator = self.operator(kind)
        return operator.child_sort if isinstance(operator, Variadic) else operator.arguments[0].sort

    def cost_of_each(self, kind: Kind) -> int:
        """What each item of a bag but the first adds to its size."""
        operator = self.operator(kind)
        return operator.cost if isinstance(operator, Variadic) and operator.is_cost_each else 0

    def included(self, kind: Kind) -> list[Kind]:
        """The kinds that an edge from a SORT, an ITEM or ITEMS may lead to."""
        if kind.role is Role.SORT:
            return [head for head in self.heads if kind.sorts[0] in head.sorts]
        if kind.role not in (Role.ITEM, Role.ITEMS):
            return []
        operator = self.operator(kind)
        if kind.role is Role.ITEMS:
            roles = [Role.BAG, Role.ITEM] if isinstance(operator, Variadic) else [Role.ITEM]
            return [kind._replace(role=role) for role in roles]
        heads = self.included(Kind(Role.SORT, (self.child_sort(kind),)))
        if isinstance(operator, Operator):
            return heads
        return [head for head in heads if head.name != operator.name]


@lru_cache(16)
def kinds_of(logic: Logic) -> Kinds:
    return Kinds(logic)


def subsets(family: tuple[Operator, ...]) -> list[tuple[Operator, ...]]:
    return [each for n in range(1, len(family) + 1) for each in combinations(family, n)]


def _families(logic: Logic) -> list[tuple[Operator, ...]]:
    """The ordered operators. Those that differ only in sorts and condition are variants."""
    groups: dict[Operator, list[Operator]] = {}
    for each in logic.declarations:
        if isinstance(each, Operator) and not each.is_commutative:
            common = replace(each, sorts=(), condition=Truth(True), templates=Templates())
            groups.setdefault(common, []).append(each)
    return [
        tuple(variants[start : start + _MOST_VARIANTS])
        for variants in groups.values()
        for start in range(0, len(variants), _MOST_VARIANTS)
    ]
