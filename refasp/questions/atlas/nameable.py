"""The nameable sets of a problem, as a bank of values that grows one complexity at a time."""

from collections.abc import Iterator

import numpy as np

from refasp.core.logic.forms import Form
from refasp.questions.atlas.categories import categories
from refasp.questions.atlas.entries import AtlasEntry, NamedSet
from refasp.questions.atlas.tallies import tallies
from refasp.readings.values.bank import Bank
from refasp.readings.values.rows import Indices, unpacked
from refasp.readings.values.world import NumberedWorld


class NameableSets:
    """`named` has every set whose least complexity is at most its height."""

    def __init__(self, world: NumberedWorld) -> None:
        self.bank = Bank()
        self.root, self.categories = categories(world)
        self.space = world.root_space
        self.named = self.bank.levels(self.root)
        self.is_narrow = all(each.space.is_narrow for each in self.categories)

    @property
    def is_closed(self) -> bool:
        return self.bank.is_closed(self.root)

    def grow(self, allowance: int) -> bool:
        """Add a level, if the bank's total work then stays within the allowance."""
        return self.bank.affords(self.root, self.named.height + 1, allowance)

    def shortest(self, numbers: Indices, bound: int) -> tuple[list[int], list[Form]]:
        """For each of these sets, the number of its shortest forms, and one of them."""
        forms = self.bank.forms(self.root, numbers)
        counts = tallies(self.bank, self.categories, bound)[self.root][numbers]
        self.bank.transforms.forget()
        return counts.tolist(), forms

    def entries(
        self, numbers: Indices, counts: list[int], forms: list[Form]
    ) -> Iterator[AtlasEntry]:
        values = self.space.values(self.named.values.rows[numbers])
        for value, count, form in zip(values, counts, forms, strict=True):
            yield AtlasEntry(value, form.complexity, count, form)

    def examples(self, numbers: Indices) -> list[NamedSet]:
        values = self.space.values(self.named.values.rows[numbers])
        return list(map(NamedSet, values, self.bank.forms(self.root, numbers)))

    def in_order(self, bound: int) -> Indices:
        """The sets up to the bound: by complexity, by size, and in the order of their points."""
        ordered = [np.empty(0, np.intp)]
        populations = np.bincount(self.space.class_of)
        for size, level in self.named.ranges.items():
            if size <= bound:
                flags = unpacked(self.named.rows(size), self.space.width)
                sizes = np.einsum("vc,c->v", flags, populations)
                octets = np.packbits(~flags, axis=1)
                ordered.append(level.start + np.lexsort([*octets.T[::-1], sizes]))
        return np.concatenate(ordered)
