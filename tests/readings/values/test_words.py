"""Rows of machine words, the join of rows with bounds, and the bank."""

import numpy as np
import pytest

from refasp import LimitError, load_domain, load_logic
from refasp.core.problem import Problem
from refasp.readings.values import bank, row_sets, rows
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.matching import matches
from refasp.readings.values.world import NumberedWorld


def bits(count, width, density=0.5, seed=0):
    return np.random.default_rng(seed).random((count, width)) < density


@pytest.mark.parametrize(("count", "width"), [(1, 1), (65, 3), (700, 131), (5, 9000)])
def test_transposing(count, width):
    matrix = bits(count, width)
    assert np.array_equal(rows.transposed(rows.packed(matrix), width), rows.packed(matrix.T))


def test_rows_whose_hashes_collide_stay_apart(monkeypatch):
    hashed = row_sets._hashed
    monkeypatch.setattr(
        row_sets, "_hashed", lambda x, seed: hashed(x, seed) % (2**63 if seed else 2)
    )
    values = rows.from_integers([5, 1 << 70, 5, 9, 1 << 70, 12], 2)
    assert row_sets.distinct(values).tolist() == [0, 1, 3, 5]
    for split in range(len(values)):
        kept = row_sets.RowSet(2)
        kept.add(values[:split])
        kept.add(values[split:])
        assert rows.as_integers(kept.rows) == [5, 1 << 70, 9, 12]


@pytest.mark.parametrize("width", [12, 300])
def test_matching_finds_each_pair_once(width):
    values, fixed = bits(900, width), bits(400, width, 6 / width, seed=1)
    fixed[:, :3] = True
    wanted = fixed & bits(400, width, seed=2)
    bounds = rows.Bounds(rows.packed(wanted), rows.packed(wanted | ~fixed))
    found = [
        pair for x in matches(bounds, rows.packed(values), 500) for pair in zip(*x, strict=True)
    ]
    expected = [
        (n, m)
        for n in range(400)
        for m in np.flatnonzero(((values & fixed[n]) == wanted[n]).all(axis=1))
    ]
    assert len(expected) > 500
    assert sorted(found) == expected


def truth_table():
    objects = {f"o{n}": {key: str(n >> at & 1) for at, key in enumerate("abc")} for n in range(8)}
    domain = load_domain({"objects": objects, "target": ["o0"]})
    classes = {1: [frozenset([name]) for name in domain.objects]}
    return ShortestRules(
        NumberedWorld(Problem(domain, load_logic("boolean")), classes)
    ), bank.Bank()


def test_a_gap_does_not_close_the_bank():
    """The least numbers of literals for the 256 functions of three variables."""
    grammar, values = truth_table()
    sizes = [len(values.rows(grammar.root, size)) for size in range(1, 10)]
    assert sizes == [6, 26, 64, 30, 80, 32, 0, 16, 0]
    assert not values.is_closed(grammar.root)
    assert values.close(grammar.root, 10**8)
    assert sum(len(values.rows(grammar.root, size)) for size in range(10, 30)) == 2


def test_a_full_bank_is_a_limit_each_time(monkeypatch):
    monkeypatch.setattr(bank, "MAX_BANK_BYTES", 2000)
    monkeypatch.setattr(bank, "_BATCH_WORDS", 1)
    grammar, values = truth_table()
    for _ in range(2):
        with pytest.raises(LimitError, match="too many values"):
            values.rows(grammar.root, 5)
    assert not values.close(grammar.root, 10**8)
