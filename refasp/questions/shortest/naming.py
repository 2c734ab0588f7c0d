"""Whether some form, of whatever complexity, refers.

"No" needs a proof: a target and a distractor in one class, a simulation that every operator
preserves, or a set of values that is closed under every operator and has none that fits.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from refasp.core.domain.scene import Domain, sorted_names
from refasp.core.logic.default import GENX
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.shortest.genx_values import GenxValues
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_COMPLEXITY
from refasp.support.names import shown

# The wide engine's work on whether a target can be named: a few seconds for each of two ways.
MAX_NAMING_WORK = 10**8


class Obstacle(NamedTuple):
    """Why the target cannot be named.

    Every form that holds of `inside`, a member of the target, holds of `outside`, a
    distractor; if they are `twins`, the reverse is true too. They are None if no pair is to blame.
    """

    inside: str | None = None
    outside: str | None = None
    twins: bool = False
    without: frozenset[str] = frozenset()

    def __str__(self) -> str:
        if self.inside is None or self.outside is None:
            operators = "the remaining operators" if self.without else "the logic's operators"
            why = f"{operators} build no form with its value"
        elif self.twins:
            inside, outside = shown(self.inside), shown(self.outside)
            why = f"no form tells {inside}, which is in it, from {outside}, which is not"
        else:
            inside, outside = shown(self.inside), shown(self.outside)
            why = f"every form that includes {inside} includes {outside}, which is outside it"
        lacking = f" without {', '.join(sorted(self.without))}" if self.without else ""
        return f"the target cannot be named{lacking}: {why}"


def obstacle(problem: Problem) -> Obstacle | None:
    """None if the target can be named. Raises LimitError if neither answer can be proved."""
    blocks = classes(problem)
    if found := twins(problem.domain, blocks, problem.without) or simulated(problem):
        return found
    if problem.logic == GENX:
        can_name = _genx_can_name(problem.domain, blocks, problem.without)
    else:
        can_name = _can_name(problem.domain, blocks, problem.without, problem.logic)
    return None if can_name else Obstacle(without=problem.without)


def twins(
    domain: Domain, blocks: Sequence[frozenset[str]], without: frozenset[str]
) -> Obstacle | None:
    """A member of the target and a distractor in one class."""
    for block in blocks:
        inside = block & domain.target
        if inside and (outside := block - inside - domain.unlabelled):
            return Obstacle(sorted_names(inside)[0], sorted_names(outside)[0], True, without)
    return None


def simulated(problem: Problem) -> Obstacle | None:
    """A distractor that simulates a member of the target or a product of some, if that binds."""
    if problem.logic == GENX and not problem.without >= {"not", "minus"}:
        return None
    from refasp.questions.shortest.products import has_simulated_product
    from refasp.questions.shortest.simulation import simulated_pair

    if pair := simulated_pair(problem.domain, problem.without, problem.logic):
        return Obstacle(*pair, without=problem.without)
    return (
        Obstacle(without=problem.without)
        if has_simulated_product(problem.domain, problem.without, problem.logic)
        else None
    )


def _genx_can_name(domain: Domain, blocks: list[frozenset[str]], without: frozenset[str]) -> bool:
    """Given no twins and no simulation. With enough operators, those are the only obstacles."""

    def has(*ops: str) -> bool:
        return not without.issuperset(ops)

    has_negation = has("minus") or (has("not") and has("and", "or"))
    has_lattice = not has("not", "minus") and has("and") and has("or", "union")
    if has("the", "every") and has("object") and (has_negation or has_lattice):
        return True
    return GenxValues(domain, blocks, without).reach_target()


def _can_name(
    domain: Domain, blocks: list[frozenset[str]], without: frozenset[str], logic: Logic
) -> bool:
    from refasp.readings.values.shortest import ValueSearch

    search = ValueSearch(Problem(domain, logic, without), blocks, MAX_NAMING_WORK)
    if search.constructed():
        return True
    if (answer := search.can_name(MAX_NAMING_WORK)) is not None:
        return answer
    with suppress(LimitError):
        if any(map(search.one, range(1, MAX_COMPLEXITY + 1))):
            return True
    cause = "whether the target can be named is unknown: no form was found, and no proof of none"
    raise LimitError(cause, "search for longer with `refasp shortest`")
