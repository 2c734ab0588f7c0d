"""Where an operator looks at its arguments, so that a page can show the witnesses.

`{ x | exists y: R(x,y) & A(y) }` asks A of the objects that R leads to from x. This module reads
that off the formula. It says which points to show, and only the evaluator says what holds of them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.shapes import Binder, Part, bound_variables, own_terms, parts
from refasp.core.logic.signature import split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Operator, Variadic
from refasp.questions.explanation.parts import Part as Subform

# The position of an object in the node's own point, or the name of a bound variable.
Term: TypeAlias = int | str

# In a larger scene a closure can have too many pairs for a page.
_MOST_CLOSED_OBJECTS = 300


class Way(NamedTuple):
    """From one place of a relation's tuples to another, in one step or by a `closure`, + or *."""

    relation: str
    start: int
    end: int
    closure: str = ""


class Lookup(NamedTuple):
    """For each child, the `terms` of the atom that asks it, or None if there is no simple one.

    A bound variable in `ranges` runs along a way, from an object of the node's point. Any other
    runs over the scene.
    """

    terms: list[tuple[Term, ...] | None]
    ranges: dict[str, tuple[int, Way]]


def lookup(subform: Subform, domain: Domain) -> Lookup:
    declaration = subform.declaration
    if isinstance(declaration, Variadic):
        return Lookup([tuple(range(subform.arity))] * len(subform.node.children), {})
    if not isinstance(declaration, Operator):
        return Lookup([], {})
    own: dict[str, Term] = {name: at for at, name in enumerate(declaration.value.variables)}
    atoms = list(_atoms(declaration.value.body, own))
    terms = [_asked(each.name, atoms) for each in declaration.arguments]
    ranges: dict[str, tuple[int, Way]] = {}
    for atom, its_terms in atoms:
        starts = [(at, x) for at, x in enumerate(its_terms) if isinstance(x, int)]
        for end, variable in enumerate(its_terms):
            is_asked = isinstance(variable, str) and any(variable in (x or ()) for x in terms)
            if is_asked and starts and (way := _way(atom, starts[0][0], end, subform, domain)):
                ranges.setdefault(str(variable), (starts[0][1], way))
    return Lookup(terms, ranges)


def adjacency(way: Way, domain: Domain) -> Mapping[str, Collection[str]]:
    """The objects that the way leads to from each."""
    if way.relation == EQUAL:
        return {name: [name] for name in domain.objects}
    ends: dict[str, set[str]] = defaultdict(set)
    for row in (*domain.relations.get(way.relation, ()), *domain.ternaries.get(way.relation, ())):
        ends[row[way.start]].add(row[way.end])
    if not way.closure:
        return ends
    import networkx

    graph = networkx.DiGraph(ends)
    graph.add_nodes_from(domain.objects)
    closed = networkx.transitive_closure(graph, reflexive=way.closure == "*")
    return {name: list(closed[name]) for name in domain.objects}


def _atoms(part: Part, scope: dict[str, Term]) -> Iterator[tuple[Part, tuple[Term, ...]]]:
    """Each atom with its terms. One with an object parameter is passed over."""
    if isinstance(part, Binder):
        scope = scope | {name: name for name in bound_variables(part)}
    if isinstance(part, syntax.Member | syntax.Related | syntax.Ternary | syntax.Closure):
        names = own_terms(part.step if isinstance(part, syntax.Closure) else part)
        if scope.keys() >= set(names):
            yield part, tuple(scope[name] for name in names)
    else:
        for inner in parts(part):
            yield from _atoms(inner, scope)


def _asked(argument: str, atoms: list[tuple[Part, tuple[Term, ...]]]) -> tuple[Term, ...] | None:
    """The terms of the argument's most telling atom: one with a single bound variable, if any."""
    found = []
    for atom, terms in atoms:
        match atom:
            case syntax.Member(name) if name == argument:
                found.append(terms)
            case syntax.Closure(syntax.Member(name)) if name == argument:
                found.append((terms[0], "first step"))

    def variables(terms: tuple[Term, ...]) -> int:
        return len({term for term in terms if isinstance(term, str)})

    return max((each for each in found if variables(each) <= 1), key=variables, default=None)


def _way(atom: Part, start: int, end: int, subform: Subform, domain: Domain) -> Way | None:
    closure = ""
    if isinstance(atom, syntax.Closure):
        if max(map(len, domain.scenes.values() or [domain.objects])) > _MOST_CLOSED_OBJECTS:
            return None
        closure = "*" if atom.is_reflexive else "+"
        atom = atom.step
    if not isinstance(atom, syntax.Related | syntax.Ternary):
        return None
    name = atom.relation.name
    if isinstance(atom.relation, syntax.Reference):
        assert isinstance(subform.declaration, Operator)
        labels = split_label(subform.declaration.parameters, subform.node.label)
        parameter, (name,) = next(each for each in labels if each[0].name == name)
        if parameter.with_converse and name.startswith(CONVERSE):
            return Way(name.removeprefix(CONVERSE), end, start, closure)
    return Way(name, start, end, closure)
