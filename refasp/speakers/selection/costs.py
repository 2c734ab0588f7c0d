"""What the edges of the Graph algorithm cost: one each, as a corpus suggests, or as a user says."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from refasp.core.domain.datasets.trials import Trial
from refasp.core.logic.forms import Label
from refasp.speakers.selection.description import GraphEdge, referent
from refasp.speakers.selection.preference import ranking
from refasp.support import files
from refasp.support.errors import InputError, Place
from refasp.support.names import normal, shown

# Free-Naive: what more than this share of descriptions use is free, and below that it is rare.
_FREQUENT, _RARE = 0.8, 0.1
_DEAREST = 1e12
_DEFAULT_RANKING = ranking()
_TABLE_REMEDY = 'write one like {"type": 0, "colour:red": 0.5, "on": 2}'


class Prices(NamedTuple):
    """`rows` gives costs in order of preference. Other edges cost the `default`.

    A row's key is an attribute, a relation or `attribute:value`.
    """

    rows: list[tuple[str, float]]
    default: float


class PriceList:
    fixed = True

    def __init__(self, prices: Prices) -> None:
        self._rows = {key: (rank, float(cost)) for rank, (key, cost) in enumerate(prices.rows)}
        self._default = len(self._rows), float(prices.default)
        self._known: dict[Label, tuple[int, float]] = {}

    def cost(self, edge: GraphEdge, before: Sequence[GraphEdge]) -> float:
        return self._row(edge.label)[1]

    def preference(self, edge: GraphEdge) -> Any:
        return self._row(edge.label)[0], default_preference(edge)

    def _row(self, label: Label) -> tuple[int, float]:
        if label not in self._known:
            general = self._rows.get(label[0], self._default)
            self._known[label] = self._rows.get(":".join(label), general)
        return self._known[label]


def default_preference(edge: GraphEdge) -> Any:
    return not edge.is_property, _DEFAULT_RANKING(edge.label[0])


def unit(trials: Sequence[Trial]) -> Prices:
    return Prices([], 1)


def frequency(trials: Sequence[Trial]) -> Prices:
    """−log2 of the share of descriptions that use the attribute or relation, smoothed."""

    def cost(count: int) -> float:
        return math.log2((len(trials) + 2) / (count + 1))

    return Prices([(name, cost(count)) for name, count in _falling(_uses(trials))], cost(0))


def free_naive(trials: Sequence[Trial]) -> Prices:
    """Viethen et al. (2008): 0 if very frequent, 2 if rare, and otherwise 1."""

    def cost(share: float) -> float:
        if share > _FREQUENT:
            return 0
        return 2 if share < _RARE else 1

    return Prices([(name, cost(count / len(trials))) for name, count in _falling(_uses(trials))], 2)


def k_means(trials: Sequence[Trial]) -> Prices:
    """Theune et al. (2011), with k = 2: the cluster of properties most often said is free."""
    from sklearn.cluster import KMeans

    held: Counter[str] = Counter()
    said: Counter[str] = Counter()
    for trial in trials:
        target = referent(trial.domain)
        properties = set(trial.domain.properties_of(target))
        relations = {relation for relation, _ in trial.domain.edges_from(target)}
        held.update([*map(":".join, properties), *relations])
        said.update(map(":".join, properties & trial.properties))
        said.update(relations & {name for role, name, _ in trial.mentions if role == 0})
    rates = _falling({key: said[key] / held[key] for key in held})
    clusters = [0] * len(rates)
    if len({rate for _, rate in rates}) > 1:
        clusters = KMeans(2, n_init=10, random_state=0).fit_predict([[rate] for _, rate in rates])
    pairs = zip(rates, clusters, strict=True)
    return Prices([(key, 0 if cluster == clusters[0] else 1) for (key, _), cluster in pairs], 1)


SCHEMES: dict[str, Callable[[Sequence[Trial]], Prices]] = {
    "unit": unit,
    "frequency": frequency,
    "free-naive": free_naive,
    "k-means": k_means,
}


def prices(choice: str | Mapping[str, float], trials: Sequence[Trial]) -> Prices:
    return SCHEMES[choice](trials) if isinstance(choice, str) else Prices(list(choice.items()), 1)


def checked(cost: Any) -> float:
    if isinstance(cost, bool) or not (isinstance(cost, int | float) and 0 <= cost <= _DEAREST):
        raise ValueError(f"not a number from 0 to {_DEAREST:g}")
    return float(cost)


def _uses(trials: Sequence[Trial]) -> Counter[str]:
    return Counter(name for trial in trials for name in {each.name for each in trial.mentions})


def _falling(numbers: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return sorted(numbers.items(), key=lambda row: (-row[1], _DEFAULT_RANKING(row[0])))


def read_table(path: str) -> dict[str, float]:
    """A user's costs: one JSON object."""
    place = Place(files.display_name(path))
    try:
        # Objects become tuples of pairs, which keep a repeated key.
        rows = json.loads(files.read_text(path), object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else None
        place = place._replace(line=line)
        raise InputError("the cost table is not JSON", _TABLE_REMEDY, place) from None
    if not isinstance(rows, tuple):
        raise InputError("the cost table is not a JSON object", _TABLE_REMEDY, place)
    return checked_table(rows, place)


def checked_table(rows: Iterable[tuple[str, Any]], place: Place | None = None) -> dict[str, float]:
    table: dict[str, float] = {}
    for key, cost in rows:
        if normal(key) in table:
            raise InputError(f"{shown(key)} has two costs", "keep one", place)
        try:
            table[normal(key)] = checked(cost)
        except ValueError as error:
            cause = f"the cost of {shown(key)} is {error}"
            raise InputError(cause, _TABLE_REMEDY, place) from None
    return table
