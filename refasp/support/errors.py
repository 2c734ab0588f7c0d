"""Errors and warnings that are addressed to the user."""

import warnings
from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    """Where in its input a problem lies. Lines and columns count from 1."""

    file: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part is not None)


class RefaspError(Exception):
    """The base of every error that refasp raises on purpose.

    `cause` says what is wrong, `remedy` what to do about it, `place` where it is,
    and `excerpt` shows the offending text. All but the first may be None.
    """

    def __init__(
        self,
        cause: str,
        remedy: str | None = None,
        place: Place | None = None,
        excerpt: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.place = place
        self.excerpt = excerpt

    def __str__(self) -> str:
        message = f"{self.place}: error: " if self.place else "error: "
        message += f"{self.cause}; {self.remedy}" if self.remedy else self.cause
        message = _clipped(message)
        return f"{message}\n{self.excerpt}" if self.excerpt else message


class InputError(RefaspError):
    """The input is wrong."""


class LimitError(RefaspError):
    """Work stopped at a limit, so the answer is unknown."""


class RefaspWarning(UserWarning):
    """The input was accepted, but may not mean what its author intended."""


def warn(message: str, place: Place | None = None) -> None:
    prefix = f"{place}: " if place else ""
    warnings.warn(f"{prefix}warning: {_clipped(message)}", RefaspWarning, stacklevel=2)


def _clipped(message: str) -> str:
    """A stray bracket or quote can turn half a file into one name."""
    return message if len(message) <= 1000 else f"{message[:500]} … {message[-400:]}"


def nearest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The candidate that `word` most likely misspells, whatever its letter case."""
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in sorted(candidates)}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def suggestion(word: str, candidates: Iterable[str], otherwise: str) -> str:
    match = nearest(word, candidates)
    return otherwise if match is None else f"did you mean {match}?"


def caret(line: str, index: int) -> str:
    """The part of `line` around `index`, with a caret under that character."""
    start = max(0, index - 60)
    shown = "".join(char if char.isprintable() else " " for char in line[start : index + 40])
    lead = "  …" if start else "  "
    return f"{lead}{shown}\n{' ' * (len(lead) + index - start)}^"
