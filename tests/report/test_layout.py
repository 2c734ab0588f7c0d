"""Seeded scenes with long and odd names can be read on a phone, on a desk and on paper."""

import base64
import random
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from refasp import load_domain, write_report

pytestmark = pytest.mark.slow

OPEN_ALL = "for (const each of document.querySelectorAll('details')) each.open = true"
NAMES = [
    "the very long name of the old oak cupboard that stands in the north corner",
    "W" * 60,
    "東京都立大学図書館の古い本棚",
    "שולחן גדול",
    '<b>Zoë\'s "mug"</b> & co',
    "a  b",
    "o",
]
VALUES = {
    "type": ["cube", "ball", "chest of drawers with brass handles"],
    "color": ["red", "blue", "<i>écru</i>"],
    "origin": ["Llanfairpwllgwyngyllgogerychwyrndrobwll", "Rome"],
}
RELATIONS = ["on", "à l'intérieur de", "is_a_good_deal_further_to_the_left_than"]


def seeded(size):
    chance = random.Random(size)
    names = [f"{NAMES[n % len(NAMES)]} {n}" for n in range(size)]
    objects = {x: {key: chance.choice(each) for key, each in VALUES.items()} for x in names}
    relations = {key: [chance.sample(names, 2) for _ in range(size // 4)] for key in RELATIONS}
    # The last object is the target, and only a relation tells it from its neighbour.
    objects[names[-1]] = objects[names[-2]]
    objects[names[0]] |= {"state": "broken"}
    relations["beside"] = [[names[-1], names[0]]]
    return load_domain({"objects": objects, "relations": relations, "target": names[-1:]})


@pytest.fixture(scope="module", params=[5, 30, 200])
def scene(request, tmp_path_factory):
    domain, path = seeded(request.param), tmp_path_factory.mktemp("report") / "page.html"
    write_report(domain, path, top=3, max_complexity=4 if request.param > 5 else 8)
    return domain, path


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_all_text_can_be_read(scene, page, width):
    domain, path = scene
    page.open(path, width).click("#shortest summary")
    page.run(OPEN_ALL + "; for (const row of document.querySelectorAll('tr')) row.hidden = false")
    assert page.faults() == []
    script = "return [...document.querySelectorAll('#pane .title .name')].map((x) => x.innerText)"
    assert set(page.run(script)) == set(domain.objects)


def test_long_counts_fit_a_narrow_phone(report, write):
    scene = "object(a;b). attr(a,type,(elk;deer)). rel(sees,a,b). target(a)."
    page = report(write("d.lp", scene), "--logic", "owl")
    assert max(map(len, page.texts("#counts td"))) > 27
    page.resize(320)
    assert page.faults() == []


def test_the_check_finds_faults(report):
    page = report("kitchen", "-M", 2)
    page.run("document.querySelector('h1').style = 'font-size: 9px'")
    page.run("document.querySelector('#logic h2').style = 'width: 1em; margin-left: 2000px'")
    page.run("document.querySelector('.link').style = 'margin-top: -1.4em'")
    kinds = ["small", "sideways", "sticks out", "broken", "is under"]
    faults = " ".join(page.faults())
    assert [kind for kind in kinds if kind in faults] == kinds


def test_each_relation_is_at_both_its_ends(scene, page):
    domain, path = scene
    found = page.open(path).run("""
        return [...document.querySelectorAll("#pane .link")].map((link) => [
          link.closest("[data-point]").querySelector(".title .name").textContent,
          link.querySelector("i").textContent,
          [...link.querySelectorAll(".name:not(i *)")].map((each) => each.textContent),
          link.querySelector(".this")?.textContent,
        ])""")
    edges = {(x, name, y) for name, pairs in domain.relations.items() for x, y in pairs}
    assert {(x, name, y) for x, name, ends, way in found for y in ends if way != "this"} == edges
    assert {(x, name, y) for y, name, ends, way in found for x in ends if way} == edges


@pytest.mark.parametrize("width", [390, 1280])
def test_a_choice_is_in_view_wherever_the_reader_is(scene, page, width):
    domain, path = scene
    page.open(path, width).run("document.querySelector('#pane').scrollTop = 1e6")
    page.click("#shortest summary")
    on_top = """
        return [...document.querySelectorAll(arguments[0])].filter((each) => {
          const [{ left, top } = {}] = each.getClientRects();
          return left >= 0 && each.contains(document.elementFromPoint(left + 3, top + 8));
        }).map((each) => each.textContent)"""
    assert page.run(on_top, "#title") == ["ι"]
    assert page.run(on_top, "#value .name") == [*domain.target]
    assert set(page.run(on_top, ".card.in > .title .name")) == domain.target
    assert len(page.run(on_top, ":checked + .head")) == 1


def test_paper(scene, page, tmp_path):
    if not (shutil.which("pdftohtml") and page.browser.name == "chrome"):
        pytest.skip("this needs Chromium, and poppler on the PATH")
    domain, path = scene
    page.open(path).click("#shortest summary")
    for search in page.all("[type=search]"):
        search.send_keys("nothing has this")
    a4 = {"paperWidth": 8.27, "paperHeight": 11.69}
    pdf = base64.b64decode(page.browser.execute_cdp_cmd("Page.printToPDF", a4)["data"])
    (tmp_path / "page.pdf").write_bytes(pdf)
    command = ["pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", tmp_path / "page.pdf"]
    printed = ElementTree.fromstring(subprocess.run(command, capture_output=True).stdout)
    assert min(int(each.get("size")) for each in printed.iter("fontspec")) >= 3 * 8
    text = "".join("".join(printed.itertext()).split())
    # Fonts for other scripts may be missing.
    assert [x for x in domain.objects if x.isascii() and "".join(x.split()) not in text] == []
    assert [word for word in ("Clear", "Search", "Showmore", "Skipto") if word in text] == []
    assert "".join(page.texts("#counts p, #counts td")).replace(" ", "")[:40] in text
    assert "opobject" in text
