"""The cheapest referring forms under a grammar, found from the top down.

Each node is asked for a value between two bounds, lo ⊆ value ⊆ hi, within a budget. At the
root they are the target, and the target with the unlabelled objects.
A node's last child must do whatever its siblings have left undone.
The budget rises until there are enough forms.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import log
from typing import NamedTuple, TypeAlias

from refasp.core.logic.forms import Form, Label
from refasp.core.logic.genx import DETERMINERS, OBJECT, UNORDERED, make
from refasp.core.logic.syntax import EQUAL
from refasp.speakers.density.masks import head
from refasp.speakers.density.rerank.costs import GrammarCosts
from refasp.speakers.density.rerank.grammar import (
    LOOSE_ROLES,
    NAT,
    ROOT,
    WORD,
    Kinds,
    rare_traits,
    role_under,
)

# A limit on work and not on time, so that every machine finds the same forms.
_MOST_STEPS = 600_000
_LEAVES_PER_STEP = 16
_GREATEST_BUDGET = 80 * NAT
# The number of forms grows by about this factor for each nat of the budget.
_GROWTH = 2.0


class Found(NamedTuple):
    cost: int
    form: Form
    value: int
    children: tuple["Found", ...] = ()


class _Need(NamedTuple):
    """A conjunction above will charge for each disjunct that has no member in `relevant`."""

    role: str
    lo: int
    hi: int
    relevant: int = -1


# The cost of a node's children, the node's value, and the children.
_Parts: TypeAlias = tuple[int, int, tuple[Found, ...]]


class _OutOfStepsError(Exception):
    pass


class GrammarSearch:
    def __init__(self, costs: GrammarCosts, without: frozenset[str] = frozenset()) -> None:
        self._costs = costs
        self._masks = costs.masks
        self._everything = costs.masks.everything
        self._trait_cost = costs.grammar.trait_cost
        self._without = without | {EQUAL} if "rel" in without else without
        self._known: dict[tuple[str, _Need], tuple[int, list[Found]]] = {}
        self._steps = 0
        self._properties = cache(self._find_properties)
        self._rules = cache(self._find_rules)
        self._next_child = cache(self._find_next_child)

    def cheapest(self, number: int) -> list[Found]:
        """So many forms, cheapest first, or those that were found within the limit on work."""
        need, budget = _Need(ROOT, self._masks.goal, self._masks.allowed), 4 * NAT
        found: dict[Form, Found] = {}
        with suppress(_OutOfStepsError):
            while len(found) < number and budget < _GREATEST_BUDGET:
                for _, cost, (kind,) in self._rules(ROOT, ROOT):
                    for each in self._expand(kind, need, budget - cost):
                        found[each.form] = Found(each.cost + cost, each.form, each.value)
                shortfall = log(1.1 * number / (len(found) + 1), _GROWTH)
                budget += round(NAT * min(max(shortfall, 0.3), 3 if found else 2))
        return sorted(found.values())[:number]

    def _find(self, kind: str, need: _Need, budget: int) -> list[Found]:
        """Every form within the budget, cheapest first, and perhaps dearer ones after them."""
        known = self._known.get((kind, need))
        if known is None or known[0] < budget:
            known = self._known[kind, need] = budget, sorted(self._expand(kind, need, budget))
        return known[1]

    def _step(self, number: int = 1) -> None:
        self._steps += number
        if self._steps > _MOST_STEPS:
            raise _OutOfStepsError

    def _expand(self, kind: str, need: _Need, budget: int) -> Iterator[Found]:
        self._step()
        role, lo, hi, _ = need
        if kind == WORD:
            leaves = self._properties(role)
            self._step(len(leaves) // _LEAVES_PER_STEP)
            yield from (each for each in leaves if each.value & hi | lo == each.value)
            for name in () if "rel" in self._without else self._masks.edges:
                cost = self._costs.words(role)[head("rel", (name,))]
                yield from self._nodes("rel", (name,), need, budget, cost)
        elif kind == EQUAL:
            yield from self._nodes("rel", (EQUAL,), need, budget)
        elif kind != "object":
            yield from self._nodes(kind, (), need, budget)
        elif hi == self._everything:
            yield Found(0, OBJECT, hi)

    def _nodes(
        self, op: str, label: Label, need: _Need, budget: int, extra: int = 0
    ) -> Iterator[Found]:
        for least, cost, kinds in self._rules(op, need.role):
            if least + extra > budget:
                break
            is_counted, own = kinds[0] == "card", cost + extra
            uncounted = kinds[1:] if is_counted else kinds
            for spent, value, parts in self._parts(op, label, uncounted, need, budget - own):
                self._step()
                children = (*parts, self._cardinality(value)) if is_counted else parts
                total = spent + own
                for name in rare_traits(op, children, value):
                    total += self._trait_cost(op, name)
                if total <= budget and (value or not is_counted):
                    form = make(op, [each.form for each in children], label)
                    yield Found(total, form, value, children)

    def _parts(
        self, op: str, label: Label, kinds: Kinds, need: _Need, budget: int
    ) -> Iterator[_Parts]:
        if op == "minus":
            return self._differences(kinds, need, budget)
        if op in UNORDERED:
            below = need._replace(role=role_under(op, need.role))
            neutral = self._everything if op == "and" else 0
            return self._bags(op, kinds, below, budget, (0, neutral, ()))
        return self._single(op, label, kinds[0], need, budget)

    def _single(
        self, op: str, label: Label, kind: str, need: _Need, budget: int
    ) -> Iterator[_Parts]:
        role, lo, hi, _ = need
        if op == "not":
            bounds = self._everything ^ hi, self._everything ^ lo
        elif op == "rel" and label[0] != EQUAL:
            bounds = self._ends(label[0], lo, hi)
        else:
            bounds = lo, hi
        is_strict = op == "a" and role not in LOOSE_ROLES
        below = _Need(op, *bounds, need.relevant if op == "not" and kind == "or" else -1)
        for child in self._find(kind, below, budget) if below.hi >= 0 else ():
            if child.cost > budget:
                break
            value = self._masks.apply(op, label, (child.value,))
            if op in DETERMINERS and (not value or (is_strict and value.bit_count() > 1)):
                continue
            if value & lo == lo:
                yield child.cost, value, (child,)

    def _ends(self, relation: str, lo: int, hi: int) -> tuple[int, int]:
        """Bounds on a relation's argument. The upper one is -1 if no argument would do."""
        edges, least, most = self._masks.edges[relation], 0, self._everything
        self._step(len(edges) // _LEAVES_PER_STEP)
        for source, ends in edges.items():
            most &= -1 if source & hi else ~ends
        usable = [ends & most for source, ends in edges.items() if source & lo and ends & most]
        for ends in usable:
            least |= ends if ends.bit_count() == 1 else 0
        return least, most if len(usable) == lo.bit_count() else -1

    def _differences(self, kinds: Kinds, need: _Need, budget: int) -> Iterator[_Parts]:
        _, lo, hi, _ = need
        limit = budget - self._costs.least(kinds[1], "subtrahend")
        for left in self._find(kinds[0], _Need("minuend", lo, self._everything), limit):
            if left.cost > limit:
                break
            self._step()
            rest = budget - left.cost
            if left.value == lo:
                rest -= self._trait_cost("minus", "idle")
            below = _Need("subtrahend", left.value & ~hi, self._everything ^ lo)
            for right in self._find(kinds[1], below, rest) if rest >= 0 else ():
                if right.cost > rest:
                    break
                yield left.cost + right.cost, left.value & ~right.value, (left, right)

    def _bags(
        self,
        op: str,
        kinds: Kinds,
        need: _Need,
        budget: int,
        so_far: _Parts,
        after: Found | None = None,
    ) -> Iterator[_Parts]:
        """Children of one kind come in rising order, so that each multiset is built once."""
        (spent, value, chosen), kind, rest = so_far, kinds[0], kinds[1:]
        own, reserved = self._next_child(op, kinds, need, value)
        limit = (budget - reserved) // (rest.count(kind) + 1)
        options = self._find(kind, own, limit) if limit >= 0 else []
        end = bisect_left(options, (limit + 1,))
        start = bisect_left(options, after, hi=end) if after else 0
        self._steps += start
        if start == end:
            return
        is_and, relevant = op == "and", need.relevant
        idle = 0 if is_and else self._trait_cost(op, "idle")
        irrelevant = self._trait_cost("and", "idle-disjunct") if relevant != -1 else 0
        for child in options[start:end]:
            self._steps += 1
            cost, _, held, _ = child
            reached = value & held if is_and else value | held
            # Rare traits that are already certain come off the budget at once.
            left = budget - cost - (idle if reached == value else 0)
            left -= 0 if held & relevant else irrelevant
            if left < reserved:
                continue
            parts = spent + cost, reached, (*chosen, child)
            if rest:
                yield from self._bags(
                    op, rest, need, left, parts, child if rest[0] == kind else None
                )
            else:
                yield parts

    def _find_next_child(self, op: str, kinds: Kinds, need: _Need, value: int) -> tuple[_Need, int]:
        """What is asked of the first of these children, and the cost to set aside for others."""
        (role, lo, hi, _), kind = need, kinds[0]
        if len(kinds) > 1:
            reserved = sum([self._costs.least(each, role) for each in kinds if each != kind])
            return _Need(role, *((lo, self._everything) if op == "and" else (0, hi))), reserved
        if op != "and":
            return _Need(role, lo & ~value, hi), 0
        is_idle = value == lo and kind not in ("object", WORD)
        relevant = value if kind in ("not", "or") and value != self._everything else -1
        own = _Need(role, lo, hi | self._everything ^ value, relevant)
        return own, self._trait_cost(op, "idle") if is_idle else 0

    def _find_properties(self, role: str) -> list[Found]:
        costs = self._costs.words(role)
        return [
            Found(costs[head("is", key)], make("is", (), key), value)
            for key, value in self._masks.extensions.items()
            if value
        ]

    def _find_rules(self, op: str, role: str) -> list[tuple[int, int, Kinds]]:
        """Each allowed rule's least cost with its children, its own cost, and its kinds."""
        least = self._costs.least
        return sorted(
            (
                cost
                + sum([least(kind, role_under(op, role, at)) for at, kind in enumerate(kinds)]),
                cost,
                kinds,
            )
            for cost, kinds in self._costs.grammar.rules(op, role)
            if self._without.isdisjoint(kinds)
        )

    def _cardinality(self, value: int) -> Found:
        return Found(0, make("card", (), (value.bit_count(),)), self._everything)
