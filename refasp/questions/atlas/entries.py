"""The rows of an atlas, as plain data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form


class AtlasEntry(NamedTuple):
    """A set of points, and how it is best named.

    Attributes
    ----------
    value : frozenset
        Objects, pairs of them or scenes, as the root sort holds objects, pairs or truth values.
    complexity : int or None
        The least complexity of a form with this value.
    shortest_forms : int or None
        The exact number of forms that have it.
    form : Form or None
        One of them. These three are None for a point that was asked about and has no form.
    nameable : bool or None
        Whether a form of any complexity has this value. None is unknown.
    reason : str or None
        Why there is no form here.
    total_forms : int or None
        If the prior was asked for, the number of forms up to its bound that have this value.
    prior : float, Decimal or None
        Their probability together. It is a Decimal only if it is too small for a float.
    """

    value: frozenset[Point]
    complexity: int | None = None
    shortest_forms: int | None = None
    form: Form | None = None
    nameable: bool | None = True
    reason: str | None = None
    total_forms: int | None = None
    prior: float | Decimal | None = None


@dataclass(frozen=True)
class AtlasCheck:
    """What the counter and the evaluator make of an atlas.

    Attributes
    ----------
    faults : tuple of str
        Where they disagree with it.
    forms : int
        How many forms were evaluated, which is all of them, and one for each claim that a set
        lies beyond the bound.
    reach : int
        The complexity up to which the counter was asked.
    modulus : int or None
        The prime modulo which counts were compared, if the tables were too large to be exact.
    confirmed : bool or None
        None if there is no fault, but some claim is unchecked.
    unchecked : tuple of str
        The atlas's claims that were too large to check.
    covers_unnameable : bool
        Whether the atlas says that some sets have no form of any complexity, so that this was
        among the claims to check.
    """

    faults: tuple[str, ...]
    forms: int
    reach: int
    modulus: int | None
    confirmed: bool | None
    unchecked: tuple[str, ...] = ()
    covers_unnameable: bool = False


class NamedSet(NamedTuple):
    """A form, which need not be shortest, and its value."""

    value: frozenset[Point]
    form: Form


@dataclass(frozen=True)
class Survey:
    """What was found up to the complexity `reach`. The `entries` may take long to make.

    Each claim that a set is nameable `beyond` the reach has an example to show it.
    """

    sets: dict[int, int]
    reach: int
    has_more: bool | None
    stopped: str | None
    entries: Callable[[], Iterator[AtlasEntry]]
    beyond: Sequence[NamedSet]


def histogram(sizes: dict[int, int], reach: int, has_more: bool | None) -> dict[int, int]:
    """With the gaps, and up to the reach unless it is known that the last set has come."""
    last = max(sizes, default=0) if has_more is False else reach
    return {size: sizes.get(size, 0) for size in range(1, last + 1)}
