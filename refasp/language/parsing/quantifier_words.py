"""What may be the object of a relation, and the words for persons.

The category Q is a quantifier that waits for its relation: "every donkey", "no hat", "himself".
GAP is a clause that lacks its object: "a rabbit is in".
"""

from collections.abc import Iterator

from refasp.core.logic.forms import Label, Tree
from refasp.language.parsing.own import ANYTHING, FIRST, SECOND, THIRD, Own, apply, being, each
from refasp.language.phrasebook import Phrasebook
from refasp.language.words import LISTS, listed

# The grammar also reads these words as a set, of which any one member would do. That reading
# says less than the words, so it must fall far behind.
_FAVOURED = 5.0
_MOST_NAMED = 6
_BOUNDS = {
    "exactly | precisely | just | only": ("exactly", 0),
    "at least | no fewer than | no less than": ("atleast", 0),
    "more than | over": ("atleast", 1),
    "at most | no more than | up to": ("atmost", 0),
    "fewer than | less than": ("atmost", -1),
}


def quantifier_words(has_universal: bool) -> Iterator[Own]:
    """With no universal, as in genx, "every" is read as that logic's own determiner."""
    yield Own("NP[of]", "Q", apply("rel", FIRST), is_rule=True)
    yield Own("NP[no]", "Q", apply("no", apply("unwrap", FIRST)), is_rule=True)
    yield Own("Q", "H", apply("hold", FIRST), 1, conditions=("role",), is_rule=True)
    yield from each(
        "only | nothing but | nobody but | no one but | just", "Q/NOM", apply("only", FIRST)
    )
    yield from each(
        "only | nothing but | nobody but | no one but", "Q/NP", apply("only", being(FIRST)), 0.5
    )
    yield from each("itself | himself | herself | themselves | themself", "Q", apply("self"))
    yield from _counts()
    if has_universal:
        yield from _universals()
    yield from each("and | , and | but | , but", r"(Q\Q)/Q", apply("and", SECOND, FIRST), -1.5)
    yield from each("or | , or", r"(Q\Q)/Q", apply("or", SECOND, FIRST), -2)
    yield from each(
        "but not | and not", r"(Q\Q)/Q", apply("and", SECOND, apply("not", FIRST)), -1.5
    )
    yield Own("both", "((Q/Q)/AND)/Q", apply("and", FIRST, THIRD), 1)
    yield Own("(", "(Q/CLOSE)/Q", FIRST, -0.5)
    yield from each("that | which | who | whom", "RC/GAP", FIRST)
    yield from _others()
    yield Own(
        "'s", r"(NP/NOM)\Q", apply("the", apply("possess", FIRST, SECOND)), conditions=("own",)
    )
    yield Own("GAP", "RC", FIRST, -2, is_rule=True)


def _others() -> Iterator[Own]:
    """No logic here can say "other than the one that I began with"."""
    entries = [
        Own("other", "N/N", FIRST),
        Own("another", "NP/NOM", apply("a", FIRST)),
        Own("others", "N", ANYTHING, number="pl"),
        Own("else", r"NP\NP", FIRST),
    ]
    for entry in entries:
        note = f'with "{entry.words}", an object still counts as related to itself'
        yield entry._replace(is_guess=True, note=note)


def _counts() -> Iterator[Own]:
    for words, label in _BOUNDS.items():
        yield from each(words, "(Q/NOM)/NUM", Tree("count", (FIRST, SECOND), label), _FAVOURED)
        yield from each(words, "((Q/NOM)/OF)/NUM", Tree("count", (FIRST, THIRD), label), _FAVOURED)
    for words, op in (("or more", "atleast"), ("or fewer | or less", "atmost")):
        yield from each(words, r"(Q/NOM)\NUM", Tree("count", (FIRST, SECOND), (op, 0)), _FAVOURED)
    yield from each("several | multiple", "Q/NOM", Tree("atleast", (FIRST,), (2,)))
    yield Own("a", "(Q/NOM)/NUM", Tree("count", (FIRST, SECOND), ("exactly", 0)), _FAVOURED - 2)
    # A bare numeral is likelier exact, but whoever has three has two.
    for op, weight in (("exactly", _FAVOURED - 2), ("atleast", _FAVOURED - 3.5)):
        yield Own("NUM", "Q/NOM", Tree("count", (FIRST, SECOND), (op, 0)), weight, is_rule=True)
        among = Tree("count", (FIRST, THIRD), (op, 0))
        yield Own("NUM", "(Q/NOM)/OF", among, weight, conditions=("several",), is_rule=True)


def _universals() -> Iterator[Own]:
    words = "every | each | all | all the | all of the | each of the | every one of the"
    yield from each(words, "Q/NOM", apply("all", FIRST), _FAVOURED)
    but = apply("all", apply("and", FIRST, apply("not", being(THIRD))))
    yield from each(words, "((Q/NP[list])/BUT)/NOM", but, _FAVOURED)
    yield from each("but | except | except for | other than", "BUT", ANYTHING)
    two = apply("and", Tree("card", (), (2,)), FIRST)
    for words in ("both", "both the", "both of the"):
        yield Own(words, "Q/NOM", apply("all", two), _FAVOURED, conditions=("plural",))
    yield Own("all", "((Q/NOM)/OF)/NUM", apply("all", apply("and", FIRST, THIRD)), _FAVOURED)
    yield Own("every thing", "Q/CO", apply("all", FIRST), _FAVOURED - 1.5)
    yield Own("the", "Q/NOM", apply("all", FIRST), 1.5, conditions=("plural",))


def person_words(book: Phrasebook, has_universal: bool) -> Iterator[Own]:
    """Where only some objects are persons, these words stand for the kinds of person there are."""
    kinds = (
        () if book.persons.are_all else tuple(Tree("is", (), kind) for kind in book.persons.kinds)
    )
    person = Tree("or", kinds) if kinds[1:] else next(iter(kinds), ANYTHING)
    names = [_name(kind.label, book) for kind in kinds]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = ["the like"]
    meant = listed(names, "or") if kinds else "any object"

    def noted(entries: list[Own]) -> list[Own]:
        if book.persons.are_all or meant.lower() == "person":
            return entries
        return [entry._replace(note=f'took "{entry.words}" for {meant}') for entry in entries]

    if book.persons.is_word_taken:
        singular = Own("person", "N", person, -0.5, number="sg")
        yield from noted([singular, Own("people", "N", person, 0.7, number="pl")])
    elif book.persons.members:
        yield from noted(each("person | individual | human", "N", person, -0.5))
    for noun in LISTS["people_nouns"] if book.persons.members else ():
        yield Own(noun, "N", person, -2, is_guess=True, note=f'took "{noun}" for any person')
    pronouns = [
        ("everyone | everybody | anyone | anybody", "NP", "every", 0.0),
        ("someone | somebody", "NP", "a", 0.0),
        ("nobody | no one", "NP[no]", "a", 0.0),
    ]
    if has_universal:
        pronouns.append(("everyone | everybody", "Q", "all", _FAVOURED))
    for words, category, op, weight in pronouns:
        yield from noted(each(words, category, apply(op, person), weight))
        modified = apply(op, apply("and", person, FIRST))
        for modifier, cost in (("RC", 0), ("PP", 0), ("CO", 1.5)):
            yield from noted(each(words, f"{category}/{modifier}", modified, weight - cost))


def _name(property_: Label, book: Phrasebook) -> str:
    attribute, value = property_
    return book.wording(property_).text if book.is_feature(attribute) else str(value)
