import os
import shutil

import pytest
from selenium.webdriver import Chrome, ChromeOptions, ChromeService
from selenium.webdriver.common.by import By

_FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking"
_FLAGS += " disable-component-update disable-sync disable-dev-shm-usage"


class Page:
    """A report in the browser."""

    def __init__(self, browser):
        self.browser = browser
        self.run = browser.execute_script

    def open(self, path, width=1280):
        self.browser.get("about:blank")
        self.resize(width)
        self.browser.get(path.as_uri())
        return self

    def resize(self, width):
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((x) => x.textContent)"
        return [" ".join(text.split()) for text in self.run(script, selector)]

    def click(self, selector, index=0):
        element = self.all(selector)[index]
        self.run("arguments[0].scrollIntoView({ block: 'start' })", element)
        element.click()

    def marked(self):
        return sorted(self.texts("#pane .in .title .name"))


@pytest.fixture(scope="session")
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
def page(browser):
    """No page may log an error or fetch anything."""
    yield Page(browser)
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


@pytest.fixture
def report(run, page, tmp_path):
    """Run the command, and open what it writes."""

    def call(*arguments, status=0):
        assert run("report", *arguments, "-o", tmp_path / "page.html").status == status
        return page.open(tmp_path / "page.html")

    return call
