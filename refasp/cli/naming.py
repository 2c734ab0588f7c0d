"""Telling the user that a target cannot be named, or how far a search for a name has come."""

from collections.abc import Iterator
from contextlib import contextmanager

from refasp.cli.deadline import deadline
from refasp.enumeration.shortest import Search
from refasp.errors import LimitError
from refasp.reasoning.naming import Obstacle


def unnameable(obstacle: Obstacle) -> str:
    return str(obstacle)


@contextmanager
def searching(search: Search, seconds: float) -> Iterator[None]:
    """If the search is cut off, say what it has ruled out."""
    try:
        with deadline(seconds):
            yield
    except LimitError as error:
        error.cause += f", and no form below complexity {search.complexity} refers"
        raise
