"""Full Brevity and Greedy (Dale 1989), Incremental (Dale and Reiter 1995), and the heuristic of
Lucena and Paraboni (2008).
"""

from collections.abc import Sequence
from itertools import count

from refasp.core.domain.datasets.trials import Situation, Trial
from refasp.core.domain.scene import Property
from refasp.speakers.selection.contrast import Contrast
from refasp.speakers.selection.description import Selection, from_properties
from refasp.speakers.selection.preference import shares
from refasp.speakers.selection.selector import Parameters, Selector, Settings
from refasp.support.jobs import check_clock

# The heuristic always uses an attribute that more than this share of descriptions use.
_COMPULSORY_SHARE = 0.8


class FullBrevity(Selector):
    def select(self, situation: Situation) -> Selection:
        contrast = Contrast.of(situation.domain)
        bits = {name: 1 << n for n, name in enumerate(contrast.distractors - contrast.twins)}
        # Of properties that leave the same distractors, only the first can be in the answer.
        leaving: dict[int, Property] = {}
        for option in contrast.properties(self.settings.order):
            leaving.setdefault(sum(bits.get(name, 0) for name in contrast.left([option])), option)
        attempts = (_ruling_out(sum(bits.values()), list(leaving), size) for size in count())
        shortest = next(each for each in attempts if each is not None)
        return from_properties(situation.domain, [leaving[mask] for mask in shortest])


def _ruling_out(left: int, masks: list[int], size: int) -> list[int] | None:
    """The first combination of at most `size` masks that leaves no bit of `left`."""
    if not left:
        return []
    if size == 0:
        return None
    if size == 1:
        return next(([mask] for mask in masks if not mask & left), None)
    check_clock()
    useful = [mask for mask in masks if left & ~mask]
    gains = sorted((left & ~mask).bit_count() for mask in useful)
    if sum(gains[-size:]) >= left.bit_count():
        for index, mask in enumerate(useful):
            if (rest := _ruling_out(left & mask, useful[index + 1 :], size - 1)) is not None:
                return [mask, *rest]
    return None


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
        self._order = [*settings.order, *map(str, parameters["order"] if parameters else ())]

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        return {"order": list(shares(trials))}

    def select(self, situation: Situation) -> Selection:
        contrast = Contrast.of(situation.domain)
        chosen = contrast.incremental(contrast.attributes(self._order))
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
