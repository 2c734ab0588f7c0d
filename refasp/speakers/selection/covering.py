"""A short disjunction of conjunctions for a set, found greedily, as in FOIL (Quinlan 1990).

`minimal` has this to show while clingo is still grounding. Sets of objects are bit masks.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from math import log2
from operator import and_, or_

from refasp.core.domain.scene import Domain, sorted_names
from refasp.readings.asp.models.gardent import Literal


def cover(domain: Domain, distractors: Sequence[str]) -> list[list[Literal]]:
    """Each distractor must differ from each member of the target in some property."""
    names = [*sorted_names(domain.target), *distractors]
    everything, target = (1 << len(names)) - 1, (1 << len(domain.target)) - 1
    unwanted = everything ^ target
    asserted = dict.fromkeys(domain.properties, 0)
    for index, name in enumerate(names):
        for key in domain.properties_of(name):
            asserted[key] |= 1 << index
    values = {(key, True): mask for key, mask in asserted.items()}
    values |= {(key, False): everything ^ mask for key, mask in asserted.items()}

    def value(literals: Iterable[Literal]) -> int:
        return reduce(and_, map(values.__getitem__, literals), everything)

    disjuncts: list[tuple[list[Literal], int]] = []
    uncovered = target
    while uncovered:
        literals = _conjunction(values, uncovered, unwanted)
        for literal in literals[::-1]:
            if not value(rest := [each for each in literals if each != literal]) & unwanted:
                literals = rest
        disjuncts.append((literals, value(literals)))
        uncovered &= ~value(literals)
    for disjunct in sorted(disjuncts, key=lambda each: -len(each[0])):
        others = [each for each in disjuncts if each is not disjunct]
        if not target & ~reduce(or_, (mask for _, mask in others), 0):
            disjuncts = others
    return [literals for literals, _ in disjuncts]


def _conjunction(values: Mapping[Literal, int], wanted: int, unwanted: int) -> list[Literal]:
    """Literals that rule out all that is unwanted, and keep much of what is wanted."""

    def gain(literal: Literal) -> float:
        kept = wanted & values[literal]
        before, after = _purity(wanted, unwanted), _purity(kept, unwanted & values[literal])
        return kept.bit_count() * (after - before)

    literals = []
    while unwanted:
        useful = (each for each, mask in values.items() if wanted & mask and unwanted & ~mask)
        literals.append(best := max(useful, key=gain))
        wanted, unwanted = wanted & values[best], unwanted & values[best]
    return literals


def _purity(wanted: int, unwanted: int) -> float:
    return log2(wanted.bit_count() / (wanted | unwanted).bit_count())
