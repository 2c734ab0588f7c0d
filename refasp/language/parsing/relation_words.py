"""The entries for a domain's relations and their converses."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from refasp.domain.scene import Domain, Property
from refasp.language import english, links
from refasp.language.inflection import denied, participle, past, plural, third_person, verb_of
from refasp.language.links import Link, Manner
from refasp.language.meanings import Path
from refasp.language.parsing.own import FIRST, Own, apply, each
from refasp.language.phrasebook import Phrasebook
from refasp.language.words import (
    LISTS,
    PREPOSITIONS,
    first_word,
    indefinite,
    spelt,
    without_article,
)
from refasp.logic.forms import Tree

_PRONOUNS = ("it", "them", "him", "her")
_POSTURES = ("is", "are", "sits", "sit", "stands", "stand", "lies", "lie", "is sitting")


def relation_words(domain: Domain, book: Phrasebook, has_converse: bool) -> Iterator[Own]:
    entries = list(_all_relations(list(domain.relations), book, has_converse))
    yield from entries
    for property_ in domain.properties:
        for role, noun in LISTS["kin_by_gender"].get(property_[1].lower(), {}).items():
            yield from _gendered(entries, role, noun, property_)


def _gendered(entries: list[Own], role: str, noun: str, gender: Property) -> Iterator[Own]:
    """A mother is a parent who is female."""
    swaps = {role: noun, plural(role): plural(noun)}
    for entry in entries:
        words = " ".join(swaps.get(word, word) for word in entry.words.split())
        is_noun = entry.category in ("K", "N/Q", "PP/Q") and not words.startswith("with ")
        if is_noun and words != entry.words:
            body = apply("and", Tree("is", (), gender), entry.body)
            note = f'took "{noun}" for a {role} who is {gender[1]}'
            yield entry._replace(words=words, body=body, weight=entry.weight - 1, note=note)


def _all_relations(names: list[str], book: Phrasebook, has_converse: bool) -> Iterator[Own]:
    taken = {book.link(Path(name)).text for name in names}
    for name in names:
        path = Path(name)
        link = book.link(path)
        yield from _noted(_directed(link, path, book), link.guess, 0)
        yield from _converse(name, link, book, has_converse)
        yield from _noted(_backwards(link, path.reversed()), link.guess, 0)
        variants = [(path, *each) for each in _variants(name, link, book)]
        variants += [(path.reversed(), *each) for each in _opposites(name, link)]
        for along, other, note, weight in variants:
            if other.text not in taken:
                yield from _noted(_both_ways(other, along, taken, book), note, weight)
        yield from _having(name, link, path)


def _converse(name: str, link: Link, book: Phrasebook, has_converse: bool) -> Iterator[Own]:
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


def _both_ways(link: Link, path: Path, taken: set[str], book: Phrasebook) -> Iterator[Own]:
    yield from _directed(link, path, book)
    yield from _backwards(link, path.reversed())
    if (converse := links.converse(link)).text not in taken:
        yield from _directed(converse, path.reversed(), book)


def _opposites(name: str, link: Link) -> Iterator[tuple[Link, str, float]]:
    """Words that may be meant for the converse: what contains a ball has it inside."""
    for pair in LISTS["opposites"]:
        for one, other in (pair, pair[::-1]):
            if link.text == one or link.text in _same_places(one):
                for words in _same_places(other) or [other]:
                    yield links.guessed(words), f'took "{words}" for the converse of {name}', -2
    if link.text.endswith(" by") and (verb := verb_of(link.text.removesuffix(" by"))):
        yield from _agents(name, verb)


def _agents(name: str, verb: str) -> Iterator[tuple[Link, str, float]]:
    """Whoever owns a thing is its owner."""
    stem = participle(verb).removesuffix("ing")
    for noun in (f"{stem}er", f"{stem}or") if " " not in verb else ():
        yield (
            Link(Manner.COMPLEMENT, f"{indefinite(noun)} of"),
            f'took "{noun}" to be about {name}',
            -2,
        )


def _noted(entries: Iterator[Own], note: str, weight: float) -> Iterator[Own]:
    return (entry._replace(note=note, weight=entry.weight + weight) for entry in entries)


def _variants(name: str, link: Link, book: Phrasebook) -> Iterator[tuple[Link, str, float]]:
    """Other words for a relation, each with what to tell the user, and a weight."""
    for synonym in book.glossary.all(name, "synonym"):
        guess = links.guessed(synonym)
        is_bare = guess.manner is Manner.ROLE and link.manner is Manner.VERB
        yield Link(Manner.VERB, synonym) if is_bare else guess, "", -0.5
    if link.manner is Manner.VERB:
        yield from _agents(name, link.text)
    for words in _same_places(link.text):
        yield Link(Manner.COMPLEMENT, words), "", -1
    for words in LISTS["paraphrases"].get(link.text, ()):
        yield link._replace(text=words), f'took "{words}" for {name}', -2
    if first_word(link.text).endswith("ing") and (verb := verb_of(link.text)):
        yield Link(Manner.VERB, verb), "", -1
    if link.manner is not Manner.ROLE and spelt(name) not in (link.text, third_person(link.text)):
        yield Link(Manner.COMPLEMENT, spelt(name)), "", -2


def _same_places(text: str) -> list[str]:
    sides = [[f"{form.format(side)} of" for form in LISTS["sides"]] for side in ("left", "right")]
    return next((group for group in (*LISTS["same_places"], *sides) if text in group), [])


def _bound(path: Path, quantifier: Tree = FIRST) -> Tree:
    return Tree("bind", (quantifier,), path.label)


def _directed(link: Link, path: Path, book: Phrasebook) -> Iterator[Own]:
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


def _verb(verb: str, path: Path) -> Iterator[Own]:
    for words in dict.fromkeys((verb, third_person(verb))):
        yield Own(words, "VP/Q", _bound(path))
        yield Own(f"only {words}", "VP/NOM", Tree("only", (FIRST,), path.label))
    if first_word(verb) == "can":
        yield Own(denied(verb), "VP/Q", apply("not", _bound(path)))
    else:
        yield Own(past(verb), "VP/Q", _bound(path), -2)
        yield Own(participle(verb), "PP/Q", _bound(path))


def _complement(text: str, path: Path) -> Iterator[Own]:
    yield Own(text, "PP/Q", _bound(path))
    if first_word(text) not in ("a", "an"):
        yield Own(f"only {text}", "PP/NOM", Tree("only", (FIRST,), path.label))
        return
    one, several = without_article(text), english.plural_link(text)
    yield from each(f"the {one} | {several} | the {several}", "PP/Q", _bound(path))
    yield Own(one, "N/Q", _bound(path), -0.5, number="sg")
    yield Own(several, "N/Q", _bound(path), -0.5, number="pl")
    if one.endswith(" of"):
        noun = one.removesuffix(" of")
        yield Own(f"'s {noun}", r"NP\Q", apply("the", _bound(path)), number="sg")
        yield Own(
            f"'s {several.removesuffix(' of')}", r"NP\Q", apply("the", _bound(path)), number="pl"
        )
        own = (f"{whose} own {noun}" for whose in ("its", "his", "her", "their"))
        yield from each("|".join(own), "PR", Tree("self", (), path.label[:1]))


def _role(noun: str, path: Path, book: Phrasebook) -> Iterator[Own]:
    """The noun is for whatever lies at the end of the path. See `hold` in macros.py."""
    yield Own(noun, "K", Tree("role", (), path.label), -1.5)
    yield Own(f"as {indefinite(noun)}", r"H\Q", _bound(path))
    yield Own(f"as {indefinite(noun)}", "H/Q", _bound(path))
    yield Own(f"with {noun}", "PP/Q", _bound(path), -2)
    some = Tree("rel", (apply("a", FIRST),), path.label)
    yield Own(f"whose {noun} is", "PP/CO", some)
    several = book.plural(noun)
    only = Tree("only", (FIRST,), path.label)
    yield Own(f"whose {several} are", "PP/CO", apply("and", some, only))
    yield Own(f"whose {several} are all", "PP/CO", apply("and", some, only), 1)
    yield Own(f"all of whose {several} are", "PP/CO", only)
    yield Own(f"whose {noun}", "RC/CL", some, -0.5)


def _stranded(text: str, path: Path) -> Iterator[Own]:
    for pronoun in _PRONOUNS:
        yield Own(f"{text} {pronoun}", r"H\Q", _bound(path))
        yield Own(f"{text} {pronoun}", "H/Q", _bound(path))
    if text in ("inside", "on top of", "underneath"):
        yield Own(text.removesuffix(" of"), r"H\Q", _bound(path), -1)


def _backwards(link: Link, converse: Path) -> Iterator[Own]:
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
    else:
        return
    yield from (Own(words, r"GAP\Q", _bound(converse)) for words in forms)
    # "That a man does not own" has two scopes, and "that the man does not own" only one.
    denial = apply("not", _bound(converse))
    yield from (Own(words, r"GAP\Q", denial, conditions=("definite",)) for words in denials)


def _fronted(preposition: str, verbs: Sequence[str], converse: Path) -> Iterator[Own]:
    """The hat in which a rabbit sits, and the city where the chef lives."""
    category = f"GAP[{''.join(filter(str.isalpha, preposition))}]"
    yield from (Own(verb, f"{category}\\Q", _bound(converse)) for verb in verbs)
    yield from each(f"{preposition} which | {preposition} whom", f"RC/{category}", FIRST)
    if preposition in ("in", "at"):
        yield Own("where", f"RC/{category}", FIRST)


def _having(name: str, link: Link, path: Path) -> Iterator[Own]:
    """The box with two balls contains them, or else they are in it."""
    if link.text in LISTS["being_had"]:
        path = path.reversed()
    elif link.text not in LISTS["having"]:
        return
    denial = apply("not", _bound(path))
    entries = [
        *each("with | having", "PP/Q", _bound(path), -1.5),
        *each("has | have | has got | have got", "VP/Q", _bound(path), -1.5),
        *each("without | lacking", "PP/Q", denial),
        *each("lacks | lack", "VP/Q", denial, -1.5),
    ]
    for entry in entries:
        yield entry._replace(note="" if link.text == "have" else f'took "{entry.words}" for {name}')
