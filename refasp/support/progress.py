"""What long work says of itself. The library prints nothing: these go to whoever listens."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

# Gives back the items, counting them off under a description, towards a total if it is known.
Bar: TypeAlias = Callable[[Iterable[Any], str, int | None], Iterable[Any]]

_notes: ContextVar[Callable[[str], None] | None] = ContextVar("notes", default=None)
_bar: ContextVar[Bar | None] = ContextVar("bar", default=None)


@contextmanager
def listening(on_note: Callable[[str], None], bar: Bar | None = None) -> Iterator[None]:
    notes_token, bar_token = _notes.set(on_note), _bar.set(bar)
    try:
        yield
    finally:
        _notes.reset(notes_token)
        _bar.reset(bar_token)


def note(message: str) -> None:
    """Say what is being done, such as which engine was chosen. Doubts about input are warnings."""
    if on_note := _notes.get():
        on_note(message)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """The items, counted off as they are used."""
    bar = _bar.get()
    return iter(bar(items, description, total) if bar else items)
