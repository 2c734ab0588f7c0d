"""A probabilistic model of descriptions, decoded for the greatest expected Dice score."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from refasp.core.domain.datasets.trials import Mention, Situation, Trial
from refasp.speakers.selection import choice_model
from refasp.speakers.selection.candidates import Candidate, Inventory, candidates
from refasp.speakers.selection.chains import Chain, members, observed
from refasp.speakers.selection.choice_model import Array, Habits, TrialChoice, Weights
from refasp.speakers.selection.description import GraphEdge, Selection, from_edges
from refasp.speakers.selection.selector import Parameters, Selector, Settings

# Decoding tries every subset of this many of a chain's properties, the most probable.
_MOST_TRIED = 12
# Of descriptions that are equally good, the shorter wins.
_LENGTH_PENALTY = 1e-9
_GREATEST_WEIGHT = 1e6


class _Speaker(NamedTuple):
    """A speaker-blind model keeps no names."""

    name: str | None
    conditions: list[str]
    habits: Habits


class Learned(Selector):
    searches_graphs = True

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        patterns = [
            tuple(tuple(map(str, names)) for names in each) for each in parameters["patterns"]
        ]
        if not (patterns and all(patterns)):
            raise ValueError("patterns")
        self._inventory = Inventory(patterns, list(map(str, parameters["relations"])))
        traits = list(map(str, parameters["traits"]))
        names = list(parameters["features"].keys())
        features = dict(zip(names, _numbers(parameters["features"].values(), names), strict=True))
        rows = zip(traits, parameters["couplings"], strict=True)
        self._weights = Weights(features, traits, [_numbers(row, traits) for _, row in rows])
        self._speakers = [
            _Speaker(name, list(conditions), _numbers(habits, traits))
            for name, conditions, habits in parameters["speakers"]
            if traits
        ]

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
                TrialChoice(number, index, trial.situation.speaker)
                for index, each in enumerate(menus[number])
                if each.chain.path == path and each.mask in said
            ]
        weights, habits = choice_model.fit(menus, choices)
        speakers = [
            _Speaker(None if settings.speaker_blind else name, _conditions(name, trials), own)
            for name, own in habits.items()
        ]
        return inventory._asdict() | weights._asdict() | {"speakers": speakers}

    def distribution(self, situation: Situation) -> tuple[list[Candidate], Array]:
        """The descriptions that the speaker might give, and the probability of each."""
        menu = candidates(situation, self._inventory)
        return menu, self._weights.probabilities(menu, self._possible_habits(situation))

    def select(self, situation: Situation) -> Selection:
        *_, last = self.improvements(situation)
        return last

    def improvements(self, situation: Situation) -> Iterator[Selection]:
        """A speaker who is known is imitated, even in being ambiguous. No one else is ambiguous."""
        menu, probabilities = self.distribution(situation)
        gains = _Gains(menu, probabilities)
        must_distinguish = not self._known(situation)
        chains = dict.fromkeys(each.chain for each in menu)
        best = max(
            (gains.best_on(chain, must_distinguish) for chain in chains),
            key=lambda each: each.merit,
        )
        if best.is_distinguishing:
            yield from_edges(situation.domain, best.edges, frozenset())
            return
        from refasp.speakers.selection import graph

        if must_distinguish:
            yield from graph.completions(situation.domain, best.edges)
        else:
            yield graph.as_it_stands(situation.domain, best.edges)

    def speakers(self) -> list[str]:
        names = [each.name for each in self._speakers if each.name is not None]
        return [] if self.settings.speaker_blind else names

    def _known(self, situation: Situation) -> list[_Speaker]:
        if situation.speaker is None or self.settings.speaker_blind:
            return []
        return [each for each in self._speakers if each.name == situation.speaker]

    def _possible_habits(self, situation: Situation) -> list[Habits]:
        """A speaker who is not known could be like any of those who had the same condition."""
        peers = [each for each in self._speakers if situation.condition in each.conditions]
        return [each.habits for each in self._known(situation) or peers or self._speakers]


def _conditions(speaker: str, trials: Sequence[Trial]) -> list[str]:
    own = (trial.situation for trial in trials if trial.situation.speaker == speaker)
    return sorted({each.condition for each in own if each.condition})


def _numbers(stored: Iterable[Any], names: Sequence[str]) -> list[float]:
    """A number for each name, from a model file."""
    numbers = [float(number) for _, number in zip(names, stored, strict=True)]
    if not all(abs(number) < _GREATEST_WEIGHT for number in numbers):
        raise ValueError("a weight is out of range")
    return numbers


class _Attempt(NamedTuple):
    merit: float
    is_distinguishing: bool
    edges: list[GraphEdge]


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

    def best_on(self, chain: Chain, must_distinguish: bool) -> _Attempt:
        """The best description on this chain: if it must, one that distinguishes, if any does."""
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
        if must_distinguish:
            # No score passes 1, so any description that distinguishes beats all that do not.
            scores[is_enough] += 2
        best = int(scores.argmax())
        edges = [edge for edge, is_said in zip(chain.edges, subsets[best], strict=True) if is_said]
        return _Attempt(float(scores[best]), bool(is_enough[best]), edges)


def _mentions(chain: Chain) -> list[Mention]:
    return list(map(GraphEdge.mention, chain.edges, chain.roles))
