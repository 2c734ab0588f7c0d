"""The noun phrase for a set. Its clauses are left to the composer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import OBJECT
from refasp.language.saying import nouns, relation_clauses
from refasp.language.saying.clauses import (
    Clause,
    ClauseSubject,
    End,
    NounPhrase,
    any_of,
    chained,
    conjoined,
    embedded,
    enumerated,
    having,
)
from refasp.language.saying.nouns import Parts
from refasp.language.semantics.meanings import (
    PREDICATE_PHRASE,
    SET_PHRASE,
    SUPERLATIVES,
    UPWARD,
    build,
)
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary.frames import Frame, PhraseKind
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.words import article, numeral

REMEMBERED = 2**16


class NounPhrases(ABC):
    def __init__(self, scene: SceneValues, book: Phrasebook) -> None:
        self._scene = scene
        self._book = book
        # Enumerated forms share most of their subforms.
        self._set = lru_cache(REMEMBERED)(self._say_set)
        self._parts = lru_cache(REMEMBERED)(self._sort_conjuncts)

    @abstractmethod
    def _clauses(self, conjuncts: Sequence[Form], subject: ClauseSubject) -> list[Clause]:
        """The clauses for those conjuncts that cannot stand before the noun."""

    @abstractmethod
    def _frame(self, form: Form) -> Frame:
        """The frame of an operator that is said in its own words."""

    @abstractmethod
    def _filled(self, form: Form, subject: ClauseSubject) -> NounPhrase:
        """That frame, with the operator's arguments in its slots."""

    # Sets

    def _say_set(self, form: Form) -> NounPhrase:
        if form.op == SET_PHRASE:
            return self._filled(form, ClauseSubject(self._size(form) > 1))
        if form.op == "minus":
            return self._inner_difference(self._set(form.children[0]), form.children[1])
        members = self._members(form)
        return enumerated([*map(self._set, members)]) if members[1:] else self._determined(form)

    def _members(self, form: Form) -> list[Form]:
        """The sets that a list names. "The cubes and the balls" is plainer than a disjunction."""
        if form.op == "union":
            return [member for child in form.children for member in self._members(child)]
        if form.op == "the" and form.children[0].op == "or":
            options = form.children[0].children
            is_known = bool(self._scene.everything)
            exist = all(
                (self._size(each) or not is_known) and each.op != "card" for each in options
            )
            have_nouns = any(self._parts(each).noun or each.op == "and" for each in options)
            if exist and have_nouns and len(set(options)) > 1:
                return [build("the", [each]) for each in dict.fromkeys(options)]
        return [form]

    def _difference(self, form: Form) -> str:
        whole, part = form.children
        if whole.op == "minus":
            return f"{self._difference(whole)}, and except {self._exception(part)}"
        words = self._set(whole)
        text, comma = words.text, "," if words.end > End.NOUN else ""
        if whole.op == "the" and self._members(whole) == [whole] and self._is_plural(whole):
            text = f"all {text.removeprefix('all ')}"
        return f"{text}{comma} except {self._exception(part)}"

    def _inner_difference(self, whole: NounPhrase, part: Form) -> NounPhrase:
        if whole.end == End.CLOSED:
            return NounPhrase(f"{whole.text} (other than {self._exception(part)})", End.NOUN)
        return NounPhrase(f"({whole.text}, except {self._exception(part)})", End.NOUN)

    def _exception(self, form: Form) -> str:
        return (self._landmark(form, True) if form.op == "every" else self._set(form)).text

    def _determined(self, form: Form) -> NounPhrase:
        parts = self._parts(form.children[0])
        if form.op == "every" and not self._is_group(parts):
            return self._quantified("every", parts)
        if form.op == "a" and not self._is_group(parts):
            return self._indefinite(parts, several=False)
        words = self._nominal(parts, self._is_plural(form))
        if form.op == "every" and parts.number == 2:
            return words._replace(text=f"both {words.text.removeprefix('two ')}")
        if form.children[0] == OBJECT and self._is_plural(form):
            return words.after("all the")
        if form.op == "every" and self._is_plural(form):
            return words.after("all" if parts.number else "all the")
        return words.after("the")

    def _quantified(self, determiner: str, parts: Parts) -> NounPhrase:
        if not parts.is_bare:
            return self._nominal(nouns.countable(parts, self._book), False).after(determiner)
        ending = "thing" if parts.pronoun == "it" or not self._book.persons.members else "one"
        pronoun = "nobody" if (determiner, ending) == ("no", "one") else determiner + ending
        return self._modified(pronoun, parts, ClauseSubject(False, parts.pronoun))

    def _indefinite(self, parts: Parts, several: bool) -> NounPhrase:
        if parts.is_bare and parts.pronoun != "it" and not several:
            return self._quantified("some", parts)
        words = self._nominal(parts, several)
        if nouns.is_mass(parts, self._book):
            return words.after("some")
        return words if several else words.after(article(words.text))

    def _landmark(self, form: Form, is_denied: bool) -> NounPhrase:
        """A relation's object. Relations are existential, so a set is "one of" its members."""
        if form.op == "minus":
            whole, part = form.children
            return self._inner_difference(self._landmark(whole, is_denied), part)
        if form.op == "union":
            return any_of([self._landmark(each, is_denied) for each in form.children])
        if form.op == SET_PHRASE:
            return embedded(self._set(form))
        parts = self._parts(form.children[0])
        if form.op != "the" and not self._is_group(parts):
            is_pronoun = parts.is_bare and parts.pronoun != "it"
            if form.op == "a" and not (
                is_denied and (is_pronoun or nouns.is_mass(parts, self._book))
            ):
                return embedded(self._indefinite(parts, several=False))
            return embedded(self._quantified("any" if is_denied else "some", parts))
        words = self._nominal(parts, self._is_plural(form)).after("the")
        if self._is_plural(form):
            some = "one" if words.several else "some"
            words = words.after(f"{'any' if is_denied else some} of")._replace(several=False)
        return embedded(words)

    # Nouns

    def _sort_conjuncts(self, form: Form) -> Parts:
        return nouns.sorted_conjuncts(form, self._scene.value(form), self._book)

    def _is_group(self, parts: Parts) -> bool:
        """Whether it takes "the" under any quantifier: "one of the two boxes"."""
        other = parts.only_other
        return parts.number is not None or (other is not None and other.op in SUPERLATIVES)

    def _nominal(self, parts: Parts, several: bool) -> NounPhrase:
        """All of a noun phrase but its determiner."""
        if other := parts.only_other:
            if other.op in SUPERLATIVES:
                return self._ranked(other, several)
            if other.op == PREDICATE_PHRASE and self._frame(other).kind is PhraseKind.NOUN:
                return self._filled(other, ClauseSubject(several, parts.pronoun))
        if parts.number is not None:
            parts = nouns.countable(parts, self._book)
        several = several and not nouns.is_mass(parts, self._book)
        head = nouns.head(parts, several, self._book)
        return self._modified(head, parts, ClauseSubject(several, parts.pronoun))

    def _modified(self, head: str, parts: Parts, subject: ClauseSubject) -> NounPhrase:
        several = subject.several
        if not (parts.others or parts.phrases):
            return NounPhrase(head, several=several)
        if not parts.others:
            tail = chained([each.text for each in parts.phrases])
            return NounPhrase(f"{head} {tail}", End.NOUN, several=several)
        # In "the man with a beard that is not long", the clause would seem to be the beard's.
        clauses = [*map(having, parts.phrases), *self._clauses(parts.others, subject)]
        clause = conjoined(clauses, several)
        if clause.gapped:
            relative = "" if clause.gapped.startswith("whose ") else f"{subject.relative} "
            return NounPhrase(f"{head} {relative}{clause.gapped}", End.CLAUSE, several=several)
        if clause.is_preposition and clause.end < End.CLAUSE:
            end = End.CLAUSE if clause.is_list else End.MODIFIER
            return NounPhrase(f"{head} {clause.text}", end, several=several)
        text = f"{head} {subject.relative} {clause.finite(several)}"
        return NounPhrase(text, max(clause.end, End.CLAUSE), several=several)

    def _ranked(self, form: Form, several: bool) -> NounPhrase:
        """A superlative. If its class is no plain noun, it is "the largest of the three mice"."""
        scale = self._book.scale(form.label[-1])
        before, after = relation_clauses.extreme(scale, form.op in UPWARD)
        count = numeral(form.label[0]) if form.op in ("top", "bottom") else ""
        parts = self._parts(form.children[0])
        if count:
            parts = nouns.countable(parts, self._book)
        if self._is_group(parts) or (after and (parts.others or parts.phrases)):
            rivals = embedded(self._nominal(parts, self._size(form.children[0]) != 1).after("the"))
            lead = f"{before} of" if before else f"{'ones' if several else 'one'} {after} among"
            words = rivals.after(lead)._replace(end=End.CLAUSE, several=several)
        elif before:
            words = self._nominal(parts, several).after(before)
        else:
            words = NounPhrase(
                f"{self._nominal(parts, several).text} {after}", End.MODIFIER, several=several
            )
        return words.after(count) if count else words

    def _size(self, form: Form) -> int:
        return self._scene.size(form)

    def _is_plural(self, form: Form) -> bool:
        parts = self._parts(form.children[0])
        other = parts.only_other
        is_several = other is not None and other.op in ("top", "bottom") and other.label[0] > 1
        return is_several or (parts.number or self._size(form)) > 1
