"""Names that count as different, though their author probably meant one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from refasp.support.names import visible

NUMERAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_SYNONYMS = {"true": "yes", "false": "no"}


def lookalikes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name that looks like an earlier one, with that one."""
    firsts: dict[object, str] = {}
    for name in names:
        first = firsts.setdefault(_look(name), name)
        if first != name:
            yield name, first


def _look(name: str) -> object:
    """What names share if they differ by case, width, spacing, a period or a numeral's spelling."""
    if NUMERAL.fullmatch(name):
        return _magnitude(name)
    text = " ".join(visible(unicodedata.normalize("NFKC", name)).split())
    if NUMERAL.fullmatch(text):
        return _magnitude(text)
    word = text.strip(" .").casefold()
    if len(word) > 1:
        return _SYNONYMS.get(word, word)
    return text or name  # a and A are often two grades or codes


def _magnitude(numeral: str) -> object:
    """A float is quicker, and tells apart any two numerals of up to 15 digits."""
    if len(numeral) <= 15:
        return float(numeral)
    from decimal import Decimal

    return Decimal(numeral)
