"""Training the `genx` model: Figure 3 of the paper, and refitting θ afterwards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from refasp.core.logic.forms import Form, subforms
from refasp.language.semantics import meanings
from refasp.speakers.corpora.examples import Example, report_long
from refasp.speakers.density.features import Interpreter, shared_head
from refasp.speakers.density.fitting import ObservedChoices, probabilities
from refasp.speakers.density.genx.beam import Beam, Weights
from refasp.speakers.density.genx.chart import Rows
from refasp.speakers.density.genx.model import Genx, constants
from refasp.speakers.density.genx.space import COMPLEXITY_INDEX, NOTHING, FeatureSpace
from refasp.speakers.density.masks import Masks, head
from refasp.speakers.density.other_logics import learned_examples
from refasp.speakers.density.settings import GenxSettings
from refasp.support.errors import InputError, warn
from refasp.support.progress import track
from refasp.support.wording import option

# Features grow with the cube of the heads, so rarer attributes and relations share theirs.
_MOST_WORDS = 16


class TrainingScene:
    """What Figure 3 needs of one scene's labels, which does not change as it runs."""

    def __init__(self, example: Example, space: FeatureSpace, bound: int) -> None:
        self.masks = Masks(example.domain)
        self.counts = example.said(bound)
        features = Interpreter(self.masks, space.head).features
        forms, shares = list(self.counts), np.array(list(self.counts.values()))
        rows = space.rows([features(form) for form in forms])
        self.expected = shares / shares.sum() @ _with_complexity(rows, forms)
        self.wanted = {part for form in forms for part in meanings.parts(form)}
        self.positives = [
            space.rows([features(part) for part in sorted(self.wanted) if part.complexity == level])
            for level in range(1, bound + 1)
        ]

    def search(self, model: Genx) -> Beam:
        return Beam(model.space, self.masks, model.pruning, model.widths)


class GenxLearner:
    def __init__(self, examples: Sequence[Example], settings: GenxSettings, seed: int) -> None:
        usable = [each for each in learned_examples(examples) if each.said(settings.bound)]
        if not usable:
            raise InputError(
                f"every label is above complexity {settings.bound}",
                f"raise {option('max_complexity')}",
            )
        report_long(examples, settings.bound, "left out of training")
        self._settings = settings
        self._space = FeatureSpace(_words(usable, settings.bound), settings.families)
        self._scenes = [TrainingScene(each, self._space, settings.bound) for each in usable]
        Random(seed).shuffle(self._scenes)

    def untrained(self) -> Genx:
        weights = np.zeros((self._settings.bound + 1, len(self._space)))
        return Genx(self._space, weights[0], weights[1:], self._settings.widths)

    def epochs(self, model: Genx, done: int = 0) -> Iterator[Genx]:
        """The model after each further epoch."""
        settings, size = self._settings, len(self._scenes)
        for epoch in range(done + 1, settings.epochs + 1):
            scenes = track(self._scenes, f"epoch {epoch} of {settings.epochs}", size)
            for number, scene in enumerate(scenes, 1):
                rate = settings.rate / (1 + settings.decay * (number + epoch * size))
                model = self._step(model, scene, rate)
            yield model

    def _step(self, model: Genx, scene: TrainingScene, rate: float) -> Genx:
        beam = scene.search(model)
        theta = model.theta + rate * global_gradient(model.theta, scene, beam)
        if self._settings.prunes_globally:
            pruning = np.tile(theta, (len(model.widths), 1))
            pruning[:, COMPLEXITY_INDEX] = 0
        else:
            pruning = model.pruning + rate * _pruning_gradients(model.pruning, scene, beam)
        return replace(model, theta=theta, pruning=pruning)

    def refitted(self, model: Genx) -> Genx:
        """Converge θ on the final beams. Labels outside them would only bias the gradient."""
        from scipy.sparse import csr_array, vstack

        blocks, counts = [], []
        for scene in track(self._scenes, "refitting", len(self._scenes)):
            forms, rows = _referring(scene.search(model))
            if any(form in scene.counts for form in forms):
                blocks.append(csr_array(rows))
                counts += [scene.counts[form] for form in forms]
        if not blocks:
            warn("no beam holds a label, so θ was not refitted; train for more epochs")
            return model
        sizes = np.array([block.shape[0] for block in blocks])
        choices = ObservedChoices(vstack(blocks, "csr"), sizes, np.array(counts, float))
        return replace(model, theta=choices.fit(self._settings.penalty))


def global_gradient(theta: Weights, scene: TrainingScene, beam: Beam) -> Weights:
    """Step 1a. With no referring form in the beam there is no distribution to correct."""
    forms, rows = _referring(beam)
    if not forms:
        return np.zeros_like(theta)
    return np.asarray(scene.expected - probabilities(rows @ theta) @ rows)


def pruning_gradient(weights: Weights, positives: Rows, negatives: Rows) -> Weights:
    """Step 2b. An empty set of examples contributes nothing."""
    gradient = np.zeros_like(weights)
    for rows, truth in ((positives, 1), (negatives, 0)):
        if len(rows):
            features = rows.astype(float)
            predicted = (1 + np.tanh(features @ weights / 2)) / 2  # logistic, with no overflow
            gradient += (truth - predicted) @ features / len(rows)
    gradient[NOTHING] = 0
    return gradient


def _pruning_gradients(pruning: Weights, scene: TrainingScene, beam: Beam) -> Weights:
    gradients = []
    for weights, positives, entries in zip(pruning, scene.positives, beam.levels, strict=True):
        is_unwanted = np.array([form not in scene.wanted for form in beam.forms(entries)], bool)
        negatives = beam.chart.rows(entries[is_unwanted])
        gradients.append(pruning_gradient(weights, positives, negatives))
    return np.array(gradients)


def _referring(beam: Beam) -> tuple[list[Form], Weights]:
    entries = beam.referring()
    forms = beam.forms(entries)
    return forms, _with_complexity(beam.chart.rows(entries), forms)


def _with_complexity(rows: Rows, forms: Sequence[Form]) -> Weights:
    features = rows.astype(float)
    features[:, NOTHING] = 0
    features[:, COMPLEXITY_INDEX] = [form.complexity for form in forms]
    return features


def _words(examples: Sequence[Example], bound: int) -> list[str]:
    """The heads that get weights of their own: those that the labels use most."""
    uses = Counter({head(*each): 0 for example in examples for each in constants(example.domain)})
    for example in examples:
        for form, count in example.said(bound).items():
            for node in subforms(form):
                if (name := head(node.op, node.label)) in uses:
                    uses[name] += count
    ranking = sorted(uses, key=lambda name: (-uses[name], name))
    return sorted({*ranking[:_MOST_WORDS], *map(shared_head, ranking[_MOST_WORDS:])})
