"""The Global and Individual classifiers of Pereira et al. (2012), sections 3.1 and 3.2."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, permutations
from typing import NamedTuple, TypeAlias

from refasp.core.domain.datasets.trials import Situation, Trial
from refasp.core.domain.scene import Property
from refasp.speakers.selection import trees
from refasp.speakers.selection.contrast import Contrast
from refasp.speakers.selection.description import Selection, from_properties
from refasp.speakers.selection.preference import is_type, shares
from refasp.speakers.selection.selector import Parameters, Selector, Settings

Order: TypeAlias = tuple[str, ...]

# Only this many attributes change places, the most frequent. TUNA's people would have 11! orders.
_MOST_PERMUTED = 6


class Classification(NamedTuple):
    """What one tree should have said of one trial, and what it said."""

    tree: str
    expected: str
    predicted: str


class TreeSelector(Selector):
    @abstractmethod
    def verdicts(
        self, training: Sequence[Trial], test: Sequence[Trial]
    ) -> Iterator[Classification]: ...


def _selection(situation: Situation, contrast: Contrast, chosen: list[Property]) -> Selection:
    powers = tuple((attribute, contrast.power(attribute)) for attribute in contrast.attributes())
    return from_properties(situation.domain, chosen)._replace(powers=powers)


class Global(TreeSelector):
    """A tree chooses the Incremental algorithm's order."""

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        self._orders = [tuple(map(str, order)) for order in parameters["orders"]]
        self._tree = trees.decode(parameters["tree"], len(self._orders))

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        attributes = _attributes(trials)
        instances = _instances(trials, trials)
        if not instances:
            return {"orders": [attributes], "tree": 0}
        contrasts, labels = zip(*instances, strict=True)
        orders = [order for order, _ in Counter(labels).most_common()]
        tree = trees.grow(contrasts, list(map(orders.index, labels)), attributes)
        return {"orders": orders, "tree": tree}

    def select(self, situation: Situation) -> Selection:
        contrast = Contrast.of(situation.domain)
        order = [*(attribute for attribute, _ in contrast.types), *self._order(contrast)]
        return _selection(situation, contrast, contrast.incremental(contrast.attributes(order)))

    def verdicts(
        self, training: Sequence[Trial], test: Sequence[Trial]
    ) -> Iterator[Classification]:
        for contrast, order in _instances(training, test):
            yield Classification("order", _abbreviated(order), _abbreviated(self._order(contrast)))

    def summary(self) -> list[str]:
        return ["order", *trees.lines(self._tree, lambda leaf: _abbreviated(self._orders[leaf]))]

    def _order(self, contrast: Contrast) -> Order:
        return self._orders[trees.classify(self._tree, contrast)]


def _attributes(trials: Sequence[Trial]) -> Order:
    """The type, and then the rest by falling frequency."""
    return tuple(sorted(shares(trials), key=lambda name: not is_type(name)))


def _instances(training: Sequence[Trial], trials: Sequence[Trial]) -> list[tuple[Contrast, Order]]:
    """Each trial that some order explains, with the one of those that explains most of training."""
    attributes = _attributes(training)

    def explanations(trial: Trial) -> list[Order]:
        if len(trial.properties) < len(trial.mentions):
            return []
        return _explanations(Contrast.of(trial.domain), trial.properties, attributes)

    counts = Counter(chain.from_iterable(map(explanations, training)))
    return [
        (Contrast.of(trial.domain), max(orders, key=counts.__getitem__))
        for trial in trials
        if (orders := explanations(trial))
    ]


@lru_cache(4096)
def _explanations(contrast: Contrast, said: frozenset[Property], attributes: Order) -> list[Order]:
    """The orders under which the Incremental algorithm says exactly this."""
    if not said <= set(contrast.properties()) or contrast.left(said) != contrast.twins:
        return []
    start = len([name for name in attributes if is_type(name)])
    end = start + _MOST_PERMUTED
    orders = (
        (*attributes[:start], *middle, *attributes[end:])
        for middle in permutations(attributes[start:end])
    )
    return [order for order in orders if said == set(contrast.incremental(order))]


def _abbreviated(order: Order) -> str:
    """The paper's `tcosxy`, where initials are enough."""
    initials = [name[:1] for name in order]
    return "".join(initials) if len(set(initials)) == len(order) else ",".join(order)


class Individual(TreeSelector):
    """A tree for each attribute says whether to use it. More are added if those are too few."""

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        self._trees = {str(name): trees.decode(tree, 2) for name, tree in parameters["trees"]}

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        attributes = _attributes(trials)
        contrasts = [Contrast.of(trial.domain) for trial in trials]
        grown = [
            (name, trees.grow(contrasts, [_uses(trial, name) for trial in trials], attributes))
            for name in attributes
            if not is_type(name)
        ]
        return {"trees": grown}

    def select(self, situation: Situation) -> Selection:
        contrast = Contrast.of(situation.domain)
        advised = [name for name, tree in self._trees.items() if trees.classify(tree, contrast)]
        chosen = [*contrast.types, *chain.from_iterable(map(contrast.values, advised))]
        options = contrast.properties(list(self._trees))
        return _selection(situation, contrast, contrast.extend(chosen, options))

    def verdicts(
        self, training: Sequence[Trial], test: Sequence[Trial]
    ) -> Iterator[Classification]:
        for trial in test:
            contrast = Contrast.of(trial.domain)
            for name, tree in self._trees.items():
                yield Classification(
                    name, str(_uses(trial, name)), str(trees.classify(tree, contrast))
                )

    def summary(self) -> list[str]:
        blocks = [("", f"s_{name}", *trees.lines(tree, str)) for name, tree in self._trees.items()]
        return list(chain.from_iterable(blocks))[1:]


def _uses(trial: Trial, attribute: str) -> int:
    return 1 if attribute in dict(trial.properties) else 0
