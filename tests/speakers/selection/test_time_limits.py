"""A search that cannot finish ends at its limit, with the best that it has."""

import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from refasp import LimitError, evaluate_form, load_domain
from refasp.api.selection import select
from refasp.core.domain.datasets.trials import Situation
from refasp.core.logic.forms import subforms
from refasp.speakers.selection import timed
from refasp.speakers.selection.boolean import distractor_classes
from refasp.speakers.selection.classic import Greedy
from refasp.speakers.selection.covering import cover
from refasp.speakers.selection.selector import Settings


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


def test_each_situation_has_its_own_limit():
    class Stuck(Greedy):
        def select(self, situation):
            if situation.speaker == "slow":
                threading.Event().wait()
            return super().select(situation)

    situations = [Situation(load_domain("cubes"), each) for each in (None, "slow", None, None)]
    outcomes = timed.select_each(Stuck(Settings(), {}), situations, 1)
    assert [isinstance(each, LimitError) for each in outcomes] == [False, True, False, False]
