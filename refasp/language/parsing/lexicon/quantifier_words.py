"""What may be the object of a relation, and the words for persons.

The category Q is a quantifier that waits for its relation: "every donkey", "no hat", "himself".
GAP is a clause that lacks its object: "a rabbit is in".
"""

from collections.abc import Iterator

from refasp.core.logic.forms import Label, Tree
from refasp.language.parsing.lexicon.entries import (
    ANYTHING,
    FIRST,
    SECOND,
    THIRD,
    WORDS,
    Entry,
    apply,
    being,
    doubting,
    each,
)
from refasp.language.semantics.meanings import build
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.words import LISTS, listed

# These readings must come well before any in which the same words are passed over or are a set.
_FAVOURED = 5.0
_MOST_NAMED = 6
_BOUNDS = {
    "exactly | precisely | just | only": ("exactly", 0),
    "at least | no fewer than | no less than": ("atleast", 0),
    "more than | over": ("atleast", 1),
    "at most | no more than | up to": ("atmost", 0),
    "fewer than | less than": ("atmost", -1),
}


def quantifier_words(scene: SceneValues, has_universal: bool) -> Iterator[Entry]:
    """`has_universal` says whether the logic can say that a relation holds of all of a set."""
    yield Entry("NP[of]", "Q", apply("rel", FIRST), conditions=("existential",), is_rule=True)
    yield Entry("NP[no]", "Q", apply("no", apply("unwrap", FIRST)), is_rule=True)
    yield Entry("Q", "H", apply("hold", FIRST), 1, conditions=("role",), is_rule=True)
    yield from each(
        "only | nothing but | nobody but | no one but | just", "Q/NOM", apply("only", FIRST)
    )
    yield from each(
        "only | nothing but | nobody but | no one but | just",
        "Q/NP",
        apply("only", being(FIRST)),
        0.5,
    )
    yield from each("itself | himself | herself | themselves | themself", "Q", apply("self"))
    yield from _counts()
    yield from _universals()
    yield _definite_plural(has_universal)
    yield from each("and | , and | but | , but", r"(Q\Q)/Q", apply("and", SECOND, FIRST), -1.5)
    yield from each("or | , or", r"(Q\Q)/Q", apply("or", SECOND, FIRST), -2)
    yield from each(
        "but not | and not", r"(Q\Q)/Q", apply("and", SECOND, apply("not", FIRST)), -1.5
    )
    yield Entry("both", "((Q/Q)/AND)/Q", apply("and", FIRST, THIRD), 1)
    yield Entry("(", "(Q/CLOSE)/Q", FIRST, -0.5)
    yield from each("that | which | who | whom", "RC/GAP", FIRST)
    yield from _others(scene)
    yield Entry(
        "'s", r"(NP/NOM)\Q", apply("the", apply("possess", FIRST, SECOND)), conditions=("own",)
    )
    yield Entry("GAP", "RC", FIRST, -2, is_rule=True)


def _others(scene: SceneValues) -> Iterator[Entry]:
    """A meaning cannot say "other than the one that I began with", so only loops can matter."""
    loops = [Tree("self", (), (name,)) for name in scene.domain.relations]
    loops = [each for each in loops if scene.value(build("self", (), each.label))]
    other = ANYTHING
    if loops:
        cause = 'something here is related to itself, and "other" cannot be said to leave it out'
        other = doubting(ANYTHING, apply("not", Tree("or", tuple(loops))), cause)
    noun = apply("and", FIRST, other) if loops else FIRST
    entries = [
        Entry("other", "N/N", noun),
        Entry("another", "NP/NOM", apply("a", noun)),
        Entry("others", "N", other, number="pl"),
        Entry("else", r"NP\NP", apply("a", apply("and", being(FIRST), other)) if loops else FIRST),
    ]
    note = f"took {WORDS} to leave out only the object itself"
    return (entry._replace(is_guess=True, note=note) for entry in entries)


def _counts() -> Iterator[Entry]:
    for words, label in _BOUNDS.items():
        yield from each(words, "(Q/NOM)/NUM", Tree("count", (FIRST, SECOND), label), _FAVOURED)
        yield from each(words, "((Q/NOM)/OF)/NUM", Tree("count", (FIRST, THIRD), label), _FAVOURED)
    for words, op in (("or more", "atleast"), ("or fewer | or less", "atmost")):
        yield from each(words, r"(Q/NOM)\NUM", Tree("count", (FIRST, SECOND), (op, 0)), _FAVOURED)
    yield from each("several | multiple", "Q/NOM", Tree("atleast", (FIRST,), (2,)))
    yield Entry("a", "(Q/NOM)/NUM", Tree("count", (FIRST, SECOND), ("exactly", 0)), _FAVOURED - 2)
    # A bare numeral is likelier exact, but whoever has three has two.
    for op, weight in (("exactly", _FAVOURED - 2), ("atleast", _FAVOURED - 3.5)):
        yield Entry("NUM", "Q/NOM", Tree("count", (FIRST, SECOND), (op, 0)), weight, is_rule=True)
        among = Tree("count", (FIRST, THIRD), (op, 0))
        yield Entry("NUM", "(Q/NOM)/OF", among, weight, conditions=("several",), is_rule=True)


def _universals() -> Iterator[Entry]:
    words = "every | each | all | all the | all of the | each of the | every one of the"
    yield from each(words, "Q/NOM", apply("all", FIRST), _FAVOURED)
    but = apply("all", apply("and", FIRST, apply("not", being(THIRD))))
    yield from each(words, "((Q/NP[list])/BUT)/NOM", but, _FAVOURED)
    yield from each("but | except | except for | other than", "BUT", ANYTHING)
    two = apply("and", Tree("card", (), (2,)), FIRST)
    for words in ("both", "both the", "both of the"):
        yield Entry(words, "Q/NOM", apply("all", two), _FAVOURED, conditions=("plural",))
    yield Entry("all", "((Q/NOM)/OF)/NUM", apply("all", apply("and", FIRST, THIRD)), _FAVOURED)
    yield Entry("every thing", "Q/CO", apply("all", FIRST), _FAVOURED - 1.5)


def _definite_plural(has_universal: bool) -> Entry:
    """Without a numeral, "the cups on the tables" need not each be on every table."""
    if has_universal:
        return Entry("the", "Q/NOM", apply("all", FIRST), 1.5, conditions=("plural",))
    body = apply("all", apply("and", FIRST, SECOND))
    return Entry("the", "(Q/NOM)/NUM", body, 1.5, conditions=("several",))


def person_words(book: Phrasebook, has_relations: bool) -> Iterator[Entry]:
    """Where only some objects are persons, these words stand for the kinds of person there are."""
    kinds = (
        () if book.persons.are_all else tuple(Tree("is", (), kind) for kind in book.persons.kinds)
    )
    person = Tree("or", kinds) if kinds[1:] else next(iter(kinds), ANYTHING)
    names = [_name(kind.label, book) for kind in kinds]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = ["the like"]
    meant = listed(names, "or") if kinds else "any object"

    def noted(entries: list[Entry]) -> list[Entry]:
        if book.persons.are_all or meant.lower() == "person":
            return entries
        return [entry._replace(note=f"took {WORDS} for {meant}") for entry in entries]

    if book.persons.is_word_taken:
        singular = Entry("person", "N", person, -0.5, number="sg")
        yield from noted([singular, Entry("people", "N", person, 0.7, number="pl")])
    elif book.persons.members:
        yield from noted(each("person | individual | human", "N", person, -0.5))
    for noun in LISTS["people_nouns"] if book.persons.members else ():
        yield Entry(noun, "N", person, -2, is_guess=True, note=f"took {WORDS} for any person")
    pronouns = [
        ("everyone | everybody | anyone | anybody", "NP", "every", 0.0),
        ("someone | somebody", "NP", "a", 0.0),
        ("nobody | no one", "NP[no]", "a", 0.0),
    ]
    if has_relations:
        pronouns.append(("everyone | everybody", "Q", "all", _FAVOURED))
    for words, category, op, weight in pronouns:
        yield from noted(each(words, category, apply(op, person), weight))
        modified = apply(op, apply("and", person, FIRST))
        for modifier, cost in (("RC", 0), ("PP", 0), ("CO", 1.5)):
            yield from noted(each(words, f"{category}/{modifier}", modified, weight - cost))


def _name(property_: Label, book: Phrasebook) -> str:
    attribute, value = property_
    return book.wording(property_).text if book.is_feature(attribute) else str(value)
