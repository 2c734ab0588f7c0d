"""The words of an `english` option between its arguments, with each verb agreeing.

The option does not say which words are verbs, so that is told from the words before them.
"""

import re
from collections.abc import Mapping
from typing import assert_never

from refasp.core.logic.syntax import EQUAL
from refasp.language.semantics.meanings import Path
from refasp.language.vocabulary import inflection, wordings
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.relations import Manner
from refasp.language.vocabulary.words import LISTS, PREPOSITIONS, indefinite, looks_plural, spelt

FIELD = re.compile(r"\{(\w+)\}")
CONJUNCTIONS = ("and", "or", "but")
_RELATIVES = ("that", "which", "who")
_COPULAS = ("is", "are", "be")
_BEFORE_BARE_VERB = ("not", "can", "cannot", "may", "must", "do", "does")
_BEFORE_NOUN = PREPOSITIONS | {"a", "an", "the", "every", "no", "some", "same", "own", "("}
_POSSESSIVES = ("whose", "their", "its", "his", "her")
_AUXILIARIES = (("is", "are"), ("has", "have"), ("does", "do"), ("was", "were"))


def with_agreeing_verbs(text: str, several: bool) -> str:
    """The option's own verbs agree if they open the text, after "that", "and" or the like."""
    match = re.match(r"(\w+) ([a-z]+)\b", text)
    if not match or match[1] not in (*_RELATIVES, *CONJUNCTIONS):
        return text
    forms = next((each for each in _AUXILIARIES if match[2] in each), None)
    if forms is None and match[1] in _RELATIVES:
        verb = inflection.base_form(match[2]) if looks_plural(match[2]) else match[2]
        if verb in LISTS["verbs"] or verb in LISTS["intransitive_verbs"]:
            forms = inflection.third_person(verb), verb
    return f"{match[1]} {forms[several]}{text[match.end() :]}" if forms else text


def with_relations(
    text: str, paths: Mapping[str, Path], book: Phrasebook, several: bool, follows_slot: bool
) -> str:
    """The text with each relation as a verb where one would stand. The others stay fields."""

    def said(match: re.Match[str]) -> str:
        if match[1] not in paths:
            return match[0]
        before = re.findall(r"\w+|\(", text[: match.start()].lower())
        is_verb, words = predicate(paths[match[1]], book)
        if is_verb and text[match.end() :].startswith(" by"):
            return inflection.past_participle(words)
        last = before[-2] if before[1:] and before[-1] == "not" else "".join(before[-1:])
        if last in _COPULAS:
            return inflection.participle(words) if is_verb else words
        if before and before[-1] in _BEFORE_BARE_VERB:
            return words if is_verb else f"be {words}"
        if not _is_before_verb(before, follows_slot):
            return match[0]
        is_plural = _number_of_subject(before, several)
        if is_verb:
            return words if is_plural else inflection.third_person(words)
        return f"are {wordings.plural_link(words)}" if is_plural else f"is {words}"

    return FIELD.sub(said, text)


def predicate(path: Path, book: Phrasebook) -> wordings.Linking:
    """A relation as a verb in the plural, or as what follows "is"."""
    if path.relation == EQUAL:
        return wordings.Linking(False, "identical to")
    manner, text, _ = book.link(path)
    match manner:
        case Manner.VERB | Manner.COMPLEMENT:
            return wordings.Linking(manner is Manner.VERB, text)
        case Manner.ROLE:
            return wordings.Linking(True, f"have as {indefinite(text)}")
        case Manner.STRANDED:
            return wordings.Linking(True, f"have {text} it")
    assert_never(manner)


def noun(path: Path, book: Phrasebook) -> str:
    """A relation where no verb would stand: its role, as "child" is of hasChild, or its name."""
    link = None if path.relation == EQUAL else book.link(Path(path.relation))
    is_role = link and link.manner is Manner.ROLE
    name = link.text if link and is_role else spelt(book.glossary.label(path.relation))
    return f"the converse of {name}" if path.is_converse else name


def _is_before_verb(before: list[str], follows_slot: bool) -> bool:
    if not before:
        return follows_slot
    if before[-1] in _BEFORE_NOUN or before[-1] in _POSSESSIVES:
        return False
    return before[-1] in CONJUNCTIONS or any(each in _RELATIVES for each in before)


def _number_of_subject(before: list[str], several: bool) -> bool:
    """In "in a room that {R}", the subject is a noun of the option's own."""
    places = [place for place, word in enumerate(before) if word in _RELATIVES and place]
    return looks_plural(before[places[-1] - 1]) if places else several
