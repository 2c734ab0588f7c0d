"""Fitting `loglinear` by penalised maximum likelihood, with each scene's Z as its normaliser.

Where Z is too large, a scene is fitted on its simplest levels alone. That is the likelihood
given that the form is so simple, which has the same weights.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from refasp.core.logic.syntax import Logic
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density.exact import all_of_z, simplest_of_z
from refasp.speakers.density.fitting import ObservedChoices, feature_matrix
from refasp.speakers.density.loglinear.cues import PRIOR, NodeCues
from refasp.speakers.density.loglinear.model import LogLinear
from refasp.speakers.density.settings import LogLinearSettings
from refasp.support.errors import InputError, warn
from refasp.support.limits import MAX_COMPLEXITY
from refasp.support.progress import track
from refasp.support.quantities import plural
from refasp.support.wording import option


def fitted(examples: Sequence[Example], logic: Logic, settings: LogLinearSettings) -> LogLinear:
    from scipy.sparse import vstack

    said = [each.said(MAX_COMPLEXITY) for each in examples]
    # One level past the labels shows the model what is too long to say.
    longest = max((form.complexity for counts in said for form in counts), default=0)
    bound = settings.bound or min(longest + 1, MAX_COMPLEXITY)
    listed = all_of_z if settings.bound else simplest_of_z
    names, blocks, counts = dict.fromkeys(PRIOR), list[Any](), list[int]()
    for example, labels in zip(track(examples, "listing Z", len(examples)), said, strict=True):
        forms = listed(example.problem, bound)
        if any(form in labels for form in forms):
            cues = NodeCues(example.domain, logic)
            rows = [Counter(cues.of(form)) for form in forms]
            names |= dict.fromkeys(name for row in rows for name in row)
            blocks.append(feature_matrix(rows, list(names)))
            counts += [labels[form] for form in forms]
    _report_unused(sum(each.total() for each in said), sum(counts))
    for block in blocks:
        block.resize(block.shape[0], len(names))
    features, prior = vstack(blocks).tocsr(), np.array([PRIOR.get(name, 0.0) for name in names])
    sizes = np.array([block.shape[0] for block in blocks])
    choices = ObservedChoices(features, sizes, np.array(counts, float), features @ prior)
    weights = prior + choices.fit(settings.penalty)
    return LogLinear(logic, dict(zip(names, weights.tolist(), strict=True)), bound)


def _report_unused(labels: int, used: int) -> None:
    if not used:
        raise InputError(
            "no label is among the forms of Z that were listed", f"raise {option('max_complexity')}"
        )
    if used < labels:
        warn(
            f"{plural(labels - used, 'label')} left out: not among the forms of Z that were listed"
        )
