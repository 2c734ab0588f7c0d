"""Counting Z and drawing from it, without listing it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from refasp.api.domains import DomainLike
from refasp.api.logics import LogicLike, as_problem
from refasp.core.logic.forms import Form
from refasp.readings.counter.counter import Counter
from refasp.support.limits import check_complexity
from refasp.support.notebook import html_table, text
from refasp.support.quantities import check_whole

if TYPE_CHECKING:
    from refasp.readings.counter.sampling import Sampler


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
    """Forms drawn uniformly. They are made as they are read, and are the same each time.

    `population` is the number of forms that they are drawn from. If that is 0, there are none.
    """

    size: int
    seed: int
    population: int
    _sampler: "Sampler" = field(repr=False)

    def __iter__(self) -> Iterator[Form]:
        return (
            form for _, form in zip(range(self.size), self._sampler.draws(self.seed), strict=False)
        )

    def __len__(self) -> int:
        return self.size

    def _repr_html_(self) -> str:
        rows = ((form.complexity, text(form)) for form in self)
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
    return Counts(enumerate(_counter(domain, max_complexity, without, logic).counts(), 1))


def sample_forms(
    domain: DomainLike,
    max_complexity: int,
    n: int = 1,
    *,
    seed: int = 0,
    without: str | Iterable[str] = (),
    logic: LogicLike = None,
) -> Sample:
    """Independent draws, with replacement, from the forms up to a complexity that refer.

    Every form has exactly the same chance, so most draws have the greatest complexity.

    Parameters
    ----------
    domain, max_complexity, without, logic
        As for `count_forms`.
    n : int
        The number of draws.
    seed : int
        The same seed gives the same draws.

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
    from refasp.readings.counter.sampling import Sampler

    check_whole("n", n, 0)
    check_whole("seed", seed, 0)
    sampler = Sampler(_counter(domain, max_complexity, without, logic))
    return Sample(n if sampler.population else 0, seed, sampler.population, sampler)


def _counter(
    domain: DomainLike, bound: int, without: str | Iterable[str], logic: LogicLike
) -> Counter:
    check_complexity(bound)
    problem = as_problem(domain, logic, without)
    return Counter(problem, bound)
