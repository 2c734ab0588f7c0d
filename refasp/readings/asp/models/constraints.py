"""The `models` engine under a user's own constraints, which see it through constraints.lp."""

from collections.abc import Iterator
from functools import partial

from clingo import Control, Symbol

from refasp.core.domain.points import all_points
from refasp.core.domain.scene import ONLY_SCENE, Point
from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic, Mark
from refasp.core.notation.term import function, spelt
from refasp.core.problem import Problem
from refasp.readings.asp.compiler.names import term
from refasp.readings.asp.models.solving import FormSolver
from refasp.readings.asp.models.vetting import ReadableTerms, vetted
from refasp.readings.asp.solver import encoding_text, grounded, written_facts
from refasp.support.limits import Budget
from refasp.support.sandbox import source
from refasp.support.sandbox.budget import within_budget


class ConstrainedSolver:
    """Grounding the user's rules may take the `budget` at each complexity."""

    def __init__(self, problem: Problem, path: str, budget: Budget) -> None:
        self._rules = source.load(path)
        self._budget = budget
        self._solver = FormSolver(problem)
        scene = grounded("scene.lp", written_facts(problem), 0)
        self._facts = [str(atom.symbol) for atom in scene.symbolic_atoms]
        self._types = _types(problem.logic)
        self._points = {
            self._solver.numbering.point(point, arity): _written_point(point, arity)
            for arity in sorted(set(problem.logic.arities.values()))
            for point in all_points(problem.domain, arity)
        }

    def forms(self, complexity: int) -> Iterator[Form]:
        control = self._solver.grounded(complexity)
        job = partial(vetted, self._rules, self._add_vocabulary(control), complexity)
        _add(control, "theirs", within_budget(job, self._budget, self._rules.name))
        control.configuration.solve.project = "project"  # type: ignore[union-attr]
        return self._solver.answers(control)

    def _add_vocabulary(self, control: Control) -> ReadableTerms:
        """Ground what the user's rules may read, and describe it."""
        declared = control.symbolic_atoms.by_signature("constant", 2)
        labels = {x: self._written(x) for x in (atom.symbol.arguments[0] for atom in declared)}
        sorts = self._solver.program.sorts
        lines = [
            encoding_text("constraints.lp", left_out=["forms.lp"]),
            *(f"user({fact})." for fact in self._facts),
            *(f"written({ours},{theirs})." for ours, theirs in labels.items()),
            *(f"written_point({ours},{theirs})." for ours, theirs in self._points.items()),
            *(f"written_sort({sorts[x]},{spelt(x)},{spelt(t)})." for x, t in self._types.items()),
        ]
        _add(control, "vocabulary", "\n".join(lines))
        atoms = control.symbolic_atoms.by_signature("user", 1)
        return ReadableTerms(
            atoms={str(atom.symbol.arguments[0]): atom.is_fact for atom in atoms},
            facts=self._facts,
            labels=list(labels.values()),
            points=list(self._points.values()),
            sorts=list(map(spelt, self._types)),
            types=list(map(spelt, self._types.values())),
        )

    def _written(self, constant: Symbol) -> str:
        """The constant as the asp notation writes a node, without its children."""
        declaration, label = self._solver.decoded(constant)
        name, *arguments = function(declaration.name, self._solver.problem.logic)
        arguments += (spelt(each) if isinstance(each, str) else str(each) for each in label)
        return term(name, arguments)


def _add(control: Control, part: str, text: str) -> None:
    control.add(part, [], text)
    control.ground([(part, [])])


def _written_point(point: Point, arity: int) -> str:
    if arity == 2:
        return f"({','.join(map(spelt, point))})"
    return "()" if arity == 0 and point == ONLY_SCENE else spelt(point)


def _types(logic: Logic) -> dict[str, str]:
    """Sorts that share a declaration, as genx's e and landmark do, are of the first one's type."""
    types = {sort: sort for sort in logic.sorts}
    for declaration in logic.declarations:
        if not isinstance(declaration, Mark):
            shared = {types[sort] for sort in declaration.sorts}
            first = min(shared, key=logic.sorts.index)
            types = {sort: first if each in shared else each for sort, each in types.items()}
    return types
