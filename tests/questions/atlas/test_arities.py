"""Atlases and comparisons of truth values, of pairs and of several scenes."""

from functools import cache
from itertools import product

import pytest
from atlas_scenes import figures, logic, scene

from naive_logic import shortest
from random_arities import general_problem
from refasp import InputError, atlas, compare_form, compare_logics

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

SENTENCES = """sort s: truth. sort c. root s. op is[P: property] : c = P.
    op some(A: c) : s = { exists x: A(x) }. op not(A: s) : s = { ~A }."""
RELATIONS = """sort r: pairs. root r. op base[R: relation] : r = R.
    op inverse(A: r) : r = { x, y | A(y,x) } latex "{A}^{-1}"."""
PAIR = {"objects": {"a": {"color": "red"}, "b": {}}, "relations": {"on": [["a", "b"]]}}
SCENES = {"scenes": {"s10": PAIR, "s2": {"objects": {"a": {}}}}}

trial = cache(lambda seed: general_problem(seed, budget=300))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("by_point", [False, True])
def test_random_logics_agree_with_the_oracle(seed, by_point):
    _, language, document, bound, _ = trial(seed)
    found = atlas(scene(document), bound, logic=language, objects=by_point, verify=True)
    expected = shortest(language, document, bound)
    assert figures(found) == {x: y for x, y in expected.items() if len(x) == 1 or not by_point}
    assert found.check.faults == ()


def test_the_quantifiers_of_van_de_pol_and_others():
    """Up to isomorphism, a scene is how many objects are a, b and both."""
    kinds = ({"a": "yes"}, {"b": "yes"}, {"a": "yes", "b": "yes"})
    scenes = {}
    for counts in product(range(9), repeat=3):
        members = [kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]
        if 1 <= len(members) <= 8:
            scenes[f"s{len(scenes)}"] = {"objects": {f"o{n}": x for n, x in enumerate(members)}}
    found = atlas(scene({"scenes": scenes}), 8, logic="quantifiers")
    assert len(scenes) == 164
    assert list(found.sets.values()) == [0, 4, 49, 103, 202, 1787, 5489, 14653]


@pytest.mark.parametrize(
    ("text", "document", "values", "texts"),
    [
        (SENTENCES, PAIR, [True, False], ["true", "false"]),
        (SENTENCES, SCENES, [["s10"], ["s2"]], ["{s10}", "{s2}"]),
        (RELATIONS, PAIR, [[["a", "b"]], [["b", "a"]]], ["{(a, b)}", "{(b, a)}"]),
    ],
)
def test_how_values_are_written(run, write, text, document, values, texts):
    command = "atlas", write("d.json", document), "--logic", write("l.logic", text)
    assert [each["value"] for each in run(*command, "--format", "json").records] == values
    assert [line.split("# ")[1].split(":")[0] for line in run(*command).lines] == texts


def test_a_row_for_each_pair(run, write):
    done = run("atlas", write("d.json", PAIR), "--logic", write("l.logic", RELATIONS), "--objects")
    assert (done.status, len(done.lines)) == (0, 4)
    assert "2 of 4 pairs can be named" in done.err


@pytest.mark.parametrize("command", [["atlas"], ["compare", "--without", "base"]])
def test_a_latex_table_has_the_logics_latex(run, write, command):
    paths = write("d.json", PAIR), "--logic", write("l.logic", RELATIONS)
    (row,) = (x for x in run(*command, *paths, "--format", "latex").lines if "(b, a)" in x)
    assert "^{-1}$" in row


def test_two_logics_of_sentences():
    found = compare_logics(scene(SCENES), logic(SENTENCES), without="not")
    assert [each.value for each in found.only_first] == [{"s2"}]
    assert [each["value"] for each in found.records()] == [("s10",), ("s2",)]


def test_logics_of_different_points_are_not_compared():
    with pytest.raises(InputError, match=r"sets of scenes, but .* sets of pairs"):
        compare_logics(scene(PAIR), logic(SENTENCES), logic(RELATIONS))


def test_a_sentence_that_two_logics_read_differently():
    other = logic(SENTENCES.replace("exists", "forall"))
    found = compare_form(scene(SCENES), "~some(red)", logic(SENTENCES), other)
    assert [(each.value, each.arity) for each in found.node_readings] == [({"s10"}, 0), (set(), 0)]
