"""The provers in turn. z3 is imported only if it is needed."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from refasp.questions.claims.obligations import Obligation
from refasp.questions.claims.provers.modal_proofs import modal_proof

if TYPE_CHECKING:
    from refasp.questions.claims.provers.venn import VennProver

ProofKind: TypeAlias = Literal[
    "propositional", "modal", "counting", "first-order", "exhaustive", "evaluation"
]

_HEADER = """\
; refasp obligation, format version 1
; Every countermodel to the claim gives a model of these assertions, so "unsat" proves the claim.
; Where a proof has several steps, each must be "unsat".
; "sat" refutes nothing: the model may be infinite, or be wrong about a count or a closure.
"""


@dataclass(frozen=True)
class Proof:
    """`rests_on_names` says that it needs two names to be two objects."""

    kind: ProofKind
    rests_on_names: bool = False


class Provers:
    def __init__(self, obligation: Obligation) -> None:
        self._obligation = obligation

    @cached_property
    def venn(self) -> "VennProver":
        from refasp.questions.claims.provers.venn import VennProver

        return VennProver(self._obligation)

    def proof(self) -> Proof | None:
        kind = modal_proof(self._obligation) or self._by_z3()[0]
        if kind and self._obligation.names_apart:
            without_names = Provers(replace(self._obligation, names_apart=())).proof()
            return without_names or Proof(kind, rests_on_names=True)
        return Proof(kind) if kind else None

    def smtlib(self) -> str:
        """What z3 finds unsatisfiable, or if there is no proof the plainest script."""
        from refasp.questions.claims.provers.first_order import plain_script

        return _HEADER + (self._by_z3()[1] or plain_script(self._obligation))

    def _by_z3(self) -> tuple[ProofKind | None, str | None]:
        from refasp.questions.claims.provers.first_order import first_order_proof, stepwise_proof

        has_counts = self._obligation.has_counts
        if has_counts and (text := self.venn.proof()):
            return "counting", text
        if text := first_order_proof(self._obligation):
            return "first-order", text
        if not has_counts and (text := self.venn.proof()):
            return "counting", text
        text = stepwise_proof(self._obligation)
        return "first-order" if text else None, text
