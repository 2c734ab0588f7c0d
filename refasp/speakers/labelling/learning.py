"""Learning the ranker's weights, first from labels and then from whether readings refer.

Each round parses the sentences with the weights so far, and then maximises, over those
readings, the log-probability of the good ones, less an L2 penalty on departing from the priors.
For a labelled sentence the good reading is its label. For another, it is the best one that
refers, if that stands out among those that do; otherwise it is any that refers.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from refasp.core.logic.default import GENX
from refasp.language.parser import Parser, ParserModel
from refasp.language.parsing.derivations import Derivation
from refasp.speakers.corpora.sentences import CorpusSentence, SentenceCorpus
from refasp.support.errors import InputError, RefaspError
from refasp.support.progress import track

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ROUNDS = 2
L2 = 10.0
# What a sentence counts for, against one that the corpus's authors labelled.
UNLABELLED_WEIGHT = 0.4
SURROGATE_WEIGHT = 0.2

# If the readings that refer are this far behind, in log-odds, the description is likely wrong.
_STRETCH = 4.0
_STANDS_OUT = 0.7
_DECIMALS = 3


class Data(NamedTuple):
    """`surrogate` holds labels that some other parser gave."""

    labelled: list[CorpusSentence]
    surrogate: list[CorpusSentence]
    unlabelled: list[CorpusSentence]

    def without(self, scenes: set[str]) -> "Data":
        return Data(*([each for each in part if each.scene not in scenes] for part in self))

    @property
    def scenes(self) -> set[str]:
        return {each.scene for part in self for each in part}


class _Choice(NamedTuple):
    """The readings of one sentence, and which of them are good."""

    readings: list[Derivation]
    are_good: list[bool]
    weight: float


def gather(corpus: SentenceCorpus, held_out: Sequence[str] = (), all_labels: bool = False) -> Data:
    """What to learn from. No scene of the test split, or of a part that is held out, is in it."""
    parts = [each for each in ("init", "dev") if each not in held_out]
    labelled = [each for part in parts if corpus.has(part) for each in corpus.labelled(part)]
    banned = set().union(*map(corpus.scene_ids, ("heldout", *held_out)))
    known = banned | {each.scene for each in labelled}
    surrogate = corpus.labelled("training") if all_labels else []
    data = Data([], surrogate, corpus.unlabelled()).without(known)
    return data._replace(labelled=[each for each in labelled if each.scene not in banned])


def learn(
    corpus: SentenceCorpus, data: Data, start: ParserModel, rounds: int = ROUNDS
) -> ParserModel:
    if not data.labelled:
        raise InputError("there are no labelled sentences to start from", "label the init scenes")
    weighted = [(each, 1.0) for each in data.labelled]
    model = _refitted(corpus, weighted, start)
    weighted += [(each, SURROGATE_WEIGHT) for each in data.surrogate]
    weighted += [(each, UNLABELLED_WEIGHT) for each in data.unlabelled]
    for _ in range(rounds):
        model = _refitted(corpus, weighted, model)
    return model


def _refitted(
    corpus: SentenceCorpus, weighted: Sequence[tuple[CorpusSentence, float]], model: ParserModel
) -> ParserModel:
    scenes: dict[str, dict[str, list[tuple[CorpusSentence, float]]]] = {}
    for each, weight in weighted:
        scenes.setdefault(each.scene, {}).setdefault(each.sentence, []).append((each, weight))
    choices: list[_Choice] = []
    for scene in track(scenes, "parsing", len(scenes)):
        parser = Parser(corpus.domain(scene), GENX, model)
        for sentence, uses in scenes[scene].items():
            choices += _choices(parser, sentence, uses)
    return model._replace(weights=_fitted(choices, model.weights))


def _choices(
    parser: Parser, sentence: str, uses: Sequence[tuple[CorpusSentence, float]]
) -> Iterator[_Choice]:
    try:
        readings = parser.candidates(sentence)
    except RefaspError:
        return
    for utterance, weight in uses:
        label = utterance.form
        are_good = (
            [each.form == label for each in readings] if label else _supported(readings, parser)
        )
        if any(are_good) and not all(are_good):
            yield _Choice(readings, are_good, weight)


def _supported(readings: Sequence[Derivation], parser: Parser) -> list[bool]:
    """Which readings of an unlabelled sentence to count as good."""
    kept = [each for each in readings if parser.evaluator.refers(each.form)]
    if not kept or kept[0].score < readings[0].score - _STRETCH:
        return []
    if sum(math.exp(each.score - kept[0].score) for each in kept) * _STANDS_OUT <= 1:
        kept = kept[:1]
    return [each in kept for each in readings]


def _fitted(choices: Sequence[_Choice], old: Mapping[str, float]) -> dict[str, float]:
    import numpy as np
    from scipy.optimize import minimize
    from scipy.sparse import csr_matrix

    readings = [each for choice in choices for each in choice.readings]
    names = sorted({name for each in readings for name in each.features})
    if not names:
        return dict(old)
    column = {name: index for index, name in enumerate(names)}
    cells = [(row, column[name]) for row, each in enumerate(readings) for name in each.features]
    counts = csr_matrix((np.ones(len(cells)), np.transpose(cells)), (len(readings), len(names)))
    first = np.array([old.get(name, 0.0) for name in names])
    priors = np.array([each.score for each in readings]) - counts @ first
    barred = np.where([good for choice in choices for good in choice.are_good], 0.0, -np.inf)
    sizes = np.array([len(choice.readings) for choice in choices])
    weights = np.array([choice.weight for choice in choices])

    def loss(theta: "NDArray[np.float64]") -> tuple[float, "NDArray[np.float64]"]:
        scores = priors + counts @ theta
        (total, shares), (good, good_shares) = (
            _softmax(scores, sizes),
            _softmax(scores + barred, sizes),
        )
        slope = counts.T @ (np.repeat(weights, sizes) * (shares - good_shares))
        return weights @ (total - good) + L2 / 2 * theta @ theta, slope + L2 * theta

    best = minimize(loss, first, jac=True, method="L-BFGS-B").x
    rounded = (round(float(weight), _DECIMALS) for weight in best)
    return {name: weight for name, weight in zip(names, rounded, strict=True) if weight}


def _softmax(
    scores: "NDArray[np.float64]", sizes: "NDArray[np.int64]"
) -> tuple["NDArray[np.float64]", "NDArray[np.float64]"]:
    """For consecutive groups of these sizes: each group's log total, and each score's share."""
    import numpy as np

    totals = np.logaddexp.reduceat(scores, np.cumsum(sizes) - sizes)
    return totals, np.exp(scores - np.repeat(totals, sizes))
