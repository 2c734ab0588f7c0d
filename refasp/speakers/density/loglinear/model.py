"""The `loglinear` model. It has no search of its own: its candidates are all of Z."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum
from typing import Any

import numpy as np

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic, Templates
from refasp.speakers.density.exact import all_of_z, simplest_of_z
from refasp.speakers.density.fitting import Vector, checked_weights, rounded_weights
from refasp.speakers.density.loglinear.cues import PRIOR, NodeCues
from refasp.speakers.density.ranking import Request
from refasp.speakers.density.results import Reason
from refasp.support.errors import RefaspError
from refasp.support.limits import MAX_COMPLEXITY


@dataclass(frozen=True)
class LogLinear:
    """`bound` is the greatest complexity that it was trained on."""

    logic: Logic
    weights: Mapping[str, float]
    bound: int

    @classmethod
    def untrained(cls, logic: Logic) -> "LogLinear":
        return cls(logic, PRIOR, MAX_COMPLEXITY)

    def candidates(self, domain: Domain, request: Request) -> list[Form]:
        request = request._replace(logic=self.logic)
        if request.bound:
            return all_of_z(domain, request)
        return simplest_of_z(domain, request._replace(bound=self.bound))

    def scores(self, domain: Domain, forms: Sequence[Form]) -> Vector:
        cues, weights = NodeCues(domain, self.logic), self.weights
        return np.array([fsum([weights.get(name, 0) for name in cues.of(form)]) for form in forms])

    def reasons(self, domain: Domain, form: Form) -> list[Reason]:
        counts = Counter(NodeCues(domain, self.logic).of(form))
        return [Reason(name, count, self.weights.get(name, 0)) for name, count in counts.items()]

    def encode(self) -> dict[str, Any]:
        from refasp.core.logic.source.printing import logic_text

        return {
            "logic": {"name": self.logic.name, "text": logic_text(self.logic)},
            "bound": self.bound,
            "weights": rounded_weights(self.weights),
        }

    @classmethod
    def decode(cls, parameters: dict[str, Any]) -> "LogLinear":
        from refasp.core.logic.source.reading import from_text

        stored, bound = parameters["logic"], int(parameters["bound"])
        if not 1 <= bound <= MAX_COMPLEXITY:
            raise ValueError("the bound is out of range")
        try:
            logic = replace(from_text(str(stored["text"])), name=str(stored["name"]))
        except RefaspError as error:
            raise ValueError(f"its logic cannot be read: {error.cause}") from None
        return cls(logic, checked_weights(parameters["weights"]), bound)


def is_same_logic(one: Logic, other: Logic) -> bool:
    """Whether two logics differ at most in their names, their order, and how they print."""

    def meaning(logic: Logic) -> object:
        return logic.root, {replace(each, templates=Templates()) for each in logic.declarations}

    return meaning(one) == meaning(other)
