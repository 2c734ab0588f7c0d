"""The words of one domain: its own names, and what the lexicon files mean in it."""

import re
from functools import cache, cached_property

from refasp.core.domain.scene import Property
from refasp.core.logic.forms import Label, Tree, subforms
from refasp.language.parsing.categories import relabelled
from refasp.language.parsing.chart import Span
from refasp.language.parsing.lexicon import lexicon_files, spelling
from refasp.language.parsing.lexicon.domain_words import domain_words
from refasp.language.parsing.lexicon.entries import FILLER, NOUNS, Entry, usual_note
from refasp.language.parsing.lexicon.lexicon_files import Entries, inflections
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary import wordings
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.tokens import Phrase, tokens
from refasp.language.vocabulary.words import NUMERALS, is_common, spelt

FOREIGN = "foreign"
OVERSHADOWED = "overshadowed"

_MOST_DIGITS = 9
# A name of several words is likelier than the same words one by one.
_PER_WORD = 0.5
_CONTENT = ("A", *NOUNS)
_SHADES = ("dark", "light", "bright", "pale", "deep")
_GRADES = ("small", "little", "medium", "large", "big", "old", "young")


class Lexicon:
    def __init__(self, scene: SceneValues, shapes: Shapes, extra: Entries) -> None:
        self._domain = domain = scene.domain
        self.is_photograph = lexicon_files.fits_photographs(domain)
        shipped = lexicon_files.shipped(self.is_photograph)
        self._shipped, self._extra = shipped.phrases, extra.phrases
        self._by_value: dict[Phrase, list[Property]] = {}
        book = Phrasebook(domain)
        self._labelled = book.labelled
        for each in domain.properties:
            self._by_value.setdefault(tokens(spelt(book.labelled(each)[1])), []).append(each)
        self._exact = book.exact
        own = list(dict.fromkeys(domain_words(scene, book, shapes)))
        self._own = self._own_entries([each for each in own if not each.is_rule], book)
        own_rules = [each for each in own if each.is_rule]
        self.rules = lexicon_files.in_order([*shipped.rules, *extra.rules, *own_rules])
        self._longest = max(map(len, (*self._own, *self._shipped, *self._extra)))
        self._entries = cache(self._find_entries)

    def split(self, sentence: str) -> Phrase:
        return tokens(sentence, self._exact)

    def spans(self, words: Phrase) -> dict[Span, list[Entry]]:
        """The entries of each run of words that has any."""
        found: dict[Span, list[Entry]] = {}
        names: list[Span] = []
        for start in range(len(words)):
            for end in range(start + 1, min(start + self._longest, len(words)) + 1):
                phrase = words[start:end]
                if phrase[1:] and phrase in self._by_value:
                    names.append((start, end))
                if senses := self._entries(phrase):
                    found[start, end] = senses
        # Where "light grey" is a value, "light" is not to be passed over.
        for first, last in names:
            for start, end in found:
                if first <= start and end <= last and (start, end) != (first, last):
                    found[start, end] = [each for each in found[start, end] if not each.is_guess]
        return found

    def mended(self, word: str) -> Phrase:
        """What an unknown word misspells: the only candidate, or the only one of the domain's."""
        if word in self._listed_words or is_common(word):
            return ()
        if amount := spelling.amount(word, self._listed_words):
            return amount
        candidates = spelling.corrections(word, self._usable_words)
        for choices in (candidates, [each for each in candidates if (each,) in self._own]):
            if len({each.removesuffix("s") for each in choices}) == 1:
                return (choices[0],)
        return () if candidates else spelling.halves(word, self._usable_words)

    @cached_property
    def _listed_words(self) -> frozenset[str]:
        return frozenset().union(*self._own, *self._shipped, *self._extra)

    @cached_property
    def _usable_words(self) -> frozenset[str]:
        """A misspelling is not mended into a guess, or into a word that holds of nothing."""
        phrases = (
            phrase
            for phrase in (*self._shipped, *self._extra)
            if any(
                not each.is_guess and FOREIGN not in each.features for each in self._entries(phrase)
            )
        )
        return frozenset(NUMERALS).union(*self._own, *phrases)

    def _own_entries(self, own: list[Entry], book: Phrasebook) -> dict[Phrase, list[Entry]]:
        """Of those that mean the same, the surest is kept."""
        found: dict[Phrase, dict[tuple[str, Tree, str], Entry]] = {}
        for each in sorted(own, key=lambda each: (each.is_guess, -each.weight)):
            noted = (
                each._replace(note=usual_note(each)) if each.is_guess and not each.note else each
            )
            for phrase, entry in inflections(noted, self._exact, book.plural):
                bonus = _PER_WORD * (len(phrase) - 1) if each.body.op == "is" else 0
                key = entry.category, entry.body, entry.number
                senses = found.setdefault(phrase, {})
                senses.setdefault(key, entry._replace(weight=entry.weight + bonus))
        return {phrase: list(senses.values()) for phrase, senses in found.items() if phrase}

    def _find_entries(self, phrase: Phrase) -> list[Entry]:
        own = self._own.get(phrase, [])
        taught = [self._localised(each) for each in self._extra.get(phrase, ())]
        named = [e.body for e in (*own, *taught) if e.category in _CONTENT and not e.is_guess]
        own = [each for each in own if not (named and each.is_guess and each.category != "VP")]
        found = [*own, *taught, *self._senses(phrase, named), *_numerals(phrase)]
        return [each._replace(words=" ".join(phrase)) for each in found]

    def _senses(self, phrase: Phrase, named: list[Tree]) -> list[Entry]:
        """The shipped entries that apply, given what the domain or the user means by the phrase."""
        has_value = any((word,) in self._by_value for word in phrase if word.isalpha())
        listed = (e for e in self._shipped.get(phrase, ()) if e.category != FILLER or not has_value)
        present, absent = [], []
        for entry in map(self._localised, listed):
            if self._is_foreign(entry.body):
                absent.append(entry)
            elif entry.is_guess and self._is_contradicted(entry):
                continue
            elif not named or entry.category not in _CONTENT:
                present.append(_noted(entry))
            elif self.is_photograph and entry.body not in named:
                present.append(_overshadowed(entry))
        is_settled = named or any(not entry.is_guess for entry in present)
        return present if is_settled else present + self._outside(absent)

    def _is_contradicted(self, guess: Entry) -> bool:
        """Whether the domain draws a distinction that the guess would lose.

        "Dark" is not passed over where something is light, and "smallest" is not "small" where
        something is tiny.
        """
        values = {word for phrase in self._by_value for word in phrase}
        if guess.words in _SHADES:
            return not values.isdisjoint(_SHADES)
        if guess.body.op != "is" or guess.body.label[1] not in _GRADES:
            return False
        attribute = guess.body.label[0]
        return any(a == attribute and v.lower() not in _GRADES for a, v in self._domain.properties)

    def _outside(self, absent: list[Entry]) -> list[Entry]:
        """The sense of a word that names nothing here, as "purple" may not. It is the first."""
        for entry in absent:
            has_genx_layout = (
                self.is_photograph and entry.body.label in lexicon_files.genx_properties()
            )
            if has_genx_layout or not (self.is_photograph or entry.is_guess):
                return [entry._replace(features=(FOREIGN, f"{FOREIGN} {entry.features[-1]}"))]
        return []

    def _localised(self, entry: Entry) -> Entry:
        return entry._replace(body=relabelled(entry.body, self._property))

    def _property(self, label: Label) -> Label:
        """The domain's property that a lexicon file means, whatever it calls the attribute."""
        attribute, value = label
        if label in self._domain.properties:
            return label
        is_noun = wordings.wording(attribute, value).part == "noun"
        for candidate in self._by_value.get(tokens(spelt(value)), ()):
            is_alike = (wordings.wording(*self._labelled(candidate)).part == "noun") == is_noun
            if attribute == value or is_alike:
                return candidate
        is_british = attribute == "color" and any(a == "colour" for a, _ in self._domain.properties)
        return ("colour", value) if is_british else label

    def _is_foreign(self, body: Tree) -> bool:
        properties = (node.label for node in subforms(body) if node.op == "is")
        return any(label not in self._domain.properties for label in properties)


def _noted(entry: Entry) -> Entry:
    """A word that is not the domain's own names one of its values only by a guess."""
    return entry._replace(note=usual_note(entry)) if entry.body.op == "is" else entry


def _overshadowed(entry: Entry) -> Entry:
    """A word of the domain can have another meaning only as a guess."""
    features = (*entry.features, OVERSHADOWED)
    return entry._replace(features=features, is_guess=True, note=usual_note(entry))


def _numerals(phrase: Phrase) -> list[Entry]:
    word = phrase[0]
    if word in NUMERALS:
        word = str(NUMERALS.index(word))
    if phrase[1:] or len(word) > _MOST_DIGITS or not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", word):
        return []
    amount = Entry(word, "AMOUNT", Tree("amount", (), (word,)))
    if word.isdecimal() and int(word):
        return [Entry(word, "NUM", Tree("card", (), (int(word),)), features=("numeral",)), amount]
    return [amount]
