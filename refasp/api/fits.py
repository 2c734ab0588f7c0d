"""The best forms where none is perfect."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from refasp.api.domains import DomainLike
from refasp.api.logics import LogicLike, as_problem
from refasp.core.logic.forms import in_logic
from refasp.core.problem import Problem
from refasp.questions.fits.errors import Fit as Fit
from refasp.questions.fits.folds import FoldResult as FoldResult
from refasp.questions.fits.folds import FoldSettings, cross_validated
from refasp.questions.fits.folds import ValidatedFit as ValidatedFit
from refasp.questions.fits.front import best_front
from refasp.questions.shortest.workload import is_small
from refasp.report import figures, fit_plots
from refasp.support import files
from refasp.support.errors import InputError
from refasp.support.limits import SEARCH_SECONDS, check_complexity
from refasp.support.notebook import html_table
from refasp.support.parallel import SERIAL, Workers
from refasp.support.wording import option

_HasForm = TypeVar("_HasForm", Fit, FoldResult)


@dataclass(frozen=True)
class BestFits:
    """The trade-off between complexity and errors. Iterate over it for a `Fit` each.

    Attributes
    ----------
    fits : tuple of Fit
        Each makes fewer errors than the one before. Those that are `optimal` come first.
    proved : int
        Up to this complexity, no form is better than the optimal ones.
    floor : int or None
        The errors that the classes force. None if the search stopped before it knew them.
    stopped : str or None
        The limit that cut the search short. If there is none, every fit is optimal, and no other
        form within the bound improves on them.
    """

    fits: tuple[Fit, ...]
    proved: int
    floor: int | None
    stopped: str | None

    def __iter__(self) -> Iterator[Fit]:
        return iter(self.fits)

    def __len__(self) -> int:
        return len(self.fits)

    def records(self) -> list[dict[str, Any]]:
        """A row for each fit, as `pandas.DataFrame` takes them. Forms are in text notation."""
        keys = "complexity", "errors", "false_positives", "false_negatives", "optimal"
        return [{"form": str(x.form)} | {key: getattr(x, key) for key in keys} for x in self]

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw the errors against the complexity, in a .png, .svg or .pdf file."""
        fit_plots.front(os.fspath(path), self.fits, self.floor)

    def _repr_html_(self) -> str:
        rows = ((x.complexity, x.errors, "yes" if x.optimal else "", str(x.form)) for x in self)
        caption = f"stopped: {self.stopped}" if self.stopped else ""
        return html_table(("complexity", "errors", "optimal", "form"), rows, caption)


def best_fits(
    domain: DomainLike,
    max_complexity: int | None = None,
    *,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
    search_limit: float = SEARCH_SECONDS,
    plot: str | os.PathLike[str] | None = None,
    on_fit: Callable[[Fit], object] | None = None,
    folds: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    scheduler: str | None = None,
) -> BestFits | ValidatedFit:
    """For each complexity that helps, a form that gets the fewest labelled points wrong.

    The labelled points are the target and the distractors. The front ends at `max_complexity`, or
    where the errors are down to those that the classes force. The time of the proof can grow
    exponentially with the complexity, so at the limit better forms follow without one.

    Parameters
    ----------
    domain : Domain, or anything that `load_domain` takes
    max_complexity : int, optional
        Look no further than this.
    without : str or iterable of str
        Operators to leave out.
    logic : Logic, name or path, optional
        The default is genx.
    search_limit : float
        Seconds after which to stop. With `folds` it is for each fold, whose work it also sets.
    plot : path, optional
        A .png, .svg or .pdf file to draw the front in.
    on_fit : callable, optional
        It is called with each optimal fit, as soon as that is proved.
    folds : int, optional
        Cross-validate instead, in so many stratified folds. Each chooses its complexity from its
        training points alone.
    seed : int
        It decides the folds.
    jobs, scheduler
        Work on the folds on so many cores, or on the Dask cluster at this address.

    Returns
    -------
    BestFits, or with `folds` a ValidatedFit

    Examples
    --------
    >>> found = best_fits("cubes", logic="alc")
    >>> [(each.complexity, each.errors, str(each.form)) for each in found]
    [(1, 1, '⊥'), (3, 0, 'red ⊓ cube')]
    >>> best_fits("twins").floor
    1
    """
    if max_complexity is not None:
        check_complexity(max_complexity)
    workers = Workers(jobs, scheduler)
    _check_options(folds, plot, workers)
    with files.writing(plot):
        problem = as_problem(domain, logic, without)
        in_process = is_small(problem)
        if folds is not None:
            settings = FoldSettings(max_complexity, seed, search_limit, in_process)
            found = cross_validated(problem, folds, settings, workers)
            return ValidatedFit(tuple(_known(each, problem) for each in found.folds))

        def tell(fit: Fit) -> None:
            if on_fit:
                on_fit(_known(fit, problem))

        front = best_front(problem, max_complexity, search_limit, tell, in_process=in_process)
        fits = tuple(_known(each, problem) for each in front.fits)
        best = BestFits(fits, front.proved, front.floor, front.stopped)
        if plot is not None:
            best.plot(plot)
    return best


def _check_options(
    folds: int | None, plot: str | os.PathLike[str] | None, workers: Workers
) -> None:
    if plot is not None:
        figures.check_path(os.fspath(plot))
        if folds is not None:
            cause = f"{option('plot')} draws one front, but each fold has its own"
            raise InputError(cause, f"leave out {option('plot')} or {option('folds')}")
    if folds is None and workers != SERIAL:
        cause = f"{option('scheduler' if workers.scheduler else 'jobs')} shares out folds"
        raise InputError(cause, f"add {option('folds')}, or leave it out")


def _known(result: _HasForm, problem: Problem) -> _HasForm:
    return replace(result, form=in_logic(result.form, problem.logic, problem.domain))
