"""The entries for a domain's attributes and their values."""

import re
from collections.abc import Iterator

from refasp.core.domain.kinds import is_placeholder
from refasp.core.domain.scene import Domain, Property
from refasp.core.logic.forms import Tree
from refasp.language.parsing.lexicon.entries import (
    ANYTHING,
    FIRST,
    SECOND,
    Entry,
    any_of,
    apply,
    each,
)
from refasp.language.parsing.lexicon.feature_words import feature_words
from refasp.language.parsing.lexicon.wording_words import ways_to_say
from refasp.language.vocabulary import inflection, wordings
from refasp.language.vocabulary.inflection import third_person, with_ed, with_less
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.wordings import Wording
from refasp.language.vocabulary.words import (
    is_adjective,
    is_grammar,
    numeral,
    ordinals,
    spelt,
)

_MOST_VALUES = 12


def attribute_words(
    properties: list[Property], slot: str, domain: Domain, book: Phrasebook
) -> Iterator[Entry]:
    """`properties` are those of one attribute, and `slot` is the category of its values."""
    attribute = properties[0][0]
    for name in names_of(attribute, book):
        yield from _attribute(name, slot)
    yield from _lists_of_values(slot)
    for property_ in properties:
        yield from _property(property_, slot, book)
    yield from _any_value(properties, domain, book)
    yield from _last_words(properties, book)


def names_of(attribute: str, book: Phrasebook) -> list[str]:
    declared = (*book.glossary.all(attribute, "noun"), *book.glossary.all(attribute, "synonym"))
    return [*dict.fromkeys((book.attribute(attribute), book.scale(attribute).noun, *declared))]


def _attribute(name: str, slot: str) -> Iterator[Entry]:
    """Naming an attribute with its values: "whose size is 3 or 4", "red in colour"."""
    frames = {
        f"PP/{slot}": ("of {}", "where the {} is", "in {}", "at {}", "on {}"),
        f"H/{slot}": ("{}", "{} =", "{} of", "{} equal to", "the {}", "a {} of", "an {} of"),
        f"A\\{slot}": ("in {}",),
    }
    for category, patterns in frames.items():
        yield from (Entry(pattern.format(name), category, FIRST, -0.5) for pattern in patterns)
    yield Entry(name, f"(N/N)/{slot}", apply("and", FIRST, SECOND), -0.5)
    yield from _after_values(name, slot)


def _lists_of_values(slot: str) -> Iterator[Entry]:
    joining = f"({slot}\\{slot})/{slot}"
    yield from each("or | , or | , | nor | , nor", joining, apply("or", SECOND, FIRST), -1.5)
    yield Entry("and", joining, apply("and", SECOND, FIRST), -1.5)
    yield from each("not | neither", f"{slot}/{slot}", apply("not", FIRST), -1)
    yield Entry("either", f"{slot}/{slot}", FIRST)


def _after_values(noun: str, slot: str) -> Iterator[Entry]:
    """The part that values describe: "with dark hair", "dark-haired", "whose hair is dark"."""
    yield from (Entry(f"whose {noun} {verb}", f"PP/{slot}", FIRST) for verb in ("is", "are"))
    for words in dict.fromkeys((noun, inflection.plural(noun), inflection.singular(noun))):
        yield Entry(words, f"H\\{slot}", FIRST, -0.5)
    for words in dict.fromkeys((with_ed(noun), with_ed(noun, doubled=True))):
        yield Entry(words, f"A\\{slot}", FIRST, -0.5)


def _property(property_: Property, slot: str, book: Phrasebook) -> Iterator[Entry]:
    attribute, name = property_
    body, wording = Tree("is", (), property_), book.wording(property_)
    value, plain = book.value(property_), spelt(book.labelled(property_)[1])
    synonyms = book.glossary.all(name, "synonym")
    for words in dict.fromkeys((value, plain, _in_words(plain), *_in_cents(plain), *synonyms)):
        yield Entry(words, slot, body)
    yield from ways_to_say(wording, body, book)
    if wording.part in ("noun", "adjective"):
        for words in (plain, *synonyms) if not book.is_feature(attribute) else ():
            yield from ways_to_say(wording._replace(text=words), body, book)
    else:
        for words in (plain, *synonyms):
            yield from _bare_value(words, wording, body)
        yield from _frame(wording.text, value, slot)
    if book.is_feature(attribute) and not is_placeholder(name):
        yield from feature_words(property_, book)
    yield from _number(property_, book)


def _number(property_: Property, book: Phrasebook) -> Iterator[Entry]:
    """No legs, the second floor, and the 1965 book."""
    (attribute, name), body = property_, Tree("is", (), property_)
    scale = book.scale(attribute)
    if not name.isascii() or not name.isdecimal() or book.is_feature(attribute):
        return
    if scale.noun == "year" and len(name) == 4:
        yield Entry(name, "A", body, 1)
    for ordinal in ordinals(int(name)) if len(name) <= 2 and not scale.is_count else ():
        words = f"{ordinal} {scale.noun}"
        yield Entry(words, "A", body)
        yield from each(f"in the {words} | on the {words}", "PP", body)
    if name == "0" and scale.is_count:
        yield Entry(scale.noun, "LACK", body)
        yield Entry(with_less(scale.noun), "A", body)


def _any_value(properties: list[Property], domain: Domain, book: Phrasebook) -> Iterator[Entry]:
    """Having the attribute at all: "with stripes", or "the animals" for those with a species."""
    attribute = properties[0][0]
    holders = frozenset().union(*map(domain.properties.__getitem__, properties))
    is_universal = len(holders) == len(domain.objects)
    if is_universal or len(properties) <= _MOST_VALUES:
        body = ANYTHING if is_universal else any_of(properties)
        yield from (Entry(noun, "N", body, -2.5, True) for noun in wordings.bearers(attribute))
        if not (is_universal or is_grammar(properties[0][1])):
            yield Entry(book.attribute(attribute), "H", body, -2, True)


def _last_words(properties: list[Property], book: Phrasebook) -> Iterator[Entry]:
    """The word "mug" for the coffee mug, and "blue" for light blue or dark blue."""
    groups: dict[tuple[str, str], list[Property]] = {}
    for property_ in properties:
        part = book.wording(property_).part
        front, _, last = spelt(book.labelled(property_)[1]).lower().rpartition(" ")
        is_head = is_adjective(last) or part == "noun"
        if front and last.isalpha() and not is_grammar(last) and " of" not in front and is_head:
            groups.setdefault((last, "K" if part == "noun" else "A"), []).append(property_)
    for (word, category), group in groups.items():
        if len(group) <= _MOST_VALUES:
            yield Entry(word, category, any_of(group), -1, True)


def _in_words(value: str) -> str:
    return numeral(int(value)) if re.fullmatch(r"[1-9]?[0-9]", value) else value


def _in_cents(value: str) -> list[str]:
    return [f"{value}0"] if re.fullmatch(r"[0-9]+\.[0-9]", value) else []


def _bare_value(value: str, wording: Wording, body: Tree) -> Iterator[Entry]:
    """The black dog is one with a black coat, and "the poodle" may be of any attribute."""
    if any(map(str.isalpha, value)) and not is_grammar(value) and value[1:]:
        describes = is_adjective(value) or wordings.wording(*body.label).part == "adjective"
        yield Entry(value, "A" if describes else "K", body, -1)
    elif value.isdecimal() and wording.text.endswith(f" {value}"):
        names = {value, _in_words(value)} - {"one"}
        yield from (Entry(words, "N", body, -2.5) for words in sorted(names))  # the 7 of hearts


def _frame(phrase: str, value: str, slot: str) -> Iterator[Entry]:
    """The words around a value, which suit its rivals too: "facing left or right"."""
    before, found, after = f"{phrase} ".partition(f" {value} ")
    if found and after and before in ("with", "with a", "with an"):
        yield from _after_values(after.strip(), slot)
    elif found and not after and not before.startswith("with"):
        yield Entry(before, f"PP/{slot}", FIRST, -0.5)
        if before in ("named", "titled", "made by"):
            yield Entry("by" if before == "made by" else "called", f"PP/{slot}", FIRST, -0.5)
        if before.startswith("in ") and not before.endswith("the"):
            yield Entry(before.removeprefix("in "), f"PP/{slot}", FIRST, -3)
        if before.endswith("ing") and (verb := inflection.verb_of(before)):
            yield from each(f"{verb} | {third_person(verb)}", f"VP/{slot}", FIRST)
