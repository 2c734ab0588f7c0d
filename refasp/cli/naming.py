"""Telling the user that a target cannot be named, or how far a search for a name has come."""

from collections.abc import Iterator
from contextlib import contextmanager

from refasp.cli.deadline import deadline
from refasp.enumeration.shortest import Search
from refasp.errors import LimitError
from refasp.names import shown
from refasp.reasoning.naming import Obstacle


def unnameable(obstacle: Obstacle) -> str:
    if obstacle.inside is None or obstacle.outside is None:
        return "the target cannot be named: the remaining operators build no form with its value"
    inside, outside = shown(obstacle.inside), shown(obstacle.outside)
    if obstacle.twins:
        why = f"no form tells {inside}, which is in it, from {outside}, which is not"
    else:
        why = f"every form that includes {inside} includes {outside}, which is outside it"
    return f"the target cannot be named: {why}"


@contextmanager
def searching(search: Search, seconds: float) -> Iterator[None]:
    """If the search is cut off, say what it has ruled out."""
    try:
        with deadline(seconds):
            yield
    except LimitError as error:
        error.cause += f", and no form below complexity {search.complexity} refers"
        raise
