"""Proofs for the part of an obligation that is propositional or modal, which are decidable.

A way to fail demands that some objects exist, and the assumptions may say that all objects are of
some kind. Sentences of any other shape are passed over, which can lose a proof but not make one.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from refasp.questions.claims import sentences
from refasp.questions.claims.modal import (
    FALSE,
    TRUE,
    Formula,
    is_exact,
    is_propositional,
    junction,
    negation,
)
from refasp.questions.claims.obligations import Obligation
from refasp.questions.claims.provers.tableau import Tableau, TableauWithAxiom, World
from refasp.questions.claims.sentences import Predicate, Sentence
from refasp.questions.claims.translation import modal


class _ModalCase(NamedTuple):
    """Each of the `demands` is true of some object, and the `axiom` of all."""

    demands: list[Formula]
    axiom: Formula
    is_whole: bool

    @property
    def is_propositional(self) -> bool:
        return self.is_whole and all(map(is_propositional, [self.axiom, *self.demands]))


def modal_proof(obligation: Obligation) -> Literal["propositional", "modal"] | None:
    """The kind of proof, if there is one."""
    cases = _cases(obligation)
    if all(_is_refuted(case, obligation.single_valued) for case in cases):
        return "propositional" if all(case.is_propositional for case in cases) else "modal"
    return None


def modal_countermodel(obligation: Obligation) -> list[World] | None:
    """Objects that make a countermodel together, if a way to fail is modal and has no axiom."""
    mentions = obligation.mentions
    if mentions.measures or mentions.attributes or mentions.objects or mentions.synonyms:
        return None
    tableau = Tableau(obligation.single_valued)
    for case in _cases(obligation):
        if case.is_whole and case.axiom == TRUE:
            worlds = [world for demand in case.demands if (world := tableau.model(demand))]
            if len(worlds) == len(case.demands):
                return worlds
    return None


def _cases(obligation: Obligation) -> list[_ModalCase]:
    return [_case([*obligation.assumptions, failure]) for failure in obligation.failures]


def _case(closed: Iterable[Sentence]) -> _ModalCase:
    demands, axioms, is_whole = [], [], True
    for part in _conjuncts(closed):
        match part:
            case sentences.Existential(predicate, ()):
                demands.append(modal(predicate.body))
            case sentences.Negation(sentences.Existential(predicate, ())):
                axioms.append(negation(modal(predicate.body)))
            case sentences.FALSE:
                demands.append(FALSE)
            case _:
                is_whole = False
    is_whole = is_whole and all(map(is_exact, [*demands, *axioms]))
    return _ModalCase(demands or [TRUE], junction("and", axioms), is_whole)


def _conjuncts(closed: Iterable[Sentence]) -> Iterator[Sentence]:
    for sentence in closed:
        match sentence:
            case sentences.Conjunction(parts):
                yield from _conjuncts(parts)
            case sentences.Atomic(Predicate(0, body)):
                yield from _conjuncts([body])
            case _:
                yield sentence


def _is_refuted(case: _ModalCase, single_valued: bool) -> bool:
    if FALSE in case.demands:
        return True
    if case.is_propositional:
        # sympy takes half a second to import.
        from refasp.questions.claims.provers.propositional import is_satisfiable

        wanted = (junction("and", [demand, case.axiom]) for demand in case.demands)
        return not all(is_satisfiable(each, single_valued) for each in wanted)
    if case.axiom == TRUE:
        return not all(map(Tableau(single_valued).model, case.demands))
    return not all(map(TableauWithAxiom(single_valued, case.axiom).is_satisfiable, case.demands))
