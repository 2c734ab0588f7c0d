"""The bounds within which refasp answers. Past one, it raises LimitError."""

from typing import NamedTuple

from refasp.support.errors import InputError, LimitError

MAX_COMPLEXITY = 100
MAX_DEPTH = 100
MAX_OBJECTS = 100_000
MAX_FILE_BYTES = 256 * 2**20
# A forest's values are clingo integers, which have 32 bits and a sign.
MAX_FOREST_CLASSES = 30
# The counter's arrays have M × 2^classes entries. Past that it keeps only the values that
# occur, and a step is one pair of them.
MAX_DENSE_ENTRIES = 20 * 2**20
MAX_SPARSE_STEPS = 2 * 10**8
# The sampler's arrays hold exact integers, which take more room.
MAX_SAMPLING_ENTRIES = 20 * 2**14
# Forms that `verify` keeps in memory to tell whether they are distinct.
MAX_LISTED = 5 * 10**6
MAX_POWERSET_OBJECTS = 22
# Forms that `generate --exact` holds in memory to normalise over.
MAX_SCORED = 10**6
MAX_WORDS = 100
# How long a command searches before it answers "unknown", unless --search-limit says otherwise.
SEARCH_SECONDS = 60.0


class Budget(NamedTuple):
    """What clingo may spend on a program that the user wrote."""

    seconds: float = 20.0
    megabytes: int = 1024


DEFAULT_BUDGET = Budget()


def check_complexity(bound: int) -> None:
    if bound < 1:
        raise InputError(f"the complexity bound is {bound}", "it must be at least 1")
    if bound > MAX_COMPLEXITY:
        raise LimitError(f"the complexity bound is {bound}", f"the limit is {MAX_COMPLEXITY}")


def too_deep() -> LimitError:
    return LimitError(f"the form is nested more than {MAX_DEPTH} deep", "write a shallower one")
