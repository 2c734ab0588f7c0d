"""Training the `rerank` model."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density.features import Feature, name_of
from refasp.speakers.density.fitting import ObservedChoices, Vector
from refasp.speakers.density.masks import Masks
from refasp.speakers.density.other_logics import learned_examples
from refasp.speakers.density.rerank import cues
from refasp.speakers.density.rerank.costs import GrammarCosts
from refasp.speakers.density.rerank.grammar import FormGrammar, counted
from refasp.speakers.density.rerank.model import Rerank
from refasp.speakers.density.rerank.phrases import UNKNOWN
from refasp.speakers.density.rerank.search import GrammarSearch
from refasp.speakers.density.settings import RerankSettings
from refasp.support.errors import warn
from refasp.support.progress import track

# Training keeps the cheapest candidates and the labels. Of the rest, one stands for so many.
_HEAD = 200
_STRIDE = 14
# A feature that no label has needs this share of the scenes to get a weight.
_COMMON = 0.1
_FEW_SCENES = 10


class _Sample(NamedTuple):
    """A scene's candidates, how often each was said, and the log of how many each stands for."""

    masks: Masks
    grammar: FormGrammar
    forms: list[Form]
    counts: Vector
    offsets: Vector

    def table(self, words: Collection[str]) -> cues.FeatureTable:
        return cues.table(GrammarCosts(self.grammar, self.masks), words, self.forms)


class RerankLearner:
    def __init__(self, examples: Sequence[Example], settings: RerankSettings) -> None:
        examples = learned_examples(examples)
        events, total = [counted(each) for each in examples], Counter[tuple[str, ...]]()
        for each in events:
            total.update(each)
        words = sorted({name for each in examples for name in Masks(each.domain).heads()})
        # With no labels to say otherwise, the grammar's own probabilities stand.
        prior = {name_of(cues.COST): -1.0}
        self._untrained = Rerank(FormGrammar(total), tuple(words), prior, settings.candidates)
        self._settings = settings
        # A grammar that had seen a scene's own labels would look better there than it is. But
        # among few scenes, one without them would be another grammar altogether.
        grammars = (total - own if len(examples) > _FEW_SCENES else total for own in events)
        samples = [
            _sample(example, counts, settings.candidates)
            for example, counts in track(
                zip(examples, grammars, strict=True), "proposing", len(events)
            )
        ]
        _report_missed(examples, samples)
        self._samples = [each for each in samples if each.counts.any()]
        self._tables = [
            each.table(words) for each in track(self._samples, "describing", len(self._samples))
        ]

    def model(self) -> Rerank:
        return self.sharpened(self.backed_off(self.fitted()))

    def fitted(self, families_left_out: Collection[str] = ()) -> Rerank:
        """The weights of greatest penalised likelihood."""
        model = self._untrained
        if cues.COST[0] in families_left_out:
            model = replace(model, weights={})
        wanted = (
            each for each in self._supported(self._tables) if each[0] not in families_left_out
        )
        return self._extended(model, self._tables, list(wanted))

    def backed_off(self, model: Rerank) -> Rerank:
        """Learn what to make of unknown words, by hiding known ones. No other weight changes."""
        tables = []
        for number, sample in enumerate(track(self._samples, "backing off", len(self._samples))):
            heads = sample.masks.heads()
            hidden = heads if number % 2 == 0 or not heads else [heads[number // 2 % len(heads)]]
            tables.append(sample.table(set(heads).difference(hidden)))
        wanted = [each for each in self._supported(tables) if UNKNOWN in name_of(each)]
        return self._extended(model, tables, [e for e in wanted if name_of(e) not in model.weights])

    def sharpened(self, model: Rerank) -> Rerank:
        factor = self._settings.sharpness
        return replace(model, weights={key: factor * each for key, each in model.weights.items()})

    def _supported(self, tables: Sequence[cues.FeatureTable]) -> list[Feature]:
        scenes, said = Counter[Feature](), set(cues.MEASURES)
        for sample, table in zip(self._samples, tables, strict=True):
            scenes.update(table.features)
            is_said = np.repeat(sample.counts > 0, np.diff(table.starts))
            said.update(table.features[column] for column in np.unique(table.columns[is_said]))
        least = max(_COMMON * len(tables), 2)
        return sorted(each for each, number in scenes.items() if each in said or number >= least)

    def _extended(
        self, model: Rerank, tables: Sequence[cues.FeatureTable], features: Sequence[Feature]
    ) -> Rerank:
        """The model, with the best additions to the weights of these features."""
        from scipy.sparse import csr_array, vstack

        if not features:
            return model
        index, blocks = {feature: place for place, feature in enumerate(features)}, []
        for table in tables:
            places = np.array([index.get(each, len(index)) for each in table.features], np.int32)
            shape = (len(table.starts) - 1, len(index) + 1)
            entries = table.values, places[table.columns], table.starts.astype(np.int32)
            blocks.append(csr_array(entries, shape)[:, :-1])
            blocks[-1].sum_duplicates()
        offsets = (
            sample.offsets + model.scores_of(table)
            for sample, table in zip(self._samples, tables, strict=True)
        )
        choices = ObservedChoices(
            vstack(blocks, "csr"),
            np.array([len(each.forms) for each in self._samples]),
            np.concatenate([each.counts for each in self._samples]),
            np.concatenate(list(offsets)),
        )
        weights = dict(model.weights)
        for feature, weight in zip(features, choices.fit(self._settings.penalty), strict=True):
            weights[name_of(feature)] = weights.get(name_of(feature), 0) + float(weight)
        return replace(model, weights=weights)


def _sample(example: Example, events: Counter[tuple[str, ...]], size: int) -> _Sample:
    masks, said = Masks(example.domain), example.counts + example.extra
    found = GrammarSearch(GrammarCosts(FormGrammar(events), masks)).cheapest(size)
    kept = [
        (each.form, 0 if place < _HEAD or each.form in said else log(_STRIDE))
        for place, each in enumerate(found)
        if place < _HEAD or place % _STRIDE == 0 or each.form in said
    ]
    forms = [form for form, _ in kept]
    counts = np.array([said[form] for form in forms], float)
    # A new grammar, as the one that searched now holds a cost for every rule.
    return _Sample(masks, FormGrammar(events), forms, counts, np.array([each for _, each in kept]))


def _report_missed(examples: Sequence[Example], samples: Sequence[_Sample]) -> None:
    total = sum(each.counts.total() + each.extra.total() for each in examples)
    if missed := total - round(sum(each.counts.sum() for each in samples)):
        cause = "were not among their scene's candidates, so they trained the grammar only"
        warn(f"{missed:,} of {total:,} labels {cause}")
