"""Counting Z and drawing from it, without listing it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from refasp.api.domains import DomainLike, as_domain
from refasp.api.logics import LogicLike, as_problem
from refasp.core.logic.forms import Form, in_logic
from refasp.core.problem import Problem
from refasp.questions.beliefs.prior import Prior
from refasp.readings.counter.counter import Counter
from refasp.readings.counter.sampling import UniformSampler
from refasp.support.limits import check_complexity
from refasp.support.notebook import html_table
from refasp.support.quantities import check_whole


class Counts(dict[int, int]):
    """For each complexity from 1, the number of forms that refer."""

    @property
    def total(self) -> int:
        return sum(self.values())

    def records(self) -> list[dict[str, int]]:
        """A row for each complexity, as `pandas.DataFrame` takes them."""
        return [{"complexity": complexity, "forms": count} for complexity, count in self.items()]

    def _repr_html_(self) -> str:
        return html_table(("complexity", "forms"), self.items(), f"{self.total:,} forms in all")


@dataclass(frozen=True)
class Sample:
    """Forms drawn at random. They are made as they are read, and are the same each time.

    `population` is the number of forms that they are drawn from. If that is 0, there are none.
    """

    size: int
    seed: int
    population: int
    _problem: Problem = field(repr=False)
    _draws: Callable[[int], Iterator[Form]] = field(repr=False)

    def __iter__(self) -> Iterator[Form]:
        forms = zip(range(self.size), self._draws(self.seed), strict=False)
        return (in_logic(form, self._problem.logic, self._problem.domain) for _, form in forms)

    def __len__(self) -> int:
        return self.size

    def _repr_html_(self) -> str:
        rows = ((form.complexity, form) for form in self)
        caption = f"{self.size:,} drawn from {self.population:,}"
        return html_table(("complexity", "form"), rows, caption)


def count_forms(
    domain: DomainLike,
    max_complexity: int,
    *,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
) -> Counts:
    """The exact number of forms that refer, |Z_j|, for each complexity j from 1.

    Nothing is listed. Time and memory double with each class of indistinguishable objects, so a
    domain with more than about 20 classes is counted only to a small complexity.

    Parameters
    ----------
    domain : Domain, or anything that `load_domain` takes
    max_complexity : int
    without : names, optional
        Operators and marks to leave out, and `equal` for identity.
    logic : Logic, name or path, optional
        The default is genx.

    Returns
    -------
    Counts
        A dict from complexity to count.

    Raises
    ------
    LimitError
        If the domain is too wide for this complexity. It names one that would work.

    Examples
    --------
    >>> count_forms("cubes", 6)
    {1: 0, 2: 0, 3: 0, 4: 3, 5: 21, 6: 99}
    >>> count_forms("cubes", 5, logic="alc").total
    15
    """
    check_complexity(max_complexity)
    counter = Counter(as_problem(domain, logic, without), max_complexity)
    return Counts(enumerate(counter.counts(), 1))


def sample_forms(
    domain: DomainLike,
    max_complexity: int,
    n: int = 1,
    *,
    seed: int = 0,
    prior: bool = False,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
) -> Sample:
    """Independent draws, with replacement, from the forms up to a complexity that refer.

    By default every form has exactly the same chance, so most draws have the greatest
    complexity.

    Parameters
    ----------
    domain, max_complexity, without, logic
        As for `count_forms`.
    n : int
        The number of draws.
    seed : int
        The same seed gives the same draws.
    prior : bool, default False
        Draw each form in proportion to its prior, as `learn` has it. The domain then needs no
        target, and without one every felicitous form can be drawn.

    Returns
    -------
    Sample
        Iterate it for `Form`s. It is empty if no form refers.

    Raises
    ------
    LimitError
        If the domain is too wide for this complexity. It names one that would work.

    Examples
    --------
    >>> sample = sample_forms("cubes", 3, 2, logic="alc")
    >>> sample.population, [form.op for form in sample]
    (1, ['and', 'and'])
    """
    check_whole("n", n, 0)
    check_whole("seed", seed, 0)
    check_complexity(max_complexity)
    draws: Callable[[int], Iterator[Form]]
    if prior:
        scene = as_domain(domain, require_target=False)
        problem = as_problem(scene, logic, without, require_target=scene.has_target)
        forms = Prior(problem, max_complexity)
        rows = forms.fitting_rows()
        population, draws = sum(forms.counts[row] for row in rows), partial(forms.draws, rows)
    else:
        problem = as_problem(domain, logic, without)
        sampler = UniformSampler(Counter(problem, max_complexity))
        population, draws = sampler.population, sampler.draws
    return Sample(n if population else 0, seed, population, problem, draws)
