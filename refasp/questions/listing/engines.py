"""Choosing an engine, and listing Z one complexity at a time."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from refasp.core.domain.points import POINT_NOUNS
from refasp.core.forest.graph import Forest, Partitions
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.classes.visibility import visibility
from refasp.questions.listing.packed import Packed
from refasp.questions.listing.workload import forest_workload
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_FOREST_CLASSES
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.readings.asp.models.constraints import ConstrainedSolver

ENGINES = ("forest", "models", "wide")
# Past this estimate of the forest engine's work, the wide engine is the quicker.
_MAX_WORKLOAD = 5 * 10**7


class Enumerator:
    """Lists the forms of a problem that refer, with the engine asked for or the best one.

    `bound` is the greatest complexity that will be asked for, and `constrained` narrows the list.
    If the default had to be the wide engine, `why_wide` says why.
    No engine is ever skipped because the target looks unnameable: a proof needs its own "no".
    """

    def __init__(
        self,
        problem: Problem,
        engine: str | None = None,
        *,
        bound: int,
        constrained: "ConstrainedSolver | None" = None,
    ) -> None:
        if engine not in (None, *ENGINES):
            raise InputError(f"there is no engine {engine!r}", f"choose from {', '.join(ENGINES)}")
        if constrained and engine not in (None, "models"):
            cause = f"{option('rules')} constrains the models engine"
            raise InputError(cause, f"leave out {option('engine', engine)}")
        self.problem = problem
        self._constrained = constrained
        if engine == "forest" and (excess := self._excess_of_classes()):
            raise LimitError(excess, f"use {option('engine', 'wide')}")
        self.why_wide = None if engine or constrained else self._obstacle_to_forest(bound)
        self.engine = engine or ("models" if constrained else "wide" if self.why_wide else "forest")
        self.has_forest = self.engine != "models"

    @cached_property
    def partitions(self) -> Partitions:
        return classes_by_arity(self.problem)

    def forms(self, complexity: int) -> Iterator[Form]:
        """Z at exactly this complexity."""
        return self.packed(complexity).forms() if self.has_forest else self._solve(complexity)

    def packed(self, complexity: int) -> Packed:
        return Packed(self.forest(complexity))

    def forest(self, complexity: int) -> Forest:
        (forest,) = self.forests(range(complexity, complexity + 1))
        return forest

    def forests(self, complexities: range) -> Iterator[Forest]:
        """This is quicker than one by one, but the first may take as long as the last."""
        return self._grow(complexities)

    def _excess_of_classes(self) -> str | None:
        for arity, partition in self.partitions.items():
            if len(partition) > MAX_FOREST_CLASSES:
                found = f"{len(partition):,} classes of {POINT_NOUNS[arity]}s"
                return f"the domain has {found}, and the forest engine takes {MAX_FOREST_CLASSES}"
        return None

    def _obstacle_to_forest(self, bound: int) -> str | None:
        if excess := self._excess_of_classes():
            return excess
        if forest_workload(self.problem, self.partitions, self._groups, bound) > _MAX_WORKLOAD:
            return f"forms up to complexity {bound} may have too many values for the forest engine"
        return None

    @cached_property
    def _groups(self) -> list[list[str]]:
        """The objects, with those together that the forest engine may take as one."""
        domain = self.problem.domain
        if not visibility(self.problem).survives_merging:
            return [[name] for name in domain.objects]
        number = {name: n for n, block in enumerate(self.partitions[1]) for name in block}
        groups: dict[tuple[str, int], list[str]] = {}
        for name in domain.objects:
            groups.setdefault((domain.scene_of(name), number[name]), []).append(name)
        return list(groups.values())

    @cached_property
    def _grow(self) -> Callable[[range], Iterator[Forest]]:
        if self.engine == "wide":
            from refasp.readings.values import listing

            return partial(map, listing.Grower(self.problem, self.partitions).grow)
        from refasp.readings.asp.forest.growing import ForestGrower

        return ForestGrower(self.problem, self.partitions, self._groups).grow

    @cached_property
    def _solve(self) -> Callable[[int], Iterator[Form]]:
        from refasp.readings.asp.models.solving import FormSolver

        return (self._constrained or FormSolver(self.problem)).forms
