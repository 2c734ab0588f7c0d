"""Turning DOMAIN arguments into situations: a TUNA trial brings its speaker and condition."""

import os
from collections.abc import Sequence
from functools import cache

from refasp.domain import loading
from refasp.domain.datasets.folders import find_scene, open_corpus
from refasp.domain.datasets.trials import Situation, read_situation
from refasp.domain.datasets.tuna import Tuna
from refasp.support.limits import Budget


class Situations:
    """Opens each corpus once, however many of its scenes are asked for."""

    def __init__(self, target: Sequence[str] | None, budget: Budget) -> None:
        self._target = target
        self._budget = budget
        self._corpus = cache(open_corpus)

    def names(self, source: str) -> list[str]:
        """A corpus folder stands for all of its scenes."""
        if os.path.isdir(source) and source not in loading.examples():
            return [f"{source}:{scene}" for scene in self._corpus(source).scenes]
        return [source]

    def load(self, name: str) -> Situation:
        folder, _, wanted = name.rpartition(":")
        if os.path.isdir(folder) and not os.path.exists(name):
            corpus = self._corpus(folder)
            scene = find_scene(corpus, folder, wanted)
            if isinstance(corpus, Tuna):
                return read_situation(corpus.path(scene), self._target)
            return Situation(corpus.domain(scene, self._target))
        if name.lower().endswith(".xml") and os.path.isfile(name):
            return read_situation(name, self._target)
        return Situation(loading.load(name, self._target, self._budget))
