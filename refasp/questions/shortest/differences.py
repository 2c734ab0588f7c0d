"""What a logic overlooks, when it cannot tell two points apart.

Each answer is checked: the logic is given one more power, such as reading an attribute or following
a relation backwards, and the classes are worked out again to see whether that parts the two.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Literal, NamedTuple, TypeAlias

from refasp.core.domain.scene import Domain, Point, Property, sorted_names
from refasp.core.logic.shipped import shipped_logics
from refasp.core.logic.source.reading import shipped
from refasp.core.logic.syntax import Logic
from refasp.core.logic.vocabulary import measures
from refasp.core.problem import Problem
from refasp.questions.classes.partition import Classifier
from refasp.questions.classes.visibility import View, Visibility, visibility
from refasp.support.jobs import check_clock
from refasp.support.names import shown

PointPair: TypeAlias = tuple[Point, Point]

# Each power that is tried takes a refinement of the whole domain.
_MOST_TRIED = 40
_MOST_NAMED = 3


class Power(NamedTuple):
    """Something that a logic might do with the attribute or relation `word`."""

    kind: Literal["read", "follow", "follow backwards", "count", "count backwards", "see loops"]
    word: str


class Step(NamedTuple):
    """A view leads from each of two objects to its `ends`, and those differ."""

    view: View
    pair: PointPair
    ends: tuple[list[str], list[str]]


def missing_power(problem: Problem, pair: PointPair) -> tuple[Power, list[Step]] | None:
    """One power that would by itself part two objects of a class, and the way to where it does."""
    domain, visible = problem.domain, _by_refinement(visibility(problem))
    unread = _unread(domain, visible)
    for name, keys in unread.items():
        if _differ_in(keys, pair, domain):
            return Power("read", name), []
    reading = ((Power("read", name), _reading(visible, keys)) for name, keys in unread.items())
    relational = _relational(domain, visible)
    for power, more in chain(islice(reading, _MOST_TRIED), islice(relational, _MOST_TRIED)):
        if are_parted(pair, domain, more):
            return power, list(islice(_Trail(domain, visible, more).steps(pair), _MOST_NAMED))
    return None


class _Trail:
    """Follows two objects to ones that differ more directly, given `more` than was `visible`."""

    def __init__(self, domain: Domain, visible: Visibility, more: Visibility) -> None:
        self._domain = domain
        self._new_views = sorted(more.views - visible.views)
        self._old_views = sorted(visible.views)
        self._new_keys = list(more.properties - visible.properties)
        self._old_class, self._new_class = (
            {x: n for n, block in enumerate(Classifier(domain, each).classes(1)) for x in block}
            for each in (visible, more)
        )

    def steps(self, pair: PointPair) -> Iterator[Step]:
        if _differ_in(self._new_keys, pair, self._domain):
            return
        for step in (self._step(view, pair) for view in self._new_views):
            counts = [Counter(map(self._old_class.get, ends)) for ends in step.ends]
            if counts[0] != counts[1] if step.view.is_counted else set(counts[0]) != set(counts[1]):
                yield step
                return
        for step in (self._step(view, pair) for view in self._old_views):
            if (
                further := self._parted_ends(*step.ends)
                or self._parted_ends(*step.ends[::-1])[::-1]
            ):
                yield step
                yield from self.steps((further[0], further[1]))
                return

    def _step(self, view: View, pair: PointPair) -> Step:
        pairs = [x if view.is_forward else x[::-1] for x in self._domain.relations[view.relation]]
        first, second = (sorted_names(end for start, end in pairs if start == x) for x in pair)
        return Step(view, pair, (first, second))

    def _parted_ends(self, own: list[str], others: list[str]) -> tuple[str, ...]:
        """One of `own` that is now like none of the `others`, and one of those that it was like."""
        matched = set(map(self._new_class.get, others))
        was_like = {self._old_class[name]: name for name in others}
        for name in own:
            if self._new_class[name] not in matched and self._old_class[name] in was_like:
                return name, was_like[self._old_class[name]]
        return ()


def look_alike(domain: Domain, pair: PointPair) -> bool:
    """Whether two objects have the same properties, and the same relations to like objects."""
    everything = Visibility(set(domain.properties), set(domain.relations), sees_combinations=True)
    return not domain.ternaries and not are_parted(pair, domain, everything)


def are_parted(pair: PointPair, domain: Domain, visible: Visibility) -> bool:
    check_clock()
    blocks = Classifier(domain, visible).classes(domain.target_arity)
    return not any(block.issuperset(pair) for block in blocks)


def unread_measures_remark(problem: Problem, twins: PointPair | None) -> str | None:
    """The measures that the logic does not read, or just those that would part the `twins`."""
    domain, visible = problem.domain, visibility(problem)
    numeric = set(measures(domain))
    unread = {
        name: keys
        for name, keys in _unread(domain, visible).items()
        if name in numeric and not any(key[0] == name for key in visible.properties)
    }
    names = [
        name
        for name, keys in islice(unread.items(), _MOST_TRIED)
        if twins is None or are_parted(twins, domain, _reading(visible, keys))
    ][:_MOST_NAMED]
    if not names:
        return None
    remark = f"this logic does not read the measure {' or '.join(map(shown, names))}"
    for logic in similar_logics(problem.logic):
        if logic != problem.logic and _reads(Problem(domain, logic), unread[names[0]]):
            return f"{remark}, and {logic.name} does"
    return remark


def similar_logics(logic: Logic) -> list[Logic]:
    """The shipped logics with such a root: first those that lack the fewest of its operators."""
    own = {each.name for each in logic.declarations}

    def distance(other: Logic) -> tuple[int, int]:
        names = {each.name for each in other.declarations}
        return len(own - names), len(names - own)

    others = map(shipped, shipped_logics())
    return sorted(
        (x for x in others if x.arities[x.root] == logic.arities[logic.root]), key=distance
    )


def _reads(problem: Problem, keys: list[Property]) -> bool:
    return visibility(problem).properties.issuperset(keys)


def _by_refinement(visible: Visibility) -> Visibility:
    """Refinement parts two objects only for a real difference. A missed isomorphism is not one."""
    return replace(visible, needs_isomorphism=False, sees_names=False)


def _unread(domain: Domain, visible: Visibility) -> dict[str, list[Property]]:
    """The properties that cannot be seen, by attribute."""
    unread: dict[str, list[Property]] = {}
    for key in domain.properties:
        if key not in visible.properties:
            unread.setdefault(key[0], []).append(key)
    return unread


def _differ_in(keys: list[Property], pair: PointPair, domain: Domain) -> bool:
    return any(len(domain.properties[key].intersection(pair)) == 1 for key in keys)


def _reading(visible: Visibility, keys: list[Property]) -> Visibility:
    return replace(visible, properties=visible.properties.union(keys))


def _relational(domain: Domain, visible: Visibility) -> Iterator[tuple[Power, Visibility]]:
    """The weakest powers come first."""

    def seeing(view: View) -> Visibility:
        return replace(
            visible, relations=visible.relations | {view.relation}, views=visible.views | {view}
        )

    names = domain.relations
    yield from ((Power("follow", x), seeing(View(x, True))) for x in names)
    yield from ((Power("count", x), seeing(View(x, True, True))) for x in names)
    yield from ((Power("follow backwards", x), seeing(View(x, False))) for x in names)
    yield from ((Power("count backwards", x), seeing(View(x, False, True))) for x in names)
    yield from ((Power("see loops", x), replace(visible, loops=visible.loops | {x})) for x in names)
