"""Many printed forms as one string of bytes. Printed forms hold no line break.

Putting a prefix and a suffix around each line is then one `replace`, which runs in C and makes no
object for each form.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

# What comes before each line, the lines with breaks between them, how many there are (never
# none), and what comes after each.
Block: TypeAlias = tuple[bytes, bytes, int, bytes]


def joined(blocks: Iterable[Block]) -> tuple[bytes, int]:
    """All their lines with breaks between them, and how many those are."""
    pieces: list[bytes] = []
    total = 0
    for before, text, count, after in blocks:
        if count > 1 and (before or after):
            text = text.replace(b"\n", after + b"\n" + before)
        pieces += before, text, after, b"\n"
        total += count
    return b"".join(pieces[:-1]), total


def lines_of(blocks: Iterable[Block]) -> list[bytes]:
    text, count = joined(blocks)
    return text.split(b"\n") if count else []


def chunks(blocks: Iterable[Block], least: int) -> Iterator[tuple[bytes, int]]:
    """Whole lines, each with its break, and how many. All but the last have `least` or more."""
    pieces: list[bytes] = []
    total = 0
    for before, text, count, after in blocks:
        end = after + b"\n"
        pieces += before, text.replace(b"\n", end + before), end
        total += count
        if total >= least:
            yield b"".join(pieces), total
            pieces, total = [], 0
    if total:
        yield b"".join(pieces), total
