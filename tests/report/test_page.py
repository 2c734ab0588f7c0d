"""What the report says, and what choosing does, in a browser."""

from math import log

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.action_chains import ActionChains

from helpers import CHECK_FIGURES, grid

pytestmark = pytest.mark.slow


def sections(page):
    return [each.get_attribute("id") for each in page.all("main section:not(#command)")]


def test_the_figures(report):
    page, (small, large) = report("cubes"), CHECK_FIGURES["cubes"]
    counts = page.texts("#counts td:nth-child(2)")
    assert (counts[1:9], counts[19]) == ([f"{n:,}" for n in small], f"{large:,}")
    assert page.texts("#verification td:nth-child(2)")[1:] == [f"{n:,}" for n in small]
    english = sorted(page.texts("#shortest .english"))
    assert english == ["a red cube", "every red cube", "the red cube"]
    assert page.texts("#subgraph .card") == ["o1 ★ target red, cube"]
    assert "The model general" in page.texts("#probable p")[0]
    three, many, most = (each.rect["width"] for each in page.all("#counts .bar")[3:6])
    assert (many - three) / (most - many) == pytest.approx(log(21 / 3) / log(99 / 21), rel=0.1)
    page.resize(390)
    assert page.faults() == []


def test_long_numbers_fit_a_phone(report):
    page = report("cubes", "-M", 13)
    page.resize(390)
    assert page.all("#verification :is(.large, .huge)")
    assert page.faults() == []


def test_the_keyboard_walks_a_tree_and_marks_its_values(report):
    page = report("kitchen", "--without", "a,every", "-M", 6)
    keys = ActionChains(page.browser)
    while page.browser.switch_to.active_element.tag_name != "summary":
        keys.send_keys(Keys.TAB).perform()
    assert "the cup on the table" in page.browser.switch_to.active_element.text
    keys.send_keys(Keys.ENTER).perform()
    heads = ["ι", "∧", "cup", "on", "ι", "table"]
    values = ["cup1", "cup1", "cup1 cup2", "bowl cup1", "table", "table"]
    for key, head, value in zip([Keys.TAB, *[Keys.DOWN] * 5], heads, values, strict=True):
        keys.send_keys(key).perform()
        assert page.texts("#title") == [head]
        assert sorted(page.texts("#value .name")) == page.marked() == value.split()
        assert sorted(page.texts(".box.in")) == value.split()
    assert page.texts("#declaration") == ["op is[P: property] : p = P."]
    keys.send_keys(Keys.ESCAPE).perform()
    assert (page.marked(), page.all("#result")[0].is_displayed()) == ([], False)


def test_the_marks_always_match_the_choice(report):
    page = report("kitchen", "-M", 2)
    page.click("#shortest summary")
    page.click("#shortest label", 5)
    assert page.marked() == ["table"]
    page.click("#shortest summary")
    assert page.marked() == []
    page.click("#shortest .variants > summary")
    page.click("#shortest .variants .form > summary")
    assert page.marked() == ["cup1"]
    page.click("#atlas summary", page.texts("#atlas .pick").index("shelf"))
    page.click("#atlas [open] label", 1)
    for leave in (lambda: None, page.browser.refresh):
        leave()
        page.browser.get("about:blank")
        page.browser.back()
        assert page.marked() == page.texts("#title") == page.texts(":checked + .head") == ["shelf"]


def test_names_stay_text(report, write):
    name = "</script><img src=x>'\"&amp;{{7*7}}"
    objects = {name: {name: name}, "b": {name: name}}
    document = {"objects": objects, "relations": {name: [[name, "b"]]}, "target": [name]}
    page = report(write("<u>.json", document), "-M", 4)
    page.click("#shortest summary")
    assert (page.all("img, u"), len(page.all("script"))) == ([], 2)
    assert page.texts("#value") == [f"✓ 1 object: {name}"]
    assert page.texts("h1, title") == ["<u>.json · refasp", "<u>.json"]


def test_a_card_starts_with_what_tells_it_apart(report, write):
    shared = {key: f"{key}1" for key in "bcdefg"}
    objects = {"a b": shared | {"z": "striped"}, "a  b": shared | {"z": "dotted"}}
    page = report(write("alike.json", {"objects": objects, "target": ["a b"]}), "-M", 2)
    rest = "b1, c1, d1, e1, f1, g1"
    assert page.texts("#scene .properties") == [f"striped, {rest}", f"dotted, {rest}"]
    assert [len(page.all(f"#scene .{role} .gap")) for role in ("target", "distractor")] == [0, 1]


def test_every_arrow_of_a_grid_is_labelled(report, write):
    cells = {f"c{row}{column}": (row, column) for row in range(3) for column in range(4)}
    steps = {"left": (0, 1), "right": (0, -1), "above": (1, 0), "below": (-1, 0)}
    relations = {
        name: [[x, y] for x, (r, c) in cells.items() for y in cells if cells[y] == (r + dr, c + dc)]
        for name, (dr, dc) in steps.items()
    }
    document = {"objects": {x: {} for x in cells}, "relations": relations, "target": ["c00"]}
    page = report(write("grid.json", document), "-M", 2, "--logic", "alc")
    labels = sorted(page.texts(".broad .arrow text"))
    assert labels == sorted(9 * ["→left", "←right"] + 8 * ["↓above", "↑below"])
    assert page.faults() == []
    page.resize(390)
    assert page.faults() == []


def test_a_target_that_cannot_be_named(report):
    page = report("twins")
    reason, _, remedy = page.texts("#obstacle > p")
    assert "could count the objects that near leads to" in reason
    assert "from b1 to box1 and box2, and from b2 to box3" in reason
    assert "--logic natural" in remedy
    assert sections(page) == ["obstacle", "front", "subgraph", "classes", "logic"]
    assert "No form says the same" in page.texts("#subgraph p")[0]
    page.click("#obstacle summary")
    assert page.marked() == ["b1"]
    page.click("#classes label")
    assert (page.marked(), page.texts("#chosen")) == (["b1", "b2"], ["The class of b1"])


def test_another_logic_and_unlabelled_objects(report):
    page = report("twins", "--logic", "alcq", "--without", "atmost", "--distractors", "b2", "-M", 3)
    assert "3 of them unlabelled. The logic is alcq without atmost." in page.texts("header p")[0]
    assert page.texts("#scene .unlabelled .title .name") == ["box1", "box2", "box3"]
    assert sections(page) == ["shortest", "atlas", "classes", "counts", "verification", "logic"]
    assert not [each for each in page.texts("#logic .declaration") if "atmost" in each]
    page.click("#shortest .form > summary", page.texts("#shortest .text").index("≥2 near.⊤"))
    assert page.texts("#declaration")[0].startswith("op atleast[N: 2..size, R: relation](A: c)")


def test_a_section_past_a_limit_says_so(report, write):
    page = report(write("grid.json", grid(7)), "-M", 30, status=3)
    assert "would work" in page.texts("#counts .unknown")[0]
    assert len(page.all("#shortest .form")) == 3


def test_a_wide_table(report, write, monkeypatch):
    monkeypatch.setattr("refasp.report.scene._MOST_ROWS", 1000)
    rows = [f"e{n},{'red' if n % 2 else 'blue'},k{n % 7},s{n % 11}" for n in range(1100)]
    rows[500] = "e500,pink,k2,s6"
    table = write("wide.csv", "\n".join(["id,color,kind,shelf", *rows]))
    page = report(table, "--target", "e500", "--logic", "boolean", "-M", 2)
    assert page.texts("#scene .target .title .name") == ["e500"]
    assert all("k2" in each and "s6" in each for each in page.texts("#scene .properties"))
    assert "leaves out the last 100 objects" in page.texts("#others .unknown")[0]
    assert "no form for each object" in page.texts("#left-out p")[0]
    shown = "#others tbody tr:not([hidden]) .name"
    assert len(page.all(shown)) == 20
    page.all("#others [type=search]")[0].send_keys("E98 red")
    assert page.texts(shown) == ["e981", "e983", "e985", "e987", "e989"]
    assert page.texts("#others .extent") == ["5 rows found among 1,000."]


def test_what_people_said(report, write, tmp_path):
    write("genx/state/Attributes.tsv", "o1\tred:color,cube:shape\no2\tblue:color,cube:shape\n")
    write("genx/state/SceneIndex.txt", "1::o1::o2\n")
    red = "(color:<color,<e,t>> red:color $0)"
    both = f"(and:<t*,t> {red} (shape:<shape,<e,t>> cube:shape $0))"
    blocks = (f"it\n(The:<<e,t>,e> (lambda $0:e {each}))\n1\n" for each in [both, both, both, red])
    write("genx/labelling/all/LABELED_TRAINING.txt", "\n".join(blocks))
    page = report(f"{tmp_path / 'genx'}:1", "--top", 50, "--model", "rerank", "-M", 2)
    used = "#probable .form:has(.people)"
    people = page.texts(f"{used} .figure:last-child")
    shares = dict(zip(page.texts(f"{used} .text"), people, strict=True))
    assert (shares["ι(λx.red(x) ∧ cube(x))"], shares["ι(λx.red(x))"]) == ("75.0%", "25.0%")
    assert page.texts("h1") == ["genx:1"]
    page = report(f"{tmp_path / 'genx'}:1", "--top", 2, "--model", "rerank", "-M", 2)
    assert page.texts("#people .text") == ["ι(λx.red(x) ∧ cube(x))", "ι(λx.red(x))"]
    assert ". Hatched bars" in page.texts("#probable p")[0]


def test_a_section_past_its_time_leaves_the_scene(report):
    page = report("kitchen", "--search-limit", 1e-6, status=3)
    assert "The answer is unknown" in page.texts("#shortest .unknown")[0]
    assert len(page.all("#scene .card")) == 5
