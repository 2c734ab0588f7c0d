"""What the formulas of a logic can see of an object, judged by their shapes.

Suppose that every argument is a union of classes. By induction, a subformula with one free
variable is then constant on each class, provided that the members of a class have the same
properties and loops, and see the same through each binder. A binder over y, with x free, sees:

- with no atom that joins x and y: which classes the scene has, or if it counts, how many of each;
- with one such atom, which each example or counterexample must satisfy: the classes at its end;
- with one such atom otherwise, or when it counts: how many of each class are at its end, which
  with the scene's own numbers tells how many are not;
- with several: how many of each class are joined to x in each combination of ways.

A closure in the second case sees no more than its single steps do, taken one after another.
For anything else there is no such argument, and only an isomorphism shows two points alike.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from refasp.core.domain.scene import Domain, Property
from refasp.core.logic import syntax
from refasp.core.logic.shapes import Binder, Part, bound_variables, free_terms, implied_atoms, parts
from refasp.core.logic.syntax import Mark, Operator, Parameter, Reference, Variadic, Word
from refasp.core.logic.vocabulary import measures
from refasp.core.problem import Problem

# The parts that add nothing to what their own parts, and the declaration's parameters, can see.
_WORDLESS = (
    syntax.Truth, syntax.Member, syntax.Same, syntax.Comparison, syntax.Not, syntax.Connective,
    syntax.Numeral, syntax.Reference, syntax.Count, syntax.Arithmetic, syntax.Remainder,
)  # fmt: skip


class View(NamedTuple):
    """A relation, followed in one direction. If it `is_counted`, the number of its ends matters."""

    relation: str
    is_forward: bool
    is_counted: bool = False


class Census(IntEnum):
    """What a formula can learn of the classes in its scene, apart from following relations."""

    NOTHING = 0
    PRESENCE = 1
    NUMBERS = 2


@dataclass
class Visibility:
    """All that a logic's sets and conditions can depend on. It may hold more than they do."""

    properties: set[Property] = field(default_factory=set)
    relations: set[str] = field(default_factory=set)
    ternaries: set[str] = field(default_factory=set)
    loops: set[str] = field(default_factory=set)
    views: set[View] = field(default_factory=set)
    # What bears on the truth of a formula about an object, and what bears on any formula.
    object_census: Census = Census.NOTHING
    scene_census: Census = Census.PRESENCE
    sees_identity: bool = False
    sees_combinations: bool = False
    sees_names: bool = False
    needs_isomorphism: bool = False
    # Whether it has a closure, an agreement, or a sort of truth values.
    is_beyond_merging: bool = False

    @property
    def survives_merging(self) -> bool:
        """Whether all formulas keep their truth when each class becomes one weighted object."""
        is_exact = self.sees_identity or self.sees_combinations or self.needs_isomorphism
        counts_edges = any(view.is_counted for view in self.views)
        return not (is_exact or counts_edges or self.loops or self.is_beyond_merging)


def visibility(problem: Problem) -> Visibility:
    arities = problem.logic.arities.values()
    visible = Visibility(needs_isomorphism=2 in arities, is_beyond_merging=0 in arities)
    vocabulary = Vocabulary(problem.domain)
    for declaration in problem.logic.declarations:
        if not isinstance(declaration, Variadic) and declaration.name not in problem.without:
            _Inspection(declaration, vocabulary, visible).run()
    return visible


class Vocabulary:
    """The properties and relations of a domain that a word or a parameter can stand for."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    @cached_property
    def _measures(self) -> set[str]:
        return set(measures(self.domain))

    def properties(self, parameter: Parameter) -> list[Property]:
        keys = self.domain.properties
        if parameter.kind in ("property", "attribute"):
            return list(keys)
        if parameter.kind in ("category", "measure"):
            numeric = self._measures
            return [key for key in keys if (key[0] in numeric) == (parameter.kind == "measure")]
        return []

    def named(self, atom: syntax.HasProperty) -> list[Property]:
        keys = self.domain.properties
        return [key for key in keys if key[1] == atom.value and atom.attribute in (None, key[0])]

    def relations(self, relation: Word | Reference) -> list[str]:
        names = self.domain.relations
        return [name for name in names if isinstance(relation, Reference) or name == relation.name]

    def views(self, atom: syntax.Related, end: str, parameters: dict[str, Parameter]) -> list[View]:
        """The ways in which the atom can lead from its other term to `end`."""
        is_two_way = (
            isinstance(atom.relation, Reference) and parameters[atom.relation.name].with_converse
        )
        directions = (True, False) if is_two_way else (atom.end == end,)
        return [View(name, each) for name in self.relations(atom.relation) for each in directions]


class _Inspection:
    """Adds what one declaration can see to a visibility."""

    def __init__(
        self, declaration: Operator | Mark, vocabulary: Vocabulary, visible: Visibility
    ) -> None:
        self._declaration = declaration
        self._parameters = {each.name: each for each in declaration.parameters}
        self._vocabulary = vocabulary
        self._visible = visible

    def run(self) -> None:
        for parameter in self._parameters.values():
            self._visible.properties.update(self._vocabulary.properties(parameter))
            if parameter.kind == "object":
                self._visible.sees_names = self._visible.needs_isomorphism = True
        self._inspect(self._declaration.condition, is_about_object=False)
        if isinstance(self._declaration, Operator):
            self._inspect(self._declaration.value.body, is_about_object=True)

    def _inspect(self, part: Part, is_about_object: bool) -> None:
        match part:
            case syntax.Quantified() | syntax.Comprehension():
                self._take_census(self._look_through(part), is_about_object)
                is_about_object = True
            case syntax.Size():
                self._take_census(Census.NUMBERS, is_about_object)
            case _:
                self._note_words(part)
        for inner in parts(part):
            self._inspect(inner, is_about_object)

    def _take_census(self, census: Census, is_about_object: bool) -> None:
        self._visible.scene_census = max(self._visible.scene_census, census)
        if is_about_object:
            self._visible.object_census = max(self._visible.object_census, census)

    def _note_words(self, part: Part) -> None:
        visible, domain = self._visible, self._vocabulary.domain
        match part:
            case syntax.HasProperty():
                visible.properties.update(self._vocabulary.named(part))
            case syntax.Measure(attribute) | syntax.Agreement(attribute=attribute):
                visible.is_beyond_merging |= isinstance(part, syntax.Agreement)
                if isinstance(attribute, Word):
                    visible.properties.update(
                        x for x in domain.properties if x[0] == attribute.name
                    )
            case syntax.Related(relation, source, end):
                names = self._vocabulary.relations(relation)
                visible.relations.update(names)
                visible.loops.update(names if source == end else ())
            case syntax.Closure(step):
                visible.is_beyond_merging = True
                visible.needs_isomorphism |= len(free_terms(step)) < 2
            case syntax.Ternary(relation):
                visible.needs_isomorphism = True
                is_any = isinstance(relation, Reference)
                visible.ternaries.update(
                    x for x in domain.ternaries if is_any or x == relation.name
                )
            case _:
                assert isinstance(part, _WORDLESS), part

    def _look_through(self, binder: Binder) -> Census:
        """Note what the binder sees along relations, and return what it sees of the whole scene."""
        is_count = isinstance(binder, syntax.Comprehension)
        truth = not (isinstance(binder, syntax.Quantified) and binder.quantifier == "forall")
        bound = bound_variables(binder)
        if len(bound) > 1 or len(free_terms(binder)) > 1:
            self._visible.needs_isomorphism = True
            return Census.NUMBERS
        joining = set(_joining_atoms(binder.body))
        if not joining:
            return Census.NUMBERS if is_count else Census.PRESENCE
        is_guarded = not joining.isdisjoint(implied_atoms(binder.body, truth))
        self._look_along(joining, bound[0], is_counted=is_count or not is_guarded)
        return Census.NOTHING if is_guarded else Census.NUMBERS

    def _look_along(self, joining: set[Part], end: str, is_counted: bool) -> None:
        match list(joining):
            case [syntax.Same()]:
                self._visible.sees_identity = True
            case [syntax.Related() as step]:
                self._add_views(step, end, is_counted)
            case [syntax.Closure(syntax.Related() as step)] if not is_counted:
                self._add_views(step, end, is_counted)
            case atoms if all(isinstance(each, syntax.Related | syntax.Same) for each in atoms):
                self._visible.sees_combinations = True
            case _:
                self._visible.needs_isomorphism = True

    def _add_views(self, step: syntax.Related, end: str, is_counted: bool) -> None:
        views = self._vocabulary.views(step, end, self._parameters)
        self._visible.views.update(view._replace(is_counted=is_counted) for view in views)
        if is_counted and isinstance(step.relation, Reference):
            self._visible.sees_identity |= self._parameters[step.relation.name].with_equal


def _joining_atoms(part: Part) -> Iterator[Part]:
    """The atoms that relate two different terms, outside any further binder.

    A comparison or an agreement is not one, as it depends only on each object's own properties.
    """
    if isinstance(
        part, syntax.Related | syntax.Same | syntax.Closure | syntax.Ternary | syntax.Member
    ):
        if len(free_terms(part)) > 1:
            yield part
    elif not isinstance(part, syntax.Quantified | syntax.Comprehension):
        for inner in parts(part):
            yield from _joining_atoms(inner)
