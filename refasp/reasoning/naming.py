"""Whether some form, of whatever complexity, refers.

With every operator, that is so exactly when the target is a union of classes. With fewer,
the classes give only a necessary test, and the values that can still be built decide.
"""

from collections.abc import Callable, Iterable
from operator import and_, or_
from typing import NamedTuple

from refasp.domain.scene import Domain, sorted_names
from refasp.logic.classes import classes
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_VALUES
from refasp.support.names import shown


class Obstacle(NamedTuple):
    """Why the target cannot be named.

    Every form that holds of `inside`, a member of the target, holds of `outside`, which is
    not one; if they are `twins`, the reverse is true too. They are None if no pair is to blame.
    """

    inside: str | None = None
    outside: str | None = None
    twins: bool = False
    without: frozenset[str] = frozenset()

    def __str__(self) -> str:
        if self.inside is None or self.outside is None:
            why = "the remaining operators build no form with its value"
        elif self.twins:
            inside, outside = shown(self.inside), shown(self.outside)
            why = f"no form tells {inside}, which is in it, from {outside}, which is not"
        else:
            inside, outside = shown(self.inside), shown(self.outside)
            why = f"every form that includes {inside} includes {outside}, which is outside it"
        lacking = f" without {', '.join(sorted(self.without))}" if self.without else ""
        return f"the target cannot be named{lacking}: {why}"


def obstacle(domain: Domain, without: frozenset[str]) -> Obstacle | None:
    """None if the target can be named. Raises LimitError if too many values must be tried."""
    blocks = classes(domain, without)
    for block in blocks:
        if block & domain.target and block - domain.target:
            inside, outside = block & domain.target, block - domain.target
            return Obstacle(sorted_names(inside)[0], sorted_names(outside)[0], True, without)

    def has(*ops: str) -> bool:
        return not without.issuperset(ops)

    can_describe = has("the", "every") and has("object")
    if can_describe and (has("minus") or (has("not") and has("and", "or"))):
        return None
    if not has("not", "minus"):
        if pair := _dominated(domain, blocks, has("rel")):
            return Obstacle(*pair, without=without)
        if can_describe and has("and") and has("or", "union"):
            return None
    return None if _Values(domain, blocks, without).reach_target() else Obstacle(without=without)


def _dominated(
    domain: Domain, blocks: list[frozenset[str]], use_relations: bool
) -> tuple[str, str] | None:
    """A target object that another, outside it, simulates: only negation could exclude that one."""
    first = {name: sorted_names(block)[0] for block in blocks for name in block}
    names = sorted_names(set(first.values()))
    held = {name: set(domain.properties_of(name)) for name in names}
    edges = {x: {(r, first[y]) for r, y in domain.edges_from(x) if use_relations} for x in names}
    above = {x: {y for y in names if held[x] <= held[y]} for x in names}

    def matches(x: str, y: str) -> bool:
        return all(any(r == s and y2 in above[x2] for s, y2 in edges[y]) for r, x2 in edges[x])

    while (narrowed := {x: {y for y in above[x] if matches(x, y)} for x in names}) != above:
        above = narrowed
    pairs = (
        (x, y) for x in names if x in domain.target for y in sorted_names(above[x] - domain.target)
    )
    return next(pairs, None)


class _Values:
    """The values of all felicitous forms, as masks over the classes, built up to a fixed point."""

    def __init__(
        self, domain: Domain, blocks: list[frozenset[str]], without: frozenset[str]
    ) -> None:
        bit = {name: 1 << index for index, block in enumerate(blocks) for name in block}
        self._without = without
        self._all = (1 << len(blocks)) - 1
        self._goal = sum({bit[name] for name in domain.target})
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
        """A union at the root needs no search: join every set that lies inside the target."""
        covered = 0
        for value in sets if "union" not in self._without else ():
            covered |= value if not value & ~self._goal else 0
        return self._goal in sets or covered == self._goal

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
