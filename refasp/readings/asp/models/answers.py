"""Reading forms from the answer sets of encodings/models.lp."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeAlias

from clingo import Control, Symbol, parse_term

from refasp.core.domain.asp_facts import fact_lines
from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import EQUAL, Form, Label
from refasp.core.notation.term import spelt
from refasp.readings.asp.solver import without_facts

# A node's place in preorder, its complexity, operator and label.
_Slot: TypeAlias = tuple[int, int, str, Label]


def scene_facts(domain: Domain, without: frozenset[str]) -> str:
    """The input of an encoding, with the names that a user's rules would write."""
    return "\n".join([*fact_lines(domain, spelt), *without_facts(without, GENX), ""])


class Decoder:
    def __init__(self, domain: Domain) -> None:
        self._names = {parse_term(spelt(name)): name for name in _vocabulary(domain)}
        # Walking a symbol's arguments costs more than finding an answer set.
        self._slot = cache(self._decoded)

    def forms(self, control: Control) -> Iterator[Form]:
        with control.solve(yield_=True) as handle:
            for model in handle:
                yield self.form(model.symbols(shown=True))

    def form(self, atoms: Iterable[Symbol]) -> Form:
        return _assembled(sorted(map(self._slot, atoms), reverse=True))

    def _decoded(self, atom: Symbol) -> _Slot:
        slot, constant, size = atom.arguments
        return slot.number, size.number, *_constant(constant, self._names)


def _assembled(slots: list[_Slot]) -> Form:
    """The form whose nodes these are, from the last in preorder to the first."""
    stack: list[Form] = []
    for _, size, op, label in slots:
        children = []
        while size > 1:
            children.append(stack.pop())
            size -= children[-1].complexity
        stack.append(Form(op, children, label))
    return stack[0]


def _vocabulary(domain: Domain) -> Iterable[str]:
    return {EQUAL, *domain.relations, *(name for key in domain.properties for name in key)}


def _constant(term: Symbol, names: dict[Symbol, str]) -> tuple[str, Label]:
    if term.name == "card":
        return "card", (term.arguments[0].number,)
    return "not" if term.name == "neg" else term.name, tuple(names[part] for part in term.arguments)
