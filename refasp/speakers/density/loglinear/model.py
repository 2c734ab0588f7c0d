"""The `loglinear` model. It has no search of its own: its candidates are all of Z."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum
from typing import Any

import numpy as np

from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.speakers.density.exact import all_of_z, simplest_of_z
from refasp.speakers.density.fitting import Vector, checked_weights, rounded_weights
from refasp.speakers.density.loglinear.cues import PRIOR, NodeCues
from refasp.speakers.density.results import ScoreTerm
from refasp.support.errors import RefaspError
from refasp.support.limits import MAX_COMPLEXITY


@dataclass(frozen=True)
class LogLinear:
    """It was trained on the forms of this `logic`, up to the complexity `bound`."""

    logic: Logic
    weights: Mapping[str, float]
    bound: int

    @classmethod
    def untrained(cls, logic: Logic) -> "LogLinear":
        return cls(logic, PRIOR, MAX_COMPLEXITY)

    def candidates(self, problem: Problem, bound: int | None) -> list[Form]:
        return all_of_z(problem, bound) if bound else simplest_of_z(problem, self.bound)

    def scores(self, problem: Problem, forms: Sequence[Form]) -> Vector:
        cues, weights = NodeCues(problem.domain, problem.logic), self.weights
        return np.array([fsum([weights.get(name, 0) for name in cues.of(form)]) for form in forms])

    def reasons(self, problem: Problem, form: Form) -> list[ScoreTerm]:
        counts = Counter(NodeCues(problem.domain, problem.logic).of(form))
        return [ScoreTerm(name, count, self.weights.get(name, 0)) for name, count in counts.items()]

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
