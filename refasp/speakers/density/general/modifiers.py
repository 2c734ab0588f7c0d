"""The words that are true of every member of a set, and roughly what each costs to say."""

from collections.abc import Iterator
from heapq import nlargest
from typing import assert_never

from refasp.core.domain.scene import Property
from refasp.speakers.density.general.descriptions import (
    Extreme,
    Link,
    Modifier,
    Phrase,
    Reflexive,
    Word,
    word,
)
from refasp.speakers.density.general.scene import Category, Scene

# These only steer the search, so the candidates do not change as the weights are trained.
_COSTS = {
    Category.NOUN: 0.0,
    Category.SHAPE: 0.1,
    Category.COLOUR: 0.5,
    Category.SIZE: 1.0,
    Category.PRESENT: 1.0,
    Category.EXTREME: 1.0,
    Category.RELATION: 1.0,
    Category.QUALITY: 1.5,
    Category.POSITION: 1.5,
    Category.ABSENT: 2.5,
    Category.MEASURE: 3.0,
    Category.IDENTIFIER: 4.0,
    Category.PLACEHOLDER: 5.0,
}
_NEGATION_COST = 2.5
_ALTERNATIVE_COST = 0.5
_NO_NOUN_COST = 1.0
_CONVERSE_COST = 0.5
_QUANTITY_COST = 1.5

_MOST_ALTERNATIVES = 6
_MOST_NEGATED = 3
# Nobody lists or denies the values of an attribute that has more than this.
_MOST_VALUES = 50


def cost(scene: Scene, modifier: Modifier) -> float:
    own = _COSTS[scene.category(modifier)]
    match modifier:
        case Word(properties):
            own += _ALTERNATIVE_COST * (len(properties) - 1)
        case Link(_, landmark, _, converse, quantity):
            own += phrase_cost(scene, landmark) + (_CONVERSE_COST if converse else 0)
            own += 0 if quantity == "some" else _QUANTITY_COST
        case Reflexive():
            pass
        case Extreme():
            return own
        case _:
            assert_never(modifier)
    return own + _NEGATION_COST if modifier.negated else own


def phrase_cost(scene: Scene, phrase: Phrase) -> float:
    total = sum(sorted(cost(scene, each) for each in phrase))
    return total if any(map(scene.is_noun, phrase)) else total + _NO_NOUN_COST


def true_words(scene: Scene, described: int, unwanted: int) -> Iterator[Word]:
    """A negation is offered only if it rules out something that is unwanted."""
    common = scene.shared_properties(described)
    yield from map(word, common)
    settled = {attribute for attribute, _ in common}
    for attribute, values in scene.values_of.items():
        if len(values) > _MOST_VALUES:
            continue
        is_shared = attribute in settled
        cover = Word(frozenset() if is_shared else _cover(values, described))
        if cover.properties and scene.holders(cover) != scene.masks.everything:
            yield cover
        lacked = {key: held for key, held in values.items() if held & unwanted}
        lacked = {key: held for key, held in lacked.items() if not held & described}
        # "Not red" says no more than "blue" where those are the only two.
        if not (is_shared and len(values) == 2):
            commonest = nlargest(_MOST_NEGATED, lacked, key=lambda key: lacked[key].bit_count())
            yield from (word(key, negated=True) for key in commonest)
        if not is_shared and 1 < len(lacked) <= _MOST_ALTERNATIVES:
            yield Word(frozenset(lacked), negated=True)


def _cover(values: dict[Property, int], described: int) -> frozenset[Property]:
    """A few values of which every member has one, chosen greedily, or else none."""
    chosen: list[Property] = []
    while described:
        _, best = max(((held & described).bit_count(), key) for key, held in values.items())
        if not values[best] & described or len(chosen) == _MOST_ALTERNATIVES:
            return frozenset()
        chosen.append(best)
        described &= ~values[best]
    return frozenset(chosen)
