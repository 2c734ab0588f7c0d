"""Reports, on a toy scene and on wide domains."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import Figure, measure, refasp, scratch_file

_ROWS = 5000
_HEADLESS = "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"


def figures(corpora: Path) -> Iterator[Figure]:
    page, family = scratch_file("report.html", ""), corpora / "family"
    yield Figure("`report`, kitchen", refasp("report", "kitchen", "-o", page).seconds, "s")
    uncles = ("--target-file", family / "Uncle.pos.txt", "--logic", "alc")
    run = refasp("report", family / "family.owl", *uncles, "-o", page)
    yield Figure("… Family, the uncles in alc", run.seconds, "s", at_most=30)
    yield Figure("… its page", page.stat().st_size / 2**20, "MB", at_most=3)
    rows = (f"e{n},Name{n},d{n % 4},c{n % 5},{int(n % 20 == 0)}\n" for n in range(_ROWS))
    table = scratch_file("register.csv", "id,name,dept,city,target\n" + "".join(rows))
    run = refasp("report", table, "-o", page)
    yield Figure(f"… a table of {_ROWS:,} rows", run.seconds, "s", at_most=30)
    yield Figure("… its page", page.stat().st_size / 2**20, "MB")
    if chromium := shutil.which("chromium"):
        profile = f"--user-data-dir={page.with_name('profile')}"
        run = measure([chromium, *_HEADLESS, profile, f"--screenshot={page}.png", page.as_uri()])
        yield Figure("… starting Chromium and drawing that page", run.seconds, "s", at_most=5)
