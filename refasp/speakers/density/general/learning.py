"""Fitting `general` to several corpora at once.

Each corpus counts equally, and has weights of its own on top of the shared ones, as in Daumé's
(2007) feature augmentation. They take up its speakers' habits, and are then thrown away.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.language.semantics.shapes import Shapes
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density.fitting import ObservedChoices, feature_matrix
from refasp.speakers.density.general.cues import PRIOR, DescriptionCues
from refasp.speakers.density.general.descriptions import (
    NotPlainError,
    plain,
)
from refasp.speakers.density.general.model import General, written_descriptions
from refasp.speakers.density.general.scene import PhraseScene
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
    scene, said = PhraseScene(example.domain), Counter[Form]()
    meaning = Shapes(example.domain, example.problem.logic).meaning
    for form, count in example.said(MAX_COMPLEXITY).items():
        with suppress(NotPlainError):
            said[plain(meaning(form))] += count
    forms = written_descriptions(scene, example.problem)
    cues = list(map(DescriptionCues(scene).of, forms))
    return SceneChoices(list(forms.values()), cues, [said[each] for each in forms])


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
        raise InputError(cause, "train rerank or loglinear instead")
    rows = [[cues for choice in corpus for cues in choice.cues] for corpus in usable]
    names = sorted({*PRIOR, *(name for corpus in rows for cues in corpus for name in cues)})
    names = [name for name in names if name.split()[0] not in left_out]
    blocks = [feature_matrix(each, names) for each in rows]
    shared, prior = vstack(blocks), np.array([PRIOR.get(name, 0.0) for name in names])
    # A lone corpus has no others to differ from.
    own = block_diag(blocks) * (settings.own_share if len(blocks) > 1 else 0.0)
    choices = ObservedChoices(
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
