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

The last case also covers closures and pairs. Every value is then preserved by those swaps, so
the class of a pair is told by the classes of its objects, and by whether they are one.

A set that mentions an `object` parameter leaves each object in a class of its own, and one that
mentions a relation of three places does that to the objects in it. Objects of two scenes share a
class only if no set looks at its scene as a whole: by a binder with no edge to follow, by a truth
value, or by `size`.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Operator, Related
from refasp.readings.counter import shapes
from refasp.readings.counter.labels import range_of
from refasp.readings.counter.refinement import Edge, numbered, refined
from refasp.readings.counter.shapes import Binder, Part
from refasp.readings.counter.structure import Array, NumberedDomain

# The parts that see nothing themselves, beyond what their parameters and their own parts do.
_UNSEEING = (
    syntax.Truth, syntax.Member, syntax.Same, syntax.Agreement, syntax.Not, syntax.Connective,
    syntax.Comparison, syntax.Arithmetic, syntax.Remainder, syntax.Count, syntax.Measure,
    syntax.Numeral, syntax.Reference, syntax.Word,
)  # fmt: skip


def classes(structure: NumberedDomain, operators: Sequence[Operator]) -> list[int]:
    """Each object's class. Classes are numbered in the order of their first members."""
    needs = _Needs(structure)
    for operator in operators:
        needs.add(operator)
    if needs.names_objects:
        return list(range(structure.size))
    traits = _traits(structure, needs)
    if needs.has_three_variables:
        for (source, end), kind in _combined_edges(structure, needs.relations).items():
            traits[source].add(kind if source == end else (kind, end))
        return numbered(map(frozenset, traits))
    return refined(numbered(map(frozenset, traits)), _edges(structure, needs))


def pair_classes(structure: NumberedDomain, class_of: Array) -> Array:
    """Each pair's class, given each object's."""
    number = structure.pair(structure.size - 1, structure.size - 1) + 1
    _, firsts, seconds = structure.coordinates(2, np.arange(number))
    keys = (class_of[firsts] * structure.size + class_of[seconds]) * 2 + (firsts == seconds)
    return np.unique(keys, return_inverse=True)[1]


def _traits(structure: NumberedDomain, needs: "_Needs") -> list[set[Hashable]]:
    """What can be seen of each object without following an edge."""
    scenes = structure.scene_of.tolist()
    traits: list[set[Hashable]] = [{("scene", x)} if needs.sees_scene else set() for x in scenes]
    for number in needs.properties:
        for holder in structure.holders[number]:
            traits[holder].add(number)
    for relation in needs.loops:
        for source, end in structure.pairs[relation]:
            if source == end:
                traits[source].add(("loop", relation))
    if needs.sees_triples:
        for each in {x for triples in structure.triples for triple in triples for x in triple}:
            traits[each].add(("object", each))
    return traits


class _Needs:
    """What the operators' sets can observe."""

    def __init__(self, structure: NumberedDomain) -> None:
        self._structure = structure
        self.properties: set[int] = set()
        self.relations: set[int] = set()
        self.loops: set[int] = set()
        self.followed: set[int] = set()
        self.counted: set[int] = set()
        self.combines_edges = self.has_three_variables = self.names_objects = False
        self.sees_scene = self.sees_triples = False

    def add(self, operator: Operator) -> None:
        arities = {len(operator.value.variables), *(each.arity for each in operator.arguments)}
        if 2 in arities:
            self.has_three_variables = self.sees_scene = True
        if not operator.value.variables:
            return  # a truth value is closed, and each scene is a class of its own
        mentioned = shapes.free_names(operator.value)
        for parameter in (each for each in operator.parameters if each.name in mentioned):
            if parameter.kind == "object":
                self.names_objects = True
            elif parameter.kind in ("property", "category"):
                self.properties |= {number for _, number in range_of(self._structure, parameter)}
            elif parameter.kind == "attribute":
                self.properties.update(self._structure.properties.values())
            elif parameter.kind == "measure":
                self.properties.update(*(levels.values() for levels in self._structure.levels))
        self._visit(operator.value.body, operator)

    def _visit(self, part: Part, operator: Operator) -> None:
        if isinstance(part, Binder):
            variables = shapes.free_variables(part)
            is_of_pairs = len(shapes.bound_variables(part)) > 1
            self.sees_scene |= is_of_pairs or not (variables and shapes.guard(part))
            if not variables:
                return
            self.has_three_variables |= len(variables) > 1 or is_of_pairs
            self._add_binder(part, operator)
        else:
            self._add_part(part, operator)
        for child in shapes.children(part):
            self._visit(child, operator)

    def _add_part(self, part: Part, operator: Operator) -> None:
        structure = self._structure
        match part:
            case syntax.HasProperty(attribute, value):
                self.properties.add(structure.property_number(attribute, value))
                self.properties.discard(len(structure.properties))
            case syntax.Measure(syntax.Word(name)) | syntax.Agreement(_, syntax.Word(name)):
                self.properties.update(structure.attributes.get(name, {}).values())
            case Related(_, source, end):
                self.relations |= self._meanings(part, operator)
                if source == end:
                    self.loops |= self._meanings(part, operator)
            case syntax.Closure():
                self.has_three_variables = True
            case syntax.Ternary():
                self.has_three_variables = self.sees_triples = True
            case syntax.Size() | syntax.Member(_, ()):
                self.sees_scene = True
            case _ if not isinstance(part, _UNSEEING):
                raise NotImplementedError(f"the counter's partition cannot judge {part}")

    def _add_binder(self, binder: Binder, operator: Operator) -> None:
        match list(set(_binary_atoms(binder.body))):
            case [Related() as atom]:
                relations = self._meanings(atom, operator)
                if atom.source == shapes.bound_variables(binder)[-1]:
                    relations = set(map(NumberedDomain.converse, relations))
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
            numbers = {number for _, number in range_of(self._structure, parameter)}
        return numbers - {NumberedDomain.IDENTITY}


def _binary_atoms(part: Part) -> Iterator[Related | syntax.Same]:
    """Those that join two terms, outside any further binder."""
    if isinstance(part, Related | syntax.Same):
        ends = (part.source, part.end) if isinstance(part, Related) else (part.left, part.right)
        if len(set(ends)) == 2:
            yield part
    elif not isinstance(part, Binder):
        for child in shapes.children(part):
            yield from _binary_atoms(child)


def _edges(structure: NumberedDomain, needs: _Needs) -> Iterator[Edge]:
    if needs.combines_edges:
        for (source, end), kind in _combined_edges(structure, needs.relations).items():
            yield Edge(source, end, (kind, source == end), is_counted=True)
        return
    for relation in needs.followed | needs.counted:
        for source, end in structure.pairs[relation]:
            yield Edge(source, end, relation, relation in needs.counted)


def _combined_edges(
    structure: NumberedDomain, relations: set[int]
) -> dict[tuple[int, int], frozenset[int]]:
    """For each pair of neighbours, the relations and converses that hold of it."""
    combined = defaultdict(set)
    for relation in relations | set(map(NumberedDomain.converse, relations)):
        for pair in structure.pairs[relation]:
            combined[pair].add(relation)
    return {pair: frozenset(kind) for pair, kind in combined.items()}
