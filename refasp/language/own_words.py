"""The lexicon entries that a domain's own values and relations get by themselves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from refasp.domain.scene import Domain, Property
from refasp.language import english
from refasp.language.categories import variable
from refasp.language.english import Wording
from refasp.language.phrasebook import Phrasebook
from refasp.logic.forms import Tree

_FIRST, _SECOND, _THIRD = map(variable, range(3))


class Own(NamedTuple):
    words: str
    category: str
    body: Tree
    weight: float = 0.0


def own_words(domain: Domain, book: Phrasebook) -> Iterator[Own]:
    # Each attribute has a category for its values, so that only they can follow its name.
    slots: dict[str, str] = {}
    for property_ in domain.properties:
        if property_[0] not in slots:
            slots[property_[0]] = f"V{len(slots)}"
            yield from _attribute(book.attribute(property_[0]), slots[property_[0]])
        yield from _property(property_, slots[property_[0]], book)
    for relation in domain.relations:
        yield from _relation(relation, book)


def _attribute(name: str, slot: str) -> Iterator[Own]:
    """Naming an attribute with its values: "whose size is 3 or 4", "red in colour"."""
    frames = {
        f"PP/{slot}": ("of {}", "whose {} is", "whose {} are", "where the {} is", "in {}"),
        f"H/{slot}": ("{}", "{} =", "{} of", "{} equal to", "the {}", "a {} of", "an {} of"),
        f"A/{slot}": ("{}", "{} ="),
        f"A\\{slot}": ("in {}",),
    }
    for category, patterns in frames.items():
        yield from (Own(pattern.format(name), category, _FIRST, -0.5) for pattern in patterns)
    yield from _after_values(name, slot)
    either, denial = Tree("or", (_SECOND, _FIRST)), Tree("not", (_FIRST,))
    for words in ("or", ", or", ",", "nor", ", nor"):
        yield Own(words, f"({slot}\\{slot})/{slot}", either, -1.5)
    yield Own("and", f"({slot}\\{slot})/{slot}", either._replace(op="and"), -1.5)
    yield from (Own(words, f"{slot}/{slot}", denial, -1) for words in ("not", "neither"))
    yield Own("either", f"{slot}/{slot}", _FIRST)


def _after_values(noun: str, slot: str) -> Iterator[Own]:
    """A noun that follows its values: "with dark hair", "dark-haired"."""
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
            yield value, "A" if english.is_adjective(value) else "K", -1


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
