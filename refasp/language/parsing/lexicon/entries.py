"""An entry of the parser's lexicon, and the pieces that its meaning is made of."""

from collections.abc import Iterable
from typing import NamedTuple

from refasp.core.domain.scene import Property
from refasp.core.logic.forms import Tree
from refasp.core.logic.syntax import EQUAL
from refasp.language.parsing.categories import variable
from refasp.language.semantics.meanings import DOUBT
from refasp.language.vocabulary.words import listed

FIRST, SECOND, THIRD = map(variable, range(3))
ANYTHING = Tree("object")
FILLER = "FILLER"
NOUNS = ("K", "N")
# In a note, this stands for the words of the sentence that the entry was used for.
WORDS = "\N{OBJECT REPLACEMENT CHARACTER}"


class Entry(NamedTuple):
    """One meaning of these `words` or, if `is_rule`, a change from the category that they name.

    One that `is_guess` is tried only if the words as they stand give no reading. Its `note` is
    reported with any reading that uses it. `number` is sg or pl for a noun. `conditions` name what
    its arguments must satisfy, and `features` name it to the ranker, the most general first.
    """

    words: str
    category: str
    body: Tree
    weight: float = 0.0
    is_guess: bool = False
    note: str = ""
    number: str = ""
    conditions: tuple[str, ...] = ()
    is_rule: bool = False
    features: tuple[str, ...] = ()


def each(alternatives: str, category: str, body: Tree, weight: float = 0.0) -> list[Entry]:
    """An entry for each of the phrases that | parts."""
    return [Entry(words.strip(), category, body, weight) for words in alternatives.split("|")]


def usual_note(entry: Entry) -> str:
    """What to tell the user who relies on a loose entry."""
    options = entry.body.children if entry.body.op == "or" else (entry.body,)
    if all(option.op == "is" for option in options):
        return f"took {WORDS} for {listed([option.label[1] for option in options], 'or')}"
    if entry.category == "N":
        return f"took {WORDS} for any object"
    return f"took {WORDS} loosely" if entry.body.children else f"passed over {WORDS}"


def apply(op: str, *children: Tree) -> Tree:
    return Tree(op, children)


def holding(property_: Property) -> Tree:
    return Tree("is", (), property_)


def any_of(properties: Iterable[Property]) -> Tree:
    options = tuple(map(holding, properties))
    return Tree("or", options) if options[1:] else options[0]


def being(members: Tree) -> Tree:
    return Tree("rel", (members,), (EQUAL,))


def doubting(said: Tree, other: Tree, cause: str) -> Tree:
    """Words that are put as `said`, but may mean `other`. If that matters, they have no reading."""
    return Tree(DOUBT, (said, other), (cause,))
