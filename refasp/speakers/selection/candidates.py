"""The descriptions that `learned` weighs in one situation, and their features.

A feature's name starts with its family, which says how strongly its weight is held to zero.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from refasp.core.domain.datasets.trials import Situation
from refasp.speakers.selection.chains import Chain, Pattern, chains, members

# The standard deviation of the prior on each family's weights.
PRIORS = {
    "slot": 2.0,
    "value": 0.3,
    "condition": 1.0,
    "power": 0.25,
    "context": 0.1,
    "pair": 1.2,
    "pattern": 0.3,
    "shape": 1.0,
    "need": 0.5,
}
_MOST_SPARE = 3
# People name what is there far more than what is not, as with hasBeard = 0.
_ABSENCES = ("0", "no", "false", "none")


class Inventory(NamedTuple):
    """The kinds of description that were met in training."""

    patterns: Sequence[Pattern]
    relations: Sequence[str]


class Candidate(NamedTuple):
    """`traits` are what a speaker may have a habit of. Features and traits may repeat."""

    chain: Chain
    mask: int
    features: list[str]
    traits: list[str]


def candidates(situation: Situation, inventory: Inventory) -> list[Candidate]:
    """Each known pattern on each chain of its length, less any attribute that is not there."""
    most_landmarks = max(map(len, inventory.patterns)) - 1
    found = chains(situation.domain, inventory.relations, most_landmarks)
    # All that a chain can say with the attributes that people use.
    used = tuple({name for pattern in inventory.patterns for names in pattern for name in names})
    cores = [chain.saying((used,) * len(chain.path.objects)) for chain in found]
    needed = [
        len(chain.path.relations)
        for chain, core in zip(found, cores, strict=True)
        if chain.distinguishes(core)
    ]
    result: list[Candidate] = []
    for chain, core in zip(found, cores, strict=True):
        describer = _Describer(chain, core, situation.condition, min(needed, default=None))
        fitting = (each for each in inventory.patterns if len(each) == len(chain.path.objects))
        masks = dict.fromkeys([chain.links, *map(chain.saying, fitting)])
        result += map(describer.candidate, masks)
    return result


class _Describer:
    def __init__(
        self, chain: Chain, core: int, condition: str | None, landmarks_needed: int | None
    ) -> None:
        self._chain = chain
        self._condition = condition
        self._length = f"{len(chain.path.relations)} landmarks where {landmarks_needed} will do"
        # A slot is an attribute of one object of the chain, or any relation from it.
        self._slots = [
            f"{role}:{edge.label[0]}" if edge.is_property else f"{role}>"
            for edge, role in zip(chain.edges, chain.roles, strict=True)
        ]
        self._of_edge = {index: list(self._edge_features(index)) for index in members(core)}

    def _edge_features(self, index: int) -> Iterator[str]:
        chain, slot = self._chain, self._slots[index]
        edge, role, bit = chain.edges[index], chain.roles[index], 1 << index
        yield f"slot {slot}"
        yield f"condition {slot} {self._condition}"
        if not edge.is_property:
            yield f"slot {slot}{edge.label[0]}"
            return
        yield f"value {slot}={edge.label[1]}"
        if edge.label[1].casefold() in _ABSENCES:
            yield from ("slot absence", f"slot absence of {slot}")
        types = chain.types & ~bit
        alike = [rival for rival in chain.rivals if rival & types == types]
        for among, rivals in (("all", chain.rivals), ("its type", alike)):
            power = _share(len([rival for rival in rivals if not rival & bit]), len(rivals))
            yield f"power {slot} rules out {power} of {among}"
            yield f"power {role} rules out {power} of {among}"
        for other in chain.edges:
            if other.source == edge.source and other.is_property and other != edge:
                yield f"context {slot} given {'='.join(other.label)}"

    def candidate(self, mask: int) -> Candidate:
        chain, indices = self._chain, members(mask)
        slots = [self._slots[index] for index in indices]
        is_enough = chain.distinguishes(mask)
        optional = members(mask & ~chain.links & ~chain.types) if is_enough else []
        spare = [index for index in optional if chain.distinguishes(mask & ~(1 << index))]
        outcome = f"{min(len(spare), _MOST_SPARE)} to spare" if is_enough else "ambiguous"
        features = [
            *(feature for index in indices for feature in self._of_edge[index]),
            *(f"pair {first} {second}" for first, second in combinations(slots, 2)),
            *(f"need {self._slots[index]} {index not in spare}" for index in optional),
            f"pattern {' '.join(slots)}",
            f"shape {len(indices)} long",
            f"shape {outcome}",
            f"shape {self._length}",
            f"condition {is_enough} {self._condition}",
        ]
        traits = [
            *slots,
            *(f"spare {self._slots[index]}" for index in spare),
            *["spare"] * len(spare),
            *([] if is_enough else ["ambiguous"]),
        ]
        return Candidate(chain, mask, features, traits)


def _share(part: int, whole: int) -> str:
    if part == 0:
        return "none" if whole else "no rival"
    if part == whole:
        return "all"
    return "most" if 2 * part > whole else "some"
