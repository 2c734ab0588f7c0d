import subprocess
import sys
import weakref

import pytest
from hypothesis import given, settings

from helpers import CHECK_FIGURES, CUBES, ROOT, STACK, grid
from refasp import LimitError, count_forms, load_domain, verify_forms
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.readings.counter import counter, residues
from refasp.readings.counter.dense import DenseTables
from refasp.readings.counter.sparse import SparseTables
from refasp.readings.counter.universe import Interval
from strategies import documents, withouts


@pytest.mark.parametrize("by_residues", [False, True])
@pytest.mark.parametrize(("name", "document"), [("cubes", CUBES), ("stack", STACK)])
def test_check_figures(name, document, by_residues, monkeypatch):
    if by_residues:
        monkeypatch.setattr(residues, "_NARROW", 0)
    counts = count_forms(load_domain(document), 20)
    assert ([counts[n] for n in range(2, 10)], counts[20]) == CHECK_FIGURES[name]


@pytest.mark.slow
@settings(max_examples=60)
@given(documents(most_objects=5), withouts)
def test_the_three_kinds_of_table_agree(document, without):
    plan = counter.Counter(Problem(load_domain(document), GENX, without), 14)
    universe, prime = plan.universe, 268435399
    value = universe.goal or Interval(0, universe.root.everything)
    kinds = [DenseTables(), SparseTables(10**9), DenseTables(prime)]
    levels = list(filter(None, plan.levels))
    exact, sparse, modular = ([tables.total(n, value) for n in levels] for tables in kinds)
    assert sparse == exact
    assert modular == [count % prime for count in exact]


def test_residues_rebuild_counts_far_past_64_bits(monkeypatch):
    exact = count_forms(load_domain(CUBES), 45)
    monkeypatch.setattr(residues, "_NARROW", 0)
    assert count_forms(load_domain(CUBES), 45) == exact
    assert exact[45] > 2**100


def test_a_domain_wider_than_a_machine_word():
    result = verify_forms(load_domain(grid(9)), 6)
    assert result.verified
    assert result.rows[3].counted == 3  # the, every and a, over r0 & c0


def test_too_wide_says_what_would_work(monkeypatch):
    monkeypatch.setattr(counter, "MAX_SPARSE_STEPS", 10**5)
    with pytest.raises(
        LimitError, match=r"49 classes .* max_complexity=(\d+) would work"
    ) as caught:
        count_forms(load_domain(grid(7)), 20)
    bound = int(caught.value.remedy.split()[0].partition("=")[2])
    assert count_forms(load_domain(grid(7)), bound)[4] == 3


def test_the_bound_that_would_work_is_the_same_whatever_was_asked(monkeypatch):
    monkeypatch.setattr(counter, "_QUICK_STEPS", 10**4)
    monkeypatch.setattr(counter, "MAX_SPARSE_STEPS", 10**5)
    remedies = set()
    for bound in (12, 20, 100):
        with pytest.raises(LimitError) as caught:
            count_forms(load_domain(grid(7)), bound)
        remedies.add(caught.value.remedy)
    assert len(remedies) == 1


def test_long_work_states_its_memory_and_its_passes(monkeypatch, run, write):
    monkeypatch.setattr(residues, "_LONG", 1)
    notes = run("count", write("nine.json", grid(3)), "-M", 12).err.splitlines()
    assert notes[0] == "counting over 9 classes takes about 0.0 GB of memory"
    assert notes[1:] == ["counting: pass 1 of 2", "counting: pass 2 of 2"]


@pytest.mark.slow
def test_counting_never_loads_clingo():
    script = (
        f"import sys, refasp; refasp.count_forms(refasp.load_domain({CUBES}), 20);"
        "sys.exit('clingo' in sys.modules)"
    )
    assert subprocess.call([sys.executable, "-c", script], cwd=ROOT) == 0


def test_the_tables_of_one_pass_are_freed_before_the_next(monkeypatch):
    passes, alive = [], []

    def watched(modulus):
        alive.append(sum(each() is not None for each in passes))
        tables = DenseTables(modulus)
        passes.append(weakref.ref(tables))
        return tables

    monkeypatch.setattr(residues, "DenseTables", watched)
    count_forms(grid(3), 20)
    assert len(alive) > 1
    assert set(alive) == {0}
