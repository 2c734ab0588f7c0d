"""The model of FitzGerald, Artzi and Zettlemoyer (2013): pruning weights and a global model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from math import fsum
from typing import Any

import numpy as np

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.syntax import EQUAL
from refasp.core.problem import Problem
from refasp.readings.asp.proposals import ClingoProposer, Proposer
from refasp.speakers.density import other_logics
from refasp.speakers.density.features import (
    COMPLEXITY,
    Feature,
    Interpreter,
    coordination,
    name_of,
    shared_head,
)
from refasp.speakers.density.genx.beam import Beam, Weights
from refasp.speakers.density.genx.proposing import NumpyProposer
from refasp.speakers.density.genx.space import COMPLEXITY_INDEX, FeatureSpace
from refasp.speakers.density.masks import Masks
from refasp.speakers.density.results import ScoreTerm
from refasp.support.limits import MAX_COMPLEXITY

PROPOSERS: dict[str, type[Proposer]] = {"clingo": ClingoProposer, "numpy": NumpyProposer}

# Pairs of kept forms are packed into clingo's integers.
_MOST_KEPT = 20_000


@dataclass(frozen=True)
class Genx:
    """`theta` is the global model's weights. `pruning` and `widths` have an entry to a level.

    The `proposer` is one of PROPOSERS, and has no bearing on the results.
    """

    space: FeatureSpace
    theta: Weights
    pruning: Weights
    widths: tuple[int, ...]
    proposer: str = "numpy"

    def beam(self, problem: Problem, bound: int | None) -> Beam:
        """Levels past those that were trained are pruned as the last one is."""
        model, masks = self._adapted(problem.domain), Masks(problem.domain)
        levels = np.minimum(np.arange(bound or len(self.widths)), len(self.widths) - 1)
        widths = [self.widths[level] for level in levels]
        without, proposer = other_logics.left_out(problem), PROPOSERS[self.proposer]
        return Beam(model.space, masks, model.pruning[levels], widths, without, proposer)

    def candidates(self, problem: Problem, bound: int | None) -> list[Form]:
        beam = self.beam(problem, bound)
        return other_logics.in_z(beam.forms(beam.referring()), problem, bound)

    def scores(self, problem: Problem, forms: Sequence[Form]) -> Weights:
        return other_logics.scores(partial(self._scores, problem.domain), problem.domain, forms)

    def _scores(self, domain: Domain, forms: Sequence[Form]) -> Weights:
        model = self._adapted(domain)
        features = Interpreter(Masks(domain), model.space.head).features
        weights = dict(zip(model.space.features, model.theta.tolist(), strict=True))
        # fsum does not depend on the order of a set, which PYTHONHASHSEED does.
        return np.array(
            [
                fsum([weights.get(each, 0.0) for each in features(form)])
                + weights[COMPLEXITY] * form.complexity
                for form in forms
            ]
        )

    def reasons(self, problem: Problem, form: Form) -> list[ScoreTerm]:
        domain = problem.domain
        if (own := other_logics.learned_forms(domain)(form)) is None:
            return []
        model = self._adapted(domain)
        index, features = model.space.index, Interpreter(Masks(domain), model.space.head).features
        return [
            ScoreTerm(name_of(COMPLEXITY), own.complexity, float(model.theta[COMPLEXITY_INDEX])),
            *(
                ScoreTerm(name_of(each), 1, float(model.theta[index[each]]))
                for each in features(own)
                if each in index
            ),
        ]

    @cached_property
    def _adaptations(self) -> dict[tuple[str, ...], "Genx"]:
        return {}

    def _adapted(self, domain: Domain) -> "Genx":
        """This model over the domain's own heads.

        An attribute that it has not seen gets a shared head, and a feature with that head
        gets the mean weight of the same feature over the attributes seen. So do relations.
        """
        words = tuple(sorted({self.space.head(*each) for each in constants(domain)}))
        if words not in self._adaptations:
            space, known = (
                FeatureSpace(words, self.space.families),
                np.vstack([self.theta, self.pruning]),
            )
            weights = np.zeros((len(known), len(space)))
            for number, feature in enumerate(space.features):
                if like := self._like(feature):
                    weights[:, number] = known[:, like].sum(axis=1) / len(like)
            self._adaptations[words] = Genx(space, weights[0], weights[1:], self.widths)
        return self._adaptations[words]

    def _like(self, feature: Feature) -> list[int]:
        index, words = self.space.index, self.space.words
        if feature in index:
            return [index[feature]]
        choices = [
            [word for word in words if shared_head(word) == part and part not in words] or [part]
            for part in feature
        ]
        variants = (
            coordination(each[0], each[1], each[2:]) if each[0] == "children" else each
            for each in product(*choices)
        )
        return [index[each] for each in variants if each in index]

    def encode(self, digits: int | None = 4) -> dict[str, Any]:
        """A feature's weights are θ, then π for each level. Features with none are left out."""
        weights = np.vstack([self.theta, self.pruning]).T
        rows = weights if digits is None else weights.round(digits)
        return {
            "words": self.space.words,
            "families": self.space.families,
            "widths": self.widths,
            "weights": {
                name_of(feature): [weight or 0 for weight in row.tolist()]
                for feature, row in zip(self.space.features, rows, strict=True)
                if row.any()
            },
        }

    @classmethod
    def decode(cls, parameters: dict[str, Any]) -> "Genx":
        widths = tuple(map(int, parameters["widths"]))
        if min(widths) < 1 or max(widths) * MAX_COMPLEXITY > _MOST_KEPT:
            raise ValueError("a beam's width is out of range")
        space = FeatureSpace(parameters["words"], parameters["families"])
        numbers = {name_of(feature): number for feature, number in space.index.items()}
        weights = np.zeros((len(space), len(widths) + 1))
        for name, row in parameters["weights"].items():
            weights[numbers[name]] = np.reshape(row, len(widths) + 1)
        if not np.isfinite(weights).all():
            raise ValueError("a weight is not a number")
        return cls(space, weights[:, 0].copy(), weights[:, 1:].T.copy(), widths)


def constants(domain: Domain) -> list[tuple[str, Label]]:
    """The properties and relations whose heads a space needs."""
    relations = (EQUAL, *domain.relations)
    return [*(("is", key) for key in domain.properties), *(("rel", (each,)) for each in relations)]
