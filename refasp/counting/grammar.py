"""The felicitous canonical forms of each complexity, as families.

Union is the only product. An intersection is the complement of the union of complements,
and A ∖ B that of the union of A's complement and B.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

from refasp.counting.families import (
    Built,
    Complement,
    Condition,
    Family,
    Image,
    Join,
    Leaves,
    Member,
    Mix,
    Where,
    either,
)
from refasp.counting.universe import Universe
from refasp.domain.scene import Domain
from refasp.logic.forms import EQUAL, OBJECT, Form, Label


class Bags:
    """Multisets of items, by their total complexity (the Euler transform).

    Mark one node of a multiset of total t. It lies in the j-th copy of some item of size
    d; take j copies out, and any multiset of total t - jd is left. So t times the number
    of multisets is a sum of products, and a union is the same with copies as without.
    """

    def __init__(self, item: Callable[[int], Family]) -> None:
        self._item = cache(item)
        self._runs = cache(self._runs_of)
        self.several = cache(self._several)
        self.one_or_more = cache(lambda total: either(self._item(total), self.several(total)))

    def _several(self, total: int) -> Family:
        joins = [Join(self._runs(k), self.one_or_more(total - k)) for k in range(1, total)]
        return Mix([*((1, join) for join in joins), *self._copies(total, fewest=2)], total)

    def _runs_of(self, total: int) -> Family:
        return Mix(list(self._copies(total, fewest=1)))

    def _copies(self, total: int, fewest: int) -> Iterator[tuple[int, Family]]:
        for copies in range(fewest, total + 1):
            if total % copies == 0:
                size = total // copies
                yield size, Built(self._item(size), partial(_repeat, copies))


class Grammar:
    """Each method takes a complexity, and gives the forms of one kind that have it."""

    def __init__(self, domain: Domain, universe: Universe, without: frozenset[str]) -> None:
        self._domain = domain
        self._universe = universe
        self._without = without
        self.sets = cache(self._sets)
        self._predicates = cache(self._all_predicates)
        self._plain = cache(self._neither_and_nor_or)
        self._terms = cache(self._sets_but_unions)
        self._and_items = Bags(lambda n: Complement(either(self._plain(n), *self._disjunctions(n))))
        self._or_items = Bags(lambda n: either(self._plain(n), *self._conjunctions(n)))
        self._union_items = Bags(self._terms)
        self._landmark_items = Bags(lambda n: either(self._terms(n), *self._plural_indefinites(n)))

    def _headed(self, op: str, family: Family, label: Label = ()) -> list[Family]:
        return [] if op in self._without else [Built(family, partial(_head, op, label))]

    # ---- Predicates ----

    def _all_predicates(self, n: int) -> Family:
        return either(self._plain(n), *self._conjunctions(n), *self._disjunctions(n))

    def _neither_and_nor_or(self, n: int) -> Family:
        if n == 1:
            return self._leaves()
        return either(
            *self._headed("not", Complement(self._predicates(n - 1))), *self._relations(n)
        )

    def _leaves(self) -> Family:
        leaves = {} if "object" in self._without else {self._universe.everything: [OBJECT]}
        for property_, holders in self._domain.properties.items():
            leaves.setdefault(self._universe.mask(holders), []).append(Form("is", (), property_))
        return Leaves(leaves)

    def _relations(self, n: int) -> Iterator[Family]:
        if n < 3:
            return
        unions = self._headed("union", self._landmark_items.several(n - 2))
        landmarks = either(self._terms(n - 1), *self._plural_indefinites(n - 1), *unions)
        if EQUAL not in self._without:
            yield from self._headed("rel", landmarks, (EQUAL,))
        for relation in self._domain.relations:
            yield from self._headed("rel", Image(landmarks, relation), (relation,))

    def _conjunctions(self, n: int) -> Iterator[Family]:
        if n < 3 or "and" in self._without:
            return
        yield from self._headed("and", Complement(self._and_items.several(n - 1)))
        if "card" not in self._without:
            # Exactly one cardinality fits a conjunction that is not empty.
            counted = Where(Complement(self._and_items.one_or_more(n - 2)), Condition.SOME)
            yield Built(counted, self._with_cardinality)

    def _with_cardinality(self, items: Member, value: int) -> Member:
        return (Form("and", (Form("card", (), (self._universe.population(value),)), *items)),)

    def _disjunctions(self, n: int) -> list[Family]:
        return self._headed("or", self._or_items.several(n - 1)) if n >= 3 else []

    # ---- Sets ----

    def _sets(self, n: int) -> Family:
        unions = self._headed("union", self._union_items.several(n - 1)) if n >= 5 else []
        return either(self._terms(n), *unions)

    def _sets_but_unions(self, n: int) -> Family:
        if n < 2:
            return either()
        described = Where(self._predicates(n - 1), Condition.SOME)
        single = Where(self._predicates(n - 1), Condition.ONE)
        pairs = [Join(Complement(self.sets(k)), self.sets(n - 1 - k)) for k in range(2, n - 2)]
        return either(
            *self._headed("the", described),
            *self._headed("every", described),
            *self._headed("a", single),
            *self._headed("minus", Complement(either(*pairs))),
        )

    def _plural_indefinites(self, n: int) -> list[Family]:
        """These stand only under a relation, directly or in a union."""
        return self._headed("a", Where(self._predicates(n - 1), Condition.SEVERAL)) if n > 1 else []


def _head(op: str, label: Label, children: Member, _value: int) -> Member:
    return (Form(op, children, label),)


def _repeat(copies: int, item: Member, _value: int) -> Member:
    return item * copies
