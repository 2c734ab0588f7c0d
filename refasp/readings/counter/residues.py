"""Exact counts from dense tables: one pass for each of a few primes, in machine integers."""

from collections.abc import Sequence
from math import prod
from typing import assert_never

from refasp.readings.counter.dense import MODULUS_BOUND, DenseTables
from refasp.readings.counter.families import (
    Applied,
    Built,
    Complement,
    Family,
    Image,
    Join,
    Leaves,
    Mix,
    Where,
    parts,
)
from refasp.readings.counter.universe import Interval
from refasp.support.progress import note, track

# Up to this many bits in a value, one pass with Python integers beats several with residues.
_NARROW = 8
# From this many entries in all, a count takes long enough to say how it is going.
_LONG = 2**26
# A sum of families keeps a table or a spectrum of 4-byte residues, and most keep both.
_BYTES_PER_ENTRY = 8


def dense_counts(levels: Sequence[Family | None], goal: Interval, span: int) -> list[int]:
    """`span` is the number of bits in the widest value or tuple of values."""

    def one_pass(modulus: int | None) -> list[int]:
        tables = DenseTables(modulus)
        counted = track(levels, "counting", len(levels)) if is_long else levels
        return [tables.total(level, goal) if level else 0 for level in counted]

    is_long = False
    if span <= _NARROW:
        return one_pass(None)
    ceilings: dict[Family, int] = {}
    primes = _primes(max((_ceiling(level, ceilings) for level in levels if level), default=0))
    sums = [family for family in ceilings if isinstance(family, Mix)]
    entries = sum(1 << family.width for family in sums)
    if is_long := entries >= _LONG:
        gigabytes = entries * _BYTES_PER_ENTRY / 1e9
        note(f"counting over {span} classes takes about {gigabytes:.1f} GB of memory")
    residues = []
    for number, prime in enumerate(primes, 1):
        if is_long:
            note(f"counting: pass {number} of {len(primes)}")
        residues.append(one_pass(prime))
    from sympy.ntheory.modular import crt

    return [int(crt(primes, each)[0]) for each in zip(*residues, strict=True)]


def _ceiling(family: Family, known: dict[Family, int]) -> int:
    """An upper bound on the family's size, over all values."""
    if family in known:
        return known[family]
    below = [_ceiling(part, known) for part in parts(family)]
    match family:
        case Leaves(by_value):
            ceiling = sum(map(len, by_value.values()))
        case Mix(terms, divisor):
            ceiling = (
                sum(weight * n for (weight, _), n in zip(terms, below, strict=True)) // divisor
            )
        case Where(condition=condition):
            ceiling = below[0] * condition.most_labels
        case Applied(function=function):
            ceiling = below[0] * len(function.labels)
        case Join() | Complement() | Image() | Built():
            ceiling = prod(below)
        case _:
            assert_never(family)
    known[family] = ceiling
    return ceiling


def _primes(ceiling: int) -> list[int]:
    """The greatest primes below MODULUS_BOUND, until their product passes `ceiling`."""
    from sympy import prevprime

    primes = [prevprime(MODULUS_BOUND)]
    while prod(primes) <= ceiling:
        primes.append(prevprime(primes[-1]))
    return primes
