"""The entries for a domain's relations and their converses."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from refasp.core.domain.scene import Domain, Property
from refasp.core.logic.forms import Tree
from refasp.language.parsing.lexicon.entries import (
    ANYTHING,
    FIRST,
    SECOND,
    WORDS,
    Entry,
    apply,
    each,
)
from refasp.language.parsing.lexicon.paraphrases import paraphrases
from refasp.language.semantics.meanings import Path
from refasp.language.vocabulary import relations, wordings
from refasp.language.vocabulary.inflection import (
    denied,
    participle,
    past,
    past_participle,
    plural,
    third_person,
    with_less,
)
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.relations import Manner, RelationWords
from refasp.language.vocabulary.words import (
    LISTS,
    PREPOSITIONS,
    THESAURUS,
    first_word,
    indefinite,
    without_article,
)

_PRONOUNS = ("it", "them", "him", "her")
_POSES = ("sitting", "standing", "lying", "resting")
_POSTURES = (
    *("is", "are", "sits", "sit", "stands", "stand", "lies", "lie", "rests", "rest"),
    *(f"{verb} {pose}" for verb in ("is", "are") for pose in _POSES),
)


def relation_words(domain: Domain, book: Phrasebook, has_converse: bool) -> Iterator[Entry]:
    entries = list(_all_relations(list(domain.relations), book, has_converse))
    yield from entries
    for property_ in domain.properties:
        gender = book.persons.gender(property_)
        for role, noun in LISTS["kin_by_gender"].get(gender, {}).items():
            note = f"took {WORDS} for a {role} who is {gender}"
            yield from (e._replace(note=note) for e in _gendered(entries, role, noun, property_))


def _gendered(entries: list[Entry], role: str, noun: str, gender: Property) -> Iterator[Entry]:
    """A mother is a parent who is female."""
    swaps = {role: noun, plural(role): plural(noun)}
    for entry in entries:
        words = " ".join(swaps.get(word, word) for word in entry.words.split())
        is_noun = entry.category in ("K", "N/Q", "PP/Q") and not words.startswith("with ")
        is_possessive = entry.category == r"NP\Q"
        if (is_noun or is_possessive) and words != entry.words:
            described = entry.body.children[0] if is_possessive else entry.body
            body = apply("and", Tree("is", (), gender), described)
            body = apply("the", body) if is_possessive else body
            yield entry._replace(words=words, body=body, weight=entry.weight - 1)


def _all_relations(names: list[str], book: Phrasebook, has_converse: bool) -> Iterator[Entry]:
    taken = {book.link(Path(name)).text for name in names}
    for name in names:
        path = Path(name)
        link = book.link(path)
        yield from _noted(_directed(link, path, book), link.guess, 0)
        yield from _converse(name, link, book, has_converse)
        yield from _noted(_backwards(link, path.reversed()), link.guess, 0)
        for along, other, note, weight in paraphrases(name, link, book):
            if other.text not in taken:
                yield from _noted(_both_ways(other, along, taken, book), note, weight)
        yield from _having(name, link, path)
        yield from _with_no_object(link, path)
        yield from _passives(link, path.reversed())
        yield from _ends(link, path, taken)


def _converse(
    name: str, link: RelationWords, book: Phrasebook, has_converse: bool
) -> Iterator[Entry]:
    """If a relation is named by a bare noun, "the owner of" may be meant either way round."""
    path = Path(name)
    converse = book.link(path.reversed())
    is_open = link.manner is Manner.ROLE and bool(link.guess)
    if has_converse or not is_open:
        yield from _noted(_directed(converse, path.reversed(), book), link.guess, 0)
    if is_open:
        note = f"took {name}(x,y) to say that x is {converse.text} y"
        weight = -0.15 if link.text in LISTS["mutual"] or not has_converse else -2
        yield from _noted(_directed(converse, path, book), note, weight)


def _both_ways(
    link: RelationWords, path: Path, taken: set[str], book: Phrasebook
) -> Iterator[Entry]:
    yield from _directed(link, path, book)
    yield from _backwards(link, path.reversed())
    if (converse := relations.converse(link)).text not in taken:
        yield from _directed(converse, path.reversed(), book)


def _noted(entries: Iterator[Entry], note: str, weight: float) -> Iterator[Entry]:
    return (entry._replace(note=note, weight=entry.weight + weight) for entry in entries)


def _bound(path: Path, quantifier: Tree = FIRST) -> Tree:
    return Tree("bind", (quantifier,), path.label)


def _directed(link: RelationWords, path: Path, book: Phrasebook) -> Iterator[Entry]:
    manner, text, _ = link
    match manner:
        case Manner.VERB:
            return _verb(text, path)
        case Manner.COMPLEMENT:
            return _complement(text, path)
        case Manner.ROLE:
            return _role(text, path, book)
        case Manner.STRANDED:
            return _stranded(text, path)
    assert_never(manner)


def _verb(verb: str, path: Path) -> Iterator[Entry]:
    for words in dict.fromkeys((verb, third_person(verb))):
        yield Entry(words, "VP/Q", _bound(path))
        yield Entry(f"only {words}", "VP/NOM", Tree("only", (FIRST,), path.label))
    if first_word(verb) == "can":
        yield Entry(denied(verb), "VP/Q", apply("not", _bound(path)))
    else:
        yield Entry(past(verb), "VP/Q", _bound(path), -2)
        yield Entry(participle(verb), "PP/Q", _bound(path))


def _complement(text: str, path: Path) -> Iterator[Entry]:
    yield Entry(text, "PP/Q", _bound(path))
    if first_word(text) not in ("a", "an"):
        yield Entry(f"only {text}", "PP/NOM", Tree("only", (FIRST,), path.label))
        return
    one, several = without_article(text), wordings.plural_link(text)
    yield from each(f"the {one} | {several} | the {several}", "PP/Q", _bound(path))
    yield Entry(one, "N/Q", _bound(path), -0.5, number="sg")
    yield Entry(several, "N/Q", _bound(path), -0.5, number="pl")
    if one.endswith(" of"):
        noun = one.removesuffix(" of")
        yield Entry(f"'s {noun}", r"NP\Q", apply("the", _bound(path)), number="sg")
        yield Entry(
            f"'s {several.removesuffix(' of')}", r"NP\Q", apply("the", _bound(path)), number="pl"
        )
        own = (f"{whose} own {noun}" for whose in ("its", "his", "her", "their"))
        yield from each("|".join(own), "PR", Tree("self", (), path.label[:1]))


def _role(noun: str, path: Path, book: Phrasebook) -> Iterator[Entry]:
    """The noun is for whatever lies at the end of the path. See `hold` in macros.py."""
    yield Entry(noun, "K", Tree("role", (), path.label), -1.5)
    yield Entry(with_less(noun), "A", Tree("no", (ANYTHING,), path.label))
    yield Entry(f"as {indefinite(noun)}", r"H\Q", _bound(path))
    yield Entry(f"as {indefinite(noun)}", "H/Q", _bound(path))
    yield Entry(f"with {noun}", "PP/Q", _bound(path), -2)
    some = Tree("rel", (apply("a", FIRST),), path.label)
    yield Entry(f"whose {noun} is", "PP/CO", some)
    several = book.plural(noun)
    only = Tree("only", (FIRST,), path.label)
    yield Entry(f"whose {several} are", "PP/CO", apply("and", some, only))
    yield Entry(f"whose {several} are all", "PP/CO", apply("and", some, only), 1)
    yield Entry(f"all of whose {several} are", "PP/CO", only)
    yield Entry(f"whose {noun}", "RC/CL", some, -0.5)


def _stranded(text: str, path: Path) -> Iterator[Entry]:
    for pronoun in _PRONOUNS:
        yield Entry(f"{text} {pronoun}", r"H\Q", _bound(path))
        yield Entry(f"{text} {pronoun}", "H/Q", _bound(path))
    if text in ("inside", "on top of", "underneath", "beneath", "above", "below", "behind"):
        yield Entry(text.removesuffix(" of"), r"H\Q", _bound(path), -1)
    if text.endswith(("the left of", "the right of")):
        for owner in ("its", "their", "his", "her"):
            yield Entry(text.replace("the", owner).removesuffix(" of"), r"H\Q", _bound(path))


def _backwards(link: RelationWords, converse: Path) -> Iterator[Entry]:
    """The relation's own words after their subject: "a rabbit is in", "the man does not own"."""
    manner, text, _ = link
    if manner is Manner.VERB:
        forms = [text, third_person(text), f"is {participle(text)}", f"are {participle(text)}"]
        denials = [denied(text), third_person(denied(text))]
        verb, _, preposition = text.rpartition(" ")
        if verb and preposition in PREPOSITIONS:
            yield from _fronted(preposition, [verb, third_person(verb)], converse)
    elif manner is Manner.COMPLEMENT:
        verbs = _POSTURES if first_word(text) in PREPOSITIONS else _POSTURES[:2]
        forms = [f"{verb} {text}" for verb in verbs]
        denials = [f"is not {text}", f"are not {text}"]
        yield from _fronted(text, verbs, converse)
        front, _, preposition = text.rpartition(" ")
        if front and preposition in PREPOSITIONS:
            yield from _fronted(preposition, [f"is {front}", f"are {front}"], converse)
    else:
        return
    yield from (Entry(words, r"GAP\Q", _bound(converse)) for words in forms)
    # "That a man does not own" has two scopes, and "that the man does not own" only one.
    denial = apply("not", _bound(converse))
    yield from (Entry(words, r"GAP\Q", denial, conditions=("definite",)) for words in denials)


def _fronted(preposition: str, verbs: Sequence[str], converse: Path) -> Iterator[Entry]:
    """The hat in which a rabbit sits, and the city where the chef lives."""
    category = f"GAP[{''.join(filter(str.isalpha, preposition))}]"
    yield from (Entry(verb, f"{category}\\Q", _bound(converse)) for verb in verbs)
    yield from each(f"{preposition} which | {preposition} whom", f"RC/{category}", FIRST)
    if "is" in verbs:
        yield from each("there is | there are", f"{category}/Q", _bound(converse))
    if preposition in ("in", "at", "on"):
        yield Entry("where", f"RC/{category}", FIRST, -1 if preposition == "on" else 0)


def _with_no_object(link: RelationWords, path: Path) -> Iterator[Entry]:
    """The married men are married to someone, and the dog that chases chases something."""
    some = Tree("rel", (apply("a", ANYTHING),), path.label)
    first = first_word(link.text)
    if link.manner is Manner.COMPLEMENT and first.endswith("ed") and first != link.text:
        entries = [Entry(first, "A", some), Entry(f"un{first}", "A", apply("not", some))]
    elif link.manner is Manner.VERB and first == link.text:
        passive = Tree("rel", (apply("a", ANYTHING),), path.reversed().label)
        entries = each(f"{first} | {third_person(first)}", "VP", some)
        entries += each(f"{past_participle(first)} | being {past_participle(first)}", "PP", passive)
    else:
        return
    for entry in entries:
        note = f"took {WORDS} to be about {path.relation}, with anything at its other end"
        yield entry._replace(weight=-3, is_guess=True, note=note)


def _passives(link: RelationWords, converse: Path) -> Iterator[Entry]:
    if link.manner is Manner.VERB and first_word(link.text) not in ("can", "have"):
        passive = f"{past_participle(link.text)} by"
        yield from each(f"{passive} | being {passive}", "PP/Q", _bound(converse), -0.5)


def _ends(link: RelationWords, path: Path, taken: set[str]) -> Iterator[Entry]:
    """The leftmost cube is to the right of no cube, or else has none to its left."""
    ends = THESAURUS["ends"].get(link.text, {})
    directions = [(ends.get("away", ()), path)]
    if not any(
        THESAURUS["ends"].get(text, {}).get("away") == ends.get("towards") for text in taken
    ):
        directions.append((ends.get("towards", ()), path.reversed()))
    for adjectives, along in directions:
        body = apply("and", FIRST, Tree("no", (FIRST,), along.label))
        for words in adjectives:
            yield Entry(words, "NOM/NOM", body, note=f"took {WORDS} to be about {path.relation}")
        side = adjectives[0].removesuffix("most") if adjectives else ""
        if side in ("left", "right"):
            note = f'took {WORDS} for "{adjectives[0]}"'
            yield Entry(side, "NOM/N", body, -3, True, note)
            yield Entry(f"on the {side}", r"NOM\N", body, -3, True, note)


def _having(name: str, link: RelationWords, path: Path) -> Iterator[Entry]:
    """The box with two balls contains them, or else they are in it."""
    if link.text in LISTS["being_had"]:
        path = path.reversed()
    elif link.text not in LISTS["having"]:
        for along in (path, path.reversed()):
            note = f"took {WORDS} to be about {name}"
            yield Entry("with", "PP/Q", _bound(along), -5, is_guess=True, note=note)
        return
    denial, back = apply("not", _bound(path)), path.reversed()
    owned = apply("and", FIRST, SECOND)
    entries = [
        *each("with | having", "PP/Q", _bound(path), -1.5),
        *each("has | have | has got | have got", "VP/Q", _bound(path), -1.5),
        *each("without | lacking", "PP/Q", denial),
        *each("lacks | lack", "VP/Q", denial, -1.5),
        Entry("'s", r"(NP/NOM)\Q", apply("the", apply("restrict", SECOND, _bound(back))), -1),
        Entry("of", "PP/Q", _bound(back), -3, is_guess=True),
        Entry("whose", "(RC/CL)/N", Tree("rel", (apply("a", owned),), path.label), -1),
    ]
    for entry in entries:
        is_plain = link.text == "have" and not entry.is_guess
        yield entry._replace(note="" if is_plain else f"took {WORDS} for {name}")
