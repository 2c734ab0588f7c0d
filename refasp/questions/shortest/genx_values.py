"""What genx can name when some operators are left out, by the values that can still be built."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import and_, or_

from refasp.core.domain.scene import Domain
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_VALUES


class GenxValues:
    """The values of all felicitous forms, as masks over the classes, built up to a fixed point."""

    def __init__(
        self, domain: Domain, blocks: list[frozenset[str]], without: frozenset[str]
    ) -> None:
        bit = {name: 1 << index for index, block in enumerate(blocks) for name in block}
        self._without = without
        self._all = (1 << len(blocks)) - 1
        self._goal = sum({bit[name] for name in domain.target})
        distractors = set(domain.objects) - domain.target - domain.unlabelled
        self._excluded = sum({bit[name] for name in distractors})
        self._single = {bit[name] for block in blocks if len(block) == 1 for name in block}
        self._relations = [
            {(bit[x], bit[y]) for x, y in pairs} for pairs in domain.relations.values()
        ]
        self._predicates = {
            sum({bit[name] for name in held}) for held in domain.properties.values()
        }
        self._predicates |= set() if "object" in without else {self._all}

    def reach_target(self) -> bool:
        while True:
            before = len(self._predicates)
            described = self._predicates - {0}
            sets = self._sets(described)
            if self._reaches(sets):
                return True
            self._grow(sets | described if "a" not in self._without else sets)
            if len(self._predicates) == before:
                return False

    def _sets(self, described: set[int]) -> set[int]:
        if not self._without >= {"the", "every"}:
            sets = described
        else:
            sets = set() if "a" in self._without else described & self._single
        size = -1
        while size != len(sets) and "minus" not in self._without:
            size = len(sets)
            sets = self._closed(sets, "union", or_)
            for subtrahend in list(sets):
                sets = _bounded(sets | {value & ~subtrahend for value in sets})
        return sets

    def _reaches(self, sets: set[int]) -> bool:
        """A union at the root needs no search: join every set that has no distractor."""
        allowed = [value for value in sets if not value & self._excluded]
        if "union" not in self._without:
            allowed = [reduce(or_, allowed, 0)]
        return any(not self._goal & ~value for value in allowed)

    def _grow(self, landmarks: set[int]) -> None:
        values = set(self._predicates)
        if "rel" not in self._without:
            images = [landmarks] if "equal" not in self._without else []
            for pairs in self._relations:
                images.append({sum({x for x, y in pairs if y & value}) for value in landmarks})
            # The image of a union is the union of the images.
            values = values.union(*(self._closed(each, "union", or_) for each in images))
        if "not" not in self._without:
            values |= {self._all ^ value for value in values}
        self._predicates = self._closed(self._closed(values, "and", and_), "or", or_)

    def _closed(
        self, values: Iterable[int], op: str, operation: Callable[[int, int], int]
    ) -> set[int]:
        if op in self._without:
            return set(values)
        closure: set[int] = set()
        for value in sorted(values, key=int.bit_count, reverse=op == "and"):
            if value not in closure:
                closure = _bounded(
                    {value, *closure, *(operation(value, other) for other in closure)}
                )
        return closure


def _bounded(values: set[int]) -> set[int]:
    if len(values) > MAX_VALUES:
        cause = f"whether the target can be named is unknown after {MAX_VALUES:,} values"
        raise LimitError(cause, "leave out fewer operators")
    return values
