"""The `general` model: a log-linear choice among plain descriptions."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from math import fsum
from typing import Any

import numpy as np

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic
from refasp.speakers.density.fitting import Vector, checked_weights, rounded_weights
from refasp.speakers.density.general.cues import Cues
from refasp.speakers.density.general.scene import Scene
from refasp.speakers.density.general.search import Means, Search
from refasp.speakers.density.general.writing import UnsayableError, Writer, description_of
from refasp.speakers.density.ranking import Request
from refasp.speakers.density.results import Reason
from refasp.support.limits import MAX_COMPLEXITY

# Scoring all of Z meets forms that the search never writes. Z grows about tenfold with each
# node, so a node must cost more than ln 10 for such forms to keep a small share.
_REWORDED = -4.0
_SPARE_NODE = -3.0
_UNSAYABLE = -8.0


@dataclass(frozen=True)
class General:
    """`logic` is the one that it is to speak, which is genx or natural."""

    weights: Mapping[str, float]
    logic: Logic = GENX

    def candidates(self, domain: Domain, request: Request) -> list[Form]:
        scene, forms = Scene(domain), []
        writer = Writer(scene, self.logic, request.without)
        for description in Search(scene, self._means(scene, request.without)).descriptions():
            with suppress(UnsayableError):
                forms.append(writer.form(description))
        return [form for form in forms if form.complexity <= (request.bound or MAX_COMPLEXITY)]

    def scores(self, domain: Domain, forms: Sequence[Form]) -> Vector:
        judge = _Judge(self, domain)
        return np.array(
            [fsum(each.value * each.weight for each in judge.reasons(form)) for form in forms]
        )

    def reasons(self, domain: Domain, form: Form) -> list[Reason]:
        return _Judge(self, domain).reasons(form)

    def _means(self, scene: Scene, without: frozenset[str]) -> Means:
        is_natural = self.logic != GENX
        return Means(
            relations="rel" not in without,
            negation="not" not in without,
            converses=is_natural,
            quantifiers=is_natural,
            measures=scene.measures() if is_natural else (),
        )

    def encode(self) -> dict[str, Any]:
        return {"weights": rounded_weights(self.weights)}

    @classmethod
    def decode(cls, parameters: dict[str, Any], logic: Logic = GENX) -> "General":
        return cls(checked_weights(parameters["weights"]), logic)


class _Judge:
    """Finds the reasons for any form's score, in one domain."""

    def __init__(self, model: General, domain: Domain) -> None:
        scene = Scene(domain)
        self._model = model
        self._cues = cache(Cues(scene).of)
        self._plain = cache(Writer(scene, model.logic, frozenset()).form)

    def reasons(self, form: Form) -> list[Reason]:
        try:
            description = description_of(form, self._model.logic != GENX)
            plain = self._plain(description)
        except UnsayableError:
            return [
                Reason("unsayable", 1, _UNSAYABLE),
                Reason("spare node", form.complexity, _SPARE_NODE),
            ]
        weights, cues = self._model.weights, self._cues(description)
        reasons = [Reason(name, amount, weights.get(name, 0.0)) for name, amount in cues.items()]
        if form != plain:
            reasons.append(Reason("reworded", 1, _REWORDED))
        if form.complexity > plain.complexity:
            reasons.append(Reason("spare node", form.complexity - plain.complexity, _SPARE_NODE))
        return reasons
