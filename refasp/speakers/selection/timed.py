"""Selecting within a time limit, and keeping the best description so far.

A search with a limit runs in a child process. Starting one takes longer than most selections do,
so a child takes on more situations for a short while, and its deadline is that much later.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from refasp.core.domain.datasets.trials import Situation
from refasp.speakers.selection.description import Selection, distractors_in, from_edges
from refasp.speakers.selection.selector import Selector
from refasp.support import jobs
from refasp.support.errors import LimitError, RefaspError
from refasp.support.jobs import DeadlineError
from refasp.support.progress import note

Outcome: TypeAlias = Selection | RefaspError

# A child starts on new situations for this share of the limit, and this long at the most.
_INTAKE_SHARE = 0.1
_INTAKE_SECONDS = 1.0
# A graph search that is cut short may take this much longer to drop needless edges.
_TRIMMING_SECONDS = 0.5


def select(selector: Selector, situation: Situation, seconds: float) -> Selection:
    """Raises LimitError if the time ran out with no description at all."""
    (outcome,) = select_each(selector, [situation], seconds)
    if isinstance(outcome, RefaspError):
        raise outcome
    return outcome


def select_each(
    selector: Selector, situations: Sequence[Situation], seconds: float
) -> Iterator[Outcome]:
    """An outcome for each situation, in order. Each has `seconds` for itself."""
    done = 0
    while done < len(situations):
        outcomes = _in_one_child(selector, situations[done:], seconds)
        done += len(outcomes)
        yield from outcomes


def _in_one_child(
    selector: Selector, situations: Sequence[Situation], seconds: float
) -> list[Outcome]:
    """The outcomes of the first situation and of as many more as the child started on."""
    intake = min(seconds * _INTAKE_SHARE, _INTAKE_SECONDS) if len(situations) > 1 else 0
    cause = f"the answer is unknown: the search stopped after {seconds:g} s"
    too_late = DeadlineError(cause, "raise --search-limit")
    latest: dict[int, Outcome | None] = {0: None}
    try:
        if seconds > 0:
            steps = jobs.stream(lambda: _steps(selector, situations, intake), seconds + intake)
            for index, outcome in steps:
                latest[index] = outcome
    except DeadlineError:
        pass
    except LimitError as killed:
        note(killed.cause)
    outcomes = (_settled(selector, situations[index], each) for index, each in latest.items())
    return [too_late if each is None else each for each in outcomes]


def _steps(
    selector: Selector, situations: Sequence[Situation], intake: float
) -> Iterator[tuple[int, Outcome | None]]:
    """The number of a situation with None as work on it starts, and then with each outcome."""
    closing = time.monotonic() + intake
    for index, situation in enumerate(situations):
        yield index, None
        try:
            for selection in selector.improvements(situation):
                yield index, selection
        except RefaspError as error:
            yield index, error
        if time.monotonic() > closing:
            return


def _settled(selector: Selector, situation: Situation, latest: Outcome | None) -> Outcome | None:
    """The outcome to report. A graph search that was cut short always has one."""
    if not selector.searches_graphs or isinstance(latest, RefaspError):
        return latest
    domain = situation.domain
    best = latest or from_edges(domain, (), distractors_in(domain))._replace(timed_out=True)
    if best.timed_out:
        with suppress(LimitError):
            trimmings = partial(selector.trimmings, situation, best)
            for trimmed in jobs.stream(trimmings, _TRIMMING_SECONDS):
                best = trimmed
    return best
