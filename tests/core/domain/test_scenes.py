"""Several scenes, relations of three places, and targets that are pairs or truth values."""

import json
from dataclasses import replace

import pytest

from refasp import InputError, load_domain
from refasp.api.domains import convert_domain

TRAYS = {
    "t2": {
        "objects": {"p": {"food": "pie"}, "q": {"food": "tart"}},
        "relations": {"by": [["p", "q"]], "between": []},
    },
    "t1": {
        "objects": {"p": {"food": "bun"}, "q": {}, "r": {"food": "pie"}},
        "relations": {"between": [["p", "q", "r"]]},
    },
}
ONE = TRAYS["t1"]


def trays(t2, t1):
    return {"scenes": {"t2": TRAYS["t2"] | t2, "t1": TRAYS["t1"] | t1}}


def labels(domain):
    return domain.target_arity, domain.target, domain.unlabelled


LABELLED = [
    (trays({"target": ["p"]}, {"target": []}), (1, {"t2/p"}, set())),
    (trays({"target": ["p"]}, {}), (1, {"t2/p"}, {"t1/p", "t1/q", "t1/r"})),
    (
        trays({"target": "p"}, {"target": ["p"], "distractors": ["r"]}),
        (1, {"t1/p", "t2/p"}, {"t1/q"}),
    ),
    (
        trays({"target": None}, {"target": [["r", "p"]]}),
        (2, {("t1/r", "t1/p")}, {(f"t2/{x}", f"t2/{y}") for x in "pq" for y in "pq"}),
    ),
    (trays({"target": True}, {"target": False}), (0, {"t2"}, set())),
    (trays({"target": False}, {"target": None}), (0, set(), {"t1"})),
    (ONE | {"target": True}, (0, {""}, set())),
    (ONE | {"target": False}, (0, set(), set())),
    (ONE | {"target": [["p", "p"], ["q", "r"]]}, (2, {("p", "p"), ("q", "r")}, set())),
    (ONE | {"target": ["p"], "ternaries": ["gives"]}, (1, {"p"}, set())),
]


def test_objects_are_named_by_their_scenes_which_keep_their_order():
    domain = load_domain(trays({"target": ["p"]}, {}))
    assert list(domain.scenes.items()) == [
        ("t2", ("t2/p", "t2/q")),
        ("t1", ("t1/p", "t1/q", "t1/r")),
    ]
    assert domain.properties["food", "pie"] == {"t2/p", "t1/r"}
    assert domain.relations == {"by": {("t2/p", "t2/q")}}
    assert domain.ternaries == {"between": {("t1/p", "t1/q", "t1/r")}}


@pytest.mark.parametrize(("document", "expected"), LABELLED)
def test_each_kind_of_target_is_read_and_written(write, document, expected):
    domain = load_domain(document)
    assert labels(domain) == expected
    written = json.loads(convert_domain(domain, "json"))
    assert (written["version"], load_domain(written)) == (2, domain)
    copy = load_domain(write("d.lp", convert_domain(domain, "lp")))
    assert (copy, list(copy.scenes)) == (domain, list(domain.scenes))
    with pytest.raises(InputError, match="csv cannot hold a relation of three places"):
        convert_domain(domain, "csv")
    if domain.target_arity < 2:
        flat = replace(domain, ternaries={})
        assert load_domain(write("d.csv", convert_domain(flat, "csv"))) == flat


def test_one_scene_is_picked_from_its_file(write):
    path = write("d.json", trays({}, {"target": ["r"]}))
    assert load_domain(f"{path}:t1") == load_domain(ONE | {"target": ["r"]})


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--target", "t1/p,r"], (1, {"t1/p", "t1/r"}, set())),
        (["--target", "t1"], (0, {"t1"}, set())),
        (["--target", "t1", "--distractors", ""], (0, {"t1"}, {"t2"})),
        (["--target", "(t1/p, r),(t2/q,t2/p)"], (2, {("t1/p", "t1/r"), ("t2/q", "t2/p")}, set())),
        (["--target", '[["t1/p", "t1/q"]]'], (2, {("t1/p", "t1/q")}, set())),
        (["--target-formula", "exists y: by(x,y)"], (1, {"t2/p"}, set())),
        (["--target-formula", "by(y,x)"], (2, {("t2/q", "t2/p")}, set())),
        (["--target-formula", "exists x: bun(x)"], (0, {"t1"}, set())),
        (["--target-formula", "size > 3"], (0, set(), set())),
        (["--target-where", "food:pie"], (1, {"t1/r", "t2/p"}, set())),
    ],
)
def test_options_label_every_scene(run, write, options, expected):
    path = write("d.json", trays({"target": ["q"]}, {}))
    assert labels(load_domain(json.loads(run("convert", path, "--to", "json", *options).out))) == (
        expected
    )


def test_python_takes_pairs_and_truth_values(write):
    assert labels(load_domain(ONE, target=[("p", "q")])) == (2, {("p", "q")}, set())
    assert labels(load_domain(ONE, target=False)) == (0, set(), set())
    listed = load_domain(ONE, target_file=write("pairs", "p,q\nq\tr\n(r, r)\n"))
    assert listed.target == {("p", "q"), ("q", "r"), ("r", "r")}


@pytest.mark.parametrize(
    ("document", "options", "message"),
    [
        (trays({"relations": {"by": [["p", "r"]]}}, {}), {}, "r is an object of the scene t1, and"),
        (trays({"relations": {"by": [["p", "t1/p"]]}}, {}), {}, "holds within a scene"),
        (trays({"relations": {"between": [["p", "q"]]}}, {}), {}, "both two places and three"),
        (trays({"target": True}, {"target": ["p"]}), {}, "both scenes and objects are labelled"),
        (trays({"objects": {}, "relations": {}}, {}), {}, "the scene t2 has no objects"),
        (trays({}, {}), {}, "no target"),
        (trays({}, {}) | {"target": ["t1/p"]}, {}, "stands outside the scenes"),
        (ONE | {"target": [["p", "q", "r"]]}, {}, "is no pair"),
        (ONE | {"target": ["p"], "distractor": ["q"]}, {}, 'did you mean "distractors"'),
        (ONE, {"target_formula": "pei(x)"}, "the domain lacks .*pei"),
        (ONE, {"target_formula": "pie(x) & bun(x)"}, "true of nothing"),
        (trays({}, {}), {"target": "p"}, "ambiguous; write t2/p or t1/p"),
        (trays({}, {}), {"target": [("t1/p", "t2/p")]}, "reaches across scenes"),
        (trays({}, {}), {"target": "t1", "distractors": "t2/p"}, "t2/p is no scene"),
    ],
)
def test_bad_input_names_its_cause(document, options, message):
    with pytest.raises(InputError, match=message):
        load_domain(document, **options)


@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
def test_equal_bare_numbers_are_one_value_and_quoted_ones_stay_exact(write):
    text = '{"objects": {"a": {"n": 6.0}, "b": {"n": 6}, "c": {"n": "6.00"}, "d": {"n": 2.50}}}'
    assert load_domain(write("d.json", text), target="a").properties == {
        ("n", "2.50"): {"d"},
        ("n", "6"): {"a", "b"},
        ("n", "6.00"): {"c"},
    }
