"""The `models` engine for any logic, by encodings/forms.lp."""

from collections.abc import Iterable, Iterator
from functools import cache

from clingo import Symbol

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.syntax import Declaration, Logic, Variadic
from refasp.readings.asp.compiler.numbering import Numbering
from refasp.readings.asp.models.program import Program
from refasp.readings.asp.solver import grounded


class Solver:
    def __init__(self, domain: Domain, without: frozenset[str], logic: Logic) -> None:
        self._numbering = numbering = Numbering(domain)
        self._program = Program(logic, without, numbering.calculator)
        facts = numbering.facts([[name] for name in domain.objects], self._program.words)
        unlabelled = (
            f"unlabelled({x})."
            for x in sorted(numbering.number[name] for name in domain.unlabelled)
        )
        self._input = "\n".join([*facts, *unlabelled, self._program.text])
        # Walking a symbol's arguments costs more than finding an answer set.
        self._node = cache(self._decoded)

    def forms(self, complexity: int) -> Iterator[Form]:
        control = grounded("forms.lp", self._input, complexity, ["0"], self._numbering.calculator)
        with control.solve(yield_=True) as handle:
            for model in handle:
                yield self._assembled(model.symbols(shown=True))

    def _assembled(self, atoms: Iterable[Symbol]) -> Form:
        """The form whose nodes these are, built from the last in preorder to the first."""
        stack: list[tuple[Form, int]] = []
        for _, span, declaration, label in sorted(map(self._node, atoms), reverse=True):
            children, nodes = [], 1
            while nodes < span:
                child, child_span = stack.pop()
                children.append(child)
                nodes += child_span
            stack.append((made(declaration, children, label), span))
        return stack[0][0]

    def _decoded(self, atom: Symbol) -> tuple[int, int, Declaration, Label]:
        slot, constant, span = atom.arguments
        declaration = self._program.declarations[constant.name]
        parameters = () if isinstance(declaration, Variadic) else declaration.parameters
        label = self._numbering.label(parameters, constant.arguments)
        return slot.number, span.number, declaration, label
