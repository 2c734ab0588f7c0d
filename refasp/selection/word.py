"""Word-based selection (Pereira et al. 2012, section 4): Graph, with costs from word strings."""

from collections.abc import Sequence
from typing import Any

from refasp.domain.datasets.trials import Situation, Trial
from refasp.language.templates import Templates, templates
from refasp.selection import trigrams
from refasp.selection.costs import default_preference
from refasp.selection.description import Edge, Selection, unfolded
from refasp.selection.graph_search import Search
from refasp.selection.multigraphs import Scene
from refasp.selection.selector import LANGUAGES, Parameters, Selector, Settings
from refasp.support.errors import InputError, LimitError


class Word(Selector):
    searches_graphs = True

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        if parameters["language"] not in LANGUAGES:
            raise ValueError(parameters["language"])
        self._templates = templates(parameters["language"])
        self._model = trigrams.Trigrams(parameters["counts"])

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        texts = [trial.text for trial in trials if trial.text.strip()]
        if not texts:
            cause = "word learns from word strings, and these trials have none"
            raise InputError(cause, "give each a <STRING-DESCRIPTION>, or a STRING in Stars2")
        language = settings.language or trials[0].language
        return {"language": language, "counts": trigrams.count(texts)}

    def select(self, situation: Situation) -> Selection:
        scene = Scene(situation.domain, self.settings.search_limit)
        costs = _Perplexities(scene.target, self._templates, self._model)
        # A noun phrase can follow a relation only from the object that it is about.
        selection = Search(scene, costs, forward=True).run()
        return selection._replace(phrase=costs.phrase(selection.edges or ()))


class _Perplexities:
    """An edge costs the perplexity of the phrase that it completes.

    Perplexity can fall as a phrase grows, so it could not bound the search. A sum can.
    """

    fixed = False

    def __init__(self, target: str, words: Templates, model: trigrams.Trigrams) -> None:
        self._target = target
        self._words = words
        self._model = model
        self._known: dict[tuple[Edge, ...], float] = {}

    def phrase(self, edges: Sequence[Edge]) -> str:
        form = unfolded(self._target, edges)
        if form is None:
            raise LimitError("the phrase would be nested too deep", "try --algorithm graph")
        return self._words.realise(form)

    def cost(self, edge: Edge, before: Sequence[Edge]) -> float:
        edges = (*before, edge)
        if edges not in self._known:
            self._known[edges] = self._model.perplexity(self.phrase(edges))
        return self._known[edges]

    def preference(self, edge: Edge) -> Any:
        return default_preference(edge)
