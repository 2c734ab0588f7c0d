"""The names and atoms of a formula, once an operator's label is fixed."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

import numpy as np

from refasp.core.logic import syntax
from refasp.core.logic.shapes import own_terms
from refasp.core.logic.syntax import Reference, Word
from refasp.readings.values import gates
from refasp.readings.values.assignments import Assignments, Edges
from refasp.readings.values.gates import Constant, Gate, Input, Paths
from refasp.readings.values.rows import Flags, Indices
from refasp.readings.values.shapes import FixedAtom, RelationStep
from refasp.readings.values.world import Meanings, NumberedWorld, RelationKey, Scale


class LabelScope(NamedTuple):
    """The names of an operator's arguments, in order, and what its parameters stand for."""

    world: NumberedWorld
    arguments: tuple[str, ...]
    meanings: Meanings

    def atom(self, atom: syntax.Atom, table: Assignments) -> Gate:
        world = self.world
        match atom:
            case syntax.Truth(truth):
                return Constant(np.full(table.count, truth))
            case syntax.Member(name, terms) if name in self.arguments:
                return self._argument(name, len(terms), self.points(terms, table))
            case syntax.Member(name, terms):
                return Constant(world.holders(*self.meanings[name])[self.points(terms, table)])
            case syntax.HasProperty(attribute, value, term):
                return Constant(world.holders(attribute, value)[self.objects(term, table)])
            case syntax.Related() | syntax.Ternary():
                return self._fixed(atom, own_terms(atom), table)
            case syntax.Closure(step, is_reflexive):
                if isinstance(step, syntax.Related):
                    return self._fixed(atom, own_terms(step), table)
                return self._closure_of_argument(step, is_reflexive, table)
            case syntax.Agreement():
                return Constant(self._agreement(atom, table))
            case syntax.Same(left, right):
                return Constant(self.objects(left, table) == self.objects(right, table))
        assert_never(atom)

    def objects(self, term: str, table: Assignments) -> Indices:
        if term in table.columns:
            return table.columns[term]
        return self.world.named(self.meanings[term])[table.scenes]

    def points(self, terms: Sequence[str], table: Assignments) -> Indices:
        """The number of the point that the terms name on each line."""
        return self.world.numbering.numbers(table.scenes, [self.objects(x, table) for x in terms])

    def edges(self, step: RelationStep) -> Edges:
        return self.world.edges(self._link(step.atom), step.origin, step.end)

    def scale(self, attribute: Word | Reference) -> Scale | None:
        return self.world.scale(self._attribute(attribute))

    def _argument(self, name: str, arity: int, points: Indices) -> Gate:
        space = self.world.space(arity)
        argument = Input(self.arguments.index(name))
        return gates.selection(argument, space.class_of[points], space.width)

    def _fixed(self, atom: FixedAtom, terms: Sequence[str], table: Assignments) -> Gate:
        objects = [self.objects(term, table) for term in terms]
        return Constant(self.world.holds(self._link(atom), objects))

    def _closure_of_argument(
        self, step: syntax.Member, is_reflexive: bool, table: Assignments
    ) -> Gate:
        numbering = self.world.numbering
        count = numbering.count(2)
        paths = Paths(self._argument(step.name, 2, np.arange(count)), numbering.matrices)
        gate = gates.selection(paths, self.points(step.terms, table), count)
        if is_reflexive:
            return gates.disjunction([gate, self.atom(syntax.Same(*step.terms), table)])
        return gate

    def _agreement(self, atom: syntax.Agreement, table: Assignments) -> Flags:
        values = self.world.values_of(self._attribute(atom.attribute))
        left, right = self.objects(atom.left, table), self.objects(atom.right, table)
        lines, held = values.leaving(left)
        shares = np.zeros(table.count, np.bool_)
        shares[lines[values.has(right[lines], held)]] = True
        if atom.sign == "=":
            return shares
        return np.asarray(~shares & (values.degrees[left] > 0) & (values.degrees[right] > 0))

    def _link(self, atom: FixedAtom) -> RelationKey:
        if isinstance(atom, syntax.Closure):
            assert isinstance(atom.step, syntax.Related)
            return self._link(atom.step)._replace(closure="*" if atom.is_reflexive else "+")
        if isinstance(atom.relation, Word):
            return RelationKey(atom.relation.name, len(own_terms(atom)))
        return RelationKey(*self.meanings[atom.relation.name])

    def _attribute(self, attribute: Word | Reference) -> str:
        return attribute.name if isinstance(attribute, Word) else str(self.meanings[attribute.name])
