"""Reading lexicon files. The head of data/grammar.ccg describes their format."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import NamedTuple

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label, subforms
from refasp.core.logic.syntax import EQUAL
from refasp.language.parsing.categories import atoms, read_term
from refasp.language.parsing.lexicon.entries import FILLER, NOUNS, Entry, usual_note
from refasp.language.vocabulary import inflection
from refasp.language.vocabulary.tokens import Phrase, tokens
from refasp.language.vocabulary.words import DATA
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, suggestion

_GENERAL = tuple(str(DATA / name) for name in ("grammar.ccg", "words.ccg"))
_PHOTOGRAPHS = str(DATA / "genx.ccg")
# Values that nobody else is likely to use, and one of which each scene of GenX has.
_GENX_MARKS = {("shape", "rect"), ("shape", "spheroid"), ("shape", "semi"), ("type", "lego")}

_ARROW = re.compile(":=|=>")
_DEFINITION = re.compile(
    r"(?P<category>[^\s:@]+) ?(?::(?P<meaning>.+?))?"
    r"(?: ?@ ?(?P<weight>[-+]?\d{1,2}(?:\.\d+)?))?"
    r"(?P<marks>(?: (?:loose|noted|alike|disjoint|nearest|quality))*)"
)
_OPTIONAL = re.compile(r"\(([^\s()][^()]*)\)")
_MOST_OPTIONAL = 8
_LONGEST_LINE = 2000
# Nouns that may have a second plural: cacti, vertices, formulae, media, persons.
_LATIN = ("us", "ex", "ix", "la", "um", "person")


class Entries(NamedTuple):
    """What some lexicon files hold."""

    phrases: dict[Phrase, list[Entry]]
    rules: list[Entry]


@cache
def shipped(for_photographs: bool = False) -> Entries:
    if not for_photographs:
        return _read(_GENERAL)
    general, special = shipped(), _photographs()
    longer = {key: general.phrases.get(key, []) + each for key, each in special.phrases.items()}
    return Entries(general.phrases | longer, general.rules + special.rules)


@cache
def _photographs() -> Entries:
    return _read([_PHOTOGRAPHS])


def read(paths: Sequence[str]) -> Entries:
    """The user's lexicon files."""
    return _read(paths, shipped()) if paths else Entries({}, [])


def fits_photographs(domain: Domain) -> bool:
    """Whether this is a scene of GenX, where people name what they see and not its attributes."""
    is_marked = not _GENX_MARKS.isdisjoint(domain.properties)
    return is_marked and genx_properties().issuperset(domain.properties)


@cache
def genx_properties() -> set[Label]:
    bodies = {entry.body for senses in _photographs().phrases.values() for entry in senses}
    return {node.label for body in bodies for node in subforms(body) if node.op == "is"}


def _read(paths: Sequence[str], base: Entries | None = None) -> Entries:
    grammar, results = Entries({}, []), []
    for text, place in (line for path in paths for line in _lines(path)):
        try:
            results.append((_add(text, grammar), place))
            if base and grammar.rules:
                in_order([*base.rules, *grammar.rules])
        except RefaspError as error:
            error.place = place
            raise
    if base:
        _check_used(results, base, grammar)
    return grammar


def _lines(path: str) -> Iterator[tuple[str, Place]]:
    for number, line in enumerate(files.read_text(path).split("\n"), 1):
        if text := " ".join(re.sub(r"(^|\s)#.*", "", line).split()):
            yield text, Place(files.display_name(path), number)


def _add(line: str, grammar: Entries) -> str:
    """Add a line's entries, and give their category."""
    arrow = _ARROW.search(line) if len(line) <= _LONGEST_LINE else None
    match = arrow and _DEFINITION.fullmatch(line[arrow.end() :].strip())
    if not (arrow and match) or (match["category"] == FILLER) == bool(match["meaning"]):
        raise InputError("this is not a lexicon entry", "write one such as: crimson := A : red")
    left, category = line[: arrow.start()].strip(), match["category"]
    meaning, is_loose = (match["meaning"] or "object").strip(), "loose" in match["marks"]
    sources = atoms(left) if arrow[0] == "=>" else []
    if sources[1:]:
        raise InputError("a rule cannot start from a category with a slash", "add words instead")
    body = read_term(meaning, (*sources, *atoms(category)))
    sense, weight = f"{category} : {meaning}", float(match["weight"] or 0)
    conditions = tuple(mark for mark in match["marks"].split() if mark not in ("loose", "noted"))
    name = " ".join((sense, *conditions))
    if any(each.op == "rel" and each.label != (EQUAL,) for each in subforms(body)):
        conditions += ("existential",)
    entry = Entry(left, category, body, weight, is_loose, conditions=conditions)
    if sources:
        note = "supplied a missing conjunction" if is_loose else ""
        grammar.rules.append(
            entry._replace(note=note, is_rule=True, features=(f"{left} => {name}",))
        )
        return category
    note = usual_note(entry) if is_loose or "noted" in match["marks"] else ""
    for words in _alternatives(left):
        named = entry._replace(words=words, note=note, features=(name, f"{words} := {name}"))
        for phrase, inflected in inflections(named):
            grammar.phrases.setdefault(phrase, []).append(inflected)
    return category


def _check_used(results: Iterable[tuple[str, Place]], *grammars: Entries) -> None:
    """An entry whose result nothing takes, such as ADJ for A, would be lost in silence."""
    rules = [rule for each in grammars for rule in each.rules]
    categories = {
        e.category for each in grammars for senses in each.phrases.values() for e in senses
    }
    categories |= {entry.category for entry in rules}
    wanted = {atom for each in categories for atom in atoms(each)[:-1]}
    wanted |= {FILLER, "NP[of]", "NP[no]", *(each.words for each in rules)}
    for category, place in results:
        if (result := atoms(category)[-1]) not in wanted:
            remedy = suggestion(result, wanted, "use A for an adjective, or K for a noun")
            raise InputError(f"no word or rule takes the category {result}", remedy, place)


def in_order(rules: Sequence[Entry]) -> list[Entry]:
    """The rules that make a category come before those that use it."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for rule in rules:
        sorter.add(rule.category, rule.words)
    try:
        order = {category: index for index, category in enumerate(sorter.static_order())}
    except CycleError as error:
        cause = f"the rules go round in a circle, {' => '.join(error.args[1])}"
        raise InputError(cause, "leave one out") from None
    return sorted(rules, key=lambda rule: order[rule.words])


def _alternatives(text: str) -> Iterator[str]:
    for alternative in text.split("|"):
        pieces: Sequence[str] = _OPTIONAL.split(alternative)
        if not tokens(" ".join(pieces[::2])) or len(pieces) // 2 > _MOST_OPTIONAL:
            remedy = f"give each a word that is needed, and up to {_MOST_OPTIONAL} that are not"
            raise InputError(f"{alternative.strip()!r} cannot be a phrase", remedy)
        choices = [(piece, "") if index % 2 else (piece,) for index, piece in enumerate(pieces)]
        yield from (" ".join(tokens(" ".join(chosen))) for chosen in product(*choices))


def inflections(
    entry: Entry,
    exact: Collection[str] = (),
    plural: Callable[[str], str] = inflection.plural,
) -> Iterator[tuple[Phrase, Entry]]:
    """A phrase with its entry, and its plurals too if it is a noun."""
    words = entry.words
    several = plural(words) if entry.category in NOUNS and not entry.number else words
    if several == words:
        yield tokens(words, exact), entry
        return
    yield tokens(words, exact), entry._replace(number="sg")
    others = [inflection.plural(words, classical=True)] if words.endswith(_LATIN) else []
    for each in dict.fromkeys([several, *others]):
        yield tokens(each, exact), entry._replace(number="pl")
