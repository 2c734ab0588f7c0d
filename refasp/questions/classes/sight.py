"""What the formulas of a logic can see of an object, judged by their shapes.

Suppose that every argument is a union of classes. By induction, a subformula with one free
variable is then constant on each class, provided that the members of a class have the same
properties and loops, and see the same through each binder. A binder over y, with x free, sees:

- with no atom that joins x and y: nothing that depends on x;
- with one such atom, which each example or counterexample must satisfy: the classes at its end;
- with one such atom otherwise, or when it counts: how many of each class are at its end, which
  also tells how many are not;
- with several: how many of each class are joined to x in each combination of ways.

A binder with two free variables can see more, and then only twins are surely alike.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.shapes import Binder, Part, everything_in, free_terms, implied_atoms, parts
from refasp.core.logic.syntax import Mark, Operator, Parameter, Variadic
from refasp.core.problem import Problem


class View(NamedTuple):
    relation: str
    is_forward: bool
    is_counted: bool


@dataclass
class Sight:
    views: set[View] = field(default_factory=set)
    loops: set[str] = field(default_factory=set)
    properties: set[tuple[str, str]] = field(default_factory=set)
    sees_categories: bool = False
    sees_measures: bool = False
    sees_identity: bool = False
    sees_combinations: bool = False
    sees_triples: bool = False
    sees_names: bool = False

    @property
    def survives_merging(self) -> bool:
        """Whether all formulas keep their truth when each class becomes one weighted object."""
        is_exact = self.sees_identity or self.sees_combinations or self.sees_triples
        counts_edges = any(view.is_counted for view in self.views)
        return not (is_exact or counts_edges or self.sees_names or self.loops)


def sight_of(problem: Problem) -> Sight:
    sight = Sight()
    for declaration in problem.logic.declarations:
        if not isinstance(declaration, Variadic) and declaration.name not in problem.without:
            _Survey(declaration, problem.domain, sight).run()
    return sight


class _Survey:
    """Adds to a sight what one declaration sees."""

    def __init__(self, declaration: Operator | Mark, domain: Domain, sight: Sight) -> None:
        self._declaration = declaration
        self._parameters = {each.name: each for each in declaration.parameters}
        self._domain = domain
        self._sight = sight

    def run(self) -> None:
        kinds = {parameter.kind for parameter in self._parameters.values()}
        self._sight.sees_categories |= bool(kinds & {"property", "category"})
        self._sight.sees_measures |= bool(kinds & {"property", "measure"})
        self._sight.sees_names |= "object" in kinds
        formulas = [self._declaration.condition]
        if isinstance(self._declaration, Operator):
            formulas.append(self._declaration.value.body)
        for formula in formulas:
            for part in everything_in(formula):
                self._note(part)

    def _note(self, part: Part) -> None:
        match part:
            case syntax.HasProperty(attribute, value):
                self._sight.properties.add((attribute, value))
            case syntax.Measure():
                self._sight.sees_measures = True
            case syntax.Related(_, source, end) if source == end:
                self._sight.loops.update(self._relations(part))
            case syntax.Quantified() | syntax.Comprehension():
                self._look_through(part)

    def _look_through(self, binder: Binder) -> None:
        if len(free_terms(binder)) > 1:
            self._sight.sees_triples = True
            return
        joining = set(_joining_atoms(binder.body))
        if len(joining) > 1:
            self._sight.sees_combinations = True
            return
        for atom in joining:
            is_guard = isinstance(binder, syntax.Quantified) and atom in implied_atoms(
                binder.body, binder.quantifier == "exists"
            )
            if isinstance(atom, syntax.Same):
                self._sight.sees_identity = True
            else:
                self._look_along(atom, atom.end == binder.variable, not is_guard)

    def _look_along(self, atom: syntax.Related, is_forward: bool, is_counted: bool) -> None:
        parameter = self._parameter(atom)
        directions = (True, False) if parameter and parameter.with_converse else (is_forward,)
        self._sight.views.update(
            View(name, direction, is_counted)
            for name in self._relations(atom)
            for direction in directions
        )
        if parameter and parameter.with_equal and is_counted:
            self._sight.sees_identity = True

    def _parameter(self, atom: syntax.Related) -> Parameter | None:
        is_parameter = isinstance(atom.relation, syntax.Reference)
        return self._parameters[atom.relation.name] if is_parameter else None

    def _relations(self, atom: syntax.Related) -> list[str]:
        names = self._domain.relations
        return [name for name in names if self._parameter(atom) or name == atom.relation.name]


def _joining_atoms(part: Part) -> Iterator[syntax.Related | syntax.Same]:
    """The atoms with two different terms, outside any further binder."""
    if isinstance(part, syntax.Related | syntax.Same):
        if len(free_terms(part)) == 2:
            yield part
    elif not isinstance(part, syntax.Quantified | syntax.Comprehension):
        for inner in parts(part):
            yield from _joining_atoms(inner)
