"""Compiling a logic, without any operators that are too large for the domain.

What is left can still give a form, though it cannot always prove that form shortest.
"""

from typing import NamedTuple

from refasp.core.forest.graph import Partitions
from refasp.core.logic.syntax import Declaration, Logic, Operator
from refasp.core.problem import Problem
from refasp.readings.values.grammar import DeclarationLimitError, ShortestRules
from refasp.readings.values.world import NumberedWorld


class Omission(NamedTuple):
    """An operator or a mark that had to be left out. No form below `complexity` has it."""

    complexity: int
    error: DeclarationLimitError


class CompiledLogic(NamedTuple):
    """The rules of a logic in one domain. They take no notice of the domain's labels."""

    world: NumberedWorld
    grammar: ShortestRules
    omissions: list[Omission]

    def check_omissions(self, complexity: int) -> None:
        """Raise the limit that keeps a search of this complexity from being complete, if any."""
        for omission in self.omissions:
            if complexity >= omission.complexity:
                raise omission.error


def compiled(problem: Problem, partitions: Partitions) -> CompiledLogic:
    world, logic = NumberedWorld(problem, partitions), problem.logic
    omissions: list[Omission] = []
    while True:
        try:
            return CompiledLogic(
                world, ShortestRules(world, [x.error.name for x in omissions]), omissions
            )
        except DeclarationLimitError as error:
            named = (each for each in logic.declarations if each.name == error.name)
            omissions.append(Omission(min(_least_with(each, logic) for each in named), error))


def _least_with(declaration: Declaration, logic: Logic) -> int:
    """Each child adds at least 1, and so does a parent, or else that parent's other child."""
    if not isinstance(declaration, Operator):
        return 2
    needs_parent = logic.root not in declaration.sorts
    return declaration.cost + len(declaration.arguments) + (1 if needs_parent else 0)
