import pytest

from helpers import CUBES
from refasp import load_domain

BASE = "object(o1;o2).\ntarget(o1).\n"


@pytest.mark.parametrize(
    ("line", "cause", "remedy"),
    [
        ("attr(o3,color,red).", "o3 is not a declared object", "declare it"),
        ("rel(on,o1,(o2;o9)).", "o9 is not a declared object", "declare it"),
        ("target(X) :- X = o7.", "o7 is not a declared object", "declare it"),
        ("attr(o1,color,Red).", "Red is capitalised", '"Red"'),
        ("attr(o1,color,light-blue).", "light-blue as arithmetic", '"light-blue"'),
        ("object(o1..o3).", "undefined", "quote"),
        ("attr(o1,size,1/0).", "undefined", "quote"),
        ("attr(o1,red).", "wrong number of arguments", "attr(Object,Attribute,Value)"),
        ("attr(o1,color,red;blue).", "attr(blue) has the wrong", "(red;blue)"),
        ("target.", "wrong number of arguments", "target(Object)"),
        ("attr(o1,id,4294967297).", "would wrap", "quotes"),
        ("attr(o1,id,0x100000001).", "would wrap", "quotes"),
        ("attr(o1,id,2**32).", "would wrap", "smaller"),
        ("attr(o1,id,X*X) :- X = 65536.", "would wrap", "smaller"),
        ("attr(o1,id,Y) :- Y = 2147483647+1.", "would wrap", "smaller"),
        ("1 { attr(o1,id,X*X) : X = 65536 } 1.", "would wrap", "smaller"),
        ("big :- #count { X*X : X = 65536 } > 0.", "would wrap", "smaller"),
        ("#const n = 2**31.", "would wrap", "smaller"),
        (":- object(o2).", "no answer set", "exactly one"),
        ("odd :- not odd.", "no answer set", "exactly one"),
        ("{ attr(o1,color,red) }.", "several answer sets", "exactly one"),
        ("{ own }. #minimize { 1 : own }.", "several answer sets", "exactly one"),
        ("rel(equal,o1,o2).", "equal is built in", "another name"),
        ("attr(o1,color,grün).", "outside a string", "double quotes"),
        ("attr(o1,color,“red”).", "typographic quote", "straight"),
        ('attr(o1,color,"red).', "not closed", "escapes"),
        ("attr(o1,color,dark red).", "syntax error", "period"),
        ("attr(o1,color,red)", "syntax error", "period"),
        ("#program later.", "never be grounded", "delete"),
        ("#script (python) import os #end.", "scripts are not run", "ASP"),
        ("attr(o1,n,@fits(1)).", "scripts are not run", "ASP"),
        ('#include "absent.lp".', "cannot find", "path"),
        ("atr(o1,color,red).", "nothing uses atr/3", "did you mean attr?"),
        ("large(o1). attr(X,size,big) :- lrage(X).", "no rule derives", "did you mean large?"),
        ("object(o3,o4).", "wrong number of arguments", "object(Object)"),
        ("rel(r,o1,o2,o9). rel(r,Z,Y,X) :- rel(r,X,Y,Z).", "o9 is not a declared", "declare it"),
        ("in_scene(o1,s). in_scene(o2,t). rel(on,o1,o2).", "across scenes", "within a scene"),
        ("in_scene(o1,(s;t)). in_scene(o2,t).", "o1 is in the scenes", "objects of its own"),
        ("in_scene((o1;o2),s). target(s).", "s is a scene", "scene_target(s,true)"),
        ("target(o1,o2).", "both objects and pairs", "label only"),
        ("%* never closed", "never ends", "*%"),
    ],
)
def test_one_message_with_file_line_cause_and_remedy(run, write, line, cause, remedy):
    path = write("bad.lp", f"{BASE}{line}\n")
    status, out, err = run("count", path, "-M", 3)
    assert (status, out, err.count("error:")) == (2, "", 1)
    assert err.startswith(f"{path}:3:")
    assert cause in err
    assert remedy in err.partition(cause)[2]


def test_no_target(run, write):
    path = write("bad.lp", "object(o1).\nobject(o2).\n")
    status, _, err = run("count", path, "-M", 3)
    assert status == 2
    assert err.startswith(f"{path}:2: error: the domain has no target")
    assert run("count", path, "-M", 3, "--target", "o1,o2").status == 0


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_encodings_and_line_endings(write, encoding, newline):
    write("part.lp", '% é\nattr(o1,color,"grün").\n'.replace("\n", newline).encode(encoding))
    text = f'% café\n{BASE}#include "part.lp".\n'.replace("\n", newline)
    assert load_domain(write("d.lp", text.encode(encoding))).properties == {
        ("color", "grün"): {"o1"}
    }


def test_a_legacy_encoding_is_read(write):
    domain = load_domain(write("d.lp", f'{BASE}attr(o1,color,"grün").'.encode("latin-1")))
    assert list(domain.properties) == [("color", "grün")]


def test_includes_are_found_beside_their_file(run, write, tmp_path, monkeypatch):
    write("part.lp", "object(wrong).")
    write("inner/part.lp", '#include "main.lp".\nattr(o9,color,red).')
    main = write("inner/main.lp", f'{BASE}#include "part.lp".')
    monkeypatch.chdir(tmp_path)
    assert run("count", main, "-M", 2).err.startswith(f"{tmp_path / 'inner/part.lp'}:2: error: o9")


def test_own_predicates_and_shows_disturb_nothing(write):
    text = """
        object(o1;o2;"o3"). attr((o1;o2),color,(red;"red")). attr(o3,"color",blue).
        attr(X,shape,cube) :- object(X), X != o2. target(o1).
        #const m = 1. without(neg). copies(o1,5). label(1,a). slot(99). node(e,1,1). error(x).
        #show. #show target(o2). #show attr(o1,size,big).
        %* a block comment with 99999999999, é, %* and another *% #script *%
    """
    assert load_domain(write("d.lp", text)) == load_domain(CUBES)


def test_arithmetic_that_fits_is_untouched(write):
    text = "n(1..3). object(X) :- n(X+1). target(2*X) :- X = 0..1. attr(1,id,f(-1))."
    text += " attr(X,id,2**30) :- n(X+1), X < 1."
    domain = load_domain(write("d.lp", text))
    assert (domain.objects, domain.target) == (("0", "1", "2"), {"0", "2"})
    assert set(domain.properties) == {("id", "1073741824"), ("id", "f(-1)")}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("attr(X,size,big) :- lrage(X).", "no rule derives lrage"),
        ("attr(o1,facing,n). #const n = 3.", "#const replaces n with 3"),
    ],
)
def test_likely_slips_get_a_warning(run, write, line, message):
    status, _, err = run("count", write("d.lp", BASE + line), "-M", 2)
    assert status == 0
    assert ":3: warning:" in err
    assert message in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("attr(o1,age,18-25).", "18-25 as the number -7"),
        ('attr(o1,"é",(big; 1/2)).', "1/2 as the number 0"),
        ("born(o1,f(2020-10-15)). attr(X,born,D) :- born(X,D).", "2020-10-15 as the number 1995"),
        ("attr(o1,size,2*4).", "2*4 as the number 8"),
        ("attr(o1,code,0x1F).", "0x1F as the number 31"),
        ("attr(o1,years,25..18).", "25..18 is empty"),
        ("attr(o1,n,2**3).", "2**3 as the number 8"),
        ("attr(o1,n,0-5).", "0-5 as the number -5"),
        ("attr(o1,n,1..9-2).", "9-2 as the number 7"),
        ("attr(o1,n,2*(0..1)).", "as arithmetic"),
        ("attr(X,age,30-39) :- object(X).", "30-39 as the number -9"),
    ],
)
def test_a_name_that_is_read_as_arithmetic_is_refused(run, write, line, message):
    status, _, err = run("convert", write("d.lp", BASE + line), "--to", "json")
    assert (status, ":3:" in err, "quote it" in err) == (2, True, True)
    assert message in err


WEIGHTS = "w(1,1500000000). w(2,1500000000). w(3,-7). "


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (WEIGHTS + "attr(o1,n,S) :- S = #sum{W,I : w(I,W)}, S > 0.", "would wrap"),
        (WEIGHTS + "attr(o1,n,S) :- #sum+{W,I : w(I,W)} = S.", "would wrap"),
        (WEIGHTS + "attr(o1,n,S) :- S = #sum{-W,I : w(I,W)}.", "would wrap"),
        (WEIGHTS + "attr(o1,n,big) :- #sum{W,I : w(I,W)} > 2147483647.", "would wrap"),
        ("#external attr(o1,n,65536*65536). [true]", "would wrap"),
        ("#external attr(o1,n,X) : X = 2**31. [true]", "would wrap"),
        ("#external attr(o1,n,@f(1)). [true]", "scripts are not run"),
        ("#heuristic object(o1). [@f(1),true]", "scripts are not run"),
        ("#edge (@f(1),2).", "scripts are not run"),
    ],
)
def test_sums_and_directives_are_guarded_too(run, write, line, cause):
    status, _, err = run("convert", write("d.lp", BASE + line), "--to", "json")
    assert (status, ":3:" in err, cause in err) == (2, True, True)


def test_sums_that_fit_are_untouched(write):
    text = """
        attr(o1,I,S) :- w(I,_), S = #sum{W : w(I,W); 1..2}.
        attr(o2,distinct,S) :- S = #sum{W : w(_,W)} > 0.
        attr(o2,many,yes) :- #sum{W,I : w(I,W)} > 2000000000.
    """
    assert set(load_domain(write("d.lp", BASE + WEIGHTS + text)).properties) == {
        *(("1", "1500000003"), ("2", "1500000003"), ("3", "-4")),
        *(("distinct", "1499999993"), ("many", "yes")),
    }


def test_our_predicates_at_other_arities_may_be_the_users_own(write):
    text = """
        object(o1,red,cube). object(o2,red,none). object(o3,blue,cube). target(o1,first).
        object(X) :- object(X,_,_). attr(X,color,C) :- object(X,C,_).
        attr(X,shape,cube) :- object(X,_,cube). target(X) :- target(X,_).
    """
    assert load_domain(write("d.lp", text)) == load_domain(CUBES)
    weighted = BASE + "rel(on,o1,o2,5). rel(R,X,Y) :- rel(R,X,Y,_). rotation(o1,90)."
    assert load_domain(write("d.lp", weighted)).ternaries == {}


def test_scenes_are_read_and_one_may_be_picked(write):
    text = """
        object(a;b;c). in_scene((a;b),hall). in_scene(c,yard). attr((a;c),is,lit). rel(by,a,b).
        scene_target(hall,true).
    """
    hall = {"objects": {"a": {"is": "lit"}, "b": {}}, "relations": {"by": [["a", "b"]]}}
    hall["target"] = True
    path = write("d.lp", text)
    yard = {"objects": {"c": {"is": "lit"}}}
    assert load_domain(path) == load_domain({"scenes": {"hall": hall, "yard": yard}})
    assert load_domain(f"{path}:hall") == load_domain(hall)
