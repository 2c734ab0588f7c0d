"""All the entries that a domain and a logic get by themselves."""

from collections.abc import Iterator

from refasp.core.domain.scene import Property
from refasp.core.logic.syntax import Variadic
from refasp.language.parsing.guessed_words import guessed_words, loose_prepositions
from refasp.language.parsing.measure_words import (
    bare_superlatives,
    measure_words,
    superlative_rules,
)
from refasp.language.parsing.operator_words import operator_words
from refasp.language.parsing.own import Own, any_of
from refasp.language.parsing.place_words import place_words
from refasp.language.parsing.property_words import attribute_words, names_of
from refasp.language.parsing.quantifier_words import person_words, quantifier_words
from refasp.language.parsing.relation_words import relation_words
from refasp.language.persons import covering
from refasp.language.phrasebook import Phrasebook
from refasp.language.shapes import Shapes
from refasp.language.values import SceneValues

_MOST_KINDS = 12


def own_words(scene: SceneValues, book: Phrasebook, shapes: Shapes) -> Iterator[Own]:
    domain = scene.domain
    by_attribute: dict[str, list[Property]] = {}
    for property_ in domain.properties:
        by_attribute.setdefault(property_[0], []).append(property_)
    for index, (attribute, properties) in enumerate(by_attribute.items()):
        # Each attribute has a category for its values, so that only they can follow its name.
        slot = f"V{index}"
        yield from attribute_words(properties, slot, domain, book)
        yield from loose_prepositions(properties, slot, book)
        if scene.evaluator.structure.measure(attribute):
            scale = book.scale(attribute)
            yield from measure_words(attribute, scale, slot, names_of(attribute, book))
            yield from superlative_rules()
            if kinds := _measured_kinds(attribute, scene, book):
                yield from bare_superlatives(attribute, scale, any_of(kinds))
    yield from place_words(list(domain.properties), book)
    yield from guessed_words(domain, book)
    has_universal = bool(domain.relations) and not shapes.is_genx
    yield from person_words(book, has_universal)
    if domain.relations:
        yield from quantifier_words(has_universal)
        yield from relation_words(domain, book, _has_converse(shapes))
    yield from operator_words(shapes, scene, book)


def _measured_kinds(measure: str, scene: SceneValues, book: Phrasebook) -> list[Property]:
    """A few nouns for just the objects that have a measure, if some others lack it."""
    holders, lacking = scene.domain.properties, scene.unmeasured(measure)
    if not lacking:
        return []
    nouns = [each for each in holders if book.wording(each).part == "noun"]
    kinds = covering(holders, [each for each in nouns if holders[each].isdisjoint(lacking)])
    is_whole = lacking.union(*(holders[each] for each in kinds)) == scene.everything
    return kinds if is_whole and len(kinds) <= _MOST_KINDS else []


def _has_converse(shapes: Shapes) -> bool:
    declarations = (each for each in shapes.logic.declarations if not isinstance(each, Variadic))
    return any(each.with_converse for declared in declarations for each in declared.parameters)
