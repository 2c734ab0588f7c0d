"""Reading lexicon files. The head of data/grammar.ccg describes their format."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import NamedTuple, TypeAlias

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label, Tree, subforms
from refasp.language import inflection
from refasp.language.parsing.categories import atoms, read_term
from refasp.language.tokens import Phrase, tokens
from refasp.language.words import DATA, listed
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, suggestion

FILLER = "FILLER"
NOUNS = ("K", "N")
CONTENT = ("A", *NOUNS)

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


class Entry(NamedTuple):
    """One meaning of a phrase, or a rule that changes a category.

    `features` name it to the ranker, the most general first. `guess` says what was assumed,
    if it is loose, and `note` if it is not. `number` is sg or pl for a noun. `conditions` name
    what its arguments must satisfy.
    """

    category: str
    body: Tree
    features: tuple[str, ...]
    weight: float = 0.0
    guess: str = ""
    number: str = ""
    conditions: tuple[str, ...] = ()
    is_rule: bool = False
    note: str = ""


# The category that a rule applies to, and the rule.
Rule: TypeAlias = tuple[str, Entry]


class Entries(NamedTuple):
    phrases: dict[Phrase, list[Entry]]
    rules: list[Rule]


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
    entry = Entry(category, body, (" ".join((sense, *conditions)),), weight, conditions=conditions)
    if sources:
        guess = "supplied a missing conjunction" if is_loose else ""
        names = (f"{left} => {entry.features[0]}",)
        grammar.rules.append((left, entry._replace(features=names, guess=guess, is_rule=True)))
        return category
    for words in _alternatives(left):
        own = entry._replace(
            features=(*entry.features, f"{words} := {entry.features[0]}"),
            guess=guessed(words, entry) if is_loose else "",
            note=guessed(words, entry) if "noted" in match["marks"] else "",
        )
        for phrase, inflected in inflections(words, own):
            grammar.phrases.setdefault(phrase, []).append(inflected)
    return category


def _check_used(results: Iterable[tuple[str, Place]], *grammars: Entries) -> None:
    """An entry whose result nothing takes, such as ADJ for A, would be lost in silence."""
    rules = [rule for each in grammars for rule in each.rules]
    categories = {
        e.category for each in grammars for senses in each.phrases.values() for e in senses
    }
    categories |= {entry.category for _, entry in rules}
    wanted = {atom for each in categories for atom in atoms(each)[:-1]}
    wanted |= {FILLER, "NP[of]", "NP[no]", *(source for source, _ in rules)}
    for category, place in results:
        if (result := atoms(category)[-1]) not in wanted:
            remedy = suggestion(result, wanted, "use A for an adjective, or K for a noun")
            raise InputError(f"no word or rule takes the category {result}", remedy, place)


def in_order(rules: Sequence[Rule]) -> list[Rule]:
    """The rules that make a category come before those that use it."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for source, rule in rules:
        sorter.add(rule.category, source)
    try:
        order = {category: index for index, category in enumerate(sorter.static_order())}
    except CycleError as error:
        cause = f"the rules go round in a circle, {' => '.join(error.args[1])}"
        raise InputError(cause, "leave one out") from None
    return sorted(rules, key=lambda pair: order[pair[0]])


def _alternatives(text: str) -> Iterator[str]:
    for alternative in text.split("|"):
        pieces: Sequence[str] = _OPTIONAL.split(alternative)
        if not tokens(" ".join(pieces[::2])) or len(pieces) // 2 > _MOST_OPTIONAL:
            remedy = f"give each a word that is needed, and up to {_MOST_OPTIONAL} that are not"
            raise InputError(f"{alternative.strip()!r} cannot be a phrase", remedy)
        choices = [(piece, "") if index % 2 else (piece,) for index, piece in enumerate(pieces)]
        yield from (" ".join(tokens(" ".join(chosen))) for chosen in product(*choices))


def guessed(words: str, entry: Entry) -> str:
    """What to tell the user who relies on a loose entry."""
    if entry.body.op == "is":
        return f'took "{words}" for {entry.body.label[1]}'
    if entry.body.op == "or" and all(child.op == "is" for child in entry.body.children):
        return f'took "{words}" for {listed([c.label[1] for c in entry.body.children], "or")}'
    if entry.category == "N":
        return f'took "{words}" for any object'
    return f'took "{words}" loosely' if entry.body.children else f'passed over "{words}"'


def inflections(
    words: str,
    entry: Entry,
    exact: Collection[str] = (),
    plural: Callable[[str], str] = inflection.plural,
) -> Iterator[tuple[Phrase, Entry]]:
    """A phrase with its entry, and its plurals too if it is a noun."""
    several = plural(words) if entry.category in NOUNS and not entry.number else words
    if several == words:
        yield tokens(words, exact), entry
        return
    yield tokens(words, exact), entry._replace(number="sg")
    others = [inflection.plural(words, classical=True)] if words.endswith(_LATIN) else []
    for each in dict.fromkeys([several, *others]):
        yield tokens(each, exact), entry._replace(number="pl")
