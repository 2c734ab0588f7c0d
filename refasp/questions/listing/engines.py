"""Choosing an engine, and listing Z one complexity at a time."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from refasp.core.forest.graph import Forest
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.listing.packed import Packed
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_FOREST_CLASSES

if TYPE_CHECKING:
    from refasp.readings.asp.models.rules import Rules

ENGINES = ("forest", "models", "wide")


class Enumerator:
    """Lists the forms that refer in one domain, with the engine asked for or the best one.

    `rules` narrow the list, under genx. With `lean`, it may leave out redundant forms.
    No engine is ever skipped because the target looks unnameable: a proof needs its own "no".
    """

    def __init__(
        self,
        problem: Problem,
        engine: str | None = None,
        rules: "Rules | None" = None,
        lean: bool = False,
        *,
        bound: int = 1,
    ) -> None:
        if rules and engine not in (None, "models"):
            raise InputError(
                "--with constrains the models encoding", f"leave out --engine {engine}"
            )
        self._rules = rules
        self._encoding = "lean.lp" if lean else "models.lp"
        self.domain = problem.domain
        self.without = problem.without
        self.logic = problem.logic
        self.problem = problem
        self.classes = classes(problem)
        self.partitions = {1: self.classes}
        needs_models = rules or (lean and problem.logic == GENX)
        self.engine = _choose(engine or ("models" if needs_models else None), len(self.classes))
        self.has_forest = self.engine != "models"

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

    @cached_property
    def _grow(self) -> Callable[[range], Iterator[Forest]]:
        if self.engine == "wide":
            from refasp.readings.values import listing

            return partial(map, listing.Grower(self.problem, self.classes).grow)
        from refasp.readings.asp.forest import growing

        return growing.Grower(self.problem, self.classes).grow

    @cached_property
    def _solve(self) -> Callable[[int], Iterator[Form]]:
        if self.logic == GENX:
            return self._answer_sets_of_genx
        from refasp.readings.asp.models.general import Solver

        return Solver(self.domain, self.without, self.logic).forms

    def _answer_sets_of_genx(self, complexity: int) -> Iterator[Form]:
        from refasp.readings.asp.models.answers import Decoder, scene_facts
        from refasp.readings.asp.solver import grounded

        program, options = scene_facts(self.domain, self.without), ["0"]
        if self._rules:
            program += self._rules.text(self._encoding, program, complexity)
            options.append("--project")  # a choice among the user's rules must not repeat a form
        return Decoder(self.domain).forms(grounded(self._encoding, program, complexity, options))


def _choose(engine: str | None, width: int) -> str:
    fits = width <= MAX_FOREST_CLASSES
    if engine is None:
        return "forest" if fits else "wide"
    if engine not in ENGINES:
        raise InputError(f"there is no engine {engine!r}", f"choose from {', '.join(ENGINES)}")
    if engine == "forest" and not fits:
        cause = f"the domain has {width} classes, and a forest takes at most {MAX_FOREST_CLASSES}"
        raise LimitError(cause, "use --engine wide")
    return engine
