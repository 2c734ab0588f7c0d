"""Word-based selection (Pereira et al. 2012, section 4): Graph, with costs from word strings."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from refasp.core.domain.datasets.trials import Trial
from refasp.core.domain.scene import Domain
from refasp.language.saying.templates import PhraseTemplates, templates
from refasp.speakers.selection import costs, trigrams
from refasp.speakers.selection.description import GraphEdge, Selection, unfolded
from refasp.speakers.selection.graph import SubgraphSelector
from refasp.speakers.selection.graph_search import Subgraph, SubgraphSearch
from refasp.speakers.selection.multigraphs import SceneMultigraph
from refasp.speakers.selection.selector import LANGUAGES, Parameters, Settings
from refasp.support.errors import InputError, LimitError
from refasp.support.jobs import check_clock
from refasp.support.wording import option

# Perplexity can fall as a phrase grows, so only the length of a description bounds the search.
MOST_PROPERTIES = 5
# In a rich scene it stops sooner, before a length that has more subgraphs than this.
MOST_SUBGRAPHS = 5000


class WordBased(SubgraphSelector):
    """A model's `scoring` is "phrase". A stored one that has none scores by "sum"."""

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

    def search(self, domain: Domain) -> SubgraphSearch:
        scene = SceneMultigraph(domain)
        return self._search(scene, _Phrases(scene.target, self._templates, self._model))


class _Phrases:
    """One target's phrases. As Costs, an edge costs the perplexity of the one it completes."""

    fixed = False

    def __init__(self, target: str, words: PhraseTemplates, model: trigrams.Trigrams) -> None:
        self._target = target
        self._words = words
        self._model = model
        self._known: dict[tuple[GraphEdge, ...], float] = {}

    def phrase(self, edges: Sequence[GraphEdge]) -> str:
        form = unfolded(self._target, edges)
        if form is None:
            raise LimitError(
                "the phrase would be nested too deep", f"try {option('algorithm', 'graph')}"
            )
        return self._words.realise(form)

    def perplexity(self, edges: tuple[GraphEdge, ...]) -> float:
        if edges not in self._known:
            check_clock()
            self._known[edges] = self._model.perplexity(self.phrase(edges))
        return self._known[edges]

    def cost(self, edge: GraphEdge, before: Sequence[GraphEdge]) -> float:
        return self.perplexity((*before, edge))

    def preference(self, edge: GraphEdge) -> Any:
        return costs.default_preference(edge)


class _LeastSum(SubgraphSearch):
    """The description with the least sum of perplexities on the way to its phrase."""

    def __init__(self, scene: SceneMultigraph, phrases: _Phrases) -> None:
        # A noun phrase can follow a relation only from the object that it is about.
        super().__init__(scene, phrases, forward=True)
        self._phrases = phrases

    def _selection(self, timed_out: bool) -> Selection:
        selection = super()._selection(timed_out)
        return selection._replace(phrase=self._phrases.phrase(selection.edges or ()))


class _LikeliestPhrase(_LeastSum):
    """Of the short descriptions that distinguish, the one whose phrase has the least perplexity.

    With every relation there would be thousands to weigh in a small scene, so they may use only
    those of the description with the least sum. That is also the answer if no short one will do.
    """

    def _rounds(self) -> Iterator[None]:
        if self._scene.domain.relations:
            yield from super()._rounds()
        for draft in self._short_drafts(self._best.edges if self._best else ()):
            if draft.match is None and self._is_likelier(draft):
                self._best = draft
                yield
        yield from super()._rounds()

    def _short_drafts(self, allowed: Sequence[GraphEdge]) -> Iterator[Subgraph]:
        """Those whose relations are among the `allowed` edges, the shorter first."""
        drafts = [self._root()]
        while drafts:
            yield from drafts
            steps = (
                (draft, index)
                for draft in drafts
                for index, edge in enumerate(draft.frontier)
                if (_has_room(draft) if edge.is_property else edge in allowed)
            )
            longer = list(islice(steps, MOST_SUBGRAPHS + 1))
            if len(longer) > MOST_SUBGRAPHS:
                return
            drafts = [self._extended(draft, index, price=0) for draft, index in longer]

    def _is_likelier(self, draft: Subgraph) -> bool:
        return not self._best or self._cost_of(draft.edges) < self._cost_of(self._best.edges)

    def _cost_of(self, edges: Sequence[GraphEdge]) -> float:
        return self._phrases.perplexity(tuple(edges))


def _has_room(draft: Subgraph) -> bool:
    return len([edge for edge in draft.edges if edge.is_property]) < MOST_PROPERTIES


_SCORINGS: dict[str, Callable[[SceneMultigraph, _Phrases], SubgraphSearch]] = {
    "phrase": _LikeliestPhrase,
    "sum": _LeastSum,
}
