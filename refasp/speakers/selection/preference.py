"""The order in which attributes are tried, and how often a corpus uses each."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from refasp.core.domain.datasets.trials import Trial
from refasp.core.domain.scene import Property
from refasp.support.names import natural_key


def is_type(attribute: str) -> bool:
    return attribute.casefold() == "type"


def ranking(order: Sequence[str] = ()) -> Callable[[str], tuple[Any, ...]]:
    """A sort key for attributes: those of the order, then `type`, then the rest by name."""
    places = {name: place for place, name in enumerate(dict.fromkeys(order))}
    return lambda name: (places.get(name, len(places)), not is_type(name), natural_key(name))


def in_order(properties: Iterable[Property], order: Sequence[str] = ()) -> list[Property]:
    """The values of one attribute keep the order that they came in."""
    rank = ranking(order)
    return sorted(properties, key=lambda property_: rank(property_[0]))


def shares(trials: Sequence[Trial]) -> dict[str, float]:
    """For each attribute that targets have, the share of descriptions using it, greatest first."""
    attributes = {name for trial in trials for name, _ in trial.domain.properties}
    uses = Counter(name for trial in trials for name in dict(trial.properties))
    ordered = sorted(sorted(attributes, key=ranking()), key=lambda name: -uses[name])
    return {name: uses[name] / len(trials) for name in ordered}
