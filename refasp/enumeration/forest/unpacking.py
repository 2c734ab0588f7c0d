"""Printing all the forms of a forest without building any of them.

A block is a list of strings that share what comes before and after them. Small pools
keep their lists, so the work per block is constant and the work per form is a join.

A bag is its least item, then a bag with no lesser one. Bags are listed by least item, so
those that may follow a given item are a suffix of the list. Children thus come out in
canonical order, each bag exactly once. The order does not depend on the printer.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from refasp.enumeration.forest.pools import Application, Pool
from refasp.logic.forms import DETERMINERS, Form, Label
from refasp.notation.printers import ROOT, Position, Printer

# A pool with at most this many forms keeps its strings, until all of them pass the second bound.
SMALL_POOL = 1024
_KEPT_BYTES = 96 * 2**20
_BYTES_PER_STRING = 48
_OPERATORS = {"bag(and)": "and", "bag(or)": "or", "bag(union)": "union", "bag(loose)": "union"}

# What comes before, the strings, and what comes after.
Block: TypeAlias = tuple[bytes, list[bytes], bytes]
# An item that can open a bag, its text with the separator, and what can follow it.
_Opening: TypeAlias = tuple[Form, bytes, list[Pool]]


class _Kept(NamedTuple):
    """A pool's strings. For a bag, the least items in order, and where each one's bags start."""

    strings: list[bytes]
    leaders: list[Form]
    starts: list[int]


class Unpacker:
    """`forms` gives a pool's forms in the order of unpacking; only small items are asked for."""

    def __init__(
        self, forms: Callable[[Pool], list[Form]], printer: Printer, inflect: bool = False
    ) -> None:
        self._forms = forms
        self._printer = printer
        self._inflect = inflect
        self._frame = cache(self._encoded_frame)
        self._in_order = cache(self._sorted_items)
        self._kept: dict[tuple[Pool, Position], _Kept] = {}
        self._openings: dict[tuple[Pool, Position], list[_Opening]] = {}
        self._kept_bytes = 0

    def blocks(self, pool: Pool) -> Iterable[Block]:
        """The pool's forms, in blocks that are never empty."""
        return self._blocks(pool, ROOT, b"", b"")

    def _blocks(
        self, pool: Pool, position: Position, before: bytes, after: bytes, least: Form | None = None
    ) -> Iterable[Block]:
        """Where `least` is given, the pool follows it in a bag, and no item may be less."""
        if least and not pool.is_bag and pool.size == least.complexity:
            forms, strings = self._in_order(pool, position)
            strings = strings[bisect_left(forms, least) :]
        elif pool.count > SMALL_POOL:
            return self._unfold(pool, position, before, after, least)
        else:
            strings, leaders, starts = self._kept.get((pool, position)) or self._keep(
                pool, position
            )
            if least and (start := starts[bisect_left(leaders, least)]):
                strings = strings[start:]
        return [(before, strings, after)] if strings else []

    def _unfold(
        self, pool: Pool, position: Position, before: bytes, after: bytes, least: Form | None
    ) -> Iterator[Block]:
        if pool.is_bag:
            openings = self._openings.get((pool, position)) or self._open(pool, position)
            start = bisect_left(openings, least, key=itemgetter(0)) if least else 0
            for leader, text, followers in openings[start:]:
                for follower in followers:
                    yield from self._blocks(follower, position, before + text, after, leader)
            return
        for subsort in pool.subsorts:
            yield from self._blocks(subsort, position, before, after)
        for application in pool.applications:
            yield from self._apply(application, position, before, after)

    # ---- What is kept ----

    def _keep(self, pool: Pool, position: Position) -> _Kept:
        strings, leaders, starts = kept = _Kept([], [], [0])
        if pool.is_bag:
            for leader, text, followers in self._open(pool, position):
                for follower in followers:
                    strings += _strings(self._blocks(follower, position, text, b"", leader))
                leaders.append(leader)
                starts.append(len(strings))
        else:
            strings += _strings(self._unfold(pool, position, b"", b"", None))
        self._charge(sum(map(len, strings)) + _BYTES_PER_STRING * len(strings))
        self._kept[pool, position] = kept
        return kept

    def _open(self, bag: Pool, position: Position) -> list[_Opening]:
        between = self._frame(_OPERATORS[bag.sort], (), position)[1]
        openings = [
            (form, text + between, followers)
            for item, followers in bag.openings
            for form, text in zip(*self._in_order(item, position), strict=True)
        ]
        openings.sort(key=itemgetter(0))
        if bag.count > SMALL_POOL:
            self._charge(4 * _BYTES_PER_STRING * len(openings))
            self._openings[bag, position] = openings
        return openings

    def _charge(self, size: int) -> None:
        self._kept_bytes += size
        if self._kept_bytes > _KEPT_BYTES:
            self._kept.clear()
            self._openings.clear()
            self._kept_bytes = size

    def _sorted_items(self, pool: Pool, position: Position) -> tuple[list[Form], list[bytes]]:
        ranked = sorted(zip(self._forms(pool), self._texts(pool, position), strict=True))
        return [form for form, _ in ranked], [text for _, text in ranked]

    def _texts(self, pool: Pool, position: Position) -> list[bytes]:
        return _strings(self._blocks(pool, position, b"", b""))

    # ---- Operators ----

    def _encoded_frame(
        self, op: str, label: Label, position: Position
    ) -> tuple[bytes, bytes, bytes, Position]:
        opening, between, closing = map(str.encode, self._printer.frame(op, label, position))
        return opening, between, closing, self._printer.below(op, position)

    def _leaf(self, op: str, label: Label, position: Position) -> bytes:
        opening, _, closing, _ = self._frame(op, label, position)
        return opening + closing

    def _apply(
        self,
        application: Application,
        position: Position,
        before: bytes,
        after: bytes,
        extra: bytes = b"",
    ) -> Iterable[Block]:
        """`extra` goes after the last child."""
        op, label, operand, small, small_is_first, is_plural = application
        opening, between, closing, inner = self._frame(op, () if op == "and" else label, position)
        before, after = before + opening, extra + closing + after
        if operand is None:
            return [(before, [b""], after)]
        if small:
            leads = small_is_first != self._printer.subtrahend_first
            return self._differences(small, operand, inner, leads, (before, between, after))
        if op in DETERMINERS and self._inflect:
            return self._inflected("plu" if is_plural else "sg", operand, inner, before, after)
        if op == "and" and label:
            before += self._leaf("card", label, inner) + between
        return self._blocks(operand, inner, before, after)

    def _differences(
        self,
        small: Pool,
        large: Pool,
        position: Position,
        small_leads: bool,
        frame: tuple[bytes, bytes, bytes],
    ) -> Iterator[Block]:
        before, between, after = frame
        for text in self._texts(small, position):
            if small_leads:
                yield from self._blocks(large, position, before + text + between, after)
            else:
                yield from self._blocks(large, position, before, between + text + after)

    def _inflected(
        self, number: str, argument: Pool, position: Position, before: bytes, after: bytes
    ) -> Iterator[Block]:
        opening, between, closing, inner = self._frame("and", (), position)
        extra = between + self._leaf(number, (), inner)
        for pool in argument.subsorts:
            if pool.sort == "and":
                for application in pool.applications:
                    yield from self._apply(application, position, before, after, extra)
            else:
                yield from self._blocks(pool, inner, before + opening, extra + closing + after)


def _strings(blocks: Iterable[Block]) -> list[bytes]:
    strings: list[bytes] = []
    for before, middles, after in blocks:
        if before or after:
            # Printed forms hold no line break, and join and split both run in C.
            middles = (before + (after + b"\n" + before).join(middles) + after).split(b"\n")
        strings += middles
    return strings
