"""What a domain says of its own words, as in `lexicon(mouse,plural,mice).`

A `label` is said in place of a name. An ontology gives one with `rdfs:label`.
"""

from collections import Counter
from collections.abc import Collection

from refasp.core.domain.scene import Domain, Property
from refasp.language.vocabulary.words import spelt, spelt_as_name
from refasp.support.errors import suggestion, warn
from refasp.support.names import shown

_LABEL = "label"
# Each key, with the values that it takes if it does not take words.
KEYS: dict[str, tuple[str, ...]] = {
    "noun": (),
    "adjective": (),
    "verb": (),
    "phrase": (),
    "converse": (),
    "synonym": (),
    "plural": (),
    "mass": ("yes", "no"),
    "person": ("yes", "no", "male", "female"),
    "more": (),
    "less": (),
    "unit": (),
    "kind": (),
    _LABEL: (),
}
_KEYS_OF_VALUES = frozenset(KEYS) - {"converse", "more", "less", "unit", "kind"}
_KEYS_OF_ATTRIBUTES = frozenset(KEYS) - {"converse"}
_KEYS_OF_RELATIONS = frozenset({"noun", "verb", "phrase", "converse", "synonym", "plural", _LABEL})
# An attribute of such a name says what a thing is, as `type` does.
_COPULAS = ("is", "is a", "isa")
_SPELLINGS = {"true": "yes", "false": "no"}


class Glossary:
    """The sound lines of a domain's lexicon. Any other line is warned of, and left out."""

    def __init__(self, domain: Domain) -> None:
        self._words: dict[tuple[str, str], list[str]] = {}
        self._literals = domain.rdf.literals
        self._labels = _labels(domain)
        lines = [each for each in domain.words() if each[1] != _LABEL]
        keys = _keys_by_name(domain) if lines else {}
        for name, key, value in lines:
            words = " ".join(spelt_as_name(value).split())
            if KEYS.get(key):
                words = _SPELLINGS.get(words.lower(), words.lower())
            if fault := _fault(name, key, words, keys):
                warn(f"the lexicon's line for {shown(name)} has no effect: {fault}")
            else:
                self._words.setdefault((name, key), []).append(words)

    def label(self, name: str) -> str:
        """What an attribute, a relation or an object is called: its label, or else its name."""
        return self._labels.get(name, name)

    def labelled(self, property_: Property) -> Property:
        """A literal is said as it is, even if a class or an object of that name has a label."""
        attribute, value = property_
        return self.label(attribute), value if property_ in self._literals else self.label(value)

    def all(self, name: str, key: str) -> list[str]:
        return self._words.get((name, key), [])

    def first(self, name: str, key: str) -> str | None:
        return next(iter(self.all(name, key)), None)

    def names(self, key: str) -> list[str]:
        return [name for name, other in self._words if other == key]


def _labels(domain: Domain) -> dict[str, str]:
    """Each name's first label, unless that would not tell it from another name of its kind."""
    labels = {name: entry[_LABEL][0] for name, entry in domain.lexicon.items() if entry.get(_LABEL)}
    attributes = {attribute for attribute, _ in domain.properties}
    labels = {name: "type" for name in attributes if spelt(name) in _COPULAS} | labels
    if not labels:
        return {}
    kinds: list[Collection[str]] = [
        attributes,
        {each[1] for each in domain.properties if each not in domain.rdf.literals},
        {*domain.relations, *domain.ternaries},
        domain.objects,
    ]
    unclear = set()
    for names in kinds:
        sounds = {name: spelt(labels.get(name, name)).casefold() for name in names}
        uses = Counter(sounds.values())
        unclear |= {name for name in names if uses[sounds[name]] > 1}
    return {name: label for name, label in labels.items() if name not in unclear and label.strip()}


def _keys_by_name(domain: Domain) -> dict[str, frozenset[str]]:
    keys = dict.fromkeys((value for _, value in domain.properties), _KEYS_OF_VALUES)
    keys |= dict.fromkeys((name for name, _ in domain.properties), _KEYS_OF_ATTRIBUTES)
    for name in domain.relations:
        keys[name] = keys.get(name, frozenset()) | _KEYS_OF_RELATIONS
    return keys


def _fault(name: str, key: str, words: str, keys: dict[str, frozenset[str]]) -> str | None:
    if key not in KEYS:
        remedy = suggestion(key, KEYS, f"the keys are {', '.join(KEYS)}")
        return f"there is no key {shown(key)}; {remedy}"
    if name not in keys:
        remedy = suggestion(name, keys, "name one as the domain spells it")
        return f"that is no value, attribute or relation; {remedy}"
    if key not in keys[name]:
        return f"it takes only {', '.join(each for each in KEYS if each in keys[name])}"
    if KEYS[key] and words not in KEYS[key]:
        return f"{key} is one of {', '.join(KEYS[key])}"
    if not (words.isprintable() and (key == "unit" or any(map(str.isalnum, words)))):
        return f"{key} needs a word"
    return None
