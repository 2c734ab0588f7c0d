"""Names and numerals, as both kinds of file spell them."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

NUMERAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,4})?")


def normal(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def exact(numeral: str) -> Fraction | int:
    number = Fraction(Decimal(numeral))
    return number.numerator if number.denominator == 1 else number
