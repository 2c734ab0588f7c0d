"""A tableau for multi-modal K. It builds a model, or shows that there is none."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from refasp.core.domain.scene import Property
from refasp.questions.claims.modal import Formula, difference, junction, negation


class World(NamedTuple):
    """An object of a model: its properties, and its successors with their relations."""

    properties: frozenset[Property]
    successors: tuple[tuple[str, World], ...] = ()


class _Branch(NamedTuple):
    known: frozenset[Formula]
    disjunctions: tuple[tuple[Formula, ...], ...]


class Tableau:
    def __init__(self, single_valued: bool) -> None:
        self._single_valued = single_valued
        self.model = lru_cache(2**16)(self._search)

    def are_equivalent(self, one: Formula, other: Formula) -> bool:
        return not (self.model(difference(one, other)) or self.model(difference(other, one)))

    def _search(self, formula: Formula) -> World | None:
        pending: list[tuple[_Branch, list[Formula]]] = [(_Branch(frozenset(), ()), [formula])]
        while pending:
            branch = self._saturated(*pending.pop())
            # More formulas cannot revive a successor, so try them before each split.
            world = self._world(branch.known) if branch else None
            if branch is None or world is None:
                continue
            if not branch.disjunctions:
                return world
            choice = min(branch.disjunctions, key=len)[0]
            pending += [(branch, [negation(choice)]), (branch, [choice])]
        return None

    def _saturated(self, branch: _Branch, new: list[Formula]) -> _Branch | None:
        """The branch with all that follows without a choice, or None if it closes."""
        known, disjunctions = set(branch.known), list(branch.disjunctions)
        while new:
            while new:
                formula = new.pop()
                if negation(formula) in known:
                    return None
                if formula not in known:
                    known.add(formula)
                    new += formula.parts if formula.kind == "and" else ()
                    disjunctions += [formula.parts] if formula.kind == "or" else ()
            disjunctions = [
                tuple(part for part in parts if negation(part) not in known)
                for parts in disjunctions
                if known.isdisjoint(parts)
            ]
            if () in disjunctions:
                return None
            new = [parts[0] for parts in disjunctions if len(parts) == 1]
        return _Branch(frozenset(known), tuple(disjunctions))

    def _world(self, known: frozenset[Formula]) -> World | None:
        properties = frozenset(formula.label for formula in known if formula.kind == "has")
        if self._single_valued and len({attribute for attribute, _ in properties}) < len(
            properties
        ):
            return None
        boxes = [formula for formula in known if formula.kind == "all"]
        successors = []
        for _, label, (wanted,) in sorted(formula for formula in known if formula.kind == "some"):
            demanded = (box.parts[0] for box in boxes if box.label == label)
            successor = self.model(junction("and", [wanted, *demanded]))
            if successor is None:
                return None
            successors.append((label[0], successor))
        return World(properties, tuple(successors))


class TableauWithAxiom(Tableau):
    """For models in which an axiom holds of every object. It decides, but builds no model.

    A formula that is met again below itself is taken to be satisfiable, as a model may loop.
    That can only be too hopeful, so every refutation stands, and the search is repeated until
    it finds no new one.
    """

    def __init__(self, single_valued: bool, axiom: Formula) -> None:
        super().__init__(single_valued)
        self._axiom = axiom
        self._open: set[Formula] = set()
        self._refuted: set[Formula] = set()

    def is_satisfiable(self, formula: Formula) -> bool:
        while True:
            known = len(self._refuted)
            self.model.cache_clear()
            if self.model(formula) is None or len(self._refuted) == known:
                return formula not in self._refuted

    def _search(self, formula: Formula) -> World | None:
        if formula in self._refuted:
            return None
        if formula in self._open:
            return World(frozenset())
        self._open.add(formula)
        world = super()._search(junction("and", [formula, self._axiom]))
        self._open.remove(formula)
        if world is None:
            self._refuted.add(formula)
        return world
