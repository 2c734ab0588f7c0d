"""Numbers as people and spreadsheets write them: −3, 1,200.5 and 1 200,5."""

import re
import unicodedata
from collections.abc import Collection

from refasp.support.names import NUMERAL

# Each decimal mark, with the marks that may group thousands beside it.
_GROUPING = {".": ", '’", ",": ". '’"}
_PATTERNS = {
    mark: re.compile(
        rf"[-+]?(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{grouping}][0-9]{{3}})+)"
        rf"(?:[{mark}][0-9]+)?(?:[eE][-+]?[0-9]{{1,3}})?"
    )
    for mark, grouping in _GROUPING.items()
}
_UNITS = "%$€£¥"


def shared_unit(values: Collection[str]) -> str:
    """The sign of per cent or of a currency that stands in every value, or else nothing."""
    return next((x for x in _UNITS if values and all(y.count(x) == 1 for y in values)), "")


def without_unit(value: str, unit: str) -> str:
    """The sign must stand before the digits or after them, as in $5, -$5 and 5 %."""
    unit = re.escape(unit)
    return re.sub(rf"^([-+−]?){unit}\s*|\s*{unit}$", r"\1", value)


def is_number(value: str) -> bool:
    return bool(NUMERAL.fullmatch(value)) or any(_numeral(value, mark) for mark in _GROUPING)


def as_numerals(values: Collection[str], decimal_marks: str) -> dict[str, str] | None:
    """The numeral for each value, if all are numbers and there is only one way to read them."""
    if all(map(NUMERAL.fullmatch, values)):
        return {value: value for value in values}
    readings = [{value: _numeral(value, mark) for value in values} for mark in decimal_marks]
    whole = [reading for reading in readings if all(reading.values())]
    return whole[0] if whole and whole[0] == whole[-1] else None


def _numeral(value: str, mark: str) -> str:
    """The empty string if the value is no number with this decimal mark."""
    text = re.sub("^[−–]", "-", unicodedata.normalize("NFKC", value))
    if not _PATTERNS[mark].fullmatch(text):
        return text if mark == "." and NUMERAL.fullmatch(text) else ""
    return re.sub(f"[{_GROUPING[mark]}]", "", text).replace(mark, ".")
