"""All that is known of a target, on one HTML page."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from refasp.api.domains import DomainLike
from refasp.api.forms import FormLike, parse_form
from refasp.api.generation import observed_shares
from refasp.api.logics import LogicLike, as_problem
from refasp.api.models import ModelLike
from refasp.core.logic.forms import Form, FormInLogic, plain
from refasp.core.problem import Problem
from refasp.support import files
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import check_complexity
from refasp.support.notebook import html_table
from refasp.support.quantities import check_whole, plural

if TYPE_CHECKING:
    from refasp.api.claims import ClaimResults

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
    forms: FormLike | Iterable[FormLike] = (),
    command: str | None = None,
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
        What ranks the forms. The default is "general" where that applies, and otherwise none.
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
    forms : str, Form, or an iterable of forms, optional
        Forms of your own to put first on the page, whether or not they refer.
    command : str, optional
        What the page says made it. The default is this call.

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
    from refasp.api.report_sections import NEEDED_SECONDS, Sections, chosen_model, keeps_genx
    from refasp.report.labelling import by_labels
    from refasp.report.page import PageOptions, page

    path = os.fspath(output)
    source = os.fspath(domain) if isinstance(domain, str | os.PathLike) else None
    _check_amounts(max_complexity, top, search_limit)
    with files.writing(path):
        problem = as_problem(domain, logic, without)
        given: list[Any] = [forms] if isinstance(forms, str | Form) else list(forms)
        trees = [parse_form(each, problem.domain, logic=problem.logic).tree for each in given]
        problem = replace(problem, domain=by_labels(problem.domain, problem.logic))
        own = [plain(parse_form(each, problem.domain, logic=problem.logic)) for each in trees]
        ranker = chosen_model(model, problem)
        if observed is None and source:
            observed = observed_shares(source)
        shares = observed if observed and keeps_genx(problem.logic) else {}
        found = Sections(problem, max_complexity, search_limit).find(ranker, top, shares)
        heading = title or (title_of(source) if source else "Scene")
        keywords: dict[str, object] = {
            "max_complexity": max_complexity,
            "model": ranker.name if ranker and model else None,
            "top": None if top == TOP else top,
            "search_limit": search_limit,
            "forms": list(map(str, given)),
        }
        command = command or _call_text(source, path, problem, keywords)
        options = PageOptions(heading, command, top, search_limit or NEEDED_SECONDS, own)
        text, unevaluated = page(found, options)
        files.write_text(path, text)
    if unevaluated:
        cause = f"there was no time to evaluate {plural(unevaluated, 'form')} of the page"
        found.stopped["trees"] = LimitError(cause)
    return Report(
        path=path,
        nameable=None if found.shortest is None else found.reason is None,
        verified=None if found.verification is None else found.verification.verified,
        stopped=MappingProxyType({key: error.cause for key, error in found.stopped.items()}),
        left_out=tuple(found.left_out),
    )


def write_claims_page(results: "ClaimResults", path: str, command: str | None = None) -> None:
    """A table of claims by logics, in which a failure opens as a drawn scene."""
    from refasp.report.claims import ClaimRow, Outcome, page

    rows: list[ClaimRow] = []
    for start in range(0, len(results), len(results.logics)):
        outcomes = []
        for each in results[start : start + len(results.logics)]:
            forms = [form for form in each.forms if isinstance(form, FormInLogic)]
            is_wrong_in_domain = forms and each.holds is False
            scene = each.countermodel or (each.domain if is_wrong_in_domain else None)
            is_countermodel = each.countermodel is not None and each.domain is None
            outcomes.append(
                Outcome(
                    each.logic, each.holds, each.reason, forms, scene, is_countermodel, each.witness
                )
            )
        first = results[start]
        rows.append(ClaimRow(first.file, first.line, first.claim, first.scope, outcomes))
    sources = list(dict.fromkeys(row.file for row in rows))
    call = f"refasp.check_claims({sources!r}, logic={list(results.logics)!r}, report={path!r})"
    files.write_text(path, page(rows, command or call))


def title_of(source: str) -> str:
    """The name of a domain's file or corpus, with any scene, and without its folders."""
    path, colon, scene = (source, "", "")
    if ":" in source and not os.path.exists(source):
        path, colon, scene = source.rpartition(":")
    return os.path.basename(os.path.normpath(files.display_name(path))) + colon + scene


def _call_text(source: str | None, path: str, problem: Problem, options: dict[str, object]) -> str:
    """The call of `write_report`, with the options that were given."""
    options = {"logic": problem.logic.name, "without": sorted(problem.without)} | options
    keywords = (f"{name}={value!r}" for name, value in options.items() if value)
    arguments = ["domain" if source is None else repr(source), repr(path), *keywords]
    return f"refasp.write_report({', '.join(arguments)})"


def _check_amounts(max_complexity: int | None, top: int, search_limit: float | None) -> None:
    check_whole("top", top, 1)
    check_whole("max_complexity", max_complexity, 1)
    if max_complexity is not None:
        check_complexity(max_complexity)
    if search_limit is not None and not search_limit > 0:
        cause = f"the search limit is {search_limit!r}"
        raise InputError(cause, "give a positive number of seconds")
