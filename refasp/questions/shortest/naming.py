"""Whether some form, of whatever complexity, refers.

"No" needs a proof: a target and a distractor in one class, a simulation that every operator
preserves, or a set of values that is closed under every operator and has none that fits.
"Yes" needs a form, or a logic that names every union of its classes.
"""

from contextlib import suppress
from typing import NamedTuple

from refasp.core.domain.points import point_text, sorted_points
from refasp.core.domain.scene import Point
from refasp.core.forest.graph import Partitions
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.fits.errors import forced_errors
from refasp.questions.shortest.completeness import names_every_union_of_classes
from refasp.questions.shortest.differences import unread_measures_remark
from refasp.questions.shortest.fragment import positive_fragment
from refasp.questions.shortest.products import simulated_product
from refasp.questions.shortest.simulation import simulated_pair
from refasp.support.errors import LimitError
from refasp.support.jobs import check_clock
from refasp.support.limits import MAX_COMPLEXITY
from refasp.support.quantities import plural
from refasp.support.wording import is_command_line

# The wide engine's work on whether a target can be named: a few seconds for each of two ways.
MAX_NAMING_WORK = 10**8


class Obstacle(NamedTuple):
    """Why the target cannot be named.

    Every form that holds of `inside`, a member of the target, holds of `outside`, a
    distractor; if they are `twins`, the reverse is true too. If no one member is to blame, `inside`
    is None, but there may be several `members` such that every form that holds of them all holds
    of `outside`. Otherwise that is None too.

    The `remark` names any measure that bears on this, and that the logic does not read. Every form
    gets at least `forced_errors` labelled points wrong, since they share classes with others.
    """

    inside: Point | None = None
    outside: Point | None = None
    twins: bool = False
    without: frozenset[str] = frozenset()
    members: tuple[Point, ...] = ()
    remark: str | None = None
    forced_errors: int = 0

    def __str__(self) -> str:
        lacking = f" without {', '.join(sorted(self.without))}" if self.without else ""
        remark = f"; {self.remark}" if self.remark else ""
        return f"the target cannot be named{lacking}: {self._cause()}{remark}; {self.advice}"

    @property
    def advice(self) -> str:
        """What the user can have instead."""
        command = "`refasp fit`" if is_command_line.get() else "best_fits"
        if not self.forced_errors:
            return f"{command} finds the forms with the fewest errors"
        forced = plural(self.forced_errors, "error")
        return f"the classes force {forced}, and {command} finds the best forms"

    def _cause(self) -> str:
        if self.outside is None:
            operators = "the remaining operators" if self.without else "the logic's operators"
            return f"{operators} build no form with its value"
        inside = " and ".join(map(point_text, self.members or [self.inside]))
        outside = point_text(self.outside)
        if self.twins:
            return f"no form tells {inside}, which is in it, from {outside}, which is not"
        return f"every form that includes {inside} includes {outside}, which is outside it"


def obstacle(problem: Problem) -> Obstacle | None:
    """None if the target can be named. Raises LimitError if neither answer can be proved."""
    partitions = classes_by_arity(problem)
    found = twins(problem, partitions) or simulated(problem)
    if found is None and can_name(problem, partitions):
        return None
    return with_remark(found or Obstacle(without=problem.without), problem)


def twins(problem: Problem, partitions: Partitions) -> Obstacle | None:
    """A member of the target and a distractor in one class."""
    domain = problem.domain
    classes = partitions[domain.target_arity]
    for block in classes:
        inside = block & domain.target
        if inside and (outside := block - inside - domain.unlabelled):
            pair = sorted_points(inside)[0], sorted_points(outside)[0]
            forced = forced_errors(domain, classes)
            return Obstacle(*pair, twins=True, without=problem.without, forced_errors=forced)
    return None


def simulated(problem: Problem) -> Obstacle | None:
    """A distractor that simulates a member of the target or a product of some, if that binds."""
    if (fragment := positive_fragment(problem)) is None:
        return None
    if pair := simulated_pair(problem.domain, fragment):
        return Obstacle(*pair, without=problem.without)
    if product := simulated_product(problem.domain, fragment):
        members, distractor = product
        return Obstacle(outside=distractor, without=problem.without, members=tuple(members))
    return None


def can_name(problem: Problem, partitions: Partitions) -> bool:
    """Whether some form refers. Raises LimitError if neither answer can be proved."""
    if names_every_union_of_classes(problem):
        return twins(problem, partitions) is None

    from refasp.readings.values.shortest import ValueSearch

    search = ValueSearch(problem, partitions, MAX_NAMING_WORK)
    if search.constructed():
        return True
    if (answer := search.can_name(MAX_NAMING_WORK)) is not None:
        return answer
    with suppress(LimitError):
        if any(map(search.one, range(1, MAX_COMPLEXITY + 1))):
            return True
    check_clock()
    cause = "whether the target can be named is unknown: no form was found, and no proof of none"
    command = "`refasp shortest`" if is_command_line.get() else "shortest_forms"
    raise LimitError(cause, f"search for longer with {command}")


def with_remark(found: Obstacle, problem: Problem) -> Obstacle:
    pair = (found.inside, found.outside) if found.twins else None
    return found._replace(remark=unread_measures_remark(problem, pair))
