"""Printing all the forms of a forest without building any of them.

A block is a run of lines that share what comes before and after them. Small pools keep their
lines, so Python's work is constant for each block, however many forms it has.

A bag is its least item, then a bag with no lesser one. Bags are listed by least item, so
those that may follow a given item are a suffix of the list. Children thus come out in
canonical order, each bag exactly once. The order does not depend on the printer.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from refasp.core.forest.kinds import Role
from refasp.core.logic.forms import Form, Label
from refasp.core.notation.layout import Position, Printer
from refasp.questions.listing.blocks import Block, joined, lines_of
from refasp.questions.listing.inflection import CONJUNCTION
from refasp.questions.listing.pools import Pool, PooledEdge

# A pool with at most this many forms keeps its lines, until all of them pass the second bound.
SMALL_POOL = 2048
_KEPT_BYTES = 96 * 2**20
_BYTES_PER_LEADER = 200

# An item that can open a bag, its text with the separator, and what can follow it.
_Opening: TypeAlias = tuple[Form, bytes, list[Pool]]


@dataclass(frozen=True, eq=False)
class PrintPlace:
    """A position, and for the items of a bag what stands between them. There is one of each."""

    position: Position
    between: bytes


class _Frame(NamedTuple):
    """A printer's layout, in bytes."""

    pieces: tuple[bytes, ...]
    order: tuple[int, ...]
    below: tuple[PrintPlace, ...]


class _Kept(NamedTuple):
    """A pool's lines. For a bag, the least items in order, and where each one's bags start."""

    text: bytes
    lines: int
    leaders: Sequence[Form] = ()
    offsets: Sequence[int] = ()
    lines_before: Sequence[int] = ()


class Unpacker:
    """`forms` gives a pool's forms in the order of unpacking; only small items are asked for.

    The printer must be linear.
    """

    def __init__(
        self, forms: Callable[[Pool], list[Form]], printer: Printer, inflect: bool = False
    ) -> None:
        self._forms = forms
        self._printer = printer
        self._inflect = inflect
        self._place = cache(PrintPlace)
        self._frame = cache(self._encoded_frame)
        self._in_order = cache(self._sorted_items)
        self._ranked = cache(self._ranked_items)
        self._kept: dict[tuple[Pool, PrintPlace], _Kept] = {}
        self._openings: dict[tuple[Pool, PrintPlace], list[_Opening]] = {}
        self._kept_bytes = 0

    def blocks(self, pool: Pool, position: Position) -> Iterable[Block]:
        """The pool's forms, in blocks that are never empty."""
        return self._blocks(pool, self._place(position, b""), b"", b"")

    def _blocks(
        self, pool: Pool, place: PrintPlace, before: bytes, after: bytes, least: Form | None = None
    ) -> Iterable[Block]:
        """Where `least` is given, the pool follows it in a bag, and no item may be less."""
        if least and not pool.is_bag and pool.size == least.complexity:
            kept = self._ranked(pool, place)
        elif pool.count > SMALL_POOL:
            return self._unfold(pool, place, before, after, least)
        else:
            kept = self._kept.get((pool, place)) or self._keep(pool, place)
        text, count, leaders, offsets, lines_before = kept
        if least and leaders and leaders[0] < least:
            start = bisect_left(leaders, least)
            text, count = text[offsets[start] :], count - lines_before[start]
        return [(before, text, count, after)] if count else []

    def _unfold(
        self, pool: Pool, place: PrintPlace, before: bytes, after: bytes, least: Form | None
    ) -> Iterator[Block]:
        if pool.is_bag:
            openings = self._openings.get((pool, place)) or self._open(pool, place)
            start = bisect_left(openings, least, key=itemgetter(0)) if least else 0
            for leader, text, followers in openings[start:]:
                opening = before + text
                for follower in followers:
                    yield from self._blocks(follower, place, opening, after, leader)
        elif pool.is_head:
            for application in pool.applications:
                yield from self._apply(application, place, before, after)
        else:
            if pool.kind.role is Role.ITEM:  # its text is the same whatever its neighbours are
                place = self._place(place.position, b"")
            for included in pool.included:
                yield from self._blocks(included, place, before, after)

    # ---- What is kept ----

    def _keep(self, pool: Pool, place: PrintPlace) -> _Kept:
        if pool.is_bag:
            kept = _led_by(*self._bags_by_leader(pool, place))
        else:
            kept = _Kept(*joined(self._unfold(pool, place, b"", b"", None)))
        self._charge(len(kept.text) + _BYTES_PER_LEADER * len(kept.leaders))
        self._kept[pool, place] = kept
        return kept

    def _bags_by_leader(
        self, bag: Pool, place: PrintPlace
    ) -> tuple[list[Form], list[bytes], list[int]]:
        leaders, texts, counts = [], [], []
        for leader, opening, followers in self._open(bag, place):
            blocks: list[Block] = []
            for follower in followers:
                blocks += self._blocks(follower, place, opening, b"", leader)
            if blocks:
                text, count = joined(blocks)
                leaders.append(leader)
                texts.append(text)
                counts.append(count)
        return leaders, texts, counts

    def _open(self, bag: Pool, place: PrintPlace) -> list[_Opening]:
        openings = [
            (form, text + place.between, followers)
            for item, followers in bag.openings
            for form, text in zip(*self._in_order(item, place), strict=True)
        ]
        openings.sort(key=itemgetter(0))
        if bag.count > SMALL_POOL:
            self._charge(_BYTES_PER_LEADER * len(openings))
            self._openings[bag, place] = openings
        return openings

    def _charge(self, size: int) -> None:
        self._kept_bytes += size
        if self._kept_bytes > _KEPT_BYTES:
            self._kept.clear()
            self._openings.clear()
            self._kept_bytes = size

    def _sorted_items(self, pool: Pool, place: PrintPlace) -> tuple[list[Form], list[bytes]]:
        ranked = sorted(zip(self._forms(pool), self._texts(pool, place), strict=True))
        return [form for form, _ in ranked], [text for _, text in ranked]

    def _ranked_items(self, pool: Pool, place: PrintPlace) -> _Kept:
        """Where they are the last of a bag, each leads itself."""
        forms, texts = self._in_order(pool, place)
        return _led_by(forms, texts, [1] * len(forms))

    def _texts(self, pool: Pool, place: PrintPlace) -> list[bytes]:
        return lines_of(self._blocks(pool, place, b"", b""))

    # ---- Operators ----

    def _encoded_frame(self, op: str, label: Label, place: PrintPlace) -> _Frame:
        texts, order, below = self._printer.layout(op, label, place.position)
        pieces = tuple(map(str.encode, texts))
        between = pieces[1] if below and not order else b""
        return _Frame(pieces, order, tuple(self._place(each, between) for each in below))

    def _leaf(self, op: str, label: Label, place: PrintPlace) -> bytes:
        return self._frame(op, label, place).pieces[0]

    def _apply(
        self,
        application: PooledEdge,
        place: PrintPlace,
        before: bytes,
        after: bytes,
        extra: bytes = b"",
    ) -> Iterable[Block]:
        """`extra` goes after the last child."""
        op, label, operands, _, mark, number = application
        frame = pieces, _, below = self._frame(op, label, place)
        if not operands:
            return [(before, pieces[0], 1, after)]
        if len(operands) > 1:
            return self._combinations(application, frame, before, after)
        before, after = before + pieces[0], extra + pieces[-1] + after
        if number and self._inflect:
            return self._inflected(number, operands[0], below[0], before, after)
        if mark:
            before += self._leaf(*mark, below[0]) + below[0].between
        return self._blocks(operands[0], below[0], before, after)

    def _combinations(
        self, application: PooledEdge, frame: _Frame, before: bytes, after: bytes
    ) -> Iterator[Block]:
        """For each choice of the other arguments, the widest is a run of its own."""
        operands, widest = application.operands, application.widest
        choices = [
            [b""] if index == widest else self._texts(operand, frame.below[index])
            for index, operand in enumerate(operands)
        ]
        gap = 2 * frame.order.index(widest) + 1
        line = [b""] * (2 * len(frame.pieces) - 1)
        line[::2] = frame.pieces
        for texts in product(*choices):
            line[1::2] = [texts[index] for index in frame.order]
            opening, closing = before + b"".join(line[:gap]), b"".join(line[gap:]) + after
            yield from self._blocks(operands[widest], frame.below[widest], opening, closing)

    def _inflected(
        self, number: str, argument: Pool, place: PrintPlace, before: bytes, after: bytes
    ) -> Iterator[Block]:
        (opening, between, closing), _, (inner,) = self._frame(CONJUNCTION, (), place)
        extra = between + self._leaf(number, (), inner)
        for pool in argument.included:
            if pool.kind.name == CONJUNCTION:
                for application in pool.applications:
                    yield from self._apply(application, place, before, after, extra)
            else:
                yield from self._blocks(pool, inner, before + opening, extra + closing + after)


def _led_by(leaders: list[Form], texts: list[bytes], counts: list[int]) -> _Kept:
    offsets = list(accumulate([len(text) + 1 for text in texts], initial=0))
    lines_before = list(accumulate(counts, initial=0))
    return _Kept(b"\n".join(texts), lines_before[-1], leaders, offsets, lines_before)
