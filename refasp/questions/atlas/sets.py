"""Every nameable set: how far to grow the bank, and what can be said of the sets beyond it."""

from functools import cache
from math import log

import numpy as np

from refasp.core.problem import Problem
from refasp.questions.atlas.entries import NamedSet, Survey, histogram
from refasp.questions.atlas.nameable import NameableSets
from refasp.questions.atlas.probing import unbanked
from refasp.questions.classes.partition import classes_by_arity
from refasp.readings.values.rows import MAX_NARROW_CLASSES
from refasp.readings.values.world import NumberedWorld
from refasp.support.errors import LimitError
from refasp.support.progress import note
from refasp.support.wording import option

# What the bank may take: a minute or two if it is narrow. A wide one is bounded by its memory.
MAX_NARROW_WORK = 4 * 10**9
MAX_WIDE_WORK = 2 * 10**8
# What may be spent on a hope, such as that a wide domain has few nameable sets: under a second.
QUICK_WORK = 2 * 10**7
# What may be spent past the bound in a narrow domain, to learn whether more lies there.
LOOKAHEAD_WORK = 4 * 10**8
_QUIET_WORK = 2 * 10**8


def survey_sets(problem: Problem, bound: int | None) -> Survey:
    sets = NameableSets(NumberedWorld(problem, classes_by_arity(problem)))
    is_done = _grow(sets, bound)
    reach = sets.named.height
    if not is_done and (bound or not sets.is_narrow):
        raise _refusal(sets, bound)
    sizes = {size: len(level) for size, level in sets.named.ranges.items()}
    beyond = _beyond(sets)
    has_more = True if beyond else False if sets.is_closed else None
    sets.bank.transforms.forget()
    stopped = None
    if not is_done and has_more is not False:
        stopped = f"complexity {reach + 1} takes too much work"
    numbers = cache(lambda: sets.in_order(reach))
    found = cache(lambda: sets.shortest(numbers(), reach))
    counts = histogram(sizes, reach, has_more)
    return Survey(
        counts, reach, has_more, stopped, lambda: sets.entries(numbers(), *found()), beyond
    )


def _grow(sets: NameableSets, bound: int | None) -> bool:
    """Up to the bound, or until the bank is closed. False if the work runs out first."""
    allowance = MAX_NARROW_WORK
    if not sets.is_narrow:
        allowance = MAX_WIDE_WORK if bound else QUICK_WORK
    bank, named = sets.bank, sets.named
    spent: list[int] = []
    while not sets.is_closed and named.height != bound:
        is_long = bank.work > QUICK_WORK // 4
        if bound and is_long and not sets.is_narrow and _would_run_out(spent, bound, allowance):
            return False
        if not sets.grow(allowance):
            return False
        spent.append(bank.work)
        if bank.work > _QUIET_WORK and named.height in named.ranges:
            note(f"complexity {named.height}: {len(named):,} sets so far")
    return True


def _would_run_out(spent: list[int], bound: int, allowance: int) -> bool:
    """Whether the work would run out, if it grew as it has for two levels, then half as fast."""
    if len(spent) < 3 or not spent[-3]:
        return False
    growth = log(spent[-1] / spent[-3]) / 2
    left = bound - len(spent)
    return growth * min(left, 1 + left / 2) > log(allowance / spent[-1])


def _beyond(sets: NameableSets) -> list[NamedSet]:
    """One set that is not among those found so far, if a little more work gives one."""
    bank, found = sets.bank, len(sets.named)
    allowance = bank.work + (LOOKAHEAD_WORK if sets.is_narrow else QUICK_WORK)
    if not sets.is_closed and (probe := unbanked(bank, sets.root, sets.categories)):
        return [NamedSet(next(sets.space.values(probe.row)), probe.form())]
    while not sets.is_closed and sets.grow(allowance):
        if len(sets.named) > found:
            return sets.examples(np.array([found]))
    return []


def _refusal(sets: NameableSets, bound: int | None) -> LimitError:
    too_many = f"{max(each.space.width for each in sets.categories):,} classes are too many for"
    if bound:
        cause = f"{too_many} an atlas up to complexity {bound} in this logic"
    else:
        cause = f"{too_many} a whole atlas: the limit is {MAX_NARROW_CLASSES}"
    height = sets.named.height
    bounded = option("max_complexity", height) if height else "no bound"
    wider = option("objects", True)
    return LimitError(cause, f"{bounded} would work, and an atlas with {wider} takes wider domains")
