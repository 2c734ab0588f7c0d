"""Putting a meaning into words: noun phrases for sets, and clauses for predicates."""

from collections.abc import Sequence
from functools import lru_cache
from typing import assert_never

from refasp.language import meanings, nouns, phrases, relating
from refasp.language.clauses import (
    Clause,
    End,
    Subject,
    Words,
    any_of,
    both,
    chained,
    closed,
    conjoined,
    disjoined,
    embedded,
    ending_in,
    enumerated,
    having,
    negated,
    not_one_that,
)
from refasp.language.links import Manner
from refasp.language.meanings import PREDICATE_PHRASE, SET_PHRASE, SUPERLATIVES, UPWARD, Path
from refasp.language.nouns import Parts
from refasp.language.phrasebook import Phrasebook
from refasp.language.phrases import Category, Frame, Gap, Use
from refasp.language.shapes import Shapes
from refasp.language.values import Scene
from refasp.language.words import article, is_person, numeral
from refasp.logic.forms import DETERMINERS, EQUAL, OBJECT, Form, joined

_REMEMBERED = 2**16


class Composer:
    def __init__(self, scene: Scene, book: Phrasebook, shapes: Shapes) -> None:
        self._scene = scene
        self._book = book
        self._shapes = shapes
        # Enumerated forms share most of their subforms.
        self._set = lru_cache(_REMEMBERED)(self._say_set)
        self._parts = lru_cache(_REMEMBERED)(self._sort_conjuncts)
        self._clause = lru_cache(_REMEMBERED)(self._say_predicate)

    def sentence(self, form: Form) -> str:
        if not meanings.is_set(form):
            return self._clause(form, Subject(False, self._parts(form).pronoun)).finite(False)
        return self._difference(form) if form.op == "minus" else self._set(form).text

    # Sets

    def _say_set(self, form: Form) -> Words:
        if form.op == SET_PHRASE:
            return self._filled(form, Subject(self._size(form) > 1))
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
                return [Form("the", [each]) for each in dict.fromkeys(options)]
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

    def _inner_difference(self, whole: Words, part: Form) -> Words:
        if whole.end == End.CLOSED:
            return Words(f"{whole.text} (other than {self._exception(part)})", End.NOUN)
        return Words(f"({whole.text}, except {self._exception(part)})", End.NOUN)

    def _exception(self, form: Form) -> str:
        return (self._landmark(form, True) if form.op == "every" else self._set(form)).text

    def _determined(self, form: Form) -> Words:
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

    def _quantified(self, determiner: str, parts: Parts) -> Words:
        if not parts.is_bare:
            return self._nominal(nouns.countable(parts, self._book), False).after(determiner)
        ending = "thing" if parts.pronoun == "it" or not self._book.persons.members else "one"
        pronoun = "nobody" if (determiner, ending) == ("no", "one") else determiner + ending
        return self._modified(pronoun, parts, Subject(False, parts.pronoun))

    def _indefinite(self, parts: Parts, several: bool) -> Words:
        if parts.is_bare and parts.pronoun != "it" and not several:
            return self._quantified("some", parts)
        words = self._nominal(parts, several)
        if nouns.is_mass(parts, self._book):
            return words.after("some")
        return words if several else words.after(article(words.text))

    def _landmark(self, form: Form, is_denied: bool) -> Words:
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

    def _nominal(self, parts: Parts, several: bool) -> Words:
        """All of a noun phrase but its determiner."""
        if other := parts.only_other:
            if other.op in SUPERLATIVES:
                return self._ranked(other, several)
            if other.op == PREDICATE_PHRASE and self._frame(other).category is Category.NOUN:
                return self._filled(other, Subject(several, parts.pronoun))
        if parts.number is not None:
            parts = nouns.countable(parts, self._book)
        several = several and not nouns.is_mass(parts, self._book)
        head = nouns.head(parts, several, self._book)
        return self._modified(head, parts, Subject(several, parts.pronoun))

    def _modified(self, head: str, parts: Parts, subject: Subject) -> Words:
        several = subject.several
        if not (parts.others or parts.phrases):
            return Words(head, several=several)
        if not parts.others:
            tail = chained([each.text for each in parts.phrases])
            return Words(f"{head} {tail}", End.NOUN, several=several)
        # In "the man with a beard that is not long", the clause would seem to be the beard's.
        clauses = [*map(having, parts.phrases), *self._clauses(parts.others, subject)]
        clause = conjoined(clauses, several)
        if clause.gapped:
            return Words(f"{head} {subject.relative} {clause.gapped}", End.CLAUSE, several=several)
        if clause.is_preposition and clause.end < End.CLAUSE:
            end = End.CLAUSE if clause.is_list else End.MODIFIER
            return Words(f"{head} {clause.text}", end, several=several)
        text = f"{head} {subject.relative} {clause.finite(several)}"
        return Words(text, max(clause.end, End.CLAUSE), several=several)

    def _ranked(self, form: Form, several: bool) -> Words:
        """A superlative. If its class is no plain noun, it is "the largest of the three mice"."""
        before, after = relating.extreme(self._book.scale(form.label[-1]), form.op in UPWARD)
        count = numeral(form.label[0]) if form.op in ("top", "bottom") else ""
        parts = nouns.countable(self._parts(form.children[0]), self._book)
        if self._is_group(parts) or (after and (parts.others or parts.phrases)):
            rivals = embedded(self._nominal(parts, self._size(form.children[0]) != 1).after("the"))
            lead = f"{before} of" if before else f"{'ones' if several else 'one'} {after} among"
            words = rivals.after(lead)._replace(end=End.CLAUSE, several=several)
        elif before:
            words = self._nominal(parts, several).after(before)
        else:
            words = Words(
                f"{self._nominal(parts, several).text} {after}", End.MODIFIER, several=several
            )
        return words.after(count) if count else words

    def _clauses(self, conjuncts: Sequence[Form], subject: Subject) -> list[Clause]:
        """Denials go last, and together: "neither brown nor blue"."""
        denied = [each.children[0] for each in conjuncts if each.op == "not"]
        forms = [each for each in conjuncts if each.op != "not"]
        if denied:
            forms.append(Form("not", [joined("or", denied)]))
        return [self._clause(each, subject) for each in forms]

    # Predicates

    def _say_predicate(self, form: Form, subject: Subject, is_denied: bool = False) -> Clause:
        match form.op:
            case "not":
                return self._denial(form.children[0], subject)
            case "or":
                return disjoined(self._options(form, subject, is_denied), subject.several)
            case "card":
                return Clause(f"{numeral(form.label[0])} in number")
            case "and" | "is" | "object":
                return self._conjunction(form, subject, is_denied)
            case op if op in meanings.RELATIONAL and (path := meanings.path_of(form)):
                return self._relation(form, path, subject, is_denied)
            case op if op == PREDICATE_PHRASE:
                return self._phrase(form, subject)
        return self._degree(form, subject, is_denied)

    def _denial(self, form: Form, subject: Subject) -> Clause:
        options = self._options(form, subject, True)
        # "Does not fly" is the feature's no, which an object that lacks the feature does not have.
        if form.op == "is" and self._book.is_denied_in_words(form.label):
            return not_one_that(options[0], subject.several)
        return negated(options, subject.several)

    def _options(self, form: Form, subject: Subject, is_denied: bool) -> list[Clause]:
        clauses = (self._clause(each, subject, is_denied) for each in _disjuncts(form))
        return list(dict.fromkeys(clauses))

    def _conjunction(self, form: Form, subject: Subject, is_denied: bool) -> Clause:
        parts = self._parts(form)
        if parts.number is not None:
            return self._identity(Form("the", [form]), subject, is_denied)
        if form.op == "is" and parts.others:
            return having(self._book.wording(form.label))
        if parts.noun is None:
            clauses = [
                *(Clause(each, is_adjective=True) for each in parts.adjectives),
                *map(having, parts.phrases),
                *self._clauses(parts.others, subject),
            ]
            if len(clauses) == 1:
                return clauses[0]
            if parts.others and (pair := both(clauses)):
                return pair
        is_mass = nouns.is_mass(parts, self._book)
        words = self._nominal(parts, False) if is_mass else self._indefinite(parts, subject.several)
        return _complement(embedded(words))

    def _identity(self, landmark: Form, subject: Subject, is_denied: bool) -> Clause:
        if kinds := _kinds(landmark):
            return self._clause(kinds, subject, is_denied)
        words = self._landmark(landmark, is_denied)
        if not subject.several:
            return _complement(words)
        if words.text.startswith(("one of ", "any of ")) and not words.is_list:
            return _complement(words._replace(text=f"among {words.text.partition(' of ')[2]}"))
        return _complement(words.after("identical to"))

    # Relations and measures

    def _relation(self, form: Form, path: Path, subject: Subject, is_denied: bool) -> Clause:
        if meanings.is_identity(form):
            return self._identity(form.children[0], subject, is_denied)
        if path.relation == EQUAL:
            return ending_in("identical to", self._object(form, subject, is_denied), is_verb=False)
        link = self._book.link(path)
        if link.manner is Manner.ROLE and (holders := self._role(form, link.text)):
            clause = ending_in("have", embedded(holders), is_verb=True)
        else:
            landmark = self._object(form, subject, is_denied)
            clause = relating.related(link, landmark, subject)
            if path.is_converse and link.manner is not Manner.ROLE:
                clause = clause._replace(
                    gapped=relating.gapped(self._book.link(path.reversed()), landmark)
                )
        return clause._replace(is_denial=form.op == "no")

    def _object(self, form: Form, subject: Subject, is_denied: bool) -> Words:
        if form.op == "self":
            return Words(subject.reflexive)
        if form.op == "rel":
            return self._landmark(form.children[0], is_denied)
        return embedded(self._quantifier(form, self._parts(form.children[0])))

    def _quantifier(self, form: Form, parts: Parts) -> Words:
        if form.op == "all":
            return self._determined(Form("every", form.children))
        is_group = self._is_group(parts)
        group = self._determined(Form("the", form.children)) if is_group else None
        if form.op == "no":
            words = group.after("none of") if group else self._quantified("no", parts)
            return words._replace(several=False)
        if form.op == "only":
            return (group or self._nominal(parts, True)).after("only")
        several = form.label[0] != 1
        words = (
            group.after("of")
            if group
            else self._nominal(nouns.countable(parts, self._book), several)
        )
        if words.text.startswith("one "):
            words = words._replace(text=words.text.replace("one", "individual", 1))
        return words.after(relating.count(form.op, form.label[0]))._replace(several=several)

    def _role(self, form: Form, noun: str) -> Words | None:
        """What follows "has", if the role can be its noun: "a child who is a doctor"."""
        is_some = form.op == "rel" and form.children[0].op == "a"
        if not is_some and form.op not in meanings.QUANTIFIERS - {"all"}:
            return None
        (inner,) = form.children[0].children if is_some else form.children
        parts = self._parts(inner)
        if self._is_group(parts):
            return None
        pronoun = "they" if is_person(noun) else parts.pronoun
        if parts.noun:
            parts = Parts(None, (), None, parts.pronoun, (), (inner,))
        parts = parts._replace(
            noun=noun, pronoun=pronoun if parts.pronoun == "it" else parts.pronoun
        )
        return self._indefinite(parts, False) if is_some else self._quantifier(form, parts)

    def _degree(self, form: Form, subject: Subject, is_denied: bool) -> Clause:
        if form.op in SUPERLATIVES:
            return self._identity(Form("the", [form]), subject, is_denied)
        scale = self._book.scale(form.label[0])
        if form.op in meanings.COMPARATIVES:
            (rivals,) = form.children
            if rivals.op == "a":
                rivals = Form("every", rivals.children)
            words = self._set(rivals)
            is_list = rivals.op not in DETERMINERS or len(self._members(rivals)) > 1
            return relating.compared(
                scale, form.op in UPWARD, closed(words) if is_list else embedded(words)
            )
        if form.op == "level":
            return relating.bounded(scale, *form.label[1:])
        raise AssertionError(f"{form.op} is no operator of a meaning")

    # Operators in their own words

    def _frame(self, form: Form) -> Frame:
        is_set = meanings.is_set(form)
        return phrases.frame(self._shapes, self._book, form.label, len(form.children), is_set)

    def _phrase(self, form: Form, subject: Subject) -> Clause:
        category, words = self._frame(form).category, self._filled(form, subject)
        if category is Category.NOUN and not subject.several:
            words = words.after(article(words.text))
        return _complement(words)._replace(is_verb=category is Category.VERB)

    def _filled(self, form: Form, subject: Subject) -> Words:
        category, pieces = self._frame(form)
        is_head = category in (Category.SET, Category.NOUN)
        said = [
            self._gap(each.use, form.children[each.argument], subject, is_head)
            if isinstance(each, Gap)
            else each
            for each in pieces
        ]
        return relating.joined_pieces(said)._replace(several=subject.several)

    def _gap(self, use: Use, form: Form, subject: Subject, is_head: bool) -> Words:
        if use is Use.SET:
            return embedded(self._set(meanings.as_set(form)))
        parts = self._parts(form)
        match use:
            case Use.NOUN:
                return embedded(
                    self._nominal(parts, subject.several if is_head else self._size(form) > 1)
                )
            case Use.SINGULAR | Use.PLURAL:
                return embedded(self._nominal(parts, use is Use.PLURAL))
            case Use.INDEFINITE:
                return self._landmark(Form("a", [form]), False)
            case Use.COMPLEMENT:
                clause = self._clause(form, subject)
                if clause.is_verb:
                    return embedded(self._indefinite(parts, subject.several))
                end = End.CLAUSE if clause.is_denial else clause.end
                return Words(clause.text, end, clause.is_list)
        assert_never(use)

    def _size(self, form: Form) -> int:
        return len(self._scene.value(form))

    def _is_plural(self, form: Form) -> bool:
        parts = self._parts(form.children[0])
        other = parts.only_other
        is_several = other is not None and other.op in ("top", "bottom") and other.label[0] > 1
        return is_several or (parts.number or self._size(form)) > 1


def _complement(words: Words) -> Clause:
    return Clause(words.text, words.end, words.is_list)


def _kinds(landmark: Form) -> Form | None:
    """The predicate that being one of an indefinite set amounts to: "is a cube or a ball"."""
    members = landmark.children if landmark.op == "union" else (landmark,)
    if all(each.op in ("a", "every") for each in members):
        return joined("or", [each.children[0] for each in members])
    return None


def _disjuncts(form: Form) -> list[Form]:
    if form.op == "or":
        return [each for child in form.children for each in _disjuncts(child)]
    kinds = _kinds(form.children[0]) if meanings.is_identity(form) else None
    return _disjuncts(kinds) if kinds else [form]
