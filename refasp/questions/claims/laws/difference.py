"""A simplest form that two logics read differently, and a smallest scene in which they do.

A form is read differently only if one of its operators is. So those that are proved to mean the
same are set aside first, and only forms with one of the others are tried. Each place in a form has
a word of its own, since whatever a repeated word can stand for, two words can stand for too.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import permutations, product

from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label, Tree, subforms
from refasp.core.logic.likeness import condition_key, value_key
from refasp.core.logic.signature import (
    Signature,
    arity_of,
    child_sorts,
    children_with_sorts,
    label_width,
    parameters_of,
    signature_of,
    split_label,
)
from refasp.core.logic.syntax import (
    CONVERSE,
    EQUAL,
    Declaration,
    Logic,
    Mark,
    Operator,
    Parameter,
    Variadic,
)
from refasp.questions.claims.expansion import expanded
from refasp.questions.claims.laws.growth import FormGrower
from refasp.questions.claims.laws.schemas import (
    Law,
    Schema,
    WordSupply,
    integers,
    is_listed,
    levels,
    telling_numbers,
)
from refasp.questions.claims.statements import Conjecture, Inclusion, Side
from refasp.questions.claims.verdict import Verdict, decided

# With no bound, the search goes to so many times the greatest cost of a node.
_USUAL_DEPTH = 7

_WORD = "the word"
_NAMES = ("ann", "bo")


@dataclass(frozen=True)
class Parting:
    """`differ` is None while it is unknown. If it is True, `sides` and `verdict` show how.

    No form was found to differ up to the complexity `searched`, which is None for every
    complexity. The `doubts` are the operators that were not proved to mean the same.
    """

    differ: bool | None
    searched: int | None = 0
    doubts: tuple[str, ...] = ()
    sides: tuple[Side, Side] | None = None
    verdict: Verdict | None = None


def agreement(first: Side, second: Side) -> Conjecture:
    return Conjecture(Inclusion(first, second, is_equation=True, mode="strict"))


def partings(first: Logic, second: Logic, bound: int | None) -> Iterator[Parting]:
    """What is known, as it grows."""
    pair = _LogicPair(first, second)
    doubts = tuple(name for name in pair.shared if not pair.is_alike(name))
    if not doubts:
        yield Parting(False, None)
        return
    grower, is_proved = FormGrower(first, pair.labels, None), bound is not None
    bound = bound or _USUAL_DEPTH * max(1, *(each.cost for each in first.declarations))
    for complexity in range(1, bound + 1):
        yield Parting(None, complexity - 1, doubts)
        shapes = dict.fromkeys(grown.form for grown in grower.level(complexity) if grown)
        doubtful = [x for x in shapes if any(node.op in doubts for node in subforms(x))]
        is_proved = is_proved and not any(map(pair.needs_brackets, doubtful))
        orders = (order for shape in doubtful for order in pair.orders(shape))
        for sides in sorted(filter(None, map(pair.sides, orders)), key=_is_not_whole):
            verdict = _verdict(*sides)
            if verdict.holds is False:
                yield Parting(True, complexity - 1, doubts, sides, verdict)
                return
            is_proved = is_proved and bool(verdict.holds) and _stands_for_all(sides[0])
    yield Parting(False if is_proved else None, bound, doubts)


def _is_not_whole(sides: tuple[Side, Side]) -> bool:
    return sides[0].sort != sides[0].logic.root


def _verdict(first: Side, second: Side) -> Verdict:
    if first.arity != second.arity:
        return Verdict(None)
    is_same = expanded(first) == expanded(second)
    return Verdict(True) if is_same else decided(agreement(first, second))


def _stands_for_all(side: Side) -> bool:
    """Whether the labels that were tried cover every form of this shape."""
    visits = signature_of(side.logic).walk(side.form, side.sort)
    parameters = [each for _, _, declaration in visits for each in parameters_of(declaration)]
    names = sum(each.kind == "object" for each in parameters)
    return names <= len(_NAMES) and all(map(is_listed, parameters))


class _LogicPair:
    def __init__(self, first: Logic, second: Logic) -> None:
        self._logics = first, second
        self._first, self._second = signature_of(first), signature_of(second)
        self._supply = WordSupply(first, second)
        self._meetings = list(_meetings(self._first, self._second))
        self.shared = list(dict.fromkeys(one.name for one, _ in self._meetings))
        self._ordered = {x.name for x, y in self._meetings if _is_ordered(y) > _is_ordered(x)}
        self._nested = {x.name for x, y in self._meetings if arity_of(x) is None and arity_of(y)}

    def is_alike(self, name: str) -> bool:
        """Whether each declaration of the name is proved to agree with any that it could meet."""
        return all(self._agree(*pair) for pair in self._meetings if pair[0].name == name)

    def _agree(self, one: Declaration, other: Declaration) -> bool:
        if (value_key(one), condition_key(one)) == (value_key(other), condition_key(other)):
            return True
        if isinstance(one, Mark) != isinstance(other, Mark):
            return False
        children = arity_of(one) or arity_of(other) or 2
        pairs = zip((one, other), (self._first, self._second), strict=True)
        mine, theirs = (_as_operator(*each, children) for each in pairs)
        if _kinds(mine) != _kinds(theirs):
            return False
        mine = replace(mine, parameters=_shared_parameters(one, other))
        first, second = (
            Schema(_only(logic, each), each, each.sorts[0], deepcopy(self._supply))
            for logic, each in zip(self._logics, (mine, theirs), strict=True)
        )
        left, right = first.applied(), second.applied()
        right = Side(right.form._replace(label=left.form.label), right.logic, right.sort)
        return bool(first.outcome(Law(left, right, True, "strict")).holds)

    def labels(self, declaration: Operator | Mark) -> list[Label]:
        found: list[Label] = []
        for other in (other for one, other in self._meetings if one == declaration):
            telling = telling_numbers(declaration, other)
            choices = [list(_tokens(x, telling)) for x in _shared_parameters(declaration, other)]
            found += (sum(parts, ()) for parts in product(*choices))
        return list(dict.fromkeys(found))

    def orders(self, shape: Form) -> list[Form]:
        """The shape in each order of children that only the second logic tells apart."""
        rows = list(product(*map(self.orders, shape.children)))
        if shape.op in self._ordered:
            rows = [order for row in rows for order in permutations(row)]
        return [shape._replace(children=row) for row in dict.fromkeys(rows)]

    def needs_brackets(self, shape: Form) -> bool:
        """Whether the second logic may write it with nested nodes that the first flattens."""
        return any(x.op in self._nested and len(x.children) > 2 for x in subforms(shape))

    def sides(self, shape: Form) -> tuple[Side, Side] | None:
        """The shape with its words, in each logic, if the second can write it too."""
        tree = self._worded(shape, self._first.sort_of(shape), deepcopy(self._supply))
        if not any(self._second.has_sort(tree, sort) for sort in self._second.sorts):
            return None
        for node, _, declaration in self._second.walk(tree):
            if not all(_allows(*x) for x in split_label(parameters_of(declaration), node.label)):
                return None
        first, second = (Side.of(signature_of(x).canonical(tree), x) for x in self._logics)
        return first, second

    def _worded(
        self, shape: Form, sort: str, supply: WordSupply, parent: Declaration | None = None
    ) -> Tree:
        declaration = self._first.declaration(sort, shape.op, parent)
        assert declaration is not None
        label: list[object] = []
        for parameter, part in split_label(parameters_of(declaration), shape.label):
            is_open = isinstance(part[0], str) and part[0].endswith(_WORD)
            word = supply.new(parameter.kind) if is_open else ""
            label += (each.replace(_WORD, word) if is_open else each for each in part)
        below = children_with_sorts(shape, declaration)
        children = tuple(self._worded(*each, supply, declaration) for each in below)
        return Tree(shape.op, children, tuple(label))


def _meetings(first: Signature, second: Signature) -> Iterator[tuple[Declaration, Declaration]]:
    """The pairs of declarations that one node may have, in a form that both logics can write."""
    names = [name for name in first.named if name in second.named]
    pending = [pair for name in names for pair in product(first.named[name], second.named[name])]
    common = {*first.sorts} & {*second.sorts}
    orders = {tuple(sort for sort in each.sorts if sort in common) for each in (first, second)}
    if len(orders) == 1 and all(
        _sortings(first.named[name]) == _sortings(second.named[name]) for name in names
    ):
        # Each node then has the same sort in both.
        pending = [(one, other) for one, other in pending if _sortings([one]) & _sortings([other])]
    sorts: set[tuple[str, str]] = set()
    while found := [pair for pair in pending if _can_meet(*pair, sorts)]:
        yield from found
        pending = [pair for pair in pending if pair not in found]
        for one, other in found:
            sorts.update(product(_sorts(one, first), _sorts(other, second)))


def _can_meet(one: Declaration, other: Declaration, sorts: set[tuple[str, str]]) -> bool:
    """Whether a node fits both, if `sorts` has the two sorts of each form that can be a child."""
    numbers = {arity_of(one), arity_of(other)}
    children = max(2 if each is None else each for each in numbers)
    if not numbers <= {children, None} or _label_types(one) != _label_types(other):
        return False
    if any(x.high is not None and x.high < x.low for x in _shared_parameters(one, other)):
        return False
    return sorts.issuperset(
        zip(child_sorts(one, children), child_sorts(other, children), strict=True)
    )


def _is_ordered(declaration: Declaration) -> bool:
    return isinstance(declaration, Operator) and not declaration.is_commutative


def _shared_parameters(one: Declaration, other: Declaration) -> tuple[Parameter, ...]:
    """Those of the one, with each range of integers cut down to what the other has too."""
    ranges = (each for each in parameters_of(other) if each.kind == "integer")
    return tuple(
        _overlap(each, next(ranges)) if each.kind == "integer" else each
        for each in parameters_of(one)
    )


def _overlap(one: Parameter, other: Parameter) -> Parameter:
    highs = [each.high for each in (one, other) if each.high is not None]
    return one._replace(low=max(one.low, other.low), high=min(highs, default=None))


def _as_operator(declaration: Declaration, signature: Signature, children: int) -> Operator:
    """A variadic operator with so many children, or a mark as a condition on its host's value."""
    if isinstance(declaration, Operator):
        return declaration
    variables = ("x", "y")[: declaration.arity]
    if isinstance(declaration, Variadic):
        host, names = declaration, [f"A{number}" for number in range(children)]
    else:
        host, names = signature.hosts(declaration)[0], [declaration.argument]
    join = partial(syntax.Connective, "&" if host.operation == "intersection" else "|")
    atoms: list[syntax.Formula] = [syntax.Member(name, variables) for name in names]
    return Operator(
        name=declaration.name,
        sorts=host.sorts,
        parameters=parameters_of(declaration),
        arguments=tuple(syntax.Argument(x, host.child_sort, host.arity) for x in names),
        value=syntax.Comprehension(variables, reduce(join, atoms)),
        condition=declaration.condition if isinstance(declaration, Mark) else syntax.Truth(True),
        cost=declaration.cost,
        is_commutative=False,
        templates=syntax.Templates(),
    )


def _only(logic: Logic, operator: Operator) -> Logic:
    """The logic with this as its one declaration."""
    return replace(logic, declarations=(operator,))


def _label_types(declaration: Declaration) -> list[type]:
    parameters = parameters_of(declaration)
    return [int if x.kind == "integer" else str for x in parameters for _ in range(label_width(x))]


def _sorts(declaration: Declaration, signature: Signature) -> Sequence[str]:
    if isinstance(declaration, Mark):
        return [host.child_sort for host in signature.hosts(declaration)]
    return declaration.sorts


def _sortings(declarations: list[Declaration]) -> set[tuple[object, ...]]:
    """The sort of each node that the declarations make, with those of its children."""
    return {
        (sort, type(each), *child_sorts(each, 2))
        for each in declarations
        for sort in ([each.host] if isinstance(each, Mark) else each.sorts)
    }


def _kinds(operator: Operator) -> tuple[object, ...]:
    kinds = ["property" if each.kind == "category" else each.kind for each in operator.parameters]
    return kinds, [each.arity for each in operator.arguments], len(operator.value.variables)


def _tokens(parameter: Parameter, telling: Sequence[int]) -> Iterator[Label]:
    if parameter.kind == "integer":
        yield from ((number,) for number in integers(parameter, telling))
    elif parameter.kind in ("level", "object"):
        yield from ((each,) for each in (levels(telling) if parameter.kind == "level" else _NAMES))
    else:
        yield (_WORD,) * label_width(parameter)
    yield from [(CONVERSE + _WORD,)] * parameter.with_converse + [(EQUAL,)] * parameter.with_equal


def _allows(parameter: Parameter, part: Label) -> bool:
    token = part[0]
    if parameter.kind == "integer":
        high = token if parameter.high is None else parameter.high
        return isinstance(token, int) and parameter.low <= token <= high
    if isinstance(token, int):
        return False
    if token == EQUAL:
        return parameter.with_equal
    return parameter.with_converse or not token.startswith(CONVERSE)
