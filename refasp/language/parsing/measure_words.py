"""The entries for comparing by a measure.

SUP is a noun with its superlative, and AMOUNT any numeral. A bound such as "over 20" has the
category of the attribute's own values, and so may stand wherever they do.
"""

from collections.abc import Iterator

from refasp.language.inflection import comparative, superlative, third_person
from refasp.language.measures import Scale
from refasp.language.parsing.own import ANYTHING, FIRST, SECOND, THIRD, Own, apply, being, each
from refasp.language.words import LISTS
from refasp.logic.forms import Tree

_BOUNDS = {
    ">": "more than | over | above | greater than | higher than",
    ">=": "at least | no less than | no fewer than",
    "<": "less than | fewer than | under | below | lower than",
    "<=": "at most | no more than | up to",
}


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

    def than(self, words: str, category: str) -> Own:
        body = Tree(self._comparative, (FIRST,), (self.measure,))
        return Own(words, f"{category}/NP[list]", body, conditions=("definite",))

    def bound(self) -> Tree:
        return _bound(self.measure, self.sign, FIRST)


def superlative_rules() -> Iterator[Own]:
    yield Own("SUP", "NOM", FIRST, is_rule=True)
    yield Own("SUP", "PR", FIRST, -2, is_rule=True)
    yield Own("NUM", "NOM/SUP", apply("take", FIRST, SECOND), is_rule=True)
    yield from each("with | of | having", "WITH", ANYTHING)
    for relative in ("that", "which", "who"):
        yield from each(f"{relative} has | {relative} have", "WITH", ANYTHING)


def measure_words(measure: str, scale: Scale, slot: str, nouns: list[str]) -> Iterator[Own]:
    """`nouns` are the measure's names, and `slot` is the category of its values."""
    up, down = _End(measure, True), _End(measure, False)
    ends = ((up, down, scale.more, scale.loosely_more), (down, up, scale.less, scale.loosely_less))
    for end, opposite, adjectives, loose in ends:
        for adjective in adjectives:
            yield from _adjective(adjective, end, opposite, slot)
        for adjective in loose:
            for entry in _adjective(adjective, end, opposite, slot):
                note = f'took "{entry.words}" to be about {measure}'
                yield entry._replace(weight=entry.weight - 1, note=entry.note or note)
        for noun in nouns:
            yield from _noun(noun, end, (*adjectives, *end.generic))
        yield from _verbs(scale, end)
    yield from _amounts(measure, scale, slot)


def _adjective(adjective: str, end: _End, opposite: _End, slot: str) -> Iterator[Own]:
    graded = (
        (end, comparative(adjective), superlative(adjective)),
        (opposite, f"less {adjective}", f"least {adjective}"),
    )
    for which, more, most in graded:
        yield Own(most, "SUP/NOM", which.ranked(FIRST))
        yield Own(most, "SUP", which.ranked(ANYTHING), -3)
        for words in (f"{most} of", f"{most} among", f"{most} one of"):
            yield Own(words, "SUP/NP[list]", which.ranked(being(FIRST)))
        yield Own(f"{most} of all", "SUP", which.ranked(ANYTHING), -1)
        yield Own(f"{more} of", "SUP/NP[list]", which.ranked(being(FIRST)), -1)
        yield Own(more, "SUP/NOM", which.ranked(FIRST), -1, note=f'took "{more}" for "{most}"')
        yield which.than(f"{more} than", "PP")
        note = f'took "{more} than" the others for "{most}", which a tie satisfies too'
        for others in ("every other", "any other", "the other", "all other", "all the other"):
            yield Own(f"{more} than {others}", "PP/NOM", which.ranked(FIRST), note=note)
        yield Own(f"{more} than", "PP/AMOUNT", which.bound())
        yield Own(f"{more} than", f"(PP/UNIT{slot})/AMOUNT", which.bound())
    note = f'took "{adjective}" for "{superlative(adjective)}"'
    yield Own(adjective, "SUP/NOM", end.ranked(FIRST), -1, is_guess=True, note=note)


def _noun(noun: str, end: _End, adjectives: tuple[str, ...]) -> Iterator[Own]:
    """With the most legs, with a higher price than the knife."""
    is_upward = end.name == "greatest"
    mores = {end.more, "more" if is_upward else "fewer", *map(comparative, adjectives)}
    mosts = {end.most, *(("maximum",) if is_upward else ("fewest", "minimum"))}
    for more in sorted(mores):
        yield end.than(f"{more} {noun} than", "H")
    yield end.than(f"whose {noun} is {comparative(end.generic[0])} than", "PP")
    among = end.ranked(apply("and", THIRD, being(FIRST)))
    for most in sorted(mosts.union(map(superlative, adjectives))):
        yield Own(f"the {most} {noun}", r"(SUP\NOM)\WITH", end.ranked(SECOND))
        yield Own(f"the {most} {noun} among", r"((SUP\NOM)\WITH)/NP[list]", among)


def _verbs(scale: Scale, end: _End) -> Iterator[Own]:
    for verb in _measure_verbs(scale):
        yield end.than(f"{verb} {end.more} than", "VP")
        for relative in ("that", "which", "who"):
            words = f"{relative} {verb} {end.most} | {relative} {verb} the {end.most}"
            yield from each(words, r"SUP\NOM", end.ranked(FIRST))


def _measure_verbs(scale: Scale) -> list[str]:
    verbs = filter(None, map(LISTS["measure_verbs"].get, scale.noun.split()))
    return [form for verb in verbs for form in (verb, third_person(verb))]


def _bound(measure: str, sign: str, amount: Tree) -> Tree:
    return Tree("bound", (amount,), (measure, sign))


def _amounts(measure: str, scale: Scale, slot: str) -> Iterator[Own]:
    is_age = scale.noun == "age"
    for sign, words in _BOUNDS.items():
        yield from each(words, f"{slot}/AMOUNT", _bound(measure, sign, FIRST))
        if is_age:
            yield from each(words, "PP/AMOUNT", _bound(measure, sign, FIRST), -1.5)
    yield from each("or more | or over", rf"{slot}\AMOUNT", _bound(measure, ">=", FIRST))
    yield from each(
        "or less | or fewer | or under", rf"{slot}\AMOUNT", _bound(measure, "<=", FIRST)
    )
    between = apply("and", _bound(measure, ">=", FIRST), _bound(measure, "<=", THIRD))
    yield Own("between", f"(({slot}/AMOUNT)/AND)/AMOUNT", between)
    yield Own("exactly", f"{slot}/{slot}", FIRST)
    for unit in [scale.unit] if scale.unit else ["years", "year"] if is_age else []:
        yield Own(unit, rf"{slot}\{slot}", FIRST)
        yield Own(unit, f"UNIT{slot}", ANYTHING)
    for adjective in scale.more[:2]:
        yield Own(adjective, rf"A\{slot}", FIRST)
        yield Own(adjective, rf"PP\{slot}", FIRST, -1)
    if is_age:
        yield Own(slot, "PR", FIRST, -3, is_rule=True)
    yield from (Own(verb, f"VP/{slot}", FIRST) for verb in _measure_verbs(scale))
    if scale.is_count:
        yield Own(scale.noun, "H", Tree("level", (), (measure, ">", "0")), -1)
