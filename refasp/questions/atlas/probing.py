"""Looking for one more nameable set, where the bank is too large to grow by a whole level.

Each rule is applied to a few values drawn from the bank, and then to what came of those. A set
that the bank lacks shows that more lie beyond. Finding none shows nothing.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values import rules
from refasp.readings.values.bank import Bank
from refasp.readings.values.rows import Rows, known
from refasp.readings.values.rules import Branch, FormCategory, Leaves, Rule

_ROUNDS = 3
# The simplest and the most complex values of a category that are drawn from, of each.
_BANKED = 32
_TUPLES = 64
_KEPT_OF_A_RULE = 4


class Probe(NamedTuple):
    """A value as one row. Its form is built only if it is wanted."""

    row: Rows
    form: Callable[[], Form]


def unbanked(bank: Bank, root: FormCategory, categories: list[FormCategory]) -> Probe | None:
    """A value of the root that the bank does not have, if one is found."""
    random = Random(0)
    pools = {each: list(_banked(bank, each)) for each in categories}
    for category in categories * _ROUNDS:
        for rule in category.rules:
            if all(pools[each] for each in rule.arguments):
                found = _made(bank, category, rule, pools, random)
                if found and category is root:
                    return found[0]
                pools[category] += found
    return None


def _banked(bank: Bank, category: FormCategory) -> Iterator[Probe]:
    levels = bank.levels(category)
    numbers = range(len(levels))
    for number in sorted({*numbers[:_BANKED], *numbers[-_BANKED:]}):
        yield Probe(levels.values.rows[[number]], partial(_banked_form, bank, category, number))


def _made(
    bank: Bank,
    category: FormCategory,
    rule: Rule,
    pools: dict[FormCategory, list[Probe]],
    random: Random,
) -> list[Probe]:
    """A few values that the rule makes, and that the bank lacks."""
    find = bank.levels(category).values.find
    if isinstance(rule, Leaves):
        new = np.flatnonzero(find(rule.rows) < 0)[:_KEPT_OF_A_RULE]
        return [Probe(rule.rows[[n]], partial(rules.built, rule, rule.heads[n], ())) for n in new]
    drawn = [random.choices(pools[each], k=_TUPLES) for each in rule.arguments]
    arguments = [known(np.concatenate([each.row for each in probes])) for probes in drawn]
    (rows, _), felicity = rules.applied(rule, rules.operands(rule, arguments))
    is_new = (find(rows) < 0) & (felicity.surely if felicity else True)
    new = np.flatnonzero(is_new)[:_KEPT_OF_A_RULE]
    return [Probe(rows[[n]], partial(_form, rule, [each[n] for each in drawn])) for n in new]


def _banked_form(bank: Bank, category: FormCategory, number: int) -> Form:
    return bank.forms(category, np.array([number]))[0]


def _form(rule: Branch, children: list[Probe]) -> Form:
    operands = rules.operands(rule, [known(each.row) for each in children])
    return rules.some_form(rule, operands, [each.form() for each in children])
