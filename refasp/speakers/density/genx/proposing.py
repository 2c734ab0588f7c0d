"""The candidates of encodings/beam.lp from numpy, which is fast enough to train with."""

from collections.abc import Sequence

import numpy as np

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label
from refasp.core.logic.genx import E, argument_type, type_of
from refasp.core.logic.syntax import EQUAL
from refasp.core.logic.vocabulary import is_removed
from refasp.readings.asp.proposals import CARD, JOINS, Indices, Kept, Proposals


class NumpyProposer:
    def __init__(self, domain: Domain, without: frozenset[str], capacity: int) -> None:
        def allowed(*constants: tuple[str, Label]) -> list[tuple[str, Label]]:
            return [each for each in constants if not is_removed(*each, without)]

        self._leaves = allowed(("object", ()), *(("is", key) for key in domain.properties))
        self._negations = allowed(("not", ()))
        self._determiners = allowed(("the", ()), ("every", ()), ("a", ()))
        self._relations = allowed(*(("rel", (name,)) for name in (EQUAL, *domain.relations)))
        self._joins = [_Join(op, "card" not in without) for op in JOINS if op not in without]
        self._kept = 0

    def propose(self, level: int, newest: Sequence[Kept]) -> Proposals:
        numbered = list(enumerate(newest, self._kept + 1))
        self._kept += len(newest)
        return Proposals(
            self._leaves if level == 1 else [],
            [(*constant, index) for index, form in numbered for constant in self._over(form)],
            {join.op: join.pairs(level, numbered) for join in self._joins},
        )

    def _over(self, form: Kept) -> list[tuple[str, Label]]:
        if type_of(form.op) == E:
            return self._relations
        return self._negations + self._determiners if form.members else self._negations


class _Join:
    """The operands of one operator by load: the size of the children that each would give it.

    An item is one child, and a bag is a form with this head that can take another.
    """

    def __init__(self, op: str, may_count: bool) -> None:
        self.op = op
        self._counts = may_count and op == "and"
        self._items: dict[int, Indices] = {}
        self._bags: dict[int, Indices] = {}
        self._nonempty: list[int] = []

    def pairs(self, level: int, newest: list[tuple[int, Kept]]) -> tuple[Indices, Indices]:
        self._file(level - 1, newest)
        blocks = []
        for load in range(1, level - 1):
            items, others = self._items[load], self._items[level - 1 - load]
            blocks.append((self._bags[load], others))
            if self.op == "minus" or 2 * load < level - 1:
                blocks.append((items, others))
            elif 2 * load == level - 1:
                blocks += [(items[at : at + 1], items[at:]) for at in range(len(items))]
        if self._counts and level > 2:
            countable = np.concatenate([self._items[level - 2], self._bags[level - 2]])
            blocks.append((countable[np.isin(countable, self._nonempty)], np.array([CARD])))
        codes = [(left[:, None] << 16 | right).ravel() for left, right in blocks if len(left)]
        packed = np.concatenate([np.zeros(0, np.intp), *codes])
        return packed >> 16, packed & 0xFFFF

    def _file(self, size: int, newest: list[tuple[int, Kept]]) -> None:
        items, bags = [], []
        for index, form in newest:
            if type_of(form.op) != argument_type(self.op):
                continue
            if self.op == "minus":
                items += [] if form.is_loose else [index]
            elif form.op != self.op:
                items.append(index)
            elif not form.is_counted:
                bags.append(index)
        self._items[size] = np.array(items, np.intp)
        self._bags[size - 1] = np.array(bags, np.intp)
        self._nonempty += [index for index, form in newest if form.members]
