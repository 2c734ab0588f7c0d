"""Forms as lines of output, from any engine."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from refasp.domain.scene import Domain
from refasp.enumeration.forest.packed import Packed
from refasp.enumeration.forest.unpacking import Block
from refasp.logic.forms import Node
from refasp.logic.syntax import Logic
from refasp.notation.layout import Printer
from refasp.notation.printers import InJsonString, printer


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
        return _lines(
            [(b"", [each.show(node).encode()], b"") for each in self._printers], complexity
        )

    def forest_lines(self, packed: Packed, inflect: bool, skip: int = 0) -> Iterator[Lines]:
        streams = [packed.blocks(each, inflect, skip) for each in self._printers]
        missing = packed.tally.total - skip
        for blocks in zip(*streams, strict=True):
            lines = _lines(blocks, packed.forest.complexity)
            missing -= lines.number
            yield lines
        if missing:
            raise AssertionError(f"unpacking is {missing} forms short of the forest")


def _lines(blocks: Sequence[Block], complexity: int) -> Lines:
    before, texts, after = blocks[0]
    if len(blocks) == 1:
        end = after + b"\n"
        return Lines(len(texts), b"".join((before, (end + before).join(texts), end)))
    before_tree, trees, after_tree = blocks[1]
    start = b'{"form":"' + before
    end = after_tree + b',"complexity":%d}\n' % complexity
    pieces = [end + start, b"", after + b'","tree":' + before_tree, b""] * len(texts)
    pieces[0], pieces[1::4], pieces[3::4] = start, texts, trees
    pieces.append(end)
    return Lines(len(texts), b"".join(pieces))
