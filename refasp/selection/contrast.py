"""A single target against its distractors, as the algorithms without relations see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from refasp.domain.scene import Domain, Property
from refasp.selection.description import referent
from refasp.selection.preference import in_order, is_type


@dataclass(frozen=True)
class Contrast:
    """`sharers` pairs each property of the target with the distractors that have it too."""

    distractors: frozenset[str]
    sharers: tuple[tuple[Property, frozenset[str]], ...]

    @classmethod
    def of(cls, domain: Domain) -> "Contrast":
        own = in_order(domain.properties_of(referent(domain)))
        sharers = tuple((each, domain.properties[each] - domain.target) for each in own)
        return cls(frozenset(domain.objects) - domain.target, sharers)

    @cached_property
    def _sharers(self) -> dict[Property, frozenset[str]]:
        return dict(self.sharers)

    def properties(self, order: Sequence[str] = ()) -> list[Property]:
        return in_order(self._sharers, order)

    @cached_property
    def types(self) -> list[Property]:
        return [each for each in self._sharers if is_type(each[0])]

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

    def extend(self, chosen: Sequence[Property], options: Iterable[Property]) -> list[Property]:
        """Add, in order, each option that rules out a distractor that is still left."""
        description, left = list(chosen), self.left(chosen)
        for option in options:
            if not left <= self._sharers[option]:
                description.append(option)
                left &= self._sharers[option]
        return description
