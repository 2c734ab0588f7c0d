"""What a table may not mean as it is read. Nothing here changes the domain."""

import re
from collections.abc import Mapping

from refasp.core.domain.scene import Domain
from refasp.core.domain.tables.columns import SEPARATOR, SEVERAL
from refasp.support.errors import Place, warn
from refasp.support.names import NUMERAL, shown
from refasp.support.progress import note

_MISSING = frozenset({"?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"})
_OTHER_SEPARATORS = re.compile(r"\s*[,;/]\s*")
_ONLY_NUMERALS = re.compile(r"[0-9.]*")
_DIGIT_GROUPS = re.compile(r"[-+−]?\d+(?:[.,\s']\d+)*")
_NUMERALS_TO_AN_EXCEPTION = 5
_MOST_CLASHES = 3


def warn_of_values(attribute: str, lines: Mapping[str, int], file: str) -> None:
    """`lines` has each value of a column, and the line on which it first stands."""
    if _ONLY_NUMERALS.fullmatch("".join(lines)):
        return
    if value := next((value for value in lines if _is_list(value, lines)), None):
        remedy = f"for several, head the column {attribute}{SEVERAL} and write a{SEPARATOR}b"
        message = f"{shown(value)} was read as one value of {shown(attribute)}; {remedy}"
        warn(message, Place(file, lines[value]))
    elif value := _failed_numeral(lines):
        remedy = "to compare by it, write each cell as 1234.5 is written, or leave it empty"
        message = f"{shown(value)} was read as a name, so {shown(attribute)} is no measure"
        warn(f"{message}; {remedy}", Place(file, lines[value]))


def _failed_numeral(values: Mapping[str, int]) -> str | None:
    """A value that keeps a column from being numerals: one such as 1,5, or a rare exception."""
    others = [x for x in values if not NUMERAL.fullmatch(x) and x not in _MISSING]
    are_rare = len(others) * _NUMERALS_TO_AN_EXCEPTION < len(values)
    return others[0] if others and (are_rare or all(map(_DIGIT_GROUPS.fullmatch, others))) else None


def _is_list(value: str, values: Mapping[str, int]) -> bool:
    """Other marks than ours have other uses, so they count only between values of the column."""
    if SEPARATOR in value:
        return sum(1 for part in value.split(SEPARATOR) if part.strip()) > 1
    parts = _OTHER_SEPARATORS.split(value)
    return len(parts) > 1 and all(part in values and not part.isdecimal() for part in parts)


def warn_of_missing(columns: Mapping[str, Mapping[str, int]], file: str) -> None:
    marks = [
        (lines[mark], mark, attribute)
        for attribute, lines in columns.items()
        for mark in _MISSING.intersection(lines)
    ]
    if marks:
        line, mark, attribute = min(marks)
        remedy = f"if it means that there is none, pass --missing '{mark}'"
        warn(f"{mark} was read as a value of {shown(attribute)}; {remedy}", Place(file, line))


def report_clashes(domain: Domain, lines: Mapping[str, int], file: str) -> None:
    """Say which targets have just what a distractor has. A logic with names can still fit them."""

    def description(name: str) -> object:
        return tuple(domain.properties_of(name)), tuple(domain.edges_from(name))

    # One that has a property to itself clashes with nothing, and in a table of measures all do.
    distinct = frozenset().union(*(held for held in domain.properties.values() if len(held) == 1))
    if domain.target <= distinct:
        return
    distractors: dict[object, str] = {}
    for name in lines:
        if name not in domain.target and name not in domain.unlabelled:
            distractors.setdefault(description(name), name)
    targets = (name for name in lines if name in domain.target)
    clashes = [(name, twin) for name in targets if (twin := distractors.get(description(name)))]
    for name, twin in clashes[:_MOST_CLASHES]:
        other = f"the distractor {shown(twin)} on line {lines[twin]}"
        note(
            f"{file}:{lines[name]}: the target {shown(name)} shares all its properties with {other}"
        )
    if len(clashes) > _MOST_CLASHES:
        note(f"{file}: in all, {len(clashes):,} targets clash with a distractor")
