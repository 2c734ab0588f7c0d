"""An estimate of the forest engine's work, by which the default engine is chosen.

That engine derives every value that a subform can have, and tries each operator on every choice of
values for its arguments. The number of values of a sort and size is at most the number of such
choices, and at most the number of sets of classes. The estimate bears on speed alone.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from math import prod
from typing import assert_never

from refasp.core.domain.scene import Domain
from refasp.core.forest.graph import Partitions
from refasp.core.logic.shapes import everything_declared, free_terms, is_pointwise
from refasp.core.logic.syntax import Operator, Parameter, Variadic
from refasp.core.problem import Problem


def forest_workload(
    problem: Problem, partitions: Partitions, groups: Sequence[Sequence[str]], bound: int
) -> int:
    """About the number of rule instances. Each of the `groups` is grounded as one object."""
    logic = problem.logic
    sizes = Counter(problem.domain.scene_of(group[0]) for group in groups).values()
    operators = [
        (each, _labels(each, problem.domain), _instances(each, sizes))
        for each in logic.declarations
        if isinstance(each, Operator | Variadic) and each.name not in problem.without
    ]
    values = {sort: [0] * (bound + 1) for sort in logic.sorts}
    total = 0
    for size in range(1, bound + 1):
        for operator, labels, instances in operators:
            children = [values[sort] for sort in _child_sorts(operator)]
            choices = labels * _choices(children, size - operator.cost)
            total += choices * instances
            for sort in operator.sorts:
                most = 2 ** len(partitions[logic.arities[sort]])
                values[sort][size] = min(values[sort][size] + choices, most)
    return total


def _child_sorts(operator: Operator | Variadic) -> list[str]:
    """A variadic operator joins its children two at a time."""
    if isinstance(operator, Variadic):
        return [operator.child_sort] * 2
    return [argument.sort for argument in operator.arguments]


def _choices(children: Sequence[Sequence[int]], size: int) -> int:
    """The ways to give each child a value, where their sizes add up to this one."""
    ways = [1] + [0] * size
    for values in children:
        ways = [sum(ways[n - k] * values[k] for k in range(1, n + 1)) for n in range(size + 1)]
    return ways[size] if size >= 0 else 0


def _instances(operator: Operator | Variadic, sizes: Collection[int]) -> int:
    """What one choice costs: 1 for a join of two masks, and else each choice of objects."""
    if isinstance(operator, Variadic):
        return 1
    arity = len(operator.value.variables)
    width = max(arity, *(len(free_terms(part)) for part in everything_declared(operator)))
    is_bitwise = len(operator.arguments) in (1, 2) and is_pointwise(operator.value)
    if is_bitwise and width <= max(arity, 1):
        return 1
    return sum(size**width for size in sizes)


def _labels(operator: Operator | Variadic, domain: Domain) -> int:
    parameters = () if isinstance(operator, Variadic) else operator.parameters
    return prod(_range(parameter, domain) for parameter in parameters)


def _range(parameter: Parameter, domain: Domain) -> int:
    attributes = len({attribute for attribute, _ in domain.properties})
    match parameter.kind:
        case "property" | "category":
            return len(domain.properties)
        case "attribute" | "measure":
            return attributes
        case "level":
            return len(domain.properties) // max(attributes, 1)
        case "relation":
            return len(domain.relations) * (1 + parameter.with_converse) + parameter.with_equal
        case "ternary":
            return len(domain.ternaries)
        case "object":
            return len(domain.objects)
        case "integer":
            high = len(domain.objects) if parameter.high is None else parameter.high
            return max(high - parameter.low + 1, 0)
    assert_never(parameter.kind)
