"""Colour refinement in near-linear time, by Hopcroft's rule.

When a colour splits, its largest part keeps it. So an object is recoloured at most log n times,
and only the edges that end at a recoloured object are looked at again.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple


class Edge(NamedTuple):
    """`is_counted` says whether it matters how many edges of this kind lead to a colour."""

    source: int
    end: int
    kind: Hashable
    is_counted: bool


def numbered(keys: Iterable[Hashable]) -> list[int]:
    """A number for each key, in the order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def refined(colours: list[int], edges: Iterable[Edge]) -> list[int]:
    """The coarsest refinement in which objects of one colour have like edges to each colour."""
    colouring = _Colouring(colours, edges)
    former: dict[int, int | None] = dict.fromkeys(range(len(colours)))
    while former:
        former = dict(colouring.split(colouring.changes(former)))
    return numbered(colouring.colours)


class _Colouring:
    def __init__(self, colours: list[int], edges: Iterable[Edge]) -> None:
        self.colours = list(colours)
        self._members: list[set[int]] = [set() for _ in range(max(colours, default=0) + 1)]
        for each, colour in enumerate(colours):
            self._members[colour].add(each)
        self._incoming: defaultdict[int, list[Edge]] = defaultdict(list)
        for edge in edges:
            self._incoming[edge.end].append(edge)
        # How many edges of each kind lead from each source to each colour.
        self._degrees: Counter[tuple[int, Hashable, int | None]] = Counter()

    def changes(self, former: dict[int, int | None]) -> dict[int, Counter[Hashable]]:
        """What each object sees change, now that these have left their former colours.

        Objects of one colour saw the same before, so they still do if their changes are equal.
        """
        changes: defaultdict[int, Counter[Hashable]] = defaultdict(Counter)
        for end, old in former.items():
            new = self.colours[end]
            for source, _, kind, is_counted in self._incoming[end]:
                if is_counted:
                    changes[source][kind, new] += 1
                    continue
                changes[source][kind, new] = 1
                self._degrees[source, kind, new] += 1
                self._degrees[source, kind, old] -= 1
                if not self._degrees[source, kind, old]:
                    changes[source][kind, old] = 0
        return changes

    def split(self, changes: dict[int, Counter[Hashable]]) -> Iterator[tuple[int, int]]:
        """Split colours by what has changed. Gives each recoloured object, and its old colour."""
        groups: dict[int, dict[Hashable, set[int]]] = defaultdict(lambda: defaultdict(set))
        for each, change in changes.items():
            groups[self.colours[each]][frozenset(change.items())].add(each)
        for colour, by_change in groups.items():
            unchanged = self._members[colour]
            for group in by_change.values():
                unchanged -= group
            *smaller, self._members[colour] = sorted([unchanged, *by_change.values()], key=len)
            for part in filter(None, smaller):
                for each in part:
                    self.colours[each] = len(self._members)
                    yield each, colour
                self._members.append(part)
