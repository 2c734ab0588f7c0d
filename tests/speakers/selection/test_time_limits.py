"""A search that cannot finish ends at its limit, with the best that it has."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from refasp import LimitError, evaluate_form, load_domain
from refasp.api.selection import select
from refasp.core.logic.forms import subforms
from refasp.speakers.selection.boolean import distractor_classes
from refasp.speakers.selection.covering import cover


@pytest.mark.slow
def test_minimal_has_an_answer_before_clingo_has_grounded():
    random = Random(0)
    rows = {f"r{n}": {f"c{k}": random.choice("xyz") for k in range(12)} for n in range(800)}
    target = [
        name for name, row in rows.items() if row["c1"] == "x" or row["c2"] == row["c3"] == "y"
    ]
    domain = load_domain({"objects": rows, "target": target})
    selection = select(domain, "minimal", search_limit=2)
    assert selection.timed_out
    assert evaluate_form(domain, selection.form).refers
    assert len([each for each in subforms(selection.form) if each.op == "is"]) == 3


@pytest.mark.parametrize("seed", range(40))
def test_the_greedy_cover_holds_of_the_target_and_of_no_distractor(random_domain, seed):
    domain = random_domain(seed, objects=12, relations=(), targets=1 + seed % 6)
    distractors = sorted(set().union(*distractor_classes(domain)))
    disjuncts = cover(domain, distractors)

    def is_covered(name):
        own = domain.properties_of(name)
        return any(all((key in own) == holds for key, holds in each) for each in disjuncts)

    assert set(filter(is_covered, [*domain.target, *distractors])) == domain.target


def test_a_search_with_nothing_to_show_is_unknown_in_any_thread():
    random = Random(0)
    objects = {
        f"o{n}": {f"a{k}": "y" for k in range(400) if random.random() < 0.9} for n in range(99)
    }
    domain = load_domain({"objects": objects, "target": ["o0"]})
    with ThreadPoolExecutor() as pool, pytest.raises(LimitError, match=r"stopped after 0\.2 s"):
        pool.submit(select, domain, "full-brevity", search_limit=0.2).result()


def test_each_domain_has_its_own_limit_though_no_process_is_started(run, write):
    """Each distractor lacks few of the properties, so that many are needed."""
    random = Random(0)
    lacks = [random.sample(range(45), 3) for _ in range(44)]
    objects = {
        f"o{n}": {f"a{k}": "y" for k in range(45) if k not in lacked}
        for n, lacked in enumerate(lacks)
    }
    objects["t0"] = {f"a{k}": "y" for k in range(45)}
    path = write("hard.json", {"objects": objects, "target": ["t0"]})
    outcome = run("select", path, "cubes", "--algorithm", "full-brevity", "--search-limit", 0.05)
    assert "cubes" in outcome.out
    assert outcome.status == 3
