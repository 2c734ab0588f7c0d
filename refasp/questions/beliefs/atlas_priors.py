"""An atlas with each set's number of forms and its prior, which the counter gives."""

from collections.abc import Iterator
from dataclasses import replace

from refasp.questions.atlas.entries import AtlasEntry, Survey
from refasp.questions.beliefs.logarithms import check_accuracy, probability
from refasp.questions.beliefs.prior import Prior


def with_priors(survey: Survey, prior: Prior) -> Survey:
    """The survey must not go past the prior's bound."""
    check_accuracy(prior.logs, "use weights that are closer together")

    def weighed(entry: AtlasEntry) -> AtlasEntry:
        row = prior.row_of(entry.value)
        if row is None:
            raise AssertionError(f"the counter has no form with the value of {entry.form}")
        return entry._replace(total_forms=prior.counts[row], prior=probability(prior.logs[row]))

    def entries() -> Iterator[AtlasEntry]:
        return (weighed(each) if each.form else each for each in survey.entries())

    return replace(survey, entries=entries)
