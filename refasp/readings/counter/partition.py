"""Classes of objects that no form of the logic can tell apart.

The partition is computed here and nowhere shared, so that a fault in another one cannot hide
from the counter. It is safe if each operator maps unions of classes to a union of classes.
Conditions and closed subformulas have no say in that, as they are the same for every object,
and are evaluated on the objects themselves. Members of a class have the same properties and
loops, as far as the sets mention them. What else they share depends on the binders, each with
its own variable y:

- One other variable x, and one atom R(x,y) between the two: as many R-successors in each class.
  That fixes how many they lack, too. If a quantifier's witnesses must be successors, it is
  enough that they have successors in the same classes, which is bisimulation.
- One other variable, and several atoms: as many neighbours in each class, for each combination
  of edges both ways.
- Two other variables: the very same neighbours, so that swapping them is an automorphism.

A set that mentions an `object` parameter leaves each object in a class of its own.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Operator, Related
from refasp.readings.counter import shapes
from refasp.readings.counter.refinement import Edge, numbered, refined
from refasp.readings.counter.shapes import Binder, Part
from refasp.readings.counter.structure import Structure


def classes(structure: Structure, operators: Sequence[Operator]) -> list[int]:
    """Each object's class. Classes are numbered in the order of their first members."""
    needs = _Needs(structure)
    for operator in operators:
        needs.add(operator)
    if needs.names_objects:
        return list(range(structure.size))
    traits: list[set[Hashable]] = [set() for _ in range(structure.size)]
    for number in needs.properties:
        for holder in structure.holders[number]:
            traits[holder].add(number)
    for relation in needs.loops:
        for source, end in structure.pairs[relation]:
            if source == end:
                traits[source].add(("loop", relation))
    if needs.has_three_variables:
        for (source, end), kind in _combined_edges(structure, needs.relations).items():
            traits[source].add(kind if source == end else (kind, end))
        return numbered(map(frozenset, traits))
    return refined(numbered(map(frozenset, traits)), _edges(structure, needs))


class _Needs:
    """What the operators' sets can observe."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self.properties: set[int] = set()
        self.relations: set[int] = set()
        self.loops: set[int] = set()
        self.followed: set[int] = set()
        self.counted: set[int] = set()
        self.combines_edges = self.has_three_variables = self.names_objects = False

    def add(self, operator: Operator) -> None:
        mentioned = shapes.free_names(operator.value)
        for parameter in (each for each in operator.parameters if each.name in mentioned):
            if parameter.kind == "object":
                self.names_objects = True
            elif parameter.kind in ("property", "category"):
                self.properties |= {number for _, number in self._structure.range(parameter)}
            elif parameter.kind == "measure":
                self.properties.update(*(levels.values() for levels in self._structure.levels))
        self._visit(operator.value.body, operator)

    def _visit(self, part: Part, operator: Operator) -> None:
        structure = self._structure
        match part:
            case syntax.HasProperty(attribute, value) if (attribute, value) in structure.properties:
                self.properties.add(structure.properties[attribute, value])
            case syntax.Measure(syntax.Word(name)) if name in structure.measures:
                self.properties.update(structure.levels[structure.measures[name]].values())
            case Related(_, source, end):
                self.relations |= self._meanings(part, operator)
                if source == end:
                    self.loops |= self._meanings(part, operator)
            case syntax.Quantified() | syntax.Comprehension():
                variables = shapes.free_variables(part)
                if not variables:
                    return
                self.has_three_variables |= len(variables) > 1
                self._add_binder(part, operator)
        for child in shapes.children(part):
            self._visit(child, operator)

    def _add_binder(self, binder: Binder, operator: Operator) -> None:
        match list(set(_binary_atoms(binder.body))):
            case [Related() as atom]:
                relations = self._meanings(atom, operator)
                if atom.source == binder.variable:
                    relations = set(map(Structure.converse, relations))
                if isinstance(binder, syntax.Quantified) and shapes.guard(binder):
                    self.followed |= relations
                else:
                    self.counted |= relations
            case [_, _, *_]:
                self.combines_edges = True

    def _meanings(self, atom: Related, operator: Operator) -> set[int]:
        """The relations that the atom may speak of, but for identity, which splits no class."""
        if isinstance(atom.relation, syntax.Word):
            numbers = {self._structure.relation(atom.relation.name)}
        else:
            parameter = next(
                each for each in operator.parameters if each.name == atom.relation.name
            )
            numbers = {number for _, number in self._structure.range(parameter)}
        return numbers - {Structure.IDENTITY}


def _binary_atoms(part: Part) -> Iterator[Related | syntax.Same]:
    """Those that join two terms, outside any further binder."""
    if isinstance(part, Related | syntax.Same):
        ends = (part.source, part.end) if isinstance(part, Related) else (part.left, part.right)
        if len(set(ends)) == 2:
            yield part
    elif not isinstance(part, Binder):
        for child in shapes.children(part):
            yield from _binary_atoms(child)


def _edges(structure: Structure, needs: _Needs) -> Iterator[Edge]:
    if needs.combines_edges:
        for (source, end), kind in _combined_edges(structure, needs.relations).items():
            yield Edge(source, end, (kind, source == end), is_counted=True)
        return
    for relation in needs.followed | needs.counted:
        for source, end in structure.pairs[relation]:
            yield Edge(source, end, relation, relation in needs.counted)


def _combined_edges(
    structure: Structure, relations: set[int]
) -> dict[tuple[int, int], frozenset[int]]:
    """For each pair of neighbours, the relations and converses that hold of it."""
    combined = defaultdict(set)
    for relation in relations | set(map(Structure.converse, relations)):
        for pair in structure.pairs[relation]:
            combined[pair].add(relation)
    return {pair: frozenset(kind) for pair, kind in combined.items()}
