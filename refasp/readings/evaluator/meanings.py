"""One declaration's set and condition, as functions of a label and the children's values.

A formula is evaluated in each scene by itself. A value gathers the points of all scenes.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias, assert_never

from refasp.core.domain.scene import Domain, Point
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import split_label
from refasp.core.logic.syntax import (
    CONVERSE,
    NUMERAL,
    Comprehension,
    Mark,
    Operator,
    Parameter,
    Truth,
)
from refasp.readings.evaluator.structure import Relation, Structure, as_relation, exact
from refasp.readings.evaluator.tarski import Assignment, Clauses, assignment

Value: TypeAlias = frozenset[Point]
# What a parameter or an argument stands for, given the name of a scene.
_Local: TypeAlias = Callable[[str], Any]

_REMEMBERED = 2**16


def points_of(comprehension: Comprehension, domain: Domain) -> Value:
    """The points that a formula with no parameters or arguments is true of."""
    structure = Structure(domain)
    members = Clauses(structure).extension(comprehension)
    scenes = ((scene, assignment(objects, {})) for scene, objects in structure.scenes.items())
    return _gathered(members, scenes)


class Interpretation:
    """`value(label, operands)` is the value of a node, and `holds` says if its condition does."""

    def __init__(
        self, declaration: Operator | Mark, structure: Structure, clauses: Clauses
    ) -> None:
        self._declaration = declaration
        self._structure = structure
        self._condition = clauses.test(declaration.condition)
        if isinstance(declaration, Operator):
            self._members = clauses.extension(declaration.value)
            self._arguments = [(each.name, each.arity) for each in declaration.arguments]
        else:
            self._arguments = [(declaration.argument, declaration.arity)]
        self.value = lru_cache(_REMEMBERED)(self._value)
        self.holds = lru_cache(_REMEMBERED)(self._holds)

    def failing_scenes(self, label: Label, operands: tuple[Value, ...]) -> list[str]:
        scenes = self._assignments(label, operands)
        return [scene for scene, given in scenes if not self._condition(given)]

    def _value(self, label: Label, operands: tuple[Value, ...]) -> Value:
        return _gathered(self._members, self._assignments(label, operands))

    def _holds(self, label: Label, operands: tuple[Value, ...]) -> bool:
        if self._declaration.condition == Truth(True):
            return True
        return all(self._condition(given) for _, given in self._assignments(label, operands))

    def _assignments(
        self, label: Label, operands: tuple[Value, ...]
    ) -> Iterator[tuple[str, Assignment]]:
        meanings = {
            name: self._argument(arity, value)
            for (name, arity), value in zip(self._arguments, operands, strict=True)
        }
        for parameter, part in split_label(self._declaration.parameters, label):
            meanings[parameter.name] = self._parameter(parameter, part)
        for scene, objects in self._structure.scenes.items():
            yield scene, assignment(objects, {name: x(scene) for name, x in meanings.items()})

    def _argument(self, arity: int, value: Value) -> _Local:
        if arity == 0:
            return value.__contains__
        if arity == 1:
            return self._structure.by_scene(value).__getitem__
        # A relation never leads out of a scene, so it need not be cut down to one.
        return _everywhere(as_relation(value))

    def _parameter(self, parameter: Parameter, part: Label) -> _Local:
        structure, name = self._structure, part[0]
        match parameter.kind:
            case "property" | "category":
                return self._argument(1, structure.domain.properties.get(part, frozenset()))
            case "relation" if parameter.with_converse and name.startswith(CONVERSE):
                forward = structure.relation(name.removeprefix(CONVERSE))
                return _everywhere(Relation(forward.predecessors, forward.successors))
            case "relation":
                return _everywhere(structure.relation(name))
            case "ternary":
                return _everywhere(structure.domain.ternaries.get(name, ()))
            case "attribute":
                return _everywhere(structure.values(name))
            case "measure":
                return _everywhere(structure.measure(name))
            case "level":
                return _everywhere(exact(name) if re.fullmatch(NUMERAL, name) else None)
            case "integer":
                return _everywhere(name)
            case "object":
                return lambda scene: structure.namesake(name, scene)
        assert_never(parameter.kind)


def _everywhere(meaning: Any) -> _Local:
    return lambda _: meaning


def _gathered(
    members: Callable[[Assignment], Collection[Any]], scenes: Iterable[tuple[str, Assignment]]
) -> Value:
    """Where a truth value is true, its point is the scene."""
    points: set[Point] = set()
    for scene, given in scenes:
        found = members(given)
        points.update([scene] if () in found else found)
    return frozenset(points)
