"""Stopping a search that could run for hours. Its answer is then unknown, and never "no"."""

import signal
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from refasp.cli import options
from refasp.errors import LimitError
from refasp.limits import SEARCH_SECONDS

_LONGEST = 10**8


def add_search_limit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--search-limit",
        metavar="SECONDS",
        type=options.seconds,
        default=SEARCH_SECONDS,
        help="give up the search after this long (default: %(default)g)",
    )


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    def expire(*_: object) -> None:
        cause = f"the answer is unknown: the search stopped after {seconds:g} s"
        raise LimitError(cause, "raise --search-limit")

    previous = signal.signal(signal.SIGALRM, expire)
    # Python drops an exception that is raised inside a finaliser, so the alarm repeats.
    signal.setitimer(signal.ITIMER_REAL, min(max(seconds, 1e-6), _LONGEST), 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
