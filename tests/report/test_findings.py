"""The parts of a report that need no browser."""

import html
import re
import warnings
from xml.etree import ElementTree

import pytest

from random_arities import general_problem
from random_logics import problem
from refasp import (
    InputError,
    RefaspWarning,
    load_domain,
    load_logic,
    parse_form,
    shortest_forms,
    write_report,
)
from refasp.core.problem import Problem
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.report.diagram import wrapped
from refasp.report.focus import focus
from refasp.report.matching import matched_shares
from refasp.report.obstacles import reason
from refasp.report.page import logic_name


def pair(a=(), b=(), **relations):
    """a is the target and b its distractor. Each word of a relation is a pair."""
    objects = {"a": dict(a), "b": dict(b), "c": {"type": "box"}, "d": {"type": "box"}}
    pairs = {name: list(map(list, words.split())) for name, words in relations.items()}
    return load_domain({"objects": objects, "relations": pairs, "target": ["a"]})


def furnished(relation, pairs, **others):
    objects = {"a": {}, "b": {}, **others}
    relations = {relation: list(map(list, pairs.split()))}
    return load_domain({"objects": objects, "relations": relations, "target": ["a"]})


OWNERS = furnished("owns", "ac bd", c={"price": 5}, d={"price": 70})
SHELVES = furnished("on", "ac bd ec", c={}, d={}, e={"type": "lamp"})


@pytest.mark.slow
def test_the_function_writes_the_page_of_the_command(run, tmp_path):
    ours, theirs = tmp_path / "ours.html", tmp_path / "theirs.html"
    result = write_report("cubes", ours, logic="natural", without="or", max_complexity=4, top=2)
    run("report", "cubes", "-o", theirs, "--logic", "natural", "--without", "or", "-M4", "--top=2")
    pages = (each.read_text("utf-8").partition('<section id="command">') for each in (ours, theirs))
    (own_page, _, call), (their_page, _, command) = pages
    assert own_page == their_page
    assert "logic='natural', without=['or'], max_complexity=4, top=2)" in html.unescape(call)
    assert "--without or -M4 --top=2</code>" in command
    assert (result.nameable, result.verified, dict(result.stopped)) == (True, True, {})


@pytest.mark.slow
def test_with_no_time_the_answer_is_unknown(tmp_path):
    result = write_report("kitchen", tmp_path / "page.html", search_limit=1e-6)
    assert (result.nameable, result.verified) == (None, None)
    assert {"shortest", "probable", "counts"} <= set(result.stopped)
    assert "cannot be named" not in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"top": 0}, "top is 0"),
        ({"search_limit": 0}, "search limit"),
        ({"without": "ant"}, "ant"),
        ({"logic": "el", "model": "rerank"}, "lacks the operator"),
    ],
)
def test_bad_options_are_refused(tmp_path, options, cause):
    with pytest.raises(InputError, match=cause):
        write_report("cubes", tmp_path / "page.html", **options)
    assert not list(tmp_path.iterdir())


def test_the_domain_is_not_overwritten(write):
    path = write("scene.json", {"objects": {"a": {}}, "target": ["a"]})
    with pytest.raises(InputError, match="replace a file"):
        write_report(path, path)


@pytest.mark.parametrize(
    ("domain", "logic", "words"),
    [
        (pair(), "genx", "same properties"),
        (
            pair(on="ac"),
            "boolean",
            "leads from a to c, and from b to nothing. A logic that could follow",
        ),
        (pair(on="ac ad bc"), "alc", "could count the objects that on leads to"),
        (pair(on="ca"), "alc", "could follow the relation on backwards"),
        (pair(b={"color": "red"}), "el", "only a lacks red"),
        (pair(a={"age": 3}, b={"age": 4}), "alc", "could read the measure age"),
        (
            OWNERS,
            "alc",
            "owns leads from a to c, and from b to d. A logic that could read the measure price",
        ),
        (
            pair(on="ac bd", near="bc"),
            "extends alc. drop some, only. op f(A: c) : c = { x | exists y: on(x,y) & A(y) }.",
            "could follow the relation near",
        ),
        (SHELVES, "genx", "from b to d. The relation on leads to c from a and e, and to d from b."),
    ],
)
def test_the_reason_for_an_obstacle(domain, logic, words):
    loaded = load_logic(text=logic) if " " in logic else load_logic(logic)
    assert words in reason(Problem(domain, loaded), shortest_forms(domain, logic=loaded).obstacle)


@pytest.mark.parametrize(
    ("logic", "text", "edges"),
    [
        ("genx", "the(on(a(near(a(object)))))", [("a", "on", "d"), ("d", "near", "b")]),
        ("alci", "some[^under](top)", [("c", "under", "a")]),
        ("alc", "~box", []),
    ],
)
def test_a_form_passes_through_its_witnesses(logic, text, edges):
    domain = pair(on="ac ad", near="db", under="ca")
    form = parse_form(text, domain, logic=logic)
    found = focus(Evaluator(domain, load_logic(logic)), form, [])
    assert found.edges == edges
    assert set(found.passed) == {name for edge in edges for name in edge[::2]} - {"a"}


@pytest.mark.parametrize(
    "text", ["a few short words", "W" * 30, "a  b   c" * 4, "東京都立大学図書館"]
)
def test_wrapping_loses_nothing(text):
    lines = wrapped(text, 8)
    assert "".join(lines) == text
    assert max(len(line.rstrip()) for line in lines) <= 8


def test_a_notebook_draws_objects_and_arrows():
    texts = [
        each.strip()
        for each in ElementTree.fromstring(load_domain("kitchen")._repr_svg_()).itertext()
    ]
    assert (texts.count("on"), texts.count("cup"), texts.count("★ target")) == (3, 2, 1)


@pytest.mark.slow
@pytest.mark.parametrize("make", [problem, general_problem])
@pytest.mark.parametrize("seed", range(3))
def test_any_logic_gets_a_page_with_the_oracles_counts(make, seed, tmp_path):
    drawn, path = make(seed, budget=300), tmp_path / "page.html"
    with warnings.catch_warnings(action="ignore", category=RefaspWarning):
        result = write_report(drawn.document, path, logic=drawn.logic, max_complexity=drawn.bound)
    counts = re.findall(r'<td data-label="counted">([\d,]+)<', path.read_text("utf-8"))
    assert counts == [f"{len(forms):,}" for forms in drawn.referring.values()]
    assert result.verified


def test_an_edited_copy_is_told_from_the_shipped_logic(write):
    edited = write("el.logic", "extends el. op not(A: c) : c = { x | ~A(x) }.")
    assert logic_name(load_logic("el")) == "el"
    assert "differs from the shipped el" in logic_name(load_logic(edited))


def test_people_and_the_model_are_matched_but_for_a_needless_object():
    def forms(*texts):
        return [parse_form(text, load_domain("cubes")) for text in texts]

    said = forms("the(red & object)", "the(red)", "every(red)", "the(object) - the(blue & object)")
    ours = forms("the(red)", "the(cube)", "the(object) - the(blue)", "the(blue) - the(object)")
    matched = matched_shares(ours, zip(said, (0.5, 0.25, 0.125, 0.0625), strict=True))
    assert matched == {ours[0]: 0.75, ours[2]: 0.0625}
