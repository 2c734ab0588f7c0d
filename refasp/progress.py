"""A progress bar for long work. It shows only if standard error is a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_is_showing = False


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """The items, counted off as they are used. A bar inside another is not shown."""
    global _is_showing
    if _is_showing or not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    _is_showing = True
    try:
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            # Ctrl-C ends the process at once, and would leave a hidden cursor hidden.
            bar.console.show_cursor(True)
            yield from bar.track(items, total, description=escape(description))
    finally:
        _is_showing = False
