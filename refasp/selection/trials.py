"""The trials that selectors are trained and tested on."""

from refasp.domain.datasets.trials import Trial, read_trials
from refasp.selection.algorithms import FOR_SETS
from refasp.support.errors import InputError, Place
from refasp.support.progress import note
from refasp.support.quantities import plural


def usable_trials(folder: str, with_sets: bool = False) -> list[Trial]:
    """The trials that have a description, and one target unless `with_sets`."""
    everything = read_trials(folder)
    described = [trial for trial in everything if trial.mentions]
    if not described:
        remedy = "each needs an <ATTRIBUTE-SET> of what its speaker said"
        raise InputError("no trial here has a description", remedy, Place(folder))
    kept = [trial for trial in described if with_sets or not trial.is_plural]
    if not kept:
        remedy = f"sets are for {', '.join(FOR_SETS)}, which need no training"
        raise InputError("every trial here has a plural target", remedy, Place(folder))
    for number, why in (
        (len(everything) - len(described), "with no description"),
        (len(described) - len(kept), "with a plural target"),
    ):
        if number:
            note(f"left out {plural(number, 'trial')} {why}")
    return kept
