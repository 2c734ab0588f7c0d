"""What can be told of a formula from its syntax alone."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Formula, Number, Operator, Related

Part: TypeAlias = Formula | Number | Comprehension | syntax.Word
Binder: TypeAlias = syntax.Quantified | Comprehension
Atom: TypeAlias = syntax.Member | syntax.HasProperty

# A connective with this truth value fixes those of its two sides.
_FORCING = {("&", True): (True, True), ("|", False): (False, False), ("->", False): (True, False)}


def children(part: Part) -> list[Part]:
    return [field for field in vars(part).values() if isinstance(field, Part)]


def parts(part: Part) -> Iterator[Part]:
    yield part
    for child in children(part):
        yield from parts(child)


def bound_variables(binder: Binder) -> tuple[str, ...]:
    return binder.variables if isinstance(binder, Comprehension) else (binder.variable,)


def terms_of(part: Part) -> tuple[str, ...]:
    match part:
        case syntax.Member(_, terms) | syntax.Ternary(_, terms):
            return terms
        case syntax.Same(x, y) | Related(_, x, y) | syntax.Agreement(_, _, x, y):
            return x, y
        case syntax.HasProperty(term=term) | syntax.Measure(term=term):
            return (term,)
    return ()


def free_names(part: Part) -> set[str]:
    """The arguments, parameters and unbound variables that occur in it."""
    names = set(terms_of(part)).union(*map(free_names, children(part)))
    if isinstance(part, Binder):
        return names.difference(bound_variables(part))
    return names | {part.name} if isinstance(part, syntax.Reference | syntax.Member) else names


def free_variables(part: Part) -> set[str]:
    """Arguments and parameters begin with a capital, and variables do not."""
    return {name for name in free_names(part) if not name[0].isupper()}


def conjuncts(formula: Formula, truth: bool) -> Iterator[tuple[Formula, bool]]:
    """The formula has this truth value exactly when each of these has its own."""
    match formula:
        case syntax.Not(operand):
            yield from conjuncts(operand, not truth)
        case syntax.Connective(sign, left, right) if (sign, truth) in _FORCING:
            for side, forced in zip((left, right), _FORCING[sign, truth], strict=True):
                yield from conjuncts(side, forced)
        case _:
            yield formula, truth


def witness_truth(binder: Binder) -> bool:
    """The truth value of the body that is searched for: `forall` looks for a counterexample."""
    return isinstance(binder, Comprehension) or binder.quantifier == "exists"


def guard(binder: Binder) -> Related | None:
    """An edge that joins each witness, or the second object of each, to some other term."""
    for atom, truth in conjuncts(binder.body, witness_truth(binder)):
        if truth and isinstance(atom, Related):
            ends = {atom.source, atom.end}
            if len(ends) == 2 and bound_variables(binder)[-1] in ends:
                return atom
    return None


def counted_name(part: Part) -> str | None:
    """A, if this is #A."""
    match part:
        case syntax.Count(Comprehension(variables, syntax.Member(name, terms))) if (
            terms == variables
        ):
            return name
    return None


def sees_only_size(part: Part, argument: str) -> bool:
    """Whether the argument occurs nowhere but in #A."""
    if isinstance(part, syntax.Member):
        return part.name != argument
    if counted_name(part) == argument:
        return True
    return all(sees_only_size(child, argument) for child in children(part))


# ---- Pointwise sets ----


def is_pointwise(value: Comprehension) -> bool:
    """Whether the set is a truth function of what its own point is a member of."""
    return all(
        terms_of(part) == value.variables
        if isinstance(part, Atom)
        else isinstance(part, syntax.Truth | syntax.Not | syntax.Connective)
        for part in parts(value.body)
    )


def bitwise(formula: Formula, mask_of: Callable[[Atom], int], everything: int) -> int:
    """The set that a pointwise formula makes of its atoms' sets, all as bit masks."""
    match formula:
        case syntax.Truth(truth):
            return everything if truth else 0
        case syntax.Member() | syntax.HasProperty():
            return mask_of(formula)
        case syntax.Not(operand):
            return everything ^ bitwise(operand, mask_of, everything)
        case syntax.Connective(sign, left, right):
            first, second = (bitwise(side, mask_of, everything) for side in (left, right))
            match sign:
                case "&":
                    return first & second
                case "|":
                    return first | second
                case "->":
                    return (everything ^ first) | second
                case "<->":
                    return everything ^ first ^ second
            assert_never(sign)
    raise ValueError(f"{formula} is not pointwise")


class Combination(NamedTuple):
    """A set that is the union or the parity of arguments, up to complements."""

    is_parity: bool
    is_negated: bool
    complemented: frozenset[int]
    ignored: frozenset[int]


def combination(operator: Operator) -> Combination | None:
    if (table := _truth_table(operator)) is None:
        return None
    places, rows = range(len(operator.arguments)), range(len(table))
    ignored = frozenset(i for i in places if all(table[r] == table[r ^ (1 << i)] for r in rows))
    relevant = sum(1 << i for i in places if i not in ignored)
    for is_negated in (False, True):
        # A union is false in just one row.
        false_rows = {row & relevant for row in rows if table[row] == is_negated}
        if len(false_rows) == 1:
            row = false_rows.pop()
            complemented = frozenset(i for i in places if row & (1 << i))
            return Combination(False, is_negated, complemented, ignored)
    if all((table[row] != table[0]) == ((row & relevant).bit_count() % 2 == 1) for row in rows):
        return Combination(True, table[0], frozenset(), ignored)
    return None


def _truth_table(operator: Operator) -> list[bool] | None:
    """In row r, argument i holds if r has bit i. None if the set depends on anything else."""
    value, rows = operator.value, range(1 << len(operator.arguments))
    columns: dict[Atom, int] = {
        syntax.Member(argument.name, value.variables): sum(1 << r for r in rows if r & (1 << i))
        for i, argument in enumerate(operator.arguments)
    }
    atoms = (part for part in parts(value) if isinstance(part, Atom))
    if not is_pointwise(value) or not all(atom in columns for atom in atoms):
        return None
    true_rows = bitwise(value.body, columns.__getitem__, (1 << len(rows)) - 1)
    return [bool(true_rows & (1 << row)) for row in rows]


# ---- Modal sets ----


class Diamond(NamedTuple):
    """The set { x | exists y: R(x,y) & A(y) }, up to complements and the direction of R."""

    relation: syntax.Word | syntax.Reference
    is_backward: bool
    is_negated: bool
    is_argument_complemented: bool


def diamond(operator: Operator) -> Diamond | None:
    (binder, truth), *others = conjuncts(operator.value.body, True)
    arities = [len(operator.value.variables), *(each.arity for each in operator.arguments)]
    if others or arities != [1, 1] or not isinstance(binder, syntax.Quantified):
        return None
    edge = guard(binder)
    if edge is None or {edge.source, edge.end} != {*operator.value.variables, binder.variable}:
        return None
    member = syntax.Member(operator.arguments[0].name, (binder.variable,))
    required = set(conjuncts(binder.body, witness_truth(binder)))
    for is_member in (True, False):
        if required == {(edge, True), (member, is_member)}:
            is_backward = edge.source == binder.variable
            is_negated = truth != witness_truth(binder)
            return Diamond(edge.relation, is_backward, is_negated, not is_member)
    return None
