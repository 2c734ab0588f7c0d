"""All that is known of a target, on one HTML page."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from refasp.api.domains import DomainLike
from refasp.api.generation import observed_shares
from refasp.api.logics import LogicLike, as_problem
from refasp.api.models import ModelLike
from refasp.core.logic.forms import Form
from refasp.support import files
from refasp.support.errors import InputError
from refasp.support.limits import check_complexity
from refasp.support.notebook import html_table
from refasp.support.quantities import check_whole

TOP = 10


@dataclass(frozen=True)
class Report:
    """What became of a report. The page says all of this too.

    Attributes
    ----------
    path : str
    nameable : bool or None
        Whether some form refers. None is unknown.
    verified : bool or None
        The verdict of the section on verification, if the page has one.
    stopped : mapping
        For each section that a limit left without its answer, the cause.
    left_out : tuple of str
        Sentences on what was not tried, or was taken only as far as is quick.
    """

    path: str
    nameable: bool | None
    verified: bool | None
    stopped: Mapping[str, str]
    left_out: tuple[str, ...]

    def _repr_html_(self) -> str:
        rows: list[tuple[str, object]] = [("nameable", self.nameable), ("verified", self.verified)]
        rows += [*self.stopped.items(), *(("left out", each) for each in self.left_out)]
        return html_table((), rows, f"wrote {self.path}")


def write_report(
    domain: DomainLike,
    output: str | os.PathLike[str],
    *,
    max_complexity: int | None = None,
    model: ModelLike | None = None,
    top: int = TOP,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
    search_limit: float | None = None,
    title: str | None = None,
    observed: Mapping[Form, float] | None = None,
) -> Report:
    """Write a page with the scene, its best forms, the counts and their proof.

    The page is one file and uses no network. Sections that do not apply are left out. One that
    stops at a limit says so, and spoils no other.

    Parameters
    ----------
    domain : Domain, or anything that `load_domain` takes
    output : str or path
    max_complexity : int, optional
        Count and verify to this. By default the counts go to 20 and the proof to 9, or as far as
        is quick.
    model : str, path or TrainedModel, optional
        What ranks the forms. The default is "general" in genx and natural, and otherwise none.
    top : int
        The most forms in each list.
    without : names, optional
        Operators and marks to leave out.
    logic : Logic, name or path, optional
        The default is genx.
    search_limit : float, optional
        Seconds for each search. By default a section has 30 for its answer, or 60 to reach
        `max_complexity`, and 4 for extras such as a form for each object.
    title : str, optional
        The default is the name of the domain's file.
    observed : mapping from Form to float, optional
        The share of people who used each form, to show beside the model's. A scene of the GenX
        corpus that is given by its name brings its own.

    Returns
    -------
    Report

    Raises
    ------
    InputError
        If the page cannot be written, or the model is for another logic.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     report = write_report("cubes", f"{folder}/cubes.html", logic="el", max_complexity=4)
    >>> report.nameable, report.verified
    (True, True)
    """
    from refasp.api.report_sections import Sections, chosen_model, keeps_genx
    from refasp.report.page import page

    path = os.fspath(output)
    source = os.fspath(domain) if isinstance(domain, str | os.PathLike) else None
    _check_amounts(max_complexity, top, search_limit)
    with files.writing(path):
        problem = as_problem(domain, logic, without)
        if problem.domain.scenes or problem.domain.target_arity != 1:
            raise InputError("a report is of objects in one scene", "use explain or shortest")
        ranker = chosen_model(model, problem)
        if observed is None and source:
            observed = observed_shares(source)
        shares = observed if observed and keeps_genx(problem.logic) else {}
        found = Sections(problem, max_complexity, search_limit).find(ranker, top, shares)
        files.write_text(path, page(title or (title_of(source) if source else "Scene"), found, top))
    return Report(
        path=path,
        nameable=None if found.shortest is None else found.reason is None,
        verified=None if found.verification is None else found.verification.verified,
        stopped=MappingProxyType({key: error.cause for key, error in found.stopped.items()}),
        left_out=tuple(found.left_out),
    )


def title_of(source: str) -> str:
    """The name of a domain's file or corpus, with any scene, and without its folders."""
    path, colon, scene = (source, "", "")
    if ":" in source and not os.path.exists(source):
        path, colon, scene = source.rpartition(":")
    return os.path.basename(os.path.normpath(files.display_name(path))) + colon + scene


def _check_amounts(max_complexity: int | None, top: int, search_limit: float | None) -> None:
    check_whole("top", top, 1)
    check_whole("max_complexity", max_complexity, 1)
    if max_complexity is not None:
        check_complexity(max_complexity)
    if search_limit is not None and not search_limit > 0:
        cause = f"the search limit is {search_limit!r}"
        raise InputError(cause, "give a positive number of seconds")
