"""The trials that selectors are trained and tested on: a corpus's, or a user's own labels."""

import os
from collections.abc import Iterator

from refasp.core.domain.datasets.trials import Situation, Trial, read_trials
from refasp.core.logic.default import GENX
from refasp.core.logic.signature import signature_of
from refasp.core.logic.syntax import Logic
from refasp.language.semantics.meanings import as_set
from refasp.language.semantics.shapes import Shapes
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.speakers.corpora import own_labels
from refasp.speakers.corpora.examples import MARKED, LabelChecker, fingerprint
from refasp.speakers.selection.algorithms import FOR_SETS
from refasp.speakers.selection.description import mentions_in
from refasp.support import files
from refasp.support.errors import InputError, LimitError, Place, warn
from refasp.support.progress import note
from refasp.support.quantities import plural

# A label counts as one trial for each time that it was said.
MAX_TRIALS = 100_000


def usable_trials(source: str, logic: Logic, with_sets: bool = False) -> list[Trial]:
    """The trials that have a description, and one target unless `with_sets`."""
    if os.path.isdir(source):
        everything = read_trials(source)
        remedy = "each needs an <ATTRIBUTE-SET> of what its speaker said"
    elif os.path.exists(source) or source == files.STDIN:
        everything = list(_labelled_trials(source, logic))
        remedy = "each needs a form that names a property or a relation"
    else:
        remedy = "name a folder of TUNA or Stars2, or a label file"
        raise InputError("there is no such folder or file", remedy, Place(source))
    described = [trial for trial in everything if trial.mentions]
    if not described:
        raise InputError("no trial here has a description", remedy, Place(source))
    kept = [trial for trial in described if with_sets or not trial.is_plural]
    if not kept:
        remedy = f"sets are for {', '.join(FOR_SETS)}, which need no training"
        raise InputError("every trial here has a plural target", remedy, Place(source))
    for number, why in (
        (len(everything) - len(described), "with no description"),
        (len(described) - len(kept), "with a plural target"),
    ):
        if number:
            note(f"left out {plural(number, 'trial')} {why}")
    return kept


def _labelled_trials(path: str, logic: Logic) -> Iterator[Trial]:
    """A label is taken as it was said, even if it is ambiguous or false, as in the corpora."""
    checker, total = LabelChecker(), 0
    misfits: list[Place] = []
    for label in own_labels.labels(path, logic):
        if label.form is None:
            checker.refuse(MARKED, label.place, label.times)
            continue
        if (total := total + label.times) > MAX_TRIALS:
            cause = f"the counts add up to more than {MAX_TRIALS:,} trials"
            raise LimitError(cause, "use a sample", label.place)
        domain, evaluator = label.domain, Evaluator(label.domain, GENX)
        meaning = as_set(Shapes(domain, logic).meaning(label.form))
        if not signature_of(GENX).has_sort(meaning, GENX.root):
            checker.refuse("saying more than properties and relations", label.place, label.times)
            continue
        if evaluator.value(meaning) - domain.unlabelled != domain.target:
            misfits += [label.place] * label.times
        mentions = frozenset(mentions_in(meaning, evaluator))
        identity, situation = fingerprint(domain), Situation(domain, label.speaker)
        for _ in range(label.times):
            yield Trial(identity, label.group, situation, mentions, label.sentence, "english")
    checker.report()
    if misfits:
        kept = plural(len(misfits), "label")
        warn(f"{kept} kept as said, the first here: not referring to the target", misfits[0])
