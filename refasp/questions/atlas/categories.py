"""A logic as a grammar in which each part of a shortest form is shortest for its category.

Sorts alone do not have that property. A child of `and` may not be an `and`, so the best child for
a value need not be the best form for it; and a node needs two children, unless one is a mark.
So each variadic operator has three categories of its own: what may be a child, one or more
children, and two or more. Any member of a category can replace another that has its value.
"""

from collections import defaultdict
from typing import NamedTuple

from refasp.core.logic.syntax import Operator, Variadic
from refasp.readings.values.grammar import RuleMaker
from refasp.readings.values.rules import FormCategory, Inclusion, JoinRule, Rule
from refasp.readings.values.world import NumberedWorld


class _Heads(NamedTuple):
    """The forms with some heads. They have a `name` if it is that of a variadic operator."""

    sorts: tuple[str, ...]
    name: str | None
    rules: list[Rule]


def categories(world: NumberedWorld) -> tuple[FormCategory, list[FormCategory]]:
    """The root, and all that it is made from. Each comes after those that it includes."""
    maker = RuleMaker(world)
    variadics = [each for each in maker.declarations if isinstance(each, Variadic)]
    heads = _operators(maker, {each.name for each in variadics})
    children = {each: FormCategory(maker.sorts[each.child_sort].space) for each in variadics}
    for variadic, child in children.items():
        heads.append(_Heads(variadic.sorts, variadic.name, _joined(maker, variadic, child)))
    for sort, category in maker.sorts.items():
        category.rules = [rule for each in heads if sort in each.sorts for rule in each.rules]
    for variadic, child in children.items():
        permitted = (x for x in heads if variadic.child_sort in x.sorts and x.name != variadic.name)
        child.rules = [rule for each in permitted for rule in each.rules]
    root = maker.sorts[world.problem.logic.root]
    return root, sorted(root.reachable(), key=_inclusion_depth)


def _operators(maker: RuleMaker, variadic_names: set[str]) -> list[_Heads]:
    """Operators that may stand in the same places share a category, so each is applied once."""
    groups = defaultdict(list)
    for each in maker.declarations:
        if isinstance(each, Operator):
            groups[each.sorts, each.name if each.name in variadic_names else None].append(each)
    heads = []
    for (sorts, name), operators in groups.items():
        category = FormCategory(maker.sorts[sorts[0]].space, maker.rules(operators))
        heads.append(_Heads(sorts, name, [Inclusion((category,))]))
    return heads


def _joined(maker: RuleMaker, variadic: Variadic, child: FormCategory) -> list[Rule]:
    cost_each, cost_once = (variadic.cost, 0) if variadic.is_cost_each else (0, variadic.cost)
    several = FormCategory(child.space)
    one_or_more = FormCategory(child.space, [Inclusion((child,)), Inclusion((several,))])
    several.rules = [JoinRule((child, one_or_more), cost_each, variadic)]
    return [Inclusion((several,), cost_once), *maker.markings(variadic, one_or_more)]


def _inclusion_depth(category: FormCategory) -> int:
    included = (rule.arguments[0] for rule in category.rules if isinstance(rule, Inclusion))
    return 1 + max(map(_inclusion_depth, included), default=0)
