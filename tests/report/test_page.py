"""The report, as a browser shows it."""

import json
import os
import shutil
from math import log

import pytest
from selenium.webdriver import Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from helpers import CHECK_FIGURES, grid

_FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking"
_FLAGS += " disable-component-update disable-sync disable-dev-shm-usage window-size=1280,900"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not on the PATH")
    options = ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = [*_FLAGS.split(), f"user-data-dir={tmp_path_factory.mktemp('profile')}"]
    for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with Chrome(options, ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.fixture
def report(run, browser, tmp_path):
    """Open a report, and give a function from a CSS selector to the texts of what it selects."""

    def texts(selector):
        found = browser.find_elements(By.CSS_SELECTOR, selector)
        return [" ".join(each.get_attribute("textContent").split()) for each in found]

    def call(*arguments, status=0):
        assert run("report", *arguments, "-o", tmp_path / "page.html").status == status
        browser.get((tmp_path / "page.html").as_uri())
        return texts

    yield call
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_the_figures(report):
    texts, (small, large) = report("cubes"), CHECK_FIGURES["cubes"]
    counts = texts("#counts td:last-child")
    assert (counts[1:9], counts[19]) == ([f"{n:,}" for n in small], f"{large:,}")
    assert texts("#verification td:nth-child(2)")[1:] == [f"{n:,}" for n in small]
    assert sorted(texts("#shortest .english")) == ["a red cube", "every red cube", "the red cube"]
    assert texts("#classes label") == ["{o1}", "{o2}", "{o3}"]
    assert texts("#description title") == ["o1: red, cube"]


def test_the_scale_is_logarithmic(report, browser):
    report("cubes", "-M", 6)
    three, many, most = (
        x.rect["height"] for x in browser.find_elements(By.CSS_SELECTOR, "#counts rect")
    )
    assert (many - three) / (most - many) == pytest.approx(log(21 / 3) / log(99 / 21), rel=0.05)


def test_the_keyboard_walks_a_tree_and_lights_its_values(report, browser):
    texts = report("kitchen", "--without", "a,every")
    assert texts("#scene .arrow") == ["bowl on table", "cup1 on table", "cup2 on shelf"]
    while browser.switch_to.active_element.tag_name != "summary":
        ActionChains(browser).send_keys(Keys.TAB).perform()
    assert "the cup on the table" in browser.switch_to.active_element.text
    ActionChains(browser).send_keys(Keys.ENTER).perform()
    values = ["cup1", "cup1", "cup1, cup2", "bowl, cup1", "table", "table"]
    for key, value in zip([Keys.TAB, *[Keys.DOWN] * 5], values, strict=True):
        ActionChains(browser).send_keys(key).perform()
        assert texts("#value") == [f"✓ The value is {{{value}}}."]
        cards = browser.find_elements(By.CSS_SELECTOR, "#scene .object")
        ticked = [card for card in cards if card.find_element(By.CLASS_NAME, "tick").is_displayed()]
        assert ", ".join(card.find_element(By.TAG_NAME, "text").text for card in ticked) == value


def test_names_stay_text(report, browser, write):
    name = "</script><img src=x>'\"&amp;{{7*7}}"
    objects = {name: {name: name}, "b": {name: name}}
    document = {"objects": objects, "relations": {name: [[name, "b"]]}, "target": [name]}
    texts = report(write("<i>.json", document), "-M", 4)
    browser.find_element(By.CSS_SELECTOR, "#classes input").click()
    assert (texts("img, i"), len(texts("script"))) == ([], 1)
    assert texts("#value") == [f"✓ The value is {{{json.dumps(name)}}}."]


def test_a_target_that_cannot_be_named(report):
    texts = report("twins")
    assert "no form tells b1" in texts("#shortest p")[0]
    assert "No form says the same" in texts("#subgraph p")[0]


def test_a_section_past_a_limit_says_so(report, write):
    texts = report(write("grid.json", grid(7)), "-M", 30, status=3)
    assert "would work" in texts("#counts .unknown")[0]
    assert len(texts("#shortest .form")) == 3


def test_what_people_said(report, write, tmp_path):
    write("genx/state/Attributes.tsv", "o1\tred:color,cube:shape\no2\tblue:color,cube:shape\n")
    write("genx/state/SceneIndex.txt", "1::o1::o2\n")
    red = "(color:<color,<e,t>> red:color $0)"
    both = f"(and:<t*,t> {red} (shape:<shape,<e,t>> cube:shape $0))"
    blocks = (f"it\n(The:<<e,t>,e> (lambda $0:e {each}))\n1\n" for each in [both, both, both, red])
    write("genx/labelling/all/LABELED_TRAINING.txt", "\n".join(blocks))
    texts = report(f"{tmp_path / 'genx'}:1", "--top", 50)
    shares = dict(zip(texts("#probable .text"), texts("#probable .figure:last-child"), strict=True))
    assert (shares["ι(λx.red(x) ∧ cube(x))"], shares["ι(λx.red(x))"]) == ("75.0%", "25.0%")
