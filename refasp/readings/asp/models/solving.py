"""The `models` engine: one form in each answer set of encodings/forms.lp."""

from collections.abc import Iterable, Iterator
from functools import cache

from clingo import Control, Symbol

from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.syntax import Declaration, Variadic
from refasp.core.problem import Problem
from refasp.readings.asp.compiler.numbering import NumberedDomain
from refasp.readings.asp.models.program import TreeProgram
from refasp.readings.asp.solver import grounded


class FormSolver:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.numbering = numbering = NumberedDomain(problem.domain)
        self.program = TreeProgram(problem.logic, problem.without, numbering.calculator)
        groups = [[name] for name in problem.domain.objects]
        facts = [*numbering.facts(groups, self.program.words), *numbering.target_facts(groups)]
        self._input = "\n".join([*facts, self.program.text])
        # Walking a symbol's arguments costs more than finding an answer set.
        self._node = cache(self._decoded_node)

    def forms(self, complexity: int) -> Iterator[Form]:
        return self.answers(self.grounded(complexity))

    def grounded(self, complexity: int) -> Control:
        return grounded("forms.lp", self._input, complexity, ["0"], self.numbering.calculator)

    def answers(self, control: Control) -> Iterator[Form]:
        with control.solve(yield_=True) as handle:
            for model in handle:
                yield self._assembled(model.symbols(shown=True))

    def decoded(self, constant: Symbol) -> tuple[Declaration, Label]:
        declaration = self.program.declarations[constant.name]
        parameters = () if isinstance(declaration, Variadic) else declaration.parameters
        return declaration, self.numbering.label(parameters, constant.arguments)

    def _assembled(self, atoms: Iterable[Symbol]) -> Form:
        """The form whose nodes these are, built from the last in preorder to the first."""
        stack: list[tuple[Form, int]] = []
        for _, span, declaration, label, form in sorted(map(self._node, atoms), reverse=True):
            children, nodes = [], 1
            while nodes < span:
                child, child_span = stack.pop()
                children.append(child)
                nodes += child_span
            stack.append((form or made(declaration, children, label), span))
        return stack[0][0]

    def _decoded_node(self, atom: Symbol) -> tuple[int, int, Declaration, Label, Form | None]:
        """Its slot, span, declaration and label, and for a leaf the form itself."""
        slot, constant, span = atom.arguments
        declaration, label = self.decoded(constant)
        leaf = made(declaration, (), label) if span.number == 1 else None
        return slot.number, span.number, declaration, label, leaf
