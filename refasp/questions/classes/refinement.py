"""Colour refinement: the coarsest partition in which like objects have like neighbours."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeAlias

# For each object, the others that it sees: each with the way in which it sees it, and whether
# their number matters.
Neighbours: TypeAlias = dict[str, list[tuple[Hashable, str, bool]]]


class Refinement:
    """Splits blocks until the members of each see the same blocks in the same ways.

    Only those who see an object that has moved are looked at again, and the largest part of a
    block keeps its number. So each object moves at most log n times.
    """

    def __init__(self, colours: Mapping[str, Hashable], neighbours: Neighbours) -> None:
        self._neighbours = neighbours
        numbers: dict[Hashable, int] = {}
        self._block = {x: numbers.setdefault(colour, len(numbers)) for x, colour in colours.items()}
        self._members: list[set[str]] = [set() for _ in numbers]
        self._watchers: dict[str, list[str]] = {name: [] for name in colours}
        for name, block in self._block.items():
            self._members[block].add(name)
            for _, other, _ in neighbours[name]:
                self._watchers[other].append(name)

    def stable(self) -> dict[str, int]:
        """Each object's block."""
        stale = {name for name, seen in self._neighbours.items() if seen}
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
            (way, self._block[other], counts) for way, other, counts in self._neighbours[name]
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
