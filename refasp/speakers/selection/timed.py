"""Selecting within a time limit, and keeping the best description so far."""

from contextlib import suppress
from functools import partial

from refasp.core.domain.datasets.trials import Situation
from refasp.core.domain.scene import Domain
from refasp.speakers.selection.description import Selection, distractors_in, from_edges
from refasp.speakers.selection.selector import Selector
from refasp.support import jobs
from refasp.support.errors import LimitError
from refasp.support.progress import note

# A graph search that is cut short may take this much longer to drop needless edges.
_TRIMMING_SECONDS = 0.5
# With so few facts, no step between two readings of the clock takes long.
_FEW_FACTS = 2000


def select(selector: Selector, situation: Situation, seconds: float) -> Selection:
    """Raises LimitError if the time ran out with no description at all."""
    domain = situation.domain
    stream = partial(jobs.stream, in_process=selector.reads_clock and _is_small(domain))
    best = None
    try:
        for selection in stream(partial(selector.improvements, situation), seconds):
            best = selection
    except jobs.DeadlineError:
        pass
    except jobs.CrashError as crash:
        note(crash.cause)
    if not selector.searches_graphs:
        if best is None:
            raise jobs.out_of_time(seconds)
        return best
    best = best or from_edges(domain, (), distractors_in(domain))._replace(timed_out=True)
    if best.timed_out:
        with suppress(LimitError):
            for trimmed in stream(partial(selector.trimmings, situation, best), _TRIMMING_SECONDS):
                best = trimmed
    return best


def _is_small(domain: Domain) -> bool:
    extensions = (domain.objects, *domain.properties.values(), *domain.relations.values())
    return sum(map(len, extensions)) <= _FEW_FACTS
