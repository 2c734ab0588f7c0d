import json
from functools import reduce
from itertools import combinations, count, product
from operator import and_

import pytest

from refasp import evaluate_form
from refasp.core.domain.datasets.trials import Situation
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import subforms
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.speakers.selection.algorithms import untrained
from refasp.speakers.selection.selector import Settings


def select(name, domain, **settings):
    return untrained(name, Settings(**settings)).select(Situation(domain))


def closure(domain, without=()):
    return set().union(
        *(c for c in classes(Problem(domain, GENX, frozenset(without))) if c & domain.target)
    )


@pytest.mark.parametrize(
    ("name", "target", "expected"),
    [
        ("boolean", "e2,e4", "the(chair & ~black)"),
        ("minimal", "e2,e4", "the(~black)"),
    ],
)
def test_worked_examples(run, name, target, expected):
    result = run(
        "select", "furniture", "--algorithm", name, "--target", target, "--format", "ascii"
    )
    assert result.lines == [expected]


def test_minimal_uses_a_disjunction_where_it_is_shorter(run):
    arguments = ["--algorithm", "minimal", "--target", "e2,e3", "--format", "json"]
    record = run("select", "furniture", *arguments).record
    assert (record["tree"][1][0], record["complexity"], record["distinguishing"]) == ("or", 4, True)


def fewest_literals(domain):
    """Every way to cover the target with conjunctions, by rising length."""
    everything, allowed = frozenset(domain.objects), closure(domain, ["rel"])
    literals = {
        each for value in domain.properties.values() for each in (value, everything - value)
    }
    covers = [{frozenset()}]
    if allowed == everything:
        return 0
    for total in count(1):
        covers.append(set())
        for size in range(1, total + 1):
            disjuncts = {reduce(and_, each) for each in combinations(literals, size)}
            pairs = product(covers[total - size], disjuncts)
            covers[total] |= {rest | one for rest, one in pairs if one <= allowed}
        if allowed in covers[total]:
            return total
    return None


@pytest.mark.parametrize("seed", range(40))
def test_minimal_has_the_fewest_literals(random_domain, seed):
    domain = random_domain(seed, objects=8, relations=(), targets=1 + seed % 4)
    form = select("minimal", domain).form
    assert sum(each.op == "is" for each in subforms(form)) == fewest_literals(domain)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize(
    ("name", "without"), [("boolean", ["rel"]), ("minimal", ["rel"]), ("description-logic", [])]
)
def test_each_rules_out_all_that_its_language_can(random_domain, seed, name, without):
    relations = ("on", "near") if seed % 2 else ()
    domain = random_domain(seed, objects=7, relations=relations, targets=1 + seed % 3)
    selection = select(name, domain)
    evaluation = evaluate_form(domain, selection.form)
    assert evaluation.felicitous
    assert evaluation.value == closure(domain, without) == domain.target | selection.distractors


def simulators(domain):
    """The objects that simulate a member of the target: no EL formula rules them out."""
    own, edges = domain.properties_of, domain.edges_from
    pairs = {(x, y) for x, y in product(domain.objects, repeat=2) if set(own(x)) <= set(own(y))}
    for _ in range(len(pairs)):
        pairs = {
            (x, y)
            for x, y in pairs
            if all(any(r == s and (a, b) in pairs for s, b in edges(y)) for r, a in edges(x))
        }
    return {y for x, y in pairs if x in domain.target}


@pytest.mark.parametrize("seed", range(60))
def test_el_rules_out_all_but_the_simulators(random_domain, seed):
    domain = random_domain(seed, objects=6, edges=2 + seed % 5, targets=1 + seed % 2)
    form = select("description-logic", domain, logic="el").form
    assert '"not"' not in json.dumps(form.tree)
    assert evaluate_form(domain, form).value == simulators(domain)
