"""A referring form that is built and not searched for, so it comes at once but may be long.

Each target object is described by a greedy conjunction of the predicates at hand. If those are
too weak, relations to such descriptions join them, one level deeper in each round.
"""

from collections.abc import Iterable, Iterator

from refasp.density.masks import Masks
from refasp.domain.scene import Domain
from refasp.logic.forms import EQUAL, OBJECT, Form, joined, subforms
from refasp.logic.vocabulary import is_removed
from refasp.support.limits import MAX_DEPTH

# Descriptions repeat their parts, so they can double in size with each round.
_LARGEST = 20_000


def constructed(domain: Domain, without: frozenset[str] = frozenset()) -> Form | None:
    """None does not mean that no form refers: `without` may forbid only the ones built here."""
    form = _Builder(Masks(domain), without).build()
    if form is None or any(is_removed(each.op, each.label, without) for each in subforms(form)):
        return None
    return form if _depth(form) <= MAX_DEPTH else None


class _Builder:
    def __init__(self, masks: Masks, without: frozenset[str]) -> None:
        self._masks = masks
        self._without = without
        self._determiner = "every" if "the" in without else "the"
        # The simplest predicate found for each value.
        self._predicates: dict[int, Form] = {}
        if "object" not in without:
            self._predicates[masks.everything] = OBJECT
        for key, holders in masks.extensions.items():
            self._add(holders, Form("is", (), key))

    def build(self) -> Form | None:
        for _ in range(MAX_DEPTH // 2):
            if form := self._cover():
                return form
            if "rel" in self._without or not self._deepen():
                break
        return None

    def _cover(self) -> Form | None:
        goal, parts, covered = self._masks.goal, [], 0
        for member in _members(goal):
            if not member & covered:
                value, conjuncts = self._describe(member, self._masks.allowed)
                if value & self._masks.distractors or not conjuncts:
                    return None
                parts.append(self._conjunction(conjuncts))
                covered |= value
        if "union" not in self._without:
            return joined("union", [Form(self._determiner, [each]) for each in parts])
        return Form(self._determiner, [self._disjunction(parts)])

    def _describe(self, member: int, allowed: int) -> tuple[int, list[Form]]:
        """Predicates of the member that rule out as much as they can of what is not allowed."""
        value, conjuncts = self._masks.everything, list[Form]()
        true = [(held, form) for held, form in self._predicates.items() if held & member]
        while true and (value & ~allowed or not conjuncts):
            held, form = min(true, key=lambda each: _price(value & ~allowed, *each))
            if conjuncts and not value & ~allowed & ~held:
                break
            value &= held
            conjuncts.append(form)
        return value, conjuncts

    def _deepen(self) -> bool:
        """Add the relations to each object's description. False if that adds nothing."""
        before, determiner = len(self._predicates), "a" if "a" not in self._without else None
        described = [self._describe(each, each) for each in _members(self._masks.everything)]
        for value, conjuncts in described:
            if conjuncts and self._masks.edges:
                argument = Form(determiner or self._determiner, [self._conjunction(conjuncts)])
                for name in self._masks.edges if argument.complexity < _LARGEST else ():
                    held = self._masks.apply("rel", (name,), [value])
                    self._add(held, Form("rel", [argument], (name,)))
        return len(self._predicates) > before

    def _add(self, value: int, form: Form) -> None:
        self._keep(value, form)
        if 0 < value < self._masks.everything:
            if "not" not in self._without:
                self._keep(self._masks.everything ^ value, Form("not", [form]))
            elif self._without.isdisjoint(("minus", "rel", EQUAL, "object")):
                sets = [Form(self._determiner, [each]) for each in (OBJECT, form)]
                rest = Form("rel", [Form("minus", sets)], (EQUAL,))
                self._keep(self._masks.everything ^ value, rest)

    def _keep(self, value: int, form: Form) -> None:
        known = self._predicates.get(value)
        if value and (known is None or form.complexity < known.complexity):
            self._predicates[value] = form

    def _conjunction(self, parts: list[Form]) -> Form:
        return _dual("or", parts) if "and" in self._without and parts[1:] else joined("and", parts)

    def _disjunction(self, parts: list[Form]) -> Form:
        return _dual("and", parts) if "or" in self._without and parts[1:] else joined("or", parts)


def _price(unwanted: int, held: int, form: Form) -> float:
    """The complexity that a predicate adds for each object that it rules out."""
    return form.complexity / ((unwanted & ~held).bit_count() or 1e-9)


def _dual(op: str, parts: Iterable[Form]) -> Form:
    negated = [each.children[0] if each.op == "not" else Form("not", [each]) for each in parts]
    return Form("not", [Form(op, negated)])


def _members(value: int) -> Iterator[int]:
    return (1 << place for place in range(value.bit_length()) if value >> place & 1)


def _depth(form: Form) -> int:
    return 1 + max(map(_depth, form.children), default=0)
