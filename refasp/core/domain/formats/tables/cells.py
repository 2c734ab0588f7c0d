"""The values in a table's column: which are missing, which are numbers, and which are the same."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import TypeAlias

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.drafts.lookalikes import alike
from refasp.core.domain.formats.tables.columns import SEPARATOR, Sheet, members
from refasp.core.domain.formats.tables.numbers import (
    as_numerals,
    is_number,
    shared_unit,
    without_unit,
)
from refasp.core.domain.kinds import CROSSES
from refasp.core.domain.options import Options
from refasp.support.names import NUMERAL, normal, shown
from refasp.support.wording import option

# Each value of a column, with the indices of the rows that have it.
Holders: TypeAlias = dict[str, list[int]]

# How R, pandas, databases, spreadsheets and the UCI repository write that there is no value.
MISSING = frozenset(
    {"?", "NA", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "#NA", "#N/A", "#DIV/0!", "#VALUE!"}
    | {"NaN", "nan", "NAN", "NaT", "NULL", "Null", "null", r"\N"}
)
# Among words, these may be values.
_MISSING_AMONG_NUMBERS = frozenset({"-", "--", "–", "—", ".", "na", "None"})
# A number with a sign of currency or per cent, in brackets, or with marks that are unclear.
_DECORATED_NUMBER = re.compile(r"[-+−(<>~$€£¥ ]*\d+(?:[.,\s']\d+)*[-)%$€£¥ ]*")
_OTHER_SEPARATOR = re.compile(r"[,;/]")
_DATE = re.compile(r"\d\d?\.\d\d?\.\d{2,4}")
_NUMERALS_TO_AN_EXCEPTION = 3


class ValueReader:
    """Adds the columns of attributes to a draft."""

    def __init__(self, sheet: Sheet, options: Options, draft: Draft[int]) -> None:
        self._sheet = sheet
        self._options = options
        self._draft = draft

    def add(self, attribute: str, cells: list[str], is_list: bool) -> None:
        separator = SEPARATOR if is_list else ""
        holders = self._without_missing(_holders(cells, [separator, self._options.split or ""]))
        is_single = sum(map(len, holders.values())) == len(set().union(*holders.values()))
        numerals = self._numerals(attribute, holders) if is_single else None
        if numerals:
            holders = _merged(holders, numerals)
        else:
            self._check_for_lists(attribute, holders)
            holders = self._with_one_spelling(attribute, holders)
            self._warn_of_failed_numerals(attribute, holders)
        add = self._draft.add_number if numerals else self._draft.add_property
        for value, rows in holders.items():
            add(attribute, value, [self._sheet.objects[row] for row in rows], self._line(rows))

    def is_missing(self, value: str, line: int) -> bool:
        """Whether the value stands for none. That is said, unless the user named the marks."""
        if self._options.missing is not None:
            return value in self._options.missing
        if value in MISSING:
            self._warn_of_missing(value, line)
        return value in MISSING

    def _numerals(self, attribute: str, holders: Holders) -> dict[str, str] | None:
        """The numeral for each value, if the column is one of numbers."""
        if not (unit := shared_unit(holders)):
            return as_numerals(holders, self._sheet.decimal_marks)
        bare = {value: without_unit(value, unit) for value in holders}
        if not (numerals := as_numerals(bare.values(), self._sheet.decimal_marks)):
            return None
        message = f"the numbers of {shown(attribute)} were read without their {unit}"
        self._draft.warn_once(message, self._line(next(iter(holders.values()))), "unit")
        return {value: numerals[number] for value, number in bare.items()}

    def _without_missing(self, holders: Holders) -> Holders:
        if self._options.missing is not None:
            return {x: rows for x, rows in holders.items() if x not in self._options.missing}
        words = {value for value in holders if not is_number(value)}
        is_numeric = len(words) < len(holders) and words <= MISSING | _MISSING_AMONG_NUMBERS
        marks = words if is_numeric else words & MISSING
        for row, mark in sorted((index, each) for each in marks for index in holders[each]):
            self._warn_of_missing(mark, self._sheet.lines[row])
        return {value: rows for value, rows in holders.items() if value not in marks}

    def _warn_of_missing(self, mark: str, line: int) -> None:
        message = f"{mark} was read as no value; {option('missing', '')} keeps such cells"
        self._draft.warn_once(message, line, "missing")

    def _check_for_lists(self, attribute: str, holders: Holders) -> None:
        for value in holders if self._options.split is None else ():
            if separator := _separator_in(value, holders):
                cause = f"{shown(value)} may be one value of {shown(attribute)}, or several"
                several, one = option("split", separator), option("split", "")
                remedy = f"pass {several} for several, or {one} for one"
                raise self._draft.error(cause, remedy, self._line(holders[value]))

    def _with_one_spelling(self, attribute: str, holders: Holders) -> Holders:
        """Values that differ only in case, width or spacing get their commonest spelling."""
        commonest_first = sorted(holders, key=lambda value: -len(holders[value]))
        usual = dict(alike(commonest_first))
        if not usual or self._options.fold_case is False:
            return holders
        if not self._options.fold_case and not CROSSES.issuperset(holders):
            value, other = next(iter(usual.items()))
            cause = f"{shown(value)} and {shown(other)} may be one value of {shown(attribute)}"
            fold, keep = option("fold_case", True), option("fold_case", False)
            remedy = f"pass {fold} to fold them, or {keep} to keep them apart"
            raise self._draft.error(f"{cause}, or two", remedy, self._line(holders[value]))
        return _merged(holders, usual)

    def _warn_of_failed_numerals(self, attribute: str, holders: Holders) -> None:
        """A value such as (12), or a rare word, keeps a column of numbers from being a measure."""
        others = [value for value in holders if not NUMERAL.fullmatch(value)]
        others = [value for value in others if not _DATE.fullmatch(value)]
        are_rare = len(others) * _NUMERALS_TO_AN_EXCEPTION < len(holders)
        if others and (are_rare or all(map(_DECORATED_NUMBER.fullmatch, others))):
            message = f"{shown(others[0])} was read as a name, so {shown(attribute)} is no measure"
            remedy = "to compare by it, write each cell as 1234.5 is written, or leave it empty"
            self._draft.warn_once(f"{message}; {remedy}", self._line(holders[others[0]]), "measure")

    def _line(self, rows: list[int]) -> int:
        return self._sheet.lines[min(rows)]


def _holders(cells: list[str], separators: list[str]) -> Holders:
    by_cell: Holders = defaultdict(list)
    for row, cell in enumerate(cells):
        by_cell[cell].append(row)
    holders: Holders = defaultdict(list)
    for cell, rows in by_cell.items():
        values = [normal(cell)] if cell else []
        for separator in filter(None, separators):
            values = [member for value in values for member in members(value, separator)]
        for value in dict.fromkeys(values):
            holders[value] += rows
    return holders


def _merged(holders: Holders, respelt: Mapping[str, str]) -> Holders:
    merged: Holders = defaultdict(list)
    for value, rows in holders.items():
        merged[respelt.get(value, value)] += rows
    return merged


def _separator_in(value: str, values: Mapping[str, object]) -> str | None:
    """Other marks than ours have other uses, so they count only between values of the column."""
    if len(members(value)) > 1:
        return SEPARATOR
    if mark := _OTHER_SEPARATOR.search(value):
        parts = members(value, mark[0])
        if len(parts) > 1 and all(part in values and not part.isdecimal() for part in parts):
            return mark[0]
    return None
