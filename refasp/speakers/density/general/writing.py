"""Descriptions as forms of genx or of natural, and forms as descriptions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import assert_never

from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.syntax import CONVERSE, EQUAL, Logic
from refasp.speakers.density.general.descriptions import (
    Description,
    Extreme,
    Link,
    Modifier,
    Phrase,
    Reflexive,
    Word,
    word,
)
from refasp.speakers.density.general.scene import Scene

_ARTICLES = ("the", "those", "every", "a")
# By whether it is the greatest, and whether there is just one.
_SUPERLATIVES = {
    (True, True): "greatest",
    (False, True): "least",
    (True, False): "top",
    (False, False): "bottom",
}


class UnsayableError(Exception):
    """A form says something that no description does, or the logic cannot say a description."""


class Writer:
    """Gives each description its one form. The logic is genx or natural."""

    def __init__(self, scene: Scene, logic: Logic, without: frozenset[str]) -> None:
        self._scene = scene
        self._declarations = {each.name: each for each in logic.declarations}
        self._allowed = self._declarations.keys() - without
        self._is_natural = "those" in self._declarations
        self._predicate = cache(self._find_predicate)

    def form(self, description: Description) -> Form:
        listed = self._joined("union", [self._set(each) for each in description.phrases])
        if description.exception is None:
            return listed
        (base,), value = description.phrases, self._scene.value
        if self._is_natural and value(description.exception) & ~value(base):
            raise UnsayableError  # its exceptions take away only what is there
        return self._node("minus", [listed, self._set(description.exception)])

    def _set(self, phrase: Phrase, is_landmark: bool = False) -> Form:
        size = self._scene.value(phrase).bit_count()
        if size == 1:
            articles = ["the", "every", "a"] if is_landmark else ["the", "every"]
        elif is_landmark:
            articles = ["a"] if self._is_natural else ["a", "the", "every"]
        else:
            articles = ["those"] if self._is_natural else ["the", "every"]
        article = next(filter(self._allowed.__contains__, articles), None)
        if not (size and article):
            raise UnsayableError
        return self._node(article, [self._predicate(phrase)])

    def _find_predicate(self, phrase: Phrase) -> Form:
        conjuncts = [self._conjunct(each) for each in phrase if not isinstance(each, Extreme)]
        predicate = self._joined("and", conjuncts) if conjuncts else self._node("object")
        for each in phrase:
            if isinstance(each, Extreme):
                label = (each.measure,) if each.count == 1 else (each.count, each.measure)
                return self._node(_SUPERLATIVES[each.greatest, each.count == 1], [predicate], label)
        return predicate

    def _conjunct(self, modifier: Word | Link | Reflexive) -> Form:
        match modifier:
            case Word(properties):
                form = self._joined("or", [self._node("is", (), key) for key in properties])
            case Link():
                return self._link(modifier)
            case Reflexive(relation):
                form = self._node("self", (), (relation,))
            case _:
                assert_never(modifier)
        return self._node("not", [form]) if modifier.negated else form

    def _link(self, link: Link) -> Form:
        label = (CONVERSE + link.relation if link.converse else link.relation,)
        if link.quantity == "all":
            return self._node("all", [self._predicate(link.landmark)], label)
        if link.quantity != "some":
            return self._node("exactly", [self._predicate(link.landmark)], (link.quantity, *label))
        if link.negated and self._is_natural and self._scene.value(link.landmark):
            return self._node("no", [self._predicate(link.landmark)], label)
        form = self._node("rel", [self._set(link.landmark, is_landmark=True)], label)
        return self._node("not", [form]) if link.negated else form

    def _joined(self, op: str, children: Sequence[Form]) -> Form:
        return children[0] if len(children) == 1 else self._node(op, children)

    def _node(self, op: str, children: Sequence[Form] = (), label: Label = ()) -> Form:
        if op not in self._allowed:
            raise UnsayableError
        return made(self._declarations[op], children, label)


def description_of(form: Form, has_converses: bool = False) -> Description:
    """What the form says, leaving out its articles, cardinalities, repeats and `object`."""
    reader = _Reader(has_converses)
    if form.op == "minus":
        base, exception = map(reader.phrase, form.children)
        return Description(frozenset([base]), exception)
    return Description(frozenset(reader.phrases(form)))


class _Reader:
    def __init__(self, has_converses: bool) -> None:
        self._has_converses = has_converses

    def phrases(self, form: Form) -> Iterator[Phrase]:
        """A disjunction of anything but properties is a list too."""
        is_list = form.op == "or" and any(child.op != "is" for child in form.children)
        if is_list or form.op == "union" or form.op in _ARTICLES:
            for child in form.children:
                yield from self.phrases(child)
        else:
            yield self.phrase(form)

    def phrase(self, form: Form) -> Phrase:
        modifiers = frozenset(self._modifiers(form))
        if sum(isinstance(each, Extreme) for each in modifiers) > 1:
            raise UnsayableError
        return modifiers

    def _modifiers(self, form: Form) -> Iterator[Modifier]:
        if form.op in ("and", "object", "card", *_ARTICLES) or form.label == (EQUAL,):
            for child in form.children:
                yield from self._modifiers(child)
        elif form.op in _SUPERLATIVES.values():
            *count, measure = form.label
            yield Extreme(measure, form.op in ("greatest", "top"), *count)
            yield from self._modifiers(form.children[0])
        else:
            yield self._modifier(form)

    def _modifier(self, form: Form) -> Word | Link | Reflexive:
        match form.op:
            case "is":
                return word(form.label)
            case "or" | "union":
                words = [self._only_word(child) for child in form.children]
                return Word(frozenset(key for each in words for key in each.properties))
            case "rel" | "no":
                return replace(self._link(form), negated=form.op == "no")
            case "all":
                return replace(self._link(form), quantity="all")
            case "exactly":
                return replace(self._link(form), quantity=form.label[0])
            case "self":
                return Reflexive(*form.label)
            case "not":
                return self._negation(form.children[0])
            case _:
                raise UnsayableError

    def _link(self, form: Form) -> Link:
        name, landmark = form.label[-1], self.phrase(form.children[0])
        is_converse = self._has_converses and name.startswith(CONVERSE)
        relation = name.removeprefix(CONVERSE) if is_converse else name
        return Link(relation, landmark, converse=is_converse)

    def _negation(self, form: Form) -> Word | Link:
        match list(self.phrase(form)):
            case [Word(properties, False)]:
                return Word(properties, negated=True)
            case [Link(relation, landmark, False, converse, "some")]:
                return Link(relation, landmark, True, converse)
            case _:
                raise UnsayableError

    def _only_word(self, form: Form) -> Word:
        match list(self.phrase(form)):
            case [Word(negated=False) as only]:
                return only
            case _:
                raise UnsayableError
