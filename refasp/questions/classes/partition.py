"""Classes of objects that no form tells apart, for the engines. The counter finds its own.

Under genx they are those of forward bisimulation, and no coarser ones would do. In general
they are only safe: every value is a union of them.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeAlias

from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import NUMERAL
from refasp.core.problem import Problem
from refasp.questions.classes.sight import Sight, sight_of

# For each object, the others that it sees: each with the way in which it sees it, and whether
# their number matters.
_Outlooks: TypeAlias = dict[str, list[tuple[Hashable, str, bool]]]


def classes(problem: Problem) -> list[frozenset[str]]:
    """The classes, in the order of their first objects."""
    sight = sight_of(problem)
    looks = _looks(problem.domain, sight)
    if sight.sees_names:
        keys: dict[str, Hashable] = {name: name for name in problem.domain.objects}
    elif sight.sees_triples:
        # Swapping two objects that have the very same neighbours is an automorphism.
        edges = _edges(problem.domain)
        keys = {name: (looks[name], frozenset(edges[name])) for name in problem.domain.objects}
    else:
        keys = dict(_Refinement(looks, _outlooks(problem.domain, sight)).stable())
    groups: dict[Hashable, list[str]] = {}
    for name in problem.domain.objects:
        groups.setdefault(keys[name], []).append(name)
    return list(map(frozenset, groups.values()))


def splits_a_class(target: frozenset[str], blocks: list[frozenset[str]]) -> bool:
    """If so, no form of any complexity denotes exactly the target."""
    return any(block & target and not block <= target for block in blocks)


def measures(domain: Domain) -> set[str]:
    """The attributes whose values are all numerals, with at most one for each object."""
    holders: dict[str, list[str]] = {}
    others = set()
    for (attribute, value), names in domain.properties.items():
        holders.setdefault(attribute, []).extend(names)
        if not re.fullmatch(NUMERAL, value):
            others.add(attribute)
    return {key for key, names in holders.items() if len(set(names)) == len(names)} - others


def _looks(domain: Domain, sight: Sight) -> dict[str, Hashable]:
    """What can be seen of each object by itself."""
    hidden = set()
    if not (sight.sees_categories and sight.sees_measures):
        numeric = measures(domain)
        for attribute, _ in domain.properties:
            if not (sight.sees_measures if attribute in numeric else sight.sees_categories):
                hidden.add(attribute)
    seen: dict[str, list[Hashable]] = {name: [] for name in domain.objects}
    for key, holders in domain.properties.items():
        if key[0] not in hidden or key in sight.properties:
            for name in holders:
                seen[name].append(key)
    for relation in sight.loops:
        for source, end in domain.relations[relation]:
            if source == end:
                seen[source].append(relation)
    return {name: tuple(facts) for name, facts in seen.items()}


def _edges(domain: Domain) -> dict[str, list[tuple[str, bool, str]]]:
    """Each object's relations, whether they lead forwards, and their other ends."""
    edges: dict[str, list[tuple[str, bool, str]]] = {name: [] for name in domain.objects}
    for relation, pairs in domain.relations.items():
        for source, end in pairs:
            edges[source].append((relation, True, end))
            edges[end].append((relation, False, source))
    return edges


def _outlooks(domain: Domain, sight: Sight) -> _Outlooks:
    outlooks: _Outlooks = {name: [] for name in domain.objects}
    if sight.sees_combinations:
        for name, edges in _edges(domain).items():
            ways: dict[str, set[Hashable]] = {name: {"itself"}}
            for relation, is_forward, other in edges:
                ways.setdefault(other, set()).add((relation, is_forward))
            outlooks[name] = [(frozenset(each), other, True) for other, each in ways.items()]
        return outlooks
    for view in sight.views:
        for pair in domain.relations[view.relation]:
            source, end = pair if view.is_forward else pair[::-1]
            outlooks[source].append((view, end, view.is_counted))
    return outlooks


class _Refinement:
    """Splits blocks until the members of each see the same blocks in the same ways.

    Only those who see an object that has moved are looked at again, and the largest part of a
    block keeps its number. So each object moves at most log n times.
    """

    def __init__(self, looks: dict[str, Hashable], outlooks: _Outlooks) -> None:
        self._outlooks = outlooks
        numbers: dict[Hashable, int] = {}
        self._block = {name: numbers.setdefault(look, len(numbers)) for name, look in looks.items()}
        self._members: list[set[str]] = [set() for _ in numbers]
        self._watchers: dict[str, list[str]] = {name: [] for name in looks}
        for name, block in self._block.items():
            self._members[block].add(name)
            for _, other, _ in outlooks[name]:
                self._watchers[other].append(name)

    def stable(self) -> dict[str, int]:
        """Each object's block."""
        stale = {name for name, outlook in self._outlooks.items() if outlook}
        while stale:
            changed: dict[int, dict[Hashable, set[str]]] = {}
            for name in stale:
                if len(self._members[self._block[name]]) > 1:
                    parts = changed.setdefault(self._block[name], {})
                    parts.setdefault(self._view(name), set()).add(name)
            moved = [
                x for block, parts in changed.items() for x in self._split(block, parts.values())
            ]
            stale = {watcher for name in moved for watcher in self._watchers[name]}
        return self._block

    def _view(self, name: str) -> Hashable:
        seen = Counter(
            (way, self._block[other], counts) for way, other, counts in self._outlooks[name]
        )
        return frozenset((key, number if key[2] else 1) for key, number in seen.items())

    def _split(self, block: int, changed: Iterable[set[str]]) -> list[str]:
        """The objects that move. Those not looked at see no new block, so they are a part too."""
        parts = [self._members[block], *changed]
        parts[0].difference_update(*parts[1:])
        self._members[block], *smaller = sorted(parts, key=len, reverse=True)
        for part in filter(None, smaller):
            self._block |= dict.fromkeys(part, len(self._members))
            self._members.append(part)
        return [name for part in smaller for name in part]
