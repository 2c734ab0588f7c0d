"""The descriptions that `general` considers. They are the plain ones among the meanings of English.

A description lists noun phrases, or makes an exception to one. A phrase is a set of modifiers, of
which its noun is one. A modifier is one of these meanings:

    a word         a property, or several of which one holds: "red or green"
    a link         `rel`, `all` or `exactly`, with a phrase as its landmark: "on a table"
    a denial       of a word, or of a `rel`
    a reflexive    `self`
    a superlative  with no child, as it ranks whatever the rest of its phrase describes
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from refasp.core.domain.scene import Property
from refasp.core.logic.forms import Form
from refasp.core.logic.genx import DETERMINERS, OBJECT, joined
from refasp.language.semantics import meanings
from refasp.language.semantics.meanings import SUPERLATIVES, Path, build

Phrase: TypeAlias = frozenset[Form]

LINKS = ("rel", "all", "exactly")


class NotPlainError(Exception):
    """A meaning says something that no description does."""


def word(*properties: Property) -> Form:
    return joined("or", [build("is", (), each) for each in dict.fromkeys(properties)])


def link(path: Path, landmark: Phrase) -> Form:
    return build("rel", [build("a", [predicate(landmark)])], path.label)


def superlative(measure: str, is_upward: bool, count: int) -> Form:
    if count == 1:
        return build("greatest" if is_upward else "least", (), (measure,))
    return build("top" if is_upward else "bottom", (), (count, measure))


def affirmed(modifier: Form) -> Form:
    return modifier.children[0] if modifier.op == "not" else modifier


def properties_of(modifier: Form) -> list[Property]:
    """Those of a word or of its denial. Any other modifier has none."""
    options = affirmed(modifier)
    return [each.label for each in options.children or [options]] if _is_word(options) else []


def route(link: Form) -> Path:
    path = meanings.path_of(link)
    assert path
    return path


def landmark_of(link: Form) -> Phrase:
    (landmark,) = link.children
    return phrase_of(landmark)


def predicate(phrase: Phrase) -> Form:
    conjunction = meanings.conjunction([each for each in phrase if each.op not in SUPERLATIVES])
    ranked = (
        build(each.op, [conjunction], each.label) for each in phrase if each.op in SUPERLATIVES
    )
    return next(ranked, conjunction)


def description(phrases: Iterable[Phrase], exception: Phrase | None = None) -> Form:
    listed = joined("union", [build("the", [predicate(each)]) for each in dict.fromkeys(phrases)])
    return listed if exception is None else build("minus", [listed, description([exception])])


def plain(meaning: Form) -> Form:
    """The description that a set gives, without its articles, cardinalities and repeats."""
    if meaning.op == "minus":
        base, exception = map(phrase_of, meaning.children)
        return description([base], exception)
    return description(phrases_of(meaning))


def phrases_of(meaning: Form) -> Iterator[Phrase]:
    """A disjunction of anything but properties is a list too."""
    is_list = meaning.op == "or" and not _is_word(meaning)
    if is_list or meaning.op == "union" or meaning.op in DETERMINERS:
        for child in meaning.children:
            yield from phrases_of(child)
    else:
        yield phrase_of(meaning)


@lru_cache(2**14)
def phrase_of(meaning: Form) -> Phrase:
    modifiers = frozenset(_modifiers(meaning))
    if sum(each.op in SUPERLATIVES for each in modifiers) > 1:
        raise NotPlainError
    return modifiers


def _modifiers(meaning: Form) -> Iterator[Form]:
    if meaning.op in SUPERLATIVES:
        yield build(meaning.op, (), meaning.label)
    elif not (
        meaning.op in ("and", "object", "card", *DETERMINERS) or meanings.is_identity(meaning)
    ):
        yield _modifier(meaning)
        return
    for child in meaning.children:
        yield from _modifiers(child)


def _modifier(meaning: Form) -> Form:
    match meaning.op:
        case "is" | "self":
            return meaning
        case "or" | "union":
            words = [_only_modifier(each, ("is", "or")) for each in meaning.children]
            return word(*(key for each in words for key in properties_of(each)))
        case "rel" | "no":
            some = build("rel", [build("a", [predicate(landmark_of(meaning))])], meaning.label)
            return some if meaning.op == "rel" else build("not", [some])
        case "all" | "exactly":
            return build(meaning.op, [predicate(landmark_of(meaning))], meaning.label)
        case "not":
            return build("not", [_only_modifier(meaning.children[0], ("is", "or", "rel"))])
    raise NotPlainError


def _only_modifier(meaning: Form, ops: tuple[str, ...]) -> Form:
    only, *others = phrase_of(meaning) or [OBJECT]
    if others or only.op not in ops:
        raise NotPlainError
    return only


def _is_word(meaning: Form) -> bool:
    return meaning.op == "is" or (
        meaning.op == "or" and all(c.op == "is" for c in meaning.children)
    )
