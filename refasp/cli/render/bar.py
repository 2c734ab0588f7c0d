"""A progress bar for long work. It shows only if standard error is a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class ProgressBar:
    def __init__(self) -> None:
        self._is_showing = False

    def __call__(self, items: Iterable[T], description: str, total: int | None) -> Iterator[T]:
        """The items, counted off as they are used. A bar inside another is not shown."""
        if self._is_showing or not (sys.stderr and sys.stderr.isatty()):
            yield from items
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        self._is_showing = True
        console = Console(stderr=True)
        try:
            with Progress(console=console, transient=True, redirect_stdout=False) as bar:
                # Ctrl-C ends the process at once, and would leave a hidden cursor hidden.
                console.show_cursor(True)
                yield from bar.track(items, total, description=escape(description))
        finally:
            self._is_showing = False
