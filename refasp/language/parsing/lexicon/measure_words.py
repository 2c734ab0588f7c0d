"""The entries for comparing by a measure.

SUP is a noun with its superlative.
"""

from collections.abc import Iterator

from refasp.core.logic.forms import Tree
from refasp.language.parsing.lexicon.amount_words import amount_words, bound, measure_verbs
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
from refasp.language.vocabulary.inflection import comparative, superlative
from refasp.language.vocabulary.measures import ScaleWords
from refasp.language.vocabulary.words import THESAURUS, first_word


class _End:
    """One end of a measure: much of it, or little."""

    def __init__(self, measure: str, is_upward: bool) -> None:
        self.measure = measure
        self.name = "greatest" if is_upward else "least"
        self._comparative = "greater" if is_upward else "less"
        self.sign = ">" if is_upward else "<"
        self.more, self.most = ("more", "most") if is_upward else ("less", "least")
        self.generic = ("great", "high", "large", "big") if is_upward else ("low", "small")

    def ranked(self, noun: Tree) -> Tree:
        return Tree("rank", (noun,), (self.name, self.measure))

    def than(self, words: str, category: str) -> Entry:
        body = Tree(self._comparative, (FIRST,), (self.measure,))
        return Entry(words, f"{category}/NP[list]", body, conditions=("definite",))

    def not_than(self, words: str) -> Entry:
        """Whatever lacks the measure is not less of it than another, and is not as much either."""
        body = apply("not", Tree(self._comparative, (FIRST,), (self.measure,)))
        levels = (Tree("level", (), (self.measure, sign, "0")) for sign in ("<", ">="))
        cause = f'some objects have no {self.measure}, which "{words}" cannot be said to rule out'
        body = doubting(body, apply("and", body, apply("or", *levels)), cause)
        return Entry(words, "PP/NP", body, conditions=("one",))

    def than_the_others(self, words: str) -> Entry:
        """This differs from the superlative only in a tie."""
        alone = Tree("top" if self.name == "greatest" else "bottom", (FIRST,), (1, self.measure))
        cause = f'there is a tie in {self.measure}, so "{words}" cannot be put as a superlative'
        return Entry(words, "PP/NOM", doubting(self.ranked(FIRST), alone, cause))

    def than_some(self, words: str, category: str) -> Iterator[Entry]:
        """To be taller than some boy is to be taller than the shortest."""
        last = Tree("least" if self.name == "greatest" else "greatest", (FIRST,), (self.measure,))
        body = Tree(self._comparative, (apply("the", last),), (self.measure,))
        for determiner in ("a", "an", "some", "one of the", "at least one", "some of the"):
            yield Entry(f"{words} {determiner}", f"{category}/NOM", body, conditions=("many",))

    def second(self) -> Tree:
        rest = apply("and", FIRST, apply("not", self.ranked(FIRST)))
        return Tree(self.name, (rest,), (self.measure,))

    def bound(self) -> Tree:
        return bound(self.measure, self.sign, FIRST)


def superlative_rules() -> Iterator[Entry]:
    yield Entry("SUP", "NOM", FIRST, is_rule=True)
    yield Entry("SUP", "PR", FIRST, -2, is_rule=True)
    yield Entry("NUM", "NOM/SUP", apply("take", FIRST, SECOND), is_rule=True)
    yield from each("with | of | having", "WITH", ANYTHING)
    for relative in ("that", "which", "who"):
        yield from each(f"{relative} has | {relative} have", "WITH", ANYTHING)


def measure_words(measure: str, scale: ScaleWords, slot: str, nouns: list[str]) -> Iterator[Entry]:
    """`nouns` are the measure's names, and `slot` is the category of its values."""
    up, down = _End(measure, True), _End(measure, False)
    ends = ((up, down, scale.more, scale.loosely_more), (down, up, scale.less, scale.loosely_less))
    for end, opposite, adjectives, loose in ends:
        for adjective in adjectives:
            yield from _adjective(adjective, end, opposite, slot)
        for adjective in loose:
            for entry in _adjective(adjective, end, opposite, slot):
                note = f"took {WORDS} to be about {measure}"
                yield entry._replace(weight=entry.weight - 2.5, note=entry.note or note)
        for noun in nouns:
            yield from _noun(noun, end, (*adjectives, *end.generic))
        yield from _verbs(scale, end)
        yield from _participles(scale, end)
    coordinate = THESAURUS["coordinates"].get(first_word(scale.noun), ())
    for end, most in zip((down, up), coordinate, strict=False):
        yield Entry(most, "SUP/NOM", end.ranked(FIRST), note=f"took {WORDS} to be about {measure}")
    yield from amount_words(measure, scale, slot)


def bare_superlatives(measure: str, scale: ScaleWords, bearers: Tree) -> Iterator[Entry]:
    """Where some things have no age, "the youngest" is sought among the kinds that have one."""
    for is_upward, adjectives in ((True, scale.more), (False, scale.less)):
        for most in map(superlative, adjectives):
            note = f"took {WORDS} to be among the kinds of thing that have {measure}"
            body = _End(measure, is_upward).ranked(bearers)
            yield Entry(most, "SUP", body, -1, note=note)
            yield Entry(f"{most} one", "SUP", body, 2, note=note, number="sg")


def _adjective(adjective: str, end: _End, opposite: _End, slot: str) -> Iterator[Entry]:
    graded = (
        (end, comparative(adjective), superlative(adjective)),
        (opposite, f"less {adjective}", f"least {adjective}"),
    )
    for which, more, most in graded:
        yield Entry(most, "SUP/NOM", which.ranked(FIRST))
        yield Entry(most, "SUP", which.ranked(ANYTHING), -3)
        yield Entry(f"second {most}", "NOM/NOM", which.second())
        for relative in ("that is", "which is", "who is", "that are", "which are", "who are"):
            words = f"{relative} the {most} | {relative} {most}"
            yield from each(words, r"SUP\NOM", which.ranked(FIRST), 1)
            note = f'took {WORDS} for "{most}"'
            yield Entry(f"{relative} {more}", r"SUP\NOM", which.ranked(FIRST), -1, note=note)
        for words in (f"{most} of", f"{most} among", f"{most} one of"):
            yield Entry(words, "SUP/NP[list]", which.ranked(being(FIRST)))
        yield Entry(f"{most} of all", "SUP", which.ranked(ANYTHING), -1)
        yield Entry(f"{more} of", "SUP/NP[list]", which.ranked(being(FIRST)), -1)
        yield Entry(more, "SUP/NOM", which.ranked(FIRST), -1, note=f'took {WORDS} for "{most}"')
        yield which.than(f"{more} than", "PP")
        yield from which.than_some(f"{more} than", "PP")
        for others in ("every other", "any other", "the other", "all other", "all the other"):
            yield which.than_the_others(f"{more} than {others}")
        yield Entry(f"{more} than", "PP/AMOUNT", which.bound())
        yield Entry(f"{more} than", f"(PP/UNIT{slot})/AMOUNT", which.bound())
    yield opposite.not_than(f"at least as {adjective} as")
    note = f'took {WORDS} for "{superlative(adjective)}"'
    yield Entry(adjective, "SUP/NOM", end.ranked(FIRST), -1, is_guess=True, note=note)


def _noun(noun: str, end: _End, adjectives: tuple[str, ...]) -> Iterator[Entry]:
    """With the most legs, with a higher price than the knife."""
    is_upward = end.name == "greatest"
    mores = {end.more, "more" if is_upward else "fewer", *map(comparative, adjectives)}
    mosts = {end.most, *(("maximum",) if is_upward else ("fewest", "minimum"))}
    for more in sorted(mores):
        yield end.than(f"{more} {noun} than", "H")
        note = f"took {WORDS} for a superlative"
        yield Entry(f"the {more} {noun}", r"(SUP\NOM)\WITH", end.ranked(SECOND), -1, note=note)
    yield end.than(f"whose {noun} is {comparative(end.generic[0])} than", "PP")
    among = end.ranked(apply("and", THIRD, being(FIRST)))
    for most in sorted(mosts.union(map(superlative, adjectives))):
        yield Entry(f"the {most} {noun}", r"(SUP\NOM)\WITH", end.ranked(SECOND))
        yield Entry(f"the {most} {noun} among", r"((SUP\NOM)\WITH)/NP[list]", among)


def _verbs(scale: ScaleWords, end: _End) -> Iterator[Entry]:
    for verb in measure_verbs(scale):
        yield end.than(f"{verb} {end.more} than", "VP")
        for relative in ("that", "which", "who"):
            words = f"{relative} {verb} {end.most} | {relative} {verb} the {end.most}"
            yield from each(words, r"SUP\NOM", end.ranked(FIRST))


def _participles(scale: ScaleWords, end: _End) -> Iterator[Entry]:
    """The highest paid engineer, and the one who is better paid than Ann."""
    is_upward = end.name == "greatest"
    mosts = ("highest", "best", "top", "most highly") if is_upward else ("lowest", "worst", "least")
    mores = ("higher", "better") if is_upward else ("lower", "worse")
    for word in scale.listed("measure_participles"):
        yield from (Entry(f"{most} {word}", "SUP/NOM", end.ranked(FIRST)) for most in mosts)
        yield from (end.than(f"{more} {word} than", "PP") for more in mores)
        yield end.than(f"{word} {end.more} than", "PP")
