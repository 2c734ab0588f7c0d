"""The laws of a logic's operators."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, overload

from refasp.api.domains import FilePath
from refasp.api.logics import Logic, LogicLike, as_logic
from refasp.api.statements import last_known
from refasp.core.logic.signature import signature_of
from refasp.core.logic.syntax import Declaration, Mark
from refasp.questions.claims.claims_file import HEADER
from refasp.questions.claims.laws.operators import LawFinding as LawFinding
from refasp.questions.claims.laws.operators import Progress, argument_letters, laws_of
from refasp.support import files
from refasp.support.limits import SEARCH_SECONDS
from refasp.support.names import printable
from refasp.support.notebook import html_table
from refasp.support.progress import note, track

# By whether it is monotone up, and whether down.
_DIRECTIONS: dict[tuple[bool | None, bool | None], str] = {
    (True, True): "both", (True, False): "up", (False, True): "down", (False, False): "neither",
}  # fmt: skip
_BINARY_LAWS = ("conservative", "commutative", "idempotent")


@dataclass(frozen=True)
class OperatorLaws:
    """The laws of the `operator` of this `sort`. They are about values, and hold for every label.

    A law is None if it is neither proved nor refuted, or does not apply to the operator.

    Attributes
    ----------
    monotone : tuple
        For each argument: "up", "down", "both" if it is idle, or "neither".
    conservative, commutative, idempotent : bool or None
    definition : str or None
        A shortest form over the other operators with the same value, in the declaration's letters.
    searched : int
        There is no definition up to this complexity.
    findings : tuple of LawFinding
        Each law that was tried, with its claim and any countermodel.
    stopped : bool
        Whether the time ran out.
    """

    operator: str
    sort: str
    monotone: tuple[str | None, ...] = ()
    conservative: bool | None = None
    commutative: bool | None = None
    idempotent: bool | None = None
    definition: str | None = None
    searched: int = 0
    findings: tuple[LawFinding, ...] = field(default=(), repr=False)
    stopped: bool = False


@dataclass(frozen=True)
class LogicLaws(Sequence[OperatorLaws]):
    """An OperatorLaws for each sort of each declaration, in the order of the `logic`."""

    logic: Logic
    operators: tuple[OperatorLaws, ...] = field(repr=False)

    @overload
    def __getitem__(self, index: int) -> OperatorLaws: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[OperatorLaws]: ...
    def __getitem__(self, index: Any) -> Any:
        return self.operators[index]

    def __len__(self) -> int:
        return len(self.operators)

    def table(self) -> tuple[list[str], list[list[str]]]:
        """A header and rows. What is unknown is "?", and what does not apply is empty."""
        return ["operator", "sort", "monotone", *_BINARY_LAWS, "definition"], list(map(_row, self))

    def claims(self) -> str:
        """All the findings as a claims file. It has each for one label."""
        lines = [HEADER, f"% The laws of {printable(self.logic.name)}."]
        for each in self:
            for finding in each.findings:
                lines += ["", *_claim_lines(each, finding)]
        return "".join(f"{line}\n" for line in lines)

    def _repr_html_(self) -> str:
        return html_table(*self.table())


def laws(
    logic: LogicLike = None, *, claims: FilePath | None = None, search_limit: float = SEARCH_SECONDS
) -> LogicLaws:
    """Each operator's monotonicity and other laws, and its definition by the others.

    Parameters
    ----------
    logic : Logic, name or path, optional
    claims : path, optional
        Write all the findings here, as a claims file.
    search_limit : float
        The seconds for each declaration. What is not settled by then is None.

    Returns
    -------
    LogicLaws

    Examples
    --------
    >>> only = laws("alc")[-1]
    >>> only.operator, only.monotone, only.definition
    ('only', ('up',), '~some[R](~A)')
    """
    with files.writing(claims):
        loaded = as_logic(logic)
        pairs = [(each, sort) for each in loaded.declarations for sort in _sorts(loaded, each)]
        found = (_laws(loaded, *each, search_limit) for each in track(pairs, "laws", len(pairs)))
        result = LogicLaws(loaded, tuple(found))
        if claims is not None:
            files.write_text(str(claims), result.claims())
    return result


def _sorts(logic: Logic, declaration: Declaration) -> Sequence[str]:
    if isinstance(declaration, Mark):
        return [signature_of(logic).hosts(declaration)[0].child_sort]
    return declaration.sorts


def _laws(logic: Logic, declaration: Declaration, sort: str, seconds: float) -> OperatorLaws:
    if isinstance(declaration, Mark):  # it has no value of its own
        return OperatorLaws(declaration.name, sort)
    known, stop = last_known(partial(laws_of, logic, declaration, sort), Progress(), seconds)
    if stop:
        note(f"for `{declaration.name}`, {stop}")
    holds = {finding.law: finding.holds for finding in known.findings}
    monotone = tuple(
        _DIRECTIONS.get((holds.get(f"monotone up in {x}"), holds.get(f"monotone down in {x}")))
        for x in argument_letters(logic, declaration)
    )
    return OperatorLaws(
        declaration.name,
        sort,
        monotone,
        **{name: holds.get(name) for name in _BINARY_LAWS},
        definition=known.definition,
        searched=known.searched,
        findings=known.findings,
        stopped=stop is not None,
    )


def _row(laws: OperatorLaws) -> list[str]:
    words = {each.law: {True: "yes", False: "no", None: "?"}[each.holds] for each in laws.findings}
    searched = f"none up to complexity {laws.searched}" if laws.searched else ""
    return [
        laws.operator,
        laws.sort,
        ", ".join(each or "?" for each in laws.monotone),
        *(words.get(name, "") for name in _BINARY_LAWS),
        laws.definition or searched,
    ]


def _claim_lines(laws: OperatorLaws, finding: LawFinding) -> Iterator[str]:
    """A finding that is unknown, or that the logic cannot state, is only a comment."""
    verb = {True: "is", False: "is not", None: "may or may not be"}[finding.holds]
    yield f"% `{laws.operator}` of sort {laws.sort} {verb} {finding.law}."
    if finding.claim and finding.holds is not None:
        yield "in every scene"
        if finding.assumption:
            yield f"assume {finding.assumption}"
        yield finding.claim if finding.holds else f"refute {finding.claim}"
