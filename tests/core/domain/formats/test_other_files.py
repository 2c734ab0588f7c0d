"""Workbooks, ARFF, formal contexts, the files of Popper and DL-Learner, and misnamed files."""

import datetime
import gzip
import zipfile

import openpyxl
import pytest

from refasp import InputError, RefaspWarning, load_domain, parse_form
from refasp.core.domain.kinds import Kind, kinds_of

TEAS = "id,kind,grams,picked,organic,target\nt1,green,2.5,2024-05-01,TRUE,x\nt2,green,3,,FALSE,\n"


def workbook(tmp_path, *titles):
    book = openpyxl.Workbook()
    book.active.append(["Teas"])
    book.active.append(["id", "kind", "grams", "picked", "organic", "target"])
    book.active.append(["t1", "green", 2.5, datetime.datetime(2024, 5, 1), True, "x"])
    book.active.append(["t2", None, 3.0, None, False, None])
    book.active.merge_cells("B3:B4")
    book.create_sheet("Empty")
    for title in titles:
        sheet = book.create_sheet(title)
        for _ in range(2):
            sheet.append(title.split())
    book.save(tmp_path / "d.xlsx")
    return str(tmp_path / "d.xlsx")


def test_a_workbook_is_read_as_its_csv(write, tmp_path):
    expected = load_domain(write("d.csv", TEAS))
    assert load_domain(workbook(tmp_path)) == expected
    with pytest.warns(RefaspWarning, match="only the sheet Sheet is a table"):
        assert load_domain(workbook(tmp_path, "Notes")) == expected
    path = workbook(tmp_path, "More teas")
    assert load_domain(f"{path}:Sheet") == expected
    with pytest.raises(InputError, match='has the sheets Sheet, "More teas"; pick one'):
        load_domain(path)


def test_a_workbook_with_a_damaged_directory(write, tmp_path):
    workbook(tmp_path)
    data = (tmp_path / "d.xlsx").read_bytes()
    with pytest.raises(InputError, match="malformed workbook"):
        load_domain(write("e.xlsx", data.replace(b"PK\x05\x06", b"padPK\x05\x06")))


def open_document(path, span):
    def row(*texts):
        cells = (
            f'<table:table-cell table:number-rows-spanned="{span if text == "green" else 1}" '
            f'office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
            for text in texts
        )
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    rows = row("id", "kind") + row("t1", "green") + row("t2")
    table = f'<table:table table:name="Teas">{rows}</table:table>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")
    return path


@pytest.mark.slow
def test_an_open_document_is_read_unless_rows_are_merged(tmp_path):
    domain = load_domain(open_document(tmp_path / "d.ods", 1), target="t1")
    assert (domain.objects, domain.properties) == (("t1", "t2"), {("kind", "green"): {"t1"}})
    with pytest.raises(InputError, match="merged down a column"):
        load_domain(open_document(tmp_path / "d.ods", 2), target="t1")


ARFF = """% Invented.
@RELATION teas

@ATTRIBUTE grams REAL
@ATTRIBUTE 'leaf kind' {vert, 'thé noir', R&D}
@ATTRIBUTE sold {y,n}
@DATA
2,vert,y
% a comment
  2.5,'thé noir',n
?,R&D,?
"""


def test_arff(write):
    objects = {
        "1": {"grams": "2", "leaf kind": "vert"},
        "2": {"grams": "2.5", "leaf kind": "thé noir"},
        "3": {"leaf kind": "R&D"},
    }
    expected = load_domain({"objects": objects, "target": "1"})
    for text in (ARFF, ARFF.replace("{vert, 'thé noir', R&D}", "string")):
        assert load_domain(write("d.arff", text), target_where="sold:y") == expected


def test_arff_may_have_sparse_rows_and_a_row_with_no_value(write):
    def read(rows):
        text = f"{ARFF.partition('@DATA')[0]}@DATA\n{rows}?,?,?\n"
        return load_domain(write("d.arff", text), target="4")

    assert read("{0 2, 2 n}\n{1 'thé noir'}\n{}\n") == read("2,vert,n\n0,'thé noir',y\n0,vert,y\n")
    with pytest.raises(InputError, match=r"d\.arff:8: .* does not list 3 values"):
        read("{3 n}\n")


def test_arff_keeps_every_digit(write):
    numbers = [str(2**60), str(2**60 + 1)]
    text = "@relation r\n@attribute serial numeric\n@data\n" + "\n".join(numbers)
    assert [x for _, x in load_domain(write("d.arff", text), target="1").properties] == numbers


CXT = "B\n\n2\n3\n\nbat\nemu\nflies\nlays eggs\nswims\nX..\n.x.\n"


@pytest.mark.parametrize("text", [CXT, CXT.replace("B\n", "B\nAnimals", 1)])
def test_a_formal_context_is_a_table_of_features(write, text):
    domain = load_domain(write("d.cxt", text), target="bat")
    assert domain.properties == {
        ("flies", "X"): {"bat"},
        ("lays eggs", "X"): {"emu"},
        ("swims", "X"): set(),
    }
    assert set(kinds_of(domain).values()) == {Kind.FEATURE}


def test_a_column_of_crosses_is_one_feature(write):
    domain = load_domain(write("d.csv", ",flies\nbat,x\nemu,\njay,X\nowl,x\n"), target="bat")
    assert domain.properties == {("flies", "x"): {"bat", "jay", "owl"}}
    assert kinds_of(domain) == {"flies": Kind.FEATURE}


def test_a_feature_is_written_by_its_heading(write):
    text = "id,flies,tame,hue,tan,cry\nbat,x,y,tan,x,f\nemu,,n,jet,,g\n"
    domain = load_domain(write("d.csv", text), target="bat")
    spellings = {"flies:x": "flies", "tame:y": "tame:y", "tan:x": "tan:x", "cry:f": "f"}
    for written, printed in spellings.items():
        form = parse_form(written, domain, logic="boolean")
        assert (str(form), parse_form(printed, domain, logic="boolean")) == (printed, form)
    with pytest.raises(InputError, match="tame is an attribute; give it a value, as in tame:y"):
        parse_form("tame", domain, logic="boolean")


BK = """:- style_check(-discontiguous).
/* Two trains. */ pulls(t1,'car 1'). pulls('car 1',c2). pulls(t2,c3).
open(c2). wheels(c2,4). wheels(c3,2.5).
"""
RULES = """drags(X,Y) :- pulls(X,Y).
drags(X,Z) :- drags(X,Y), pulls(Y,Z), X \\= Z.
last(Y) :- pulls(_,Y), \\+ drags(Y,_).
"""


@pytest.mark.parametrize("source", ["bk.pl", "exs.pl", "bias.pl", ""])
def test_poppers_files(write, tmp_path, source):
    write("bias.pl", "head_pred(east,1).")
    write("bk.pl", BK + RULES)
    write("exs.pl", "neg(east(t2)).\npos(east(t1)).\nneg(east(t3)).\n")
    pulls = [["t1", "car 1"], ["car 1", "c2"], ["t2", "c3"]]
    objects = {"c2": {"type": ["open", "last"], "wheels": 4}, "c3": {"type": "last", "wheels": 2.5}}
    assert load_domain(tmp_path / source) == load_domain(
        {
            "objects": objects | {name: {} for name in ("t1", "t2", "t3", "car 1")},
            "relations": {"pulls": pulls, "drags": [*pulls, ["t1", "c2"]]},
            "target": ["t1"],
            "distractors": ["t2", "t3"],
        }
    )


def test_examples_of_two_places_are_pairs(write):
    write("exs.pl", "pos(f(t1,c2)). neg(f(t2,c2)).")
    domain = load_domain(write("bk.pl", BK))
    assert (domain.target, len(domain.unlabelled)) == ({("t1", "c2")}, 5 * 5 - 2)


@pytest.mark.parametrize(
    ("clause", "reason"),
    [
        ("p([H|_],H).", "a list"),
        ("p(f(a)).", "a compound term"),
        ("p(X) :- wheels(X,N), M is N+1.", "it has M is"),
        ("p(X) :- wheels(X,N), N > 2.", "it has N >"),
        ("p(X) :- open(X), !.", "a cut"),
        ("p(X,Y) :- open(X).", "nothing binds Y"),
        ("p(X) :- \\+ open(X), pulls(X,_).", "tests X before"),
        ("p(X) :- open(X), atom(X).", "calls atom/1"),
        ("p(X) :- open(X), not(p(X)).", "recursion through negation"),
    ],
)
def test_a_rule_that_is_not_datalog_is_named_and_refused(write, clause, reason):
    path = write("bk.pl", BK + clause)
    with pytest.raises(InputError, match=f":4: error: this clause of p is not Datalog: .*{reason}"):
        load_domain(path, target="t1")
    assert load_domain(path, target="t1", ignore="p") == load_domain(write("b.pl", BK), target="t1")


TURTLE = """@prefix : <http://example.org/z#> .
:ann a :Pilot, :Adult . :bob a :Adult ; :knows :ann . :cat a :Pet .
"""
CONF = """/* An invented problem. */
prefixes = [ ("z", "http://example.org/z#") ]
ks.type = "OWL File"  // beside this one
ks.fileName = "data/z.ttl"
lp.positiveExamples = { "z:ann" }
lp.negativeExamples = {
  "http://example.org/z#bob"
}
alg.maxExecutionTimeInSeconds = 10
alg.ignoredConcepts = { "z:Pilot" }
lp.accuracyMethod.beta = 2
"""


@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
def test_a_configuration_of_dl_learner(write):
    write("data/z.ttl", TURTLE)
    domain = load_domain(write("p.conf", CONF))
    assert (domain.target, domain.unlabelled) == ({"ann"}, {"cat"})
    assert [value for _, value in domain.properties] == ["Adult", "Pet"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("d.arff", ARFF.replace("2,vert", "2,rouge"), ":8: error: malformed ARFF: .*rouge"),
        ("d.arff", ARFF.replace("2,vert,y", "2,vert"), ":8: error: .*does not list 3 values"),
        ("d.arff", ARFF.replace("2,vert,y", "2,vert,y,n"), ":8: error: .*does not list 3 values"),
        ("d.arff", ARFF.replace("REAL", "colour"), ":4: error: malformed ARFF"),
        ("d.cxt", CXT.replace("X..", "X."), ":11: error: .*needs 3 marks"),
        ("d.cxt", CXT.replace("emu\n", ""), ":1: error: malformed formal context"),
        ("d.pl", BK + "open(c3)", ":4: error: malformed Prolog"),
        ("d.pl", BK + ":- consult(more).", ":4: error: the directive consult"),
        ("d.conf", CONF.replace("= 10", "10"), ":9: error: malformed DL-Learner"),
        ("d.conf", CONF, ":4: error: cannot find the ontology"),
        ("d.conf", CONF.replace("z.ttl", "z.kb"), ":4: error: .* own KB syntax"),
        ("d.xlsx", b"PK\x03\x04 cut short", "malformed workbook"),
        ("d.xlsx", TEAS, "holds a table in plain text.*end in .csv"),
        ("d.csv", b"PK\x03\x04", "holds a workbook"),
        ("d.csv", ARFF, "holds ARFF"),
        ("d.txt", CXT, "holds a formal context"),
        ("d.lp", '{"objects": {}}', "holds JSON"),
        ("d.json", "% a comment\nobject(a).", "holds ASP"),
        ("d.json", TURTLE, "holds an ontology"),
        ("d.owl", "<!DOCTYPE html><html>", "a web page"),
        ("d.csv", gzip.compress(b"id", mtime=0), "compressed"),
    ],
    ids=lambda value: repr(value)[:16],
)
def test_a_malformed_file_is_refused_under_its_real_format(write, name, content, message):
    with pytest.raises(InputError, match=message):
        load_domain(write(name, content), require_target=False)


def test_a_block_comment_is_not_taken_for_a_table(write):
    assert load_domain(write("d.lp", "%*\none, two\n*% object(a). target(a).")).objects == ("a",)
