"""Word-based selection (Pereira et al. 2012, section 4): Graph, with costs from word strings."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from refasp.domain.datasets.trials import Trial
from refasp.domain.scene import Domain
from refasp.language.templates import Templates, templates
from refasp.selection import costs, trigrams
from refasp.selection.description import Edge, Selection, unfolded
from refasp.selection.graph import SubgraphSelector
from refasp.selection.graph_search import Costs, Draft, Search
from refasp.selection.multigraphs import Scene
from refasp.selection.selector import LANGUAGES, Parameters, Settings
from refasp.support.errors import InputError, LimitError

# Perplexity can fall as a phrase grows, so only the length of a description bounds the search.
MOST_EDGES = 5
# In a rich scene it stops sooner, before a length that has more subgraphs than this.
MOST_SUBGRAPHS = 20_000


class Word(SubgraphSelector):
    """A model's `scoring` is "phrase". One from version 0.1.0 has none, and scores by "sum"."""

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        if parameters["language"] not in LANGUAGES:
            raise ValueError(parameters["language"])
        self._search = _SCORINGS[parameters.get("scoring", "sum")]
        self._templates = templates(parameters["language"])
        self._model = trigrams.Trigrams(parameters["counts"])

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        texts = [trial.text for trial in trials if trial.text.strip()]
        if not texts:
            cause = "word learns from word strings, and these trials have none"
            remedy = 'give each a <STRING-DESCRIPTION>, a STRING in Stars2, or a "sentence"'
            raise InputError(cause, remedy)
        language = settings.language or trials[0].language
        return {"language": language, "scoring": "phrase", "counts": trigrams.count(texts)}

    def search(self, domain: Domain) -> Search:
        scene = Scene(domain)
        return self._search(scene, _Phrases(scene.target, self._templates, self._model))


class _Phrases:
    """One target's phrases. As Costs, an edge costs the perplexity of the one it completes."""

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

    def perplexity(self, edges: tuple[Edge, ...]) -> float:
        if edges not in self._known:
            self._known[edges] = self._model.perplexity(self.phrase(edges))
        return self._known[edges]

    def cost(self, edge: Edge, before: Sequence[Edge]) -> float:
        return self.perplexity((*before, edge))

    def preference(self, edge: Edge) -> Any:
        return costs.default_preference(edge)


class _PhraseSearch(Search):
    """The cheapest subgraph, with its phrase."""

    def __init__(self, scene: Scene, phrases: _Phrases, prices: Costs | None = None) -> None:
        # A noun phrase can follow a relation only from the object that it is about.
        super().__init__(scene, prices or phrases, forward=True)
        self._phrases = phrases

    def _selection(self, timed_out: bool) -> Selection:
        selection = super()._selection(timed_out)
        return selection._replace(phrase=self._phrases.phrase(selection.edges or ()))


class _LikeliestPhrase(_PhraseSearch):
    """Of the short descriptions that distinguish, the one whose phrase has the least perplexity.

    It weighs all of one length before any longer one, so the shorter wins a tie. If none of them
    distinguishes, it goes on as Graph does at unit costs, to a description with the fewest edges.
    """

    def __init__(self, scene: Scene, phrases: _Phrases) -> None:
        super().__init__(scene, phrases, costs.Table(costs.unit(())))

    def _rounds(self) -> Iterator[None]:
        drafts = [self._root()]
        for length in range(MOST_EDGES + 1):
            for draft in drafts:
                if draft.match is None and self._is_likelier(draft):
                    self._best = draft
                    yield
            if length == MOST_EDGES or sum(len(each.frontier) for each in drafts) > MOST_SUBGRAPHS:
                break
            drafts = [
                self._extended(draft, index, price=1)
                for draft in drafts
                for index in range(len(draft.frontier))
            ]
        yield from super()._rounds()

    def _is_likelier(self, draft: Draft) -> bool:
        return not self._best or self._cost_of(draft.edges) < self._cost_of(self._best.edges)

    def _cost_of(self, edges: Sequence[Edge]) -> float:
        return self._phrases.perplexity(tuple(edges))


_SCORINGS: dict[str, Callable[[Scene, _Phrases], Search]] = {
    "phrase": _LikeliestPhrase,
    "sum": _PhraseSearch,
}
