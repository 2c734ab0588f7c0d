"""Asking a report why a form holds of a point, or where it fails, in a browser."""

import random

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.action_chains import ActionChains

from refasp import evaluate_form, load_domain, write_report

pytestmark = pytest.mark.slow

UNCLE = "Male & some[sibling](some[child](top))"
IN_VIEW = """
    const { left, top } = document.querySelector(arguments[0]).getClientRects()[0];
    const onTop = document.elementFromPoint(left + 2, top + 6);
    return document.querySelector(arguments[0]).contains(onTop);
"""


def clan():
    """200 people in pairs of siblings. The target is the men whose sibling has a child."""
    chance, names = random.Random(5), [f"p{n}" for n in range(200)]
    sexes = {name: chance.choice(["Male", "Female"]) for name in names}
    siblings = [[name, names[n ^ 1]] for n, name in enumerate(names)]
    children = [[name, chance.choice(names[120:])] for name in chance.sample(names[:120], 70)]
    parents = {parent for parent, _ in children}
    objects = {name: {"sex": sex} for name, sex in sexes.items()}
    target = [x for x, y in siblings if sexes[x] == "Male" and y in parents]
    relations = {"sibling": siblings, "child": children}
    return load_domain({"objects": objects, "relations": relations, "target": target})


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    domain, path = clan(), tmp_path_factory.mktemp("family") / "page.html"
    write_report(domain, path, logic="alc", max_complexity=2, forms=UNCLE)
    assert path.stat().st_size < 3 * 2**20
    return domain, path


def preorder(trace):
    return [trace, *(each for child in trace.children for each in preorder(child))]


def marks(page, scope):
    return [each == "✓" for each in page.texts(f"{scope} .mark")]


def ask(page, query):
    """By keyboard alone, from the top of the page."""
    keys = ActionChains(page.browser)
    while page.browser.switch_to.active_element.get_attribute("type") != "search":
        keys.send_keys(Keys.TAB).perform()
    keys.send_keys(query, Keys.ENTER).perform()


@pytest.mark.parametrize("width", [390, 1280])
def test_any_uncle_and_any_distractor_can_be_asked_why(family, page, width):
    domain, path = family
    nodes = preorder(evaluate_form(domain, UNCLE, logic="alc").trace)
    uncle = max(domain.target, key=lambda name: int(name[1:]))
    aunt = min(nodes[2].value - domain.target)
    tree = "#why-tree" if width == 390 else "#own"
    for name, role, blame in ((uncle, "in the target", []), (aunt, "a distractor", ["Male"])):
        ask(page.open(path, width), name)
        assert page.texts("#subject") == [f"{name} is {role}."]
        assert marks(page, tree) == [name in node.value for node in nodes]
        assert page.texts(f"{tree} .head:has(~ .blame)") == blame
        sibling = f"p{int(name[1:]) ^ 1}"
        (child,) = (end for parent, end in domain.relations["child"] if parent == sibling)
        assert page.texts(f"{tree} .witness") == [f"✓ {sibling}", f"✓ {child}"]
        assert page.run(IN_VIEW, "#subject .name")
        assert page.run(IN_VIEW, f"{tree} .mark")
    assert page.faults() == []


def test_a_row_chooses_its_object_and_a_name_leads_to_its_own(family, page):
    _, path = family
    page.open(path).click("#others tbody tr .properties", 3)
    name = page.texts("#others tbody .pick")[3]
    assert page.texts("#subject .name") == [name]
    page.click("#others .picked .link a")
    sibling = f"p{int(name[1:]) ^ 1}"
    assert page.texts("#subject .name") == [sibling]
    assert page.browser.switch_to.active_element.text == sibling


def test_a_search_finds_everyone_and_the_very_name_first(family, page):
    domain, path = family
    search, shown = (
        page.open(path).all("#others [type=search]")[0],
        "#others tbody tr:not([hidden])",
    )
    search.send_keys("Male")
    men = len(domain.properties["sex", "Male"])
    assert page.texts("#others .extent") == [f"The first 20 of {men} rows found among 200."]
    for name in (page.texts("#scene .card .pick")[0], "p1"):
        search.clear()
        search.send_keys(name)
        assert page.texts(f"{shown} .pick")[0] == name


def test_opening_a_form_keeps_the_view_and_lists_its_whole_value(family, page):
    domain, path = family
    page.open(path).run("document.querySelector('#pane').scrollTop = 900")
    page.click("#own summary")
    assert page.run("return document.querySelector('#pane').scrollTop") == 900
    page.all("#finder input")[0].send_keys("p", Keys.ESCAPE)
    page.all("#value .rest")[0].click()
    assert set(page.texts("#value .name")) == domain.target


def test_another_witness_can_be_followed(report, write):
    objects = {"a": {}, "b": {"colour": "red"}, "c": {}, "d": {"kind": "box"}}
    relations = {"near": [["a", "b"], ["a", "c"]], "on": [["c", "d"]]}
    path = write("d.json", {"objects": objects, "relations": relations, "target": ["a"]})
    page = report(path, "--logic", "alc", "-M", 2, "--form", "some[near](some[on](box))")
    page.click("#scene .card .pick")
    assert page.texts("#own .witnesses") == ["✓ c✗ b", "✓ d"]
    page.click("#own .witness", 1)
    assert page.texts("#own .witnesses") == ["✓ c✗ b", "no witness"]


def test_forms_of_ones_own_are_judged_and_can_be_copied(report):
    page = report("kitchen", "-M", 2, "--form", "the(cup)", "--form", "the(cup & on(a(table)))")
    assert page.texts("#own .verdict") == ["✗ It is not in Z.", "✓ It is in Z."]
    assert page.texts("#own .reason") == ["extra {cup2}: λx.cup(x) includes it"]
    page.click("#own summary")
    page.click("#own [data-copy]")
    assert page.texts("#own output code") == ["the(cup)"]
    page.click("#own [data-copy]", 1)
    assert page.texts("#own output code")[0].startswith(r"\iota")
    assert page.texts("#command code")[0].startswith("refasp report kitchen -M 2 --form 'the(cup)'")
    assert page.texts("#shortest > .form .text") == ["ι(λx.cup(x) ∧ on(x, ι(λy.table(y))))"]
    assert page.texts(".variants > summary") == ["8 variants with other articles"]


def test_wide_spaces_and_joiners_are_as_written(report, write):
    names = ["山田\u3000太郎", "a\u00a0b", "می\u200cروم"]
    objects = {name: {"tag": name} for name in names}
    page = report(write("d.json", {"objects": objects, "target": names[:1]}), "-M", 2)
    script = "return [...document.querySelectorAll('#scene .pick')].map((x) => x.textContent)"
    assert sorted(page.run(script)) == sorted(names)
    assert "\\u" not in page.all("body")[0].text


def test_a_scene_can_be_asked_why(report, write):
    def tray(colours, target):
        return {
            "objects": {f"o{n}": {"colour": x} for n, x in enumerate(colours)},
            "target": target,
        }

    scenes = {f"t{n}": tray(["red"] * (n % 4) + ["blue"] * 2, n % 4 == 3) for n in range(30)}
    path = write("trays.json", {"scenes": scenes})
    page = report(path, "--logic", "quantifiers", "-M", 3, "--form", "more(red, blue)")
    ask(page, "t29")
    assert page.texts("#subject") == ["t29 is a distractor."]
    assert page.texts("#own .witnesses") == ["✓ t29/o0✗ t29/o1✗ t29/o2", "✗ t29/o0✓ t29/o1✓ t29/o2"]
    page.click("#own label")
    assert page.marked() == sorted(f"t{n}" for n in range(3, 30, 4))
    page.resize(320)
    assert page.faults() == []


def test_a_pair_can_be_asked_why(report, write):
    relations = {"parent": [["cy", "bo"], ["bo", "al"]]}
    objects = {name: {} for name in ("al", "bo", "cy")}
    path = write("kin.json", {"objects": objects, "relations": relations, "target": [["cy", "al"]]})
    page = report(path, "--logic", "kinship", "-M", 3)
    ask(page, "cy, al")
    assert page.texts("#shortest [open] .witness[aria-pressed=true]") == [
        "✓ (cy, bo)",
        "✓ (bo, al)",
    ]
    page.click(".grid td", 1)
    assert page.texts("#subject") == ["(al, bo) is a distractor."]
    for index in (1, 2):
        page.click("#scene .card .pick", index)
    assert page.texts("#subject") == ["(bo, cy) is a distractor."]
    page.click("#shortest label")
    assert page.texts(".grid .in") == ["★"]
    page.resize(320)
    assert page.faults() == []


def test_who_cannot_be_told_from_whom_without_disjunction(report, write):
    objects = {"a": {"c": "red"}, "b": {"c": "blue"}, "d": {}}
    page = report(write("d.json", {"objects": objects, "target": ["a", "b"]}), "--logic", "el")
    assert "includes a and b includes d, which is a distractor" in page.texts("#obstacle p")[0]
