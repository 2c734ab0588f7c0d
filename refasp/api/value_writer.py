"""Writing many values of one domain, as `value_text` and `value_json` write one."""

from collections.abc import Collection
from functools import cache
from typing import Any

from refasp.core.domain.points import all_points, point_text, sorted_points, value_json, value_text
from refasp.core.domain.scene import Domain, Point


class ValueWriter:
    """An atlas has many sets of few points, so each point is ranked and spelt only once."""

    def __init__(self, domain: Domain, arity: int) -> None:
        self._domain = domain
        self._is_truth_value = arity == 0 and not domain.scenes
        ordered = sorted_points(all_points(domain, arity))
        self._rank = {point: rank for rank, point in enumerate(ordered)}.__getitem__
        self._text = cache(point_text)

    def in_order(self, points: Collection[Point]) -> tuple[Point, ...]:
        return tuple(sorted(points, key=self._rank))

    def braces(self, points: Collection[Point]) -> str:
        return "{" + ", ".join(map(self._text, self.in_order(points))) + "}"

    def text(self, value: Collection[Point]) -> str:
        return value_text(value, self._domain, 0) if self._is_truth_value else self.braces(value)

    def plain(self, value: Collection[Point]) -> Any:
        """A tuple of points in order, or the truth value of a sentence in a domain of one scene."""
        return value_json(value, self._domain, 0) if self._is_truth_value else self.in_order(value)
