"""Tables as they are published, and slips in them."""

import csv
import io
import json

import pytest

from refasp import InputError, RefaspWarning, convert_domain, load_domain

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


@pytest.mark.parametrize(
    "text",
    [
        'id kind grams\na "oolong tea" 2\nb mate 3\n',
        ' id   grams\tkind\n a    2\t"oolong tea"\n\n b    3\tmate\n',
    ],
)
def test_cells_may_be_parted_by_spaces(convert, text):
    assert convert(text) == convert("id,kind,grams\na,oolong tea,2\nb,mate,3\n")


@pytest.mark.parametrize("text", ["31, oak, 7\n45, elm, 9\n", "oak,dry,old\nelm,dry,young\n"])
def test_a_file_of_the_uci_kind_keeps_its_first_row(convert, text):
    document, said = convert(text, name="d.data")
    assert (len(document["objects"]), "named c1 to c3" in said) == (2, True)
    assert len(convert(f"p,q,r\n{text}", name="d.data")[0]["objects"]) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# trees, as surveyed\ntree,bark\noak,rough\n", ":1: error: the header may be this row"),
        ("tree\tbark\nstring\tdiscrete\n\t\noak\trough\n", ":2: error: the row seems to give"),
        ("tree\tbark\ns\trough thin\n\tclass\noak\trough\n", ":2: error: the row seems to give"),
    ],
)
def test_a_comment_or_a_row_of_types_is_not_misread(convert, text, message):
    assert message in convert(text)[1]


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


def test_decimal_commas_are_read_where_they_cannot_group_thousands(convert):
    document, said = convert("name;length;mass\nlynx;1,1;20,500\nvole;0,125;3\n")
    assert document["objects"]["lynx"] == {"length": "1.1", "mass": "20,500"}
    assert 'd.csv:2: warning: "20,500" was read as a name, so mass is no measure' in said


@pytest.mark.parametrize(
    ("delimiter", "cells"),
    [
        (",", ["−3", "1,200.5"]),
        (",", ["-３", "1'200.5"]),
        (";", ["-3", "1.200,5"]),
        ("\t", ["-3", "1\u202f200,5"]),
    ],
)
def test_numbers_are_read_as_people_write_them(convert, delimiter, cells):
    text = 'id{0}n\na{0}"{1}"\nb{0}"{2}"\n'.format(delimiter, *cells)
    assert convert(text)[0]["objects"] == {"a": {"n": "-3"}, "b": {"n": "1200.5"}}


def test_numbers_that_share_a_unit_are_a_measure(convert):
    document, said = convert('id,cost,rise,mixed\na,"$1,200",5 %,$1\nb,-$3.5,12%,€1\n')
    assert document["objects"] == {
        "a": {"cost": "1200", "rise": "5", "mixed": "$1"},
        "b": {"cost": "-3.5", "rise": "12", "mixed": "€1"},
    }
    assert "the numbers of cost were read without their $ (and 1 more like it)" in said


def test_a_stray_word_among_numbers_is_named_but_a_date_is_not(convert):
    assert "inf was read as a name" in convert("id,n\na,1\nb,2\nc,3\nd,inf\n")[1]
    assert "read as a name" not in convert("id,day\na,14.03.2020\nb,2.11.2019\n")[1]


def test_a_row_of_units_is_refused(convert):
    assert "d.csv:2: error: the row has kg over" in convert("bird,mass\n,kg\nhen,2\nowl,1\n")[1]


@pytest.mark.parametrize("first", ["depth\n1.5\n2.25", "Colour\ntan\njet"])
def test_a_first_column_that_describes_is_not_taken_for_names(convert, first):
    document, _ = convert("".join(f"{cell},{n}x\n" for n, cell in enumerate(first.split())))
    assert list(document["objects"]) == ["1", "2"]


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
        ("Total,21,1", "the row Total does not sum up the others, so it was read as an object"),
        ("kind,age,mass", "the header comes again"),
        ("ewe,7 years,1", '"7 years" was read as a name, so age is no measure'),
        ("ewe,7,$12", '"$12" was read as a name, so mass is no measure'),
    ],
)
def test_a_row_unlike_the_others_gets_a_warning(convert, row, message):
    text = "kind,age,mass\n" + "".join(f"ram,{age},1\n" for age in range(6))
    assert f"d.csv:8: warning: {message}" in convert(text + row)[1]


def test_a_value_is_not_taken_for_the_header(convert):
    document, _ = convert("city,state\nReno,NV\nBoise,ID\nOgden,UT\n")
    assert document["objects"]["Boise"] == {"state": "ID"}
    text = "city,state\nBoise,ID\nOgden,UT\n"
    assert ":1: error: the header may be this row or line 2" in convert(text)[1]
    assert list(convert(text, "--id", "city")[0]["objects"]) == ["Boise", "Ogden"]


@pytest.mark.parametrize(
    "footer",
    ["TOTAL:,4.0,1", "Sum,4,", "Mean,1.33,", "Total,4,1\nAverage,1.3,0.33", "id,kg,target"],
)
def test_a_row_that_sums_up_the_others_is_left_out(convert, footer):
    text = "id,kg,target\nhen,2.5,1\njay,0.5,0\nowl,1,0\n"
    document, said = convert(text + footer)
    assert (document, said.count("warning"), "was left out" in said) == (convert(text)[0], 1, True)


@pytest.mark.parametrize("footer", ["by me", "Source: my notes,,,,"])
def test_a_note_under_the_table_is_refused(convert, footer):
    assert "d.csv:5: error: the row has only the cell" in convert(ZOO + footer)[1]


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


def test_marks_for_missing_values_are_no_values_unless_one_says_so(convert):
    text = "id,hue,kg,sign,rel:on\na,N/A,-,-,NA\nb,tan,2,+,a\nc,?,NaN,-,\n"
    document, said = convert(text)
    assert (document["objects"]["a"], document["relations"]) == (
        {"sign": "-"},
        {"on": [["b", "a"]]},
    )
    assert said == (
        "d.csv:2: warning: N/A was read as no value; --missing '' keeps such cells"
        " (and 4 more like it)\n"
    )
    document, said = convert(text.replace("NA\n", "\n"), "--missing", "")
    assert document["objects"]["c"] == {"hue": "?", "kg": "NaN", "sign": "-"}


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
def test_trials_are_several_scenes(write, heading):
    text = f"{heading},item,target,rel:by\nz,a,x,b\ny,a,?,a\nz,b,,\n"
    scenes = {
        "z": {"objects": {"a": {}, "b": {}}, "relations": {"by": [["a", "b"]]}, "target": ["a"]},
        "y": {"objects": {"a": {}}, "relations": {"by": [["a", "a"]]}},
    }
    domain = load_domain(write("d.csv", text))
    assert (domain, list(domain.scenes)) == (load_domain({"scenes": scenes}), ["z", "y"])


def test_scenes_are_labelled_by_a_column_or_by_a_formula_on_one_that_is_left_out(write):
    text = "scene,type,scene_target\n1,cup,yes\n1,pen,\n2,cup,no\n3,cup,?\n"
    domain = load_domain(write("d.csv", text))
    assert (domain.objects[:3], domain.target, domain.unlabelled) == (
        ("1/1", "1/2", "2/1"),
        {"1"},
        {"3"},
    )
    domain = load_domain(write("d.csv", text), target_formula="forall x: cup(x)", ignore="type")
    assert (domain.target, domain.properties) == ({"2", "3"}, {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("scene,trial,id\n1,1,a\n1,2,b\n", ":1: error: scene and trial give different scenes"),
        ("scene,id,rel:on\n1,a,b\n2,b,\n", ":2: error: b is an object of the scene 2"),
        ("scene,id,scene_target\n1,a,yes\n1,b,no\n2,a,\n", ":3: error: the scene 1 has two labels"),
    ],
)
def test_unclear_scenes_are_refused(convert, text, message):
    assert message in convert(text)[1]


@pytest.mark.parametrize("heading", ["Rel:on", "rel: on", "REL : on"])
def test_a_relation_is_known_however_its_header_is_typed(write, heading):
    domain = load_domain(write("d.csv", f"id,target,{heading}\nlid,x,jar\njar,,\n"))
    assert (domain.relations, domain.properties) == ({"on": {("lid", "jar")}}, {})


def test_such_a_header_stays_an_attribute_if_its_cells_are_no_objects(write):
    with pytest.warns(RefaspWarning, match="names no object, so it was read as an attribute"):
        domain = load_domain(write("d.csv", "id,target,Rel:humidity\nden,x,high\n"))
    assert list(domain.properties) == [("Rel:humidity", "high")]


@pytest.mark.parametrize("cell", ['a "b" , c', 'a "b" ;', '"a"  \nb', '5" ,6"'])
def test_quoted_cells_are_read_as_csv_writes_them(write, cell):
    csv.writer(out := io.StringIO()).writerows([["id", "text", "target"], ["o", cell, "x"]])
    assert list(load_domain(write("d.csv", out.getvalue())).properties) == [("text", cell)]


@pytest.mark.parametrize(
    ("short", "long"), [("4", "4.0"), ("7", "07"), ("0.5", "0.50"), ("1e3", "1000"), ("3", "+3")]
)
def test_equal_numbers_are_one_value(write, short, long):
    domain = load_domain(write("d.csv", f"id,v,target\na,{long},x\nb,{short},\n"))
    assert domain.properties == {("v", short): {"a", "b"}}


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        *(("tan", "Tan"), ("m", "M"), ("ab", "ａｂ"), ("red", "r\u00aded"), ("yes", "TRUE")),
        ("pale red", "pale\u00a0red"),
    ],
)
def test_values_that_look_alike_are_folded_or_kept_apart_only_on_request(convert, usual, other):
    text = f"id,v\na,{other}\nb,{usual}\nc,{usual}\n"
    document, said = convert(text)
    assert (document, ":2: error" in said) == (None, True)
    assert "--fold-case to fold them, or --no-fold-case to keep" in said
    for flag, value in (("--fold-case", usual), ("--no-fold-case", other)):
        document, said = convert(text, flag)
        assert (document["objects"]["a"], said) == ({"v": value}, "")


@pytest.mark.filterwarnings("ignore:.*is no measure")
def test_values_that_differ_stay_apart(write):
    values = ["5", ".5", "-5", "50", "a", "b", "1/5", "1", "9" * 40, "9" * 39 + "8"]
    rows = "".join(f"o{number},{value},x\n" for number, value in enumerate(values))
    assert len(load_domain(write("d.csv", "id,v,target\n" + rows)).properties) == len(values)


@pytest.mark.parametrize(("heading", "mark"), [("hue", "|"), ("hue", ","), ("hue[]", "/")])
def test_a_cell_that_looks_like_a_list_is_split_or_not_only_on_request(convert, heading, mark):
    text = f'id,{heading}\na,red\nb,tan\nc,"red{mark} tan"\n'
    assert ":4: error:" in convert(text)[1]
    assert convert(text, "--split", mark)[0]["objects"]["c"] == {"hue": ["red", "tan"]}
    assert convert(text, "--split", "")[0]["objects"]["c"] == {"hue": f"red{mark} tan"}


@pytest.mark.parametrize("values", [["NA", "b"], ["6", "6.0"], ["Tan", "tan"], ["a|b", "c"]])
def test_csv_is_not_written_if_it_would_be_read_otherwise(write, recwarn, values):
    domain = load_domain({"objects": {"a": {"v": values[0]}, "b": {"v": values[1]}}}, target="a")
    with pytest.raises(InputError, match="so Z would change"):
        convert_domain(domain, "csv")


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
