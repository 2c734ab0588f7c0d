"""What a domain says of its own words, as in `lexicon(mouse,plural,mice).`"""

from refasp.core.domain.scene import Domain
from refasp.language.words import spelt_as_name
from refasp.support.errors import suggestion, warn
from refasp.support.names import shown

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
}
_KEYS_OF_VALUES = frozenset(KEYS) - {"converse", "more", "less", "unit", "kind"}
_KEYS_OF_ATTRIBUTES = frozenset(KEYS) - {"converse"}
_KEYS_OF_RELATIONS = frozenset({"noun", "verb", "phrase", "converse", "synonym", "plural"})
_SPELLINGS = {"true": "yes", "false": "no"}


class Glossary:
    """The sound lines of a domain's lexicon. Any other line is warned of, and left out."""

    def __init__(self, domain: Domain) -> None:
        self._words: dict[tuple[str, str], list[str]] = {}
        if not domain.lexicon:
            return
        keys = _keys_by_name(domain)
        for name, key, value in domain.words():
            words = " ".join(spelt_as_name(value).split())
            if KEYS.get(key):
                words = _SPELLINGS.get(words.lower(), words.lower())
            if fault := _fault(name, key, words, keys):
                warn(f"the lexicon's line for {shown(name)} has no effect: {fault}")
            else:
                self._words.setdefault((name, key), []).append(words)

    def all(self, name: str, key: str) -> list[str]:
        return self._words.get((name, key), [])

    def first(self, name: str, key: str) -> str | None:
        return next(iter(self.all(name, key)), None)

    def names(self, key: str) -> list[str]:
        return [name for name, other in self._words if other == key]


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
