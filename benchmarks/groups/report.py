"""Reports, on a toy scene and on wide domains."""

from collections.abc import Iterator
from pathlib import Path

from harness import Figure, refasp, scratch_file

_ROWS = 5000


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
