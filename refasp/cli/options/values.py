"""Turning the words of a command line into values."""

import os
from argparse import ArgumentTypeError
from collections.abc import Callable


def whole_number(least: int) -> Callable[[str], int]:
    def convert(word: str) -> int:
        if not (word.isascii() and word.isdigit() and len(word) < 100 and int(word) >= least):
            raise ArgumentTypeError(f"{word!r} is not a whole number from {least}")
        return int(word)

    return convert


def seconds(word: str) -> float:
    try:
        if float(word) > 0:
            return float(word)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{word!r} is not a positive number of seconds")


def text(word: str) -> str:
    """An argument as UTF-8, even where the locale could not decode it."""
    try:
        word.encode()
    except UnicodeEncodeError:
        return os.fsencode(word).decode(errors="surrogateescape")
    return word
