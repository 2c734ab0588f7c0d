"""Names that count as different, though their author probably meant one."""

import re
import unicodedata
from collections import Counter
from decimal import Decimal

from refasp.support.names import shown, visible

_NUMERAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?")
_SYNONYMS = {"true": "yes", "false": "no"}
# A large table could otherwise fill the screen.
_MOST_FOR_AN_ATTRIBUTE = 3


class Lookalikes:
    def __init__(self) -> None:
        self._attributes: dict[object, str] = {}
        self._values: dict[str, dict[object, str]] = {}
        self._reported: Counter[str] = Counter()

    def doubts(self, attribute: str, value: str) -> list[str]:
        """What to say of a property that is new."""
        doubts = []
        if attribute not in self._values:
            self._values[attribute] = {}
            first = self._attributes.setdefault(_look(attribute), attribute)
            if first != attribute:
                doubts.append(
                    f"{shown(attribute)} and {shown(first)} count as different attributes"
                )
        first = self._values[attribute].setdefault(_look(value), value)
        if first != value and self._reported[attribute] < _MOST_FOR_AN_ATTRIBUTE:
            self._reported[attribute] += 1
            pair = f"{shown(value)} and {shown(first)}"
            doubts.append(f"{pair} count as different values of {shown(attribute)}")
        return doubts


def _look(name: str) -> object:
    """What names share if they differ by case, width, spacing, a period or a numeral's spelling."""
    text = " ".join(visible(unicodedata.normalize("NFKC", name)).split())
    if _NUMERAL.fullmatch(text):
        return Decimal(text)
    word = text.strip(" .").casefold()
    if len(word) > 1:
        return _SYNONYMS.get(word, word)
    return text or name  # a and A are often two grades or codes
