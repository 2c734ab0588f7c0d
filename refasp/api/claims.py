"""Checking files of judgements and laws, under one logic or several."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, overload

from refasp.api.claim_checks import ClaimChecker
from refasp.api.claim_checks import ClaimResult as ClaimResult
from refasp.api.domains import FilePath, convert_domain
from refasp.api.logics import Logic, LogicLike, as_logic
from refasp.api.statements import check_obligation_format, decisive
from refasp.questions.claims.claims_file import read_claims
from refasp.support import files
from refasp.support.errors import InputError, Place
from refasp.support.limits import SEARCH_SECONDS
from refasp.support.notebook import html_table
from refasp.support.progress import note, track
from refasp.support.quantities import plural

VERDICT_WORDS = {True: "holds", False: "FAILS", None: "unknown"}


@dataclass(frozen=True)
class ClaimResults(Sequence[ClaimResult]):
    """A ClaimResult for each claim and logic, in that order. `logics` has the logics' names.

    `holds` is True if all hold, False if one fails, and otherwise None. It is also the truth
    value, and to take that of an unknown one raises LimitError.
    """

    logics: tuple[str, ...]
    results: tuple[ClaimResult, ...] = field(repr=False)

    @overload
    def __getitem__(self, index: int) -> ClaimResult: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[ClaimResult]: ...
    def __getitem__(self, index: Any) -> Any:
        return self.results[index]

    def __len__(self) -> int:
        return len(self.results)

    def __bool__(self) -> bool:
        return decisive(self.holds, "some claim is neither proved nor refuted")

    @property
    def holds(self) -> bool | None:
        verdicts = {each.holds for each in self}
        return False if False in verdicts else None if None in verdicts else True

    def table(self) -> tuple[list[str], list[list[Any]]]:
        """A header, and a row for each claim with its place, its text and each logic's verdict."""
        has_files = len({each.file for each in self}) > 1
        rows = []
        for start in range(0, len(self), len(self.logics)):
            row = self[start : start + len(self.logics)]
            place = f"{row[0].file}:{row[0].line}" if has_files else row[0].line
            rows.append([place, row[0].claim, *(VERDICT_WORDS[each.holds] for each in row)])
        return ["line", "claim", *self.logics], rows

    def _repr_html_(self) -> str:
        return html_table(*self.table())


def check_claims(
    claims: FilePath | Iterable[FilePath],
    *,
    logic: LogicLike | Iterable[LogicLike] = None,
    countermodels: FilePath | None = None,
    report: FilePath | None = None,
    command: str | None = None,
    to: Literal["smtlib"] | None = None,
    search_limit: float = SEARCH_SECONDS,
) -> ClaimResults:
    """Try each claim of some claims files, or tables of judgements, under each logic.

    Parameters
    ----------
    claims : path, or iterable of paths
        One that ends in .csv is a table.
    logic : Logic, name or path, or an iterable of them, optional
    countermodels : path, optional
        A folder in which to write each countermodel, as FILE-LINE-LOGIC.lp.
    report : path, optional
        Write the table here as an HTML page, on which each failure is drawn.
    command : str, optional
        What the page gives as the way to make it again.
    to : {"smtlib"}, optional
        Give each claim about every scene its obligation too, for another solver to check.
    search_limit : float
        The seconds for each claim under each logic, after which it is unknown.

    Returns
    -------
    ClaimResults
        A sequence, over which a pytest suite can be parametrised with `ids=str`.

    Raises
    ------
    InputError
        Before any claim is tried, if a line cannot be read in any of the logics. Also if no scene
        meets some assumptions.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "articles.claims")
    ...     _ = path.write_text("strict the(p) == every(p)")
    ...     results = check_claims(path, logic=["genx", "natural"])
    >>> [each.holds for each in results]
    [True, False]
    """
    check_obligation_format(to)
    with files.writing(report):
        logics = [as_logic(each) for each in _listed(logic, Logic) or [None]]
        checker = ClaimChecker(logics, search_limit, with_obligations=to is not None)
        results = _checked(_listed(claims), checker, _distinct(each.name for each in logics))
        if countermodels is not None:
            _save([each for each in results if each.countermodel], Path(countermodels))
        if report is not None:
            from refasp.api.report import write_claims_page

            write_claims_page(results, os.fspath(report), command)
    return results


def _checked(paths: list[FilePath], checker: ClaimChecker, names: list[str]) -> ClaimResults:
    if not paths:
        raise InputError("there is no file of claims", "give one or more")
    lines = [(line, os.path.dirname(x)) for x in paths for line in read_claims(os.fspath(x))]
    checks = [check for line, folder in lines for check in checker.prepared(line, folder)]
    results = tuple(
        replace(check(), logic=names[number % len(names)])
        for number, check in enumerate(track(checks, "claims", len(checks)))
    )
    return ClaimResults(tuple(names), results)


def _listed(given: Any, *singles: type) -> list[Any]:
    is_single = given is None or isinstance(given, (str, os.PathLike, *singles))
    return [given] if is_single else list(given)


def _distinct(names: Iterable[str], pattern: str = "{} ({})") -> list[str]:
    found: list[str] = []
    for name in names:
        numbered = (pattern.format(name, number) for number in range(2, len(found) + 2))
        found.append(next(each for each in (name, *numbered) if each not in found))
    return found


def _save(results: Sequence[ClaimResult], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"cannot make the folder ({error.strerror})"
        raise InputError(cause, "choose another path", Place(str(folder))) from None
    for result, name in zip(results, _distinct(_file_names(results), "{}-{}"), strict=True):
        assert result.countermodel
        convert_domain(result.countermodel, "lp", output=folder / f"{name}.lp")
    note(f"wrote {plural(len(results), 'countermodel')} to {folder}")


def _file_names(results: Iterable[ClaimResult]) -> Iterator[str]:
    for each in results:
        yield re.sub(r"[^\w-]+", "_", f"{Path(each.file).stem}-{each.line}-{Path(each.logic).stem}")
