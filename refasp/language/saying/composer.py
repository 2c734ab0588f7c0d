"""Putting a meaning into words: a noun phrase for a set, and a clause for a predicate."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import assert_never

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import DETERMINERS, OBJECT, joined
from refasp.core.logic.syntax import EQUAL
from refasp.language.saying import nouns, relation_clauses
from refasp.language.saying.clauses import (
    Clause,
    ClauseSubject,
    End,
    NounPhrase,
    both,
    closed,
    disjoined,
    embedded,
    ending_in,
    having,
    negated,
    not_one_that,
)
from refasp.language.saying.noun_phrases import REMEMBERED, NounPhrases
from refasp.language.saying.nouns import Parts
from refasp.language.semantics import meanings
from refasp.language.semantics.meanings import PREDICATE_PHRASE, SUPERLATIVES, UPWARD, Path, build
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary import frames
from refasp.language.vocabulary.frames import Frame, FrameSlot, PhraseKind, Use
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.relations import Manner
from refasp.language.vocabulary.words import (
    PREPOSITIONS,
    article,
    first_word,
    is_person,
    last_word,
    numeral,
)


class Composer(NounPhrases):
    def __init__(self, scene: SceneValues, book: Phrasebook, shapes: Shapes) -> None:
        super().__init__(scene, book)
        self._frames = cache(partial(frames.frame, shapes, book))
        self._clause = lru_cache(REMEMBERED)(self._say_predicate)

    def sentence(self, form: Form) -> str:
        if meanings.arity(form) != 1:
            return self._filled(form, ClauseSubject()).text
        if not meanings.is_set(form):
            return self._clause(form, ClauseSubject(False, self._parts(form).pronoun)).finite(False)
        return self._difference(form) if form.op == "minus" else self._set(form).text

    def _clauses(self, conjuncts: Sequence[Form], subject: ClauseSubject) -> list[Clause]:
        """Denials go last, and together: "neither brown nor blue"."""
        denied = [each.children[0] for each in conjuncts if each.op == "not"]
        forms = [each for each in conjuncts if each.op != "not"]
        if denied:
            forms.append(build("not", [joined("or", denied)]))
        return [self._clause(each, subject) for each in forms]

    # Predicates

    def _say_predicate(self, form: Form, subject: ClauseSubject, is_denied: bool = False) -> Clause:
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

    def _denial(self, form: Form, subject: ClauseSubject) -> Clause:
        options = self._options(form, subject, True)
        # "Does not fly" is the feature's no, which an object that lacks the feature does not have.
        if form.op == "is" and self._book.is_denied_in_words(form.label):
            return not_one_that(options[0], subject.several)
        return negated(options, subject.several)

    def _options(self, form: Form, subject: ClauseSubject, is_denied: bool) -> list[Clause]:
        clauses = (self._clause(each, subject, is_denied) for each in _disjuncts(form))
        return list(dict.fromkeys(clauses))

    def _conjunction(self, form: Form, subject: ClauseSubject, is_denied: bool) -> Clause:
        parts = self._parts(form)
        if parts.number is not None:
            return self._identity(build("the", [form]), subject, is_denied)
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

    def _identity(self, landmark: Form, subject: ClauseSubject, is_denied: bool) -> Clause:
        if kinds := _kinds(landmark):
            return self._clause(kinds, subject, is_denied)
        words = self._landmark(landmark, is_denied)
        if not subject.several:
            return _complement(words)
        if words.text.startswith(("one of ", "any of ")) and not words.is_list:
            return _complement(words._replace(text=f"among {words.text.partition(' of ')[2]}"))
        return _complement(words.after("identical to"))

    # Relations and measures

    def _relation(self, form: Form, path: Path, subject: ClauseSubject, is_denied: bool) -> Clause:
        if meanings.is_identity(form):
            return self._identity(form.children[0], subject, is_denied)
        if path.relation == EQUAL:
            return ending_in("identical to", self._object(form, subject, is_denied), is_verb=False)
        if form.op in ("exactly", "atmost") and form.label[0] == 0:
            form = meanings.build("no", form.children, path.label)
        link = self._book.link(path)
        if link.manner is Manner.ROLE and (holders := self._role(form, link.text)):
            clause = ending_in("have", embedded(holders), is_verb=True)
        else:
            landmark = self._someone(form, path, is_denied) or self._object(
                form, subject, is_denied
            )
            clause = relation_clauses.related(link, landmark, subject)
            if link.manner is Manner.ROLE and self._is_one(form):
                clause = clause._replace(gapped=f"whose {link.text} is {landmark.text}")
            elif path.is_converse and link.manner is not Manner.ROLE:
                clause = clause._replace(
                    gapped=relation_clauses.gapped(self._book.link(path.reversed()), landmark)
                )
        return clause._replace(is_denial=form.op == "no")

    def _is_one(self, form: Form) -> bool:
        """Whether the relation is to a single definite thing."""
        is_definite = form.op == "rel" and form.children[0].op == "the"
        return is_definite and not self._is_plural(form.children[0])

    def _someone(self, form: Form, path: Path, is_denied: bool) -> NounPhrase | None:
        """A relation that leads only to persons is to "someone", and not to "an object"."""
        ends = self._scene.neighbours(path.reversed())
        if not (form.children and ends and self._book.persons.members.issuperset(ends)):
            return None
        if form.op == "rel" and form.children[0] == build("a", [OBJECT]):
            return NounPhrase("anyone" if is_denied else "someone")
        if form.op in ("no", *meanings.COUNTING) and form.children[0] == OBJECT:
            return self._quantifier(form, self._parts(OBJECT)._replace(pronoun="they"))
        return None

    def _object(self, form: Form, subject: ClauseSubject, is_denied: bool) -> NounPhrase:
        if form.op == "self":
            return NounPhrase(subject.reflexive)
        if form.op == "rel":
            return self._landmark(form.children[0], is_denied)
        return embedded(self._quantifier(form, self._parts(form.children[0])))

    def _quantifier(self, form: Form, parts: Parts) -> NounPhrase:
        if form.op == "all":
            return self._determined(build("every", form.children))
        is_group = self._is_group(parts)
        group = self._determined(build("the", form.children)) if is_group else None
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
        return words.after(relation_clauses.count(form.op, form.label[0]))._replace(several=several)

    def _role(self, form: Form, noun: str) -> NounPhrase | None:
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
            pronoun = parts.pronoun
            parts = Parts(None, (), None, parts.pronoun, (), (inner,))
        parts = parts._replace(
            noun=noun, pronoun=pronoun if parts.pronoun == "it" else parts.pronoun
        )
        return self._indefinite(parts, False) if is_some else self._quantifier(form, parts)

    def _degree(self, form: Form, subject: ClauseSubject, is_denied: bool) -> Clause:
        if form.op in SUPERLATIVES:
            return self._identity(build("the", [form]), subject, is_denied)
        scale = self._book.scale(form.label[0])
        if form.op in meanings.COMPARATIVES:
            (rivals,) = form.children
            if rivals.op == "a":
                rivals = build("every", rivals.children)
            words = self._set(rivals)
            is_list = rivals.op not in DETERMINERS or len(self._members(rivals)) > 1
            return relation_clauses.compared(
                scale, form.op in UPWARD, closed(words) if is_list else embedded(words)
            )
        if form.op == "level":
            return relation_clauses.bounded(scale, *form.label[1:])
        raise AssertionError(f"{form.op} is no operator of a meaning")

    # Operators in their own words

    def _frame(self, form: Form) -> Frame:
        return self._frames(form.op, form.label, len(form.children))

    def _phrase(self, form: Form, subject: ClauseSubject) -> Clause:
        kind, words = self._frame(form).kind, self._filled(form, subject)
        if kind is PhraseKind.NOUN and not subject.several:
            words = words.after(article(words.text))
        is_preposition = kind is PhraseKind.COMPLEMENT and first_word(words.text) in PREPOSITIONS
        is_verb = kind is PhraseKind.VERB
        return _complement(words)._replace(is_verb=is_verb, is_preposition=is_preposition)

    def _filled(self, form: Form, subject: ClauseSubject) -> NounPhrase:
        kind, pieces = self._frame(form)
        is_head = kind in (PhraseKind.SET, PhraseKind.NOUN)
        said: list[str | NounPhrase] = []
        for piece in pieces:
            last = said[-1] if said else ""
            if isinstance(piece, FrameSlot):
                own = _after_copula(last, subject)
                said.append(self._slot(piece.use, form.children[piece.argument], own, is_head))
            else:
                about = last if piece.is_about_slot and isinstance(last, NounPhrase) else subject
                said.append(piece.plural if about.several else piece.singular)
        return relation_clauses.joined_pieces(said)._replace(several=subject.several)

    def _slot(self, use: Use, form: Form, subject: ClauseSubject, is_head: bool) -> NounPhrase:
        if use is Use.SET:
            return embedded(self._set(meanings.as_set(form)))
        if use is Use.SENTENCE or use is Use.PAIRS:
            words = self._filled(form, ClauseSubject())
            is_compound = any(meanings.arity(each) != 1 for each in form.children)
            return NounPhrase(f"({words.text})") if is_compound else closed(words)
        parts = self._parts(form)
        match use:
            case Use.NOUN:
                return embedded(
                    self._nominal(parts, subject.several if is_head else self._size(form) > 1)
                )
            case Use.SINGULAR | Use.PLURAL:
                return embedded(self._nominal(parts, use is Use.PLURAL))
            case Use.INDEFINITE:
                return self._landmark(build("a", [form]), False)
            case Use.COMPLEMENT:
                clause = self._clause(form, subject)
                if clause.is_verb:
                    return embedded(self._indefinite(parts, subject.several))
                end = End.CLAUSE if clause.is_denial else clause.end
                return NounPhrase(clause.text, end, clause.is_list)
        assert_never(use)


def _after_copula(before: str | NounPhrase, subject: ClauseSubject) -> ClauseSubject:
    """In "every {A} is {B}", it is the verb that shows the number of what follows it."""
    verb = last_word(before) if isinstance(before, str) else ""
    return subject._replace(several=verb == "are") if verb in ("is", "are") else subject


def _complement(words: NounPhrase) -> Clause:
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
