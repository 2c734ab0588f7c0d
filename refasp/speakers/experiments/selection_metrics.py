"""How close a selector's description is to a person's, and how well it does its job."""

from collections.abc import Hashable, Set
from typing import NamedTuple

from refasp.core.domain.datasets.trials import Situation, Trial
from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import subforms
from refasp.speakers.selection.algorithms import ALGORITHMS
from refasp.speakers.selection.description import Selection
from refasp.speakers.selection.selector import Settings


class Scores(NamedTuple):
    dice: float
    masi: float
    accuracy: float
    uniqueness: float
    minimality: float


def dice(first: Set[Hashable], second: Set[Hashable]) -> float:
    return 1.0 if first == second else 2 * len(first & second) / (len(first) + len(second))


def masi(first: Set[Hashable], second: Set[Hashable]) -> float:
    """Passonneau (2006), with exact thirds."""
    if first == second:
        return 1.0
    monotonicity = 2 / 3 if first < second or second < first else 1 / 3
    return monotonicity * len(first & second) / len(first | second)


def size(selection: Selection) -> int:
    """How many properties and relations it names. The type counts like any other."""
    if selection.edges is not None:
        return len(selection.edges)
    assert selection.form
    return len([each for each in subforms(selection.form) if each.op in ("is", "rel")])


def least_size(domain: Domain) -> int:
    """The size of Graph's answer at unit costs; for a set, or where that fails, of Gardent's."""
    for name in ("graph", "minimal") if len(domain.target) == 1 else ("minimal",):
        selection = ALGORITHMS[name].load()(Settings(), {}).select(Situation(domain))
        if selection.is_distinguishing:
            break
    return size(selection)


def scores(selection: Selection, trial: Trial, least: int) -> Scores:
    ours, theirs = selection.mentions, trial.mentions
    is_unique = selection.is_distinguishing
    is_minimal = is_unique and size(selection) <= least
    return Scores(dice(ours, theirs), masi(ours, theirs), ours == theirs, is_unique, is_minimal)
