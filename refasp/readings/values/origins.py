"""A form for each banked value, from the rule and the children that first made it.

A transform says which values a rule makes, but not from what. The children of those values are
looked for only when their forms are wanted, from the top level down and for many at a time.
"""

from collections import defaultdict

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values import rules
from refasp.readings.values.aiming import Aiming
from refasp.readings.values.levels import UNTRACED
from refasp.readings.values.rows import Indices
from refasp.readings.values.rules import Application, Branch, FormCategory, Head, Leaves, Marking


class Origins:
    def __init__(self, aiming: Aiming) -> None:
        self._aiming = aiming
        self._sources = aiming.sources
        self._levels = aiming.sources.levels
        self._forms: dict[FormCategory, dict[int, Form]] = defaultdict(dict)

    def forms(self, category: FormCategory, numbers: Indices) -> list[Form]:
        """Parts are built first, so that the forms share them and recursion stays shallow."""
        for part, part_numbers in reversed(self._parts(category, numbers)):
            for number in part_numbers.tolist():
                self._form(part, number)
        return [self._form(category, number) for number in numbers.tolist()]

    def _form(self, category: FormCategory, number: int) -> Form:
        forms = self._forms[category]
        if number not in forms:
            levels = self._levels(category)
            rule, children = category.rules[levels.rules[number]], levels.children[number].tolist()
            parts = list(map(self._form, rule.arguments, children))
            forms[number] = rules.built(rule, self._head(rule, children), parts)
        return forms[number]

    def _head(self, rule: Leaves | Branch, children: list[int]) -> Head | None:
        if isinstance(rule, Leaves):
            return rule.heads[children[0]]
        if isinstance(rule, Marking):
            operands = self._sources.operands(rule, [np.array(children[:1])])
            return rules.permitted_heads(rule, operands)[0][0]
        return rule.heads[0] if isinstance(rule, Application) else None

    def _parts(self, root: FormCategory, numbers: Indices) -> list[tuple[FormCategory, Indices]]:
        """These values and all their parts, largest first. Their children are then known."""
        wanted: dict[tuple[int, FormCategory], list[Indices]] = defaultdict(list)

        def want(category: FormCategory, numbers: Indices) -> None:
            sizes = self._levels(category).complexities(numbers)
            for size in set(sizes.tolist()):
                wanted[size, category].append(numbers[sizes == size])

        want(root, numbers)
        parts = []
        while wanted:
            size, category = max(wanted, key=lambda key: key[0])
            asked = set(np.concatenate(wanted.pop((size, category))).tolist())
            new = np.array(sorted(x for x in asked if x not in self._forms[category]), np.intp)
            parts.append((category, new))
            levels = self._levels(category)
            for place in set(levels.rules[new].tolist()):
                rule, made = category.rules[place], new[levels.rules[new] == place]
                if not isinstance(rule, Leaves):
                    self._trace(category, size, rule, made[levels.children[made, 0] == UNTRACED])
                    for position, argument in enumerate(rule.arguments):
                        want(argument, levels.children[made, position])
        return parts

    def _trace(self, category: FormCategory, size: int, rule: Branch, numbers: Indices) -> None:
        """Find children for these values, which the rule is known to make."""
        if not len(numbers):
            return
        levels = self._levels(category)
        start, rows = levels.ranges[size].start, levels.rows(size)
        is_pending = np.zeros(len(rows), np.bool_)
        is_pending[numbers - start] = True
        for source in sorted(self._sources.of(rule, size), key=lambda each: each.tuples):
            for batch in self._aiming.toward(source, rows[is_pending]):
                hits, places = levels.places(batch.rows, size)
                hits, places = hits[is_pending[places]], places[is_pending[places]]
                places, firsts = np.unique(places, return_index=True)
                for position, children in enumerate(batch.children):
                    levels.children[start + places, position] = children[hits[firsts]]
                is_pending[places] = False
                if not is_pending.any():
                    return
        raise AssertionError("a transform gave a value that its rule does not make")
