"""Saying a form in English."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from refasp.domain.scene import Domain
from refasp.language import english
from refasp.language.clauses import (
    Clause,
    End,
    Words,
    any_of,
    both,
    conjoined,
    disjoined,
    embedded,
    enumerated,
    having,
    negated,
    related,
)
from refasp.language.phrasebook import Phrasebook
from refasp.logic.default import GENX
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import EQUAL, OBJECT, E, Form, Node, canonical, joined, type_of
from refasp.logic.signature import Signature
from refasp.logic.syntax import Logic
from refasp.support.errors import InputError

_REMEMBERED = 2**16


class _Parts(NamedTuple):
    """A conjunction, sorted by where English puts each conjunct."""

    number: int | None
    adjectives: list[str]
    noun: str | None
    phrases: list[str]
    others: list[Form]


class Realiser:
    """Says forms about a domain, which decides number. With none, nouns are singular."""

    def __init__(self, domain: Domain | None = None, logic: Logic = GENX) -> None:
        if logic != GENX:
            raise InputError(f"forms of {logic.name} cannot be said", "use genx")
        self.signature = Signature(logic)
        self._evaluator = Evaluator(domain) if domain else None
        self._book = Phrasebook(domain)
        # Enumerated forms share most of their subforms.
        self._set = lru_cache(_REMEMBERED)(self._say_set)
        self._parts = lru_cache(_REMEMBERED)(self._sort_conjuncts)
        self._clause = lru_cache(_REMEMBERED)(self._say_predicate)

    def say(self, node: Node) -> str:
        """A noun phrase for a set, or a verb phrase for a predicate."""
        form = canonical(node)
        if type_of(form) != E:
            return self._clause(form, False).finite(False)
        return self._difference(form) if form.op == "minus" else self._set(form).text

    # Sets

    def _say_set(self, form: Form) -> Words:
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
            exist = all(self._size(each) != 0 and each.op != "card" for each in options)
            have_nouns = any(self._parts(each).noun or each.op == "and" for each in options)
            if exist and have_nouns and len(set(options)) > 1:
                return [Form("the", [each]) for each in dict.fromkeys(options)]
        return [form]

    def _difference(self, form: Form) -> str:
        whole, part = form.children
        if whole.op == "minus":
            return f"{self._difference(whole)}, and except {self._exception(part)}"
        text, end, _ = self._set(whole)
        if whole.op == "the" and self._members(whole) == [whole] and self._is_plural(whole):
            text = f"all {text.removeprefix('all ')}"
        return f"{text}{',' * (end > End.NOUN)} except {self._exception(part)}"

    def _inner_difference(self, whole: Words, part: Form) -> Words:
        if whole.end == End.CLOSED:
            return Words(f"{whole.text} (other than {self._exception(part)})", End.NOUN)
        return Words(f"({whole.text}, except {self._exception(part)})")

    def _exception(self, form: Form) -> str:
        return (self._landmark(form, True) if form.op == "every" else self._set(form)).text

    def _determined(self, form: Form) -> Words:
        parts = self._parts(form.children[0])
        if form.op == "every" and parts.number is None:
            return self._quantified("every", parts)
        if form.op == "a" and parts.number is None:
            return self._indefinite(parts, several=False)
        text, end, _ = self._nominal(parts, self._is_plural(form))
        if form.op == "every" and parts.number == 2:
            return Words(f"both {text.removeprefix('two ')}", end)
        if form.children[0] == OBJECT and self._is_plural(form):
            return Words(f"all the {text}")
        is_all = form.op == "every" and parts.number != 1
        return Words(f"{'all' if is_all else 'the'} {text}", end)

    def _quantified(self, determiner: str, parts: _Parts) -> Words:
        if parts.adjectives or parts.noun:
            text, end, _ = self._nominal(parts, several=False)
            return Words(f"{determiner} {text}", end)
        text, end, _ = self._nominal(parts._replace(noun="thing"), several=False)
        return Words(determiner + text, end)

    def _indefinite(self, parts: _Parts, several: bool) -> Words:
        text, end, _ = self._nominal(parts, several)
        return Words(text if several else f"{english.article(text)} {text}", end)

    def _landmark(self, form: Form, is_denied: bool) -> Words:
        """A relation's object. Relations are existential, so a set is "one of" its members."""
        if form.op == "minus":
            whole, part = form.children
            return self._inner_difference(self._landmark(whole, is_denied), part)
        if form.op == "union":
            return any_of([self._landmark(each, is_denied) for each in form.children])
        parts = self._parts(form.children[0])
        if form.op == "a" and parts.number is None:
            return embedded(self._indefinite(parts, several=False))
        if form.op == "every" and parts.number is None:
            return embedded(self._quantified("any" if is_denied else "some", parts))
        several = self._is_plural(form)
        text, end, _ = self._nominal(parts, several)
        return embedded(
            Words(f"{('any of ' if is_denied else 'one of ') * several}the {text}", end)
        )

    # Nouns

    def _sort_conjuncts(self, form: Form) -> _Parts:
        conjuncts = dict.fromkeys(form.children if form.op == "and" else (form,))
        card = next((each for each in conjuncts if each.op == "card"), None)
        others = [each for each in conjuncts if each.op not in ("is", "object") and each != card]
        said = [(self._book.wording(each.label), each) for each in conjuncts if each.op == "is"]
        noun, phrases = None, []
        adjectives: dict[str, list[str]] = {}
        for (part, text, _), each in sorted(said, key=lambda pair: pair[0].rank):
            modifier = english.as_modifier(each.label[0], text) if part == "noun" else text
            if part == "phrase":
                phrases.append(text)
            elif part == "noun" and noun is None:
                noun = text
            elif modifier is None:
                others.append(each)
            else:
                adjectives.setdefault(each.label[0], []).append(modifier)
        # "The red and white flags" could be two kinds of flag, and "red-and-white" cannot.
        ordered = [
            "-and-".join(adjectives[key]) for key in sorted(adjectives, key=english.position)
        ]
        return _Parts(card.label[0] if card else None, ordered, noun, phrases, others)

    def _nominal(self, parts: _Parts, several: bool) -> Words:
        """All of a noun phrase but its determiner."""
        noun = parts.noun or "object"
        count = [] if parts.number is None else [english.numeral(parts.number)]
        head = " ".join([*count, *parts.adjectives, english.plural(noun) if several else noun])
        if not parts.others:
            return (
                Words(f"{head} {_chained(parts.phrases)}", End.NOUN)
                if parts.phrases
                else Words(head)
            )
        # In "the man with a beard that is not long", the clause would seem to be the beard's.
        clauses = [*map(having, parts.phrases), *self._clauses(parts.others, several)]
        clause = conjoined(clauses, several)
        if clause.is_preposition and clause.end < End.CLAUSE:
            return Words(f"{head} {clause.text}", End.CLAUSE if clause.is_list else End.MODIFIER)
        return Words(f"{head} that {clause.finite(several)}", max(clause.end, End.CLAUSE))

    def _clauses(self, conjuncts: Sequence[Form], several: bool) -> list[Clause]:
        """Denials go last, and together: "neither brown nor blue"."""
        denied = [each.children[0] for each in conjuncts if each.op == "not"]
        forms = [each for each in conjuncts if each.op != "not"]
        if denied:
            forms.append(Form("not", [joined("or", denied)]))
        return [self._clause(each, several) for each in forms]

    # Predicates

    def _say_predicate(self, form: Form, several: bool, is_denied: bool = False) -> Clause:
        if form.op == "not":
            return negated(self._options(form.children[0], several, True), several)
        if form.op == "or":
            return disjoined(self._options(form, several, is_denied), several)
        if form.op == "rel" and form.label == (EQUAL,):
            return self._identity(form.children[0], several, is_denied)
        if form.op == "rel":
            landmark = self._landmark(form.children[0], is_denied)
            return related(self._book.linking(form.label[0]), landmark, several)
        if form.op == "card":
            return Clause(f"{english.numeral(form.label[0])} in number")
        return self._conjunction(form, several, is_denied)

    def _options(self, form: Form, several: bool, is_denied: bool) -> list[Clause]:
        clauses = (self._clause(each, several, is_denied) for each in _disjuncts(form))
        return list(dict.fromkeys(clauses))

    def _conjunction(self, form: Form, several: bool, is_denied: bool) -> Clause:
        parts = self._parts(form)
        if parts.number is not None:
            return self._identity(Form("the", [form]), several, is_denied)
        if parts.noun is None:
            clauses = [
                *(Clause(each, is_adjective=True) for each in parts.adjectives),
                *map(having, parts.phrases),
                *self._clauses(parts.others, several),
            ]
            if len(clauses) == 1:
                return clauses[0]
            if parts.others and (pair := both(clauses)):
                return pair
        return Clause(*embedded(self._indefinite(parts, several)))

    def _identity(self, landmark: Form, several: bool, is_denied: bool) -> Clause:
        if kinds := _kinds(landmark):
            return self._clause(kinds, several, is_denied)
        text, end, is_list = self._landmark(landmark, is_denied)
        if several:
            is_group = text.startswith(("one of ", "any of ")) and not is_list
            text = f"among {text.partition(' of ')[2]}" if is_group else f"identical to {text}"
        return Clause(text, end, is_list)

    def _size(self, form: Form) -> int | None:
        return len(self._evaluator.value(form)) if self._evaluator else None

    def _is_plural(self, form: Form) -> bool:
        count = self._parts(form.children[0]).number
        return (count or self._size(form) or 1) > 1


def _kinds(landmark: Form) -> Form | None:
    """The predicate that being one of an indefinite set amounts to: "is a cube or a ball"."""
    members = landmark.children if landmark.op == "union" else (landmark,)
    if all(each.op in ("a", "every") for each in members):
        return joined("or", [each.children[0] for each in members])
    return None


def _disjuncts(form: Form) -> list[Form]:
    if form.op == "or":
        return [each for child in form.children for each in _disjuncts(child)]
    kinds = _kinds(form.children[0]) if form.op == "rel" and form.label == (EQUAL,) else None
    return _disjuncts(kinds) if kinds else [form]


def _chained(phrases: Sequence[str]) -> str:
    """Phrases after a noun: "facing left and with a beard, glasses and no tie"."""
    had = [each.removeprefix("with ") for each in phrases if each.startswith("with ")]
    lacked = [each for each in phrases if each.startswith("without ")]
    others = [each for each in phrases if not each.startswith(("with ", "without "))]
    if had or lacked[1:]:
        had, lacked = had + [re.sub(r"^without (an? )?", "no ", each) for each in lacked], []
    return english.listed(others + ([f"with {english.listed(had)}"] if had else []) + lacked)
