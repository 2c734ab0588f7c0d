"""A probabilistic model of descriptions, decoded for the greatest expected Dice score."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from refasp.corpora.trials import Mention, Situation, Trial
from refasp.domain.scene import Domain
from refasp.selection import choice_model
from refasp.selection.candidates import Candidate, Inventory, candidates
from refasp.selection.chains import Chain, members, observed
from refasp.selection.choice_model import Array, Choice, Weights
from refasp.selection.description import Edge, Selection, from_edges
from refasp.selection.selector import Parameters, Selector, Settings

# Decoding tries every subset of this many of a chain's properties, the most probable.
_MOST_TRIED = 12
# Of descriptions that are equally good, the shorter wins.
_LENGTH_PENALTY = 1e-9


class Learned(Selector):
    searches_graphs = True

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        patterns = [tuple(map(tuple, pattern)) for pattern in parameters["patterns"]]
        self._inventory = Inventory(patterns, parameters["relations"])
        self._blind = Weights(*map(dict, parameters["blind"]))
        self._personal = Weights(*map(dict, parameters["personal"] or parameters["blind"]))
        self._habits = {} if settings.speaker_blind else dict(parameters["habits"])

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        observations = list(map(observed, trials))
        inventory = Inventory(
            sorted({pattern for _, pattern in observations}),
            sorted({relation for path, _ in observations for relation in path.relations}),
        )
        numbers: dict[Hashable, int] = {}
        menus: list[list[Candidate]] = []
        choices = []
        for trial, (path, pattern) in zip(trials, observations, strict=True):
            # Trials that share a domain share its candidates.
            number = numbers.setdefault((id(trial.domain), trial.situation.condition), len(menus))
            if number == len(menus):
                menus.append(candidates(trial.situation, inventory))
            said = {each.chain.saying(pattern) for each in menus[number] if each.chain.path == path}
            choices += [
                Choice(number, index, trial.situation.speaker)
                for index, each in enumerate(menus[number])
                if each.chain.path == path and each.mask in said
            ]
        fit = choice_model.fit(menus, choices, by_speaker=not settings.speaker_blind)
        return inventory._asdict() | fit._asdict()

    def select(self, situation: Situation) -> Selection:
        menu = candidates(situation, self._inventory)
        habits = self._habits.get(situation.speaker)
        weights = self._blind if habits is None else self._personal
        gains = _Gains(menu, weights.probabilities(menu, habits or {}))
        best = max(map(gains.best_on, dict.fromkeys(each.chain for each in menu)), key=_merit)
        if best.is_distinguishing:
            return from_edges(situation.domain, best.edges, frozenset())
        return _completed(situation.domain, best.edges, self.settings.search_limit)


class _Attempt(NamedTuple):
    is_distinguishing: bool
    expected_dice: float
    edges: list[Edge]


def _merit(attempt: _Attempt) -> tuple[bool, float]:
    return attempt.is_distinguishing, attempt.expected_dice


class _Gains:
    """Expected Dice is a sum over the mentions of a description, once its size is fixed."""

    def __init__(self, menu: Sequence[Candidate], probabilities: Array) -> None:
        mentions = cache(_mentions)
        lengths = max(len(each.chain.edges) for each in menu) + 1
        # For each mention and length, the probability of a description that long which has it.
        self._mass: dict[Mention, Array] = {
            mention: np.zeros(lengths) for each in menu for mention in mentions(each.chain)
        }
        for each, probability in zip(menu, probabilities, strict=True):
            for index in members(each.mask):
                self._mass[mentions(each.chain)[index]][each.mask.bit_count()] += probability
        sizes = np.arange(lengths)
        self._dice = 2 / np.maximum(sizes[:, None] + sizes, 1)

    def best_on(self, chain: Chain) -> _Attempt:
        """The best description on this chain: one that distinguishes, if any does."""
        count = len(chain.edges)
        mass = np.array([self._mass[each] for each in _mentions(chain)])
        mass = mass.reshape(count, len(self._dice))
        optional = members(2**count - 1 & ~chain.links)
        tried = sorted(optional, key=lambda index: -mass[index].sum())[:_MOST_TRIED]
        subsets = np.zeros((2 ** len(tried), count))
        subsets[:, members(chain.links)] = 1
        subsets[:, tried] = np.arange(len(subsets))[:, None] >> np.arange(len(tried)) & 1
        sizes = subsets.sum(1).astype(int)
        scores = (subsets * (self._dice @ mass.T)[sizes]).sum(1) - _LENGTH_PENALTY * sizes
        is_enough = np.ones(len(subsets), dtype=bool)
        for rival in set(chain.rivals):
            is_enough &= subsets[:, members(2**count - 1 & ~rival)].any(1)
        # No score passes 1, so any description that distinguishes beats all that do not.
        best = int((scores + 2 * is_enough).argmax())
        edges = [edge for edge, is_said in zip(chain.edges, subsets[best], strict=True) if is_said]
        return _Attempt(bool(is_enough[best]), float(scores[best]), edges)


def _mentions(chain: Chain) -> list[Mention]:
    return list(map(Edge.mention, chain.edges, chain.roles))


def _completed(domain: Domain, edges: list[Edge], seconds: float) -> Selection:
    """Add the fewest edges that rule out whatever can be ruled out."""
    from refasp.selection.graph import completion

    added = completion(domain, edges, seconds)
    whole = list(dict.fromkeys([*edges, *(added.edges or ())]))
    return from_edges(domain, whole, added.distractors)._replace(timed_out=added.timed_out)
