"""A single target against its distractors, as the algorithms without relations see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from refasp.core.domain.scene import Domain, Property
from refasp.speakers.selection.description import distractors_in, referent
from refasp.speakers.selection.preference import in_order, is_type, ranking


@dataclass(frozen=True)
class Contrast:
    """`sharers` pairs each property of the target with the distractors that have it too.

    `by_generality` has the same properties, and first those that most objects have.
    """

    distractors: frozenset[str]
    sharers: tuple[tuple[Property, frozenset[str]], ...]
    by_generality: tuple[Property, ...]

    @classmethod
    def of(cls, domain: Domain) -> "Contrast":
        own = in_order(domain.properties_of(referent(domain)))
        distractors = distractors_in(domain)
        sharers = tuple((each, domain.properties[each] & distractors) for each in own)
        by_generality = sorted(own, key=lambda each: -len(domain.properties[each]))
        return cls(distractors, sharers, tuple(by_generality))

    @cached_property
    def _sharers(self) -> dict[Property, frozenset[str]]:
        return dict(self.sharers)

    def properties(self, order: Sequence[str] = ()) -> list[Property]:
        return in_order(self._sharers, order)

    @cached_property
    def types(self) -> list[Property]:
        return [each for each in self._sharers if is_type(each[0])]

    @cached_property
    def _values(self) -> dict[str, list[Property]]:
        """Each attribute's values, the most general first."""
        values: dict[str, list[Property]] = {attribute: [] for attribute, _ in self._sharers}
        for each in self.by_generality:
            values[each[0]].append(each)
        return values

    def attributes(self, order: Sequence[str] = ()) -> list[str]:
        return sorted(self._values, key=ranking(order))

    def values(self, attribute: str) -> list[Property]:
        return [each for each in self._sharers if each[0] == attribute]

    def left(self, properties: Iterable[Property]) -> frozenset[str]:
        """The distractors that have all of these properties."""
        return self.distractors.intersection(*map(self._sharers.__getitem__, properties))

    @cached_property
    def twins(self) -> frozenset[str]:
        """The distractors that no property rules out."""
        return self.left(self._sharers)

    def power(self, attribute: str) -> int:
        """The discriminatory power of an attribute: how many distractors it rules out."""
        return len(self.distractors) - len(self.left(self.values(attribute)))

    def incremental(self, attributes: Iterable[str]) -> list[Property]:
        """The Incremental algorithm (Dale and Reiter 1995), over these attributes in order.

        Each gives one value: the most general of those that rule out most of the distractors
        still left. It is said if it rules out any, and the type is said in any case.
        """
        description, left = [], self.distractors
        for attribute in filter(self._values.__contains__, attributes):
            best, *others = self._values[attribute]
            for other in others:
                if len(left & self._sharers[other]) < len(left & self._sharers[best]):
                    best = other
            if not left <= self._sharers[best] or is_type(attribute):
                description.append(best)
                left &= self._sharers[best]
        return description

    def extend(self, chosen: Sequence[Property], options: Iterable[Property]) -> list[Property]:
        """Add, in order, each option that rules out a distractor that is still left."""
        description, left = list(chosen), self.left(chosen)
        for option in options:
            if not left <= self._sharers[option]:
                description.append(option)
                left &= self._sharers[option]
        return description
