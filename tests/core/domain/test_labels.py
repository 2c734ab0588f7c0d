"""Targets, distractors and unlabelled objects, from a file or from options; and the lexicon."""

import pytest

from helpers import CUBES
from refasp import InputError, RefaspWarning, load_domain
from refasp.api.domains import as_domain, convert_domain

LP = "object(o1;o2;o3). attr((o1;o2),color,red). attr(o3,color,blue). attr((o1;o3),shape,cube).\n"
CSV = "id,color,shape,target\no1,red,cube,yes\no2,red,,?\no3,blue,cube,no\n"
MICE = {"mouse": {"plural": "mice", "noun": ["mouse", "wee beastie"]}}


def labels(domain):
    return sorted(domain.target), sorted(domain.unlabelled)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.lp", LP + "target(o1). unlabelled(o1;o2)."),
        ("d.csv", CSV),
        ("d.json", CUBES | {"distractors": ["o3"]}),
    ],
)
def test_every_format_leaves_objects_unlabelled(write, name, content):
    path = write(name, content)
    domain = load_domain(path)
    assert labels(domain) == (["o1"], ["o2"])
    assert domain == load_domain(CUBES, distractors="o3")
    assert load_domain(write(name, convert_domain(domain, name.removeprefix("d.")))) == domain


@pytest.mark.parametrize(
    ("document", "options", "expected"),
    [
        ({"distractors": []}, {}, (["o1"], ["o2", "o3"])),
        ({"distractors": None}, {}, (["o1"], [])),
        ({"distractors": ["o3"]}, {"distractors": ["o2"]}, (["o1"], ["o3"])),
        ({"distractors": ["o2", "o3"]}, {"target": ["o3"]}, (["o3"], ["o1"])),
        ({}, {"target_where": ["color:red", "shape:cube"]}, (["o1"], [])),
    ],
)
def test_options_replace_what_the_file_says(document, options, expected):
    assert labels(load_domain(CUBES | document, **options)) == expected


def test_names_from_files(run, write):
    options = [
        "--target-file",
        write("t", "# positives\n\n o2 \r\n"),
        "--distractors-file",
        write("d", "o3"),
    ]
    table = run("convert", write("d.json", CUBES), "--to", "csv", *options).lines
    assert [row.split(",")[1] for row in table[1:]] == ["?", "yes", "no"]
    listing = write("t", "o1\n\no4\n")
    status, _, err = run("count", write("d.json", CUBES), "-M", 2, "--target-file", listing)
    assert status == 2
    assert err.startswith(f"{listing}:3: error: the target o4 is not an object")


def test_the_attribute_that_gives_the_target_leaves_the_vocabulary():
    domain = load_domain(CUBES, target_where="color:red")
    assert (sorted(domain.target), list(domain.properties)) == (["o1", "o2"], [("shape", "cube")])


@pytest.mark.parametrize(
    ("document", "options", "message"),
    [
        ({"distractors": ["o1"]}, {}, "both in the target and a distractor"),
        ({"distractors": ["o9"]}, {}, "not a declared object"),
        ({}, {"distractors": ["o1"]}, "both in the target and a distractor"),
        ({}, {"distractors": ["o9"]}, "the distractor o9 is not an object"),
        ({}, {"target_where": "colour:red"}, "did you mean color:red"),
        ({}, {"target_where": ["color:red", "color:blue"]}, "no object has"),
        ({}, {"target_where": "color:red", "target": "o1"}, "two ways"),
    ],
)
def test_contradictory_labels_are_refused(document, options, message):
    with pytest.raises(InputError, match=message):
        load_domain(CUBES | document, **options)


@pytest.mark.parametrize("to", ["lp", "json", "csv"])
def test_a_domain_may_have_no_target_only_on_request(run, write, to):
    bare = {"objects": CUBES["objects"]}
    path = write(f"copy.{to}", run("convert", write("d.json", bare), "--to", to).out)
    domain = as_domain(path, require_target=False)
    assert (domain.objects, domain.target) == (("o1", "o2", "o3"), frozenset())
    for source in (path, domain):
        with pytest.raises(InputError, match="no target"):
            as_domain(source)


def test_the_lexicon_survives_where_a_format_can_hold_it(write):
    domain = load_domain(CUBES | {"lexicon": MICE})
    assert domain.lexicon == {"mouse": {"noun": ("mouse", "wee beastie"), "plural": ("mice",)}}
    for to in ("lp", "json"):
        assert load_domain(write(f"d.{to}", convert_domain(domain, to))) == domain
    with pytest.warns(RefaspWarning, match="no place for the lexicon"):
        assert load_domain(write("d.csv", convert_domain(domain, "csv"))) == load_domain(CUBES)


def test_files_that_use_these_names_for_their_own_ends_keep_their_meaning(write):
    path = write("d.lp", LP + "target(o1). lexicon(red,rouge). unlabelled(o2,photo). unlabelled.")
    assert load_domain(path) == load_domain(CUBES)
    with pytest.warns(RefaspWarning, match="the lexicon was ignored"):
        assert load_domain(CUBES | {"lexicon": ["red"]}) == load_domain(CUBES)
