"""The words that are true of every member of a set, and roughly what each costs to say."""

from collections.abc import Iterator
from heapq import nlargest

from refasp.core.domain.scene import Property
from refasp.core.logic.forms import Form
from refasp.language.semantics.meanings import negation
from refasp.speakers.density.general.descriptions import (
    LINKS,
    Phrase,
    affirmed,
    landmark_of,
    properties_of,
    route,
    word,
)
from refasp.speakers.density.general.scene import PhraseScene, WordClass

# These only steer the search, so the candidates do not change as the weights are trained.
_COSTS = {
    WordClass.NOUN: 0.0,
    WordClass.SHAPE: 0.1,
    WordClass.COLOUR: 0.5,
    WordClass.SIZE: 1.0,
    WordClass.PRESENT: 1.0,
    WordClass.EXTREME: 1.0,
    WordClass.RELATION: 1.0,
    WordClass.QUALITY: 1.5,
    WordClass.POSITION: 1.5,
    WordClass.ABSENT: 2.5,
    WordClass.MEASURE: 3.0,
    WordClass.IDENTIFIER: 4.0,
    WordClass.PLACEHOLDER: 5.0,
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


def cost(scene: PhraseScene, modifier: Form) -> float:
    own, positive = _COSTS[scene.category(modifier)], affirmed(modifier)
    if properties := properties_of(modifier):
        own += _ALTERNATIVE_COST * (len(properties) - 1)
    elif positive.op in LINKS:
        own += (
            phrase_cost(scene, landmark_of(positive)) + _CONVERSE_COST * route(positive).is_converse
        )
        own += 0 if positive.op == "rel" else _QUANTITY_COST
    return own + _NEGATION_COST if modifier.op == "not" else own


def phrase_cost(scene: PhraseScene, phrase: Phrase) -> float:
    total = sum(sorted(cost(scene, each) for each in phrase))
    return total if any(map(scene.is_noun, phrase)) else total + _NO_NOUN_COST


def true_words(scene: PhraseScene, described: int, unwanted: int) -> Iterator[Form]:
    """A negation is offered only if it rules out something that is unwanted."""
    common = scene.shared_properties(described)
    yield from map(word, common)
    settled = {attribute for attribute, _ in common}
    for attribute, values in scene.values_of.items():
        if len(values) > _MOST_VALUES:
            continue
        is_shared = attribute in settled
        cover = [] if is_shared else _cover(values, described)
        if cover and scene.holders(word(*cover)) != scene.masks.everything:
            yield word(*cover)
        lacked = {key: held for key, held in values.items() if held & unwanted}
        lacked = {key: held for key, held in lacked.items() if not held & described}
        # "Not red" says no more than "blue" where those are the only two.
        if not (is_shared and len(values) == 2):
            commonest = nlargest(_MOST_NEGATED, lacked, key=lambda key: lacked[key].bit_count())
            yield from (negation(word(key)) for key in commonest)
        if not is_shared and 1 < len(lacked) <= _MOST_ALTERNATIVES:
            yield negation(word(*lacked))


def _cover(values: dict[Property, int], described: int) -> list[Property]:
    """A few values of which every member has one, chosen greedily, or else none."""
    chosen: list[Property] = []
    while described:
        _, best = max(((held & described).bit_count(), key) for key, held in values.items())
        if not values[best] & described or len(chosen) == _MOST_ALTERNATIVES:
            return []
        chosen.append(best)
        described &= ~values[best]
    return chosen
