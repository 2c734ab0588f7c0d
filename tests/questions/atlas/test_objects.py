import pytest
from atlas_scenes import figures, scene, truth_table

from helpers import grid
from naive_logic import shortest
from random_logics import problem
from refasp.api.atlas import atlas
from refasp.questions.atlas import objects, sets
from refasp.readings.values import derivations, rows

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")


@pytest.fixture(params=["table", "search"])
def method(request, monkeypatch):
    if request.param == "search":
        monkeypatch.setattr(rows, "MAX_NARROW_CLASSES", 0)
        monkeypatch.setattr(sets, "QUICK_WORK", 0)


def reasons(found):
    return {min(each.value): (each.nameable, each.reason) for each in found if not each.form}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_random_logics_agree_with_the_oracle(seed, method):
    _, logic, document, bound, _ = problem(seed)
    found = atlas(scene(document), bound, logic=logic, objects=True, verify=True)
    expected = {x: y for x, y in shortest(logic, document, bound).items() if len(x) == 1}
    assert figures(found) == expected
    assert sorted(name for each in found for name in each.value) == sorted(document["objects"])
    assert found.check.faults == ()


def test_twins():
    found = atlas("twins", objects=True)
    assert reasons(found)["b2"] == (False, "no form tells it from b1")
    assert found.complete


def test_simulation(method):
    found = atlas("cubes", logic="el", objects=True)
    assert reasons(found) == {"o2": (False, "every form that includes it includes o1")}


def test_closure(method):
    found = atlas("cubes", logic="boolean", without="and", objects=True)
    assert reasons(found) == {"o1": (False, "the operators build no form with this value")}
    assert found.complete


def test_a_form_beyond_the_bound():
    found = atlas("kitchen", 4, objects=True)
    assert reasons(found) == {"cup1": (True, "its forms lie beyond complexity 4")}
    assert (found.has_more, found.stopped) == (True, None)


@pytest.mark.slow
def test_a_form_beyond_the_bound_in_a_wide_domain():
    found = atlas(scene(truth_table(6)), 2, logic="boolean", objects=True)
    assert set(reasons(found).values()) == {(True, "its forms lie beyond complexity 2")}
    assert (found.has_more, found.stopped) == (True, None)


def test_neither_a_form_nor_a_proof_is_unknown(monkeypatch):
    monkeypatch.setattr(objects, "MAX_OBJECTS_IN_PROCESS", 128)
    monkeypatch.setattr(objects, "constructed", lambda *_: None)
    found = atlas(scene(truth_table(7)), 2, logic="boolean", objects=True)
    assert set(reasons(found).values()) == {(None, "unknown: no form up to complexity 2")}
    assert (found.has_more, found.complete) == (None, False)


def test_the_time_limit_leaves_unknown_rows():
    found = atlas(scene(truth_table(9)), logic="alcq", objects=True, search_limit=1e-6)
    assert "search_limit" in found.stopped
    assert {each.nameable for each in found} == {None}


def test_a_wide_domain():
    found = atlas(grid(12), logic="alc", objects=True)
    assert set(figures(found).values()) == {(3, 1)}
    assert (len(found), found.complete) == (144, True)


def test_forms_too_many_to_list_are_counted(method, monkeypatch):
    monkeypatch.setattr(derivations, "MAX_SHORTEST_FORMS", 2)
    found = atlas(scene(truth_table(2, synonyms=3)), logic="boolean", objects=True, verify=True)
    assert [(each.complexity, each.shortest_forms) for each in found] == [(2, 9)] * 4
    assert found.check.confirmed
