"""Forms with a hole, many at a time. Each frame lies in one of its parent's, if it has a parent."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values import rules
from refasp.readings.values.bank import Bank
from refasp.readings.values.goals import HoleContext
from refasp.readings.values.rows import Bounds, Flags, Rows
from refasp.readings.values.work import CALL_WORK, batch_size, row_work

# The parent is another batch of frames, or None.
Frames: TypeAlias = HoleContext[Any]


def carried(bank: Bank, frames: Frames, values: Bounds) -> tuple[Bounds, Flags]:
    """What comes of a value in each frame, at the top, and whether that may be felicitous."""
    may_be_felicitous = np.ones(len(frames.origins), np.bool_)
    for each in _outwards(frames):
        values, felicity = rules.applied(each.rule, each.operands(bank, values))
        if felicity:
            may_be_felicitous &= felicity.maybe
    return values, may_be_felicitous


def enclosed(bank: Bank, frames: Frames | None, index: int, row: Rows, form: Form) -> Form:
    """One of the frames around a form, whose value is the `row`."""
    for each in _outwards(frames and frames.at(np.array([index]))):
        row, form = each.around(bank, row, form)
    return form


def carrying_work(frames: Frames, count: int) -> int:
    return sum(CALL_WORK + count * row_work(each) for each in _rules(frames))


def most_carried(frames: Frames) -> int:
    return min(map(batch_size, _rules(frames)))


def _outwards(frames: Frames | None) -> Iterator[Frames]:
    """These frames, then the one that each lies in, and so on."""
    while frames:
        yield frames
        frames = frames.parent and frames.parent.at(frames.origins)


def _rules(frames: Frames | None) -> Iterator[rules.Branch]:
    while frames:
        yield frames.rule
        frames = frames.parent
