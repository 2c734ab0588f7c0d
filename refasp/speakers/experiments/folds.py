"""Seeded folds for cross-validation."""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import TypeVar

from refasp.support.errors import InputError

T = TypeVar("T")


def folds(
    items: Sequence[T], group: Callable[[T], Hashable], number: int, seed: int
) -> list[tuple[list[T], list[T]]]:
    """Pairs of training and test items. Each item is tested once, with the rest of its group."""
    groups = list(dict.fromkeys(map(group, items)))
    if not 2 <= number <= len(groups):
        remedy = f"ask for 2 to {len(groups)}" if len(groups) > 1 else "use a larger corpus"
        raise InputError(f"cannot make {number} folds of {len(groups)} groups", remedy)
    Random(seed).shuffle(groups)
    fold_of = {key: index % number for index, key in enumerate(groups)}
    return [
        (
            [item for item in items if fold_of[group(item)] != fold],
            [item for item in items if fold_of[group(item)] == fold],
        )
        for fold in range(number)
    ]
