"""The `general` model: a log-linear choice among plain descriptions."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from math import fsum
from typing import Any

import numpy as np

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import DETERMINERS
from refasp.core.problem import Problem
from refasp.language.semantics.meanings import parts
from refasp.readings.evaluator.membership import Membership
from refasp.speakers.density.fitting import Vector, checked_weights, rounded_weights
from refasp.speakers.density.general.cues import DescriptionCues
from refasp.speakers.density.general.descriptions import (
    NotPlainError,
    phrase_of,
    plain,
)
from refasp.speakers.density.general.scene import PhraseScene
from refasp.speakers.density.general.search import DescriptionSearch
from refasp.speakers.density.general.writing import DescriptionWriter
from refasp.speakers.density.results import ScoreTerm
from refasp.support.limits import MAX_COMPLEXITY

# Scoring all of Z meets forms that the search never writes. Z grows about tenfold with each
# node, so a node must cost more than ln 10 for such forms to keep a small share.
_REWORDED = -4.0
_SPARE_NODE = -3.0
_UNSAYABLE = -8.0


@dataclass(frozen=True)
class General:
    weights: Mapping[str, float]

    def candidates(self, problem: Problem, bound: int | None) -> list[Form]:
        z, most = Membership(problem), bound or MAX_COMPLEXITY
        forms = written_descriptions(PhraseScene(problem.domain), problem).values()
        return [form for form in forms if form.complexity <= most and form in z]

    def scores(self, problem: Problem, forms: Sequence[Form]) -> Vector:
        scorer = _DescriptionScorer(self.weights, problem)
        return np.array(
            [fsum(each.value * each.weight for each in scorer.reasons(form)) for form in forms]
        )

    def reasons(self, problem: Problem, form: Form) -> list[ScoreTerm]:
        return _DescriptionScorer(self.weights, problem).reasons(form)

    def encode(self) -> dict[str, Any]:
        return {"weights": rounded_weights(self.weights)}

    @classmethod
    def decode(cls, parameters: dict[str, Any]) -> "General":
        return cls(checked_weights(parameters["weights"]))


def written_descriptions(scene: PhraseScene, problem: Problem) -> dict[Form, Form]:
    """The descriptions that the search finds and that the logic can say, each with its form."""
    writer = DescriptionWriter(problem)
    found = DescriptionSearch(scene, writer.shapes).descriptions()
    return {each: form for each in found if (form := writer.form(each))}


class _DescriptionScorer:
    """Finds the reasons for any form's score. What is left out of the logic has no say in that."""

    def __init__(self, weights: Mapping[str, float], problem: Problem) -> None:
        writer = DescriptionWriter(replace(problem, without=frozenset()))
        self._weights = weights
        self._scene = PhraseScene(problem.domain)
        self._cues = cache(DescriptionCues(self._scene).of)
        self._meaning = writer.shapes.meaning
        self._form = writer.form
        self._written = cache(self._own_form)

    def reasons(self, form: Form) -> list[ScoreTerm]:
        with suppress(NotPlainError):
            description = plain(self._meaning(form))
            if own := self._written(description):
                return self._of_description(description, form, own)
        return [
            ScoreTerm("unsayable", 1, _UNSAYABLE),
            ScoreTerm("spare node", form.complexity, _SPARE_NODE),
        ]

    def _own_form(self, description: Form) -> Form | None:
        """There is none if a noun phrase describes nothing, as with an unclear superlative."""
        sets = (each for each in parts(description) if each.op in DETERMINERS)
        is_void = not all(self._scene.value(phrase_of(each)) for each in sets)
        return None if is_void else self._form(description)

    def _of_description(self, description: Form, form: Form, own: Form) -> list[ScoreTerm]:
        cues = self._cues(description).items()
        terms = [ScoreTerm(name, amount, self._weights.get(name, 0.0)) for name, amount in cues]
        if form != own:
            terms.append(ScoreTerm("reworded", 1, _REWORDED))
        if form.complexity > own.complexity:
            terms.append(ScoreTerm("spare node", form.complexity - own.complexity, _SPARE_NODE))
        return terms
