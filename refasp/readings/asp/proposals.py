"""The candidates of a beam search, level by level, from encodings/beam.lp."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Label
from refasp.core.logic.genx import UNORDERED, E, type_of
from refasp.core.logic.syntax import EQUAL

Indices: TypeAlias = NDArray[np.intp]

JOINS = ("and", "or", "union", "minus")
# Kept forms are numbered from 1. As a join's right side, this is the left side's cardinality.
CARD = 0


class Kept(NamedTuple):
    """What proposing needs to know of a form in the beam.

    A loose form may stand only under a relation. A counted one has a cardinality as a child.
    """

    size: int
    op: str
    members: int
    is_loose: bool
    is_counted: bool


class Proposals(NamedTuple):
    """One level's candidates, in no set order. `joined` has each operator's lefts and rights."""

    leaves: list[tuple[str, Label]]
    applied: list[tuple[str, Label, int]]
    joined: dict[str, tuple[Indices, Indices]]


class Proposer(Protocol):
    def __init__(self, domain: Domain, without: frozenset[str], capacity: int) -> None: ...

    def propose(self, level: int, newest: Sequence[Kept]) -> Proposals:
        """Call it for levels 1, 2, … in turn, with the forms kept at the level before."""


class ClingoProposer:
    """`capacity` exceeds the number of forms that will be kept."""

    def __init__(self, domain: Domain, without: frozenset[str], capacity: int) -> None:
        from clingo import Control

        from refasp.readings.asp.solver import encoding_text, without_facts

        self._capacity = capacity
        self._kept = 0
        # Names never reach clingo: a property or a relation is its number.
        self._constants: dict[str, tuple[str, Label]] = {
            "neg": ("not", ()),
            "rel(equal)": ("rel", (EQUAL,)),
            **{f"is({number},0)": ("is", key) for number, key in enumerate(domain.properties)},
            **{f"rel({number})": ("rel", (key,)) for number, key in enumerate(domain.relations)},
        }
        facts = [
            f"object(1..{len(domain.objects)}).",
            f"value(0..{len(domain.properties) - 1},0).",
            f"relation(0..{len(domain.relations) - 1}).",
            *(f"offset({op},{number * capacity**2})." for number, op in enumerate(JOINS)),
            *without_facts(without, GENX),
        ]
        self._control = Control(["--warn=none", "-c", f"n={capacity}"])
        self._control.add(encoding_text("beam.lp"))
        self._control.add("\n".join(facts))

    def propose(self, level: int, newest: Sequence[Kept]) -> Proposals:
        from clingo import Function, Number, SymbolType

        current = Function("current", [Number(level)])
        if level == 1:
            self._control.ground([("base", [])])
        else:
            self._control.add(f"kept{level}", [], "\n".join(self._facts(newest)))
            self._control.ground([(f"kept{level}", []), ("level", [Number(level)])])
        self._control.assign_external(current, True)
        with self._control.solve(yield_=True) as handle:
            shown = next(iter(handle)).symbols(shown=True)
        self._control.release_external(current)

        proposals, codes = Proposals([], [], {}), []
        for symbol in shown:
            if symbol.type == SymbolType.Number:
                codes.append(symbol.number)
                continue
            term, *child = symbol.arguments
            constant = self._constants.get(str(term), (str(term), ()))
            if child:
                proposals.applied.append((*constant, child[0].number))
            else:
                proposals.leaves.append(constant)
        shape = (len(JOINS), self._capacity, self._capacity)
        ops, left, right = np.unravel_index(np.array(codes, np.intp), shape)
        for number, op in enumerate(JOINS):
            proposals.joined[op] = left[ops == number], right[ops == number]
        return proposals

    def _facts(self, newest: Sequence[Kept]) -> Iterator[str]:
        for form in newest:
            self._kept += 1
            type_ = "e" if type_of(form.op) == E else "p"
            yield f"kept({self._kept},{form.size},{type_},{form.members})."
            if form.op in UNORDERED:
                yield f"headed({self._kept},{form.op})."
            if form.is_loose:
                yield f"loose({self._kept})."
            if form.is_counted:
                yield f"counted({self._kept})."
