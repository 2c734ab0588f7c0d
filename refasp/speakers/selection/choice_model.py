"""The probability of each candidate description, and fitting it to what people said.

A candidate's score is w·features + habits·C·traits. A speaker's habits say how much more often
than expected they showed each trait, and the matrix C how one habit bears on another.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.speakers.selection.candidates import PRIORS, Candidate

Array: TypeAlias = NDArray[np.float64]
Habits: TypeAlias = list[float]

# Standard deviations of the priors on C: of a habit on its own trait, and on any other.
_OWN_PRIOR, _OTHER_PRIOR = 1.0, 0.1
# Holds a habit to zero while there is little evidence of it.
_HABIT_PRECISION = 2.0
_HABIT_SLOPE = 1.5
_ITERATIONS = 200
_DIGITS = 3


class TrialChoice(NamedTuple):
    """One trial: the number of its list of candidates, the one chosen, and who chose it."""

    menu: int
    chosen: int
    speaker: str | None


class Weights(NamedTuple):
    """`couplings` is C. It has a row and a column for each of the `traits`, as habits do."""

    features: dict[str, float]
    traits: list[str]
    couplings: list[list[float]]

    def probabilities(self, menu: Sequence[Candidate], speakers: Sequence[Habits]) -> Array:
        """The mean of what each of these speakers would do."""
        scores = np.array(
            [[sum(self.features.get(name, 0.0) for name in each.features) for each in menu]]
        )
        if speakers:
            counts = [Counter(each.traits) for each in menu]
            shown = np.array([[each[trait] for each in counts] for trait in self.traits])
            scores = scores + np.array(speakers) @ self.couplings @ shown
        odds = np.exp(scores - scores.max(1, keepdims=True))
        mean: Array = (odds / odds.sum(1, keepdims=True)).mean(0)
        return mean


def fit(
    menus: Sequence[Sequence[Candidate]], choices: Sequence[TrialChoice]
) -> tuple[Weights, dict[str, Habits]]:
    """First without speakers. What that model fails to expect of a speaker gives their habits."""
    problem = _Likelihood(menus, choices)
    nobody = np.zeros((len(choices), 0))
    blind = problem.optimum(nobody, np.zeros(len(problem.features)))
    speakers = sorted({each.speaker for each in choices if each.speaker is not None})
    if not (speakers and problem.traits):
        return problem.weights(blind), {}
    surprise, variance = problem.surprises(blind)
    habits, from_others = {}, np.zeros_like(surprise)
    for speaker in speakers:
        own = np.array([each.speaker == speaker for each in choices])
        total, evidence = surprise[own].sum(0), variance[own].sum(0) + _HABIT_PRECISION
        habits[speaker] = _rounded(_habit(total, evidence))
        # A trial must not be predicted from itself, so it sees the habits of the others only.
        from_others[own] = _habit(total - surprise[own], evidence - variance[own])
    start = np.concatenate([blind, np.eye(len(problem.traits)).ravel()])
    return problem.weights(problem.optimum(from_others, start)), habits


def _habit(surprise: Array, evidence: Array) -> Array:
    """A Newton step on the trait's weight, bounded so that a few odd speakers do not set C."""
    return np.tanh(_HABIT_SLOPE * surprise / evidence)


class _Likelihood:
    """A vector of parameters is w, and then C row by row. A row is one candidate of one trial."""

    def __init__(
        self, menus: Sequence[Sequence[Candidate]], choices: Sequence[TrialChoice]
    ) -> None:
        from scipy import sparse

        everything = [each for menu in menus for each in menu]
        self.features, self._features = _incidence(each.features for each in everything)
        self.traits, traits = _incidence(each.traits for each in everything)
        firsts = np.cumsum([0, *map(len, menus)])
        self._sizes = np.array([len(menus[each.menu]) for each in choices])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._chosen = self._starts + [each.chosen for each in choices]
        self._rows = np.concatenate([np.arange(*firsts[c.menu : c.menu + 2]) for c in choices])
        # Each trial has a block of columns to itself, so one product applies all their leanings.
        own = traits[self._rows].tocoo()
        trial = np.repeat(np.arange(len(choices)), self._sizes)[own.row]
        self._traits = sparse.csr_array(
            (own.data, (own.row, trial * len(self.traits) + own.col)),
            shape=(len(self._rows), len(choices) * len(self.traits)),
        )
        self._priors = np.array([PRIORS[name.partition(" ")[0]] for name in self.features])

    def _split(self, vector: Array) -> tuple[Array, Array]:
        size = len(self.features)
        return vector[:size], vector[size:].reshape(-1, max(len(self.traits), 1))

    def _log_probabilities(self, vector: Array, habits: Array) -> Array:
        weights, couplings = self._split(vector)
        scores: Array = (self._features @ weights)[self._rows]
        if habits.size:
            scores += self._traits @ (habits @ couplings).ravel()
        scores -= np.repeat(np.maximum.reduceat(scores, self._starts), self._sizes)
        scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), self._starts)), self._sizes)
        return scores

    def _by_trial(self, traits: Any, by_row: Array) -> Array:
        totals: Array = traits.T @ by_row
        return totals.reshape(len(self._starts), len(self.traits))

    def optimum(self, habits: Array, start: Array) -> Array:
        from scipy.optimize import minimize

        is_own = np.eye(habits.shape[1], dtype=bool).ravel()
        priors: Array = np.concatenate([self._priors, np.where(is_own, _OWN_PRIOR, _OTHER_PRIOR)])

        # In units of the priors the problem is better conditioned.
        def loss(units: Array) -> tuple[float, Array]:
            logs = self._log_probabilities(units * priors, habits)
            excess = np.exp(logs)
            excess[self._chosen] -= 1
            slopes = [self._features.T @ np.bincount(self._rows, excess, self._features.shape[0])]
            if habits.size:
                slopes.append((habits.T @ self._by_trial(self._traits, excess)).ravel())
            value = units @ units / 2 - logs[self._chosen].sum()
            return float(value), np.concatenate(slopes) * priors + units

        options = {"maxiter": _ITERATIONS, "ftol": 1e-6}
        units: Array = minimize(
            loss, start / priors, jac=True, method="L-BFGS-B", options=options
        ).x
        return units * priors

    def surprises(self, vector: Array) -> tuple[Array, Array]:
        """For each trial and trait, what was seen less what was expected, and the variance."""
        probabilities = np.exp(self._log_probabilities(vector, np.zeros(0)))
        seen = np.zeros_like(probabilities)
        seen[self._chosen] = 1
        expected = self._by_trial(self._traits, probabilities)
        variance = self._by_trial(self._traits.power(2), probabilities) - expected**2
        return self._by_trial(self._traits, seen) - expected, variance

    def weights(self, vector: Array) -> Weights:
        weights, couplings = self._split(vector)
        pairs = sorted(zip(self.features, _rounded(weights), strict=True))
        features = {name: weight for name, weight in pairs if weight}
        return Weights(features, self.traits if couplings.size else [], _rounded(couplings))


def _incidence(rows: Iterable[list[str]]) -> tuple[list[str], Any]:
    """The names that occur, and a sparse matrix of how often each does in each row."""
    from scipy import sparse

    numbers: dict[str, int] = {}
    columns: list[int] = []
    ends = [0]
    for names in rows:
        columns += [numbers.setdefault(name, len(numbers)) for name in names]
        ends.append(len(columns))
    matrix = sparse.csr_array((np.ones(len(columns)), columns, ends), (len(ends) - 1, len(numbers)))
    matrix.sum_duplicates()
    return list(numbers), matrix


def _rounded(values: Array) -> Any:
    return values.round(_DIGITS).tolist()
