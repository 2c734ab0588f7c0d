"""Fitting `general` to several corpora at once.

Each corpus counts equally, and has weights of its own on top of the shared ones, as in Daumé's
(2007) feature augmentation. They take up its speakers' habits, and are then thrown away.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density.fitting import Choices, feature_matrix
from refasp.speakers.density.general.cues import PRIOR, Cues
from refasp.speakers.density.general.descriptions import Description
from refasp.speakers.density.general.model import General
from refasp.speakers.density.general.scene import Scene
from refasp.speakers.density.general.search import Means, Search
from refasp.speakers.density.general.writing import UnsayableError, Writer, description_of
from refasp.speakers.density.ranking import by_score
from refasp.speakers.density.settings import GeneralSettings
from refasp.support.errors import InputError
from refasp.support.limits import MAX_COMPLEXITY
from refasp.support.progress import track

# Every corpus weighs as much as this many labels, or as its own if it has fewer.
_LABELS = 300


class SceneChoices(NamedTuple):
    """A scene's candidates, their cues, and how many people chose each."""

    forms: list[Form]
    cues: list[dict[str, float]]
    counts: list[int]


def choice_in(example: Example) -> SceneChoices:
    scene, said = Scene(example.domain), Counter[Description]()
    for form, count in example.said(MAX_COMPLEXITY).items():
        with suppress(UnsayableError):
            said[description_of(form)] += count
    descriptions = Search(scene, Means()).descriptions()
    cues = list(map(Cues(scene).of, descriptions))
    forms = list(map(Writer(scene, GENX, frozenset()).form, descriptions))
    return SceneChoices(forms, cues, [said[each] for each in descriptions])


def choices_in(examples: Sequence[Example], name: str) -> list[SceneChoices]:
    return list(map(choice_in, track(examples, name, len(examples))))


def fitted(
    corpora: Sequence[Sequence[SceneChoices]],
    settings: GeneralSettings,
    left_out: Collection[str] = (),
) -> General:
    """`left_out` names families of cues, such as `power`, to do without."""
    from scipy.sparse import block_diag, hstack, vstack

    usable = [chosen for corpus in corpora if (chosen := [c for c in corpus if any(c.counts)])]
    if not usable:
        cause = "no label is among the descriptions that general considers"
        raise InputError(cause, "use --algorithm rerank or loglinear")
    rows = [[cues for choice in corpus for cues in choice.cues] for corpus in usable]
    names = sorted({*PRIOR, *(name for corpus in rows for cues in corpus for name in cues)})
    names = [name for name in names if name.split()[0] not in left_out]
    blocks = [feature_matrix(each, names) for each in rows]
    shared, prior = vstack(blocks), np.array([PRIOR.get(name, 0.0) for name in names])
    # A lone corpus has no others to differ from.
    own = block_diag(blocks) * (settings.own_share if len(blocks) > 1 else 0.0)
    choices = Choices(
        hstack([shared, own]).tocsr(),
        np.array([len(choice.counts) for corpus in usable for choice in corpus]),
        np.concatenate([_balanced(corpus) for corpus in usable]),
        shared @ prior,
    )
    weights = prior + choices.fit(settings.penalty)[: len(names)]
    return General(dict(zip(names, weights.tolist(), strict=True)))


def first_form(model: General, choice: SceneChoices) -> Form | None:
    ranking = by_score(choice.forms, np.array([_score(model.weights, c) for c in choice.cues]))
    return ranking[0][0] if ranking else None


def _score(weights: Mapping[str, float], cues: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * amount for name, amount in cues.items())


def _balanced(corpus: Sequence[SceneChoices]) -> list[float]:
    counts = [count for choice in corpus for count in choice.counts]
    scale = min(1, _LABELS / sum(counts))
    return [count * scale for count in counts]
