"""Joining and denying English phrases so that their scope stays clear.

Sets are joined by "and", and alternatives by "or". In a list, whatever could swallow the
next item goes last. If that is not enough, it gets brackets.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from refasp.language.vocabulary.inflection import denied, third_person
from refasp.language.vocabulary.persons import Pronoun
from refasp.language.vocabulary.wordings import Wording
from refasp.language.vocabulary.words import first_word, listed


class End(IntEnum):
    """How a phrase ends, which decides how much of what follows it could swallow."""

    CLOSED = 0
    NOUN = 1  # the cup with a handle
    MODIFIER = 2  # the cup on a table
    CLAUSE = 3  # the cup that is not red
    CLAUSES = 4  # the cup that is on a table and is not red


class ClauseSubject(NamedTuple):
    """What a clause is about, as far as its verb and its pronouns must agree with it."""

    several: bool = False
    pronoun: Pronoun = "it"

    @property
    def relative(self) -> str:
        return "that" if self.pronoun == "it" else "who"

    @property
    def accusative(self) -> str:
        return "them" if self.several else _ACCUSATIVES[self.pronoun]

    @property
    def reflexive(self) -> str:
        return "themselves" if self.accusative == "them" else f"{self.accusative}self"


_ACCUSATIVES = {"it": "it", "he": "him", "she": "her", "they": "them"}


class NounPhrase(NamedTuple):
    """A noun phrase. `is_list` says that it ends in alternatives."""

    text: str
    end: End = End.CLOSED
    is_list: bool = False
    several: bool = False

    def after(self, words: str) -> "NounPhrase":
        return self._replace(text=f"{words} {self.text}")


class Clause(NamedTuple):
    """What follows "is", or else a verb phrase: in the plural, unless it joins several.

    Straight after its noun it may be said as `gapped` instead: "that a rabbit is in".
    """

    text: str
    end: End = End.CLOSED
    is_list: bool = False
    is_verb: bool = False
    is_adjective: bool = False
    is_preposition: bool = False
    is_denial: bool = False
    gapped: str = ""

    def finite(self, several: bool) -> str:
        if not self.is_verb:
            return f"{'are' if several else 'is'} {self.text}"
        return self.text if several or self.end == End.CLAUSES else third_person(self.text)


def enumerated(sets: Sequence[NounPhrase]) -> NounPhrase:
    """A union. Heavier punctuation shows where an open item stops."""
    *first, last = sorted(sets, key=lambda each: each.end)
    texts = [each.text for each in first]
    if first[-1].end == End.CLOSED:
        return NounPhrase(listed([*texts, last.text]), End.CLAUSE, several=True)
    comma = "; " if any("," in text for text in texts) else ", "
    return NounPhrase(f"{comma.join(texts)}{comma}and {last.text}", End.CLAUSE, several=True)


def any_of(sets: Sequence[NounPhrase]) -> NounPhrase:
    *first, last = sorted(dict.fromkeys(sets), key=lambda each: each.end)
    if not first:
        return last
    texts = [_bracketed(each.text, each.end > End.NOUN) for each in first]
    text = listed([*texts, _last_option(last.text, last.end)], "or")
    return NounPhrase(text, max(last.end, End.NOUN), is_list=True)


def embedded(words: NounPhrase) -> NounPhrase:
    """A noun phrase inside a clause, whose own clauses must not pass for the outer noun's."""
    return closed(words) if words.end == End.CLAUSES else words


def closed(words: NounPhrase) -> NounPhrase:
    """A noun phrase that has more words after it, which must not pass for its own."""
    if words.end > End.NOUN or words.is_list:
        return NounPhrase(f"({words.text})", several=words.several)
    return words


def ending_in(words: str, last: NounPhrase, is_verb: bool, is_preposition: bool = False) -> Clause:
    end = End.CLAUSE if last.end > End.NOUN else End.NOUN
    return Clause(f"{words} {last.text}", end, last.is_list, is_verb, is_preposition=is_preposition)


def having(wording: Wording) -> Clause:
    """The clause for a verb, or for a phrase: "with a beard" gives "have a beard"."""
    first, _, rest = wording.text.partition(" ")
    is_denial = "not" in wording.text.split()[:2] or first == "cannot"
    if wording.part == "verb":
        return Clause(wording.text, is_verb=True, is_denial=is_denial)
    if first in ("with", "without"):
        return Clause(f"{'have' if first == 'with' else 'lack'} {rest}", End.NOUN, is_verb=True)
    return Clause(wording.text, is_denial=is_denial)


def chained(phrases: Sequence[str]) -> str:
    """Phrases after a noun: "facing left and with a beard, glasses and no tie"."""
    had = [each.removeprefix("with ") for each in phrases if each.startswith("with ")]
    lacked = [each for each in phrases if each.startswith("without ")]
    others = [each for each in phrases if first_word(each) not in ("with", "without")]
    if had or lacked[1:]:
        had, lacked = had + [re.sub(r"^without (an? )?", "no ", each) for each in lacked], []
    return listed(others + ([f"with {listed(had)}"] if had else []) + lacked)


def conjoined(clauses: Sequence[Clause], several: bool) -> Clause:
    """Each conjunct repeats its verb, which shows where the one before it ends."""
    if len(clauses) == 1:
        return clauses[0]
    *first, last = _verb_phrases(clauses, several)
    comma = "," if any(each.is_list for each in clauses) else ""
    return Clause(f"{', '.join(first)}{comma} and {last}", End.CLAUSES, True, is_verb=True)


def both(clauses: Sequence[Clause]) -> Clause | None:
    """Two complements as one, if that can be said."""
    if len(clauses) != 2 or any(each.is_verb or each.is_denial or each.is_list for each in clauses):
        return None
    return _complements("both ", "and", clauses)


def disjoined(clauses: Sequence[Clause], several: bool) -> Clause:
    if len(clauses) == 1:
        return clauses[0]
    is_plain = all(each.is_adjective for each in clauses)
    return _alternatives("" if is_plain else "either ", "or", clauses, several)


def negated(clauses: Sequence[Clause], several: bool) -> Clause:
    """The denial of one clause, or of each of several."""
    if len(clauses) > 1:
        return _alternatives("neither ", "nor", clauses, several)._replace(is_denial=True)
    (clause,) = clauses
    if clause.is_denial or clause.end == End.CLAUSES:
        return not_one_that(clause, several)
    text = denied(clause.text) if clause.is_verb else f"not {clause.text}"
    return Clause(text, clause.end, clause.is_list, clause.is_verb, is_denial=True)


def not_one_that(clause: Clause, several: bool) -> Clause:
    noun = f"{'things' if several else 'something'} that {clause.finite(several)}"
    words = embedded(NounPhrase(noun, max(clause.end, End.CLAUSE)))
    return Clause(f"not {words.text}", words.end, is_denial=True)


def _alternatives(opening: str, last: str, clauses: Sequence[Clause], several: bool) -> Clause:
    if any(each.is_verb for each in clauses):
        text = opening + listed(_verb_phrases(clauses, several), last)
        return Clause(text, End.CLAUSES, True, is_verb=True)
    # "Red or green apples" would be read as two kinds of apple.
    ordered = sorted(clauses, key=lambda each: each.is_adjective == several)
    return _complements(opening, last, ordered)


def _complements(opening: str, conjunction: str, clauses: Sequence[Clause]) -> Clause:
    *first, last = _ordered(clauses)
    texts = [_bracketed(each.text, each.end > End.NOUN or each.is_list) for each in first]
    return Clause(
        opening + listed([*texts, _last_option(last.text, last.end)], conjunction),
        last.end,
        True,
    )


def _verb_phrases(clauses: Sequence[Clause], several: bool) -> list[str]:
    *first, last = _ordered(clauses)
    is_marked = last.text.startswith(("either ", "neither "))
    return [
        *(_bracketed(each.finite(several), each.end >= End.CLAUSE) for each in first),
        _bracketed(last.finite(several), last.end == End.CLAUSES and not is_marked),
    ]


def _ordered(clauses: Sequence[Clause]) -> list[Clause]:
    def openness(clause: Clause) -> tuple[bool, bool, bool, End]:
        return clause.end > End.NOUN, clause.is_denial, clause.is_list, clause.end

    return sorted(clauses, key=openness)


def _last_option(text: str, end: End) -> str:
    """If its clause has an "or" of its own, that could pass for more of the outer list."""
    return _bracketed(text, end > End.NOUN and " or " in text)


def _bracketed(text: str, is_needed: bool) -> str:
    return f"({text})" if is_needed else text
