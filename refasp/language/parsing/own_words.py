"""The lexicon entries that a domain's own values and relations get by themselves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from refasp.domain.scene import Domain, Property
from refasp.language import english
from refasp.language.english import Wording
from refasp.language.parsing.categories import variable
from refasp.language.phrasebook import Phrasebook
from refasp.logic.forms import Tree

_FIRST, _SECOND, _THIRD = map(variable, range(3))
_MOST_VALUES = 12


class Own(NamedTuple):
    words: str
    category: str
    body: Tree
    weight: float = 0.0
    is_guess: bool = False


def own_words(domain: Domain, book: Phrasebook) -> Iterator[Own]:
    by_attribute: dict[str, list[Property]] = {}
    for property_ in domain.properties:
        by_attribute.setdefault(property_[0], []).append(property_)
    for index, (attribute, properties) in enumerate(by_attribute.items()):
        # Each attribute has a category for its values, so that only they can follow its name.
        slot = f"V{index}"
        yield from _attribute(book.attribute(attribute), slot)
        for property_ in properties:
            yield from _property(property_, slot, book)
        yield from _any_value(properties, domain, book)
        yield from _last_words(properties, book)
    for relation in domain.relations:
        yield from _relation(relation, book)


def _attribute(name: str, slot: str) -> Iterator[Own]:
    """Naming an attribute with its values: "whose size is 3 or 4", "red in colour"."""
    frames = {
        f"PP/{slot}": ("of {}", "where the {} is", "in {}"),
        f"H/{slot}": ("{}", "{} =", "{} of", "{} equal to", "the {}", "a {} of", "an {} of"),
        f"A\\{slot}": ("in {}",),
    }
    for category, patterns in frames.items():
        yield from (Own(pattern.format(name), category, _FIRST, -0.5) for pattern in patterns)
    yield Own(name, f"(N/N)/{slot}", Tree("and", (_FIRST, _SECOND)), -0.5)
    yield from _after_values(name, slot)
    either, denial = Tree("or", (_SECOND, _FIRST)), Tree("not", (_FIRST,))
    for words in ("or", ", or", ",", "nor", ", nor"):
        yield Own(words, f"({slot}\\{slot})/{slot}", either, -1.5)
    yield Own("and", f"({slot}\\{slot})/{slot}", either._replace(op="and"), -1.5)
    yield from (Own(words, f"{slot}/{slot}", denial, -1) for words in ("not", "neither"))
    yield Own("either", f"{slot}/{slot}", _FIRST)


def _after_values(noun: str, slot: str) -> Iterator[Own]:
    """The part that values describe: "with dark hair", "dark-haired", "whose hair is dark"."""
    yield from (Own(f"whose {noun} {verb}", f"PP/{slot}", _FIRST) for verb in ("is", "are"))
    for words in dict.fromkeys((noun, english.plural(noun))):
        yield Own(words, f"H\\{slot}", _FIRST, -0.5)
    yield Own(english.with_ed(noun), f"A\\{slot}", _FIRST, -0.5)


def _property(property_: Property, slot: str, book: Phrasebook) -> Iterator[Own]:
    body, wording = Tree("is", (), property_), book.wording(property_)
    value, plain = book.value(property_), english.spelt(property_[1])
    for words in dict.fromkeys((value, plain, _in_words(plain))):
        yield Own(words, slot, body)
    for words, category, weight in _ways_to_say(property_, wording):
        yield Own(words, category, body, weight)
    if wording.part == "phrase":
        yield from _frame(wording.text, value, slot)


def _any_value(properties: list[Property], domain: Domain, book: Phrasebook) -> Iterator[Own]:
    """Having the attribute at all: "with stripes", or "the animals" for those with a species."""
    attribute = properties[0][0]
    is_universal = len(frozenset().union(*map(domain.properties.__getitem__, properties))) == len(
        domain.objects
    )
    if is_universal or len(properties) <= _MOST_VALUES:
        body = Tree("object") if is_universal else _any_of(properties)
        yield from (Own(noun, "N", body, -2.5, True) for noun in english.bearers(attribute))
        if not (is_universal or english.is_grammar(properties[0][1])):
            yield Own(book.attribute(attribute), "H", body, -2, True)


def _last_words(properties: list[Property], book: Phrasebook) -> Iterator[Own]:
    """The word "mug" for the coffee mug, and "blue" for light blue or dark blue."""
    groups: dict[tuple[str, str], list[Property]] = {}
    for property_ in properties:
        part = book.wording(property_).part
        front, _, last = english.spelt(property_[1]).lower().rpartition(" ")
        if (
            front
            and last.isalpha()
            and not english.is_grammar(last)
            and " of" not in front
            and (english.is_adjective(last) or part == "noun")
        ):
            groups.setdefault((last, "K" if part == "noun" else "A"), []).append(property_)
    for (word, category), group in groups.items():
        if len(group) <= _MOST_VALUES:
            yield Own(word, category, _any_of(group), -1, True)


def _any_of(properties: list[Property]) -> Tree:
    options = tuple(Tree("is", (), each) for each in properties)
    return Tree("or", options) if options[1:] else options[0]


def _in_words(value: str) -> str:
    return english.numeral(int(value)) if re.fullmatch(r"[1-9]?[0-9]", value) else value


def _ways_to_say(property_: Property, wording: Wording) -> Iterator[tuple[str, str, float]]:
    """Phrases for a property, each with a category and a weight."""
    value = english.spelt(property_[1])
    if wording.part == "noun":
        yield from ((words, "K", 0) for words in (wording.text, value))
        if modifier := english.as_modifier(property_[0], wording.text):
            yield modifier, "A", 0
    elif wording.part == "adjective":
        yield wording.text, "A", 0
        if not english.is_adjective(value) and wording.text.casefold() == value.casefold():
            yield value, "K", -1.5  # "the golds", "made of steel"
    else:
        yield from _ways_to_follow(wording.text, value)
        # "The black dog" is one with a black coat, and "the poodle" may be of any attribute.
        if any(map(str.isalpha, value)) and not english.is_grammar(value) and value[1:]:
            describes = (
                english.is_adjective(value) or english.wording(*property_).part == "adjective"
            )
            yield value, "A" if describes else "K", -1
        elif value.isdecimal() and wording.text.endswith(f" {value}"):
            names = {value, _in_words(value)} - {"one"}
            yield from ((words, "N", -2.5) for words in sorted(names))  # the 7 of hearts


def _ways_to_follow(phrase: str, value: str) -> Iterator[tuple[str, str, float]]:
    preposition, _, rest = phrase.partition(" ")
    bare = re.sub(r"^an? (?=.)", "", rest)
    if preposition == "without":
        yield bare, "LACK", 0
    elif preposition == "with":
        yield bare, "H", 0
        if english.is_grammar(value):  # a flag, such as hasBeard
            yield english.plural(bare), "H", 0
            yield english.with_ed(bare), "A", -0.5
    else:
        yield phrase, "PP", 0
        if preposition.endswith("ing"):
            yield f"{rest} {preposition}", "A", 0


def _frame(phrase: str, value: str, slot: str) -> Iterator[Own]:
    """The words around a value, which suit its rivals too: "facing left or right"."""
    before, found, after = f"{phrase} ".partition(f" {value} ")
    if found and after and before in ("with", "with a", "with an"):
        yield from _after_values(after.strip(), slot)
    elif found and not after and not before.startswith("with"):
        yield Own(before, f"PP/{slot}", _FIRST, -0.5)
        if before.startswith("in ") and not before.endswith("the"):
            yield Own(before.removeprefix("in "), f"PP/{slot}", _FIRST, -3)
        if verb := english.verb_of(before):
            yield from (
                Own(words, f"VP/{slot}", _FIRST) for words in (verb, english.third_person(verb))
            )


def _relation(name: str, book: Phrasebook) -> Iterator[Own]:
    def to(landmark: Tree) -> Tree:
        return Tree("rel", (landmark,), (name,))

    for words, category, weight in _ways_to_relate(name, book):
        yield Own(words, f"{category}/NP[of]", to(_FIRST), weight)
        yield Own(words, f"{category}/NP[no]", Tree("not", (to(_FIRST),)), weight)
        # Being near the box and the ball is being near each, and not near their union.
        each = Tree("and", (to(_FIRST), to(_THIRD)))
        yield Own(words, f"(({category}/NP)/AND)/NP", each, weight - 1.5)


def _ways_to_relate(name: str, book: Phrasebook) -> Iterator[tuple[str, str, float]]:
    is_verb, text = book.linking(name)
    if is_verb:
        yield from ((words, "VP", 0) for words in (text, english.third_person(text)))
        yield english.participle(text), "PP", 0
        return
    yield text, "PP", 0
    yield from ((words, "PP", -2) for words in (english.spelt(name), *english.paraphrases(text)))
    if verb := english.verb_of(text):
        yield from ((words, "VP", -1) for words in (verb, english.third_person(verb)))
    if text.startswith(("a ", "an ")):
        noun = text.partition(" ")[2]
        yield english.plural(noun), "PP", 0
        yield f"the {noun}", "PP", 0
        yield from ((words, "N[mod]", -0.5) for words in (noun, english.plural(noun)))
        role = noun.removesuffix(" of")
        yield from ((words, "PP", -1) for words in (f"whose {role} is", f"with {role}"))
