import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import CUBES
from refasp import InputError, load_domain
from refasp.core.domain.conversion import convert
from refasp.core.domain.formats.json import dialects
from refasp.core.domain.formats.tables import csv_format
from refasp.core.domain.loading import examples
from refasp.core.domain.scene import sorted_names
from strategies import awkward_names, documents

CSV = "id,color,shape,target\no1,red,cube,yes\no2,red,,\no3,blue,cube,no\n"
XML = """<?xml version="1.0"?>
<!DOCTYPE TRIAL SYSTEM "absent.dtd">
<TRIAL ID="t"><DOMAIN>
<ENTITY ID="o1" TYPE="target"><ATTRIBUTE NAME="color" VALUE="red"/>
  <ATTRIBUTE NAME="shape" VALUE="cube"/></ENTITY>
<ENTITY ID="o2" TYPE="distractor"><ATTRIBUTE NAME="color" VALUE="red"/></ENTITY>
<ENTITY ID="o3" TYPE="distractor"><ATTRIBUTE NAME="color" VALUE="blue"/>
  <ATTRIBUTE NAME="shape" VALUE="cube"/></ENTITY>
</DOMAIN><ATTRIBUTE-SET><ATTRIBUTE NAME="size" VALUE="large"/></ATTRIBUTE-SET></TRIAL>
"""
JSON = """{"objects": {
"o1": {"color": "red", "shape": ["cube"]},
"o2": {"color": "red", "shape": null},
"o3": {"color": "blue", "shape": "cube"}},
"target": ["o1"]}
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("name", "text"), [("d.CSV", CSV), ("d.xml", XML), ("d.Json", JSON)])
def test_every_format_gives_the_same_domain(write, name, text, encoding, newline):
    path = write(name, text.replace("\n", newline).encode(encoding))
    assert load_domain(path) == load_domain(CUBES)


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        "sep=;\n" + CSV.replace(",", ";"),
        "My cubes, by id; 2nd try\n;;;\n" + CSV.replace(",", ";"),
        'A "title\n' + CSV,
        CSV.replace("id", " ID ").replace("target", "Target").replace("yes", "TRUE"),
        CSV.replace("\no2", "\n,,,\n\n  \no2"),
        CSV.replace("\n", ",,\n"),
        "," + CSV.replace("\n", "\n,"),
        CSV.replace("red,,", "red").replace("yes", "X"),
        CSV.replace("red", ' "red" '),
    ],
)
def test_csv_as_spreadsheets_save_it(write, text):
    assert load_domain(write("d.csv", text)) == load_domain(CUBES)


def test_names_that_look_alike_stay_apart_in_json_with_one_warning(run, write):
    objects = {name: {"hue": name} for name in ("tan", "Tan", "jet", "JET")}
    status, _, err = run("count", write("d.json", {"objects": objects, "target": "tan"}), "-M", 2)
    assert status == 0
    assert "warning: Tan and tan count as different values of hue (and 1 more like it)" in err


def test_both_spellings_of_an_accent_are_one_name(write):
    domain = load_domain(write("d.csv", "id,c,target\n1,caf\u00e9,x\n2,cafe\u0301,\n"))
    assert domain.properties == {("c", "café"): {"1", "2"}}


def test_json_numbers_are_names_as_written(write):
    text = '{"objects": {"1": {"n": [1.50, 4294967297, true]}}, "target": [1]}'
    assert [value for _, value in load_domain(write("d.json", text)).properties] == [
        "1.50",
        "4294967297",
        "true",
    ]


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("d.csv", CSV.replace("o3", "o1"), 4, "o1 is repeated from line 2"),
        ("d.csv", CSV.replace("shape", "Color"), 1, "column Color is repeated"),
        ("d.csv", CSV.replace("yes", ""), 1, "no target"),
        ("d.csv", CSV.replace("no", "maybe"), 4, "says maybe"),
        ("d.csv", CSV.replace("o2", ""), 3, "no id"),
        ("d.csv", CSV.replace("blue", "blue,ish"), 4, "no header"),
        ("d.csv", CSV.replace("o2,red", 'o2,"red'), 3, "malformed CSV"),
        ("d.csv", "\n,,\n", 1, "the table is empty"),
        ("d.csv", CSV.replace("shape", "rel:on"), 2, "cube is not a declared object"),
        ("d.json", JSON.replace("o3", "o1"), 4, '"o1" is repeated from line 2'),
        ("d.json", JSON.replace('"shape": null', '"color": null'), 3, '"color" is repeated'),
        ("d.json", JSON.replace('["o1"]', '["o4"]'), 5, "o4 is not a declared object"),
        ("d.json", JSON.replace('["o1"]', "[]"), 5, "no target"),
        ("d.json", JSON.replace("target", "targets"), 5, 'did you mean "target"'),
        ("d.json", JSON.replace("null", "{}"), 3, "a name is expected"),
        ("d.json", JSON.replace("null", "NaN"), 3, "NaN is no number"),
        ("d.json", JSON.replace("null", '"\\ud800"'), 3, "not valid Unicode"),
        ("d.json", JSON.replace("null", "null,"), 3, "malformed JSON"),
        ("d.json", JSON.replace('"target"', '"relations": {"on": [["o1"]]}, "target"'), 5, "pairs"),
        ("d.json", JSON.replace('"target"', '"version": 3, "target"'), 5, "upgrade"),
        ("d.json", "[" * 100_000, 1, "nested too deeply"),
        ("d.json", "[]", 1, '"objects"'),
        ("d.xml", XML.replace("</DOMAIN>", ""), 9, "malformed XML: mismatched tag"),
        ("d.xml", XML.replace('"o2"', '"o1"'), 6, "o1 is repeated from line 4"),
        ("d.xml", XML.replace('ID="o2" ', ""), 6, "has no ID"),
        ("d.xml", XML.replace('"target"', '"distractor"'), 3, "no target"),
        ("d.xml", XML.replace('"blue"', '"&blue;"'), 7, "undefined entity"),
        ("d.xml", XML.replace('.dtd"', '.dtd" [<!ENTITY b "blue">]'), 2, "declares the entity"),
        ("d.xml", "", 1, "malformed XML"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_files_are_refused_at_their_line(run, write, name, text, line, cause):
    path = write(name, text)
    status, out, err = run("count", path, "-M", 3)
    assert (status, out, err.count("error:")) == (2, "", 1)
    assert err.startswith(f"{path}:{line}:")
    assert cause in err


@pytest.mark.parametrize("to", ["lp", "json", "csv"])
@pytest.mark.parametrize("name", examples())
def test_examples_convert_and_read_back(run, write, name, to):
    status, out, err = run("convert", name, "--to", to)
    if (name, to) == ("flags", "csv"):
        assert (status, out) == (2, "")
        assert "color:black, which no object has" in err
    elif (name, to) == ("kin", "csv"):
        assert (status, "a target of pairs" in err) == (2, True)
    else:
        assert load_domain(write(f"copy.{to}", out)) == load_domain(name)


@pytest.mark.slow
@given(documents())
def test_csv_holds_relations_and_several_values(document):
    domain = load_domain(document | {"values": {}})
    assert csv_format.read(convert(domain, "csv"), "copy") == domain


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(awkward_names, min_size=4, max_size=4))
def test_a_conversion_is_exact_or_refused(tmp_path, names):
    name, attribute, value, relation = names
    document = {"objects": {name: {attribute: value}}, "relations": {relation: [[name, name]]}}
    domain = load_domain(document | {"target": [name]})
    assert dialects.read(convert(domain, "json"), "copy") == domain
    for to in ("lp", "csv"):
        try:
            (tmp_path / f"copy.{to}").write_bytes(convert(domain, to).encode())
        except InputError:
            assert to == "csv" or any(char in "".join(names) for char in "\r\0")
        else:
            assert load_domain(tmp_path / f"copy.{to}") == domain


def test_a_formula_stays_text_in_csv():
    domain = load_domain({"objects": {"o": {"f": "=1+1", "t": "-3"}}, "target": "o"})
    assert convert(domain, "csv") == "id,target,f,t\no,yes,'=1+1,-3\n"


@given(st.lists(st.text("ab 0129.\0", max_size=5)))
def test_names_sort_by_their_words_and_then_by_their_numbers(names):
    def parts(name):
        runs = re.split("([0-9]+)", name)
        return [(len(run), run) if run.isdigit() else (0, run) for run in runs]

    assert sorted_names(names) == sorted(names, key=parts)
