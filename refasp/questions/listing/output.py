"""Forms as lines of output, from any engine."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Node
from refasp.core.logic.syntax import Logic
from refasp.core.notation.layout import Printer
from refasp.core.notation.printers import InJsonString, printer
from refasp.questions.listing.blocks import Block, chunks
from refasp.questions.listing.packed import Packed

# So many lines are still in the cache when they are written.
_CHUNK_LINES = 2048


class Lines(NamedTuple):
    """Some whole lines, in UTF-8."""

    number: int
    data: bytes

    def first(self, number: int) -> "Lines":
        return Lines(number, b"".join(self.data.splitlines(keepends=True)[:number]))


class Style:
    """How forms are printed. A JSON line holds the text, the tree and the complexity.

    Unless the style `is_linear`, a forest's forms must be printed one by one.
    """

    def __init__(self, notation: str, domain: Domain | None, logic: Logic) -> None:
        self._printers: list[Printer] = [printer(notation, domain, logic)]
        if notation == "json":
            self._printers.insert(0, InJsonString(printer("text", domain, logic)))
        self.is_linear = all(each.is_linear for each in self._printers)

    def line(self, node: Node, complexity: int) -> Lines:
        texts = [each.show(node).encode() for each in self._printers]
        if len(texts) == 1:
            return Lines(1, texts[0] + b"\n")
        return _records(texts[:1], texts[1:], complexity)

    def forest_lines(self, packed: Packed, inflect: bool, skip: int = 0) -> Iterator[Lines]:
        texts, *trees = (packed.blocks(each, inflect, skip) for each in self._printers)
        missing = packed.total - skip
        pieces = _paired(texts, trees[0], packed.forest.complexity) if trees else _plain(texts)
        for lines in pieces:
            missing -= lines.number
            yield lines
        if missing:
            raise AssertionError(f"unpacking is {missing} forms short of the forest")


def _plain(blocks: Iterable[Block]) -> Iterator[Lines]:
    return (Lines(number, data) for data, number in chunks(blocks, _CHUNK_LINES))


def _paired(texts: Iterable[Block], trees: Iterable[Block], complexity: int) -> Iterator[Lines]:
    """Where blocks end does not depend on the printer."""
    for (left, _), (right, _) in zip(
        chunks(texts, _CHUNK_LINES), chunks(trees, _CHUNK_LINES), strict=True
    ):
        yield _records(left.split(b"\n")[:-1], right.split(b"\n")[:-1], complexity)


def _records(texts: Sequence[bytes], trees: Sequence[bytes], complexity: int) -> Lines:
    start, end = b'{"form":"', b',"complexity":%d}\n' % complexity
    pieces = [end + start, b"", b'","tree":', b""] * len(texts)
    pieces[0], pieces[1::4], pieces[3::4] = start, texts, trees
    pieces.append(end)
    return Lines(len(texts), b"".join(pieces))
