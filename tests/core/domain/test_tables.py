"""Tables as they are published, and slips in them."""

import csv
import io
import json

import pytest

from refasp import InputError, RefaspWarning, load_domain

ZOO = """animal_name,hair,feathers,legs,class_type
badger,1,0,4,1
finch,0,1,2,2
toad,0,0,4,5
"""
FUNGI = """class,cap-shape,odor,stalk-root
p,x,f,b
e,x,a,c
e,b,l,c
p,b,f,e
"""
TRIALS = "Trial,id,type,target\n01,a,cup,x\n01,b,pen,\n02,c,cup,\n02,d,mug,x\n"


@pytest.fixture
def convert(run, write):
    """The table as a JSON document, and what was said of it."""

    def call(text, *options, name="d.csv", scene=""):
        path = write(name, text)
        status, out, err = run("convert", path + scene, "--to", "json", *options)
        return json.loads(out) if status == 0 else None, err.replace(path, name)

    return call


def test_a_unique_first_column_names_the_objects(convert):
    document, said = convert(ZOO, "--target-where", "class_type:2")
    assert document["objects"]["finch"] == {"feathers": "1", "hair": "0", "legs": "2"}
    assert document["target"] == ["finch"]
    assert said == "d.csv:1: there is no id column, so the column animal_name names the objects\n"


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        (ZOO + "toad,0,0,2,5\n", [], "animal_name repeats toad"),
        (ZOO + ",0,0,2,5\n", [], "animal_name has an empty cell"),
        (FUNGI, ["--target-where", "class:p"], "class gives the target"),
    ],
)
def test_otherwise_the_rows_are_numbered(convert, text, options, reason):
    document, said = convert(text, *options)
    assert list(document["objects"]) == ["1", "2", "3", "4"]
    assert f"{reason}, so the rows are numbered from 1" in said


def test_columns_are_chosen_and_left_out_by_name(convert):
    document, _ = convert(
        ZOO, "--id", "Class_Type", "--ignore", "animal_name,hair", "--ignore=legs"
    )
    assert document["objects"] == {x: {"feathers": y} for x, y in ["10", "21", "50"]}
    assert "did you mean legs?" in convert(ZOO, "--ignore", "leg")[1]
    assert "no column name for --id" in convert(ZOO, "--id", "name")[1]


@pytest.mark.parametrize(
    "text",
    [
        ZOO.replace(",", ";"),
        "sep=;\n" + ZOO.replace(",", ";"),
        ZOO.replace(",", "\t").replace("\n", "\r\n"),
        ZOO.replace(",", " | "),
        f"```csv\n{ZOO}```\n",
        "The zoo\n\n" + ZOO,
        "The zoo,,,,\n,,,,\n" + ZOO.replace("\nfinch", "\n,,,,\nfinch"),
        ZOO.replace("\n", ",\n"),
        "," + ZOO.replace("\n", "\n,"),
        ZOO.replace("animal_name", '""'),
    ],
)
def test_a_table_with_no_id_as_people_save_it(write, text):
    options = {"target_where": "class_type:2"}
    assert load_domain(write("d.csv", text), **options) == load_domain(
        write("c.csv", ZOO), **options
    )


def test_decimal_commas_do_not_hide_the_delimiter(convert):
    document, said = convert("name;length;mass\nlynx;1,1;20,5\nvole;0,1;0,03\n")
    assert document["objects"]["vole"] == {"length": "0,1", "mass": "0,03"}
    assert 'd.csv:2: warning: "1,1" was read as a name, so length is no measure' in said


@pytest.mark.parametrize(
    ("text", "first"),
    [(FUNGI.partition("\n")[2], "p"), ("5.2,3.3,lily\n4.1,2.7,iris\n5.2,2.9,rose\n", "5.2")],
)
def test_a_table_may_have_no_header(convert, text, first):
    document, said = convert(text, name="d.data")
    assert document["objects"]["1"]["c1"] == first
    assert "warning: this row looks like data" in said


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (",-,kg", "this row alone has no kind"),
        ("Total,21,1", "Total was read as an object"),
        ("kind,age,mass", "the header comes again"),
        ("ewe,7 years,1", '"7 years" was read as a name, so age is no measure'),
        ("ewe,7,1 200", '"1 200" was read as a name, so mass is no measure'),
    ],
)
def test_a_row_unlike_the_others_gets_a_warning(convert, row, message):
    text = "kind,age,mass\n" + "".join(f"ram,{age},1\n" for age in range(6))
    assert f"d.csv:8: warning: {message}" in convert(text + row)[1]


def test_a_value_is_not_taken_for_the_header(convert):
    document, _ = convert("city,state\nReno,NV\nBoise,ID\nOgden,UT\n")
    assert document["objects"]["Boise"] == {"state": "ID"}
    assert "if line 1 is the header" in convert("city,state\nBoise,ID\nOgden,UT\n")[1]


def test_the_index_that_pandas_writes_is_left_out(convert):
    assert convert(",id,size\n0,a,big\n1,b,wee\n")[0]["objects"]["b"] == {"size": "wee"}


def test_the_column_that_gives_the_target_may_also_be_ignored(convert):
    where = ("--target-where", "class:p")
    assert convert(FUNGI, *where, "--ignore", "class")[0] == convert(FUNGI, *where)[0]


def test_a_column_named_target_may_hold_classes(convert):
    text = "id,petal,target\na,1.4,0\nb,4.7,1\nc,6.0,2\n"
    assert "pass --target-where target:2" in convert(text)[1]
    document, _ = convert(text, "--target-where", "target:2")
    assert (document["target"], document["objects"]["b"]) == (["c"], {"petal": "4.7"})


def test_a_mark_for_a_missing_value_is_a_value_unless_one_says_so(convert):
    text = FUNGI.replace("f,e", "f,?")
    document, said = convert(text)
    assert document["objects"]["4"]["stalk-root"] == "?"
    assert "d.csv:5: warning: ? was read as a value of stalk-root" in said
    document, said = convert(text, "--missing", "NA,?")
    assert ("stalk-root" in document["objects"]["4"], "warning" in said) == (False, False)


def test_clashing_rows_are_reported(convert):
    _, said = convert(FUNGI + "e,x,f,b\n", "--target-where", "class:p")
    assert "d.csv:2: the target 1 shares all its properties with the distractor 5 on line 6" in said
    assert "shares" not in convert(FUNGI + "e,x,f,b\n", "--target", "1", "--distractors", "2")[1]


def test_a_trial_is_picked(convert):
    document, said = convert(TRIALS, scene=":2")
    assert (document["objects"], said) == ({"c": {"type": "cup"}, "d": {"type": "mug"}}, "")
    assert "no scene '3'; its scenes run from 01 to 02" in convert(TRIALS, scene=":3")[1]
    assert "no column named trial or scene" in convert(ZOO, scene=":1")[1]
    assert ":3: error: the row has no Trial" in convert(TRIALS.replace("01,b", ",b"), scene=":1")[1]


@pytest.mark.parametrize("heading", ["trial", "Scene", "scene_id"])
def test_trials_are_not_merged_in_silence(convert, heading):
    text = TRIALS.replace("Trial", heading)
    document, said = convert(text)
    assert document["target"] == ["a", "d"]
    assert "warning: the column" in said
    assert "read as one scene; pick one, as in d.csv:01" in said
    assert "error: the column" in convert(text.replace("02,c", "02,a"))[1]


@pytest.mark.parametrize("heading", ["Rel:on", "rel: on", "REL : on"])
def test_a_relation_is_known_however_its_header_is_typed(write, heading):
    with pytest.warns(RefaspWarning, match=":1: .* was read as the relation on$"):
        domain = load_domain(write("d.csv", f"id,target,{heading}\nlid,x,jar\njar,,\n"))
    assert (domain.relations, domain.properties) == ({"on": {("lid", "jar")}}, {})


def test_such_a_header_stays_an_attribute_if_its_cells_are_no_objects(write):
    with pytest.warns(RefaspWarning, match="as an attribute, since high is not an object"):
        domain = load_domain(write("d.csv", "id,target,Rel:humidity\nden,x,high\n"))
    assert list(domain.properties) == [("Rel:humidity", "high")]


@pytest.mark.parametrize("cell", ['a "b" , c', 'a "b" ;', '"a"  \nb', '5" ,6"'])
def test_quoted_cells_are_read_as_csv_writes_them(write, cell):
    csv.writer(out := io.StringIO()).writerows([["id", "text", "target"], ["o", cell, "x"]])
    assert list(load_domain(write("d.csv", out.getvalue())).properties) == [("text", cell)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(("4", "4.0"), ("7", "07"), ("0.5", ".50"), ("1000", "1e3"), ("3", "+3"), ("ab", "ａｂ")),
        *(("red", "r\u00aded"), ("a", "a\u200b"), ("pale red", "pale\u00a0red"), ("yes", "TRUE")),
    ],
)
def test_values_that_look_alike_get_a_warning(write, first, second):
    with pytest.warns(RefaspWarning, match=":3: .* count as different values of v"):
        domain = load_domain(write("d.csv", f"id,v,target\na,{first},x\nb,{second},\n"))
    assert {value for _, value in domain.properties} == {first, second}


def test_values_that_differ_get_none(write):
    values = ["5", ".5", "-5", "50", "a", "A", "1/5", "1", "9" * 40, "9" * 39 + "8"]
    rows = "".join(f"o{number},{value},x\n" for number, value in enumerate(values))
    assert len(load_domain(write("d.csv", "id,v,target\n" + rows)).properties) == len(values)


@pytest.mark.parametrize(
    ("heading", "cell"), [("hue", "red|tan"), ("hue", '"red, tan"'), ("hue[]", "red/tan")]
)
def test_a_list_that_is_read_as_one_value_gets_a_warning(write, heading, cell):
    with pytest.warns(RefaspWarning, match=":4: .* was read as one value of hue"):
        load_domain(write("d.csv", f"id,{heading},target\na,red,x\nb,tan,\nc,{cell},\n"))


def test_other_formats_leave_things_out_too():
    assert load_domain("kitchen", ignore="on").relations.keys() == (
        load_domain("kitchen").relations.keys() - {"on"}
    )
    assert list(load_domain("cubes", ignore="shape", missing="red").properties) == [
        ("color", "blue")
    ]
    with pytest.raises(InputError, match="id_column= is for a table"):
        load_domain("cubes", id_column="color")
    with pytest.raises(InputError, match="did you mean color"):
        load_domain("cubes", ignore="colour")
