"""Tables of all the felicitous forms of the root sort, whatever the target."""

from dataclasses import replace
from decimal import localcontext

from refasp.core.domain.points import all_points
from refasp.core.problem import Problem
from refasp.readings.counter.choices import Weights, exact_tables
from refasp.readings.counter.counter import Counter
from refasp.readings.counter.weights import exact_context
from refasp.support.errors import LimitError

MOST_DEFAULT_COMPLEXITY = 20


def default_bound(problem: Problem) -> int:
    """The greatest bound that a fixed amount of work reaches, which takes a few seconds."""
    if bound := Counter(_untargeted(problem), MOST_DEFAULT_COMPLEXITY).quick_reach():
        return bound
    raise LimitError("the domain is too wide for any sum over its forms", "use a smaller one")


class WholeTables:
    """`totals[j - 1]` maps each value to the weight of its forms of complexity j.

    A form weighs 1 unless `is_weighted`. Anything that reads the `tables` further must do so
    under the decimal `context`.
    """

    def __init__(self, problem: Problem, bound: int, is_weighted: bool) -> None:
        counter = Counter(_untargeted(problem), bound)
        self.levels, self.space = counter.levels, counter.universe.root
        self.context = exact_context(problem.logic.declarations if is_weighted else (), bound)
        with localcontext(self.context):
            self.tables = exact_tables(counter, "sum", int(is_weighted))
            self.totals: list[Weights] = [
                self.tables.between(level, 0, self.space.everything) if level else {}
                for level in self.levels
            ]


def _untargeted(problem: Problem) -> Problem:
    domain = problem.domain
    everything = frozenset(all_points(domain, domain.target_arity))
    return replace(problem, domain=replace(domain, target=frozenset(), unlabelled=everything))
