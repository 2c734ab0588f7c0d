"""The `rerank` model: a grammar proposes referring forms, and a log-linear model ranks them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.speakers.density import other_logics
from refasp.speakers.density.features import name_of
from refasp.speakers.density.fitting import Vector, checked_weights, rounded_weights
from refasp.speakers.density.masks import Masks
from refasp.speakers.density.rerank import cues
from refasp.speakers.density.rerank.costs import GrammarCosts
from refasp.speakers.density.rerank.grammar import FormGrammar, is_event
from refasp.speakers.density.rerank.search import GrammarSearch
from refasp.speakers.density.results import ScoreTerm

# A table takes some kilobytes a form, and --exact may score a million.
_BATCH = 20_000


@dataclass(frozen=True)
class Rerank:
    """`words` are the heads that have weights of their own. `weights` is by a feature's name."""

    grammar: FormGrammar
    words: tuple[str, ...]
    weights: Mapping[str, float]
    size: int

    def candidates(self, problem: Problem, bound: int | None) -> list[Form]:
        costs = GrammarCosts(self.grammar, Masks(problem.domain))
        found = GrammarSearch(costs, other_logics.left_out(problem)).cheapest(self.size)
        return other_logics.in_z((each.form for each in found), problem, bound)

    def scores(self, problem: Problem, forms: Sequence[Form]) -> Vector:
        return other_logics.scores(partial(self._scores, problem.domain), problem.domain, forms)

    def _scores(self, domain: Domain, forms: Sequence[Form]) -> Vector:
        batches = (forms[start : start + _BATCH] for start in range(0, len(forms), _BATCH))
        return np.concatenate([[], *(self.scores_of(self.table(domain, each)) for each in batches)])

    def table(self, domain: Domain, forms: Sequence[Form]) -> cues.FeatureTable:
        return cues.table(GrammarCosts(self.grammar, Masks(domain)), self.words, forms)

    def scores_of(self, table: cues.FeatureTable) -> Vector:
        return table.times(
            np.array([self.weights.get(name_of(each), 0) for each in table.features])
        )

    def reasons(self, problem: Problem, form: Form) -> list[ScoreTerm]:
        if (own := other_logics.learned_forms(problem.domain)(form)) is None:
            return []
        table = self.table(problem.domain, [own])
        values = np.bincount(table.columns, table.values, len(table.features)).tolist()
        return [
            ScoreTerm(name, value, self.weights[name])
            for name, value in zip(map(name_of, table.features), values, strict=True)
            if name in self.weights
        ]

    def encode(self) -> dict[str, Any]:
        return {
            "candidates": self.size,
            "words": self.words,
            "grammar": [[*event, count] for event, count in sorted(self.grammar.counts.items())],
            "weights": rounded_weights(self.weights),
        }

    @classmethod
    def decode(cls, parameters: dict[str, Any]) -> "Rerank":
        counts = Counter({tuple(event): int(count) for *event, count in parameters["grammar"]})
        if not all(is_event(event) and 0 < count < 2**53 for event, count in counts.items()):
            raise ValueError("the grammar has a rule that is ill-formed")
        weights = checked_weights(parameters["weights"])
        if not 1 <= (size := int(parameters["candidates"])) < 2**31:
            raise ValueError("the number of candidates is out of range")
        return cls(FormGrammar(counts), tuple(map(str, parameters["words"])), weights, size)
