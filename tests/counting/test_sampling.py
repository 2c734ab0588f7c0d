from collections import Counter as Multiset
from itertools import islice

import pytest
from scipy.stats import chisquare

import naive
from helpers import CUBES, STACK, grid
from refasp import load_domain
from refasp.counting import sampling
from refasp.counting.counter import Counter


@pytest.mark.parametrize("tables", ["dense", "sparse"])
@pytest.mark.parametrize(
    ("document", "bound", "without"),
    [
        (CUBES, 6, ""),
        (STACK, 7, ""),
        (CUBES, 8, "every a rel not or minus card"),  # repeated children
        (STACK, 10, "every and or not equal minus"),  # unions under a relation
    ],
)
def test_draws_are_uniform_over_z(document, bound, without, tables, monkeypatch):
    if tables == "sparse":
        monkeypatch.setattr(sampling, "MAX_SAMPLING_ENTRIES", 0)
    z = set().union(*naive.referring(document, bound, without.split()).values())
    draws = sampling.Sampler(
        Counter(load_domain(document), bound, frozenset(without.split()))
    ).draws(1)
    seen = Multiset(naive.from_tree(form.tree) for form in islice(draws, 30 * len(z)))
    assert set(seen) == z
    assert 0.001 < chisquare(list(seen.values())).pvalue < 0.999


def test_draws_at_complexity_20_refer_and_follow_the_seed(run):
    first, again, other = (
        run("sample", "cubes", "-M", 20, "-n", 50, "--seed", seed, "--format", "json")
        for seed in (7, 7, 8)
    )
    assert first.out == again.out != other.out
    assert all(naive.refers(naive.from_tree(r["tree"]), naive.Scene(CUBES)) for r in first.records)
    assert sum(record["complexity"] == 20 for record in first.records) > 30


def test_a_wide_domain_and_an_empty_z(run, write):
    assert len(run("sample", write("wide.json", grid(6)), "-M", 5, "-n", 3).lines) == 3
    assert run("sample", "twins", "-M", 9).status == run("sample", "cubes", "-M", 3).status == 1
