"""Scene files in the manner of CLEVR, and nltk's valuations."""

import json

import pytest

from refasp import InputError, RefaspWarning, load_domain

pytestmark = pytest.mark.filterwarnings("ignore:.*(left out of the vocabulary|keys of the scene)")


def thing(color, shape, x):
    return {
        "color": color,
        "shape": shape,
        "rotation": 17.5 * x,
        "3d_coords": [x, 0.3, 0.7],
        "pixel_coords": [100 * x, 90, 11.2],
    }


SCENE = {
    "image_index": 1,
    "image_filename": "invented_000001.png",
    "objects": [thing("gray", "cube", 1), thing("cyan", "cube", 2), thing("gray", "cone", 3)],
    "relationships": {"left": [[], [0], [0, 1]], "behind": [[], [], []]},
    "directions": {"left": [-0.6, -0.7, 0.0]},
}
OTHER = {"image_index": 0, "objects": [thing("red", "ball", 1)], "relationships": {}}
EXPECTED = {
    "objects": {
        "0": {"color": "gray", "shape": "cube"},
        "1": {"color": "cyan", "shape": "cube"},
        "2": {"color": "gray", "shape": "cone"},
    },
    "relations": {"left": [["0", "1"], ["0", "2"], ["1", "2"]], "behind": []},
    "target": ["1"],
}


@pytest.mark.parametrize(
    ("document", "suffix"),
    [
        (SCENE, ""),
        (SCENE, ":0"),
        ({"info": {"split": "val"}, "scenes": [SCENE]}, ""),
        ({"info": {"split": "val"}, "scenes": [OTHER, SCENE]}, ":1"),
        ({"scenes": [OTHER, SCENE | {"image_index": 40}]}, ":040"),
        ([OTHER, SCENE], ":1"),
    ],
)
def test_a_scene_is_found_in_its_file(write, document, suffix):
    assert load_domain(write("d.json", document) + suffix, target="1") == load_domain(EXPECTED)


def test_a_scene_may_be_in_memory_and_have_its_own_target():
    assert load_domain(SCENE | {"target": [1]}) == load_domain(EXPECTED)


def test_any_key_may_be_ignored():
    domain = load_domain(SCENE, target_where="color:cyan", ignore=["color", "3d_coords", "left"])
    assert (domain.target, list(domain.relations)) == ({"1"}, ["behind"])
    assert list(domain.properties) == [("shape", "cone"), ("shape", "cube")]


def test_what_is_left_out_is_said(run, write):
    status, out, err = run("eval", write("d.json", SCENE), "the(left(a(cyan)))", "--target", 0)
    assert (status, "{0}" in out) == (0, True)
    assert "left out of the vocabulary: 3d_coords, pixel_coords, rotation;" in err


def test_numbers_are_left_out_only_under_keys_that_locate():
    kept = {"box_count": 2, "rollers": 3, "quadrangles": 1, "mass_index": 20}
    locating = {"x_min": 1, "rotationDeg": 2, "object_id": 3, "pitch": 4}
    with pytest.warns(RefaspWarning, match="vocabulary: object_id, rotationDeg, x_min; keep="):
        domain = load_domain({"objects": [kept | locating]}, target="0", keep="pitch")
    assert {attribute for attribute, _ in domain.properties} == {*kept, "pitch"}


@pytest.mark.parametrize("name", ["d.json", "d.jsonl"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"scenes": [OTHER, SCENE]}),
        json.dumps({"scenes": {"0": OTHER, "1": SCENE}}),
        json.dumps({"0": OTHER, "1": SCENE}),
        f"{json.dumps(OTHER)}\n\n{json.dumps(SCENE)}\n",
        f"{json.dumps(OTHER['objects'])}\n{json.dumps(EXPECTED)}",
    ],
    ids=["list", "keys", "top keys", "lines", "mixed lines"],
)
def test_a_file_of_scene_graphs_is_several_scenes(write, name, text):
    first = {"objects": {"0": {"color": "red", "shape": "ball"}}, "target": []}
    expected = load_domain({"scenes": {"0": first, "1": EXPECTED}})
    assert load_domain(write(name, text), target="1/1") == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [('{"cells": []}', 'needs a list of "objects", and this has cells'), ("{]", "JSON Lines")],
)
def test_a_bad_line_is_named(write, line, message):
    with pytest.raises(InputError, match=f":3:.*{message}"):
        load_domain(write("d.json", f"{json.dumps(OTHER)}\n\n{line}"), target="0/0")


def test_the_layout_of_gqa(write):
    def record(name, attributes, *relations):
        edges = [{"name": relation, "object": end} for relation, end in relations]
        return {"name": name, "x": 3, "h": 8, "attributes": attributes, "relations": edges}

    objects = {"51": record("hat", ["old", "tan"], ("left of", "6")), "6": record("peg", [])}
    path = write("d.json", {"200": {"width": 9, "objects": objects}, "7": {"objects": {}}})
    assert load_domain(f"{path}:200", target="6") == load_domain(
        {
            "objects": {"51": {"name": "hat", "attributes": ["old", "tan"]}, "6": {"name": "peg"}},
            "relations": {"left of": [["51", "6"]]},
            "target": "6",
            "lexicon": {"name": {"kind": "noun"}},
        }
    )
    with pytest.warns(RefaspWarning, match="scenes with no objects were left out: 1"):
        assert load_domain(path, target="6").scenes == {"200": ("200/6", "200/51")}


def test_a_list_of_records_keeps_its_measures(write):
    records = '[{"name": "elm", "id": 7, "x": 2, "height": 9.50, "target": true}, {"name": "yew"}]'
    domain = load_domain(write("d.json", records), id_column="name")
    assert (domain.objects, domain.target) == (("elm", "yew"), {"elm"})
    assert list(domain.properties) == [("height", "9.50")]


@pytest.mark.parametrize(
    ("document", "suffix", "message"),
    [
        ({"scenes": [OTHER, SCENE]}, ":2", "no scene '2'; its scenes run from 0 to 1"),
        ({"scenes": []}, "", "no scenes"),
        ({"scenes": [3]}, "", ':3: error: a scene needs a list of "objects"'),
        ({"objects": [{}, "cube"]}, "", ":4: error: object 1 is not a JSON object"),
        (
            {"objects": [{}], "relationships": {"on": [[], []]}},
            "",
            ":6: .*a list for each of the 1",
        ),
        ({"objects": [{}], "relationships": {"on": [[-1]]}}, "", ':6: .*"-1", which is no index'),
        ({"objects": [{}], "Relationships": {}}, "", ':5: .*did you mean "relationships"'),
        (EXPECTED, ":1", "the file is one scene"),
    ],
)
def test_a_bad_scene_is_refused(write, document, suffix, message):
    with pytest.raises(InputError, match=message):
        load_domain(write("d.json", json.dumps(document, indent=1)) + suffix, target="0")


VALUATION = """## An invented model
########################
mia => w1
woman => {w1, w2}
horse => { h1 }
neigh => {}

ride => {(w1, h1), (w2,h1)}
"""


def test_a_valuation(write):
    expected = {
        "objects": {"w1": {"type": "woman"}, "w2": {"type": "woman"}, "h1": {"type": "horse"}},
        "values": {"type": "neigh"},
        "relations": {"ride": [["w1", "h1"], ["w2", "h1"]]},
        "target": ["w1"],
    }
    for name in ("mia", "w1"):
        assert load_domain(write("m.val", VALUATION), target=name) == load_domain(expected)


def test_a_bare_class_takes_only_itself_out_of_the_vocabulary(write):
    domain = load_domain(write("m.val", VALUATION + "tall => {w2, h1}"), target_where="tall")
    assert domain.target == {"w2", "h1"}
    assert [value for _, value in domain.properties] == ["horse", "neigh", "woman"]


def test_a_relation_may_have_three_places_but_not_four(write):
    text = VALUATION + "give => {(w1, w2, c1)}\nsell => {(w1, w2, c1, h1)}"
    domain = load_domain(write("m.val", text), target="c1", ignore="sell")
    assert (list(domain.relations), domain.ternaries) == (["ride"], {"give": {("w1", "w2", "c1")}})
    with pytest.raises(InputError, match=r":10: error: sell has more than three places.*ignore="):
        load_domain(write("m.val", text), target="c1")


@pytest.mark.parametrize(
    "line",
    [
        *("tall", "tall => {w1, w2", "tall => {w1} # so far", "tall => w1, w2", "a => b => c"),
        *("see => {w1, (w1, w2)}", "see => {(w1), (w1, w2)}", "see => {(w1, w2}", "horse => {w1}"),
    ],
)
def test_a_line_that_nltk_would_misread_is_refused(write, line):
    with pytest.raises(InputError, match=":9: error"):
        load_domain(write("m.val", VALUATION + line), target="w1")
