from pathlib import Path
from random import Random

import pytest

from refasp import InputError, load_domain
from refasp.api.domains import convert_domain

FORMATS = ["lp", "json", "csv", "ttl"]
AWKWARD = ["light blue", "é", "a/b", "x#1", "50%", "=1", 'say "hi"', "1.", "a:b", "type", "not"]


def random_document(seed):
    random = Random(seed)
    names = random.sample(["o1", "7", "cube", *AWKWARD], random.randint(2, 5))
    words = random.sample(["cube", "true", *AWKWARD], 3)
    objects = {
        name: {
            "type": random.sample(words, random.randint(0, 2)),
            words[0] + "ness": random.choice([None, *words]),
            "size": random.choice([None, "-1", "9.50", "1e-3", "007", "4294967297"]),
        }
        for name in names
    }
    target, *others = random.sample(names, len(names))
    return {
        "objects": objects,
        "relations": {words[1]: [random.choices(names, k=2) for _ in range(random.randrange(4))]},
        "values": random.choice([{}, {}, {"type": "ghost", "size": "12"}]),
        "target": [target],
        "distractors": others[: random.randrange(len(names))],
    }


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("seed", range(12))
def test_a_round_trip_keeps_the_domain_or_is_refused(write, seed, to):
    """Z depends on nothing but the domain, in any logic."""
    document = random_document(seed)
    domain = load_domain(document)
    if to == "csv" and document["values"]:
        with pytest.raises(InputError, match="which no object has, so Z would change"):
            convert_domain(domain, to)
    else:
        assert load_domain(write(f"copy.{to}", convert_domain(domain, to))) == domain


@pytest.mark.parametrize("to", ["lp", "json", "csv"])
def test_files_that_the_first_release_wrote_keep_their_meaning(to):
    path = Path(__file__).parent / "release" / f"v1.{to}"
    expected = {
        "objects": {
            "o1": {"color": ["red", "light blue"], "n": "-3", "id": "=x"},
            "é 2": {"color": "red", "n": "4.50", "note": 'say "hi", then'},
            "10": {},
        },
        "relations": {"on": [["o1", "10"], ["o1", "é 2"]], "near": []},
        "target": ["o1", "10"],
    }
    assert load_domain(path) == load_domain(expected)
    assert convert_domain(path, to).partition("% For plain clingo")[0] == path.read_text("utf-8")


@pytest.mark.parametrize("to", ["lp", "json", "csv"])
def test_files_with_unlabelled_objects_from_the_second_release_keep_their_meaning(to):
    objects = {"a": {"n": "4.0", "hue": ["Tan", "jet"]}, "b": {"n": "-2"}, "c": {}}
    expected = load_domain({"objects": objects, "target": "a", "distractors": "b"})
    assert load_domain(Path(__file__).parent / "release" / f"unlabelled.{to}") == expected


HEN = {
    "objects": {
        "a": {"type": "Hen", "n": "4.0", "hue": ["Tan", "jet black"]},
        "é 2": {"n": "-2"},
        "c": {},
    },
    "relations": {"near": [["a", "é 2"]]},
    "values": {"hue": "grey"},
    "lexicon": {"Hen": {"plural": "Hens"}},
    "target": ["a"],
    "distractors": ["c"],
}
LABELLED_HEN = {
    "objects": {"Henny": {"type": "hen", "says": "cot"}, "i2": {}},
    "relations": {"near": [["Henny", "i2"]]},
    "target": ["Henny"],
}
PAIRS = {
    "s 1": {
        "objects": {"a": {"n": "-1.5"}, "b": {}, "c": {}},
        "relations": {"on": [["a", "b"]], "amid": [["a", "b", "c"]]},
        "target": [["a", "b"]],
        "distractors": [["b", "a"]],
    },
    "s2": {"objects": {"a": {"hue": "tan"}}},
}
SCENES = {
    "s1": {
        "objects": {"a": {"hue": "tan"}, "b": {}},
        "relations": {"on": [["a", "b"]]},
        "target": True,
    },
    "s2": {"objects": {"a": {"hue": "jet"}}, "target": False},
    "s3": {"objects": {"a": {}}},
}
STORED = {
    "v1.ttl": HEN,
    "v2.ttl": LABELLED_HEN,
    **{f"v2-pairs.{to}": {"scenes": PAIRS} for to in ("lp", "json")},
    **{f"v2-scenes.{to}": {"scenes": SCENES} for to in ("lp", "json", "csv")},
}


@pytest.mark.parametrize("name", STORED)
def test_stored_turtle_and_files_of_version_2_keep_their_meaning(name):
    assert load_domain(Path(__file__).parent / "release" / name) == load_domain(STORED[name])


def test_quoted_numerals_are_spelt_out_for_plain_clingo():
    values = ["7", "-1", "9.50", "1e3", "-0", "3000000000", "1st", "big"]
    text = convert_domain({"objects": {"o": {"n": values}}}, "lp")
    assert set(text.partition("string.\n")[2].split()) == {
        *('numeral_value("-1",-1,0).', 'numeral_value("9.50",95,1).', 'not_numeral("1st").'),
        *('numeral_value("1e3",1000,0).', 'numeral_value("-0",0,0).'),
        'numeral_value("3000000000","3000000000",0).',
    }


def test_turtle_keeps_the_lexicon_and_has_a_version(write):
    domain = load_domain(random_document(0) | {"lexicon": {"mouse": {"plural": ["mice", "x\ny"]}}})
    text = convert_domain(domain, "ttl")
    assert load_domain(write("d.ttl", text)) == domain
    with pytest.raises(InputError, match="upgrade"):
        load_domain(write("d.ttl", text.replace("refasp:version 1", "refasp:version 3")))


def test_the_text_is_also_written_to_a_file(tmp_path):
    assert convert_domain("pets", "lp", output=tmp_path / "d.lp") == (tmp_path / "d.lp").read_text()
    with pytest.raises(InputError, match="no format 'yaml'"):
        convert_domain("pets", "yaml")
