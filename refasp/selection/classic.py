"""Full Brevity and Greedy (Dale 1989), Incremental (Dale and Reiter 1995), and the heuristic of
Lucena and Paraboni (2008). Each stops when only the target's twins are left.
"""

from collections.abc import Sequence
from itertools import combinations

from refasp.corpora.trials import Situation, Trial
from refasp.domain.scene import Property
from refasp.selection.contrast import Contrast
from refasp.selection.description import Selection, from_properties
from refasp.selection.preference import shares
from refasp.selection.selector import Parameters, Selector, Settings

# The heuristic always uses an attribute that more than this share of descriptions use.
_COMPULSORY_SHARE = 0.8


class FullBrevity(Selector):
    def select(self, situation: Situation) -> Selection:
        contrast = Contrast.of(situation.domain)
        # Of properties that rule out the same distractors, only the first can be in the answer.
        first: dict[frozenset[str], Property] = {}
        for option in contrast.properties(self.settings.order):
            first.setdefault(contrast.left([option]), option)
        shortest = next(
            chosen
            for size in range(len(first) + 1)
            for chosen in combinations(first.values(), size)
            if contrast.left(chosen) == contrast.twins
        )
        return from_properties(situation.domain, shortest)


class Greedy(Selector):
    def select(self, situation: Situation) -> Selection:
        contrast = Contrast.of(situation.domain)
        options = contrast.properties(self.settings.order)
        chosen: list[Property] = []
        while contrast.left(chosen) != contrast.twins:
            chosen.append(min(options, key=lambda option: len(contrast.left([*chosen, option]))))
        return from_properties(situation.domain, chosen)


class Incremental(Selector):
    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        self._order = [*settings.order, *(parameters["order"] if parameters else ())]

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        return {"order": list(shares(trials))}

    def select(self, situation: Situation) -> Selection:
        contrast = Contrast.of(situation.domain)
        chosen = contrast.extend([], contrast.properties(self._order))
        if self.settings.always_type:
            chosen += [each for each in contrast.types if each not in chosen]
        return from_properties(situation.domain, chosen)

    def summary(self) -> list[str]:
        return [f"order: {', '.join(dict.fromkeys(self._order))}"]


class Heuristic(Selector):
    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        self._shares = {str(name): float(share) for name, share in parameters["shares"]}

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        return {"shares": list(shares(trials).items())}

    def select(self, situation: Situation) -> Selection:
        contrast = Contrast.of(situation.domain)
        options = contrast.properties(list(self._shares))
        chosen = [each for each in options if self._shares.get(each[0], 0) > _COMPULSORY_SHARE]
        while (left := contrast.left(chosen)) != contrast.twins:
            after = {option: contrast.left([*chosen, option]) for option in options}
            decisive = [option for option in options if after[option] == contrast.twins]
            useful = [option for option in options if after[option] != left]
            chosen.append((decisive or useful)[0])
        return from_properties(situation.domain, chosen)

    def summary(self) -> list[str]:
        return [f"{name}: in {share:.0%} of descriptions" for name, share in self._shares.items()]
