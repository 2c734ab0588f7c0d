"""The grammar's search, and the form that is built when a search finds none."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

import naive
from helpers import CUBES
from refasp import enumerate_forms, load_domain, parse_form
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import subforms
from refasp.core.logic.vocabulary import is_removed
from refasp.core.problem import Problem
from refasp.questions.shortest.naming import obstacle
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.speakers.density import models
from refasp.speakers.density.fallback import built
from refasp.speakers.density.masks import Masks
from refasp.speakers.density.rerank import cues
from refasp.speakers.density.rerank.costs import GrammarCosts
from refasp.speakers.density.rerank.grammar import FormGrammar
from refasp.speakers.density.rerank.search import GrammarSearch
from refasp.speakers.density.settings import GROUPS
from strategies import documents, withouts

RERANK = models.load("rerank", GENX)


def is_allowed(form, without):
    return not any(is_removed(node.op, node.label, without) for node in subforms(form))


@pytest.mark.slow
@pytest.mark.parametrize(
    "grammar", [RERANK.grammar, FormGrammar(Counter())], ids=["shipped", "empty"]
)
@settings(max_examples=12)
@given(documents(3), withouts)
def test_the_search_misses_no_cheaper_form_of_z(grammar, document, without):
    domain, scene = load_domain(document), naive.Scene(document)
    if obstacle(Problem(domain, GENX, without)):
        return
    costs = GrammarCosts(grammar, Masks(domain))
    found = GrammarSearch(costs, without).cheapest(60)
    forms = {each.form for each in found}
    assert len(forms) == len(found)
    for each in found:
        assert naive.refers(naive.from_tree(each.form.tree), scene)
        assert is_allowed(each.form, without)
        assert costs.of(each.form) == each.cost
    for form in enumerate_forms(domain, 6, without=without) if found else ():
        is_vacuous = any(n.op == "is" and not domain.properties[n.label] for n in subforms(form))
        assert form in forms or is_vacuous or costs.of(form) >= found[-1].cost


@settings(max_examples=25)
@given(documents(6), withouts)
def test_a_built_form_refers_and_with_every_operator_there_is_one(document, without):
    domain = load_domain(document)
    assert (built(Problem(domain, GENX), None) is None) == bool(obstacle(Problem(domain, GENX)))
    if form := built(Problem(domain, GENX, without), None):
        assert naive.refers(naive.from_tree(form.tree), naive.Scene(document))
        assert is_allowed(form, without)


def test_a_form_is_built_for_a_target_far_beyond_any_search():
    random = Random(0)
    objects = {f"o{n}": {f"a{a}": random.randrange(10) for a in range(30)} for n in range(100)}
    domain = load_domain({"objects": objects, "target": random.sample(sorted(objects), 40)})
    assert Evaluator(domain, GENX).refers(built(Problem(domain, GENX), None))


def cues_of(text, document=CUBES):
    domain = load_domain(document)
    table = RERANK.table(domain, [parse_form(text, domain)])
    return Counter(table.features[column] for column in table.columns)


def test_a_conjunct_is_idle_if_the_whole_form_does_not_need_it():
    assert cues_of("the(red & cube)")["decides", "and", "word"] == 2
    # By itself, "cube" rules out o2. But o2 is not among the cubes that it is taken from.
    found = cues_of("the(cube) - the(cube & ~red)")
    assert (found["idle", "and", "word"], found["decides", "and", "not"]) == (1, 1)


def test_cues_say_what_a_phrase_leaves_out():
    found = cues_of("the(cube) - the(blue)")
    assert found["unsaid-value", "shape:cube"] == 1
    assert found["varied", "color:", "2", "bare"] == 1


def test_unknown_words_share_their_cues():
    def scene(attribute, value):
        return {"objects": {"x": {attribute: value}, "y": {}}, "target": ["x"]}

    one = cues_of("the(big & object)", scene("size", "big"))
    assert one == cues_of("the(old & object)", scene("age", "old"))
    assert one != cues_of("the(red & object)", scene("color", "red"))


def test_every_weight_is_in_one_group_for_ablation():
    families = [family for group in GROUPS.values() for family in group]
    assert sorted(families) == sorted({name.split()[0] for name in RERANK.weights})
    assert {feature[0] for feature in cues.MEASURES} <= set(families)
