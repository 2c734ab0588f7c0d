"""Noun phrases from templates, for one object's properties and its relations to others."""

import tomllib
from typing import Any

from refasp.core.logic.forms import Form
from refasp.language.vocabulary import wordings
from refasp.language.vocabulary.inflection import third_person
from refasp.language.vocabulary.wordings import Wording
from refasp.language.vocabulary.words import DATA, article, spelt


class PhraseTemplates:
    """The words of one language. What they lack is said by its plain name."""

    def __init__(self, language: str) -> None:
        path = DATA / f"templates-{language}.toml"
        self._data = tomllib.loads(path.read_text(encoding="utf-8"))

    def realise(self, form: Form) -> str:
        """`form` is ι or 𝒜 of a conjunction of properties, and of relations to such forms."""
        (predicate,) = form.children
        conjuncts = predicate.children if predicate.op == "and" else (predicate,)
        properties = [each.label for each in conjuncts if each.op == "is"]
        # Adjectives agree with the noun, so it has to be found first.
        default = self._data["default_noun" if form.op == "the" else "default_landmark"]
        nouns = self._words("noun", properties, False) or [default]
        is_feminine = nouns[-1] in self._data.get("feminine", ())
        links = [
            f"{self._link(each.label[0])} {self.realise(each.children[0])}"
            for each in conjuncts
            if each.op == "rel"
        ]
        slots = {
            "adjective": self._words("adjective", properties, is_feminine),
            "noun": nouns,
            "phrase": self._words("phrase", properties, is_feminine),
        }
        if links:
            slots["phrase"].append(f" {self._data['and']} ".join(links))
        phrase = " ".join(words for part in self._data["order"] for words in slots[part])
        return f"{self._article(form.op, phrase, is_feminine)} {phrase}"

    def _words(self, part: str, properties: list[tuple[str, str]], is_feminine: bool) -> list[str]:
        """The head of several nouns comes last."""
        said = (self._wording(*each, is_feminine) for each in properties)
        own = sorted((each for each in said if each.part == part), key=lambda each: each.rank)
        return [each.text for each in (own[::-1] if part == "noun" else own)]

    def _wording(self, attribute: str, value: str, is_feminine: bool) -> Wording:
        phrases = self._data["phrases"]
        if template := phrases.get(f"{attribute} = {value}") or phrases.get(attribute):
            return Wording("phrase", _agreeing(template, is_feminine).format(value))
        return self._word(attribute, value, is_feminine)

    def _word(self, attribute: str, value: str, is_feminine: bool) -> Wording:
        nouns, adjectives = self._data["nouns"], self._data["adjectives"]
        if value in adjectives:
            rank = list(adjectives).index(value)
            return Wording("adjective", _agreeing(adjectives[value], is_feminine), rank)
        if value in nouns or attribute.casefold() == "type":
            return Wording("noun", nouns.get(value, spelt(value)))
        if value[:1].isalpha():
            return Wording("adjective", spelt(value), len(adjectives))
        phrase = self._data["default_phrase"].format(attribute=spelt(attribute), value=value)
        return Wording("phrase", phrase)

    def _link(self, relation: str) -> str:
        return str(self._data["relations"].get(relation, spelt(relation)))

    def _article(self, determiner: str, phrase: str, is_feminine: bool) -> str:
        return _agreeing(self._data["articles"][determiner], is_feminine)


class _English(PhraseTemplates):
    """English has rules for the names that its templates lack."""

    def _word(self, attribute: str, value: str, is_feminine: bool) -> Wording:
        return wordings.wording(attribute, value)

    def _link(self, relation: str) -> str:
        is_verb, text = wordings.linking(relation)
        return f"that {third_person(text)}" if is_verb else text

    def _article(self, determiner: str, phrase: str, is_feminine: bool) -> str:
        return article(phrase) if determiner == "a" else "the"


def templates(language: str) -> PhraseTemplates:
    return (_English if language == "english" else PhraseTemplates)(language)


def _agreeing(forms: Any, is_feminine: bool) -> str:
    if isinstance(forms, str):
        return forms
    masculine, feminine = forms
    return str(feminine if is_feminine else masculine)
