"""All that a logic can say of a domain."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from refasp.api.domains import Domain, DomainLike
from refasp.api.forms import Writer
from refasp.api.logics import Logic, LogicLike, as_problem
from refasp.api.value_writer import ValueWriter
from refasp.core.domain.points import POINT_NOUNS, all_points
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import in_logic
from refasp.core.problem import Problem
from refasp.questions.atlas.entries import AtlasCheck as AtlasCheck
from refasp.questions.atlas.entries import AtlasEntry as AtlasEntry
from refasp.questions.atlas.entries import Survey
from refasp.report import atlas_plots, figures
from refasp.support import files
from refasp.support.limits import SEARCH_SECONDS, check_complexity
from refasp.support.notebook import html_table
from refasp.support.quantities import plural


@dataclass(frozen=True)
class Atlas:
    """The nameable sets of a domain. Iterate over it for an `AtlasEntry` each, simplest first.

    Forms are counted and built when the first entry is read, so a summary does not pay for them.

    Attributes
    ----------
    sets : dict
        For each complexity from 1, the number of sets whose least complexity it is.
    has_more : bool or None
        Whether a greater complexity names more. None is unknown.
    stopped : str or None
        The limit that cut the atlas short, if one did. What it has is still exact.
    objects : bool
        Whether it has just the sets of one point, and an entry for every point.
    check : AtlasCheck or None
        The verdict of `verify`.
    prior_bound : int or None
        If the entries have priors, the complexity up to which those are taken.
    """

    sets: dict[int, int]
    has_more: bool | None
    stopped: str | None
    objects: bool
    _problem: Problem = field(repr=False)
    _survey: Survey = field(repr=False, compare=False)
    check: AtlasCheck | None = None
    prior_bound: int | None = None

    def __iter__(self) -> Iterator[AtlasEntry]:
        for entry in self._survey.entries():
            form = entry.form and in_logic(entry.form, self.logic, self.domain)
            yield entry._replace(form=form)

    def __len__(self) -> int:
        return len(all_points(self.domain, self.arity)) if self.objects else sum(self.sets.values())

    @property
    def domain(self) -> Domain:
        return self._problem.domain

    @property
    def logic(self) -> Logic:
        return self._problem.logic

    @property
    def without(self) -> frozenset[str]:
        return self._problem.without

    @property
    def arity(self) -> int:
        """0, 1 or 2, as the sets are of scenes, objects or pairs."""
        return self.logic.arities[self.logic.root]

    @property
    def noun(self) -> str:
        """What each entry is about: a set, or else an object, a pair or a scene."""
        return POINT_NOUNS[self.arity] if self.objects else "set"

    @property
    def complete(self) -> bool:
        """Whether it is proved that no greater complexity names more."""
        return self.has_more is False

    def records(self) -> list[dict[str, Any]]:
        """A row for each entry, as `pandas.DataFrame` takes them. Forms are in text notation."""
        return list(self._records(ValueWriter(self.domain, self.arity).plain))

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw `sets` as a histogram, in a .png, .svg or .pdf file."""
        noun = f"{self.noun}s"
        title = f"{logic_label(self.logic, self.without)}: {noun}, {self._extent}"
        atlas_plots.histogram(os.fspath(path), self.sets, noun, title)

    @property
    def _extent(self) -> str:
        return "complete" if self.complete else f"up to complexity {len(self.sets)}"

    def _records(self, write: Callable[[frozenset[Point]], Any]) -> Iterator[dict[str, Any]]:
        show = Writer("text", self.domain, logic=self.logic).show
        for each in self:
            record = {
                "value": write(each.value),
                "complexity": each.complexity,
                "shortest_forms": each.shortest_forms,
                "form": each.form and show(each.form),
            }
            if self.prior_bound:
                record |= {"total_forms": each.total_forms, "prior": each.prior}
            yield record | {"reason": each.reason} if self.objects else record

    def _repr_html_(self) -> str:
        keys = ["complexity", "shortest_forms"]
        keys += ["total_forms", "prior"] if self.prior_bound else []
        header = ("set", *(key.replace("_", " ") for key in keys), "form")
        rows = (
            (each["value"], *(each[key] or "" for key in keys), each["form"] or each["reason"])
            for each in self._records(ValueWriter(self.domain, self.arity).text)
        )
        return html_table(header, rows, f"{plural(sum(self.sets.values()), 'set')}, {self._extent}")


def atlas(
    domain: DomainLike,
    max_complexity: int | None = None,
    *,
    objects: bool = False,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
    prior: bool = False,
    verify: bool = False,
    plot: str | os.PathLike[str] | None = None,
    search_limit: float = SEARCH_SECONDS,
) -> Atlas:
    """Every nameable set, with its least complexity, and the number and one of its shortest forms.

    A set is nameable if some felicitous form of the root sort has it as its value. Time and
    memory double with each class of indistinguishable points.

    Parameters
    ----------
    domain : Domain, or anything that `load_domain` takes
        It needs no target, and its own is ignored.
    max_complexity : int, optional
        Give only the sets within this bound. Past 20 classes, most logics need one.
    objects : bool
        Give an entry for each object, with the reason if it has no form; or for each pair or
        scene, if the root holds pairs or truth values. This takes wide domains.
    without : names, optional
        Operators and marks to leave out, and `equal` for identity.
    logic : Logic, name or path, optional
        The default is genx.
    prior : bool
        Give each set's number of forms up to the bound, and their probability under the prior of
        `learn`. With no bound, it is the greatest that a fixed amount of work reaches.
    verify : bool
        Hold the figures to the counter, and to the evaluator every form and every claim that a
        set has none. See `Atlas.check`.
    plot : path, optional
        A .png, .svg or .pdf file to draw the histogram in.
    search_limit : float
        With `objects`, the seconds after which those that are left are unknown.

    Returns
    -------
    Atlas

    Raises
    ------
    LimitError
        If the domain is too wide. It names a complexity that would work.

    Examples
    --------
    >>> found = atlas("cubes", logic="boolean")
    >>> found.sets, found.complete
    ({1: 4, 2: 4}, True)
    >>> first, *others = atlas("twins", objects=True)
    >>> first.value, first.reason
    (frozenset({'b1'}), 'no form tells it from b2')
    """
    if max_complexity is not None:
        check_complexity(max_complexity)
    if plot is not None:
        figures.check_path(os.fspath(plot))
    with files.writing(plot):
        problem = as_problem(domain, logic, without, require_target=False)
        unlabelled = replace(problem.domain, target=frozenset(), unlabelled=frozenset())
        problem = replace(problem, domain=unlabelled)
        survey = _weighed if prior else _surveyed
        found = survey(problem, max_complexity, objects, search_limit)
        if verify:
            from refasp.questions.atlas.checking import checked

            found = replace(found, check=checked(found._survey, problem, objects))
        if plot is not None:
            found.plot(plot)
    return found


def _surveyed(problem: Problem, bound: int | None, objects: bool, seconds: float) -> Atlas:
    if objects:
        from refasp.questions.atlas.objects import survey_objects

        survey = survey_objects(problem, bound, seconds)
    else:
        from refasp.questions.atlas.sets import survey_sets

        survey = survey_sets(problem, bound)
    return Atlas(survey.sets, survey.has_more, survey.stopped, objects, problem, survey)


def _weighed(problem: Problem, bound: int | None, objects: bool, seconds: float) -> Atlas:
    from refasp.questions.beliefs.atlas_priors import with_priors
    from refasp.questions.beliefs.prior import Prior

    prior = Prior(problem, bound)
    found = _surveyed(problem, prior.bound, objects, seconds)
    return replace(found, _survey=with_priors(found._survey, prior), prior_bound=prior.bound)


def logic_label(logic: Logic, without: frozenset[str]) -> str:
    return f"{logic.name} without {','.join(sorted(without))}" if without else logic.name
