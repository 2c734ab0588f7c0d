"""Names that count as different, though their author probably meant one."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from refasp.core.domain.scene import Property
from refasp.support.names import NUMERAL, shown, visible

_SYNONYMS = {"true": "yes", "false": "no"}


def lookalikes(properties: Iterable[Property]) -> Iterator[tuple[Property, str]]:
    """Each property whose attribute or value looks like an earlier one, and a sentence on it."""
    values: dict[str, list[str]] = defaultdict(list)
    for attribute, value in properties:
        values[attribute].append(value)
    for attribute, first in alike(filter(_is_word, values)):
        message = f"{shown(attribute)} and {shown(first)} count as different attributes"
        yield (attribute, values[attribute][0]), message
    for attribute in values:
        for value, first in alike(filter(_is_word, values[attribute])):
            pair = f"{shown(value)} and {shown(first)}"
            yield (attribute, value), f"{pair} count as different values of {shown(attribute)}"


def alike(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name that looks like an earlier one, with that one."""
    firsts: dict[object, str] = {}
    for name in names:
        first = firsts.setdefault(_look(name), name)
        if first != name:
            yield name, first


def _is_word(name: str) -> bool:
    """A single letter is not: a and A are often two grades or codes."""
    return len(name) > 1 or not name.isalpha()


def _look(name: str) -> object:
    """What names share if they differ by case, width, spacing, a period or a numeral's spelling."""
    if NUMERAL.fullmatch(name):
        return Decimal(name)
    text = " ".join(visible(unicodedata.normalize("NFKC", name)).split())
    if NUMERAL.fullmatch(text):
        return Decimal(text)
    word = text.strip(" .").casefold()
    return _SYNONYMS.get(word, word) or text or name


def usual_spellings(numerals: Iterable[str]) -> dict[str, str]:
    """For each numeral, the shortest of those that are equal to it: 4 for 4.0, if both occur."""
    shortest: dict[Decimal, str] = {}
    in_order = sorted(numerals, key=lambda numeral: (len(numeral), numeral))
    return {numeral: shortest.setdefault(Decimal(numeral), numeral) for numeral in in_order}
