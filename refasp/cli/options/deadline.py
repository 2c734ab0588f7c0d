"""Stopping a search that could run for hours. Its answer is then unknown, and never "no"."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from refasp.support.errors import LimitError

if TYPE_CHECKING:
    from refasp.enumeration.models.shortest import Search

_LONGEST = 10**8


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    def expire(*_: object) -> None:
        cause = f"the answer is unknown: the search stopped after {seconds:g} s"
        raise LimitError(cause, "raise --search-limit")

    # Python drops an exception that is raised inside a finaliser, so the alarm must ring again.
    def dropped(event: "sys.UnraisableHookArgs") -> None:
        if isinstance(event.exc_value, LimitError):
            signal.setitimer(signal.ITIMER_REAL, 0.01, 1)
        else:
            hook(event)

    handler, hook = signal.signal(signal.SIGALRM, expire), sys.unraisablehook
    sys.unraisablehook = dropped
    signal.setitimer(signal.ITIMER_REAL, min(max(seconds, 1e-6), _LONGEST), 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        sys.unraisablehook = hook


@contextmanager
def searching(search: "Search", seconds: float) -> Iterator[None]:
    """If a search for a shortest form is cut off, say what it has ruled out."""
    try:
        with deadline(seconds):
            yield
    except LimitError as error:
        error.cause += f", and no form below complexity {search.complexity} refers"
        raise
