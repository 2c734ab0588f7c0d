"""Text, names and numerals, as both kinds of file spell them."""

import json
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

NUMERAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,4})?")

Amount = Fraction | int


def decoded(data: bytes) -> str:
    """A file is in some encoding of Unicode, or else in Windows-1252."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252")


def normal(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def exact(numeral: str) -> Amount:
    number = Fraction(Decimal(numeral))
    return number.numerator if number.denominator == 1 else number


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
