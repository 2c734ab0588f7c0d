import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refasp import InputError
from refasp.language.parsing.lexicon import lexicon_files


def reading(run, write, lexicon, domain, sentence):
    path = write("my.ccg", lexicon)
    return run("parse", domain, sentence, "--lexicon", path, "--format", "ascii").out.split("\t")[0]


@pytest.mark.parametrize(
    ("lexicon", "domain", "sentence", "form"),
    [
        ("flag | banner := N : object", "flags", "the green banners", "the(green & object)"),
        ("mug := K : cup  # a comment", "kitchen", "the mugs", "the(cup)"),
        ("(very) ruddy := A : red", "cubes", "the very ruddy cube", "the(red & cube)"),
        ("tricolour := K : blue & white & red", "flags", "tricolours", "the(blue & red & white)"),
        (
            r"hunting := PP/NP : \x.chases(x)",
            "pets",
            "a dog hunting cats",
            "a(dog & chases(the(cat)))",
        ),
        (r"bar := (S\S)/NP : \y.\x.x - y", "cubes", "cubes bar the red", "the(cube) - the(red)"),
        ("blooming := FILLER", "cubes", "the blooming cube", "the(cube)"),
        ("block := K : cube", "cubes", "the red block", "the(red & cube)"),
    ],
)
def test_users_add_words(run, write, lexicon, domain, sentence, form):
    assert reading(run, write, lexicon, domain, sentence) == form


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("crimson is red", "not a lexicon entry"),
        ("crimson := A", "not a lexicon entry"),
        ("crimson := ADJ : red", "takes the category ADJ"),
        ("crimson := A : the(red)", "must be a predicate"),
        ("crimson := A/A : red", "takes 1 argument"),
        ("crimson := A : red &", "error"),
        ("(crimson) := A : red", "cannot be a phrase"),
        (r"N => K : \p.p", "circle"),
    ],
)
def test_a_bad_line_is_named(run, write, line, cause):
    outcome = run("parse", "cubes", "red", "--lexicon", write("my.ccg", f"# mine\n{line}\n"))
    assert (outcome.status, outcome.out) == (2, "")
    assert "my.ccg:2" in outcome.err
    assert cause in outcome.err


PIECES = [
    *"AKN/\\():|&~@.-+ ",
    ":=",
    "=>",
    "NP",
    "S",
    "red",
    r"\p.",
    r"\x.",
    "p",
    "x",
    "the",
    "1",
    " alike",
]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(["w := ", "A => ", ""]), st.lists(st.sampled_from(PIECES), max_size=12))
def test_any_line_is_read_or_refused(tmp_path_factory, start, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzz.ccg"
    path.write_text(start + "".join(pieces))
    try:
        lexicon_files.read([str(path)])
    except InputError as error:
        line = error.place.line
    else:
        line = 1
    assert line == 1
