import os
import shutil
from pathlib import Path

import pytest
from selenium.webdriver import (
    Chrome,
    ChromeOptions,
    ChromeService,
    Firefox,
    FirefoxOptions,
    FirefoxService,
)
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
        if isinstance(self.browser, Firefox):
            window, viewport = self.browser.current_window_handle, {"width": width, "height": 800}
            self.browser.browsing_context.set_viewport(context=window, viewport=viewport)
        else:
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

    def faults(self):
        """All that makes text hard to read, which must be at least 11 pixels high."""
        return self.run((Path(__file__).parent / "faults.js").read_text(encoding="utf-8"), 11)

    def marked(self):
        return sorted(set(self.texts("#pane .in > .title .name")))


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    start = _chromium if request.param == "chromium" else _firefox
    with start(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


def _firefox(profile):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not (program and shutil.which("geckodriver")):
        pytest.skip("firefox and geckodriver are not on the PATH")
    options = FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    for argument in ("-headless", "-profile", str(profile)):
        options.add_argument(argument)
    return Firefox(options, FirefoxService(shutil.which("geckodriver")))


def _chromium(profile):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not on the PATH")
    options = ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = [*_FLAGS.split(), f"user-data-dir={profile}"]
    for flag in flags + ["no-sandbox"] * (os.name == "posix" and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    return Chrome(options, ChromeService(shutil.which("chromedriver")))


@pytest.fixture
def page(browser):
    """No page may log an error or fetch anything."""
    yield Page(browser)
    assert isinstance(browser, Firefox) or browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


@pytest.fixture
def report(run, page, tmp_path):
    """Run the command, and open what it writes."""

    def call(*arguments, status=0):
        assert run("report", *arguments, "-o", tmp_path / "page.html").status == status
        return page.open(tmp_path / "page.html")

    return call
