"""All the entries that a domain and a logic get by themselves."""

from collections.abc import Iterator

from refasp.core.domain.scene import Property
from refasp.core.problem import Problem
from refasp.language.parsing.lexicon.entries import Entry, any_of
from refasp.language.parsing.lexicon.guessed_words import guessed_words, loose_prepositions
from refasp.language.parsing.lexicon.measure_words import (
    bare_superlatives,
    measure_words,
    superlative_rules,
)
from refasp.language.parsing.lexicon.operator_words import operator_words
from refasp.language.parsing.lexicon.place_words import place_words
from refasp.language.parsing.lexicon.property_words import attribute_words, names_of
from refasp.language.parsing.lexicon.quantifier_words import person_words, quantifier_words
from refasp.language.parsing.lexicon.relation_words import relation_words
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary.persons import covering
from refasp.language.vocabulary.phrasebook import Phrasebook

_MOST_KINDS = 12


def domain_words(scene: SceneValues, book: Phrasebook, shapes: Shapes) -> Iterator[Entry]:
    domain = scene.domain
    by_attribute: dict[str, list[Property]] = {}
    for property_ in domain.properties:
        by_attribute.setdefault(property_[0], []).append(property_)
    for index, (attribute, properties) in enumerate(by_attribute.items()):
        # Each attribute has a category for its values, so that only they can follow its name.
        slot = f"V{index}"
        yield from attribute_words(properties, slot, domain, book)
        yield from loose_prepositions(properties, slot, book)
        if attribute in scene.measures:
            scale = book.scale(attribute)
            yield from measure_words(attribute, scale, slot, names_of(attribute, book))
            yield from superlative_rules()
            if kinds := _measured_kinds(attribute, scene, book):
                yield from bare_superlatives(attribute, scale, any_of(kinds))
    yield from place_words(list(domain.properties), book)
    yield from guessed_words(domain, book)
    yield from person_words(book, bool(domain.relations))
    if domain.relations:
        yield from quantifier_words(scene, "all" in shapes.by_head)
        yield from relation_words(domain, book, shapes.has_converse)
    yield from operator_words(Problem(domain, shapes.logic), shapes, book)


def _measured_kinds(measure: str, scene: SceneValues, book: Phrasebook) -> list[Property]:
    """A few nouns for just the objects that have a measure, if some others lack it."""
    holders, lacking = scene.domain.properties, scene.unmeasured(measure)
    if not lacking:
        return []
    nouns = [each for each in holders if book.wording(each).part == "noun"]
    kinds = covering(holders, [each for each in nouns if holders[each].isdisjoint(lacking)])
    is_whole = lacking.union(*(holders[each] for each in kinds)) == scene.everything
    return kinds if is_whole and len(kinds) <= _MOST_KINDS else []
