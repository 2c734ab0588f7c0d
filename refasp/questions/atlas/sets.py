"""Every nameable set: how far to grow the table, and its rows in order."""

from collections.abc import Iterator
from functools import cache
from itertools import compress
from math import log

import numpy as np

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.atlas.entries import AtlasEntry, Survey, histogram
from refasp.questions.atlas.stock import MAX_NARROW_CLASSES
from refasp.questions.atlas.table import Table
from refasp.questions.atlas.tallies import tallies
from refasp.questions.atlas.witnesses import witnesses
from refasp.questions.classes.partition import classes
from refasp.readings.values.rows import Indices, unpacked
from refasp.readings.values.world import World
from refasp.support.errors import LimitError
from refasp.support.progress import note

# What a table may take: a minute or two if it is narrow. A wide one is bounded by its memory.
MAX_NARROW_WORK = 4 * 10**9
MAX_WIDE_WORK = 2 * 10**8
# What may be spent on a hope, such as that a wide domain has few nameable sets: under a second.
QUICK_WORK = 2 * 10**7
# What may be spent past the bound in a narrow domain, to learn whether more lies there.
LOOKAHEAD_WORK = 4 * 10**8
_QUIET_WORK = 2 * 10**8


def survey_sets(problem: Problem, bound: int | None) -> Survey:
    table = Table(World(problem.domain, classes(problem)), problem.without, problem.logic)
    is_done = _grow(table, bound)
    reach = table.height
    if not is_done and (bound or not table.is_narrow):
        raise _refusal(table, bound)
    sizes = {size: len(level) for size, level in table.named.levels.items() if size <= reach}
    has_more = _has_more(table, sum(sizes.values()))
    table.transforms.forget()
    stopped = None
    if not is_done and has_more is not False:
        stopped = f"complexity {reach + 1} takes too much work"
    numbers = cache(lambda: _in_order(table, reach))
    found = cache(lambda: shortest_of(table, numbers(), reach))
    sets = histogram(sizes, reach, has_more)
    return Survey(sets, reach, has_more, stopped, lambda: entries(table, numbers(), *found()))


def shortest_of(table: Table, numbers: Indices, bound: int) -> tuple[list[int], list[Form]]:
    """For each of these values of the root, the number of its shortest forms, and one of them."""
    return tallies(table, bound)[numbers].tolist(), witnesses(table, numbers)


def entries(
    table: Table, numbers: Indices, counts: list[int], forms: list[Form]
) -> Iterator[AtlasEntry]:
    world, rows = table.world, table.named.values.rows
    step = max(1, 2**16 // world.size)
    for start in range(0, len(numbers), step):
        piece = slice(start, start + step)
        members = unpacked(rows[numbers[piece]], world.width)[:, world.class_of].tolist()
        for flags, count, form in zip(members, counts[piece], forms[piece], strict=True):
            value = frozenset(compress(world.domain.objects, flags))
            yield AtlasEntry(value, form.complexity, count, form)


def _grow(table: Table, bound: int | None) -> bool:
    """Up to the bound, or until it is closed. False if the work runs out first."""
    allowance = MAX_NARROW_WORK
    if not table.is_narrow:
        allowance = MAX_WIDE_WORK if bound else QUICK_WORK
    spent: list[int] = []
    while not table.is_closed and table.height != bound:
        is_long = table.work > QUICK_WORK // 4
        if bound and is_long and not table.is_narrow and _would_run_out(spent, bound, allowance):
            return False
        if not table.grow(allowance):
            return False
        spent.append(table.work)
        if table.work > _QUIET_WORK and table.height in table.named.levels:
            note(f"complexity {table.height}: {len(table.named):,} sets so far")
    return True


def _would_run_out(spent: list[int], bound: int, allowance: int) -> bool:
    """Whether the work would run out, if it grew as it has for two levels, then half as fast."""
    if len(spent) < 3 or not spent[-3]:
        return False
    growth = log(spent[-1] / spent[-3]) / 2
    left = bound - len(spent)
    return growth * min(left, 1 + left / 2) > log(allowance / spent[-1])


def _has_more(table: Table, found: int) -> bool | None:
    """Whether more sets can be named than were found. None if a little more work does not tell."""
    allowance = table.work + (LOOKAHEAD_WORK if table.is_narrow else QUICK_WORK)
    while len(table.named) == found:
        if table.is_closed:
            return False
        if not table.grow(allowance):
            return True if len(table.named) > found or table.glimpses_more() else None
    return True


def _refusal(table: Table, bound: int | None) -> LimitError:
    too_many = f"{table.world.width:,} classes are too many for"
    if bound:
        cause = f"{too_many} an atlas up to complexity {bound} in this logic"
    else:
        cause = f"{too_many} a whole atlas: the limit is {MAX_NARROW_CLASSES}"
    bounded = f"-M {table.height} would work" if table.height else "no -M would work"
    return LimitError(cause, f"{bounded}, and `atlas --objects` takes wider domains")


def _in_order(table: Table, reach: int) -> Indices:
    """The root's values by complexity, then by size, and then in the order of their objects."""
    world, ordered = table.world, [np.empty(0, np.intp)]
    populations = np.bincount(world.class_of)
    for size, level in table.named.levels.items():
        if size <= reach:
            flags = unpacked(table.named.rows(size), world.width)
            sizes = np.einsum("vc,c->v", flags, populations)
            octets = np.packbits(~flags, axis=1)
            ordered.append(level.start + np.lexsort([*octets.T[::-1], sizes]))
    return np.concatenate(ordered)
